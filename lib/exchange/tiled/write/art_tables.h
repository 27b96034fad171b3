/* A world's tables of art (see exchange/tiled/art.h), read into a map. */
#ifndef WG_EXCHANGE_TILED_WRITE_ART_TABLES_H
#define WG_EXCHANGE_TILED_WRITE_ART_TABLES_H

#include "exchange/tiled/art.h"
#include "exchange/tiled/write/draft.h"
#include "world/optional.h"

/* Gives the map its grid, details, tilesets and empty layers, and returns the object of each row of
 * table art_object, as it was drawn. */
wg_map_object *wg_read_art_tables(wg_map_draft *draft);

/* A table whose columns start as the schema's do; else NULL, with the error set. */
const wg_table *wg_art_table(const wg_map_draft *draft, const char *name, const char *schema);
/* Sets the error, and gives false. */
bool wg_art_damaged(const wg_map_draft *draft, const char *table);
/* 0 if the table has no such column. */
uint32_t wg_art_whole(const wg_table *table, const char *column, size_t row);

#endif
