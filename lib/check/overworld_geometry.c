/* Where an overworld's nodes are, and where its links run. */
#include "check/overworld.h"

#include "base/parallel.h"
#include "world/overworld.h"
#include "world/tilemap.h"

enum { GRAIN = 8192 };

/* Discs are measured in doubles, so a link that only touches one is let pass. */
#define DISC_TOLERANCE (1 - 1e-9)

typedef struct geometry {
    wg_network network;
    wg_sites sites;
    wg_link_index link_index;
    double unit, least;
    wg_discs discs;
    const bool *waived;
} geometry;

static bool open_geometry(wg_context *context, const wg_subject *subject, geometry *self)
{
    *self = (geometry){0};
    return wg_network_open(context, subject->world, &self->network) &&
           wg_sites_of_nodes(context, &self->network, &self->sites) &&
           wg_sites_are_distinct(context, &self->sites, self->network.id) &&
           wg_unit_of(context, subject->world, &self->unit);
}

static uint32_t id_of(const geometry *self, uint32_t site)
{
    return self->network.id[self->sites.row[site]];
}

static uint32_t lower_id(const geometry *self, uint32_t a, uint32_t b)
{
    return WG_MIN(id_of(self, a), id_of(self, b));
}

static uint32_t higher_id(const geometry *self, uint32_t a, uint32_t b)
{
    return WG_MAX(id_of(self, a), id_of(self, b));
}

bool wg_verify_count(wg_context *context, const wg_subject *subject)
{
    const wg_table *nodes = wg_table_need(context, subject->world, "node", "wgen-nodes");
    double count;
    if (!nodes || !wg_promised_number(context, subject, 0, WG_MOST_PROMISED, &count))
        return false;
    if ((double)nodes->rows != count)
        return wg_broken(context, "there are %zu nodes, not %s", nodes->rows, subject->value);
    return wg_held(subject, "%zu nodes", nodes->rows);
}

static bool verify_gaps(wg_context *worker, void *argument, size_t begin, size_t end)
{
    const geometry *self = argument;
    for (uint32_t site = (uint32_t)begin; site < end; site++) {
        double gap = wg_sites_gap(&self->sites, site, self->least);
        if (gap * WG_SQUARE_SLACK < self->least)
            return wg_broken(worker, "node %u is only %g from another", id_of(self, site),
                             sqrt(gap) / self->unit);
    }
    return true;
}

bool wg_verify_spacing(wg_context *context, const wg_subject *subject)
{
    geometry self;
    double spacing;
    if (!wg_promised_number(context, subject, 0, WG_MOST_PROMISED, &spacing) ||
        !open_geometry(context, subject, &self))
        return false;
    self.least = spacing * self.unit * spacing * self.unit;
    return wg_parallel(context, self.sites.count, GRAIN, verify_gaps, &self) &&
           wg_held(subject, "nodes are at least %g apart", spacing);
}

bool wg_verify_floor(wg_context *context, const wg_subject *subject)
{
    wg_network network;
    wg_tilemap map;
    if (!wg_network_open(context, subject->world, &network) ||
        !wg_tilemap_open(context, subject->world, &map))
        return false;
    for (size_t i = 0; i < network.node_count; i++) {
        wg_fix x = network.x[i] / WG_FIX_ONE, y = network.y[i] / WG_FIX_ONE;
        if (network.x[i] < 0 || network.y[i] < 0 || x >= map.width || y >= map.height ||
            map.class_of[map.tile[y * map.width + x]] != WG_FLOOR)
            return wg_broken(context, "node %u, at %d,%d, is not on a floor tile", network.id[i],
                             (int)x, (int)y);
    }
    return wg_held(subject, "%zu nodes stand on floor", network.node_count);
}

static bool verify_clear(wg_context *worker, void *argument, size_t begin, size_t end)
{
    const geometry *self = argument;
    for (size_t i = begin; i < end; i++) {
        uint32_t a = self->link_index.links.items[i].a, b = self->link_index.links.items[i].b;
        uint32_t site = wg_grazed_site(&self->sites, self->discs, a, b);
        if (site != WG_NONE &&
            !(self->waived[self->sites.row[a]] && self->waived[self->sites.row[b]]))
            return wg_broken(worker, "link %u-%u grazes node %u", lower_id(self, a, b),
                             higher_id(self, a, b), id_of(self, site));
    }
    return true;
}

bool wg_verify_clearance(wg_context *context, const wg_subject *subject)
{
    geometry self;
    if (!open_geometry(context, subject, &self) ||
        !wg_discs_of(context, subject->world, &self.discs) ||
        !wg_link_index_of_links(context, &self.network, &self.sites, &self.link_index, NULL) ||
        !(self.waived = wg_waived_nodes(context, &self.network, "clearance")))
        return false;
    self.discs = (wg_discs){self.discs.radius * DISC_TOLERANCE, self.discs.share * DISC_TOLERANCE};
    return wg_parallel(context, self.link_index.links.count, GRAIN, verify_clear, &self) &&
           wg_held(subject, "%zu links", self.link_index.links.count);
}

/* Links that overlap are either the same, or one of them runs through an end of the other. */
static bool verify_apart(wg_context *worker, void *argument, size_t begin, size_t end)
{
    const geometry *self = argument;
    const wg_vec3 *point = self->sites.point;
    for (size_t i = begin; i < end; i++) {
        wg_indexed_link link = self->link_index.links.items[i];
        uint32_t a = lower_id(self, link.a, link.b), b = higher_id(self, link.a, link.b);
        wg_obstacle other;
        if (wg_has_no_arc(&self->sites, link.a, link.b))
            return wg_broken(worker, "link %u-%u joins opposite points, so it has no one way", a,
                             b);
        if (wg_link_index_blocks(&self->link_index, point[link.a], point[link.b],
                                 (wg_obstacle){link.a, link.b}, &other))
            return other.a == other.b ? wg_broken(worker, "link %u-%u runs through node %u", a, b,
                                                  id_of(self, other.a))
                                      : wg_broken(worker, "links %u-%u and %u-%u cross", a, b,
                                                  lower_id(self, other.a, other.b),
                                                  higher_id(self, other.a, other.b));
    }
    return true;
}

static bool verify_unrepeated(wg_context *context, const geometry *self)
{
    uint32_t *seen = WG_NEW(context, uint32_t, 2 * self->sites.count);
    for (size_t i = 0; seen && i * WG_LEAF < self->sites.count; i++)
        for (uint32_t j = self->link_index.head[self->sites.leaf[i]]; j != WG_NONE;
             j = self->link_index.links.items[j].next) {
            /* For each site: the leaf last seen linking to it, and which of that leaf's sites did.
             */
            wg_indexed_link link = self->link_index.links.items[j];
            uint32_t *leaf = &seen[2 * link.b], *bits = leaf + 1,
                     bit = UINT32_C(1) << link.a % WG_LEAF;
            *bits = *leaf == i ? *bits : 0;
            if (*bits & bit)
                return wg_broken(context, "link %u-%u is there twice",
                                 lower_id(self, link.a, link.b), higher_id(self, link.a, link.b));
            *leaf = (uint32_t)i;
            *bits |= bit;
        }
    return seen;
}

bool wg_verify_uncrossed(wg_context *context, const wg_subject *subject)
{
    geometry self;
    return open_geometry(context, subject, &self) &&
           wg_link_index_of_links(context, &self.network, &self.sites, &self.link_index, NULL) &&
           verify_unrepeated(context, &self) &&
           wg_parallel(context, self.link_index.links.count, GRAIN, verify_apart, &self) &&
           wg_held(subject, "%zu links", self.link_index.links.count);
}

/* Territories. */

typedef struct ground {
    wg_network network;
    const wg_str *env; /* by side */
    wg_sites corners;
    wg_link_index sides;
} ground;

static bool verify_housed(wg_context *worker, void *argument, size_t begin, size_t end)
{
    const ground *self = argument;
    for (size_t row = begin; row < end; row++) {
        wg_vec3 at = wg_flat_point(self->network.x[row], self->network.y[row]);
        wg_vec3 far = {self->corners.tree.box->low.x, at.y, at.z};
        wg_link_query query;
        bool inside = false;
        wg_link_query_start(&query, &self->sides, at, far);
        for (uint32_t side; (side = wg_link_query_next(&query)) != WG_NONE;) {
            wg_vec3 a = self->corners.point[self->sides.links.items[side].a];
            wg_vec3 b = self->corners.point[self->sides.links.items[side].b];
            if (self->env[side] == self->network.env[row] && (a.y > at.y) != (b.y > at.y))
                inside ^= (wg_side(a, b, at) > 0) == (a.y > b.y);
        }
        if (!inside)
            return wg_broken(worker, "node %u lies outside its environment's territory",
                             self->network.id[row]);
    }
    return true;
}

static bool verify_outlines(wg_context *context, const wg_world *world, const ground *self)
{
    bool *seen = WG_NEW(context, bool, world->text_count);
    const wg_vec3 *point = self->corners.point;
    for (size_t i = 0; seen && i < self->sides.links.count; i++) {
        const char *name = wg_text(world, self->env[i]);
        if (seen[self->env[i]] && self->env[i - 1] != self->env[i])
            return wg_broken(context, "the territory of %s is in two pieces", name);
        seen[self->env[i]] = true;
        wg_vec3 a = point[self->sides.links.items[i].a], b = point[self->sides.links.items[i].b];
        wg_link_query query;
        wg_link_query_start(&query, &self->sides, a, b);
        for (uint32_t j; (j = wg_link_query_next(&query)) != WG_NONE;)
            if (wg_cross(a, b, point[self->sides.links.items[j].a],
                         point[self->sides.links.items[j].b]))
                return wg_broken(context, "the borders of %s and %s cross near %g,%g", name,
                                 wg_text(world, self->env[j]), a.x / (double)WG_FIX_ONE,
                                 a.y / (double)WG_FIX_ONE);
    }
    return seen;
}

bool wg_verify_territories(wg_context *context, const wg_subject *subject)
{
    ground self;
    const wg_table *table = wg_table_need(context, subject->world, "territory", "wgen-nodes");
    if (!table || !wg_network_open(context, subject->world, &self.network))
        return false;
    if (!table->rows)
        return wg_broken(context, "there are none");
    return wg_link_index_of_territories(context, table, &self.corners, &self.sides) &&
           (self.env = wg_cells(table, "env", WG_STR)) &&
           verify_outlines(context, subject->world, &self) &&
           wg_parallel(context, self.network.node_count, GRAIN, verify_housed, &self) &&
           wg_held(subject, "each is one piece, and holds its nodes");
}
