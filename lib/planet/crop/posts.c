#include "planet/crop/posts.h"

#define POSTS_IN_CELL 24.0 /* the fewest to one of the planet's cells */

enum { WIDEST_STRIDE = 16 };

static int choose_stride(const wg_crop_grid *grid)
{
    const wg_landscape *landscape = &grid->cropping->landscape;
    int stride = WIDEST_STRIDE;
    while (stride > 1 && (stride * landscape->cell * POSTS_IN_CELL > landscape->spacing ||
                          (grid->frame.patch && grid->frame.steps % stride)))
        stride /= 2;
    return stride;
}

typedef wg_frame_line line_finder(const wg_frame *frame, double index);

static bool find_lines(wg_context *context, const wg_frame *frame, line_finder *find,
                       int64_t origin, int first, int count, int stride, wg_post_lines *found)
{
    int past = (int)(((origin + first) % stride + stride) % stride);
    *found = (wg_post_lines){WG_NEW(context, wg_frame_line, count), WG_NEW(context, int, count),
                             WG_NEW(context, float, count), first - past,
                             (past + count - 1) / stride + 2};
    for (int i = 0; found->line && found->post && found->share && i < count; i++) {
        found->line[i] = find(frame, first + i);
        found->post[i] = (past + i) / stride;
        found->share[i] = (float)((past + i) % stride) / (float)stride;
    }
    return !wg_failed(context);
}

bool wg_set_posts(wg_context *context, wg_crop_tile *tile, wg_posts *set)
{
    const wg_frame *frame = &tile->grid->frame;
    int stride = choose_stride(tile->grid);
    if (!find_lines(context, frame, wg_frame_column, frame->left, tile->left, tile->columns, stride,
                    &set->columns) ||
        !find_lines(context, frame, wg_frame_row, frame->top, tile->top, tile->rows, stride,
                    &set->rows))
        return false;
    size_t count = (size_t)set->columns.posts * (size_t)set->rows.posts, post = 0;
    set->field = WG_NEW(context, float, count *WG_COUNTRY_FIELDS);
    for (int y = 0; set->field && y < set->rows.posts; y++) {
        wg_frame_line row = wg_frame_row(frame, set->rows.first + y * stride);
        for (int x = 0; x < set->columns.posts; x++, post++) {
            wg_vec3 at = wg_frame_crossing(
                frame, wg_frame_column(frame, set->columns.first + x * stride), row);
            /* Faces agree on a sample's whole steps, whatever they make of its last bits. */
            wg_countryside country = wg_country_at(
                &tile->tract.survey, wg_face_place_of(wg_spot_point(wg_spot_at(at, 1), 1)));
            for (int field = 0; field < WG_COUNTRY_FIELDS; field++)
                set->field[(size_t)field * count + post] = country.field[field];
        }
        if (!wg_progress(context, NULL, 0, 0))
            return false;
    }
    return !wg_failed(context);
}
