/* Any bytes as a Tiled map give an error, or a valid level and perhaps a kit. */
#include "exchange/tiled/read/import.h"
#include "fuzz.h"

enum { LARGEST_SIDE = 64 };

static bool read_tileset(wg_context *context, void *user, wg_source *source)
{
    static const char tileset[] =
        "<tileset tilewidth='8' tileheight='8'><image source='t.png' width='32' height='32'/>"
        "<tile id='8' type='blocked'/></tileset>";
    (void)user;
    *source = (wg_source){source->name, tileset, sizeof tileset - 1};
    return strstr(source->name, ".tsx") || wg_fail(context, "no such file");
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    wg_context context = {.jobs = 1, .host.files.read = read_tileset};
    wg_source source = fuzz_source(&context, data, size);
    wg_tiled_import_params params = {
        source, {&source, 1}, .property = "class", .name = "rooms", .largest_side = LARGEST_SIDE};
    wg_world *world = wg_world_new(&context, "0");
    if (world && wg_import_tiled(&context, &params, world)) {
        if (!wg_world_validate(&context, world))
            abort();
        wg_sink kit = wg_sink_to_memory(&context);
        wg_import_kit(&kit, &params);
    }
    wg_world_free(world);
    wg_context_close(&context);
    return 0;
}
