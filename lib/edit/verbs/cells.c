/* set, reseed and add column. */
#include "base/csv.h"
#include "base/random.h"
#include "base/words.h"
#include "edit/verbs/verbs.h"
#include "level/node/descent.h"
#include "space/play.h"
#include "world/journey.h"
#include "world/names.h"
#include "world/stream.h"

#include <string.h>

/* Columns that the tools understand, which a table gains when one is first set. */
static const struct known_column {
    const char *table, *name;
    wg_type type;
    const char *otherwise; /* in the other rows, if not 0 or empty */
} known_columns[] = {{"node", "name", WG_STR},       {"node", "env", WG_STR},
                     {"node", "kit", WG_STR},        {"node", "palette", WG_STR},
                     {"node", "plan", WG_STR},       {"node", "site", WG_STR},
                     {"node", "role", WG_STR},       {"node", "seed", WG_U32},
                     {"node", "key", WG_U32},        {"node", "difficulty", WG_U32, "1"},
                     {"node", "people", WG_U32},     {"link", "kind", WG_STR},
                     {"link", "lock", WG_U32},       {"room", "name", WG_STR},
                     {"room", "role", WG_STR},       {"room", "group", WG_STR},
                     {"room", "floor", WG_U32, "1"}, {"room", "key", WG_U32},
                     {"room", "pace", WG_U32},       {"door", "kind", WG_STR},
                     {"door", "lock", WG_U32}};

static const wg_column *open_column(wg_context *context, wg_table *table, const char *name)
{
    for (size_t i = 0; i < WG_COUNT(known_columns) && !wg_column_find(table, name); i++) {
        const struct known_column *known = &known_columns[i];
        if (!wg_same_text(known->table, table->name) || !wg_same_text(known->name, name))
            continue;
        if (!wg_column_new(context, table, name, known->type))
            return NULL;
        for (size_t row = 0; known->otherwise && row < table->rows; row++)
            wg_write_cell(context, table, wg_column_find(table, name), row, known->otherwise);
    }
    const wg_column *column = wg_column_find(table, name);
    if (!column)
        wg_set_error(context, WG_BAD_INPUT,
                     "the table %s has no column '%.60s'; for one of your own, first write add "
                     "column %s %.60s TYPE",
                     table->name, name, table->name, name);
    return column;
}

bool wg_add_column(wg_editor *editor)
{
    editor->form = "add column TABLE NAME u8|u16|u32|i32|f32|fix|str";
    wg_table *table = wg_edit_table(editor, wg_take_name(editor));
    const char *name = table ? wg_take_name(editor) : NULL,
               *word = name ? wg_take_word(editor) : NULL;
    if (!word)
        return false;
    int type = wg_find_word(wg_type_names, word);
    const wg_column *column = wg_column_find(table, name);
    if (type < 0 || type == WG_GLYPH)
        return wg_fail(editor->context, "'%.40s' is no type; write %s", word, editor->form);
    if (column)
        return column->type == (wg_type)type ||
               wg_fail(editor->context, "that column is there already, as %s",
                       wg_type_names[column->type]);
    return wg_column_new(editor->context, table, name, (wg_type)type) != NULL;
}

/* What the row that held such a value is left with, or NULL if any number of rows may hold it. */
static const char *vacated(const wg_table *table, const char *column, const char *value)
{
    bool node = wg_same_text(table->name, "node"), room = wg_same_text(table->name, "room");
    if (node && wg_same_text(column, "key") && !wg_same_text(value, "0"))
        return "0";
    if (wg_same_text(column, "role") && (node || room) && wg_same_text(value, WG_ROLE_START))
        return node ? WG_ROLE_FIELD : "rest";
    return room && wg_same_text(column, "role") && wg_same_text(value, "goal") ? "fight" : NULL;
}

bool wg_write_pinned(wg_context *context, const wg_target *target, const wg_column *column,
                     const char *value)
{
    wg_table *table = target->table;
    const char *left = vacated(table, column->name, value);
    if (!wg_write_cell(context, table, column, target->row, value))
        return false;
    for (size_t row = 0; left && row < table->rows; row++)
        if (row != target->row &&
            wg_cell_number(column, row) == wg_cell_number(column, target->row) &&
            !wg_write_cell(context, table, column, row, left))
            return false;
    return true;
}

/* A plan's file is attached in the text form, whatever its own. */
static bool attach_plan(wg_editor *editor, const char *name, const wg_world *world)
{
    wg_context *context = editor->context;
    wg_sink text = wg_sink_to_memory(context);
    wg_plan plan;
    if (world->space.kind != WG_PLAN)
        return wg_fail(context, "%.80s is no plan; make one with wgen-plan or wgen-import dot",
                       name);
    if (!wg_plan_open(context, world, &plan) || !wg_plan_need_winnable(context, &plan))
        return false;
    if (plan.floors > 1)
        return wg_fail_unmet(context, "a node has one level, but that plan has %u floors",
                             plan.floors);
    return wg_write_world(&text, world, WG_TEXT, false) && wg_sink_text(&text) &&
           wg_attach_file(editor, name, &(wg_source){name, text.bytes, strlen(text.bytes)});
}

static bool give_plan(wg_editor *editor, const char *value)
{
    wg_range rooms;
    wg_source file;
    if (wg_parse_plan_rooms(value, &rooms))
        return true;
    if (!value[strspn(value, "0123456789.")])
        return wg_fail(editor->context,
                       "a plan is a number of rooms from 2 to 1000, none, or a file");
    wg_world *world =
        wg_edit_file(editor, value, &file) ? wg_world_of_file(editor->context, file) : NULL;
    bool done = world && attach_plan(editor, value, world);
    wg_world_free(world);
    return done;
}

static bool warn_of_unknown_site(wg_context *context, const char *site)
{
    wg_source source = wg_shared("sites", "fantasy");
    wg_csv sites;
    if (!wg_csv_read(context, &source, "site slot what [difficulty] [weight] [count]", &sites))
        return false;
    for (size_t row = 0; row < sites.rows; row++)
        if (wg_same_word(wg_csv_cell(&sites, row, wg_csv_column(&sites, "site")), site))
            return true;
    wg_warn(context, "no built-in site is called '%.40s'; wgen-tiles --list names them", site);
    return true;
}

/* A boss's place is named for its site, so a name of ours is made again. */
static bool give_site(wg_editor *editor, const wg_target *node)
{
    const uint32_t *coined = wg_cells(node->table, "coined", WG_U32);
    wg_names names;
    editor->sites = true;
    if (!coined || wg_named_as_of(coined[node->row]) != WG_AS_BOSS ||
        !wg_get(editor->world, "promise.journey"))
        return true;
    if (!wg_names_open(editor->context, editor->world, &names))
        return false;
    names.name[node->row] = wg_name_is_users(&names, node->row) ? names.name[node->row] : 0;
    return true;
}

/* A word of ours may be typed in any case. NULL on failure. */
static const char *in_our_case(wg_context *context, const char *column, const char *value)
{
    if (wg_same_text(column, "role"))
        return wg_lower_text(wg_copy_text(context, value));
    wg_source ours = wg_built_in(context, wg_same_text(column, "kit") ? "kits" : "palettes", value);
    return ours.bytes && wg_list_has("kit,palette", column) ? ours.name : value;
}

static bool prepare_node_cell(wg_editor *editor, const wg_target *node, const char *column,
                              const char *value)
{
    static const char *const roles[] = {WG_ROLE_START, WG_ROLE_FIELD, WG_ROLE_LAIR, WG_ROLE_BOSS};
    editor->people |= wg_same_text(column, "people");
    if (wg_list_has("kit,plan,seed,difficulty,people", column) &&
        !wg_warn_of_shifting_level(editor, node->key))
        return false;
    if (wg_same_text(column, "kit"))
        return !*value || wg_edit_kit(editor, value, true);
    if (wg_same_text(column, "plan"))
        return give_plan(editor, value);
    if (wg_same_text(column, "palette") && *value && !wg_shared("palettes", value).bytes)
        wg_warn(editor->context,
                "no built-in palette is called '%.40s'; wgen-render --help lists them", value);
    if (wg_same_text(column, "site"))
        return (!*value || warn_of_unknown_site(editor->context, value)) && give_site(editor, node);
    if (wg_same_text(column, "name") && !*value)
        return wg_fail(editor->context, "a name cannot be empty; unpin it to have one made up");
    if (!wg_same_text(column, "role"))
        return true;
    editor->roles = true;
    for (size_t i = 0; i < WG_COUNT(roles); i++)
        if (wg_same_text(value, roles[i]))
            return true;
    return wg_fail(editor->context, "a role is start, field, lair or boss");
}

static bool set_position(wg_editor *editor, const wg_target *node, const char *column,
                         const char *value)
{
    wg_fix at[] = {((const wg_fix *)wg_cells(node->table, "x", WG_FIX))[node->row],
                   ((const wg_fix *)wg_cells(node->table, "y", WG_FIX))[node->row]};
    return (wg_parse_fix(value, &at[wg_same_text(column, "y")]) ||
            wg_fail(editor->context, "'%.40s' is no number", value)) &&
           wg_place_node(editor, node, "move", at[0], at[1]);
}

bool wg_set_cell(wg_editor *editor, const wg_target *target, const char *name, const char *value)
{
    wg_context *context = editor->context;
    wg_table *table = target->table;
    const wg_column *keys[2];
    bool node = wg_same_text(table->name, "node");
    if (node && (wg_same_text(name, "x") || wg_same_text(name, "y")))
        return set_position(editor, target, name, value);
    if (node && !((value = in_our_case(context, name, value)) &&
                  prepare_node_cell(editor, target, name, value)))
        return false;
    const wg_column *column = open_column(context, table, name);
    wg_key_columns(table, keys);
    if (column && (column == keys[0] || column == keys[1]))
        return wg_fail(context,
                       "%s is what a %s is known by; move it, or remove it and add another", name,
                       table->name);
    editor->link_kinds |= wg_same_text(table->name, "link") && wg_same_text(name, "kind");
    editor->tiles |= wg_same_text(table->name, "legend");
    if (!column || !wg_write_pinned(context, target, column, value) ||
        !(value = wg_read_cell(context, table, column, target->row)))
        return false;
    return (!vacated(table, name, value) ||
            wg_pins_remove(editor, (wg_pin){"set", table->name, NULL, name, value}, NULL)) &&
           wg_pin_put(editor, (wg_pin){"set", table->name, target->key, name, value}, true);
}

bool wg_edit_set(wg_editor *editor)
{
    wg_target target;
    if (!wg_take_target(editor, wg_edit_table(editor, wg_take_name(editor)), &target))
        return false;
    const char *column = wg_take_name(editor), *value = column ? wg_take_rest(editor, false) : NULL;
    return value && wg_set_cell(editor, &target, column, value);
}

bool wg_edit_reseed(wg_editor *editor)
{
    wg_target node;
    if (!wg_take_keyword(editor, "node"))
        return wg_fail(editor->context, "only a node has a seed; write %s", editor->form);
    if (!wg_take_target(editor, wg_edit_table(editor, "node"), &node))
        return false;
    const uint32_t *seed = wg_cells(node.table, "seed", WG_U32);
    uint64_t luck = wg_seed_name(wg_world_seed(editor->world, "reseed"), node.key);
    luck = wg_words_left(editor) ? wg_seed_name(luck, wg_take_word(editor))
                                 : wg_seed_item(luck, seed ? seed[node.row] : 0);
    const char *text = wg_format_text(editor->context, "%u", (uint32_t)(luck % UINT32_MAX) + 1);
    return text && wg_set_cell(editor, &node, "seed", text);
}
