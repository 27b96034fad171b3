/* The steps of wgen-rivers that visit every cell. Each is a wg_task over cells or over rows. */
#ifndef WG_PLANET_RIVERS_KERNELS_H
#define WG_PLANET_RIVERS_KERNELS_H

#include "base/simd.h"
#include "planet/rivers/drainage.h"

typedef struct wg_sweep {
    const wg_drainage *drainage;
    float *values;
    bool subtract;
    const float *rain, *temperature;
} wg_sweep;

#define WG_DECLARE_SWEEP(name)                                                                     \
    WG_DECLARE_KERNEL(bool, name, (wg_context * worker, void *sweep, size_t begin, size_t end))

/* Set `values` to 1 on land and 0 at sea, and to the heights with only a shallow sea. */
WG_DECLARE_SWEEP(wg_land_as_ones);
WG_DECLARE_SWEEP(wg_raise_deeps);
/* Sets `values` to the heights that steer water. */
WG_DECLARE_SWEEP(wg_find_surface);
/* Drains the land of some rows down those, unless it is laid. */
WG_DECLARE_SWEEP(wg_descend_rows);
/* Sets `sources` for some rows. */
WG_DECLARE_SWEEP(wg_find_sources);
/* Sets the flow of some rows to what each cell sheds by itself. */
WG_DECLARE_SWEEP(wg_shed_rows);
/* Lowers the land by `values`, but not to sea level. */
WG_DECLARE_SWEEP(wg_cut_down);
/* Rounds the land's heights up to whole steps, and copies all heights to `values`, or else
 * subtracts them from it. */
WG_DECLARE_SWEEP(wg_round_heights);

/* The rows that make a task. */
static inline size_t wg_sweep_rows(const wg_terrain *terrain)
{
    return WG_DRAINAGE_CELLS_A_TASK / terrain->columns + 1;
}

#endif
