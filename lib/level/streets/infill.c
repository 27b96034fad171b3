/* Keeps the inner town as dense as its kit asks. A river, a quay and a few squares may between them
 * leave a small one too open, and then its houses are built back over the ground behind them. */
#include "level/streets/town.h"

enum { LEAST_PEOPLE = 200, MOST_ADDED_ROWS = 6 };
#define COURTS 2.0 /* percent, that may yet be opened to the sky */
#define MARGIN 1.5 /* percent, for the rounding of the outline */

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

/* Percent of the inner town's land; negative on failure. */
static double built_share(const wg_town *town)
{
    wg_rect bounds = inner_bounds(town);
    int *columns = WG_NEW(town->context, int, (size_t)bounds.width), land = 0, built = 0;
    if (!columns)
        return -1;
    for (int i = 0; i < bounds.width; i++)
        columns[i] =
            WG_CLAMP(scaled_out(town, (wg_spot){bounds.left + i, 0}).x, 0, town->width - 1);
    for (int y = bounds.top; y < bounds.top + bounds.height; y++) {
        int out = WG_CLAMP(scaled_out(town, (wg_spot){0, y}).y, 0, town->height - 1);
        size_t first = wg_cell(town->build, bounds.left, y);
        const uint8_t *within = town->within + wg_cell(town->build, 0, out);
        for (int i = 0; i < bounds.width; i++) {
            int is_land = within[columns[i]] & !wg_is_water_use(town->use[first + (size_t)i]);
            land += is_land;
            built += is_land & (town->building[first + (size_t)i] != 0);
        }
    }
    wg_release(town->context, columns);
    return 100.0 * built / WG_MAX(land, 1);
}

static bool is_too_open(const wg_town *town, double spare)
{
    return town->people >= LEAST_PEOPLE && town->kit->built > 0 &&
           built_share(town) < town->kit->built + MARGIN + spare;
}

/* A row at a time, all together. */
bool wg_fill_in(wg_town *town)
{
    for (int row = 0; row < MOST_ADDED_ROWS && wg_progress(town->context, NULL, 0, 0) &&
                      is_too_open(town, COURTS);
         row++)
        for (size_t i = 0; i < town->houses.count; i++) {
            const wg_plot *plot = &town->houses.items[i].plot;
            wg_spot behind = wg_plot_tile(plot, plot->width / 2, plot->depth);
            if (wg_is_within(town, scaled_out(town, behind)))
                wg_deepen_house(town, i);
        }
    return !wg_failed(town->context);
}

bool wg_check_density(wg_town *town)
{
    if (town->build->is_last || !is_too_open(town, 0))
        return true;
    return !wg_failed(town->context) &&
           wg_fail_unlucky(town->build, "the town's middle is too open");
}
