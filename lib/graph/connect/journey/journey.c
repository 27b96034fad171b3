#include "graph/connect/journey/passes.h"

#include "base/random.h"
#include "graph/ground/geography.h"
#include "world/journey.h"

#include <string.h>

enum {
    CORNERS = 4,
    LOOK_AHEAD = 8 /* nodes in the queue whose links are fetched early */
};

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

/* The node furthest towards a corner, counted from one that the seed picks; or such a port. */
static uint32_t remote_node(const wg_journey *journey, uint32_t env, int turn)
{
    const wg_network *network = &journey->network;
    const uint8_t *port = wg_cells(network->nodes, "port", WG_U8);
    uint64_t corner = wg_seed_name(journey->seed, "start") + (uint64_t)turn;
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

static bool agrees_with_pin(wg_context *context, const wg_journey *journey)
{
    const wg_journey_params *params = journey->params;
    return !params->start_is_pinned || journey->start == WG_NONE ||
           journey->network.id[journey->start] == params->earlier_start ||
           wg_fail(context,
                   "--start %s: an edit has pinned the start at node %u; leave the option out, "
                   "or give wgen-edit the line unpin node %u role",
                   params->start, params->earlier_start, params->earlier_start);
}

/* Leaves the start WG_NONE if it has never been asked for. */
static bool find_given_start(wg_context *context, wg_journey *journey)
{
    const wg_network *network = &journey->network;
    const char *wanted = journey->params->start;
    if (!wanted) {
        journey->start = wg_id_row(&network->index, journey->params->earlier_start);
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
    journey->start = member != WG_NONE ? remote_node(journey, journey->env[member], 0)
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
        return wg_fail(context, "node %u cannot be reached from the start; link it to another",
                       journey->network.id[first_with(depth, count, WG_NONE)]);
    return true;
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

static void write_seeds(const wg_journey *journey)
{
    const wg_network *network = &journey->network;
    uint32_t *seed = wg_cells(network->nodes, "seed", WG_U32);
    uint64_t key = wg_seed_name(journey->seed, "levels");
    bool reseed = journey->params->reseed;
    for (size_t node = 0; node < network->node_count; node++)
        if (reseed || !seed[node])
            seed[node] = node_seed(key, network->id[node]);
}

static const char *const role_names[] = {WG_ROLE_FIELD, WG_ROLE_START, WG_ROLE_LAIR, WG_ROLE_BOSS,
                                         NULL};

static bool write_journey(wg_context *context, const wg_journey *journey)
{
    const wg_network *network = &journey->network;
    wg_str *role = wg_cells(network->nodes, "role", WG_STR), role_text[WG_ROLE_COUNT];
    for (int index = 0; index < WG_ROLE_COUNT; index++)
        role_text[index] = wg_intern(context, journey->world, role_names[index]);
    for (size_t node = 0; node < network->node_count; node++)
        role[node] = role_text[journey->role[node]];
    write_seeds(journey);

    wg_range range = journey->params->difficulty;
    const char *typed = wg_format_text(context, "%d..%d", range.low, range.high);
    return typed && wg_set(context, journey->world, "promise.journey", typed) &&
           wg_set_number(context, journey->world, "promise.lairs", journey->params->lairs) &&
           wg_set_number(context, journey->world, "promise.locks", journey->params->locks) &&
           (!journey->params->locks ||
            wg_set(context, journey->world, "promise.lock-order", "yes")) &&
           (!journey->sheltered || wg_set(context, journey->world, "promise.bosses", "yes"));
}

/* Moves a column that outlives the journey to the end, with its values, so that the order is the
 * same however often the stage runs. One of another type is the user's, and steps aside. */
static bool renew_column(wg_context *context, wg_table *nodes, const char *name, wg_type type)
{
    wg_column *column = wg_column_find(nodes, name);
    if (column && column->type == type) {
        wg_column kept = *column, *last = &nodes->columns[nodes->column_count - 1];
        memmove(column, column + 1, (size_t)(last - column) * sizeof *column);
        *last = kept;
        return true;
    }
    if (column) {
        const char *aside = wg_format_text(context, "input.%s", name);
        void *copy = aside ? wg_column_new(context, nodes, aside, column->type) : NULL;
        if (!copy)
            return false;
        column = wg_column_find(nodes, name);
        memcpy(copy, column->cells, nodes->rows * wg_type_size(column->type));
    }
    return wg_column_new(context, nodes, name, type) && renew_column(context, nodes, name, type);
}

static bool add_columns(wg_context *context, wg_journey *journey)
{
    wg_table *nodes = wg_table_need(context, journey->world, "node", "wgen-nodes");
    if (!nodes || (!wg_table_find(journey->world, "link") &&
                   !wg_table_new(context, journey->world, "link", WG_LINK_SCHEMA, 0)))
        return false;
    if (!wg_column_find(nodes, "name"))
        wg_column_new(context, nodes, "name", WG_STR);
    wg_column_new(context, nodes, "role", WG_STR);
    journey->depth = wg_column_new(context, nodes, "depth", WG_U32);
    wg_column_new(context, nodes, "difficulty", WG_U32);
    journey->lair = wg_column_new(context, nodes, "lair", WG_U32);
    renew_column(context, nodes, "seed", WG_U32);
    journey->key = wg_column_new(context, nodes, "key", WG_U32);
    return !wg_failed(context) && renew_column(context, nodes, "site", WG_STR) &&
           renew_column(context, nodes, "coined", WG_U32);
}

static bool open_journey(wg_context *context, wg_journey *journey)
{
    wg_network *network = &journey->network;
    if (!wg_network_open(context, journey->world, network))
        return false;
    if (network->node_count == 0)
        return wg_fail(context, "the table node is empty; run wgen-nodes first");
    journey->by_depth = WG_NEW(context, uint32_t, network->node_count + 1);
    journey->role = WG_NEW(context, uint8_t, network->node_count);
    return journey->by_depth && journey->role && number_environments(context, journey) &&
           wg_neighbours_build(context, network->node_count, network->a, network->b,
                               network->link_count, &journey->around);
}

static bool start_at(wg_context *context, wg_journey *journey, uint32_t node)
{
    size_t count = journey->network.node_count;
    if (journey->lair_count)
        memset(journey->lair, 0, count * sizeof *journey->lair);
    memset(journey->role, WG_FIELD, count);
    journey->lair_count = 0;
    journey->start = node;
    journey->role[node] = WG_START;
    return measure_depths(context, journey) && wg_place_lairs(context, journey);
}

/* A start in the one corner where a lair would fit leaves its environment none, so the other
 * corners are tried, and last the first again. */
static bool place_start_and_lairs(wg_context *context, wg_journey *journey)
{
    int lairs = journey->params->lairs;
    if (!find_given_start(context, journey) || !agrees_with_pin(context, journey))
        return false;
    uint32_t given = journey->start;
    uint32_t home = wg_has_ground(journey->world) ? largest_environment(journey) : WG_NONE;
    for (int turn = 0; turn <= CORNERS; turn++) {
        if (!start_at(context, journey,
                      given != WG_NONE ? given : remote_node(journey, home, turn)))
            return false;
        if (given != WG_NONE || lairs == 0 || journey->start_has_lair)
            break;
    }
    if (journey->envs_short_of_lairs && lairs > 1)
        wg_warn(context,
                "seed %s: %u of %u environments have no room for %d lairs; there are %u in all",
                journey->world->seed, journey->envs_short_of_lairs, journey->env_count, lairs,
                journey->lair_count);
    return true;
}

bool wg_journey_run(wg_context *context, wg_world *world, const wg_journey_params *params)
{
    wg_journey journey = {
        .world = world, .params = params, .seed = wg_world_seed(world, "journey")};
    if (!add_columns(context, &journey) || !open_journey(context, &journey) ||
        !place_start_and_lairs(context, &journey) || !wg_journey_remember(context, &journey) ||
        !wg_place_locks(context, &journey) || !wg_grade_difficulty(context, &journey) ||
        !write_journey(context, &journey))
        return false;
    wg_release(context, journey.around.node);
    return wg_name_nodes(context, &journey);
}

/* Takes up the roles and lairs that the table has. A node with no role is of the field. */
static bool read_roles(wg_context *context, wg_journey *journey)
{
    const wg_network *network = &journey->network;
    wg_str *role = wg_cells_need(context, network->nodes, "role", WG_STR);
    journey->depth = wg_cells_need(context, network->nodes, "depth", WG_U32);
    journey->lair = wg_cells_need(context, network->nodes, "lair", WG_U32);
    journey->start = WG_NONE;
    for (uint32_t node = 0; !wg_failed(context) && node < network->node_count; node++) {
        if (!role[node])
            role[node] = wg_intern(context, journey->world, WG_ROLE_FIELD);
        int found = wg_find_word(role_names, wg_text(journey->world, role[node]));
        if (found < 0 || journey->lair[node] > network->node_count)
            return wg_fail(context, "node %u has no known role or lair", network->id[node]);
        journey->role[node] = (uint8_t)found;
        journey->start = found == WG_START ? node : journey->start;
        journey->lair_count = WG_MAX(journey->lair_count, journey->lair[node]);
    }
    return !wg_failed(context) &&
           (journey->start != WG_NONE || wg_fail_unmet(context, "no node is the start"));
}

static bool have_column(wg_context *context, wg_table *nodes, const char *name, wg_type type)
{
    return wg_cells(nodes, name, type) || renew_column(context, nodes, name, type);
}

bool wg_has_unique_names(const wg_world *world)
{
    const char *promise = wg_get(world, "promise.names");
    return promise && !strcmp(promise, "unique");
}

bool wg_journey_extend(wg_context *context, wg_world *world)
{
    wg_journey_params params = {.names_must_differ = wg_has_unique_names(world)};
    wg_table *nodes = wg_table_find(world, "node");
    const char *given_seed = world->stage_seed;
    world->stage_seed = wg_get(world, "journey.seed");
    wg_journey journey = {world, &params, wg_world_seed(world, "journey")};
    world->stage_seed = given_seed;
    if (!have_column(context, nodes, "seed", WG_U32) ||
        !have_column(context, nodes, "site", WG_STR) ||
        (!wg_column_find(nodes, "name") && !wg_column_new(context, nodes, "name", WG_STR)) ||
        !open_journey(context, &journey) || !read_roles(context, &journey) ||
        !measure_depths(context, &journey))
        return false;
    write_seeds(&journey);
    return wg_name_nodes(context, &journey);
}
