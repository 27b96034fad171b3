#include "graph/prune/sieve.h"

#include "base/lanes.h"

WG_INLINE wg_ints load_sites(const uint32_t *from)
{
    wg_ints result;
    memcpy(&result, from, sizeof result);
    return result;
}

/* Positive where both areas are surely of one sign. */
WG_INLINE wg_floats one_sided(wg_floats first, wg_floats second, float error)
{
    return wg_max(wg_min(first, second), -wg_max(first, second)) - error;
}

void WG_KERNEL(wg_sieve)(const wg_sieve_batch *own, size_t count, const wg_sieve_batch *others,
                         size_t first, float error, uint32_t suspects[WG_SIEVE_BATCH])
{
    size_t end = WG_MIN(first + WG_SIEVE_WIDTH, others->count);
    for (size_t lane = 0; lane < count; lane += WG_LANES) {
        wg_floats ax = wg_load(own->ax + lane), ay = wg_load(own->ay + lane);
        wg_floats bx = wg_load(own->bx + lane), by = wg_load(own->by + lane);
        wg_floats ux = bx - ax, uy = by - ay;
        wg_floats left = wg_min(ax, bx), right = wg_max(ax, bx);
        wg_floats top = wg_min(ay, by), bottom = wg_max(ay, by);
        wg_ints a = load_sites(own->a + lane), b = load_sites(own->b + lane), found = {0};
        for (size_t j = first; j < end; j++) {
            float cx = others->ax[j], cy = others->ay[j], dx = others->bx[j], dy = others->by[j];
            wg_floats to_cx = cx - ax, to_cy = cy - ay;
            wg_floats c_side = ux * to_cy - uy * to_cx;
            wg_floats a_side = (dy - cy) * to_cx - (dx - cx) * to_cy;
            wg_floats turn = ux * (dy - cy) - uy * (dx - cx);
            wg_floats apart = wg_max(one_sided(c_side, c_side + turn, error),
                                     one_sided(a_side, a_side - turn, error));
            /* Rounding keeps the order of coordinates, so these need no allowance. */
            apart = wg_max(apart, wg_max(left - WG_MAX(cx, dx), WG_MIN(cx, dx) - right));
            apart = wg_max(apart, wg_max(top - WG_MAX(cy, dy), WG_MIN(cy, dy) - bottom));
            wg_ints c = (wg_ints){0} + (int32_t)others->a[j];
            wg_ints d = (wg_ints){0} + (int32_t)others->b[j];
            wg_ints suspect = ((apart <= 0) & (a != c) & (a != d) & (b != c) & (b != d)) |
                              (((a ^ c) | (b ^ d)) == 0);
            found |= suspect & (int32_t)(UINT32_C(1) << (j - first));
        }
        memcpy(suspects + lane, &found, sizeof found);
    }
}
