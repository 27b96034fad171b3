#include "planet/sphere/shoreline.h"

#include "planet/relief/lanes.h"

#define WIDEST_DETAIL_KM 520.0f
#define DETAIL_GAIN 0.6f
/* Further from the coast than this many times its strength, an octave is left out. */
#define DETAIL_REACH 3.0f

void WG_KERNEL(wg_shore_row)(const void *argument, const wg_spline_row *row)
{
    const wg_shore_job *job = argument;
    const wg_cube *cube = row->cube;
    size_t size = (size_t)cube->size;
    float finest = wg_finest_km(cube), sketched = wg_finest_km(job->sketch);
    for (size_t i = 0; i < size; i += WG_LANES) {
        wg_floats inland = wg_row_field(row, WG_SHORE_INLAND, i);
        wg_floats strength = wg_row_field(row, WG_SHORE_ROUGHNESS, i);
        wg_floats strait = wg_row_field(row, WG_SHORE_STRAIT, i), narrowing = {0};
        wg_points at = {0};
        float wavelength = WIDEST_DETAIL_KM;
        for (uint32_t octave = 0; wavelength > finest; octave++) {
            wg_floats off = wg_abs(wg_min(inland, strait - narrowing));
            wg_floats share = wg_clamp(DETAIL_REACH * strength - off, wg_splat(0), strength);
            if (!wg_any(share > 0))
                break;
            at = octave > 0 ? wg_next_octave(at)
                            : wg_points_scale(wg_row_directions(cube, row->row, i),
                                              WG_FREQUENCY(WIDEST_DETAIL_KM));
            uint32_t seed = wavelength > sketched ? job->seed : job->fine_seed;
            wg_floats shift =
                share * wg_octave_fade(wavelength, finest) * wg_noise_lanes(seed + octave, at);
            inland += shift;
            narrowing += wg_abs(shift);
            strength *= DETAIL_GAIN;
            wavelength /= 2;
        }
        wg_store_some(job->inland + row->row * size + i, wg_min(inland, strait - narrowing),
                      size - i);
    }
}
