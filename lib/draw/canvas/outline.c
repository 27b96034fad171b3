/* A ring follows the cells' sides with its region on the right, and is then blurred. The blur is
 * the same in both directions, so two regions agree on the border that they share. */
#include "draw/canvas/outline.h"

#include "base/sort.h"

enum { BLUR_PASSES = 9, SHORTEST_RING = 10 /* sides; anything less is a speck */ };

/* Heading east, south, west and north. */
static const int step_x[4] = {1, 0, -1, 0}, step_y[4] = {0, 1, 0, -1};

static void blur(wg_point *ring, size_t count)
{
    for (int pass = 0; pass < BLUR_PASSES; pass++) {
        wg_point before = ring[count - 1], first = ring[0];
        for (size_t index = 0; index < count; index++) {
            wg_point here = ring[index], after = index + 1 < count ? ring[index + 1] : first;
            ring[index] =
                (wg_point){(before.x + after.x + here.x) / 3, (before.y + after.y + here.y) / 3};
            before = here;
        }
    }
}

/* Starts along the top of the cell, and marks each top side that it passes as done. */
static bool trace_ring(wg_context *context, const wg_patchwork *patches, size_t start, bool *done,
                       wg_outlines *outlines)
{
    uint32_t label = patches->label[start];
    size_t first = outlines->points.count;
    int x = (int)(start % (size_t)patches->columns), y = (int)(start / (size_t)patches->columns);
    for (int heading = 0;;) {
        size_t cell = (size_t)y * (size_t)patches->columns + (size_t)x;
        if (heading == 0 && done[cell])
            break;
        done[cell] |= heading == 0;
        int left = (heading + 3) % 4, ahead_x = x + step_x[heading], ahead_y = y + step_y[heading];
        wg_point middle = {((float)x + 0.5f + 0.5f * (float)step_x[left]) * patches->cell,
                           ((float)y + 0.5f + 0.5f * (float)step_y[left]) * patches->cell};
        if (!WG_PUSH(context, outlines->points, middle) ||
            !WG_PUSH(context, outlines->across,
                     wg_patch_label(patches, x + step_x[left], y + step_y[left])))
            return false;
        if (wg_patch_label(patches, ahead_x, ahead_y) != label) {
            heading = (heading + 1) % 4;
            continue;
        }
        x = ahead_x;
        y = ahead_y;
        if (wg_patch_label(patches, x + step_x[left], y + step_y[left]) == label) {
            x += step_x[left];
            y += step_y[left];
            heading = left;
        }
    }
    size_t count = outlines->points.count - first, kept = count < SHORTEST_RING ? 0 : count / 2;
    blur(outlines->points.items + first, count);
    for (size_t index = 0; index < kept; index++) {
        outlines->points.items[first + index] = outlines->points.items[first + 2 * index];
        outlines->across.items[first + index] = outlines->across.items[first + 2 * index];
    }
    outlines->points.count = outlines->across.count = first + kept;
    return !kept || (WG_PUSH(context, outlines->ends, first + kept) &&
                     WG_PUSH(context, outlines->labels, label));
}

bool wg_outlines_trace(wg_context *context, const wg_patchwork *patches, wg_outlines *outlines)
{
    size_t columns = (size_t)patches->columns, cells = columns * (size_t)patches->rows;
    WG_ARRAY(uint64_t) tops = {0};
    bool *done = WG_NEW(context, bool, cells);
    *outlines = (wg_outlines){0};
    if (!done)
        return false;
    for (size_t cell = 0; cell < cells; cell++) {
        uint32_t label = patches->label[cell];
        if (label && (cell < columns || patches->label[cell - columns] != label) &&
            !WG_PUSH(context, tops, (uint64_t)label << 32 | cell))
            return false;
    }
    if (!wg_sort(context, tops.items, NULL, tops.count))
        return false;
    for (size_t index = 0; index < tops.count; index++) {
        uint32_t cell = (uint32_t)tops.items[index];
        if (!done[cell] && !trace_ring(context, patches, cell, done, outlines))
            return false;
    }
    wg_release(context, tops.items);
    wg_release(context, done);
    return true;
}

static size_t ring_start(const wg_outlines *outlines, size_t ring)
{
    return ring ? outlines->ends.items[ring - 1] : 0;
}

void wg_outlines_fill(wg_canvas *canvas, const wg_outlines *outlines, const wg_colour *colours)
{
    size_t *ends = WG_NEW(canvas->context, size_t, outlines->ends.count);
    for (size_t ring = 0; ends && ring < outlines->ends.count;) {
        uint32_t label = outlines->labels.items[ring];
        size_t first = ring_start(outlines, ring), count = 0;
        for (; ring < outlines->ends.count && outlines->labels.items[ring] == label; ring++)
            ends[count++] = outlines->ends.items[ring] - first;
        wg_fill_rings(canvas, outlines->points.items + first, ends, count, colours[label]);
    }
    wg_release(canvas->context, ends);
}

void wg_outlines_stroke(wg_canvas *canvas, const wg_outlines *outlines, wg_pen pen)
{
    pen.closed = true;
    for (size_t ring = 0; ring < outlines->ends.count; ring++) {
        size_t first = ring_start(outlines, ring);
        wg_stroke(canvas, outlines->points.items + first, outlines->ends.items[ring] - first, pen);
    }
}

void wg_outlines_stroke_borders(wg_canvas *canvas, const wg_outlines *outlines, wg_pen pen)
{
    for (size_t ring = 0; ring < outlines->ends.count; ring++) {
        size_t from = ring_start(outlines, ring), end = outlines->ends.items[ring];
        for (size_t at = from; at <= end; at++) {
            if (at < end && outlines->across.items[at] > outlines->labels.items[ring])
                continue;
            if (at > from + 1)
                wg_stroke(canvas, outlines->points.items + from, at - from, pen);
            from = at + 1;
        }
    }
}
