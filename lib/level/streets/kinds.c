/* Which of the kit's pieces may stand in this town, and the draw of one for a plot. */
#include "level/streets/town.h"

enum { NEIGHBOURHOOD = 30 }; /* tiles round a gate or a group's first building */
#define LIKED 5.0
#define UNLIKED 0.04

static bool suits_palette(const wg_build *build, const wg_piece *piece)
{
    const wg_group *group = wg_group_of(build, piece);
    return wg_suits_climate(piece->lot->climates, build->palette) &&
           (!group->only || wg_list_has(group->only, build->palette));
}

bool wg_kind_suits(const wg_build *build, const wg_piece *piece, int people)
{
    return people >= piece->lot->from && people <= piece->lot->to && piece->weight > 0 &&
           wg_group_of(build, piece)->weight > 0 && suits_palette(build, piece);
}

bool wg_kind_is_left(const wg_town *town, const wg_piece *piece)
{
    const wg_build *build = town->build;
    const wg_group *group = wg_group_of(build, piece);
    return (!piece->max || build->piece_count[piece - build->kit->pieces.items] < piece->max) &&
           (!group->max || build->group_count[piece->group] < group->max);
}

bool wg_shares_walls(const wg_piece *piece, bool loose)
{
    return !loose && !piece->shape.cells && !piece->lot->apart && !piece->lot->deck;
}

bool wg_goes_by_weight(const wg_kit *kit, const wg_piece *piece)
{
    const wg_lot *lot = piece->lot;
    return lot->part == WG_ON_A_PLOT && !lot->per && !lot->square &&
           kit->groups.items[piece->group].kind != WG_GROUP_BOSS;
}

const wg_piece *wg_draw_part(const wg_town *town, wg_town_part part, uint64_t seed)
{
    const wg_kit *kit = town->build->kit;
    const wg_piece *drawn = NULL;
    wg_race draw = {seed, INFINITY};
    for (const wg_piece *piece = kit->pieces.items; piece < kit->pieces.items + kit->pieces.count;
         piece++)
        if (piece->lot->part == (int)part && wg_kind_suits(town->build, piece, town->people) &&
            wg_kind_is_left(town, piece) && wg_takes_lead(&draw, piece->identity, piece->weight))
            drawn = piece;
    return drawn;
}

/* A town that must have a wall, but is too small for any, takes that of the least people. */
static bool choose_wall(wg_town *town)
{
    const wg_kit *kit = town->build->kit;
    wg_random random = wg_town_random(town, "wall", 0);
    bool by_chance =
        wg_random_chance(&random, town->kit->walls * (town->form == WG_STRUNG ? 0.3 : 1));
    town->wall = wg_draw_part(town, WG_AS_WALL, wg_random_bits(&random));
    bool must = WG_OR(town->facts.walled, false) && !town->wall;
    for (const wg_piece *piece = kit->pieces.items;
         must && piece < kit->pieces.items + kit->pieces.count; piece++)
        if (piece->lot->part == WG_AS_WALL && suits_palette(town->build, piece) &&
            (!town->wall || piece->lot->from < town->wall->lot->from))
            town->wall = piece;
    /* A site that has no room for a wall does without, unless the user has asked for one. */
    bool gives_up = town->facts.walled.given
                        ? town->build->is_last && !town->build->params->town.walled.given
                        : town->build->packing;
    town->walled = town->wall && WG_OR(town->facts.walled, by_chance) && !gives_up;
    return town->walled || !WG_OR(town->build->params->town.walled, false) ||
           wg_fail_unmet(town->context,
                         "kit %s has no wall for this town; give a piece 'plot as wall'",
                         kit->name);
}

bool wg_list_kinds(wg_town *town)
{
    const wg_kit *kit = town->build->kit;
    for (const wg_piece *piece = kit->pieces.items; piece < kit->pieces.items + kit->pieces.count;
         piece++)
        if (wg_goes_by_weight(kit, piece) && wg_kind_suits(town->build, piece, town->people) &&
            !WG_PUSH(town->context, town->dwellings, piece))
            return false;
    town->seats = WG_NEW(town->context, wg_spot, kit->groups.count);
    return town->seats && choose_wall(town);
}

static bool is_near(wg_spot a, wg_spot b)
{
    return (a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y) < NEIGHBOURHOOD * NEIGHBOURHOOD;
}

static bool is_near_gate(const wg_town *town, wg_spot at)
{
    for (int i = 0; i < town->road_count; i++)
        if (is_near(at, town->roads[i].gate))
            return true;
    return false;
}

/* What a piece's weight is multiplied by on a street of that rank. */
static double liking(const wg_town *town, const wg_lot *lot, wg_spot at, wg_street_rank rank,
                     bool loose)
{
    enum { RIVERSIDE = 8 /* tiles */ };
    switch (lot->need) {
    case WG_NEAR_MARKET:
        return is_near(at, wg_tile_of(town->centre)) && !loose ? LIKED : UNLIKED;
    case WG_NEAR_MAIN:
        return rank <= WG_RANK_MAIN ? LIKED : UNLIKED;
    case WG_NEAR_GATE:
        return is_near_gate(town, at) ? LIKED : UNLIKED;
    case WG_NEAR_HARBOUR:
        return rank == WG_RANK_QUAY && town->shore ? LIKED : 0;
    case WG_NEAR_RIVER:
    case WG_NEAR_DOWNSTREAM:
        return wg_has_water_near(town, at, RIVERSIDE) ? LIKED : 0;
    case WG_NEAR_EDGE:
        return wg_outness(town, at) > 0.75F ? LIKED : UNLIKED;
    case WG_NEAR_CORE:
        return loose ? UNLIKED : 1;
    case WG_NEAR_SUBURB:
        return loose ? LIKED : 0;
    case WG_NEAR_COUNTRY:
        return wg_is_within(town, at) ? 0 : LIKED;
    case WG_NEAR_GROUP:
        return town->seats[lot->near_group].x && is_near(at, town->seats[lot->near_group])
                   ? LIKED
                   : UNLIKED;
    default:
        return 1;
    }
}

static wg_street_rank rank_before(const wg_town *town, wg_spot at, int facing)
{
    enum { REACH = 5 };
    for (int steps = 0; steps < REACH; steps++, at = wg_spot_on(at, facing, 1))
        if (wg_use_at(town, at) == WG_USE_STREET)
            return town->streets.items[town->street[wg_town_cell(town, at)] - 1].rank;
    return WG_RANK_LANE;
}

const wg_piece *wg_draw_house(const wg_town *town, wg_spot at, int facing, bool loose,
                              uint64_t seed)
{
    wg_street_rank rank = rank_before(town, at, facing);
    const wg_piece *drawn = NULL;
    wg_race draw = {seed, INFINITY};
    for (size_t i = 0; i < town->dwellings.count; i++) {
        const wg_piece *piece = town->dwellings.items[i];
        double weight = piece->weight * wg_group_of(town->build, piece)->weight *
                        liking(town, piece->lot, at, rank, loose);
        if (wg_kind_is_left(town, piece) && wg_may_face(piece, facing) &&
            wg_takes_lead(&draw, piece->identity, weight))
            drawn = piece;
    }
    return drawn;
}
