/* Rivers, routes and the spines of names, as lines. */
#include "exchange/geojson/geojson.h"

#include "exchange/cells.h"
#include "exchange/geojson/contour.h"
#include "space/cube.h"
#include "world/network.h"
#include "world/realms.h"
#include "world/routes.h"

#define LONGEST_STEP WG_DEGREE /* of a line, so that it follows the great circle on a map */

/* Adds a place to the line in hand, by way of the great circle. */
static void extend_line(wg_geojson *out, wg_vec3 to)
{
    if (out->line.count) {
        wg_vec3 from = out->line.items[out->line.count - 1];
        double cosine = wg_vec3_dot(from, to);
        if (cosine < 1 - LONGEST_STEP * LONGEST_STEP / 2) {
            wg_vec3 middle = wg_vec3_add(from, to), north;
            if (cosine < -1 + 1e-12) /* any way round will do */
                wg_vec3_east_north(from, &middle, &north);
            extend_line(out, wg_vec3_unit(middle));
            if (!wg_failed(out->context))
                extend_line(out, to);
            return;
        }
    }
    (void)WG_PUSH(out->context, out->line, to);
}

/* Ends the feature with the line in hand, which is cut where it crosses the date line. */
static void put_line(wg_geojson *out)
{
    wg_geojson_open_geometry(out, "MultiLineString");
    wg_pair last = {0};
    for (size_t i = 0; i < out->line.count; i++) {
        wg_pair at;
        wg_vec3_to_lon_lat(out->line.items[i], &at.x, &at.y);
        if (i && fabs(at.x - last.x) > 180) {
            double edge = copysign(180, last.x), across = at.x + 2 * edge - last.x;
            double share = fabs(across) > 0 ? (edge - last.x) / across : 0;
            wg_fix latitude = wg_round_degrees(last.y + share * (at.y - last.y));
            wg_geojson_position(out->sink, ",", wg_round_degrees(edge), latitude);
            wg_geojson_position(out->sink, "],[", wg_round_degrees(-edge), latitude);
        }
        wg_geojson_position(out->sink, i ? "," : "[[", wg_round_degrees(at.x),
                            wg_round_degrees(at.y));
        last = at;
    }
    wg_put_text(out->sink, "]]}}");
    out->line.count = 0;
}

/* Rounds off the steps from cell to cell. The ends stay, so rivers still meet. */
static void smooth_line(wg_geojson *out)
{
    wg_vec3 *points = out->line.items, before = points[0];
    for (size_t i = 1; i + 1 < out->line.count; i++) {
        wg_vec3 here = points[i];
        points[i] =
            wg_vec3_unit(wg_vec3_add(wg_vec3_add(before, points[i + 1]), wg_vec3_scale(here, 2)));
        before = here;
    }
}

/* A feature for each reach: from a source or a meeting to the next meeting or the mouth. */
void wg_geojson_rivers(wg_geojson *out)
{
    enum { FLOWS = 1, FED = 2, MEETING = 4 };
    const uint32_t *drain = wg_layer(out->world, "drain", WG_U32);
    const float *flow = wg_layer(out->world, "flow", WG_F32);
    const float *lake = wg_layer(out->world, "lake", WG_F32);
    wg_cube cube;
    if (!drain || !flow || !wg_cube_open(out->context, out->world->space.columns, &cube))
        return;
    uint8_t *state = WG_NEW(out->context, uint8_t, cube.cells);
    for (uint32_t cell = 0; state && cell < cube.cells; cell++) {
        uint32_t next = drain[cell];
        bool submerged = lake && lake[cell] > 0 && lake[next] > 0;
        if (next == cell || flow[cell] < out->params->least_flow || submerged)
            continue;
        state[cell] |= FLOWS;
        state[next] |= state[next] & FED ? MEETING : FED;
    }
    for (uint32_t start = 0; state && start < cube.cells; start++) {
        if (!(state[start] & FLOWS) || state[start] == (FLOWS | FED))
            continue;
        uint32_t cell = start, last;
        extend_line(out, wg_cube_direction(&cube, cell));
        do {
            last = cell;
            cell = drain[cell];
            extend_line(out, wg_cube_direction(&cube, cell));
        } while (state[cell] == (FLOWS | FED));
        if (wg_failed(out->context))
            return;
        smooth_line(out);
        wg_geojson_open_feature(out, WG_GEOJSON_RIVER);
        wg_put_key(out->sink, "flow");
        wg_put_float(out->sink, (float)round(flow[last]));
        put_line(out);
    }
}

/* A link follows its rows of table `route`, or without any the great circle. */
void wg_geojson_routes(wg_geojson *out)
{
    wg_network network;
    if (!wg_has_nodes(out->world) || !wg_network_open(out->context, out->world, &network))
        return;
    wg_route_index routes;
    if (!wg_route_index_build(out->context, out->world, &network, &routes))
        return;
    for (size_t link = 0; link < network.link_count && !wg_failed(out->context); link++) {
        uint32_t from = network.a[link], to = network.b[link];
        wg_route_rows route = wg_route_of(&routes, link);
        for (size_t row = route.first; row < (size_t)route.first + route.count; row++)
            extend_line(out, wg_vec3_from_fix(routes.x[row], routes.y[row]));
        if (out->line.count < 2) {
            out->line.count = 0;
            extend_line(out, wg_vec3_from_fix(network.x[from], network.y[from]));
            extend_line(out, wg_vec3_from_fix(network.x[to], network.y[to]));
        }
        wg_geojson_open_feature(out, WG_GEOJSON_ROUTE);
        wg_geojson_columns(out, network.links, link);
        put_line(out);
    }
}

/* The spine of each named sea, range and so on, for a label to follow. */
void wg_geojson_names(wg_geojson *out)
{
    const wg_table *features = wg_table_find(out->world, "feature");
    wg_spine_rows spines;
    wg_id_index index;
    if (!wg_cells(features, "id", WG_U32) || !wg_table_find(out->world, "spine") ||
        !WG_READ_ROWS(out->context, out->world, "spine", SPINE, &spines) ||
        !wg_id_index_build(out->context, features, &index))
        return;
    for (size_t step = 0; step < spines.count && !wg_failed(out->context); step++) {
        uint32_t row = wg_id_row(&index, spines.feature[step]);
        extend_line(out, wg_vec3_from_fix(spines.x[step], spines.y[step]));
        if (step + 1 < spines.count && spines.feature[step + 1] == spines.feature[step])
            continue;
        if (row != WG_NONE && out->line.count > 1) {
            wg_geojson_open_feature(out, WG_GEOJSON_NAME);
            wg_geojson_columns(out, features, row);
            put_line(out);
        }
        out->line.count = 0;
    }
}
