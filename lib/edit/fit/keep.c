/* Keeps pins through the other stages. Those that shape a network, its names and its lairs are read
 * by the stages themselves; whatever else a stage has written over is put back here. */
#include "edit/fit/fit.h"
#include "edit/verbs/verbs.h"
#include "world/network.h"
#include "world/planet.h"
#include "world/tilemap.h"

#include <string.h>

/* A row that was removed by its place cannot be known again. */
static bool keep_removed(wg_context *context, wg_pin pin, const wg_target *target, bool *changed)
{
    wg_table *table = target->table;
    if (target->row == WG_NONE || pin.key[0] == '@')
        return true;
    if (!wg_same_text(table->name, "mark"))
        return wg_fail_unmet(context, "it is there again; unpin it, or remove it again");
    bool *marked = WG_NEW(context, bool, table->rows);
    if (marked)
        marked[target->row] = *changed = true;
    return marked && wg_delete_rows(context, table, marked);
}

/* A pin waits while its table or column is absent, as when it has gone stale. */
static bool restore_pin(wg_context *context, wg_world *world, wg_pin pin, bool *changed)
{
    wg_table *table = wg_table_find(world, pin.table);
    wg_target target;
    if (wg_same_text(pin.table, "promise")) {
        const char *part = wg_format_text(context, "set:promise.%s", pin.key);
        wg_drop(world, part && wg_is_name(pin.key) ? part : "");
        return part != NULL;
    }
    if (!table || !table->column_count || wg_same_text(pin.table, "ground") ||
        wg_same_text(pin.table, "pin"))
        return true;
    if (!wg_target_of_pin(context, table, pin, &target))
        return false;
    if (wg_same_text(pin.verb, "remove"))
        return keep_removed(context, pin, &target, changed);
    if (target.row == WG_NONE)
        return wg_fail(context, "that %s is gone; give wgen-edit the line unpin %s %.80s",
                       table->name, table->name, pin.key);
    const wg_column *column = wg_column_find(table, pin.column);
    const char *now = column ? wg_read_cell(context, table, column, target.row) : pin.value;
    if (!now || wg_same_text(now, pin.value))
        return now != NULL;
    *changed = true;
    return wg_own_table(context, table) && wg_write_pinned(context, &target, column, pin.value);
}

bool wg_restore_pins(wg_context *context, wg_world *world, uint32_t *last)
{
    for (uint32_t row = 0; row < wg_pin_count(world) && wg_progress(context, NULL, 0, 0); row++) {
        wg_scope scope = wg_scope_open(context);
        bool changed = false,
             restored = restore_pin(context, world, wg_pin_at(world, row), &changed);
        wg_scope_close(context, scope);
        if (!restored)
            return wg_blame_pin(context, wg_pin_at(world, row));
        if (changed && last)
            *last = row;
    }
    return !wg_failed(context);
}

static bool refresh_pin(wg_context *context, wg_world *world, size_t row)
{
    wg_pin pin = wg_pin_at(world, row);
    wg_table *pins = wg_table_find(world, "pin"), *table = wg_table_find(world, pin.table);
    const wg_column *column = wg_column_find(table, pin.column),
                    *value = wg_column_find(pins, "value");
    wg_target target;
    if (!column || !value || table == pins)
        return true;
    if (!wg_target_of_pin(context, table, pin, &target))
        return wg_blame_pin(context, pin);
    const char *now =
        target.row == WG_NONE ? pin.value : wg_read_cell(context, table, column, target.row);
    return now && (wg_same_text(now, pin.value) ||
                   (wg_own_table(context, pins) && wg_write_cell(context, pins, value, row, now)));
}

/* Copies each painted tile of one layer to the other. */
static bool copy_painted(wg_context *context, wg_world *world, bool to_tiles)
{
    if (!wg_has_tiles(world) || !wg_layer(world, WG_PAINTED_LAYER, WG_U8))
        return true;
    if (!wg_own_parts(context, world, to_tiles ? "layer:tile" : "layer:" WG_PAINTED_LAYER))
        return false;
    uint8_t *tile = wg_layer(world, "tile", WG_GLYPH),
            *painted = wg_layer(world, WG_PAINTED_LAYER, WG_U8);
    for (size_t cell = 0, cells = wg_cell_count(world); cell < cells; cell++)
        if (painted[cell] && painted[cell] != tile[cell]) {
            tile[cell] = to_tiles ? painted[cell] : tile[cell];
            painted[cell] = tile[cell];
        }
    return true;
}

bool wg_pins_refresh(wg_context *context, wg_world *world)
{
    for (size_t row = 0; row < wg_pin_count(world) && wg_progress(context, NULL, 0, 0); row++) {
        wg_scope scope = wg_scope_open(context);
        refresh_pin(context, world, row);
        wg_scope_close(context, scope);
    }
    return !wg_failed(context) && wg_anchor_pins(context, world) &&
           copy_painted(context, world, false);
}

static bool shape_ground_again(wg_context *context, wg_world *world, uint32_t *last)
{
    for (uint32_t row = 0; row < wg_pin_count(world); row++) {
        wg_pin pin = wg_pin_at(world, row);
        if (!wg_same_text(pin.table, "ground"))
            continue;
        *last = row;
        if (!wg_shape_ground(context, world, pin))
            return wg_blame_pin(context, pin);
    }
    return *last == WG_NONE || wg_fit_land(context, world);
}

/* The row of the first pin with which the world that the stage made fails as the context has, or
 * else `last`. */
static uint32_t pin_at_fault(const wg_context *context, wg_world *made, const wg_world *before,
                             uint32_t last)
{
    bool found = false;
    uint32_t row = 0;
    for (; !found && row < last && !wg_must_stop(context); row++) {
        wg_context trial = wg_context_child(context);
        bool changed = false;
        trial.host.observer.tell = NULL;
        found = restore_pin(&trial, made, wg_pin_at(made, row), &changed) && changed &&
                !wg_need_promises(&trial, made, before, false) &&
                wg_same_text(trial.message, context->message);
        wg_context_close(&trial);
    }
    return found ? row - 1 : last;
}

/* `made` is a copy of the world, which this may spoil. */
static bool keep_pins(wg_context *context, wg_world *world, wg_world *made, const wg_world *before,
                      uint32_t last)
{
    bool painted = wg_has_tiles(world) && wg_layer(world, WG_PAINTED_LAYER, WG_U8);
    bool reshaped = last != WG_NONE;
    if (!wg_follow_anchors(context, world, true, &last) || !copy_painted(context, world, true) ||
        (wg_pin_count(world) && wg_has_nodes(world) && !wg_fit_clearance(context, world)))
        return false;
    if (last == WG_NONE && !painted)
        return true;
    if (wg_world_validate(context, world) && (!painted || wg_fit_tiles(context, world)) &&
        wg_need_promises(context, world, before, reshaped))
        return true;
    if (last != WG_NONE)
        return wg_blame_pin(context, wg_pin_at(world, pin_at_fault(context, made, before, last)));
    if (!wg_must_stop(context))
        wg_prefix_error(context, "what is painted");
    return false;
}

bool wg_pins_keep(wg_context *context, wg_world *world, const wg_world *before,
                  bool heights_are_new)
{
    uint32_t last = WG_NONE;
    if (heights_are_new && (wg_is_planet(world) || wg_is_flat_map(world)) &&
        !shape_ground_again(context, world, &last))
        return false;
    wg_world *made = wg_world_copy(context, world);
    bool kept = made && keep_pins(context, world, made, before, last);
    wg_world_free(made);
    return kept;
}
