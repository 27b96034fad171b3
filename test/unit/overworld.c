/* Holds the three overworld stages to versions that try every pair, on points chosen to be awkward.
 */
#include "test.h"

#include "graph/connect/connect.h"
#include "graph/nodes/nodes.h"
#include "graph/prune/crossings.h"
#include "graph/prune/prune.h"
#include "world/overworld.h"

#include <string.h>

enum { MOST_NODES = 160, MOST_LINKS = MOST_NODES * MOST_NODES / 2, TRIALS = 40 };
typedef enum shape { SCATTERED, LATTICE, NEARLY_A_LINE, CLUSTERS, GLOBE, GRATICULE, SHAPES } shape;

typedef struct sample {
    wg_context *context;
    wg_world *world;
    wg_random random;
    bool round;
    uint32_t count, id[MOST_NODES], env[MOST_NODES];
    wg_vec3 point[MOST_NODES];
    size_t link_count;
    wg_link links[MOST_LINKS]; /* rows */
} sample;

static wg_fix draw(sample *self, int low, int high, wg_fix unit)
{
    return wg_random_between(&self->random, low, high) * unit;
}

static void draw_position(sample *self, shape kind, wg_fix *x, wg_fix *y)
{
    const wg_fix huge = WG_FIX_LIMIT / 101;
    wg_fix along = draw(self, -100, 100, 1), cluster = draw(self, 0, 2, 1);
    wg_fix scale = cluster == 0 ? 1 : cluster == 1 ? WG_FIX_ONE : huge;
    if (kind == SCATTERED || kind == CLUSTERS) {
        *x = draw(self, -100, 100, kind == CLUSTERS ? scale : WG_FIX_ONE);
        *y = draw(self, -100, 100, kind == CLUSTERS ? scale : WG_FIX_ONE);
    } else if (kind == LATTICE) {
        *x = draw(self, 0, 14, huge);
        *y = draw(self, 0, 14, huge);
    } else if (kind == NEARLY_A_LINE) {
        *x = along * huge;
        *y = along * (huge - 7) + draw(self, 0, 1, 1);
    } else {
        int steps = kind == GLOBE ? 90 : 6;
        *x = draw(self, -2 * steps, 2 * steps, 90 / steps * WG_FIX_ONE);
        *y = draw(self, -steps, steps, 90 / steps * WG_FIX_ONE);
    }
}

static void make_nodes(sample *self, shape kind, uint32_t count, uint32_t envs)
{
    static const char *const names[] = {"a", "b", "c"};
    self->world = wg_world_new(self->context, "1");
    EXPECT(self->world);
    self->round = kind >= GLOBE;
    self->world->space = self->round ? (wg_space){WG_SPHERE} : wg_plane_space(0, 0, 1, 1);
    wg_table *table = wg_table_new(self->context, self->world, "node", WG_NODE_SCHEMA, 0);
    self->link_count = self->count = 0;
    while (self->count < count) {
        wg_fix x, y;
        draw_position(self, kind, &x, &y);
        uint32_t row = self->count, twin = 0;
        self->point[row] = self->round ? wg_globe_point(x, y) : wg_flat_point(x, y);
        while (!wg_same_point(self->point[twin], self->point[row]))
            twin++;
        if (twin < row)
            continue;
        self->id[row] = row * 37 % 211;
        self->env[row] = wg_random_below(&self->random, envs);
        EXPECT(
            wg_table_append(self->context, table, 4, self->id[row], x, y, names[self->env[row]]));
        self->count++;
    }
}

static wg_wide square_of(const sample *self, wg_link link)
{
    return wg_exact_square(self->point[link.a], self->point[link.b]);
}

static uint64_t name_of(const sample *self, wg_link link)
{
    uint64_t a = self->id[link.a], b = self->id[link.b];
    return WG_MIN(a, b) << 32 | WG_MAX(a, b);
}

static bool precedes(const sample *self, wg_link one, wg_link other)
{
    int order = wg_wide_compare(square_of(self, one), square_of(self, other));
    return order ? order < 0 : name_of(self, one) < name_of(self, other);
}

static void sort_links(const sample *self, wg_link *links, size_t count)
{
    for (size_t gap = count / 2; gap; gap /= 2)
        for (size_t i = gap; i < count; i++)
            for (size_t j = i; j >= gap && precedes(self, links[j], links[j - gap]); j -= gap) {
                wg_link link = links[j];
                links[j] = links[j - gap];
                links[j - gap] = link;
            }
}

static bool fits(const sample *self, wg_link link)
{
    wg_vec3 a = self->point[link.a], b = self->point[link.b];
    for (size_t i = 0; i < self->link_count; i++)
        if (name_of(self, link) == name_of(self, self->links[i]) ||
            wg_cross(a, b, self->point[self->links[i].a], self->point[self->links[i].b]))
            return false;
    for (uint32_t row = 0; row < self->count; row++)
        if (row != link.a && row != link.b && wg_lies_on(a, b, self->point[row]))
            return false;
    return !wg_same_point(a, wg_vec3_scale(b, -1));
}

/* Gives the world's links, in order. */
static size_t read_links(const sample *self, wg_link *links)
{
    wg_network network;
    EXPECT(wg_network_open(self->context, self->world, &network));
    for (size_t i = 0; i < network.link_count; i++)
        links[i] = (wg_link){network.a[i], network.b[i]};
    sort_links(self, links, network.link_count);
    return network.link_count;
}

static void expect_same_links(sample *self)
{
    static wg_link links[MOST_LINKS];
    EXPECT(read_links(self, links) == self->link_count);
    sort_links(self, self->links, self->link_count);
    for (size_t i = 0; i < self->link_count; i++)
        EXPECT(name_of(self, links[i]) == name_of(self, self->links[i]));
}

static bool is_among_nearest(const sample *self, uint32_t from, uint32_t to, int nearest)
{
    for (uint32_t row = 0; row < self->count && nearest > 0; row++)
        nearest -= row != from && self->env[row] == self->env[from] &&
                   precedes(self, (wg_link){from, row}, (wg_link){from, to});
    return nearest > 0;
}

static void test_candidates(sample *self, int nearest, double radius)
{
    wg_nodes_params params = {
        .envs = WG_USUAL_ENVS, .nearest = nearest, .radius = {radius, radius >= 0}};
    EXPECT(wg_nodes_run(self->context, self->world, &params));
    double unit, disc[MOST_NODES];
    EXPECT(wg_unit_of(self->context, self->world, &unit));
    for (uint32_t a = 0; a < self->count; a++) {
        disc[a] = radius < 0 ? INFINITY : radius * unit * radius * unit;
        for (uint32_t b = 0; b < self->count && radius < 0; b++)
            if (b != a)
                disc[a] = fmin(disc[a], WG_AUTO_RADIUS * WG_AUTO_RADIUS *
                                            wg_square(self->point[a], self->point[b]));
    }
    self->link_count = 0;
    for (uint32_t a = 0; a < self->count; a++)
        for (uint32_t b = 0; b < a; b++) {
            bool seen = self->env[a] == self->env[b] && (is_among_nearest(self, a, b, nearest) ||
                                                         is_among_nearest(self, b, a, nearest));
            for (uint32_t row = 0; row < self->count && seen; row++)
                seen = row == a || row == b ||
                       wg_square_to_link(self->point[a], self->point[b], self->point[row],
                                         self->round) >= disc[row];
            if (seen)
                self->links[self->link_count++] = (wg_link){a, b};
        }
    expect_same_links(self);
}

static void add_random_links(sample *self, size_t count)
{
    wg_table *table = wg_table_find(self->world, "link");
    for (size_t i = 0; i < count; i++) {
        uint32_t a = wg_random_below(&self->random, self->count);
        uint32_t b = (a + 1 + wg_random_below(&self->random, self->count - 1)) % self->count;
        EXPECT(wg_table_append(self->context, table, 3, self->id[a], self->id[b], "given"));
    }
}

static void expect_ways_agree(const sample *self)
{
    wg_graph graph;
    wg_link_index link_index;
    static bool fast[MOST_LINKS], plain[MOST_LINKS];
    memset(fast, 0, sizeof fast);
    EXPECT(wg_graph_open(self->context, self->world, &graph));
    EXPECT(wg_link_index_of_links(self->context, &graph.network, &graph.sites, &link_index, NULL));
    EXPECT(wg_settle_crossings(self->context, &graph, &link_index, fast));
    EXPECT(wg_settle_in_turn(self->context, &graph, &link_index, plain));
    EXPECT(memcmp(fast, plain, link_index.links.count) == 0);
}

static void test_prune(sample *self)
{
    static wg_link given[MOST_LINKS];
    size_t count = read_links(self, given);
    self->link_count = 0;
    for (size_t i = 0; i < count; i++)
        if (fits(self, given[i]))
            self->links[self->link_count++] = given[i];
    expect_ways_agree(self);
    EXPECT(wg_prune_run(self->context, self->world, &(wg_prune_params){0}));
    expect_same_links(self);
}

static size_t list_pairs(const sample *self, wg_link *pairs)
{
    size_t count = 0;
    for (uint32_t a = 0; a < self->count; a++)
        for (uint32_t b = 0; b < a; b++)
            pairs[count++] = (wg_link){a, b};
    sort_links(self, pairs, count);
    return count;
}

/* Kruskal's method over all pairs. Gives how many links it adds, each within an environment. */
static size_t repair_slowly(sample *self)
{
    static wg_link pairs[MOST_LINKS];
    size_t count = list_pairs(self, pairs), given = self->link_count;
    uint32_t *sets = wg_sets_new(self->context, self->count);
    for (size_t i = 0; i < given; i++)
        if (self->env[self->links[i].a] == self->env[self->links[i].b])
            wg_sets_join(sets, self->links[i].a, self->links[i].b);
    for (size_t i = 0; i < count; i++) {
        uint32_t a = pairs[i].a, b = pairs[i].b;
        if (self->env[a] == self->env[b] && wg_sets_find(sets, a) != wg_sets_find(sets, b) &&
            fits(self, pairs[i])) {
            wg_sets_join(sets, a, b);
            self->links[self->link_count++] = pairs[i];
        }
    }
    return self->link_count - given;
}

/* With one environment the repairs must be a shortest set. With several they compete for room, so
 * what must hold is that none is left to make. */
static void test_connect(sample *self, bool alone)
{
    static wg_link added[MOST_LINKS];
    size_t given = self->link_count;
    wg_connect_params params = {0};
    wg_network network;
    wg_drop(self->world, "set:radius set:promise.clearance");
    EXPECT(wg_connect_run(self->context, self->world, &params));
    EXPECT(wg_network_open(self->context, self->world, &network));
    size_t count = network.link_count - given;
    for (size_t i = 0; i < count; i++)
        added[i] = (wg_link){network.a[given + i], network.b[given + i]};
    sort_links(self, added, count);
    EXPECT(!alone || repair_slowly(self) == count);
    for (size_t i = 0; alone && i < count; i++)
        EXPECT(wg_wide_to_double(square_of(self, added[i])) <=
               wg_wide_to_double(square_of(self, self->links[given + i])) * WG_SQUARE_SLACK);

    self->link_count = given;
    for (size_t i = 0; i < count; i++) {
        EXPECT(fits(self, added[i]));
        self->links[self->link_count++] = added[i];
    }
    EXPECT(repair_slowly(self) == 0);
    uint32_t *sets = wg_sets_new(self->context, self->count);
    size_t joins = 0;
    for (size_t i = 0; i < self->link_count; i++)
        joins += wg_sets_join(sets, self->links[i].a, self->links[i].b);
    EXPECT(joins + 1 == self->count);
}

static void test_wide(void)
{
    wg_wide square = wg_wide_times(wg_wide_from(INT64_MAX), INT64_MAX);
    EXPECT(square.high == UINT64_MAX >> 2 && square.low == 1);
    wg_wide negative = wg_wide_times(wg_wide_from(-INT64_MAX), INT64_MAX);
    EXPECT(wg_wide_sign(negative) < 0 && wg_wide_sign(wg_wide_add(square, negative)) == 0);
    EXPECT(wg_wide_compare(wg_wide_times(negative, -1), square) == 0);
    EXPECT(wg_wide_to_double(negative) == -0x1p126);
    /* A tie goes to the even neighbour, and the lowest bit is enough to break it. */
    EXPECT(wg_wide_to_double((wg_wide){UINT64_C(1) << 21, 1024}) == 0x1p74);
    EXPECT(wg_wide_to_double((wg_wide){(UINT64_C(1) << 21) + 1, 1024}) == 0x1p74 + 0x1p22);
}

static void test_predicates(void)
{
    const wg_fix big = WG_FIX_LIMIT - 1;
    wg_vec3 low = wg_flat_point(-big, -big), high = wg_flat_point(big, big - 2);
    EXPECT(wg_lies_on(low, high, wg_flat_point(0, -1)));
    EXPECT(wg_side(low, high, wg_flat_point(1, 0)) == 1 &&
           wg_side(low, high, wg_flat_point(-1, -2)) == -1);
    EXPECT(!wg_lies_on(low, wg_flat_point(0, -1), high));
    EXPECT(wg_cross(low, high, wg_flat_point(1, 0), wg_flat_point(-1, -2)));
    EXPECT(!wg_cross(low, high, wg_flat_point(0, -1), wg_flat_point(5, 0)));

    const wg_fix one = WG_FIX_ONE;
    wg_vec3 west = wg_globe_point(170 * one, 0), east = wg_globe_point(-170 * one, 0);
    EXPECT(wg_lies_on(west, east, wg_globe_point(180 * one, 0)) &&
           !wg_lies_on(west, east, wg_globe_point(0, 0)));
    EXPECT(wg_cross(west, east, wg_globe_point(179 * one, -one), wg_globe_point(179 * one, one)));
    EXPECT(!wg_cross(west, east, wg_globe_point(0, -one), wg_globe_point(0, one)));
    EXPECT(wg_cross(wg_globe_point(0, 80 * one), wg_globe_point(180 * one, 80 * one),
                    wg_globe_point(90 * one, 80 * one), wg_globe_point(-90 * one, 80 * one)));
}

int main(int argc, char **argv)
{
    static sample self;
    int trials = TRIALS;
    EXPECT(argc < 2 || wg_parse_int(argv[1], 1, INT32_MAX, &trials));
    test_wide();
    test_predicates();
    for (int trial = 0; trial < trials * SHAPES; trial++) {
        wg_context context = wg_context_open();
        self.context = &context;
        self.random = wg_random_from((uint64_t)trial);
        int turn = trial / SHAPES;
        uint32_t count = 3 + wg_random_below(&self.random, turn % 4 ? 50 : MOST_NODES - 3);
        make_nodes(&self, (shape)(trial % SHAPES), count, turn % 3 == 2 ? 3 : 1);
        test_candidates(&self, 1 + turn % 8, turn % 2 ? 3.3 : -1);
        test_candidates(&self, turn % 7, 0);
        add_random_links(&self, turn % 5 == 4 ? 8 * count : (size_t)turn % 5 * 2);
        test_prune(&self);
        test_connect(&self, turn % 3 != 2);
        wg_world_free(self.world);
        wg_context_close(&context);
    }
    return 0;
}
