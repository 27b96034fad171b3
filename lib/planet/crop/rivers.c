/* A river's flow runs along one line of samples. The line is found from points along the river,
 * each of which marks the sample that it is close to, so it does not depend on the grid's edges. */
#include "planet/crop/cropping.h"

#define STRIDE 0.3  /* of a step, between those points */
#define CLOSE 0.522 /* of a step: no line can slip between samples, with points that far apart */

static void mark(const wg_crop_tile *tile, wg_pair at, const wg_stream *stream, double share)
{
    double column = floor(at.x + 0.5), row = floor(at.y + 0.5);
    double x = at.x - column, y = at.y - row;
    column -= tile->left;
    row -= tile->top;
    if (x * x + y * y > CLOSE * CLOSE || column < 0 || column >= tile->columns || row < 0 ||
        row >= tile->rows)
        return;
    size_t cell = wg_tile_cell(tile, (int)column, (int)row);
    double rank = stream->upper.rank + share * (stream->lower.rank - stream->upper.rank);
    float height = wg_lerp(stream->upper.height, stream->lower.height, (float)share);
    height = WG_MAX(height, stream->lower.height);
    if (!tile->land[cell] || (height <= 0 && tile->height[cell] > 0) ||
        stream->flow < tile->flow[cell] ||
        (stream->flow == tile->flow[cell] && rank >= tile->rank[cell]))
        return;
    tile->flow[cell] = stream->flow;
    tile->rank[cell] = rank;
    if (tile->lake[cell] == 0)
        tile->height[cell] = height;
}

/* In whole parts of a step, which add exactly wherever the grid begins. */
static double part_way(double from, double to, double share)
{
    return from + (double)(int64_t)((to - from) * share * WG_STEP_PARTS) / WG_STEP_PARTS;
}

void wg_trace_rivers(const wg_crop_tile *tile)
{
    const wg_frame *frame = &tile->grid->frame;
    const wg_streams *streams = &tile->tract.streams;
    for (size_t i = 0; i < streams->count; i++) {
        const wg_stream *stream = &streams->items[i];
        if (!wg_area_near(&tile->tract.area, stream->upper.at, stream->length))
            continue;
        double stride = STRIDE * tile->tract.landscape->cell *
                        wg_frame_squeeze(frame, wg_vec3_unit(stream->upper.at));
        int points = (int)(stream->length / stride) + 1;
        wg_pair from = wg_frame_point(frame, wg_vec3_unit(stream->upper.at));
        wg_pair to = wg_frame_point(frame, wg_vec3_unit(stream->lower.at));
        for (int point = 0; point < points; point++) {
            double share = (double)point / points;
            /* A patch's stream may cross to another face; a window's is straight on the grid. */
            wg_pair at =
                frame->patch
                    ? wg_frame_point(frame, wg_vec3_unit(wg_vec3_between(stream->upper.at,
                                                                         stream->lower.at, share)))
                    : (wg_pair){part_way(from.x, to.x, share), part_way(from.y, to.y, share)};
            mark(tile, at, stream, share);
        }
    }
}
