/* A planet's features as RFC 7946 has them, one to a line. */
#include "base/sets.h"
#include "base/source.h"
#include "exchange/cells.h"
#include "exchange/geojson/contour.h"
#include "space/cube.h"
#include "world/definition.h"
#include "world/network.h"
#include "world/planet.h"
#include "world/realms.h"
#include "world/routes.h"

#include <string.h>

typedef struct geojson_params {
    wg_maybe_int only; /* a feature_kind */
    wg_maybe_int width;
    double least_flow;
} geojson_params;

#define LONGEST_STEP WG_DEGREE /* of a line, so that it follows the great circle on a map */
#define SHORE_METRES 150.0F    /* of height or depth, past which a cell moves the shore no more */
enum { SAMPLES_PER_CELL = 6, FEWEST_SAMPLES = 360 }; /* round the equator, to each cell of a face */

enum { GREATEST_WIDTH = 16380 };

typedef enum feature_kind {
    FEATURE_LAND,
    FEATURE_LAKE,
    FEATURE_RIVER,
    FEATURE_ROUTE,
    FEATURE_PLACE,
    FEATURE_REALM,
    FEATURE_NAME
} feature_kind;
static const char *const feature_names[] = {"land",  "lake",  "river", "route",
                                            "place", "realm", "name",  NULL};

typedef struct writer {
    wg_sink *sink;
    wg_context *context;
    const wg_world *world;
    const geojson_params *params;
    size_t features;
    WG_ARRAY(wg_vec3) line;
} writer;

/* Without an id of its own, GDAL would take a place's for it, which other features have too. */
static void open_feature(writer *out, feature_kind feature)
{
    wg_put_text(out->sink, out->features++ ? ",\n" : "\n");
    wg_put_text(out->sink, "{\"type\":\"Feature\",\"id\":");
    wg_put_integer(out->sink, (int64_t)out->features);
    wg_put_text(out->sink, ",\"properties\":{\"feature\":");
    wg_put_json(out->sink, feature_names[feature]);
}

static void open_geometry(writer *out, const char *type)
{
    wg_put_text(out->sink, "},\"geometry\":{\"type\":\"");
    wg_put_text(out->sink, type);
    wg_put_text(out->sink, "\",\"coordinates\":");
}

static void put_position(wg_sink *sink, const char *before, wg_fix longitude, wg_fix latitude)
{
    wg_put_text(sink, before);
    wg_put_char(sink, '[');
    wg_put_fix(sink, longitude);
    wg_put_char(sink, ',');
    wg_put_fix(sink, latitude);
    wg_put_char(sink, ']');
}

static void put_columns(writer *out, const wg_table *table, size_t row)
{
    /* The first is ours, and a GeoPackage keeps the others for itself. */
    static const char *const taken[] = {"feature", "fid", "geom", NULL};
    static const char *const instead[] = {"_feature", "_fid", "_geom"};
    for (size_t i = 0; i < table->column_count; i++) {
        int clash = wg_find_word(taken, table->columns[i].name);
        wg_put_key(out->sink, clash < 0 ? table->columns[i].name : instead[clash]);
        wg_put_json_cell(out->sink, out->world, &table->columns[i], row);
    }
}

/* Where a layer, if there is one, is above 0. Its values are drawn together first: or else the
 * shore between low land and deep sea would pass through the land's very centre, and leave its port
 * at sea. */
static bool find_shores(writer *out, const float *values, const uint32_t *labels,
                        wg_contours *found)
{
    size_t count = wg_cell_count(out->world);
    const float *lake = labels ? wg_layer(out->world, "lake", WG_F32) : NULL;
    float *layer = values ? WG_NEW(out->context, float, count) : NULL;
    if (!layer)
        return false;
    for (size_t cell = 0; cell < count; cell++) {
        float value = lake && lake[cell] > 0 ? -lake[cell] : values[cell];
        layer[cell] = WG_CLAMP(value / SHORE_METRES, -1, 1) + (value > 0 ? 1.0F : -1.0F);
    }
    int usual =
        WG_CLAMP(SAMPLES_PER_CELL * out->world->space.columns, FEWEST_SAMPLES, GREATEST_WIDTH);
    return wg_find_contours(out->context, out->world, layer, labels,
                            WG_OR(out->params->width, usual), found);
}

static void put_polygon(wg_sink *sink, const wg_contours *found, uint32_t outer)
{
    for (uint32_t index = outer; index != WG_NONE; index = found->rings.items[index].next) {
        const wg_ring *ring = &found->rings.items[index];
        wg_put_text(sink, index == outer ? "[[" : ",[");
        for (size_t i = 0; i <= ring->count; i++) {
            wg_contour_corner corner =
                found->corners.items[ring->first + (i < ring->count ? i : 0)];
            put_position(sink, i ? "," : "", corner.longitude, corner.latitude);
        }
        wg_put_char(sink, ']');
    }
    wg_put_char(sink, ']');
}

static void put_polygons(writer *out, feature_kind feature, const float *values)
{
    wg_contours found;
    if (!find_shores(out, values, NULL, &found))
        return;
    for (uint32_t outer = 0; outer < found.rings.count; outer++) {
        if (!found.rings.items[outer].outer)
            continue;
        open_feature(out, feature);
        open_geometry(out, "Polygon");
        put_polygon(out->sink, &found, outer);
        wg_put_text(out->sink, "}}");
    }
}

static void put_realms(writer *out)
{
    const wg_table *realms = wg_table_find(out->world, "realm");
    const uint32_t *id = wg_cells(realms, "id", WG_U32),
                   *labels = wg_layer(out->world, "realm", WG_U32);
    wg_contours found;
    if (!id || !labels || !wg_is_planet(out->world) ||
        !find_shores(out, wg_land_heights(out->context, out->world), labels, &found))
        return;
    for (size_t row = 0; row < realms->rows && wg_progress(out->context, NULL, 0, 0); row++) {
        size_t parts = 0;
        open_feature(out, FEATURE_REALM);
        put_columns(out, realms, row);
        open_geometry(out, "MultiPolygon");
        wg_put_char(out->sink, '[');
        for (uint32_t ring = 0; ring < found.rings.count; ring++) {
            if (!found.rings.items[ring].outer || found.rings.items[ring].label != id[row])
                continue;
            wg_put_text(out->sink, parts++ ? "," : "");
            put_polygon(out->sink, &found, ring);
        }
        wg_put_text(out->sink, "]}}");
    }
}

static void put_land(writer *out)
{
    if (wg_layer(out->world, "height", WG_F32))
        put_polygons(out, FEATURE_LAND, wg_land_heights(out->context, out->world));
}

static void put_lakes(writer *out)
{
    put_polygons(out, FEATURE_LAKE, wg_layer(out->world, "lake", WG_F32));
}

/* Adds a place to the line in hand, by way of the great circle. */
static void extend_line(writer *out, wg_vec3 to)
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
static void put_line(writer *out)
{
    open_geometry(out, "MultiLineString");
    wg_pair last = {0};
    for (size_t i = 0; i < out->line.count; i++) {
        wg_pair at;
        wg_vec3_to_lon_lat(out->line.items[i], &at.x, &at.y);
        if (i && fabs(at.x - last.x) > 180) {
            double edge = copysign(180, last.x), across = at.x + 2 * edge - last.x;
            double share = fabs(across) > 0 ? (edge - last.x) / across : 0;
            wg_fix latitude = wg_round_degrees(last.y + share * (at.y - last.y));
            put_position(out->sink, ",", wg_round_degrees(edge), latitude);
            put_position(out->sink, "],[", wg_round_degrees(-edge), latitude);
        }
        put_position(out->sink, i ? "," : "[[", wg_round_degrees(at.x), wg_round_degrees(at.y));
        last = at;
    }
    wg_put_text(out->sink, "]]}}");
    out->line.count = 0;
}

/* Rounds off the steps from cell to cell. The ends stay, so rivers still meet. */
static void smooth_line(writer *out)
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
static void put_rivers(writer *out)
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
        open_feature(out, FEATURE_RIVER);
        wg_put_key(out->sink, "flow");
        wg_put_float(out->sink, (float)round(flow[last]));
        put_line(out);
    }
}

/* A link follows its rows of table `route`, or without any the great circle. */
static void put_routes(writer *out)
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
        open_feature(out, FEATURE_ROUTE);
        put_columns(out, network.links, link);
        put_line(out);
    }
}

static void put_places(writer *out)
{
    const wg_fix half_turn = 180 * WG_FIX_ONE;
    wg_network network;
    if (!wg_has_nodes(out->world) || !wg_network_open(out->context, out->world, &network))
        return;
    for (size_t node = 0; node < network.node_count; node++) {
        wg_fix longitude = network.x[node];
        longitude += 2 * half_turn * ((longitude < -half_turn) - (longitude > half_turn));
        open_feature(out, FEATURE_PLACE);
        put_columns(out, network.nodes, node);
        open_geometry(out, "Point");
        put_position(out->sink, "", longitude, network.y[node]);
        wg_put_text(out->sink, "}}");
    }
}

/* The spine of each named sea, range and so on, for a label to follow. */
static void put_names(writer *out)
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
            open_feature(out, FEATURE_NAME);
            put_columns(out, features, row);
            put_line(out);
        }
        out->line.count = 0;
    }
}

static bool write_world(wg_sink *sink, const wg_world *world, const void *chosen,
                        const wg_output *output)
{
    const geojson_params *params = chosen;
    (void)output;
    static void (*const parts[])(writer *) = {put_land,   put_lakes,  put_rivers, put_routes,
                                              put_places, put_realms, put_names};
    writer out = {sink, sink->context, world, params};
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
    {WG_OPTIONAL("only", CHOICE, geojson_params, only), NULL, "one kind of feature; by default all",
     .choices = feature_names, .basic = true},
    {WG_OPTIONAL("width", INT, geojson_params, width), "N",
     "trace shores on a map this wide; by default six times the planet's size", 8, GREATEST_WIDTH},
    {WG_OPTION("min-flow", NUMBER, geojson_params, least_flow), "FLOW",
     "the least flow of a river, in cubic metres a second", 0, 100000000, .usual = "500"},
    {0},
};

static bool suits(const wg_world *world)
{
    bool round = world->space.kind == WG_SPHERE || world->space.kind == WG_CUBE;
    return wg_is_planet(world) || (round && wg_has_nodes(world));
}

const wg_export wg_geojson_export = {
    {"export geojson", "a planet's coasts, lakes, rivers, routes, places and realms",
     "wgen-sphere -s 7 | wgen-export geojson -o planet.geojson", options, sizeof(geojson_params)},
    .extensions = WG_WORDS("geojson"),
    .suits = suits,
    .needs = "a planet, or nodes on a sphere",
    .write = write_world};
