/* The network after an edit. Links that an edit has made impossible go, then those that cross, and
 * then the fewest are added that join it again. */
#include "edit/fit/fit.h"
#include "graph/checksums.h"
#include "graph/connect/connect.h"
#include "graph/graph.h"
#include "graph/ground/places.h"
#include "graph/prune/prune.h"
#include "world/overworld.h"

#include <string.h>

#define HARBOUR_CELLS 3.0 /* a port that is moved further from the ocean loses its lanes */
enum { NAMED_LINKS = 6 };

typedef struct comparison {
    wg_network now, was;
    wg_network_pins pins;
} comparison;

static bool open_comparison(wg_context *context, const wg_world *world, const wg_world *before,
                            comparison *both)
{
    return wg_network_open(context, world, &both->now) &&
           wg_network_open(context, before, &both->was) &&
           wg_network_pins_open(context, world, &both->pins);
}

static bool is_pinned(const comparison *both, size_t link)
{
    const wg_network *now = &both->now;
    return wg_link_pin(&both->pins, now->id[now->a[link]], now->id[now->b[link]]) != WG_NONE;
}

static bool has_emigrated(const comparison *both, uint32_t node)
{
    return wg_has_moved(&both->now, &both->was, node) &&
           both->was.env[wg_id_row(&both->was.index, both->now.id[node])] != both->now.env[node];
}

static bool has_left_shore(wg_context *context, wg_geography *ground, const comparison *both,
                           uint32_t node)
{
    const wg_terrain *terrain = &ground->terrain;
    if (!ground->has_ocean)
        return true;
    wg_vec3 place = wg_terrain_point(terrain, both->now.x[node], both->now.y[node]);
    uint32_t shore =
        wg_geography_nearest(context, ground, WG_OCEAN, wg_terrain_cell_near(terrain, place));
    return shore != WG_NONE &&
           wg_terrain_length(terrain, place, wg_terrain_centre(terrain, shore)) >
               HARBOUR_CELLS * wg_terrain_step(terrain);
}

static bool is_lost(const wg_editor *editor, wg_geography *ground, const comparison *both,
                    size_t link)
{
    const wg_network *now = &both->now;
    const uint32_t ends[] = {now->a[link], now->b[link]};
    bool by_sea = now->kind[link] == wg_find_text(editor->world, WG_KIND_SEA);
    bool lost = ground && !by_sea && now->env[ends[0]] != now->env[ends[1]];
    for (int end = 0; end < 2; end++)
        lost |= has_emigrated(both, ends[end]) ||
                (ground && by_sea &&
                 (editor->ground || wg_has_moved(&both->now, &both->was, ends[end])) &&
                 has_left_shore(editor->context, ground, both, ends[end]));
    return lost;
}

/* Removes those that no longer suit their ends, and gives each new pinned link its kind. */
static bool review_links(const wg_editor *editor, const wg_world *before, wg_geography *ground)
{
    wg_context *context = editor->context;
    comparison both;
    if (!open_comparison(context, editor->world, before, &both))
        return false;
    const wg_network *now = &both.now;
    wg_str *kind = wg_cells(now->links, "kind", WG_STR);
    bool *lost = WG_NEW(context, bool, now->link_count);
    for (size_t link = 0; lost && link < now->link_count; link++) {
        bool abroad = now->env[now->a[link]] != now->env[now->b[link]];
        if (!is_pinned(&both, link))
            lost[link] = is_lost(editor, ground, &both, link);
        else if (kind && (!kind[link] || (ground && abroad)))
            kind[link] = wg_intern(context, editor->world,
                                   !abroad  ? WG_KIND_LOCAL
                                   : ground ? WG_KIND_SEA
                                            : WG_KIND_GATE);
    }
    return !wg_failed(context) && (!now->links || wg_delete_rows(context, now->links, lost));
}

bool wg_fit_clearance(wg_context *context, wg_world *world)
{
    static const char *const redone[] = {"clearance", NULL};
    wg_graph graph;
    if (!wg_get(world, "promise.clearance") || wg_promise_holds(context, world, "clearance"))
        return !wg_failed(context);
    if (!wg_own_parts(context, world, "table:waiver") || !wg_graph_open(context, world, &graph) ||
        !wg_remove_rows(context, wg_table_find(world, "waiver"), "promise", redone))
        return false;
    const wg_network *network = &graph.network;
    wg_str by_sea = wg_find_text(world, WG_KIND_SEA);
    for (size_t link = 0; link < network->link_count && wg_keep_going(context, link); link++) {
        uint32_t a = graph.sites.site[network->a[link]], b = graph.sites.site[network->b[link]];
        if (network->kind[link] != by_sea &&
            wg_grazed_site(&graph.sites, graph.discs, WG_MIN(a, b), WG_MAX(a, b)) != WG_NONE &&
            wg_graph_waive(context, &graph, "clearance", a))
            wg_graph_waive(context, &graph, "clearance", b);
    }
    return !wg_failed(context);
}

/* The promises `count` and `spacing` come to say what there now is. */
static bool measure_placement(wg_context *context, wg_world *world)
{
    wg_graph graph;
    double unit, least = INFINITY;
    if (!wg_graph_open(context, world, &graph) || !wg_unit_of(context, world, &unit) ||
        (wg_get(world, "promise.count") &&
         !wg_set_number(context, world, "promise.count", (double)graph.sites.count)))
        return false;
    if (!wg_promise_holds(context, world, "spacing")) {
        for (uint32_t site = 0; site < graph.sites.count && wg_keep_going(context, site); site++)
            least = wg_sites_gap(&graph.sites, site, least);
        wg_set_number(context, world, "promise.spacing",
                      floor(sqrt(least) / unit * (double)WG_FIX_ONE) / (double)WG_FIX_ONE);
    }
    return !wg_failed(context) &&
           (!wg_has_any_part(world, WG_PLACEMENT_PROMISES) || wg_record_placement(context, world));
}

static void put_link(wg_sink *list, const wg_network *network, uint32_t a, uint32_t b)
{
    const wg_world *world = network->nodes->world;
    const wg_str *name = wg_cells(network->nodes, "name", WG_STR);
    wg_str from = name ? name[wg_id_row(&network->index, a)] : 0;
    wg_str to = name ? name[wg_id_row(&network->index, b)] : 0;
    wg_put_format(list, "%s%u-%u", list->size ? ", " : "", a, b);
    if (from && to)
        wg_put_format(list, " (%s to %s)", wg_text(world, from), wg_text(world, to));
}

/* Names the links of one network that the other lacks, but for those that the edits spoke of. */
static bool report_links(wg_context *context, const comparison *both, const wg_network *with,
                         const wg_network *without, const char *fate)
{
    wg_sink names = wg_sink_to_memory(context);
    wg_map others = {0};
    size_t count = 0;
    for (size_t link = 0; link < without->link_count; link++)
        wg_map_put(context, &others,
                   wg_pair_key(without->id[without->a[link]], without->id[without->b[link]]), 1);
    for (size_t link = 0; link < with->link_count; link++) {
        uint32_t a = with->id[with->a[link]], b = with->id[with->b[link]];
        if (wg_map_get(&others, wg_pair_key(a, b)) == WG_NONE &&
            !wg_link_is_cut(&both->pins, a, b) && wg_link_pin(&both->pins, a, b) == WG_NONE &&
            wg_id_row(&both->now.index, a) != WG_NONE &&
            wg_id_row(&both->now.index, b) != WG_NONE && count++ < NAMED_LINKS)
            put_link(&names, &both->now, a, b);
    }
    if (count && wg_sink_text(&names))
        wg_warn(context, "%s: %s%s", fate, names.bytes, count > NAMED_LINKS ? " and more" : "");
    return !wg_failed(context);
}

/* wgen-connect makes its repairs afresh, and might then lead a new node's road into a lair. */
static void adopt_repairs(wg_context *context, const comparison *both)
{
    const wg_network *now = &both->now;
    wg_world *world = now->nodes->world;
    wg_str *kind = wg_cells(now->links, "kind", WG_STR),
           repair = wg_find_text(world, WG_KIND_REPAIR);
    for (size_t link = 0; kind && link < now->link_count; link++)
        if (kind[link] == repair && !is_pinned(both, link) &&
            (wg_id_row(&both->was.index, now->id[now->a[link]]) == WG_NONE ||
             wg_id_row(&both->was.index, now->id[now->b[link]]) == WG_NONE))
            kind[link] = wg_intern(context, world, WG_KIND_LOCAL);
}

static bool refit_places(wg_context *context, wg_geography *ground, const wg_world *before)
{
    comparison both;
    if (!open_comparison(context, ground->world, before, &both))
        return false;
    bool *newcomer = WG_NEW(context, bool, both.now.node_count);
    for (uint32_t node = 0; newcomer && node < both.now.node_count; node++)
        newcomer[node] = wg_has_moved(&both.now, &both.was, node) || !both.now.env[node];
    const float *heights = wg_land_heights(context, before);
    return newcomer && heights && wg_places_refit(context, ground, newcomer, heights);
}

/* A link keeps its route unless the edits may have changed what it should be. */
static bool reconnect(const wg_editor *editor, wg_geography *ground, const wg_world *before)
{
    wg_context *context = editor->context;
    wg_world *earlier = wg_world_copy(context, before);
    bool done =
        earlier &&
        (!ground || !editor->ground || wg_keep_far_lanes(context, editor->world, earlier)) &&
        wg_connect_mend(context, editor->world, ground,
                        editor->link_kinds ? NULL : wg_table_find(earlier, "route"));
    wg_world_free(earlier);
    return done;
}

bool wg_fit_network(const wg_editor *editor, const wg_world *before)
{
    wg_context *context = editor->context;
    wg_world *world = editor->world;
    bool has_places = wg_has_ground(world) && wg_get(world, "promise.places");
    wg_geography geography, *ground = has_places ? &geography : NULL;
    comparison both;
    if (!wg_own_parts(context, world, "table:node table:link table:waiver table:given-link") ||
        !measure_placement(context, world) ||
        (ground &&
         !(wg_geography_open(context, world, ground) && refit_places(context, ground, before))) ||
        !review_links(editor, before, ground) ||
        (wg_get(world, "promise.uncrossed") &&
         !wg_prune_run(context, world, &(wg_prune_params){0})) ||
        (wg_get(world, "promise.connected") && !reconnect(editor, ground, before)))
        return false;
    if (!open_comparison(context, world, before, &both))
        return false;
    adopt_repairs(context, &both);
    return wg_fit_clearance(context, world) &&
           report_links(context, &both, &both.was, &both.now,
                        "links that the edits leave no room for are removed") &&
           report_links(context, &both, &both.now, &both.was,
                        "links are added to keep the world connected");
}
