/* Paths over a cube with closed cells: the search against plain relaxation, and smooth lines
 * against the cells that they cross. */
#include "test.h"

#include "space/cube_path.h"

enum { SIZE = 12, CELLS = 6 * SIZE * SIZE, ROUNDS = 150, SAMPLES = 40 };

static void expect_open(const wg_cube *cube, const uint8_t *toll, const wg_line *line)
{
    for (size_t index = 1; index < line->count; index++) {
        wg_vec3 from = line->items[index - 1], along = wg_vec3_sub(line->items[index], from);
        for (int sample = 0; sample <= SAMPLES; sample++) {
            wg_vec3 at = wg_vec3_add(from, wg_vec3_scale(along, (double)sample / SAMPLES));
            EXPECT(toll[wg_cube_cell_at(cube, at)]);
        }
    }
}

/* No step through a side leads anywhere more cheaply than the search found, or anywhere new. */
static void expect_settled(const wg_cube_search *search, const uint32_t *owner)
{
    for (uint32_t cell = 0; cell < CELLS; cell++) {
        uint32_t sides[4];
        wg_cube_sides(search->cube, cell, sides);
        for (int side = 0; side < 4 && owner[cell] != WG_NONE; side++) {
            uint32_t next = sides[side];
            double length = wg_vec3_length(wg_vec3_sub(wg_cube_direction(search->cube, cell),
                                                       wg_cube_direction(search->cube, next)));
            double step = length * (search->toll[cell] + search->toll[next]) / 2;
            EXPECT(!search->toll[next] || (owner[next] != WG_NONE &&
                                           search->cost[next] <= search->cost[cell] + step + 1e-3));
        }
    }
}

int main(void)
{
    wg_context context = wg_context_open();
    wg_random random = wg_random_from(1);
    wg_cube cube;
    wg_cube_search search;
    uint8_t toll[CELLS];
    uint32_t owner[CELLS];
    wg_cell_path path = {0};
    wg_line line = {0};
    EXPECT(wg_cube_open(&context, SIZE, &cube));
    EXPECT(wg_cube_search_open(&context, &cube, toll, &search));
    for (int round = 0; round < ROUNDS; round++) {
        for (int cell = 0; cell < CELLS; cell++) {
            bool closed = wg_random_chance(&random, round % 40);
            toll[cell] = closed ? 0 : (uint8_t)wg_random_between(&random, 10, 30);
        }
        uint32_t source = wg_random_below(&random, CELLS);
        uint32_t goal = wg_random_below(&random, CELLS);
        toll[source] = toll[goal] = 10;
        EXPECT(wg_cube_spread(&context, &search, &source, 1, owner));
        expect_settled(&search, owner);
        float cheapest = search.cost[goal];
        path.count = 0;
        EXPECT(wg_cube_find_path(&context, &search, source, goal, 10, &path));
        EXPECT((path.count > 0) == (owner[goal] != WG_NONE));
        if (path.count == 0)
            continue;
        EXPECT(fabsf(search.cost[goal] - cheapest) < 1e-3f);
        EXPECT(wg_cube_smooth_path(&context, &cube, toll, &path, SIZE, &line));
        EXPECT(wg_cube_cell_at(&cube, line.items[0]) == goal);
        EXPECT(wg_cube_cell_at(&cube, line.items[line.count - 1]) == source);
        expect_open(&cube, toll, &line);
    }
    wg_context_close(&context);
    return 0;
}
