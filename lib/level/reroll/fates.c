/* Says which pieces are taken away, and which must stay where they are: those that hold a plan's
 * doors or a structure together, that the kit requires, or that stand in water. */
#include "level/reroll/reroll.h"

static bool is_waterside(const wg_reroll *job, size_t cell)
{
    const wg_passage *passage = &job->build->kit->passage;
    uint8_t glyph = job->was->tile[cell];
    return wg_is_wet(wg_former_class(job, cell)) ||
           (glyph != passage->floor && (glyph == passage->dock || glyph == passage->bridge));
}

/* Whether water, a dock or a bridge runs on into the piece. */
static bool is_moored(const wg_reroll *job, uint32_t piece)
{
    const wg_build *build = job->build;
    WG_EACH_TILE (build->placed.items[piece].bounds, x, y) {
        size_t cell = wg_cell(build, x, y);
        if (job->was->zone[cell] != piece + 1 || !is_waterside(job, cell))
            continue;
        for (int side = 0; side < 4; side++) {
            size_t next = wg_cell(build, x + wg_side_x[side], y + wg_side_y[side]);
            if (!job->was->zone[next] && is_waterside(job, next))
                return true;
        }
    }
    return false;
}

static bool may_go(const wg_reroll *job, uint32_t piece)
{
    const wg_piece *kind = job->build->placed.items[piece].piece;
    const wg_group *group = wg_group_of(job->build, kind);
    if (!job->clears_ground || job->was->street || job->former[piece].is_anchored)
        return false;
    return kind == &job->was->unknown ||
           (!kind->min && !group->min && group->footing != WG_ON_WATER &&
            (group->kind == WG_GROUP_PLAIN || job->licence == WG_ALL_ANEW));
}

static wg_fate first_fate(const wg_reroll *job, uint32_t piece)
{
    const wg_former *former = &job->former[piece];
    if (!former->is_whole || !job->build->placed.items[piece].area)
        return WG_STAYS;
    if (job->licence == WG_MARKS_ALONE || former->is_painted || is_moored(job, piece))
        return WG_REFILLED;
    return may_go(job, piece) ? WG_REMOVED : WG_RECAST;
}

/* Of a structure that keeps any piece, only those can go that no other hangs from. */
static bool spare_links(wg_reroll *job)
{
    const wg_original *was = job->was;
    uint32_t *degree = WG_NEW(job->context, uint32_t, was->piece_count);
    uint32_t *others = WG_NEW(job->context, uint32_t, was->piece_count); /* their exclusive or */
    bool *is_loose = WG_NEW(job->context, bool, was->piece_count);
    bool *is_held = WG_NEW(job->context, bool, was->structure_ids.count + 1);
    if (wg_failed(job->context))
        return false;
    for (const wg_former_joint *joint = was->joints; joint < was->joints + was->joint_count;
         joint++)
        for (int end = 0; joint->binds && end < 2; end++)
            degree[joint->piece[end]]++, others[joint->piece[end]] ^= joint->piece[!end];
    for (uint32_t first = 0; first < was->piece_count; first++) {
        is_held[was->placed[first].structure] |= job->former[first].fate != WG_REMOVED;
        for (uint32_t at = first;
             job->former[at].fate == WG_REMOVED && !is_loose[at] && degree[at] <= 1;) {
            uint32_t next = degree[at] ? others[at] : at;
            is_loose[at] = true;
            if (degree[at])
                degree[next]--, others[next] ^= at;
            at = next;
        }
    }
    for (size_t i = 0; i < was->piece_count; i++)
        if (job->former[i].fate == WG_REMOVED && !is_loose[i] && is_held[was->placed[i].structure])
            job->former[i].fate = WG_RECAST;
    return true;
}

bool wg_decide_fates(wg_reroll *job)
{
    wg_build *build = job->build;
    const wg_original *was = job->was;
    for (uint32_t i = 0; i < was->piece_count; i++)
        job->former[i].fate = first_fate(job, i);
    if (!spare_links(job))
        return false;
    for (size_t i = 0; i < was->piece_count; i++) {
        wg_placed *placed = &build->placed.items[i];
        if (job->former[i].fate != WG_REMOVED) {
            build->structures.items[placed->structure - 1].pieces++;
            wg_tally_piece(job, placed->piece, 1);
        }
        if (job->former[i].fate == WG_REMOVED || !placed->area) /* it has no tiles to dress */
            placed->piece = &was->unknown;
        placed->identity = wg_seed_item(build->seed, job->former[i].id);
    }
    int box = build->growth.box;
    WG_EACH_TILE (wg_whole_level(build), x, y) {
        size_t cell = wg_cell(build, x, y);
        wg_fate fate = wg_fate_at(job, cell);
        build->zone[cell] = fate == WG_REMOVED ? 0 : was->zone[cell];
        build->flags[cell] = (build->zone[cell] ? WG_IN_PIECE : 0) |
                             (was->is_anchor[cell] ? WG_KEPT | WG_MARKED : 0);
        job->is_open[cell] = fate >= WG_RECAST && !was->is_anchor[cell];
        if (build->zone[cell])
            build->boxes[y / box * build->box_columns + x / box] = WG_BOX_FILLED;
    }
    return true;
}
