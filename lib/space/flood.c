#include "space/flood.h"

typedef struct painting {
    wg_flood flood;
    uint8_t *cells, old, paint;
    size_t count;
} painting;

static bool paint_cell(void *argument, wg_flooded from, wg_flooded to)
{
    (void)from;
    painting *job = argument;
    uint8_t *cell = &job->cells[wg_flood_cell(&job->flood, to)];
    if (*cell != job->old)
        return false;
    *cell = job->paint;
    job->count++;
    return true;
}

size_t wg_flood_paint(wg_context *context, int width, int height, uint8_t *cells, size_t start,
                      uint8_t paint)
{
    painting job = {{width, height}, cells, cells[start], paint, 1};
    cells[start] = paint;
    bool done = wg_flood_source(context, &job.flood, (int)(start % (size_t)width),
                                (int)(start / (size_t)width)) &&
                wg_flood_spread(context, &job.flood, paint_cell, &job);
    wg_release(context, job.flood.front.items);
    return done ? job.count : 0;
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
