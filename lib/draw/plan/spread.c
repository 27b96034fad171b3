/* Places are drawn towards distances that match their distances in links (stress, by the stochastic
 * descent of Zheng, Pawar and Goodman), from several starts. If every result has a crossing, the
 * start is instead Tutte's drawing of a planar embedding, and no move may make one. */
#include "draw/plan/spread.h"

#include "base/random.h"
#include "world/network.h"

#include <string.h>

#define CLEARANCE 0.42f  /* of a node from a link that is not its own */
#define ELBOW_ROOM 0.85f /* between any two nodes */
#define CROSSING_COST 1000.0f
/* Far nodes are wanted a little nearer than their steps, so that chains bend. */
#define STRETCH 0.92f

enum {
    DESCENT_ROUNDS = 30,
    MOST_STARTS = 40,
    STARTS_WORK = 400000, /* pairs of nodes, over all the starts */
    EASING_WORK = 40000000,
    MOST_EASINGS = 200,
    TUTTE_WORK = 100000000,
    MOST_SWEEPS = 2000
};

typedef struct spreader {
    wg_context *context;
    wg_link_list graph;
    size_t count;
    wg_adjacency adjacent;
    uint16_t *steps; /* between each two nodes */
} spreader;

static bool count_steps(spreader *job)
{
    size_t count = job->count;
    uint32_t *queue = WG_NEW(job->context, uint32_t, count);
    job->steps = WG_NEW(job->context, uint16_t, count * count);
    for (uint32_t from = 0; queue && job->steps && from < count; from++) {
        uint16_t *steps = job->steps + from * count;
        queue[0] = from;
        for (size_t head = 0, tail = 1; head < tail; head++)
            for (uint32_t at = job->adjacent.first[queue[head]];
                 at < job->adjacent.first[queue[head] + 1]; at++) {
                uint32_t next = job->adjacent.node[at];
                if (next != from && !steps[next]) {
                    steps[next] = (uint16_t)(steps[queue[head]] + 1);
                    queue[tail++] = next;
                }
            }
    }
    return queue && job->steps;
}

static float wanted(const spreader *job, size_t one, size_t other)
{
    return 1 + STRETCH * (float)(job->steps[one * job->count + other] - 1);
}

static wg_point minus(wg_point a, wg_point b)
{
    return (wg_point){a.x - b.x, a.y - b.y};
}

static float length_of(wg_point vector)
{
    return sqrtf(vector.x * vector.x + vector.y * vector.y) + 1e-9f;
}

static bool descend(const spreader *job, uint64_t start, uint32_t *order, wg_point *places)
{
    const float cooling = 0.74f;
    wg_random random = wg_random_from(start);
    size_t count = job->count;
    for (uint32_t node = 0; node < count; node++) {
        places[node].x = (float)wg_random_unit(&random);
        places[node].y = (float)wg_random_unit(&random);
        order[node] = node;
    }
    float heat = 400;
    for (int round = 0; round < DESCENT_ROUNDS && wg_progress(job->context, NULL, 0, 0); round++) {
        heat *= round > 0 ? cooling : 1;
        wg_random_shuffle(&random, order, count);
        for (size_t gap = 1; gap < count; gap++)
            for (size_t first = 0; first + gap < count; first++) {
                wg_point *one = &places[order[first]], *other = &places[order[first + gap]];
                wg_point apart = minus(*one, *other);
                float goal = wanted(job, order[first], order[first + gap]),
                      length = length_of(apart);
                float share = WG_MIN(heat / (goal * goal), 1) * (length - goal) / (2 * length);
                *one = (wg_point){one->x - share * apart.x, one->y - share * apart.y};
                *other = (wg_point){other->x + share * apart.x, other->y + share * apart.y};
            }
    }
    return !wg_failed(job->context);
}

static double turn(wg_point from, wg_point to, wg_point point)
{
    return ((double)to.x - from.x) * ((double)point.y - from.y) -
           ((double)to.y - from.y) * ((double)point.x - from.x);
}

/* How many links cross those of a node. */
static size_t crossings_at(const spreader *job, const wg_point *places, uint32_t node)
{
    size_t crossings = 0;
    for (uint32_t at = job->adjacent.first[node]; at < job->adjacent.first[node + 1]; at++) {
        uint32_t end = job->adjacent.node[at];
        wg_point from = places[node], to = places[end];
        for (size_t link = 0; link < job->graph.link_count; link++) {
            uint32_t a = job->graph.a[link], b = job->graph.b[link];
            crossings += a != node && a != end && b != node && b != end &&
                         turn(from, to, places[a]) * turn(from, to, places[b]) < 0 &&
                         turn(places[a], places[b], from) * turn(places[a], places[b], to) < 0;
        }
    }
    return crossings;
}

/* From the nearest point of a link. */
static wg_point off_link(wg_point point, wg_point a, wg_point b)
{
    wg_point along = minus(b, a), from = minus(point, a);
    float share =
        (from.x * along.x + from.y * along.y) / (along.x * along.x + along.y * along.y + 1e-12f);
    return minus(point, wg_point_between(a, b, wg_saturate(share)));
}

/* Where the node would best lie if the others stayed, and in *cost how ill it lies now. */
static wg_point best_place(const spreader *job, const wg_point *places, uint32_t node, float *cost)
{
    const float insistence = 6; /* of keeping clear, against a link's length */
    wg_point here = places[node], pull = {0, 0};
    float weights = 1e-9f;
    for (size_t other = 0; other < job->count + job->graph.link_count; other++) {
        bool is_node = other < job->count;
        size_t link = other - job->count;
        if (is_node ? other == node : job->graph.a[link] == node || job->graph.b[link] == node)
            continue;
        wg_point apart =
            is_node ? minus(here, places[other])
                    : off_link(here, places[job->graph.a[link]], places[job->graph.b[link]]);
        float length = length_of(apart), goal = is_node ? ELBOW_ROOM : CLEARANCE,
              weight = insistence;
        if (length >= goal && !is_node)
            continue;
        if (length >= goal) {
            goal = wanted(job, node, other);
            weight = 1 / (goal * goal);
        }
        pull.x += weight * (goal - length) * apart.x / length;
        pull.y += weight * (goal - length) * apart.y / length;
        weights += weight;
        *cost += weight * (goal - length) * (goal - length);
    }
    return (wg_point){here.x + pull.x / weights, here.y + pull.y / weights};
}

static float cost_of(const spreader *job, const wg_point *places, size_t *crossings)
{
    float cost = 0;
    *crossings = 0;
    for (uint32_t node = 0; node < job->count; node++) {
        best_place(job, places, node, &cost);
        *crossings += crossings_at(job, places, node);
    }
    return cost + CROSSING_COST * (float)*crossings;
}

static bool ease(const spreader *job, wg_point *places)
{
    enum { HALVINGS = 4 };
    size_t rounds = EASING_WORK / (job->count * (job->count + 4 * job->graph.link_count));
    for (size_t move = 0; move < WG_CLAMP(rounds, 2, MOST_EASINGS) * job->count; move++) {
        uint32_t node = (uint32_t)(move % job->count);
        float cost = 0;
        wg_point from = places[node], to = best_place(job, places, node, &cost);
        size_t before = crossings_at(job, places, node);
        for (int halving = 0; halving <= HALVINGS; halving++) {
            places[node] =
                halving < HALVINGS ? wg_point_between(from, to, 1 / (float)(1 << halving)) : from;
            if (halving == HALVINGS || crossings_at(job, places, node) <= before)
                break;
        }
        if (!wg_progress(job->context, NULL, 0, 0))
            return false;
    }
    return true;
}

/* Gives each dart its face, counted from 1, and gives a dart of the longest. */
static uint32_t find_faces(const uint32_t *next, size_t darts, uint32_t *face, uint32_t *length)
{
    uint32_t faces = 0, outer = 0;
    for (uint32_t first = 0; first < darts; first++) {
        faces += !face[first];
        for (uint32_t dart = first; !face[dart]; dart = next[dart ^ 1]) {
            face[dart] = faces;
            length[faces]++;
        }
        outer = length[face[first]] > length[face[outer]] ? first : outer;
    }
    return outer;
}

/* Tutte's drawing needs a mesh with no loose parts. So inside each face runs a ring, with a point
 * beside each dart, round a point in the middle. The outer face's ring is pinned to a circle. */
static bool draw_as_tutte(const spreader *job, const uint32_t *next, wg_point *places)
{
    wg_context *context = job->context;
    size_t darts = 2 * job->graph.link_count, points = job->count + 2 * darts + 1, links = 0;
    uint32_t *face = WG_NEW(context, uint32_t, darts),
             *length = WG_NEW(context, uint32_t, darts + 1);
    uint32_t *a = WG_NEW(context, uint32_t, 5 * darts), *b = WG_NEW(context, uint32_t, 5 * darts);
    wg_pair *mesh = WG_NEW(context, wg_pair, points);
    bool *pinned = WG_NEW(context, bool, points);
    if (wg_failed(context))
        return false;
    uint32_t outer = find_faces(next, darts, face, length), rings = (uint32_t)job->count;
    uint32_t middles = rings + (uint32_t)darts;
    for (uint32_t dart = 0; dart < darts; dart++) {
        uint32_t from = job->graph.a[dart / 2], to = job->graph.b[dart / 2];
        const uint32_t ends[] = {from, to, rings + next[dart ^ 1], middles + face[dart]};
        for (size_t end = 0; end < WG_COUNT(ends); end++, links++) {
            a[links] = rings + dart;
            b[links] = ends[end];
        }
        a[links] = from;
        b[links++] = to;
    }
    double radius = WG_MAX(length[face[outer]] / WG_PI, 2 * sqrt((double)job->count));
    for (uint32_t step = 0, dart = outer; step < length[face[outer]];
         step++, dart = next[dart ^ 1]) {
        double sine, cosine;
        wg_sin_cos_degrees(360.0 * step / length[face[outer]], &sine, &cosine);
        mesh[rings + dart] = (wg_pair){radius * cosine, radius * sine};
        pinned[rings + dart] = true;
    }
    wg_adjacency web;
    if (!wg_adjacency_build(context, points, a, b, links, &web))
        return false;
    const double overshoot = 1.9;
    for (size_t sweep = 0; sweep < WG_MIN(TUTTE_WORK / WG_MAX(links, 1), MOST_SWEEPS) &&
                           wg_progress(context, NULL, 0, 0);
         sweep++)
        for (size_t point = 0; point < points; point++) {
            wg_pair sum = {0, 0};
            double degree = web.first[point + 1] - web.first[point];
            for (uint32_t at = web.first[point]; at < web.first[point + 1]; at++)
                sum = (wg_pair){sum.x + mesh[web.node[at]].x, sum.y + mesh[web.node[at]].y};
            if (!pinned[point] && degree > 0)
                mesh[point] =
                    (wg_pair){mesh[point].x + overshoot * (sum.x / degree - mesh[point].x),
                              mesh[point].y + overshoot * (sum.y / degree - mesh[point].y)};
        }
    for (size_t node = 0; node < job->count; node++)
        places[node] = (wg_point){(float)mesh[node].x, (float)mesh[node].y};
    return !wg_failed(context);
}

bool wg_spread_graph(wg_context *context, wg_link_list graph, wg_point *places)
{
    size_t count = graph.node_count, crossings = 0, fewest = 0;
    spreader job = {context, graph, count};
    wg_point *tried = WG_NEW(context, wg_point, count);
    uint32_t *order = WG_NEW(context, uint32_t, count);
    uint32_t *next = WG_NEW(context, uint32_t, 2 * graph.link_count + 1);
    if (wg_failed(context) ||
        !wg_adjacency_build(context, count, graph.a, graph.b, graph.link_count, &job.adjacent) ||
        !count_steps(&job))
        return false;
    float least = INFINITY;
    for (size_t start = 0; start < WG_CLAMP(STARTS_WORK / (count * count), 1, MOST_STARTS);
         start++) {
        if (!descend(&job, start, order, tried))
            return false;
        float cost = cost_of(&job, tried, &crossings);
        if (cost < least) {
            least = cost;
            fewest = crossings;
            memcpy(places, tried, count * sizeof *places);
        }
    }
    bool flat = false;
    return (!fewest || wg_planar_embed(context, graph, next, &flat)) &&
           (!flat || draw_as_tutte(&job, next, places)) && ease(&job, places);
}
