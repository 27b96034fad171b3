/* Finds ways to the streets from what stands apart: farms, mills, and streets that are cut off. */
#include "base/sort.h"
#include "level/streets/town.h"
#include "space/grid.h"

#include <stdlib.h>

enum { LEAST_REACH = 40 }; /* tiles each way: of the window that is searched */
enum { STEP = 10, SLANT = 14, BEND = 5, BRIDGE = 30, TRESPASS = 9, ROUGHNESS = 7, SMOOTHING = 4 };

typedef struct search {
    wg_town *town;
    const uint32_t *network; /* by tile: its part of the streets; NULL if they are all one */
    uint32_t wanted;
    bool to_road, by_sea;
    wg_spot from, goal;
    int reach, side;
    uint16_t *cost; /* by place in the window: 1 more than the best so far; 0 if not reached */
    uint8_t *heading;
    bool *is_done;
    wg_heap heap;
} search;

static bool is_goal(const search *job, wg_spot at)
{
    const wg_town *town = job->town;
    if (wg_use_at(town, at) != WG_USE_STREET)
        return false;
    size_t cell = wg_town_cell(town, at);
    wg_street_rank rank = town->streets.items[town->street[cell] - 1].rank;
    if (job->to_road && rank != WG_RANK_ROAD && rank != WG_RANK_MAIN)
        return false;
    return (job->by_sea || !(town->build->flags[cell] & WG_WET)) &&
           (!job->network || job->network[cell] == job->wanted);
}

/* A track is two tiles wide: that at its point, and those to the right and below. */
static unsigned uses_under(const wg_town *town, wg_spot at)
{
    if (wg_use_at(town, at) == WG_USE_BORDER)
        return 1U << WG_USE_BORDER;
    const uint8_t *use = town->use + wg_town_cell(town, at);
    return 1U << use[0] | 1U << use[1] | 1U << use[town->width] | 1U << use[town->width + 1];
}

static wg_pair point_of(wg_spot at)
{
    return (wg_pair){at.x + 0.9, at.y + 0.9};
}

static void aim(search *job)
{
    const wg_town *town = job->town;
    int least = INT32_MAX;
    job->goal = wg_tile_of(town->centre);
    for (size_t i = 0; i < town->points.count; i += 3) {
        wg_spot at = wg_tile_of(town->points.items[i]);
        int x = at.x - job->from.x, y = at.y - job->from.y;
        if (x * x + y * y < least && is_goal(job, at) &&
            (!town->walled || wg_is_within(town, at) == wg_is_within(town, job->from)))
            least = x * x + y * y, job->goal = at;
    }
    job->reach =
        LEAST_REACH + WG_MAX(abs(job->goal.x - job->from.x), abs(job->goal.y - job->from.y));
    job->side = 2 * job->reach + 1;
}

static wg_spot spot_of(const search *job, uint32_t place)
{
    return (wg_spot){job->from.x + (int)place % job->side - job->reach,
                     job->from.y + (int)place / job->side - job->reach};
}

/* A bridge is straight, and along a row or a column. */
static bool spread(search *job, uint32_t place)
{
    const unsigned dry = 1U << WG_USE_FREE | 1U << WG_USE_STREET | 1U << WG_USE_FIELD;
    const unsigned river = 1U << WG_USE_RIVER | (unsigned)job->by_sea << WG_USE_SEA;
    wg_spot from = spot_of(job, place);
    bool afloat = uses_under(job->town, from) & river;
    for (int heading = 0; heading < 8; heading++) {
        wg_spot to = {from.x + wg_heading_x[heading], from.y + wg_heading_y[heading]};
        if (abs(to.x - job->from.x) > job->reach || abs(to.y - job->from.y) > job->reach)
            continue;
        uint32_t next =
            place + (uint32_t)(wg_heading_y[heading] * job->side + wg_heading_x[heading]);
        if (job->is_done[next])
            continue;
        unsigned uses = uses_under(job->town, to);
        bool turns = heading != job->heading[place];
        if (uses & ~(dry | river) || (afloat && turns && !job->by_sea) ||
            (uses & river && heading % 2))
            continue;
        int cost =
            job->cost[place] + (heading % 2 ? SLANT : STEP) + BEND * turns +
            (uses & river ? BRIDGE : 0) + (uses & 1U << WG_USE_FIELD ? TRESPASS : 0) +
            (int)(wg_mix(job->town->build->seed + (uint64_t)(to.y / 5 * WG_MAX_GRID + to.x / 5)) %
                  ROUGHNESS);
        if (cost > UINT16_MAX || (job->cost[next] && job->cost[next] <= cost))
            continue;
        int x = abs(to.x - job->goal.x), y = abs(to.y - job->goal.y);
        job->cost[next] = (uint16_t)cost, job->heading[next] = (uint8_t)heading;
        if (!wg_heap_push(job->town->context, &job->heap,
                          (uint64_t)(cost + 16 * WG_MAX(x, y) + 6 * WG_MIN(x, y)), next))
            return false;
    }
    return true;
}

/* Eases the corners, wherever all round them is free. */
static void smooth(const wg_town *town, wg_pair *points, size_t count)
{
    for (int pass = 0; pass < SMOOTHING; pass++)
        for (size_t i = 1; i + 1 < count; i++) {
            wg_spot at = wg_tile_of(points[i]);
            if (!(wg_uses_in(town, wg_rect_round((wg_rect){at.x, at.y, 1, 1}, 2)) &
                  ~(1U << WG_USE_FREE | 1U << WG_USE_FIELD)))
                points[i] = (wg_pair){(points[i - 1].x + points[i].x + points[i + 1].x) / 3,
                                      (points[i - 1].y + points[i].y + points[i + 1].y) / 3};
        }
}

/* The course is empty if there is no way. It runs from the street to the start. */
static bool find_way(search *job, wg_trail *course)
{
    enum { VISITS_A_TILE = 120 }; /* of its reach */
    wg_context *context = job->town->context;
    aim(job);
    const uint32_t start = (uint32_t)(job->reach * job->side + job->reach);
    job->cost = WG_NEW(context, uint16_t, (size_t)job->side * (size_t)job->side);
    job->heading = WG_NEW(context, uint8_t, (size_t)job->side * (size_t)job->side);
    job->is_done = WG_NEW(context, bool, (size_t)job->side *(size_t)job->side);
    if (!job->cost || !job->heading || !job->is_done)
        return false;
    job->cost[start] = 1;
    if (!wg_heap_push(context, &job->heap, 0, start))
        return false;
    for (int visits = 0; job->heap.count && visits < VISITS_A_TILE * job->reach; visits++) {
        uint32_t place = wg_heap_pop(&job->heap).item;
        if (job->is_done[place])
            continue;
        job->is_done[place] = true;
        if (!is_goal(job, spot_of(job, place))) {
            if (!spread(job, place))
                return false;
            continue;
        }
        for (;; place -= (uint32_t)(wg_heading_y[job->heading[place]] * job->side +
                                    wg_heading_x[job->heading[place]])) {
            if (!WG_PUSH(context, *course, point_of(spot_of(job, place))))
                return false;
            if (place == start)
                return true;
        }
    }
    return true;
}

/* A track from the sea is a pier as far as the land. */
static void pave_sea(wg_town *town, uint32_t street, const wg_trail *course)
{
    for (size_t i = 0; i < course->count; i++) {
        wg_spot corner = wg_tile_of(course->items[i]);
        wg_rect brush = {corner.x, corner.y, 2, 2};
        WG_EACH_TILE (brush, x, y)
            if (wg_use_at(town, (wg_spot){x, y}) == WG_USE_SEA)
                wg_pave_tile(town, street, (wg_spot){x, y});
    }
}

static uint32_t lay_track(search job, wg_street_rank rank)
{
    wg_town *town = job.town;
    wg_trail course = {0};
    bool found = find_way(&job, &course) && course.count;
    wg_release(town->context, job.heap.items);
    wg_release(town->context, job.cost);
    wg_release(town->context, job.heading);
    wg_release(town->context, job.is_done);
    if (!found)
        return 0;
    smooth(town, course.items, course.count);
    uint32_t street = wg_lay_street(town, rank, 2, course.items, course.count);
    if (street && job.by_sea)
        pave_sea(town, street, &course);
    return street;
}

uint32_t wg_lay_track(wg_town *town, wg_spot from, wg_street_rank rank)
{
    return lay_track((search){town, .from = from}, rank);
}

uint32_t wg_lay_approach(wg_town *town, wg_spot from)
{
    bool by_sea = wg_has_water_near(town, from, 1);
    uint32_t street =
        by_sea ? 0 : lay_track((search){town, .to_road = true, .from = from}, WG_RANK_ROAD);
    if (!street && !wg_failed(town->context))
        street = lay_track((search){town, .from = from}, WG_RANK_ROAD);
    return street || wg_failed(town->context)
               ? street
               : lay_track((search){town, .by_sea = true, .from = from}, WG_RANK_ROAD);
}

static bool label_streets(wg_town *town, uint8_t *mask, uint32_t *network, uint32_t *parts)
{
    const uint8_t is_street[256] = {[WG_USE_STREET] = true};
    return wg_grid_translate(town->context, town->use, is_street, wg_cell_count(town->build->world),
                             mask) &&
           wg_grid_components(town->context, (wg_mask){town->width, town->height, mask}, network,
                              parts);
}

static void take_up(wg_town *town, size_t cell)
{
    wg_build *build = town->build;
    bool wet = build->flags[cell] & WG_WET;
    town->use[cell] = !wet                                            ? WG_USE_FREE
                      : build->tile[cell] == build->kit->passage.dock ? WG_USE_SEA
                                                                      : WG_USE_RIVER;
    town->street[cell] = 0;
    build->tile[cell] = wet ? build->kit->river.shallow : build->kit->background;
    build->flags[cell] &= WG_WET;
}

/* The point of that part of the network which is nearest to the market. */
static bool find_stray(const wg_town *town, const uint32_t *network, uint32_t part, wg_spot *found)
{
    double least = INFINITY;
    for (size_t i = 0; i < town->points.count; i++) {
        wg_spot at = wg_tile_of(town->points.items[i]);
        if (wg_use_at(town, at) == WG_USE_STREET && network[wg_town_cell(town, at)] == part &&
            !(town->build->flags[wg_town_cell(town, at)] & WG_WET) &&
            wg_pair_apart(town->centre, town->points.items[i]) < least)
            least = wg_pair_apart(town->centre, town->points.items[i]), *found = at;
    }
    return least < INFINITY;
}

bool wg_ends_at_water(const wg_town *town, uint32_t street, wg_spot end)
{
    wg_rect round = wg_rect_round((wg_rect){end.x, end.y, 1, 1}, WG_END_REACH + 1);
    if (wg_is_waterfront(town->streets.items[street - 1].rank) ||
        !wg_has_water_near(town, end, WG_END_REACH))
        return false;
    WG_EACH_TILE (round, x, y) {
        size_t cell = wg_town_cell(town, (wg_spot){x, y});
        if (!wg_on_level(town->build, x, y) ||
            (town->street[cell] && town->street[cell] != street) ||
            (town->building[cell] && wg_class_at(town->build, cell) == WG_FLOOR))
            return false;
    }
    return true;
}

/* Whether there is nothing at all round that end, not even the border that a road leaves by. */
static bool leads_nowhere(const wg_town *town, uint32_t id, wg_spot end)
{
    enum { LEAST_ROAD = 10, STUB = 14 }; /* points */
    const wg_street *street = &town->streets.items[id - 1];
    wg_rect round = wg_rect_round((wg_rect){end.x, end.y, 1, 1}, street->width / 2 + 2);
    if (wg_is_waterfront(street->rank) ||
        (street->rank == WG_RANK_ROAD && street->count <= LEAST_ROAD))
        return false;
    /* A stub goes right back to the street that it left. */
    uint32_t parent = street->is_cut && street->count < STUB
                          ? town->street[wg_town_cell(town, street->ends[0])]
                          : id;
    WG_EACH_TILE (round, x, y) {
        wg_use use = wg_use_at(town, (wg_spot){x, y});
        uint32_t other = use == WG_USE_STREET ? town->street[wg_cell(town->build, x, y)] : 0;
        if (use != WG_USE_FREE && (!other || (other != id && other != parent) ||
                                   town->build->flags[wg_cell(town->build, x, y)] & WG_BESIDE))
            return false;
    }
    return true;
}

/* Takes up the street's tiles from one end, for as long as that is faulty. */
static void trim_end(wg_town *town, uint32_t id, int end,
                     bool (*is_faulty)(const wg_town *, uint32_t, wg_spot))
{
    enum { MENDED = 8 }; /* points that share tiles with the last */
    wg_street *street = &town->streets.items[id - 1];
    bool trimmed = false;
    for (; street->count > 1 && is_faulty(town, id, street->ends[end]); trimmed = true) {
        wg_spot at = street->ends[end];
        wg_rect round = wg_grown(town->build, (wg_rect){at.x, at.y, 1, 1}, street->width / 2);
        WG_EACH_TILE (round, x, y)
            if (town->street[wg_cell(town->build, x, y)] == id)
                take_up(town, wg_cell(town->build, x, y));
        street->first += !end;
        street->count--;
        street->is_cut = end;
        street->ends[end] =
            wg_tile_of(town->points.items[street->first + (end ? street->count - 1 : 0)]);
    }
    uint32_t count = trimmed ? WG_MIN(street->count, MENDED) : 0;
    wg_pave_course(town, id, town->points.items + street->first + (end ? street->count - count : 0),
                   count, street->width);
}

bool wg_trim_streets(wg_town *town)
{
    for (uint32_t id = (uint32_t)town->streets.count; id > 0; id--)
        for (int end = 0; end < 2; end++)
            trim_end(town, id, end, leads_nowhere);
    return wg_progress(town->context, NULL, 0, 0);
}

bool wg_join_streets(wg_town *town)
{
    for (uint32_t id = 1; id <= town->streets.count; id++)
        for (int end = 0; end < 2; end++)
            trim_end(town, id, end, wg_ends_at_water);
    size_t cells = wg_cell_count(town->build->world);
    size_t market = wg_town_cell(town, wg_tile_of(town->centre));
    uint32_t *network = town->build->claim, parts = 0;
    uint8_t *mask = WG_NEW(town->context, uint8_t, cells);
    if (!mask || !label_streets(town, mask, network, &parts))
        return false;
    if (!network[market])
        return wg_fail_unlucky(town->build, "the level has no dry ground for a market; raise "
                                            "--size, or lower --sea");
    for (uint32_t part = 1; parts > 1 && part <= parts; part++) {
        wg_spot from;
        if (part != network[market] && find_stray(town, network, part, &from))
            lay_track((search){town, network, network[market], .from = from}, WG_RANK_LANE);
    }
    if (wg_failed(town->context) || (parts > 1 && !label_streets(town, mask, network, &parts)))
        return false;
    for (size_t cell = 0; parts > 1 && cell < cells; cell++)
        if (network[cell] && network[cell] != network[market])
            take_up(town, cell);
    wg_release(town->context, mask);
    return true;
}
