/* Landforms, as profiles across the plates' boundaries. Widths are in kilometres, and heights in
 * metres. */
#ifndef WG_PLANET_PLATES_PROFILES_H
#define WG_PLANET_PLATES_PROFILES_H

#include "planet/plates/tectonics.h"

/* Past the coast, that splines and slopes of either side may read. */
#define WG_OVERLAP_KM 450.0f

/* The nearest boundary of one kind. */
typedef struct wg_front {
    float *distance;
    float *across;        /* the same, but below 0 on the plate that goes under */
    float *upper, *lower; /* its strength, on the plate that rides over and on the other */
    float *landlocked;    /* 1 where it has continental crust on both sides */
    uint32_t *boundary;   /* its place in the list, or WG_NONE */
} wg_front;

/* Fields of the sketch. The noises have a standard deviation of 1. */
typedef struct wg_shaping {
    const wg_sketch *sketch;
    const wg_tectonics *tectonics;
    wg_front closing, parting;
    const float *lofty, *broad, *upland, *old_line, *old_patch, *quiet, *basin, *lumps, *wobble;
    float *from_ridge; /* the distance to the nearest segment of a mid-ocean ridge */
    float *scar;       /* how much a fault between two segments scars the cell */
    float activity;
    float breadth; /* of ranges, against the usual */
    float *const *field;
} wg_shaping;

/* Both take whole vectors of cells. This gives how much of each a young range covers. */
WG_DECLARE_KERNEL(void, wg_belt_cover,
                  (const wg_shaping *shape, size_t first, size_t count, float *cover));
/* And this fills the fields. */
WG_DECLARE_KERNEL(void, wg_shape_landforms, (const wg_shaping *shape, size_t first, size_t count));

#endif
