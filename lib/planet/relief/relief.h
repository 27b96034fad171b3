/* Heights, from the distance to the coast and a sketch of the landforms. */
#ifndef WG_PLANET_RELIEF_RELIEF_H
#define WG_PLANET_RELIEF_RELIEF_H

#include "planet/relief/sketch.h"
#include "planet/relief/spline.h"
#include "world/planet.h"

/* The fields of a sketch of landforms. */
enum {
    WG_RELIEF_GROUND,   /* the land's mean height, in metres */
    WG_RELIEF_RUGGED,   /* how far peaks rise above that */
    WG_RELIEF_RAMP,     /* over how many kilometres the land rises from the coast */
    WG_RELIEF_FOLD,     /* kilometres across the grain: ridges follow its contours */
    WG_RELIEF_FLOOR,    /* the sea floor's mean height, in metres */
    WG_RELIEF_SEAMOUNT, /* how far the floor's hills rise above that */
    WG_RELIEF_SHELF,    /* the shelf's width, in kilometres */
    WG_RELIEF_TRENCH,   /* how deep a trench would be here, in metres */
    WG_RELIEF_AXIS,     /* kilometres from a trench's axis, positive towards its arc */
    WG_RELIEF_FIELDS
};

typedef struct wg_landforms {
    float *field[WG_RELIEF_FIELDS];
    bool volcanic; /* whether the sea floor may break the surface, well offshore */
} wg_landforms;

bool wg_landforms_new(wg_context *context, const wg_sketch *sketch, wg_landforms *landforms);
/* Plains, uplands, ranges and basins that come from noise alone. `inland` is on the sketch. */
bool wg_landforms_from_noise(wg_context *context, const wg_sketch *sketch, const float *inland,
                             wg_landforms *landforms);

/* `height` comes in as kilometres inland, and goes out as metres, with the land's times `scale`.
 * Land stays land, and water stays water but for volcanic islands. */
bool wg_raise_relief(wg_context *context, const wg_sketch *sketch, const wg_landforms *landforms,
                     const wg_cube *cube, float scale, float *height);

/* The kernel's rows have more fields: the massifs that raise some ridges and bend them all, and the
 * x, y and z of the ground's slope, and of the fold's. */
enum {
    WG_RELIEF_MASSIF = WG_RELIEF_FIELDS,
    WG_RELIEF_SLOPE,
    WG_RELIEF_GRAIN = WG_RELIEF_SLOPE + 3
};

/* And two noises: the hills of land and sea floor, and the wider swells that they lie on. */
enum { WG_RELIEF_HILLS, WG_RELIEF_SWELLS, WG_RELIEF_NOISES };

#define WG_HILL_GAIN 0.55f

typedef struct wg_relief_job {
    uint32_t seed;
    float scale;
    bool volcanic;
    float *height;
} wg_relief_job;

/* The fields of the sketch that wg_landforms_from_noise() shapes, a whole vector at a time. */
typedef struct wg_noisy_landforms {
    const float *inland, *line, *lofty, *upland, *steep, *basin;
    float *const *field;
} wg_noisy_landforms;

WG_DECLARE_KERNEL(bool, wg_shape_from_noise,
                  (wg_context * worker, void *job, size_t begin, size_t end));
WG_DECLARE_KERNEL(void, wg_relief_row, (const void *job, const wg_spline_row *row));

#endif
