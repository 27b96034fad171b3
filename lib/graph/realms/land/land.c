/* What each cell of a planet or a heightmap yields, and what it costs to cross. */
#include "graph/realms/land/land.h"

#include "base/parallel.h"
#include "space/noise.h"

#define USUAL_RAIN 800.0f    /* millimetres, where there is no climate */
#define RIVER_SHARE 0.08f    /* of a great river's flow: the least that makes a border */
#define CREST_HEIGHT 2200.0f /* metres at which a watershed is a full barrier */
#define HILLY 0.62f          /* see ruggedness() */
#define MOUNTAINOUS 1.1f
#define FROST (-6.0f) /* degrees Celsius, over the year */
#define WANDER 1.7f   /* how much noise sways the tolls */

enum { ROWS_PER_TASK = 32 };

const char *const wg_cover_names[] = {"sea",   "lake",   "field",     "forest", "marsh",
                                      "hills", "desert", "mountains", "frost",  NULL};

wg_vec3 wg_land_point(const wg_land *land, uint32_t node)
{
    wg_vec3 point =
        wg_terrain_point(&land->terrain, land->network->x[node], land->network->y[node]);
    if (land->ground)
        return point;
    return (wg_vec3){(point.x - land->left) / land->side, (point.y - land->top) / land->side, 0};
}

void wg_land_position(const wg_land *land, wg_vec3 point, wg_fix *x, wg_fix *y)
{
    if (!land->ground)
        point = (wg_vec3){land->left + point.x * land->side, land->top + point.y * land->side, 0};
    wg_terrain_position(&land->terrain, point, x, y);
}

bool wg_land_new_cells(wg_context *context, wg_land *land)
{
    land->cover = WG_NEW(context, uint8_t, land->terrain.cells);
    land->food = WG_NEW(context, uint8_t, land->terrain.cells);
    land->toll = WG_NEW(context, uint8_t, land->terrain.cells);
    land->barrier = WG_NEW(context, uint8_t, land->terrain.cells);
    return !wg_failed(context);
}

static float ruggedness(const wg_geography *ground, uint32_t cell)
{
    const float high = 3000, steep = 4.5f; /* metres, and times the usual rise */
    return ground->height[cell] / high +
           wg_geography_rise(ground, cell) / (steep * ground->usual_rise + 1);
}

static wg_land_cover cover_of(float warmth, float rain, float rugged)
{
    if (rugged > MOUNTAINOUS)
        return WG_COVER_MOUNTAINS;
    if (warmth < FROST)
        return WG_COVER_FROST;
    if (rain < 11 * warmth + 90)
        return WG_COVER_DESERT;
    if (rugged > HILLY)
        return WG_COVER_HILLS;
    return rain > 48 * warmth + 560 ? WG_COVER_FOREST : WG_COVER_FIELD;
}

static void rate_cell(const wg_land *land, uint32_t cell)
{
    const wg_geography *ground = land->ground;
    float warmth = wg_geography_warmth(ground, cell), rugged = ruggedness(ground, cell);
    float rain = ground->rain ? ground->rain[cell] : USUAL_RAIN;
    float mild = wg_smoothstep(-5, 12, warmth) * (1 - 0.3f * wg_smoothstep(21, 28, warmth));
    float wet = wg_smoothstep(6 * warmth, 22 * warmth + 400, rain);
    bool frozen = ground->going[cell] == WG_GOING_ICE;
    land->cover[cell] = (uint8_t)(frozen ? WG_COVER_FROST : cover_of(warmth, rain, rugged));
    float watered = wg_land_is_river(land, cell) ? 1 : wet;
    land->food[cell] = frozen ? 0 : (uint8_t)(WG_FULL * mild * watered / (1 + 2 * rugged * rugged));
    float toll = 1 + WG_MIN(rugged, 1.5f) + 4.5f * wg_smoothstep(0.3f, 0, wet) +
                 4.5f * wg_smoothstep(-2, -10, warmth);
    land->toll[cell] = frozen ? WG_FULL : (uint8_t)(WG_EASY_TOLL * toll);
    if (wg_land_is_river(land, cell))
        land->barrier[cell] =
            (uint8_t)(WG_FULL * (0.25f + 0.75f * wg_geography_river(ground, cell)));
}

static bool rate_rows(wg_context *worker, void *argument, size_t begin, size_t end)
{
    (void)worker;
    const wg_land *land = argument;
    uint32_t columns = land->terrain.columns;
    for (uint32_t cell = (uint32_t)begin * columns; cell < end * columns; cell++) {
        uint8_t going = land->ground->going[cell];
        if (going == WG_GOING_LAKE)
            land->cover[cell] = WG_COVER_LAKE;
        else if (going != WG_GOING_SEA)
            rate_cell(land, cell);
    }
    return true;
}

/* Gives the cell where this one's water ends, from 1, and notes it all along the way. */
static uint32_t find_basin(const uint32_t *drain, uint32_t *basin, uint32_t cell)
{
    uint32_t end = cell;
    for (; !basin[end]; end = drain[end])
        basin[end] = WG_NONE;
    uint32_t found = basin[end] == WG_NONE ? end + 1 : basin[end];
    for (; basin[cell] == WG_NONE; cell = drain[cell])
        basin[cell] = found;
    return found;
}

/* A crest is a watershed on high ground. */
static bool mark_crests(wg_context *context, const wg_land *land)
{
    const uint32_t *drain = wg_layer(land->world, "drain", WG_U32);
    uint32_t *basin = drain ? WG_NEW(context, uint32_t, land->terrain.cells) : NULL;
    for (uint32_t cell = 0; basin && cell < land->terrain.cells && wg_keep_going(context, cell);
         cell++) {
        if (land->cover[cell] != WG_COVER_MOUNTAINS && land->cover[cell] != WG_COVER_HILLS)
            continue;
        uint32_t around[WG_WAYS], own = find_basin(drain, basin, cell);
        const float *height = land->ground->height;
        wg_terrain_neighbours(&land->terrain, cell, around);
        for (int side = 0; side < WG_SIDE_WAYS; side++)
            if (height[around[side]] <= height[cell] && wg_land_is_dry(land, around[side]) &&
                find_basin(drain, basin, around[side]) != own)
                land->barrier[cell] = (uint8_t)(WG_FULL * wg_saturate(height[cell] / CREST_HEIGHT));
    }
    wg_release(context, basin);
    return !wg_failed(context);
}

/* Without this, borders in even country would be straight lines and arcs. */
static bool sway_rows(wg_context *worker, void *argument, size_t begin, size_t end)
{
    const wg_land *land = argument;
    const wg_terrain *terrain = &land->terrain;
    size_t columns = terrain->columns;
    float *x = WG_NEW(worker, float, 4 * columns);
    if (!x)
        return false;
    float *y = x + columns, *z = y + columns, *noise = z + columns;
    wg_fractal sway = {(uint32_t)land->seed, 3,
                       1 / (0.9f * land->radius * (float)wg_terrain_step(terrain)), 0.8f};
    for (size_t row = begin; row < end; row++) {
        uint8_t *toll = land->toll + row * columns;
        size_t count = 0;
        if (terrain->cube)
            wg_cube_directions(worker, terrain->cube, row * columns, columns, x, y, z);
        for (size_t at = 0; at < columns; at++) {
            x[count] = terrain->cube ? x[at] : (float)at;
            y[count] = terrain->cube ? y[at] : (float)row;
            z[count] = z[at];
            count += toll[at] != 0;
        }
        wg_fractal_many(worker, &sway, x, y, z, count, noise);
        for (size_t at = 0, next = 0; next < count; at++)
            if (toll[at]) {
                float swayed = toll[at] * WG_MAX(1 + WANDER * noise[next], 0.3f);
                toll[at] = (uint8_t)WG_CLAMP(swayed, 1, WG_FULL);
                next++;
            }
    }
    return true;
}

static bool rate_ground(wg_context *context, wg_world *world, wg_land *land)
{
    land->ground = WG_NEW(context, wg_geography, 1);
    if (!land->ground || !wg_geography_open(context, world, land->ground))
        return false;
    land->terrain = land->ground->terrain;
    land->least_river = RIVER_SHARE * land->ground->great_flow;
    return wg_land_new_cells(context, land) &&
           wg_parallel(context, land->terrain.rows, ROWS_PER_TASK, rate_rows, land) &&
           mark_crests(context, land);
}

bool wg_land_open(wg_context *context, wg_world *world, const wg_network *network, wg_land *land)
{
    *land = (wg_land){world, network, wg_seed_name(wg_world_seed(world, "realms"), "land")};
    if (wg_has_ground(world) ? !rate_ground(context, world, land)
                             : !wg_land_lay_plane(context, land))
        return false;
    size_t dry = 0;
    for (uint32_t cell = 0; cell < land->terrain.cells; cell++)
        dry += wg_land_is_dry(land, cell);
    land->radius = (float)WG_MAX(sqrt((double)dry / (double)network->node_count / WG_PI), 1);
    return wg_parallel(context, land->terrain.rows, ROWS_PER_TASK, sway_rows, land);
}
