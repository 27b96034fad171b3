/* The distance field and the components of a grid, against brute force. */
#include "space/grid.h"

#include "base/random.h"
#include "test.h"

static uint32_t nearest(wg_mask mask, const uint32_t *sites, size_t count, int cell, int limit)
{
    int best = limit * limit;
    for (size_t i = 0; i < count; i++) {
        int dx = (int)sites[i] % mask.width - cell % mask.width;
        int dy = (int)sites[i] / mask.width - cell / mask.width;
        best = WG_MIN(best, dx * dx + dy * dy);
    }
    return (uint32_t)best;
}

static void compare_distances(wg_context *context, wg_mask mask, int limit)
{
    int cells = mask.width * mask.height;
    uint32_t *sites = WG_NEW(context, uint32_t, cells), *wanted = WG_NEW(context, uint32_t, cells);
    uint32_t *found = WG_NEW(context, uint32_t, cells);
    EXPECT(sites && wanted && found);
    size_t count = 0;
    for (int cell = 0; cell < cells; cell++)
        if (mask.cell[cell])
            sites[count++] = (uint32_t)cell;
    for (int cell = 0; cell < cells; cell++)
        wanted[cell] = nearest(mask, sites, count, cell, limit);
    wg_isa widest = context->isa;
    for (int isa = WG_ISA_BASE; isa <= (int)widest; isa++) {
        context->isa = (wg_isa)isa;
        EXPECT(wg_distance_field(context, mask, limit, found));
        for (int cell = 0; cell < cells; cell++)
            EXPECT(found[cell] == wanted[cell]);
    }
}

static void flood(wg_mask mask, uint32_t *label, int x, int y, uint32_t number)
{
    int cell = y * mask.width + x;
    if (x < 0 || y < 0 || x >= mask.width || y >= mask.height || !mask.cell[cell] || label[cell])
        return;
    label[cell] = number;
    flood(mask, label, x - 1, y, number);
    flood(mask, label, x + 1, y, number);
    flood(mask, label, x, y - 1, number);
    flood(mask, label, x, y + 1, number);
}

static void compare_components(wg_context *context, wg_mask mask)
{
    int cells = mask.width * mask.height;
    uint32_t *wanted = WG_NEW(context, uint32_t, cells), *found = WG_NEW(context, uint32_t, cells);
    uint32_t wanted_count = 0, count = 0;
    EXPECT(wanted && found && wg_grid_components(context, mask, found, &count));
    for (int cell = 0; cell < cells; cell++) {
        if (mask.cell[cell] && !wanted[cell])
            flood(mask, wanted, cell % mask.width, cell / mask.width, ++wanted_count);
        EXPECT(found[cell] == wanted[cell]);
    }
    EXPECT(count == wanted_count);
}

/* `strokes` short lines, which give both lone cells and flat and slanting coasts. */
static wg_mask scribble(wg_context *context, wg_random *random, int width, int height, int strokes)
{
    uint8_t *cell = WG_NEW(context, uint8_t, (size_t)width * (size_t)height);
    EXPECT(cell);
    for (int stroke = 0; stroke < strokes; stroke++) {
        int x = wg_random_between(random, 0, width - 1);
        int y = wg_random_between(random, 0, height - 1);
        int dx = wg_random_between(random, 0, 2);
        int dy = wg_random_between(random, 0, 1);
        int length = wg_random_between(random, 1, strokes < 10 ? 40 : 2);
        for (; length-- && x < width && y < height; x += dx, y += dy)
            cell[y * width + x] = (uint8_t)wg_random_between(random, 1, 255);
    }
    return (wg_mask){width, height, cell};
}

int main(void)
{
    static const struct {
        int width, height, most_strokes, rounds;
    } cases[] = {{1, 1, 1, 4},      {1, 90, 3, 8},    {90, 1, 3, 8},     {64, 33, 2500, 6},
                 {31, 20, 600, 30}, {400, 70, 6, 24}, {130, 300, 5, 12}, {300, 100, 40, 10},
                 {16384, 3, 3, 6},  {3, 16384, 2, 4}};
    static const int limits[] = {WG_NO_LIMIT, 1, WG_NO_LIMIT, 5, 32, 33, WG_NO_LIMIT, 110};
    wg_context context = wg_context_open();
    wg_random random = wg_random_from(1);
    for (size_t i = 0; i < WG_COUNT(cases); i++) {
        for (int round = 0; round < cases[i].rounds; round++) {
            wg_scope scope = wg_scope_open(&context);
            int strokes = wg_random_between(&random, 0, cases[i].most_strokes);
            wg_mask mask = scribble(&context, &random, cases[i].width, cases[i].height, strokes);
            compare_distances(&context, mask, limits[(size_t)round % WG_COUNT(limits)]);
            compare_components(&context, mask);
            wg_scope_close(&context, scope);
        }
    }
    wg_context_close(&context);
    return 0;
}
