/* A sound world, made absurd, goes into a stage: it must fail with a message, or give a world that
 * a reader accepts. The input's first bytes pick the world and the stage, and the rest the edits.
 */
#include "absurd.h"
#include "check/check.h"
#include "exchange/dot/dot.h"
#include "exchange/geojson/geojson.h"
#include "exchange/geotiff/geotiff.h"
#include "exchange/glb/glb.h"
#include "exchange/json/json.h"
#include "exchange/tiled/write/export.h"
#include "fuzz.h"
#include "graph/connect.h"
#include "graph/nodes.h"
#include "graph/prune.h"
#include "level/coast.h"
#include "level/node.h"
#include "planet/climate/climate.h"
#include "planet/crop/crop.h"
#include "planet/plates/plates.h"
#include "planet/rivers/rivers.h"
#include "planet/sphere/sphere.h"
#include "world/network.h"
#include "world/planet.h"
#include "world/stream.h"

enum { SMALL_PICTURE = 96, MOST_EDIT_BYTES = 64 };

/* Each runs only on the worlds that its tool would take. */
typedef bool stage(wg_context *context, wg_world **world);

static bool nodes(wg_context *context, wg_world **world)
{
    wg_nodes_params params;
    wg_nodes_defaults(&params);
    params.count = 20;
    return ((*world)->space.kind && !wg_nodes_suits(*world)) ||
           wg_nodes_run(context, *world, &params);
}

static bool prune(wg_context *context, wg_world **world)
{
    return !wg_has_nodes(*world) || wg_prune_run(context, *world, &(wg_prune_params){25, 4, 2});
}

static bool join(wg_context *context, wg_world **world)
{
    wg_connect_params params;
    wg_connect_defaults(&params);
    params.journey.locks = 1;
    return !wg_has_nodes(*world) || wg_connect_run(context, *world, &params);
}

static bool make_level(wg_context *context, wg_world **world, const char *kit)
{
    wg_tiles_params params;
    wg_overworld overworld;
    wg_level_table table;
    wg_tiles_defaults(&params);
    params.growth.size = (wg_size){48, 40};
    if (kit) {
        params.kit = wg_shared("kits", kit);
        return wg_tiles_run(context, *world, &params);
    }
    wg_world *source = *world;
    if (!wg_has_nodes(source))
        return true;
    *world = wg_world_derive(context, source);
    bool made = *world && wg_level_table_read(context, &(wg_source){0}, NULL, &table) &&
                wg_overworld_open(context, source, &overworld) &&
                wg_node_level(context, &overworld, 0, &table, &params, *world);
    wg_world_free(source);
    return made;
}

static bool node_level(wg_context *context, wg_world **world)
{
    return make_level(context, world, NULL);
}

static bool shore(wg_context *context, wg_world **world)
{
    return make_level(context, world, "shore");
}

static bool reef(wg_context *context, wg_world **world)
{
    return make_level(context, world, "reef");
}

static bool coast(wg_context *context, wg_world **world)
{
    wg_coast_params params = wg_coast_defaults();
    return !wg_has_tiles(*world) || wg_coast_run(context, *world, &params);
}

static bool sphere(wg_context *context, wg_world **world)
{
    wg_sphere_params params = wg_sphere_defaults();
    params.size = 24;
    return ((*world)->space.kind && !wg_sphere_suits(*world)) ||
           wg_sphere_run(context, *world, &params);
}

static bool plates(wg_context *context, wg_world **world)
{
    wg_plates_params params = wg_plates_defaults();
    return !wg_is_planet(*world) || wg_plates_run(context, *world, &params);
}

static bool climate(wg_context *context, wg_world **world)
{
    wg_climate_params params = wg_climate_defaults();
    return !wg_is_planet(*world) || wg_climate_run(context, *world, &params);
}

static bool rivers(wg_context *context, wg_world **world)
{
    wg_rivers_params params = wg_rivers_defaults();
    return !wg_is_planet(*world) || wg_rivers_run(context, *world, &params);
}

static bool crop(wg_context *context, wg_world **world)
{
    wg_crop_params params = wg_crop_defaults();
    params.size = (wg_size){33, 33};
    params.node = wg_has_nodes(*world) ? "1" : NULL;
    return !wg_is_planet(*world) || wg_crop_run(context, *world, &params);
}

static bool inspect(wg_context *context, wg_world **world)
{
    wg_sink sink = wg_sink_to_memory(context);
    size_t broken = 0;
    wg_facts facts = {&sink, true, wg_is_planet(*world)};
    return wg_check_world(context, *world, NULL, NULL, &sink, &broken) &&
           wg_describe_world(context, *world, &facts);
}

static bool render(wg_context *context, wg_world **world)
{
    wg_picture_params params = wg_picture_defaults();
    wg_sink sink = wg_sink_to_memory(context);
    size_t variety = (*world)->text_count + (*world)->setting_count + wg_world_bytes(*world) / 8;
    wg_scene scene;
    params.width = (wg_maybe_int){SMALL_PICTURE, true};
    if (wg_is_planet(*world))
        params.style = (wg_style)(variety % 3);
    return wg_scene_open(context, *world, &params, &scene) &&
           (variety % 2 ? wg_scene_write_png : wg_scene_write_svg)(&sink, &scene);
}

static bool export(wg_context *context, wg_world **world)
{
    wg_sink sink = wg_sink_to_memory(context);
    wg_geojson_params features = wg_geojson_defaults();
    wg_glb_params mesh = wg_glb_defaults();
    mesh.detail = 4;
    return wg_write_json(&sink, *world, &(wg_json_params){true}) &&
           (!wg_has_nodes(*world) || wg_write_dot(&sink, *world, &(wg_dot_params){0})) &&
           (!wg_is_planet(*world) ||
            (wg_write_geojson(&sink, *world, &features) && wg_write_glb(&sink, *world, &mesh) &&
             wg_write_geotiff(&sink, *world, &(wg_geotiff_params){0})));
}

static bool discard_file(wg_context *context, void *user, const char *name, const void *bytes,
                         size_t size)
{
    return context && !user && name && bytes && size > 0;
}

static bool export_tiled(wg_context *context, wg_world **world)
{
    wg_sink sink = wg_sink_to_memory(context);
    wg_tiled_params params = {.tile_size = 2};
    wg_output output = {".", NULL, {discard_file, NULL}};
    return !wg_has_tiles(*world) || wg_write_tiled(&sink, *world, &params, &output);
}

static stage *const stages[] = {nodes,   prune,  join, node_level, coast,  sphere, plates,
                                climate, rivers, crop, inspect,    render, export, export_tiled};

static stage *const recipes[][8] = {{nodes, prune, join},
                                    {nodes, prune, join, node_level},
                                    {shore},
                                    {reef, nodes, prune, join},
                                    {sphere},
                                    {sphere, plates, climate, rivers, nodes, prune, join},
                                    {sphere, climate, rivers, crop}};

static wg_world *read_back(wg_context *context, const wg_sink *written)
{
    wg_source bytes = {"world", written->bytes, written->size, false};
    wg_reader *reader = wg_reader_open(context, "world", wg_fill_from_source, &bytes);
    wg_reading reading = {0};
    if (reader)
        wg_read_world(context, reader, &reading);
    wg_reader_close(reader);
    return reading.world;
}

static void insist(const wg_context *context, bool holds)
{
    if (!holds) {
        fprintf(stderr, "unexpected: %s\n", context->message);
        abort();
    }
}

/* A recipe's world, which is made once and kept as a stream. */
static wg_world *sound_world(wg_context *context, size_t recipe)
{
    static wg_context keeper = {.jobs = 1};
    static wg_sink kept[WG_COUNT(recipes)];
    if (!kept[recipe].bytes) {
        wg_world *world = wg_world_new(&keeper, "7");
        for (stage *const *step = recipes[recipe]; *step; step++)
            insist(&keeper, (*step)(&keeper, &world));
        kept[recipe] = wg_sink_to_memory(&keeper);
        insist(&keeper, wg_write_world(&kept[recipe], world, WG_BINARY, false));
        wg_world_free(world);
    }
    return read_back(context, &kept[recipe]);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    wg_context context = wg_context_open();
    choices from = {data, WG_MIN(size, (size_t)MOST_EDIT_BYTES)};
    context.jobs = 1;
    wg_world *world = sound_world(&context, choose(&from, WG_COUNT(recipes)));
    stage *chosen = stages[choose(&from, WG_COUNT(stages))];
    insist(&context, world);
    make_absurd(&context, &from, world);
    if (wg_world_validate(&context, world)) {
        bool done = chosen(&context, &world);
        insist(&context, done != wg_failed(&context));
        wg_sink sink = wg_sink_to_memory(&context);
        if (done && wg_write_world(&sink, world, WG_BINARY, false)) {
            wg_world *again = read_back(&context, &sink);
            insist(&context, again);
            wg_world_free(again);
        }
    }
    wg_world_free(world);
    wg_context_close(&context);
    return 0;
}
