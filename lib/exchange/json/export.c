#include "exchange/json/json.h"
#include "world/definition.h"

static const wg_option options[] = {
    {WG_OPTION("y-up", FLAG, wg_json_params, y_up), NULL,
     "flip positions, angles and rows, for engines whose y points up", .basic = true},
    {0},
};

static bool suits(const wg_world *world)
{
    return world->space.kind != WG_NO_SPACE;
}

static bool write_world(wg_sink *sink, const wg_world *world, const void *chosen,
                        const wg_output *output)
{
    (void)output;
    return wg_write_json(sink, world, chosen);
}

const wg_export wg_json_export = {
    {"export json", "any world, whole, as one line of JSON",
     "wgen-nodes -s 7 | wgen-prune | wgen-connect | wgen-export json -o world.json", options,
     sizeof(wg_json_params)},
    .extensions = WG_WORDS("json", "jsonl"),
    .several = true,
    .suits = suits,
    .needs = "a world",
    .write = write_world};
