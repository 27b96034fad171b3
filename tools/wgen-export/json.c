/* wgen-export json */
#include "exchange/json/json.h"
#include "export.h"

static const wg_option options[] = {
    {WG_OPTION("y-up", FLAG, wg_json_params, y_up), NULL,
     "flip positions, angles and rows, for engines whose y points up"},
    {0},
};

static bool suits(const wg_world *world)
{
    return world->space.kind != WG_NO_SPACE;
}

static bool write_world(wg_cli *cli, const wg_world *world)
{
    wg_sink *sink = wg_open_output(cli, world, 0);
    return sink && wg_write_json(sink, world, cli->params);
}

const wg_command wg_json_command = {
    .name = "wgen-export json",
    .summary = "any world, whole, as one line of JSON",
    .example = "wgen-nodes -s 7 | wgen-prune | wgen-connect | wgen-export json -o world.json",
    .options = options,
    .takes = WG_TAKES_OUTPUT,
    .params_size = sizeof(wg_json_params),
    .run = wg_run_export,
    .user = &(const wg_format){suits, "a world", write_world},
    .extensions = WG_EXTENSIONS("json", "jsonl"),
};
