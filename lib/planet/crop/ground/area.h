/* A part of the planet, and the cells of a lattice on the cube that lie near it. */
#ifndef WG_PLANET_CROP_GROUND_AREA_H
#define WG_PLANET_CROP_GROUND_AREA_H

#include "planet/crop/ground/ground.h"

/* A box. It only decides what is left out, so it never shapes the ground. */
typedef struct wg_area {
    wg_vec3 up, right, ahead;
    double half_width, half_length, lowest; /* along right, ahead and up */
} wg_area;

/* The box round some points, with a side towards `aside`. */
wg_area wg_area_round(wg_vec3 middle, wg_vec3 aside, const wg_vec3 *points, size_t count);

/* True of every point within `margin` of the box, and of few others. */
static inline bool wg_area_near(const wg_area *area, wg_vec3 point, double margin)
{
    double x = fabs(wg_vec3_dot(point, area->right)) - area->half_width;
    double y = fabs(wg_vec3_dot(point, area->ahead)) - area->half_length;
    x = WG_MAX(x, 0);
    y = WG_MAX(y, 0);
    return x * x + y * y <= margin * margin &&
           wg_vec3_dot(point, area->up) >= area->lowest - margin;
}

/* A place on a face, by the share of the way along its columns and its rows. */
typedef struct wg_face_place {
    int face;
    double across, down;
} wg_face_place;

wg_face_place wg_face_place_of(wg_vec3 point);
/* The reverse of that, on the cube of half-side 1. */
wg_vec3 wg_face_place_point(wg_face_place place);

/* Columns and rows of one face, both ends included. It may be empty. */
typedef struct wg_face_cells {
    int64_t left, right, top, bottom;
} wg_face_cells;

/* Of a lattice with `size` cells along an edge, those that may have a point within the margin. */
wg_face_cells wg_area_cells(const wg_area *area, double radius, double margin, int face,
                            int64_t size);

static inline uint64_t wg_lattice_seed(uint64_t seed, int face, int64_t column, int64_t row)
{
    return wg_seed_item(wg_seed_item(seed, (uint64_t)row * WG_FACES + (uint64_t)face),
                        (uint64_t)column);
}

/* A point that a cell of a lattice holds. */
typedef struct wg_strewn {
    wg_vec3 at;
    wg_face_place place;
    uint64_t seed;
} wg_strewn;

typedef WG_ARRAY(wg_strewn) wg_strewn_list;

/* Those within the margin, in an order that does not depend on the area. Each lies anywhere in the
 * middle part of its cell, of width `jitter`. */
bool wg_strew(wg_context *context, const wg_area *area, double radius, double margin, int64_t size,
              uint64_t seed, double jitter, wg_strewn_list *points);

#endif
