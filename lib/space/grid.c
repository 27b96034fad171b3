/* Masks and their connected parts.
 *
 * Parts are found among runs, the unbroken stretches of a row: runs that overlap in neighbouring
 * rows are joined. The work then follows the length of the mask's outline more than its area. */
#include "space/grid.h"

#include "base/parallel.h"
#include "base/sets.h"
#include "space/translate.h"

#include <string.h>

enum { CHUNK_CELLS = 1 << 19 };

typedef struct translation {
    const uint8_t *from, *table;
    uint8_t *to;
} translation;

static bool translate_cells(wg_context *worker, void *argument, size_t begin, size_t end)
{
    const translation *job = argument;
    WG_DISPATCH(worker, wg_translate_bytes)
    (job->from + begin, job->table, end - begin, job->to + begin);
    return true;
}

bool wg_grid_translate(wg_context *context, const uint8_t *from, const uint8_t table[256],
                       size_t count, uint8_t *to)
{
    translation job = {from, table, to};
    return wg_parallel(context, count, CHUNK_CELLS, translate_cells, &job);
}

typedef struct runs {
    wg_mask mask;
    uint32_t *first; /* row y has runs first[y] to first[y + 1] - 1 */
    uint64_t *turns; /* by row, in `words` words: a bit where a run begins or has ended */
    size_t words;
    uint16_t *edge; /* run r reaches from edge[2r] to just before edge[2r + 1] */
    uint32_t *part; /* by run */
    uint32_t *label;
} runs;

/* A bit for each of eight cells, the first lowest. */
static uint64_t eight_bits(const uint8_t *cell)
{
    const uint64_t low = UINT64_C(0x7f7f7f7f7f7f7f7f);
    uint64_t word = (uint64_t)cell[0] | (uint64_t)cell[1] << 8 | (uint64_t)cell[2] << 16 |
                    (uint64_t)cell[3] << 24 | (uint64_t)cell[4] << 32 | (uint64_t)cell[5] << 40 |
                    (uint64_t)cell[6] << 48 | (uint64_t)cell[7] << 56;
    uint64_t tops = (((word & low) + low) | word) & ~low;
    return tops * UINT64_C(0x0002040810204081) >> 56;
}

/* Marks the places where the rows' runs begin and end, and counts the runs. */
static bool scan_rows(wg_context *worker, void *argument, size_t begin, size_t end)
{
    (void)worker;
    const runs *all = argument;
    int width = all->mask.width;
    for (size_t y = begin; y < end; y++) {
        const uint8_t *row = all->mask.cell + y * (size_t)width;
        uint64_t *turns = all->turns + y * all->words, before = 0;
        uint32_t count = 0;
        for (int x = 0; x <= width; x += 64, turns++) {
            uint64_t bits = 0;
            int span = WG_MIN(64, width - x), bit = 0;
            for (; bit + 8 <= span; bit += 8)
                bits |= eight_bits(row + x + bit) << bit;
            for (; bit < span; bit++)
                bits |= (uint64_t)(row[x + bit] != 0) << bit;
            *turns = bits ^ (bits << 1 | before);
            before = bits >> 63;
            count += (uint32_t)__builtin_popcountll(*turns);
        }
        all->first[y + 1] = count / 2;
    }
    return true;
}

static bool list_edges(wg_context *worker, void *argument, size_t begin, size_t end)
{
    (void)worker;
    const runs *all = argument;
    uint16_t *edge = all->edge + 2 * (size_t)all->first[begin];
    for (size_t y = begin; y < end; y++)
        for (size_t word = 0; word < all->words; word++)
            for (uint64_t turns = all->turns[y * all->words + word]; turns; turns &= turns - 1)
                *edge++ = (uint16_t)(64 * word + (size_t)__builtin_ctzll(turns));
    return true;
}

static void join_rows(const runs *all, int y)
{
    size_t upper = all->first[y - 1], lower = all->first[y];
    size_t upper_end = lower, lower_end = all->first[y + 1];
    while (upper < upper_end && lower < lower_end) {
        const uint16_t *a = all->edge + 2 * upper, *b = all->edge + 2 * lower;
        if (a[0] < b[1] && b[0] < a[1])
            wg_sets_join(all->part, (uint32_t)upper, (uint32_t)lower);
        bool upper_ends_first = a[1] < b[1];
        upper += upper_ends_first;
        lower += !upper_ends_first;
    }
}

/* A run's parent comes before it, so one pass turns parents into numbers. */
static uint32_t number_parts(uint32_t *part, uint32_t run_count)
{
    uint32_t count = 0;
    for (uint32_t run = 0; run < run_count; run++)
        part[run] = part[run] == run ? ++count : part[part[run]];
    return count;
}

/* It may run on past `end`, as far as the row does, so that short runs all take the same steps. */
static inline void fill_labels(uint32_t *row, size_t begin, size_t end, size_t width,
                               uint32_t label)
{
    enum { GROUP = 8 };
    for (; begin < end && begin + GROUP <= width; begin += GROUP)
        for (size_t i = 0; i < GROUP; i++)
            row[begin + i] = label;
    for (; begin < end; begin++)
        row[begin] = label;
}

static bool label_rows(wg_context *worker, void *argument, size_t begin, size_t end)
{
    (void)worker;
    const runs *all = argument;
    size_t width = (size_t)all->mask.width;
    for (size_t y = begin; y < end; y++) {
        uint32_t *row = all->label + y * width;
        size_t done = 0;
        for (size_t run = all->first[y]; run < all->first[y + 1]; run++) {
            fill_labels(row, done, all->edge[2 * run], width, 0);
            done = all->edge[2 * run + 1];
            fill_labels(row, all->edge[2 * run], done, width, all->part[run]);
        }
        memset(row + done, 0, (width - done) * sizeof *row);
    }
    return true;
}

static bool find_parts(wg_context *context, runs *all, uint32_t *count)
{
    size_t height = (size_t)all->mask.height, grain = CHUNK_CELLS / (size_t)all->mask.width;
    all->first = WG_NEW(context, uint32_t, height + 1);
    all->words = (size_t)all->mask.width / 64 + 1;
    all->turns = WG_NEW(context, uint64_t, height * all->words);
    if (!all->first || !all->turns || !wg_parallel(context, height, grain, scan_rows, all))
        return false;
    for (size_t y = 0; y < height; y++)
        all->first[y + 1] += all->first[y];
    uint32_t run_count = all->first[height];
    all->edge = WG_NEW(context, uint16_t, 2 * (size_t)run_count + 1);
    all->part = wg_sets_new(context, run_count);
    if (!all->edge || !all->part || !wg_parallel(context, height, grain, list_edges, all))
        return false;
    for (int y = 1; y < all->mask.height; y++)
        join_rows(all, y);
    *count = number_parts(all->part, run_count);
    return !all->label || wg_parallel(context, height, grain, label_rows, all);
}

bool wg_grid_components(wg_context *context, wg_mask mask, uint32_t *label, uint32_t *count)
{
    wg_scope scope = wg_scope_open(context);
    runs all = {.mask = mask, .label = label};
    bool done = find_parts(context, &all, count);
    wg_scope_close(context, scope);
    return done;
}
