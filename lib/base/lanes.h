/* Vector types and the operations that C's operators lack, for *.simd.c files alone.
 * A comparison gives a mask: -1 in the lanes where it holds. */
#ifndef WG_BASE_LANES_H
#define WG_BASE_LANES_H

#include "base/simd.h"

#include <string.h>
#if defined(WG_FOR_AVX512) || defined(WG_FOR_AVX2)
#include <immintrin.h>
#endif

#define WG_INLINE static inline __attribute__((always_inline))

typedef float wg_floats __attribute__((vector_size(4 * WG_LANES)));
typedef int32_t wg_ints __attribute__((vector_size(4 * WG_LANES)));
typedef uint32_t wg_uints __attribute__((vector_size(4 * WG_LANES)));

WG_INLINE wg_floats wg_splat(float value)
{
    return value - (wg_floats){0};
}

/* 0, 1, 2 and so on. */
WG_INLINE wg_ints wg_lane_numbers(void)
{
    static const int32_t numbers[WG_MAX_LANES] = {0, 1, 2,  3,  4,  5,  6,  7,
                                                  8, 9, 10, 11, 12, 13, 14, 15};
    wg_ints result;
    memcpy(&result, numbers, sizeof result);
    return result;
}

WG_INLINE wg_floats wg_load(const float *from)
{
    wg_floats result;
    memcpy(&result, from, sizeof result);
    return result;
}

WG_INLINE void wg_store(float *to, wg_floats value)
{
    memcpy(to, &value, sizeof value);
}

/* For the end of an array: only the first `count` lanes touch memory. */
WG_INLINE wg_floats wg_load_some(const float *from, size_t count)
{
    if (count >= WG_LANES)
        return wg_load(from);
    wg_floats result = {0};
    memcpy(&result, from, count * sizeof(float));
    return result;
}

WG_INLINE void wg_store_some(float *to, wg_floats value, size_t count)
{
    if (count >= WG_LANES)
        wg_store(to, value);
    else
        memcpy(to, &value, count * sizeof(float));
}

WG_INLINE void wg_store_ints(uint32_t *to, wg_ints value, size_t count)
{
    if (count >= WG_LANES)
        memcpy(to, &value, sizeof value);
    else
        memcpy(to, &value, count * sizeof *to);
}

typedef uint8_t wg_lane_bytes __attribute__((vector_size(WG_LANES)));

/* A byte to each of the first `count` lanes, and back. */
WG_INLINE wg_ints wg_load_bytes(const uint8_t *from, size_t count)
{
    wg_lane_bytes bytes = {0};
    if (count >= WG_LANES)
        memcpy(&bytes, from, WG_LANES);
    else
        memcpy(&bytes, from, count);
#if defined(WG_FOR_AVX512)
    return (wg_ints)_mm512_cvtepu8_epi32((__m128i)bytes);
#elif defined(WG_FOR_AVX2)
    return (wg_ints)_mm256_cvtepu8_epi32(_mm_cvtsi64_si128((long long)bytes));
#else
    return __builtin_convertvector(bytes, wg_ints);
#endif
}

/* The values must lie within 0..255. */
WG_INLINE void wg_store_bytes(uint8_t *to, wg_ints value, size_t count)
{
#if defined(WG_FOR_AVX2)
    __m128i halves = _mm_packs_epi32(_mm256_castsi256_si128((__m256i)value),
                                     _mm256_extracti128_si256((__m256i)value, 1));
    __m128i bytes = _mm_packus_epi16(halves, halves);
#else
    wg_lane_bytes bytes = __builtin_convertvector(value, wg_lane_bytes);
#endif
    if (count >= WG_LANES)
        memcpy(to, &bytes, WG_LANES);
    else
        memcpy(to, &bytes, count);
}

typedef float wg_four __attribute__((vector_size(16)));

WG_INLINE wg_four wg_load_four(const float *from)
{
    wg_four result;
    memcpy(&result, from, sizeof result);
    return result;
}

/* Writes four rows of four as columns, to rows that are `stride` apart. */
WG_INLINE void wg_store_turned(float *to, size_t stride, const wg_four rows[4])
{
    wg_four low[2], high[2];
    for (int pair = 0; pair < 2; pair++) {
        wg_four a = rows[2 * pair], b = rows[2 * pair + 1];
        low[pair] = (wg_four){a[0], b[0], a[1], b[1]};
        high[pair] = (wg_four){a[2], b[2], a[3], b[3]};
    }
    wg_four columns[4] = {{low[0][0], low[0][1], low[1][0], low[1][1]},
                          {low[0][2], low[0][3], low[1][2], low[1][3]},
                          {high[0][0], high[0][1], high[1][0], high[1][1]},
                          {high[0][2], high[0][3], high[1][2], high[1][3]}};
    for (size_t column = 0; column < 4; column++)
        memcpy(to + column * stride, &columns[column], sizeof *columns);
}

WG_INLINE wg_ints wg_select_ints(wg_ints mask, wg_ints yes, wg_ints no)
{
    return (mask & yes) | (~mask & no);
}

WG_INLINE wg_floats wg_select(wg_ints mask, wg_floats yes, wg_floats no)
{
    return (wg_floats)wg_select_ints(mask, (wg_ints)yes, (wg_ints)no);
}

WG_INLINE wg_floats wg_min(wg_floats a, wg_floats b)
{
#if defined(WG_FOR_AVX512)
    return _mm512_min_ps(a, b);
#elif defined(WG_FOR_AVX2)
    return _mm256_min_ps(a, b);
#else
    return wg_select(a < b, a, b);
#endif
}

WG_INLINE wg_floats wg_max(wg_floats a, wg_floats b)
{
#if defined(WG_FOR_AVX512)
    return _mm512_max_ps(a, b);
#elif defined(WG_FOR_AVX2)
    return _mm256_max_ps(a, b);
#else
    return wg_select(a > b, a, b);
#endif
}

WG_INLINE wg_floats wg_abs(wg_floats value)
{
    return (wg_floats)((wg_ints)value & INT32_MAX);
}

WG_INLINE wg_floats wg_clamp(wg_floats value, wg_floats low, wg_floats high)
{
    return wg_min(wg_max(value, low), high);
}

WG_INLINE wg_floats wg_within(wg_floats value, float low, float high)
{
    return wg_clamp(value, wg_splat(low), wg_splat(high));
}

WG_INLINE wg_floats wg_unit_clamp(wg_floats value)
{
    return wg_within(value, 0, 1);
}

WG_INLINE wg_floats wg_between(wg_floats from, wg_floats to, wg_floats share)
{
    return from + (to - from) * share;
}

/* wg_smoothstep() from 0 to 1. */
WG_INLINE wg_floats wg_ease(wg_floats share)
{
    share = wg_unit_clamp(share);
    return share * share * (3 - 2 * share);
}

WG_INLINE wg_floats wg_ease_between(float from, float to, wg_floats value)
{
    return wg_ease((value - from) * (1 / (to - from)));
}

WG_INLINE wg_floats wg_to_floats(wg_ints value)
{
    return __builtin_convertvector(value, wg_floats);
}

/* Towards zero. Processors disagree on values that do not fit, so clamp first. */
WG_INLINE wg_ints wg_to_ints(wg_floats value)
{
    return __builtin_convertvector(value, wg_ints);
}

WG_INLINE wg_ints wg_floor_to_ints(wg_floats value)
{
    wg_ints whole = wg_to_ints(value);
    return whole + (wg_to_floats(whole) > value);
}

WG_INLINE wg_floats wg_sqrt(wg_floats value)
{
    for (int lane = 0; lane < WG_LANES; lane++)
        value[lane] = __builtin_sqrtf(value[lane]);
    return value;
}

WG_INLINE wg_floats wg_gather(const float *table, wg_ints index)
{
#if defined(WG_FOR_AVX512) && defined(__OPTIMIZE__)
    return _mm512_i32gather_ps((__m512i)index, table, sizeof(float));
#else
    wg_floats result = {0};
    for (int lane = 0; lane < WG_LANES; lane++)
        result[lane] = table[index[lane]];
    return result;
#endif
}

#endif
