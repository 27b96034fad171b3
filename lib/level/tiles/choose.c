/* Draws pieces by weight, within their limits: the group first, and then one of its members. */
#include "level/tiles/build.h"

static bool group_suits(const wg_build *build, const wg_group *group, wg_purpose purpose)
{
    int placed = build->group_count[group - build->kit->groups.items];
    if (group->weight <= 0 || (group->max && placed >= group->max) ||
        (group->only && !wg_list_has(group->only, build->palette)) ||
        (group->footing == WG_ON_WATER && build->sea_side == WG_NO_SIDE))
        return false;
    if (purpose == WG_AS_BOSS || purpose == WG_AS_ZONE)
        return group->kind == (purpose == WG_AS_BOSS ? WG_GROUP_BOSS : WG_GROUP_OPTIONAL);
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
    double total = 0;
    for (size_t i = 0; i < kit->pieces.count; i++)
        if (!open[kit->pieces.items[i].group])
            open[kit->pieces.items[i].group] = is_member(build, i, types);
    for (size_t i = 0; i < kit->groups.count; i++) {
        open[i] = open[i] && group_suits(build, &kit->groups.items[i], purpose);
        total += open[i] ? kit->groups.items[i].weight : 0;
    }
    double left = wg_random_unit(&build->random) * total;
    int drawn = -1;
    for (size_t i = 0; i < kit->groups.count && left >= 0; i++)
        if (open[i]) {
            drawn = (int)i;
            left -= kit->groups.items[i].weight;
        }
    return drawn;
}

const wg_piece *wg_draw_member(wg_build *build, int group, uint64_t types)
{
    const wg_piece *pieces = build->kit->pieces.items, *drawn = NULL;
    double left = 0;
    for (size_t i = 0; i < build->kit->pieces.count; i++)
        if (pieces[i].group == group && is_member(build, i, types))
            left += pieces[i].weight;
    left *= wg_random_unit(&build->random);
    for (size_t i = 0; i < build->kit->pieces.count && left >= 0; i++)
        if (pieces[i].group == group && is_member(build, i, types)) {
            drawn = &pieces[i];
            left -= drawn->weight;
        }
    return drawn;
}

static bool is_stale(const wg_build *build, const wg_piece *piece)
{
    size_t count = build->placed.count;
    for (size_t i = count - WG_MIN(count, (size_t)build->kit->variety); i < count; i++)
        if (build->placed.items[i].piece == piece)
            return piece->recipe.kind == WG_NO_RECIPE;
    return false;
}

const wg_piece *wg_draw_piece(wg_build *build, wg_purpose purpose, uint64_t types)
{
    enum { REDRAWS = 3 };
    int group = draw_group(build, purpose, types);
    const wg_piece *piece = wg_draw_member(build, group, types);
    for (int i = 0; i < REDRAWS && piece && is_stale(build, piece); i++)
        piece = wg_draw_member(build, group, types);
    return piece;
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
