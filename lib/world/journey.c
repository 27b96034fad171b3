#include "world/journey.h"

#include <string.h>

bool wg_is_lair_role(const char *role)
{
    return !strcmp(role, WG_ROLE_LAIR) || !strcmp(role, WG_ROLE_BOSS);
}

uint32_t wg_ice_class(const wg_world *world)
{
    const wg_table *classes = wg_table_find(world, "koppen");
    const uint8_t *id = wg_cells(classes, "id", WG_U8);
    const wg_str *name = wg_cells(classes, "name", WG_STR), ice_cap = wg_find_text(world, "EF");
    for (size_t row = 0; id && name && row < classes->rows; row++)
        if (name[row] == ice_cap)
            return id[row];
    return WG_NONE;
}

const char *wg_depth_column(const wg_table *nodes)
{
    return wg_cells(nodes, "graded", WG_U32) ? "graded" : "depth";
}
