#include "level/coast/steps.h"

#include "base/maths.h"
#include "base/sets.h"
#include "level/border.h"
#include "level/join.h"
#include "world/town.h"

bool wg_coast_select(wg_context *context, wg_coast *coast, bool water)
{
    uint8_t chosen[256];
    for (int glyph = 0; glyph < 256; glyph++)
        chosen[glyph] = wg_is_water(&coast->map, (uint8_t)glyph) == water;
    return wg_grid_translate(context, coast->map.tile, chosen, wg_cell_count(coast->world),
                             coast->mask);
}

static bool has_open_water(const wg_coast *coast)
{
    bool in_legend = false;
    for (int glyph = 0; glyph < 256; glyph++)
        in_legend |= wg_is_water(&coast->map, (uint8_t)glyph);
    for (size_t cell = 0, cells = in_legend ? wg_cell_count(coast->world) : 0; cell < cells; cell++)
        if (wg_is_open_water(&coast->map, cell))
            return true;
    return false;
}

static bool touches_water(const wg_tilemap *map, int x, int y)
{
    for (int row = WG_MAX(y - 1, 0); row <= WG_MIN(y + 1, map->height - 1); row++)
        for (int column = WG_MAX(x - 1, 0); column <= WG_MIN(x + 1, map->width - 1); column++)
            if (wg_is_water(map, map->tile[(size_t)row * (size_t)map->width + (size_t)column]))
                return true;
    return false;
}

/* Lists the tiles of a table's rows that are in water, or with `beside` also next to it. */
static bool list_spots(wg_context *context, const wg_coast *coast, const char *name, bool beside,
                       wg_cell_list *spots)
{
    const wg_tilemap *map = &coast->map;
    const wg_table *table = wg_table_find(coast->world, name);
    const wg_column *xs = wg_column_find(table, "x"), *ys = wg_column_find(table, "y");
    for (size_t row = 0; xs && ys && row < table->rows; row++) {
        double x = wg_cell_number(xs, row), y = wg_cell_number(ys, row);
        if (x < 0 || y < 0 || x >= map->width || y >= map->height)
            continue;
        uint32_t cell = (uint32_t)y * (uint32_t)map->width + (uint32_t)x;
        bool wet = beside ? touches_water(map, (int)x, (int)y) : wg_is_water(map, map->tile[cell]);
        if (wet && !WG_PUSH(context, *spots, cell))
            return false;
    }
    return true;
}

typedef struct showing {
    float *layer;
    size_t width;
} showing;

static bool show_row(wg_context *worker, void *argument, int y, const uint32_t *squared)
{
    (void)worker;
    const showing *job = argument;
    for (size_t x = 0; x < job->width; x++)
        job->layer[(size_t)y * job->width + x] = (float)sqrt(squared[x]);
    return true;
}

/* Writes the distance to the mask as a layer, for the steps that change no tile. */
static bool show_distance(wg_context *context, const wg_coast *coast)
{
    showing job = {wg_layer_new(context, coast->world, WG_COAST_DISTANCE_LAYER, WG_F32),
                   (size_t)coast->map.width};
    int beyond_any = coast->map.width + coast->map.height;
    return job.layer && wg_distance_rows(context, wg_coast_mask(coast), beyond_any, show_row, &job);
}

typedef struct classing {
    const wg_tilemap *map;
    uint32_t shallow_within; /* a squared distance */
    uint8_t becomes[2][256]; /* by whether it is near land, and by glyph */
} classing;

static bool class_row(wg_context *worker, void *argument, int y, const uint32_t *squared)
{
    (void)worker;
    const classing *job = argument;
    size_t width = (size_t)job->map->width;
    uint8_t *tile = job->map->tile + (size_t)y * width;
    const uint32_t *zone = job->map->zone ? job->map->zone + (size_t)y * width : NULL;
    uint32_t within = job->shallow_within;
    for (size_t x = 0; x < width; x++) {
        uint8_t glyph = job->becomes[squared[x] <= within][tile[x]];
        if (glyph != tile[x] && !(zone && zone[x]))
            tile[x] = glyph;
    }
    return true;
}

/* Water that is already of the right class keeps its tile, and so does a shallow under a mark. */
static bool class_water(wg_context *context, wg_coast *coast)
{
    const wg_tilemap *map = &coast->map;
    double shallows = coast->params->shallows;
    uint8_t shallow = wg_role_glyph(context, &coast->roles, WG_TILE_SHALLOW);
    uint8_t deep = wg_role_glyph(context, &coast->roles, WG_TILE_DEEP);
    uint8_t *before = WG_NEW(context, uint8_t, coast->spots.count);
    coast->mask = WG_NEW(context, uint8_t, wg_cell_count(coast->world));
    if (!shallow || !deep || !before || !coast->mask || !wg_coast_select(context, coast, false))
        return false;
    classing job = {map, wg_square_within(shallows)};
    for (int glyph = 0; glyph < 256; glyph++) {
        job.becomes[false][glyph] = map->class_of[glyph] == WG_SHALLOW ? deep : (uint8_t)glyph;
        job.becomes[true][glyph] = map->class_of[glyph] == WG_DEEP ? shallow : (uint8_t)glyph;
    }
    for (size_t i = 0; i < coast->spots.count; i++)
        before[i] = map->tile[coast->spots.items[i]];
    if (!wg_distance_rows(context, wg_coast_mask(coast), (int)shallows + 1, class_row, &job))
        return false;
    for (size_t i = 0; i < coast->spots.count; i++)
        if (map->class_of[before[i]] == WG_SHALLOW)
            map->tile[coast->spots.items[i]] = before[i];
    wg_release(context, coast->mask);
    return wg_set_number(context, coast->world, WG_PROMISE_SHALLOWS, shallows);
}

static bool shape_water(wg_context *context, wg_coast *coast, int last)
{
    coast->mask = WG_NEW(context, uint8_t, wg_cell_count(coast->world));
    if (!coast->mask || !wg_coast_choose_points(context, coast))
        return false;
    if (last == WG_COAST_POINTS)
        return wg_coast_select(context, coast, false) && show_distance(context, coast);
    if (!wg_coast_select_seeds(context, coast))
        return false;
    if (last == WG_COAST_DISTANCE)
        return show_distance(context, coast);
    return wg_coast_raise_land(context, coast) &&
           (last < WG_COAST_FILL ||
            (wg_coast_fill_land(context, coast) && wg_coast_give_prizes(context, coast)));
}

static bool open_map(wg_context *context, wg_coast *coast)
{
    if (!wg_tilemap_open(context, coast->world, &coast->map))
        return false;
    wg_roles_open(&coast->roles, coast->world, &coast->map);
    return true;
}

/* Paves the bridges that have no water to cross, but for those that came so. */
static bool ground_bridges(wg_context *context, wg_coast *coast, const wg_map *drawn_so, bool *any)
{
    wg_cell_list stranded = {0};
    if (!wg_find_stranded_bridges(context, coast->world, &coast->map, &stranded))
        return false;
    for (size_t i = 0; i < stranded.count; i++) {
        if (wg_map_get(drawn_so, stranded.items[i]) != WG_NONE)
            continue;
        uint8_t passage = wg_role_glyph(context, &coast->roles, WG_TILE_PASSAGE);
        if (!passage)
            return false;
        coast->map.tile[stranded.items[i]] = passage;
        *any = true;
    }
    return true;
}

/* A map may come with a bridge over a chasm or a road, which is its author's affair. */
static bool note_drawn_bridges(wg_context *context, const wg_coast *coast, wg_map *drawn_so)
{
    wg_cell_list stranded = {0};
    wg_find_stranded_bridges(context, coast->world, &coast->map, &stranded);
    for (size_t i = 0; i < stranded.count; i++)
        wg_map_put(context, drawn_so, stranded.items[i], 0);
    return !wg_failed(context);
}

/* What later steps must leave as it is. */
static bool note_givens(wg_context *context, wg_coast *coast, wg_map *drawn_so)
{
    return note_drawn_bridges(context, coast, drawn_so) &&
           list_spots(context, coast, "exit", true, &coast->spots) &&
           list_spots(context, coast, "mark", false, &coast->spots);
}

/* A walker's carves may end up paved, so they keep off the water round old bridges and the tiles
 * that stand for waterways, unless there is no other way. */
static bool carve_ways(wg_context *context, const wg_coast *coast)
{
    if (coast->map.travel == WG_WALK) {
        uint8_t *spare = wg_zones_and_banks(context, coast->world, &coast->map);
        wg_cell_list named = {0};
        if (!spare || !list_spots(context, coast, "waterway", false, &named))
            return false;
        for (size_t i = 0; i < named.count; i++)
            spare[named.items[i]] = 1;
        if (wg_join_run(context, coast->world, spare))
            return true;
        if (context->status != WG_UNMET)
            return false;
        wg_clear_error(context);
    }
    return wg_join_run(context, coast->world, NULL);
}

/* Only a walker's carves are bridges, so classing the water again changes no way. */
static bool join_ground(wg_context *context, wg_coast *coast, const wg_map *drawn_so)
{
    bool paved = false;
    return carve_ways(context, coast) && open_map(context, coast) &&
           ground_bridges(context, coast, drawn_so, &paved) &&
           (!paved || !wg_get(coast->world, WG_PROMISE_SHALLOWS) || class_water(context, coast));
}

static bool take_steps(wg_context *context, wg_coast *coast, int last)
{
    if (!has_open_water(coast))
        return last < WG_COAST_JOIN || wg_join_run(context, coast->world, NULL);
    wg_map drawn_so = {0};
    bool paved = false;
    if (!note_givens(context, coast, &drawn_so))
        return false;
    wg_scope scope = wg_scope_open(context);
    /* New land would silt up a town's harbour, and lead round the ends of its wall. */
    bool shaped = wg_is_town(coast->world) || (shape_water(context, coast, last) &&
                                               ground_bridges(context, coast, &drawn_so, &paved));
    wg_scope_close(context, scope);
    if (!shaped || (last >= WG_COAST_DEPTH && !class_water(context, coast)))
        return false;
    if (last < WG_COAST_JOIN)
        return wg_deepen_border(context, coast->world);
    return join_ground(context, coast, &drawn_so) &&
           (drawn_so.count || wg_set(context, coast->world, WG_PROMISE_BRIDGES, "yes"));
}

bool wg_coast_run(wg_context *context, wg_world *world, const wg_coast_params *params)
{
    wg_drop(world, WG_COAST_PRODUCTS);
    wg_coast coast = {world, params, .seed = wg_world_seed(world, "coast")};
    return (!params->travel.given ||
            wg_set(context, world, "travel", wg_travel_names[params->travel.value])) &&
           open_map(context, &coast) && take_steps(context, &coast, params->stop_after);
}

bool wg_coast_join(wg_context *context, wg_world *world)
{
    wg_coast_params params = {0};
    wg_coast coast = {world, &params};
    wg_map drawn_so = {0};
    if (!open_map(context, &coast))
        return false;
    if (!has_open_water(&coast))
        return wg_join_run(context, world, NULL);
    return wg_get_number(context, world, WG_PROMISE_SHALLOWS, 0, WG_MAX_GRID, &params.shallows) &&
           note_givens(context, &coast, &drawn_so) && join_ground(context, &coast, &drawn_so);
}
