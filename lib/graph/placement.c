#include "graph/placement.h"

#include "base/random.h"
#include "graph/ground/geography.h"
#include "world/overworld.h"

#include "base/format.h"
#include <inttypes.h>
#include <string.h>

/* A sum, so that the order of the rows does not matter. On the ground environments follow the land,
 * and may be named afresh. */
static void digest_nodes(const wg_world *world, char text[WG_NUMBER_SIZE])
{
    const wg_table *table = wg_table_find(world, "node");
    const uint32_t *id = wg_cells(table, "id", WG_U32);
    const wg_fix *x = wg_cells(table, "x", WG_FIX), *y = wg_cells(table, "y", WG_FIX);
    const wg_str *env = wg_has_ground(world) ? NULL : wg_cells(table, "env", WG_STR);
    uint64_t sum = 0, name = 0;
    for (size_t row = 0; id && x && y && row < table->rows; row++) {
        if (env && (row == 0 || env[row] != env[row - 1]))
            name = wg_seed_name(0, wg_text(world, env[row]));
        sum += wg_mix(wg_mix(wg_mix(name + id[row]) + (uint64_t)x[row]) + (uint64_t)y[row]);
    }
    wg_print(text, WG_NUMBER_SIZE, "%016" PRIx64, sum);
}

bool wg_record_placement(wg_context *context, wg_world *world)
{
    char text[WG_NUMBER_SIZE];
    digest_nodes(world, text);
    wg_drop(world, "set:placed");
    return wg_set(context, world, "checksum.nodes", text);
}

void wg_review_placement(wg_context *context, wg_world *world)
{
    const char *recorded = wg_get(world, "checksum.nodes");
    recorded = recorded ? recorded : wg_get(world, "placed"); /* as release 1 stored it */
    char text[WG_NUMBER_SIZE];
    if (!recorded || !wg_has_nodes(world))
        return;
    digest_nodes(world, text);
    if (strcmp(recorded, text) == 0)
        return;
    wg_drop(world, WG_PLACEMENT_PROMISES " set:promise.places");
    wg_warn(context, "the nodes have been edited by hand, so wgen-nodes' promises about them are "
                     "dropped; wgen-edit would keep them");
}
