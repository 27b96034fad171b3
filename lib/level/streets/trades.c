/* Places the pieces that go by number, each as near as it can to where it likes to be. */
#include "level/streets/town.h"

#include <stdlib.h>

enum { ANCHORS = 5, NEAR = 14, FAR = 40 }; /* tries for each building, and tiles round each */
enum { FORECOURT = 3 };                    /* tiles that a square is deeper before the door */

typedef enum stage { LANDMARKS, OUTLIERS, TRADES } stage;

typedef struct quest {
    wg_town *town;
    const wg_piece *piece;
    wg_random random;
    bool (*try_at)(struct quest *job, wg_spot at);
    bool anywhere; /* it must stand, even where it would rather not */
} quest;

static wg_pair out_at(const wg_town *town, wg_pair way, double outness)
{
    return wg_pair_on(town->centre, way, outness * wg_outline_reach(town, way));
}

/* On its way through the town, from 0 where it comes in to 1 where it leaves. */
static wg_pair on_river(const wg_town *town, double share)
{
    enum { STRIDE = 4 };
    size_t first = town->river.count, last = 0, nearest = 0;
    float least = INFINITY;
    for (size_t i = 0; i < town->river.count; i += STRIDE) {
        wg_spot at = wg_tile_of(town->river.items[i]);
        float outness = wg_use_at(town, at) == WG_USE_SEA ? INFINITY : wg_outness(town, at);
        if (outness < 1)
            first = WG_MIN(first, i), last = i;
        if (outness < least)
            least = outness, nearest = i;
    }
    if (first > last)
        first = last = nearest;
    double place = (double)first + share * (double)WG_MAX(last - first, 40);
    return town->river.items[(size_t)WG_CLAMP(place, 0, (double)town->river.count - 1)];
}

static wg_pair draw_anchor(quest *job)
{
    const wg_town *town = job->town;
    const wg_lot *lot = job->piece->lot;
    wg_pair way = wg_pair_of_angle(wg_random_real(&job->random, 0, 360));
    double luck = wg_random_unit(&job->random);
    const wg_road *road = &town->roads[wg_random_below(&job->random, (uint32_t)town->road_count)];
    wg_need need = lot->need;
    if ((need == WG_NEAR_RIVER || need == WG_NEAR_DOWNSTREAM) && !town->river.count)
        need = WG_NEAR_EDGE;
    if (((need == WG_NEAR_MAIN || need == WG_NEAR_GATE) && !town->road_count) ||
        (need == WG_NEAR_HARBOUR && !town->shore) ||
        (need == WG_NEAR_GROUP && !town->seats[lot->near_group].x))
        need = WG_NEAR_CORE;
    switch (need) {
    case WG_NEAR_MARKET:
        return wg_pair_on(town->centre, way,
                          WG_MAX(town->market.width, town->market.height) / 2.0 + 4 * lot->square);
    case WG_NEAR_MAIN:
        return road->course.items[(size_t)(luck * (double)road->at_gate)];
    case WG_NEAR_GATE:
        return road->course.items[road->at_gate - WG_MIN(road->at_gate, 10 + (size_t)(luck * 6))];
    case WG_NEAR_HARBOUR: {
        int along = town->quay.low + (int)(luck * (town->quay.high - town->quay.low));
        return wg_middle_of(wg_shore_tile(town, along, town->shore[along] + 4));
    }
    case WG_NEAR_RIVER:
        return on_river(town, lot->apart ? 0.2 - 0.6 * luck : luck);
    case WG_NEAR_DOWNSTREAM:
        return on_river(town, 0.85 + 0.15 * luck);
    case WG_NEAR_EDGE:
        return out_at(town, way, 0.75);
    case WG_NEAR_CORE:
        return out_at(town, way, 0.6 * sqrt(luck));
    case WG_NEAR_SUBURB:
        return out_at(town, way, 0.9 + 0.3 * luck);
    case WG_NEAR_COUNTRY:
        return wg_pair_on(out_at(town, way, 1.1), way, 12 + 12 * luck);
    case WG_NEAR_GROUP:
        return wg_pair_on(wg_middle_of(town->seats[lot->near_group]), way, NEAR * luck);
    default:
        return out_at(town, way, 0.9 * sqrt(luck));
    }
}

static bool try_on_street(quest *job, wg_spot at)
{
    wg_town *town = job->town;
    for (int facing = 0; facing < 4; facing++) {
        if (!wg_is_frontage(town, at, facing) || !wg_may_face(job->piece, facing))
            continue;
        bool loose = wg_is_loose(town, at);
        wg_random random = job->random;
        wg_plot_wish wish = wg_wish_for(job->piece, loose, &random);
        wg_plot plot;
        int door;
        if (wg_fit_plot(town, at, facing, 1, &wish, &plot, &door))
            return wg_raise_house(town, job->piece, plot, door, loose);
    }
    return false;
}

/* The plot of a piece that stands by itself, with its middle at a tile. */
static wg_plot plot_round(const quest *job, wg_spot at, int facing, int *door)
{
    wg_random random = job->random;
    wg_plot_wish wish = wg_wish_for(job->piece, true, &random);
    wg_plot plot = {at, facing, wish.front.high, wish.deep.high};
    plot.origin = wg_plot_tile(&plot, -plot.width / 2, -plot.depth / 2);
    *door = wish.door ? wish.door - 1 : plot.width / 2;
    return plot;
}

static bool has_only(const wg_town *town, wg_rect rect, unsigned uses)
{
    wg_spot far = {rect.left + rect.width - 1, rect.top + rect.height - 1};
    const wg_spot corners[] = {{rect.left, rect.top}, far, {rect.left, far.y}, {far.x, rect.top}};
    for (size_t i = 0; i < WG_COUNT(corners); i++)
        if (!wg_rect_holds(town->span, corners[i]) || !(uses >> wg_use_at(town, corners[i]) & 1))
            return false;
    return !(wg_uses_in(town, rect) & ~uses);
}

static bool try_on_square(quest *job, wg_spot at)
{
    wg_town *town = job->town;
    int facing = wg_side_towards(wg_pair_from(wg_middle_of(at), town->centre)), door;
    wg_plot plot = plot_round(job, at, facing, &door);
    int width = job->piece->lot->square;
    wg_rect rect = wg_plot_rect(&plot);
    wg_rect square =
        wg_rect_between(wg_plot_tile(&plot, -width, -width - FORECOURT),
                        wg_plot_tile(&plot, plot.width + width - 1, plot.depth + width - 1));
    if (!wg_may_face(job->piece, facing) || !(job->anywhere || wg_is_within(town, at)) ||
        !has_only(town, rect, 1U << WG_USE_FREE) ||
        !has_only(town, square, 1U << WG_USE_FREE | 1U << WG_USE_STREET))
        return false;
    wg_pair middle = wg_middle_of(wg_plot_tile(&plot, door, -FORECOURT));
    uint32_t street = wg_add_street(town, WG_RANK_SQUARE, 0, &middle, 1);
    WG_EACH_TILE (square, x, y)
        if (street && wg_use_at(town, (wg_spot){x, y}) == WG_USE_FREE &&
            !wg_rect_holds(rect, (wg_spot){x, y}))
            wg_pave_tile(town, street, (wg_spot){x, y});
    return street && wg_raise_house(town, job->piece, plot, door, false);
}

/* It is built only once its track is found, which must keep off the plot. */
static bool raise_apart(quest *job, wg_plot plot, int door)
{
    wg_town *town = job->town;
    wg_rect rect = wg_plot_rect(&plot), step = wg_rect_between(wg_plot_tile(&plot, door, -1),
                                                               wg_plot_tile(&plot, door + 1, -2));
    WG_EACH_TILE (rect, x, y)
        town->use[wg_cell(town->build, x, y)] = WG_USE_BUILT;
    bool joined = wg_lay_track(town, (wg_spot){step.left, step.top}, WG_RANK_TRACK);
    WG_EACH_TILE (rect, x, y)
        town->use[wg_cell(town->build, x, y)] = WG_USE_FREE;
    return joined && wg_raise_house(town, job->piece, plot, door, true);
}

static bool try_apart(quest *job, wg_spot at)
{
    enum { ELBOW_ROOM = 4 }; /* tiles */
    wg_town *town = job->town;
    int facing = wg_side_towards(wg_pair_from(wg_middle_of(at), town->centre)), door;
    wg_plot plot = plot_round(job, at, facing, &door);
    return wg_may_face(job->piece, facing) && !wg_is_within(town, at) &&
           has_only(town, wg_rect_round(wg_plot_rect(&plot), ELBOW_ROOM), 1U << WG_USE_FREE) &&
           raise_apart(job, plot, door);
}

/* The tile is the middle of its back wall, and its wheel turns in the river behind. */
static bool try_on_bank(quest *job, wg_spot at)
{
    wg_town *town = job->town;
    for (int facing = 0; facing < 4; facing++) {
        wg_spot wheel = wg_spot_on(at, facing + 2, 1);
        int door;
        if (wg_use_at(town, wheel) != WG_USE_RIVER || !wg_may_face(job->piece, facing))
            continue;
        wg_plot plot = plot_round(job, at, facing, &door);
        plot.origin = wg_spot_on(plot.origin, facing, plot.depth - 1 - plot.depth / 2);
        wg_rect room = wg_rect_between(wg_plot_tile(&plot, 0, -4),
                                       wg_plot_tile(&plot, plot.width - 1, plot.depth - 1));
        if (!has_only(town, room, 1U << WG_USE_FREE) ||
            wg_uses_in(town, wg_rect_round((wg_rect){wheel.x, wheel.y, 1, 1}, 3)) &
                1U << WG_USE_STREET ||
            !raise_apart(job, plot, door))
            continue;
        if (job->piece->lot->wheel && wg_use_at(town, wheel) == WG_USE_RIVER)
            wg_allot(town, wheel, WG_USE_FENCE, job->piece->lot->wheel);
        return true;
    }
    return false;
}

/* Tries the tiles round the anchor, the nearest first. */
static bool search_round(quest *job, wg_spot anchor, int reach)
{
    int stride = job->try_at == try_apart ? 3 : job->try_at == try_on_square ? 2 : 1;
    for (int ring = 0; ring <= reach && wg_progress(job->town->context, NULL, 0, 0); ring += stride)
        for (int side = 0; side < 4; side++)
            for (int step = -ring; step < ring; step += stride) {
                wg_spot at = wg_spot_on(wg_spot_on(anchor, side, ring), side + 1, step);
                if (wg_rect_holds(job->town->span, at) && wg_use_at(job->town, at) == WG_USE_FREE &&
                    job->try_at(job, at))
                    return true;
            }
    return false;
}

static stage stage_of(const wg_lot *lot)
{
    bool by_itself = lot->need == WG_NEAR_COUNTRY || lot->need == WG_NEAR_RIVER;
    return lot->square ? LANDMARKS : lot->apart && by_itself ? OUTLIERS : TRADES;
}

/* Says whether it stands. One that must is tried everywhere, and at last on any street. */
static bool place(wg_town *town, const wg_piece *piece, int number, bool must)
{
    const wg_lot *lot = piece->lot;
    uint64_t again = stage_of(lot) == TRADES ? (uint64_t)town->replots << 32 : 0;
    quest job = {
        town, piece,
        wg_town_random(town, "trade", wg_seed_item(piece->identity, (uint64_t)number + again))};
    job.try_at = stage_of(lot) == LANDMARKS   ? try_on_square
                 : stage_of(lot) == TRADES    ? try_on_street
                 : lot->need == WG_NEAR_RIVER ? try_on_bank
                                              : try_apart;
    for (int i = 0; i < ANCHORS && !wg_failed(town->context); i++)
        if (search_round(&job, wg_tile_of(draw_anchor(&job)), lot->square && i ? FAR : NEAR))
            return true;
    int everywhere = WG_MAX(town->width, town->height);
    job.anywhere = true;
    if (!must ||
        (stage_of(lot) == LANDMARKS && search_round(&job, wg_tile_of(town->centre), everywhere)))
        return must;
    job.try_at = try_on_street;
    return search_round(&job, wg_tile_of(draw_anchor(&job)), everywhere);
}

static bool site_allows(const wg_town *town, const wg_lot *lot)
{
    return !(lot->need == WG_NEAR_HARBOUR && !town->shore) &&
           !(lot->need == WG_NEAR_RIVER && !town->river.count);
}

static bool fail_for_room(wg_town *town, const char *what, const char *name)
{
    return wg_fail_unlucky(
        town->build, "%s %s has no room in a town of %d people on %dx%d; raise --people or --size",
        what, name, town->people, town->width, town->height);
}

/* One for so many people, and one for what is left over, by chance. */
static int number_of(const wg_town *town, const wg_piece *piece)
{
    const wg_lot *lot = piece->lot;
    if ((!lot->per && !lot->square) || !wg_kind_suits(town->build, piece, town->people) ||
        !site_allows(town, lot))
        return 0;
    wg_random random = wg_town_random(town, "number", piece->identity);
    return lot->per ? (int)((double)town->people / lot->per + wg_random_unit(&random)) : 1;
}

/* One that has no room at the last attempt does without. */
static bool is_owed_to_capital(const wg_town *town, const wg_piece *piece)
{
    const wg_lot *lot = piece->lot;
    return town->facts.is_capital && lot->in_capital && !town->build->is_last &&
           wg_kind_suits(town->build, piece, WG_CLAMP(town->people, lot->from, lot->to)) &&
           site_allows(town, lot);
}

static bool place_kinds(wg_town *town, stage now)
{
    const wg_kit *kit = town->build->kit;
    for (size_t i = 0; i < kit->pieces.count; i++) {
        const wg_piece *piece = &kit->pieces.items[i];
        if (piece->lot->part != WG_ON_A_PLOT || stage_of(piece->lot) != now)
            continue;
        int wanted =
            wg_group_of(town->build, piece)->kind == WG_GROUP_BOSS ? 0 : number_of(town, piece);
        int least = WG_MAX(piece->min, is_owed_to_capital(town, piece));
        for (int number = 0; number < WG_MAX(wanted, least) && wg_kind_is_left(town, piece);
             number++) {
            bool must = number < least;
            if (!must && town->buildings >= town->wanted)
                break;
            if (!place(town, piece, number, must) && must)
                return fail_for_room(town, "piece", piece->name);
        }
    }
    return !wg_failed(town->context);
}

/* Draws among the group's pieces, or for -1 among the bosses', until one stands. */
static bool place_member(wg_town *town, int group, bool must)
{
    const wg_kit *kit = town->build->kit;
    bool *tried = WG_NEW(town->context, bool, kit->pieces.count);
    int number = group < 0 ? 0 : town->build->group_count[group];
    for (const wg_piece *drawn = NULL; tried && !wg_failed(town->context); drawn = NULL) {
        wg_race draw = {wg_town_random(town, "member", (uint64_t)number).state, INFINITY};
        for (size_t i = 0; i < kit->pieces.count; i++) {
            const wg_piece *piece = &kit->pieces.items[i];
            bool member = group < 0 ? wg_group_of(town->build, piece)->kind == WG_GROUP_BOSS
                                    : piece->group == group;
            bool suits = wg_kind_suits(town->build, piece, town->people);
            if (member && !tried[i] && piece->lot->part == WG_ON_A_PLOT &&
                wg_kind_is_left(town, piece) && (suits || must) &&
                wg_takes_lead(&draw, piece->identity, suits ? piece->weight : 1e-9))
                drawn = piece;
        }
        if (!drawn || place(town, drawn, -1 - number, must))
            return drawn;
        tried[drawn - kit->pieces.items] = true;
    }
    return false;
}

static bool place_boss(wg_town *town)
{
    const wg_build *build = town->build;
    wg_random random = wg_town_random(town, "boss", 0);
    bool required = wg_boss_is_required(build), any = false;
    for (size_t i = 0; i < build->kit->groups.count; i++) {
        if (build->kit->groups.items[i].kind == WG_GROUP_BOSS && build->group_count[i])
            return true;
        any |= build->kit->groups.items[i].kind == WG_GROUP_BOSS;
    }
    if (required && !any)
        return wg_fail(town->context,
                       "kit %s has no boss zone; put a piece in a group that is marked 'boss'",
                       build->kit->name);
    if (!(required || wg_random_chance(&random, build->growth.boss_chance)) ||
        place_member(town, -1, required) || !required)
        return !wg_failed(town->context);
    return fail_for_room(town, "the boss zone of kit", build->kit->name);
}

bool wg_place_landmarks(wg_town *town)
{
    return place_kinds(town, LANDMARKS);
}

bool wg_place_outliers(wg_town *town)
{
    return place_boss(town) && place_kinds(town, OUTLIERS);
}

bool wg_place_trades(wg_town *town)
{
    const wg_build *build = town->build;
    if (!place_kinds(town, TRADES))
        return false;
    for (size_t i = 0; i < build->kit->groups.count; i++)
        while (build->group_count[i] < build->kit->groups.items[i].min)
            if (!place_member(town, (int)i, true))
                return fail_for_room(town, "group", build->kit->groups.items[i].name);
    for (size_t i = 0; i < build->kit->pieces.count; i++)
        if (build->piece_count[i] < build->kit->pieces.items[i].min)
            return fail_for_room(town, "piece", build->kit->pieces.items[i].name);
    return true;
}
