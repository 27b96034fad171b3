/* usage: planet_sizes [COUNT]
 * Size changes a planet's detail and nothing else: over COUNT seeds, sizes 128 and 1024 agree on
 * land and sea, and sizes 256 and 1024 on where the ranges are. */
#include "space/cube_sample.h"
#include "stage/stage.h"
#include "test.h"

#define LEAST_AGREEMENT 0.98
#define RANGE_M 2500.0f /* what is above this at one size is above half of it at the other */
#define LEAST_RANGE_AGREEMENT 0.9

enum { FINE = 1024, RANGE_SIZE = 64 };

typedef struct sized {
    wg_world *world;
    wg_cube cube;
    float *height;
} sized;

static sized open_sized(wg_context *context, wg_world *world)
{
    EXPECT(world);
    sized planet = {world, .height = wg_layer(world, "height", WG_F32)};
    EXPECT(wg_cube_open(context, world->space.columns, &planet.cube));
    return planet;
}

static sized make(wg_context *context, const char *seed, int size)
{
    char cells[WG_NUMBER_SIZE];
    wg_format_integer(cells, size);
    return open_sized(context, wg_run_stage(context, &wg_sphere_stage,
                                            WG_WORDS("seed", seed, "size", cells), NULL));
}

static void add_plates(wg_context *context, sized *planet)
{
    wg_world *bare = planet->world;
    *planet = open_sized(context, wg_run_stage(context, &wg_plates_stage, NULL, bare));
    wg_world_free(bare);
}

static double land_agreement(const sized *coarse, const sized *fine)
{
    size_t size = (size_t)coarse->cube.size, step = FINE / size;
    double same = 0;
    for (size_t row = 0; row < (size_t)WG_FACES * FINE; row++) {
        const float *area = wg_cube_row_areas(&fine->cube, row);
        const float *wide = coarse->height + row / step * size, *narrow = fine->height + row * FINE;
        for (size_t i = 0; i < FINE; i++)
            same += (wide[i * size / FINE] > 0) == (narrow[i] > 0) ? area[i] : 0;
    }
    return same;
}

static double range_agreement(wg_context *context, const sized *one, const sized *two)
{
    wg_cube cube;
    EXPECT(wg_cube_open(context, RANGE_SIZE, &cube));
    float *a = WG_NEW(context, float, cube.cells), *b = WG_NEW(context, float, cube.cells);
    EXPECT(a && b && wg_cube_resample(context, &one->cube, one->height, &cube, a) &&
           wg_cube_resample(context, &two->cube, two->height, &cube, b));
    double either = 0, both = 0;
    for (uint32_t cell = 0; cell < cube.cells; cell++)
        if (WG_MAX(a[cell], b[cell]) > RANGE_M) {
            either++;
            both += WG_MIN(a[cell], b[cell]) > RANGE_M / 2;
        }
    EXPECT(either > 0);
    return both / either;
}

static bool try_seed(wg_context *context, int number)
{
    char seed[WG_NUMBER_SIZE];
    wg_format_integer(seed, number);
    sized small = make(context, seed, 128), middle = make(context, seed, 256);
    sized large = make(context, seed, FINE);
    double bare = land_agreement(&small, &large);
    add_plates(context, &small);
    add_plates(context, &middle);
    add_plates(context, &large);
    double plated = land_agreement(&small, &large),
           ranges = range_agreement(context, &middle, &large);
    printf("seed %s: land %.2f%%, with plates %.2f%%, ranges %.1f%%\n", seed, 100 * bare,
           100 * plated, 100 * ranges);
    wg_world_free(small.world);
    wg_world_free(middle.world);
    wg_world_free(large.world);
    return bare >= LEAST_AGREEMENT && plated >= LEAST_AGREEMENT && ranges >= LEAST_RANGE_AGREEMENT;
}

int main(int argc, char **argv)
{
    int count = 1, agreed = 0;
    EXPECT(argc < 2 || wg_parse_int(argv[1], 1, 1000000, &count));
    for (int number = 1; number <= count; number++) {
        wg_context context = wg_context_open();
        agreed += try_seed(&context, number);
        wg_context_close(&context);
    }
    EXPECT(agreed == count);
    return 0;
}
