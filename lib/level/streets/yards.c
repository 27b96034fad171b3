/* The ground before and behind the houses. Yards grow back a row at a time, all together, so that
 * neighbours share a block fairly. */
#include "level/streets/town.h"

enum { DEEPEST_YARD = 10 };   /* tiles */
enum { OUTSIDE_CHANCE = 22 }; /* percent of a forecourt's tiles by the wall */

static bool may_bound(wg_use use)
{
    return use == WG_USE_FREE || use == WG_USE_WALL || use == WG_USE_BUILT ||
           use == WG_USE_RAMPART || use == WG_USE_FENCE;
}

/* The row must be free, and have room for a fence at its ends and behind it. */
static bool may_grow(const wg_town *town, const wg_plot *plot, int row)
{
    for (int u = 0; u < plot->width; u++) {
        wg_spot behind = wg_plot_tile(plot, u, row + 1);
        wg_use use = wg_use_at(town, wg_plot_tile(plot, u, row));
        bool is_side = u == 0 || u == plot->width - 1;
        if (!(is_side ? may_bound(use) : use == WG_USE_FREE) ||
            !wg_rect_holds(town->span, behind) || !may_bound(wg_use_at(town, behind)))
            return false;
    }
    return true;
}

static void grow_yard(wg_town *town, wg_house *house)
{
    const wg_plot *plot = &house->plot;
    uint8_t floor = house->piece->lot->yard.floor;
    for (int u = 1; u < plot->width - 1; u++)
        wg_allot(town, wg_plot_tile(plot, u, plot->depth + house->yard), WG_USE_YARD,
                 floor ? floor : town->build->kit->background);
    house->yard++;
}

static bool has_yard(const wg_piece *piece)
{
    return piece->lot->yard.name && piece->lot->part == WG_ON_A_PLOT && !piece->shape.cells;
}

void wg_reserve_yard(wg_town *town, wg_house *house)
{
    const wg_plot *plot = &house->plot;
    int front = plot->width - wg_shares_walls(house->piece, house->loose);
    int lacking = WG_DEPTH_TO_FRONT * front - plot->depth;
    int rows = lacking > 0 && has_yard(house->piece) ? WG_MAX(lacking - 1, 1) : 0; /* and a fence */
    for (int row = 0; row < rows; row++)
        if (!may_grow(town, plot, plot->depth + row))
            return;
    while (house->yard < rows)
        grow_yard(town, house);
}

void wg_give_up_yard(wg_town *town, wg_house *house)
{
    const wg_plot *plot = &house->plot;
    for (; house->yard; house->yard--)
        for (int u = 1; u < plot->width - 1; u++)
            wg_set_free(town, wg_plot_tile(plot, u, plot->depth + house->yard - 1));
}

static void fence_yard(wg_town *town, const wg_house *house)
{
    const wg_plot *plot = &house->plot;
    uint8_t fence = house->piece->lot->yard.fence;
    wg_rect round = wg_rect_between(wg_plot_tile(plot, 0, plot->depth),
                                    wg_plot_tile(plot, plot->width - 1, plot->depth + house->yard));
    WG_EACH_TILE (round, x, y)
        if (fence && wg_use_at(town, (wg_spot){x, y}) == WG_USE_FREE)
            wg_allot(town, (wg_spot){x, y}, WG_USE_FENCE, fence);
}

/* In the core the street reaches the house's wall. Things stand there if there is room to pass. */
static void dress_forecourt(wg_town *town, const wg_house *house)
{
    const wg_plot *plot = &house->plot;
    const wg_tile_list *things = &house->piece->lot->outside;
    wg_random random = wg_random_from(wg_seed_item(house->seed, 3));
    for (int u = 0; u < plot->width; u++)
        for (int v = -1; wg_use_at(town, wg_plot_tile(plot, u, v)) == WG_USE_FORECOURT; v--) {
            wg_spot at = wg_plot_tile(plot, u, v);
            if (v == -1 && things->count && wg_random_chance(&random, OUTSIDE_CHANCE))
                wg_allot(town, at, WG_USE_FENCE,
                         things->glyph[wg_random_below(&random, things->count)]);
            else if (!house->loose && house->street)
                wg_pave_tile(town, house->street, at);
            else
                town->build->flags[wg_town_cell(town, at)] |= WG_KEPT;
        }
}

/* Whether a free tile beside a street is a mere sliver, with something else close behind it. */
static bool is_sliver(const wg_town *town, wg_spot at, int side, bool by_quay)
{
    for (int steps = 1; steps <= 2; steps++) {
        wg_use use = wg_use_at(town, wg_spot_on(at, side, steps));
        if (use != WG_USE_FREE)
            return by_quay ||
                   ((use == WG_USE_WALL || use == WG_USE_BUILT || use == WG_USE_STREET) &&
                    !wg_is_loose(town, at));
    }
    return false;
}

static void pave_if_sliver(wg_town *town, wg_spot at)
{
    for (int side = 0; side < 4; side++) {
        uint32_t street = town->street[wg_town_cell(town, wg_spot_on(at, side + 2, 1))];
        if (street &&
            is_sliver(town, at, side, town->streets.items[street - 1].rank == WG_RANK_QUAY)) {
            wg_pave_tile(town, street, at);
            return;
        }
    }
}

static void pave_slivers(wg_town *town)
{
    const wg_rect span = town->span;
    for (int y = span.top; y < span.top + span.height; y++) {
        const uint8_t *within = town->within + wg_cell(town->build, 0, y);
        const uint8_t *use = town->use + wg_cell(town->build, 0, y);
        for (int x = span.left; x < span.left + span.width; x++)
            if (within[x] && use[x] == WG_USE_FREE)
                pave_if_sliver(town, (wg_spot){x, y});
    }
}

void wg_lay_yards(wg_town *town)
{
    if (!town->houses.count)
        return;
    wg_house *first = town->houses.items, *end = first + town->houses.count;
    for (int row = 0; row < DEEPEST_YARD; row++)
        for (wg_house *house = first; house < end; house++) {
            if (house->yard != row || !has_yard(house->piece) ||
                row >= DEEPEST_YARD / 2 + (int)(house->seed % (DEEPEST_YARD / 2 + 1)))
                continue;
            if (may_grow(town, &house->plot, house->plot.depth + row))
                grow_yard(town, house);
        }
    for (const wg_house *house = first; house < end; house++) {
        if (house->yard)
            fence_yard(town, house);
        if (house->door.x)
            dress_forecourt(town, house);
    }
    pave_slivers(town);
}
