/* The parts of a world, by name. */
#include "world/parts.h"

#include "base/random.h"

#include <string.h>

/* A setting, or a run of columns or layers: all of a table's, or one of a list. */
typedef struct world_part {
    wg_setting *setting;
    wg_table *table; /* NULL for a layer */
    bool whole_table;
    wg_column *columns;
    size_t count, cells;
} world_part;

static world_part find_part(const wg_world *world, const char *kind, char *name)
{
    if (strcmp(kind, "set") == 0)
        return (world_part){wg_setting_find(world, name)};
    if (strcmp(kind, "layer") == 0) {
        wg_column *layer = wg_layer_find(world, name);
        return (world_part){.columns = layer, layer != NULL, wg_cell_count(world)};
    }
    char *dot = strcmp(kind, "column") == 0 ? strchr(name, '.') : NULL;
    if (dot)
        *dot = '\0';
    wg_table *table = wg_table_find(world, name);
    if (!table)
        return (world_part){0};
    if (!dot)
        return (world_part){NULL, table, true, table->columns, table->column_count, table->rows};
    wg_column *column = wg_column_find(table, dot + 1);
    return (world_part){NULL, table, false, column, column != NULL, table->rows};
}

/* Takes names off the list up to the next part that the world has. */
static bool next_part(const wg_world *world, const char **names, world_part *part)
{
    while (*names && *(*names += strspn(*names, " "))) {
        char entry[3 * WG_NAME_SIZE] = "";
        size_t length = strcspn(*names, " ");
        memcpy(entry, *names, WG_MIN(length, sizeof entry - 1));
        *names += length;
        char *name = strchr(entry, ':');
        if (!name)
            continue;
        *name++ = '\0';
        *part = find_part(world, entry, name);
        if (part->setting || part->whole_table || part->count > 0)
            return true;
    }
    return false;
}

void wg_drop(wg_world *world, const char *names)
{
    for (world_part part; next_part(world, &names, &part);) {
        if (part.setting) {
            wg_parts_remove(world->settings, &world->setting_count, part.setting,
                            sizeof *part.setting);
        } else if (part.whole_table) {
            wg_table_remove(part.table);
        } else {
            wg_share_release(part.columns->cells);
            wg_parts_remove(part.table ? part.table->columns : world->layers,
                            part.table ? &part.table->column_count : &world->layer_count,
                            part.columns, sizeof *part.columns);
        }
    }
}

bool wg_own_parts(wg_context *context, wg_world *world, const char *names)
{
    for (world_part part; next_part(world, &names, &part);)
        for (size_t i = 0; i < part.count; i++)
            if (wg_is_shared(part.columns[i].cells) &&
                !wg_column_own(context, &part.columns[i], part.cells,
                               part.table ? part.table->capacity : part.cells))
                return false;
    return true;
}

uint64_t wg_parts_digest(const wg_world *world, const char *names)
{
    uint64_t digest = 0;
    for (world_part part; next_part(world, &names, &part); digest |= 1) {
        if (part.setting)
            digest = wg_seed_name(digest, part.setting->value);
        for (const wg_column *column = part.columns; part.count-- > 0; column++)
            digest = wg_seed_item(
                digest, wg_digest_of(column->cells, part.cells * wg_type_size(column->type)));
    }
    return digest;
}

bool wg_has_any_part(const wg_world *world, const char *names)
{
    return next_part(world, &names, &(world_part){0});
}
