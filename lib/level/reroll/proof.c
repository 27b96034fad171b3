/* Tests what the passes of a reroll cannot make sure of as they go. */
#include "level/bridges.h"
#include "level/reroll/reroll.h"
#include "space/grid.h"
#include "world/coast.h"
#include "world/level.h"

#include <stdlib.h>

static bool take_stock(const wg_build *build, size_t *regions, size_t *stranded)
{
    wg_context *context = build->context;
    size_t cells = wg_cell_count(build->world);
    uint8_t *mask = WG_NEW(context, uint8_t, cells), passable[256] = {0};
    wg_cell_list bridges = {0};
    wg_tilemap map;
    uint32_t count;
    for (int glyph = 0; glyph < WG_KIT_GLYPHS; glyph++)
        passable[glyph] = build->passable[glyph];
    if (!mask || !wg_tilemap_open(context, build->world, &map) ||
        !wg_grid_translate(context, build->tile, passable, cells, mask) ||
        !wg_grid_components(context, (wg_mask){map.width, map.height, mask}, NULL, &count))
        return false;
    map.zone = build->zone;
    *regions = count;
    if (!wg_find_stranded_bridges(context, build->world, &map, &bridges))
        return false;
    *stranded = bridges.count;
    return true;
}

bool wg_take_stock_of_ways(const wg_build *build, size_t *regions, size_t *stranded)
{
    wg_scope scope = wg_scope_open(build->context);
    bool taken = take_stock(build, regions, stranded);
    wg_scope_close(build->context, scope);
    return taken;
}

/* The distance counts no detour, as when it was promised. */
static bool bosses_keep_away(const wg_reroll *job)
{
    wg_build *build = job->build;
    double far = 0;
    int owed = 0;
    if (!wg_get_number(job->context, build->world, WG_PROMISE_BOSS_DISTANCE, 0, UINT32_MAX, &far))
        return false;
    for (const wg_mark *mark = job->was->marks; mark < job->was->marks + job->was->mark_count;
         mark++)
        owed += !strcmp(mark->slot, WG_SLOT_BOSS) && wg_mark_goes(job, mark);
    for (const wg_mark *mark = build->marks.items; mark < build->marks.items + build->marks.count;
         mark++) {
        if (strcmp(mark->slot, WG_SLOT_BOSS) != 0)
            continue;
        owed = 0;
        if (abs(mark->at.x - job->was->start.x) + abs(mark->at.y - job->was->start.y) < far ||
            build->flags[wg_cell(build, mark->at.x, mark->at.y)] & WG_CALM)
            return wg_fail_unlucky(build, "the boss is too near the way in");
    }
    return !owed || wg_fail_unlucky(build, "the boss has no floor");
}

static bool boxes_stay_filled(const wg_reroll *job)
{
    wg_build *build = job->build;
    const char *promise = wg_get(build->world, "promise.boxes");
    int side = build->growth.box;
    if (!promise || strcmp(promise, "filled") != 0)
        return true;
    WG_EACH_TILE (job->was->area, x, y)
        if (job->was->zone[wg_cell(build, x, y)] &&
            build->boxes[y / side * build->box_columns + x / side] != WG_BOX_FILLED)
            return wg_fail_unlucky(build, "a box stayed empty");
    return true;
}

/* New land must not come nearer to deep water than the coast allowed. */
static bool shallows_hold(const wg_reroll *job)
{
    wg_build *build = job->build;
    const char *promise = wg_get(build->world, WG_PROMISE_SHALLOWS);
    double reach = 1;
    if (!promise)
        return true;
    wg_parse_number(promise, &reach);
    WG_EACH_TILE (job->was->area, x, y) {
        size_t cell = wg_cell(build, x, y);
        if (!wg_is_wet(wg_former_class(job, cell)) || wg_is_wet(wg_class_at(build, cell)))
            continue;
        wg_rect round =
            wg_grown(build, (wg_rect){x, y, 1, 1}, (int)WG_CLAMP(reach, 0, WG_MAX_GRID));
        WG_EACH_TILE (round, column, row) {
            size_t near = wg_cell(build, column, row);
            if (wg_class_at(build, near) == WG_DEEP && !build->zone[near] &&
                (column - x) * (column - x) + (row - y) * (row - y) <= reach * reach)
                return wg_fail_unlucky(build, "new land is too near deep water");
        }
    }
    return true;
}

bool wg_prove_reroll(const wg_reroll *job)
{
    size_t regions, stranded;
    if (!wg_take_stock_of_ways(job->build, &regions, &stranded))
        return false;
    if (regions > job->was->regions || stranded > job->was->stranded)
        return wg_fail_unlucky(job->build, "a way is cut, or a bridge crosses nothing");
    return bosses_keep_away(job) && boxes_stay_filled(job) && shallows_hold(job);
}

bool wg_renews_target(const wg_reroll *job)
{
    enum { LEAST_CHANGE = 15 /* percent of its tiles */ };
    const wg_build *build = job->build;
    uint32_t own = job->was->target - 1, changed = 0;
    const wg_placed *old = &job->was->placed[own];
    if (job->former[own].fate == WG_RECAST)
        return build->placed.items[own].piece != old->piece || !old->piece->shape.cells;
    WG_EACH_TILE (old->bounds, x, y) {
        size_t cell = wg_cell(build, x, y);
        changed += job->was->zone[cell] == own + 1 && build->tile[cell] != job->was->tile[cell];
    }
    return job->former[own].fate == WG_REMOVED && build->placed.count > job->was->piece_count &&
           100 * (uint64_t)changed >= LEAST_CHANGE * (uint64_t)old->area;
}
