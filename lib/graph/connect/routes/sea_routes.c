/* Sea routes.
 *
 * First come those that are settled already: the user's own, and those between the sides of a
 * landmass that no road can join.
 *
 * Then one search spreads from all ports over the ocean. Wherever two ports' waters meet there is a
 * possible route, and such routes never cross. The cheapest that join the network are laid, then
 * more between continents, and last, if no loop goes round the world yet, the cheapest route that
 * closes one. A single route is enough: in a connected network with no such loop every node has a
 * definite count of turns, and any loop round the axis has a route that disagrees with it. */
#include "graph/connect/routes/plan.h"

#include "base/parallel.h"
#include "graph/graph.h"
#include "world/overworld.h"

/* Tolls. Open water costs OCEAN_TOLL, and the rest are added to that. */
#define OCEAN_TOLL 12.0f
#define COAST_TOLL 30.0f    /* beside land */
#define SHOAL_TOLL 10.0f    /* at no depth, and none from SHOAL_DEPTH down */
#define SHOAL_DEPTH 1500.0f /* metres */
#define ICE_TOLL 120.0f
#define REACH_RADIANS 0.8

#define DEAREST_EXTRA (2 * OCEAN_TOLL) /* two radians of open water */
#define ROUTES_APART 0.6 /* between the ports of two routes from shore to shore, in lengths */

enum { CELLS_PER_TASK = 1 << 16, CONTINENT_NODES = 4 /* fewer make an island */ };

typedef struct crossing {
    uint32_t a, b;           /* nodes */
    uint32_t near_a, near_b; /* the cells, side by side, where their waters meet */
    float cost;
    uint32_t earlier; /* the route laid before it between the same environments */
} crossing;

typedef struct sea_router {
    wg_route_plan *plan;
    WG_ARRAY(uint32_t) ports, harbours;
    WG_ARRAY(crossing) crossings;
    uint32_t *order; /* cheapest first */
    WG_ARRAY(crossing) laid;
    wg_map linked;    /* pairs of ports */
    wg_map last_laid; /* by pair of environments */
} sea_router;

static bool set_sea_tolls(wg_context *worker, void *argument, size_t begin, size_t end)
{
    (void)worker;
    const wg_route_plan *plan = argument;
    const wg_geography *ground = plan->ground;
    for (uint32_t cell = (uint32_t)begin; cell < end; cell++) {
        plan->toll[cell] = 0;
        if (ground->element[cell] != WG_OCEAN)
            continue;
        uint32_t around[WG_WAYS];
        bool coast = false;
        wg_terrain_neighbours(&ground->terrain, cell, around);
        for (int way = 0; way < WG_WAYS; way++)
            coast |= ground->element[around[way]] == WG_LAND;
        float shoal = wg_saturate(1 + ground->height[cell] / SHOAL_DEPTH);
        float ice = wg_smoothstep(0, -14, wg_geography_warmth(ground, cell));
        plan->toll[cell] =
            (uint8_t)(OCEAN_TOLL + COAST_TOLL * coast + SHOAL_TOLL * shoal + ICE_TOLL * ice);
    }
    return true;
}

/* A part of the network that no road joins to a port gets one of its own. */
static bool serve_every_part(wg_context *context, wg_route_plan *plan)
{
    size_t count = plan->network.node_count, added;
    uint32_t *part = WG_NEW(context, uint32_t, count);
    if (!part)
        return false;
    int turns;
    for (uint32_t node = 0; node < count; node++)
        part[node] = wg_route_plan_part(plan, node, &turns);
    return wg_add_ports(context, plan->ground, plan->footing, part, count, plan->port, &added) &&
           (!added || wg_set(context, plan->ground->world, "promise.places", "given"));
}

/* WG_NONE on failure. */
static uint32_t harbour_of(wg_context *context, const wg_route_plan *plan, uint32_t node)
{
    uint32_t cell = plan->footing[node].cell, harbour = wg_geography_harbour(plan->ground, cell);
    return harbour == WG_NONE || plan->ground->element[cell] == WG_OCEAN
               ? wg_geography_nearest(context, plan->ground, WG_OCEAN, cell)
               : harbour;
}

static bool sail_between(wg_context *context, wg_route_plan *plan, uint32_t a, uint32_t b)
{
    uint32_t from = harbour_of(context, plan, a), to = harbour_of(context, plan, b);
    plan->path.count = 0;
    return !wg_failed(context) &&
           wg_find_path(context, &plan->search, to, from, OCEAN_TOLL, &plan->path) &&
           wg_route_plan_write_route(context, plan, a, b, REACH_RADIANS);
}

/* Their ends are ports, wherever they stand. */
static bool find_given_ports(wg_context *context, wg_route_plan *plan)
{
    const wg_network *network = &plan->network;
    wg_str by_sea = wg_find_text(plan->ground->world, WG_KIND_SEA);
    bool inland = false;
    for (size_t link = 0; link < network->link_count; link++) {
        uint32_t a = network->a[link], b = network->b[link];
        if (network->kind[link] != by_sea)
            continue;
        if (!plan->ground->has_ocean)
            return wg_fail(context,
                           "link %u-%u is of kind sea, but there is no sea; change its kind",
                           network->id[a], network->id[b]);
        inland |= !plan->port[a] || !plan->port[b];
        plan->port[a] = plan->port[b] = 1;
    }
    return !inland || wg_set(context, plan->ground->world, "promise.places", "given");
}

/* Those within one environment, or else the others. */
static bool lay_given(wg_context *context, wg_route_plan *plan, bool within)
{
    const wg_network *network = &plan->network;
    wg_str by_sea = wg_find_text(plan->ground->world, WG_KIND_SEA);
    for (size_t link = 0; link < network->link_count; link++)
        if (network->kind[link] == by_sea &&
            (network->env[network->a[link]] == network->env[network->b[link]]) == within &&
            !wg_route_plan_keep_route(context, plan, network->a[link], network->b[link]) &&
            !sail_between(context, plan, network->a[link], network->b[link]))
            return false;
    return true;
}

static bool is_cut(const wg_route_plan *plan, uint32_t a, uint32_t b)
{
    return wg_link_is_cut(&plan->pins, plan->network.id[a], plan->network.id[b]);
}

/* The nearest port that is, or is not, in that part; WG_NONE if there is none. */
static uint32_t nearest_port(const sea_router *sea, uint32_t from, uint32_t part, bool inside,
                             bool abroad)
{
    wg_route_plan *plan = sea->plan;
    uint32_t best = WG_NONE;
    double least = INFINITY;
    for (size_t index = 0; index < sea->ports.count; index++) {
        uint32_t port = sea->ports.items[index];
        int turns;
        if ((!abroad && plan->network.env[port] != plan->network.env[from]) ||
            is_cut(plan, from, port) || (wg_route_plan_part(plan, port, &turns) == part) != inside)
            continue;
        double square = wg_square(plan->footing[from].place, plan->footing[port].place);
        best = square < least ? port : best;
        least = WG_MIN(least, square);
    }
    return best;
}

/* Connects each environment within itself, or if `abroad` the world, whose usual lanes a user may
 * have removed. */
static bool join_shores(wg_context *context, sea_router *sea, bool abroad)
{
    wg_route_plan *plan = sea->plan;
    uint32_t *first = WG_NEW(context, uint32_t, plan->ground->world->text_count); /* rows, from 1 */
    for (size_t index = 0; first && index < sea->ports.count;) {
        uint32_t port = sea->ports.items[index],
                 *home = &first[abroad ? 0 : plan->network.env[port]];
        int turns;
        *home = *home ? *home : port + 1;
        uint32_t part = wg_route_plan_part(plan, port, &turns);
        if (part == wg_route_plan_part(plan, *home - 1, &turns)) {
            index++;
            continue;
        }
        uint32_t there = nearest_port(sea, port, part, false, abroad);
        if (there == WG_NONE)
            return wg_fail_unmet(
                context, "every lane from node %u to the rest of the network has been removed",
                plan->network.id[port]);
        uint32_t here = nearest_port(sea, there, part, true, abroad);
        crossing route = {WG_MIN(here, there), WG_MAX(here, there)};
        if (!sail_between(context, plan, route.a, route.b) ||
            !wg_map_put(context, &sea->linked, wg_pair_key(here, there), 1) ||
            !WG_PUSH(context, sea->laid, route))
            return false;
    }
    return first != NULL;
}

static bool list_ports(wg_context *context, sea_router *sea)
{
    wg_route_plan *plan = sea->plan;
    const wg_network *network = &plan->network;
    for (uint32_t node = 0; node < network->node_count; node++) {
        if (!plan->port[node])
            continue;
        uint32_t harbour = harbour_of(context, plan, node);
        if (harbour == WG_NONE || !WG_PUSH(context, sea->ports, node) ||
            !WG_PUSH(context, sea->harbours, harbour))
            return false;
    }
    for (size_t link = 0; link < network->link_count; link++) {
        uint32_t a = network->a[link], b = network->b[link];
        if (plan->port[a] && plan->port[b] &&
            !wg_map_put(context, &sea->linked, wg_pair_key(a, b), 1))
            return false;
    }
    return true;
}

/* Keeps the cheapest meeting of two ports on each face, so that a route can be had either way
 * round the world. */
static bool propose(wg_context *context, sea_router *sea, wg_map *known, crossing meeting)
{
    if (is_cut(sea->plan, meeting.a, meeting.b))
        return true;
    if (meeting.a > meeting.b)
        meeting = (crossing){meeting.b, meeting.a, meeting.near_b, meeting.near_a, meeting.cost};
    const wg_cube *cube = sea->plan->ground->terrain.cube;
    uint64_t face = cube ? meeting.near_a / cube->face_cells : 0;
    uint64_t key = wg_pair_key(meeting.a, meeting.b) | face << 61;
    uint32_t index = wg_map_get(known, key);
    if (index == WG_NONE)
        return wg_map_put(context, known, key, (uint32_t)sea->crossings.count) &&
               WG_PUSH(context, sea->crossings, meeting);
    if (meeting.cost < sea->crossings.items[index].cost)
        sea->crossings.items[index] = meeting;
    return true;
}

static bool find_meetings(wg_context *context, sea_router *sea, const uint32_t *owner)
{
    const wg_terrain *terrain = &sea->plan->ground->terrain;
    const uint32_t *port = sea->ports.items;
    const float *cost = sea->plan->search.cost;
    if (!port)
        return true;
    wg_map known = {0};
    for (uint32_t index = 0; index < sea->ports.count; index++) {
        uint32_t cell = sea->harbours.items[index];
        if (owner[cell] != index &&
            !propose(context, sea, &known, (crossing){port[owner[cell]], port[index], cell, cell}))
            return false;
    }
    for (uint32_t cell = 0; cell < terrain->cells; cell++) {
        if (!wg_keep_going(context, cell))
            return false;
        if (owner[cell] == WG_NONE)
            continue;
        uint32_t sides[WG_WAYS];
        wg_terrain_neighbours(terrain, cell, sides);
        for (int side = 0; side < WG_SIDE_WAYS; side++) {
            uint32_t other = sides[side];
            if (other > cell && owner[other] != WG_NONE && owner[other] != owner[cell] &&
                !propose(context, sea, &known,
                         (crossing){port[owner[cell]], port[owner[other]], cell, other,
                                    cost[cell] + cost[other]}))
                return false;
        }
    }
    return true;
}

static bool list_crossings(wg_context *context, sea_router *sea)
{
    wg_route_plan *plan = sea->plan;
    uint32_t cells = plan->ground->terrain.cells, *owner = WG_NEW(context, uint32_t, cells);
    if (!owner ||
        !wg_spread_paths(context, &plan->search, sea->harbours.items, sea->harbours.count, owner) ||
        !find_meetings(context, sea, owner))
        return false;
    wg_release(context, owner);
    uint64_t *keys = WG_NEW(context, uint64_t, sea->crossings.count);
    sea->order = WG_NEW(context, uint32_t, sea->crossings.count);
    if (!keys || !sea->order)
        return false;
    for (uint32_t index = 0; index < sea->crossings.count; index++) {
        keys[index] = wg_float_key(sea->crossings.items[index].cost);
        sea->order[index] = index;
    }
    return wg_sort(context, keys, sea->order, sea->crossings.count);
}

/* Puts the route's cells, from a to b, in plan->path. */
static bool trace(wg_context *context, wg_route_plan *plan, const crossing *route)
{
    wg_cell_path *path = &plan->path;
    path->count = 0;
    if (!wg_trace_path(context, &plan->search, route->near_a, path))
        return false;
    for (size_t low = 0, high = path->count - 1; low < high; low++, high--) {
        uint32_t cell = path->items[low];
        path->items[low] = path->items[high];
        path->items[high] = cell;
    }
    return route->near_a == route->near_b ||
           wg_trace_path(context, &plan->search, route->near_b, path);
}

static uint64_t shores_key(const sea_router *sea, const crossing *route)
{
    return wg_pair_key(sea->plan->network.env[route->a], sea->plan->network.env[route->b]);
}

static bool is_linked(const sea_router *sea, const crossing *route)
{
    return wg_map_get(&sea->linked, wg_pair_key(route->a, route->b)) != WG_NONE;
}

static bool lay(wg_context *context, sea_router *sea, uint32_t index)
{
    crossing *route = &sea->crossings.items[index];
    route->earlier = wg_map_get(&sea->last_laid, shores_key(sea, route));
    return trace(context, sea->plan, route) &&
           wg_route_plan_write_route(context, sea->plan, route->a, route->b, REACH_RADIANS) &&
           wg_map_put(context, &sea->linked, wg_pair_key(route->a, route->b), 1) &&
           wg_map_put(context, &sea->last_laid, shores_key(sea, route), index) &&
           WG_PUSH(context, sea->laid, *route);
}

static bool join_parts(wg_context *context, sea_router *sea)
{
    for (size_t rank = 0; rank < sea->crossings.count; rank++) {
        const crossing *route = &sea->crossings.items[sea->order[rank]];
        int turns;
        uint32_t part = wg_route_plan_part(sea->plan, route->a, &turns);
        if (part == wg_route_plan_part(sea->plan, route->b, &turns))
            continue;
        if (!lay(context, sea, sea->order[rank]))
            return false;
    }
    return true;
}

/* Whether its shores have fewer than `gates` routes, and none that makes this one needless. */
static bool is_wanted(const sea_router *sea, const crossing *route, int gates)
{
    const wg_footing *at = sea->plan->footing;
    const wg_terrain *terrain = &sea->plan->ground->terrain;
    double apart =
        ROUTES_APART * wg_terrain_length(terrain, at[route->a].place, at[route->b].place);
    int count = 0;
    for (uint32_t index = wg_map_get(&sea->last_laid, shores_key(sea, route)); index != WG_NONE;
         index = sea->crossings.items[index].earlier) {
        const uint32_t ends[2] = {sea->crossings.items[index].a, sea->crossings.items[index].b};
        for (int end = 0; end < 2; end++)
            if (wg_terrain_length(terrain, at[ends[end]].place, at[route->a].place) <= apart ||
                wg_terrain_length(terrain, at[ends[end]].place, at[route->b].place) <= apart)
                return false;
        count++;
    }
    return count < gates && route->cost <= DEAREST_EXTRA * sea->plan->ground->radian;
}

static bool join_continents(wg_context *context, sea_router *sea, int gates)
{
    const wg_network *network = &sea->plan->network;
    uint32_t *size = WG_NEW(context, uint32_t, sea->plan->ground->world->text_count);
    if (!size)
        return false;
    for (size_t node = 0; node < network->node_count; node++)
        size[network->env[node]]++;
    for (size_t rank = 0; rank < sea->crossings.count; rank++) {
        const crossing *route = &sea->crossings.items[sea->order[rank]];
        wg_str from = network->env[route->a], to = network->env[route->b];
        if (from == to || is_linked(sea, route))
            continue;
        bool continents = WG_MIN(size[from], size[to]) >= CONTINENT_NODES;
        if ((gates < 0 || (continents && is_wanted(sea, route, gates))) &&
            !lay(context, sea, sea->order[rank]))
            return false;
    }
    return true;
}

static int turns_along_path(const wg_route_plan *plan, const crossing *route)
{
    wg_fix last = plan->network.x[route->a];
    int turns = 0;
    for (size_t index = 0; index < plan->path.count; index++) {
        const wg_terrain *terrain = &plan->ground->terrain;
        wg_fix next, latitude;
        wg_terrain_position(terrain, wg_terrain_centre(terrain, plan->path.items[index]), &next,
                            &latitude);
        turns += wg_date_line_turns(last, next);
        last = next;
    }
    return turns + wg_date_line_turns(last, plan->network.x[route->b]);
}

/* Lanes whose plain arcs go the same way round come first: then the links alone show the loop. */
static bool close_the_circle(wg_context *context, sea_router *sea, bool like_its_arc)
{
    wg_route_plan *plan = sea->plan;
    for (size_t rank = 0; rank < sea->crossings.count && !plan->goes_round; rank++) {
        const crossing *route = &sea->crossings.items[sea->order[rank]];
        int to_a, to_b;
        wg_route_plan_part(plan, route->a, &to_a);
        wg_route_plan_part(plan, route->b, &to_b);
        int arc = wg_date_line_turns(plan->network.x[route->a], plan->network.x[route->b]);
        if (is_linked(sea, route) || (like_its_arc && to_a + arc == to_b))
            continue;
        if (!wg_progress(context, NULL, 0, 0) || !trace(context, plan, route))
            return false;
        int turns = turns_along_path(plan, route);
        if (to_a + turns != to_b && !lay(context, sea, sea->order[rank]))
            return false;
    }
    return true;
}

static bool write_links(wg_context *context, const sea_router *sea)
{
    const wg_network *network = &sea->plan->network;
    wg_table *links = network->links;
    size_t first = links->rows;
    wg_str by_sea = wg_intern(context, links->world, WG_KIND_SEA);
    if (!wg_table_resize(context, links, first + sea->laid.count))
        return false;
    uint32_t *a = wg_cells(links, "a", WG_U32), *b = wg_cells(links, "b", WG_U32);
    wg_str *kind = wg_cells(links, "kind", WG_STR);
    if (!kind)
        kind = wg_column_new(context, links, "kind", WG_STR);
    for (size_t index = 0; kind && index < sea->laid.count; index++) {
        const crossing *route = &sea->laid.items[index];
        a[first + index] = network->id[route->a];
        b[first + index] = network->id[route->b];
        kind[first + index] = by_sea;
    }
    return !wg_failed(context);
}

bool wg_lay_sea_routes(wg_context *context, wg_route_plan *plan, int gates)
{
    const wg_terrain *terrain = &plan->ground->terrain;
    sea_router sea = {.plan = plan};
    if (!find_given_ports(context, plan))
        return false;
    return !plan->ground->has_ocean ||
           (wg_parallel(context, terrain->cells, CELLS_PER_TASK, set_sea_tolls, plan) &&
            serve_every_part(context, plan) && list_ports(context, &sea) &&
            lay_given(context, plan, true) && join_shores(context, &sea, false) &&
            lay_given(context, plan, false) && list_crossings(context, &sea) &&
            join_parts(context, &sea) && join_continents(context, &sea, gates) &&
            (!terrain->cube ||
             (close_the_circle(context, &sea, true) && close_the_circle(context, &sea, false))) &&
            (!plan->pins.cuts.count || join_shores(context, &sea, true)) &&
            write_links(context, &sea));
}
