/* Makes a straight leg of a worn passage wander. It takes only rock that has more rock beyond it,
 * so it opens no new way, and each row of it overlaps the last by the passage's whole width. */
#include "level/layout/planned.h"

enum { MOST_SWAY = 3, STRAIGHT_END = 1, SHORTEST_REACH = 3, LONGEST_REACH = 6 /* tiles */ };

typedef struct tunnel {
    wg_build *build;
    int axis, corridor_width;
    int first, lane; /* its first row, along the axis; and its first lane, across it */
} tunnel;

static wg_rect tile_of(const tunnel *job, int row, int lane)
{
    int along = job->first + row, across = job->lane + lane;
    return job->axis ? (wg_rect){across, along, 1, 1} : (wg_rect){along, across, 1, 1};
}

static bool is_rock(const tunnel *job, int row, int lane)
{
    const wg_build *build = job->build;
    wg_rect at = tile_of(job, row, lane);
    return wg_on_level(build, at.left, at.top) && !wg_has_any(build, at, WG_IN_PIECE) &&
           wg_class_at(build, wg_cell(build, at.left, at.top)) == WG_BLOCKED;
}

/* How far the row may move to that side, -1 or 1, and still leave a wall. */
static int leeway(const tunnel *job, int row, int side)
{
    int edge = side < 0 ? 0 : job->corridor_width - 1, tiles = 0;
    while (tiles <= MOST_SWAY && is_rock(job, row - 1, edge + side * (tiles + 1)) &&
           is_rock(job, row, edge + side * (tiles + 1)) &&
           is_rock(job, row + 1, edge + side * (tiles + 1)))
        tiles++;
    return WG_MAX(tiles - 1, 0);
}

/* The nearest to `sway` that lies between it and 0, and within a tile of its neighbour's. */
static int eased(int sway, int neighbour)
{
    return sway > 0 ? WG_MIN(sway, WG_MAX(neighbour + 1, 0))
                    : WG_MAX(sway, WG_MIN(neighbour - 1, 0));
}

static void draw_sways(const tunnel *job, wg_random *random, int *sway, int rows)
{
    int side = wg_random_below(random, 2) ? 1 : -1, aim = 0;
    for (int row = 1, turn = 1; row + 1 < rows; row++) {
        if (row == turn) {
            side = leeway(job, row + (row + 2 < rows), -side) ? -side : side;
            aim = aim * side > 0 ? 0 : side * (1 + (int)wg_random_below(random, MOST_SWAY));
            turn +=
                SHORTEST_REACH + (int)wg_random_below(random, LONGEST_REACH - SHORTEST_REACH + 1);
        }
        int next = sway[row - 1] + (aim > sway[row - 1]) - (aim < sway[row - 1]);
        int way = next < 0 ? -1 : 1;
        /* The row after this one spans both, so it must have the room too. */
        sway[row] =
            way * WG_MIN(way * next, WG_MIN(leeway(job, row, way), leeway(job, row + 1, way)));
    }
    for (int row = rows - 2; row > 0; row--)
        sway[row] = eased(sway[row], sway[row + 1]);
}

bool wg_wear_leg(const wg_storey *storey, const wg_leg *leg, uint32_t room, uint64_t seed)
{
    wg_build *build = storey->build;
    const wg_imprints *prints = &storey->layout->prints;
    const wg_imprint *from = &prints->items[leg->from];
    int axis = leg->axis, corner[2] = {storey->corner.x, storey->corner.y};
    int rows = wg_leg_gap(prints, leg) - 2 * STRAIGHT_END;
    if (build->kit->passage.style != WG_WORN || rows < SHORTEST_REACH)
        return true;
    tunnel job = {build, axis, prints->corridor_width,
                  corner[axis] + from->at[axis] + from->size[axis] + STRAIGHT_END,
                  corner[1 - axis] + from->at[1 - axis] + from->lane[axis]};
    wg_random random = wg_random_from(seed);
    int *sway = WG_NEW(build->context, int, (size_t)rows);
    if (!sway)
        return false;
    draw_sways(&job, &random, sway, rows);
    for (int row = 1; row < rows; row++) {
        int low = WG_MIN(sway[row], sway[row - 1]);
        int high = WG_MAX(sway[row], sway[row - 1]) + job.corridor_width;
        for (int lane = WG_MIN(low, 0); lane < WG_MAX(high, job.corridor_width); lane++) {
            wg_rect at = tile_of(&job, row, lane);
            size_t cell = wg_cell(build, at.left, at.top);
            bool open = lane >= low && lane < high;
            storey->room[cell] = open ? room : 0;
            if (open) {
                wg_pave(build, at, build->kit->passage.floor);
            } else {
                build->tile[cell] = build->kit->passage.wall;
                build->flags[cell] = (uint8_t)(build->flags[cell] & ~WG_WAY) | WG_KEPT;
            }
        }
    }
    wg_release(build->context, sway);
    return true;
}
