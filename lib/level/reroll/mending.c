/* Fits new ground to the old: its edge, its ponds, its ways and its dressing. A ragged hem of the
 * old cover stays, so that the new has no straight edge. */
#include "level/border.h"
#include "level/join.h"
#include "level/reroll/reroll.h"
#include "level/roles.h"
#include "space/grid.h"
#include "space/noise.h"

enum { WIDEST_HEM = 5, CRUMB = 24 }; /* tiles */

static bool is_unasked(const wg_reroll *job, size_t cell)
{
    return !job->was->asked[cell];
}

static void restore_closed(const wg_reroll *job)
{
    for (size_t cell = 0, cells = wg_cell_count(job->build->world); cell < cells; cell++)
        if (!job->is_open[cell])
            job->build->tile[cell] = job->was->tile[cell];
}

static void keep_hem(const wg_reroll *job)
{
    wg_build *build = job->build;
    wg_rect area = job->was->area;
    int widest = WG_MIN(WIDEST_HEM, WG_MIN(area.width, area.height) / 5);
    uint32_t seed = (uint32_t)wg_seed_name(build->seed, "hem");
    WG_EACH_TILE (area, x, y) {
        size_t cell = wg_cell(build, x, y);
        if (WG_MIN(WG_MIN(x - area.left, area.left + area.width - 1 - x),
                   WG_MIN(y - area.top, area.top + area.height - 1 - y)) >= widest ||
            !wg_is_open_ground(job, cell) || job->was->zone[cell] || wg_was_way(job, cell) ||
            wg_is_wet(wg_former_class(job, cell)) ||
            build->flags[cell] & (WG_KEPT | WG_WAY | WG_BESIDE) ||
            (!job->was->is_outdoors && job->was->tile[cell] == build->kit->passage.wall))
            continue;
        float depth = 0.55F + wg_noise(seed, (float)x / 6, (float)y / 6, 0.5F);
        if (wg_is_near_tile(job, x, y, WG_MIN((int)(depth * (float)widest + 1), widest),
                            is_unasked))
            build->tile[cell] = job->was->tile[cell];
    }
}

/* Adds to the legend those of the kit's tiles that the level has come to use. */
static bool list_new_tiles(const wg_reroll *job)
{
    const wg_build *build = job->build;
    wg_tilemap map;
    if (!wg_tilemap_open(job->context, build->world, &map))
        return false;
    WG_EACH_TILE (job->was->area, x, y) {
        uint8_t glyph = build->tile[wg_cell(build, x, y)];
        if (!map.name_of[glyph] && !wg_list_tile(build, glyph))
            return false;
        map.name_of[glyph] = "";
    }
    return true;
}

/* No new pond is so wide that its middle could be deep, in a level that has had its shallows. */
static bool shoal_ponds(const wg_reroll *job)
{
    wg_build *build = job->build;
    wg_tilemap map;
    wg_roles roles = {0};
    WG_EACH_TILE (job->was->area, x, y) {
        size_t cell = wg_cell(build, x, y);
        if (!wg_is_open_ground(job, cell) || wg_class_at(build, cell) != WG_DEEP ||
            !wg_get(build->world, WG_PROMISE_SHALLOWS))
            continue;
        if (!roles.world && wg_tilemap_open(job->context, build->world, &map))
            wg_roles_open(&roles, build->world, &map);
        uint8_t shallow = roles.world ? wg_role_glyph(job->context, &roles, WG_TILE_SHALLOW) : 0;
        if (!shallow)
            return false;
        build->tile[cell] = shallow;
    }
    return wg_learn_tiles(build);
}

/* Fills the crumbs of ground that are cut off, and carves a way to whatever else is. */
static bool join_ground(const wg_reroll *job)
{
    wg_build *build = job->build;
    size_t cells = wg_cell_count(build->world);
    uint8_t *mask = WG_NEW(job->context, uint8_t, cells);
    uint32_t *region = build->claim, count;
    for (size_t cell = 0; mask && cell < cells; cell++)
        mask[cell] = build->passable[build->tile[cell]];
    if (!mask || !wg_grid_components(job->context, (wg_mask){build->width, build->height, mask},
                                     region, &count))
        return false;
    uint32_t *worth = WG_NEW(job->context, uint32_t, (size_t)count + 1);
    for (size_t cell = 0; worth && cell < cells; cell++) {
        mask[cell] = !wg_is_open_ground(job, cell);
        if (worth[region[cell]] < CRUMB)
            worth[region[cell]] += mask[cell] ? CRUMB : 1;
    }
    for (size_t cell = 0; worth && cell < cells; cell++)
        if (region[cell] && worth[region[cell]] < CRUMB)
            build->tile[cell] = build->kit->filler;
    if (!worth || !list_new_tiles(job) || !wg_get(build->world, WG_PROMISE_REACHABLE))
        return !wg_failed(job->context);
    if (wg_join_run(job->context, build->world, mask))
        return wg_learn_tiles(build);
    build->unlucky = job->context->status == WG_UNMET;
    return false;
}

bool wg_mend_ground(wg_reroll *job)
{
    wg_build *build = job->build;
    wg_lay_edge(build);
    keep_hem(job);
    restore_closed(job);
    return list_new_tiles(job) && shoal_ponds(job) && join_ground(job);
}

/* No rule may change the class of what is closed, or of a plan's walls. */
bool wg_dress_anew(wg_reroll *job)
{
    wg_build *build = job->build;
    size_t cells = wg_cell_count(build->world);
    uint8_t *flags = WG_NEW(job->context, uint8_t, cells);
    if (!flags)
        return false;
    for (size_t cell = 0; cell < cells; cell++) {
        flags[cell] = build->flags[cell];
        job->is_open[cell] &= wg_fate_at(job, cell) != WG_REFILLED;
        bool is_wall = !job->was->is_outdoors && wg_fate_at(job, cell) == WG_RECAST &&
                       !build->passable[build->tile[cell]];
        build->flags[cell] |= !job->is_open[cell] || is_wall ? WG_KEPT : 0;
    }
    if (!wg_dress(build))
        return false;
    memcpy(build->flags, flags, cells);
    restore_closed(job);
    return list_new_tiles(job) && shoal_ponds(job);
}
