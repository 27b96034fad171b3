/* wgen-export geojson */
#include "exchange/geojson/geojson.h"
#include "export.h"
#include "world/network.h"
#include "world/planet.h"

static const wg_option options[] = {
    {WG_OPTION("only", CHOICE, wg_geojson_params, only), NULL,
     "one kind of feature; without it, all", .choices = wg_feature_names},
    {WG_OPTION("width", INT, wg_geojson_params, width), "N",
     "trace shores on a map this wide; without it, six times the planet's size", 8,
     WG_MAX_CONTOUR_WIDTH},
    {WG_OPTION("min-flow", NUMBER, wg_geojson_params, least_flow), "FLOW",
     "the least flow of a river, in cubic metres a second", 0, 100000000},
    {0},
};

static void set_defaults(void *params)
{
    *(wg_geojson_params *)params = wg_geojson_defaults();
}

static bool suits(const wg_world *world)
{
    bool round = world->space.kind == WG_SPHERE || world->space.kind == WG_CUBE;
    return wg_is_planet(world) || (round && wg_has_nodes(world));
}

static bool write_world(wg_cli *cli, const wg_world *world)
{
    wg_sink *sink = wg_open_output(cli, world, WG_OUTPUT_SINGLE);
    return sink && wg_write_geojson(sink, world, cli->params);
}

const wg_command wg_geojson_command = {
    .name = "wgen-export geojson",
    .summary = "a planet's coasts, lakes, rivers, routes and places",
    .example = "wgen-sphere -s 7 | wgen-export geojson -o planet.geojson",
    .options = options,
    .takes = WG_TAKES_OUTPUT,
    .params_size = sizeof(wg_geojson_params),
    .defaults = set_defaults,
    .run = wg_run_export,
    .user = &(const wg_format){suits, "a planet, or nodes on a sphere", write_world},
    .extensions = WG_EXTENSIONS("geojson"),
};
