#include "exchange/points/points.h"
#include "cli/cli.h"

#include <string.h>

typedef struct params {
    const char *onto;
} params;

static const wg_option options[] = {{WG_OPTION("onto", TEXT, params, onto), "FILE",
                                     "put the points on this planet; - is stdin",
                                     .unrecorded = true},
                                    {0}};

static bool import(wg_context *context, const wg_source *source, const void *chosen,
                   wg_world *world)
{
    (void)chosen;
    return wg_import_points(context, source, world);
}

static bool put_on_planet(wg_cli *cli, wg_reading *reading, void *source)
{
    if (reading->world->space.kind != WG_CUBE)
        return wg_fail(cli->context, "--onto needs a planet; run wgen-sphere first");
    return wg_import_points(cli->context, source, reading->world) &&
           wg_record(cli->context, cli, cli->params, source, "--onto -", reading->world) &&
           wg_emit_world(cli, reading->world, reading->form, reading->more);
}

static bool run(wg_cli *cli, void *chosen)
{
    const char *onto = ((params *)chosen)->onto;
    wg_source source;
    if (!onto)
        return wg_run_import(cli, import);
    if (strcmp(onto, "-") == 0 && (cli->operand_count == 0 || strcmp(cli->operands[0], "-") == 0))
        return wg_fail_usage(cli->context,
                             "stdin cannot hold both the planet and the points; name a file");
    if (cli->seed)
        return wg_fail_usage(cli->context, "the planet keeps its own seed; leave out --seed");
    return wg_load_operand(cli, &source) && wg_each_world_of(cli, onto, put_on_planet, &source);
}

const wg_command wg_points_command = {
    .name = "wgen-import points",
    .summary = "nodes from a CSV with x and y, or lon and lat",
    .example = "wgen-import points towns.csv | wgen-nodes - | wgen-prune | wgen-connect",
    .options = options,
    .takes = WG_TAKES_OUTPUT | WG_TAKES_FORM | WG_TAKES_SEED,
    .params_size = sizeof(params),
    .run = run};
