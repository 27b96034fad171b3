/* One cell from text, for readers of users' files. */
#ifndef WG_WORLD_CELL_H
#define WG_WORLD_CELL_H

#include "world/world.h"

/* False if the text is no value of the column's type; only a lack of memory sets the error. */
bool wg_cell_from_text(wg_context *context, wg_world *world, const wg_column *column, size_t index,
                       const char *text);

#endif
