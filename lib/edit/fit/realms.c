/* Realms after an edit. The borders and the past stay: a place that is new, or has crossed a
 * border, joins the realm and culture of its ground in the last year, and one that is removed
 * leaves the annals. Land that is cut off from its capital is freed. Only if a promise is still
 * broken, as when a capital has gone, is history run again; the places then keep what their levels
 * are made from. */
#include "world/realms.h"
#include "edit/fit/borders.h"
#include "edit/fit/fit.h"
#include "graph/ground/geography.h"
#include "space/terrain_points.h"
#include "world/network.h"
#include "world/optional.h"

typedef struct annalist {
    wg_context *context;
    wg_world *world;
    wg_network now, was;
    wg_terrain terrain; /* unless the world is a plane */
    wg_table *events, *transfers;
    uint32_t freed, first_freed; /* how many places, and the first one's id */
} annalist;

/* Regions do not overlap, so the sides that lie to one hand leave only the id of that round it. */
static uint32_t region_round(const annalist *self, const char *layer, wg_fix x, wg_fix y)
{
    wg_outline_rows rings;
    wg_str wanted = wg_find_text(self->world, layer);
    uint32_t id = 0;
    if (!WG_READ_ROWS(self->context, self->world, "frontier", FRONTIER, &rings))
        return 0;
    for (size_t first = 0, end; first < rings.count; first = end) {
        end = wg_ring_end(&rings, first);
        for (size_t row = first; rings.layer[first] == wanted && row < end; row++) {
            size_t next = row + 1 < end ? row + 1 : first;
            if (wg_side_is_beside(wg_flat_point(rings.x[row], rings.y[row]),
                                  wg_flat_point(rings.x[next], rings.y[next]), wg_flat_point(x, y)))
                id ^= rings.id[first];
        }
    }
    return id;
}

static uint32_t region_under(const annalist *self, const char *name, uint32_t node)
{
    const wg_column *layer = wg_layer_find(self->world, name);
    wg_fix x = self->now.x[node], y = self->now.y[node];
    if (!layer || !self->terrain.cells)
        return region_round(self, name, x, y);
    uint32_t cell = wg_terrain_cell_near(&self->terrain, wg_terrain_point(&self->terrain, x, y));
    double id = wg_cell_number(layer, cell);
    return (uint32_t)WG_CLAMP(id, 0, UINT32_MAX);
}

static const char *realm_called(const annalist *self, uint32_t id)
{
    wg_realm_rows realms = {0};
    WG_READ_ROWS(self->context, self->world, "realm", REALM, &realms);
    for (size_t row = 0; !wg_failed(self->context) && row < realms.count; row++)
        if (realms.id[row] == id)
            return wg_text(self->world, realms.name[row]);
    return "";
}

/* The columns are there, and hold whole numbers or strings. */
static bool append_row(wg_context *context, wg_table *table, const char *const *columns,
                       const uint32_t *cells)
{
    if (!wg_table_resize(context, table, table->rows + 1))
        return false;
    for (; *columns; columns++, cells++)
        ((uint32_t *)wg_column_find(table, *columns)->cells)[table->rows - 1] = *cells;
    return true;
}

static bool tell_of_transfer(const annalist *self, uint32_t node, uint32_t from, uint32_t to)
{
    wg_context *context = self->context;
    wg_world *world = self->world;
    const wg_str *name = wg_cells(self->now.nodes, "name", WG_STR);
    const char *kind = wg_event_kinds[from ? WG_EVENT_CONQUEST : WG_EVENT_GROWTH];
    const char *text =
        wg_format_text(context, "%s %s %s.", name ? wg_text(world, name[node]) : "A place",
                       to ? "passes to" : "leaves", realm_called(self, to ? to : from));
    uint32_t event = (uint32_t)self->events->rows + 1, id = self->now.id[node];
    double year = 0;
    return text && wg_get_number(context, world, "promise.history", 0, UINT32_MAX, &year) &&
           append_row(context, self->events,
                      WG_WORDS("id", "year", "kind", "realm", "other", "node", "text"),
                      (uint32_t[]){event, (uint32_t)year, wg_intern(context, world, kind), to, from,
                                   id, wg_intern(context, world, text)}) &&
           append_row(context, self->transfers, WG_WORDS("event", "node", "realm"),
                      (uint32_t[]){event, id, to});
}

static uint32_t fewest_people(const annalist *self)
{
    const uint32_t *people = wg_cells(self->was.nodes, "people", WG_U32);
    uint32_t fewest = 0;
    for (size_t node = 0; people && node < self->was.node_count; node++)
        fewest = people[node] && (!fewest || people[node] < fewest) ? people[node] : fewest;
    return fewest;
}

static bool settle_places(const annalist *self)
{
    const wg_network *now = &self->now, *was = &self->was;
    uint32_t *realm = wg_cells_need(self->context, now->nodes, "realm", WG_U32);
    uint32_t *culture = wg_cells_need(self->context, now->nodes, "culture", WG_U32);
    uint32_t *people = wg_cells(now->nodes, "people", WG_U32), hamlet = fewest_people(self);
    const uint32_t *held = wg_cells_need(self->context, was->nodes, "realm", WG_U32);
    for (uint32_t node = 0; !wg_failed(self->context) && node < now->node_count; node++) {
        uint32_t row = wg_id_row(&was->index, now->id[node]), from = row == WG_NONE ? 0 : held[row];
        if (row != WG_NONE && !wg_has_moved(now, was, node))
            continue;
        if (row == WG_NONE && people && !people[node])
            people[node] = hamlet;
        culture[node] = region_under(self, "culture", node);
        realm[node] = region_under(self, "realm", node);
        if (realm[node] != from && wg_progress(self->context, NULL, 0, 0))
            tell_of_transfer(self, node, from, realm[node]);
    }
    return !wg_failed(self->context);
}

static bool forget_in(const annalist *self, wg_table *table)
{
    const uint32_t *node = wg_cells(table, "node", WG_U32);
    bool *gone = node ? WG_NEW(self->context, bool, table->rows) : NULL;
    for (size_t row = 0; gone && row < table->rows; row++)
        gone[row] = wg_id_row(&self->now.index, node[row]) == WG_NONE;
    return !node || (gone && wg_delete_rows(self->context, table, gone));
}

/* An event at a place that is gone stays only if it gives others, and is then at the first. */
static bool forget_removed_places(const annalist *self)
{
    wg_context *context = self->context;
    if (!forget_in(self, self->transfers) ||
        !forget_in(self, wg_table_find(self->world, "toponym")) ||
        !forget_in(self, wg_table_find(self->world, "given-site")))
        return false;
    uint32_t *id = wg_cells(self->events, "id", WG_U32),
             *at = wg_cells(self->events, "node", WG_U32);
    uint32_t *event = wg_cells(self->transfers, "event", WG_U32), kept = 0;
    const uint32_t *given = wg_cells(self->transfers, "node", WG_U32);
    for (size_t row = 0, next = 0; row < self->events->rows; row++) {
        bool gives = next < self->transfers->rows && event[next] == id[row];
        if (gives && wg_id_row(&self->now.index, at[row]) == WG_NONE)
            at[row] = given[next];
        kept += wg_id_row(&self->now.index, at[row]) != WG_NONE;
        for (; next < self->transfers->rows && event[next] == id[row]; next++)
            event[next] = kept;
        id[row] = kept;
    }
    return !wg_failed(context) && forget_in(self, self->events);
}

/* `name` is that of a table, and of the nodes' column that refers to it. */
static bool count_again(const annalist *self, const char *name)
{
    wg_context *context = self->context;
    wg_table *table = wg_table_need(context, self->world, name, "wgen-realms");
    uint32_t *places = wg_cells_need(context, table, "places", WG_U32);
    uint32_t *people = wg_cells_need(context, table, "people", WG_U32);
    const uint32_t *of = wg_cells_need(context, self->now.nodes, name, WG_U32);
    const wg_column *census = wg_column_find(self->now.nodes, "people");
    wg_id_index index;
    if (wg_failed(context) || !wg_id_index_build(context, table, &index))
        return false;
    for (size_t row = 0; row < table->rows; row++)
        places[row] = people[row] = 0;
    for (size_t node = 0; node < self->now.node_count; node++) {
        uint32_t row = wg_id_row(&index, of[node]);
        if (row == WG_NONE)
            continue;
        double sum = people[row] + (census ? wg_cell_number(census, node) : 0);
        people[row] = (uint32_t)WG_CLAMP(sum, 0, UINT32_MAX);
        places[row]++;
    }
    return true;
}

/* History has made ruins of the lairs, and of nothing else. */
static bool lairs_stay(const annalist *self)
{
    const uint32_t *now = wg_cells(self->now.nodes, "lair", WG_U32);
    const uint32_t *was = wg_cells(self->was.nodes, "lair", WG_U32);
    for (size_t node = 0; now && was && node < self->now.node_count; node++) {
        uint32_t row = wg_id_row(&self->was.index, self->now.id[node]);
        if (!now[node] != (row == WG_NONE || !was[row]))
            return false;
    }
    return true;
}

static bool realms_hold(wg_context *context, const wg_world *world)
{
    return wg_promise_holds(context, world, "realms") &&
           wg_promise_holds(context, world, "cultures") &&
           wg_promise_holds(context, world, "history");
}

/* The first place of a culture whose hearth has gone is its hearth. */
static bool move_hearths(const annalist *self)
{
    wg_table *cultures = wg_table_find(self->world, "culture");
    uint32_t *hearth = wg_cells(cultures, "hearth", WG_U32);
    const uint32_t *of = wg_cells(self->now.nodes, "culture", WG_U32);
    wg_id_index index;
    if (!hearth || !wg_id_index_build(self->context, cultures, &index))
        return false;
    for (size_t node = 0; node < self->now.node_count; node++) {
        uint32_t row = wg_id_row(&index, of[node]);
        uint32_t old = row == WG_NONE ? WG_NONE : wg_id_row(&self->now.index, hearth[row]);
        if (row != WG_NONE && (old == WG_NONE || of[old] != of[node]))
            hearth[row] = self->now.id[node];
    }
    return true;
}

static bool free_stranded(annalist *self)
{
    wg_context *context = self->context;
    if (!self->terrain.cells || wg_promise_holds(context, self->world, "realms"))
        return !wg_failed(context);
    uint32_t *realm = wg_cells(self->now.nodes, "realm", WG_U32);
    const bool *freed = wg_own_parts(context, self->world, "layer:realm")
                            ? wg_borders_free_stranded(context, &self->terrain, &self->now)
                            : NULL;
    for (uint32_t node = 0; freed && node < self->now.node_count; node++) {
        if (!freed[node] || !tell_of_transfer(self, node, realm[node], 0))
            continue;
        realm[node] = 0;
        self->first_freed = self->freed++ ? self->first_freed : self->now.id[node];
    }
    return !wg_failed(context);
}

static bool open_annalist(const wg_editor *editor, const wg_world *before, annalist *self)
{
    wg_context *context = editor->context;
    wg_world *world = editor->world;
    *self = (annalist){context, world, .events = wg_table_find(world, "event"),
                       wg_table_find(world, "transfer")};
    return wg_own_parts(context, world,
                        "table:node table:realm table:culture table:event table:transfer "
                        "table:toponym table:given-site") &&
           wg_network_open(context, world, &self->now) &&
           wg_network_open(context, before, &self->was);
}

static bool keep_realms(const wg_editor *editor, const wg_world *before)
{
    wg_context *context = editor->context;
    wg_world *world = editor->world;
    annalist self;
    bool kept =
        open_annalist(editor, before, &self) &&
        WG_READ_ROWS(context, world, "event", EVENT, &(wg_event_rows){0}) &&
        WG_READ_ROWS(context, world, "transfer", TRANSFER, &(wg_transfer_rows){0}) &&
        lairs_stay(&self) &&
        (!wg_has_ground(world) || wg_terrain_open(context, world, &self.terrain)) &&
        (!editor->ground || (wg_own_parts(context, world, "layer:realm layer:culture") &&
                             wg_borders_follow_shores(context, world, &self.terrain, before))) &&
        forget_removed_places(&self) && settle_places(&self) && free_stranded(&self) &&
        count_again(&self, "realm") && count_again(&self, "culture") && move_hearths(&self) &&
        wg_borders_measure(context, world, &self.terrain, before) && realms_hold(context, world);
    if (kept && self.freed)
        wg_warn(context, "places that are cut off from their capital leave its realm: node %u%s",
                self.first_freed, self.freed > 1 ? " and more" : "");
    return kept;
}

/* History leaves a pinned site alone, so each lair that stays has a pin for as long as it runs. */
static bool run_history_round_lairs(wg_editor editor, const annalist *self)
{
    wg_context *context = editor.context;
    wg_world *world = editor.world;
    size_t pins = wg_pin_count(world);
    const wg_str *site = wg_cells(self->now.nodes, "site", WG_STR);
    for (uint32_t node = 0; site && node < self->now.node_count && wg_keep_going(context, node);
         node++) {
        uint32_t row = wg_id_row(&self->was.index, self->now.id[node]);
        if (!site[node] || row == WG_NONE || !wg_optional_number(self->was.nodes, "lair", row, 0))
            continue;
        const char *key = wg_format_text(context, "%u", self->now.id[node]);
        const char *value = wg_copy_text(context, wg_text(world, site[node]));
        if (key && value)
            wg_pin_put(&editor, (wg_pin){"set", "node", key, "site", value}, false);
    }
    return !wg_failed(context) && editor.params->renew_realms(context, world) &&
           (pins == wg_pin_count(world) ||
            wg_table_resize(context, wg_table_find(world, "pin"), pins));
}

/* A place that had people, and still has, stays the town that it was. */
static bool run_history_again(const wg_editor *editor, const wg_world *before)
{
    annalist self;
    if (!open_annalist(editor, before, &self))
        return false;
    struct town {
        uint32_t people, walls;
    } *towns = WG_NEW(editor->context, struct town, self.now.node_count);
    for (uint32_t node = 0; towns && node < self.now.node_count; node++)
        towns[node] = (struct town){wg_optional_number(self.now.nodes, "people", node, 0),
                                    wg_optional_number(self.now.nodes, "walls", node, 0)};
    if (!towns || !run_history_round_lairs(*editor, &self) || !open_annalist(editor, before, &self))
        return false;
    uint32_t *people = wg_cells(self.now.nodes, "people", WG_U32);
    uint32_t *walls = wg_cells(self.now.nodes, "walls", WG_U32);
    for (size_t node = 0; people && walls && node < self.now.node_count; node++)
        if (people[node] && towns[node].people) {
            people[node] = towns[node].people;
            walls[node] = towns[node].walls;
        }
    return count_again(&self, "realm") && count_again(&self, "culture");
}

bool wg_fit_realms(const wg_editor *editor, const wg_world *before)
{
    wg_context *context = editor->context;
    wg_world *world = editor->world;
    if (!wg_get(world, WG_REALMS_COLUMNS) || !wg_table_find(world, "event"))
        return true;
    if (keep_realms(editor, before))
        return wg_follow_anchors(context, world, false, NULL);
    wg_clear_error(context);
    if (wg_failed(context) || !editor->params->renew_realms || !run_history_again(editor, before))
        return !wg_failed(context);
    wg_warn(context, "the realms cannot stay as they were, so history is run again; places keep "
                     "their names, people and walls");
    return wg_follow_anchors(context, world, true, NULL);
}
