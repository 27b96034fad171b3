/* One of a world's tables, for a spreadsheet. */
#ifndef WG_EXCHANGE_CSV_H
#define WG_EXCHANGE_CSV_H

#include "base/sink.h"
#include "world/world.h"

typedef struct wg_csv_params {
    const char *table; /* NULL for the nodes, or for the only table */
} wg_csv_params;

bool wg_write_csv(wg_sink *sink, const wg_world *world, const wg_csv_params *params);

/* Whether a spreadsheet would run the text, but for any apostrophes before it. Such text is written
 * with one apostrophe more, and read with one fewer. */
bool wg_needs_guard(const char *text);

#endif
