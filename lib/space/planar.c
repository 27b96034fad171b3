/* The left-right planarity test of de Fraysseix and Rosenstiehl, in Brandes's formulation.
 *
 * A depth-first search directs every link: down the tree, or back up it. The graph is flat if each
 * back link can be put left or right of the tree so that no two cross. A second search gathers, on
 * a stack, the runs of back links that must lie on opposite sides, and a third orders the darts. */
#include "space/planar.h"

#include "base/sort.h"

typedef struct node {
    uint32_t height, parent;        /* in the tree; the link that leads down to it */
    uint32_t first, end, cursor;    /* in `order`, which lists darts by the node that they leave */
    uint32_t left_dart, right_dart; /* where back links join its ring of darts */
} node;

typedef struct link {
    uint32_t dart;          /* its direction, or WG_NONE until it has one */
    uint32_t low, next_low; /* the two least heights that it leads back to */
    uint32_t lowest;        /* the back link that reaches `low` */
    uint32_t like;          /* the link that its side is relative to */
    uint32_t stack_bottom;
    bool flipped;
} link;

/* Back links on one side, chained through `like` from the highest to the lowest. */
typedef struct run {
    uint32_t low, high;
} run;

typedef struct conflict {
    run left, right;
} conflict;

typedef struct tester {
    wg_context *context;
    wg_link_list graph;
    node *nodes;
    link *links;
    uint32_t *order;
    uint64_t *keys;
    conflict *stack;
    uint32_t depth;
} tester;

static const run no_run = {WG_NONE, WG_NONE};

static uint32_t tail(const tester *job, uint32_t dart)
{
    return (dart & 1 ? job->graph.b : job->graph.a)[dart / 2];
}

static uint32_t head(const tester *job, uint32_t dart)
{
    return tail(job, dart ^ 1);
}

/* Sorts `order` by `keys`, whose upper halves are the darts' tails. */
static bool index_darts(tester *job, size_t count)
{
    if (!wg_sort(job->context, job->keys, job->order, count))
        return false;
    uint32_t at = 0;
    for (uint32_t i = 0; i < job->graph.node_count; i++) {
        job->nodes[i].first = job->nodes[i].cursor = at;
        while (at < count && job->keys[at] >> 32 == i)
            at++;
        job->nodes[i].end = at;
    }
    return true;
}

static void pass_lows_up(tester *job, uint32_t from)
{
    const link *own = &job->links[from];
    uint32_t parent = job->nodes[tail(job, own->dart)].parent;
    if (parent == WG_NONE)
        return;
    link *above = &job->links[parent];
    if (own->low < above->low) {
        above->next_low = WG_MIN(above->low, own->next_low);
        above->low = own->low;
    } else {
        uint32_t next_low = own->low > above->low ? own->low : own->next_low;
        above->next_low = WG_MIN(above->next_low, next_low);
    }
}

static void direct_links(tester *job, uint32_t at)
{
    job->nodes[at].height = 0;
    for (;;) {
        node *here = &job->nodes[at];
        if (here->cursor == here->end) {
            if (here->parent == WG_NONE)
                return;
            pass_lows_up(job, here->parent);
            at = tail(job, job->links[here->parent].dart);
            continue;
        }
        uint32_t dart = job->order[here->cursor++];
        link *own = &job->links[dart / 2];
        node *there = &job->nodes[head(job, dart)];
        if (own->dart != WG_NONE)
            continue;
        own->dart = dart;
        own->low = own->next_low = here->height;
        if (there->height == WG_NONE) {
            there->parent = dart / 2, there->height = here->height + 1;
            at = head(job, dart);
        } else {
            own->low = there->height;
            pass_lows_up(job, dart / 2);
        }
    }
}

/* Orders each node's outgoing links from the outermost in; those on the left come first, reversed.
 */
static bool sort_by_nesting(tester *job)
{
    uint32_t middle = 2 * (uint32_t)job->graph.node_count + 2;
    for (uint32_t i = 0; i < job->graph.link_count; i++) {
        const link *own = &job->links[i];
        uint32_t from = tail(job, own->dart);
        uint32_t nesting = 2 * own->low + (own->next_low < job->nodes[from].height);
        job->keys[i] = (uint64_t)from << 32 | (own->flipped ? middle - nesting : middle + nesting);
        job->order[i] = own->dart;
    }
    return index_darts(job, job->graph.link_count);
}

static bool is_empty(run links)
{
    return links.high == WG_NONE;
}

static bool clashes(const tester *job, run links, uint32_t with)
{
    return !is_empty(links) && job->links[links.high].low > job->links[with].low;
}

static conflict swapped(conflict pair)
{
    return (conflict){pair.right, pair.left};
}

static void append(tester *job, run *upper, run lower)
{
    if (is_empty(lower))
        return;
    if (is_empty(*upper))
        upper->high = lower.high;
    else
        job->links[upper->low].like = lower.high;
    upper->low = lower.low;
}

/* The back links of `own` go on one side, and those of its elder siblings that clash on the other.
 */
static bool constrain(tester *job, uint32_t own, uint32_t parent)
{
    conflict merged = {no_run, no_run};
    while (job->depth > job->links[own].stack_bottom) {
        conflict pair = job->stack[--job->depth];
        pair = is_empty(pair.left) ? pair : swapped(pair);
        if (!is_empty(pair.left))
            return false;
        if (job->links[pair.right.low].low > job->links[parent].low)
            append(job, &merged.right, pair.right);
        else
            job->links[pair.right.low].like = job->links[parent].lowest;
    }
    while (job->depth && (clashes(job, job->stack[job->depth - 1].left, own) ||
                          clashes(job, job->stack[job->depth - 1].right, own))) {
        conflict pair = job->stack[--job->depth];
        pair = clashes(job, pair.right, own) ? swapped(pair) : pair;
        if (clashes(job, pair.right, own))
            return false;
        append(job, &merged.right, pair.right);
        append(job, &merged.left, pair.left);
    }
    if (!is_empty(merged.left) || !is_empty(merged.right))
        job->stack[job->depth++] = merged;
    return true;
}

static uint32_t low_of(const tester *job, run links)
{
    return is_empty(links) ? WG_NONE : job->links[links.low].low;
}

static void trim(tester *job, run *links, run other, uint32_t end)
{
    while (links->high != WG_NONE && head(job, job->links[links->high].dart) == end)
        links->high = job->links[links->high].like;
    if (links->high == WG_NONE && links->low != WG_NONE) {
        job->links[links->low].like = other.low;
        job->links[links->low].flipped = true;
        links->low = WG_NONE;
    }
}

/* Goes back up a link of the tree, and forgets the back links that end at its top. */
static void climb(tester *job, uint32_t up)
{
    uint32_t top = tail(job, job->links[up].dart), height = job->nodes[top].height;
    for (; job->depth; job->depth--) {
        conflict *pair = &job->stack[job->depth - 1];
        if (WG_MIN(low_of(job, pair->left), low_of(job, pair->right)) != height) {
            trim(job, &pair->left, pair->right, top);
            trim(job, &pair->right, pair->left, top);
            break;
        }
        if (!is_empty(pair->left))
            job->links[pair->left.low].flipped = true;
    }
    if (job->links[up].low >= height)
        return;
    conflict pair = job->stack[job->depth - 1];
    bool left =
        !is_empty(pair.left) && (is_empty(pair.right) || clashes(job, pair.left, pair.right.high));
    job->links[up].like = left ? pair.left.high : pair.right.high;
}

static bool choose_sides(tester *job, uint32_t at)
{
    for (;;) {
        node *here = &job->nodes[at];
        uint32_t own = here->parent;
        if (here->cursor < here->end) {
            uint32_t dart = job->order[here->cursor];
            own = dart / 2;
            job->links[own].stack_bottom = job->depth;
            if (job->nodes[head(job, dart)].parent == own) {
                at = head(job, dart);
                continue;
            }
            job->links[own].lowest = own;
            job->stack[job->depth++] = (conflict){no_run, {own, own}};
        } else if (own == WG_NONE) {
            return true;
        } else {
            climb(job, own);
            at = tail(job, job->links[own].dart);
            here = &job->nodes[at];
        }
        bool eldest = here->cursor++ == here->first;
        if (job->links[own].low >= here->height)
            continue;
        if (eldest)
            job->links[here->parent].lowest = job->links[own].lowest;
        else if (!constrain(job, own, here->parent))
            return false;
    }
}

/* Turns sides that are relative to other links into left and right. */
static void settle_sides(tester *job)
{
    uint32_t *chain = job->order;
    for (uint32_t i = 0; i < job->graph.link_count; i++) {
        size_t length = 0;
        for (uint32_t at = i; job->links[at].like != WG_NONE; at = job->links[at].like)
            chain[length++] = at;
        while (length--) {
            link *own = &job->links[chain[length]];
            own->flipped ^= job->links[own->like].flipped;
            own->like = WG_NONE;
        }
    }
}

static void insert_after(uint32_t *next, uint32_t *before, uint32_t earlier, uint32_t dart)
{
    next[dart] = next[earlier], before[dart] = earlier;
    before[next[dart]] = next[earlier] = dart;
}

static void ring_darts(tester *job, uint32_t at, uint32_t *next, uint32_t *before)
{
    for (;;) {
        node *here = &job->nodes[at];
        if (here->cursor == here->end) {
            if (here->parent == WG_NONE)
                return;
            at = tail(job, job->links[here->parent].dart);
            continue;
        }
        uint32_t dart = job->order[here->cursor++], back = dart ^ 1;
        node *there = &job->nodes[head(job, dart)];
        if (there->parent == dart / 2) {
            next[back] = before[back] = back;
            if (there->first < there->end)
                insert_after(next, before, job->order[there->end - 1], back);
            here->left_dart = here->right_dart = dart;
            at = head(job, dart);
        } else if (job->links[dart / 2].flipped) {
            insert_after(next, before, before[there->left_dart], back);
            there->left_dart = back;
        } else {
            insert_after(next, before, there->right_dart, back);
        }
    }
}

static bool order_darts(tester *job, uint32_t *next)
{
    uint32_t *before = WG_NEW(job->context, uint32_t, 2 * job->graph.link_count);
    settle_sides(job);
    if (!before || !sort_by_nesting(job))
        return false;
    for (size_t i = 0; i < job->graph.node_count; i++)
        for (uint32_t first = job->nodes[i].first, at = first; at < job->nodes[i].end; at++) {
            uint32_t dart = job->order[at];
            next[dart] = before[dart] = dart;
            if (at > first)
                insert_after(next, before, job->order[at - 1], dart);
        }
    for (uint32_t i = 0; i < job->graph.node_count; i++)
        if (!job->nodes[i].height)
            ring_darts(job, i, next, before);
    return true;
}

static bool embed(wg_context *context, wg_link_list graph, uint32_t *next, bool *flat)
{
    size_t darts = 2 * graph.link_count;
    tester job = {.context = context, .graph = graph};
    job.nodes = WG_NEW(context, node, graph.node_count);
    job.links = WG_NEW(context, link, graph.link_count);
    job.order = WG_NEW(context, uint32_t, darts);
    job.keys = WG_NEW(context, uint64_t, darts);
    job.stack = WG_NEW(context, conflict, graph.link_count);
    if (!job.nodes || !job.links || !job.order || !job.keys || !job.stack)
        return false;
    for (size_t i = 0; i < graph.node_count; i++)
        job.nodes[i].height = job.nodes[i].parent = WG_NONE;
    for (uint32_t dart = 0; dart < darts; dart++) {
        job.links[dart / 2].dart = job.links[dart / 2].like = WG_NONE;
        job.keys[dart] = (uint64_t)tail(&job, dart) << 32;
        job.order[dart] = dart;
    }
    if (!index_darts(&job, darts))
        return false;
    for (uint32_t i = 0; i < graph.node_count; i++)
        if (job.nodes[i].height == WG_NONE)
            direct_links(&job, i);
    if (!sort_by_nesting(&job))
        return false;
    *flat = true;
    for (uint32_t i = 0; i < graph.node_count && *flat; i++)
        *flat = job.nodes[i].height || choose_sides(&job, i);
    return !*flat || !next || order_darts(&job, next);
}

bool wg_planar_embed(wg_context *context, wg_link_list graph, uint32_t *next, bool *flat)
{
    wg_scope scope = wg_scope_open(context);
    bool done = embed(context, graph, next, flat);
    wg_scope_close(context, scope);
    return done;
}

/* Drops every link that the graph can lose and still not be flat, in runs that halve when they
 * hold one that it cannot. */
static bool keep_needed_links(wg_context *context, wg_link_list *graph, uint32_t *a, uint32_t *b)
{
    size_t needed = 0, stride = graph->link_count;
    while (needed < graph->link_count) {
        stride = WG_MIN(stride, graph->link_count - needed);
        wg_link_list fewer = {graph->node_count, graph->link_count - stride, a, b};
        bool flat;
        if (!wg_planar_embed(context, fewer, NULL, &flat))
            return false;
        if (!flat) {
            graph->link_count -= stride;
            stride *= 2;
        } else if (stride > 1) {
            stride /= 2;
        } else {
            size_t last = graph->link_count - 1;
            uint32_t from = a[last], to = b[last];
            a[last] = a[needed], b[last] = b[needed];
            a[needed] = from, b[needed++] = to;
        }
    }
    return true;
}

bool wg_planar_fault(wg_context *context, wg_link_list graph, uint32_t nodes[WG_MOST_AT_FAULT],
                     size_t *count)
{
    uint32_t *a = WG_NEW(context, uint32_t, graph.link_count);
    uint32_t *b = WG_NEW(context, uint32_t, graph.link_count);
    uint32_t *degree = WG_NEW(context, uint32_t, graph.node_count);
    if (!a || !b || !degree)
        return false;
    memcpy(a, graph.a, graph.link_count * sizeof *a);
    memcpy(b, graph.b, graph.link_count * sizeof *b);
    if (!keep_needed_links(context, &graph, a, b))
        return false;
    for (size_t i = 0; i < graph.link_count; i++)
        degree[a[i]]++, degree[b[i]]++;
    *count = 0;
    for (uint32_t i = 0; i < graph.node_count && *count < WG_MOST_AT_FAULT; i++)
        if (degree[i] > 2)
            nodes[(*count)++] = i;
    return true;
}
