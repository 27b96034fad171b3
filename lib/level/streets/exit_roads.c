/* The start, and the roads from the exits to the town's own. They come last, so that a link that
 * moves or is added changes no plot. */
#include "level/streets/town.h"

/* The exits have brought coves, causeways, gates and piers. */
static void update_uses(wg_town *town)
{
    const wg_build *build = town->build;
    for (size_t cell = 0, cells = wg_cell_count(build->world); cell < cells; cell++) {
        unsigned flags = build->flags[cell];
        wg_use use = town->use[cell];
        if (use != WG_USE_FREE && use != WG_USE_FIELD && !wg_is_water_use(use))
            continue;
        if (flags & WG_GATED)
            use = WG_USE_BUILT;
        else if (flags & WG_WAY || (!(flags & WG_WET) && use != WG_USE_FIELD))
            use = WG_USE_FREE;
        else if (flags & WG_WET && !wg_is_water_use(use))
            use = WG_USE_SEA;
        town->use[cell] = (uint8_t)use;
    }
}

typedef struct naming {
    wg_town *town;
    uint32_t street;
} naming;

static bool takes_in(void *argument, wg_flooded from, wg_flooded to)
{
    const naming *job = argument;
    wg_town *town = job->town;
    size_t cell = wg_flood_cell(&town->build->flood, to);
    (void)from;
    if (town->street[cell] || !(town->build->flags[cell] & WG_WAY) ||
        wg_class_at(town->build, cell) != WG_FLOOR)
        return false;
    town->street[cell] = job->street;
    if (town->use[cell] == WG_USE_FREE)
        town->use[cell] = WG_USE_STREET;
    return true;
}

/* An exit's own stretch is part of its road, or a pier. */
static bool join_exit(wg_town *town, const wg_landing *exit, const wg_way_out *way)
{
    wg_build *build = town->build;
    wg_pair ends[] = {wg_middle_of(exit->step), wg_middle_of(exit->at)};
    if (town->street[wg_town_cell(town, exit->at)])
        return true;
    naming job = {town, wg_lay_approach(town, exit->step)};
    if (!job.street)
        return wg_fail_unlucky(build, "no road leads from the exit to node %u; raise --size",
                               way->to);
    if (way->by_sea || way->by_ferry)
        job.street = wg_add_street(town, WG_RANK_PIER, 2, ends, 2);
    else
        town->streets.items[job.street - 1].ends[1] = exit->at;
    build->flood.width = town->width, build->flood.height = town->height;
    town->street[wg_town_cell(town, exit->at)] = job.street;
    return job.street && wg_flood_source(town->context, &build->flood, exit->at.x, exit->at.y) &&
           wg_flood_spread(town->context, &build->flood, takes_in, &job);
}

/* The exits' own roads, from `first` on, and those that they meet. */
static void mark_ways_out(const wg_town *town, uint32_t first, bool *leads_out)
{
    for (uint32_t id = first; id <= town->streets.count; id++) {
        const wg_street *street = &town->streets.items[id - 1];
        uint32_t met = town->street[wg_town_cell(town, street->ends[0])];
        if (street->rank == WG_RANK_ROAD)
            leads_out[id] = true, leads_out[met] = met != 0;
    }
}

static wg_spot end_of_road(const wg_town *town, int road)
{
    return town->streets.items[town->roads[road].outside - 1].ends[1];
}

/* Of the roads not yet tried, that which ends nearest to a way out; or -1. */
static int next_idle_road(const wg_town *town, const bool *tried, const bool *leads_out)
{
    double least = INFINITY;
    int next = -1;
    for (int road = 0; road < town->road_count; road++) {
        if (tried[road] || leads_out[town->roads[road].outside])
            continue;
        for (uint32_t id = 1; id <= town->streets.count; id++) {
            double apart = wg_pair_apart(wg_middle_of(end_of_road(town, road)),
                                         wg_middle_of(town->streets.items[id - 1].ends[1]));
            if (leads_out[id] && apart < least)
                least = apart, next = road;
        }
    }
    return next;
}

/* A gate's road that no exit has met goes on round the wall, until it meets one that leads out. */
static bool lead_roads_on(wg_town *town, uint32_t first_way_out)
{
    bool tried[WG_MAX_ROADS] = {0};
    bool *leads_out = WG_NEW(town->context, bool, town->streets.count + WG_MAX_ROADS + 1);
    if (!leads_out)
        return false;
    mark_ways_out(town, first_way_out, leads_out);
    for (int road; (road = next_idle_road(town, tried, leads_out)) >= 0;) {
        uint32_t bypass = wg_lay_bypass(town, end_of_road(town, road), leads_out);
        tried[road] = true;
        if (bypass)
            leads_out[bypass] = leads_out[town->roads[road].outside] = true;
    }
    return !wg_failed(town->context);
}

static bool may_start_at(const wg_town *town, wg_spot at)
{
    size_t cell = wg_town_cell(town, at);
    return wg_use_at(town, at) == WG_USE_STREET && !town->build->zone[cell] &&
           wg_class_at(town->build, cell) == WG_FLOOR;
}

/* A town that stands alone is come to by its first road. One where a journey begins is home. */
static bool lay_start(wg_town *town)
{
    enum { INSET = 6 }; /* points from the road's end */
    const wg_trail *road = &town->roads[0].course;
    wg_spot at = {town->market.left, town->market.top};
    if (!town->build->params->brief && town->road_count && road->count > INSET)
        at = wg_tile_of(road->items[road->count - INSET]);
    for (size_t i = 0; i < town->points.count && !may_start_at(town, at); i++)
        at = wg_tile_of(town->points.items[i]);
    town->build->landings.items[0] = (wg_landing){at, at, WG_NO_SIDE};
    return may_start_at(town, at) ||
           wg_fail_unlucky(town->build, "the town has no street to start on; raise --size");
}

/* No later pool or cove may lie at the end of a street. */
static void keep_ends_dry(const wg_town *town)
{
    wg_build *build = town->build;
    for (size_t i = 0; i < 2 * town->streets.count; i++) {
        wg_spot end = town->streets.items[i / 2].ends[i % 2];
        wg_rect round = wg_grown(build, (wg_rect){end.x, end.y, 1, 1}, WG_END_REACH);
        WG_EACH_TILE (round, x, y)
            if (!build->zone[wg_cell(build, x, y)] &&
                town->use[wg_cell(build, x, y)] != WG_USE_BORDER)
                build->flags[wg_cell(build, x, y)] |= WG_KEPT;
    }
}

bool wg_lay_exit_roads(wg_town *town)
{
    wg_build *build = town->build;
    const wg_brief *brief = build->params->brief;
    keep_ends_dry(town);
    if (wg_has_own_start(build) && !lay_start(town))
        return false;
    if (!brief)
        return true;
    build->harbour = town->quay;
    if (!wg_lay_exits(build))
        return false;
    update_uses(town);
    uint32_t first_way_out = (uint32_t)town->streets.count + 1;
    for (size_t i = 0; i < brief->way_count; i++)
        if (!join_exit(town, &build->landings.items[i + 1], &brief->ways[i]))
            return false;
    return !town->walled || lead_roads_on(town, first_way_out);
}
