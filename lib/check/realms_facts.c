/* The figures by which realms are held against Earth's. */
#include "check/realms.h"

#include "base/sort.h"
#include "space/terrain_points.h"

#define LEAST_RIVER 300.0f /* cubic metres a second */

typedef struct moments {
    double count, x, y, xx, xy;
} moments;

static void add_point(moments *sums, double x, double y)
{
    *sums =
        (moments){sums->count + 1, sums->x + x, sums->y + y, sums->xx + x * x, sums->xy + x * y};
}

static double variance(const moments *sums)
{
    return sums->count > 1
               ? sums->xx / sums->count - sums->x * sums->x / (sums->count * sums->count)
               : 0;
}

/* The slope of log rank on log people, over the inhabited places. */
static bool describe_sizes(wg_context *context, const wg_world *world, wg_facts *facts)
{
    const wg_table *nodes = wg_table_find(world, "node");
    const uint32_t *people = wg_cells(nodes, "people", WG_U32);
    uint64_t *sizes = people ? WG_NEW(context, uint64_t, nodes->rows) : NULL;
    moments sums = {0};
    for (size_t node = 0; sizes && node < nodes->rows; node++)
        sizes[node] = people[node];
    if (!sizes || !wg_sort(context, sizes, NULL, nodes->rows))
        return !wg_failed(context);
    for (size_t rank = 1; rank <= nodes->rows && sizes[nodes->rows - rank]; rank++)
        add_point(&sums, wg_log((double)sizes[nodes->rows - rank]), wg_log((double)rank));
    if (variance(&sums) <= 1e-9)
        return true;
    wg_fact_integer(facts, "greatest_town", (int64_t)sizes[nodes->rows - 1]);
    wg_fact_number(facts, "zipf_exponent",
                   (sums.x * sums.y / sums.count - sums.xy) / sums.count / variance(&sums), 2);
    return true;
}

/* Of the cells' sides between two realms, those with a river on either hand. */
static bool describe_borders(wg_context *context, const wg_world *world, wg_facts *facts)
{
    const uint32_t *realm = wg_layer(world, "realm", WG_U32);
    const float *flow = wg_layer(world, "flow", WG_F32);
    wg_terrain terrain;
    double sides[2] = {0}, wet[2] = {0}; /* within realms, and between them */
    if (!realm || !flow || !wg_layer(world, "height", WG_F32) ||
        !wg_terrain_open(context, world, &terrain))
        return !wg_failed(context);
    for (uint32_t cell = 0; cell < terrain.cells && wg_keep_going(context, cell); cell++) {
        uint32_t around[WG_WAYS];
        if (!realm[cell])
            continue;
        wg_terrain_neighbours(&terrain, cell, around);
        for (int side = 0; side < WG_SIDE_WAYS; side++) {
            bool border = realm[around[side]] != realm[cell];
            sides[border] += realm[around[side]] != 0;
            wet[border] +=
                realm[around[side]] && WG_MAX(flow[cell], flow[around[side]]) >= LEAST_RIVER;
        }
    }
    if (sides[0] > 0 && sides[1] > 0) {
        wg_fact_number(facts, "river_border_percent", 100 * wet[1] / sides[1], 1);
        wg_fact_remark(facts, "by chance, %.1f", 100 * wet[0] / sides[0]);
    }
    return !wg_failed(context);
}

bool wg_describe_realms(wg_context *context, const wg_world *world, wg_facts *facts)
{
    const wg_table *realms = wg_table_find(world, "realm");
    const wg_fix *area = wg_cells(realms, "area", WG_FIX);
    moments sums = {0};
    if (!area || !wg_has_realms(world))
        return true;
    for (size_t row = 0; row < realms->rows; row++)
        if (area[row] > 0)
            add_point(&sums, wg_log((double)area[row]), 0);
    wg_fact_integer(facts, "realms", (int64_t)realms->rows);
    wg_fact_number(facts, "log_area_deviation", sqrt(WG_MAX(variance(&sums), 0)), 2);
    return describe_sizes(context, world, facts) && describe_borders(context, world, facts);
}
