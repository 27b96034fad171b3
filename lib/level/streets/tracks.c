/* Finds ways to the streets from what stands apart: farms, mills, and streets that are cut off. */
#include "base/sort.h"
#include "level/streets/town.h"

#include <stdlib.h>

enum { LEAST_REACH = 40 }; /* tiles each way: of the window that is searched */
enum { SMOOTHING = 4 };    /* passes */
enum { VERGE = 7 };        /* tiles along the border, where a road would look hemmed in */
/* The costs of a step. */
enum { STEP = 10, SLANT = 14, BEND = 5, BRIDGE = 30, TRESPASS = 6, ON_VERGE = 14, ROUGHNESS = 7 };

typedef struct search {
    wg_town *town;
    const uint32_t *network; /* by tile: its part of the streets; NULL if they are all one */
    uint32_t wanted;
    const bool *leads_out; /* by street; if given, the way is to one of those, round the town */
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
    if ((job->to_road && rank != WG_RANK_ROAD && rank != WG_RANK_MAIN) ||
        (job->leads_out && !job->leads_out[town->street[cell]]))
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

/* For the nearest street; but a road from the border makes for the town, and not along the verge.
 */
static void aim(search *job)
{
    enum { INWARD_REACH = 28 }; /* tiles from the border */
    const double inward = job->to_road ? 0.7 : 0;
    const wg_town *town = job->town;
    double least = INFINITY;
    job->goal = wg_tile_of(town->centre);
    for (size_t i = 0; i < town->points.count; i += 3) {
        wg_spot at = wg_tile_of(town->points.items[i]);
        int inset = WG_MIN(WG_MIN(at.x, town->width - at.x), WG_MIN(at.y, town->height - at.y));
        double cost = wg_pair_apart(wg_middle_of(at), wg_middle_of(job->from)) -
                      inward * WG_MIN(inset, INWARD_REACH);
        if (cost < least && is_goal(job, at) &&
            (!town->walled || wg_is_within(town, at) == wg_is_within(town, job->from)))
            least = cost, job->goal = at;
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

/* A street that is there already is the easiest going. */
static int ground_cost(const wg_town *town, wg_spot at, unsigned uses)
{
    enum { PATCH = 5 }; /* tiles that are as rough as each other */
    if (uses == 1U << WG_USE_STREET)
        return 0;
    uint64_t patch = (uint64_t)(at.y / PATCH) * WG_MAX_GRID + (uint64_t)(at.x / PATCH);
    bool on_verge = !wg_rect_holds(wg_rect_round(wg_whole_level(town->build), -VERGE), at);
    return (uses & 1U << WG_USE_FIELD ? TRESPASS : 0) + ON_VERGE * on_verge +
           (int)(wg_mix(town->build->seed + patch) % ROUGHNESS);
}

/* A bridge is straight, and along a row or a column. The longer the search has run, the less it
 * minds what a way has cost, and the more how far it has still to go. */
static bool spread(search *job, uint32_t place, int visits)
{
    enum { PATIENCE = 160 /* visits */, WHOLE = 1 << 8, LEAST_CARE = WHOLE / 4 };
    int care = WG_MAX(WHOLE * PATIENCE / (PATIENCE + visits), LEAST_CARE);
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
            (uses & river && heading % 2) || (job->leads_out && wg_is_within(job->town, to)))
            continue;
        int cost = job->cost[place] + (heading % 2 ? SLANT : STEP) + BEND * turns +
                   (uses & river ? BRIDGE : 0) + ground_cost(job->town, to, uses);
        if (cost > UINT16_MAX || (job->cost[next] && job->cost[next] <= cost))
            continue;
        int x = abs(to.x - job->goal.x), y = abs(to.y - job->goal.y);
        job->cost[next] = (uint16_t)cost, job->heading[next] = (uint8_t)heading;
        if (!wg_heap_push(job->town->context, &job->heap,
                          (uint64_t)(cost * care / WHOLE + 16 * WG_MAX(x, y) + 6 * WG_MIN(x, y)),
                          next))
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
            if (!spread(job, place, visits))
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

uint32_t wg_lay_joining_lane(wg_town *town, wg_spot from, const uint32_t *network, uint32_t part)
{
    return lay_track((search){town, network, part, .from = from}, WG_RANK_LANE);
}

uint32_t wg_lay_bypass(wg_town *town, wg_spot from, const bool *leads_out)
{
    return lay_track((search){town, .leads_out = leads_out, .from = from}, WG_RANK_ROAD);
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
