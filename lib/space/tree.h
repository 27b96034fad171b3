/* A k-d tree that is nothing but an order of its points.
 *
 * In that order a point is called a site. Each aligned run of 2^k sites is split in half across
 * its longest axis, down to leaves of WG_LEAF, so a site's bits are its path from the root. Hence
 * points that come in order need no sorting, and the tree of any subset costs one pass. */
#ifndef WG_SPACE_TREE_H
#define WG_SPACE_TREE_H

#include "space/exact.h"
#include "world/network.h"

enum { WG_LEAF = 16, WG_TREE_DEPTH = 40 };

typedef struct wg_box {
    wg_vec3 low, high;
} wg_box;

static inline wg_box wg_box_join(wg_box a, wg_box b)
{
    return (wg_box){
        {WG_MIN(a.low.x, b.low.x), WG_MIN(a.low.y, b.low.y), WG_MIN(a.low.z, b.low.z)},
        {WG_MAX(a.high.x, b.high.x), WG_MAX(a.high.y, b.high.y), WG_MAX(a.high.z, b.high.z)}};
}

static inline wg_box wg_box_at(wg_vec3 point)
{
    return (wg_box){point, point};
}

static inline wg_box wg_box_padded(wg_box box, double pad)
{
    wg_vec3 step = {pad, pad, pad};
    return (wg_box){wg_vec3_sub(box.low, step), wg_vec3_add(box.high, step)};
}

static inline double wg_coordinate(wg_vec3 point, int axis)
{
    return axis == 0 ? point.x : axis == 1 ? point.y : point.z;
}

static inline int wg_longest_axis(const wg_box *box)
{
    wg_vec3 size = wg_vec3_sub(box->high, box->low);
    return size.x >= size.y && size.x >= size.z ? 0 : size.y >= size.z ? 1 : 2;
}

static inline bool wg_boxes_meet(const wg_box *a, const wg_box *b)
{
    return (int)(a->low.x <= b->high.x) & (b->low.x <= a->high.x) & (a->low.y <= b->high.y) &
           (b->low.y <= a->high.y) & (a->low.z <= b->high.z) & (b->low.z <= a->high.z);
}

/* The squared distance between two boxes. */
static inline double wg_box_square(const wg_box *a, const wg_box *b)
{
    wg_vec3 before = wg_vec3_sub(b->low, a->high), after = wg_vec3_sub(a->low, b->high);
    wg_vec3 gap = {WG_MAX(before.x, after.x), WG_MAX(before.y, after.y), WG_MAX(before.z, after.z)};
    gap = (wg_vec3){gap.x + fabs(gap.x), gap.y + fabs(gap.y), gap.z + fabs(gap.z)};
    return wg_vec3_dot(gap, gap) / 4;
}

/* A branch's first child comes next after it. */
typedef struct wg_branch {
    uint32_t first, end; /* its members */
    uint32_t second;     /* its other child; 0 in a leaf */
    uint32_t parent;     /* WG_NONE at a root */
} wg_branch;

/* One tree, or several in one array. */
typedef struct wg_tree {
    wg_branch *branch;
    wg_box *box;
    size_t count;
    const uint32_t *member; /* sites, rising within each tree; NULL if each member is its site */
} wg_tree;

static inline uint32_t wg_tree_site(const wg_tree *tree, uint32_t member)
{
    return tree->member ? tree->member[member] : member;
}

/* Given the leaves' boxes, works out the other branches'. */
void wg_join_boxes_upward(const wg_tree *tree, wg_box *boxes);

/* The branch must not be a root. */
static inline uint32_t wg_sibling(const wg_tree *tree, uint32_t branch)
{
    uint32_t parent = tree->branch[branch].parent;
    return parent + 1 + tree->branch[parent].second - branch;
}

typedef struct wg_sites {
    size_t count;
    bool round;
    wg_vec3 *point;       /* by site */
    uint32_t *row, *site; /* each site's place among the points as given, and the reverse */
    uint32_t *leaf;       /* the branch of sites WG_LEAF * n and up */
    wg_tree tree;         /* the root is branch 0 */
} wg_sites;

/* Puts the points, of which there must be some, into the tree's order, and takes over the array. */
bool wg_sites_build(wg_context *context, wg_vec3 *points, size_t count, bool round,
                    wg_sites *sites);
/* The same for a world's nodes. */
bool wg_sites_of_nodes(wg_context *context, const wg_network *network, wg_sites *sites);
/* Fails, naming them, if two nodes are at one place. */
bool wg_sites_are_distinct(wg_context *context, const wg_sites *sites, const uint32_t *id_by_row);
/* The squared distance to the nearest other site, or `limit` if that is less. */
double wg_sites_gap(const wg_sites *sites, uint32_t site, double limit);

/* The least branch above a site that holds every site in the box, so that a search can start there.
 */
uint32_t wg_branch_round(const wg_sites *sites, uint32_t site, const wg_box *box);

/* A tree for each group of sites. No group may be empty. Group g's root is branch root[g]. */
bool wg_forest_build(wg_context *context, const wg_sites *sites, const uint32_t *group,
                     size_t groups, wg_tree *forest, uint32_t **root);

/* The branches still to visit, each with its squared distance, the nearest child on top. */
typedef struct wg_descent {
    size_t depth;
    uint32_t branch[WG_TREE_DEPTH];
    double square[WG_TREE_DEPTH];
} wg_descent;

static inline void wg_descent_start(wg_descent *descent, uint32_t root)
{
    descent->depth = 1;
    descent->branch[0] = root;
    descent->square[0] = 0;
}

static inline void wg_descend(wg_descent *descent, const wg_tree *tree, uint32_t branch,
                              const wg_box *from)
{
    uint32_t first = branch + 1, second = tree->branch[branch].second;
    double to_first = wg_box_square(&tree->box[first], from);
    double to_second = wg_box_square(&tree->box[second], from);
    size_t near = descent->depth + (to_first <= to_second);
    size_t far = 2 * descent->depth + 1 - near;
    descent->branch[near] = first;
    descent->square[near] = to_first;
    descent->branch[far] = second;
    descent->square[far] = to_second;
    descent->depth += 2;
}

/* The next leaf within `limit`, a squared distance that may shrink between calls, or WG_NONE. */
static inline uint32_t wg_next_leaf(wg_descent *descent, const wg_tree *tree, const wg_box *from,
                                    double limit)
{
    while (descent->depth) {
        uint32_t branch = descent->branch[--descent->depth];
        if (descent->square[descent->depth] > limit)
            continue;
        if (!tree->branch[branch].second)
            return branch;
        wg_descend(descent, tree, branch, from);
    }
    return WG_NONE;
}

/* The other leaves whose boxes meet `around`; with `later`, only those after `leaf`. `boxes` is the
 * tree's own, or larger ones. Gives their number, or SIZE_MAX if it is more than `most`. */
size_t wg_leaves_around(const wg_tree *tree, const wg_box *boxes, uint32_t leaf,
                        const wg_box *around, bool later, uint32_t *leaves, size_t most);

#endif
