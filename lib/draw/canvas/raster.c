/* Polygons are filled row by row: each edge adds the exact area that it cuts from a pixel, and a
 * running sum along the row gives the cover. Strokes are unions of capsules, kept in a mask as
 * the greatest cover so far; a list of the spans touched lets it be painted and cleared at the
 * cost of the stroke, not of its bounding box. */
#include "draw/canvas/raster.h"

enum { ROWS_BETWEEN_POLLS = 128 };

/* Held within 0..limit; NaN gives 0. */
static int pixel_within(double position, int limit)
{
    return position > 0 ? (position < limit ? (int)position : limit) : 0;
}

static bool is_finite(wg_point point)
{
    return isfinite(point.x) && isfinite(point.y);
}

static void add_edge(wg_raster *raster, wg_point from, wg_point to, wg_span *rows)
{
    wg_point upper = from.y < to.y ? from : to, lower = from.y < to.y ? to : from;
    if (!is_finite(from) || !is_finite(to) || from.y == to.y || lower.y <= 0 ||
        upper.y >= (float)raster->image->height)
        return;
    int row = pixel_within(upper.y, raster->image->height);
    double slope = ((double)lower.x - upper.x) / ((double)lower.y - upper.y);
    wg_edge edge = {upper.y, lower.y, upper.x, slope, from.y < to.y ? 1 : -1, raster->starts[row]};
    if (!WG_PUSH(&raster->memory, raster->edges, edge))
        return;
    raster->starts[row] = (uint32_t)raster->edges.count;
    rows->begin = WG_MIN(rows->begin, row);
    rows->end = WG_MAX(rows->end, pixel_within(ceil(lower.y), raster->image->height));
}

/* Adds the part of an edge that lies in the span's row, and widens the span to hold it. */
static void cut_row(float *cover, int width, const wg_edge *edge, wg_span *span)
{
    double top = WG_MAX(edge->top, span->y), bottom = WG_MIN(edge->bottom, span->y + 1);
    double upper = edge->x + (top - edge->top) * edge->slope;
    double lower = edge->x + (bottom - edge->top) * edge->slope;
    double left = WG_MIN(upper, lower), right = WG_MAX(upper, lower);
    double rise = (bottom - top) * edge->winding;
    int first = pixel_within(left, width), last = pixel_within(right, width);
    span->begin = WG_MIN(span->begin, first);
    span->end = WG_MAX(span->end, last + 1);
    if (first == last && (left >= 0 || right <= 0)) {
        double inside = WG_CLAMP((left + right) / 2 - first, 0, 1);
        cover[first] += (float)(rise * (1 - inside));
        cover[first + 1] += (float)(rise * inside);
        return;
    }
    double rise_per_pixel = rise / (right - left);
    if (left < 0)
        cover[0] += (float)(-left * rise_per_pixel);
    for (int x = first; x <= last && x < width; x++) {
        double from = WG_MAX(left, x), to = WG_MIN(right, x + 1);
        double part = (to - from) * rise_per_pixel, inside = (from + to) / 2 - x;
        cover[x] += (float)(part * (1 - inside));
        cover[x + 1] += (float)(part * inside);
    }
}

static void paint_row(wg_raster *raster, wg_span span, wg_colour colour)
{
    float *cover = raster->cover, sum = 0;
    wg_colour *pixels = wg_pixel(raster->image, 0, span.y);
    unsigned share = 0;
    for (int x = span.begin; x <= span.end; x++) {
        if (cover[x] != 0) {
            sum += cover[x];
            cover[x] = 0;
            share = wg_channel(fabsf(sum) * 255);
        }
        if (share == 0 || x >= raster->image->width)
            continue;
        if (share == 255 && colour.alpha == 255)
            pixels[x] = colour;
        else
            wg_blend(&pixels[x], colour, share);
    }
}

static void fill_row(wg_raster *raster, int y, wg_colour colour)
{
    for (uint32_t edge = raster->starts[y]; edge; edge = raster->edges.items[edge - 1].next)
        raster->active.items[raster->active.count++] = edge - 1;
    raster->starts[y] = 0;
    wg_span span = {y, raster->image->width + 1, 0};
    size_t kept = 0;
    for (size_t at = 0; at < raster->active.count; at++) {
        const wg_edge *edge = &raster->edges.items[raster->active.items[at]];
        cut_row(raster->cover, raster->image->width, edge, &span);
        if (edge->bottom > y + 1)
            raster->active.items[kept++] = raster->active.items[at];
    }
    raster->active.count = kept;
    paint_row(raster, span, colour);
}

void wg_raster_rings(wg_raster *raster, const wg_point *points, const size_t *ends, size_t rings,
                     wg_colour colour)
{
    if (!raster->cover) {
        raster->cover = WG_NEW(&raster->memory, float, (size_t)raster->image->width + 2);
        raster->starts = WG_NEW(&raster->memory, uint32_t, (size_t)raster->image->height);
    }
    if (!raster->cover || !raster->starts)
        return;
    wg_span rows = {0, raster->image->height, 0};
    raster->edges.count = raster->active.count = 0;
    for (size_t ring = 0, first = 0; ring < rings; first = ends[ring++])
        for (size_t at = first; at < ends[ring]; at++)
            add_edge(raster, points[at], points[at + 1 < ends[ring] ? at + 1 : first], &rows);
    if (!WG_RESERVE(&raster->memory, raster->active, raster->edges.count + 1))
        return;
    for (int y = rows.begin; y < rows.end; y++) {
        if ((y - rows.begin + 1) % ROWS_BETWEEN_POLLS == 0 &&
            !wg_progress(&raster->memory, NULL, 0, 0))
            return;
        fill_row(raster, y, colour);
    }
}

typedef struct capsule {
    wg_point from, along;
    float radius, growth, reach, inverse_square;
} capsule;

/* The pixels of a row that the capsule may touch. */
static wg_span capsule_span(const capsule *shape, int y, int width)
{
    float low = 0, high = 1, rise = (float)y + 0.5f - shape->from.y;
    if (fabsf(shape->along.y) > 1) {
        low = wg_saturate((rise - shape->reach) / shape->along.y);
        high = wg_saturate((rise + shape->reach) / shape->along.y);
    }
    float one = shape->from.x + low * shape->along.x, other = shape->from.x + high * shape->along.x;
    return (wg_span){y, pixel_within(WG_MIN(one, other) - shape->reach + 0.5f, width),
                     pixel_within(WG_MAX(one, other) + shape->reach + 0.5f, width)};
}

static void trace_span(const capsule *shape, wg_span span, uint8_t *mask)
{
    float down = (float)span.y + 0.5f - shape->from.y;
    for (int x = span.begin; x < span.end; x++) {
        float right = (float)x + 0.5f - shape->from.x;
        float share =
            wg_saturate((right * shape->along.x + down * shape->along.y) * shape->inverse_square);
        float off_x = right - share * shape->along.x, off_y = down - share * shape->along.y;
        float distance = sqrtf(off_x * off_x + off_y * off_y);
        float radius = shape->radius + share * shape->growth;
        /* A line thinner than a pixel covers no more of one than its width. */
        uint8_t cover = wg_channel(WG_MIN(radius + 0.5f - distance, 2 * radius) * 255);
        mask[x] = WG_MAX(mask[x], cover);
    }
}

void wg_raster_trace(wg_raster *raster, wg_point from, float from_radius, wg_point to,
                     float to_radius)
{
    size_t width = (size_t)raster->image->width;
    if (!raster->mask)
        raster->mask = WG_NEW(&raster->memory, uint8_t, width * (size_t)raster->image->height);
    if (!raster->mask || !is_finite(from) || !is_finite(to))
        return;
    capsule shape = {from,
                     {to.x - from.x, to.y - from.y},
                     from_radius,
                     to_radius - from_radius,
                     WG_MAX(from_radius, to_radius) + 0.5f};
    float square = shape.along.x * shape.along.x + shape.along.y * shape.along.y;
    shape.inverse_square = square > 1e-12f ? 1 / square : 0;
    int top = pixel_within(WG_MIN(from.y, to.y) - shape.reach + 0.5f, raster->image->height);
    int bottom = pixel_within(WG_MAX(from.y, to.y) + shape.reach + 0.5f, raster->image->height);
    for (int y = top; y < bottom; y++) {
        wg_span span = capsule_span(&shape, y, raster->image->width);
        if (span.begin < span.end && WG_PUSH(&raster->memory, raster->spans, span))
            trace_span(&shape, span, raster->mask + (size_t)y * width);
    }
}

void wg_raster_paint(wg_raster *raster, wg_colour colour)
{
    for (size_t at = 0; at < raster->spans.count; at++) {
        wg_span span = raster->spans.items[at];
        uint8_t *mask = raster->mask + (size_t)span.y * (size_t)raster->image->width;
        wg_colour *pixels = wg_pixel(raster->image, 0, span.y);
        for (int x = span.begin; x < span.end; x++) {
            if (mask[x])
                wg_blend(&pixels[x], colour, mask[x]);
            mask[x] = 0;
        }
    }
    raster->spans.count = 0;
}
