/* Writes a world in either form. Its hash is a digest of the binary form's tables and layers. */
#include "base/checksum.h"
#include "base/random.h"
#include "world/input.h"
#include "world/texts.h"

#include <string.h>

enum { PIECE_BYTES = 1 << 18 }; /* summed just before it is written, so read from memory once */

typedef struct writer {
    wg_sink *sink;
    const wg_world *world;
    wg_stream_form form;
    uint32_t *place_after; /* by wg_str: its place in the column's list, plus one; else 0 */
} writer;

static void put_header(wg_sink *sink, const wg_world *world, wg_stream_form form)
{
    const wg_space *space = &world->space;
    wg_put_format(sink, "wgen %d%s\nseed ", WG_FORMAT_VERSION, form == WG_BINARY ? " binary" : "");
    wg_put_word(sink, world->seed);
    for (size_t i = 0; i < world->history_count; i++)
        wg_put_format(sink, "\nhistory %s", world->history[i]);
    wg_put_format(sink, "\nspace ");
    wg_put_space(sink, space);
    for (size_t i = 0; i < world->setting_count; i++) {
        wg_put_format(sink, "\nset %s ", world->settings[i].name);
        wg_put_word(sink, world->settings[i].value);
    }
    wg_put_char(sink, '\n');
}

void wg_put_space(wg_sink *sink, const wg_space *space)
{
    const wg_fix bounds[] = {space->x, space->y, space->width, space->height};
    wg_put_text(sink, wg_space_names[space->kind]);
    for (size_t i = 0; space->kind == WG_PLANE && i < WG_COUNT(bounds); i++) {
        wg_put_char(sink, ' ');
        wg_put_fix(sink, bounds[i]);
    }
    if (space->kind == WG_GRID || space->kind == WG_CUBE)
        wg_put_format(sink, " %d", space->columns);
    if (space->kind == WG_GRID)
        wg_put_format(sink, " %d", space->rows);
}

void wg_put_number_cell(wg_sink *sink, const wg_column *column, size_t index)
{
    if (column->type == WG_F32)
        wg_put_float(sink, ((const float *)column->cells)[index]);
    else if (column->type == WG_FIX)
        wg_put_fix(sink, ((const wg_fix *)column->cells)[index]);
    else
        wg_put_integer(sink, (int64_t)wg_cell_number(column, index));
}

static void put_text_cell(const writer *write, const wg_column *column, size_t index)
{
    if (column->type == WG_STR)
        wg_put_word(write->sink, wg_text(write->world, ((const wg_str *)column->cells)[index]));
    else
        wg_put_number_cell(write->sink, column, index);
}

/* Strings that were made in turn lie in turn in memory, and go out together. */
static void put_string_list(const writer *write, const wg_str *list, size_t count)
{
    const uint16_t *lengths = wg_text_lengths(write->world);
    size_t bytes = count;
    for (size_t i = 0; i < count; i++)
        bytes += lengths[list[i]];
    wg_put_little(write->sink, count, 8);
    wg_put_little(write->sink, bytes, 8);
    for (size_t i = 0; i < count;) {
        const char *run = wg_text(write->world, list[i]);
        size_t size = lengths[list[i++]] + (size_t)1;
        while (i < count && wg_text(write->world, list[i]) == run + size)
            size += lengths[list[i++]] + (size_t)1;
        wg_put(write->sink, run, size);
    }
}

/* Each place is stored whole, and the next one covers its unused high bytes. */
static void put_places(const writer *write, const wg_str *cells, size_t count, size_t size)
{
    enum { BATCH = 16384 };
    const uint32_t *place_after = write->place_after;
    char *places =
        WG_NEW(write->sink->context, char, WG_MIN(count, (size_t)BATCH) * sizeof(uint32_t));
    for (size_t first = 0; places && first < count; first += BATCH) {
        size_t batch = WG_MIN(count - first, (size_t)BATCH);
#pragma GCC unroll 4
        for (size_t i = 0; i < batch; i++) {
            uint32_t place = place_after[cells[first + i]] - 1;
            memcpy(places + i * size, &place, sizeof place);
        }
        wg_put(write->sink, places, batch * size);
    }
    wg_release(write->sink->context, places);
}

static void put_binary_strings(const writer *write, const wg_str *cells, size_t count)
{
    wg_sink *sink = write->sink;
    wg_str *list = WG_NEW(sink->context, wg_str, WG_MIN(count, write->world->text_count));
    uint32_t *place_after = write->place_after;
    size_t different = 0;
    if (!list)
        return;
#pragma GCC unroll 4
    for (size_t i = 0; i < count; i++)
        if (!place_after[cells[i]]) {
            list[different++] = cells[i];
            place_after[cells[i]] = (uint32_t)different;
        }
    put_string_list(write, list, different);
    put_places(write, cells, count, wg_place_size(different));
    for (size_t i = 0; i < different; i++)
        place_after[list[i]] = 0;
    wg_release(sink->context, list);
}

static void put_binary_cells(const writer *write, const wg_column *column, size_t count)
{
    if (column->type == WG_STR)
        put_binary_strings(write, column->cells, count);
    else
        wg_put(write->sink, column->cells, count * wg_type_size(column->type));
}

static void put_table(const writer *write, const wg_table *table)
{
    wg_sink *sink = write->sink;
    wg_put_format(sink, "table %s", table->name);
    for (size_t i = 0; i < table->column_count; i++)
        wg_put_format(sink, " %s:%s", table->columns[i].name,
                      wg_type_names[table->columns[i].type]);
    wg_put_char(sink, '\n');
    if (write->form == WG_BINARY) {
        wg_put_little(sink, table->rows, 8);
        for (size_t i = 0; i < table->column_count; i++)
            put_binary_cells(write, &table->columns[i], table->rows);
        return;
    }
    for (size_t row = 0; row < table->rows && !wg_failed(sink->context); row++) {
        wg_put_text(sink, table->name);
        for (size_t i = 0; i < table->column_count; i++) {
            wg_put_char(sink, ' ');
            put_text_cell(write, &table->columns[i], row);
        }
        wg_put_char(sink, '\n');
    }
}

static void put_layer(const writer *write, const wg_column *layer)
{
    wg_sink *sink = write->sink;
    size_t count = wg_cell_count(write->world), width = (size_t)write->world->space.columns;
    wg_put_format(sink, "layer %s %s\n", layer->name, wg_type_names[layer->type]);
    if (write->form == WG_BINARY) {
        wg_put_little(sink, count, 8);
        put_binary_cells(write, layer, count);
        return;
    }
    for (size_t first = 0; first < count && !wg_failed(sink->context); first += width) {
        if (layer->type == WG_GLYPH)
            wg_put(sink, (const char *)layer->cells + first, width);
        for (size_t i = 0; layer->type != WG_GLYPH && i < width; i++) {
            if (i > 0)
                wg_put_char(sink, ' ');
            put_text_cell(write, layer, first + i);
        }
        wg_put_char(sink, '\n');
    }
}

static void put_contents(wg_sink *sink, const wg_world *world, wg_stream_form form)
{
    writer write = {sink, world, form,
                    WG_NEW(sink->context, uint32_t, form == WG_BINARY ? world->text_count : 0)};
    if (!write.place_after)
        return;
    for (size_t i = 0; i < world->table_count; i++)
        put_table(&write, world->tables[i]);
    for (size_t i = 0; i < world->layer_count; i++)
        put_layer(&write, &world->layers[i]);
    wg_release(sink->context, write.place_after);
}

static void put_world(wg_sink *sink, const wg_world *world, wg_stream_form form, bool more)
{
    put_header(sink, world, form);
    put_contents(sink, world, form);
    wg_put_text(sink, more ? "end more\n" : "end\n");
}

typedef struct summing {
    wg_sink *sink;
    uint32_t checksum;
} summing;

static bool sum_and_pass_on(wg_context *context, void *user, const void *bytes, size_t size)
{
    summing *sum = user;
    for (size_t at = 0; at < size && !wg_failed(context); at += PIECE_BYTES) {
        size_t piece = WG_MIN(size - at, (size_t)PIECE_BYTES);
        sum->checksum = wg_crc32(context, sum->checksum, (const char *)bytes + at, piece);
        wg_put(sum->sink, (const char *)bytes + at, piece);
    }
    return !wg_failed(context);
}

bool wg_write_world(wg_sink *sink, const wg_world *world, wg_stream_form form, bool more)
{
    if (form == WG_TEXT) {
        put_world(sink, world, form, more);
        return wg_sink_flush(sink);
    }
    summing sum = {sink, 0};
    wg_sink summed = wg_sink_to(sink->context, sum_and_pass_on, &sum);
    put_world(&summed, world, form, more);
    wg_sink_flush(&summed);
    wg_release(sink->context, summed.bytes);
    wg_put_little(sink, sum.checksum, sizeof sum.checksum);
    return wg_sink_flush(sink);
}

static bool add_to_digest(wg_context *context, void *digest, const void *bytes, size_t size)
{
    (void)context;
    wg_digest_add(digest, bytes, size);
    return true;
}

bool wg_world_hash(wg_context *context, const wg_world *world, uint64_t *hash)
{
    wg_digest digest = {0};
    wg_sink sink = wg_sink_to(context, add_to_digest, &digest);
    wg_put_little(&sink, world->layer_count ? (uint64_t)world->space.columns : 0, 8);
    put_contents(&sink, world, WG_BINARY);
    wg_sink_flush(&sink);
    wg_release(context, sink.bytes);
    *hash = wg_digest_value(&digest);
    return !wg_failed(context);
}
