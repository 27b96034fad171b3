/* add, remove, move and unpin. */
#include "edit/verbs/verbs.h"
#include "world/level.h"
#include "world/names.h"
#include "world/plan.h"
#include "world/tilemap.h"

#include <string.h>

/* One above any that is in use, or that a pin remembers. */
static bool write_new_id(wg_editor *editor, wg_table *table, const wg_column *column)
{
    double highest = wg_table_is(table, "node") ? -1 : 0, number;
    for (size_t row = 0; row + 1 < table->rows; row++)
        highest = WG_MAX(highest, wg_cell_number(column, row));
    for (size_t row = 0, count = wg_pin_count(editor->world); row < count; row++) {
        wg_pin pin = wg_pin_at(editor->world, row);
        if (wg_table_is(table, pin.table) && wg_parse_double(pin.key, &number) &&
            number < UINT32_MAX)
            highest = WG_MAX(highest, number);
    }
    char id[WG_NUMBER_SIZE];
    wg_format_integer(id, (int64_t)WG_MIN(highest, UINT32_MAX) + 1);
    return wg_write_cell(editor->context, table, column, table->rows - 1, id);
}

static bool write_if_there(wg_editor *editor, wg_table *table, const char *name, const char *value)
{
    const wg_column *column = wg_column_find(table, name);
    return value &&
           (!column || wg_write_cell(editor->context, table, column, table->rows - 1, value));
}

/* Adds a row with its key, which is a new id or else the next words. */
static bool append_row(wg_editor *editor, wg_table *table, wg_target *target)
{
    wg_context *context = editor->context;
    const wg_column *keys[2];
    wg_key_columns(table, keys);
    bool numbered = !strcmp(keys[0]->name, "id") && keys[0]->type != WG_STR;
    size_t first_word = editor->next;
    if (!numbered && !wg_take_key(editor, table, target))
        return false;
    if (!numbered && target->row != WG_NONE)
        return wg_fail(context, "there is a %s %.80s already", table->name, target->key);
    editor->next = first_word;
    if (!wg_table_resize(context, table, table->rows + 1) ||
        (numbered && !write_new_id(editor, table, keys[0])))
        return false;
    for (int i = 0; !numbered && i < 2 && keys[i]; i++)
        if (!write_if_there(editor, table, keys[i]->name, wg_take_word(editor)))
            return false;
    return wg_target_of_row(context, table, (uint32_t)table->rows - 1, target);
}

static bool set_next(wg_editor *editor, const wg_target *target, const char *column)
{
    const char *value = column ? wg_take_word(editor) : NULL;
    return value && wg_set_cell(editor, target, column, value);
}

/* A new mark is as hard as the others, and a foe is of the team in its zone. */
static bool fill_mark(wg_editor *editor, const wg_target *mark)
{
    wg_context *context = editor->context;
    wg_table *marks = mark->table;
    const wg_column *difficulty = wg_column_find(marks, "difficulty");
    const uint32_t *zone = wg_layer(editor->world, "zone", WG_U32);
    const int32_t *x = wg_cells(marks, "x", WG_I32), *y = wg_cells(marks, "y", WG_I32);
    uint32_t *team = wg_cells(marks, "team", WG_U32);
    const wg_space *space = &editor->world->space;
    bool foe = wg_is_foe(wg_peek_word(editor, 0));
    editor->form = "add mark X Y SLOT WHAT [COLUMN VALUE]...";
    if (!wg_world_validate(context, editor->world) ||
        !write_if_there(editor, marks, "count", "1") ||
        (difficulty &&
         !write_if_there(editor, marks, "difficulty",
                         mark->row ? wg_read_cell(context, marks, difficulty, 0) : "1")))
        return false;
    if (foe && team)
        team[mark->row] = 1;
    for (size_t row = 0; foe && team && zone && x && y && space->kind == WG_GRID && row < mark->row;
         row++) {
        uint32_t own = zone[y[mark->row] * space->columns + x[mark->row]];
        if (team[row] && own && zone[y[row] * space->columns + x[row]] == own)
            team[mark->row] = team[row];
    }
    return set_next(editor, mark, "slot") && set_next(editor, mark, "what");
}

static bool fill_room(wg_editor *editor, const wg_target *room)
{
    editor->form = "add room NAME [COLUMN VALUE]...";
    return write_if_there(editor, room->table, "floor", "1") &&
           write_if_there(editor, room->table, "role", "rest") && set_next(editor, room, "name");
}

/* Between floors it is stairs. */
static bool fill_door(wg_editor *editor, const wg_target *door)
{
    wg_table *rooms = wg_edit_table(editor, "room");
    const uint32_t *floor = wg_cells(rooms, "floor", WG_U32);
    wg_target a, b;
    editor->form = "add door ROOM ROOM [COLUMN VALUE]...";
    return wg_take_target(editor, rooms, &a) && wg_take_target(editor, rooms, &b) &&
           write_if_there(editor, door->table, "a", a.key) &&
           write_if_there(editor, door->table, "b", b.key) &&
           write_if_there(editor, door->table, "kind",
                          floor && floor[a.row] != floor[b.row] ? "stairs" : "open");
}

static bool fill_tile(wg_editor *editor, const wg_target *tile)
{
    editor->form = "add legend GLYPH NAME floor|blocked|shallow|deep";
    return set_next(editor, tile, "name") && set_next(editor, tile, "class");
}

/* A map may have no marks yet, and a plan no doors. */
static wg_table *table_to_add_to(wg_editor *editor, const char *name)
{
    wg_world *world = editor->world;
    const char *schema = !name || wg_table_find(world, name)                     ? NULL
                         : !strcmp(name, "mark") && wg_has_tiles(world)          ? WG_MARK_SCHEMA
                         : !strcmp(name, "door") && world->space.kind == WG_PLAN ? WG_DOOR_SCHEMA
                                                                                 : NULL;
    return schema ? wg_table_new(editor->context, world, name, schema, 0)
                  : wg_edit_table(editor, name);
}

static bool add_row(wg_editor *editor, wg_target *target)
{
    wg_table *table = table_to_add_to(editor, wg_take_name(editor));
    if (!table || !append_row(editor, table, target))
        return false;
    if (wg_table_is(table, "node"))
        return wg_add_node(editor, target);
    if (!wg_pins_remove(editor, (wg_pin){"remove", table->name, target->key}, NULL) ||
        !wg_pin_put(editor, (wg_pin){"add", table->name, target->key, "", ""}, true))
        return false;
    return wg_table_is(table, "mark")     ? fill_mark(editor, target)
           : wg_table_is(table, "room")   ? fill_room(editor, target)
           : wg_table_is(table, "door")   ? fill_door(editor, target)
           : wg_table_is(table, "legend") ? fill_tile(editor, target)
                                          : true;
}

bool wg_edit_add(wg_editor *editor)
{
    wg_target target;
    if (wg_take_keyword(editor, "column"))
        return wg_add_column(editor);
    if (!(wg_take_keyword(editor, "link") ? wg_add_link(editor, &target)
                                          : add_row(editor, &target)))
        return false;
    while (wg_words_left(editor))
        if (!set_next(editor, &target, wg_take_name(editor)))
            return false;
    return true;
}

static bool remove_promise(wg_editor *editor)
{
    wg_context *context = editor->context;
    const char *name = wg_take_name(editor);
    const char *part =
        name && wg_is_name(name) ? wg_format_text(context, "set:promise.%s", name) : NULL;
    wg_pin pin = {"remove", "promise", name, "", ""};
    if (!part || !(wg_has_any_part(editor->world, part) || wg_has_pin(editor->world, pin)))
        return wg_fail(context, "the world makes no such promise; wgen-check lists its own");
    wg_drop(editor->world, part);
    return wg_pin_put(editor, pin, true);
}

static bool remove_what_hangs_on(wg_editor *editor, const wg_target *target)
{
    const uint32_t *id = wg_cells(target->table, "id", WG_U32);
    bool node = wg_table_is(target->table, "node");
    size_t lines = 0;
    if (!id || (!node && !wg_table_is(target->table, "room")))
        return true;
    if (target->table->rows == 1)
        return wg_fail_unmet(editor->context, "it is the only %s", target->table->name);
    if (node && !wg_pins_remove(editor, (wg_pin){"level", NULL, target->key}, &lines))
        return false;
    if (lines)
        wg_warn(editor->context, "node %s is removed, and with it %zu edit%s of its level",
                target->key, lines, lines == 1 ? "" : "s");
    return wg_remove_ends(editor, node ? "link" : "door", id[target->row]);
}

/* The pins of the rows after one that is removed, if they go by their places. */
static bool close_up_pins(wg_editor *editor, const wg_target *gone)
{
    wg_context *context = editor->context;
    int64_t place;
    for (size_t row = 0; row < wg_pin_count(editor->world) && !wg_failed(context); row++) {
        wg_pin pin = wg_pin_at(editor->world, row);
        if (!wg_table_is(gone->table, pin.table) || pin.key[0] != '@' ||
            !wg_parse_integer(pin.key + 1, (int64_t)gone->row + 2, WG_MAX_ROWS, &place))
            continue;
        wg_table *pins = wg_table_find(editor->world, "pin");
        const char *key = wg_format_text(context, "@%u", (uint32_t)place - 1);
        if (key && wg_own_table(context, pins))
            wg_write_cell(context, pins, wg_column_find(pins, "key"), row, key);
    }
    return !wg_failed(context);
}

/* What a pin shows to have been removed already is no error. */
bool wg_edit_remove(wg_editor *editor)
{
    wg_target target;
    if (wg_take_keyword(editor, "promise"))
        return remove_promise(editor);
    wg_table *table = wg_edit_table(editor, wg_take_name(editor));
    if (!table || !wg_take_key(editor, table, &target))
        return false;
    wg_pin pin = {"remove", table->name, target.key, "", ""};
    if (target.row == WG_NONE)
        return wg_has_pin(editor->world, pin) || wg_refuse_absent(editor->context, &target);
    bool *marked = WG_NEW(editor->context, bool, table->rows);
    const char *place = wg_format_text(editor->context, "@%u", target.row + 1);
    if (!marked || !place || !remove_what_hangs_on(editor, &target))
        return false;
    marked[target.row] = true;
    return wg_delete_rows(editor->context, table, marked) &&
           wg_pins_remove(editor, (wg_pin){NULL, table->name, target.key}, NULL) &&
           wg_pins_remove(editor, (wg_pin){NULL, table->name, place}, NULL) &&
           close_up_pins(editor, &target) && wg_pin_put(editor, pin, true);
}

static bool move_mark(wg_editor *editor, const wg_target *mark)
{
    wg_context *context = editor->context;
    wg_table *table = mark->table;
    const wg_column *keys[2];
    wg_target there;
    wg_key_columns(table, keys);
    if (!keys[1] || strcmp(keys[0]->name, "x") != 0)
        return wg_fail(context, "a %s has no position", table->name);
    const char *x = wg_peek_word(editor, 0), *y = wg_peek_word(editor, 1);
    if (!wg_take_key(editor, table, &there))
        return false;
    if (there.row != WG_NONE && there.row != mark->row)
        return wg_fail(context, "there is a %s %.80s already", table->name, there.key);
    return wg_write_cell(context, table, keys[0], mark->row, x) &&
           wg_write_cell(context, table, keys[1], mark->row, y) &&
           wg_target_of_row(context, table, mark->row, &there) &&
           wg_pins_remove(editor, (wg_pin){"remove", table->name, there.key}, NULL) &&
           wg_pins_rekey(editor, table->name, mark->key, there.key) &&
           wg_pin_put(editor, (wg_pin){"add", table->name, there.key, "", ""}, true);
}

bool wg_edit_move(wg_editor *editor)
{
    double limit = wg_fix_to_double(WG_FIX_LIMIT - 1), x, y;
    wg_target target;
    if (!wg_take_target(editor, wg_edit_table(editor, wg_take_name(editor)), &target))
        return false;
    if (!wg_table_is(target.table, "node"))
        return move_mark(editor, &target);
    return wg_take_number(editor, -limit, limit, &x) && wg_take_number(editor, -limit, limit, &y) &&
           wg_place_node(editor, &target, "move", wg_fix_from_double(x), wg_fix_from_double(y));
}

/* The name stays for now, but as one of ours. */
static bool release_name(wg_editor *editor, const wg_target *node)
{
    wg_names names;
    if (node->row == WG_NONE || !wg_cells(node->table, "coined", WG_U32) ||
        !wg_has_pin(editor->world, (wg_pin){"set", "node", node->key, "name"}))
        return true;
    if (!wg_names_open(editor->context, editor->world, &names))
        return false;
    wg_name_coin(&names, node->row, names.name[node->row]);
    return true;
}

/* The row may be gone, since that is when its pins are most in the way. */
static bool take_pattern(wg_editor *editor, wg_pin *pattern)
{
    wg_target target;
    bool level = wg_take_keyword(editor, "level");
    const char *name = level ? "node" : wg_take_name(editor);
    *pattern = level ? (wg_pin){"level"} : (wg_pin){.table = name};
    if (!name || (!level && !wg_words_left(editor)))
        return name != NULL;
    if (!strcmp(name, "promise") || !strcmp(name, "ground"))
        return (pattern->key = wg_take_rest(editor, true)) != NULL;
    wg_table *table = wg_edit_table(editor, name);
    if (!table || !wg_take_key(editor, table, &target))
        return false;
    pattern->key = target.key;
    pattern->column = !level && wg_words_left(editor) ? wg_take_name(editor) : NULL;
    bool of_name = !level && wg_table_is(table, "node") &&
                   (!pattern->column || !strcmp(pattern->column, "name"));
    return !wg_failed(editor->context) && (!of_name || release_name(editor, &target));
}

bool wg_edit_unpin(wg_editor *editor)
{
    wg_pin pattern;
    size_t count = 0;
    if (wg_take_keyword(editor, "tiles")) {
        count = wg_has_any_part(editor->world, "layer:" WG_PAINTED_LAYER);
        wg_drop(editor->world, "layer:" WG_PAINTED_LAYER);
    } else if (!take_pattern(editor, &pattern) || !wg_pins_remove(editor, pattern, &count)) {
        return false;
    }
    return count || wg_fail(editor->context, "nothing of that is pinned");
}
