#include "draw/canvas/occupancy.h"

#include "base/memory.h"

enum { MARGIN_STEPS = 48 }; /* from a corner to the middle of a side */

bool wg_occupancy_open(wg_context *context, int width, int height, float cell,
                       wg_occupancy *occupancy)
{
    *occupancy = (wg_occupancy){WG_MAX((int)((float)width / cell), 1),
                                WG_MAX((int)((float)height / cell), 1), cell};
    occupancy->taken =
        WG_NEW(context, uint8_t, (size_t)occupancy->columns * (size_t)occupancy->rows);
    return occupancy->taken != NULL;
}

/* From -1 to `count`. */
static int cell_of(const wg_occupancy *occupancy, float pixel, int count)
{
    float cell = pixel / occupancy->cell;
    return cell >= 0 ? (int)WG_MIN(cell, (float)count) : -1;
}

bool wg_occupancy_is_free(const wg_occupancy *occupancy, wg_rectangle box, unsigned by)
{
    int left = cell_of(occupancy, box.left, occupancy->columns),
        top = cell_of(occupancy, box.top, occupancy->rows);
    int right = cell_of(occupancy, box.right, occupancy->columns);
    int bottom = cell_of(occupancy, box.bottom, occupancy->rows);
    if (left < 0 || top < 0 || right >= occupancy->columns || bottom >= occupancy->rows)
        return false;
    for (int row = top; row <= bottom; row++)
        for (int column = left; column <= right; column++)
            if (occupancy->taken[(size_t)row * (size_t)occupancy->columns + (size_t)column] & by)
                return false;
    return true;
}

/* Each spot is `across` and `down` from the box, in shares of the way to its mirror image. */
static bool try_mirrored(const wg_occupancy *occupancy, wg_rectangle *box, float across, float down,
                         unsigned by)
{
    float far_x = (float)occupancy->columns * occupancy->cell - box->left - box->right;
    float far_y = (float)occupancy->rows * occupancy->cell - box->top - box->bottom;
    for (int corner = 0; corner < 4; corner++) {
        float x = roundf(far_x * (corner % 2 ? 1 - across : across));
        float y = roundf(far_y * (corner / 2 ? 1 - down : down));
        wg_rectangle spot = {box->left + x, box->top + y, box->right + x, box->bottom + y};
        if (wg_occupancy_is_free(occupancy, spot, by)) {
            *box = spot;
            return true;
        }
    }
    return false;
}

bool wg_occupancy_find_margin(const wg_occupancy *occupancy, wg_rectangle *box)
{
    static const unsigned obstacles[] = {WG_BY_ANYTHING, WG_BY_SIGN};
    for (size_t pass = 0; pass < WG_COUNT(obstacles); pass++) {
        for (int step = 0; step <= MARGIN_STEPS; step++) {
            float share = 0.5f * (float)step / MARGIN_STEPS;
            if (try_mirrored(occupancy, box, share, 0, obstacles[pass]) ||
                try_mirrored(occupancy, box, 0, share, obstacles[pass]))
                return true;
        }
    }
    return false;
}

void wg_occupancy_take(wg_occupancy *occupancy, wg_rectangle box, unsigned by)
{
    int left = cell_of(occupancy, box.left, occupancy->columns),
        top = cell_of(occupancy, box.top, occupancy->rows);
    int right = cell_of(occupancy, box.right, occupancy->columns);
    int bottom = cell_of(occupancy, box.bottom, occupancy->rows);
    for (int row = WG_MAX(top, 0); row <= WG_MIN(bottom, occupancy->rows - 1); row++)
        for (int column = WG_MAX(left, 0); column <= WG_MIN(right, occupancy->columns - 1);
             column++)
            occupancy->taken[(size_t)row * (size_t)occupancy->columns + (size_t)column] |=
                (uint8_t)by;
}

void wg_occupancy_take_line(wg_occupancy *occupancy, wg_point from, wg_point to, float reach,
                            unsigned by)
{
    float cells = WG_MAX(fabsf(to.x - from.x), fabsf(to.y - from.y)) / occupancy->cell;
    int steps = (int)WG_MIN(cells, (float)(occupancy->columns + occupancy->rows)) + 1;
    for (int step = 0; step <= steps; step++) {
        float share = (float)step / (float)steps;
        wg_point at = wg_point_between(from, to, share);
        wg_occupancy_take(occupancy, wg_rectangle_around(at, reach, reach), by);
    }
}
