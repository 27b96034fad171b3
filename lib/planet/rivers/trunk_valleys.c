/* A painted slope is smooth, and the streams that its own cells give run side by side down it, all
 * alike. So a flat map is first drained on coarser grids, whose valleys the streams then gather in.
 * A planet has the relief for that already. */
#include "base/parallel.h"
#include "planet/relief/spline.h"
#include "planet/rivers/drainage.h"
#include "space/cube_sample.h"
#include "space/noise.h"

#include <string.h>

enum { FIRST_SIDE = 56, ROUNDS = 3, REFINING = 3, LEAST_BLOCK = 2, TAPS = WG_SPLINE_TAPS };
#define REACH 3.0f         /* kilometres; see wg_erosion */
#define LONGEST_REACH 3.0f /* blocks */
#define WIDTH 0.35f        /* blocks */
#define ROUGHNESS 2.0f
#define SWAY 1.1f           /* blocks by which noise bends a valley off the grid's lines */
#define SWAY_FREQUENCY 0.3f /* a block */

typedef struct blocks {
    float side; /* in cells */
    wg_terrain terrain;
    float *cut;
} blocks;

static uint32_t block_of(const blocks *coarse, uint32_t column, uint32_t row)
{
    return WG_MIN((uint32_t)((float)row / coarse->side), coarse->terrain.rows - 1) *
               coarse->terrain.columns +
           WG_MIN((uint32_t)((float)column / coarse->side), coarse->terrain.columns - 1);
}

/* A block is the mean of its cells, or sea if most of them lie at or below 0. */
static bool shrink(wg_context *context, const wg_terrain *fine, blocks *coarse)
{
    int columns = (int)ceilf((float)fine->columns / coarse->side),
        rows = (int)ceilf((float)fine->rows / coarse->side);
    size_t count = (size_t)columns * (size_t)rows;
    struct tally {
        double sum;
        uint32_t cells, high;
    } *tally = WG_NEW(context, struct tally, count);
    float *height = WG_NEW(context, float, count);
    coarse->cut = WG_NEW(context, float, count);
    coarse->terrain = wg_grid_terrain(columns, rows, fine->spacing * coarse->side, height);
    if (!tally || !height || !coarse->cut)
        return false;
    for (uint32_t row = 0, cell = 0; row < fine->rows; row++)
        for (uint32_t column = 0; column < fine->columns; column++, cell++) {
            struct tally *block = &tally[block_of(coarse, column, row)];
            block->sum += WG_MAX(fine->height[cell], 0.0f);
            block->high += fine->height[cell] > 0;
            block->cells++;
        }
    for (size_t block = 0; block < count; block++)
        if (2 * tally[block].high > tally[block].cells)
            height[block] = (float)(tally[block].sum / tally[block].cells);
    return true;
}

/* Heights to steer by: each is lowered by chance, the more the steeper it lies, so that even a
 * steep slope sends its water aside and together. */
static float *roughen(wg_context *context, const wg_terrain *terrain, uint64_t seed)
{
    float *rough = WG_NEW(context, float, terrain->cells);
    for (uint32_t block = 0; rough && block < terrain->cells; block++) {
        uint32_t around[WG_WAYS];
        float height = terrain->height[block], drop = 0;
        wg_terrain_around(terrain, block % terrain->columns, block / terrain->columns, around);
        for (int way = 0; way < WG_SIDE_WAYS; way++)
            drop = WG_MAX(drop, height - terrain->height[around[way]]);
        float chance = (float)wg_unit_from_bits(wg_seed_item(~seed, block));
        rough[block] = height - WG_MIN(ROUGHNESS * drop, height / 2) * chance;
    }
    return rough;
}

static bool find_cut(wg_context *context, const blocks *coarse, uint64_t seed, float depth)
{
    const wg_terrain *terrain = &coarse->terrain;
    wg_erosion erosion = {REACH * depth, LONGEST_REACH * terrain->spacing * depth,
                          WIDTH * terrain->spacing};
    uint32_t *drain = WG_NEW(context, uint32_t, terrain->cells);
    float *flow = WG_NEW(context, float, terrain->cells);
    wg_drainage drainage;
    memcpy(coarse->cut, terrain->height, terrain->cells * sizeof(float));
    wg_terrain rough = *terrain;
    rough.height = roughen(context, terrain, seed);
    if (!rough.height ||
        !wg_drainage_open(context, rough, terrain->height, seed, drain, flow, &drainage) ||
        !wg_route(context, &drainage))
        return false;
    drainage.terrain = *terrain;
    if (!wg_gather_flow(context, &drainage, NULL, NULL) || !wg_erode(context, &drainage, &erosion))
        return false;
    /* As a share of the height, so that it fades out towards the shore. */
    for (uint32_t block = 0; block < terrain->cells; block++)
        coarse->cut[block] =
            drainage.land[block] ? 1 - terrain->height[block] / coarse->cut[block] : 0;
    return true;
}

/* The blocks' middles lie at whole numbers. */
static float cut_at(const blocks *coarse, float x, float y)
{
    int left = (int)floorf(x), top = (int)floorf(y), columns = (int)coarse->terrain.columns;
    float across[TAPS], down[TAPS], sum = 0;
    wg_spline_weights(x - (float)left, across);
    wg_spline_weights(y - (float)top, down);
    for (int j = 0; j < TAPS; j++) {
        const float *row =
            coarse->cut + WG_CLAMP(top + j - 1, 0, (int)coarse->terrain.rows - 1) * columns;
        for (int i = 0; i < TAPS; i++)
            sum += across[i] * down[j] * row[WG_CLAMP(left + i - 1, 0, columns - 1)];
    }
    return sum;
}

typedef struct cutting {
    const wg_terrain *fine;
    const blocks *coarse;
    uint32_t seed;
} cutting;

static bool cut_cells(wg_context *worker, void *argument, size_t begin, size_t end)
{
    const cutting *job = argument;
    float x[WG_BATCH], y[WG_BATCH], z[WG_BATCH] = {0}, sway[2][WG_BATCH];
    for (size_t first = begin; first < end; first += WG_BATCH) {
        size_t count = WG_MIN(end - first, (size_t)WG_BATCH);
        for (size_t i = 0; i < count; i++) {
            x[i] = ((float)((first + i) % job->fine->columns) + 0.5f) / job->coarse->side - 0.5f;
            y[i] = ((float)((first + i) / job->fine->columns) + 0.5f) / job->coarse->side - 0.5f;
        }
        for (uint32_t axis = 0; axis < 2; axis++)
            wg_fractal_many(worker, &(wg_fractal){job->seed + 2 * axis, 2, SWAY_FREQUENCY, 0.5f}, x,
                            y, z, count, sway[axis]);
        float *height = job->fine->height + first;
        for (size_t i = 0; i < count; i++)
            if (height[i] > 0)
                height[i] *=
                    1 - cut_at(job->coarse, x[i] + SWAY * sway[0][i], y[i] + SWAY * sway[1][i]);
    }
    return true;
}

bool wg_cut_trunk_valleys(wg_context *context, const wg_drainage *drainage, float depth)
{
    const wg_terrain *fine = &drainage->terrain;
    float side = (float)WG_MAX(fine->columns, fine->rows) / FIRST_SIDE;
    for (uint32_t round = 0; !fine->cube && round < ROUNDS && side >= LEAST_BLOCK; round++) {
        wg_scope scope = wg_scope_open(context);
        uint64_t seed = wg_seed_item(wg_seed_name(drainage->seed, "trunks"), round);
        blocks coarse = {side};
        cutting job = {fine, &coarse, (uint32_t)seed};
        if (!shrink(context, fine, &coarse) || !find_cut(context, &coarse, seed, depth) ||
            !wg_parallel(context, fine->cells, 64 * WG_BATCH, cut_cells, &job))
            return false;
        wg_scope_close(context, scope);
        side /= REFINING;
    }
    return true;
}
