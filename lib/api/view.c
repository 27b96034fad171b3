/* The calls that read a world. They allocate nothing, and cannot fail. */
#include "api/call.h"

#include <string.h>

_Static_assert(WGEN_F32 == (int)WG_F32 && WGEN_GLYPH == (int)WG_GLYPH, "a type passes as it is");

int wgen_suits(const wgen_world *world, const char *name)
{
    const wg_export *const *const lists[] = {wg_exports, wg_renders};
    for (const wg_stage *const *stage = wg_stages; *stage; stage++)
        if (strcmp((*stage)->definition.name, name) == 0)
            return (*stage)->suits && (*stage)->suits(wg_inner(world));
    for (size_t i = 0; i < WG_COUNT(lists); i++)
        for (const wg_export *const *format = lists[i]; *format; format++)
            if (strcmp((*format)->definition.name, name) == 0)
                return !(*format)->suits || (*format)->suits(wg_inner(world));
    return 0;
}

const char *wgen_seed(const wgen_world *world)
{
    return wg_inner(world)->seed;
}

size_t wgen_size(const wgen_world *world)
{
    return wg_world_bytes(wg_inner(world));
}

const char *wgen_space(const wgen_world *world, int *columns, int *rows)
{
    const wg_space *space = &wg_inner(world)->space;
    if (columns)
        *columns = space->columns;
    if (rows)
        *rows = space->rows;
    return wg_space_names[space->kind];
}

void wgen_extent(const wgen_world *world, double extent[4])
{
    const wg_space *space = &wg_inner(world)->space;
    bool grid = space->kind == WG_GRID;
    extent[0] = wg_fix_to_double(space->x);
    extent[1] = wg_fix_to_double(space->y);
    extent[2] = grid ? space->columns : wg_fix_to_double(space->width);
    extent[3] = grid ? space->rows : wg_fix_to_double(space->height);
}

const char *wgen_setting(const wgen_world *world, const char *name)
{
    return wg_get(wg_inner(world), name);
}

static const void *hand_out(const wg_column *column, size_t cells, wgen_type *type, size_t *count)
{
    if (type && column)
        *type = (wgen_type)column->type;
    if (count)
        *count = column ? cells : 0;
    return column ? column->cells : NULL;
}

const void *wgen_layer(const wgen_world *world, const char *name, wgen_type *type, size_t *count)
{
    return hand_out(wg_layer_find(wg_inner(world), name), wg_cell_count(wg_inner(world)), type,
                    count);
}

const void *wgen_column(const wgen_world *world, const char *table, const char *name,
                        wgen_type *type, size_t *count)
{
    const wg_table *found = wg_table_find(wg_inner(world), table);
    return hand_out(wg_column_find(found, name), found ? found->rows : 0, type, count);
}

const char *const *wgen_texts(const wgen_world *world, size_t *count)
{
    if (count)
        *count = wg_inner(world)->text_count;
    return wg_inner(world)->texts;
}

const char *wgen_setting_name(const wgen_world *world, size_t index)
{
    return index < wg_inner(world)->setting_count ? wg_inner(world)->settings[index].name : NULL;
}

const char *wgen_layer_name(const wgen_world *world, size_t index)
{
    return index < wg_inner(world)->layer_count ? wg_inner(world)->layers[index].name : NULL;
}

const char *wgen_table_name(const wgen_world *world, size_t index)
{
    return index < wg_inner(world)->table_count ? wg_inner(world)->tables[index]->name : NULL;
}

const char *wgen_column_name(const wgen_world *world, const char *table, size_t index)
{
    const wg_table *found = wg_table_find(wg_inner(world), table);
    return found && index < found->column_count ? found->columns[index].name : NULL;
}
