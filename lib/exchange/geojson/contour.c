/* Marching squares on a lattice of longitudes and latitudes that includes the map's border.
 *
 * A ring crosses each lattice edge that has one end inside, once, and never at an end; it keeps
 * the inside on its left, and at a saddle it parts the two inside points. So rings cannot meet,
 * and each borders one side-connected part of the inside, whose first ring in reading order is its
 * outer one. Beyond the border everything is outside, and crossings there lie on the border. */
#include "exchange/geojson/contour.h"

#include "exchange/sampling.h"
#include "space/grid.h"
#include "world/network.h"

/* A crossing stays this share of an edge from its ends, which is far more than rounding moves it.
 */
#define CLEARANCE 0.03

enum { INSIDE = 1, WEST_TRACED = 2 };
enum { WEST, SOUTH, EAST, NORTH }; /* counter-clockwise */
static const int step_x[] = {-1, 0, 1, 0}, step_y[] = {0, 1, 0, -1};

typedef struct tracer {
    wg_sampler sampler;
    const float *layer;
    uint8_t *state;
    wg_contours *contours;
    const uint32_t *labels; /* by cell; may be NULL */
    uint32_t *label, own;   /* by point of the lattice, and that of the ring in hand */
} tracer;

/* The label with most weight among the cells that are inside. */
static uint32_t vote(const tracer *trace, const wg_stencils *stencils, size_t i)
{
    uint32_t best = 0;
    float most = 0;
    for (int corner = 0; corner < 4; corner++) {
        uint32_t label = trace->labels[stencils->cell[corner][i]];
        float weight = 0;
        for (int other = 0; other < 4; other++) {
            uint32_t cell = stencils->cell[other][i];
            weight += trace->labels[cell] == label && trace->layer[cell] > 0
                          ? stencils->weight[other][i]
                          : 0;
        }
        best = weight > most ? label : best;
        most = WG_MAX(most, weight);
    }
    return best;
}

static void mark_inside(const wg_context *worker, void *argument, size_t pixel,
                        const wg_stencils *stencils)
{
    const tracer *trace = argument;
    float values[WG_BATCH];
    wg_stencils_apply(worker, stencils, trace->layer, values);
    for (size_t i = 0; i < stencils->count; i++)
        trace->state[pixel + i] = values[i] > 0;
    for (size_t i = 0; trace->labels && i < stencils->count; i++)
        trace->label[pixel + i] = values[i] > 0 ? vote(trace, stencils, i) : 0;
}

/* A shore between samples may cut off a port on a narrow cape. So the square of the lattice that
 * holds a node is all on the side that the node's cell is. */
static bool settle_nodes(wg_context *context, const wg_world *world, const tracer *trace)
{
    wg_network network = {0};
    if (wg_has_nodes(world) && !wg_network_open(context, world, &network))
        return false;
    int across = trace->sampler.width - 1, down = trace->sampler.height - 1;
    for (size_t node = 0; node < network.node_count && wg_keep_going(context, node); node++) {
        double longitude = wg_fix_to_double(network.x[node]);
        double latitude = wg_fix_to_double(network.y[node]), turns = longitude / 360 + 0.5;
        uint32_t cell =
            wg_cube_cell_at(&trace->sampler.cube, wg_vec3_from_lon_lat(longitude, latitude));
        int x = WG_MIN((int)((turns - floor(turns)) * across), across - 1);
        int y = (int)WG_CLAMP((0.5 - latitude / 180) * down, 0, down - 1);
        for (int corner = 0; corner < 4; corner++) {
            size_t point = (size_t)(y + corner / 2) * trace->sampler.width + x + corner % 2;
            trace->state[point] = trace->layer[cell] > 0;
            if (trace->labels)
                trace->label[point] = trace->state[point] ? trace->labels[cell] : 0;
        }
    }
    return !wg_failed(context);
}

static bool on_lattice(const tracer *trace, int x, int y)
{
    return x >= 0 && y >= 0 && x < trace->sampler.width && y < trace->sampler.height;
}

static bool is_inside(const tracer *trace, int x, int y)
{
    size_t point = (size_t)y * trace->sampler.width + x;
    return on_lattice(trace, x, y) && trace->state[point] &&
           (!trace->labels || trace->label[point] == trace->own);
}

static double value_at(const tracer *trace, int x, int y)
{
    return wg_cube_sample(&trace->sampler.cube, trace->layer,
                          wg_sampler_direction(&trace->sampler, x, y));
}

int32_t wg_round_degrees(double degrees)
{
    enum { PLACES = 100000 };
    return (int32_t)round(degrees * PLACES) * (int32_t)(WG_FIX_ONE / PLACES);
}

static wg_contour_corner crossing(const tracer *trace, int x, int y, int way)
{
    double share = 0;
    bool within = on_lattice(trace, x + step_x[way], y + step_y[way]);
    if (within &&
        trace->state[(size_t)(y + step_y[way]) * trace->sampler.width + x + step_x[way]]) {
        share = 0.5;
    } else if (within) {
        double here = value_at(trace, x, y);
        double fall = here - value_at(trace, x + step_x[way], y + step_y[way]);
        share = fmin(fmax(fall > 0 ? here / fall : 0, CLEARANCE), 1 - CLEARANCE);
    }
    return (wg_contour_corner){
        wg_round_degrees(360 * (x + share * step_x[way]) / (trace->sampler.width - 1) - 180),
        wg_round_degrees(90 - 180 * (y + share * step_y[way]) / (trace->sampler.height - 1))};
}

static bool same_corner(wg_contour_corner a, wg_contour_corner b)
{
    return a.longitude == b.longitude && a.latitude == b.latitude;
}

/* The edge in hand leads from an inside point, by `way`, to an outside one. */
static bool trace_ring(wg_context *context, tracer *trace, int start_x, int start_y, bool outer)
{
    wg_contours *found = trace->contours;
    size_t first = found->corners.count;
    int x = start_x, y = start_y, way = WEST;
    do {
        if (way == WEST)
            trace->state[(size_t)y * trace->sampler.width + x] |= WEST_TRACED;
        wg_contour_corner corner = crossing(trace, x, y, way);
        size_t count = found->corners.count;
        bool repeats = count > first && (same_corner(corner, found->corners.items[count - 1]) ||
                                         same_corner(corner, found->corners.items[first]));
        if (!repeats && !WG_PUSH(context, found->corners, corner))
            return false;
        int ahead = (way + 1) % 4;
        if (!is_inside(trace, x + step_x[ahead], y + step_y[ahead])) {
            way = ahead;
            continue;
        }
        x += step_x[ahead];
        y += step_y[ahead];
        if (is_inside(trace, x + step_x[way], y + step_y[way])) {
            x += step_x[way];
            y += step_y[way];
            way = (way + 3) % 4;
        }
    } while (x != start_x || y != start_y || way != WEST);
    return WG_PUSH(context, found->rings,
                   (wg_ring){first, found->corners.count - first, WG_NONE, outer, trace->own});
}

static bool trace_rings(wg_context *context, tracer *trace, const uint32_t *part, uint32_t parts)
{
    uint32_t *last_ring = WG_NEW(context, uint32_t, parts + 1), seen = 0;
    if (!last_ring)
        return false;
    for (int y = 0; y < trace->sampler.height; y++) {
        size_t row = (size_t)y * trace->sampler.width;
        for (int x = 0; x < trace->sampler.width; x++) {
            trace->own = trace->labels ? trace->label[row + x] : 1;
            if (trace->state[row + x] != INSIDE || !trace->own || is_inside(trace, x - 1, y))
                continue;
            uint32_t ring = (uint32_t)trace->contours->rings.count, owner = part[row + x];
            if (!trace_ring(context, trace, x, y, owner > seen))
                return false;
            if (owner <= seen)
                trace->contours->rings.items[last_ring[owner]].next = ring;
            last_ring[owner] = ring;
            seen = WG_MAX(seen, owner);
        }
    }
    return true;
}

/* As wg_grid_components(), for the parts that have one label. */
static bool number_regions(wg_context *context, const tracer *trace, uint32_t *part,
                           uint32_t *parts)
{
    uint32_t width = (uint32_t)trace->sampler.width,
             count = width * (uint32_t)trace->sampler.height;
    const uint32_t *label = trace->label;
    for (uint32_t point = 0, x = 0; point < count && wg_keep_going(context, point);
         point++, x = x + 1 < width ? x + 1 : 0) {
        part[point] = point;
        if (label[point] && x > 0 && label[point - 1] == label[point])
            wg_sets_join(part, point - 1, point);
        if (label[point] && point >= width && label[point - width] == label[point])
            wg_sets_join(part, point - width, point);
    }
    /* A parent comes before its child, so it has its number already. */
    *parts = 0;
    for (uint32_t point = 0; point < count && !wg_failed(context); point++)
        part[point] = !label[point] ? 0 : part[point] == point ? ++*parts : part[part[point]];
    return !wg_failed(context);
}

bool wg_find_contours(wg_context *context, const wg_world *world, const float *layer,
                      const uint32_t *labels, int width, wg_contours *contours)
{
    *contours = (wg_contours){0};
    wg_size size = {width + 1, width / 2 + 1};
    size_t count = (size_t)size.width * size.height;
    tracer trace = {.layer = layer,
                    .state = WG_NEW(context, uint8_t, count),
                    .contours = contours,
                    .labels = labels};
    trace.label = WG_NEW(context, uint32_t, labels ? count : 0);
    uint32_t *part = WG_NEW(context, uint32_t, count), parts;
    bool done =
        trace.state && trace.label && part &&
        wg_sampler_open(context, world, size, true, &trace.sampler) &&
        wg_each_stencil(context, &trace.sampler, 0, size.height, mark_inside, &trace) &&
        settle_nodes(context, world, &trace) &&
        (labels ? number_regions(context, &trace, part, &parts)
                : wg_grid_components(context, (wg_mask){size.width, size.height, trace.state}, part,
                                     &parts)) &&
        trace_rings(context, &trace, part, parts);
    wg_release(context, part);
    wg_release(context, trace.label);
    wg_release(context, trace.state);
    return done;
}
