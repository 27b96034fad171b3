#include "planet/crop/posts.h"

#include <string.h>

static bool is_all(const wg_posts *set, const float *field, wg_tile_part part, float value)
{
    for (int y = set->rows.post[part.top]; y <= set->rows.post[part.top + part.rows - 1] + 1; y++)
        for (int x = set->columns.post[part.left];
             x <= set->columns.post[part.left + part.columns - 1] + 1; x++)
            if (field[y * set->columns.posts + x] != value)
                return false;
    return true;
}

static inline void blend_posts(const wg_posts *set, const float *field, wg_tile_part part,
                               int columns, float *restrict values)
{
    float corner[4][WG_BLOCK_COLUMNS], right[WG_BLOCK_COLUMNS];
    int wide = set->columns.posts, loaded = -1;
    for (int y = part.top; y < part.top + part.rows; y++, values += columns) {
        for (int x = 0; loaded != set->rows.post[y] && x < columns; x++) {
            const float *post = field + set->rows.post[y] * wide + set->columns.post[part.left + x];
            right[x] = set->columns.share[part.left + x];
            for (int which = 0; which < 4; which++)
                corner[which][x] = post[which / 2 * wide + which % 2];
        }
        loaded = set->rows.post[y];
        float down = set->rows.share[y], up = 1 - down;
#pragma GCC unroll 1
        for (int x = 0; x < columns; x++)
            values[x] = ((1 - right[x]) * up * corner[0][x] + right[x] * down * corner[3][x]) +
                        (right[x] * up * corner[1][x] + (1 - right[x]) * down * corner[2][x]);
    }
}

/* A lake's level is never blended: a point takes the highest of the posts that it lies among. */
static void pick_levels(const wg_posts *set, const float *field, wg_tile_part part, float *values)
{
    int wide = set->columns.posts;
    for (int y = part.top; y < part.top + part.rows; y++)
        for (int x = part.left; x < part.left + part.columns; x++) {
            const float *post = field + set->rows.post[y] * wide + set->columns.post[x];
            int aside = set->columns.share[x] > 0, below = set->rows.share[y] > 0 ? wide : 0;
            *values++ = fmaxf(fmaxf(post[0], post[aside]), fmaxf(post[below], post[below + aside]));
        }
}

static void fill_field(const wg_posts *set, int which, wg_tile_part part, float *values)
{
    const float *field =
        set->field + (size_t)which * (size_t)set->columns.posts * (size_t)set->rows.posts;
    float nothing = which == WG_COUNTRY_LEVEL ? WG_NO_LAKE : 0;
    if (is_all(set, field, part, nothing))
        for (int i = 0; i < WG_BLOCK; i++)
            values[i] = nothing;
    else if (which == WG_COUNTRY_LEVEL)
        pick_levels(set, field, part, values);
    else if (part.columns == WG_BLOCK_COLUMNS)
        blend_posts(set, field, part, WG_BLOCK_COLUMNS, values);
    else
        blend_posts(set, field, part, part.columns, values);
}

void WG_KERNEL(wg_place_block)(const wg_frame *frame, const wg_posts *set, wg_tile_part part,
                               wg_ground_block *block)
{
    const wg_stereographic view = frame->view;
    double east[WG_BLOCK], north[WG_BLOCK];
    size_t count = 0;
    for (int y = part.top; y < part.top + part.rows; y++)
        for (int x = part.left; x < part.left + part.columns; x++, count++) {
            east[count] = set->columns.line[x].along;
            north[count] = set->rows.line[y].along;
        }
    block->count = count;
    for (size_t i = 0; frame->patch && i < count; i++)
        wg_block_put(block, i,
                     wg_spot_at(wg_patch_crossing(
                                    frame, set->columns.line[part.left + (int)i % part.columns],
                                    set->rows.line[part.top + (int)i / part.columns]),
                                1));
    if (!frame->patch)
        for (size_t i = 0; i < count; i++)
            wg_block_put(block, i,
                         wg_spot_at(wg_stereographic_direction(&view, east[i], north[i]), 1));
    for (int field = 0; field < WG_COUNTRY_FIELDS; field++)
        fill_field(set, field, part, block->field[field]);
}
