/* The marks of a reroll. A new piece fills its own slots. One that took another's place holds what
 * that one held, so that a plan keeps its keys and its pace. */
#include "level/reroll/reroll.h"
#include "world/level.h"

#include <stdlib.h>

static uint32_t zone_of(const wg_reroll *job, const wg_mark *mark)
{
    return job->was->zone[wg_cell(job->build, mark->at.x, mark->at.y)];
}

static bool is_boss(const wg_mark *mark)
{
    return !strcmp(mark->slot, WG_SLOT_BOSS);
}

bool wg_mark_goes(const wg_reroll *job, const wg_mark *mark)
{
    size_t cell = wg_cell(job->build, mark->at.x, mark->at.y);
    wg_fate fate = wg_fate_at(job, cell);
    return fate != WG_STAYS && !job->was->is_anchor[cell] &&
           !(fate == WG_REFILLED && (is_boss(mark) || wg_is_key_mark(mark)));
}

static wg_slot slot_for(const wg_piece *piece, const wg_mark *mark, size_t earlier)
{
    wg_slot slot = {mark->slot,
                    wg_is_foe(mark->slot) && !is_boss(mark) ? WG_SLOT_ANYWHERE : WG_SLOT_FAR};
    for (size_t i = 0; i < piece->slots.count; i++)
        if (!strcmp(piece->slots.items[i].name, mark->slot)) {
            slot = piece->slots.items[i];
            if (earlier < (size_t)slot.count.high)
                break;
            earlier -= (size_t)slot.count.high;
        }
    slot.count = (wg_range){1, 1}, slot.chance = 100;
    return slot;
}

/* Marks are measured from the doorway that is nearest to the start. */
static bool face_the_way_in(wg_reroll *job, uint32_t piece, wg_doorways *ways)
{
    wg_build *build = job->build;
    wg_placed *placed = &build->placed.items[piece];
    if (!wg_find_doorways(job, piece, ways))
        return false;
    const wg_doorway *way =
        wg_nearest_doorway(ways, piece, (wg_pair){job->was->start.x, job->was->start.y});
    placed->entrance = WG_NONE, placed->first_port = (uint32_t)build->ports.count;
    placed->port_count = way != NULL;
    for (size_t i = 0; i < ways->count; i++)
        for (int lane = 0; lane < ways->items[i].socket.width; lane++) {
            wg_spot at = wg_socket_tile(&ways->items[i].socket, lane);
            build->flags[wg_cell(build, at.x, at.y)] |= WG_KEPT;
        }
    return !way || WG_PUSH(job->context, build->ports, (wg_port){way->socket, piece});
}

typedef WG_ARRAY(wg_slot) slot_list;

static bool refill(wg_reroll *job, uint32_t piece, slot_list *slots, wg_doorways *ways)
{
    wg_build *build = job->build;
    const wg_mark *marks = job->was->marks, *end = marks + job->was->mark_count;
    size_t first = build->marks.count;
    slots->count = 0;
    for (const wg_mark *mark = marks; mark < end; mark++) {
        size_t earlier = 0;
        if (zone_of(job, mark) != piece + 1 || !wg_mark_goes(job, mark))
            continue;
        for (size_t i = 0; i < slots->count; i++)
            earlier += !strcmp(slots->items[i].name, mark->slot);
        if (!WG_PUSH(job->context, *slots,
                     slot_for(build->placed.items[piece].piece, mark, earlier)))
            return false;
    }
    if (!slots->count)
        return true;
    if (!face_the_way_in(job, piece, ways) ||
        !wg_fill_slots(build, piece, slots->items, slots->count))
        return false;
    for (const wg_mark *mark = marks; mark < end; mark++) {
        if (zone_of(job, mark) != piece + 1 || !wg_mark_goes(job, mark) || !wg_is_key_mark(mark))
            continue;
        size_t i = first;
        while (i < build->marks.count &&
               (build->marks.items[i].what || strcmp(build->marks.items[i].slot, mark->slot) != 0))
            i++;
        if (i == build->marks.count)
            return wg_fail_unlucky(build, "a key has no floor");
        build->marks.items[i].what = mark->what, build->marks.items[i].team = 0;
    }
    return true;
}

/* That of the nearest old mark, and for choice one of the same piece. */
static int progress_at(const wg_reroll *job, wg_spot at)
{
    uint32_t zone = job->was->zone[wg_cell(job->build, at.x, at.y)];
    int least = INT32_MAX, progress = 0;
    for (const wg_mark *mark = job->was->marks; mark < job->was->marks + job->was->mark_count;
         mark++) {
        int apart = abs(mark->at.x - at.x) + abs(mark->at.y - at.y);
        if (apart < least &&
            (apart += zone && zone_of(job, mark) == zone ? 0 : WG_MAX_GRID) < least)
            least = apart, progress = mark->progress;
    }
    return progress;
}

static bool keep_calm(const wg_reroll *job)
{
    wg_build *build = job->build;
    const wg_table *exits = wg_table_find(build->world, "exit");
    const int32_t *x = wg_cells(exits, "x", WG_I32), *y = wg_cells(exits, "y", WG_I32);
    double calm = 0;
    if (!wg_get_number(job->context, build->world, WG_PROMISE_ENTRANCE, 0, WG_MAX_GRID, &calm))
        return false;
    build->landings.items[0].at = job->was->start;
    for (size_t row = 0; x && y && row < exits->rows; row++)
        if (!WG_PUSH(job->context, build->landings, (wg_landing){{x[row], y[row]}}))
            return false;
    wg_calm_landings(build, (int)ceil(calm));
    return true;
}

bool wg_refill_marks(wg_reroll *job)
{
    wg_build *build = job->build;
    const wg_original *was = job->was;
    slot_list slots = {0};
    wg_doorways ways = {0};
    if (!keep_calm(job))
        return false;
    for (const wg_mark *mark = was->marks; mark < was->marks + was->mark_count; mark++)
        if (!wg_mark_goes(job, mark))
            build->flags[wg_cell(build, mark->at.x, mark->at.y)] |= WG_MARKED;
    for (uint32_t i = 0; i < was->piece_count; i++)
        if ((job->former[i].fate == WG_REFILLED || job->former[i].fate == WG_RECAST) &&
            !refill(job, i, &slots, &ways))
            return false;
    if (!wg_furnish_pieces(build, (uint32_t)was->piece_count))
        return false;
    for (wg_mark *mark = build->marks.items; mark < build->marks.items + build->marks.count; mark++)
        mark->progress = progress_at(job, mark->at);
    return true;
}
