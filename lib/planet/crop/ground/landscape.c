#include "planet/crop/ground/ground.h"

#include "world/overworld.h"
#include "world/planet.h"
#include "world/routes.h"

#include <string.h>

#define UNRESOLVED 0.7f /* a sample's width, in the planet's cells, at which no valley shows */
#define RESOLVED 0.15f

static bool is_road(const wg_world *planet, const wg_network *network, size_t link)
{
    const char *kind = wg_text(planet, network->kind[link]);
    return strcmp(kind, WG_KIND_SEA) != 0 && strcmp(kind, WG_KIND_FERRY) != 0;
}

static wg_vec3 point_at(const wg_landscape *landscape, wg_fix longitude, wg_fix latitude)
{
    return wg_vec3_scale(wg_vec3_from_fix(longitude, latitude), landscape->radius);
}

static bool list_works(wg_context *context, wg_landscape *landscape)
{
    wg_network network;
    wg_route_index routes;
    if (!wg_network_open(context, landscape->planet, &network) ||
        !wg_route_index_build(context, landscape->planet, &network, &routes))
        return false;
    const uint8_t *port = wg_cells(network.nodes, "port", WG_U8);
    for (size_t node = 0; node < network.node_count; node++) {
        wg_vec3 at = point_at(landscape, network.x[node], network.y[node]);
        if (!WG_PUSH(context, landscape->works, (wg_works){at, at, false, port && port[node]}) ||
            !wg_keep_going(context, node))
            return false;
    }
    for (size_t link = 0; link < network.link_count; link++) {
        wg_route_rows rows = wg_route_of(&routes, link);
        if (rows.count == 0 || !is_road(landscape->planet, &network, link))
            continue;
        wg_vec3 from = point_at(landscape, routes.x[rows.first], routes.y[rows.first]);
        for (uint32_t row = rows.first + 1; row < rows.first + rows.count; row++) {
            wg_vec3 to = point_at(landscape, routes.x[row], routes.y[row]);
            if (!WG_PUSH(context, landscape->works, (wg_works){from, to, true}) ||
                !wg_keep_going(context, row))
                return false;
            from = to;
        }
    }
    return true;
}

bool wg_landscape_open(wg_context *context, const wg_world *planet, double cell, float detail,
                       wg_landscape *landscape)
{
    *landscape = (wg_landscape){planet,
                                .cell = cell,
                                .seed = wg_world_seed(planet, "crop"),
                                .detail = detail,
                                .height = wg_layer(planet, "height", WG_F32),
                                .drain = wg_layer(planet, "drain", WG_U32),
                                .flow = wg_layer(planet, "flow", WG_F32),
                                .lake = wg_layer(planet, "lake", WG_F32),
                                .rain = wg_layer(planet, "rain", WG_F32),
                                .temperature = wg_layer(planet, "temperature", WG_F32),
                                .sunken = wg_layer(planet, "sunken", WG_U8),
                                .plate = wg_layer(planet, "plate", WG_U8),
                                .continent = wg_layer(planet, "continent", WG_U8),
                                .biome = wg_layer(planet, "biome", WG_U8)};
    if (!landscape->drain || !landscape->flow || !landscape->lake) {
        landscape->drain = NULL;
        landscape->flow = landscape->lake = NULL;
    }
    if (!wg_planet_radius(context, planet, &landscape->radius) ||
        !wg_cube_open(context, planet->space.columns, &landscape->cube))
        return false;
    landscape->radius *= 1000;
    landscape->spacing = wg_cube_spacing(&landscape->cube) * landscape->radius;
    landscape->resolved = wg_smoothstep(UNRESOLVED, RESOLVED, (float)(cell / landscape->spacing));
    return detail == 0 || !wg_has_nodes(planet) || list_works(context, landscape);
}
