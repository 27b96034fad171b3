/* A reach is halved again and again, and each middle moves aside to the lowest of three places that
 * the reach's seed picks. More cells only add smaller bends. The line is laid from its lower end
 * up, and a cell that is already laid stays as it is, so courses never form a loop. */
#include "planet/rivers/drainage.h"

#include <float.h>
#include <string.h>

#define SHORTEST_PIECE 0.45 /* of the spacing: its ends then lie in cells that touch */
#define SWAY 0.3            /* how far chance moves a middle, for the piece's length */
#define SEARCH 0.13         /* and how far to each side it looks for lower ground */

enum { PLACES = 3 };

typedef struct pen {
    wg_context *context;
    const wg_drainage *drainage;
    bool may_end_in_sea;
    wg_number_list *cells;
} pen;

typedef struct waypoint {
    wg_vec3 at;
    uint32_t cell;
} waypoint;

static waypoint bend(const pen *line, wg_vec3 lower, wg_vec3 upper, uint64_t seed)
{
    const wg_drainage *drainage = line->drainage;
    wg_vec3 middle = wg_vec3_scale(wg_vec3_add(lower, upper), 0.5), places[WG_FEW_PLACES];
    wg_vec3 aside = wg_vec3_cross(wg_vec3_sub(upper, lower), middle);
    double sway = SWAY * (wg_unit_from_bits(seed) - 0.5);
    uint32_t cells[WG_FEW_PLACES];
    for (int i = 0; i < WG_FEW_PLACES; i++)
        places[i] = wg_vec3_add(middle, wg_vec3_scale(aside, sway + SEARCH * ((i + 1) % 3 - 1)));
    wg_cube_cells_at(drainage->terrain.cube, places, cells);
    float lowest = FLT_MAX;
    int best = 0;
    for (int i = 0; i < PLACES; i++) {
        float height = drainage->land[cells[i]] || line->may_end_in_sea
                           ? drainage->terrain.height[cells[i]]
                           : FLT_MAX;
        best = height < lowest ? i : best;
        lowest = WG_MIN(height, lowest);
    }
    return (waypoint){places[best], cells[best]};
}

/* Lists all but the lower end. A reach is so short that its points stay as good as on the sphere.
 */
static bool trace_piece(const pen *line, waypoint lower, waypoint upper, uint64_t seed)
{
    wg_vec3 way = wg_vec3_sub(upper.at, lower.at);
    double shortest = SHORTEST_PIECE * wg_cube_spacing(line->drainage->terrain.cube);
    if (wg_vec3_dot(way, way) <= shortest * shortest)
        return upper.cell == lower.cell || WG_PUSH(line->context, *line->cells, upper.cell);
    waypoint middle = bend(line, lower.at, upper.at, seed);
    return trace_piece(line, lower, middle, wg_seed_item(seed, 0)) &&
           trace_piece(line, middle, upper, wg_seed_item(seed, 1));
}

bool wg_trace_reach(wg_context *context, const wg_drainage *drainage, const wg_reach *reach,
                    wg_number_list *cells)
{
    pen line = {context, drainage, reach->last, cells};
    const wg_vec3 ends[WG_FEW_PLACES] = {reach->lower, reach->upper, reach->upper, reach->upper};
    uint32_t found[WG_FEW_PLACES];
    wg_cube_cells_at(drainage->terrain.cube, ends, found);
    return WG_PUSH(context, *cells, found[0]) &&
           trace_piece(&line, (waypoint){ends[0], found[0]}, (waypoint){ends[1], found[1]},
                       reach->seed) &&
           WG_PUSH(context, *cells, WG_NONE);
}

/* Lets courses go diagonally past the corners that laying them has left. */
static void ease_courses(wg_drainage *drainage)
{
    uint32_t *drain = drainage->drain;
    const uint8_t *end = drainage->laid + drainage->terrain.cells;
    for (const uint8_t *at = drainage->laid; (at = memchr(at, 1, (size_t)(end - at))); at++) {
        uint32_t cell = (uint32_t)(at - drainage->laid);
        while (drain[drain[cell]] != drain[cell] &&
               wg_terrain_touch(&drainage->terrain, cell, drain[drain[cell]]))
            drain[cell] = drain[drain[cell]];
    }
}

/* A lower end on dry land stays a pit, which routing will open. */
void wg_lay_reaches(wg_drainage *drainage, const uint32_t *cells, size_t count)
{
    uint32_t lower = WG_NONE;
    for (size_t i = 0; i < count; lower = cells[i++]) {
        uint32_t cell = cells[i];
        if (cell != WG_NONE && !drainage->laid[cell] && drainage->land[cell]) {
            drainage->laid[cell] = 1;
            drainage->drain[cell] = lower == WG_NONE ? cell : lower;
        }
    }
    ease_courses(drainage);
}
