/* Reading textures on whole vectors, for *.simd.c files. */
#ifndef WG_DRAW_TERRAIN_GROUND_TEXTURE_LANES_H
#define WG_DRAW_TERRAIN_GROUND_TEXTURE_LANES_H

#include "base/lanes.h"
#include "draw/terrain/ground/ground.h"

typedef struct wg_taps {
    const int32_t *texel; /* in memory, since lanes are slow to take out one by one */
    wg_floats across, down;
} wg_taps;

WG_INLINE wg_taps wg_strip_taps(const wg_strip *strip, size_t at)
{
    return (wg_taps){strip->texel + at, wg_load(strip->across + at), wg_load(strip->down + at)};
}

/* Each texel and the next to its right, which one load fetches. */
WG_INLINE void wg_gather_pairs(const float *texels, const int32_t *index, wg_floats *left,
                               wg_floats *right)
{
#ifdef WG_FOR_AVX2
    __m128 pairs[4];
    for (int pair = 0; pair < 4; pair++)
        pairs[pair] = _mm_loadh_pi(_mm_castsi128_ps(_mm_loadu_si64(texels + index[2 * pair])),
                                   (const __m64 *)(texels + index[2 * pair + 1]));
    __m256 even = _mm256_set_m128(pairs[2], pairs[0]), odd = _mm256_set_m128(pairs[3], pairs[1]);
    *left = _mm256_shuffle_ps(even, odd, _MM_SHUFFLE(2, 0, 2, 0));
    *right = _mm256_shuffle_ps(even, odd, _MM_SHUFFLE(3, 1, 3, 1));
#else
    wg_ints lanes;
    memcpy(&lanes, index, sizeof lanes);
    *left = wg_gather(texels, lanes);
    *right = wg_gather(texels + 1, lanes);
#endif
}

WG_INLINE wg_floats wg_read_linear(const float *texels, int stride, wg_taps taps)
{
    wg_floats corner[4];
    wg_gather_pairs(texels, taps.texel, &corner[0], &corner[1]);
    wg_gather_pairs(texels + stride, taps.texel, &corner[2], &corner[3]);
    return wg_between(wg_between(corner[0], corner[1], taps.across),
                      wg_between(corner[2], corner[3], taps.across), taps.down);
}

#endif
