#include "graph/connect/journey/passes.h"

#include "base/random.h"
#include "world/journey.h"

#include <string.h>

enum {
    LAIR_SHARE = 8, /* a lair is as hard as the field this part of the greatest depth further on */
    LOOK_AHEAD = 8  /* nodes in the queue whose links are fetched early */
};

void wg_journey_defaults(wg_journey_params *params)
{
    *params = (wg_journey_params){.difficulty = {1, 20}, .lairs = 1, .lair_size = {2, 5}};
}

static bool number_environments(wg_context *context, wg_journey *journey)
{
    const wg_network *network = &journey->network;
    uint32_t *number = WG_NEW(context, uint32_t, journey->world->text_count);
    size_t most = WG_MIN(network->node_count, journey->world->text_count);
    journey->env = WG_NEW(context, uint32_t, network->node_count);
    journey->env_size = WG_NEW(context, uint32_t, most);
    journey->env_node = WG_NEW(context, uint32_t, most);
    if (!number || !journey->env || !journey->env_size || !journey->env_node)
        return false;
    for (uint32_t node = 0; node < network->node_count; node++) {
        wg_str name = network->env[node];
        if (!number[name]) {
            journey->env_node[journey->env_count] = node;
            number[name] = ++journey->env_count;
        }
        journey->env[node] = number[name] - 1;
        journey->env_size[journey->env[node]]++;
    }
    wg_release(context, number);
    return true;
}

/* The node furthest towards a corner that the seed picks, or on a planet such a port. */
static uint32_t remote_node(const wg_journey *journey, uint32_t env)
{
    const wg_network *network = &journey->network;
    const uint8_t *port = wg_cells(network->nodes, "port", WG_U8);
    uint64_t corner = wg_seed_name(journey->seed, "start");
    wg_fix across = corner & 1 ? 1 : -1, down = corner & 2 ? 1 : -1, furthest = INT64_MIN;
    uint32_t best = 0;
    for (uint32_t node = 0; node < network->node_count; node++) {
        if (env != WG_NONE && journey->env[node] != env)
            continue;
        wg_fix reach = across * network->x[node] + down * network->y[node];
        if (port && port[node])
            reach += 4 * WG_FIX_LIMIT;
        if (reach > furthest) {
            furthest = reach;
            best = node;
        }
    }
    return best;
}

static uint32_t largest_environment(const wg_journey *journey)
{
    uint32_t largest = 0;
    for (uint32_t env = 1; env < journey->env_count; env++)
        if (journey->env_size[env] > journey->env_size[largest])
            largest = env;
    return largest;
}

static uint32_t first_with(const wg_str *cells, size_t count, wg_str wanted)
{
    for (uint32_t row = 0; cells && row < count; row++)
        if (cells[row] == wanted)
            return row;
    return WG_NONE;
}

static bool choose_start(wg_context *context, wg_journey *journey)
{
    const wg_network *network = &journey->network;
    const char *wanted = journey->params->start;
    if (!wanted) {
        bool planet = journey->world->space.kind == WG_CUBE;
        journey->start = remote_node(journey, planet ? largest_environment(journey) : WG_NONE);
        return true;
    }
    int64_t id;
    if (wg_parse_integer(wanted, 0, UINT32_MAX, &id)) {
        journey->start = wg_id_row(&network->index, (uint32_t)id);
        if (journey->start != WG_NONE)
            return true;
    }
    wg_str text = wg_find_text(journey->world, wanted);
    uint32_t member = first_with(network->env, network->node_count, text);
    const wg_str *names = wg_cells(network->nodes, "name", WG_STR);
    journey->start = member != WG_NONE ? remote_node(journey, journey->env[member])
                                       : first_with(names, network->node_count, text);
    journey->start_by_name = member == WG_NONE;
    if (journey->start == WG_NONE)
        return wg_fail(context,
                       "--start %s: no node or environment is called that; give an id such as %u, "
                       "or a value of the column env or name",
                       wanted, network->id[0]);
    return true;
}

static bool measure_depths(wg_context *context, wg_journey *journey)
{
    size_t count = journey->network.node_count, reached = 0;
    const uint32_t *first = journey->around.first, *beside = journey->around.node;
    uint32_t *queue = journey->by_depth, *depth = journey->depth;
    memset(depth, 0xff, count * sizeof *depth);
    depth[journey->start] = 0;
    queue[reached++] = journey->start;
    for (size_t next = 0; next < reached; next++) {
        if (next + 2 * LOOK_AHEAD < reached) {
            __builtin_prefetch(&first[queue[next + 2 * LOOK_AHEAD]]);
            __builtin_prefetch(&beside[first[queue[next + LOOK_AHEAD]]]);
        }
        uint32_t node = queue[next], further = depth[node] + 1;
        /* Without a branch, since about one neighbour in four is new. */
        for (uint32_t entry = first[node]; entry < first[node + 1]; entry++) {
            uint32_t other = beside[entry], known = depth[other];
            queue[reached] = other;
            reached += known == WG_NONE;
            depth[other] = WG_MIN(known, further);
        }
    }
    if (reached < count)
        return wg_fail(context, "node %u cannot be reached from the start; link it first",
                       journey->network.id[first_with(depth, count, WG_NONE)]);
    return true;
}

/* A lair counts as further on than it is, and its boss as further still. The hardest node gets
 * the top of the range. */
static void grade_difficulty(const wg_journey *journey, uint32_t *difficulty)
{
    static const uint32_t steps_up[WG_ROLE_COUNT] = {[WG_LAIR] = 1, [WG_BOSS] = 2};
    size_t count = journey->network.node_count;
    uint32_t step = journey->depth[journey->by_depth[count - 1]] / LAIR_SHARE + 1, hardest = 1;
    for (size_t node = 0; node < count; node++)
        hardest = WG_MAX(hardest, journey->depth[node] + step * steps_up[journey->role[node]]);
    wg_range range = journey->params->difficulty;
    uint64_t span = (uint64_t)(range.high - range.low);
    for (size_t node = 0; node < count; node++) {
        uint64_t grade = span * journey->depth[node] / hardest;
        for (uint32_t up = 1; up <= steps_up[journey->role[node]]; up++) {
            uint64_t raised = span * (journey->depth[node] + step * up) / hardest;
            grade = WG_MIN(span, WG_MAX(raised, grade + 1));
        }
        difficulty[node] = (uint32_t)(range.low + grade);
    }
}

/* A keyed permutation of the ids, so that no two nodes share a seed. */
static uint32_t node_seed(uint64_t key, uint32_t id)
{
    enum { ROUNDS = 3, HALF = 16 };
    for (int round = 0; round < ROUNDS; round++) {
        id = (id + (uint32_t)(key >> (HALF * round))) * (uint32_t)(WG_GOLDEN_STEP >> 32);
        id ^= id >> HALF;
    }
    return id;
}

static bool write_journey(wg_context *context, const wg_journey *journey)
{
    static const char *const role_names[WG_ROLE_COUNT] = {WG_ROLE_FIELD, WG_ROLE_START,
                                                          WG_ROLE_LAIR, WG_ROLE_BOSS};
    const wg_network *network = &journey->network;
    wg_str *role = wg_cells(network->nodes, "role", WG_STR), role_text[WG_ROLE_COUNT];
    uint32_t *seed = wg_cells(network->nodes, "seed", WG_U32);
    for (int index = 0; index < WG_ROLE_COUNT; index++)
        role_text[index] = wg_intern(context, journey->world, role_names[index]);
    uint64_t key = wg_seed_name(journey->seed, "levels");
    for (size_t node = 0; node < network->node_count; node++) {
        role[node] = role_text[journey->role[node]];
        seed[node] = node_seed(key, network->id[node]);
    }
    grade_difficulty(journey, wg_cells(network->nodes, "difficulty", WG_U32));

    wg_range range = journey->params->difficulty;
    const char *typed = wg_format_text(context, "%d..%d", range.low, range.high);
    return typed && wg_set(context, journey->world, "promise.journey", typed) &&
           wg_set_number(context, journey->world, "promise.lairs", journey->params->lairs) &&
           wg_set_number(context, journey->world, "promise.locks", journey->params->locks);
}

/* The names outlive the other columns, so they come first: the order is then the same however
 * often the stage runs. */
static bool add_columns(wg_context *context, wg_journey *journey)
{
    wg_table *nodes = wg_table_need(context, journey->world, "node", "wgen-nodes");
    wg_table *links = wg_table_find(journey->world, "link");
    if (!links)
        links = wg_table_new(context, journey->world, "link", WG_LINK_SCHEMA, 0);
    if (!nodes || !links)
        return false;
    if (!wg_column_find(nodes, "name"))
        wg_column_new(context, nodes, "name", WG_STR);
    wg_column_new(context, nodes, "role", WG_STR);
    journey->depth = wg_column_new(context, nodes, "depth", WG_U32);
    wg_column_new(context, nodes, "difficulty", WG_U32);
    journey->lair = wg_column_new(context, nodes, "lair", WG_U32);
    wg_column_new(context, nodes, "seed", WG_U32);
    journey->key = wg_column_new(context, nodes, "key", WG_U32);
    journey->lock = wg_column_new(context, links, "lock", WG_U32);
    return !wg_failed(context);
}

static bool open_journey(wg_context *context, wg_journey *journey)
{
    wg_network *network = &journey->network;
    if (!add_columns(context, journey) || !wg_network_open(context, journey->world, network))
        return false;
    if (network->node_count == 0)
        return wg_fail(context, "the table node is empty; run wgen-nodes first");
    journey->by_depth = WG_NEW(context, uint32_t, network->node_count + 1);
    journey->role = WG_NEW(context, uint8_t, network->node_count);
    return journey->by_depth && journey->role && number_environments(context, journey) &&
           wg_adjacency_build(context, network->node_count, network->a, network->b,
                              network->link_count, &journey->around);
}

bool wg_journey_run(wg_context *context, wg_world *world, const wg_journey_params *params)
{
    wg_journey journey = {
        .world = world, .params = params, .seed = wg_world_seed(world, "journey")};
    if (!open_journey(context, &journey) || !choose_start(context, &journey) ||
        !measure_depths(context, &journey))
        return false;
    journey.role[journey.start] = WG_START;
    if (!wg_place_lairs(context, &journey) || !wg_place_locks(context, &journey) ||
        !write_journey(context, &journey))
        return false;
    wg_release(context, journey.around.node);
    wg_release(context, journey.around.link);
    return wg_name_nodes(context, &journey);
}
