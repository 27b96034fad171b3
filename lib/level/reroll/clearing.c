/* The ground between the pieces. The sea, rivers, bridges, gates and a closed border stay as they
 * are, and so does a ragged hem of the old cover, so that the new has no straight edge. */
#include "level/border.h"
#include "level/join.h"
#include "level/reroll/reroll.h"
#include "level/roles.h"
#include "space/grid.h"
#include "space/noise.h"

enum { BANK_WIDTH = 2, TOWN_VERGE = 3, WIDEST_HEM = 5, CRUMB = 24 }; /* tiles */

static void close_round(wg_reroll *job, int x, int y, int reach)
{
    WG_EACH_TILE (wg_grown(job->build, (wg_rect){x, y, 1, 1}, reach), column, row) {
        size_t cell = wg_cell(job->build, column, row);
        job->is_open[cell] &= job->was->zone[cell] != 0;
    }
}

static bool is_crossing(const wg_reroll *job, size_t cell)
{
    const wg_passage *passage = &job->build->kit->passage;
    uint8_t glyph = job->was->tile[cell];
    return glyph != passage->floor && glyph != job->build->kit->background &&
           (glyph == passage->bridge || glyph == passage->dock || glyph == passage->ford);
}

/* A pond goes if all of it may, and nothing crosses it. */
static bool close_water(wg_reroll *job)
{
    const wg_build *build = job->build;
    wg_rect area = wg_grown(build, job->was->area, 1);
    size_t size = (size_t)area.width * (size_t)area.height, i = 0;
    uint8_t *wet = WG_NEW(job->context, uint8_t, size);
    uint32_t *body = WG_NEW(job->context, uint32_t, size), count;
    if (!wet || !body)
        return false;
    WG_EACH_TILE (area, x, y) {
        size_t cell = wg_cell(build, x, y);
        wet[i++] = !job->was->zone[cell] &&
                   (wg_is_wet(wg_former_class(job, cell)) || is_crossing(job, cell));
    }
    if (!wg_grid_components(job->context, (wg_mask){area.width, area.height, wet}, body, &count))
        return false;
    bool *stays = WG_NEW(job->context, bool, (size_t)count + 1);
    for (int pass = 0; stays && pass < 2; pass++) {
        i = 0;
        WG_EACH_TILE (area, x, y) {
            size_t cell = wg_cell(build, x, y);
            uint32_t own = body[i++];
            stays[own] |= own && (!job->is_open[cell] || is_crossing(job, cell) || !x || !y ||
                                  x + 1 == build->width || y + 1 == build->height);
            job->is_open[cell] &= !(pass && stays[own]);
        }
    }
    return stays != NULL;
}

/* In a town, all but the wild ground has been given a use. */
static void close_town(wg_reroll *job)
{
    const wg_kit *kit = job->build->kit;
    bool is_wild[WG_KIT_GLYPHS] = {0};
    is_wild[kit->background] = is_wild[kit->filler] = true;
    for (size_t i = 0; i < kit->rules.count; i++)
        is_wild[kit->rules.items[i].glyph] = true;
    WG_EACH_TILE (wg_grown(job->build, job->was->area, TOWN_VERGE), x, y) {
        size_t cell = wg_cell(job->build, x, y);
        if (job->was->street[cell]) {
            close_round(job, x, y, 0);
        } else if (job->was->zone[cell] ||
                   !(is_wild[job->was->tile[cell]] || wg_is_wet(wg_former_class(job, cell)))) {
            close_round(job, x, y, TOWN_VERGE);
            job->build->flags[cell] |= WG_IN_PIECE;
        }
    }
}

static bool open_ground(wg_reroll *job)
{
    const wg_build *build = job->build;
    const wg_original *was = job->was;
    WG_EACH_TILE (was->area, x, y) {
        size_t cell = wg_cell(build, x, y);
        job->is_open[cell] |= was->asked[cell] && !was->zone[cell] && !was->is_anchor[cell];
    }
    wg_spare_border(build->world, job->is_open, 0);
    WG_EACH_TILE (wg_grown(build, was->area, WG_GATE_WING), x, y) {
        size_t cell = wg_cell(build, x, y);
        if (was->tile[cell] == build->kit->gate && !was->zone[cell] &&
            build->kit->gate != build->kit->passage.floor && wg_table_find(build->world, "gate"))
            close_round(job, x, y, WG_GATE_WING);
    }
    close_round(job, was->start.x, was->start.y, 2);
    if (was->street)
        close_town(job);
    return close_water(job);
}

static bool is_near(const wg_reroll *job, int x, int y, int reach,
                    bool (*is)(const wg_reroll *job, size_t cell))
{
    WG_EACH_TILE (wg_grown(job->build, (wg_rect){x, y, 1, 1}, reach), column, row)
        if (is(job, wg_cell(job->build, column, row)))
            return true;
    return false;
}

static bool is_lasting_way(const wg_reroll *job, size_t cell)
{
    return !job->is_open[cell] && wg_was_way(job, cell);
}

static bool is_lasting_floor(const wg_reroll *job, size_t cell)
{
    return job->build->zone[cell] && job->build->passable[job->was->tile[cell]];
}

static bool is_lasting_water(const wg_reroll *job, size_t cell)
{
    return !job->is_open[cell] && !job->was->zone[cell] && wg_is_wet(wg_former_class(job, cell));
}

static bool is_unasked(const wg_reroll *job, size_t cell)
{
    return !job->was->asked[cell];
}

static bool is_ground(const wg_reroll *job, size_t cell)
{
    return job->is_open[cell] && !job->build->zone[cell];
}

/* A passage keeps its whole width, and a stub, where it meets what stays. */
static bool way_stays(const wg_reroll *job, int x, int y)
{
    size_t cell = wg_cell(job->build, x, y);
    int reach = WG_MAX(job->build->kit->passage.width - 1, 1);
    return wg_was_way(job, cell) &&
           (!job->is_open[cell] || is_near(job, x, y, reach, is_lasting_way) ||
            is_near(job, x, y, 1, is_lasting_floor));
}

static bool is_bank(const wg_reroll *job, int x, int y)
{
    const wg_kit *kit = job->build->kit;
    uint8_t glyph = job->was->tile[wg_cell(job->build, x, y)];
    return (glyph == kit->sea.bank || glyph == kit->river.bank) &&
           is_near(job, x, y, BANK_WIDTH, is_lasting_water);
}

bool wg_clear_ground(wg_reroll *job)
{
    wg_build *build = job->build;
    if (!open_ground(job))
        return false;
    WG_EACH_TILE (wg_grown(build, job->was->area, WG_MAX_PASSAGE), x, y) {
        size_t cell = wg_cell(build, x, y);
        if (way_stays(job, x, y))
            build->flags[cell] |= WG_WAY | WG_KEPT;
        else if (is_ground(job, cell) && !is_bank(job, x, y))
            build->tile[cell] = build->kit->background;
        if (is_lasting_water(job, cell))
            build->flags[cell] |= WG_WET;
    }
    return true;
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
            !is_ground(job, cell) || job->was->zone[cell] || wg_was_way(job, cell) ||
            wg_is_wet(wg_former_class(job, cell)) ||
            build->flags[cell] & (WG_KEPT | WG_WAY | WG_BESIDE) ||
            (!job->was->is_outdoors && job->was->tile[cell] == build->kit->passage.wall))
            continue;
        float depth = 0.55F + wg_noise(seed, (float)x / 6, (float)y / 6, 0.5F);
        if (is_near(job, x, y, WG_MIN((int)(depth * (float)widest + 1), widest), is_unasked))
            build->tile[cell] = job->was->tile[cell];
    }
}

bool wg_list_new_tiles(const wg_reroll *job)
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
        if (!is_ground(job, cell) || wg_class_at(build, cell) != WG_DEEP ||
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
        mask[cell] = !is_ground(job, cell);
        if (worth[region[cell]] < CRUMB)
            worth[region[cell]] += mask[cell] ? CRUMB : 1;
    }
    for (size_t cell = 0; worth && cell < cells; cell++)
        if (region[cell] && worth[region[cell]] < CRUMB)
            build->tile[cell] = build->kit->filler;
    if (!worth || !wg_list_new_tiles(job) || !wg_get(build->world, WG_PROMISE_REACHABLE))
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
    return wg_list_new_tiles(job) && shoal_ponds(job) && join_ground(job);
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
    return wg_list_new_tiles(job) && shoal_ponds(job);
}
