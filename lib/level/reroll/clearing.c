/* Clears the ground between the pieces. The sea, rivers, bridges, gates and a closed border stay as
 * they are. */
#include "level/border.h"
#include "level/reroll/reroll.h"
#include "space/grid.h"

enum { BANK_WIDTH = 2, TOWN_VERGE = 3 }; /* tiles */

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

bool wg_is_near_tile(const wg_reroll *job, int x, int y, int reach,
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

/* A passage keeps its whole width, and a stub, where it meets what stays. */
static bool way_stays(const wg_reroll *job, int x, int y)
{
    size_t cell = wg_cell(job->build, x, y);
    int reach = WG_MAX(job->build->kit->passage.width - 1, 1);
    return wg_was_way(job, cell) &&
           (!job->is_open[cell] || wg_is_near_tile(job, x, y, reach, is_lasting_way) ||
            wg_is_near_tile(job, x, y, 1, is_lasting_floor));
}

static bool is_bank(const wg_reroll *job, int x, int y)
{
    const wg_kit *kit = job->build->kit;
    uint8_t glyph = job->was->tile[wg_cell(job->build, x, y)];
    return (glyph == kit->sea.bank || glyph == kit->river.bank) &&
           wg_is_near_tile(job, x, y, BANK_WIDTH, is_lasting_water);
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
        else if (wg_is_open_ground(job, cell) && !is_bank(job, x, y))
            build->tile[cell] = build->kit->background;
        if (is_lasting_water(job, cell))
            build->flags[cell] |= WG_WET;
    }
    return true;
}
