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

/* A shore that is the nearest to each probe, or almost: its index stands in for the lowest bits of
 * its chord. */
WG_INLINE void find_rivals(const wg_cube_shores *shores, const wg_points probes[PROBES],
                           size_t found[PROBES])
{
    int32_t index_bits = INT32_MAX >> (__builtin_clz((uint32_t)shores->count | 1) - 1);
    int32_t least[PROBES][WG_LANES];
    for (int probe = 0; probe < PROBES; probe++)
        for (int lane = 0; lane < WG_LANES; lane++)
            least[probe][lane] = INT32_MAX;
    for (size_t first = 0; first < shores->count; first += WG_LANES) {
        wg_points at = shores_from(shores, first);
        wg_ints index = wg_lane_numbers() + (int32_t)first;
        index |= (index >= (int32_t)shores->count) & INT32_MAX;
        for (int probe = 0; probe < PROBES; probe++) {
            wg_ints key = ((wg_ints)chord_squared(at, probes[probe]) & ~index_bits) | index;
#pragma GCC unroll 1
            for (int lane = 0; lane < WG_LANES; lane++)
                least[probe][lane] = WG_MIN(least[probe][lane], key[lane]);
        }
    }
    for (int probe = 0; probe < PROBES; probe++) {
        int32_t best = INT32_MAX;
#pragma GCC unroll 1
        for (int lane = 0; lane < WG_LANES; lane++)
            best = WG_MIN(best, least[probe][lane]);
        found[probe] = (size_t)(best & index_bits);
    }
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
    size_t rivals[PROBES];
    find_rivals(shores, probes, rivals);
    for (int probe = 0; probe < PROBES; probe++) {
        wg_points rival = shore_at(shores, rivals[probe]);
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

/* From a chord's square, by Hastings's polynomial for the arc cosine, good to 2e-8. */
WG_INLINE wg_floats arc_of(wg_floats squared)
{
    wg_ints far = squared > 2;
    wg_floats versine = wg_max(wg_select(far, 2 - squared / 2, squared / 2), wg_splat(0));
    wg_floats cosine = 1 - versine, square = cosine * cosine;
    wg_floats low = (1.5707963050f - 0.2145988016f * cosine) +
                    (0.0889789874f - 0.0501743046f * cosine) * square;
    wg_floats high = (0.0308918810f - 0.0170881256f * cosine) +
                     (0.0066700901f - 0.0012624911f * cosine) * square;
    wg_floats arc = wg_sqrt(versine) * (low + high * (square * square));
    return wg_select(far, (float)WG_PI - arc, arc);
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
    for (size_t index = 0; !job->nearest && index < shores->count; index++)
#pragma GCC unroll 4
        for (int row = 0; row < ROWS_AT_ONCE; row++)
            least[row] = wg_min(chord_squared(at[row], shore_at(shores, index)), least[row]);
    for (size_t index = 0; job->nearest && index < shores->count; index++) {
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
