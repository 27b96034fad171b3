/* The rows of tables and layers in the text form. */
#include "base/source.h"
#include "world/cell.h"
#include "world/input.h"
#include "world/parts.h"

#include <string.h>

bool wg_read_string(wg_context *context, wg_world *world, char *word, wg_str *string)
{
    if (!wg_decode_word(word))
        return wg_fail(context,
                       "a %% must start two hexadecimal digits, not 00; write %%25 for the "
                       "sign itself");
    *string = wg_intern(context, world, word);
    return !wg_failed(context);
}

static bool read_cell(wg_context *context, wg_world *world, const wg_column *column, size_t index,
                      char *word)
{
    static const char *const wanted[] = {[WG_U8] = "a whole number from 0 to 255",
                                         [WG_U16] = "a whole number from 0 to 65535",
                                         [WG_U32] = "a whole number from 0 to 4294967295",
                                         [WG_I32] = "a whole number that fits 32 bits",
                                         [WG_F32] = "a finite number",
                                         [WG_FIX] = "a number below a billion"};
    if (column->type == WG_STR)
        return wg_read_string(context, world, word, (wg_str *)column->cells + index);
    return wg_cell_from_text(context, world, column, index, word) ||
           wg_fail(context, "%s is '%.40s'; it must be %s", column->name, word,
                   wanted[column->type]);
}

bool wg_read_text_row(wg_context *context, wg_table *table, char *fields)
{
    if (!wg_table_resize(context, table, table->rows + 1))
        return false;
    for (size_t i = 0; i < table->column_count; i++) {
        char *word = wg_next_word(&fields);
        if (!word)
            return wg_fail(context, "this %s has no %s; write - for an empty string", table->name,
                           table->columns[i].name);
        if (read_cell(context, table->world, &table->columns[i], table->rows - 1, word))
            continue;
        /* A field too many explains a value of the wrong type better than its type does. */
        while (++i < table->column_count)
            wg_next_word(&fields);
        if (!*wg_trim(fields) || wg_must_stop(context))
            return false;
        wg_clear_error(context);
    }
    return !wg_next_word(&fields) ||
           wg_fail(context,
                   "this %s has more than its %zu fields; a space within one is written %%20",
                   table->name, table->column_count);
}

static bool read_glyphs(wg_context *context, const wg_column *layer, size_t row, size_t width,
                        const char *line)
{
    if (strlen(line) != width)
        return wg_fail(context, "row %zu of layer '%s' has %zu glyphs, not %zu", row + 1,
                       layer->name, strlen(line), width);
    for (size_t i = 0; i < width; i++)
        if (!wg_is_glyph((uint8_t)line[i]))
            return wg_fail(context, "glyph %zu of this row is not a visible ASCII character",
                           i + 1);
    memcpy((char *)layer->cells + row * width, line, width);
    return true;
}

static bool read_values(wg_context *context, wg_world *world, const wg_column *layer, size_t row,
                        char *line)
{
    size_t width = (size_t)world->space.columns, count = 0;
    for (char *word; (word = wg_next_word(&line)); count++)
        if (count < width && !read_cell(context, world, layer, row * width + count, word))
            return false;
    return count == width || wg_fail(context, "row %zu of layer '%s' has %zu values, not %zu",
                                     row + 1, layer->name, count, width);
}

bool wg_read_text_layer(wg_context *context, wg_reader *reader, wg_world *world, const char *name,
                        wg_type type)
{
    wg_column layer = {.type = type};
    size_t width = (size_t)world->space.columns, rows = (size_t)world->space.rows, room = 0;
    if (!wg_name_copy(context, layer.name, name))
        return false;
    for (size_t row = 0; row < rows;) {
        char *line = wg_input_line(context, reader);
        if (!line)
            return false;
        if (!*(line = wg_trim(line)))
            continue;
        if (row == room) {
            room = WG_MIN(2 * room + 1, rows);
            layer.cells = wg_pool_resize(context, &world->pool, layer.cells, room * width,
                                         wg_type_size(type));
        }
        if (!layer.cells || !(type == WG_GLYPH ? read_glyphs(context, &layer, row, width, line)
                                               : read_values(context, world, &layer, row, line)))
            return false;
        row++;
    }
    return wg_layer_adopt(context, world, name, type, layer.cells);
}
