#include "world/realms.h"

#include "base/sort.h"
#include "base/source.h"

#include <string.h>

const char *const wg_event_kinds[] = {"founding", "revolt",   "split",   "capital", "growth",
                                      "war",      "conquest", "defence", "fall",    "union",
                                      "unrest",   "crowning", "plague",  "famine",  "renaming",
                                      "boom",     "ruin",     NULL};

const char *const wg_landscape_kinds[] = {"ocean", "sea",   "gulf",   "range", "desert",
                                          "river", "lake",  "forest", "marsh", "hills",
                                          "plain", "waste", NULL};

uint32_t *wg_nodes_by_people(wg_context *context, const wg_table *nodes)
{
    const wg_column *people = wg_column_find(nodes, "people");
    uint64_t *keys = WG_NEW(context, uint64_t, nodes->rows);
    uint32_t *order = WG_NEW(context, uint32_t, nodes->rows);
    for (uint32_t node = 0; keys && order && node < nodes->rows; node++) {
        keys[node] = wg_double_key(people ? -wg_cell_number(people, node) : 0);
        order[node] = node;
    }
    return keys && order && wg_sort(context, keys, order, nodes->rows) ? order : NULL;
}

bool wg_realms_table(wg_context *context, const wg_world *world, const char *name,
                     const char *schema, void *cells, size_t *rows)
{
    const wg_table *table = wg_table_need(context, world, name, "wgen-realms");
    char *rest = table ? wg_copy_text(context, schema) : NULL, *next = cells;
    for (char *column; rest && (column = wg_next_word(&rest)); next += sizeof(void *)) {
        char *type = strchr(column, ':');
        *type++ = '\0';
        wg_type wanted = WG_U8;
        while (strcmp(wg_type_names[wanted], type) != 0)
            wanted++;
        const void *found = wg_cells_need(context, table, column, wanted);
        memcpy(next, (const void *)&found, sizeof found);
    }
    *rows = table ? table->rows : 0;
    return table && !wg_failed(context);
}
