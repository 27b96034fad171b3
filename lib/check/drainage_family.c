/* What holds of rivers, on a planet or a crop, and their statistics. */
#include "check/surface.h"

static bool adjoin(const wg_surface *on, uint32_t a, uint32_t b)
{
    if (!on->cube.size)
        return a % on->columns - b % on->columns + 1 <= 2 &&
               a / on->columns - b / on->columns + 1 <= 2;
    uint32_t around[8];
    for (int way = wg_cube_neighbours(&on->cube, a, around); way-- > 0;)
        if (around[way] == b)
            return true;
    return false;
}

static bool is_on_edge(const wg_surface *on, uint32_t cell)
{
    uint32_t x = cell % on->columns, y = cell / on->columns;
    return !on->cube.size && (x == 0 || y == 0 || x + 1 == on->columns || y + 1 == on->rows);
}

typedef struct waters {
    const uint32_t *drain;
    const float *flow, *lake;
} waters;

static const char *drainage_fault(const wg_surface *on, const waters *water, uint32_t cell)
{
    uint32_t next = water->drain[cell];
    if (on->land[cell] <= 0)
        return next != cell || water->flow[cell] != 0 || water->lake[cell] != 0
                   ? "the sea has a river or a lake"
                   : NULL;
    if (water->flow[cell] < 0 || water->lake[cell] < 0)
        return "a flow or a depth is negative";
    if (next == cell)
        return water->lake[cell] > 0 || is_on_edge(on, cell) ? NULL : "a river ends on dry land";
    if (!adjoin(on, cell, next))
        return "water jumps to a cell that is no neighbour";
    if (on->height[next] > on->height[cell])
        return "water runs uphill";
    if (on->land[next] > 0 && water->flow[next] < water->flow[cell])
        return "a river shrinks";
    return NULL;
}

/* Follows each cell's water until it meets water that is known to end. WG_NONE if all does. */
static uint32_t find_loop(const uint32_t *drain, uint32_t cells, uint8_t *state)
{
    enum { UNSEEN, FOLLOWED, ENDS };
    for (uint32_t first = 0; first < cells; first++) {
        uint32_t cell = first;
        for (; state[cell] == UNSEEN; cell = drain[cell])
            state[cell] = FOLLOWED;
        if (state[cell] == FOLLOWED && drain[cell] != cell)
            return cell;
        for (cell = first; state[cell] == FOLLOWED; cell = drain[cell])
            state[cell] = ENDS;
    }
    return WG_NONE;
}

static bool verify_drainage(wg_context *context, const wg_subject *subject)
{
    const wg_world *world = subject->world;
    waters water = {.drain = wg_layer_need(context, world, "drain", WG_U32, "wgen-rivers")};
    water.flow = wg_layer_need(context, world, "flow", WG_F32, "wgen-rivers");
    water.lake = wg_layer_need(context, world, "lake", WG_F32, "wgen-rivers");
    wg_surface on;
    if (!water.drain || !water.flow || !water.lake || !wg_surface_open(context, world, &on))
        return false;
    uint8_t *state = WG_NEW(context, uint8_t, on.cells);
    if (!state)
        return false;
    uint32_t loop = find_loop(water.drain, on.cells, state), land = 0;
    if (loop != WG_NONE)
        return wg_broken_at_cell(context, &on, loop, "water runs in a circle");
    for (uint32_t cell = 0; cell < on.cells; cell++) {
        if (!wg_keep_going(context, cell))
            return false;
        const char *fault = drainage_fault(&on, &water, cell);
        if (fault)
            return wg_broken_at_cell(context, &on, cell, fault);
        land += on.land[cell] > 0;
    }
    return wg_held(subject, "%u cells of land", land);
}

static bool describe(wg_context *context, const wg_world *world, wg_facts *facts)
{
    const uint32_t *drain = wg_layer(world, "drain", WG_U32);
    const float *flow = wg_layer(world, "flow", WG_F32), *lake = wg_layer(world, "lake", WG_F32);
    wg_surface on;
    if (!drain || !flow || !lake || !wg_layer(world, "height", WG_F32))
        return true;
    if (!wg_surface_open(context, world, &on))
        return false;
    double largest = 0, land = 0, water = 0;
    int64_t closed = 0;
    for (uint32_t cell = 0; cell < on.cells; cell++)
        if (on.land[cell] > 0) {
            largest = fmax(largest, flow[cell]);
            land += wg_surface_area(&on, cell);
            water += lake[cell] > 0 ? wg_surface_area(&on, cell) : 0;
            closed += drain[cell] == cell && lake[cell] > 0 && !is_on_edge(&on, cell);
        }
    wg_fact_number(facts, "largest_flow", largest, 1);
    wg_fact_number(facts, "lake_percent", land > 0 ? 100 * water / land : 0, 2);
    wg_fact_integer(facts, "closed_lakes", closed);
    return true;
}

static const wg_check checks[] = {
    {"drainage", "water never runs uphill, and every river ends in a sea or lake", verify_drainage},
    {0}};

const wg_family wg_drainage_family = {checks, describe};
