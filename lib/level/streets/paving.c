/* Turns courses into streets, and streets into tiles. */
#include "level/streets/town.h"

enum { SHORTEST_STRETCH = 8, CLEAR_OF_WATER = 3 }; /* tiles */
enum { LEAST_PAVED = 110 };                        /* people */

uint32_t wg_add_street(wg_town *town, wg_street_rank rank, int width, const wg_pair *points,
                       size_t count)
{
    wg_street street = {rank, width, (uint32_t)town->points.count, (uint32_t)count,
                        .ends = {wg_tile_of(points[0]), wg_tile_of(points[count - 1])}};
    if (!WG_RESERVE(town->context, town->points, town->points.count + count) ||
        !WG_PUSH(town->context, town->streets, street))
        return 0;
    memcpy(town->points.items + town->points.count, points, count * sizeof *points);
    town->points.count += count;
    return (uint32_t)town->streets.count;
}

/* Outside the town, or in a hamlet, a lane is no better than a track. */
void wg_pave_tile(wg_town *town, uint32_t street, wg_spot at)
{
    size_t cell = wg_town_cell(town, at);
    wg_street_rank rank = town->streets.items[street - 1].rank;
    bool is_hamlet = town->people < LEAST_PAVED;
    if (rank == WG_RANK_LANE && (is_hamlet || !town->within[cell]))
        rank = WG_RANK_TRACK;
    if (is_hamlet && rank <= WG_RANK_MAIN)
        rank = WG_RANK_ROAD;
    const wg_passage *passage = &town->build->kit->passage;
    uint8_t glyph = town->use[cell] == WG_USE_RIVER ? passage->bridge
                    : town->use[cell] == WG_USE_SEA ? passage->dock
                                                    : town->kit->paving[rank];
    wg_allot(town, at, WG_USE_STREET,
             town->build->flags[cell] & WG_WAY ? town->build->tile[cell] : glyph);
    town->street[cell] = street;
}

void wg_pave_course(wg_town *town, uint32_t street, const wg_pair *points, size_t count, int width)
{
    double back = (width - 1) / 2.0;
    for (size_t i = 0; i < count; i++) {
        wg_spot corner = wg_tile_of((wg_pair){points[i].x - back, points[i].y - back});
        wg_rect brush = {corner.x, corner.y, width, width};
        WG_EACH_TILE (brush, x, y) {
            wg_use use = wg_use_at(town, (wg_spot){x, y});
            if (use == WG_USE_FREE || use == WG_USE_RIVER || use == WG_USE_FIELD)
                wg_pave_tile(town, street, (wg_spot){x, y});
        }
    }
}

uint32_t wg_lay_street(wg_town *town, wg_street_rank rank, int width, const wg_pair *points,
                       size_t count)
{
    uint32_t street = wg_add_street(town, rank, width, points, count);
    if (street)
        wg_pave_course(town, street, points, count, width);
    return street;
}

static bool is_open(const wg_town *town, wg_pair point, int clear)
{
    wg_spot at = wg_tile_of(point);
    wg_use use = wg_use_at(town, at);
    return (use == WG_USE_FREE || use == WG_USE_STREET) && wg_is_within(town, at) &&
           !wg_has_water_near(town, at, clear);
}

bool wg_lay_stretches(wg_town *town, wg_street_rank rank, int width, const wg_trail *course)
{
    int clear = rank == WG_RANK_QUAY ? width / 2 : CLEAR_OF_WATER;
    for (size_t first = 0, end; first < course->count; first = end + 1) {
        for (end = first; end < course->count && is_open(town, course->items[end], clear);)
            end++;
        if (end - first >= SHORTEST_STRETCH &&
            !wg_lay_street(town, rank, width, course->items + first, end - first))
            return false;
    }
    return true;
}

bool wg_add_curve(wg_context *context, wg_trail *course, wg_pair out, wg_pair to, wg_pair in)
{
    wg_pair from = course->items[course->count - 1];
    double length = wg_pair_apart(from, to);
    wg_pair first = wg_pair_on(from, out, length / 3), second = wg_pair_on(to, in, -length / 3);
    int steps = (int)(length * 1.15) + 1;
    for (int step = 1; step <= steps; step++) {
        double t = (double)step / steps, s = 1 - t;
        double a = s * s * s, b = 3 * s * s * t, c = 3 * s * t * t, d = t * t * t;
        wg_pair at = {a * from.x + b * first.x + c * second.x + d * to.x,
                      a * from.y + b * first.y + c * second.y + d * to.y};
        /* Rounding must not shake a straight street off its row of tiles. */
        at.x = from.x == to.x && out.x == 0 && in.x == 0 ? to.x : at.x;
        at.y = from.y == to.y && out.y == 0 && in.y == 0 ? to.y : at.y;
        if (!WG_PUSH(context, *course, at))
            return false;
    }
    return true;
}

/* Tiles from one in the river to the first place, that way, where a bridge has dry land across its
 * whole width; or 0 if that is too far. */
static int to_bank(const wg_town *town, wg_spot from, int side)
{
    for (int steps = 1; steps < 4 * town->river_half + 6; steps++) {
        wg_spot at = wg_spot_on(from, side, steps);
        unsigned uses = wg_uses_in(
            town, wg_rect_between(wg_spot_on(at, side + 1, 2), wg_spot_on(at, side + 3, 2)));
        if (uses & ~(1U << WG_USE_FREE | 1U << WG_USE_STREET | 1U << WG_USE_RIVER))
            return 0;
        if (!(uses & 1U << WG_USE_RIVER))
            return steps;
    }
    return 0;
}

bool wg_find_bridge(const wg_town *town, wg_spot wet, wg_pair way, wg_pair ends[2])
{
    double least = INFINITY;
    for (int side = 0; side < 4; side++) {
        double agreement = way.x * wg_side_x[side] + way.y * wg_side_y[side];
        int ahead = agreement > 0.3 ? to_bank(town, wet, side) : 0;
        int behind = ahead ? to_bank(town, wet, side + 2) : 0;
        if (!behind || ahead + behind > 3.2 * town->river_half + 8 ||
            (ahead + behind) / (1 + agreement) >= least)
            continue;
        least = (ahead + behind) / (1 + agreement);
        ends[0] = wg_middle_of(wg_spot_on(wet, side + 2, behind + 1));
        ends[1] = wg_middle_of(wg_spot_on(wet, side, ahead + 1));
    }
    return least < INFINITY;
}
