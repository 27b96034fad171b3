/* Tiles are printable letters, which take six of a table's sixteen rows: few enough to look up a
 * whole vector of them in each. */
#include "space/translate.h"

#include "base/lanes.h"

void WG_KERNEL(wg_translate_bytes)(const uint8_t *from, const uint8_t *table, size_t count,
                                   uint8_t *to)
{
    size_t i = 0;
#if defined(WG_FOR_AVX512) || defined(WG_FOR_AVX2)
    enum { ROW = 16, FIRST_ROW = 2, ROWS = 6, VECTOR = 32, ZEROING = 0x70 };
    __m256i rows[ROWS];
    for (int row = 0; row < ROWS; row++)
        rows[row] = _mm256_broadcastsi128_si256(
            _mm_loadu_si128((const void *)(table + (FIRST_ROW + row) * ROW)));
    for (; i + VECTOR <= count; i += VECTOR) {
        __m256i bytes = _mm256_loadu_si256((const void *)(from + i)),
                found = _mm256_setzero_si256();
        if (_mm256_movemask_epi8(_mm256_cmpgt_epi8(_mm256_set1_epi8(FIRST_ROW * ROW), bytes)))
            break;
        /* A place beyond the row saturates to a byte with its top bit set, which looks up 0. */
        for (int row = 0; row < ROWS; row++) {
            __m256i place =
                _mm256_sub_epi8(bytes, _mm256_set1_epi8((char)((FIRST_ROW + row) * ROW)));
            found |=
                _mm256_shuffle_epi8(rows[row], _mm256_adds_epu8(place, _mm256_set1_epi8(ZEROING)));
        }
        _mm256_storeu_si256((void *)(to + i), found);
    }
#endif
    for (; i < count; i++)
        to[i] = table[from[i]];
}

void WG_KERNEL(wg_mask_zones)(const uint32_t *restrict zone, uint8_t outside, uint8_t inside,
                              size_t count, uint8_t *restrict bytes)
{
    for (size_t i = 0; i < count; i++)
        bytes[i] &= zone[i] ? inside : outside;
}

void WG_KERNEL(wg_mask_beyond)(const uint32_t *restrict squared, uint32_t within, size_t count,
                               uint8_t *restrict to)
{
    for (size_t i = 0; i < count; i++)
        to[i] = squared[i] > within;
}

void WG_KERNEL(wg_whole_roots)(const uint32_t *restrict squared, float scale, size_t count,
                               uint8_t *restrict to)
{
    for (size_t i = 0; i < count; i++)
        to[i] = (uint8_t)(scale * __builtin_sqrtf((float)(int32_t)squared[i]));
}
