/* A planet's features as RFC 7946 has them, one to a line. */
#include "exchange/geojson/geojson.h"

#include "world/definition.h"
#include "world/network.h"
#include "world/planet.h"

#include <string.h>

static void put_places(wg_geojson *out)
{
    const wg_fix half_turn = 180 * WG_FIX_ONE;
    wg_network network;
    if (!wg_has_nodes(out->world) || !wg_network_open(out->context, out->world, &network))
        return;
    for (size_t node = 0; node < network.node_count; node++) {
        wg_fix longitude = network.x[node];
        longitude += 2 * half_turn * ((longitude < -half_turn) - (longitude > half_turn));
        wg_geojson_open_feature(out, WG_GEOJSON_PLACE);
        wg_geojson_columns(out, network.nodes, node);
        wg_geojson_open_geometry(out, "Point");
        wg_geojson_position(out->sink, "", longitude, network.y[node]);
        wg_put_text(out->sink, "}}");
    }
}

static bool write_world(wg_sink *sink, const wg_world *world, const void *chosen,
                        const wg_output *output)
{
    const wg_geojson_params *params = chosen;
    (void)output;
    static void (*const parts[])(wg_geojson *) = {
        wg_geojson_land, wg_geojson_lakes,  wg_geojson_rivers, wg_geojson_routes,
        put_places,      wg_geojson_realms, wg_geojson_names};
    wg_geojson out = {sink, sink->context, world, params};
    wg_put_text(sink, "{\"type\":\"FeatureCollection\",\"features\":[");
    for (int feature = 0; feature < (int)WG_COUNT(parts) && !wg_failed(out.context); feature++) {
        wg_scope scope = wg_scope_open(out.context);
        if (WG_OR(params->only, feature) == feature)
            parts[feature](&out);
        wg_scope_close(out.context, scope);
        memset(&out.line, 0, sizeof out.line);
    }
    wg_put_text(sink, "\n]}\n");
    return !wg_failed(out.context);
}

static const wg_option options[] = {
    {WG_OPTIONAL("only", CHOICE, wg_geojson_params, only), NULL,
     "one kind of feature; by default all", .choices = wg_geojson_kinds, .basic = true},
    {WG_OPTIONAL("width", INT, wg_geojson_params, width), "N",
     "trace shores on a map this wide; by default six times the planet's size", 8,
     WG_GEOJSON_WIDEST},
    {WG_OPTION("min-flow", NUMBER, wg_geojson_params, least_flow), "FLOW",
     "the least flow of a river, in cubic metres a second", 0, 100000000, .usual = "500"},
    {0},
};

static bool suits(const wg_world *world)
{
    bool round = world->space.kind == WG_SPHERE || world->space.kind == WG_CUBE;
    return wg_is_planet(world) || (round && wg_has_nodes(world));
}

const wg_export wg_geojson_export = {{"export geojson",
                                      "a planet's coasts, lakes, rivers, routes, places and realms",
                                      "wgen-sphere -s 7 | wgen-export geojson -o planet.geojson",
                                      options, sizeof(wg_geojson_params)},
                                     .extensions = WG_WORDS("geojson"),
                                     .suits = suits,
                                     .needs = "a planet, or nodes on a sphere",
                                     .write = write_world};
