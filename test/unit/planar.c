/* Either answer of the planarity test comes with its proof: faces that meet Euler's formula, or
 * the nodes at fault in a graph that was not built flat. */
#include "space/planar.h"
#include "base/random.h"
#include "base/sets.h"
#include "test.h"

enum { MOST_NODES = 60, MOST_LINKS = 4 * MOST_NODES, ROUNDS = 4000 };

typedef struct sample {
    uint32_t nodes, links, a[MOST_LINKS], b[MOST_LINKS];
} sample;

static void add_link(sample *graph, uint32_t a, uint32_t b)
{
    graph->a[graph->links] = a;
    graph->b[graph->links++] = b;
}

/* Triangles with a node put in each in turn, then some links dropped and a few doubled. */
static sample flat_sample(wg_random *random)
{
    sample full = {(uint32_t)wg_random_between(random, 3, MOST_NODES)}, graph = full;
    uint32_t faces[2 * MOST_NODES][3] = {{0, 1, 2}, {0, 1, 2}}, count = 2, order[MOST_LINKS];
    for (uint32_t i = 0; i < 3; i++)
        add_link(&full, i, (i + 1) % 3);
    for (uint32_t node = 3; node < full.nodes; node++) {
        uint32_t *face = faces[wg_random_below(random, count)];
        for (int i = 0; i < 3; i++)
            add_link(&full, node, face[i]);
        for (int i = 1; i < 3; i++, count++)
            faces[count][0] = face[i], faces[count][1] = face[(i + 1) % 3], faces[count][2] = node;
        face[2] = node;
    }
    for (uint32_t i = 0; i < full.links; i++)
        order[i] = i;
    wg_random_shuffle(random, order, full.links);
    uint32_t kept = wg_random_below(random, full.links) + 1;
    for (uint32_t i = 0; i < kept + kept / 8; i++)
        add_link(&graph, full.a[order[i % kept]], full.b[order[i % kept]]);
    return graph;
}

static sample any_sample(wg_random *random)
{
    sample graph = {(uint32_t)wg_random_between(random, 5, 16)};
    for (uint32_t left = graph.nodes + wg_random_below(random, 2 * graph.nodes); left; left--) {
        uint32_t a = wg_random_below(random, graph.nodes);
        add_link(&graph, a, (a + 1 + wg_random_below(random, graph.nodes - 1)) % graph.nodes);
    }
    return graph;
}

static void expect_euler(wg_context *context, const sample *graph, const uint32_t *next)
{
    uint32_t *parts = wg_sets_new(context, graph->nodes), loops = 0, faces = 0, rings = 0;
    bool walked[2 * MOST_LINKS] = {0}, turned[2 * MOST_LINKS] = {0}, linked[MOST_NODES] = {0};
    for (uint32_t i = 0; i < graph->links; i++) {
        loops += !wg_sets_join(parts, graph->a[i], graph->b[i]);
        linked[graph->a[i]] = linked[graph->b[i]] = true;
    }
    for (uint32_t first = 0; first < 2 * graph->links; first++) {
        faces += !walked[first], rings += !turned[first];
        for (uint32_t dart = first; !walked[dart]; dart = next[dart ^ 1])
            walked[dart] = true;
        for (uint32_t dart = first; !turned[dart]; dart = next[dart])
            turned[dart] = true;
        EXPECT((first & 1 ? graph->b : graph->a)[first / 2] ==
               (next[first] & 1 ? graph->b : graph->a)[next[first] / 2]);
    }
    for (uint32_t i = 0; i < graph->nodes; i++)
        rings -= linked[i], faces -= linked[i] && wg_sets_find(parts, i) == i;
    EXPECT(!rings && faces == loops);
}

static bool test(wg_context *context, const sample *graph)
{
    wg_link_list list = {graph->nodes, graph->links, graph->a, graph->b};
    uint32_t next[2 * MOST_LINKS], nodes[WG_MOST_AT_FAULT];
    size_t count = 0;
    bool flat;
    EXPECT(wg_planar_embed(context, list, next, &flat));
    if (flat)
        expect_euler(context, graph, next);
    else
        EXPECT(wg_planar_fault(context, list, nodes, &count) && count >= 5);
    return flat;
}

int main(void)
{
    wg_context context = wg_context_open();
    wg_random random = wg_random_from(1);
    int flat = 0;
    for (int round = 0; round < ROUNDS; round++) {
        wg_scope scope = wg_scope_open(&context);
        sample built = flat_sample(&random), drawn = any_sample(&random);
        EXPECT(test(&context, &built));
        flat += test(&context, &drawn);
        wg_scope_close(&context, scope);
    }
    EXPECT(flat > ROUNDS / 10 && flat < ROUNDS * 9 / 10);
    wg_context_close(&context);
    return 0;
}
