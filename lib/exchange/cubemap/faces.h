/* The six faces as a GPU looks them up, in the order +X, -X, +Y, -Y, +Z, -Z. */
#ifndef WG_EXCHANGE_CUBEMAP_FACES_H
#define WG_EXCHANGE_CUBEMAP_FACES_H

#include "base/number.h"
#include "space/vector.h"

/* `right` and `down` run from -1 to 1 over the face. */
wg_vec3 wg_cubemap_direction(int face, double right, double down);
/* Where a direction lies on faces of that size in a row, in pixels from their corner. It keeps
 * within the centres of its face's outer pixels, so that blending takes in no other face. */
wg_pair wg_cubemap_place(wg_vec3 direction, int size);

#endif
