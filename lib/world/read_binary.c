/* The counted bodies of tables and layers in the binary form. */
#include "base/parallel.h"
#include "world/input.h"
#include "world/parts.h"

#include <string.h>

enum { TRUSTED_BYTES = 1 << 20, GROWTH = 16, TOUCHING_TASKS = 4 };

static void *damaged(wg_context *context, const char *name, const char *how)
{
    wg_set_error(context, WG_BAD_INPUT, "'%s' %s, so the stream is damaged", name, how);
    return NULL;
}

static bool touch_pages(wg_context *worker, void *block, size_t begin, size_t end)
{
    (void)worker;
    wg_touch_pages((char *)block + begin, end - begin);
    return true;
}

/* Fresh pages cost more than the bytes that fill them, and unlike those can be had side by side. */
static char *make_room(wg_context *context, wg_pool *pool, size_t size)
{
    char *block = wg_pool_alloc(context, pool, size, 1);
    return block && (size <= TRUSTED_BYTES || context->jobs < 2 ||
                     wg_parallel(context, size, size / TOUCHING_TASKS + 1, touch_pages, block))
               ? block
               : NULL;
}

/* A count is only a claim, so room is made in steps, each earned by the bytes before it. */
static void *read_block(wg_context *context, wg_reader *reader, wg_pool *pool, size_t size)
{
    char *block = NULL;
    size_t have = 0;
    do {
        size_t room = size;
        while (room > TRUSTED_BYTES && room / GROWTH > have)
            room /= GROWTH;
        char *grown = make_room(context, pool, room);
        if (!grown)
            return NULL;
        if (block)
            memcpy(grown, block, have);
        wg_pool_release(pool, block);
        block = grown;
        if (!wg_input_bytes(context, reader, block + have, room - have))
            return NULL;
        have = room;
    } while (have < size);
    return block;
}

static bool read_count(wg_context *context, wg_reader *reader, const char *name, uint64_t limit,
                       size_t *count)
{
    uint64_t claimed = 0;
    if (!wg_input_bytes(context, reader, &claimed, sizeof claimed))
        return false;
    *count = (size_t)claimed;
    return claimed <= limit ||
           wg_fail_limit(context, "'%s' claims a count of %llu, past the limit of %llu", name,
                         (unsigned long long)claimed, (unsigned long long)limit);
}

/* The column's list of different strings, as the world's. */
static wg_str *read_string_list(wg_context *context, wg_reader *reader, wg_world *world,
                                const char *name, size_t count)
{
    size_t size = 0;
    if (!read_count(context, reader, name, (uint64_t)count * (WG_MAX_TEXT + 1), &size))
        return NULL;
    const char *bytes = read_block(context, reader, &context->scratch, size);
    if (!bytes || size < count || (size > 0 && bytes[size - 1]))
        return damaged(context, name, "has a bad list of strings");
    const char **texts = WG_NEW(context, const char *, count);
    wg_str *strings = WG_NEW(context, wg_str, count);
    if (!texts || !strings)
        return NULL;
    size_t found = 0, at = 0;
    for (; found < count && at < size; at += strlen(bytes + at) + 1)
        texts[found++] = bytes + at;
    if (found < count || at < size)
        return damaged(context, name, "has a bad list of strings");
    return wg_intern_all(context, world, texts, count, strings) ? strings : NULL;
}

static void *read_strings(wg_context *context, wg_reader *reader, wg_world *world, const char *name,
                          size_t count)
{
    size_t different = 0;
    if (!read_count(context, reader, name, count, &different))
        return NULL;
    const wg_str *strings = read_string_list(context, reader, world, name, different);
    size_t size = wg_place_size(different);
    const void *places =
        strings ? read_block(context, reader, &context->scratch, count * size) : NULL;
    wg_str *cells = places ? wg_pool_alloc(context, &world->pool, count, sizeof *cells) : NULL;
    for (size_t i = 0; cells && i < count; i++) {
        size_t place = size == 1   ? ((const uint8_t *)places)[i]
                       : size == 2 ? ((const uint16_t *)places)[i]
                                   : ((const uint32_t *)places)[i];
        if (place >= different)
            return damaged(context, name, "refers to a string that it lacks");
        cells[i] = strings[place];
    }
    return cells;
}

static void *read_cells(wg_context *context, wg_reader *reader, wg_world *world, const char *name,
                        wg_type type, size_t count)
{
    if (type == WG_STR) {
        wg_scope scope = wg_scope_open(context);
        void *cells = read_strings(context, reader, world, name, count);
        wg_scope_close(context, scope);
        return cells;
    }
    void *cells = read_block(context, reader, &world->pool, count * wg_type_size(type));
    if (!cells || WG_DISPATCH(context, wg_cells_fit_type)(cells, type, count))
        return cells;
    wg_set_error(context, WG_BAD_INPUT, "'%s' holds a value that is not %s", name,
                 type == WG_F32   ? "finite"
                 : type == WG_FIX ? "below a billion"
                                  : "a visible glyph");
    return NULL;
}

bool wg_read_binary_table(wg_context *context, wg_reader *reader, wg_table *table)
{
    size_t rows = 0;
    uint64_t limit = strcmp(table->name, "node") == 0 ? WG_MAX_NODES : WG_MAX_ROWS;
    if (!read_count(context, reader, table->name, limit, &rows))
        return false;
    for (size_t i = 0; i < table->column_count; i++) {
        wg_column *column = &table->columns[i];
        wg_share_release(column->cells);
        column->cells =
            wg_share_from(&table->world->pool, read_cells(context, reader, table->world,
                                                          column->name, column->type, rows));
        if (!column->cells)
            return false;
    }
    table->rows = table->capacity = rows;
    return true;
}

bool wg_read_binary_layer(wg_context *context, wg_reader *reader, wg_world *world, const char *name,
                          wg_type type)
{
    size_t count = 0;
    if (!read_count(context, reader, name, wg_cell_count(world), &count))
        return false;
    if (count != wg_cell_count(world))
        return damaged(context, name, "does not fill the space") != NULL;
    return wg_layer_adopt(context, world, name, type,
                          read_cells(context, reader, world, name, type, count));
}
