#include "graph/nodes/nodes.h"

#include "base/parallel.h"
#include "graph/checksums.h"
#include "graph/ground/places.h"
#include "graph/nodes/scatter.h"
#include "graph/undo.h"
#include "space/site_order.h"
#include "world/overworld.h"

#include <string.h>

enum { ROW_GRAIN = 1 << 16 };

bool wg_nodes_suits(const wg_world *world)
{
    return wg_has_nodes(world) || wg_has_ground(world) || wg_has_tiles(world) ||
           world->space.kind == WG_PLANE;
}

static bool write_territories(wg_context *context, wg_world *world, const wg_env_plan *plan,
                              const wg_territory *lands)
{
    wg_table *table = wg_table_new(context, world, "territory", WG_TERRITORY_SCHEMA, 0);
    for (size_t env = 0; table && env < plan->count; env++)
        for (size_t i = 0; i < lands[env].outline.count; i++) {
            wg_post post = lands[env].outline.items[i];
            if (!wg_table_append(context, table, 4, plan->env[env].name,
                                 world->space.x + (wg_fix)post.x, world->space.y + (wg_fix)post.y,
                                 post.across == WG_NONE ? "" : plan->env[post.across].name))
                return false;
        }
    return table && wg_set(context, world, "promise.territories", "yes");
}

typedef struct listing {
    const wg_scatter *scatter;
    wg_table *table;
    const wg_str *env_name;
    const size_t *env_first; /* each one's place among the points, and then their number */
} listing;

/* Until now the column `id` has held each row's place among the points. */
static bool fill_rows(wg_context *worker, void *argument, size_t begin, size_t end)
{
    (void)worker;
    const listing *job = argument;
    const wg_space space = job->table->world->space;
    uint32_t *id = wg_cells(job->table, "id", WG_U32);
    wg_fix *x = wg_cells(job->table, "x", WG_FIX), *y = wg_cells(job->table, "y", WG_FIX);
    wg_str *names = wg_cells(job->table, "env", WG_STR);
    for (size_t row = begin, env = 0; row < end; row++) {
        while (id[row] < job->env_first[env])
            env--;
        while (id[row] >= job->env_first[env + 1])
            env++;
        names[row] = job->env_name[env];
        x[row] = space.x + (wg_fix)job->scatter->points[id[row]].x;
        y[row] = space.y + (wg_fix)job->scatter->points[id[row]].y;
        id[row] = (uint32_t)row;
    }
    return true;
}

/* Ids follow the order of the tree, so that no later stage has to sort the nodes, and neighbours
 * are close in memory. */
static bool write_nodes(wg_context *context, wg_world *world, const wg_scatter *scatter)
{
    const wg_env_plan *plan = scatter->plan;
    wg_table *table = wg_table_new(context, world, "node", WG_NODE_SCHEMA, plan->nodes);
    wg_str *names = WG_NEW(context, wg_str, plan->count);
    size_t *first = WG_NEW(context, size_t, plan->count + 1);
    if (!table || !names || !first)
        return false;
    for (size_t i = 0; i < plan->count; i++) {
        names[i] = wg_intern(context, world, plan->env[i].name);
        first[i + 1] = first[i] + plan->env[i].nodes;
    }
    if (!wg_order_sites(context, scatter->points, plan->nodes, wg_cells(table, "id", WG_U32)) ||
        !wg_parallel(context, plan->nodes, ROW_GRAIN, fill_rows,
                     &(listing){scatter, table, names, first}))
        return false;
    return wg_set_number(context, world, "promise.spacing",
                         floor(scatter->spacing) / (double)WG_FIX_ONE);
}

static bool scatter_flat(wg_context *context, wg_world *world, const wg_nodes_params *params,
                         wg_env_plan *plan)
{
    uint64_t seed = wg_world_seed(world, "nodes");
    wg_shuffle_default_names(plan, wg_seed_name(seed, "names"));
    wg_scatter scatter = {plan, params->layout, wg_seed_name(seed, "scatter"),
                          (double)wg_fix_from_double(WG_OR(params->spacing, 0)),
                          WG_NEW(context, wg_vec3, plan->nodes)};
    if (!scatter.points)
        return false;
    if (world->space.kind == WG_GRID) {
        wg_tilemap map;
        return wg_tilemap_open(context, world, &map) &&
               wg_scatter_on_tiles(context, &scatter, &map) &&
               write_nodes(context, world, &scatter) &&
               wg_set(context, world, "promise.floor", "yes");
    }
    const wg_space *space = &world->space;
    if (WG_MIN(space->width, space->height) < WG_FIX_ONE ||
        WG_MAX(space->x + space->width, space->y + space->height) >= WG_FIX_LIMIT)
        return wg_fail(context,
                       "nodes need a plane at least 1 unit each way, and within 10^9 of the "
                       "origin; change its `space` line");
    const wg_territory *lands = wg_lay_out(context, plan, params->layout,
                                           (wg_pair){(double)space->width, (double)space->height},
                                           wg_seed_name(seed, "territories"));
    return lands && wg_scatter_on_plane(context, &scatter, lands) &&
           write_nodes(context, world, &scatter) && write_territories(context, world, plan, lands);
}

static void warn_of_idle_options(wg_context *context, const wg_world *world,
                                 const wg_nodes_params *params)
{
    bool lands = strcmp(params->envs, WG_USUAL_ENVS) != 0 || params->layout != WG_LAYOUT_SQUARE;
    if (world->space.kind != WG_NO_SPACE && params->size.given)
        wg_warn(context, "a world that is read keeps its extent; --size has no effect");
    if (lands && wg_has_ground(world))
        wg_warn(context, "each landmass is an environment; --envs and --layout have no effect");
    else if (lands && wg_has_nodes(world))
        wg_warn(context,
                "the world's nodes keep their column env; --envs and --layout have no effect");
    if (!wg_has_nodes(world))
        return;
    if (params->count.given && (size_t)params->count.value != wg_table_find(world, "node")->rows)
        wg_warn(context, "the world has nodes already, which stay; --count has no effect");
    if (params->spacing.given)
        wg_warn(context, "the world has nodes already, which stay; --spacing has no effect");
}

static bool scatter_nodes(wg_context *context, wg_world *world, wg_geography *ground,
                          const wg_nodes_params *params)
{
    size_t count = (size_t)params->count.value;
    wg_drop(world, "table:link " WG_NODES_PRODUCTS);
    if (ground)
        return wg_places_scatter(context, ground, count, WG_OR(params->spacing, 0)) &&
               wg_set_number(context, world, "promise.count", (double)count);
    if (world->space.kind == WG_NO_SPACE)
        world->space = wg_plane_space(0, 0, params->size.value.width * WG_FIX_ONE,
                                      params->size.value.height * WG_FIX_ONE);
    wg_env_plan plan;
    return wg_plan_environments(context, params->envs, count, params->count.given, &plan) &&
           scatter_flat(context, world, params, &plan) &&
           wg_set_number(context, world, "promise.count", (double)plan.nodes);
}

static bool place_nodes(wg_context *context, wg_world *world, wg_geography *ground,
                        const wg_nodes_params *params)
{
    warn_of_idle_options(context, world, params);
    if (!wg_has_nodes(world))
        return scatter_nodes(context, world, ground, params) && wg_record_placement(context, world);
    wg_review_placement(context, world);
    return !ground || wg_places_adopt(context, ground);
}

static bool remove_candidates(wg_context *context, wg_world *world)
{
    wg_table *links = wg_table_find(world, "link");
    const uint32_t *a = wg_cells(links, "a", WG_U32), *b = wg_cells(links, "b", WG_U32);
    const wg_str *kind = wg_cells(links, "kind", WG_STR),
                 local = wg_find_text(world, WG_KIND_LOCAL);
    wg_network_pins pins;
    if (!kind)
        return true;
    uint32_t *kept = WG_NEW(context, uint32_t, links->rows), count = 0;
    if (!kept || !wg_network_pins_open(context, world, &pins))
        return false;
    for (uint32_t row = 0; row < links->rows; row++)
        if (kind[row] != local || wg_link_pin(&pins, a[row], b[row]) != WG_NONE)
            kept[count++] = row;
    return wg_table_select(context, links, kept, count);
}

/* Candidates from an earlier run go. Links that the user gave or pinned stay. */
static bool clear_links(wg_context *context, wg_world *world)
{
    if (!wg_undo_connect(context, world) ||
        (wg_get(world, "radius") && !remove_candidates(context, world)))
        return false;
    wg_drop(world, WG_PRUNE_PRODUCTS " set:checksum.links set:gates set:promise.clearance");
    return true;
}

static bool skip_given(wg_context *context, const wg_graph *graph, wg_link *links, size_t *count)
{
    wg_map given = {0};
    for (size_t i = 0; i < graph->network.link_count; i++) {
        uint32_t a = graph->sites.site[graph->network.a[i]],
                 b = graph->sites.site[graph->network.b[i]];
        if (!wg_map_put(context, &given, wg_pair_key(a, b), 1))
            return false;
    }
    size_t kept = 0;
    for (size_t i = 0; i < *count; i++)
        if (wg_map_get(&given, wg_pair_key(links[i].a, links[i].b)) == WG_NONE &&
            !wg_graph_is_cut(graph, links[i].a, links[i].b))
            links[kept++] = links[i];
    *count = kept;
    return true;
}

static bool add_candidates(wg_context *context, wg_world *world, wg_geography *ground,
                           const wg_nodes_params *params)
{
    wg_graph graph;
    wg_candidates found;
    if (!(!params->radius.given ? wg_set(context, world, "radius", "auto")
                                : wg_set_number(context, world, "radius", params->radius.value)) ||
        !wg_graph_open(context, world, &graph) ||
        !wg_graph_find_environments(context, &graph, ground) ||
        !wg_find_candidates(context, &graph, (size_t)params->nearest, &found))
        return false;
    size_t given = graph.network.link_count;
    return ((!given && !graph.pins.cuts.count) ||
            skip_given(context, &graph, found.links, &found.count)) &&
           (given || wg_set(context, world, "promise.clearance", "yes")) &&
           wg_graph_append(context, &graph, found.links, found.count, WG_KIND_LOCAL) &&
           (given || !found.uncrossed || wg_mark_settled(context, world));
}

bool wg_nodes_run(wg_context *context, wg_world *world, const wg_nodes_params *params)
{
    wg_geography geography, *ground = wg_has_ground(world) ? &geography : NULL;
    if (ground && !wg_geography_open(context, world, ground))
        return false;
    wg_scope scope = wg_scope_open(context);
    if (!clear_links(context, world) || !place_nodes(context, world, ground, params))
        return false;
    if (!ground) /* which keeps what it has worked out on the way */
        wg_scope_close(context, scope);
    return add_candidates(context, world, ground, params);
}
