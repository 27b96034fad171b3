#include "space/flood.h"

typedef WG_ARRAY(uint32_t) cell_stack;

/* Notes the first cell of each run of that value, from `first` to before `end`. */
static bool note_runs(wg_context *context, const uint8_t *cells, size_t first, size_t end,
                      uint8_t old, cell_stack *waiting)
{
    if (!WG_RESERVE(context, *waiting, waiting->count + (end - first) / 2 + 2))
        return false;
    bool was_in = false;
    for (size_t cell = first; cell < end; cell++) {
        bool is_in = cells[cell] == old;
        waiting->items[waiting->count] = (uint32_t)cell;
        waiting->count += is_in & !was_in;
        was_in = is_in;
    }
    return true;
}

/* A run of a row at a time, since the order does not matter. */
size_t wg_flood_paint(wg_context *context, int width, int height, uint8_t *cells, size_t start,
                      uint8_t paint)
{
    cell_stack waiting = {0};
    size_t pitch = (size_t)width, size = pitch * (size_t)height, count = 0;
    uint8_t old = cells[start];
    bool going = WG_PUSH(context, waiting, (uint32_t)start);
    while (going && waiting.count) {
        uint32_t from = waiting.items[--waiting.count];
        if (cells[from] != old)
            continue;
        size_t row = from - from % (uint32_t)width, first = from, end = from;
        while (first > row && cells[first - 1] == old)
            cells[--first] = paint;
        while (end < row + pitch && cells[end] == old)
            cells[end++] = paint;
        count += end - first;
        going = (!row || note_runs(context, cells, first - pitch, end - pitch, old, &waiting)) &&
                (row + pitch == size ||
                 note_runs(context, cells, first + pitch, end + pitch, old, &waiting));
    }
    wg_release(context, waiting.items);
    return going ? count : 0;
}

typedef struct labelling {
    wg_flood flood;
    uint32_t *labels, none;
} labelling;

static bool hand_on(void *argument, wg_flooded from, wg_flooded to)
{
    const labelling *job = argument;
    uint32_t *label = &job->labels[wg_flood_cell(&job->flood, to)];
    if (*label != job->none)
        return false;
    *label = job->labels[wg_flood_cell(&job->flood, from)];
    return true;
}

bool wg_flood_labels(wg_context *context, int width, int height, uint32_t *labels, uint32_t none)
{
    labelling job = {{width, height}, labels, none};
    bool done = true;
    for (int y = 0; done && y < height; y++)
        for (int x = 0; done && x < width; x++)
            done = *labels++ == none || wg_flood_source(context, &job.flood, x, y);
    done = done && wg_flood_spread(context, &job.flood, hand_on, &job);
    wg_release(context, job.flood.front.items);
    return done;
}
