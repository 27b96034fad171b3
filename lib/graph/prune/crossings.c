/* Most links cross nothing, so their order does not matter. The fast way lists the pairs that do
 * conflict, leaf by leaf and in parallel, and ranks only those. A vector sieve tests a leaf's
 * links and sites against all those of later leaves that come near. Links that stray far from
 * their leaves, and all on a globe, are followed one at a time instead. Where conflicts are too
 * many to list, as in a complete graph, links are tested in turn against just those kept. */
#include "graph/prune/crossings.h"

#include "base/parallel.h"
#include "graph/prune/sieve.h"
#include "world/overworld.h"

#include "base/format.h"
#include <stdatomic.h>
#include <string.h>

enum {
    LEAF_GRAIN = 512,
    LINK_GRAIN = 4096,
    NEAR_LEAVES = 16384,
    CONFLICTS_PER_LINK = 4,
    STRAY_WIDTHS = 6 /* a link strays if it is this many times as long as its leaf is wide */
};

/* Of an area in floats, as a share of the square of the greatest coordinate. */
#define AREA_ERROR 0x1p-17

/* `second` is WG_NONE for a link that runs through a site. */
typedef struct conflict {
    uint32_t first, second;
} conflict;

typedef struct conflict_list {
    const wg_link_index *link_index;
    bool *strays;  /* by link */
    wg_box *reach; /* by branch, without the strays */
    conflict *conflicts;
    size_t room;
    atomic_size_t count; /* past `room`, the list has been given up */
} conflict_list;

/* Conflicts come in no fixed order, and nothing depends on it. */
static void note(conflict_list *job, uint32_t first, uint32_t second)
{
    size_t place = atomic_fetch_add_explicit(&job->count, 1, memory_order_relaxed);
    if (place < job->room)
        job->conflicts[place] = (conflict){first, second};
}

static bool given_up(conflict_list *job)
{
    return atomic_load_explicit(&job->count, memory_order_relaxed) > job->room;
}

static bool links_conflict(const wg_link_index *link_index, uint32_t one, uint32_t other)
{
    const wg_vec3 *point = link_index->sites->point;
    const wg_indexed_link *p = &link_index->links.items[one], *q = &link_index->links.items[other];
    if (p->a == q->a || p->a == q->b || p->b == q->a || p->b == q->b)
        return p->a == q->a && p->b == q->b;
    return wg_cross(point[p->a], point[p->b], point[q->a], point[q->b]);
}

/* Strays. */

static bool find_strays(wg_context *worker, void *argument, size_t begin, size_t end)
{
    (void)worker;
    conflict_list *job = argument;
    const wg_link_index *link_index = job->link_index;
    const wg_sites *sites = link_index->sites;
    for (size_t i = begin; i < end; i++) {
        uint32_t leaf = sites->leaf[i];
        wg_box box = sites->tree.box[leaf];
        double most = sites->round ? 0 : STRAY_WIDTHS * STRAY_WIDTHS * wg_square(box.low, box.high);
        job->reach[leaf] = link_index->reach[leaf];
        if (wg_square(link_index->reach[leaf].low, link_index->reach[leaf].high) < most)
            continue;
        for (uint32_t link = link_index->head[leaf]; link != WG_NONE;
             link = link_index->links.items[link].next) {
            wg_vec3 far = sites->point[link_index->links.items[link].b];
            job->strays[link] =
                wg_square(sites->point[link_index->links.items[link].a], far) > most;
            if (!job->strays[link])
                box = wg_box_join(box, wg_box_at(far));
        }
        job->reach[leaf] = box;
    }
    return true;
}

typedef struct following {
    conflict_list *job;
    wg_link_index bare; /* with no links */
} following;

static bool follow_strays(wg_context *worker, void *argument, size_t begin, size_t end)
{
    (void)worker;
    following *state = argument;
    conflict_list *job = state->job;
    const wg_link_index *link_index = job->link_index;
    for (uint32_t link = (uint32_t)begin; link < end; link++) {
        const wg_indexed_link *strand = &link_index->links.items[link];
        wg_obstacle obstacle;
        if (!job->strays[link] || given_up(job))
            continue;
        if (wg_link_index_refuses(&state->bare, strand->a, strand->b, &obstacle)) {
            note(job, link, WG_NONE);
            continue;
        }
        wg_link_query query;
        wg_link_query_start(&query, link_index, link_index->sites->point[strand->a],
                            link_index->sites->point[strand->b]);
        for (uint32_t other; (other = wg_link_query_next(&query)) != WG_NONE;)
            if ((!job->strays[other] || other > link) && links_conflict(link_index, link, other))
                note(job, link, other);
    }
    return true;
}

/* The sieve. */

typedef struct segments {
    wg_sieve_batch batch;
    uint32_t link[WG_SIEVE_BATCH]; /* WG_NONE for a site */
    double extent;                 /* no coordinate is greater */
} segments;

typedef struct sifter {
    conflict_list *job;
    const wg_context *context;
    wg_vec3 origin;
    wg_box around;
    segments own, others;
    uint32_t near[NEAR_LEAVES];
} sifter;

static void examine(const sifter *self, size_t i, const segments *others, size_t j)
{
    const wg_link_index *link_index = self->job->link_index;
    uint32_t one = self->own.link[i], other = others->link[j];
    if (one != WG_NONE && other != WG_NONE) {
        if (links_conflict(link_index, one, other))
            note(self->job, one, other);
    } else if (one != other) {
        uint32_t link = WG_MIN(one, other);
        uint32_t site = one == WG_NONE ? self->own.batch.a[i] : others->batch.a[j];
        const wg_vec3 *point = link_index->sites->point;
        const wg_indexed_link *strand = &link_index->links.items[link];
        if (wg_lies_on(point[strand->a], point[strand->b], point[site]))
            note(self->job, link, WG_NONE);
    }
}

/* Works out the coordinates of the segments that have been gathered. */
static void place_segments(const sifter *self, segments *set)
{
    const wg_vec3 *point = self->job->link_index->sites->point;
    wg_vec3 origin = self->origin;
    wg_sieve_batch *batch = &set->batch;
    for (size_t i = 0; i < batch->count; i++) {
        batch->ax[i] = (float)(point[batch->a[i]].x - origin.x);
        batch->ay[i] = (float)(point[batch->a[i]].y - origin.y);
        batch->bx[i] = (float)(point[batch->b[i]].x - origin.x);
        batch->by[i] = (float)(point[batch->b[i]].y - origin.y);
    }
}

static void sift(const sifter *self, segments *others)
{
    place_segments(self, others);
    bool within = others == &self->own;
    double extent = WG_MAX(self->own.extent, others->extent);
    uint32_t suspects[WG_SIEVE_BATCH];
    for (size_t first = 0; first < others->batch.count; first += WG_SIEVE_WIDTH) {
        size_t count =
            WG_MIN(self->own.batch.count, within ? first + WG_SIEVE_WIDTH : WG_SIEVE_BATCH);
        WG_DISPATCH(self->context, wg_sieve)
        (&self->own.batch, count, &others->batch, first, (float)(extent * extent * AREA_ERROR),
         suspects);
        for (size_t i = 0; i < count; i++) {
            uint64_t bits = suspects[i];
            if (within && i >= first)
                bits &= ~UINT64_C(1) << (i - first);
            for (; bits; bits &= bits - 1)
                examine(self, i, others, first + (size_t)__builtin_ctzll(bits));
        }
    }
}

/* Writes the segment in that place, and gives the next place only if it comes near. */
static inline size_t offer(segments *to, size_t place, const wg_vec3 *point, wg_indexed_link ends,
                           uint32_t link, const wg_box *around)
{
    wg_vec3 from = point[ends.a], far = point[ends.b];
    to->batch.a[place] = ends.a;
    to->batch.b[place] = ends.b;
    to->link[place] = link;
    return place + ((int)(WG_MIN(from.x, far.x) <= around->high.x) &
                    (WG_MAX(from.x, far.x) >= around->low.x) &
                    (WG_MIN(from.y, far.y) <= around->high.y) &
                    (WG_MAX(from.y, far.y) >= around->low.y));
}

/* Adds a leaf's segments, and sifts the others whenever they fill up. False if `own` does. */
static bool gather(sifter *self, segments *to, uint32_t leaf)
{
    const wg_link_index *link_index = self->job->link_index;
    const wg_vec3 *point = link_index->sites->point;
    const wg_indexed_link *links = link_index->links.items;
    const bool *strays = self->job->strays;
    wg_branch branch = link_index->sites->tree.branch[leaf];
    wg_box around = self->around;
    wg_vec3 low = wg_vec3_sub(self->origin, self->job->reach[leaf].low);
    wg_vec3 high = wg_vec3_sub(self->job->reach[leaf].high, self->origin);
    double across = WG_MAX(low.x, high.x), down = WG_MAX(low.y, high.y);
    to->extent = WG_MAX(to->extent, WG_MAX(across, down));
    size_t count = to->batch.count;
    if (wg_boxes_meet(&link_index->sites->tree.box[leaf], &around))
        for (uint32_t site = branch.first; site < branch.end; site++)
            count = offer(to, count, point, (wg_indexed_link){site, site}, WG_NONE, &around);
    for (uint32_t link = link_index->head[leaf];; link = links[link].next) {
        to->batch.count = count;
        if (count + WG_LEAF > WG_SIEVE_BATCH) {
            if (to == &self->own)
                return false;
            sift(self, to);
            count = to->batch.count = 0;
        }
        if (link == WG_NONE)
            return true;
        if (!strays[link])
            count = offer(to, count, point, links[link], link, &around);
    }
}

/* False if the leaf has too many links. */
static bool sift_leaf(sifter *self, uint32_t leaf)
{
    const wg_tree *tree = &self->job->link_index->sites->tree;
    self->around = self->job->reach[leaf];
    self->origin = tree->box[leaf].low;
    self->own.batch.count = self->others.batch.count = 0;
    self->own.extent = self->others.extent = 0;
    size_t count = wg_leaves_around(tree, self->job->reach, leaf, &self->around, true, self->near,
                                    NEAR_LEAVES);
    if (count == SIZE_MAX || !gather(self, &self->own, leaf))
        return false;
    sift(self, &self->own);
    for (size_t i = 0; i < count; i++)
        gather(self, &self->others, self->near[i]);
    sift(self, &self->others);
    return true;
}

static bool sift_leaves(wg_context *worker, void *argument, size_t begin, size_t end)
{
    conflict_list *job = argument;
    sifter *self = WG_NEW(worker, sifter, 1);
    if (!self)
        return false;
    self->job = job;
    self->context = worker;
    for (size_t i = begin; i < end && !given_up(job); i++)
        if (!sift_leaf(self, job->link_index->sites->leaf[i]))
            atomic_fetch_add(&job->count, job->room + 1);
    return true;
}

static bool list_conflicts(wg_context *context, conflict_list *job)
{
    const wg_sites *sites = job->link_index->sites;
    size_t leaves = (sites->count + WG_LEAF - 1) / WG_LEAF, links = job->link_index->links.count;
    job->room = CONFLICTS_PER_LINK * links;
    job->conflicts = WG_NEW(context, conflict, job->room);
    job->strays = WG_NEW(context, bool, links);
    job->reach = WG_NEW(context, wg_box, sites->tree.count);
    if (wg_failed(context) || !wg_parallel(context, leaves, LEAF_GRAIN, find_strays, job))
        return false;
    wg_join_boxes_upward(&sites->tree, job->reach);
    if (!sites->round && !wg_parallel(context, leaves, LEAF_GRAIN, sift_leaves, job))
        return false;
    following state = {job};
    return !memchr(job->strays, true, links) ||
           (wg_link_index_open(context, sites, 0, &state.bare) &&
            wg_parallel(context, links, LINK_GRAIN, follow_strays, &state));
}

/* Settling. */

static bool settle_listed(wg_context *context, const wg_graph *graph, const conflict_list *job,
                          bool *dropped)
{
    size_t links = job->link_index->links.count, pairs = 0, count = 0;
    uint32_t *place = WG_NEW(context, uint32_t, links); /* among those in conflict, from 1 */
    uint32_t *first = WG_NEW(context, uint32_t, job->count);
    uint32_t *second = WG_NEW(context, uint32_t, job->count);
    uint32_t *order = WG_NEW(context, uint32_t, WG_MIN(2 * job->count, links));
    if (wg_failed(context))
        return false;
    for (size_t i = 0; i < job->count; i++) {
        conflict pair = job->conflicts[i];
        dropped[pair.first] |= pair.second == WG_NONE;
        if (pair.second != WG_NONE)
            place[pair.first] = place[pair.second] = 1;
    }
    for (uint32_t link = 0; link < links; link++)
        if (place[link]) {
            order[count++] = link;
            place[link] = (uint32_t)count;
        }
    for (size_t i = 0; i < job->count; i++)
        if (job->conflicts[i].second != WG_NONE) {
            first[pairs] = place[job->conflicts[i].first] - 1;
            second[pairs++] = place[job->conflicts[i].second] - 1;
        }
    wg_adjacency rivals;
    bool *beaten = WG_NEW(context, bool, count);
    if (!beaten || !wg_adjacency_build(context, count, first, second, pairs, &rivals) ||
        !wg_graph_rank(context, graph, job->link_index, order, count))
        return false;
    for (size_t i = 0; i < count; i++) {
        uint32_t link = order[i], self = place[link] - 1;
        dropped[link] |= beaten[self];
        for (uint32_t j = rivals.first[self]; j < rivals.first[self + 1] && !dropped[link]; j++)
            beaten[rivals.node[j]] = true;
    }
    return true;
}

bool wg_settle_in_turn(wg_context *context, const wg_graph *graph, const wg_link_index *link_index,
                       bool *dropped)
{
    size_t count = link_index->links.count;
    uint32_t *order = WG_NEW(context, uint32_t, count);
    wg_link_index kept;
    if (!order || !wg_link_index_open(context, link_index->sites, 0, &kept))
        return false;
    for (size_t i = 0; i < count; i++)
        order[i] = (uint32_t)i;
    if (!wg_graph_rank(context, graph, link_index, order, count))
        return false;
    for (size_t i = 0; i < count; i++) {
        const wg_indexed_link *link = &link_index->links.items[order[i]];
        wg_obstacle obstacle;
        dropped[order[i]] = wg_link_index_refuses(&kept, link->a, link->b, &obstacle);
        if (!dropped[order[i]] && !wg_link_index_add(context, &kept, link->a, link->b))
            return false;
        if (i % LINK_GRAIN == 0)
            wg_progress(context, "settling crossings", i, count);
    }
    return true;
}

bool wg_settle_crossings(wg_context *context, const wg_graph *graph,
                         const wg_link_index *link_index, bool *dropped)
{
    wg_scope scope = wg_scope_open(context);
    conflict_list job = {.link_index = link_index};
    bool done = list_conflicts(context, &job);
    if (done && given_up(&job)) {
        wg_release(context, job.conflicts);
        done = wg_settle_in_turn(context, graph, link_index, dropped);
    } else if (done && job.count) {
        done = settle_listed(context, graph, &job, dropped);
    }
    wg_scope_close(context, scope);
    return done;
}
