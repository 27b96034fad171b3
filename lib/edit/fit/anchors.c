/* A history numbers its rows afresh, so each of them that is pinned has one more pin, its anchor,
 * which says how to know it again. */
#include "edit/fit/fit.h"
#include "world/network.h"
#include "world/realms.h"

#define ANCHOR "know"

static const struct anchored {
    const char *table, *columns[4];
    bool is_held; /* the column is a node, and the nodes' column of the table's name is its row */
} anchored[] = {{"realm", {"capital"}, true},        {"culture", {"hearth"}, true},
                {"fallen", {"capital", "founded"}},  {"feature", {"kind", "x", "y"}},
                {"event", {"year", "kind", "node"}}, {"toponym", {"node", "year"}},
                {"word", {"culture", "meaning"}}};

/* In scratch memory; NULL on failure. */
static const char *anchor_of(wg_context *context, const wg_table *table,
                             const struct anchored *kind, size_t row)
{
    wg_sink words = wg_sink_to_memory(context);
    for (const char *const *name = kind->columns; *name; name++) {
        const wg_column *column = wg_column_find(table, *name);
        const char *cell = column ? wg_read_cell(context, table, column, row) : NULL;
        wg_put_edit_word(&words, cell ? cell : "");
    }
    return wg_sink_text(&words);
}

static wg_table *table_of(const wg_world *world, const struct anchored *kind)
{
    wg_table *table = wg_get(world, WG_REALMS_COLUMNS) ? wg_table_find(world, kind->table) : NULL;
    return table && table->column_count && wg_has_pin(world, (wg_pin){.table = kind->table}) ? table
                                                                                             : NULL;
}

static bool anchor_table(wg_editor *editor, wg_table *table, const struct anchored *kind)
{
    wg_context *context = editor->context;
    if (!wg_pins_remove(editor, (wg_pin){ANCHOR, kind->table}, NULL))
        return false;
    for (size_t row = 0, count = wg_pin_count(editor->world); row < count; row++) {
        wg_pin pin = wg_pin_at(editor->world, row);
        wg_target target;
        if (!wg_table_is(table, pin.table) || !wg_same_text(pin.verb, "set"))
            continue;
        if (!wg_progress(context, NULL, 0, 0) || !wg_target_of_pin(context, table, pin, &target))
            return false;
        if (target.row == WG_NONE)
            continue;
        const char *anchor = anchor_of(context, table, kind, target.row);
        if (!anchor ||
            !wg_pin_put(editor, (wg_pin){ANCHOR, kind->table, target.key, "", anchor}, true))
            return false;
    }
    return true;
}

bool wg_anchor_pins(wg_context *context, wg_world *world)
{
    wg_editor editor = {context, world};
    for (const struct anchored *kind = anchored; kind < anchored + WG_COUNT(anchored); kind++) {
        wg_table *table = table_of(world, kind);
        if (table && !anchor_table(&editor, table, kind))
            return false;
    }
    return true;
}

static bool has_anchor(wg_context *context, const wg_table *table, const struct anchored *kind,
                       uint32_t row, const char *wanted)
{
    wg_scope scope = wg_scope_open(context);
    const char *anchor = anchor_of(context, table, kind, row);
    bool has = anchor && wg_same_text(anchor, wanted);
    wg_scope_close(context, scope);
    return has;
}

static uint32_t holder_of(wg_context *context, const wg_table *table, const char *node)
{
    const wg_table *nodes = wg_table_find(table->world, "node");
    const uint32_t *id = wg_cells(nodes, "id", WG_U32),
                   *holder = wg_cells(nodes, table->name, WG_U32);
    wg_id_index index;
    int64_t wanted;
    if (!id || !holder || !wg_parse_integer(node, 0, UINT32_MAX, &wanted) ||
        !wg_id_index_build(context, table, &index))
        return WG_NONE;
    for (size_t row = 0; row < nodes->rows; row++)
        if (id[row] == wanted)
            return wg_id_row(&index, holder[row]);
    return WG_NONE;
}

/* The key that the anchor's row now has. NULL if there is none, or on failure. */
static const char *present_key(wg_context *context, wg_table *table, const struct anchored *kind,
                               wg_pin pin)
{
    wg_target target;
    if (!wg_target_of_pin(context, table, pin, &target))
        return NULL;
    if (target.row != WG_NONE && has_anchor(context, table, kind, target.row, pin.value))
        return target.key;
    uint32_t found = kind->is_held ? holder_of(context, table, pin.value) : WG_NONE;
    for (uint32_t row = 0; found == WG_NONE && row < table->rows && wg_keep_going(context, row);
         row++)
        found = has_anchor(context, table, kind, row, pin.value) ? row : WG_NONE;
    if (found == WG_NONE)
        return NULL;
    if (!wg_column_find(table, "id"))
        return wg_format_text(context, "@%u", found + 1);
    return wg_target_of_row(context, table, found, &target) ? target.key : NULL;
}

/* Keys may change places, so each waits behind a mark that no key has until all are known. */
static bool follow_table(wg_editor *editor, wg_table *table, const struct anchored *kind)
{
    wg_context *context = editor->context;
    wg_world *world = editor->world;
    wg_word_array waiting = {0};
    for (size_t row = 0; row < wg_pin_count(world); row++) {
        wg_pin pin = wg_pin_at(world, row);
        if (!wg_table_is(table, pin.table) || !wg_same_text(pin.verb, ANCHOR))
            continue;
        const char *key = present_key(context, table, kind, pin),
                   *old = wg_copy_text(context, pin.key),
                   *marked = wg_format_text(context, " %s", key ? key : "");
        if (!old || !marked || wg_failed(context))
            return false;
        if (!key || wg_has_pin(world, (wg_pin){.table = kind->table, .key = marked}))
            return wg_fail_unmet(context,
                                 "%s %.40s is edited, but the history now has no such %s; leave "
                                 "those edits out, or give wgen-edit the line unpin %s %.40s",
                                 kind->table, old, kind->table, kind->table, old);
        if (!WG_PUSH(context, waiting, marked) || !wg_pins_rekey(editor, kind->table, old, marked))
            return false;
    }
    for (size_t i = 0; i < waiting.count; i++)
        if (!wg_pins_rekey(editor, kind->table, waiting.items[i], waiting.items[i] + 1))
            return false;
    return true;
}

bool wg_follow_anchors(wg_context *context, wg_world *world, bool history_is_new, uint32_t *last)
{
    wg_editor editor = {context, world};
    if (!wg_has_pin(world, (wg_pin){ANCHOR}))
        return wg_restore_pins(context, world, last);
    for (const struct anchored *kind = anchored; kind < anchored + WG_COUNT(anchored); kind++) {
        wg_table *table = history_is_new || !kind->is_held ? table_of(world, kind) : NULL;
        if (table && !follow_table(&editor, table, kind))
            return false;
    }
    wg_world *unpinned = wg_world_copy(context, world);
    bool done = unpinned && wg_restore_pins(context, world, last) &&
                wg_fit_sentences(context, world, unpinned);
    wg_world_free(unpinned);
    return done;
}
