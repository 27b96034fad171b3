/* The exact Euclidean distance field: distances along columns first, then across each row.
 *
 * The grid is cut into bands of rows. A first pass finds how far each column's nearest cell lies
 * above and below every band. After it a band needs nothing from any other, and all its work stays
 * in the cache. */
#include "space/distance.h"

#include "base/parallel.h"
#include "space/grid.h"

#include <string.h>

enum { BAND_ROWS = 32, CHUNK_CELLS = 1 << 19 };

typedef struct field {
    wg_mask mask;
    int limit;
    size_t bands;
    /* By band and column: the distance at the row just above the band looking up, and at the row
     * just below it looking down. */
    uint16_t *above, *below;
    wg_distance_visit *visit;
    void *argument;
} field;

static int rows_of(const field *job, size_t band)
{
    return WG_MIN(BAND_ROWS, job->mask.height - (int)band * BAND_ROWS);
}

static const uint8_t *mask_row(const field *job, size_t band, int row)
{
    return job->mask.cell + (band * BAND_ROWS + (size_t)row) * (size_t)job->mask.width;
}

static void fill_row(uint16_t *row, size_t width, int value)
{
    for (size_t x = 0; x < width; x++)
        row[x] = (uint16_t)value;
}

/* What each band's own cells mean to the bands next to it. */
static bool look_through_bands(wg_context *worker, void *argument, size_t begin, size_t end)
{
    const field *job = argument;
    int width = job->mask.width;
    for (size_t band = begin; band < end; band++) {
        uint16_t *down = job->above + (band + 1) * (size_t)width;
        uint16_t *up = job->below + band * (size_t)width;
        int rows = rows_of(job, band), reach = WG_MIN(rows, job->limit);
        fill_row(down, (size_t)width, job->limit);
        fill_row(up, (size_t)width, job->limit);
        for (int row = 0; row < reach; row++) {
            const uint8_t *low = mask_row(job, band, rows - reach + row);
            const uint8_t *high = mask_row(job, band, reach - 1 - row);
            WG_DISPATCH(worker, wg_distance_step)(low, down, width, job->limit, down);
            WG_DISPATCH(worker, wg_distance_step)(high, up, width, job->limit, up);
        }
    }
    return true;
}

static void carry_row(const uint16_t *from, int rows, size_t width, uint16_t *to)
{
    for (size_t x = 0; x < width; x++)
        to[x] = (uint16_t)WG_MIN(to[x], from[x] + rows);
}

/* Afterwards row b of `above` serves band b, and row b + 1 of `below`. */
static void carry_between_bands(const field *job)
{
    size_t width = (size_t)job->mask.width;
    fill_row(job->above, width, job->limit);
    fill_row(job->below + job->bands * width, width, job->limit);
    if (job->limit <= BAND_ROWS)
        return;
    for (size_t band = 0; band < job->bands; band++)
        carry_row(job->above + band * width, BAND_ROWS, width, job->above + (band + 1) * width);
    for (size_t band = job->bands; band-- > 0;)
        carry_row(job->below + (band + 1) * width, BAND_ROWS, width, job->below + band * width);
}

static bool finish_bands(wg_context *worker, void *argument, size_t begin, size_t end)
{
    const field *job = argument;
    int width = job->mask.width, limit = job->limit;
    size_t room = (size_t)width + WG_MAX_LANES, padded = (size_t)width + 2 * WG_DISTANCE_MARGIN;
    uint16_t *below = WG_NEW(worker, uint16_t, (size_t)width * BAND_ROWS);
    int32_t *column = WG_NEW(worker, int32_t, padded);
    int32_t *work = WG_NEW(worker, int32_t, 3 * room), *squared = WG_NEW(worker, int32_t, room);
    if (!below || !column || !work || !squared)
        return false;
    for (size_t x = 0; x < padded; x++)
        column[x] = limit * limit;
    column += WG_DISTANCE_MARGIN;

    for (size_t band = begin; band < end; band++) {
        int rows = rows_of(job, band);
        const uint16_t *from = job->below + (band + 1) * (size_t)width;
        for (int row = rows - 1; row >= 0; row--) {
            uint16_t *to = below + row * width;
            WG_DISPATCH(worker, wg_distance_step)(mask_row(job, band, row), from, width, limit, to);
            from = to;
        }
        uint16_t *above = job->above + band * (size_t)width;
        for (int row = 0; row < rows; row++) {
            const uint8_t *cells = mask_row(job, band, row);
            WG_DISPATCH(worker, wg_distance_step)(cells, above, width, limit, above);
            WG_DISPATCH(worker, wg_distance_square)(above, below + row * width, width, column);
            WG_DISPATCH(worker, wg_distance_across)(column, width, limit, work, squared);
            if (!job->visit(worker, job->argument, (int)band * BAND_ROWS + row,
                            (const uint32_t *)squared))
                return false;
        }
    }
    return true;
}

bool wg_distance_rows(wg_context *context, wg_mask mask, int limit, wg_distance_visit *visit,
                      void *argument)
{
    size_t width = (size_t)mask.width, bands = ((size_t)mask.height + BAND_ROWS - 1) / BAND_ROWS;
    size_t grain = WG_MAX(1, CHUNK_CELLS / (width * BAND_ROWS));
    field job = {mask, WG_CLAMP(limit, 1, WG_NO_LIMIT), bands, NULL, NULL, visit, argument};
    job.above = WG_NEW(context, uint16_t, 2 * (bands + 1) * width);
    if (!job.above)
        return false;
    job.below = job.above + (bands + 1) * width;
    if (!wg_parallel(context, bands, grain, look_through_bands, &job))
        return false;
    carry_between_bands(&job);
    bool done = wg_parallel(context, bands, grain, finish_bands, &job);
    wg_release(context, job.above);
    return done;
}

typedef struct whole_field {
    uint32_t *squared;
    size_t width;
} whole_field;

static bool keep_row(wg_context *worker, void *argument, int y, const uint32_t *squared)
{
    (void)worker;
    const whole_field *whole = argument;
    memcpy(whole->squared + (size_t)y * whole->width, squared, whole->width * sizeof *squared);
    return true;
}

bool wg_distance_field(wg_context *context, wg_mask mask, int limit, uint32_t *squared)
{
    whole_field whole = {squared, (size_t)mask.width};
    return wg_distance_rows(context, mask, limit, keep_row, &whole);
}
