/* Where keys are rounded, the points themselves decide whatever the keys leave in doubt. */
#include "space/site_order.h"

#include "base/random.h"

#include <string.h>

enum { GUESSED_PIVOTS = 4, MARK_WORDS = 4 };

/* Marks first to end - 1, whose keys along some axis are at least low and below high. */
typedef struct span {
    size_t first, end;
    int32_t low, high;
} span;

/* Moves the marks below `pivot` to the front, without a branch that depends on them. */
static inline size_t partition(wg_site_mark *marks, span range, int axis, int32_t pivot)
{
    wg_site_mark *below = marks + range.first;
    for (wg_site_mark *at = below; at < marks + range.end; at++) {
        char mark[sizeof *at];
        bool moves = at->key[axis] < pivot;
        memcpy(mark, at, sizeof mark);
        memmove(at, below, sizeof mark);
        memcpy(below, mark, sizeof mark);
        below += moves;
    }
    return (size_t)(below - marks);
}

/* Quickselect. Its first pivots are guessed as if the points were evenly spread. Gives a span that
 * holds the middle only if equal keys lie on either side of it. */
static span select_middle(wg_site_mark *marks, span range, size_t middle, int axis)
{
    wg_random random = wg_random_from(middle);
    for (int round = 0; range.first < middle && middle < range.end && range.high - range.low > 1;
         round++) {
        uint32_t count = (uint32_t)(range.end - range.first);
        int32_t pivot = round < GUESSED_PIVOTS
                            ? range.low + (int32_t)((double)(range.high - range.low) *
                                                    (uint32_t)(middle - range.first) / count)
                            : marks[range.first + wg_random_below(&random, count)].key[axis];
        pivot = WG_CLAMP(pivot, range.low + 1, range.high - 1);
        size_t cut = partition(marks, range, axis, pivot);
        range = cut <= middle ? (span){cut, range.end, pivot, range.high}
                              : (span){range.first, cut, range.low, pivot};
        /* A pivot that is the least of many equal values has to be stepped over. */
        if (round >= GUESSED_PIVOTS && range.first < middle && range.low == pivot) {
            cut = partition(marks, range, axis, pivot + 1);
            range = cut < middle ? (span){cut, range.end, pivot + 1, range.high}
                                 : (span){range.first, cut, pivot, pivot + 1};
        }
    }
    return range;
}

static int exact_axis(const wg_site_marks *marks, size_t first, size_t end)
{
    wg_box box = wg_box_at(marks->points[marks->items[first].row]);
    for (size_t i = first + 1; i < end; i++)
        box = wg_box_join(box, wg_box_at(marks->points[marks->items[i].row]));
    return wg_longest_axis(&box);
}

/* Selects again among equal keys, by the bits that they leave out. */
static void break_ties(const wg_site_marks *marks, span ties, size_t middle, int axis)
{
    int32_t mask = (1 << marks->shift) - 1;
    for (size_t i = ties.first; i < ties.end; i++) {
        wg_vec3 step = wg_vec3_sub(marks->points[marks->items[i].row], marks->origin);
        marks->items[i].key[axis] = (int32_t)((int64_t)wg_coordinate(step, axis) & mask);
    }
    select_middle(marks->items, (span){ties.first, ties.end, 0, mask + 1}, middle, axis);
    for (size_t i = ties.first; i < ties.end; i++)
        marks->items[i].key[axis] = ties.low;
}

static void split_at(const wg_site_marks *marks, size_t first, size_t middle, size_t end)
{
    int32_t low[MARK_WORDS], high[MARK_WORDS], words[MARK_WORDS], size[MARK_WORDS];
    memcpy(low, &marks->items[first], sizeof low);
    memcpy(high, low, sizeof high);
    for (size_t i = first; i < end; i++) {
        memcpy(words, &marks->items[i], sizeof words);
#pragma GCC unroll 1 /* so that this loop becomes the vector, and not the outer one */
        for (int word = 0; word < MARK_WORDS; word++) {
            low[word] = WG_MIN(low[word], words[word]);
            high[word] = WG_MAX(high[word], words[word]);
        }
    }
    for (int word = 0; word < MARK_WORDS; word++)
        size[word] = high[word] - low[word];
    int axis = size[1] > size[0];
    axis = size[2] > size[axis] ? 2 : axis;
    if (marks->shift && size[axis] - WG_MAX(size[(axis + 1) % 3], size[(axis + 2) % 3]) < 2)
        axis = exact_axis(marks, first, end);
    span ties =
        select_middle(marks->items, (span){first, end, low[axis], high[axis] + 1}, middle, axis);
    if (marks->shift && ties.first < middle && middle < ties.end)
        break_ties(marks, ties, middle, axis);
}

void WG_KERNEL(wg_split_runs)(const wg_site_marks *marks, size_t begin, size_t end, size_t width,
                              size_t least)
{
    for (; width / 2 >= least; width /= 2)
        for (size_t first = begin; first + width / 2 < end; first += width)
            split_at(marks, first, first + width / 2, WG_MIN(first + width, end));
}
