#include "draw/png/filter.h"

#include "base/lanes.h"

void WG_KERNEL(wg_png_pack)(wg_png_kind kind, const void *samples, size_t width,
                            uint8_t *restrict bytes)
{
    if (kind == WG_PNG_RGB) {
        const uint8_t *colours = samples;
        size_t x = 0;
#if defined(WG_FOR_AVX2) || defined(WG_FOR_AVX512)
        const __m128i order = _mm_setr_epi8(0, 1, 2, 4, 5, 6, 8, 9, 10, 12, 13, 14, 0, 0, 0, 0);
        for (; x + 6 <= width; x += 4)
            _mm_storeu_si128(
                (void *)(bytes + 3 * x),
                _mm_shuffle_epi8(_mm_loadu_si128((const void *)(colours + 4 * x)), order));
#endif
        /* Each pixel overwrites the last one's opacity. */
        for (; x + 1 < width; x++)
            memcpy(bytes + 3 * x, colours + 4 * x, 4);
        memcpy(bytes + 3 * (width - 1), colours + 4 * (width - 1), 3);
    } else if (kind == WG_PNG_GREY16) {
        const uint16_t *greys = samples;
        for (size_t x = 0; x < width; x++) {
            bytes[2 * x] = (uint8_t)(greys[x] >> 8);
            bytes[2 * x + 1] = (uint8_t)greys[x];
        }
    } else {
        memcpy(bytes, samples, kind == WG_PNG_RGBA ? 4 * width : width);
    }
}

/* The predictor is whichever neighbour is nearest to left + up - corner. That is the greater of
 * left and up when the corner lies in the lowest third between them, or below; the lesser in the
 * highest third, or above; and the corner itself in the middle. */
void WG_KERNEL(wg_png_paeth)(const uint8_t *row, const uint8_t *above, size_t size, size_t step,
                             uint8_t *restrict filtered)
{
    const uint8_t *lefts = row - step, *corners = above - step;
    for (size_t at = 0; at < size; at++) {
        uint8_t left = lefts[at], up = above[at], corner = corners[at];
        uint8_t low = WG_MIN(left, up), high = WG_MAX(left, up);
        uint8_t over = (uint8_t)(WG_MAX(corner, low) - low);
        uint8_t under = (uint8_t)(WG_MAX(high, corner) - corner);
        uint8_t half_over = over >> 1, half_under = under >> 1;
        uint8_t predicted = under <= half_over ? low : corner;
        predicted = over <= half_under ? high : predicted;
        filtered[at] = (uint8_t)(row[at] - predicted);
    }
}

/* Each column of a run of rows is summed by itself, in whole numbers, so the width of the vectors
 * changes nothing. */
uint32_t WG_KERNEL(wg_adler32)(const uint8_t *bytes, size_t size)
{
    enum { COLUMNS = 32, MOST_ROWS = 2048 }; /* few enough that 32 bits hold a column's sums */
    uint64_t sum = 1, weighted = 0;
    while (size >= COLUMNS) {
        size_t rows = WG_MIN(size / COLUMNS, MOST_ROWS);
        uint32_t sums[COLUMNS] = {0}, running[COLUMNS] = {0};
        for (size_t row = 0; row < rows; row++, bytes += COLUMNS) {
            for (size_t column = 0; column < COLUMNS; column++) {
                sums[column] += bytes[column];
                running[column] += sums[column];
            }
        }
        weighted += sum * rows * COLUMNS;
        for (size_t column = 0; column < COLUMNS; column++) {
            sum += sums[column];
            weighted += (uint64_t)running[column] * COLUMNS - (uint64_t)sums[column] * column;
        }
        sum %= WG_ADLER_BASE;
        weighted %= WG_ADLER_BASE;
        size -= rows * COLUMNS;
    }
    for (size_t at = 0; at < size; at++) {
        sum += bytes[at];
        weighted += sum;
    }
    return (uint32_t)(weighted % WG_ADLER_BASE << 16 | sum % WG_ADLER_BASE);
}
