/* Signed integers of 128 bits, for hosts of any word size. Sums and products wrap. */
#ifndef WG_SPACE_WIDE_H
#define WG_SPACE_WIDE_H

#include <stdbool.h>
#include <stdint.h>

/* In two's complement. */
typedef struct wg_wide {
    uint64_t low, high;
} wg_wide;

static inline wg_wide wg_wide_from(int64_t value)
{
    return (wg_wide){(uint64_t)value, value < 0 ? UINT64_MAX : 0};
}

static inline wg_wide wg_wide_add(wg_wide a, wg_wide b)
{
    uint64_t low = a.low + b.low;
    return (wg_wide){low, a.high + b.high + (low < a.low)};
}

static inline wg_wide wg_wide_sub(wg_wide a, wg_wide b)
{
    return (wg_wide){a.low - b.low, a.high - b.high - (a.low < b.low)};
}

static inline wg_wide wg_wide_times(wg_wide a, int64_t factor)
{
    wg_wide b = wg_wide_from(factor);
    uint64_t a0 = (uint32_t)a.low, a1 = a.low >> 32, b0 = (uint32_t)b.low, b1 = b.low >> 32;
    uint64_t first = a1 * b0 + (a0 * b0 >> 32), second = a0 * b1 + (uint32_t)first;
    uint64_t carried = a1 * b1 + (first >> 32) + (second >> 32);
    return (wg_wide){a.low * b.low, carried + a.high * b.low + a.low * b.high};
}

static inline int wg_wide_sign(wg_wide value)
{
    return value.high >> 63 ? -1 : (value.high | value.low) != 0;
}

/* The sign of a - b, which must not wrap. */
static inline int wg_wide_compare(wg_wide a, wg_wide b)
{
    return wg_wide_sign(wg_wide_sub(a, b));
}

/* Rounded once, to the nearest. */
static inline double wg_wide_to_double(wg_wide value)
{
    bool negative = wg_wide_sign(value) < 0;
    wg_wide size = negative ? wg_wide_sub(wg_wide_from(0), value) : value;
    double result = (double)size.low;
    if (size.high) {
        /* The bits that are shifted out only break ties, so one bit stands for them all. */
        int shift = 64 - __builtin_clzll(size.high);
        uint64_t top = size.high << (64 - shift) | size.low >> (shift - 1) >> 1;
        top |= size.low << (64 - shift) != 0;
        result = (double)top * 2 * (double)(UINT64_C(1) << (shift - 1));
    }
    return negative ? -result : result;
}

#endif
