/* Cuts plots along the streets.
 *
 * Houses are square to the grid, and streets are not. So a plot's front is the first row that is
 * clear of the street for its whole width, and along a slanting street the fronts go in steps. A
 * terrace grows both ways from its first house, each sharing a wall with the last. */
#include "base/sort.h"
#include "level/streets/town.h"

#include <stdlib.h>

enum { KERB_REACH = 4, NO_KERB = -100, DEEPEST_BLOCK = 2 * WG_WIDEST_HOUSE }; /* tiles */
/* That must be free for a house, and for one on a deep plot. Its back wall may be a neighbour's. */
enum { LEAST_ROWS = WG_LEAST_HOUSE - 1, LEAST_DEEP_ROWS = WG_DEPTH_TO_FRONT * LEAST_ROWS - 1 };

/* Columns are counted the way that the front runs. */
typedef struct plot_search {
    const wg_town *town;
    const wg_plot_wish *wish;
    wg_spot from;
    int facing, along;
    int kerb[WG_KIT_MAX_SIDE]; /* by column: its first row that is not street */
    int measured;              /* columns */
} plot_search;

static inline wg_spot tile_at(const plot_search *job, int column, int row)
{
    return wg_spot_on(wg_spot_on(job->from, job->along, column), job->facing + 2, row);
}

static inline wg_use use_at(const plot_search *job, int column, int row)
{
    return wg_use_at(job->town, tile_at(job, column, row));
}

static bool is_open(wg_use use)
{
    return use == WG_USE_FREE || use == WG_USE_FORECOURT;
}

/* No search passes the border, which is neither street nor open. */
static int find_kerb(const plot_search *job, int column)
{
    wg_spot at = tile_at(job, column, 0);
    if (wg_use_at(job->town, at) == WG_USE_BORDER)
        return NO_KERB;
    const uint8_t *use = job->town->use + wg_town_cell(job->town, at);
    ptrdiff_t back = wg_town_step(job->town, job->facing + 2);
    if (*use == WG_USE_STREET) {
        for (int row = 1; row <= KERB_REACH; row++)
            if (use[row * back] != WG_USE_STREET)
                return row;
        return NO_KERB;
    }
    for (int row = 0; row >= -KERB_REACH && is_open(use[row * back]); row--)
        if (use[(row - 1) * back] == WG_USE_STREET)
            return row;
    return NO_KERB;
}

/* The row of a front of that width; NO_KERB if the street slants too much, or is not there. */
static int front_row(plot_search *job, int width)
{
    int low = INT32_MAX, high = NO_KERB, seen = 0;
    for (; job->measured < width; job->measured++)
        job->kerb[job->measured] = find_kerb(job, job->measured);
    for (int column = 0; column < width; column++)
        if (job->kerb[column] != NO_KERB) {
            low = WG_MIN(low, job->kerb[column]), high = WG_MAX(high, job->kerb[column]);
            seen++;
        }
    return seen < WG_MIN(width, 2) || high - low > width ? NO_KERB : high + job->wish->setback;
}

/* How many rows are clear from the front back, up to `most`. The last may be a neighbour's wall. */
static int clear_rows(const plot_search *job, int width, int front, int most)
{
    bool shares = job->wish->shares;
    unsigned allowed = 1U << WG_USE_FREE | (unsigned)shares << WG_USE_WALL;
    const wg_town *town = job->town;
    ptrdiff_t step = wg_town_step(town, job->along), back = wg_town_step(town, job->facing);
    wg_spot first = tile_at(job, 0, front);
    if (!wg_rect_holds(town->span, first) ||
        !wg_rect_holds(town->span, tile_at(job, width - 1, front)))
        return 0;
    while (most > 1 && !wg_rect_holds(town->span, wg_spot_on(first, job->facing + 2, most - 1)))
        most--;
    const uint8_t *use = town->use + wg_town_cell(town, first);
    for (int row = 0; row < most; row++, use -= back) {
        unsigned sides = 1U << use[0] | 1U << use[(width - 1) * step], middle = 0;
        for (int column = 1; column < width - 1; column++)
            middle |= 1U << use[column * step];
        if (sides & ~(allowed | 1U << WG_USE_FORECOURT) || middle & ~allowed)
            return row;
        if (middle & 1U << WG_USE_WALL)
            return row + (row > 0);
        if (!shares && (use[-step] == WG_USE_WALL || use[width * step] == WG_USE_WALL))
            return row;
    }
    return most;
}

/* Half the block, so that the houses of the next street have room too. */
static int fair_depth(const plot_search *job, int width, int front)
{
    const wg_plot_wish *wish = job->wish;
    int most = WG_MIN(2 * wish->deep.high, DEEPEST_BLOCK);
    int rows = wg_count_free(job->town, tile_at(job, width / 2, front), job->facing + 2, most);
    if (rows == most || use_at(job, width / 2, front + rows) != WG_USE_STREET ||
        rows < 2 * wish->deep.low - 1)
        return wish->deep.high;
    return WG_CLAMP((rows + 1) / 2, wish->deep.low, wish->deep.high);
}

static bool leads_to_street(const plot_search *job, int column, int front)
{
    if (job->kerb[column] == NO_KERB ||
        job->town->build
                ->flags[wg_town_cell(job->town, tile_at(job, column, job->kerb[column] - 1))] &
            WG_WET)
        return false;
    for (int row = job->kerb[column]; row < front; row++)
        if (!is_open(use_at(job, column, row)))
            return false;
    return true;
}

/* A wide house has its door in the middle, and a narrow one where the street is nearest. */
static int find_door(const plot_search *job, int width, int front, int run)
{
    enum { LEAST_FOR_MIDDLE = 7 };
    if (job->wish->door) {
        int column = run > 0 ? job->wish->door - 1 : width - job->wish->door;
        return leads_to_street(job, column, front) ? column : -1;
    }
    uint64_t luck = wg_mix(wg_town_cell(job->town, job->from));
    int liked = width >= LEAST_FOR_MIDDLE ? width / 2 : 1 + (int)(luck % (uint64_t)(width - 2));
    int door = -1, least = INT32_MAX;
    for (int column = 1; column < width - 1; column++) {
        int cost = 2 * abs(column - liked) + front - job->kerb[column];
        if (cost < least && leads_to_street(job, column, front))
            least = cost, door = column;
    }
    return door;
}

typedef struct fit {
    int width, depth, front, door;
    bool is_deep; /* with the yard that it has room for */
} fit;

static bool is_deep(const plot_search *job, int width, int front, int depth)
{
    int needed = WG_DEPTH_TO_FRONT * (width - job->wish->shares);
    if (depth >= needed || !job->wish->has_yard)
        return depth >= needed;
    needed = WG_MAX(needed, depth + 2); /* a row and its fence */
    return clear_rows(job, width, front + depth, needed - depth) == needed - depth;
}

static bool try_width(plot_search *job, int width, int run, fit *found)
{
    int front = front_row(job, width);
    if (front == NO_KERB)
        return false;
    int depth = clear_rows(job, width, front, fair_depth(job, width, front));
    int door = depth < job->wish->deep.low ? -1 : find_door(job, width, front, run);
    if (door >= 0)
        *found = (fit){width, depth, front, door, is_deep(job, width, front, depth)};
    return door >= 0;
}

/* Whether what is left beside a house is too little for another. */
static bool leaves_gap(const plot_search *job, const fit *found)
{
    for (int column = found->width; column < found->width + WG_LEAST_HOUSE - 1; column++)
        if (use_at(job, column, found->front + 2) != WG_USE_FREE)
            return true;
    return false;
}

bool wg_fit_plot(const wg_town *town, wg_spot from, int facing, int run, const wg_plot_wish *wish,
                 wg_plot *plot, int *door)
{
    plot_search job;
    job.town = town, job.wish = wish, job.from = from, job.measured = 0;
    job.facing = facing, job.along = facing + 2 - run;
    fit found = {0}, other;
    for (int width = wish->front.high; width >= wish->front.low && !found.is_deep; width--)
        if (try_width(&job, width, run, &other) && (other.is_deep || !found.width))
            found = other;
    if (!found.width || (wish->is_strict && !found.is_deep))
        return false;
    while (wish->shares && found.width < wish->widest && leaves_gap(&job, &found) &&
           try_width(&job, found.width + 1, run, &other) && other.depth + 1 >= found.depth &&
           other.front <= found.front + 1 && other.is_deep >= found.is_deep)
        found = other;
    *plot = (wg_plot){tile_at(&job, run > 0 ? 0 : found.width - 1, found.front), facing,
                      found.width, found.depth};
    *door = run > 0 ? found.door : found.width - 1 - found.door;
    return true;
}

wg_plot_wish wg_wish_for(const wg_piece *piece, bool loose, wg_random *random)
{
    enum { STRETCH = 1 }; /* tiles */
    const wg_lot *lot = piece->lot;
    int setback = loose ? wg_random_between(random, 0, 2) : 0, door;
    if (piece->shape.cells) {
        wg_plot plot = wg_drawing_plot(piece, &door);
        return (wg_plot_wish){{plot.width, plot.width}, {plot.depth, plot.depth}, .door = door + 1};
    }
    int front = wg_random_between(random, lot->front.low, lot->front.high);
    int deep = wg_random_between(random, lot->deep.low, lot->deep.high);
    bool shares = wg_shares_walls(piece, loose), has_yard = lot->yard.name && (loose || lot->per);
    if (!has_yard)
        deep = WG_CLAMP(WG_DEPTH_TO_FRONT * (front - shares), deep, lot->deep.high);
    return (wg_plot_wish){{lot->front.low, front},
                          {lot->deep.low, deep},
                          WG_MIN(lot->front.high + STRETCH, WG_WIDEST_HOUSE),
                          lot->deck && loose ? 1 : setback,
                          .shares = shares,
                          .has_yard = has_yard};
}

bool wg_is_frontage(const wg_town *town, wg_spot at, int facing)
{
    return wg_use_at(town, at) == WG_USE_FREE &&
           wg_use_at(town, wg_spot_on(at, facing, 1)) == WG_USE_STREET;
}

/* The core's edge is ragged, and runs out along the roads of a large town. */
bool wg_is_loose(const wg_town *town, wg_spot at)
{
    uint64_t luck = wg_mix(town->build->seed + (uint64_t)(at.y / 12 * WG_MAX_GRID + at.x / 12));
    return wg_outness(town, at) > town->core * (0.8F + 0.45F * (float)wg_unit_from_bits(luck));
}

/* If the first kind that is drawn has no room, another may. */
static bool find_plot(const wg_town *town, wg_spot from, int facing, int run, int draws,
                      wg_house *house, int *door)
{
    bool loose = house->loose;
    uint64_t place = 4 * (uint64_t)wg_town_cell(town, from) + (uint64_t)facing;
    wg_random random = wg_town_random(town, "plot", place | (uint64_t)town->replots << 32);
    for (int draw = 0; draw < draws; draw++) {
        const wg_piece *piece = wg_draw_house(town, from, facing, loose, wg_random_bits(&random));
        if (!piece)
            return false;
        wg_plot_wish wish = wg_wish_for(piece, loose, &random);
        wg_spot start = from;
        wish.is_strict =
            !town->is_crowded &&
            (wish.has_yard || wish.deep.high >= WG_DEPTH_TO_FRONT * (wish.front.low - wish.shares));
        if (!wish.shares && wg_use_at(town, from) == WG_USE_WALL)
            start = wg_spot_on(from, facing + 2 - run,
                               loose                ? wg_random_between(&random, 2, 4)
                               : piece->shape.cells ? 1
                                                    : 2);
        else if (wg_use_at(town, from) == WG_USE_BUILT)
            start = wg_spot_on(from, facing + 2 - run, 1);
        if (wg_fit_plot(town, start, facing, run, &wish, &house->plot, door)) {
            house->piece = piece;
            return true;
        }
    }
    return false;
}

static bool is_full(const wg_town *town)
{
    return town->buildings >= town->wanted;
}

/* Builds on from the plot's end, no further out than `limit`. */
static bool extend_terrace(wg_town *town, wg_plot plot, int run, float limit)
{
    enum { DRAWS = 2 };
    while (!is_full(town)) {
        wg_spot from = wg_plot_tile(&plot, run > 0 ? plot.width - 1 : 0, 0);
        bool loose = wg_is_loose(town, from);
        wg_house house = {.loose = loose};
        int door;
        if (wg_outness(town, from) > limit ||
            !find_plot(town, from, plot.facing, run, DRAWS, &house, &door))
            break;
        if (!wg_raise_house(town, house.piece, house.plot, door, loose))
            return false;
        plot = house.plot;
    }
    return true;
}

/* A quick look, which spares most places the search for a plot. */
static bool has_room(const wg_town *town, wg_spot at, int facing, int rows)
{
    ptrdiff_t back = wg_town_step(town, facing + 2), along = wg_town_step(town, facing + 1);
    const uint8_t *use = town->use + wg_town_cell(town, at);
    return wg_count_free(town, at, facing + 2, rows) == rows &&
           use[2 * back + along] == WG_USE_FREE &&
           (use[(rows - 1) * back + along] == WG_USE_FREE) &&
           (use[2 * back + 2 * along] == WG_USE_FREE || use[2 * back - along] == WG_USE_FREE);
}

static bool is_hard(const wg_town *town)
{
    return town->build->packing || town->replots;
}

/* A terrace starts against a wall if one is near, so as to leave no gap. */
static bool start_terrace(wg_town *town, wg_spot at, int facing)
{
    enum { SLIDE = 4, STRIDE = 12 }; /* tiles: along the street; further out */
    const float stride = (is_hard(town) ? 0 : STRIDE) / (float)town->radius; /* of outness */
    bool loose = wg_is_loose(town, at);
    wg_spot inner = wg_spot_on(at, facing + 2, 1), from = at;
    wg_house house = {.loose = loose};
    int door, slid = 1;
    while (slid <= SLIDE && wg_use_at(town, wg_spot_on(inner, facing + 3, slid)) == WG_USE_FREE)
        slid++;
    if (slid <= SLIDE && !loose)
        from = wg_spot_on(
            at, facing + 3,
            slid - (wg_use_at(town, wg_spot_on(inner, facing + 3, slid)) != WG_USE_WALL));
    /* One draw is enough, since the next tile has its own. */
    if (!find_plot(town, from, facing, 1, 1, &house, &door))
        return true;
    float limit = wg_outness(town, at) + stride;
    return wg_raise_house(town, house.piece, house.plot, door, loose) &&
           extend_terrace(town, house.plot, 1, limit) &&
           extend_terrace(town, house.plot, -1, limit);
}

typedef struct frontages {
    WG_ARRAY(uint64_t) keys;
    WG_ARRAY(uint32_t) places; /* four times the tile, plus the side that faces the street */
} frontages;

/* The better the street, the further out it is built along; but a town that has proved hard to fit
 * fills its middle first. */
static bool add_frontages(const wg_town *town, wg_spot street, frontages *all)
{
    enum { GRADES = 128 }; /* to a unit of outness */
    static const float appeal[WG_RANKS] = {
        [WG_RANK_SQUARE] = 0.5F, [WG_RANK_MAIN] = 0.6F, [WG_RANK_QUAY] = 0.7F,
        [WG_RANK_STREET] = 0.9F, [WG_RANK_LANE] = 1,    [WG_RANK_ROAD] = 0.7F,
        [WG_RANK_TRACK] = 1.3F,  [WG_RANK_PIER] = 1};
    const uint8_t *use = town->use + wg_town_cell(town, street);
    /* A bit for each way that a free neighbour would face. */
    unsigned open =
        (unsigned)(use[-1] == WG_USE_FREE) | (unsigned)(use[-town->width] == WG_USE_FREE) << 1 |
        (unsigned)(use[1] == WG_USE_FREE) << 2 | (unsigned)(use[town->width] == WG_USE_FREE) << 3;
    for (; open; open &= open - 1) {
        int facing = __builtin_ctz(open);
        wg_spot at = wg_spot_on(street, facing + 2, 1);
        if (!has_room(town, at, facing, LEAST_ROWS))
            continue;
        wg_street_rank rank =
            town->streets.items[town->street[wg_town_cell(town, street)] - 1].rank;
        bool straight = wg_use_at(town, wg_spot_on(street, facing + 1, 2)) == WG_USE_STREET &&
                        wg_use_at(town, wg_spot_on(street, facing + 3, 2)) == WG_USE_STREET;
        float cost =
            wg_outness(town, at) * (is_hard(town) ? 1 : appeal[rank]) + (straight ? 0 : 0.08F);
        if (!WG_PUSH(town->context, all->keys, (uint64_t)(cost * GRADES)) ||
            !WG_PUSH(town->context, all->places,
                     (uint32_t)(4 * wg_town_cell(town, at)) + (uint32_t)facing))
            return false;
    }
    return true;
}

static bool line_streets(wg_town *town, const frontages *all, float limit)
{
    enum { STEPS_TO_PLOT = 8 };
    for (size_t i = 0; i < all->places.count && !is_full(town); i++) {
        uint32_t cell = all->places.items[i] / 4;
        int facing = (int)(all->places.items[i] % 4);
        if (town->use[cell] != WG_USE_FREE)
            continue;
        wg_spot at = {(int)(cell % (uint32_t)town->width), (int)(cell / (uint32_t)town->width)};
        if (!wg_keep_going(town->context, (i + 1) * STEPS_TO_PLOT - 1) ||
            (has_room(town, at, facing, town->is_crowded ? LEAST_ROWS : LEAST_DEEP_ROWS) &&
             wg_outness(town, at) < limit && !start_terrace(town, at, facing)))
            return false;
    }
    return true;
}

/* Squat plots are cut only for those who are left when there are no more deep ones, and in the
 * gaps of a middle that is too open. */
bool wg_fill_plots(wg_town *town)
{
    enum { WANTED_TO_EXTRA = 10 };
    frontages all = {0};
    for (int y = town->span.top; y < town->span.top + town->span.height; y++) {
        const uint8_t *row = town->use + wg_cell(town->build, 0, y);
        const uint8_t *at = row + town->span.left, *end = at + town->span.width;
        for (; at < end && (at = memchr(at, WG_USE_STREET, (size_t)(end - at))); at++)
            if (!add_frontages(town, (wg_spot){(int)(at - row), y}, &all))
                return false;
    }
    if (!all.keys.items || !all.places.items)
        return true;
    if (!wg_sort(town->context, all.keys.items, all.places.items, all.keys.count) ||
        !line_streets(town, &all, INFINITY))
        return false;
    town->is_crowded = true;
    if (!line_streets(town, &all, INFINITY))
        return false;
    town->wanted += town->wanted / WANTED_TO_EXTRA;
    return !wg_needs_more_houses(town) || line_streets(town, &all, (float)WG_INNER_TOWN);
}
