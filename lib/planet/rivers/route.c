/* Each cell first drains to its steepest neighbour, with a bias that wanders over the land so that
 * an even slope gives no straight, parallel streams. That leaves hollows with no way out. Their
 * basins are joined to the outside by the spanning tree of lowest passes, and in each the path from
 * the pass down to the pit is turned round (after Cordonnier, Bovy and Braun, 2019). Unlike a flood
 * from the coast, this reads the cells in the order that they lie in memory. */
#include "base/parallel.h"
#include "base/sort.h"
#include "planet/rivers/drainage.h"
#include "space/cube_sample.h"
#include "space/noise.h"
#include "world/network.h"

enum { OUTSIDE = 1, CELLS_A_TASK = 1 << 15, RECENT_PASSES = 1 << 10 };
#define WANDER_FREQUENCY 0.17f /* a cell */
#define WANDER_BIAS 1.5f
#define FICKLENESS 0.5f       /* the share of a slope that chance may take away */
#define DIAGONAL_FAVOUR 1.32f /* makes up for the diagonals that are barred */
#define COURSE_DEPTH 0.4f     /* metres a kilometre of spacing that a course draws water in by */

typedef struct pass {
    uint32_t cell[2]; /* the second is the first again for a way off a grid's edge */
    uint32_t basin[2];
    float height;
} pass;
typedef WG_ARRAY(pass) pass_list;

uint8_t *wg_mark_land(wg_context *context, const float *height, uint32_t cells)
{
    uint8_t *land = WG_NEW(context, uint8_t, cells);
    for (uint32_t cell = 0; land && cell < cells; cell++)
        land[cell] = height[cell] > 0;
    return land;
}

bool wg_drainage_open(wg_context *context, wg_terrain terrain, const uint8_t *land, uint64_t seed,
                      uint32_t *drain, float *flow, wg_drainage *drainage)
{
    *drainage =
        (wg_drainage){.terrain = terrain, .land = land, .seed = seed, .drain = drain, .flow = flow};
    if (!land || !drain || !flow)
        return false;
    for (uint32_t cell = 0; cell < terrain.cells; cell++) {
        drain[cell] = cell;
        drainage->land_cells += land[cell];
    }
    drainage->laid = WG_NEW(context, uint8_t, terrain.cells);
    drainage->order = WG_NEW(context, uint32_t, drainage->land_cells);
    drainage->spare = WG_NEW(context, float, terrain.cells);
    return drainage->laid && drainage->order && drainage->spare;
}

/* The height that steers water. The sea is flat, and a trace of chance tilts level ground. */
static float surface_of(const wg_drainage *drainage, uint32_t cell)
{
    float height = drainage->terrain.height[cell];
    uint32_t hash = (cell ^ (uint32_t)drainage->seed) * 0x9e3779b1u;
    float chance = (float)((hash ^ hash >> 15) * 0x85ebca77u >> 16) * 0x1p-16f;
    float offset = drainage->laid[cell] ? -COURSE_DEPTH : 0.002f * chance;
    return drainage->land[cell] ? height + offset * drainage->terrain.spacing
                                : -drainage->terrain.spacing;
}

typedef struct descent {
    wg_drainage *drainage;
    float *surface;
} descent;

static bool find_surface(wg_context *worker, void *argument, size_t begin, size_t end)
{
    (void)worker;
    const descent *job = argument;
    for (size_t cell = begin; cell < end; cell++)
        job->surface[cell] = surface_of(job->drainage, (uint32_t)cell);
    return true;
}

static uint32_t steepest(const descent *job, uint32_t column, uint32_t row, float lean_x,
                         float lean_y)
{
    static const float way_x[WG_WAYS] = {-1, 1, 0, 0, -0.707f, 0.707f, -0.707f, 0.707f};
    static const float way_y[WG_WAYS] = {0, 0, -1, 1, -0.707f, -0.707f, 0.707f, 0.707f};
    const wg_drainage *drainage = job->drainage;
    uint32_t cell = row * drainage->terrain.columns + column, around[WG_WAYS], best = cell;
    float length[WG_WAYS], drop[WG_WAYS], best_score = 0;
    uint64_t chance = wg_seed_item(drainage->seed, cell);
    wg_terrain_around(&drainage->terrain, column, row, around);
    wg_terrain_lengths(&drainage->terrain, column, row, length);
    for (int way = 0; way < WG_WAYS; way++)
        drop[way] = job->surface[cell] - job->surface[around[way]];
    for (int way = WG_SIDE_WAYS; way < WG_WAYS; way++) {
        int across = way % 2, along = way / 2;
        bool crosses = (drop[across] >= drop[way]) | (drop[along] >= drop[way]) |
                       (drainage->laid[around[across]] & drainage->laid[around[along]]);
        drop[way] *= DIAGONAL_FAVOUR * (float)!crosses;
    }
    for (int way = 0; way < WG_WAYS; way++, chance >>= 8) {
        float lean = 1 + WANDER_BIAS * (lean_x * way_x[way] + lean_y * way_y[way]);
        float score = drop[way] / length[way] * WG_MAX(lean, 0.1f) *
                      (1 - FICKLENESS / 256 * (float)(chance & 255));
        best = score > best_score ? around[way] : best;
        best_score = WG_MAX(score, best_score);
    }
    return best;
}

static bool descend(wg_context *worker, void *argument, size_t begin, size_t end)
{
    const descent *job = argument;
    wg_drainage *drainage = job->drainage;
    uint32_t columns = drainage->terrain.columns, cells[WG_BATCH] = {0};
    float x[WG_BATCH], y[WG_BATCH], z[WG_BATCH] = {0}, lean_x[WG_BATCH], lean_y[WG_BATCH];
    for (uint32_t cell = (uint32_t)begin; cell < end;) {
        size_t count = 0;
        for (; cell < end && count < WG_BATCH; cell++) {
            cells[count] = cell;
            count += drainage->land[cell] && !drainage->laid[cell];
        }
        for (size_t i = 0; i < count; i++) {
            x[i] = (float)(cells[i] % columns) * WANDER_FREQUENCY;
            y[i] = (float)(cells[i] / columns) * WANDER_FREQUENCY;
        }
        wg_noise_many(worker, (uint32_t)drainage->seed, x, y, z, count, lean_x);
        wg_noise_many(worker, (uint32_t)drainage->seed + 1, x, y, z, count, lean_y);
        for (size_t i = 0; i < count; i++)
            drainage->drain[cells[i]] =
                steepest(job, cells[i] % columns, cells[i] / columns, lean_x[i], lean_y[i]);
    }
    return true;
}

bool wg_order_drainage(wg_context *context, wg_drainage *drainage)
{
    enum { PLACED = UINT8_MAX };
    const uint32_t *drain = drainage->drain;
    const uint8_t *land = drainage->land;
    uint32_t cells = drainage->terrain.cells, count = 0;
    uint8_t *waiting = WG_NEW(context, uint8_t, cells);
    if (!waiting)
        return false;
    for (uint32_t cell = 0; cell < cells; cell++)
        if (drain[cell] != cell)
            waiting[drain[cell]]++;
    for (uint32_t first = 0; first < cells; first++)
        for (uint32_t cell = first; land[cell] && !waiting[cell]; cell = drain[cell]) {
            drainage->order[count++] = cell;
            waiting[cell] = PLACED;
            waiting[drain[cell]]--;
        }
    wg_release(context, waiting);
    return count == drainage->land_cells ||
           wg_fail(context, "the rivers run in a circle; try another seed");
}

/* Numbers the basins from OUTSIDE up, and gives one more than the last. The sea keeps 0. */
static uint32_t label_basins(const wg_drainage *drainage, uint32_t *basin)
{
    uint32_t count = OUTSIDE + 1;
    for (uint32_t i = drainage->land_cells; i-- > 0;) {
        uint32_t cell = drainage->order[i], next = drainage->drain[cell];
        if (next != cell)
            basin[cell] = WG_MAX(basin[next], (uint32_t)OUTSIDE);
        else
            basin[cell] = drainage->laid[cell] == WG_END ? OUTSIDE : count++;
    }
    return count;
}

/* Two basins meet along many cells, mostly close together; `recent` finds their lowest so far. */
static bool add_pass(wg_context *context, pass_list *passes, uint32_t *recent, pass found)
{
    uint32_t *slot = &recent[(found.basin[0] * 31 + found.basin[1]) % RECENT_PASSES];
    pass *known = *slot < passes->count ? &passes->items[*slot] : NULL;
    if (known && known->basin[0] == found.basin[0] && known->basin[1] == found.basin[1]) {
        if (found.height < known->height)
            *known = found;
        return true;
    }
    *slot = (uint32_t)passes->count;
    return WG_PUSH(context, *passes, found);
}

/* Each pass is seen from the basin with the higher number. */
static bool find_passes(wg_context *context, const descent *job, const uint32_t *basin,
                        pass_list *passes)
{
    const wg_terrain *terrain = &job->drainage->terrain;
    const float *surface = job->surface;
    uint32_t recent[RECENT_PASSES] = {0}, around[WG_WAYS];
    for (uint32_t cell = 0; cell < terrain->cells; cell++) {
        if (basin[cell] <= OUTSIDE)
            continue;
        wg_terrain_around(terrain, cell % terrain->columns, cell / terrain->columns, around);
        for (int way = 0; way < WG_WAYS; way++) {
            uint32_t other = around[way];
            uint32_t beyond =
                other == cell && !terrain->cube ? OUTSIDE : WG_MAX(basin[other], (uint32_t)OUTSIDE);
            if (beyond >= basin[cell])
                continue;
            pass found = {
                {cell, other}, {basin[cell], beyond}, WG_MAX(surface[cell], surface[other])};
            if (way >= WG_SIDE_WAYS &&
                WG_MIN(surface[around[way % 2]], surface[around[way / 2]]) < found.height)
                continue; /* it might cross a stream, and a side pass is as low */
            if (!add_pass(context, passes, recent, found))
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
        key[i] = wg_float_key(passes->items[i].height);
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
static uint32_t root_basin(const descent *job, const uint32_t *basin)
{
    const wg_terrain *terrain = &job->drainage->terrain;
    if (!terrain->cube || job->drainage->land_cells < terrain->cells)
        return OUTSIDE;
    uint32_t lowest = 0;
    for (uint32_t cell = 0; cell < terrain->cells; cell++)
        if (job->surface[cell] < job->surface[lowest])
            lowest = cell;
    return basin[lowest];
}

bool wg_route(wg_context *context, wg_drainage *drainage)
{
    wg_scope scope = wg_scope_open(context);
    uint32_t cells = drainage->terrain.cells, *basin = WG_NEW(context, uint32_t, cells);
    descent job = {drainage, drainage->spare};
    if (!basin || !wg_parallel(context, cells, CELLS_A_TASK, find_surface, &job) ||
        !wg_parallel(context, cells, CELLS_A_TASK, descend, &job) ||
        !wg_order_drainage(context, drainage))
        return false;
    uint32_t basins = label_basins(drainage, basin);
    pass_list passes = {0};
    bool done = find_passes(context, &job, basin, &passes) &&
                open_basins(context, drainage, &passes, basins, root_basin(&job, basin));
    wg_scope_close(context, scope);
    return done && wg_order_drainage(context, drainage);
}
