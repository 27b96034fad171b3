#include "space/tree.h"

#include "base/parallel.h"
#include "space/site_order.h"

enum {
    BRANCH_GRAIN = 1 << 12,
    FILL_GRAIN = 1 << 16,
    HASH_WORDS = 32 /* a bit for each hash of 11 bits */
};

static uint32_t highest_bit(uint32_t value)
{
    return UINT32_C(1) << (31 - __builtin_clz(value));
}

/* Branches. */

/* The first member in the upper half of the least aligned run that holds them all. */
static uint32_t middle_member(const wg_tree *tree, uint32_t first, uint32_t end)
{
    uint32_t last = wg_tree_site(tree, end - 1);
    uint32_t site = last & ~(highest_bit(wg_tree_site(tree, first) ^ last) - 1);
    uint32_t least = wg_tree_site(tree, first);
    if (last - least == end - 1 - first) /* no site is missing */
        return first + (site - least);
    while (first < end) {
        uint32_t middle = first + (end - first) / 2;
        if (tree->member[middle] < site)
            first = middle + 1;
        else
            end = middle;
    }
    return first;
}

/* Only counts the branches while the tree has no room for them. */
static uint32_t add_branch(wg_tree *tree, uint32_t first, uint32_t end, uint32_t parent)
{
    uint32_t self = (uint32_t)tree->count++, second = 0;
    if (end - first > WG_LEAF) {
        uint32_t middle = middle_member(tree, first, end);
        add_branch(tree, first, middle, self);
        second = add_branch(tree, middle, end, self);
    }
    if (tree->branch)
        tree->branch[self] = (wg_branch){first, end, second, parent};
    return self;
}

static bool make_room(wg_context *context, wg_tree *tree)
{
    tree->branch = WG_NEW(context, wg_branch, tree->count);
    tree->box = WG_NEW(context, wg_box, tree->count);
    tree->count = 0;
    return tree->branch && tree->box;
}

void wg_join_boxes_upward(const wg_tree *tree, wg_box *boxes)
{
    for (size_t i = tree->count; i-- > 0;)
        if (tree->branch[i].second)
            boxes[i] = wg_box_join(boxes[i + 1], boxes[tree->branch[i].second]);
}

typedef struct measuring {
    const wg_tree *tree;
    const wg_vec3 *points;
} measuring;

static bool measure_leaves(wg_context *worker, void *argument, size_t begin, size_t end)
{
    (void)worker;
    const measuring *job = argument;
    const wg_tree *tree = job->tree;
    for (size_t i = begin; i < end; i++) {
        const wg_branch *branch = &tree->branch[i];
        if (branch->second)
            continue;
        wg_box box = wg_box_at(job->points[wg_tree_site(tree, branch->first)]);
        for (uint32_t member = branch->first + 1; member < branch->end; member++)
            box = wg_box_join(box, wg_box_at(job->points[wg_tree_site(tree, member)]));
        tree->box[i] = box;
    }
    return true;
}

static bool measure_boxes(wg_context *context, const wg_tree *tree, const wg_vec3 *points)
{
    if (!wg_parallel(context, tree->count, BRANCH_GRAIN, measure_leaves,
                     &(measuring){tree, points}))
        return false;
    wg_join_boxes_upward(tree, tree->box);
    return true;
}

static bool is_in_order(const wg_tree *tree)
{
    for (size_t i = 0; i < tree->count; i++) {
        uint32_t second = tree->branch[i].second;
        int axis = second ? wg_longest_axis(&tree->box[i]) : 0;
        if (second &&
            wg_coordinate(tree->box[i + 1].high, axis) > wg_coordinate(tree->box[second].low, axis))
            return false;
    }
    return true;
}

bool wg_sites_build(wg_context *context, wg_vec3 *points, size_t count, bool round, wg_sites *sites)
{
    size_t leaves = (count + WG_LEAF - 1) / WG_LEAF;
    *sites = (wg_sites){.count = count, .round = round, .point = points};
    sites->tree.count = 2 * leaves - 1;
    sites->site = sites->row = WG_NEW(context, uint32_t, count);
    sites->leaf = WG_NEW(context, uint32_t, leaves);
    if (!sites->row || !sites->leaf || !make_room(context, &sites->tree))
        return false;
    for (size_t i = 0; i < count; i++)
        sites->row[i] = (uint32_t)i;
    add_branch(&sites->tree, 0, (uint32_t)count, WG_NONE);
    for (size_t i = 0; i < sites->tree.count; i++)
        if (!sites->tree.branch[i].second)
            sites->leaf[sites->tree.branch[i].first / WG_LEAF] = (uint32_t)i;
    if (!measure_boxes(context, &sites->tree, points))
        return false;
    if (is_in_order(&sites->tree))
        return true;

    sites->site = WG_NEW(context, uint32_t, count);
    sites->point = WG_NEW(context, wg_vec3, count);
    if (!sites->site || !sites->point || !wg_order_sites(context, points, count, sites->row))
        return false;
    for (size_t i = 0; i < count; i++) {
        sites->site[sites->row[i]] = (uint32_t)i;
        sites->point[i] = points[sites->row[i]];
    }
    wg_release(context, points);
    return measure_boxes(context, &sites->tree, sites->point);
}

typedef struct filling {
    const wg_network *network;
    bool round;
    wg_vec3 *points;
} filling;

static bool fill_points(wg_context *worker, void *argument, size_t begin, size_t end)
{
    (void)worker;
    const filling *job = argument;
    const wg_fix *x = job->network->x, *y = job->network->y;
    for (size_t i = begin; i < end; i++)
        job->points[i] = job->round ? wg_globe_point(x[i], y[i]) : wg_flat_point(x[i], y[i]);
    return true;
}

bool wg_sites_of_nodes(wg_context *context, const wg_network *network, wg_sites *sites)
{
    if (!network->node_count)
        return wg_fail(context, "the world has no nodes; run wgen-nodes first");
    wg_space_kind kind = network->nodes->world->space.kind;
    filling job = {network, kind == WG_SPHERE || kind == WG_CUBE,
                   WG_NEW(context, wg_vec3, network->node_count)};
    return job.points && wg_parallel(context, network->node_count, FILL_GRAIN, fill_points, &job) &&
           wg_sites_build(context, job.points, network->node_count, job.round, sites);
}

static uint32_t end_of_run(const uint32_t *group, uint32_t first, size_t count)
{
    uint32_t end = first + 1;
    while (end < count && group[end] == group[first])
        end++;
    return end;
}

bool wg_forest_build(wg_context *context, const wg_sites *sites, const uint32_t *group,
                     size_t groups, wg_tree *forest, uint32_t **root)
{
    *forest = sites->tree;
    *root = WG_NEW(context, uint32_t, groups);
    if (!*root || groups == 1)
        return *root;
    uint32_t *first = WG_NEW(context, uint32_t, groups + 2);
    uint32_t *member = WG_NEW(context, uint32_t, sites->count);
    if (!first || !member)
        return false;
    /* By runs, since sites that follow each other are mostly of one group. */
    for (uint32_t site = 0, end; site < sites->count; site = end) {
        end = end_of_run(group, site, sites->count);
        first[group[site] + 2] += end - site;
    }
    for (size_t i = 0; i < groups; i++)
        first[i + 2] += first[i + 1];
    for (uint32_t site = 0; site < sites->count;) {
        uint32_t end = end_of_run(group, site, sites->count), *next = &first[group[site] + 1];
        uint32_t *to = member + *next;
        for (*next += end - site; site < end; site++)
            *to++ = site;
    }

    *forest = (wg_tree){.member = member};
    for (size_t i = 0; i < groups; i++)
        add_branch(forest, first[i], first[i + 1], WG_NONE);
    if (!make_room(context, forest))
        return false;
    for (size_t i = 0; i < groups; i++)
        (*root)[i] = add_branch(forest, first[i], first[i + 1], WG_NONE);
    return measure_boxes(context, forest, sites->point);
}

/* Queries. */

/* Looks for a site of one branch and a later site of the other that coincide. */
static bool find_twins(const wg_sites *sites, uint32_t one, uint32_t other, uint32_t twins[2])
{
    const wg_branch *a = &sites->tree.branch[one], *b = &sites->tree.branch[other];
    if (a->first >= b->end || !wg_boxes_meet(&sites->tree.box[one], &sites->tree.box[other]))
        return false;
    if (a->second && a->end - a->first >= b->end - b->first)
        return find_twins(sites, one + 1, other, twins) ||
               find_twins(sites, a->second, other, twins);
    if (b->second)
        return find_twins(sites, one, other + 1, twins) || find_twins(sites, one, b->second, twins);
    for (uint32_t i = a->first; i < a->end; i++)
        for (uint32_t j = WG_MAX(b->first, i + 1); j < b->end; j++)
            if (wg_same_point(sites->point[i], sites->point[j])) {
                twins[0] = sites->row[i];
                twins[1] = sites->row[j];
                return true;
            }
    return false;
}

/* Twins are at either side of a split, or else in a leaf, where they have the same hash. */
static bool has_twins(const wg_sites *sites, uint32_t index, uint32_t twins[2])
{
    const wg_branch *branch = &sites->tree.branch[index];
    if (branch->second)
        return find_twins(sites, index + 1, branch->second, twins);
    uint64_t seen[HASH_WORDS] = {0}, again = 0;
    for (uint32_t site = branch->first; site < branch->end; site++) {
        wg_vec3 point = sites->point[site];
        uint64_t hash = ((uint64_t)(int64_t)point.x * WG_GOLDEN_STEP + (uint64_t)(int64_t)point.y) *
                            WG_GOLDEN_STEP >>
                        53;
        again |= seen[hash / 64] >> hash % 64;
        seen[hash / 64] |= UINT64_C(1) << hash % 64;
    }
    return again % 2 && find_twins(sites, index, index, twins);
}

typedef struct twin_hunt {
    const wg_sites *sites;
    const uint32_t *id_by_row;
} twin_hunt;

static bool refuse_twins(wg_context *worker, void *argument, size_t begin, size_t end)
{
    const twin_hunt *job = argument;
    uint32_t twins[2] = {0};
    while (begin < end && !has_twins(job->sites, (uint32_t)begin, twins))
        begin++;
    if (begin == end)
        return true;
    uint32_t a = job->id_by_row[twins[0]], b = job->id_by_row[twins[1]];
    return wg_fail(worker, "nodes %u and %u are at the same place; move or remove one of them",
                   WG_MIN(a, b), WG_MAX(a, b));
}

bool wg_sites_are_distinct(wg_context *context, const wg_sites *sites, const uint32_t *id_by_row)
{
    return wg_parallel(context, sites->tree.count, BRANCH_GRAIN, refuse_twins,
                       &(twin_hunt){sites, id_by_row});
}

/* Branches' boxes can touch, but never overlap. */
uint32_t wg_branch_round(const wg_sites *sites, uint32_t site, const wg_box *box)
{
    uint32_t branch = sites->leaf[site / WG_LEAF];
    for (; branch; branch = sites->tree.branch[branch].parent) {
        const wg_box *own = &sites->tree.box[branch];
        if ((int)(own->low.x < box->low.x) & (own->high.x > box->high.x) &
                (own->low.y < box->low.y) & (own->high.y > box->high.y) &&
            (!sites->round || (own->low.z < box->low.z && own->high.z > box->high.z)))
            break;
    }
    return branch;
}

double wg_sites_gap(const wg_sites *sites, uint32_t site, double limit)
{
    const wg_tree *tree = &sites->tree;
    wg_box from = wg_box_at(sites->point[site]), around = wg_box_padded(from, sqrt(limit) + 2);
    wg_descent descent;
    wg_descent_start(&descent, wg_branch_round(sites, site, &around));
    for (uint32_t leaf;
         limit > 0 && (leaf = wg_next_leaf(&descent, tree, &from, limit)) != WG_NONE;)
        for (uint32_t other = tree->branch[leaf].first; other < tree->branch[leaf].end; other++) {
            double square = other == site ? limit : wg_square(from.low, sites->point[other]);
            limit = WG_MIN(limit, square);
        }
    return limit;
}

size_t wg_leaves_around(const wg_tree *tree, const wg_box *boxes, uint32_t leaf,
                        const wg_box *around, bool later, uint32_t *leaves, size_t most)
{
    uint32_t stack[2 * WG_TREE_DEPTH];
    size_t count = 0, depth = 0;
    for (uint32_t child = leaf; child; child = tree->branch[child].parent) {
        uint32_t sibling = wg_sibling(tree, child);
        stack[depth] = sibling;
        depth += (int)(!later || sibling > child) & wg_boxes_meet(&boxes[sibling], around);
    }
    while (depth) {
        uint32_t branch = stack[--depth], second = tree->branch[branch].second;
        if (!second) {
            if (count == most)
                return SIZE_MAX;
            leaves[count++] = branch;
            continue;
        }
        stack[depth] = second;
        depth += wg_boxes_meet(&boxes[second], around);
        stack[depth] = branch + 1;
        depth += wg_boxes_meet(&boxes[branch + 1], around);
    }
    return count;
}
