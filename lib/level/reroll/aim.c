/* Finds the tiles that --reroll asks for: a rectangle, or those of a room, a building or a piece.
 */
#include "base/source.h"
#include "level/reroll/reroll.h"
#include "world/town.h"

static bool aim_at_rect(const wg_build *blank, const char *text, wg_original *was)
{
    enum { NUMBERS = 4 };
    int number[NUMBERS];
    char *rest = wg_copy_text(blank->context, text);
    for (int i = 0; i < NUMBERS; i++) {
        char *word = rest;
        if (word && (rest = strchr(word, ',')))
            *rest++ = 0;
        if (!word || (i + 1 == NUMBERS && rest) ||
            !wg_parse_int(wg_trim(word), i < 2 ? -WG_MAX_GRID : 1, WG_MAX_GRID, &number[i]))
            return wg_fail_usage(blank->context,
                                 "--reroll takes X,Y,W,H in whole tiles, with W and H above 0, or "
                                 "an id; not '%.60s'",
                                 text);
    }
    was->area = wg_grown(blank, (wg_rect){number[0], number[1], number[2], number[3]}, 0);
    if (was->area.width <= 0 || was->area.height <= 0)
        return wg_fail_usage(blank->context, "--reroll %.60s lies off the level, which is %dx%d",
                             text, blank->width, blank->height);
    WG_EACH_TILE (was->area, x, y)
        was->asked[wg_cell(blank, x, y)] = true;
    return true;
}

/* By its id, or else by a name that no other row has. */
static bool find_row(wg_context *context, const wg_table *table, const char *text, size_t *found)
{
    const uint32_t *id = wg_cells_need(context, table, "id", WG_U32);
    const wg_str *name = wg_cells(table, "name", WG_STR);
    int64_t number = -1;
    size_t count = 0;
    wg_parse_integer(text, 0, UINT32_MAX, &number);
    for (size_t row = 0; id && row < table->rows; row++)
        if (number >= 0 ? id[row] == number
                        : name && text[0] && wg_same_word(wg_text(table->world, name[row]), text))
            *found = row, count++;
    return id &&
           (count == 1 || wg_fail_usage(context,
                                        count ? "more than one %s is called '%.60s'; give its id"
                                              : "the level has no %s '%.60s' to roll again",
                                        table->name, text));
}

static bool aim_at_thing(const wg_build *blank, const char *text, wg_original *was)
{
    wg_context *context = blank->context;
    const wg_world *world = blank->world;
    bool is_room = wg_has_plan(world), is_building = !is_room && wg_is_town(world);
    const wg_table *table = wg_table_find(world, is_room       ? "room"
                                                 : is_building ? "building"
                                                               : "piece");
    const uint32_t *ids = wg_cells_need(context, table, is_building ? "piece" : "id", WG_U32);
    const uint32_t *layer =
        wg_layer_need(context, world, is_room ? "room" : "zone", WG_U32, "wgen-tiles");
    size_t row = 0;
    if (!ids || !layer || !find_row(context, table, text, &row))
        return false;
    wg_spot low = {blank->width, blank->height}, high = {-1, -1};
    WG_EACH_TILE (wg_whole_level(blank), x, y)
        if (ids[row] && layer[wg_cell(blank, x, y)] == ids[row]) {
            was->asked[wg_cell(blank, x, y)] = true;
            low = (wg_spot){WG_MIN(low.x, x), WG_MIN(low.y, y)};
            high = (wg_spot){WG_MAX(high.x, x), y};
        }
    if (high.x < 0 && is_room) { /* its floor may be the next world of the stream */
        wg_warn(context, "room %.60s is on another floor, so this one stays as it is", text);
        return true;
    }
    if (high.x < 0)
        return wg_fail_usage(context, "%s %.60s has no tile on this level", table->name, text);
    was->area = (wg_rect){low.x, low.y, high.x - low.x + 1, high.y - low.y + 1};
    was->target = is_room || is_building ? 0 : (uint32_t)row + 1;
    /* A door is no room's, but may stand in one's wall. */
    const uint32_t *door = wg_layer(world, "door", WG_U32);
    for (size_t cell = 0, cells = is_room && door ? wg_cell_count(world) : 0; cell < cells; cell++)
        was->asked[cell] |= door[cell] != 0;
    return true;
}

bool wg_aim_reroll(const wg_build *blank, const char *text, wg_original *was)
{
    was->asked = WG_NEW(blank->context, uint8_t, wg_cell_count(blank->world));
    was->is_rect = strchr(text, ',') && strchr("0123456789- ", text[0]);
    return was->asked && (was->is_rect ? aim_at_rect : aim_at_thing)(blank, text, was);
}

/* A polygon cannot be swapped where it holds others, so they go with it, but for the largest part.
 */
static bool *find_dependants(wg_context *context, const wg_original *was, bool whole)
{
    uint32_t own = was->target - 1, stays = own, *sets = wg_sets_new(context, was->piece_count);
    uint32_t *area = WG_NEW(context, uint32_t, was->piece_count);
    bool *goes = WG_NEW(context, bool, was->piece_count);
    if (wg_failed(context))
        return NULL;
    for (const wg_former_joint *joint = was->joints; joint < was->joints + was->joint_count;
         joint++)
        if (joint->binds && joint->piece[0] != own && joint->piece[1] != own)
            wg_sets_join(sets, joint->piece[0], joint->piece[1]);
    for (uint32_t i = 0; i < was->piece_count; i++) {
        uint32_t set = wg_sets_find(sets, i);
        goes[i] = i == own || (wg_is_polygon(was->placed[own].piece) &&
                               was->placed[i].structure == was->placed[own].structure);
        area[set] += goes[i] && i != own ? was->placed[i].area : 0;
        stays = area[set] > area[stays] ? set : stays;
    }
    for (uint32_t i = 0; i < was->piece_count; i++)
        goes[i] &= whole || i == own || wg_sets_find(sets, i) != stays;
    return goes;
}

bool wg_widen_aim(const wg_build *blank, const wg_original *was, bool whole, wg_original *wide)
{
    enum { REACH = 4 /* tiles */ };
    const bool *goes = find_dependants(blank->context, was, whole);
    *wide = (wg_original){.asked = WG_NEW(blank->context, uint8_t, wg_cell_count(blank->world)),
                          .target = was->target};
    wg_spot low = {blank->width, blank->height}, high = {0, 0};
    for (size_t i = 0; goes && wide->asked && i < was->piece_count; i++) {
        wg_rect round = wg_grown(blank, was->placed[i].bounds, REACH);
        if (!goes[i] || !was->placed[i].area)
            continue;
        WG_EACH_TILE (round, x, y) {
            uint32_t zone = was->zone[wg_cell(blank, x, y)];
            wide->asked[wg_cell(blank, x, y)] = !zone || goes[zone - 1];
        }
        low = (wg_spot){WG_MIN(low.x, round.left), WG_MIN(low.y, round.top)};
        high = (wg_spot){WG_MAX(high.x, round.left + round.width),
                         WG_MAX(high.y, round.top + round.height)};
    }
    wide->area = (wg_rect){low.x, low.y, high.x - low.x, high.y - low.y};
    return goes && wide->asked;
}
