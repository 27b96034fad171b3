/* A flat overworld has no cells, so a grid is laid over it. Each cell takes the environment of its
 * territory, or without territories that of the nearest place, and share/realms/lands.txt says
 * what an environment of that name is like. Where two environments meet there is a barrier. */
#include "graph/realms/land/land.h"

#include "base/csv.h"
#include "base/words.h"
#include "space/flood.h"
#include "space/noise.h"
#include "space/polygon_labels.h"

#include <string.h>

#define CELLS_PER_PLACE 64.0
#define FEWEST_CELLS 90000.0
#define MOST_CELLS 16000000.0
#define LONGEST_SIDE 8000.0 /* cells */
#define BEND 0.35           /* of the spacing of places, for noise of strength 1 */

enum { FRONTIER = 110 }; /* the barrier between two environments */

typedef struct country {
    bool known;
    uint8_t cover, food, toll;
} country;

static void include(double low[2], double high[2], const wg_table *table)
{
    for (int axis = 0; axis < 2; axis++) {
        const wg_fix *cells = wg_cells(table, axis ? "y" : "x", WG_FIX);
        for (size_t row = 0; cells && row < table->rows; row++) {
            low[axis] = WG_MIN(low[axis], wg_fix_to_double(cells[row]));
            high[axis] = WG_MAX(high[axis], wg_fix_to_double(cells[row]));
        }
    }
}

/* With a cell to spare all round, so that no place lies on the edge. */
static void lay_grid(wg_land *land)
{
    const wg_space *space = &land->world->space;
    double low[2] = {wg_fix_to_double(space->x), wg_fix_to_double(space->y)};
    double high[2] = {wg_fix_to_double(space->x + space->width),
                      wg_fix_to_double(space->y + space->height)};
    include(low, high, land->network->nodes);
    include(low, high, wg_table_find(land->world, "territory"));
    double width = high[0] - low[0], height = high[1] - low[1], finest = 100.0 / WG_FIX_ONE;
    double cells =
        WG_CLAMP(CELLS_PER_PLACE * (double)land->network->node_count, FEWEST_CELLS, MOST_CELLS);
    land->side = WG_MAX(sqrt(width * height / cells), WG_MAX(width, height) / LONGEST_SIDE);
    land->side = WG_MAX(land->side, finest);
    land->left = low[0] - land->side;
    land->top = low[1] - land->side;
    land->terrain = wg_grid_terrain((int)(width / land->side) + 3, (int)(height / land->side) + 3,
                                    land->side, NULL);
}

/* False if there are none. */
static bool paint_territories(const wg_land *land, uint32_t *env)
{
    const wg_table *table = wg_table_find(land->world, "territory");
    const wg_str *name = wg_cells(table, "env", WG_STR);
    const wg_fix *x = wg_cells(table, "x", WG_FIX), *y = wg_cells(table, "y", WG_FIX);
    if (!name || !x || !y || table->rows == 0)
        return false;
    wg_labelling grid = {(int)land->terrain.columns, (int)land->terrain.rows, env};
    for (size_t row = 0, first = 0; row < table->rows; row++) {
        first = name[row] == name[first] ? first : row;
        size_t rows[2] = {row,
                          row + 1 < table->rows && name[row + 1] == name[row] ? row + 1 : first};
        wg_pair ends[2];
        for (int end = 0; end < 2; end++)
            ends[end] = (wg_pair){(wg_fix_to_double(x[rows[end]]) - land->left) / land->side,
                                  (wg_fix_to_double(y[rows[end]]) - land->top) / land->side};
        wg_label_side(grid, ends[0], ends[1], name[row] + 1);
    }
    wg_label_within(grid, (uint32_t)land->world->text_count + 1);
    return true;
}

/* Each cell gets a wg_str plus 1, or 0 at sea. */
static bool paint_environments(wg_context *context, const wg_land *land, uint32_t *env)
{
    const wg_terrain *grid = &land->terrain;
    bool painted = paint_territories(land, env);
    for (uint32_t node = 0; node < land->network->node_count; node++)
        env[wg_terrain_cell_near(grid, wg_land_point(land, node))] = land->network->env[node] + 1;
    return painted || wg_flood_labels(context, (int)grid->columns, (int)grid->rows, env, 0);
}

/* Bends the borders between environments, which are often straight, and leaves the coast alone. */
static bool bend_borders(wg_context *context, const wg_land *land, uint32_t **env)
{
    const wg_terrain *grid = &land->terrain;
    float spacing = sqrtf((float)grid->cells / (float)land->network->node_count);
    uint32_t *bent = WG_NEW(context, uint32_t, grid->cells);
    float *east = WG_NEW(context, float, 5 * (size_t)grid->columns);
    if (!bent || !east)
        return false;
    float *south = east + grid->columns, *work = south + grid->columns;
    for (uint32_t row = 0, cell = 0; row < grid->rows && wg_progress(context, NULL, 0, 0); row++) {
        for (uint32_t axis = 0; axis < 2; axis++)
            wg_fractal_row(context,
                           &(wg_fractal){(uint32_t)(land->seed >> 32) + axis, 3, 1 / spacing, 0.5f},
                           (int)row, (int)grid->columns, work, axis ? south : east);
        for (uint32_t column = 0; column < grid->columns; column++, cell++) {
            wg_vec3 point = {column + 0.5 + BEND * spacing * east[column],
                             row + 0.5 + BEND * spacing * south[column], 0};
            uint32_t there = (*env)[wg_terrain_cell_near(grid, point)];
            bent[cell] = there && (*env)[cell] ? there : (*env)[cell];
        }
    }
    wg_release(context, *env);
    *env = bent;
    return !wg_failed(context);
}

/* The last row fits any name. */
static country look_up(const wg_csv *lands, const char *name)
{
    size_t row = 0;
    while (row + 1 < lands->rows && !wg_has_word(name, wg_csv_cell(lands, row, 0)))
        row++;
    int food = 0, toll = 0;
    wg_parse_int(wg_csv_cell(lands, row, 2), 0, 100, &food);
    wg_parse_int(wg_csv_cell(lands, row, 3), 1, 2000, &toll);
    return (country){true, (uint8_t)wg_find_word(wg_cover_names, wg_csv_cell(lands, row, 1)),
                     (uint8_t)(food * WG_FULL / 100), (uint8_t)(toll * WG_EASY_TOLL / 100)};
}

bool wg_land_lay_plane(wg_context *context, wg_land *land)
{
    wg_source source = wg_shared("realms", "lands");
    wg_csv lands;
    lay_grid(land);
    uint32_t cells = land->terrain.cells, columns = land->terrain.columns;
    uint32_t *env = WG_NEW(context, uint32_t, cells);
    country *countries = WG_NEW(context, country, land->world->text_count + 1);
    uint8_t *dry = WG_NEW(context, uint8_t, cells);
    if (!env || !countries || !dry || !wg_land_new_cells(context, land) ||
        !wg_csv_read(context, &source, "word cover food toll", &lands) ||
        !paint_environments(context, land, env) || !bend_borders(context, land, &env))
        return false;
    for (uint32_t cell = 0; cell < cells && wg_keep_going(context, cell); cell++) {
        if (!env[cell])
            continue;
        country *here = &countries[env[cell]];
        if (!here->known)
            *here = look_up(&lands, wg_text(land->world, env[cell] - 1));
        land->cover[cell] = here->cover;
        dry[cell] = wg_land_is_dry(land, cell);
        land->food[cell] = here->food;
        land->toll[cell] = here->toll;
        uint32_t west = cell % columns ? env[cell - 1] : 0;
        uint32_t north = cell >= columns ? env[cell - columns] : 0;
        if ((west && west != env[cell]) || (north && north != env[cell]))
            land->barrier[cell] = FRONTIER;
    }
    land->label = memset(env, 0, cells * sizeof *env);
    return !wg_failed(context) && wg_terrain_regions(context, &land->terrain, dry, &land->masses);
}
