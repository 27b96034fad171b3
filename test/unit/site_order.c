/* Whatever the points, each branch of their tree is split across its longest axis: also where they
 * lie so far apart, and in clumps so tight, that the sort's rounded keys cannot tell them apart. */
#include "base/random.h"
#include "space/tree.h"
#include "test.h"

enum { ROUNDS = 200, MOST_POINTS = 3000, MOST_BITS = 48, CLUMPS = 5 };

static double clumped(wg_random *random, uint64_t clump, int far_bits, int near_bits)
{
    uint64_t near = wg_random_bits(random) >> (64 - near_bits);
    return (double)(int64_t)((wg_mix(clump) >> (64 - far_bits)) + near);
}

static void try_points(wg_context *context, wg_random *random)
{
    uint32_t count = wg_random_below(random, MOST_POINTS) + 1;
    int far_bits = wg_random_between(random, 1, MOST_BITS);
    int near_bits = wg_random_between(random, 1, far_bits);
    bool round = wg_random_chance(random, 50);
    wg_vec3 *given = WG_NEW(context, wg_vec3, count), *points = WG_NEW(context, wg_vec3, count);
    EXPECT(given && points);
    for (uint32_t i = 0; i < count; i++) {
        uint64_t clump = 3 * (uint64_t)wg_random_below(random, CLUMPS);
        given[i].x = clumped(random, clump, far_bits, near_bits);
        given[i].y = clumped(random, clump + 1, far_bits, near_bits);
        given[i].z = round ? -clumped(random, clump + 2, far_bits, near_bits) : 1;
        points[i] = given[i];
    }
    wg_sites sites;
    EXPECT(wg_sites_build(context, points, count, round, &sites));
    for (uint32_t i = 0; i < count; i++)
        EXPECT(sites.row[sites.site[i]] == i &&
               wg_same_point(sites.point[sites.site[i]], given[i]));
    for (size_t i = 0; i < sites.tree.count; i++) {
        const wg_box *box = sites.tree.box;
        uint32_t second = sites.tree.branch[i].second;
        int axis = wg_longest_axis(&box[i]);
        EXPECT(!second ||
               wg_coordinate(box[i + 1].high, axis) <= wg_coordinate(box[second].low, axis));
    }
}

int main(void)
{
    wg_context context = wg_context_open();
    wg_random random = wg_random_from(1);
    for (int round = 0; round < ROUNDS; round++) {
        try_points(&context, &random);
        wg_context_close(&context);
    }
    return 0;
}
