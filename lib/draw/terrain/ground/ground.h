/* The ground of a planet or a crop: its land, water and ice, pixel by pixel.
 *
 * Heights are held as their signed square roots, called levels. Between a cliff and a shelf, the
 * zero of that falls nearer the middle, so coasts do not hug the cells; and both the colour ramps
 * and the shading get most detail near sea level, where most land is. A row of pixels is placed,
 * then sampled, then coloured; slopes come from the rows around it, and so are the same work on
 * every projection. */
#ifndef WG_DRAW_TERRAIN_GROUND_GROUND_H
#define WG_DRAW_TERRAIN_GROUND_GROUND_H

#include "base/simd.h"
#include "draw/scene/scene.h"
#include "draw/terrain/ground/texture.h"
#include "space/noise.h"

enum { WG_SHADES = 2048 };
/* The texture of lakes is -1 on dry land, and these in the water, so that one cell still shows. */
#define WG_SHALLOW_LAKE 1.2f
#define WG_DEEP_LAKE 1.7f
#define WG_TOP_LEVEL 110.0f /* the ends of the table of heights: 12 km */
#define WG_TOP_WARMTH 50.0f /* and of the tables by temperature, in degrees either way */
#define WG_ICE_CHILL 9.0f   /* degrees of summer that an ice sheet withstands */
/* Shallows turn the colour of a lagoon between these summer temperatures. */
#define WG_LAGOON_COOL 12.0f
#define WG_LAGOON_WARM 28.0f

/* From 0 to 1, by the year's mean temperature. */
static inline float wg_iciness(float degrees)
{
    return wg_smoothstep(1, -17, degrees);
}

/* Colours by a value, each packed into the low three bytes of a float so as to be gathered. */
typedef struct wg_shades {
    float packed[WG_SHADES];
} wg_shades;

typedef enum wg_finish {
    WG_FINISH_RELIEF,
    WG_FINISH_NATURAL,
    WG_FINISH_CHART,
    WG_FINISH_OVERLAY /* shading and coasts, over the colours that are there */
} wg_finish;

typedef struct wg_ground {
    wg_lattice lattice;
    wg_finish finish;
    bool cubic;         /* texels are larger than pixels */
    float unit;         /* pixels to the width of a fine line */
    float closeness;    /* 0 from orbit, to 1 where single woods and beaches show */
    float relief;       /* from a slope in levels a pixel to that of the shaded surface */
    float texel_relief; /* the same from levels a texel */
    const float *level;
    wg_lattice coarse;
    const float *broad; /* the land's levels on that lattice; may be NULL */
    float broad_relief;
    const float *lake; /* above 0 in a lake; may be NULL */
    /* For the natural finish and the chart: the summer's temperature, the square root of rain over
     * what would evaporate, and the share of the sea that is frozen. */
    const float *warmth, *wetness, *ice;
    /* For the natural finish: how far a texel's level stands above those around it, and how uneven
     * they are, which scales the crags that are drawn between the texels. */
    const float *ridge, *rough;
    wg_fractal mottle, crags;
    wg_shades heights, barren, grass, forest;
    wg_colour shore, shallows, lake_colour, coast, rock, sand, snow, floe, thin_ice, lagoon;
} wg_ground;

/* A run of pixels. Each array has room for whole vectors, and for one more at either end. */
typedef struct wg_strip {
    size_t count;
    float *x, *y, *z; /* a unit vector, or a position in cells */
    int32_t *texel;   /* up and to the left of it */
    float *across, *down;
    float *level, *lake, *broad;
    float *cosine, *sine; /* of each longitude, kept while a view's rows have the same `step` */
    float step;
} wg_strip;

bool wg_ground_open(wg_context *context, const wg_scene *scene, wg_ground *ground);
/* The part of that which sets `warmth`, `wetness` and `ice`. */
bool wg_ground_add_climate(wg_context *context, const wg_scene *scene, wg_ground *ground);
/* The colour of the sea at the shore by that cell. */
wg_colour wg_shallows_colour(const wg_ground *ground, uint32_t cell);
bool wg_strip_new(wg_context *context, size_t count, wg_strip *strip);
/* Paints the map's rows of the image. `levels`, unless NULL, gets each pixel's, which is below 0
 * on a lake. */
bool wg_ground_paint(wg_context *context, const wg_scene *scene, const wg_ground *ground,
                     wg_image *image, float *levels);
/* As wg_surface_colours(). */
bool wg_ground_colours(wg_context *context, const wg_ground *ground, const float *x, const float *y,
                       const float *z, size_t count, wg_colour *colours);

/* From heights to levels. */
WG_DECLARE_KERNEL(void, wg_find_levels, (const float *heights, size_t count, float *levels));
/* For a row of a texture, the mean drop to the texels around, with or without its sign. */
WG_DECLARE_KERNEL(void, wg_compare_levels,
                  (const float *levels, int stride, bool signs, size_t count, float *means));
/* Sets x, y and z for a row of the picture, from the pixel before its first. */
WG_DECLARE_KERNEL(void, wg_strip_place, (const wg_view *view, int y, wg_strip *strip));
/* Sets the rest from x, y and z. */
WG_DECLARE_KERNEL(void, wg_strip_sample, (const wg_ground *ground, wg_strip *strip));
/* Colours the middle of three strips, but for its two ends. With NULL above and below, it colours
 * all of it, and nothing is shaded or smoothed. */
WG_DECLARE_KERNEL(void, wg_strip_colour,
                  (const wg_ground *ground, const wg_strip *above, const wg_strip *strip,
                   const wg_strip *below, wg_colour *pixels));

#endif
