#include "graph/nodes/shortlist.h"

#include "base/lanes.h"

WG_INLINE void list_nearest(const wg_crowd *crowd, int ranks,
                            uint32_t nearest[WG_SHORTLIST][WG_MAX_LANES])
{
    for (size_t lane = 0; lane < WG_MAX_LANES; lane += WG_LANES) {
        wg_floats x = wg_load(crowd->x + lane), y = wg_load(crowd->y + lane), best[WG_SHORTLIST];
        for (int rank = 0; rank < ranks; rank++)
            best[rank] = wg_splat(0x1p100f);
        for (size_t i = 0; i < crowd->count; i++) {
            wg_floats dx = x - crowd->x[i], dy = y - crowd->y[i];
            wg_floats square = dx * dx + dy * dy + 0x1p-100f; /* never subnormal */
            wg_floats key = (wg_floats)(((wg_ints)square & -WG_CROWD) | (int32_t)i);
            for (int rank = ranks - 1; rank > 0; rank--)
                best[rank] = wg_min(best[rank], wg_max(best[rank - 1], key));
            best[0] = wg_min(best[0], key);
        }
        for (int rank = 0; rank < ranks; rank++)
            memcpy(&nearest[rank][lane], &best[rank], sizeof best[rank]);
    }
}

void WG_KERNEL(wg_shortlist)(const wg_crowd *crowd, size_t wanted,
                             uint32_t nearest[WG_SHORTLIST][WG_MAX_LANES])
{
    if (wanted <= WG_SHORTEST_LIST)
        list_nearest(crowd, WG_SHORTEST_LIST, nearest);
    else
        list_nearest(crowd, WG_SHORTLIST, nearest);
}
