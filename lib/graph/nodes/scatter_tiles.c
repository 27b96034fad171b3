/* Floor tiles are visited in a random order, and each that is still clear gets a node, which
 * stakes out a disc. The order does not depend on the count, so the most that fit is well defined.
 */
#include "base/sort.h"
#include "graph/nodes/scatter.h"

#define FIRST_SPACING 0.75 /* of the side of a square with a node's share of the floor */
#define SHRINK 0.88

enum { VISITS_PER_NODE = 32, CELL_BITS = 28, DIRECTION_STEPS = 1000 };

typedef struct picking {
    const wg_tilemap *map;
    size_t cells, wanted;
    uint64_t seed;
    uint8_t *taken; /* a bit for each tile */
    uint32_t *chosen;
} picking;

/* A permutation of the numbers of `bits` bits: each step can be undone. */
static uint32_t shuffled(uint32_t value, int bits, uint64_t seed)
{
    uint32_t mask = (UINT32_C(1) << bits) - 1;
    for (int round = 0; round < 4; round++) {
        value = (value + (uint32_t)(seed >> 12 * round)) * UINT32_C(0x9e3779b1) & mask;
        value ^= value >> (bits + 1) / 2;
    }
    return value;
}

static void stake_out(const picking *job, uint32_t cell, double spacing)
{
    int width = job->map->width, x = (int)(cell % (uint32_t)width),
        y = (int)(cell / (uint32_t)width);
    int reach = (int)WG_MIN(spacing, 2 * WG_MAX_GRID);
    for (int row = WG_MAX(y - reach, 0); row <= WG_MIN(y + reach, job->map->height - 1); row++)
        for (int column = WG_MAX(x - reach, 0); column <= WG_MIN(x + reach, width - 1); column++) {
            size_t other = (size_t)row * (size_t)width + (size_t)column;
            bool near = (column - x) * (column - x) + (row - y) * (row - y) < spacing * spacing;
            job->taken[other / 8] |= (uint8_t)(near << other % 8);
        }
}

static size_t pick_tiles(const picking *job, double spacing, size_t most_visits)
{
    int bits = 1;
    while ((size_t)1 << bits < job->cells)
        bits++;
    memset(job->taken, 0, job->cells / 8 + 1);
    size_t count = 0, visits = 0;
    for (uint32_t i = 0; !(i >> bits) && count < job->wanted && visits < most_visits; i++) {
        uint32_t cell = shuffled(i, bits, job->seed);
        if (cell >= job->cells || job->map->class_of[job->map->tile[cell]] != WG_FLOOR)
            continue;
        visits++;
        if (job->taken[cell / 8] >> cell % 8 & 1)
            continue;
        job->chosen[count++] = cell;
        stake_out(job, cell, spacing);
    }
    return count;
}

static bool sort_along(wg_context *context, const picking *job, size_t first, size_t end,
                       int across, int down)
{
    uint64_t *keys = WG_NEW(context, uint64_t, end - first);
    for (size_t i = first; keys && i < end; i++) {
        int cell = (int)job->chosen[i], width = job->map->width;
        int along = cell % width * across + cell / width * down + 2 * DIRECTION_STEPS * WG_MAX_GRID;
        keys[i - first] = (uint64_t)along << CELL_BITS | (uint64_t)cell;
    }
    bool done = keys && wg_sort(context, keys, job->chosen + first, end - first);
    wg_release(context, keys);
    return done;
}

/* `first` gives each environment's place among the nodes. Cuts alternate, roughly, in direction. */
static bool divide_organic(wg_context *context, const picking *job, const size_t *first,
                           size_t count, double degrees, wg_random *random)
{
    if (count < 2)
        return true;
    double sine, cosine;
    wg_sin_cos_degrees(degrees + wg_random_real(random, -30, 30), &sine, &cosine);
    return sort_along(context, job, first[0], first[count], (int)(DIRECTION_STEPS * cosine),
                      (int)(DIRECTION_STEPS * sine)) &&
           divide_organic(context, job, first, count / 2, degrees + 90, random) &&
           divide_organic(context, job, first + count / 2, count - count / 2, degrees + 90, random);
}

static bool divide(wg_context *context, const picking *job, const wg_scatter *scatter)
{
    const wg_env_plan *plan = scatter->plan;
    size_t *first = WG_NEW(context, size_t, plan->count + 1);
    if (!first)
        return false;
    for (size_t i = 0; i < plan->count; i++)
        first[i + 1] = first[i] + plan->env[i].nodes;
    wg_random random = wg_random_from(scatter->seed);
    if (scatter->layout == WG_LAYOUT_ORGANIC)
        return divide_organic(context, job, first, plan->count, wg_random_real(&random, 0, 360),
                              &random);
    bool done = sort_along(context, job, 0, plan->nodes, 0, 1);
    for (size_t row = 0; done && row < plan->rows; row++)
        done = sort_along(context, job, first[wg_env_row_start(plan, row)],
                          first[wg_env_row_start(plan, row + 1)], 1, 0);
    return done;
}

bool wg_scatter_on_tiles(wg_context *context, wg_scatter *scatter, const wg_tilemap *map)
{
    size_t cells = (size_t)map->width * (size_t)map->height, wanted = scatter->plan->nodes,
           floors = 0;
    picking job = {map,
                   cells,
                   wanted,
                   scatter->seed,
                   WG_NEW(context, uint8_t, cells / 8 + 1),
                   WG_NEW(context, uint32_t, wanted)};
    if (!job.taken || !job.chosen)
        return false;
    for (size_t i = 0; i < cells; i++)
        floors += map->class_of[map->tile[i]] == WG_FLOOR;
    if (floors < wanted && scatter->spacing == 0)
        return wg_fail_unmet(
            context, "at most %zu nodes fit, one on each floor tile, not %zu; lower --count",
            floors, wanted);

    double spacing = scatter->spacing / (double)WG_FIX_ONE;
    if (spacing > 0) {
        size_t count = pick_tiles(&job, spacing, SIZE_MAX);
        if (count < wanted)
            return wg_fail_unmet(
                context,
                "at most %zu nodes fit on the floor at --spacing %g, not %zu; lower "
                "--count or --spacing",
                count, spacing, wanted);
    } else {
        /* Floor that is all passages spreads further than its area suggests, so start wide. */
        spacing = FIRST_SPACING * sqrt(sqrt((double)floors * (double)cells) / (double)wanted);
        while (pick_tiles(&job, WG_MAX(spacing, 1), VISITS_PER_NODE * wanted) < wanted)
            spacing *= SHRINK;
        scatter->spacing = floor(WG_MAX(spacing, 1) * (double)WG_FIX_ONE);
    }
    if (!divide(context, &job, scatter))
        return false;
    for (size_t i = 0; i < wanted; i++)
        scatter->points[i] = wg_flat_point(job.chosen[i] % (uint32_t)map->width * WG_FIX_ONE,
                                           job.chosen[i] / (uint32_t)map->width * WG_FIX_ONE);
    return true;
}
