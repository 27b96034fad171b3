/* Where the town meets its water: the quay, its piers and their ships, and the river's banks. */
#include "level/streets/town.h"

#include <stdlib.h>

enum { QUAY_WIDTH = 4, PIER_WIDTH = 2, SHORTEST_PIER = 4, OFFING = 6 }; /* tiles */
enum { BACKS_ON_RIVER = 11 /* tiles from the bank to a street whose houses stand between */ };

static bool is_quay_ground(const wg_town *town, wg_spot at)
{
    wg_use use = wg_use_at(town, at);
    return (use == WG_USE_FREE || use == WG_USE_RIVER) && (!town->walled || wg_is_within(town, at));
}

/* It turns square corners with the shore, and keeps straight over a river's mouth. */
static bool lay_quay(wg_town *town)
{
    wg_trail course = {0};
    int width = town->people < 150 ? QUAY_WIDTH - 1 : QUAY_WIDTH;
    for (int along = town->quay.low; along <= town->quay.high; along++)
        if (!WG_PUSH(town->context, course,
                     wg_middle_of(wg_shore_tile(town, along, town->shore[along] + width / 2))))
            return false;
    uint32_t quay = wg_add_street(town, WG_RANK_QUAY, width, course.items, course.count);
    for (int along = town->quay.low; quay && along <= town->quay.high; along++) {
        int back = 0;
        for (int near = WG_MAX(along - width, town->quay.low);
             near <= WG_MIN(along + width, town->quay.high); near++)
            back = WG_MAX(back, town->shore[near] + width);
        for (int inland = town->shore[along]; inland < back; inland++)
            if (is_quay_ground(town, wg_shore_tile(town, along, inland)))
                wg_pave_tile(town, quay, wg_shore_tile(town, along, inland));
    }
    return quay;
}

/* Alongside the pier, with its gangway on it. `hand` is the side of the pier, -1 or 1. */
static bool try_ship(wg_town *town, int along, int length, int hand, uint64_t seed)
{
    const wg_piece *ship = wg_draw_part(town, WG_AS_SHIP, seed);
    int door, facing = town->build->sea_side % 2 ? (hand > 0 ? 2 : 0) : (hand > 0 ? 3 : 1);
    if (!ship || !wg_may_face(ship, facing))
        return true;
    wg_plot plot = wg_drawing_plot(ship, &door);
    for (int out = length - 1; out > 0; out--) {
        wg_spot gangway = wg_shore_tile(town, hand > 0 ? along + PIER_WIDTH : along - 1,
                                        town->shore[along] - out);
        plot.facing = facing;
        plot.origin = wg_spot_on(gangway, facing + 3, door);
        wg_rect room = wg_rect_between(wg_plot_tile(&plot, -1, 0),
                                       wg_plot_tile(&plot, plot.width, plot.depth));
        wg_spot bow = wg_spot_on(gangway, town->build->sea_side,
                                 plot.width - WG_MIN(door, plot.width - 1 - door) + 2);
        if (wg_use_at(town, bow) == WG_USE_SEA && wg_uses_in(town, room) == 1U << WG_USE_SEA)
            return wg_raise_house(town, ship, plot, door, true);
    }
    return true;
}

/* If the first has no room, a smaller may. */
static bool moor_ship(wg_town *town, int along, int length, int hand, uint64_t seed)
{
    enum { DRAWS = 6 };
    size_t before = town->houses.count;
    for (uint64_t draw = 0; draw < DRAWS && town->houses.count == before; draw++)
        if (!try_ship(town, along, length, hand, wg_seed_item(seed, draw)))
            return false;
    return true;
}

static bool lay_pier(wg_town *town, int along, wg_random *random, bool *laid)
{
    int shore = town->shore[along], longest = 9 + WG_MIN(town->people / 150, 9);
    int length = WG_MIN(wg_random_between(random, longest * 2 / 3, longest), shore - OFFING);
    wg_spot foot = wg_shore_tile(town, along, shore),
            head = wg_shore_tile(town, along, shore - length);
    wg_rect pier = wg_rect_between(head, wg_shore_tile(town, along + PIER_WIDTH - 1, shore - 1));
    wg_rect clear = wg_rect_between(wg_shore_tile(town, along - 2, shore - length - 2),
                                    wg_shore_tile(town, along + PIER_WIDTH + 1, shore - 1));
    *laid = length >= SHORTEST_PIER && wg_uses_in(town, clear) == 1U << WG_USE_SEA &&
            wg_use_at(town, foot) == WG_USE_STREET &&
            !wg_has_water_near(town, wg_shore_tile(town, along, shore + 3), 3);
    if (!*laid)
        return true;
    wg_pair ends[] = {wg_middle_of(wg_spot_on(foot, town->build->sea_side, 1)), wg_middle_of(head)};
    uint32_t street = wg_add_street(town, WG_RANK_PIER, PIER_WIDTH, ends, 2);
    if (!street)
        return false;
    WG_EACH_TILE (pier, x, y)
        wg_pave_tile(town, street, (wg_spot){x, y});
    int first = wg_random_chance(random, 50) ? 1 : -1;
    bool both = wg_random_chance(random, 40);
    return moor_ship(town, along, length, first, wg_random_bits(random)) &&
           (!both || moor_ship(town, along, length, -first, wg_random_bits(random)));
}

/* From the middle of the quay, each way. */
static bool lay_piers(wg_town *town)
{
    int middle = (town->quay.low + town->quay.high) / 2,
        each_way = 1 + (int)sqrt(town->people) / 22;
    for (int hand = -1; hand <= 1; hand += 2)
        for (int along = middle + hand * WG_MIN(8, (middle - town->quay.low) / 2), count = 0;
             count < each_way && along > town->quay.low + 1 && along < town->quay.high - 3;) {
            wg_random random = wg_town_random(town, "pier", (uint64_t)along);
            bool laid;
            if (!lay_pier(town, along, &random, &laid))
                return false;
            count += laid;
            along += hand * (laid ? wg_random_between(&random, 15, 21) : 1);
        }
    return true;
}

/* Each bank has a quay, or a row of houses with their backs to the water. */
static bool lay_banks(wg_town *town)
{
    enum { SMOOTHING = 4, LEAST_FOR_QUAYS = 400 /* people */ };
    wg_random random = wg_town_random(town, "banks", 0);
    wg_trail course = {0};
    for (int hand = -1; hand <= 1; hand += 2) {
        bool is_quay = wg_random_chance(&random, 55) && town->people >= LEAST_FOR_QUAYS;
        double off = town->river_half + (is_quay ? 2.3 : BACKS_ON_RIVER);
        course.count = 0;
        for (size_t i = SMOOTHING; i + SMOOTHING < town->river.count; i++) {
            const wg_pair *at = town->river.items + i;
            wg_pair aside = wg_pair_right(wg_pair_towards(at[-SMOOTHING], at[SMOOTHING]));
            wg_pair bank = wg_pair_on(*at, aside, hand * off);
            if (course.count && wg_pair_apart(bank, course.items[course.count - 1]) > 1.2) {
                wg_pair last = course.items[course.count - 1];
                if (!WG_PUSH(town->context, course,
                             wg_pair_on(last, wg_pair_from(last, bank), 0.5)))
                    return false;
            }
            if (!WG_PUSH(town->context, course, bank))
                return false;
        }
        if (!wg_lay_stretches(town, is_quay ? WG_RANK_QUAY : WG_RANK_LANE, 2 + is_quay, &course))
            return false;
    }
    return true;
}

bool wg_lay_waterfront(wg_town *town)
{
    enum { LEAST_FOR_BANKS = 200 }; /* people */
    return (!town->shore || (lay_quay(town) && lay_piers(town))) &&
           (town->people < LEAST_FOR_BANKS || town->build->packing || lay_banks(town));
}
