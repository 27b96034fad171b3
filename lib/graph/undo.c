#include "graph/undo.h"

#include "graph/graph.h"
#include "world/overworld.h"

typedef struct link_columns {
    size_t count;
    const uint32_t *a, *b;
    wg_str *kind;
} link_columns;

/* No rows if the table, or one of its columns, is absent. */
static link_columns columns_of(const wg_world *world, const char *name)
{
    const wg_table *table = wg_table_find(world, name);
    link_columns links = {0, wg_cells(table, "a", WG_U32), wg_cells(table, "b", WG_U32),
                          wg_cells(table, "kind", WG_STR)};
    links.count = links.a && links.b && links.kind ? table->rows : 0;
    return links;
}

/* By wg_str. */
static bool *added_kinds(wg_context *context, const wg_world *world)
{
    static const char *const kinds[] = {WG_KIND_REPAIR, WG_KIND_GATE, WG_KIND_SEA, WG_KIND_FERRY};
    bool *added = WG_NEW(context, bool, world->text_count);
    for (size_t index = 0; added && index < WG_COUNT(kinds); index++) {
        wg_str kind = wg_find_text(world, kinds[index]);
        if (kind != WG_NONE)
            added[kind] = true;
    }
    return added;
}

static bool remove_added_links(wg_context *context, wg_world *world)
{
    link_columns links = columns_of(world, "link"), given = columns_of(world, "given-link");
    const bool *added = added_kinds(context, world);
    uint32_t *kept = WG_NEW(context, uint32_t, links.count), count = 0;
    wg_map kind_of = {0};
    wg_network_pins pins;
    wg_network_pins_open(context, world, &pins);
    for (size_t row = 0; row < given.count; row++)
        wg_map_put(context, &kind_of, wg_pair_key(given.a[row], given.b[row]), given.kind[row]);
    if (wg_failed(context))
        return false;
    for (uint32_t row = 0; row < links.count; row++) {
        wg_str kind = links.kind[row];
        if (added[kind])
            kind = wg_map_get(&kind_of, wg_pair_key(links.a[row], links.b[row]));
        if (kind != WG_NONE)
            links.kind[row] = kind;
        else if (wg_link_pin(&pins, links.a[row], links.b[row]) == WG_NONE)
            continue;
        kept[count++] = row;
    }
    return count == links.count ||
           wg_table_select(context, wg_table_find(world, "link"), kept, count);
}

bool wg_undo_connect(wg_context *context, wg_world *world)
{
    wg_scope scope = wg_scope_open(context);
    /* Without that setting, wgen-connect has not run. */
    bool done = !wg_get(world, "gates") || remove_added_links(context, world);
    wg_scope_close(context, scope);
    wg_drop(world, "table:waiver table:given-link " WG_CONNECT_PRODUCTS " " WG_JOURNEY_PRODUCTS
                   " " WG_ROUTE_PRODUCTS);
    return done;
}

bool wg_note_given_link(wg_context *context, wg_world *world, size_t row)
{
    link_columns links = columns_of(world, "link");
    wg_table *table = wg_table_find(world, "given-link");
    if (!table)
        table = wg_table_new(context, world, "given-link", WG_GIVEN_LINK_SCHEMA, 0);
    return table &&
           (row >= links.count || wg_table_append(context, table, 3, links.a[row], links.b[row],
                                                  wg_text(world, links.kind[row])));
}

bool wg_note_given_links(wg_context *context, wg_world *world)
{
    link_columns links = columns_of(world, "link");
    const bool *added = added_kinds(context, world);
    for (size_t row = 0; added && row < links.count; row++)
        if (added[links.kind[row]] && !wg_note_given_link(context, world, row))
            return false;
    return added != NULL;
}
