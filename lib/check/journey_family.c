/* The journey through a network, and the places and routes of a planet. */
#include "check/journey.h"

#include "base/sort.h"
#include "world/journey.h"
#include "world/overworld.h"
#include "world/pin.h"

#include "base/format.h"
#include <string.h>

typedef struct journey {
    wg_network network;
    const wg_str *role;
    const uint32_t *depth, *graded, *difficulty;
    wg_map pinned; /* difficulties that the user has set, which are theirs to judge */
    wg_str start, field, lair, boss;
    uint32_t start_row, deepest;
} journey;

static bool verify_roles(wg_context *context, journey *trip)
{
    const uint32_t *id = trip->network.id;
    trip->start_row = WG_NONE;
    for (uint32_t node = 0; node < trip->network.node_count; node++) {
        wg_str role = trip->role[node];
        if (role == trip->start && trip->start_row != WG_NONE)
            return wg_broken(context, "nodes %u and %u are both the start", id[trip->start_row],
                             id[node]);
        if (role == trip->start)
            trip->start_row = node;
        else if (role != trip->field && role != trip->lair && role != trip->boss)
            return wg_broken(context, "node %u has no known role", id[node]);
    }
    return trip->start_row != WG_NONE || wg_broken(context, "no node is the start");
}

/* Depths are hops exactly if no link skips one, and every node but the start has a step back. */
static bool verify_depths(wg_context *context, journey *trip)
{
    const wg_network *network = &trip->network;
    const uint32_t *depth = trip->depth;
    bool *leads_back = WG_NEW(context, bool, network->node_count);
    if (!leads_back)
        return false;
    for (size_t link = 0; link < network->link_count; link++) {
        uint32_t a = network->a[link], b = network->b[link];
        uint32_t near = depth[a] < depth[b] ? a : b, far = a ^ b ^ near;
        if (depth[far] - depth[near] > 1)
            return wg_broken(context, "node %u has depth %u, but is linked to node %u of depth %u",
                             network->id[far], depth[far], network->id[near], depth[near]);
        leads_back[far] |= depth[far] != depth[near];
    }
    for (uint32_t node = 0; node < network->node_count; node++) {
        if (node == trip->start_row ? depth[node] != 0 : !leads_back[node])
            return wg_broken(context, "node %u is not %u hops from the start", network->id[node],
                             depth[node]);
        trip->deepest = WG_MAX(trip->deepest, depth[node]);
    }
    return true;
}

static bool is_open_country(const journey *trip, size_t node)
{
    return trip->role[node] == trip->field || trip->role[node] == trip->start;
}

static bool is_pinned(const journey *trip, size_t node)
{
    return wg_map_get(&trip->pinned, trip->network.id[node]) != WG_NONE;
}

static bool verify_range(wg_context *context, const journey *trip, wg_range range)
{
    const wg_network *network = &trip->network;
    const uint32_t *difficulty = trip->difficulty;
    uint32_t low = (uint32_t)range.low, high = (uint32_t)range.high, hardest = 0;
    for (size_t node = 0; node < network->node_count; node++) {
        if ((difficulty[node] < low || difficulty[node] > high) && !is_pinned(trip, node))
            return wg_broken(context, "node %u has difficulty %u, outside %u..%u",
                             network->id[node], difficulty[node], low, high);
        hardest = WG_MAX(hardest, difficulty[node]);
    }
    if ((difficulty[trip->start_row] != low && !is_pinned(trip, trip->start_row)) ||
        (network->node_count > 1 && hardest != high && !trip->pinned.count))
        return wg_broken(context, "difficulty runs from %u to %u, not over %u..%u",
                         difficulty[trip->start_row], hardest, low, high);
    return true;
}

/* Nodes are met in order of the keys that they need, if that is not NULL, and then of depth. */
static bool verify_rise(wg_context *context, const journey *trip, const uint32_t *keys_needed,
                        uint32_t high)
{
    size_t count = trip->network.node_count;
    uint64_t *turn = WG_NEW(context, uint64_t, count);
    uint32_t *order = WG_NEW(context, uint32_t, count);
    if (!turn || !order)
        return false;
    for (uint32_t node = 0; node < count; node++) {
        turn[node] = (uint64_t)(keys_needed ? keys_needed[node] : 0) << 32 | trip->graded[node];
        order[node] = node;
    }
    if (!wg_sort(context, turn, order, count))
        return false;
    uint32_t field = 0; /* the hardest node outside lairs that is met no later */
    for (size_t rank = 0, ahead = 0; rank < count; rank++) {
        for (; ahead < count && turn[ahead] == turn[rank]; ahead++)
            if (is_open_country(trip, order[ahead]) && !is_pinned(trip, order[ahead]))
                field = WG_MAX(field, trip->difficulty[order[ahead]]);
        uint32_t node = order[rank];
        if (is_pinned(trip, node))
            continue;
        if (trip->difficulty[node] < field)
            return wg_broken(context, "node %u is easier than a node that is met no later",
                             trip->network.id[node]);
        if (!is_open_country(trip, node) && trip->difficulty[node] == field && field < high)
            return wg_broken(context, "node %u is in a lair, but no harder than the field",
                             trip->network.id[node]);
    }
    return true;
}

static bool verify_journey(wg_context *context, const wg_subject *subject)
{
    const wg_world *world = subject->world;
    journey trip = {.start = wg_find_text(world, WG_ROLE_START),
                    .field = wg_find_text(world, WG_ROLE_FIELD),
                    .lair = wg_find_text(world, WG_ROLE_LAIR),
                    .boss = wg_find_text(world, WG_ROLE_BOSS)};
    if (!wg_network_open(context, world, &trip.network))
        return false;
    const wg_table *nodes = trip.network.nodes;
    trip.role = wg_cells_need(context, nodes, "role", WG_STR);
    trip.depth = wg_cells_need(context, nodes, "depth", WG_U32);
    trip.graded = wg_cells(nodes, wg_depth_column(nodes), WG_U32);
    wg_pinned_cells(context, world, "difficulty", &trip.pinned);
    trip.difficulty = wg_cells_need(context, nodes, "difficulty", WG_U32);
    if (!wg_cells_need(context, nodes, "seed", WG_U32) || wg_failed(context) ||
        !verify_roles(context, &trip) || !verify_depths(context, &trip))
        return false;
    wg_range range = {(int)WG_MIN(trip.difficulty[trip.start_row], INT32_MAX), 0};
    for (size_t node = 0; node < nodes->rows; node++)
        range.high = WG_MAX(range.high, (int)WG_MIN(trip.difficulty[node], INT32_MAX));
    if (strcmp(subject->value, "yes") != 0 && !wg_parse_range(subject->value, 0, INT32_MAX, &range))
        return wg_broken(context, "the range of difficulty is not written as A..B");
    wg_print(subject->detail, WG_MESSAGE_SIZE, "from node %u, %u hops deep",
             trip.network.id[trip.start_row], trip.deepest);
    const uint32_t *keys_needed = NULL;
    if (wg_get(world, "promise.lock-order") && !(keys_needed = wg_keys_needed(context, world)))
        return false;
    return verify_range(context, &trip, range) &&
           verify_rise(context, &trip, keys_needed, (uint32_t)range.high);
}

static bool verify_names(wg_context *context, const wg_subject *subject)
{
    const wg_world *world = subject->world;
    const wg_table *nodes = wg_table_need(context, world, "node", "wgen-nodes");
    const uint32_t *id = nodes ? wg_cells_need(context, nodes, "id", WG_U32) : NULL;
    const wg_str *name = id ? wg_cells_need(context, nodes, "name", WG_STR) : NULL;
    bool *taken = WG_NEW(context, bool, world->text_count);
    bool unique = strcmp(subject->value, "given") != 0;
    if (!name || !taken)
        return false;
    for (size_t node = 0; node < nodes->rows; node++) {
        if (!name[node])
            return wg_broken(context, "node %u has no name", id[node]);
        if (taken[name[node]] && unique)
            return wg_broken(context, "node %u is not the first to be called %.80s", id[node],
                             wg_text(world, name[node]));
        taken[name[node]] = true;
    }
    return true;
}

static int64_t count_equal(const wg_table *table, const char *column, const char *text)
{
    const wg_str *cells = wg_cells(table, column, WG_STR);
    wg_str wanted = cells ? wg_find_text(table->world, text) : WG_NONE;
    int64_t count = 0;
    for (size_t row = 0; cells && row < table->rows; row++)
        count += cells[row] == wanted;
    return count;
}

static void state_greatest(wg_facts *facts, const char *key, const wg_table *table,
                           const char *column)
{
    const uint32_t *cells = wg_cells(table, column, WG_U32);
    uint32_t greatest = 0;
    for (size_t row = 0; cells && row < table->rows; row++)
        greatest = WG_MAX(greatest, cells[row]);
    if (cells)
        wg_fact_integer(facts, key, greatest);
}

static bool describe(wg_context *context, const wg_world *world, wg_facts *facts)
{
    (void)context;
    const wg_table *nodes = wg_table_find(world, "node"), *links = wg_table_find(world, "link");
    const uint32_t *id = wg_cells(nodes, "id", WG_U32);
    const wg_str *role = wg_cells(nodes, "role", WG_STR);
    const uint8_t *port = wg_cells(nodes, "port", WG_U8);
    wg_str start = wg_find_text(world, WG_ROLE_START);
    for (size_t node = 0; id && role && node < nodes->rows; node++) {
        if (role[node] == start) {
            wg_fact_integer(facts, "start_node", id[node]);
            break;
        }
    }
    state_greatest(facts, "max_depth", nodes, "depth");
    if (role)
        wg_fact_integer(facts, "lairs", count_equal(nodes, "role", WG_ROLE_BOSS));
    state_greatest(facts, "locks", links, "lock");
    if (port) {
        int64_t ports = 0;
        for (size_t node = 0; node < nodes->rows; node++)
            ports += port[node] != 0;
        wg_fact_integer(facts, "ports", ports);
        wg_fact_integer(facts, "sea_lanes", count_equal(links, "kind", WG_KIND_SEA));
    }
    return true;
}

static const wg_check checks[] = {
    {"journey", "one start; depth is hops from it, and difficulty rises on the way",
     verify_journey},
    {"lairs", "each lair has a boss at its far end, and the rest is connected without them",
     wg_verify_lairs},
    {"locks", "the keys open the locks in order, and no lock can be walked round", wg_verify_locks},
    {"lock-order", "no node is easier than one that takes fewer keys to reach",
     wg_verify_lock_order},
    {"bosses", "no boss has a link out of its lair", wg_verify_bosses},
    {"names", "every node has a name of its own", verify_names},
    {"places", "nodes are on land, and each landmass is an environment with a port",
     wg_verify_places},
    {"routes", "roads keep to land, and ships to the water between ports", wg_verify_routes},
    {"roads", "only ferries cross lakes, and roads go round ice where they can", wg_verify_roads},
    {"round-trip", "a loop of links goes round the world", wg_verify_round_trip},
    {NULL},
};

const wg_family wg_journey_family = {checks, describe};
