/* The table of adventure sites: what may fill each slot, how often, how many and at what
 * difficulty. */
#ifndef WG_LEVEL_TILES_SITE_TABLE_H
#define WG_LEVEL_TILES_SITE_TABLE_H

#include "base/number.h"
#include "base/source.h"

typedef struct wg_site_row {
    const char *site, *slot, *what;
    wg_range difficulty, count;
    double weight;
} wg_site_row;

typedef struct wg_site_table {
    const char *name;
    wg_site_row *rows;
    size_t count;
} wg_site_table;

/* Its rows are not to be written. A source with no bytes is the built-in table. */
bool wg_site_table_read(wg_context *context, const wg_source *source, wg_site_table *table);
/* One of a thing, at any difficulty. */
wg_site_row wg_plain_site_row(const char *site, const char *slot, const char *what);

static inline bool wg_serves_any_site(const wg_site_row *row)
{
    return row->site[0] == '*' && !row->site[1];
}

#endif
