/* A vector kernel shortlists the nearest for a whole leaf at once, from the sites around it. Its
 * answer stands where it is beyond doubt and all of one environment; then, since only a nearer
 * site can hide another, the same list settles sight. Every other site asks the trees.
 *
 * Of two links that cross, one has an end of the other in the circle across it, and so nearer to
 * each of its own ends. The lists show that few links have any site there, and if those few meet
 * nothing, wgen-prune is spared its search. */
#include "graph/nodes/candidates.h"

#include "base/parallel.h"
#include "graph/nodes/shortlist.h"

#include <string.h>

enum {
    LEAF_GRAIN = 256,
    SITE_GRAIN = LEAF_GRAIN * WG_LEAF,
    PARISH = 16,       /* leaves that share one search for the leaves around them */
    NEAR_LEAVES = 128, /* in and around those */
    DOUBT_SHARE = 8    /* one site in so many, at most */
};

/* How far round a leaf to look, as a share of its diagonal, for each root of a site wanted. */
#define MARGIN 0.16
/* The kernel's squared distances are right to this share, and this share of the margin's. */
#define KEY_ERROR 0x1p-13f
#define FLOOR_ERROR 0x1p-16f
#define CLEAR_SHARE 0.999 /* leaves room for any rounding */

typedef struct search {
    const wg_graph *graph;
    size_t wanted;
    uint32_t *nearest; /* `wanted` for each site; WG_NONE for none, and later for one unseen */
    double *gap;       /* by site: the squared distance to the nearest of any environment */
    bool *plain;       /* by site: no site is nearer than one on its list, and yet off it */
    bool *doubtful;    /* by site: a link that it sees may have a site in its circle */
    bool *own;         /* as `nearest`: the link is listed from this end */
} search;

static bool is_nearer(const wg_graph *graph, wg_vec3 from, uint32_t one, double one_square,
                      uint32_t other, double other_square)
{
    if (one_square * WG_SQUARE_SLACK < other_square || other_square * WG_SQUARE_SLACK < one_square)
        return one_square < other_square;
    wg_wide first = wg_exact_square(from, graph->sites.point[one]);
    wg_wide second = wg_exact_square(from, graph->sites.point[other]);
    int order = wg_wide_compare(first, second);
    return order ? order < 0 : wg_graph_id(graph, one) < wg_graph_id(graph, other);
}

static void ask_tree(const search *job, uint32_t site)
{
    const wg_graph *graph = job->graph;
    const wg_tree *forest = &graph->forest;
    uint32_t *list = job->nearest + site * job->wanted;
    double squares[WG_MAX_NEAREST], limit = INFINITY;
    size_t count = 0, last = job->wanted - 1;
    wg_box from = wg_box_at(graph->sites.point[site]);
    wg_descent descent;
    wg_descent_start(&descent, graph->root[graph->env[site]]);
    memset(list, 0xff, job->wanted * sizeof *list);
    for (uint32_t leaf; (leaf = wg_next_leaf(&descent, forest, &from, limit)) != WG_NONE;) {
        for (uint32_t i = forest->branch[leaf].first; i < forest->branch[leaf].end; i++) {
            uint32_t other = wg_tree_site(forest, i);
            double square = wg_square(from.low, graph->sites.point[other]);
            if (square > limit || other == site ||
                (count > last &&
                 !is_nearer(graph, from.low, other, square, list[last], squares[last])))
                continue;
            size_t place = count > last ? last : count++;
            for (; place > 0 &&
                   is_nearer(graph, from.low, other, square, list[place - 1], squares[place - 1]);
                 place--) {
                list[place] = list[place - 1];
                squares[place] = squares[place - 1];
            }
            list[place] = other;
            squares[place] = square;
            limit = count > last ? squares[last] * WG_SQUARE_SLACK : limit;
        }
    }
    job->gap[site] = count ? squares[0] : INFINITY;
    if (graph->env_count > 1)
        job->gap[site] = wg_sites_gap(&graph->sites, site, job->gap[site]);
    job->plain[site] = graph->env_count == 1 && !graph->sites.round;
}

/* In doubles, erring towards yes. */
static inline bool may_be_in_circle(wg_vec3 from, wg_vec3 to, wg_vec3 third)
{
    return wg_square(third, from) + wg_square(third, to) <= wg_square(from, to) * WG_SQUARE_SLACK;
}

typedef struct neighbourhood {
    uint32_t leaves[NEAR_LEAVES];
    size_t leaf_count; /* 0 if there are too many */
    wg_crowd crowd;    /* in margins, from the leaf's centre; the leaf's own sites come first */
    uint32_t site[WG_CROWD];
    uint32_t keys[WG_SHORTLIST][WG_MAX_LANES];
    float half_width, half_height; /* of the leaf */
} neighbourhood;

static double margin_of(const search *job, uint32_t leaf)
{
    const wg_box *box = &job->graph->sites.tree.box[leaf];
    return MARGIN * sqrt(wg_square(box->low, box->high) * (double)(job->wanted + 1)) + 1;
}

/* Lists the leaves within the margin of any of these. */
static void gather_leaves(const search *job, const uint32_t *leaves, size_t count,
                          neighbourhood *near)
{
    const wg_tree *tree = &job->graph->sites.tree;
    wg_box around = tree->box[leaves[0]];
    for (size_t i = 0; i < count; i++)
        around =
            wg_box_join(around, wg_box_padded(tree->box[leaves[i]], margin_of(job, leaves[i])));
    near->leaves[0] = leaves[0];
    size_t others = wg_leaves_around(tree, tree->box, leaves[0], &around, false, near->leaves + 1,
                                     NEAR_LEAVES - 1);
    near->leaf_count = others == SIZE_MAX ? 0 : others + 1;
}

static bool gather_crowd(const search *job, uint32_t leaf, neighbourhood *near)
{
    const wg_sites *sites = &job->graph->sites;
    const wg_box box = sites->tree.box[leaf];
    double margin = margin_of(job, leaf), scale = 1 / margin;
    wg_box around = wg_box_padded(box, margin);
    uint32_t leaves[NEAR_LEAVES + 1] = {leaf};
    size_t found = 1, count = 0;
    for (size_t i = 0; i < near->leaf_count; i++) {
        const wg_box *other = &sites->tree.box[near->leaves[i]];
        double gap = WG_MAX(WG_MAX(other->low.x - around.high.x, around.low.x - other->high.x),
                            WG_MAX(other->low.y - around.high.y, around.low.y - other->high.y));
        leaves[found] = near->leaves[i];
        found += (int)(gap <= 0) & (near->leaves[i] != leaf);
    }
    wg_vec3 centre = wg_vec3_scale(wg_vec3_add(box.low, box.high), 0.5);
    float width = (float)((box.high.x - centre.x) * scale),
          height = (float)((box.high.y - centre.y) * scale);
    for (size_t i = 0; i < found; i++) {
        const wg_branch branch = sites->tree.branch[leaves[i]];
        if (count + WG_LEAF > WG_CROWD)
            return false;
        for (uint32_t site = branch.first; site < branch.end; site++) {
            float x = (float)((sites->point[site].x - centre.x) * scale);
            float y = (float)((sites->point[site].y - centre.y) * scale);
            near->crowd.x[count] = x;
            near->crowd.y[count] = y;
            near->site[count] = site;
            count += (int)(fabsf(x) <= width + 1) & (fabsf(y) <= height + 1);
        }
    }
    near->crowd.count = count;
    near->half_width = width;
    near->half_height = height;
    return near->leaf_count && count >= WG_MAX_LANES;
}

static float key_square(uint32_t key)
{
    float square;
    memcpy(&square, &key, sizeof square);
    return square;
}

static bool trust_shortlist(const search *job, const neighbourhood *near, size_t lane)
{
    const wg_graph *graph = job->graph;
    uint32_t site = near->site[lane];
    float x = near->crowd.x[lane], y = near->crowd.y[lane];
    float across = near->half_width - fabsf(x), down = near->half_height - fabsf(y);
    float known = 0.99f + WG_MIN(across, down);
    float furthest = key_square(near->keys[job->wanted][lane]) * (1 + KEY_ERROR) + FLOOR_ERROR;
    if (near->keys[0][lane] % WG_CROWD != lane || furthest >= known * known ||
        furthest >= key_square(near->keys[job->wanted + 1][lane]))
        return false;
    double gap = INFINITY;
    bool alike = true;
    for (size_t rank = 0; rank < job->wanted; rank++) {
        uint32_t other = near->site[near->keys[rank + 1][lane] % WG_CROWD];
        double square = wg_square(graph->sites.point[site], graph->sites.point[other]);
        job->nearest[site * job->wanted + rank] = other;
        gap = WG_MIN(gap, square);
        alike &= graph->env[other] == graph->env[site];
    }
    job->gap[site] = gap;
    job->plain[site] = true;
    return alike;
}

static void search_leaf(wg_context *worker, const search *job, uint32_t index, neighbourhood *near)
{
    const wg_branch *leaf = &job->graph->sites.tree.branch[index];
    bool quick = near->leaf_count && gather_crowd(job, index, near);
    if (quick)
        WG_DISPATCH(worker, wg_shortlist)(&near->crowd, job->wanted + 2, near->keys);
    for (uint32_t site = leaf->first; site < leaf->end; site++)
        if (!quick || !trust_shortlist(job, near, site - leaf->first))
            ask_tree(job, site);
}

static bool find_nearest(wg_context *worker, void *argument, size_t begin, size_t end)
{
    const search *job = argument;
    const wg_sites *sites = &job->graph->sites;
    bool listed = !sites->round && job->wanted + 2 <= WG_SHORTLIST;
    neighbourhood near;
    near.leaf_count = 0;
    for (size_t first = begin; first < end; first += PARISH) {
        size_t count = WG_MIN((size_t)PARISH, end - first);
        if (listed)
            gather_leaves(job, sites->leaf + first, count, &near);
        bool singly = listed && !near.leaf_count;
        for (size_t i = first; i < first + count; i++) {
            if (singly)
                gather_leaves(job, sites->leaf + i, 1, &near);
            search_leaf(worker, job, sites->leaf[i], &near);
        }
    }
    return true;
}

/* Sight. */

typedef enum sight { CLEAR, CROWDED /* a site may be in the link's circle */, HIDDEN } sight;

/* As wg_grazed_site() would say of automatic discs, given that any such site is on the list. */
static sight sight_by_list(const search *job, uint32_t site, uint32_t other, const uint32_t *list)
{
    const wg_vec3 *point = job->graph->sites.point;
    wg_vec3 from = point[WG_MIN(site, other)], to = point[WG_MAX(site, other)];
    double share = job->graph->discs.share;
    sight found = CLEAR;
    for (size_t i = 0; i < job->wanted && list[i] != WG_NONE; i++) {
        wg_vec3 centre = point[list[i]];
        if (list[i] == other)
            continue;
        if (wg_is_between(from, to, centre) &&
            wg_square_to_link(from, to, centre, false) < share * share * job->gap[list[i]])
            return HIDDEN;
        found = may_be_in_circle(from, to, centre) ? CROWDED : found;
    }
    return found;
}

/* True of most sites, and found without a branch: no site on its list lies between it and
 * another. */
static bool sees_all_clearly(const search *job, uint32_t site)
{
    const wg_vec3 *point = job->graph->sites.point, from = point[site];
    const uint32_t *list = job->nearest + site * job->wanted;
    if (!job->plain[site] || list[job->wanted - 1] == WG_NONE)
        return false;
    bool clear = true;
    for (size_t i = 1; i < job->wanted; i++)
        for (size_t j = 0; j < i; j++) {
            double one_x = point[list[i]].x - from.x, one_y = point[list[i]].y - from.y;
            double other_x = point[list[j]].x - from.x, other_y = point[list[j]].y - from.y;
            double one = one_x * one_x + one_y * one_y;
            double other = other_x * other_x + other_y * other_y;
            clear &= (one_x * other_x + one_y * other_y) * 2 < WG_MIN(one, other) * CLEAR_SHARE;
        }
    return clear;
}

/* Whether no barrier comes near the leaf's sites or those on their lists. */
static bool is_in_open_country(const search *job, const wg_branch *leaf, wg_box box)
{
    const wg_graph *graph = job->graph;
    if (!graph->barriers.links.count)
        return !graph->ground;
    for (size_t i = leaf->first * job->wanted; i < leaf->end * job->wanted; i++)
        if (job->nearest[i] != WG_NONE)
            box = wg_box_join(box, wg_box_at(graph->sites.point[job->nearest[i]]));
    wg_link_query query;
    wg_link_query_box(&query, &graph->barriers, box);
    return wg_link_query_next(&query) == WG_NONE;
}

static void look_round(const search *job, uint32_t site, bool open)
{
    const wg_graph *graph = job->graph;
    uint32_t list[WG_MAX_NEAREST], *seen = job->nearest + site * job->wanted;
    bool plain = job->plain[site], doubtful = false;
    memcpy(list, seen, job->wanted * sizeof *list);
    for (size_t i = 0; i < job->wanted && list[i] != WG_NONE; i++) {
        sight found = plain ? sight_by_list(job, site, list[i], list) : CROWDED;
        if (found == HIDDEN ||
            (!(plain && graph->discs.share > 0) &&
             wg_grazed_site(&graph->sites, graph->discs, site, list[i]) != WG_NONE) ||
            (!open && !wg_graph_keeps_ground(graph, site, list[i])))
            seen[i] = WG_NONE;
        else
            doubtful |= found == CROWDED;
    }
    job->doubtful[site] = doubtful;
}

static bool forget_unseen(wg_context *worker, void *argument, size_t begin, size_t end)
{
    (void)worker;
    const search *job = argument;
    const wg_graph *graph = job->graph;
    for (size_t i = begin; i < end; i++) {
        const wg_branch *leaf = &graph->sites.tree.branch[graph->sites.leaf[i]];
        bool open = is_in_open_country(job, leaf, graph->sites.tree.box[graph->sites.leaf[i]]);
        for (uint32_t site = leaf->first; site < leaf->end; site++)
            if (!open || graph->discs.radius > 0 || !sees_all_clearly(job, site))
                look_round(job, site, open);
    }
    return true;
}

/* Listing. */

/* Of a mutual pair, the higher site's link is not its own. */
static bool find_own_links(wg_context *worker, void *argument, size_t begin, size_t end)
{
    (void)worker;
    const search job = *(const search *)argument;
    for (uint32_t site = (uint32_t)begin; site < end; site++)
        for (size_t i = site * job.wanted; i < (site + 1) * job.wanted; i++) {
            const uint32_t *theirs = job.nearest + WG_MIN(job.nearest[i], site) * job.wanted;
            bool own = job.nearest[i] != WG_NONE;
            for (size_t j = 0; j < job.wanted; j++)
                own &= theirs[j] != site;
            job.own[i] = own;
        }
    return true;
}

/* Puts each link under its lower site. */
static bool list_links(wg_context *context, search *job, wg_candidates *found)
{
    size_t sites = job->graph->sites.count, wanted = job->wanted;
    const uint32_t *nearest = job->nearest;
    uint32_t *first = WG_NEW(context, uint32_t, sites + 3);
    const bool *own = job->own = WG_NEW(context, bool, sites *wanted);
    if (!first || !own || !wg_parallel(context, sites, SITE_GRAIN, find_own_links, job))
        return false;
    for (uint32_t site = 0; site < sites; site++)
        for (size_t i = site * wanted; i < (site + 1) * wanted; i++)
            first[WG_MIN(nearest[i], site) + 2] += own[i];
    for (size_t site = 0; site < sites; site++)
        first[site + 2] += first[site + 1];
    uint32_t count = first[sites + 1];
    wg_link *links = WG_NEW(context, wg_link, count + (size_t)1);
    if (!links)
        return false;
    for (uint32_t site = 0; site < sites; site++)
        for (size_t i = site * wanted; i < (site + 1) * wanted; i++) {
            uint32_t other = nearest[i], lower = WG_MIN(other, site), place = first[lower + 1];
            first[lower + 1] = place + own[i];
            /* The others go to a spare place at the end, which takes no branch. */
            links[count - own[i] * (count - place)] = (wg_link){lower, WG_MAX(other, site)};
        }
    *found = (wg_candidates){links, count};
    wg_release(context, first);
    wg_release(context, job->own);
    return true;
}

static void suspect_sites_in_circle(const wg_sites *sites, wg_link link, bool *suspect)
{
    wg_vec3 from = sites->point[link.a], to = sites->point[link.b];
    wg_box middle = wg_box_padded(wg_box_at(wg_vec3_scale(wg_vec3_add(from, to), 0.5)), 1);
    double limit = wg_square(from, to) / 4 * WG_SQUARE_SLACK;
    wg_box around = wg_box_padded(middle, sqrt(limit) + 1);
    wg_descent descent;
    wg_descent_start(&descent, wg_branch_round(sites, link.a, &around));
    for (uint32_t leaf; (leaf = wg_next_leaf(&descent, &sites->tree, &middle, limit)) != WG_NONE;)
        for (uint32_t site = sites->tree.branch[leaf].first; site < sites->tree.branch[leaf].end;
             site++)
            suspect[site] |=
                site != link.a && site != link.b && may_be_in_circle(from, to, sites->point[site]);
}

/* Tests each link of a doubtful site against those of the sites in such links' circles. */
static bool prove_uncrossed(wg_context *context, const search *job, wg_candidates *found)
{
    const wg_sites *sites = &job->graph->sites;
    size_t doubts = 0;
    for (size_t site = 0; site < sites->count; site++)
        doubts += job->doubtful[site];
    if (sites->round || doubts > sites->count / DOUBT_SHARE)
        return true;
    wg_scope scope = wg_scope_open(context);
    WG_ARRAY(wg_link) doubted = {0};
    bool *suspect = WG_NEW(context, bool, sites->count);
    wg_link_index link_index;
    if (!suspect || !wg_link_index_open(context, sites, 0, &link_index))
        return false;
    for (const wg_link *link = found->links; link < found->links + found->count; link++) {
        if (!(job->doubtful[link->a] | job->doubtful[link->b]))
            continue;
        if (!WG_PUSH(context, doubted, *link) || !wg_keep_going(context, doubted.count))
            return false;
        suspect_sites_in_circle(sites, *link, suspect);
    }
    for (const wg_link *link = found->links; link < found->links + found->count; link++)
        if ((suspect[link->a] | suspect[link->b]) &&
            !wg_link_index_add(context, &link_index, link->a, link->b))
            return false;
    found->uncrossed = true;
    for (size_t i = 0; i < doubted.count && found->uncrossed && wg_keep_going(context, i); i++) {
        wg_link link = doubted.items[i];
        wg_obstacle obstacle;
        found->uncrossed =
            !wg_link_index_blocks(&link_index, sites->point[link.a], sites->point[link.b],
                                  (wg_obstacle){link.a, link.b}, &obstacle);
    }
    wg_scope_close(context, scope);
    return !wg_failed(context);
}

bool wg_find_candidates(wg_context *context, const wg_graph *graph, size_t nearest,
                        wg_candidates *found)
{
    size_t sites = graph->sites.count, leaves = (sites + WG_LEAF - 1) / WG_LEAF;
    search job = {graph, WG_MIN(nearest, sites - 1)};
    *found = (wg_candidates){0};
    if (!job.wanted)
        return true;
    if (job.wanted * sites > WG_MAX_ROWS)
        return wg_fail_limit(context,
                             "%zu nodes with %zu neighbours each could pass the limit of %d links; "
                             "lower --nearest",
                             sites, job.wanted, WG_MAX_ROWS);
    job.nearest = WG_NEW(context, uint32_t, sites * job.wanted);
    job.gap = WG_NEW(context, double, sites);
    job.plain = WG_NEW(context, bool, sites);
    job.doubtful = WG_NEW(context, bool, sites);
    bool done = !wg_failed(context) &&
                wg_parallel(context, leaves, LEAF_GRAIN, find_nearest, &job) &&
                wg_parallel(context, leaves, LEAF_GRAIN, forget_unseen, &job);
    wg_release(context, job.gap);
    done = done && list_links(context, &job, found);
    wg_release(context, job.nearest);
    return done && prove_uncrossed(context, &job, found);
}
