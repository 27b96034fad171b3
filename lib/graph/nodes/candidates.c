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

enum { LEAF_GRAIN = 256, NEAR_LEAVES = 32, DOUBT_SHARE = 8 /* one site in so many, at most */ };

/* How far round a leaf to look, as a share of its diagonal, for each root of a site wanted. */
#define MARGIN 0.16
/* The kernel's squared distances are right to this share, and this share of the margin's. */
#define KEY_ERROR 0x1p-13f
#define FLOOR_ERROR 0x1p-16f

typedef struct search {
    const wg_graph *graph;
    size_t wanted;
    uint32_t *nearest; /* `wanted` for each site; WG_NONE for none, and later for one unseen */
    double *gap;       /* by site: the squared distance to the nearest of any environment */
    bool *plain;       /* by site: no site is nearer than one on its list, and yet off it */
    bool *doubtful;    /* by site: a link that it sees may have a site in its circle */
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

typedef struct neighbourhood {
    wg_crowd crowd; /* in margins, from the leaf's corner; the leaf's own sites come first */
    uint32_t site[WG_CROWD];
    uint32_t keys[WG_SHORTLIST][WG_MAX_LANES];
    float width, height; /* of the leaf */
} neighbourhood;

static bool gather_crowd(const search *job, uint32_t leaf, neighbourhood *near)
{
    const wg_sites *sites = &job->graph->sites;
    const wg_box *box = &sites->tree.box[leaf];
    double margin = MARGIN * sqrt(wg_square(box->low, box->high) * (double)(job->wanted + 1)) + 1;
    double scale = 1 / margin;
    wg_box around = wg_box_padded(*box, margin);
    uint32_t leaves[NEAR_LEAVES + 1] = {leaf};
    size_t found = wg_leaves_around(&sites->tree, sites->tree.box, leaf, &around, false, leaves + 1,
                                    NEAR_LEAVES);
    size_t count = 0;
    if (found == SIZE_MAX)
        return false;
    for (size_t i = 0; i <= found; i++) {
        const wg_branch *branch = &sites->tree.branch[leaves[i]];
        if (count + WG_LEAF > WG_CROWD)
            return false;
        for (uint32_t site = branch->first; site < branch->end; site++) {
            wg_vec3 point = sites->point[site];
            near->crowd.x[count] = (float)((point.x - box->low.x) * scale);
            near->crowd.y[count] = (float)((point.y - box->low.y) * scale);
            near->site[count] = site;
            count += (int)(point.x >= around.low.x) & (point.x <= around.high.x) &
                     (point.y >= around.low.y) & (point.y <= around.high.y);
        }
    }
    near->crowd.count = count;
    near->width = (float)((box->high.x - box->low.x) * scale);
    near->height = (float)((box->high.y - box->low.y) * scale);
    return count >= WG_MAX_LANES;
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
    float across = WG_MIN(x, near->width - x), down = WG_MIN(y, near->height - y);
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

static bool find_nearest(wg_context *worker, void *argument, size_t begin, size_t end)
{
    const search *job = argument;
    const wg_sites *sites = &job->graph->sites;
    neighbourhood near;
    for (size_t i = begin; i < end; i++) {
        const wg_branch *leaf = &sites->tree.branch[sites->leaf[i]];
        bool quick = !sites->round && job->wanted + 2 <= WG_SHORTLIST &&
                     gather_crowd(job, sites->leaf[i], &near);
        if (quick)
            WG_DISPATCH(worker, wg_shortlist)(&near.crowd, near.keys);
        for (uint32_t site = leaf->first; site < leaf->end; site++)
            if (!quick || !trust_shortlist(job, &near, site - leaf->first))
                ask_tree(job, site);
    }
    return true;
}

/* Sight. */

/* The same answer as wg_grazed_site(), given that any such site is on the list. */
static bool is_hidden_by_list(const search *job, uint32_t site, uint32_t other,
                              const uint32_t *list)
{
    const wg_vec3 *point = job->graph->sites.point;
    wg_vec3 from = point[WG_MIN(site, other)], to = point[WG_MAX(site, other)];
    double share = job->graph->discs.share;
    for (size_t i = 0; i < job->wanted && list[i] != WG_NONE; i++) {
        wg_vec3 centre = point[list[i]];
        if (wg_is_between(from, to, centre) &&
            wg_square_to_link(from, to, centre, false) < share * share * job->gap[list[i]])
            return true;
    }
    return false;
}

/* In doubles, erring towards yes. */
static bool has_site_in_circle(const search *job, uint32_t site, uint32_t other,
                               const uint32_t *list)
{
    const wg_vec3 *point = job->graph->sites.point;
    double across = wg_square(point[site], point[other]) * WG_SQUARE_SLACK;
    for (size_t i = 0; i < job->wanted && list[i] != WG_NONE; i++)
        if (list[i] != other &&
            wg_square(point[list[i]], point[site]) + wg_square(point[list[i]], point[other]) <=
                across)
            return true;
    return false;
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

static bool forget_unseen(wg_context *worker, void *argument, size_t begin, size_t end)
{
    (void)worker;
    const search *job = argument;
    const wg_graph *graph = job->graph;
    uint32_t list[WG_MAX_NEAREST];
    for (size_t i = begin; i < end; i++) {
        const wg_branch *leaf = &graph->sites.tree.branch[graph->sites.leaf[i]];
        bool open = is_in_open_country(job, leaf, graph->sites.tree.box[graph->sites.leaf[i]]);
        for (uint32_t site = leaf->first; site < leaf->end; site++) {
            uint32_t *seen = job->nearest + site * job->wanted;
            bool plain = job->plain[site] && graph->discs.share > 0;
            memcpy(list, seen, job->wanted * sizeof *list);
            for (size_t j = 0; j < job->wanted && list[j] != WG_NONE; j++)
                if ((plain
                         ? is_hidden_by_list(job, site, list[j], list)
                         : wg_grazed_site(&graph->sites, graph->discs, site, list[j]) != WG_NONE) ||
                    (!open && !wg_graph_keeps_ground(graph, site, list[j])))
                    seen[j] = WG_NONE;
                else if (!job->doubtful[site])
                    job->doubtful[site] =
                        !job->plain[site] || has_site_in_circle(job, site, list[j], list);
        }
    }
    return true;
}

/* Listing. */

/* Puts each link under its lower site, and drops the second of a mutual pair. */
static bool list_links(wg_context *context, const search *job, wg_link **links, size_t *count)
{
    size_t sites = job->graph->sites.count, wanted = job->wanted;
    uint32_t *first = WG_NEW(context, uint32_t, sites + 3);
    if (!first)
        return false;
    for (uint32_t site = 0; site < sites; site++)
        for (uint32_t *other = job->nearest + site * wanted, *end = other + wanted; other < end;
             other++) {
            const uint32_t *theirs = job->nearest + WG_MIN(*other, site) * wanted;
            bool mutual = false;
            for (size_t i = 0; i < wanted; i++)
                mutual |= theirs[i] == site;
            *other |= -(uint32_t)mutual;
            first[WG_MIN(*other, site) + 2] += *other != WG_NONE;
        }
    for (size_t site = 0; site < sites; site++)
        first[site + 2] += first[site + 1];
    *count = first[sites + 1];
    wg_link *list = *links = WG_NEW(context, wg_link, *count + 1);
    if (!list)
        return false;
    for (uint32_t site = 0; site < sites; site++)
        for (size_t i = site * wanted; i < (site + 1) * wanted; i++) {
            uint32_t other = job->nearest[i], lower = WG_MIN(other, site);
            bool seen = other != WG_NONE;
            list[seen ? first[lower + 1] : *count] = (wg_link){lower, WG_MAX(other, site)};
            first[lower + 1] += seen;
        }
    wg_release(context, first);
    return true;
}

/* Tests each link of a doubtful site against all the others. */
static bool prove_uncrossed(wg_context *context, const search *job, wg_candidates *found)
{
    const wg_sites *sites = &job->graph->sites;
    size_t doubts = 0;
    for (size_t site = 0; site < sites->count; site++)
        doubts += job->doubtful[site];
    if (sites->round || doubts > sites->count / DOUBT_SHARE)
        return true;
    wg_scope scope = wg_scope_open(context);
    wg_link_index link_index;
    if (!wg_link_index_open(context, sites, found->count, &link_index))
        return false;
    for (size_t i = 0; i < found->count; i++)
        if (!wg_keep_going(context, i) ||
            !wg_link_index_add(context, &link_index, found->links[i].a, found->links[i].b))
            return false;
    found->uncrossed = true;
    for (size_t i = 0; i < found->count && found->uncrossed && wg_keep_going(context, i); i++) {
        wg_link link = found->links[i];
        wg_obstacle obstacle;
        if (job->doubtful[link.a] | job->doubtful[link.b])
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
    done = done && list_links(context, &job, &found->links, &found->count);
    wg_release(context, job.nearest);
    return done && prove_uncrossed(context, &job, found);
}
