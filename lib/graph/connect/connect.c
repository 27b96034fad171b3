#include "graph/connect/connect.h"

#include "base/parallel.h"
#include "base/sink.h"
#include "base/sort.h"
#include "graph/checksums.h"
#include "graph/connect/gates.h"
#include "graph/connect/mingled.h"
#include "graph/connect/repairs.h"
#include "graph/connect/routes/routes.h"
#include "graph/ground/places.h"
#include "graph/prune/crossings.h"
#include "graph/undo.h"
#include "world/overworld.h"

#include <string.h>

enum {
    DEFAULT_GATES = 2,
    NAMED_ENVIRONMENTS = 8,
    MANY_NODES = 10000,
    SITE_GRAIN = 1 << 15 /* a power of two */
};

static bool refuse_crossings(wg_context *context, const wg_graph *graph,
                             const wg_link_index *link_index)
{
    bool *dropped = WG_NEW(context, bool, link_index->links.count);
    if (!dropped || !wg_settle_crossings(context, graph, link_index, dropped))
        return false;
    const bool *first = memchr(dropped, true, link_index->links.count);
    if (!first)
        return true;
    const wg_indexed_link *link = &link_index->links.items[first - dropped];
    uint32_t a = wg_graph_id(graph, link->a), b = wg_graph_id(graph, link->b);
    return wg_fail(context, "link %u-%u crosses another link or a node; run wgen-prune first",
                   WG_MIN(a, b), WG_MAX(a, b));
}

static bool open_linker(wg_context *context, const wg_graph *graph, wg_linker *linker)
{
    const wg_sites *sites = &graph->sites;
    *linker = (wg_linker){graph, .mingled = wg_is_mingled(graph)};
    if (!wg_limits_of(context, graph->world, &linker->limits) ||
        !wg_link_index_of_links(context, &graph->network, sites, &linker->link_index, NULL))
        return false;
    linker->rules = (graph->ground || graph->barriers.links.count ? WG_RULE_GROUND : 0) |
                    (linker->limits.max_degree ? WG_RULE_DEGREE : 0) |
                    (linker->limits.min_angle > 0 ? WG_RULE_ANGLE : 0) |
                    (graph->discs.radius > 0 || graph->discs.share > 0 ? WG_RULE_CLEARANCE : 0) |
                    (graph->discs.share > 0 ? WG_RULE_NARROW : 0);
    linker->finest = wg_square(sites->tree.box->low, sites->tree.box->high);
    for (size_t i = 0; i < sites->count / WG_LEAF; i++) {
        const wg_box *box = &sites->tree.box[sites->leaf[i]];
        linker->finest = WG_MIN(linker->finest, wg_square(box->low, box->high));
    }
    linker->finest = linker->finest / WG_LEAF + 1;
    return wg_is_settled(context, graph->world) ||
           (!wg_failed(context) && refuse_crossings(context, graph, &linker->link_index));
}

typedef struct joining {
    const wg_linker *linker;
    uint32_t *sets;
} joining;

/* No other task touches these sites' sets. */
static bool join_among(wg_context *worker, void *argument, size_t begin, size_t end)
{
    (void)worker;
    const joining *job = argument;
    const wg_graph *graph = job->linker->graph;
    const wg_link_index *link_index = &job->linker->link_index;
    const wg_indexed_link *links = link_index->links.items;
    for (size_t site = begin; site < end; site += WG_LEAF)
        for (uint32_t i = link_index->head[graph->sites.leaf[site / WG_LEAF]]; i != WG_NONE;
             i = links[i].next)
            if (links[i].b < end && graph->env[links[i].a] == graph->env[links[i].b])
                wg_sets_join(job->sets, links[i].a, links[i].b);
    return true;
}

/* The sets of sites that links within environments join. Notes where the gates begin. */
static uint32_t *find_clusters(wg_context *context, wg_linker *linker)
{
    const uint32_t *env = linker->graph->env;
    size_t sites = linker->graph->sites.count;
    joining job = {linker, wg_sets_new(context, sites)};
    if (!job.sets || !wg_parallel(context, sites, SITE_GRAIN, join_among, &job))
        return NULL;
    linker->first_gate = linker->link_index.links.count;
    for (size_t i = linker->first_gate; i-- > 0;) {
        const wg_indexed_link *link = &linker->link_index.links.items[i];
        if (env[link->a] != env[link->b])
            linker->first_gate = i;
        else if ((link->a ^ link->b) >= SITE_GRAIN)
            wg_sets_join(job.sets, link->a, link->b);
    }
    return job.sets;
}

static void join_gates(const wg_linker *linker, uint32_t *sets)
{
    const uint32_t *env = linker->graph->env;
    for (size_t i = linker->first_gate; i < linker->link_index.links.count; i++) {
        const wg_indexed_link *link = &linker->link_index.links.items[i];
        if (env[link->a] != env[link->b])
            wg_sets_join(sets, link->a, link->b);
    }
}

/* The index leaves out sea links. No road may double one, and one within an environment joins it.
 */
static bool heed_sea_links(wg_context *context, wg_graph *graph, uint32_t *sets)
{
    const wg_network *network = &graph->network;
    wg_str sea = wg_find_text(graph->world, WG_KIND_SEA);
    for (uint32_t link = 0; sea != WG_NONE && link < network->link_count; link++) {
        uint32_t a = network->a[link], b = network->b[link];
        if (network->kind[link] != sea)
            continue;
        if (!wg_map_put(context, &graph->pins.cuts, wg_pair_key(network->id[a], network->id[b]), 0))
            return false;
        if (network->env[a] == network->env[b])
            wg_sets_join(sets, graph->sites.site[a], graph->sites.site[b]);
    }
    return true;
}

/* Names the environments that are in pieces. */
static bool waive_split(wg_context *context, const wg_graph *graph, uint32_t *sets)
{
    uint8_t *pieces = WG_NEW(context, uint8_t, graph->env_count);
    wg_sink names = wg_sink_to_memory(context);
    size_t count = 0;
    for (size_t row = 0; pieces && row < graph->sites.count; row++) {
        uint32_t site = graph->sites.site[row], env = graph->env[site];
        if (sets[site] != site || pieces[env] > 1 || ++pieces[env] == 1)
            continue;
        if (count++ < NAMED_ENVIRONMENTS) {
            wg_put_text(&names, count > 1 ? ", " : "");
            wg_put_word(&names, wg_text(graph->world, graph->env_name[env]));
        }
        if (!wg_graph_waive(context, graph, "environments", site))
            return false;
    }
    const char *text = wg_sink_text(&names);
    if (count && text)
        wg_warn(context, "not connected within themselves, since links would cross: %s%s", text,
                count > NAMED_ENVIRONMENTS ? " and more; table `waiver` has a node of each" : "");
    return !wg_failed(context);
}

/* The usual second gate may stray from its two territories, and pass between narrowed discs if it
 * makes no sliver. Whoever asks for more has chosen number over looks. */
static bool open_further_gates(wg_context *context, wg_linker *linker, wg_borders *borders,
                               uint32_t quota)
{
    const unsigned astray = WG_ALL_RULES - WG_RULE_GROUND;
    uint32_t usual = WG_MIN(quota, DEFAULT_GATES);
    if (!wg_open_gates(context, linker, borders, quota, WG_ALL_RULES) ||
        ((linker->rules & WG_RULE_GROUND) &&
         !wg_open_gates(context, linker, borders, usual, astray)))
        return false;
    if (!(linker->rules & WG_RULE_NARROW))
        return true;
    return wg_open_gates(context, linker, borders, usual,
                         astray - WG_RULE_CLEARANCE + WG_RULE_NO_SLIVER) &&
           (quota == usual ||
            wg_open_gates(context, linker, borders, quota, WG_ALL_RULES - WG_RULE_CLEARANCE));
}

/* A lone environment that is still in pieces is joined with the world, which cannot fail. */
static bool join_each_environment(wg_context *context, wg_linker *linker, uint32_t *sets)
{
    return wg_repair(context, linker, sets, true) &&
           (linker->graph->env_count == 1 || waive_split(context, linker->graph, sets));
}

/* A border's first gate gives up any rule that it must. */
static bool join_environments(wg_context *context, wg_linker *linker, uint32_t *sets, int gates)
{
    wg_borders borders = {.counted = linker->first_gate};
    if (!wg_find_borders(context, linker->graph, &borders) ||
        (linker->mingled && !linker->mending &&
         !wg_link_neighbours(context, linker, sets, &borders, (uint32_t)gates)) ||
        !join_each_environment(context, linker, sets))
        return false;
    for (int tier = 0; tier < WG_TIERS && !linker->mingled; tier++)
        if (wg_is_new_tier(linker, tier) &&
            !wg_open_gates(context, linker, &borders, 1, wg_tiers[tier]))
            return false;
    join_gates(linker, sets);
    return wg_repair(context, linker, sets, false) &&
           (linker->mingled || linker->mending ||
            open_further_gates(context, linker, &borders, (uint32_t)gates)) &&
           wg_count_gates(context, linker->graph, &linker->link_index, &borders) &&
           wg_write_borders(context, linker->graph, &borders);
}

/* Writes the repairs, or else the gates, among the index's links from `first` on. They go in the
 * order of their sites, so that those near each other are near in memory too. */
static bool write_links(wg_context *context, const wg_linker *linker, size_t first, bool gates)
{
    const wg_graph *graph = linker->graph;
    size_t count = 0, added = linker->link_index.links.count - first;
    uint64_t *keys = WG_NEW(context, uint64_t, added);
    wg_link *links = WG_NEW(context, wg_link, added);
    for (size_t i = first; keys && i < first + added; i++) {
        const wg_indexed_link *link = &linker->link_index.links.items[i];
        if ((graph->env[link->a] != graph->env[link->b]) == gates)
            keys[count++] = wg_pair_key(link->a, link->b);
    }
    if (!keys || !links || !wg_sort(context, keys, NULL, count))
        return false;
    bool promised = wg_get(graph->world, "promise.clearance");
    for (size_t i = 0; i < count; i++) {
        wg_link link = links[i] = (wg_link){(uint32_t)(keys[i] >> 32), (uint32_t)keys[i]};
        if (promised && wg_grazed_site(&graph->sites, graph->discs, link.a, link.b) != WG_NONE &&
            !(wg_graph_waive(context, graph, "clearance", link.a) &&
              wg_graph_waive(context, graph, "clearance", link.b)))
            return false;
    }
    return wg_graph_append(context, graph, links, count, gates ? WG_KIND_GATE : WG_KIND_REPAIR);
}

/* On the ground, environments are landmasses, and what joins them is left to the sea routes.
 * Searching for links takes one thread, so `coining`, unless it is NULL, gets another. */
static bool link_up(wg_context *context, wg_world *world, wg_geography *ground, int gates,
                    bool mending, wg_coining *coining)
{
    wg_graph graph;
    wg_linker linker;
    if (!wg_graph_open(context, world, &graph) ||
        !wg_graph_find_environments(context, &graph, ground) ||
        !open_linker(context, &graph, &linker))
        return false;
    linker.mending = mending;
    linker.lair = mending ? wg_cells(graph.network.nodes, "lair", WG_U32) : NULL;
    size_t given = linker.link_index.links.count;
    uint32_t *sets = find_clusters(context, &linker);
    if (!sets || !heed_sea_links(context, &graph, sets) ||
        (coining && !wg_coining_hurry(context, coining)))
        return false;
    return (ground ? wg_repair(context, &linker, sets, true)
                   : join_environments(context, &linker, sets, gates)) &&
           wg_waive_limits(context, &graph, &linker.link_index, NULL) &&
           write_links(context, &linker, given, false) &&
           write_links(context, &linker, given, true);
}

static bool promise(wg_context *context, wg_world *world, int gates)
{
    char count[WG_NUMBER_SIZE] = "all";
    if (gates != WG_ALL_GATES)
        wg_format_integer(count, gates);
    return wg_set(context, world, "gates", count) &&
           wg_set(context, world, "promise.uncrossed", "yes") &&
           wg_set(context, world, "promise.connected", "yes") &&
           wg_set(context, world, "promise.environments", "yes") &&
           (wg_has_ground(world) || wg_set(context, world, "promise.gates", count));
}

static bool has_places(const wg_world *world)
{
    return wg_get(world, "promise.places") && wg_cells(wg_table_find(world, "node"), "port", WG_U8);
}

static bool recall_gates(wg_context *context, const wg_world *world, int *gates)
{
    const char *earlier = wg_get(world, "gates");
    *gates = earlier && strcmp(earlier, "all") == 0 ? WG_ALL_GATES : DEFAULT_GATES;
    return !earlier || *gates == WG_ALL_GATES || wg_parse_int(earlier, 1, WG_MAX_GATES, gates) ||
           wg_fail(context, "the setting gates is '%.40s'; make it all, or a number from 1 to %d",
                   earlier, WG_MAX_GATES);
}

static bool link_on_ground(wg_context *context, wg_world *world, const wg_connect_params *params)
{
    const wg_source *names = &params->journey.names;
    wg_geography ground;
    return wg_geography_open(context, world, &ground) &&
           (has_places(world) || wg_places_adopt(context, &ground)) &&
           (!names->bytes || wg_rename_landmasses(context, world, names)) &&
           link_up(context, world, &ground, params->gates.value, false, NULL) &&
           wg_lay_routes(context, &ground, params->gates.value, NULL);
}

static bool connect_world(wg_context *context, wg_world *world, const wg_connect_params *params)
{
    wg_review_placement(context, world);
    wg_scope scope = wg_scope_open(context);
    if (!wg_undo_connect(context, world) || !wg_note_given_links(context, world) ||
        !promise(context, world, params->gates.value) ||
        !(wg_has_ground(world)
              ? link_on_ground(context, world, params)
              : link_up(context, world, NULL, params->gates.value, false, params->journey.coining)))
        return false;
    wg_scope_close(context, scope);
    return wg_journey_run(context, world, &params->journey);
}

/* On the ground, the environments and ports that names follow are not yet final. */
static bool has_many_to_name(const wg_context *context, const wg_world *world)
{
    const wg_table *nodes = wg_table_find(world, "node");
    return context->jobs > 1 && nodes && nodes->rows >= MANY_NODES &&
           !wg_column_find(nodes, "name") && !wg_has_ground(world);
}

bool wg_connect_run(wg_context *context, wg_world *world, const wg_connect_params *params)
{
    wg_connect_params full = *params;
    if ((!full.gates.given && !recall_gates(context, world, &full.gates.value)) ||
        !wg_journey_recall(context, world, &full.journey))
        return false;
    const char *given_seed = world->stage_seed;
    world->stage_seed = full.journey.seed;
    if (has_many_to_name(context, world))
        full.journey.coining = wg_journey_coining(context, world, &full.journey);
    bool done = !wg_failed(context) && connect_world(context, world, &full);
    wg_coining_close(context, full.journey.coining);
    world->stage_seed = given_seed;
    return done;
}

bool wg_connect_mend(wg_context *context, wg_world *world, wg_geography *ground,
                     const wg_table *routes)
{
    static const char *const redone[] = {"environments", NULL};
    int gates;
    wg_drop(world, WG_ROUTE_PRODUCTS);
    return recall_gates(context, world, &gates) &&
           wg_remove_rows(context, wg_table_find(world, "waiver"), "promise", redone) &&
           link_up(context, world, ground, gates, true, NULL) &&
           (!ground || wg_lay_routes(context, ground, 0, routes));
}

bool wg_journey_renew(wg_context *context, wg_world *world)
{
    static const char *const redone[] = {"lairs", NULL};
    wg_journey_params params = {.names_must_differ = wg_has_unique_names(world)};
    const char *given_seed = world->stage_seed;
    world->stage_seed = NULL;
    bool done = wg_journey_recall(context, world, &params) &&
                wg_remove_rows(context, wg_table_find(world, "waiver"), "promise", redone);
    wg_drop(world, WG_JOURNEY_PRODUCTS);
    world->stage_seed = params.seed;
    done = done && wg_journey_run(context, world, &params);
    world->stage_seed = given_seed;
    return done;
}
