#include "space/cube_kernels.h"
#include "space/cube_lanes.h"

#define UNREACHED 5.0f /* more than any chord squared */

enum { CORNERS = 4, PROBES = CORNERS + 1 }; /* the last is the block's middle */

WG_INLINE wg_points shore_at(const wg_cube_shores *shores, size_t index)
{
    return (wg_points){wg_splat(shores->x[index]), wg_splat(shores->y[index]),
                       wg_splat(shores->z[index])};
}

/* Lanes past the last shore are far off the sphere. */
WG_INLINE wg_points shores_from(const wg_cube_shores *shores, size_t first)
{
    wg_points at =
        wg_points_load(shores->x + first, shores->y + first, shores->z + first, WG_LANES);
    at.x =
        wg_select(wg_lane_numbers() < (int32_t)(shores->count - first), at.x, wg_splat(UNREACHED));
    return at;
}

WG_INLINE wg_floats chord_squared(wg_points a, wg_points b)
{
    wg_points away = {a.x - b.x, a.y - b.y, a.z - b.z};
    return wg_points_dot(away, away);
}

/* The first of the nearest. */
WG_INLINE size_t nearest_shore(const wg_cube_shores *shores, wg_points probe)
{
    wg_floats least = wg_splat(UNREACHED);
    wg_ints nearest = {0};
    for (size_t first = 0; first < shores->count; first += WG_LANES) {
        wg_floats chord = chord_squared(shores_from(shores, first), probe);
        nearest = wg_select_ints(chord < least, wg_lane_numbers() + (int32_t)first, nearest);
        least = wg_min(chord, least);
    }
    uint64_t best = UINT64_MAX;
    for (int lane = 0; lane < WG_LANES; lane++)
        best = WG_MIN(best, (uint64_t)((wg_ints)least)[lane] << 32 | (uint32_t)nearest[lane]);
    return (uint32_t)best;
}

/* Of two shores, the nearer has the greater dot product with a cell's point on the cube, and the
 * difference is linear over a face. So a shore that loses to a rival at all four corners loses
 * everywhere. The rivals are the shores nearest to the corners and to the middle. */
void WG_KERNEL(wg_cube_sift_shores)(const wg_cube *cube, wg_cube_block block,
                                    const wg_cube_shores *shores, wg_cube_shores *kept)
{
    const float *u = cube->tangent + block.left, *v = cube->tangent + block.top;
    wg_points probes[PROBES];
    wg_floats to_beat[PROBES][CORNERS];
    for (int probe = 0; probe < PROBES; probe++) {
        int column = probe == CORNERS ? block.columns / 2 : probe % 2 * (block.columns - 1);
        int row = probe == CORNERS ? block.rows / 2 : probe / 2 * (block.rows - 1);
        probes[probe] = wg_face_directions(block.face, wg_splat(u[column]), wg_splat(v[row]));
    }
    for (int probe = 0; probe < PROBES; probe++) {
        wg_points rival = shore_at(shores, nearest_shore(shores, probes[probe]));
        for (int corner = 0; corner < CORNERS; corner++)
            to_beat[probe][corner] = chord_squared(rival, probes[corner]);
    }
    size_t count = 0;
    for (size_t first = 0; first < shores->count; first += WG_LANES) {
        wg_points at = shores_from(shores, first);
        wg_floats chords[CORNERS];
        wg_ints stays = ~(wg_ints){0};
        for (int corner = 0; corner < CORNERS; corner++)
            chords[corner] = chord_squared(at, probes[corner]);
        for (int probe = 0; probe < PROBES; probe++) {
            const wg_floats *rival = to_beat[probe];
            stays &= wg_min(wg_min(chords[0] - rival[0], chords[1] - rival[1]),
                            wg_min(chords[2] - rival[2], chords[3] - rival[3])) <= 0;
        }
        for (unsigned lanes = wg_lane_bits(stays); lanes; lanes &= lanes - 1, count++) {
            size_t index = first + (size_t)__builtin_ctz(lanes);
            kept->x[count] = shores->x[index];
            kept->y[count] = shores->y[index];
            kept->z[count] = shores->z[index];
            kept->cell[count] = shores->cell[index];
        }
    }
    kept->count = count;
}

/* An arc is twice the arc sine of half its chord. Halving the angle twice lets a short series do.
 */
WG_INLINE wg_floats arc_of(wg_floats squared)
{
    wg_floats square = wg_min(squared / 4, wg_splat(1));
    for (int halving = 0; halving < 2; halving++)
        square /= 2 * (1 + wg_sqrt(1 - square));
    wg_floats series = 3.0f / 40 + square * (15.0f / 336 + square * 0.0346f);
    return 8 * wg_sqrt(square) * (1 + square * (1.0f / 6 + square * series));
}

enum { ROWS_AT_ONCE = 4 };

/* Each shore is read once for several rows, whose sums do not wait for one another. */
WG_INLINE void measure_rows(const wg_distance_job *job, int face, int left, int top, size_t columns,
                            int rows, const wg_cube_shores *shores)
{
    const wg_cube *cube = job->cube;
    wg_points at[ROWS_AT_ONCE];
    wg_floats least[ROWS_AT_ONCE];
    wg_ints nearest[ROWS_AT_ONCE];
    for (int row = 0; row < ROWS_AT_ONCE; row++) {
        at[row] = wg_face_directions(face, wg_load(cube->tangent + left),
                                     wg_splat(cube->tangent[top + row]));
        least[row] = wg_splat(UNREACHED);
        nearest[row] = (wg_ints){0} + (int32_t)WG_NONE;
    }
    for (size_t index = 0; index < shores->count; index++) {
        wg_points shore = shore_at(shores, index);
        wg_ints cell = (wg_ints){0} + (int32_t)shores->cell[index];
#pragma GCC unroll 4
        for (int row = 0; row < ROWS_AT_ONCE; row++) {
            wg_floats chord = chord_squared(at[row], shore);
            nearest[row] = wg_select_ints(chord < least[row], cell, nearest[row]);
            least[row] = wg_min(chord, least[row]);
        }
    }
    for (int row = 0; row < rows; row++) {
        int32_t first = (face * cube->size + top + row) * cube->size + left;
        wg_ints own = wg_load_bytes(job->source + first, columns) != 0;
        wg_store_some(job->distance + first,
                      wg_select(own, wg_splat(0), job->radius * arc_of(least[row])), columns);
        if (job->nearest)
            wg_store_ints(job->nearest + first,
                          wg_select_ints(own, wg_lane_numbers() + first, nearest[row]), columns);
    }
}

void WG_KERNEL(wg_cube_measure_block)(const wg_distance_job *job, wg_cube_block block,
                                      const wg_cube_shores *shores)
{
    for (int row = 0; row < block.rows; row += ROWS_AT_ONCE)
        for (int column = 0; column < block.columns; column += WG_LANES)
            measure_rows(job, block.face, block.left + column, block.top + row,
                         (size_t)(block.columns - column), WG_MIN(block.rows - row, ROWS_AT_ONCE),
                         shores);
}
