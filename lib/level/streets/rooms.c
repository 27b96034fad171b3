/* Parts each building into its rooms, by cutting it in two again and again. Every cut gets one
 * door, so the rooms form a tree whose root is the one behind the front door. */
#include "level/streets/town.h"

#include <stdlib.h>

enum { LEAST_ROOM = 2, LEAST_FLOOR = 6 };         /* tiles: a side; in all */
enum { LEAST_FOR_COURT = 8, LEAST_FOR_WING = 5 }; /* tiles inside the walls: deep; wide */

/* Rectangles are in the plot's own u and v, and hold floor alone. */
typedef struct home {
    wg_town *town;
    const wg_house *house;
    const wg_lot *lot;
    wg_random random;
    int door; /* its column */
    wg_rect rooms[WG_MOST_HOUSE_ROOMS], walls[WG_MOST_HOUSE_ROOMS];
    const wg_room_kind *kinds[WG_MOST_HOUSE_ROOMS];
    size_t room_count, wall_count;
} home;

static size_t cell_at(const home *job, int u, int v)
{
    return wg_town_cell(job->town, wg_plot_tile(&job->house->plot, u, v));
}

static bool is_floor(const home *job, int u, int v)
{
    return wg_class_at(job->town->build, cell_at(job, u, v)) == WG_FLOOR;
}

static void paint(const home *job, wg_rect rect, uint8_t glyph)
{
    WG_EACH_TILE (rect, u, v)
        job->town->build->tile[cell_at(job, u, v)] = glyph;
}

/* Takes the first `length` rows, or columns, off the rectangle, and builds a wall after them. */
static wg_rect cut(home *job, wg_rect *rect, bool rows, int length)
{
    wg_rect taken = *rect, wall = *rect;
    if (rows) {
        taken.height = length, wall.top += length, wall.height = 1;
        rect->top += length + 1, rect->height -= length + 1;
    } else {
        taken.width = length, wall.left += length, wall.width = 1;
        rect->left += length + 1, rect->width -= length + 1;
    }
    paint(job, wall, job->lot->wall);
    job->walls[job->wall_count++] = wall;
    return taken;
}

static void add_room(home *job, wg_rect rect, const wg_room_kind *kind)
{
    job->rooms[job->room_count] = rect;
    job->kinds[job->room_count++] = kind;
}

static double share_of(const wg_room_kind *const *kinds, size_t count)
{
    double total = 0;
    for (size_t i = 0; i < count; i++)
        total += kinds[i]->share;
    return total;
}

/* The first kinds go to the front, or to the side that has the door. */
static void divide(home *job, wg_rect rect, const wg_room_kind *const *kinds, size_t count)
{
    count =
        WG_MIN(count, (size_t)WG_MAX((rect.width + 1) * (rect.height + 1) / (LEAST_FLOOR + 5), 1));
    bool rows = rect.height + wg_random_between(&job->random, 0, 2) >= rect.width;
    if ((rows ? rect.height : rect.width) <= 2 * LEAST_ROOM)
        rows = !rows;
    int length = (rows ? rect.height : rect.width) - 1;
    size_t first = (count + 1) / 2 - (count == 3);
    double share = share_of(kinds, first) / share_of(kinds, count);
    int taken = WG_CLAMP((int)(length * share + wg_random_unit(&job->random)), LEAST_ROOM,
                         length - LEAST_ROOM);
    bool has_door = rect.top == 1 && job->door >= rect.left && job->door < rect.left + rect.width;
    bool flipped = !rows && has_door && job->door >= rect.left + taken;
    if (flipped)
        taken = WG_MIN(length - taken, job->door - rect.left - 1);
    if (count == 1 || length < 2 * LEAST_ROOM || taken < LEAST_ROOM) {
        add_room(job, rect, kinds[0]);
        return;
    }
    wg_rect near = cut(job, &rect, rows, taken);
    divide(job, flipped ? rect : near, kinds, first);
    divide(job, flipped ? near : rect, kinds + first, count - first);
}

/* Ranges of rooms before and behind the court, and on as many of its sides as there is room for.
 * Says whether it may have one. */
static bool ring_court(home *job, wg_rect rect, const wg_room_kind *court,
                       const wg_room_kind **kinds, size_t count)
{
    int range = rect.height > 10 ? LEAST_ROOM + 1 : LEAST_ROOM;
    int wings = WG_MIN((rect.width - LEAST_ROOM) / (LEAST_ROOM + 1), 2);
    if (!wg_spare_court(job->town, &job->house->plot,
                        (rect.width - wings * (LEAST_ROOM + 1)) * (rect.height - 2 * (range + 1))))
        return false;
    add_room(job, cut(job, &rect, true, range), kinds[0]);
    wg_rect middle = cut(job, &rect, true, rect.height - 1 - range);
    divide(job, rect, kinds + 1 % count, WG_MIN(WG_MAX(count - 1, 1), 2));
    if (wings > 1 || (wings && wg_random_chance(&job->random, 50))) {
        add_room(job, cut(job, &middle, false, LEAST_ROOM), kinds[3 % count]);
        wings--;
    }
    add_room(job, wings ? cut(job, &middle, false, middle.width - 1 - LEAST_ROOM) : middle, court);
    if (wings)
        add_room(job, middle, kinds[4 % count]);
    return true;
}

static void lay_out(home *job)
{
    const wg_plot *plot = &job->house->plot;
    const wg_room_kind *kinds[WG_MOST_HOUSE_ROOMS], *court = NULL;
    wg_rect rect = {1, 1, plot->width - 2, plot->depth - 2};
    size_t count = 0;
    for (const wg_room_kind *kind = job->lot->rooms.items;
         kind < job->lot->rooms.items + job->lot->rooms.count; kind++)
        if (kind->open && count)
            court = kind;
        else
            kinds[count++] = kind;
    bool has_room = court && rect.height >= LEAST_FOR_COURT && rect.width >= LEAST_FOR_WING;
    if (count && !(has_room && ring_court(job, rect, court, kinds, count)))
        divide(job, rect, kinds, count);
}

static void keep(const home *job, int u, int v)
{
    job->town->build->flags[cell_at(job, u, v)] |= WG_KEPT;
}

/* Hangs a door somewhere in a wall that has floor on both its sides there. */
static bool pierce(home *job, wg_rect wall)
{
    bool across = wall.height == 1;
    int length = across ? wall.width : wall.height;
    int first = (int)wg_random_below(&job->random, (uint32_t)length);
    for (int i = 0; i < length; i++) {
        int u = wall.left + across * ((first + i) % length),
            v = wall.top + !across * ((first + i) % length);
        if (!is_floor(job, u - !across, v - across) || !is_floor(job, u + !across, v + across))
            continue;
        job->town->build->tile[cell_at(job, u, v)] = job->town->kit->door;
        for (int step = -1; step <= 1; step++)
            keep(job, u + step * !across, v + step * across);
        return true;
    }
    return false;
}

static void furnish(home *job, wg_rect rect, const wg_room_kind *kind)
{
    wg_furnish_floor(&(wg_floor){job->town, &job->house->plot, rect, &job->random}, kind);
}

static bool finish_rooms(home *job)
{
    wg_town *town = job->town;
    const wg_house *house = job->house;
    const wg_plot *plot = &house->plot;
    wg_rect covered[WG_MOST_HOUSE_ROOMS];
    size_t count = 0;
    job->door = abs(house->door.x - plot->origin.x) + abs(house->door.y - plot->origin.y);
    lay_out(job);
    for (size_t i = 0; i < job->room_count; i++)
        if (job->kinds[i]->floor)
            paint(job, job->rooms[i], job->kinds[i]->floor);
    keep(job, job->door, 1);
    for (size_t i = 0; i < job->wall_count; i++)
        if (!pierce(job, job->walls[i]))
            return wg_fail_unlucky(town->build, "a room of piece %s has no place for a door",
                                   house->piece->name);
    if (house->yard) {
        pierce(job, (wg_rect){1, plot->depth - 1, plot->width - 2, 1});
        furnish(job, (wg_rect){1, plot->depth, plot->width - 2, house->yard}, &job->lot->yard);
    }
    for (size_t i = 0; i < job->room_count; i++) {
        furnish(job, job->rooms[i], job->kinds[i]);
        if (!job->kinds[i]->open || !i)
            covered[count++] = wg_rect_round(job->rooms[i], 1);
        else
            WG_EACH_TILE (job->rooms[i], u, v)
                town->building[cell_at(job, u, v)] = 0;
    }
    return wg_roof_house(town, house, covered, count < job->room_count ? count : 0);
}

static void hollow_tower(const home *job)
{
    wg_town *town = job->town;
    const wg_house *tower = job->house;
    wg_rect rect = wg_plot_rect(&tower->plot);
    paint(job, (wg_rect){1, 1, tower->plot.width - 2, tower->plot.depth - 2}, job->lot->floor);
    town->build->tile[wg_town_cell(town, tower->door)] = town->kit->door;
    town->build->flags[wg_town_cell(town, tower->door)] |= WG_KEPT;
    WG_EACH_TILE (rect, x, y)
        town->building[wg_cell(town->build, x, y)] = tower->id;
}

static void furnish_market(home *job)
{
    wg_rect rect = {0, 0, job->house->plot.width, job->house->plot.depth};
    wg_room_kind kind = job->lot->rooms.items[0];
    WG_EACH_TILE (rect, u, v)
        job->town->build->flags[cell_at(job, u, v)] = WG_WAY | WG_IN_PIECE; /* not kept clear */
    if (kind.floor)
        paint(job, rect, kind.floor);
    kind.open = true;
    furnish(job, rect, &kind);
}

bool wg_finish_house(wg_town *town, const wg_house *house)
{
    home job;
    job.town = town, job.house = house, job.lot = house->piece->lot;
    job.random = wg_random_from(wg_seed_item(house->seed, 0));
    job.room_count = job.wall_count = 0;
    if (job.lot->part == WG_AS_MARKET)
        furnish_market(&job);
    if (job.lot->part == WG_AS_TOWER && house->id)
        hollow_tower(&job);
    return house->door.x && !house->piece->shape.cells ? finish_rooms(&job)
                                                       : wg_roof_house(town, house, NULL, 0);
}

bool wg_finish_houses(wg_town *town)
{
    enum { STEPS_TO_HOUSE = 64 };
    for (size_t i = 0; i < town->houses.count; i++)
        if (!wg_finish_house(town, &town->houses.items[i]) ||
            !wg_keep_going(town->context, (i + 1) * STEPS_TO_HOUSE - 1))
            return false;
    return true;
}
