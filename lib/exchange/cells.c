#include "exchange/cells.h"

#include "base/parallel.h"

#include <string.h>

const char *wg_cell_text(const wg_world *world, const wg_column *column, size_t index,
                         char buffer[WG_NUMBER_SIZE])
{
    switch (column->type) {
    case WG_STR:
        return wg_text(world, ((const wg_str *)column->cells)[index]);
    case WG_GLYPH:
        buffer[0] = ((const char *)column->cells)[index];
        buffer[1] = '\0';
        break;
    case WG_F32:
        wg_format_float(buffer, ((const float *)column->cells)[index]);
        break;
    case WG_FIX:
        wg_format_fix(buffer, ((const wg_fix *)column->cells)[index]);
        break;
    default:
        wg_format_integer(buffer, (int64_t)wg_cell_number(column, index));
    }
    return buffer;
}

/* Seeds are strings too, as engines round them. */
static bool is_json_string(const wg_column *column)
{
    return wg_is_text(column->type) || strcmp(column->name, "seed") == 0;
}

void wg_put_json_cell(wg_sink *sink, const wg_world *world, const wg_column *column, size_t index)
{
    char buffer[WG_NUMBER_SIZE];
    const char *text = wg_cell_text(world, column, index, buffer);
    if (is_json_string(column))
        wg_put_json(sink, text);
    else
        wg_put_text(sink, text);
}

void wg_put_key(wg_sink *sink, const char *name)
{
    wg_put_char(sink, ',');
    wg_put_json(sink, name);
    wg_put_char(sink, ':');
}

void wg_put_little_array(wg_sink *sink, const void *values, size_t count, size_t size)
{
#if __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__
    wg_put(sink, values, count * size);
#else
    for (size_t i = 0; i < count; i++)
        for (size_t byte = size; byte-- > 0;)
            wg_put_char(sink, ((const char *)values)[i * size + byte]);
#endif
}

/* Rows are formatted a batch of blocks at a time, so that memory stays constant. */
enum { ROWS_IN_BLOCK = 8192, BLOCKS_IN_BATCH = 16 };

typedef struct row_block {
    wg_pool pool;
    char *bytes;
    size_t size, capacity;
} row_block;

typedef struct row_batch {
    wg_row_writer *put;
    const void *argument;
    size_t first;
    row_block blocks[BLOCKS_IN_BATCH];
} row_batch;

static bool keep_bytes(wg_context *context, void *user, const void *bytes, size_t size)
{
    row_block *block = user;
    if (block->size + size > block->capacity) {
        size_t capacity = 2 * (block->size + size);
        char *grown = block->bytes
                          ? wg_pool_resize(context, &block->pool, block->bytes, capacity, 1)
                          : wg_pool_alloc(context, &block->pool, capacity, 1);
        if (!grown)
            return false;
        block->bytes = grown;
        block->capacity = capacity;
    }
    if (size)
        memcpy(block->bytes + block->size, bytes, size);
    block->size += size;
    return true;
}

static bool format_block(wg_context *worker, void *argument, size_t begin, size_t end)
{
    row_batch *batch = argument;
    wg_sink sink = wg_sink_to(worker, keep_bytes, &batch->blocks[begin / ROWS_IN_BLOCK]);
    for (size_t row = begin; row < end; row++)
        batch->put(&sink, batch->argument, batch->first + row);
    return wg_sink_flush(&sink);
}

bool wg_put_rows(wg_sink *sink, size_t count, wg_row_writer *put, const void *argument)
{
    const size_t rows_in_batch = (size_t)ROWS_IN_BLOCK * BLOCKS_IN_BATCH;
    wg_context *context = sink->context;
    row_batch batch = {.put = put, .argument = argument};
    for (; batch.first < count && !wg_failed(context); batch.first += rows_in_batch) {
        size_t rows = WG_MIN(rows_in_batch, count - batch.first);
        if (!wg_parallel(context, rows, ROWS_IN_BLOCK, format_block, &batch))
            break;
        for (row_block *block = batch.blocks; block < batch.blocks + BLOCKS_IN_BATCH; block++) {
            if (block->size)
                wg_put(sink, block->bytes, block->size);
            block->size = 0;
        }
    }
    for (int i = 0; i < BLOCKS_IN_BATCH; i++)
        wg_pool_clear(&batch.blocks[i].pool);
    return !wg_failed(context);
}
