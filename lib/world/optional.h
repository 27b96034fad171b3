/* A cell of a column that the table may lack: empty, or `absent`, if it does. */
#ifndef WG_WORLD_OPTIONAL_H
#define WG_WORLD_OPTIONAL_H

#include "world/world.h"

const char *wg_optional_text(const wg_table *table, const char *column, size_t row);
uint32_t wg_optional_number(const wg_table *table, const char *column, size_t row, uint32_t absent);

#endif
