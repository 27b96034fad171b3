/* The limits that wgen-prune sets. A node may be waived from one, but only for the sake of links
 * that wgen-connect added or an edit shaped, or of local links that cannot be spared. */
#include "check/overworld.h"

#include "base/sort.h"
#include "world/overworld.h"
#include "world/pin.h"

#define ANGLE_TOLERANCE 1e-6 /* degrees */

typedef struct thinned {
    wg_network network;
    wg_adjacency around;
    wg_str sea;
    bool *local;     /* by link: not one of wgen-connect's, nor shaped by an edit */
    bool *spareable; /* by link: on a loop of local links */
    const bool *waived;
    double limit;
} thinned;

/* A link is on a loop if it is outside a spanning forest, or under such a link's way through it.
 * Each stretch of forest that is found to be is merged, so that it is never climbed again. */
static void mark_loop(const thinned *self, uint32_t link, const uint32_t *up, const uint32_t *depth,
                      uint32_t *top)
{
    uint32_t a = wg_sets_find(top, self->network.a[link]),
             b = wg_sets_find(top, self->network.b[link]);
    self->spareable[link] = true;
    while (a != b) {
        uint32_t *deeper = depth[a] > depth[b] ? &a : &b, step = up[*deeper];
        self->spareable[step] = true;
        top[*deeper] = self->network.a[step] ^ self->network.b[step] ^ *deeper;
        *deeper = wg_sets_find(top, *deeper);
    }
}

static bool find_loops(wg_context *context, const thinned *self)
{
    size_t nodes = self->network.node_count;
    uint32_t *up = WG_NEW(context, uint32_t, nodes), *depth = WG_NEW(context, uint32_t, nodes);
    uint32_t *queue = WG_NEW(context, uint32_t, nodes), *top = wg_sets_new(context, nodes);
    if (wg_failed(context))
        return false;
    for (uint32_t root = 0; root < nodes; root++) {
        size_t end = !depth[root];
        queue[0] = root;
        up[root] = depth[root] ? up[root] : WG_NONE;
        depth[root] += !depth[root];
        for (size_t i = 0; i < end; i++)
            for (uint32_t j = self->around.first[queue[i]]; j < self->around.first[queue[i] + 1];
                 j++) {
                uint32_t next = self->around.node[j];
                if (self->local[self->around.link[j]] && !depth[next]) {
                    depth[next] = depth[queue[i]] + 1;
                    up[next] = self->around.link[j];
                    queue[end++] = next;
                }
            }
    }
    for (uint32_t link = 0; link < self->network.link_count; link++)
        if (self->local[link] && up[self->network.a[link]] != link &&
            up[self->network.b[link]] != link)
            mark_loop(self, link, up, depth, top);
    return true;
}

static bool is_edited(const wg_network_pins *pins, uint32_t a, uint32_t b)
{
    return wg_link_pin(pins, a, b) != WG_NONE || wg_map_get(&pins->placed, a) != WG_NONE ||
           wg_map_get(&pins->placed, b) != WG_NONE;
}

static bool open_thinned(wg_context *context, const wg_subject *subject, const char *promise,
                         thinned *self)
{
    const wg_world *world = subject->world;
    wg_network *network = &self->network;
    wg_network_pins pins;
    if (!wg_promised_number(context, subject, 0, WG_MOST_PROMISED, &self->limit) ||
        !wg_network_pins_open(context, world, &pins) || !wg_network_open(context, world, network))
        return false;
    self->local = WG_NEW(context, bool, network->link_count);
    self->spareable = WG_NEW(context, bool, network->link_count);
    self->waived = wg_waived_nodes(context, network, promise);
    if (wg_failed(context) || !wg_adjacency_build(context, network->node_count, network->a,
                                                  network->b, network->link_count, &self->around))
        return false;
    wg_str repair = wg_find_text(world, WG_KIND_REPAIR), gate = wg_find_text(world, WG_KIND_GATE);
    self->sea = wg_find_text(world, WG_KIND_SEA);
    for (size_t i = 0; i < network->link_count; i++)
        self->local[i] = network->kind[i] != repair && network->kind[i] != gate &&
                         network->kind[i] != self->sea &&
                         !is_edited(&pins, network->id[network->a[i]], network->id[network->b[i]]);
    return !wg_table_find(world, "waiver") || find_loops(context, self);
}

static bool report(const wg_subject *subject, const thinned *self)
{
    size_t waived = 0;
    for (size_t row = 0; row < self->network.node_count; row++)
        waived += self->waived[row];
    return waived ? wg_held(subject, "%g, waived at %zu nodes", self->limit, waived)
                  : wg_held(subject, "%g at every node", self->limit);
}

bool wg_verify_max_degree(wg_context *context, const wg_subject *subject)
{
    thinned self;
    if (!open_thinned(context, subject, "max-degree", &self))
        return false;
    for (size_t row = 0; row < self.network.node_count; row++) {
        uint32_t all = 0, local = 0, spare = 0;
        for (uint32_t i = self.around.first[row]; i < self.around.first[row + 1]; i++) {
            uint32_t link = self.around.link[i];
            all += self.network.kind[link] != self.sea;
            local += self.local[link];
            spare += self.spareable[link];
        }
        if (self.waived[row] ? local > self.limit && spare : all > self.limit)
            return wg_broken(context, "node %u has %u links", self.network.id[row], all);
    }
    return report(subject, &self);
}

static wg_vec3 point_of(const wg_network *network, uint32_t row, bool round)
{
    return (round ? wg_globe_point : wg_flat_point)(network->x[row], network->y[row]);
}

/* `keys` and `spokes` have room for the node's links. */
static bool verify_corners(wg_context *context, const thinned *self, uint32_t row, uint64_t *keys,
                           uint32_t *spokes)
{
    wg_space_kind space = self->network.nodes->world->space.kind;
    bool round = space == WG_SPHERE || space == WG_CUBE;
    wg_vec3 at = point_of(&self->network, row, round), zero = at;
    size_t count = 0;
    for (uint32_t i = self->around.first[row]; i < self->around.first[row + 1]; i++) {
        uint32_t link = self->around.link[i];
        if (self->waived[row] ? !self->local[link] : self->network.kind[link] == self->sea)
            continue;
        wg_vec3 tip = point_of(&self->network, self->around.node[i], round);
        zero = count ? zero : tip;
        double corner = wg_corner(at, zero, tip, round);
        keys[count] = wg_double_key(wg_side(at, zero, tip) < 0 ? 360 - corner : corner);
        spokes[count++] = i;
    }
    if (!wg_sort(context, keys, spokes, count))
        return false;
    for (size_t i = 0; count > 1 && i < count; i++) {
        uint32_t one = spokes[i], other = spokes[(i + 1) % count];
        uint32_t a = self->around.node[one], b = self->around.node[other];
        double corner = wg_corner(at, point_of(&self->network, a, round),
                                  point_of(&self->network, b, round), round);
        bool needless =
            self->spareable[self->around.link[one]] || self->spareable[self->around.link[other]];
        if (corner < self->limit - ANGLE_TOLERANCE && (!self->waived[row] || needless))
            return wg_broken(context, "the links from node %u to %u and %u are %.2f degrees apart",
                             self->network.id[row], self->network.id[a], self->network.id[b],
                             corner);
    }
    return true;
}

bool wg_verify_min_angle(wg_context *context, const wg_subject *subject)
{
    thinned self;
    if (!open_thinned(context, subject, "min-angle", &self))
        return false;
    uint64_t *keys = WG_NEW(context, uint64_t, self.network.link_count);
    uint32_t *spokes = WG_NEW(context, uint32_t, self.network.link_count);
    for (uint32_t row = 0; !wg_failed(context) && row < self.network.node_count; row++)
        verify_corners(context, &self, row, keys, spokes);
    return !wg_failed(context) && report(subject, &self);
}

/* Searches from one end of the link, through earlier local links only: the last link of any short
 * loop is then enough to find it. */
static bool has_detour(const thinned *self, uint32_t link, uint32_t *seen, uint32_t *queue)
{
    size_t first = 0, end = 1;
    queue[0] = self->network.a[link];
    seen[queue[0]] = link + 1;
    for (int hop = 0; hop < self->limit && first < end; hop++)
        for (size_t last = end; first < last; first++)
            for (uint32_t i = self->around.first[queue[first]];
                 i < self->around.first[queue[first] + 1] && self->around.link[i] < link; i++)
                if (self->local[self->around.link[i]] && seen[self->around.node[i]] != link + 1) {
                    queue[end++] = self->around.node[i];
                    seen[self->around.node[i]] = link + 1;
                }
    return seen[self->network.b[link]] == link + 1;
}

bool wg_verify_detour(wg_context *context, const wg_subject *subject)
{
    thinned self;
    if (!open_thinned(context, subject, "detour", &self))
        return false;
    const wg_network *network = &self.network;
    uint32_t *seen = WG_NEW(context, uint32_t, network->node_count);
    uint32_t *queue = WG_NEW(context, uint32_t, network->node_count);
    uint32_t *sets = wg_sets_new(context, network->node_count);
    for (uint32_t link = 0; !wg_failed(context) && link < network->link_count; link++)
        if (self.local[link] && !wg_sets_join(sets, network->a[link], network->b[link]) &&
            has_detour(&self, link, seen, queue))
            return wg_broken(context, "link %u-%u has a way round within %g hops",
                             network->id[network->a[link]], network->id[network->b[link]],
                             self.limit);
    return !wg_failed(context) && wg_held(subject, "no way round is %g hops or fewer", self.limit);
}
