/* Each cell first drains to its steepest neighbour. That leaves hollows with no way out. Their
 * basins are joined to the outside by the spanning tree of lowest passes, and in each the path from
 * the pass down to the pit is turned round (after Cordonnier, Bovy and Braun, 2019). Unlike a flood
 * from the coast, this reads the cells in the order that they lie in memory. */
#include "base/parallel.h"
#include "base/sort.h"
#include "planet/rivers/kernels.h"
#include "world/network.h"

/* The sea, and the land that drains to it, is basin 0. */
enum { OUTSIDE, RECENT_PASSES = 1 << 10 };

typedef struct pass {
    uint32_t cell[2]; /* the second is the first again for a way off a grid's edge */
    uint32_t basin[2];
    uint32_t height; /* as a key */
} pass;
enum { PASS_WORDS = sizeof(pass) / sizeof(uint32_t) };

typedef struct pass_list {
    const pass *items;
    size_t count;
} pass_list;

typedef struct routing {
    const wg_drainage *drainage;
    const float *surface;
    uint32_t *basin;
    uint32_t *first_basin; /* of each catchment, and one more */
} routing;

static bool count_pits(wg_context *worker, void *argument, wg_catchment catchment)
{
    (void)worker;
    const routing *job = argument;
    uint32_t pits = 0;
    for (size_t i = 0; i < catchment.count; i++)
        pits += job->drainage->drain[catchment.cells[i]] == catchment.cells[i];
    job->first_basin[catchment.number + 1] = pits;
    return true;
}

static bool label_catchment(wg_context *worker, void *argument, wg_catchment catchment)
{
    (void)worker;
    const routing *job = argument;
    uint32_t number = job->first_basin[catchment.number];
    for (size_t i = 0; i < catchment.count; i++) {
        uint32_t cell = catchment.cells[i], next = job->drainage->drain[cell];
        job->basin[cell] = next == cell ? number++ : job->basin[next];
    }
    return true;
}

static bool label_basins(wg_context *context, routing *job)
{
    size_t catchments = job->drainage->order.lists;
    job->basin = WG_NEW(context, uint32_t, job->drainage->terrain.cells);
    job->first_basin = WG_NEW(context, uint32_t, catchments + 1);
    if (wg_failed(context) || !wg_each_catchment(context, job->drainage, count_pits, job))
        return false;
    job->first_basin[0] = OUTSIDE + 1;
    for (size_t i = 0; i < catchments; i++)
        job->first_basin[i + 1] += job->first_basin[i];
    return wg_each_catchment(context, job->drainage, label_catchment, job);
}

/* Two basins meet along many cells, mostly close together; `recent` finds their lowest so far. */
static bool add_pass(wg_context *context, wg_number_list *words, uint32_t *recent, pass found)
{
    uint32_t *slot = &recent[(found.basin[0] * 31 + found.basin[1]) % RECENT_PASSES];
    pass *known = *slot < words->count ? (pass *)(words->items + *slot) : NULL;
    if (known && known->basin[0] == found.basin[0] && known->basin[1] == found.basin[1]) {
        if (found.height < known->height)
            *known = found;
        return true;
    }
    if (!WG_RESERVE(context, *words, words->count + PASS_WORDS))
        return false;
    *slot = (uint32_t)words->count;
    memcpy(words->items + words->count, &found, sizeof found);
    words->count += PASS_WORDS;
    return true;
}

/* Each pass is seen from the basin with the higher number. */
static bool find_passes(wg_context *worker, void *argument, size_t begin, size_t end,
                        wg_number_list *words)
{
    const routing *job = argument;
    const wg_terrain terrain = job->drainage->terrain;
    const float *surface = job->surface;
    const uint32_t *basin = job->basin;
    uint32_t recent[RECENT_PASSES] = {0}, around[WG_WAYS];
    for (uint32_t cell = (uint32_t)begin; cell < end; cell++) {
        if (basin[cell] == OUTSIDE)
            continue;
        wg_terrain_around(&terrain, cell % terrain.columns, cell / terrain.columns, around);
        unsigned ways = 0;
#pragma GCC unroll 8
        for (int way = 0; way < WG_WAYS; way++)
            ways |= (unsigned)((basin[around[way]] < basin[cell]) |
                               ((around[way] == cell) & !terrain.cube))
                    << way;
        for (; ways; ways &= ways - 1) {
            int way = __builtin_ctz(ways);
            uint32_t other = around[way];
            float height = WG_MAX(surface[cell], surface[other]);
            if (way >= WG_SIDE_WAYS &&
                WG_MIN(surface[around[way % 2]], surface[around[way / 2]]) < height)
                continue; /* it might cross a stream, and a side pass is as low */
            pass found = {{cell, other},
                          {basin[cell], other == cell ? OUTSIDE : basin[other]},
                          wg_float_key(height)};
            if (!add_pass(worker, words, recent, found))
                return false;
        }
    }
    return true;
}

void wg_reverse_drains(uint32_t *drain, uint32_t cell, uint32_t last, uint32_t to)
{
    for (;;) {
        uint32_t next = drain[cell];
        drain[cell] = to;
        if (cell == last || next == cell)
            return;
        to = cell;
        cell = next;
    }
}

/* Kruskal's method. `kept` gets the passes of the tree, and `tree` is indexed by its places. */
static bool span_basins(wg_context *context, const pass_list *passes, uint32_t basins,
                        uint32_t *kept, wg_adjacency *tree)
{
    uint64_t *key = WG_NEW(context, uint64_t, passes->count);
    uint32_t *sets = wg_sets_new(context, basins), count = 0;
    uint32_t *a = WG_NEW(context, uint32_t, basins), *b = WG_NEW(context, uint32_t, basins);
    if (!key || !sets || !a || !b)
        return false;
    for (uint32_t i = 0; i < passes->count; i++) {
        key[i] = passes->items[i].height;
        kept[i] = i;
    }
    if (!wg_sort(context, key, kept, passes->count))
        return false;
    for (size_t i = 0; i < passes->count; i++) {
        const pass *next = &passes->items[kept[i]];
        if (wg_sets_join(sets, next->basin[0], next->basin[1])) {
            a[count] = next->basin[0];
            b[count] = next->basin[1];
            kept[count++] = kept[i];
        }
    }
    return wg_adjacency_build(context, basins, a, b, count, tree);
}

static bool open_basins(wg_context *context, wg_drainage *drainage, const pass_list *passes,
                        uint32_t basins, uint32_t root)
{
    wg_adjacency tree;
    uint32_t *kept = WG_NEW(context, uint32_t, passes->count);
    uint32_t *stack = WG_NEW(context, uint32_t, basins), depth = 0;
    bool *opened = WG_NEW(context, bool, basins);
    if (!kept || !stack || !opened || !span_basins(context, passes, basins, kept, &tree))
        return false;
    opened[stack[depth++] = root] = true;
    while (depth) {
        uint32_t lower = stack[--depth];
        for (uint32_t i = tree.first[lower]; i < tree.first[lower + 1]; i++) {
            if (opened[tree.node[i]])
                continue;
            const pass *way = &passes->items[kept[tree.link[i]]];
            int inside = way->basin[0] == lower;
            wg_reverse_drains(drainage->drain, way->cell[inside], WG_NONE, way->cell[!inside]);
            opened[stack[depth++] = tree.node[i]] = true;
        }
    }
    return true;
}

/* On a planet with no sea, all water ends in the basin of the lowest cell. */
static uint32_t root_basin(const routing *job)
{
    const wg_terrain *terrain = &job->drainage->terrain;
    if (!terrain->cube || job->drainage->land_cells < terrain->cells)
        return OUTSIDE;
    uint32_t lowest = 0;
    for (uint32_t cell = 0; cell < terrain->cells; cell++)
        if (job->surface[cell] < job->surface[lowest])
            lowest = cell;
    return job->basin[lowest];
}

bool wg_route(wg_context *context, wg_drainage *drainage)
{
    const wg_terrain *terrain = &drainage->terrain;
    wg_scope scope = wg_scope_open(context);
    wg_sweep sweep = {drainage, drainage->spare};
    routing job = {drainage, sweep.values};
    wg_joined_lists words = {0};
    if (!wg_parallel(context, terrain->cells, WG_DRAINAGE_CELLS_A_TASK,
                     WG_DISPATCH(context, wg_find_surface), &sweep) ||
        !wg_parallel(context, terrain->rows, wg_sweep_rows(terrain),
                     WG_DISPATCH(context, wg_descend_rows), &sweep) ||
        !wg_order_drainage(context, drainage) || !label_basins(context, &job) ||
        !wg_gather_lists(context, terrain->cells, WG_DRAINAGE_CELLS_A_TASK, find_passes, &job,
                         &words))
        return false;
    pass_list passes = {(const pass *)words.items, words.first[words.lists] / PASS_WORDS};
    bool done = open_basins(context, drainage, &passes, job.first_basin[drainage->order.lists],
                            root_basin(&job));
    wg_scope_close(context, scope);
    return done && wg_order_drainage(context, drainage);
}
