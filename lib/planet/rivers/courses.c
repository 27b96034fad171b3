/* A reach is halved again and again, and each middle moves aside to the lowest of three places that
 * the reach's seed picks. More cells only add smaller bends. The line is laid from its lower end
 * up, and a cell that is already laid stays as it is, so courses never form a loop. */
#include "planet/rivers/drainage.h"

#include <float.h>

#define SHORTEST_PIECE 0.45 /* of the spacing: its ends then lie in cells that touch */
#define SWAY 0.3            /* how far chance moves a middle, for the piece's length */
#define SEARCH 0.13         /* and how far to each side it looks for lower ground */

typedef struct pen {
    wg_drainage *drainage;
    const wg_reach *reach;
    uint32_t cell; /* the last one laid, or WG_NONE off the grid */
    bool begun;
} pen;

static void lay_cell(pen *at, wg_vec3 point)
{
    wg_drainage *drainage = at->drainage;
    uint32_t cell = wg_terrain_cell_at(&drainage->terrain, point), lower = at->cell;
    bool leaves_grid = lower == WG_NONE && at->begun;
    at->begun = true;
    if (cell == WG_NONE) {
        /* The river comes in over the edge here. */
        if (lower != WG_NONE && drainage->laid[lower])
            drainage->flow[lower] = WG_MAX(drainage->flow[lower], at->reach->flow);
    } else if (!drainage->laid[cell] && drainage->land[cell]) {
        /* A lower end on dry land stays a pit, which routing will open. */
        drainage->laid[cell] = leaves_grid ? WG_END : WG_COURSE;
        drainage->drain[cell] = lower == WG_NONE ? cell : lower;
    }
    at->cell = cell;
}

static bool is_off_grid(const wg_terrain *terrain, wg_vec3 point, double margin)
{
    return !terrain->cube && (point.x < -margin || point.x > terrain->columns + margin ||
                              point.y < -margin || point.y > terrain->rows + margin);
}

static wg_vec3 bend(const pen *at, wg_vec3 lower, wg_vec3 upper, uint64_t seed)
{
    const wg_terrain *terrain = &at->drainage->terrain;
    wg_vec3 middle = wg_vec3_scale(wg_vec3_add(lower, upper), 0.5), best = middle;
    wg_vec3 aside = wg_vec3_cross(wg_vec3_sub(upper, lower),
                                  terrain->cube ? wg_vec3_unit(middle) : (wg_vec3){0, 0, 1});
    double sway = SWAY * (wg_unit_from_bits(seed) - 0.5);
    float lowest = FLT_MAX;
    for (int i = 0; i < 3; i++) {
        wg_vec3 point =
            wg_vec3_add(middle, wg_vec3_scale(aside, sway + SEARCH * ((i + 1) % 3 - 1)));
        uint32_t cell = wg_terrain_cell_at(terrain, point);
        float height = cell == WG_NONE ? FLT_MAX / 2 : terrain->height[cell];
        height =
            cell == WG_NONE || at->drainage->land[cell] || at->reach->last ? height : FLT_MAX / 4;
        if (height < lowest) {
            lowest = height;
            best = point;
        }
    }
    return terrain->cube ? wg_vec3_unit(best) : best;
}

/* Lays all but the lower end. */
static void lay_piece(pen *at, wg_vec3 lower, wg_vec3 upper, uint64_t seed)
{
    const wg_terrain *terrain = &at->drainage->terrain;
    double length = wg_vec3_length(wg_vec3_sub(upper, lower));
    double spacing = terrain->cube ? wg_cube_spacing(terrain->cube) : 1;
    if (length <= SHORTEST_PIECE * spacing || is_off_grid(terrain, lower, 2 * length)) {
        lay_cell(at, upper);
        return;
    }
    wg_vec3 middle = bend(at, lower, upper, seed);
    lay_piece(at, lower, middle, wg_seed_item(seed, 0));
    lay_piece(at, middle, upper, wg_seed_item(seed, 1));
}

void wg_lay_reach(wg_drainage *drainage, const wg_reach *reach)
{
    pen at = {drainage, reach, .cell = WG_NONE};
    lay_cell(&at, reach->lower);
    lay_piece(&at, reach->lower, reach->upper, reach->seed);
}

void wg_ease_courses(wg_drainage *drainage)
{
    uint32_t *drain = drainage->drain;
    for (uint32_t cell = 0; cell < drainage->terrain.cells; cell++)
        while (drainage->laid[cell] && drain[drain[cell]] != drain[cell] &&
               wg_terrain_touch(&drainage->terrain, cell, drain[drain[cell]]))
            drain[cell] = drain[drain[cell]];
}
