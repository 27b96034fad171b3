/* Inner loops that make masks from tiles, zones and distances. */
#ifndef WG_SPACE_TRANSLATE_H
#define WG_SPACE_TRANSLATE_H

#include "base/simd.h"

/* to[i] = table[from[i]], for a table of 256. May be in place. */
WG_DECLARE_KERNEL(void, wg_translate_bytes,
                  (const uint8_t *from, const uint8_t *table, size_t count, uint8_t *to));

/* Keeps the bits `outside` of each byte whose zone is 0, and the bits `inside` of the rest. */
WG_DECLARE_KERNEL(void, wg_mask_zones,
                  (const uint32_t *zone, uint8_t outside, uint8_t inside, size_t count,
                   uint8_t *bytes));

/* to[i] is whether squared[i] is above `within`. */
WG_DECLARE_KERNEL(void, wg_mask_beyond,
                  (const uint32_t *squared, uint32_t within, size_t count, uint8_t *to));

/* to[i] is the whole part of `scale` times the root of squared[i], which must be below 256. */
WG_DECLARE_KERNEL(void, wg_whole_roots,
                  (const uint32_t *squared, float scale, size_t count, uint8_t *to));

#endif
