/* The inner loops of the distance field. */
#ifndef WG_SPACE_DISTANCE_H
#define WG_SPACE_DISTANCE_H

#include "base/simd.h"

/* How many cells to each side wg_distance_across() may read beyond a row. */
enum { WG_DISTANCE_MARGIN = 192 };

/* One row on: to[x] is 0 in the mask, and otherwise from[x] + 1, up to `limit`. May be in place. */
WG_DECLARE_KERNEL(void, wg_distance_step,
                  (const uint8_t *mask, const uint16_t *from, int width, int limit, uint16_t *to));

/* squared[x] is the square of the lesser of above[x] and below[x]. */
WG_DECLARE_KERNEL(void, wg_distance_square,
                  (const uint16_t *above, const uint16_t *below, int width, int32_t *squared));

/* Turns a row's squared distances along columns into squared distances in the plane. `column`
 * has margins of the squared limit, `squared` has room for WG_MAX_LANES more, and `work` holds
 * three numbers for each of width + WG_MAX_LANES cells. */
WG_DECLARE_KERNEL(void, wg_distance_across,
                  (const int32_t *column, int width, int limit, int32_t *work, int32_t *squared));

#endif
