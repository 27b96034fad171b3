#include "planet/relief/brush.h"

bool wg_brush_open(wg_context *context, const wg_sketch *sketch, wg_brush *brush)
{
    *brush = (wg_brush){sketch};
    brush->cell = WG_NEW(context, uint32_t, sketch->cube.cells);
    brush->distance = WG_NEW(context, float, sketch->cube.cells);
    brush->touched = WG_NEW(context, uint32_t, sketch->cube.cells);
    return brush->cell && brush->distance && brush->touched;
}

static void touch(wg_brush *brush, uint32_t cell, wg_vec3 centre, float radius_km)
{
    wg_vec3 away = wg_vec3_sub(wg_sketch_at(brush->sketch, cell), centre);
    brush->touched[cell] = brush->dabs;
    brush->cell[brush->count] = cell;
    brush->distance[brush->count] = sqrtf((float)wg_vec3_dot(away, away)) * WG_KM_PER_RADIAN;
    brush->count += brush->distance[brush->count] < radius_km;
}

void wg_brush_dab(wg_brush *brush, wg_vec3 centre, float radius_km)
{
    brush->count = 0;
    brush->dabs++;
    touch(brush, wg_cube_cell_at(&brush->sketch->cube, centre), centre, HUGE_VALF);
    for (uint32_t done = 0; done < brush->count; done++) {
        uint32_t side[4];
        wg_cube_sides(&brush->sketch->cube, brush->cell[done], side);
        for (int way = 0; way < 4; way++)
            if (brush->touched[side[way]] != brush->dabs)
                touch(brush, side[way], centre, radius_km);
    }
}

void wg_walker_go(wg_walker *walker, double turn, double kilometres)
{
    wg_vec3 left = wg_vec3_unit(wg_vec3_cross(walker->at, walker->heading));
    wg_vec3 ahead = wg_vec3_cross(left, walker->at);
    walker->heading =
        wg_vec3_add(wg_vec3_scale(ahead, wg_cos(turn)), wg_vec3_scale(left, wg_sin(turn)));
    walker->at = wg_vec3_unit(
        wg_vec3_add(walker->at, wg_vec3_scale(walker->heading, kilometres / WG_KM_PER_RADIAN)));
}
