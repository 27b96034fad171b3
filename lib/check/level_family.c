/* What wgen-tiles promises of counts, boxes and marks, and a level's statistics. */
#include "check/level.h"

#include <string.h>

const void *wg_level_cells(wg_context *context, const wg_world *world, const char *table,
                           const char *column, wg_type type)
{
    const wg_table *found = wg_table_need(context, world, table, "wgen-tiles");
    return found ? wg_cells_need(context, found, column, type) : NULL;
}

bool wg_level_view_open(wg_context *context, const wg_world *world, wg_level_view *level)
{
    *level = (wg_level_view){.world = world, .pieces = wg_table_find(world, "piece")};
    level->id = wg_level_cells(context, world, "piece", "id", WG_U32);
    level->structure = wg_level_cells(context, world, "piece", "structure", WG_U32);
    return level->id && level->structure && wg_tilemap_open(context, world, &level->map) &&
           wg_layer_need(context, world, "zone", WG_U32, "wgen-tiles") &&
           wg_id_index_build(context, level->pieces, &level->index);
}

bool wg_level_spots_open(wg_context *context, const wg_world *world, const char *table,
                         wg_level_spots *spots)
{
    spots->x = wg_level_cells(context, world, table, "x", WG_I32);
    spots->y = wg_level_cells(context, world, table, "y", WG_I32);
    if (!spots->x || !spots->y)
        return false;
    spots->count = wg_table_find(world, table)->rows;
    for (size_t i = 0; i < spots->count; i++)
        if (spots->x[i] < 0 || spots->y[i] < 0 || spots->x[i] >= world->space.columns ||
            spots->y[i] >= world->space.rows)
            return wg_broken(context, "the %s at %d,%d is off the grid", table, spots->x[i],
                             spots->y[i]);
    return true;
}

/* Holds the pieces that share a value in `column` to the limits of the row that has that name. */
static bool verify_limits(wg_context *context, const wg_subject *subject, const char *column,
                          const char *table)
{
    const wg_world *world = subject->world;
    const wg_str *of_piece = wg_level_cells(context, world, "piece", column, WG_STR);
    const wg_str *name = wg_level_cells(context, world, table, "name", WG_STR);
    const uint32_t *most = wg_level_cells(context, world, table, "max", WG_U32);
    uint32_t *count = WG_NEW(context, uint32_t, world->text_count);
    if (!of_piece || !name || !most || !count)
        return false;
    const wg_table *limits = wg_table_find(world, table);
    const uint32_t *least = wg_cells(limits, "min", WG_U32);
    for (size_t i = 0, rows = wg_table_find(world, "piece")->rows; i < rows; i++)
        count[of_piece[i]]++;
    for (size_t i = 0; i < limits->rows; i++) {
        uint32_t found = count[name[i]];
        bool over = most[i] && found > most[i];
        if (over || (least && found < least[i]))
            return wg_broken(context, "%s has %u pieces, but its %s is %u", wg_text(world, name[i]),
                             found, over ? "max" : "min", over ? most[i] : least[i]);
    }
    return wg_held(subject, "%zu in table %s", limits->rows, table);
}

static bool verify_counts(wg_context *context, const wg_subject *subject)
{
    return verify_limits(context, subject, "name", "quota");
}

static bool verify_groups(wg_context *context, const wg_subject *subject)
{
    const wg_world *world = subject->world;
    const wg_str *group = wg_level_cells(context, world, "piece", "group", WG_STR);
    const wg_str *name = wg_level_cells(context, world, "group", "name", WG_STR);
    bool *listed = WG_NEW(context, bool, world->text_count);
    if (!group || !name || !listed)
        return false;
    for (size_t i = 0, rows = wg_table_find(world, "group")->rows; i < rows; i++)
        listed[name[i]] = true;
    for (size_t i = 0, rows = wg_table_find(world, "piece")->rows; i < rows; i++)
        if (!listed[group[i]])
            return wg_broken(context, "table group has no row for %s", wg_text(world, group[i]));
    return verify_limits(context, subject, "group", "group");
}

enum { HAS_PIECE = 1, IS_LISTED = 2 };

static bool verify_boxes(wg_context *context, const wg_subject *subject)
{
    const wg_world *world = subject->world;
    wg_level_view level;
    wg_level_spots boxes;
    double given = 0;
    if (!wg_level_view_open(context, world, &level) ||
        !wg_level_spots_open(context, world, "box", &boxes) ||
        !wg_get_number(context, world, "box", 1, WG_MAX_GRID, &given))
        return false;
    if (given < 1)
        return wg_broken(context, "there is no setting box");
    int side = (int)given, width = level.map.width, columns = (width + side - 1) / side;
    size_t count = (size_t)columns * (size_t)((level.map.height + side - 1) / side), empty = 0;
    const wg_str *state = wg_level_cells(context, world, "box", "state", WG_STR);
    uint8_t *known = WG_NEW(context, uint8_t, count);
    if (!state || !known)
        return false;
    for (int y = 0; y < level.map.height; y++)
        for (int x = 0; x < width; x++)
            if (level.map.zone[(size_t)y * (size_t)width + (size_t)x]) {
                known[y / side * columns + x / side] = HAS_PIECE;
                x = (x / side + 1) * side - 1;
            }
    for (size_t i = 0; i < boxes.count; i++) {
        uint8_t *box = &known[boxes.y[i] / side * columns + boxes.x[i] / side];
        const char *said = wg_text(world, state[i]);
        if ((strcmp(said, "filled") == 0) != (*box & HAS_PIECE))
            return wg_broken(context, "the box at %d,%d is recorded as %s, but holds %s piece",
                             boxes.x[i], boxes.y[i], said, *box & HAS_PIECE ? "a" : "no");
        if (!strcmp(said, "empty") && !strcmp(subject->value, "filled"))
            return wg_broken(context, "the box at %d,%d is empty", boxes.x[i], boxes.y[i]);
        empty += !strcmp(said, "empty");
        *box |= IS_LISTED;
    }
    for (size_t i = 0; i < count; i++)
        if (!known[i])
            return wg_broken(context, "the box at %zu,%zu is neither filled nor recorded",
                             i % (size_t)columns * (size_t)side,
                             i / (size_t)columns * (size_t)side);
    return wg_held(subject, "%zu boxes, %zu recorded as empty", count, empty);
}

static bool verify_marks(wg_context *context, const wg_subject *subject)
{
    const wg_world *world = subject->world;
    const wg_str *slot = wg_level_cells(context, world, "mark", "slot", WG_STR);
    const uint32_t *team = wg_level_cells(context, world, "mark", "team", WG_U32);
    wg_tilemap map;
    wg_level_spots marks;
    if (!slot || !team || !wg_tilemap_open(context, world, &map) ||
        !wg_level_spots_open(context, world, "mark", &marks))
        return false;
    wg_map taken = {0}, first_of_zone = {0};
    size_t starts = 0;
    for (uint32_t i = 0; i < marks.count; i++) {
        int x = marks.x[i], y = marks.y[i];
        size_t cell = (size_t)y * (size_t)map.width + (size_t)x;
        const char *name = wg_text(world, slot[i]);
        uint32_t zone = map.zone && team[i] ? map.zone[cell] : 0;
        uint32_t first = zone ? wg_map_get(&first_of_zone, zone) : i;
        if (map.class_of[map.tile[cell]] != WG_FLOOR)
            return wg_broken(context, "the %s at %d,%d is not on floor", name, x, y);
        if (wg_map_get(&taken, cell) != WG_NONE)
            return wg_broken(context, "two marks stand at %d,%d", x, y);
        if (first != WG_NONE && team[first] != team[i])
            return wg_broken(context, "zone %u has marks of teams %u and %u", zone, team[first],
                             team[i]);
        starts += !strcmp(name, "start");
        if (!wg_map_put(context, &taken, cell, i) ||
            (first == WG_NONE && !wg_map_put(context, &first_of_zone, zone, i)))
            return false;
    }
    if (starts != 1)
        return wg_broken(context, "there are %zu start marks", starts);
    return wg_held(subject, "%zu marks", marks.count);
}

static bool verify_boss(wg_context *context, const wg_subject *subject)
{
    const wg_world *world = subject->world;
    const wg_str *group = wg_level_cells(context, world, "piece", "group", WG_STR);
    const wg_str *name = wg_level_cells(context, world, "group", "name", WG_STR);
    const wg_str *kind = wg_level_cells(context, world, "group", "kind", WG_STR);
    bool *is_boss = WG_NEW(context, bool, world->text_count);
    if (!group || !name || !kind || !is_boss)
        return false;
    for (size_t i = 0, rows = wg_table_find(world, "group")->rows; i < rows; i++)
        is_boss[name[i]] = !strcmp(wg_text(world, kind[i]), "boss");
    for (size_t i = 0, rows = wg_table_find(world, "piece")->rows; i < rows; i++)
        if (is_boss[group[i]])
            return true;
    return wg_broken(context, "no piece belongs to a boss group");
}

static int64_t count_rows(const wg_world *world, const char *table, const char *column,
                          const char *value)
{
    const wg_table *found = wg_table_find(world, table);
    if (!column)
        return found ? (int64_t)found->rows : 0;
    const wg_str *cells = wg_cells(found, column, WG_STR);
    wg_str wanted = wg_find_text(world, value);
    int64_t count = 0;
    for (size_t i = 0; cells && i < found->rows; i++)
        count += cells[i] == wanted;
    return count;
}

static bool describe(wg_context *context, const wg_world *world, wg_facts *facts)
{
    static const struct {
        const char *key, *table, *column, *value;
    } counts[] = {{"pieces", "piece"},
                  {"joints", "joint"},
                  {"short_cuts", "joint", "kind", "loop"},
                  {"empty_boxes", "box", "state", "empty"},
                  {"marks", "mark"},
                  {"bosses", "mark", "slot", "boss"},
                  {"exits", "exit"}};
    const wg_table *pieces = wg_table_find(world, "piece");
    const uint32_t *structure = wg_cells(pieces, "structure", WG_U32);
    if (!structure || !wg_has_tiles(world))
        return true;
    wg_map seen = {0};
    for (size_t i = 0; i < pieces->rows; i++)
        if (!wg_map_put(context, &seen, structure[i], 0))
            return false;
    wg_fact_integer(facts, "structures", (int64_t)seen.count);
    for (size_t i = 0; i < WG_COUNT(counts); i++)
        wg_fact_integer(facts, counts[i].key,
                        count_rows(world, counts[i].table, counts[i].column, counts[i].value));
    return true;
}

static const wg_check checks[] = {
    {"overlap", "no piece overlaps another, or the start", wg_verify_overlap},
    {"bounds", "every piece lies inside the level", wg_verify_bounds},
    {"structure-spacing", "structures keep their distance", wg_verify_structure_spacing},
    {"joints", "joined sockets lie their gap apart, and hold each structure together",
     wg_verify_joints},
    {"counts", "each piece is used within its limits", verify_counts},
    {"groups", "no group passes its limit", verify_groups},
    {"boxes", "every box is filled or recorded", verify_boxes},
    {"marks", "one start; marks on distinct floor tiles; one team to a zone", verify_marks},
    {"boss", "there is a boss zone", verify_boss},
    {"exits", "the level agrees with its node: exits, docks, sea, key and boss", wg_verify_exits},
    {"neighbours", "exits lie opposite their partners, and one world's levels share a travel",
     wg_verify_neighbours},
    {"closed", "nobody can walk off the level, but by an exit", wg_verify_closed},
    {"gates-shut", "a locked exit's gate is the only way to it", wg_verify_gates_shut},
    {"entrance", "the start is by the way in, and no foe is near it or an exit",
     wg_verify_entrance},
    {"descent",
     "of a planned level's exits, just those that lead deeper are behind the goal, and none of "
     "them is a way in until it is won",
     wg_verify_descent},
    {"boss-distance", "the boss is at least so many steps from the start", wg_verify_boss_distance},
    {0},
};

const wg_family wg_level_family = {checks, describe};
