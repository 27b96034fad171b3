/* The planet's rivers are laid on the grid with their flow, and the rest of the land is drained to
 * them. Streams too small for the planet's cells then cut the valleys that it could not show. */
#include "planet/crop/window.h"

#include "base/sort.h"
#include "planet/rivers/drainage.h"
#include "space/grid.h"

#include <string.h>

enum { MOST_ROUNDS = 4 };
#define REACH 5.0f            /* kilometres; see wg_erosion */
#define WIDEST_VALLEY 0.12f   /* of the planet's cells */
#define WIDEST_SHARE 0.1f     /* of the window */
#define NARROWEST_VALLEY 0.7f /* of the crop's cells */
#define NARROWING 3.5f        /* from one round to the next */
#define REACH_FOR_WIDTH 4.0f  /* the longest reach in a round, for its valleys' width */
#define BREACH 150.0f         /* metres */
#define ANY_BREACH 1e9f
#define LEAST_RUNOFF 100.0f /* millimetres a year, over... */
#define LEAST_CELLS 60.0f   /* ...so many of the crop's cells, for a river to be laid */
#define GREATEST_FLOW 1e12f
#define WIDEST_POOL 0.05  /* of the planet's cells */
#define FILLED_POOL 0.01f /* metres */

/* Noise leaves small pools of sea behind the shore, and a river would end in one. */
static bool fill_pools(wg_context *context, const wg_window *window)
{
    size_t columns = (size_t)window->columns, cells = columns * (size_t)window->rows;
    double side = WIDEST_POOL * wg_window_zoom(window);
    if (side <= 1)
        return true;
    wg_scope scope = wg_scope_open(context);
    uint8_t *sea = WG_NEW(context, uint8_t, cells);
    uint32_t *pool = WG_NEW(context, uint32_t, cells), count;
    double *area = NULL;
    for (size_t cell = 0; sea && cell < cells; cell++)
        sea[cell] = !window->land[cell];
    if (sea && pool &&
        wg_grid_components(context, (wg_mask){window->columns, window->rows, sea}, pool, &count))
        area = WG_NEW(context, double, count + 1);
    /* Water at the edge may be the open sea. */
    for (size_t cell = 0; area && cell < cells; cell++) {
        bool edge = cell < columns || cell >= cells - columns || (cell + 1) % columns < 2;
        area[pool[cell]] += edge ? side * side : 1;
    }
    for (size_t cell = 0; area && cell < cells; cell++)
        if (sea[cell] && area[pool[cell]] < side * side) {
            window->height[cell] = FILLED_POOL;
            window->land[cell] = 1;
        }
    wg_scope_close(context, scope);
    return area != NULL;
}

/* The planet's cells with a river near the window, the lower reaches of each river first. */
static bool find_reaches(wg_context *context, const wg_window *window, uint32_t **cells,
                         size_t *count)
{
    const float *height = window->planet_land;
    const float *flow = wg_layer(window->planet, "flow", WG_F32);
    double side = window->step * window->radius, margin = 3 * wg_window_zoom(window) + 2;
    float least = WG_FLOW_FOR_RAIN * LEAST_RUNOFF * LEAST_CELLS * (float)(side * side);
    WG_ARRAY(uint32_t) found = {0};
    WG_ARRAY(uint64_t) keys = {0};
    for (uint32_t cell = 0; cell < window->cube.cells; cell++) {
        if (height[cell] <= 0 || flow[cell] < least)
            continue;
        wg_vec3 at = wg_window_point(window, wg_cube_direction(&window->cube, cell));
        if (at.x < -margin || at.x > window->columns + margin || at.y < -margin ||
            at.y > window->rows + margin ||
            wg_vec3_dot(wg_cube_direction(&window->cube, cell), window->view.middle) < -0.9)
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
    const float *height = window->planet_land;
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
            return wg_fail(
                context, "cell %u drains to one that is no neighbour; run wgen-rivers again", cell);
        wg_reach reach = {river_point(window, drain, cell), river_point(window, drain, next),
                          wg_seed_item(window->seed, cell), WG_MIN(flow[cell], GREATEST_FLOW),
                          height[next] <= 0};
        uint32_t end = next == cell ? wg_terrain_cell_at(&drainage->terrain, reach.upper) : WG_NONE;
        if (end != WG_NONE && window->land[end] && !drainage->laid[end]) {
            drainage->laid[end] = WG_END;
            window->lake[end] = WG_MAX(window->lake[end], WG_PUDDLE);
        }
        wg_lay_reach(drainage, &reach);
    }
    wg_ease_courses(drainage);
    return true;
}

/* Leaves no way uphill. */
static bool settle(wg_context *context, const wg_window *window, const wg_drainage *drainage,
                   const wg_erosion *erosion)
{
    float *bed = WG_NEW(context, float, drainage->terrain.cells), *height = window->height;
    float *level = WG_NEW(context, float, drainage->terrain.cells);
    if (!bed || !level)
        return false;
    for (uint32_t cell = 0; cell < drainage->terrain.cells; cell++)
        level[cell] = window->land[cell] ? -WG_HIGHEST : 0;
    wg_find_levels(drainage, erosion, bed, level);
    for (uint32_t cell = 0; cell < drainage->terrain.cells; cell++)
        height[cell] = window->land[cell] ? level[cell] : height[cell];
    return true;
}

typedef struct laid_cell {
    uint32_t cell, drain;
    float flow;
} laid_cell;

typedef struct waters {
    const wg_window *window;
    wg_drainage drainage;
    wg_erosion erosion;
    WG_ARRAY(laid_cell) laid;
} waters;

static bool remember_courses(wg_context *context, waters *job)
{
    const wg_drainage *drainage = &job->drainage;
    for (uint32_t cell = 0; cell < drainage->terrain.cells; cell++)
        if (drainage->laid[cell] &&
            !WG_PUSH(context, job->laid,
                     (laid_cell){cell, drainage->drain[cell], drainage->flow[cell]}))
            return false;
    return true;
}

/* Starts afresh from the laid courses. */
static bool drain_land(wg_context *context, waters *job, const float *rain,
                       const float *temperature)
{
    memset(job->drainage.flow, 0, job->drainage.terrain.cells * sizeof(float));
    for (size_t i = 0; i < job->laid.count; i++) {
        laid_cell laid = job->laid.items[i];
        job->drainage.drain[laid.cell] = laid.drain;
        job->drainage.flow[laid.cell] = laid.flow;
    }
    if (!wg_route(context, &job->drainage))
        return false;
    wg_gather_flow(&job->drainage, rain, temperature);
    return true;
}

/* Wide valleys first, then the narrower ones that run down their sides, and so on. They are
 * cut with an even rain, since a desert's rare floods carve it no less. */
static bool cut_valleys(wg_context *context, waters *job)
{
    const wg_window *window = job->window;
    const wg_terrain *terrain = &job->drainage.terrain;
    float depth = WG_MIN(window->detail, 1.0f);
    float width = WIDEST_VALLEY * (float)(wg_cube_spacing(&window->cube) * window->radius);
    while (width > WIDEST_SHARE * terrain->spacing * (float)WG_MAX(terrain->columns, terrain->rows))
        width /= NARROWING;
    job->erosion = (wg_erosion){REACH * depth, .breach = BREACH, .course_breach = ANY_BREACH,
                                .spared = window->lake};
    for (int round = 0; round < MOST_ROUNDS && width > NARROWEST_VALLEY * terrain->spacing;
         round++) {
        job->erosion.width = width;
        job->erosion.longest_reach = REACH_FOR_WIDTH * width * depth;
        if (!drain_land(context, job, NULL, NULL) ||
            !wg_erode(context, &job->drainage, &job->erosion))
            return false;
        width /= NARROWING;
    }
    return true;
}

typedef struct weather {
    const float *planet[2]; /* rain and temperature */
    float *window[2];
} weather;

static void sample_weather(const wg_context *worker, const wg_window *window, void *argument,
                           const wg_window_batch *batch)
{
    const weather *layers = argument;
    wg_stencils around;
    wg_cube_stencils(worker, &window->cube, batch->x, batch->y, batch->z, batch->count, &around);
    for (size_t i = 0; i < WG_COUNT(layers->planet); i++)
        wg_stencils_apply(worker, &around, layers->planet[i], layers->window[i] + batch->first);
}

/* Drains the finished valleys with the rain that really falls. */
static bool run_rivers(wg_context *context, waters *job)
{
    const wg_world *planet = job->window->planet;
    weather layers = {{wg_layer(planet, "rain", WG_F32), wg_layer(planet, "temperature", WG_F32)}};
    if (layers.planet[0] && layers.planet[1]) {
        for (size_t i = 0; i < WG_COUNT(layers.window); i++)
            layers.window[i] = WG_NEW(context, float, job->drainage.terrain.cells);
        if (wg_failed(context) || !wg_window_each(context, job->window, sample_weather, &layers))
            return false;
    }
    return drain_land(context, job, layers.window[0], layers.window[1]) &&
           settle(context, job->window, &job->drainage, &job->erosion);
}

bool wg_window_waters(wg_context *context, const wg_window *window)
{
    wg_scope scope = wg_scope_open(context);
    wg_terrain terrain = wg_grid_terrain(window->columns, window->rows,
                                         window->step * window->radius, window->height);
    uint32_t *drain = window->drain ? window->drain : WG_NEW(context, uint32_t, terrain.cells);
    float *flow = window->flow ? window->flow : WG_NEW(context, float, terrain.cells);
    waters job = {.window = window};
    bool done = fill_pools(context, window) &&
                wg_drainage_open(context, terrain, window->land, window->seed, drain, flow,
                                 &job.drainage) &&
                (!window->drain || lay_rivers(context, window, &job.drainage)) &&
                remember_courses(context, &job) && cut_valleys(context, &job) &&
                (!window->drain || run_rivers(context, &job));
    wg_scope_close(context, scope);
    return done;
}
