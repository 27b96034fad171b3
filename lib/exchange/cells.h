/* What every exporter needs of a world's columns and layers. */
#ifndef WG_EXCHANGE_CELLS_H
#define WG_EXCHANGE_CELLS_H

#include "base/sink.h"
#include "world/world.h"

static inline bool wg_is_text(wg_type type)
{
    return type == WG_STR || type == WG_GLYPH;
}

/* A cell as text, without quoting of any kind. The result may be `buffer`. */
const char *wg_cell_text(const wg_world *world, const wg_column *column, size_t index,
                         char buffer[WG_NUMBER_SIZE]);

void wg_put_json_cell(wg_sink *sink, const wg_world *world, const wg_column *column, size_t index);
/* Writes `,"NAME":`. */
void wg_put_key(wg_sink *sink, const char *name);
/* `count` values of `size` bytes each, least byte first. */
void wg_put_little_array(wg_sink *sink, const void *values, size_t count, size_t size);

/* Calls `put` for rows 0 to count - 1, on every thread, and writes the results in order. */
typedef void wg_row_writer(wg_sink *sink, const void *argument, size_t row);
bool wg_put_rows(wg_sink *sink, size_t count, wg_row_writer *put, const void *argument);

#endif
