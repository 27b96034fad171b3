/* Each cell drains to its steepest neighbour, with a bias that wanders over the land so that an
 * even slope gives no straight, parallel streams. */
#include "planet/rivers/kernels.h"
#include "space/cube_lanes.h"

#define WANDER_FREQUENCY 0.17f /* a cell */
#define WANDER_BIAS 1.5f
#define FICKLENESS 0.5f       /* the share of a slope that chance may take away */
#define DIAGONAL_FAVOUR 1.32f /* makes up for the diagonals that are barred */
#define COURSE_DEPTH 0.4f     /* metres a kilometre of spacing that a course draws water in by */

WG_INLINE wg_uints chance_of(uint32_t seed, size_t cell)
{
    wg_uints hash = (((wg_uints)wg_lane_numbers() + (uint32_t)cell) ^ seed) * 0x9e3779b1u;
    return (hash ^ hash >> 15) * 0x85ebca77u;
}

/* The sea is flat, and a trace of chance tilts level ground. */
bool WG_KERNEL(wg_find_surface)(wg_context *worker, void *sweep, size_t begin, size_t end)
{
    (void)worker;
    const wg_sweep *job = sweep;
    const wg_drainage drainage = *job->drainage;
    float spacing = drainage.terrain.spacing;
    for (size_t cell = begin; cell < end; cell += WG_LANES) {
        wg_floats chance = wg_to_floats((wg_ints)(chance_of((uint32_t)drainage.seed, cell) >> 16));
        wg_floats offset = wg_select(wg_load_bytes(drainage.laid + cell, end - cell) != 0,
                                     wg_splat(-COURSE_DEPTH), 0.002f * 0x1p-16f * chance);
        wg_floats ground = wg_load_some(drainage.terrain.height + cell, end - cell);
        wg_store_some(job->values + cell,
                      wg_select(wg_load_bytes(drainage.land + cell, end - cell) != 0,
                                ground + offset * spacing, wg_splat(-spacing)),
                      end - cell);
    }
    return true;
}

/* The neighbours of some cells of a row, in the order of wg_terrain_around(). */
typedef struct neighbours {
    wg_ints cell[WG_WAYS], laid[WG_SIDE_WAYS];
    wg_floats surface[WG_WAYS];
} neighbours;

WG_INLINE void find_neighbours(const wg_sweep *job, uint32_t column, uint32_t row,
                               neighbours *found)
{
    const wg_terrain *terrain = &job->drainage->terrain;
    uint32_t around[WG_WAYS], size = terrain->columns, j = terrain->cube ? row % size : row;
    if (column > 0 && column + WG_LANES < size && j > 0 &&
        j + 1 < (terrain->cube ? size : terrain->rows)) {
        wg_terrain_around(terrain, column, row, around);
        for (int way = 0; way < WG_WAYS; way++) {
            found->cell[way] = wg_lane_numbers() + (int32_t)around[way];
            found->surface[way] = wg_load(job->values + around[way]);
        }
        for (int way = 0; way < WG_SIDE_WAYS; way++)
            found->laid[way] = wg_load_bytes(job->drainage->laid + around[way], WG_LANES);
        return;
    }
    for (uint32_t lane = 0; lane < WG_LANES; lane++) {
        wg_terrain_around(terrain, WG_MIN(column + lane, size - 1), row, around);
        for (int way = 0; way < WG_WAYS; way++) {
            found->cell[way][lane] = (int32_t)around[way];
            found->surface[way][lane] = job->values[around[way]];
        }
        for (int way = 0; way < WG_SIDE_WAYS; way++)
            found->laid[way][lane] = job->drainage->laid[around[way]];
    }
}

/* One over the length of each way, but for a factor. Cells are squeezed and skewed on a cube. */
WG_INLINE void find_nearness(const wg_terrain *terrain, uint32_t column, uint32_t row,
                             wg_floats nearness[WG_WAYS])
{
    wg_floats u = terrain->cube ? wg_load(terrain->cube->tangent + column) : wg_splat(0);
    wg_floats v = wg_splat(terrain->cube ? terrain->cube->tangent[row % terrain->columns] : 0);
    wg_floats wide = 1 + u * u, high = 1 + v * v;
    nearness[0] = nearness[1] = 1 / wg_sqrt(wide);
    nearness[2] = nearness[3] = 1 / wg_sqrt(high);
    nearness[4] = nearness[7] = DIAGONAL_FAVOUR / wg_sqrt(wide + high - 2 * u * v);
    nearness[5] = nearness[6] = DIAGONAL_FAVOUR / wg_sqrt(wide + high + 2 * u * v);
}

WG_INLINE wg_ints steepest(const wg_sweep *job, uint32_t column, uint32_t row, size_t count)
{
    static const float way_x[WG_WAYS] = {-1, 1, 0, 0, -0.707f, 0.707f, -0.707f, 0.707f};
    static const float way_y[WG_WAYS] = {0, 0, -1, 1, -0.707f, -0.707f, 0.707f, 0.707f};
    const wg_terrain *terrain = &job->drainage->terrain;
    uint32_t cell = row * terrain->columns + column, seed = (uint32_t)job->drainage->seed;
    wg_points at = {wg_to_floats(wg_lane_numbers() + (int32_t)column) * WANDER_FREQUENCY,
                    wg_splat((float)row * WANDER_FREQUENCY), wg_splat(0)};
    wg_floats lean_x = WANDER_BIAS * wg_noise_lanes(seed, at);
    wg_floats lean_y = WANDER_BIAS * wg_noise_lanes(seed + 1, at);
    wg_floats here = wg_load_some(job->values + cell, count), nearness[WG_WAYS], best_score = {0};
    wg_ints best = wg_lane_numbers() + (int32_t)cell;
    wg_uints chance = chance_of((uint32_t)(job->drainage->seed >> 32), cell);
    neighbours next;
    find_neighbours(job, column, row, &next);
    find_nearness(terrain, column, row, nearness);
#pragma GCC unroll 8
    for (int way = 0; way < WG_WAYS; way++) {
        wg_floats lean = wg_max(1 + lean_x * way_x[way] + lean_y * way_y[way], wg_splat(0.1f));
        chance = wg_noise_scramble(chance);
        wg_floats score = (here - next.surface[way]) * nearness[way] * lean *
                          (1 - FICKLENESS / 256 * wg_to_floats((wg_ints)(chance >> 24)));
        if (way >= WG_SIDE_WAYS) {
            int across = way % 2, along = way / 2;
            wg_ints crosses =
                (wg_min(next.surface[across], next.surface[along]) <= next.surface[way]) |
                ((next.laid[across] & next.laid[along]) != 0);
            score = wg_select(crosses, wg_splat(0), score);
        }
        best = wg_select_ints(score > best_score, next.cell[way], best);
        best_score = wg_max(score, best_score);
    }
    return best;
}

bool WG_KERNEL(wg_descend_rows)(wg_context *worker, void *sweep, size_t begin, size_t end)
{
    (void)worker;
    const wg_sweep *job = sweep;
    const wg_drainage *drainage = job->drainage;
    uint32_t columns = drainage->terrain.columns;
    for (uint32_t row = (uint32_t)begin; row < end; row++)
        for (uint32_t column = 0; column < columns; column += WG_LANES) {
            size_t cell = row * columns + column, count = columns - column;
            wg_ints loose = wg_load_bytes(drainage->land + cell, count) >
                            wg_load_bytes(drainage->laid + cell, count);
            if (!wg_any(loose))
                continue;
            wg_ints kept = (wg_ints)wg_load_some((const float *)(drainage->drain + cell), count);
            wg_store_ints(drainage->drain + cell,
                          wg_select_ints(loose, steepest(job, column, row, count), kept), count);
        }
    return true;
}
