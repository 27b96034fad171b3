/* What one roof, and the wall below its southern eave, looks like at each point. */
#ifndef WG_DRAW_LEVEL_ROOF_SHAPE_H
#define WG_DRAW_LEVEL_ROOF_SHAPE_H

#include "draw/image/shapes.h"
#include "world/town.h"

#define WG_TALLEST_ROOF 11.0F /* tiles */

typedef enum wg_roof_grain { WG_GRAIN_TILES, WG_GRAIN_STRAW, WG_GRAIN_SMOOTH } wg_roof_grain;

/* Lengths are in tiles. */
typedef struct wg_roof_shape {
    wg_rectangle walls, eaves; /* the eaves lie further north, the taller it is */
    wg_roof_form form;
    wg_roof_grain grain;
    bool runs_down, has_chimney;
    int storeys;
    float door; /* the middle of one in the southern wall, or below 0 */
    wg_colour colour, wall, trim;
    uint64_t seed;
} wg_roof_shape;

typedef struct wg_roof_point {
    float height; /* 0 off the building */
    wg_colour colour;
    bool is_wall;
} wg_roof_point;

/* Sets `eaves`, and gives all that the shape may cover. */
wg_rectangle wg_raise_roof(wg_roof_shape *roof);
/* `pixel` is the side of one. */
wg_roof_point wg_roof_at(const wg_roof_shape *roof, wg_point at, float pixel);

#endif
