/* The pixel loops that paint a block of a level, a row at a time. */
#ifndef WG_DRAW_LEVEL_SHADE_H
#define WG_DRAW_LEVEL_SHADE_H

#include "base/simd.h"
#include "draw/level/materials.h"

/* A row of a field at pixels' centres: three rows of tiles, already spread sideways, and their
 * weights. The field of a set of tiles runs from -1 outside to 1 inside, and is 0 on its edge. */
typedef struct wg_slice {
    const float *row[3];
    float weight[3];
} wg_slice;

/* One row of pixels. Every array is padded to a whole number of vectors. */
typedef struct wg_scanline {
    int count;
    float *red, *green, *blue;
    float *shadow; /* 0 to 1 */
    const float *wobble;
    wg_slice patches; /* slow noise that never repeats */
} wg_scanline;

/* One texture on one row. */
typedef struct wg_coat {
    const wg_material *material;
    const float *mix, *light, *face;
    float sharpness; /* pixels to a unit of the field */
    wg_slice body;
    wg_slice raised;           /* the body a little further up, for the shadow of its edge */
    wg_slice depth;            /* tiles to the nearest open ground */
    wg_slice support, footing; /* of a wall: all walls, its height further down and just here */
    const float *lower_wobble; /* at the support's row */
} wg_coat;

WG_DECLARE_KERNEL(void, wg_shade_ground, (const wg_scanline *line, const wg_coat *coat));
WG_DECLARE_KERNEL(void, wg_shade_wall, (const wg_scanline *line, const wg_coat *coat));
/* Paints the far side of a pit. `support` and `footing` are the field of the ground, its height and
 * half that further up. */
WG_DECLARE_KERNEL(void, wg_shade_brink, (const wg_scanline *line, const wg_coat *coat));
/* Adds the light that a texture sheds on what is round it. */
WG_DECLARE_KERNEL(void, wg_shade_shine, (const wg_scanline *line, const wg_coat *coat));
/* `land` is the field of the shore, and `depth` the distance to land. */
WG_DECLARE_KERNEL(void, wg_shade_foam,
                  (const wg_scanline *line, const wg_slice *land, const wg_slice *depth,
                   wg_colour foam, float tile_pixels));
/* Deepens line->shadow to that of a wall's field. */
WG_DECLARE_KERNEL(void, wg_shade_cast,
                  (const wg_scanline *line, const wg_slice *wall, float sharpness));
/* Applies line->shadow, and darkens what lies near any wall. */
WG_DECLARE_KERNEL(void, wg_shade_darken, (const wg_scanline *line, const wg_slice *walls));
/* Writes the first `count` pixels. */
WG_DECLARE_KERNEL(void, wg_shade_store, (const wg_scanline *line, int count, wg_colour *pixels));

#endif
