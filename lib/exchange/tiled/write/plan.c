#include "exchange/tiled/write/plan.h"

#include "exchange/path.h"

uint32_t *wg_plan_add_layer(wg_plan *plan, const char *name, wg_fix opacity)
{
    wg_plan_layer layer = {name, opacity, WG_NEW(plan->context, uint32_t, plan->cells)};
    return layer.gids && WG_PUSH(plan->context, plan->layers, layer) ? layer.gids : NULL;
}

uint32_t wg_plan_next_gid(const wg_plan *plan)
{
    const wg_map_sheet *last =
        plan->sheets.count ? &plan->sheets.items[plan->sheets.count - 1] : NULL;
    return last ? last->first + wg_sheet_gids(last) : 1;
}

const char *wg_plan_path(const wg_plan *plan, const char *path)
{
    const char *whole = wg_path_join(plan->context, plan->place->working, path);
    return whole ? wg_path_between(plan->context, plan->place->folder, whole) : NULL;
}

uint8_t wg_plan_glyph(const wg_plan *plan, int x, int y)
{
    const wg_tilemap *map = &plan->map;
    return map->tile[WG_CLAMP(y, 0, map->height - 1) * map->width + WG_CLAMP(x, 0, map->width - 1)];
}

uint64_t wg_plan_seed(const wg_plan *plan)
{
    return wg_world_seed(plan->world, "export");
}
