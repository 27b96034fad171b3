/* Across a row, the squared distance at x is the least of column[i] + (x - i)^2 over all i.
 *
 * Where the answer is small, a window that widens until it cannot improve finds it for a whole
 * vector of cells at once, with no branch that depends on one cell. The stretches where that would
 * take too long use the lower envelope of the parabolas (Felzenszwalb and Huttenlocher), which is
 * the lower hull of the points (i, column[i] + i^2). Both are exact, so it does not matter that
 * the split between them depends on the width of the vectors. */
#include "space/distance.h"

#include "base/lanes.h"

/* The widest window that is still quicker than the hull. It grows by STRIDE between tests. */
enum { WINDOW = 6 * WG_LANES, STRIDE = 4 };
_Static_assert(WINDOW + STRIDE + WG_LANES <= WG_DISTANCE_MARGIN, "windows stay in the margin");

void WG_KERNEL(wg_distance_step)(const uint8_t *mask, const uint16_t *from, int width, int limit,
                                 uint16_t *to)
{
    uint16_t last = (uint16_t)(limit - 1);
    for (int x = 0; x < width; x++) {
        uint16_t next = (uint16_t)(WG_MIN(from[x], last) + 1);
        to[x] = mask[x] ? 0 : next;
    }
}

void WG_KERNEL(wg_distance_square)(const uint16_t *above, const uint16_t *below, int width,
                                   int32_t *squared)
{
    for (int x = 0; x < width; x++) {
        int32_t nearer = WG_MIN(above[x], below[x]);
        squared[x] = nearer * nearer;
    }
}

WG_INLINE wg_ints load(const int32_t *from)
{
    wg_ints result;
    memcpy(&result, from, sizeof result);
    return result;
}

WG_INLINE wg_ints least(wg_ints a, wg_ints b)
{
#if defined(WG_FOR_AVX512)
    return (wg_ints)_mm512_min_epi32((__m512i)a, (__m512i)b);
#elif defined(WG_FOR_AVX2)
    return (wg_ints)_mm256_min_epi32((__m256i)a, (__m256i)b);
#else
    return wg_select_ints(a < b, a, b);
#endif
}

/* A bit for each lane in which a is above b. */
WG_INLINE unsigned lanes_above(wg_ints a, wg_ints b)
{
#if defined(WG_FOR_AVX512)
    return _mm512_cmpgt_epi32_mask((__m512i)a, (__m512i)b);
#elif defined(WG_FOR_AVX2)
    return (unsigned)_mm256_movemask_ps((__m256)(a > b));
#else
    wg_ints bits = (a > b) & (wg_ints){1, 2, 4, 8};
    return (unsigned)(bits[0] | bits[1] | bits[2] | bits[3]);
#endif
}

/* Settles one vector of cells, unless its window would have to be too wide. */
WG_INLINE bool try_window(const int32_t *column, int32_t *squared)
{
    wg_ints best = load(column);
    for (int reach = 1; lanes_above(best, (wg_ints){0} + reach * reach); reach += STRIDE) {
        if (reach > WINDOW)
            return false;
        for (int k = reach; k < reach + STRIDE; k++)
            best = least(best, least(load(column - k), load(column + k)) + k * k);
    }
    memcpy(squared, &best, sizeof best);
    return true;
}

/* Lists the columns from begin to end - 1 that could be on the hull: those within the limit, and
 * not on or above the chord between their like at a few distances to each side. */
WG_INLINE int list_candidates(const int32_t *column, int begin, int end, int32_t far, int32_t *list)
{
    int count = 0;
    for (int x = begin; x < end; x += WG_LANES) {
        wg_ints own = load(column + x);
        unsigned alive = lanes_above((wg_ints){0} + far, own);
        for (int k = 1; alive && k <= 16; k *= 4) {
            /* A column at the limit may be a margin, whose chord proves nothing. */
            wg_ints left = load(column + x - k), right = load(column + x + k);
            wg_ints chord = (wg_ints)(((wg_uints)left + (wg_uints)right + 1) >> 1) + k * k;
            alive &= lanes_above(wg_select_ints((left < far) & (right < far), chord, own + 1), own);
        }
        for (; alive; alive &= alive - 1)
            list[count++] = x + __builtin_ctz(alive);
    }
    return count;
}

/* Reduces the list to the hull, and gives each of its points' heights. */
WG_INLINE int keep_hull(const int32_t *column, int32_t *list, int count, int32_t *height)
{
    int kept = 0;
    for (int i = 0; i < count; i++) {
        int32_t x = list[i], lifted = column[x] + x * x;
        while (kept > 1 &&
               (int64_t)(height[kept - 1] - height[kept - 2]) * (x - list[kept - 1]) >=
                   (int64_t)(lifted - height[kept - 1]) * (list[kept - 1] - list[kept - 2]))
            kept--;
        list[kept] = x;
        height[kept++] = lifted;
    }
    return kept;
}

/* The first cell that the next point of the hull takes over from each. A quotient of numbers below
 * 2^31 and 2^16 is never so near a whole number that a double rounds it across. */
WG_INLINE void find_ends(const int32_t *restrict list, const int32_t *restrict height, int count,
                         int32_t *restrict until)
{
    for (int i = 0; i + 1 < count; i++)
        until[i] =
            (int32_t)((double)(height[i + 1] - height[i]) / (2 * (list[i + 1] - list[i])) + 1);
    until[count - 1] = INT32_MAX;
}

/* Settles cells from `begin` to the end of the row. */
static void use_hull(const int32_t *column, int begin, int width, int32_t far, int32_t *work,
                     int32_t *squared)
{
    int room = width + WG_MAX_LANES;
    int32_t *list = work, *height = work + room, *until = work + 2 * room;
    /* Nothing further left than the nearest to the cell before can be nearest from here on. */
    int first = begin ? WG_MAX(0, begin - 2 - (int)__builtin_sqrt(squared[begin - 1])) : 0;
    int count = keep_hull(column, list, list_candidates(column, first, width, far, list), height);
    if (!count) {
        for (int x = begin; x < width; x++)
            squared[x] = far;
        return;
    }
    find_ends(list, height, count, until);
    for (int i = 0, x = begin; x < width; i++) {
        int end = WG_CLAMP(until[i], x, width);
        int32_t base = column[list[i]];
        do {
            wg_ints offset = wg_lane_numbers() + (x - list[i]);
            wg_ints value = least(offset * offset + base, (wg_ints){0} + far);
            memcpy(squared + x, &value, sizeof value);
            x += WG_LANES;
        } while (x < end);
        x = end;
    }
}

void WG_KERNEL(wg_distance_across)(const int32_t *column, int width, int limit, int32_t *work,
                                   int32_t *squared)
{
    for (int x = 0; x < width; x += WG_LANES) {
        if (!try_window(column + x, squared + x)) {
            use_hull(column, x, width, limit * limit, work, squared);
            return;
        }
    }
}
