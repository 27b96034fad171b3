#include "planet/sphere/shoreline.h"

#include "planet/relief/lanes.h"

#define DETAIL_GAIN 0.6f
/* Further from the coast than this many times its strength, an octave is left out. */
#define DETAIL_REACH 2.0f

enum { RUN = 256 / WG_LANES }; /* vectors that take each octave together */

/* A vector of cells, while an octave may yet move it. */
typedef struct shore {
    size_t column;
    wg_floats inland, strait, strength;
    wg_floats share; /* how far the next octave moves each cell, for each unit of noise */
    wg_points at;
} shore;

/* Tells whether any cell has one. */
WG_INLINE bool find_share(shore *cells)
{
    wg_floats off = wg_abs(wg_min(cells->inland, cells->strait));
    cells->share = wg_clamp(DETAIL_REACH * cells->strength - off, wg_splat(0), cells->strength);
    return wg_any(cells->share > 0);
}

WG_INLINE void store_shore(const shore *cells, size_t size, float *inland)
{
    wg_store_some(inland + cells->column, wg_min(cells->inland, cells->strait),
                  size - cells->column);
}

static void add_detail(const wg_shore_job *job, const wg_spline_row *row, shore *near, size_t count)
{
    size_t size = (size_t)row->cube->size;
    float finest = wg_finest_km(row->cube), sketched = wg_finest_km(job->sketch);
    float wavelength = WG_WIDEST_DETAIL_KM;
    shore *moving[RUN];
    size_t left = count;
    for (size_t i = 0; i < count; i++) {
        moving[i] = &near[i];
        near[i].at = wg_points_scale(wg_row_directions(row->cube, row->row, near[i].column),
                                     WG_FREQUENCY(WG_WIDEST_DETAIL_KM));
    }
    for (uint32_t octave = 0; left > 0 && wavelength > finest; octave++) {
        uint32_t seed = (wavelength > sketched ? job->seed : job->fine_seed) + octave;
        float fade = wg_octave_fade(wavelength, finest);
        wg_floats noise[RUN];
        size_t kept = 0;
        for (size_t i = 0; octave == 0 && i < left; i++)
            noise[i] = wg_row_field(row, WG_SHORE_DETAIL, moving[i]->column);
        for (size_t i = 0; octave > 0 && i < left; i++)
            noise[i] = wg_noise_lanes(seed, moving[i]->at = wg_next_octave(moving[i]->at));
        for (size_t i = 0; i < left; i++) {
            shore *cells = moving[kept] = moving[i];
            wg_floats shift = cells->share * fade * noise[i];
            cells->inland += shift;
            cells->strait -= wg_abs(shift);
            cells->strength *= DETAIL_GAIN;
            kept += find_share(cells);
        }
        left = kept;
        wavelength /= 2;
    }
    for (size_t i = 0; i < count; i++)
        store_shore(&near[i], size, job->inland + row->row * size);
}

void WG_KERNEL(wg_shore_row)(const void *argument, const wg_spline_row *row)
{
    const wg_shore_job *job = argument;
    const wg_spline_row own = *row; /* which no store can then change */
    size_t size = (size_t)row->cube->size, count = 0;
    float *inland = job->inland + row->row * size;
    shore near[RUN];
    for (size_t i = 0; i < size; i += WG_LANES) {
        shore *cells = &near[count];
        cells->column = i;
        cells->inland = wg_row_field(&own, WG_SHORE_INLAND, i);
        cells->strait = wg_row_field(&own, WG_SHORE_STRAIT, i);
        cells->strength = wg_row_field(&own, WG_SHORE_ROUGHNESS, i);
        store_shore(cells, size, inland);
        count += find_share(cells);
        if (count == RUN || i + WG_LANES >= size) {
            add_detail(job, row, near, count);
            count = 0;
        }
    }
}
