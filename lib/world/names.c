#include "world/names.h"

#include "base/random.h"
#include "world/parts.h"

enum { CHECK_BITS = 22 };

/* Never 0, and clear of WG_NAMED_AS_BITS. */
static uint32_t check_of(const wg_names *names, size_t row)
{
    enum { RADIX = 129 };
    uint64_t value = 0;
    for (const char *at = wg_text(names->world, names->name[row]); *at; at++)
        value = value * RADIX + (unsigned char)*at;
    return ((uint32_t)(wg_mix(value) >> (64 - CHECK_BITS)) + 1) * (WG_NAMED_AS_BITS + 1);
}

static void *cells_or_new(wg_context *context, wg_table *table, const char *name, wg_type type)
{
    return wg_column_find(table, name) ? wg_cells_need(context, table, name, type)
                                       : wg_column_new(context, table, name, type);
}

bool wg_names_open(wg_context *context, wg_world *world, wg_names *names)
{
    wg_table *nodes = wg_table_need(context, world, "node", "wgen-nodes");
    *names = (wg_names){world, wg_cells(nodes, "id", WG_U32)};
    size_t room = nodes && nodes->rows > world->text_count ? nodes->rows : 0;
    return nodes && wg_texts_reserve(context, world, room) &&
           (names->name = cells_or_new(context, nodes, "name", WG_STR)) &&
           (names->coined = cells_or_new(context, nodes, "coined", WG_U32)) &&
           wg_pinned_cells(context, world, "name", &names->pinned);
}

bool wg_name_is_pinned(const wg_names *names, size_t row)
{
    return names->pinned.count && wg_map_get(&names->pinned, names->id[row]) != WG_NONE;
}

bool wg_name_is_users(const wg_names *names, size_t row)
{
    return names->name[row] && (wg_name_is_pinned(names, row) ||
                                (names->coined[row] & ~WG_NAMED_AS_BITS) != check_of(names, row));
}

void wg_name_coin(const wg_names *names, size_t row, wg_str name)
{
    names->name[row] = name;
    names->coined[row] = check_of(names, row) | wg_named_as_of(names->coined[row]);
}
