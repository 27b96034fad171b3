/* What each cell of a planet or a heightmap yields, and what it costs to cross. */
#include "graph/realms/land/land.h"

#include "base/parallel.h"
#include "graph/realms/land/rate.h"

#include <string.h>

#define USUAL_RAIN 800.0f    /* millimetres, where there is no climate */
#define RIVER_SHARE 0.08f    /* of a great river's flow: the least that makes a border */
#define CREST_HEIGHT 2200.0f /* metres at which a watershed is a full barrier */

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

/* `room` holds three rows and two cells. At the rim of a face or a map, a cell stands in for the
 * neighbour that is not beside it in the layer. */
static wg_land_row open_row(const wg_land *land, uint32_t row, float *room)
{
    const wg_geography *ground = land->ground;
    uint32_t columns = land->terrain.columns, first = row * columns;
    uint32_t rows = land->terrain.cube ? columns : land->terrain.rows;
    const float *own = ground->height + first;
    float *warmth = room, *rain = warmth + columns, *height = rain + columns + 1;
    WG_EACH_LAND_RUN (run, land, row, row + 1) {
        uint32_t begin = run->first - first, end = run[1].first - first;
        memcpy(height + begin, own + begin, (end - begin) * sizeof *own);
        (height + begin)[-1] = own[begin - (begin > 0)];
        height[end] = own[end - (end == columns)];
        for (uint32_t at = begin; !ground->temperature && at < end; at++)
            warmth[at] = wg_geography_warmth(ground, first + at);
        for (uint32_t at = begin; !ground->rain && at < end; at++)
            rain[at] = USUAL_RAIN;
    }
    return (wg_land_row){first,
                         ground->temperature ? ground->temperature + first : warmth,
                         ground->rain ? ground->rain + first : rain,
                         height,
                         row % rows > 0 ? own - columns : own,
                         (row + 1) % rows > 0 ? own + columns : own};
}

static void mark_rivers(const wg_land *land, uint32_t first, uint32_t end)
{
    for (uint32_t cell = first; cell < end; cell++)
        if (wg_land_is_river(land, cell) && wg_land_is_dry(land, cell))
            land->barrier[cell] =
                (uint8_t)(WG_FULL * (0.25f + 0.75f * wg_geography_river(land->ground, cell)));
}

static bool rate_rows(wg_context *worker, void *argument, size_t begin, size_t end)
{
    const wg_land *land = argument;
    float *room = WG_NEW(worker, float, 3 * (size_t)land->terrain.columns + 2);
    for (size_t index = begin; room && index < end; index++) {
        wg_land_row row = open_row(land, (uint32_t)index, room);
        WG_EACH_LAND_RUN (run, land, index, index + 1) {
            WG_DISPATCH(worker, wg_land_rate)
            (land, &row, run->first - row.first, run[1].first - row.first);
            mark_rivers(land, run->first, run[1].first);
        }
    }
    return room != NULL;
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
static void mark_crest(const wg_land *land, const uint32_t *drain, uint32_t *basin, uint32_t cell)
{
    uint32_t around[WG_WAYS], own = find_basin(drain, basin, cell);
    const float *height = land->ground->height;
    wg_terrain_neighbours(&land->terrain, cell, around);
    for (int side = 0; side < WG_SIDE_WAYS; side++)
        if (find_basin(drain, basin, around[side]) != own && height[around[side]] <= height[cell] &&
            wg_land_is_dry(land, around[side]))
            land->barrier[cell] = (uint8_t)(WG_FULL * wg_saturate(height[cell] / CREST_HEIGHT));
}

static bool mark_crests(wg_context *context, const wg_land *land)
{
    const uint32_t *drain = wg_layer(land->world, "drain", WG_U32);
    if (!drain)
        return true;
    for (uint32_t row = 0; row < land->terrain.rows && wg_progress(context, NULL, 0, 0); row++)
        WG_EACH_LAND_RUN (run, land, row, row + 1)
            for (uint32_t cell = run->first; cell < run[1].first; cell++)
                if (land->cover[cell] == WG_COVER_MOUNTAINS || land->cover[cell] == WG_COVER_HILLS)
                    mark_crest(land, drain, land->label, cell);
    memset(land->label, 0, land->terrain.cells * sizeof *land->label);
    return !wg_failed(context);
}

static bool rate_ground(wg_context *context, wg_world *world, wg_land *land)
{
    land->ground = WG_NEW(context, wg_geography, 1);
    if (!land->ground || !wg_geography_open(context, world, land->ground))
        return false;
    land->terrain = land->ground->terrain;
    land->masses = land->ground->landmasses;
    land->least_river = RIVER_SHARE * land->ground->great_flow;
    land->label = wg_layer_new(context, world, "realm", WG_U32);
    return land->label && wg_land_new_cells(context, land) &&
           wg_parallel(context, land->terrain.rows, WG_LAND_ROWS_PER_TASK, rate_rows, land) &&
           mark_crests(context, land);
}

bool wg_land_open(wg_context *context, wg_world *world, const wg_network *network, wg_land *land)
{
    *land = (wg_land){world, network, wg_seed_name(wg_world_seed(world, "realms"), "land")};
    if (wg_has_ground(world) ? !rate_ground(context, world, land)
                             : !wg_land_lay_plane(context, land))
        return false;
    size_t dry = 0;
    WG_EACH_LAND_RUN (run, land, 0, land->terrain.rows)
        for (uint32_t cell = run->first; cell < run[1].first; cell++)
            dry += wg_land_is_dry(land, cell);
    land->radius = (float)WG_MAX(sqrt((double)dry / (double)network->node_count / WG_PI), 1);
    return true;
}
