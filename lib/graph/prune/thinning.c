/* Uncrossed links divide the space into faces, and a link holds its ends together exactly when it
 * has the same face on both sides. Dropping any other merges two faces, so disjoint sets of faces
 * answer at once what would otherwise take a search for each link. */
#include "graph/prune/thinning.h"

#include "base/sort.h"

enum { PRESORT_FROM = 32, LOOK_AHEAD = 8 /* links, in order of length and so all over memory */ };

/* Half 2 * link leaves the link's lower site, and the next half leaves its higher. */
typedef struct wheel {
    const wg_link_index *link_index;
    uint32_t *next, *previous; /* by half: round its site */
    uint32_t *degree;          /* by site */
    bool *sharp;               /* by half: the corner that follows it is too sharp */
    wg_limits limits;
} wheel;

static uint32_t hub_of(const wg_link_index *link_index, uint32_t half)
{
    return half % 2 ? link_index->links.items[half / 2].b : link_index->links.items[half / 2].a;
}

static wg_vec3 tip_of(const wg_link_index *link_index, uint32_t half)
{
    return link_index->sites->point[hub_of(link_index, half ^ 1)];
}

static double corner_between(const wg_link_index *link_index, uint32_t half, uint32_t other)
{
    return wg_corner(link_index->sites->point[hub_of(link_index, half)], tip_of(link_index, half),
                     tip_of(link_index, other), link_index->sites->round);
}

/* Going round the hub from the link `zero`. No two links leave it the same way. */
static bool comes_before(const wg_link_index *link_index, uint32_t zero, uint32_t one,
                         uint32_t other)
{
    wg_vec3 hub = link_index->sites->point[hub_of(link_index, zero)],
            start = tip_of(link_index, zero);
    bool one_early = wg_side(hub, start, tip_of(link_index, one)) > 0;
    bool other_early = wg_side(hub, start, tip_of(link_index, other)) > 0;
    return one_early != other_early
               ? one_early
               : wg_side(hub, tip_of(link_index, one), tip_of(link_index, other)) > 0;
}

static bool sort_spokes(wg_context *context, const wg_link_index *link_index, uint32_t *spokes,
                        size_t count)
{
    if (count >= PRESORT_FROM) {
        uint64_t *keys = WG_NEW(context, uint64_t, count);
        wg_vec3 hub = link_index->sites->point[hub_of(link_index, spokes[0])];
        for (size_t i = 1; keys && i < count; i++) {
            double corner = corner_between(link_index, spokes[0], spokes[i]);
            bool early =
                wg_side(hub, tip_of(link_index, spokes[0]), tip_of(link_index, spokes[i])) > 0;
            keys[i] = wg_double_key(early ? corner : 360 - corner);
        }
        if (!keys || !wg_sort(context, keys + 1, spokes + 1, count - 1))
            return false;
        wg_release(context, keys);
    }
    for (size_t i = 2; i < count; i++) {
        uint32_t spoke = spokes[i];
        size_t place = i;
        for (; place > 1 && comes_before(link_index, spokes[0], spoke, spokes[place - 1]); place--)
            spokes[place] = spokes[place - 1];
        spokes[place] = spoke;
    }
    return true;
}

static bool is_sharp(const wheel *self, uint32_t half)
{
    return self->limits.min_angle > 0 && self->next[half] != half &&
           corner_between(self->link_index, half, self->next[half]) <
               self->limits.min_angle - WG_ANGLE_SLACK;
}

static bool build_wheel(wg_context *context, const wg_link_index *link_index, const bool *dropped,
                        wg_limits limits, wheel *self)
{
    size_t halves = 2 * link_index->links.count, sites = link_index->sites->count;
    *self = (wheel){link_index,
                    WG_NEW(context, uint32_t, halves),
                    WG_NEW(context, uint32_t, halves),
                    WG_NEW(context, uint32_t, sites),
                    WG_NEW(context, bool, halves),
                    limits};
    uint32_t *end = WG_NEW(context, uint32_t, sites), *spokes = WG_NEW(context, uint32_t, halves);
    if (wg_failed(context))
        return false;
    for (uint32_t half = 0; half < halves; half++)
        self->degree[hub_of(link_index, half)] += !dropped || !dropped[half / 2];
    for (size_t site = 1; site < sites; site++)
        end[site] = end[site - 1] + self->degree[site - 1];
    for (uint32_t half = 0; half < halves; half++)
        if (!dropped || !dropped[half / 2])
            spokes[end[hub_of(link_index, half)]++] = half;
    for (size_t site = 0; site < sites; site++) {
        uint32_t count = self->degree[site], *own = spokes + end[site] - count;
        if (!sort_spokes(context, link_index, own, count))
            return false;
        for (uint32_t i = 0, last = count - 1; i < count; last = i++) {
            self->next[own[last]] = own[i];
            self->previous[own[i]] = own[last];
            self->sharp[own[last]] = is_sharp(self, own[last]);
        }
    }
    wg_release(context, spokes);
    wg_release(context, end);
    return true;
}

static bool is_crowded(const wheel *self, uint32_t site)
{
    return self->limits.max_degree && self->degree[site] > (uint32_t)self->limits.max_degree;
}

static bool offends(const wheel *self, uint32_t link)
{
    for (uint32_t half = 2 * link; half <= 2 * link + 1; half++)
        if (is_crowded(self, hub_of(self->link_index, half)) || self->sharp[half] ||
            self->sharp[self->previous[half]])
            return true;
    return false;
}

static void remove_spoke(const wheel *self, uint32_t half)
{
    uint32_t before = self->previous[half];
    self->next[before] = self->next[half];
    self->previous[self->next[half]] = before;
    self->degree[hub_of(self->link_index, half)]--;
    self->sharp[before] = self->sharp[before] && self->sharp[half] && is_sharp(self, before);
}

bool wg_thin_to_limits(wg_context *context, const wg_graph *graph, const wg_link_index *link_index,
                       wg_limits limits, bool *dropped)
{
    wg_scope scope = wg_scope_open(context);
    wheel self;
    uint32_t *face = wg_sets_new(context, 2 * link_index->links.count);
    uint32_t *order = WG_NEW(context, uint32_t, link_index->links.count);
    if (!face || !order || !build_wheel(context, link_index, dropped, limits, &self))
        return false;
    size_t count = 0;
    for (uint32_t link = 0; link < link_index->links.count; link++) {
        if (dropped[link])
            continue;
        wg_sets_join(face, 2 * link, self.next[2 * link + 1]);
        wg_sets_join(face, 2 * link + 1, self.next[2 * link]);
        const wg_indexed_link *ends = &link_index->links.items[link];
        if (offends(&self, link) && wg_graph_pin(graph, ends->a, ends->b) == WG_NONE)
            order[count++] = link;
    }
    if (!wg_graph_rank(context, graph, link_index, order, count))
        return false;
    while (count--) {
        uint32_t link = order[count], coming = order[count - WG_MIN(count, LOOK_AHEAD)];
        __builtin_prefetch(&link_index->links.items[coming]);
        __builtin_prefetch(&self.previous[2 * coming]);
        __builtin_prefetch(&self.next[2 * coming]);
        __builtin_prefetch(&face[2 * coming]);
        if (offends(&self, link) && wg_sets_join(face, 2 * link, 2 * link + 1)) {
            dropped[link] = true;
            remove_spoke(&self, 2 * link);
            remove_spoke(&self, 2 * link + 1);
        }
    }
    wg_scope_close(context, scope);
    return true;
}

/* Detours. */

typedef struct detours {
    const wg_link_index *link_index;
    uint32_t *head, *next; /* the kept halves at each site, from 1 */
    uint32_t *seen, *queue;
} detours;

static bool is_within(const detours *self, uint32_t link, int hops)
{
    const wg_indexed_link *ends = &self->link_index->links.items[link];
    size_t first = 0, end = 0;
    self->queue[end++] = ends->a;
    self->seen[ends->a] = link + 1;
    for (int hop = 0; hop < hops; hop++)
        for (size_t last = end; first < last; first++)
            for (uint32_t half = self->head[self->queue[first]]; half;
                 half = self->next[half - 1]) {
                uint32_t site = hub_of(self->link_index, (half - 1) ^ 1);
                if (site == ends->b)
                    return true;
                if (self->seen[site] != link + 1)
                    self->queue[end++] = site;
                self->seen[site] = link + 1;
            }
    return false;
}

bool wg_thin_detours(wg_context *context, const wg_graph *graph, const wg_link_index *link_index,
                     int hops, bool *dropped)
{
    wg_scope scope = wg_scope_open(context);
    size_t sites = link_index->sites->count, count = 0;
    detours self = {link_index, WG_NEW(context, uint32_t, sites),
                    WG_NEW(context, uint32_t, 2 * link_index->links.count),
                    WG_NEW(context, uint32_t, sites), WG_NEW(context, uint32_t, sites)};
    uint32_t *order = WG_NEW(context, uint32_t, link_index->links.count),
             *parent = wg_sets_new(context, sites);
    if (wg_failed(context))
        return false;
    for (uint32_t link = 0; link < link_index->links.count; link++)
        if (!dropped[link])
            order[count++] = link;
    if (!wg_graph_rank(context, graph, link_index, order, count))
        return false;
    for (size_t i = 0; i < count; i++) {
        uint32_t link = order[i], coming = order[WG_MIN(i + LOOK_AHEAD, count - 1)];
        __builtin_prefetch(&link_index->links.items[order[WG_MIN(i + 2 * LOOK_AHEAD, count - 1)]]);
        __builtin_prefetch(&parent[link_index->links.items[coming].a]);
        __builtin_prefetch(&self.head[link_index->links.items[coming].a]);
        __builtin_prefetch(&self.next[2 * coming]);
        const wg_indexed_link *ends = &link_index->links.items[link];
        dropped[link] = !wg_sets_join(parent, ends->a, ends->b) &&
                        wg_graph_pin(graph, ends->a, ends->b) == WG_NONE &&
                        is_within(&self, link, hops);
        for (uint32_t half = 2 * link; half <= 2 * link + 1 && !dropped[link]; half++) {
            self.next[half] = self.head[hub_of(link_index, half)];
            self.head[hub_of(link_index, half)] = half + 1;
        }
    }
    wg_scope_close(context, scope);
    return true;
}

/* Waivers. */

bool wg_limits_of(wg_context *context, const wg_world *world, wg_limits *limits)
{
    double angle = 0, degree = 0;
    bool done = wg_get_number(context, world, "min-angle", 0, 180, &angle) &&
                wg_get_number(context, world, "max-degree", 1, WG_MAX_NODES, &degree);
    *limits = (wg_limits){angle, (int)degree};
    return done;
}

static bool waive_each(wg_context *context, const wg_graph *graph, const char *promise,
                       const bool *failing)
{
    size_t count = 0;
    uint32_t example = 0;
    for (size_t row = 0; row < graph->sites.count; row++) {
        uint32_t site = graph->sites.site[row];
        if (!failing[site])
            continue;
        example = count++ ? example : wg_graph_id(graph, site);
        if (!wg_graph_waive(context, graph, promise, site))
            return false;
    }
    if (count)
        wg_warn(context,
                "--%s %s cannot be met without a split at %zu node%s, such as %u; table "
                "`waiver` lists them",
                promise, wg_get(graph->world, promise), count, count == 1 ? "" : "s", example);
    return true;
}

bool wg_waive_limits(wg_context *context, const wg_graph *graph, const wg_link_index *link_index,
                     const bool *dropped)
{
    static const char *const promises[] = {"min-angle", "max-degree", NULL};
    wg_limits limits;
    if (!wg_limits_of(context, graph->world, &limits))
        return false;
    if (limits.min_angle == 0 && !limits.max_degree)
        return true;
    wg_scope scope = wg_scope_open(context);
    size_t sites = link_index->sites->count;
    bool *sharp = WG_NEW(context, bool, sites), *crowded = WG_NEW(context, bool, sites);
    wheel self;
    if (!sharp || !crowded || !build_wheel(context, link_index, dropped, limits, &self) ||
        !wg_remove_rows(context, wg_table_find(graph->world, "waiver"), "promise", promises))
        return false;
    for (uint32_t half = 0; half < 2 * link_index->links.count; half++)
        sharp[hub_of(link_index, half)] |= self.sharp[half];
    for (uint32_t site = 0; site < sites; site++)
        crowded[site] = is_crowded(&self, site);
    bool done = waive_each(context, graph, promises[0], sharp) &&
                waive_each(context, graph, promises[1], crowded);
    wg_scope_close(context, scope);
    return done;
}
