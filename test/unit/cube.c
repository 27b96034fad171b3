/* The cube sphere against its definition, and against brute force. */
#include "space/cube_noise.h"
#include "space/cube_regions.h"
#include "space/cube_sample.h"
#include "space/face_noise.h"
#include "test.h"

static void test_cells(const wg_cube *cube)
{
    double area = 0;
    for (uint32_t cell = 0; cell < cube->cells; cell++) {
        wg_vec3 at = wg_cube_direction(cube, cell);
        EXPECT(wg_cube_cell_at(cube, at) == cell);
        area += wg_cube_area(cube, cell);
        uint32_t around[8], back[8];
        int count = wg_cube_neighbours(cube, cell, around);
        EXPECT(count >= (cube->size == 1 ? 4 : 7));
        for (int way = 0; way < count; way++) {
            double steps =
                wg_vec3_angle(at, wg_cube_direction(cube, around[way])) / wg_cube_spacing(cube);
            EXPECT(steps > 0.7 && steps < (way < 4 ? 1.01 : 1.7));
            int returns = 0;
            for (int other = wg_cube_neighbours(cube, around[way], back); other-- > 0;)
                returns += back[other] == cell && (other < 4) == (way < 4);
            EXPECT(returns == 1);
        }
    }
    EXPECT(fabs(area - 1) < 1e-6);
}

/* A layer that holds each cell's z must read as z everywhere, at any vector width. */
static void test_sampling(wg_context *context, const wg_cube *cube)
{
    enum { COUNT = 3001 };
    float *layer = WG_NEW(context, float, 3 * cube->cells);
    float *x = WG_NEW(context, float, 4 * COUNT);
    EXPECT(layer && x);
    float *y = x + COUNT, *z = y + COUNT, *values = z + COUNT;
    wg_cube_directions(context, cube, 0, cube->cells, layer + cube->cells, layer + 2 * cube->cells,
                       layer);
    wg_random random = wg_random_from(1);
    for (int index = 0; index < COUNT; index++) {
        wg_vec3 at = wg_vec3_random(&random);
        x[index] = (float)at.x;
        y[index] = (float)at.y;
        z[index] = (float)at.z;
    }
    wg_cube_sample_many(context, cube, layer, x, y, z, COUNT, values);
    for (int index = 0; index < COUNT; index++) {
        wg_vec3 at = {x[index], y[index], z[index]};
        EXPECT(values[index] == wg_cube_sample(cube, layer, at));
        EXPECT(fabs(values[index] - at.z) < 0.4 * wg_cube_spacing(cube));
    }
    for (int size = 5; size < 60; size += 45) {
        wg_cube other;
        EXPECT(wg_cube_open(context, size, &other));
        float *result = WG_NEW(context, float, other.cells);
        EXPECT(result && wg_cube_resample(context, cube, layer, &other, result));
        for (uint32_t cell = 0; cell < other.cells; cell++)
            EXPECT(fabs(result[cell] - wg_cube_direction(&other, cell).z) <
                   0.02 + 0.4 * wg_cube_spacing(cube));
    }
}

static void test_distance(wg_context *context, const wg_cube *cube, int sources)
{
    uint8_t *source = WG_NEW(context, uint8_t, cube->cells);
    float *distance = WG_NEW(context, float, cube->cells);
    uint32_t *nearest = WG_NEW(context, uint32_t, cube->cells + (size_t)sources);
    EXPECT(source && distance && nearest);
    uint32_t *chosen = nearest + cube->cells;
    wg_random random = wg_random_from((uint64_t)sources);
    for (int index = 0; index < sources; index++) {
        chosen[index] = wg_random_below(&random, cube->cells);
        source[chosen[index]] = 1;
    }
    EXPECT(wg_cube_distance(context, cube, source, 1, distance, nearest));
    for (uint32_t cell = 0; cell < cube->cells; cell++) {
        double least = WG_PI;
        for (int index = 0; index < sources; index++)
            least = fmin(least, wg_vec3_angle(wg_cube_direction(cube, cell),
                                              wg_cube_direction(cube, chosen[index])));
        EXPECT(fabs(distance[cell] - least) < 0.002);
        EXPECT(sources ? source[nearest[cell]] : nearest[cell] == WG_NONE);
    }
}

/* Like neighbours share a region, and a flood from a region's first cell fills it. */
static void test_regions(wg_context *context, const wg_cube *cube)
{
    uint8_t *class = WG_NEW(context, uint8_t, cube->cells);
    uint32_t *label = WG_NEW(context, uint32_t, 2 * cube->cells);
    EXPECT(class && label);
    for (uint32_t cell = 0; cell < cube->cells; cell++)
        class[cell] = wg_seed_item(3, cell) % 5 < 3;
    wg_cube_regions regions;
    EXPECT(wg_cube_find_regions(context, cube, class, &regions));
    wg_cube_label_regions(&regions, label);
    uint32_t *queue = label + cube->cells, reached = 0, done = 0, around[4];
    for (uint32_t index = 0; index < regions.count; index++) {
        double area = 0;
        queue[reached++] = regions.region[index].first;
        for (label[queue[done]] = WG_NONE; done < reached; done++) {
            area += wg_cube_area(cube, queue[done]);
            EXPECT(wg_region_at(&regions, queue[done]) == index);
            wg_cube_sides(cube, queue[done], around);
            for (int way = 0; way < 4; way++)
                if (class[around[way]] == class[queue[done]] && label[around[way]] != WG_NONE) {
                    label[around[way]] = WG_NONE;
                    queue[reached++] = around[way];
                }
        }
        EXPECT(fabs(area - regions.region[index].area) < 1e-9);
    }
    EXPECT(reached == cube->cells);
}

/* Close to the noise at loose points, and the same whichever rows are asked for together. */
static void test_fractal(wg_context *context, const wg_cube *cube)
{
    const wg_fractal fractal = {7, 4, 1.5f, 0.6f};
    size_t size = (size_t)cube->size, cells = cube->cells, rows = WG_FACES * size;
    float *x = WG_NEW(context, float, 6 * cells);
    EXPECT(x);
    float *y = x + cells, *z = y + cells, *exact = z + cells, *whole = exact + cells;
    wg_cube_directions(context, cube, 0, cells, x, y, z);
    wg_fractal_many(context, &fractal, x, y, z, cells, exact);
    EXPECT(wg_cube_fractal(context, cube, &fractal, 0, rows, whole));
    for (size_t row = 0; row < rows; row += 7)
        EXPECT(wg_cube_fractal(context, cube, &fractal, row, WG_MIN(rows - row, 7),
                               whole + cells + row * size));
    double error = 0;
    for (size_t cell = 0; cell < cells; cell++) {
        EXPECT(whole[cell] == whole[cells + cell]);
        error += (whole[cell] - exact[cell]) * (whole[cell] - exact[cell]);
    }
    EXPECT(sqrt(error / (double)cells) < 0.225 / 20);
}

/* The root mean square of some values, of the steps between neighbours, and of those steps that
 * cross an edge of the cube. */
typedef struct spreads {
    double value, step, seam;
} spreads;

static spreads spreads_of(const wg_cube *cube, const float *values)
{
    spreads sum = {0};
    for (uint32_t cell = 0; cell < cube->cells; cell++) {
        uint32_t side[4];
        wg_cube_sides(cube, cell, side);
        sum.value += values[cell] * values[cell];
        for (int way = 0; way < 4; way++) {
            double step = values[side[way]] - values[cell];
            *(side[way] / cube->face_cells == cell / cube->face_cells ? &sum.step : &sum.seam) +=
                step * step;
        }
    }
    return (spreads){sqrt(sum.value / cube->cells), sqrt(sum.step / cube->cells / 4),
                     sqrt(sum.seam / cube->size / 24)};
}

/* As high and as steep as simplex noise, with no step at the cube's edges, and the same whichever
 * rows are asked for together. */
static void test_face_noise(wg_context *context)
{
    enum { SIZE = 201, ROWS = WG_FACES * SIZE };
    const wg_fractal fractal = {7, 1, 12, 0.5f};
    wg_cube cube;
    EXPECT(wg_cube_open(context, SIZE, &cube));
    float *whole = WG_NEW(context, float, 2 * cube.cells), *other = whole + cube.cells;
    EXPECT(whole);
    WG_DISPATCH(context, wg_face_fractal)(&cube, &fractal, 1e-3f, 0, ROWS, whole);
    for (size_t row = 0; row < ROWS; row += 7)
        wg_face_fractal_base(&cube, &fractal, 1e-3f, row, WG_MIN(ROWS - row, 7),
                             other + row * SIZE);
    for (uint32_t cell = 0; cell < cube.cells; cell++)
        EXPECT(whole[cell] == other[cell]);
    EXPECT(wg_cube_fractal(context, &cube, &fractal, 0, ROWS, other));
    spreads ours = spreads_of(&cube, whole), simplex = spreads_of(&cube, other);
    EXPECT(fabs(ours.value / simplex.value - 1) < 0.05);
    EXPECT(fabs(ours.step / simplex.step - 1) < 0.05);
    EXPECT(ours.seam < ours.step);
}

int main(void)
{
    static const int sizes[] = {1, 2, 3, 16, 37};
    wg_context context = wg_context_open();
    for (size_t index = 0; index < WG_COUNT(sizes); index++) {
        wg_cube cube;
        EXPECT(wg_cube_open(&context, sizes[index], &cube));
        test_cells(&cube);
        test_sampling(&context, &cube);
        test_regions(&context, &cube);
        for (int sources = 0; sources < 150; sources = 3 * sources + 1)
            test_distance(&context, &cube, sources);
    }
    for (int size = 1; size < 200; size = 3 * size + 2) {
        wg_cube cube;
        EXPECT(wg_cube_open(&context, size, &cube));
        test_fractal(&context, &cube);
    }
    test_face_noise(&context);
    wg_context_close(&context);
    return 0;
}
