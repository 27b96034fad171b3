/* Keeps the inner town as dense as its kit asks. A river, a quay and a few squares may between them
 * leave a small one too open, and then its houses are built back over the ground behind them. */
#include "level/streets/town.h"

enum { LEAST_PEOPLE = 200, MOST_ADDED_ROWS = 6 };
#define COURTS 2.0 /* percent, that may yet be opened to the sky */
#define MARGIN 1.0 /* percent, for the rounding of the outline */

static bool is_inner(const wg_town *town, wg_spot at)
{
    wg_pair out = wg_pair_from(town->centre, wg_middle_of(at));
    return wg_is_within(town, wg_tile_of(wg_pair_on(town->centre, out, 1 / WG_INNER_TOWN)));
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

/* How many more of the inner town's tiles must be built on, to have that percent to spare. */
static double count_lacking(const wg_town *town, double spare)
{
    wg_rect bounds = inner_bounds(town);
    int land = 0, built = 0;
    WG_EACH_TILE (bounds, x, y) {
        size_t cell = wg_cell(town->build, x, y);
        if (!wg_is_water_use(town->use[cell]) && is_inner(town, (wg_spot){x, y}))
            land++, built += town->building[cell] != 0;
    }
    return (town->kit->built + MARGIN + spare) / 100 * land - built;
}

/* A row at a time, all together. */
bool wg_fill_in(wg_town *town)
{
    if (town->people < LEAST_PEOPLE || town->kit->built <= 0)
        return true;
    for (int row = 0; row < MOST_ADDED_ROWS && count_lacking(town, COURTS) > 0; row++) {
        for (size_t i = 0; i < town->houses.count; i++) {
            const wg_plot *plot = &town->houses.items[i].plot;
            if (is_inner(town, wg_plot_tile(plot, plot->width / 2, plot->depth)))
                wg_deepen_house(town, i);
        }
        if (!wg_progress(town->context, NULL, 0, 0))
            return false;
    }
    return true;
}

bool wg_check_density(wg_town *town)
{
    return town->people < LEAST_PEOPLE || town->kit->built <= 0 || town->build->is_last ||
           count_lacking(town, 0) <= 0 ||
           wg_fail_unlucky(town->build, "the town's middle is too open");
}
