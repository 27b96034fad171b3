/* A round field is a quadratic B-spline through the tiles' values, and a square one steps between
 * them. A set's values are first eased at corners, so that staircases become slopes, and raised on
 * lone tiles, which would otherwise melt away: every tile still shows at its own centre. */
#include "draw/level/field.h"

#define BENEATH 0.2f /* the value of a set where it runs on beneath another */

bool wg_patch_open(wg_context *context, const wg_weave *weave, wg_patch *patch)
{
    int pixels = weave->tile_pixels;
    *patch = (wg_patch){weave->tiles, weave->tiles + 2 * WG_BLOCK_MARGIN, pixels};
    float(*weights)[3] =
        wg_pool_alloc(context, &context->scratch, 2 * (size_t)pixels, sizeof *weights);
    if (!weights)
        return false;
    patch->weights[0] = weights;
    patch->weights[1] = weights + pixels;
    for (int i = 0; i < pixels; i++) {
        float at = ((float)i + 0.5f) / (float)pixels, *round = weights[i],
              *square = weights[pixels + i];
        round[0] = (1 - at) * (1 - at) / 2;
        round[2] = at * at / 2;
        square[0] = wg_saturate(1 - at / WG_SQUARE_EDGE) / 2;
        square[2] = wg_saturate(1 - (1 - at) / WG_SQUARE_EDGE) / 2;
        round[1] = 1 - round[0] - round[2];
        square[1] = 1 - square[0] - square[2];
    }
    return true;
}

bool wg_field_new(wg_context *context, const wg_patch *patch, wg_tile_field *field)
{
    *field =
        (wg_tile_field){patch, .stride = (patch->tiles + 1) * patch->tile_pixels + WG_MAX_LANES};
    field->rows = WG_NEW(context, float, (size_t)patch->span *(size_t)field->stride);
    field->reaches = WG_NEW(context, bool, (size_t)patch->span);
    return field->rows && field->reaches;
}

void wg_field_spread(wg_tile_field *field, const float *values, bool square)
{
    const wg_patch *patch = field->patch;
    float(*weights)[3] = patch->weights[square];
    field->square = square;
    for (int row = WG_BLOCK_MARGIN - 2; row < patch->span - WG_BLOCK_MARGIN + 2; row++) {
        const float *value = values + row * patch->span + WG_BLOCK_MARGIN - 2;
        float *pixel = field->rows + row * field->stride;
        bool reaches = false;
        for (int tile = 0; tile <= patch->tiles; tile++, value++) {
            float left = value[0], own = value[1], right = value[2];
            reaches |= left > -1 || own > -1 || right > -1;
            for (int i = 0; i < patch->tile_pixels; i++)
                *pixel++ = left * weights[i][0] + own * weights[i][1] + right * weights[i][2];
        }
        field->reaches[row] = reaches;
    }
}

void wg_field_of_set(wg_tile_field *field, const uint8_t *member, bool square, float *work)
{
    /* By how many sixteenths of a tile's surroundings, itself included, are like it. */
    static const float strength[17] = {0,    0,     0,     0, 1.7f, 1.55f, 1.35f, 1.15f, 1,
                                       0.5f, 0.55f, 0.75f, 1, 1,    1,     1,     1};
    int span = field->patch->span;
    for (int y = 1; y < span - 1; y++) {
        for (int cell = y * span + 1; cell < (y + 1) * span - 1; cell++) {
            int inside = 0;
            for (int dy = -1; dy <= 1; dy++) {
                const uint8_t *row = member + cell + dy * span;
                inside += (!!row[-1] + 2 * !!row[0] + !!row[1]) * (dy ? 1 : 2);
            }
            float value = square ? 1 : strength[member[cell] ? inside : 16 - inside];
            work[cell] = !member[cell]                       ? -value
                         : member[cell] == 1 || inside == 16 ? value
                                                             : BENEATH;
        }
    }
    wg_field_spread(field, work, square);
}

wg_slice wg_field_slice(const wg_tile_field *field, int dx, int y)
{
    int pixels = field->patch->tile_pixels, down = y + WG_BLOCK_MARGIN * pixels;
    const float *weight = field->patch->weights[field->square][down % pixels];
    const float *row = field->rows + down / pixels * field->stride + pixels + dx;
    return (wg_slice){{row - field->stride, row, row + field->stride},
                      {weight[0], weight[1], weight[2]}};
}

bool wg_field_reaches(const wg_tile_field *field, int y)
{
    const bool *row = field->reaches + WG_BLOCK_MARGIN + y / field->patch->tile_pixels;
    return row[-2] || row[-1] || row[0] || row[1];
}
