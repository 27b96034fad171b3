/* Two sites are neighbours, in Gabriel's sense, if no third is in or on the circle that has them at
 * either side. So each site that another meets screens it from the whole half plane beyond. A
 * search outwards from a site passes over the branches that are screened, and soon runs out of
 * others. */
#include "graph/connect/borders.h"

#include "world/overworld.h"

enum { MOST_SCREENS = 32 }; /* more would only save time */

typedef struct outlook {
    wg_vec3 eye;
    size_t count;
    wg_vec3 screens[MOST_SCREENS];
} outlook;

static uint32_t border_between(const wg_borders *borders, uint32_t a, uint32_t b)
{
    return wg_map_get(&borders->index, wg_pair_key(a, b));
}

static bool is_known(const wg_borders *borders, uint32_t a, uint32_t b)
{
    return a == b || border_between(borders, a, b) != WG_NONE;
}

static bool add_border(wg_context *context, wg_borders *borders, uint32_t a, uint32_t b)
{
    return is_known(borders, a, b) ||
           (wg_map_put(context, &borders->index, wg_pair_key(a, b),
                       (uint32_t)borders->list.count) &&
            WG_PUSH(context, borders->list, (wg_border){WG_MIN(a, b), WG_MAX(a, b)}));
}

static inline bool comes_between(wg_vec3 third, wg_vec3 from, wg_vec3 to)
{
    double sides = wg_square(third, from) + wg_square(third, to), across = wg_square(from, to);
    if (sides * WG_SQUARE_SLACK < across || across * WG_SQUARE_SLACK < sides)
        return sides < across;
    return wg_is_in_circle(from, to, third);
}

static bool are_neighbours(const wg_sites *sites, uint32_t a, uint32_t b)
{
    const wg_tree *tree = &sites->tree;
    wg_vec3 from = sites->point[a], to = sites->point[b];
    wg_box middle = wg_box_padded(wg_box_at(wg_vec3_scale(wg_vec3_add(from, to), 0.5)), 1);
    double limit = wg_square(from, to) / 4 * WG_SQUARE_SLACK;
    wg_descent descent;
    wg_descent_start(&descent, 0);
    for (uint32_t leaf; (leaf = wg_next_leaf(&descent, tree, &middle, limit)) != WG_NONE;)
        for (uint32_t site = tree->branch[leaf].first; site < tree->branch[leaf].end; site++)
            if (site != a && site != b && comes_between(sites->point[site], from, to))
                return false;
    return true;
}

/* Whether one screen hides even the box's most exposed corner. */
static inline bool is_screened(const outlook *view, const wg_box *box)
{
    for (size_t i = view->count; i-- > 0;) {
        wg_vec3 screen = view->screens[i];
        wg_vec3 corner = {view->eye.x > screen.x ? box->high.x : box->low.x,
                          view->eye.y > screen.y ? box->high.y : box->low.y,
                          view->eye.z > screen.z ? box->high.z : box->low.z};
        if (comes_between(screen, view->eye, corner))
            return true;
    }
    return false;
}

static bool meet_leaf(wg_context *context, const wg_graph *graph, wg_borders *borders,
                      uint32_t site, const wg_branch *leaf, outlook *view)
{
    for (uint32_t other = leaf->first; other < leaf->end; other++) {
        wg_box at = wg_box_at(graph->sites.point[other]);
        if (other == site || is_screened(view, &at))
            continue;
        if (view->count < MOST_SCREENS)
            view->screens[view->count++] = at.low;
        uint32_t here = graph->env[site], there = graph->env[other];
        if (!is_known(borders, here, there) && are_neighbours(&graph->sites, site, other) &&
            !add_border(context, borders, here, there))
            return false;
    }
    return true;
}

static bool meet_neighbours(wg_context *context, const wg_graph *graph, wg_borders *borders,
                            uint32_t site)
{
    const wg_tree *tree = &graph->sites.tree;
    outlook view = {graph->sites.point[site]};
    wg_box from = wg_box_at(view.eye);
    uint32_t branch = graph->sites.leaf[site / WG_LEAF];
    if (!meet_leaf(context, graph, borders, site, &tree->branch[branch], &view))
        return false;
    for (; branch; branch = tree->branch[branch].parent) {
        wg_descent descent;
        wg_descent_start(&descent, wg_sibling(tree, branch));
        while (descent.depth) {
            uint32_t index = descent.branch[--descent.depth];
            if (is_screened(&view, &tree->box[index]))
                continue;
            if (tree->branch[index].second)
                wg_descend(&descent, tree, index, &from);
            else if (!meet_leaf(context, graph, borders, site, &tree->branch[index], &view))
                return false;
        }
    }
    return true;
}

bool wg_find_borders(wg_context *context, const wg_graph *graph, wg_borders *borders)
{
    for (size_t i = 0; i < graph->barriers.links.count; i++)
        if (graph->inside[i] != WG_NONE && graph->beyond[i] != WG_NONE &&
            !add_border(context, borders, graph->inside[i], graph->beyond[i]))
            return false;
    if (graph->barriers.links.count)
        return true;
    size_t all_pairs = graph->env_count * (graph->env_count - 1) / 2;
    for (uint32_t site = 0; site < graph->sites.count && borders->list.count < all_pairs; site++)
        if (!meet_neighbours(context, graph, borders, site))
            return false;
    return true;
}

bool wg_count_gates(wg_context *context, const wg_graph *graph, const wg_link_index *link_index,
                    wg_borders *borders)
{
    for (; borders->counted < link_index->links.count; borders->counted++) {
        const wg_indexed_link *link = &link_index->links.items[borders->counted];
        uint32_t a = graph->env[link->a], b = graph->env[link->b];
        if (a == b)
            continue;
        if (!graph->barriers.links.count && !add_border(context, borders, a, b))
            return false;
        if (is_known(borders, a, b))
            borders->list.items[border_between(borders, a, b)].gates++;
    }
    return true;
}

bool wg_write_borders(wg_context *context, const wg_graph *graph, const wg_borders *borders)
{
    wg_table *table =
        wg_table_new(context, graph->world, "border", WG_BORDER_SCHEMA, borders->list.count);
    if (!table)
        return false;
    wg_str *a = wg_cells(table, "a", WG_STR), *b = wg_cells(table, "b", WG_STR);
    uint32_t *gates = wg_cells(table, "gates", WG_U32);
    for (size_t i = 0; i < borders->list.count; i++) {
        a[i] = graph->env_name[borders->list.items[i].a];
        b[i] = graph->env_name[borders->list.items[i].b];
        gates[i] = borders->list.items[i].gates;
    }
    return true;
}
