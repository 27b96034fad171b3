/* Paths over a cube and a grid with closed cells: the search against plain relaxation, and smooth
 * lines against the cells that they cross. */
#include "test.h"

#include "space/terrain_path.h"

enum { SIZE = 12, CELLS = 6 * SIZE * SIZE, ROUNDS = 150, SAMPLES = 40 };

static void expect_open(const wg_terrain *terrain, const uint8_t *toll, const wg_line *line)
{
    for (size_t index = 1; index < line->count; index++) {
        wg_vec3 from = line->items[index - 1], along = wg_vec3_sub(line->items[index], from);
        for (int sample = 0; sample <= SAMPLES; sample++) {
            wg_vec3 at = wg_vec3_add(from, wg_vec3_scale(along, (double)sample / SAMPLES));
            EXPECT(toll[wg_terrain_cell_at(terrain, at)]);
        }
    }
}

/* No step through a side leads anywhere more cheaply than the search found, or anywhere new. */
static void expect_settled(const wg_path_search *search, const uint32_t *owner)
{
    for (uint32_t cell = 0; cell < CELLS; cell++) {
        uint32_t sides[WG_WAYS];
        wg_terrain_neighbours(search->terrain, cell, sides);
        for (int side = 0; side < 4 && owner[cell] != WG_NONE; side++) {
            uint32_t next = sides[side];
            double length = wg_vec3_length(wg_vec3_sub(wg_terrain_centre(search->terrain, cell),
                                                       wg_terrain_centre(search->terrain, next)));
            double step = length * (search->toll[cell] + search->toll[next]) / 2;
            EXPECT(!search->toll[next] || (owner[next] != WG_NONE &&
                                           search->cost[next] <= search->cost[cell] + step + 1e-3));
        }
    }
}

static void test_paths(const wg_terrain *terrain)
{
    wg_context context = wg_context_open();
    wg_random random = wg_random_from(1);
    wg_path_search search;
    uint8_t toll[CELLS];
    uint32_t owner[CELLS];
    wg_cell_path path = {0};
    wg_line line = {0};
    EXPECT(wg_path_search_open(&context, terrain, toll, &search));
    for (int round = 0; round < ROUNDS; round++) {
        for (int cell = 0; cell < CELLS; cell++) {
            bool closed = wg_random_chance(&random, round % 40);
            toll[cell] = closed ? 0 : (uint8_t)wg_random_between(&random, 10, 30);
        }
        uint32_t source = wg_random_below(&random, CELLS);
        uint32_t goal = wg_random_below(&random, CELLS);
        toll[source] = toll[goal] = 10;
        EXPECT(wg_spread_paths(&context, &search, &source, 1, owner));
        expect_settled(&search, owner);
        float cheapest = search.cost[goal];
        path.count = 0;
        EXPECT(wg_find_path(&context, &search, source, goal, 10, &path));
        EXPECT((path.count > 0) == (owner[goal] != WG_NONE));
        if (path.count == 0)
            continue;
        EXPECT(fabsf(search.cost[goal] - cheapest) < 1e-3f);
        EXPECT(wg_smooth_path(&context, terrain, toll, &path, SIZE, &line));
        EXPECT(wg_terrain_cell_at(terrain, line.items[0]) == goal);
        EXPECT(wg_terrain_cell_at(terrain, line.items[line.count - 1]) == source);
        expect_open(terrain, toll, &line);
    }
    wg_context_close(&context);
}

int main(void)
{
    wg_context context = wg_context_open();
    wg_cube cube;
    EXPECT(wg_cube_open(&context, SIZE, &cube));
    wg_terrain round = wg_cube_terrain(&cube, 1, NULL);
    wg_terrain flat = wg_grid_terrain(3 * SIZE, 2 * SIZE, 1, NULL);
    test_paths(&round);
    test_paths(&flat);
    wg_context_close(&context);
    return 0;
}
