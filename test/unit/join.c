/* Joining, on random maps, against a spanning tree found by brute force. */
#include "level/join.h"

#include "base/random.h"
#include "space/grid.h"
#include "test.h"
#include "world/coast.h"

#include <string.h>

enum { SIDE = 18, CELLS = SIDE * SIDE, FAR = 1000 };

/* A level inside a wall that is a zone. Its passages cost the same on every tile. */
static wg_world *make_level(wg_context *context, wg_random *random, double floor_percent)
{
    wg_world *world = wg_world_new(context, "1");
    EXPECT(world);
    world->space = wg_grid_space(SIDE, SIDE);
    wg_table *legend = wg_table_new(context, world, "legend", WG_LEGEND_SCHEMA, 0);
    uint8_t *tile = wg_layer_new(context, world, "tile", WG_GLYPH);
    uint32_t *zone = wg_layer_new(context, world, "zone", WG_U32);
    EXPECT(legend && tile && zone && wg_table_append(context, legend, 3, ".", "floor", "floor") &&
           wg_table_append(context, legend, 3, "#", "wall", "blocked") &&
           wg_set(context, world, WG_PASSAGE_STYLE, "built") &&
           wg_set(context, world, WG_PASSAGE_WIDTH, "1"));
    for (int cell = 0; cell < CELLS; cell++) {
        zone[cell] = cell < SIDE || cell >= CELLS - SIDE || (cell + 1) % SIDE < 2;
        tile[cell] = !zone[cell] && wg_random_chance(random, floor_percent) ? '.' : '#';
    }
    return world;
}

static uint32_t label_floors(wg_context *context, const uint8_t *tile, uint32_t *label)
{
    uint8_t open[CELLS];
    uint32_t count;
    for (int cell = 0; cell < CELLS; cell++)
        open[cell] = tile[cell] != '#';
    EXPECT(wg_grid_components(context, (wg_mask){SIDE, SIDE, open}, label, &count));
    return count;
}

/* Prim's algorithm on the regions. The tiles between two floors are their taxicab distance less 1,
 * unless a third region is in the way, and then the tree has no use for that pair. */
static int tree_length(const uint32_t *label, uint32_t count)
{
    bool joined[CELLS] = {false, true};
    int total = 0;
    for (uint32_t round = 1; round < count; round++) {
        int least = FAR;
        uint32_t next = 0;
        for (int a = 0; a < CELLS; a++) {
            for (int b = 0; joined[label[a]] && b < CELLS; b++) {
                int between = abs(a % SIDE - b % SIDE) + abs(a / SIDE - b / SIDE) - 1;
                if (label[b] && !joined[label[b]] && between < least) {
                    least = between;
                    next = label[b];
                }
            }
        }
        joined[next] = true;
        total += least;
    }
    return total;
}

int main(void)
{
    wg_context context = wg_context_open();
    wg_random random = wg_random_from(1);
    for (int round = 0; round < 300; round++) {
        wg_world *world = make_level(&context, &random, 1 + round % 10 * (round % 7));
        uint8_t before[CELLS], *tile = wg_layer(world, "tile", WG_GLYPH);
        const uint32_t *zone = wg_layer(world, "zone", WG_U32);
        uint32_t label[CELLS], regions = label_floors(&context, tile, label);
        int most = tree_length(label, regions), carved = 0;
        memcpy(before, tile, CELLS);
        EXPECT(wg_join_run(&context, world, NULL));
        for (int cell = 0; cell < CELLS; cell++) {
            EXPECT(tile[cell] == before[cell] || (before[cell] == '#' && !zone[cell]));
            carved += tile[cell] != before[cell];
        }
        /* Carves may share tiles, so there can be fewer. */
        EXPECT(regions == 2 ? carved == most : carved <= most);
        EXPECT(label_floors(&context, tile, label) == WG_MIN(regions, 1));
        wg_world_free(world);
    }
    wg_context_close(&context);
    return 0;
}
