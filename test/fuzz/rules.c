/* Any bytes as the rules or the Tiled tileset of --tileset give an error or a map. */
#include "exchange/tiled/write/export.h"
#include "fuzz.h"
#include "world/tilemap.h"

static bool load_image(wg_context *context, void *user, wg_source *source)
{
    static const char header[] = "\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x40\0\0\0\x20";
    (void)context;
    (void)user;
    *source = (wg_source){source->name, header, sizeof header - 1};
    return true;
}

static bool make_level(wg_context *context, wg_world *world)
{
    static const char tiles[] = "...#.T####.#";
    world->space = wg_grid_space(4, 3);
    wg_table *legend = wg_table_new(context, world, "legend", WG_LEGEND_SCHEMA, 0);
    void *cells = wg_layer_new(context, world, "tile", WG_GLYPH);
    return legend && cells && memcpy(cells, tiles, sizeof tiles - 1) &&
           wg_table_append(context, legend, 3, ".", "grass", "floor") &&
           wg_table_append(context, legend, 3, "#", "wall", "blocked") &&
           wg_table_append(context, legend, 3, "T", "tree", "blocked");
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    wg_context context = {.jobs = 1, .host.files.read = load_image};
    wg_tiled_params params = {.tileset = fuzz_source(&context, data, size), .tile_size = 2};
    wg_world *world = wg_world_new(&context, "0");
    wg_sink map = wg_sink_to_memory(&context);
    if (world && make_level(&context, world))
        wg_write_tiled(&map, world, &params, &(wg_output){"maps"});
    wg_world_free(world);
    wg_context_close(&context);
    return 0;
}
