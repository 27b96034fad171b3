/* The planet's rivers are laid on the grid with their flow, and the rest of the land is drained to
 * them. Streams too small for the planet's cells then cut the valleys that it could not show. */
#include "planet/crop/window.h"

#include "base/sort.h"
#include "planet/rivers/drainage.h"

#include <string.h>

#define USUAL_RAIN 900.0f /* millimetres a year, and degrees, on a planet with no climate */
#define USUAL_HEAT 12.0f
#define REACH 4.0f          /* kilometres; see wg_erosion */
#define LONGEST_REACH 0.1f  /* of the planet's cells */
#define BREACH 150.0f       /* metres */
#define ANY_BREACH 1e9f
#define LEAST_RUNOFF 100.0f /* millimetres a year, over... */
#define LEAST_CELLS 60.0f   /* ...so many of the crop's cells, for a river to be laid */
#define GREATEST_FLOW 1e12f

/* The planet's cells with a river near the window, the lower reaches of each river first. */
static bool find_reaches(wg_context *context, const wg_window *window, uint32_t **cells, size_t *count)
{
    const float *height = wg_layer(window->planet, "height", WG_F32);
    const float *flow = wg_layer(window->planet, "flow", WG_F32);
    double side = window->step * window->radius, margin = 3 * wg_window_zoom(window) + 2;
    float least = WG_FLOW_FOR_RAIN * LEAST_RUNOFF * LEAST_CELLS * (float)(side * side);
    WG_ARRAY(uint32_t) found = {0};
    WG_ARRAY(uint64_t) keys = {0};
    for (uint32_t cell = 0; cell < window->cube.cells; cell++) {
        if (height[cell] <= 0 || flow[cell] < least)
            continue;
        wg_vec3 at = wg_window_point(window, wg_cube_direction(&window->cube, cell));
        if (at.x < -margin || at.x > window->columns + margin || at.y < -margin || at.y > window->rows + margin ||
            wg_vec3_dot(wg_cube_direction(&window->cube, cell), window->middle) < -0.9)
            continue;
        /* Flow grows downstream, or at least the height falls. */
        uint64_t key = (uint64_t)~wg_float_key(flow[cell]) << 32 | wg_float_key(height[cell]);
        if (!WG_PUSH(context, found, cell) || !WG_PUSH(context, keys, key))
            return false;
    }
    *cells = found.items;
    *count = found.count;
    return !found.count || wg_sort(context, keys.items, found.items, found.count);
}

/* Where a river crosses one of the planet's cells: drawn towards the next, to round the corners. */
static wg_vec3 river_point(const wg_window *window, const uint32_t *drain, uint32_t cell)
{
    wg_vec3 here = wg_cube_direction(&window->cube, cell);
    wg_vec3 next = wg_cube_direction(&window->cube, drain[cell]);
    return wg_window_point(window, wg_vec3_unit(wg_vec3_add(wg_vec3_scale(here, 9), next)));
}

static bool lay_rivers(wg_context *context, const wg_window *window, wg_drainage *drainage)
{
    const float *height = wg_layer(window->planet, "height", WG_F32);
    const float *flow = wg_layer(window->planet, "flow", WG_F32);
    const uint32_t *drain = wg_layer(window->planet, "drain", WG_U32);
    wg_terrain planet = wg_cube_terrain(&window->cube, window->radius, NULL);
    uint32_t *cells;
    size_t count;
    if (!find_reaches(context, window, &cells, &count))
        return false;
    for (size_t i = 0; i < count; i++) {
        uint32_t cell = cells[i], next = drain[cell];
        if (next != cell && !wg_terrain_touch(&planet, cell, next))
            return wg_fail(context, "cell %u drains to one that is no neighbour; run wgen-rivers again", cell);
        wg_reach reach = {river_point(window, drain, cell), river_point(window, drain, next),
                          wg_seed_item(window->seed, cell), WG_MIN(flow[cell], GREATEST_FLOW), height[next] <= 0};
        uint32_t end = next == cell ? wg_terrain_cell_at(&drainage->terrain, reach.upper) : WG_NONE;
        if (end != WG_NONE && window->height[end] > 0 && !drainage->laid[end]) {
            drainage->laid[end] = WG_END;
            window->lake[end] = WG_MAX(window->lake[end], WG_PUDDLE);
        }
        wg_lay_reach(drainage, &reach);
    }
    wg_ease_courses(drainage);
    return true;
}

static const float *or_even(wg_context *context, const float *layer, size_t cells, float value)
{
    float *even = layer ? NULL : WG_NEW(context, float, cells);
    for (size_t cell = 0; even && cell < cells; cell++)
        even[cell] = value;
    return layer ? layer : even;
}

/* A lake keeps its level. Without rivers there is no promise to keep, so hollows stay. */
static void settle(const wg_window *window, const wg_drainage *drainage, const float *bed, const float *level)
{
    for (uint32_t i = drainage->land; i-- > 0;) {
        uint32_t cell = drainage->order[i], next = drainage->drain[cell];
        float *height = window->height;
        if (!window->lake)
            height[cell] = bed[cell];
        else if (window->lake[cell] > 0)
            height[cell] = WG_MAX(height[cell], height[next]);
        else
            height[cell] = next == cell ? level[cell] : WG_MAX(level[cell], height[next]);
    }
}

bool wg_window_waters(wg_context *context, const wg_window *window, const float *rain,
                      const float *temperature)
{
    wg_scope scope = wg_scope_open(context);
    wg_terrain terrain = wg_grid_terrain(window->columns, window->rows, window->step * window->radius, window->height);
    uint32_t *drain = window->drain ? window->drain : WG_NEW(context, uint32_t, terrain.cells);
    float *flow = window->flow ? window->flow : WG_NEW(context, float, terrain.cells);
    wg_drainage drainage;
    if (!wg_drainage_open(context, terrain, window->seed, drain, flow, &drainage) ||
        (window->drain && !lay_rivers(context, window, &drainage)) || !wg_route(context, &drainage))
        return false;
    float depth = WG_MIN(window->detail, 1.0f), coarse = (float)(wg_cube_spacing(&window->cube) * window->radius);
    wg_erosion erosion = {REACH * depth, LONGEST_REACH * depth * coarse,
                          window->drain ? BREACH : 0, ANY_BREACH};
    float *bed = WG_NEW(context, float, terrain.cells), *level = WG_NEW(context, float, terrain.cells);
    rain = or_even(context, rain, terrain.cells, USUAL_RAIN);
    temperature = or_even(context, temperature, terrain.cells, USUAL_HEAT);
    if (!bed || !level || !rain || !temperature || !wg_gather_flow(context, &drainage, rain, temperature) ||
        !wg_carve(context, &drainage, &erosion, bed, level))
        return false;
    settle(window, &drainage, bed, level);
    wg_scope_close(context, scope);
    return true;
}
