/* Tables, their columns, and layers. */
#include "base/source.h"
#include "world/parts.h"

#include <stdarg.h>
#include <string.h>

static const char *const keywords[] = {"wgen",  "seed",  "history", "space", "set",
                                       "table", "layer", "end",     NULL};

wg_table *wg_table_find(const wg_world *world, const char *name)
{
    for (size_t i = 0; i < world->table_count; i++)
        if (strcmp(world->tables[i]->name, name) == 0)
            return world->tables[i];
    return NULL;
}

wg_table *wg_table_need(wg_context *context, const wg_world *world, const char *name,
                        const char *maker)
{
    wg_table *table = wg_table_find(world, name);
    if (!table)
        wg_set_error(context, WG_BAD_INPUT, "the world has no table '%s'; run %s first", name,
                     maker);
    return table;
}

static void empty_table(wg_table *table)
{
    for (size_t i = 0; i < table->column_count; i++)
        wg_share_release(table->columns[i].cells);
    table->column_count = table->rows = table->capacity = 0;
}

void wg_table_remove(wg_table *table)
{
    if (!table)
        return;
    wg_world *world = table->world;
    size_t place = 0;
    while (world->tables[place] != table)
        place++;
    empty_table(table);
    wg_parts_remove(world->tables, &world->table_count, &world->tables[place], sizeof(wg_table *));
}

static wg_table *add_table(wg_context *context, wg_world *world, const char *name)
{
    if (wg_find_word(keywords, name) >= 0) {
        wg_set_error(context, WG_BAD_INPUT, "a table cannot be named '%s', which is a keyword",
                     name);
        return NULL;
    }
    wg_table *table = wg_pool_alloc(context, &world->pool, 1, sizeof *table);
    if (!table || !wg_name_copy(context, table->name, name))
        return NULL;
    wg_table **tables = wg_parts_grow(context, world, world->tables, world->table_count,
                                      sizeof(wg_table *), "tables");
    if (!tables)
        return NULL;
    table->world = world;
    world->tables = tables;
    return tables[world->table_count++] = table;
}

static bool add_columns(wg_context *context, wg_table *table, char *schema)
{
    for (char *name; (name = wg_next_word(&schema));) {
        char *colon = strchr(name, ':');
        int type = colon ? wg_find_word(wg_type_names, colon + 1) : -1;
        if (type < 0 || type == WG_GLYPH)
            return wg_fail(context,
                           "'%.70s' is not a column; write NAME:TYPE with u8, u16, u32, i32, f32, "
                           "fix or str",
                           name);
        *colon = '\0';
        if (wg_column_find(table, name))
            return wg_fail(context, "table '%s' has two columns named '%s'", table->name, name);
        if (!wg_column_new(context, table, name, (wg_type)type))
            return false;
    }
    return true;
}

static bool rows_fit(wg_context *context, const wg_table *table, size_t rows)
{
    return rows <= WG_MAX_ROWS ||
           wg_fail_limit(context, "table '%s' would pass the limit of %d rows", table->name,
                         WG_MAX_ROWS);
}

wg_table *wg_table_new(wg_context *context, wg_world *world, const char *name, const char *schema,
                       size_t rows)
{
    wg_table *table = wg_table_find(world, name);
    if (!table && !(table = add_table(context, world, name)))
        return NULL;
    empty_table(table);
    char *words = wg_copy_text(context, schema);
    if (!words || !rows_fit(context, table, rows))
        return NULL;
    table->rows = table->capacity = rows;
    bool added = add_columns(context, table, words);
    wg_release(context, words);
    return added ? table : NULL;
}

bool wg_column_own(wg_context *context, wg_column *column, size_t kept, size_t count)
{
    void *cells = wg_share_own(context, column->cells, kept, count, wg_type_size(column->type));
    if (cells)
        column->cells = cells;
    return cells != NULL;
}

bool wg_table_resize(wg_context *context, wg_table *table, size_t rows)
{
    if (!rows_fit(context, table, rows))
        return false;
    bool grows = rows > table->capacity;
    size_t capacity = grows ? WG_MAX(rows, table->capacity * 3 / 2 + 32) : table->capacity;
    for (size_t i = 0; i < table->column_count && rows > table->rows; i++) {
        wg_column *column = &table->columns[i];
        size_t size = wg_type_size(column->type);
        if ((grows || wg_is_shared(column->cells)) &&
            !wg_column_own(context, column, table->rows, capacity))
            return false;
        memset((char *)column->cells + table->rows * size, 0, (rows - table->rows) * size);
    }
    table->capacity = capacity;
    table->rows = rows;
    return true;
}

/* A row that is about to be filled whole needs no zeros. */
static bool add_row(wg_context *context, wg_table *table, bool is_whole)
{
    bool is_ready = is_whole && table->rows < table->capacity;
    for (size_t i = 0; is_ready && i < table->column_count; i++)
        is_ready = !wg_is_shared(table->columns[i].cells);
    if (!is_ready)
        return wg_table_resize(context, table, table->rows + 1);
    if (!rows_fit(context, table, table->rows + 1))
        return false;
    table->rows++;
    return true;
}

/* For the last row. It is often that of the row above, which is quicker to see than to look up. */
static wg_str next_text(wg_context *context, const wg_table *table, const wg_str *cells,
                        const char *text)
{
    if (table->rows > 1 && !strcmp(wg_text(table->world, cells[table->rows - 2]), text))
        return cells[table->rows - 2];
    return wg_intern(context, table->world, text);
}

bool wg_table_append(wg_context *context, wg_table *table, size_t count, ...)
{
    if (!table || !add_row(context, table, count >= table->column_count))
        return false;
    size_t row = table->rows - 1;
    va_list values;
    va_start(values, count);
    for (size_t i = 0; i < WG_MIN(count, table->column_count); i++) {
        void *cells = table->columns[i].cells;
        wg_type type = table->columns[i].type;
        if (type == WG_F32) {
            ((float *)cells)[row] = (float)va_arg(values, double);
        } else if (type == WG_FIX) {
            ((wg_fix *)cells)[row] = va_arg(values, wg_fix);
        } else {
            uint32_t value = type == WG_STR
                                 ? next_text(context, table, cells, va_arg(values, const char *))
                                 : va_arg(values, uint32_t);
            size_t size = wg_type_size(type);
            if (size == sizeof value)
                ((uint32_t *)cells)[row] = value;
            else
                memcpy((char *)cells + row * size, &value, size);
        }
    }
    va_end(values);
    return !wg_failed(context);
}

/* Inlined with a constant size, each copy is one move. */
static inline void gather(char *to, const char *from, const uint32_t *rows, size_t count,
                          size_t size)
{
    for (size_t i = 0; i < count; i++)
        memcpy(to + i * size, from + rows[i] * size, size);
}

bool wg_table_select(wg_context *context, wg_table *table, const uint32_t *rows, size_t count)
{
    for (size_t i = 0; i < table->column_count; i++) {
        wg_column *column = &table->columns[i];
        size_t size = wg_type_size(column->type);
        char *cells = wg_share_new(context, count, size);
        if (!cells)
            return false;
        if (size == 4)
            gather(cells, column->cells, rows, count, 4);
        else if (size == 8)
            gather(cells, column->cells, rows, count, 8);
        else
            gather(cells, column->cells, rows, count, size);
        wg_share_release(column->cells);
        column->cells = cells;
    }
    table->rows = table->capacity = count;
    return true;
}

wg_table *wg_table_copy(wg_context *context, wg_world *to, const wg_table *table)
{
    wg_table *copy = wg_table_new(context, to, table->name, "", table->rows);
    for (size_t i = 0; copy && i < table->column_count; i++) {
        const wg_column *column = &table->columns[i];
        void *cells = wg_column_new(context, copy, column->name, column->type);
        if (!cells)
            return NULL;
        memcpy(cells, column->cells, table->rows * wg_type_size(column->type));
        wg_str *strings = cells;
        for (size_t row = 0; column->type == WG_STR && row < table->rows; row++)
            strings[row] = wg_intern(context, to, wg_text(table->world, strings[row]));
    }
    return wg_failed(context) ? NULL : copy;
}

static wg_column *find_among(wg_column *columns, size_t count, const char *name)
{
    for (size_t i = 0; i < count; i++)
        if (strcmp(columns[i].name, name) == 0)
            return &columns[i];
    return NULL;
}

static void *cells_of(const wg_column *column, wg_type type)
{
    return column && column->type == type ? column->cells : NULL;
}

/* Puts the cells in a list of columns or layers, in place of any of that name. */
static bool adopt(wg_context *context, wg_world *world, wg_column **columns, size_t *count,
                  const char *name, wg_type type, void *cells)
{
    wg_column fresh = {.type = type, .cells = cells};
    if (!cells || !wg_name_copy(context, fresh.name, name))
        return false;
    wg_column *column = find_among(*columns, *count, name);
    if (column) {
        wg_share_release(column->cells);
    } else {
        wg_column *grown =
            wg_parts_grow(context, world, *columns, *count, sizeof *grown, "columns or layers");
        if (!grown)
            return false;
        *columns = grown;
        column = &grown[(*count)++];
    }
    wg_share_from(&world->pool, cells);
    *column = fresh;
    return true;
}

wg_column *wg_column_find(const wg_table *table, const char *name)
{
    return table ? find_among(table->columns, table->column_count, name) : NULL;
}

void *wg_cells(const wg_table *table, const char *name, wg_type type)
{
    return cells_of(wg_column_find(table, name), type);
}

void *wg_cells_need(wg_context *context, const wg_table *table, const char *name, wg_type type)
{
    void *cells = wg_cells(table, name, type);
    if (!cells)
        wg_set_error(context, WG_BAD_INPUT, "table '%s' needs a column %s:%s",
                     table ? table->name : "(absent)", name, wg_type_names[type]);
    return cells;
}

void *wg_column_new(wg_context *context, wg_table *table, const char *name, wg_type type)
{
    if (!table)
        return NULL;
    wg_world *world = table->world;
    void *cells = wg_pool_alloc(context, &world->pool, table->capacity, wg_type_size(type));
    return adopt(context, world, &table->columns, &table->column_count, name, type, cells) ? cells
                                                                                           : NULL;
}

wg_column *wg_layer_find(const wg_world *world, const char *name)
{
    return find_among(world->layers, world->layer_count, name);
}

void *wg_layer(const wg_world *world, const char *name, wg_type type)
{
    return cells_of(wg_layer_find(world, name), type);
}

void *wg_layer_need(wg_context *context, const wg_world *world, const char *name, wg_type type,
                    const char *maker)
{
    void *cells = wg_layer(world, name, type);
    if (!cells)
        wg_set_error(context, WG_BAD_INPUT, "the world has no layer '%s' of type %s; run %s first",
                     name, wg_type_names[type], maker);
    return cells;
}

bool wg_layer_adopt(wg_context *context, wg_world *world, const char *name, wg_type type,
                    void *cells)
{
    return adopt(context, world, &world->layers, &world->layer_count, name, type, cells);
}

void *wg_layer_new(wg_context *context, wg_world *world, const char *name, wg_type type)
{
    void *cells = wg_pool_alloc(context, &world->pool, wg_cell_count(world), wg_type_size(type));
    return wg_layer_adopt(context, world, name, type, cells) ? cells : NULL;
}

double wg_cell_number(const wg_column *column, size_t index)
{
    switch (column->type) {
    case WG_U8:
    case WG_GLYPH:
        return ((const uint8_t *)column->cells)[index];
    case WG_U16:
        return ((const uint16_t *)column->cells)[index];
    case WG_I32:
        return ((const int32_t *)column->cells)[index];
    case WG_F32:
        return ((const float *)column->cells)[index];
    case WG_FIX:
        return wg_fix_to_double(((const wg_fix *)column->cells)[index]);
    default:
        return ((const uint32_t *)column->cells)[index];
    }
}
