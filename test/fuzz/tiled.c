/* Any bytes as a Tiled map give an error, or a valid level and perhaps a kit. */
#include "exchange/tiled/read/import.h"
#include "fuzz.h"

enum { LARGEST_SIDE = 64 };

static bool load_tileset(wg_context *context, const char *path, wg_source *source)
{
    static const char tileset[] =
        "<tileset tilewidth='8' tileheight='8'><image source='t.png' width='32' height='32'/>"
        "<tile id='8' type='blocked'/></tileset>";
    *source = (wg_source){path, tileset, sizeof tileset - 1};
    return strstr(path, ".tsx") || wg_fail(context, "no such file");
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    wg_context context = {.jobs = 1};
    wg_source source = fuzz_source(&context, data, size);
    wg_tiled_import_params params = wg_tiled_import_defaults(load_tileset);
    params.reading.largest_side = LARGEST_SIDE;
    wg_world *world = wg_world_new(&context, "0");
    if (world && wg_import_tiled(&context, &source, &params, world)) {
        if (!wg_world_validate(&context, world))
            abort();
        wg_sink kit = wg_sink_to_memory(&context);
        wg_import_kit(&kit, &source, 1, (const char *[]){"."}, &params);
    }
    wg_world_free(world);
    wg_context_close(&context);
    return 0;
}
