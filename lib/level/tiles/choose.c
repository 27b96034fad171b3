/* Draws pieces by weight, within their limits: the group first, and then one of its members.
 *
 * A draw is a race, in which each runner's time comes from the draw and its own identity. So a
 * piece that is added to a kit changes only the draws that it wins. */
#include "level/tiles/build.h"

#define STALE_WEIGHT 0.02 /* what is left of a drawing's weight where it would repeat */
enum { VARIETY_REACH = 20 /* tiles */, MOST_STALE = 32 };

static wg_race start_race(wg_build *build)
{
    return (wg_race){wg_random_bits(&build->random), INFINITY};
}

/* Times are exponential, so each runner wins in proportion to its weight. */
bool wg_takes_lead(wg_race *draw, uint64_t identity, double weight)
{
    double unit = wg_unit_from_bits(wg_mix(draw->seed ^ identity));
    if (unit >= draw->best * weight) /* the time is no less than this */
        return false;
    double time = -wg_log(1 - unit) / weight;
    if (time >= draw->best)
        return false;
    draw->best = time;
    return true;
}

static bool group_suits(const wg_build *build, const wg_group *group, wg_purpose purpose)
{
    int placed = build->group_count[group - build->kit->groups.items];
    if (group->weight <= 0 || (group->max && placed >= group->max) ||
        (group->only && !wg_list_has(group->only, build->palette)) ||
        (group->footing == WG_ON_WATER && build->sea_side == WG_NO_SIDE))
        return false;
    if (purpose == WG_FOR_BOSS || purpose == WG_FOR_ZONE)
        return group->kind == (purpose == WG_FOR_BOSS ? WG_GROUP_BOSS : WG_GROUP_OPTIONAL);
    if (group->kind != WG_GROUP_PLAIN)
        return false;
    if (purpose == WG_TO_START)
        return !group->child && !group->through;
    return !group->root && !(purpose == WG_TO_END && group->through);
}

static inline bool is_left(const wg_build *build, const wg_piece *piece)
{
    return piece->weight > 0 &&
           (!piece->max || build->piece_count[piece - build->kit->pieces.items] < piece->max);
}

bool wg_may_use(const wg_build *build, const wg_piece *piece, wg_purpose purpose)
{
    return is_left(build, piece) && group_suits(build, wg_group_of(build, piece), purpose);
}

static inline bool is_member(const wg_build *build, size_t piece, uint64_t types)
{
    return (!types || build->types_of[piece] & types) &&
           is_left(build, &build->kit->pieces.items[piece]);
}

/* -1 if no group has a member left. */
static int draw_group(wg_build *build, wg_purpose purpose, uint64_t types)
{
    const wg_kit *kit = build->kit;
    bool open[WG_KIT_MAX_GROUPS] = {0};
    for (size_t i = 0; i < kit->pieces.count; i++)
        if (!open[kit->pieces.items[i].group])
            open[kit->pieces.items[i].group] = is_member(build, i, types);
    wg_race draw = start_race(build);
    int drawn = -1;
    for (size_t i = 0; i < kit->groups.count; i++) {
        const wg_group *group = &kit->groups.items[i];
        if (open[i] && group_suits(build, group, purpose) &&
            wg_takes_lead(&draw, group->identity, group->weight))
            drawn = (int)i;
    }
    return drawn;
}

/* The group's drawings that were placed lately, and near by. One that is far off does not count,
 * or a change in one corner would run through the whole level. */
static size_t list_stale(const wg_build *build, int group, wg_spot at, const wg_piece **stale)
{
    size_t count = build->placed.count, found = 0;
    for (size_t i = count - WG_MIN(count, (size_t)build->kit->variety); i < count; i++) {
        const wg_placed *placed = &build->placed.items[i];
        wg_rect near = wg_grown(build, placed->bounds, VARIETY_REACH);
        if (placed->piece->group == group && placed->piece->recipe.kind == WG_NO_RECIPE &&
            wg_rect_has(near, at.x, at.y) && found < MOST_STALE)
            stale[found++] = placed->piece;
    }
    return found;
}

const wg_piece *wg_draw_member(wg_build *build, int group, uint64_t types, const wg_spot *at)
{
    const wg_piece *pieces = build->kit->pieces.items, *drawn = NULL, *stale[MOST_STALE];
    size_t stale_count = at ? list_stale(build, group, *at, stale) : 0;
    wg_race draw = start_race(build);
    for (size_t i = 0; i < build->kit->pieces.count; i++) {
        if (pieces[i].group != group || !is_member(build, i, types))
            continue;
        double weight = pieces[i].weight;
        for (size_t other = 0; other < stale_count; other++)
            weight *= stale[other] == &pieces[i] ? STALE_WEIGHT : 1;
        if (wg_takes_lead(&draw, pieces[i].identity, weight))
            drawn = &pieces[i];
    }
    return drawn;
}

const wg_piece *wg_draw_piece(wg_build *build, wg_purpose purpose, uint64_t types,
                              const wg_spot *at)
{
    return wg_draw_member(build, draw_group(build, purpose, types), types, at);
}

wg_pose wg_draw_pose(wg_build *build, const wg_piece *piece)
{
    bool mirror = wg_random_chance(&build->random, piece->mirror ? 50 : 0);
    if (piece->turn_count)
        return wg_pose_turned(
            piece->turns[wg_random_below(&build->random, (uint32_t)piece->turn_count)], mirror);
    int step = wg_is_polygon(piece) ? 1 : 90;
    return wg_pose_turned(step * wg_random_between(&build->random, 0, 360 / step - 1), mirror);
}
