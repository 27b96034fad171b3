/* Adds and moves nodes, and adds links. */
#include "edit/verbs/verbs.h"
#include "graph/ground/geography.h"
#include "space/exact.h"
#include "world/overworld.h"

#include <string.h>

/* The environment whose territory holds the point, or 0. */
static wg_str territory_at(const wg_table *table, wg_fix at_x, wg_fix at_y)
{
    const wg_str *env = wg_cells(table, "env", WG_STR);
    const wg_fix *x = wg_cells(table, "x", WG_FIX), *y = wg_cells(table, "y", WG_FIX);
    wg_vec3 at = wg_flat_point(at_x, at_y);
    bool inside = false;
    for (size_t row = 0, first = 0; env && x && y && row < table->rows; row++) {
        bool last = row + 1 == table->rows || env[row + 1] != env[row];
        size_t next = last ? first : row + 1;
        wg_vec3 a = wg_flat_point(x[row], y[row]), b = wg_flat_point(x[next], y[next]);
        inside ^= wg_side_is_beside(a, b, at);
        if (last && inside)
            return env[row];
        first = last ? row + 1 : first;
    }
    return 0;
}

static bool is_round(const wg_world *world)
{
    return world->space.kind == WG_SPHERE || world->space.kind == WG_CUBE;
}

/* That of the nearest other node. */
static wg_str nearest_environment(const wg_target *node, const wg_str *env)
{
    const wg_table *nodes = node->table;
    const wg_fix *x = wg_cells(nodes, "x", WG_FIX), *y = wg_cells(nodes, "y", WG_FIX);
    wg_vec3 (*point)(wg_fix, wg_fix) = is_round(nodes->world) ? wg_globe_point : wg_flat_point;
    wg_vec3 at = point(x[node->row], y[node->row]);
    double least = INFINITY;
    wg_str found = 0;
    for (size_t row = 0; row < nodes->rows; row++) {
        double square = wg_square(at, point(x[row], y[row]));
        if (row != node->row && square < least)
            least = square, found = env[row];
    }
    return found;
}

/* A plane with no territories grows to hold the point. */
static bool make_room(wg_editor *editor, wg_fix x, wg_fix y)
{
    wg_space *space = &editor->world->space;
    if (is_round(editor->world))
        return (x >= -180 * WG_FIX_ONE && x <= 360 * WG_FIX_ONE && y >= -90 * WG_FIX_ONE &&
                y <= 90 * WG_FIX_ONE) ||
               wg_fail(editor->context, "that is off the globe; give a longitude, then a latitude");
    if (space->kind == WG_GRID)
        return (x >= 0 && y >= 0 && x < space->columns * WG_FIX_ONE &&
                y < space->rows * WG_FIX_ONE) ||
               wg_fail(editor->context, "that is off the map, which is %d by %d", space->columns,
                       space->rows);
    if (space->kind != WG_PLANE)
        return wg_fail(editor->context, "a plan has no positions");
    wg_fix left = WG_MIN(space->x, x), top = WG_MIN(space->y, y);
    wg_fix width = WG_MAX(space->x + space->width, x) - left;
    wg_fix height = WG_MAX(space->y + space->height, y) - top;
    if (WG_MAX(width, height) >= WG_FIX_LIMIT)
        return wg_fail_limit(editor->context, "the plane would be over a billion units across");
    *space = wg_plane_space(left, top, width, height);
    return true;
}

/* On the ground, environments are settled later, by landmass. */
bool wg_place_node(wg_editor *editor, const wg_target *node, const char *verb, wg_fix x, wg_fix y)
{
    const wg_table *lands = wg_table_find(editor->world, "territory");
    wg_str *env = wg_cells(node->table, "env", WG_STR), home = territory_at(lands, x, y);
    if (lands && !home)
        return wg_fail_unmet(
            editor->context,
            "that spot is outside every environment's territory, or in the strip between two; "
            "'wgen-export csv --table territory' lists their corners");
    if (!make_room(editor, x, y))
        return false;
    ((wg_fix *)wg_cells(node->table, "x", WG_FIX))[node->row] = x;
    ((wg_fix *)wg_cells(node->table, "y", WG_FIX))[node->row] = y;
    if (env && home)
        env[node->row] = home;
    else if (env && !strcmp(verb, "add") && !wg_has_ground(editor->world))
        env[node->row] = nearest_environment(node, env);
    const char *value = wg_pair_words(editor->context, x, y);
    return value && wg_pin_put(editor, (wg_pin){verb, "node", node->key, "", value}, true);
}

bool wg_add_node(wg_editor *editor, wg_target *node)
{
    double limit = wg_fix_to_double(WG_FIX_LIMIT - 1), x, y;
    editor->form = "add node X Y [COLUMN VALUE]...";
    return wg_take_number(editor, -limit, limit, &x) && wg_take_number(editor, -limit, limit, &y) &&
           wg_place_node(editor, node, "add", wg_fix_from_double(x), wg_fix_from_double(y));
}

/* A link that is there already is only pinned. A new one's kind is settled later, with its ends'
 * environments. */
bool wg_add_link(wg_editor *editor, wg_target *link)
{
    wg_context *context = editor->context;
    size_t first_word = editor->next;
    uint32_t a, b;
    editor->form = "add link NODE NODE [COLUMN VALUE]...";
    if (!wg_take_id(editor, "node", &a) || !wg_take_id(editor, "node", &b))
        return false;
    if (a == b)
        return wg_fail(context, "a link joins two different nodes");
    wg_table *links = wg_table_find(editor->world, "link")
                          ? wg_edit_table(editor, "link")
                          : wg_table_new(context, editor->world, "link", WG_LINK_SCHEMA, 0);
    editor->next = first_word;
    if (!links || !wg_take_key(editor, links, link))
        return false;
    if (link->row == WG_NONE) {
        link->row = (uint32_t)links->rows;
        if (!wg_table_resize(context, links, links->rows + 1))
            return false;
        ((uint32_t *)wg_cells(links, "a", WG_U32))[link->row] = WG_MIN(a, b);
        ((uint32_t *)wg_cells(links, "b", WG_U32))[link->row] = WG_MAX(a, b);
    }
    return wg_pins_remove(editor, (wg_pin){"remove", "link", link->key}, NULL) &&
           wg_pin_put(editor, (wg_pin){"add", "link", link->key, "", ""}, true);
}

bool wg_remove_ends(wg_editor *editor, const char *name, uint32_t id)
{
    wg_context *context = editor->context;
    wg_table *table = wg_table_find(editor->world, name);
    const uint32_t *a = wg_cells(table, "a", WG_U32), *b = wg_cells(table, "b", WG_U32);
    if (!a || !b)
        return true;
    bool *marked = WG_NEW(context, bool, table->rows);
    for (uint32_t row = 0; marked && row < table->rows; row++) {
        wg_target target;
        marked[row] = a[row] == id || b[row] == id;
        if (marked[row] && !(wg_target_of_row(context, table, row, &target) &&
                             wg_pins_remove(editor, (wg_pin){NULL, name, target.key}, NULL)))
            return false;
    }
    return marked && wg_delete_rows(context, table, marked);
}
