#include "space/link_index.h"

#include "base/parallel.h"
#include "world/overworld.h"
#include "world/planet.h"
#include "world/tilemap.h"

#include <string.h>

enum { BRANCH_GRAIN = 8192 };

/* In the points' units. Tests on boxes are rounded, but never by this much. */
#define BOX_SLACK 16.0

/* An arc strays from its chord by less than a quarter of the chord's square over the radius. */
static inline wg_box link_box(wg_vec3 a, wg_vec3 b, bool round)
{
    wg_box box = wg_box_join(wg_box_at(a), wg_box_at(b));
    return round ? wg_box_padded(box, wg_square(a, b) / (4 * WG_GLOBE_RADIUS) + BOX_SLACK) : box;
}

static bool holds(const wg_box *outer, const wg_box *inner)
{
    return (int)(outer->low.x <= inner->low.x) & (outer->low.y <= inner->low.y) &
           (outer->low.z <= inner->low.z) & (outer->high.x >= inner->high.x) &
           (outer->high.y >= inner->high.y) & (outer->high.z >= inner->high.z);
}

bool wg_link_index_open(wg_context *context, const wg_sites *sites, size_t expected_links,
                        wg_link_index *link_index)
{
    size_t branches = sites->tree.count;
    *link_index = (wg_link_index){sites, WG_NEW(context, wg_box, branches),
                                  WG_NEW(context, uint32_t, branches)};
    if (!link_index->reach || !link_index->head ||
        !WG_RESERVE(context, link_index->links, expected_links + 1))
        return false;
    memcpy(link_index->reach, sites->tree.box, branches * sizeof *link_index->reach);
    memset(link_index->head, 0xff, branches * sizeof *link_index->head);
    return true;
}

/* There must be room. */
static inline uint32_t file_link(wg_link_index *link_index, uint32_t a, uint32_t b)
{
    uint32_t lower = WG_MIN(a, b), leaf = link_index->sites->leaf[lower / WG_LEAF];
    link_index->links.items[link_index->links.count] =
        (wg_indexed_link){lower, WG_MAX(a, b), link_index->head[leaf]};
    link_index->head[leaf] = (uint32_t)link_index->links.count++;
    return leaf;
}

static inline wg_box filed_box(const wg_link_index *link_index, uint32_t link)
{
    const wg_sites *sites = link_index->sites;
    const wg_indexed_link *ends = &link_index->links.items[link];
    return link_box(sites->point[ends->a], sites->point[ends->b], sites->round);
}

static bool measure_leaves(wg_context *worker, void *argument, size_t begin, size_t end)
{
    (void)worker;
    const wg_link_index *link_index = argument;
    const wg_sites *sites = link_index->sites;
    for (size_t branch = begin; branch < end; branch++) {
        wg_box box = link_index->reach[branch];
        for (uint32_t link = link_index->head[branch]; link != WG_NONE;
             link = link_index->links.items[link].next)
            /* The lower end is in the leaf, and on a plane nothing strays between the ends. */
            box = wg_box_join(box, sites->round
                                       ? filed_box(link_index, link)
                                       : wg_box_at(sites->point[link_index->links.items[link].b]));
        link_index->reach[branch] = box;
    }
    return true;
}

bool wg_link_index_add(wg_context *context, wg_link_index *link_index, uint32_t a, uint32_t b)
{
    if (!WG_RESERVE(context, link_index->links, link_index->links.count + 1))
        return false;
    const wg_branch *branches = link_index->sites->tree.branch;
    uint32_t leaf = file_link(link_index, a, b);
    link_index->reach[leaf] =
        wg_box_join(link_index->reach[leaf], filed_box(link_index, link_index->head[leaf]));
    for (uint32_t branch = branches[leaf].parent;
         branch != WG_NONE && !holds(&link_index->reach[branch], &link_index->reach[leaf]);
         branch = branches[branch].parent)
        link_index->reach[branch] = wg_box_join(link_index->reach[branch], link_index->reach[leaf]);
    return true;
}

bool wg_link_index_of_links(wg_context *context, const wg_network *network, const wg_sites *sites,
                            wg_link_index *link_index, uint32_t **rows)
{
    size_t count = network->link_count;
    if (!wg_link_index_open(context, sites, count + count / 8, link_index) ||
        (rows && !(*rows = WG_NEW(context, uint32_t, count))))
        return false;
    wg_str sea = wg_find_text(network->nodes->world, WG_KIND_SEA);
    wg_link_index filling = *link_index; /* which can stay in registers */
    for (size_t i = 0; i < count; i++) {
        if (sea != WG_NONE && network->kind[i] == sea)
            continue;
        if (rows)
            (*rows)[filling.links.count] = (uint32_t)i;
        file_link(&filling, sites->site[network->a[i]], sites->site[network->b[i]]);
    }
    *link_index = filling;
    if (!wg_parallel(context, sites->tree.count, BRANCH_GRAIN, measure_leaves, link_index))
        return false;
    wg_join_boxes_upward(&sites->tree, link_index->reach);
    return true;
}

bool wg_link_index_of_territories(wg_context *context, const wg_table *table, wg_sites *corners,
                                  wg_link_index *link_index)
{
    size_t count = table->rows;
    const wg_str *env = wg_cells_need(context, table, "env", WG_STR);
    const wg_fix *x = wg_cells_need(context, table, "x", WG_FIX);
    const wg_fix *y = wg_cells_need(context, table, "y", WG_FIX);
    wg_vec3 *points = WG_NEW(context, wg_vec3, count);
    if (wg_failed(context))
        return false;
    for (size_t row = 0; row < count; row++)
        points[row] = wg_flat_point(x[row], y[row]);
    if (!wg_sites_build(context, points, count, false, corners) ||
        !wg_link_index_open(context, corners, count, link_index))
        return false;
    for (size_t row = 0, first = 0; row < count; row++) {
        bool last = row + 1 == count || env[row + 1] != env[row];
        if (!wg_link_index_add(context, link_index, corners->site[row],
                               corners->site[last ? first : row + 1]))
            return false;
        first = last ? row + 1 : first;
    }
    return true;
}

/* Walks. */

static void aim(wg_link_query *query, wg_vec3 from, wg_vec3 to, bool round)
{
    wg_vec3 normal = round ? wg_normal(from, to) : (wg_vec3){from.y - to.y, to.x - from.x, 0};
    double length = wg_vec3_length(normal);
    query->normal = wg_vec3_scale(normal, length > 0 ? 1 / length : 0);
    query->from = from;
    query->box = link_box(from, to, round);
    query->link = WG_NONE;
    query->depth = 1;
    query->stack[0] = 0;
}

void wg_link_query_start(wg_link_query *query, const wg_link_index *link_index, wg_vec3 from,
                         wg_vec3 to)
{
    query->link_index = link_index;
    aim(query, from, to, link_index->sites->round);
}

void wg_link_query_box(wg_link_query *query, const wg_link_index *link_index, wg_box box)
{
    wg_link_query_start(query, link_index, box.low, box.low);
    query->box = box;
}

/* Whether the box comes within `pad` of the link's line. */
static inline bool nears_line(const wg_link_query *query, const wg_box *box, double pad)
{
    wg_vec3 size = wg_vec3_sub(box->high, box->low), normal = query->normal;
    wg_vec3 centre = wg_vec3_add(wg_vec3_sub(box->low, query->from), wg_vec3_scale(size, 0.5));
    double width = fabs(normal.x) * size.x + fabs(normal.y) * size.y + fabs(normal.z) * size.z;
    return fabs(wg_vec3_dot(normal, centre)) <= width / 2 + pad + BOX_SLACK;
}

/* Leaves come roughly in order from the link's start, so that near obstacles are found first. */
static uint32_t next_leaf(wg_link_query *query)
{
    const wg_tree *tree = &query->link_index->sites->tree;
    const wg_box *reach = query->link_index->reach;
    wg_box start = wg_box_at(query->from);
    while (query->depth) {
        uint32_t branch = query->stack[--query->depth], second = tree->branch[branch].second;
        if (!second) {
            if (nears_line(query, &reach[branch], 0))
                return branch;
            continue;
        }
        bool in_first = wg_boxes_meet(&reach[branch + 1], &query->box);
        bool in_second = wg_boxes_meet(&reach[second], &query->box);
        if (!(in_first && in_second)) {
            query->stack[query->depth] = in_first ? branch + 1 : second;
            query->depth += in_first || in_second;
        } else if (nears_line(query, &reach[branch], 0)) {
            bool swap = wg_box_square(&tree->box[second], &start) <
                        wg_box_square(&tree->box[branch + 1], &start);
            query->stack[query->depth++] = swap ? branch + 1 : second;
            query->stack[query->depth++] = swap ? second : branch + 1;
        }
    }
    return WG_NONE;
}

static inline bool may_meet(const wg_link_query *query, uint32_t link)
{
    wg_box box = filed_box(query->link_index, link);
    return wg_boxes_meet(&box, &query->box);
}

uint32_t wg_link_query_next(wg_link_query *query)
{
    for (;;) {
        while (query->link != WG_NONE) {
            uint32_t link = query->link;
            query->link = query->link_index->links.items[link].next;
            if (may_meet(query, link))
                return link;
        }
        uint32_t leaf = next_leaf(query);
        if (leaf == WG_NONE)
            return WG_NONE;
        query->link = query->link_index->head[leaf];
    }
}

static bool find_obstacle(const wg_link_index *link_index, wg_vec3 from, wg_vec3 to,
                          wg_obstacle ends, bool same_blocks, wg_obstacle *obstacle)
{
    const wg_sites *sites = link_index->sites;
    wg_link_query query;
    wg_link_query_start(&query, link_index, from, to);
    for (uint32_t leaf; (leaf = next_leaf(&query)) != WG_NONE;) {
        for (uint32_t i = link_index->head[leaf]; i != WG_NONE;
             i = link_index->links.items[i].next) {
            const wg_indexed_link *link = &link_index->links.items[i];
            if (!may_meet(&query, i))
                continue;
            int shared =
                (link->a == ends.a || link->a == ends.b) + (link->b == ends.a || link->b == ends.b);
            *obstacle = (wg_obstacle){link->a, link->b};
            if (shared ? shared == 2 && same_blocks
                       : wg_cross(from, to, sites->point[link->a], sites->point[link->b]))
                return true;
        }
        const wg_branch *branch = &sites->tree.branch[leaf];
        for (uint32_t site = branch->first; site < branch->end; site++) {
            wg_box box = wg_box_at(sites->point[site]);
            *obstacle = (wg_obstacle){site, site};
            if (wg_boxes_meet(&box, &query.box) && site != ends.a && site != ends.b &&
                wg_lies_on(from, to, box.low))
                return true;
        }
    }
    return false;
}

bool wg_link_index_blocks(const wg_link_index *link_index, wg_vec3 from, wg_vec3 to,
                          wg_obstacle ends, wg_obstacle *obstacle)
{
    return find_obstacle(link_index, from, to, ends, false, obstacle);
}

bool wg_has_no_arc(const wg_sites *sites, uint32_t a, uint32_t b)
{
    return sites->round && sites->count > 2 &&
           wg_same_point(wg_normal(sites->point[a], sites->point[b]), (wg_vec3){0});
}

bool wg_link_index_refuses(const wg_link_index *link_index, uint32_t a, uint32_t b,
                           wg_obstacle *obstacle)
{
    wg_vec3 from = link_index->sites->point[a], to = link_index->sites->point[b];
    *obstacle = (wg_obstacle){a, b};
    if (wg_has_no_arc(link_index->sites, a, b))
        return true;
    return find_obstacle(link_index, from, to, *obstacle, true, obstacle);
}

/* Discs. */

bool wg_unit_of(wg_context *context, const wg_world *world, double *unit)
{
    *unit = (double)WG_FIX_ONE;
    if (wg_is_flat_map(world) && !wg_has_tiles(world)) {
        wg_flat_map map;
        if (!wg_flat_map_open(context, world, &map))
            return false;
        *unit /= map.cell_km;
    }
    if (world->space.kind != WG_SPHERE && world->space.kind != WG_CUBE)
        return true;
    double kilometres;
    if (!wg_planet_radius(context, world, &kilometres))
        return false;
    *unit = WG_GLOBE_RADIUS / kilometres;
    return true;
}

bool wg_discs_of(wg_context *context, const wg_world *world, wg_discs *discs)
{
    const char *setting = wg_get(world, "radius");
    *discs = (wg_discs){.share = setting && strcmp(setting, "auto") == 0 ? WG_AUTO_RADIUS : 0};
    if (discs->share > 0)
        return true;
    double unit;
    if (!wg_unit_of(context, world, &unit) ||
        !wg_get_number(context, world, "radius", 0, wg_fix_to_double(WG_FIX_LIMIT), &discs->radius))
        return false;
    discs->radius *= unit;
    return true;
}

static bool enters_disc(const wg_sites *sites, wg_discs discs, uint32_t a, uint32_t b,
                        uint32_t site, double reach)
{
    wg_vec3 from = sites->point[a], to = sites->point[b], centre = sites->point[site];
    if (discs.share > 0 && !wg_is_between(from, to, centre))
        return false;
    double square = wg_square_to_link(from, to, centre, sites->round);
    if (square >= reach * reach)
        return false;
    double factor = discs.share * discs.share;
    return factor == 0 || square < factor * wg_sites_gap(sites, site, 2 * square / factor + 1);
}

uint32_t wg_grazed_site(const wg_sites *sites, wg_discs discs, uint32_t a, uint32_t b)
{
    const wg_tree *tree = &sites->tree;
    uint32_t lower = WG_MIN(a, b), higher = WG_MAX(a, b);
    wg_link_query query;
    aim(&query, sites->point[a], sites->point[b], sites->round);
    double length = sqrt(wg_square(sites->point[a], sites->point[b]));
    wg_box around = wg_box_padded(query.box, discs.radius + discs.share * length + BOX_SLACK);
    query.stack[0] = wg_branch_round(sites, a, &around);
    while (query.depth && (discs.share > 0 || discs.radius > 0)) {
        uint32_t index = query.stack[--query.depth];
        const wg_branch *branch = &tree->branch[index];
        const wg_box *box = &tree->box[index];
        /* No site is further from its nearest than from the link's ends, or across its branch. */
        double gap =
            branch->end - branch->first > 1 ? sqrt(wg_square(box->low, box->high)) : length;
        double reach = discs.radius + discs.share * WG_MIN(gap, length) + BOX_SLACK;
        if (wg_box_square(box, &query.box) > reach * reach || !nears_line(&query, box, reach))
            continue;
        if (branch->second) {
            query.stack[query.depth++] = branch->second;
            query.stack[query.depth++] = index + 1;
            continue;
        }
        for (uint32_t site = branch->first; site < branch->end; site++)
            if (site != a && site != b &&
                enters_disc(sites, discs, lower, higher, site,
                            discs.share > 0 ? reach : discs.radius))
                return site;
    }
    return WG_NONE;
}
