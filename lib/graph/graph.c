#include "graph/graph.h"

#include "base/parallel.h"
#include "base/sort.h"
#include "graph/ground/footing.h"
#include "world/overworld.h"

bool wg_graph_open(wg_context *context, wg_world *world, wg_graph *graph)
{
    *graph = (wg_graph){.world = world};
    return wg_network_open(context, world, &graph->network) &&
           wg_sites_of_nodes(context, &graph->network, &graph->sites) &&
           wg_sites_are_distinct(context, &graph->sites, graph->network.id) &&
           wg_discs_of(context, world, &graph->discs) &&
           wg_network_pins_open(context, world, &graph->pins);
}

static bool number_environments(wg_context *context, wg_graph *graph)
{
    size_t texts = graph->world->text_count, count = graph->sites.count;
    graph->env = WG_NEW(context, uint32_t, count);
    graph->env_name = WG_NEW(context, wg_str, texts);
    graph->env_number = WG_NEW(context, uint32_t, texts);
    if (!graph->env || !graph->env_name || !graph->env_number)
        return false;
    memset(graph->env_number, 0xff, texts * sizeof *graph->env_number);
    for (size_t row = 0; row < count; row++) {
        wg_str name = graph->network.env[row];
        if (graph->env_number[name] == WG_NONE) {
            graph->env_number[name] = (uint32_t)graph->env_count;
            graph->env_name[graph->env_count++] = name;
        }
        graph->env[graph->sites.site[row]] = graph->env_number[name];
    }
    return true;
}

static bool raise_barriers(wg_context *context, wg_graph *graph)
{
    const wg_table *table = wg_table_find(graph->world, "territory");
    if (!table || !table->rows || graph->sites.round)
        return true;
    if (!wg_link_index_of_territories(context, table, &graph->corners, &graph->barriers))
        return false;
    const wg_str *env = wg_cells(table, "env", WG_STR);
    const wg_str *across = wg_cells_need(context, table, "across", WG_STR);
    graph->inside = WG_NEW(context, uint32_t, table->rows);
    graph->beyond = WG_NEW(context, uint32_t, table->rows);
    for (size_t row = 0; !wg_failed(context) && row < table->rows; row++) {
        graph->inside[row] = graph->env_number[env[row]];
        graph->beyond[row] = across[row] ? graph->env_number[across[row]] : WG_NONE;
    }
    return !wg_failed(context);
}

static bool number_road_groups(wg_context *context, wg_graph *graph, wg_geography *ground)
{
    size_t count = graph->sites.count;
    const uint32_t *group = wg_group_by_road(context, ground, &graph->network);
    graph->env = WG_NEW(context, uint32_t, count);
    graph->env_name = WG_NEW(context, wg_str, count);
    if (!group || !graph->env || !graph->env_name)
        return false;
    for (size_t row = 0; row < count; row++) {
        if (group[row] == row)
            graph->env_name[graph->env_count++] = graph->network.env[row];
        graph->env[graph->sites.site[row]] = group[row] == row
                                                 ? (uint32_t)graph->env_count - 1
                                                 : graph->env[graph->sites.site[group[row]]];
    }
    return true;
}

bool wg_graph_find_environments(wg_context *context, wg_graph *graph, wg_geography *ground)
{
    graph->ground = ground;
    return (ground ? number_road_groups(context, graph, ground)
                   : number_environments(context, graph) && raise_barriers(context, graph)) &&
           wg_forest_build(context, &graph->sites, graph->env, graph->env_count, &graph->forest,
                           &graph->root);
}

static wg_vec3 place_of(const wg_graph *graph, uint32_t site)
{
    uint32_t row = graph->sites.row[site];
    return wg_terrain_point(&graph->ground->terrain, graph->network.x[row], graph->network.y[row]);
}

bool wg_graph_keeps_ground(const wg_graph *graph, uint32_t a, uint32_t b)
{
    if (graph->ground) {
        bool swap = wg_graph_id(graph, b) < wg_graph_id(graph, a);
        return wg_geography_suits_road(graph->ground, place_of(graph, swap ? b : a),
                                       place_of(graph, swap ? a : b));
    }
    if (!graph->barriers.links.count)
        return true;
    wg_vec3 from = graph->sites.point[a], to = graph->sites.point[b];
    uint32_t here = graph->env[a], there = graph->env[b];
    wg_link_query query;
    wg_link_query_start(&query, &graph->barriers, from, to);
    for (uint32_t side; (side = wg_link_query_next(&query)) != WG_NONE;) {
        uint32_t inside = graph->inside[side], beyond = graph->beyond[side];
        if (here != there &&
            ((inside == here && beyond == there) || (inside == there && beyond == here)))
            continue;
        wg_vec3 c = graph->corners.point[graph->barriers.links.items[side].a];
        wg_vec3 d = graph->corners.point[graph->barriers.links.items[side].b];
        if (wg_cross(from, to, c, d) || wg_lies_on(from, to, c) || wg_lies_on(from, to, d))
            return false;
    }
    return true;
}

/* Ranking: a sort on rounded lengths, then exact sorts within each run of equals. */

enum { ROUGH_BITS = 16 }; /* of a double, left out to save a pass */
typedef enum rank_key { BY_IDS, BY_LOW_BITS, BY_HIGH_BITS, BY_ROUGH_LENGTH, BY_PIN } rank_key;

static uint64_t key_of(const wg_graph *graph, const wg_indexed_link *link, rank_key key)
{
    if (key == BY_PIN)
        return wg_graph_pin(graph, link->a, link->b) == WG_NONE;
    if (key == BY_IDS)
        return wg_pair_key(wg_graph_id(graph, link->a), wg_graph_id(graph, link->b));
    wg_wide square = wg_exact_square(graph->sites.point[link->a], graph->sites.point[link->b]);
    if (key != BY_ROUGH_LENGTH)
        return key == BY_LOW_BITS ? square.low : square.high;
    return wg_double_key(wg_wide_to_double(square)) >> ROUGH_BITS;
}

static bool sort_by(wg_context *context, const wg_graph *graph, const wg_link_index *link_index,
                    rank_key key, uint64_t *keys, uint32_t *order, size_t count)
{
    for (size_t i = 0; i < count; i++)
        keys[i] = key_of(graph, &link_index->links.items[order[i]], key);
    return wg_sort(context, keys, order, count);
}

bool wg_graph_rank(wg_context *context, const wg_graph *graph, const wg_link_index *link_index,
                   uint32_t *order, size_t count)
{
    uint64_t *keys = WG_NEW(context, uint64_t, count);
    if (!keys || !sort_by(context, graph, link_index, BY_ROUGH_LENGTH, keys, order, count))
        return false;
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && keys[end] == keys[first])
            end++;
        for (rank_key key = BY_IDS; key < BY_ROUGH_LENGTH && end - first > 1; key++)
            if (!sort_by(context, graph, link_index, key, keys + first, order + first, end - first))
                return false;
    }
    if (graph->pins.links.count && !sort_by(context, graph, link_index, BY_PIN, keys, order, count))
        return false;
    wg_release(context, keys);
    return true;
}

/* Editing. */

enum { LINK_GRAIN = 1 << 16 };

typedef struct appending {
    const wg_graph *graph;
    const wg_link *links;
    uint32_t *a, *b; /* the new rows */
    wg_str *kinds, kind;
} appending;

static bool fill_links(wg_context *worker, void *argument, size_t begin, size_t end)
{
    (void)worker;
    const appending job = *(const appending *)argument;
    for (size_t i = begin; i < end; i++) {
        uint32_t one = wg_graph_id(job.graph, job.links[i].a);
        uint32_t other = wg_graph_id(job.graph, job.links[i].b);
        job.a[i] = WG_MIN(one, other);
        job.b[i] = WG_MAX(one, other);
        job.kinds[i] = job.kind;
    }
    return true;
}

bool wg_graph_append(wg_context *context, const wg_graph *graph, const wg_link *links, size_t count,
                     const char *kind)
{
    wg_table *table = wg_table_find(graph->world, "link");
    size_t first = table ? table->rows : 0;
    if (!table && !(table = wg_table_new(context, graph->world, "link", WG_LINK_SCHEMA, count)))
        return false;
    if (!wg_cells(table, "kind", WG_STR) && !wg_column_new(context, table, "kind", WG_STR))
        return false;
    wg_str text = wg_intern(context, graph->world, kind);
    if (wg_failed(context) || !wg_table_resize(context, table, first + count))
        return false;
    uint32_t *a = wg_cells(table, "a", WG_U32), *b = wg_cells(table, "b", WG_U32);
    wg_str *kinds = wg_cells(table, "kind", WG_STR);
    return wg_parallel(context, count, LINK_GRAIN, fill_links,
                       &(appending){graph, links, a + first, b + first, kinds + first, text});
}

bool wg_remove_rows(wg_context *context, wg_table *table, const char *column,
                    const char *const *texts)
{
    const wg_str *cells = wg_cells(table, column, WG_STR);
    if (!cells)
        return true;
    bool *unwanted = WG_NEW(context, bool, table->world->text_count);
    uint32_t *rows = WG_NEW(context, uint32_t, table->rows);
    if (!unwanted || !rows)
        return false;
    for (; *texts; texts++) {
        wg_str text = wg_find_text(table->world, *texts);
        if (text != WG_NONE)
            unwanted[text] = true;
    }
    size_t count = 0;
    for (size_t row = 0; row < table->rows; row++) {
        rows[count] = (uint32_t)row;
        count += !unwanted[cells[row]];
    }
    bool done = count == table->rows || wg_table_select(context, table, rows, count);
    wg_release(context, rows);
    return done;
}

bool wg_graph_waive(wg_context *context, const wg_graph *graph, const char *promise, uint32_t site)
{
    wg_table *table = wg_table_find(graph->world, "waiver");
    if (!table && !(table = wg_table_new(context, graph->world, "waiver", WG_WAIVER_SCHEMA, 0)))
        return false;
    if (!wg_table_resize(context, table, table->rows + 1))
        return false;
    wg_str *promises = wg_cells_need(context, table, "promise", WG_STR);
    uint32_t *nodes = wg_cells_need(context, table, "node", WG_U32);
    if (!promises || !nodes)
        return false;
    promises[table->rows - 1] = wg_intern(context, graph->world, promise);
    nodes[table->rows - 1] = wg_graph_id(graph, site);
    return !wg_failed(context);
}
