/* Scans that every reader makes of every cell, written without branches so that they vectorise. */
#include "world/parts.h"

#include <float.h>
#include <math.h>

bool WG_KERNEL(wg_floats_within)(const float *cells, size_t count, float limit)
{
    uint32_t outside = 0;
    for (size_t i = 0; i < count; i++)
        outside |= !(fabsf(cells[i]) <= limit);
    return !outside;
}

bool WG_KERNEL(wg_cells_fit_type)(const void *cells, wg_type type, size_t count)
{
    if (type == WG_F32)
        return WG_KERNEL(wg_floats_within)(cells, count, FLT_MAX);
    uint64_t wide = 0;
    uint8_t invisible = 0;
    const wg_fix *fixes = cells;
    if (type == WG_FIX)
        for (size_t i = 0; i < count; i++)
            wide |= (fixes[i] <= -WG_FIX_LIMIT) | (fixes[i] >= WG_FIX_LIMIT);
    if (type == WG_GLYPH)
        for (size_t i = 0; i < count; i++)
            invisible |= !wg_is_glyph(((const uint8_t *)cells)[i]);
    return !wide && !invisible;
}

uint32_t WG_KERNEL(wg_largest)(const uint32_t *cells, size_t count)
{
    uint32_t largest = 0;
    for (size_t i = 0; i < count; i++)
        largest = WG_MAX(largest, cells[i]);
    return largest;
}
