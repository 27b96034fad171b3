/* The territories are laid on a grid, spread over all of it, and read back through a warp that is
 * strong in open country, and by the network too slight to move a place off its own. The coast
 * wanders by noise to either side of their edge, in where they are empty and out round the places,
 * but never comes near a place or a road. Without territories, the network alone gives the shape.
 */
#include "draw/overworld/country.h"

#include "base/random.h"
#include "space/flood.h"
#include "space/grid.h"

#include <string.h>

#define CELL_PIXELS 2.0f /* these at a zoom of 1 */
#define COAST_SWING 95.0f
#define DEEPEST_BAY 230.0f
#define COAST_WAVELENGTH 330.0f
#define WIDEST_VERGE 46.0f /* of land beside the network */
#define LEAST_VERGE 7.0f
#define LEAST_POND 40.0f
#define WARP_SHARE 0.3f /* of the spacing, for noise of strength 1 */
#define WIDE_WARP_SHARE 2.4f
#define BAY_DEPTH 3.0f     /* for each pixel that the edge is too far from the network */
#define BAY_FROM 1.25f     /* verges */
#define BLIGHT_SHARE 0.34f /* of the spacing, around a lair */

typedef struct workspace {
    wg_map_layout *map;
    wg_country *country;
    size_t cells;
    uint32_t *owner;
    uint8_t *mask;
    uint32_t *to_network, *to_outside, *to_inside, *to_lair; /* squared, in cells */
    bool has_territories;
} workspace;

static size_t cell_at(const wg_patchwork *grid, float column, float row)
{
    return (size_t)WG_CLAMP(row, 0, (float)grid->rows - 1) * (size_t)grid->columns +
           (size_t)WG_CLAMP(column, 0, (float)grid->columns - 1);
}

/* Summed along each row, the steps that the sides leave give the label of the polygon there. */
static void add_side(workspace *work, wg_point from, wg_point to, uint32_t label)
{
    const wg_patchwork *grid = &work->country->patches;
    wg_point top = from.y < to.y ? from : to, bottom = from.y < to.y ? to : from;
    int first = (int)WG_CLAMP(top.y / grid->cell + 0.5f, 0, (float)grid->rows);
    int end = (int)WG_CLAMP(bottom.y / grid->cell + 0.5f, 0, (float)grid->rows);
    for (int row = first; row < end; row++) {
        float share = wg_saturate((((float)row + 0.5f) * grid->cell - top.y) / (bottom.y - top.y));
        size_t cell =
            cell_at(grid, wg_lerp(top.x, bottom.x, share) / grid->cell + 0.5f, (float)row);
        work->owner[cell] += from.y < to.y ? -label : label;
    }
}

static bool lay_territories(wg_context *context, workspace *work)
{
    wg_map_layout *map = work->map;
    const wg_table *table = wg_table_find(map->scene->world, "territory");
    const wg_str *env = wg_cells(table, "env", WG_STR);
    const wg_fix *x = wg_cells(table, "x", WG_FIX), *y = wg_cells(table, "y", WG_FIX);
    if (!env || !x || !y)
        return true;
    for (size_t row = 0, first = 0; row < table->rows; row++) {
        first = env[row] == env[first] ? first : row;
        size_t next = row + 1 < table->rows && env[row + 1] == env[row] ? row + 1 : first;
        uint32_t index = wg_map_env_index(context, map, env[row]);
        if (index == WG_NONE)
            return false;
        wg_point from, to;
        wg_view_point(&map->scene->view, wg_fix_to_double(x[row]), wg_fix_to_double(y[row]), &from);
        wg_view_point(&map->scene->view, wg_fix_to_double(x[next]), wg_fix_to_double(y[next]), &to);
        add_side(work, from, to, index + 1);
    }
    uint32_t sum = 0;
    for (size_t cell = 0; cell < work->cells; cell++) {
        sum += work->owner[cell];
        work->owner[cell] = sum <= map->envs.count ? sum : 0;
        work->has_territories |= work->owner[cell] != 0;
    }
    return true;
}

/* The distance to what work->mask holds, which it then clears. */
static uint32_t *distances(wg_context *context, const workspace *work)
{
    const wg_patchwork *grid = &work->country->patches;
    uint32_t *squared = WG_NEW(context, uint32_t, work->cells);
    int limit = (int)((2 * COAST_SWING + DEEPEST_BAY) * work->country->zoom / grid->cell) + 2;
    if (!squared || !wg_distance_field(context, (wg_mask){grid->columns, grid->rows, work->mask},
                                       limit, squared))
        return NULL;
    memset(work->mask, 0, work->cells);
    return squared;
}

static bool is_in_lair(const wg_map_place *place)
{
    return place->sign == WG_SIGN_LAIR || place->sign == WG_SIGN_BOSS;
}

static uint32_t *distances_to_network(wg_context *context, workspace *work, bool lairs_only)
{
    const wg_map_layout *map = work->map;
    const wg_patchwork *grid = &work->country->patches;
    wg_occupancy marks = {grid->columns, grid->rows, grid->cell, work->mask};
    for (size_t node = 0; node < map->network.node_count; node++) {
        const wg_map_place *place = &map->places[node];
        if (place->radius > 0 && (!lairs_only || is_in_lair(place)))
            wg_occupancy_take(&marks, wg_rectangle_around(place->at, 0, 0), 1);
    }
    for (size_t link = 0; link < map->network.link_count; link++) {
        const wg_map_place *a = &map->places[map->network.a[link]];
        const wg_map_place *b = &map->places[map->network.b[link]];
        if (a->radius > 0 && b->radius > 0 && (!lairs_only || (is_in_lair(a) && is_in_lair(b))))
            wg_occupancy_take_line(&marks, a->at, b->at, 0, 1);
    }
    return distances(context, work);
}

static uint32_t *distances_to_owners(wg_context *context, workspace *work, bool owned)
{
    for (size_t cell = 0; cell < work->cells; cell++)
        work->mask[cell] = (work->owner[cell] != 0) == owned;
    return distances(context, work);
}

/* Gives every cell the label of the nearest that has one. */
static bool spread_owners(wg_context *context, workspace *work)
{
    const wg_map_layout *map = work->map;
    const wg_patchwork *grid = &work->country->patches;
    uint32_t *owner = work->owner;
    for (size_t node = 0; !work->has_territories && node < map->network.node_count; node++) {
        wg_point at = map->places[node].at;
        if (map->places[node].radius > 0)
            owner[cell_at(grid, at.x / grid->cell, at.y / grid->cell)] =
                map->env_of_text[map->network.env[node]];
    }
    return wg_flood_labels(context, grid->columns, grid->rows, owner, 0);
}

/* `swing` is slow noise and `fray` quick. */
static bool is_land(const workspace *work, size_t cell, float swing, float fray)
{
    const wg_country *country = work->country;
    float size = country->patches.cell, zoom = country->zoom;
    float verge = WG_CLAMP(0.4f * work->map->spacing, LEAST_VERGE * zoom, WIDEST_VERGE * zoom);
    float from_network = size * sqrtf((float)work->to_network[cell]);
    if (!work->has_territories)
        return from_network < verge * WG_CLAMP(1.45f + 1.5f * swing + 0.7f * fray, 0.6f, 2.1f);
    float outside = sqrtf((float)work->to_inside[cell]) - sqrtf((float)work->to_outside[cell]);
    float reach = COAST_SWING * (swing + 0.22f * fray);
    float near = BAY_FROM * WG_MAX(verge, 0.3f * work->map->spacing);
    float too_far = (from_network - near * (1 + 1.1f * swing + 0.5f * fray)) / zoom;
    reach -= too_far > 0 ? WG_MIN(BAY_DEPTH * too_far, DEEPEST_BAY) : too_far;
    /* Capes ease off short of the frame. */
    if (reach > 0)
        reach /= 1 + reach / (1.1f * WG_SEA_MARGIN);
    return size * outside < zoom * reach ||
           from_network < verge * WG_MAX(0.95f + 0.3f * swing + 0.75f * fray, 0.55f);
}

/* In cells. Being shorter than the way to the network, it carries no place or road along. */
static wg_point wide_warp(const workspace *work, size_t cell, float strength, wg_point noise)
{
    float room = (float)work->to_network[cell];
    float wanted = strength * strength * (noise.x * noise.x + noise.y * noise.y);
    float scale = work->has_territories && room > 0 ? strength * sqrtf(room / (room + wanted)) : 0;
    return (wg_point){scale * noise.x, scale * noise.y};
}

static bool draw_coast_and_borders(wg_context *context, const workspace *work)
{
    enum { SWING, FRAY, EAST, SOUTH, FAR_EAST, FAR_SOUTH, NOISES };
    wg_country *country = work->country;
    const wg_patchwork *grid = &country->patches;
    size_t columns = (size_t)grid->columns;
    float spacing = WG_MIN(work->map->spacing, 160 * country->zoom) / grid->cell;
    float coast = grid->cell / (COAST_WAVELENGTH * country->zoom);
    float border = 1 / WG_MAX(1.5f * spacing, 4), warp = WARP_SHARE * spacing;
    uint32_t seed = (uint32_t)country->seed;
    const wg_fractal fractals[NOISES] = {
        {seed, 3, coast, 0.65f},          {seed + 10, 3, 5 * coast, 0.5f},
        {seed + 20, 3, border, 0.45f},    {seed + 30, 3, border, 0.45f},
        {seed + 50, 2, border / 2, 0.5f}, {seed + 60, 2, border / 2, 0.5f}};
    float *rows = WG_NEW(context, float, (3 + NOISES) * columns), *noise[NOISES];
    if (!rows)
        return false;
    for (int row = 0; row < grid->rows; row++) {
        if (!wg_progress(context, NULL, 0, 0))
            return false;
        for (int kind = 0; kind < NOISES; kind++) {
            noise[kind] = rows + (size_t)(3 + kind) * columns;
            wg_fractal_row(context, &fractals[kind], row, grid->columns, rows, noise[kind]);
        }
        for (size_t column = 0, cell = (size_t)row * columns; column < columns; column++, cell++) {
            work->mask[cell] = !is_land(work, cell, noise[SWING][column], noise[FRAY][column]);
            wg_point far = wide_warp(work, cell, WIDE_WARP_SHARE * spacing,
                                     (wg_point){noise[FAR_EAST][column], noise[FAR_SOUTH][column]});
            grid->label[cell] =
                work->owner[cell_at(grid, (float)column + 0.5f + warp * noise[EAST][column] + far.x,
                                    (float)row + 0.5f + warp * noise[SOUTH][column] + far.y)];

            float blight = BLIGHT_SHARE * spacing * (1 + 0.6f * noise[FRAY][column]);
            country->blighted[cell] = (float)work->to_lair[cell] < blight * blight;
        }
    }
    return true;
}

/* Floods what work->mask marks, but for ponds too small to have a shore, and leaves the mask
 * marking land. */
static bool let_in_water(wg_context *context, const workspace *work)
{
    wg_country *country = work->country;
    const wg_patchwork *grid = &country->patches;
    uint32_t *body = work->owner, count;
    if (!wg_grid_components(context, (wg_mask){grid->columns, grid->rows, work->mask}, body,
                            &count))
        return false;
    uint32_t *area = WG_NEW(context, uint32_t, (size_t)count + 1);
    if (!area)
        return false;
    for (size_t cell = 0; cell < work->cells; cell++)
        area[body[cell]]++;
    float side = LEAST_POND * country->zoom / grid->cell;
    for (size_t cell = 0; cell < work->cells; cell++) {
        if (body[cell] && (float)area[body[cell]] >= side * side)
            grid->label[cell] = country->blighted[cell] = 0;
        work->mask[cell] = grid->label[cell] != 0;
    }
    return true;
}

bool wg_country_lay_out(wg_context *context, wg_map_layout *map, wg_country *country)
{
    const wg_view *view = &map->scene->view;
    float zoom = (float)WG_MAX(view->width, view->height) / WG_USUAL_MAP_WIDTH;
    float cell = WG_MAX(CELL_PIXELS * WG_MIN(zoom, sqrtf(zoom)), 1);
    *country = (wg_country){.seed = wg_world_seed(map->scene->world, "picture"),
                            .zoom = zoom,
                            .patches = {(int)((float)view->width / cell) + 1,
                                        (int)((float)view->height / cell) + 1, cell}};
    workspace work = {map, country,
                      (size_t)country->patches.columns * (size_t)country->patches.rows};
    country->patches.label = WG_NEW(context, uint32_t, work.cells);
    country->blighted = WG_NEW(context, uint32_t, work.cells);
    work.owner = WG_NEW(context, uint32_t, work.cells);
    work.mask = WG_NEW(context, uint8_t, work.cells);
    if (wg_failed(context) || !lay_territories(context, &work))
        return false;
    work.to_inside = distances_to_owners(context, &work, true);
    work.to_outside = distances_to_owners(context, &work, false);
    work.to_network = distances_to_network(context, &work, false);
    work.to_lair = distances_to_network(context, &work, true);
    if (wg_failed(context) || !spread_owners(context, &work) ||
        !draw_coast_and_borders(context, &work) || !let_in_water(context, &work))
        return false;
    uint32_t *const spent[] = {work.to_inside, work.to_outside, work.to_network, work.to_lair,
                               work.owner};
    for (size_t index = 0; index < WG_COUNT(spent); index++)
        wg_release(context, spent[index]);
    country->offshore = distances(context, &work);
    return country->offshore != NULL;
}
