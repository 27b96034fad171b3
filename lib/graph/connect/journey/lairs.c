/* Lairs: a few adjoining nodes that nobody has to pass through.
 *
 * A lair grows from a seed, a node at a time. A node may join only if its neighbours outside
 * still reach one another, which a search of bounded size must prove; a dead end that it would
 * cut off joins with it. So the rest of the world is connected after every step. Seeds are tried
 * dead ends first, then deepest first, and each pass asks for less than the one before. */
#include "graph/connect/journey/passes.h"

#include "base/sort.h"
#include "world/names.h"
#include "world/overworld.h"

#include <string.h>

enum {
    DETOUR_NODES = 256, /* searched for a way round */
    SHORT_DETOUR = 24,  /* usually enough, so tried first */
    PATIENCE = 96,      /* seeds that may fail in a row, in one environment and pass */
    NODES_PER_LAIR_NODE = 4,
    USUAL_SIZE = 3,
    OVERGROWTH = 2, /* nodes more than it should have, if that makes a lair sound */
    BUSIEST = 64    /* links at a node that a lair may take or search through */
};

/* What a pass asks of a lair. */
enum {
    FULL_SIZE = 1,
    ONE_MOUTH = 2,   /* a single link leads in */
    DEEPEST = 4,     /* none of it is further from the start than its boss */
    ALOOF = 8,       /* it does not adjoin the start */
    LOCAL_ROUND = 16 /* the way round it keeps to the environment */
};

static const unsigned standards[] = {
    FULL_SIZE | ONE_MOUTH | DEEPEST | ALOOF | LOCAL_ROUND,
    FULL_SIZE | DEEPEST | ALOOF | LOCAL_ROUND,
    DEEPEST | ALOOF | LOCAL_ROUND,
    DEEPEST | LOCAL_ROUND,
    DEEPEST,
    ALOOF | LOCAL_ROUND,
    0,
};

typedef struct digger {
    wg_journey *journey;
    unsigned standard;
    bool *barred;   /* the start, the ends of gates, and lairs with their neighbours */
    uint32_t *seen; /* equal to `visit` in the search under way */
    uint32_t visit;
    uint32_t member[WG_MAX_LAIR_SIZE], size;
    uint32_t queue[DETOUR_NODES];
    uint32_t *dug, *failures; /* by environment */
    uint32_t pinned_boss;     /* the lair in hand must have this one, which wins ties; or WG_NONE */
    uint32_t lacking;         /* environments with too few lairs */
} digger;

#define EACH_NEIGHBOUR(journey, of, other)                                                         \
    for (uint32_t entry_ = (journey)->around.first[of], other;                                     \
         entry_ < (journey)->around.first[(of) + 1] &&                                             \
         ((other) = (journey)->around.node[entry_], true);                                         \
         entry_++)

static void enlist(digger *dig, uint32_t node)
{
    dig->member[dig->size++] = node;
    dig->journey->lair[node] = dig->journey->lair_count + 1;
}

static bool is_full(const digger *dig)
{
    return dig->size == (uint32_t)dig->journey->params->lair_size.high;
}

static void shrink_to(digger *dig, uint32_t size)
{
    while (dig->size > size)
        dig->journey->lair[dig->member[--dig->size]] = 0;
}

/* Fills the queue with up to `limit` nodes that `from` reaches outside all lairs. */
static uint32_t explore(digger *dig, uint32_t from, uint32_t limit, bool local)
{
    const wg_journey *journey = dig->journey;
    uint32_t count = 0;
    dig->seen[from] = ++dig->visit;
    dig->queue[count++] = from;
    for (uint32_t next = 0; next < count; next++) {
        if (wg_journey_degree(journey, dig->queue[next]) > BUSIEST)
            continue;
        EACH_NEIGHBOUR(journey, dig->queue[next], other)
        {
            if (journey->lair[other] || dig->seen[other] == dig->visit ||
                (local && journey->env[other] != journey->env[from]))
                continue;
            if (count == limit)
                return count;
            dig->seen[other] = dig->visit;
            dig->queue[count++] = other;
        }
    }
    return count;
}

/* Takes in what lies behind `node`, if that is a dead end small enough to fit. */
static void absorb_pocket(digger *dig, uint32_t node)
{
    uint32_t room = (uint32_t)dig->journey->params->lair_size.high - dig->size;
    uint32_t count = explore(dig, node, room + 1, false);
    if (count > room)
        return;
    for (uint32_t index = 0; index < count; index++)
        if (dig->barred[dig->queue[index]])
            return;
    for (uint32_t index = 0; index < count; index++)
        enlist(dig, dig->queue[index]);
}

/* Whether a search of `limit` nodes joins all the node's neighbours that are outside lairs. */
static bool has_way_round(digger *dig, uint32_t node, uint32_t limit)
{
    const wg_journey *journey = dig->journey;
    uint32_t first = WG_NONE, count = 0;
    EACH_NEIGHBOUR(journey, node, other)
    {
        if (journey->lair[other])
            continue;
        if (++count == 1)
            first = other;
        else if (count == 2)
            explore(dig, first, limit, dig->standard & LOCAL_ROUND);
        if (count > 1 && dig->seen[other] != dig->visit)
            return false;
    }
    return true;
}

static bool try_to_enlist(digger *dig, uint32_t node)
{
    const wg_journey *journey = dig->journey;
    uint32_t before = dig->size;
    enlist(dig, node);
    EACH_NEIGHBOUR(journey, node, other)
    {
        if (!journey->lair[other])
            absorb_pocket(dig, other);
    }
    if (has_way_round(dig, node, SHORT_DETOUR) || has_way_round(dig, node, DETOUR_NODES))
        return true;
    shrink_to(dig, before);
    return false;
}

static uint32_t ways_out(const wg_journey *journey, uint32_t node)
{
    uint32_t count = 0;
    EACH_NEIGHBOUR(journey, node, other)
    {
        count += !journey->lair[other];
    }
    return count;
}

/* Adds the neighbour that closes the most ways in and opens the fewest, of those that may join. */
static bool grow(digger *dig)
{
    const wg_journey *journey = dig->journey;
    for (uint64_t tried = 0;;) {
        uint64_t best = UINT64_MAX;
        for (uint32_t index = 0; index < dig->size; index++) {
            EACH_NEIGHBOUR(journey, dig->member[index], other)
            {
                if (journey->lair[other] || dig->barred[other])
                    continue;
                uint64_t opens =
                    2 * ways_out(journey, other) + BUSIEST - wg_journey_degree(journey, other);
                uint64_t rank = (opens + 1) << 32 | other;
                if (rank > tried && rank < best)
                    best = rank;
            }
        }
        if (best == UINT64_MAX)
            return false;
        if (try_to_enlist(dig, (uint32_t)best))
            return true;
        tried = best;
    }
}

/* Of the members furthest from the ways in, the one furthest from the start. WG_NONE if the lair
 * falls short of the standard, or if its boss should be sheltered and is not. */
static uint32_t far_end(digger *dig)
{
    const wg_journey *journey = dig->journey;
    uint32_t count = 0, deepest = 0, ring = 0, mouths = 0;
    dig->visit++;
    for (uint32_t index = 0; index < dig->size; index++) {
        uint32_t node = dig->member[index];
        deepest = WG_MAX(deepest, journey->depth[node]);
        if ((dig->standard & ALOOF) && journey->depth[node] == 1)
            return WG_NONE;
        mouths += ways_out(journey, node);
        if (ways_out(journey, node)) {
            dig->seen[node] = dig->visit;
            dig->queue[count++] = node;
        }
    }
    for (uint32_t next = 0; count < dig->size;) {
        for (ring = count; next < ring; next++) {
            EACH_NEIGHBOUR(journey, dig->queue[next], other)
            {
                if (journey->lair[other] && dig->seen[other] != dig->visit) {
                    dig->seen[other] = dig->visit;
                    dig->queue[count++] = other;
                }
            }
        }
    }
    if ((ring == 0 && dig->journey->sheltered) || (mouths > 1 && (dig->standard & ONE_MOUTH)))
        return WG_NONE;
    uint32_t boss = dig->queue[ring];
    for (uint32_t index = ring + 1; index < count; index++)
        if (journey->depth[dig->queue[index]] + (dig->queue[index] == dig->pinned_boss) >
            journey->depth[boss])
            boss = dig->queue[index];
    if (dig->pinned_boss != WG_NONE && boss != dig->pinned_boss)
        return WG_NONE;
    return journey->depth[boss] == deepest || !(dig->standard & DEEPEST) ? boss : WG_NONE;
}

/* Takes in the seed's neighbours, so that it can be a sheltered boss. */
static bool surround(digger *dig, uint32_t seed)
{
    const wg_journey *journey = dig->journey;
    EACH_NEIGHBOUR(journey, seed, other)
    {
        if (!journey->lair[other] &&
            (dig->barred[other] || is_full(dig) || !try_to_enlist(dig, other)))
            return false;
    }
    return true;
}

/* Makes a lair of the members. */
static void inhabit(digger *dig, uint32_t boss)
{
    wg_journey *journey = dig->journey;
    for (uint32_t index = 0; index < dig->size; index++) {
        uint32_t node = dig->member[index];
        journey->role[node] = node == boss ? WG_BOSS : WG_LAIR;
        dig->barred[node] = true;
        EACH_NEIGHBOUR(journey, node, other)
        {
            dig->barred[other] = true;
        }
    }
    journey->lair_count++;
    dig->lacking -= ++dig->dug[journey->env[boss]] == (uint32_t)journey->params->lairs;
}

static bool dig_lair(digger *dig, uint32_t seed, uint32_t size)
{
    dig->size = 0;
    uint32_t boss = WG_NONE;
    bool growing = try_to_enlist(dig, seed) && (!dig->journey->sheltered || surround(dig, seed));
    while (growing) {
        boss = dig->size >= size ? far_end(dig) : WG_NONE;
        growing = boss == WG_NONE && dig->size < size + OVERGROWTH && !is_full(dig) && grow(dig);
    }
    if (boss == WG_NONE) {
        shrink_to(dig, 0);
        return false;
    }
    inhabit(dig, boss);
    return true;
}

static uint32_t wanted_size(const digger *dig, uint32_t env)
{
    const wg_journey_params *params = dig->journey->params;
    int share = (int)dig->journey->env_size[env] / WG_MAX(params->lairs, 1) / NODES_PER_LAIR_NODE;
    int size = dig->standard & FULL_SIZE ? WG_MAX(share, USUAL_SIZE) : 0;
    return (uint32_t)WG_CLAMP(size, params->lair_size.low, params->lair_size.high);
}

static void bar_thoroughfares(const wg_journey *journey, bool *barred)
{
    const wg_network *network = &journey->network;
    wg_str sea = wg_find_text(journey->world, WG_KIND_SEA),
           gate = wg_find_text(journey->world, WG_KIND_GATE);
    for (size_t link = 0; link < network->link_count; link++) {
        uint32_t a = network->a[link], b = network->b[link];
        if (network->env[a] != network->env[b] || network->kind[link] == sea ||
            network->kind[link] == gate)
            barred[a] = barred[b] = true;
    }
    for (uint32_t node = 0; node < network->node_count; node++)
        barred[node] |= wg_journey_degree(journey, node) > BUSIEST;
    barred[journey->start] = true;
}

static void dig_pass(digger *dig, uint32_t enough)
{
    const wg_journey *journey = dig->journey;
    uint32_t wanted = (uint32_t)journey->params->lairs, hopeful = dig->lacking;
    uint32_t *dug = dig->dug, *failures = dig->failures;
    memset(failures, 0, journey->env_count * sizeof *failures);
    for (int dead_ends = 1; dead_ends >= 0; dead_ends--) {
        for (size_t rank = journey->network.node_count;
             hopeful && journey->lair_count < enough && rank-- > 0;) {
            uint32_t seed = journey->by_depth[rank], env = journey->env[seed];
            if (dug[env] == wanted || failures[env] == PATIENCE || dig->barred[seed] ||
                (wg_journey_degree(journey, seed) == 1) != dead_ends)
                continue;
            if (dig_lair(dig, seed, wanted_size(dig, env))) {
                failures[env] = 0;
                hopeful -= dug[env] == wanted;
            } else if (!dead_ends) {
                hopeful -= ++failures[env] == PATIENCE;
            }
        }
    }
}

static void dig_passes(digger *dig, uint32_t enough)
{
    for (size_t pass = 0; pass < WG_COUNT(standards) && dig->lacking; pass++) {
        dig->standard = standards[pass];
        dig_pass(dig, enough);
    }
}

static bool has_room(const digger *dig, uint32_t boss)
{
    const wg_journey *journey = dig->journey;
    return !dig->barred[boss] && dig->dug[journey->env[boss]] < (uint32_t)journey->params->lairs;
}

static bool dig_round_boss(digger *dig, uint32_t boss)
{
    uint32_t env = dig->journey->env[boss];
    bool dug = false;
    dig->pinned_boss = boss;
    for (size_t pass = 0; !dug && has_room(dig, boss) && pass < WG_COUNT(standards); pass++) {
        dig->standard = standards[pass];
        dug = dig_lair(dig, boss, wanted_size(dig, env));
    }
    dig->pinned_boss = WG_NONE;
    return dug;
}

/* Keeps lairs off the nodes that are pinned to the field, and digs one round each pinned boss. */
static bool obey_pins(wg_context *context, digger *dig)
{
    const wg_journey *journey = dig->journey;
    wg_map pins;
    if (!wg_pinned_cells(context, journey->world, "role", &pins))
        return false;
    for (int bosses = 0; bosses <= 1; bosses++)
        for (uint32_t node = 0; pins.count && node < journey->network.node_count; node++) {
            uint32_t row = wg_map_get(&pins, journey->network.id[node]);
            if (row == WG_NONE)
                continue;
            wg_pin pin = wg_pin_at(journey->world, row);
            dig->barred[node] |= !strcmp(pin.value, WG_ROLE_FIELD);
            if (!bosses || strcmp(pin.value, WG_ROLE_BOSS) != 0 || dig_round_boss(dig, node))
                continue;
            if (dig->dug[journey->env[node]] == (uint32_t)journey->params->lairs)
                wg_set_error(context, WG_UNMET,
                             "its environment may have only %d lairs; raise wgen-connect's --lairs",
                             journey->params->lairs);
            wg_set_error(context, WG_UNMET,
                         "no lair fits round that node: a boss needs a corner that "
                         "nobody has to pass through, away from gates and lairs");
            return wg_blame_pin(context, pin);
        }
    return true;
}

/* The nodes outside lairs, old or new, in their connected sets. */
static uint32_t *open_country(wg_context *context, const wg_journey *journey,
                              const uint32_t *coined)
{
    const wg_network *network = &journey->network;
    uint32_t *sets = wg_sets_new(context, network->node_count);
    for (size_t link = 0; sets && link < network->link_count; link++) {
        uint32_t a = network->a[link], b = network->b[link];
        if (!wg_named_as_of(coined[a]) && !wg_named_as_of(coined[b]) && !journey->lair[a] &&
            !journey->lair[b])
            wg_sets_join(sets, a, b);
    }
    return sets;
}

/* Enlists the earlier lair of that boss. False if it is barred, too large, or in someone's way. */
static bool gather_earlier(digger *dig, uint32_t boss, const uint32_t *coined, uint32_t *country)
{
    const wg_journey *journey = dig->journey;
    enlist(dig, boss);
    for (uint32_t index = 0; index < dig->size; index++) {
        EACH_NEIGHBOUR(journey, dig->member[index], other)
        {
            wg_named_as was = wg_named_as_of(coined[other]);
            if (journey->lair[other])
                continue;
            if (was == WG_AS_PLACE
                    ? wg_sets_find(country, other) != wg_sets_find(country, journey->start)
                    : was == WG_AS_BOSS || dig->barred[other] || is_full(dig))
                return false;
            if (was != WG_AS_PLACE)
                enlist(dig, other);
        }
    }
    return dig->size >= (uint32_t)journey->params->lair_size.low;
}

/* A lair that is no longer sound is dug again round its boss, if it can be. Sets *whole if there
 * was an earlier run, and all its lairs still stand. */
static bool keep_earlier(wg_context *context, digger *dig, bool *whole)
{
    const wg_journey *journey = dig->journey;
    const wg_network *network = &journey->network;
    const uint32_t *coined = wg_cells(network->nodes, "coined", WG_U32);
    if (!journey->params->keeps_lairs ||
        journey->params->earlier_start != network->id[journey->start])
        return true;
    uint32_t *country = open_country(context, journey, coined);
    dig->standard = 0;
    for (uint32_t boss = 0; country && boss < network->node_count; boss++) {
        if (wg_named_as_of(coined[boss]) != WG_AS_BOSS || !has_room(dig, boss))
            continue;
        dig->size = 0;
        dig->pinned_boss = boss;
        if (gather_earlier(dig, boss, coined, country) && far_end(dig) == boss) {
            inhabit(dig, boss);
            *whole = true;
        } else {
            shrink_to(dig, 0);
        }
    }
    dig->pinned_boss = WG_NONE;
    for (uint32_t node = 0; node < network->node_count; node++) {
        *whole &= journey->lair[node] || !wg_named_as_of(coined[node]);
        if (!journey->lair[node] && wg_named_as_of(coined[node]) == WG_AS_BOSS)
            dig_round_boss(dig, node);
    }
    return country != NULL;
}

/* Lairs are numbered as the player comes to them. */
static bool renumber(wg_context *context, const wg_journey *journey)
{
    uint32_t *number = WG_NEW(context, uint32_t, journey->lair_count + 1), count = 0;
    if (!number)
        return false;
    for (size_t rank = 0; count < journey->lair_count; rank++) {
        uint32_t node = journey->by_depth[rank];
        if (journey->role[node] >= WG_LAIR && !number[journey->lair[node]])
            number[journey->lair[node]] = ++count;
    }
    for (size_t node = 0; node < journey->network.node_count; node++)
        journey->lair[node] = number[journey->lair[node]];
    return true;
}

bool wg_place_lairs(wg_context *context, wg_journey *journey)
{
    if (journey->params->lairs == 0 && wg_pin_count(journey->world) == 0)
        return true;
    wg_scope scope = wg_scope_open(context);
    digger dig = {.journey = journey, .pinned_boss = WG_NONE, .lacking = journey->env_count};
    dig.barred = WG_NEW(context, bool, journey->network.node_count);
    dig.seen = WG_NEW(context, uint32_t, journey->network.node_count);
    dig.dug = WG_NEW(context, uint32_t, journey->env_count);
    dig.failures = WG_NEW(context, uint32_t, journey->env_count);
    if (!dig.barred || !dig.seen || !dig.dug || !dig.failures)
        return false;
    if (journey->params->lairs == 0)
        return obey_pins(context, &dig);
    bar_thoroughfares(journey, dig.barred);
    journey->sheltered = journey->params->lair_size.high > 1;
    bool whole = false;
    if (!obey_pins(context, &dig) || !keep_earlier(context, &dig, &whole))
        return false;
    if (!whole)
        dig_passes(&dig, UINT32_MAX);
    /* Locks that were asked for outrank the shelter of the bosses. */
    uint32_t lockable = journey->env_count - 1, locks = (uint32_t)journey->params->locks;
    if (lockable + journey->lair_count < locks) {
        journey->sheltered = false;
        dig_passes(&dig, locks - lockable);
    }
    journey->envs_short_of_lairs = dig.lacking;
    journey->start_has_lair = dig.dug[journey->env[journey->start]] > 0;
    bool done = renumber(context, journey);
    wg_scope_close(context, scope);
    return done;
}
