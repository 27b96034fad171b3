/* Keeps the inner town as dense as its kit asks. A river, a quay and a few squares may between them
 * leave a small one too open.
 *
 * A site with too little room is refused before it has a house, so that the kit's kinds of house
 * have no say in which site a town gets. On any other, houses are built out over their ground. */
#include "level/streets/town.h"

enum { LEAST_PEOPLE = 200, MOST_ADDED_ROWS = 12, ROWS_BEFORE_COLUMNS = 4, ROWS_BEFORE_SQUAT = 7 };
#define ROOM_TO_BUILT 0.84 /* the roomy share that a site needs, against the built share */
#define COURTS 2.0         /* percent, that may yet be opened to the sky */
#define BY_ENLARGING 8.0   /* percent, that larger houses will easily make up */
#define MARGIN 1.5         /* percent, for the rounding of the outline */

/* The tile that is as far out in the whole town as this one is in the inner. */
static wg_spot scaled_out(const wg_town *town, wg_spot at)
{
    wg_pair out = wg_pair_from(town->centre, wg_middle_of(at));
    return wg_tile_of(wg_pair_on(town->centre, out, 1 / WG_INNER_TOWN));
}

static wg_rect inner_bounds(const wg_town *town)
{
    wg_rect bounds = town->market;
    for (size_t i = 0; i < town->outline.count; i++) {
        wg_pair out = wg_pair_from(town->centre, town->outline.items[i]);
        wg_spot corner = wg_tile_of(wg_pair_on(town->centre, out, WG_INNER_TOWN));
        bounds = wg_rect_joined(bounds, wg_rect_between(corner, corner));
    }
    return wg_grown(town->build, bounds, 1);
}

static bool list_inner_land(wg_town *town)
{
    wg_rect bounds = inner_bounds(town);
    int *columns = WG_NEW(town->context, int, (size_t)bounds.width);
    if (!columns ||
        !WG_RESERVE(town->context, town->inner, (size_t)bounds.width * (size_t)bounds.height))
        return false;
    for (int i = 0; i < bounds.width; i++)
        columns[i] =
            WG_CLAMP(scaled_out(town, (wg_spot){bounds.left + i, 0}).x, 0, town->width - 1);
    uint32_t *next = town->inner.items;
    for (int y = bounds.top; y < bounds.top + bounds.height; y++) {
        int out = WG_CLAMP(scaled_out(town, (wg_spot){0, y}).y, 0, town->height - 1);
        uint32_t cell = (uint32_t)wg_cell(town->build, bounds.left, y);
        const uint8_t *within = town->within + wg_cell(town->build, 0, out), *use = town->use;
        for (int i = 0; i < bounds.width; i++, cell++) {
            *next = cell;
            next += within[columns[i]] & !wg_is_water_use(use[cell]) & (use[cell] != WG_USE_BORDER);
        }
    }
    town->inner.count = (size_t)(next - town->inner.items);
    return true;
}

/* Percent of the inner town's land that has a building, or is free two tiles every way. */
static double roomy_share(const wg_town *town)
{
    const ptrdiff_t down = town->width;
    size_t roomy = 0;
    for (const uint32_t *cell = town->inner.items; cell < town->inner.items + town->inner.count;
         cell++) {
        const uint8_t *use = town->use + *cell;
        bool is_clear = !(use[0] | use[-1] | use[1] | use[-down] | use[down]);
        roomy += *use == WG_USE_BUILT ||
                 (is_clear && !(use[-2] | use[2] | use[-2 * down] | use[2 * down]));
    }
    return 100.0 * (double)roomy / (double)WG_MAX(town->inner.count, 1);
}

bool wg_check_room(wg_town *town)
{
    if (town->people < LEAST_PEOPLE || town->kit->built <= 0)
        return true;
    if (!list_inner_land(town))
        return false;
    return town->build->is_last || roomy_share(town) >= town->kit->built * ROOM_TO_BUILT ||
           wg_fail_unlucky(town->build, "the town's middle has too little room");
}

/* How many more tiles of the inner town are built on than must be, with so many percent on top. */
static int surplus(const wg_town *town, double more)
{
    int built = 0;
    for (size_t i = 0; i < town->inner.count; i++)
        built += town->building[town->inner.items[i]] != 0;
    return built - (int)((town->kit->built + MARGIN + more) / 100 * (double)town->inner.count);
}

bool wg_needs_more_houses(const wg_town *town)
{
    return surplus(town, COURTS - BY_ENLARGING) < 0;
}

static bool is_inner(const wg_town *town, const wg_plot *plot, int u, int v)
{
    return wg_is_within(town, scaled_out(town, wg_plot_tile(plot, u, v)));
}

static void build_out(wg_town *town, size_t number, int row)
{
    wg_house *house = &town->houses.items[number];
    const wg_plot *plot = &house->plot;
    if (is_inner(town, plot, plot->width / 2, plot->depth)) {
        wg_give_up_yard(town, house);
        wg_enlarge_house(town, number, 2);
        if (row < ROWS_BEFORE_COLUMNS)
            wg_reserve_yard(town, house);
    }
    for (int turns = 1; row >= ROWS_BEFORE_COLUMNS && !house->yard && turns <= 3; turns += 2)
        if ((row >= ROWS_BEFORE_SQUAT || plot->depth >= WG_DEPTH_TO_FRONT * (plot->width + 1)) &&
            is_inner(town, plot, turns == 1 ? plot->width : -1, plot->depth / 2))
            wg_enlarge_house(town, number, turns);
}

/* A row at a time, all together. Once they grow sideways, no more do than must. */
bool wg_fill_in(wg_town *town)
{
    for (int row = 0; row < MOST_ADDED_ROWS && wg_progress(town->context, NULL, 0, 0); row++) {
        bool is_easy = row < ROWS_BEFORE_COLUMNS;
        int lacking = -surplus(town, is_easy ? COURTS : 0);
        if (lacking <= 0)
            break;
        for (size_t i = 0; i < town->houses.count && lacking > 0; i++) {
            uint32_t before = town->build->placed.items[i].area;
            if (wg_may_enlarge(&town->houses.items[i]))
                build_out(town, i, row);
            lacking -= is_easy ? 0 : (int)(town->build->placed.items[i].area - before);
        }
    }
    town->spare = surplus(town, 0);
    return !wg_failed(town->context);
}

bool wg_spare_court(wg_town *town, const wg_plot *plot, int tiles)
{
    if (!town->inner.count || !is_inner(town, plot, plot->width / 2, plot->depth / 2))
        return true;
    if (town->spare < tiles)
        return false;
    town->spare -= tiles;
    return true;
}

bool wg_check_density(wg_town *town)
{
    town->is_too_open = !town->build->is_last && surplus(town, 0) < 0;
    return !town->is_too_open || wg_fail_unlucky(town->build, "the town's middle is too open");
}
