/* The diameter comes from bounding every node's eccentricity by a few breadth-first searches
 * (the method of Takes and Kosters). Their number is capped, so in a very large world the figure
 * can be a lower bound, and then says so. */
#include "check/overworld.h"

#include "world/overworld.h"

#include <string.h>

enum {
    LEAST_SEARCHES = 8,
    SEARCH_WORK = 10000000, /* nodes and links visited, in all, beyond those searches */
    LISTED_DEGREES = 12
};

typedef struct spread {
    wg_adjacency around;
    uint32_t *hops, *queue; /* hops count from 1, and are 0 between searches */
    uint32_t *low, *high;   /* bounds on each node's eccentricity */
    uint32_t diameter;
    size_t work; /* left */
    bool exact;
} spread;

/* Gives the number of nodes reached, which are then in the queue. */
static size_t search_from(spread *self, uint32_t source)
{
    size_t end = 1, work = 0;
    self->queue[0] = source;
    self->hops[source] = 1;
    for (size_t i = 0; i < end; i++) {
        uint32_t node = self->queue[i];
        work += 1 + self->around.first[node + 1] - self->around.first[node];
        for (uint32_t j = self->around.first[node]; j < self->around.first[node + 1]; j++)
            if (!self->hops[self->around.node[j]]) {
                self->hops[self->around.node[j]] = self->hops[node] + 1;
                self->queue[end++] = self->around.node[j];
            }
    }
    self->work -= WG_MIN(work, self->work);
    return end;
}

/* Searches by turns from a node that may be remote, and from one that may be central. */
static void measure_component(spread *self, uint32_t source)
{
    for (size_t searches = 1;; searches++) {
        size_t count = search_from(self, source);
        uint32_t reach = self->hops[self->queue[count - 1]] - 1, remote = source, central = WG_NONE;
        self->diameter = WG_MAX(self->diameter, reach);
        self->high[source] = reach;
        for (size_t i = 0; i < count; i++) {
            uint32_t node = self->queue[i], hops = self->hops[node] - 1;
            self->hops[node] = 0;
            self->low[node] = WG_MAX(self->low[node], WG_MAX(hops, reach - hops));
            self->high[node] = WG_MIN(self->high[node], reach + hops);
            remote = self->high[node] > self->high[remote] ? node : remote;
            if (self->low[node] < self->high[node] &&
                (central == WG_NONE || self->low[node] < self->low[central]))
                central = node;
        }
        if (self->high[remote] <= self->diameter)
            return;
        if (searches >= LEAST_SEARCHES && !self->work) {
            self->exact = false;
            return;
        }
        source = searches % 2 || central == WG_NONE ? remote : central;
    }
}

static bool describe_spread(wg_context *context, const wg_network *network, spread *self,
                            wg_facts *facts)
{
    size_t nodes = network->node_count, components = 0;
    self->hops = WG_NEW(context, uint32_t, nodes);
    self->queue = WG_NEW(context, uint32_t, nodes);
    self->low = WG_NEW(context, uint32_t, nodes);
    self->high = WG_NEW(context, uint32_t, nodes);
    if (wg_failed(context))
        return false;
    memset(self->high, 0xff, nodes * sizeof *self->high);
    for (uint32_t node = 0; node < nodes; node++)
        if (self->high[node] == UINT32_MAX) {
            measure_component(self, node);
            components++;
        }
    wg_fact_integer(facts, "components", (int64_t)components);
    wg_fact_integer(facts, "loops", (int64_t)(network->link_count + components - nodes));
    wg_fact_integer(facts, "diameter", self->diameter);
    wg_fact_remark(facts, self->exact ? "hops" : "hops, or a few more");
    if (facts->json)
        wg_fact_integer(facts, "diameter_exact", self->exact);
    return true;
}

static bool describe_degrees(wg_context *context, const wg_network *network,
                             const wg_adjacency *around, wg_facts *facts)
{
    size_t counts[LISTED_DEGREES + 1] = {0};
    uint32_t least = UINT32_MAX, most = 0;
    for (size_t node = 0; node < network->node_count; node++) {
        uint32_t degree = around->first[node + 1] - around->first[node];
        counts[WG_MIN(degree, LISTED_DEGREES)]++;
        least = WG_MIN(least, degree);
        most = WG_MAX(most, degree);
    }
    wg_sink list = wg_sink_to_memory(context);
    for (int degree = 0; degree <= LISTED_DEGREES; degree++)
        if (counts[degree])
            wg_put_format(&list, "%s%d%s:%zu", list.size ? " " : "", degree,
                          degree == LISTED_DEGREES ? "+" : "", counts[degree]);
    const char *text = wg_sink_text(&list);
    if (!text)
        return false;
    wg_fact_integer(facts, "degree_min", least);
    wg_fact_number(facts, "degree_mean",
                   2 * (double)network->link_count / (double)network->node_count, 2);
    wg_fact_integer(facts, "degree_max", most);
    wg_fact_text(facts, "degrees", text);
    wg_fact_integer(facts, "dead_ends", (int64_t)counts[1]);
    return true;
}

static int64_t count_kind(const wg_network *network, const char *kind)
{
    wg_str text = wg_find_text(network->nodes->world, kind);
    int64_t count = 0;
    for (size_t i = 0; i < network->link_count; i++)
        count += network->kind[i] == text;
    return count;
}

bool wg_describe_overworld(wg_context *context, const wg_world *world, wg_facts *facts)
{
    if (!wg_has_nodes(world))
        return true;
    wg_network network;
    spread self = {.work = SEARCH_WORK, .exact = true};
    bool *seen = WG_NEW(context, bool, world->text_count);
    if (!seen || !wg_network_open(context, world, &network) ||
        !wg_adjacency_build(context, network.node_count, network.a, network.b, network.link_count,
                            &self.around))
        return false;
    int64_t environments = 0;
    for (size_t row = 0; row < network.node_count; row++) {
        environments += !seen[network.env[row]];
        seen[network.env[row]] = true;
    }
    wg_fact_integer(facts, "nodes", (int64_t)network.node_count);
    wg_fact_integer(facts, "environments", environments);
    wg_fact_integer(facts, "links", (int64_t)network.link_count);
    wg_fact_integer(facts, "repairs", count_kind(&network, WG_KIND_REPAIR));
    wg_fact_integer(facts, "gates", count_kind(&network, WG_KIND_GATE));
    return describe_degrees(context, &network, &self.around, facts) &&
           describe_spread(context, &network, &self, facts);
}
