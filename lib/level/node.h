/* Makes the levels behind an overworld's nodes. */
#ifndef WG_LEVEL_NODE_H
#define WG_LEVEL_NODE_H

#include "base/csv.h"
#include "level/tiles.h"
#include "space/overworld_index.h"

/* The table that picks a kit, a palette and a site, and the kits that it names. */
typedef struct wg_level_table {
    wg_csv csv;
    WG_ARRAY(wg_source) kits;
    WG_ARRAY(const char *) kit_names;
    int travel; /* of all the levels: the least that any of the kits asks for */
} wg_level_table;

/* `source` with no bytes is the built-in table. Its kit files are read only with `load`. */
bool wg_level_table_read(wg_context *context, const wg_source *source, bool load,
                         wg_level_table *table);

/* Makes the level behind the node in that row, in a world with no space, and gives the world the
 * node's seed. What `params` names outranks the table. If the table picks a kit file,
 * `params` comes to name it, its palette and the travel, so that history can record the file. */
bool wg_node_level(wg_context *context, const wg_overworld *overworld, uint32_t row,
                   const wg_level_table *table, wg_tiles_params *params, wg_world *world);

#endif
