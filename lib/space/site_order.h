/* The order of points that makes them a k-d tree; see tree.h. */
#ifndef WG_SPACE_SITE_ORDER_H
#define WG_SPACE_SITE_ORDER_H

#include "base/simd.h"
#include "space/tree.h"

/* Gives each site's place among the points, of which there must be some. */
bool wg_order_sites(wg_context *context, const wg_vec3 *points, size_t count, uint32_t *rows);

/* What is sorted is not the points, but marks a third smaller that move as one vector. */
typedef struct wg_site_mark {
    int32_t key[3]; /* coordinates from the origin, less their last `shift` bits */
    int32_t row;
} wg_site_mark;

typedef struct wg_site_marks {
    wg_site_mark *items;
    const wg_vec3 *points;
    wg_vec3 origin;
    int shift;
} wg_site_marks;

/* Splits each aligned run of `width` marks in half, and so on while halves are `least` or more. */
WG_DECLARE_KERNEL(void, wg_split_runs,
                  (const wg_site_marks *marks, size_t begin, size_t end, size_t width,
                   size_t least));

#endif
