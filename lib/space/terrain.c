#include "space/terrain.h"

#include "space/cube_regions.h"
#include "space/grid.h"

static const int step_x[WG_WAYS] = {-1, 1, 0, 0, -1, 1, -1, 1};
static const int step_y[WG_WAYS] = {0, 0, -1, 1, -1, -1, 1, 1};

wg_terrain wg_cube_terrain(const wg_cube *cube, double radius_km, float *height)
{
    uint32_t size = (uint32_t)cube->size;
    return (wg_terrain){
        cube,  size, WG_FACES * size, cube->cells, (float)(radius_km * wg_cube_spacing(cube)),
        height};
}

wg_terrain wg_grid_terrain(int columns, int rows, double cell_km, float *height)
{
    return (wg_terrain){NULL,           (uint32_t)columns,
                        (uint32_t)rows, (uint32_t)(columns * rows),
                        (float)cell_km, height};
}

bool wg_terrain_open(wg_context *context, const wg_world *world, wg_terrain *terrain)
{
    float *height = wg_layer_need(context, world, "height", WG_F32, "wgen-sphere");
    if (world->space.kind == WG_GRID) {
        wg_flat_map map;
        if (!height || !wg_flat_map_open(context, world, &map))
            return false;
        *terrain = wg_grid_terrain(map.columns, map.rows, map.cell_km, height);
        return true;
    }
    double radius;
    wg_cube *cube = WG_NEW(context, wg_cube, 1);
    if (!height || !cube || !wg_planet_radius(context, world, &radius) ||
        !wg_cube_open(context, world->space.columns, cube))
        return false;
    *terrain = wg_cube_terrain(cube, radius, height);
    return true;
}

void wg_terrain_rim(const wg_terrain *terrain, uint32_t column, uint32_t row,
                    uint32_t around[WG_WAYS])
{
    uint32_t size = terrain->columns;
    for (int way = 0; way < WG_WAYS; way++) {
        uint32_t x = column + (uint32_t)step_x[way], y = row + (uint32_t)step_y[way],
                 cell = WG_NONE;
        if (terrain->cube)
            cell = wg_cube_cell(terrain->cube, (int)(row / size), (int)column + step_x[way],
                                (int)(row % size) + step_y[way]);
        else if (x < size && y < terrain->rows)
            cell = y * size + x;
        around[way] = cell == WG_NONE ? row * size + column : cell;
    }
}

bool wg_terrain_touch(const wg_terrain *terrain, uint32_t a, uint32_t b)
{
    uint32_t around[WG_WAYS];
    bool found = false;
    wg_terrain_around(terrain, a % terrain->columns, a / terrain->columns, around);
    for (int way = 0; way < WG_WAYS; way++)
        found |= around[way] == b;
    return found && a != b;
}

uint32_t wg_terrain_cell_at(const wg_terrain *terrain, wg_vec3 point)
{
    if (terrain->cube)
        return wg_cube_cell_at(terrain->cube, point);
    if (!(point.x >= 0 && point.x < terrain->columns && point.y >= 0 && point.y < terrain->rows))
        return WG_NONE;
    return (uint32_t)point.y * terrain->columns + (uint32_t)point.x;
}

static wg_mask grid_mask(const wg_terrain *terrain, const uint8_t *mask)
{
    return (wg_mask){(int)terrain->columns, (int)terrain->rows, mask};
}

bool wg_terrain_parts(wg_context *context, const wg_terrain *terrain, const uint8_t *mask,
                      uint32_t *label, uint32_t *count)
{
    if (!terrain->cube) {
        if (!wg_grid_components(context, grid_mask(terrain, mask), label, count))
            return false;
        ++*count; /* they count from 1 */
        return true;
    }
    wg_scope scope = wg_scope_open(context);
    wg_cube_regions regions;
    if (!wg_cube_find_regions(context, terrain->cube, mask, &regions))
        return false;
    wg_cube_label_regions(&regions, label);
    *count = regions.count;
    wg_scope_close(context, scope);
    return true;
}

float *wg_terrain_distances(wg_context *context, const wg_terrain *terrain, const uint8_t *mask)
{
    float *distance = WG_NEW(context, float, terrain->cells);
    if (!distance)
        return NULL;
    if (terrain->cube) {
        double radius = terrain->spacing / wg_cube_spacing(terrain->cube);
        return wg_cube_distance(context, terrain->cube, mask, radius, distance, NULL) ? distance
                                                                                      : NULL;
    }
    uint32_t *squared = WG_NEW(context, uint32_t, terrain->cells);
    if (!squared || !wg_distance_field(context, grid_mask(terrain, mask), WG_NO_LIMIT, squared))
        return NULL;
    for (uint32_t cell = 0; cell < terrain->cells; cell++)
        distance[cell] = terrain->spacing * sqrtf((float)squared[cell]);
    wg_release(context, squared);
    return distance;
}
