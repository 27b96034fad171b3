/* What wgen-tiles promises of a town, and its statistics. */
#include "base/source.h"
#include "check/level.h"
#include "space/grid.h"
#include "world/town.h"

#include <stdlib.h>
#include <string.h>

typedef struct town_view {
    const wg_world *world;
    wg_tilemap map;
    const uint32_t *building, *street;
    uint8_t *mask;
    uint32_t *region;
} town_view;

static bool open_town(wg_context *context, const wg_world *world, town_view *town)
{
    *town = (town_view){world};
    town->building = wg_layer_need(context, world, "building", WG_U32, "wgen-tiles --kit town");
    town->street = wg_layer_need(context, world, "street", WG_U32, "wgen-tiles --kit town");
    town->mask = WG_NEW(context, uint8_t, wg_cell_count(world));
    town->region = WG_NEW(context, uint32_t, wg_cell_count(world));
    if (wg_failed(context) || !wg_tilemap_open(context, world, &town->map))
        return false;
    for (size_t cell = 0, cells = wg_cell_count(world); cell < cells; cell++)
        town->mask[cell] = town->map.class_of[town->map.tile[cell]] == WG_FLOOR;
    return true;
}

static bool find_regions(wg_context *context, town_view *town, uint32_t *count)
{
    return wg_grid_components(context, (wg_mask){town->map.width, town->map.height, town->mask},
                              town->region, count);
}

static bool is_on_map(const town_view *town, int64_t x, int64_t y)
{
    return x >= 0 && y >= 0 && x < town->map.width && y < town->map.height;
}

static size_t cell_of(const town_view *town, int64_t x, int64_t y)
{
    return (size_t)y * (size_t)town->map.width + (size_t)x;
}

#define PLACE(town, cell) (cell) % (size_t)(town).map.width, (cell) / (size_t)(town).map.width

/* The region that a walker starts in, which must hold every exit too. */
static bool find_home(wg_context *context, const town_view *town, uint32_t *home)
{
    const wg_str *slot = wg_level_cells(context, town->world, "mark", "slot", WG_STR);
    wg_level_spots marks, exits = {0};
    if (!slot || !wg_level_spots_open(context, town->world, "mark", &marks) ||
        (wg_table_find(town->world, "exit") &&
         !wg_level_spots_open(context, town->world, "exit", &exits)))
        return false;
    *home = 0;
    for (size_t i = 0; i < marks.count; i++)
        if (slot[i] == wg_find_text(town->world, "start"))
            *home = town->region[cell_of(town, marks.x[i], marks.y[i])];
    for (size_t i = 0; i < exits.count; i++)
        if (town->region[cell_of(town, exits.x[i], exits.y[i])] != *home)
            return wg_broken(context, "nobody can walk from the exit at %d,%d to the start",
                             exits.x[i], exits.y[i]);
    return *home || wg_broken(context, "there is no start on a floor");
}

static bool verify_buildings(wg_context *context, const wg_subject *subject)
{
    const uint32_t *id = wg_level_cells(context, subject->world, "building", "id", WG_U32);
    const uint32_t *door = wg_level_cells(context, subject->world, "building", "door", WG_U32);
    const wg_table *table = wg_table_find(subject->world, "building");
    size_t cells = wg_cell_count(subject->world), floor = 0;
    town_view town;
    wg_id_index index;
    uint32_t count, home;
    if (!id || !door || !open_town(context, subject->world, &town) ||
        !wg_id_index_build(context, table, &index) || !find_regions(context, &town, &count) ||
        !find_home(context, &town, &home))
        return false;
    for (size_t row = 0; row < table->rows; row++)
        if (door[row] >= cells || town.region[door[row]] != home)
            return wg_broken(context, "nobody can walk to the door of building %u, at %zu,%zu",
                             id[row], PLACE(town, door[row]));
    for (size_t cell = 0; cell < cells; cell++) {
        if (!town.building[cell])
            continue;
        if (wg_id_row(&index, town.building[cell]) == WG_NONE)
            return wg_broken(context, "building %u, at %zu,%zu, is not in the table",
                             town.building[cell], PLACE(town, cell));
        if (town.mask[cell] && town.region[cell] != home)
            return wg_broken(context, "nobody can walk to the room of building %u at %zu,%zu",
                             town.building[cell], PLACE(town, cell));
        floor += town.mask[cell];
    }
    return wg_held(subject, "%zu buildings, with %zu tiles of floor", table->rows, floor);
}

/* The market is the first street. */
static bool find_market(const wg_world *world, wg_pair *market)
{
    const wg_table *table = wg_table_find(world, "street");
    const int32_t *x = wg_cells(table, "ax", WG_I32), *y = wg_cells(table, "ay", WG_I32);
    if (x && y && table->rows)
        *market = (wg_pair){x[0] + 0.5, y[0] + 0.5};
    return x && y && table->rows;
}

static bool verify_rampart(wg_context *context, const wg_subject *subject)
{
    enum { INSIDE = 1, OUTSIDE = 2 };
    const uint32_t *width = wg_level_cells(context, subject->world, "gateway", "width", WG_U32);
    const uint32_t *height = wg_level_cells(context, subject->world, "gateway", "height", WG_U32);
    wg_level_spots gates;
    town_view town;
    wg_pair market;
    uint32_t count;
    if (!width || !height || !wg_level_spots_open(context, subject->world, "gateway", &gates) ||
        !open_town(context, subject->world, &town))
        return false;
    if (!gates.count || !find_market(subject->world, &market))
        return wg_broken(context, "the town has no gateway, or no market");
    for (size_t i = 0; i < gates.count; i++) {
        if (!is_on_map(&town, gates.x[i] - 1, gates.y[i] - 1) ||
            !is_on_map(&town, (int64_t)gates.x[i] + width[i], (int64_t)gates.y[i] + height[i]))
            return wg_broken(context, "the gateway at %d,%d reaches the border", gates.x[i],
                             gates.y[i]);
        for (uint32_t row = 0; row < height[i]; row++)
            memset(town.mask + cell_of(&town, gates.x[i], gates.y[i] + row), 0, width[i]);
    }
    uint8_t *sides =
        find_regions(context, &town, &count) ? WG_NEW(context, uint8_t, (size_t)count + 1) : NULL;
    for (size_t i = 0; sides && i < 2 * gates.count; i++) {
        int x = gates.x[i / 2], y = gates.y[i / 2], across = (int)width[i / 2],
            down = (int)height[i / 2];
        bool upright = down > across, is_after = i % 2;
        uint32_t region =
            town.region[upright ? cell_of(&town, is_after ? x + across : x - 1, y + down / 2)
                                : cell_of(&town, x + across / 2, is_after ? y + down : y - 1)];
        sides[region] |= (upright ? market.x > x : market.y > y) == is_after ? INSIDE : OUTSIDE;
        if (!region)
            return wg_broken(context, "the gateway at %d,%d is blocked", x, y);
        if (sides[region] == (INSIDE | OUTSIDE))
            return wg_broken(context,
                             "with the gates shut, a walker can still get from one side of the "
                             "wall to the other, as at %d,%d",
                             x, y);
    }
    return sides && wg_held(subject, "closed but for %zu gates", gates.count);
}

/* With water beside it, and nothing to lead to: no other street, no building and no way out. */
static bool ends_at_water(const town_view *town, uint32_t street, int x, int y)
{
    bool is_wet = false;
    for (int down = -WG_END_REACH - 1; down <= WG_END_REACH + 1; down++)
        for (int across = -WG_END_REACH - 1; across <= WG_END_REACH + 1; across++) {
            if (!is_on_map(town, x + across, y + down))
                return false;
            size_t cell = cell_of(town, x + across, y + down);
            if ((town->street[cell] && town->street[cell] != street) ||
                (town->building[cell] && town->mask[cell]))
                return false;
            is_wet |= WG_MAX(abs(across), abs(down)) <= WG_END_REACH &&
                      wg_is_wet(town->map.class_of[town->map.tile[cell]]);
        }
    return is_wet;
}

static bool ends_are_dry(wg_context *context, const town_view *town, const uint32_t *id)
{
    static const char *const names[2][2] = {{"ax", "ay"}, {"bx", "by"}};
    const wg_world *world = town->world;
    const wg_str *rank = wg_level_cells(context, world, "street", "rank", WG_STR);
    for (int end = 0; rank && end < 2; end++) {
        const int32_t *x = wg_level_cells(context, world, "street", names[end][0], WG_I32);
        const int32_t *y = wg_level_cells(context, world, "street", names[end][1], WG_I32);
        for (size_t row = 0, rows = wg_table_find(world, "street")->rows; x && y && row < rows;
             row++) {
            int kind = wg_find_word(wg_street_ranks, wg_text(world, rank[row]));
            if (!is_on_map(town, x[row], y[row]))
                return wg_broken(context, "street %u ends off the grid", id[row]);
            if (!wg_is_waterfront(kind) && ends_at_water(town, id[row], x[row], y[row]))
                return wg_broken(context, "street %u ends in the water, at %d,%d", id[row], x[row],
                                 y[row]);
        }
    }
    return !wg_failed(context);
}

static bool verify_streets(wg_context *context, const wg_subject *subject)
{
    const uint32_t *id = wg_level_cells(context, subject->world, "street", "id", WG_U32);
    const wg_table *table = wg_table_find(subject->world, "street");
    size_t cells = wg_cell_count(subject->world);
    town_view town;
    wg_id_index index;
    uint32_t count;
    if (!id || !open_town(context, subject->world, &town) ||
        !wg_id_index_build(context, table, &index) || !ends_are_dry(context, &town, id))
        return false;
    for (size_t cell = 0; cell < cells; cell++) {
        uint32_t street = town.street[cell];
        town.mask[cell] = street != 0;
        if (street && wg_id_row(&index, street) == WG_NONE)
            return wg_broken(context, "street %u, at %zu,%zu, is not in the table", street,
                             PLACE(town, cell));
        if (street && wg_is_wet(town.map.class_of[town.map.tile[cell]]))
            return wg_broken(context, "street %u is under water at %zu,%zu", street,
                             PLACE(town, cell));
    }
    if (!find_regions(context, &town, &count))
        return false;
    for (size_t cell = 0; count > 1 && cell < cells; cell++)
        if (town.region[cell] > 1)
            return wg_broken(context, "street %u, at %zu,%zu, is apart from the others",
                             town.street[cell], PLACE(town, cell));
    return wg_held(subject, "%zu streets", table->rows);
}

/* Percent of the inner town's land that has a building on it. */
static double inner_built(const town_view *town, wg_pair market)
{
    enum { MOST_CORNERS = 1024 };
    const wg_table *table = wg_table_find(town->world, "boundary");
    const wg_fix *xs = wg_cells(table, "x", WG_FIX), *ys = wg_cells(table, "y", WG_FIX);
    size_t land = 0, built = 0, corners = xs && ys && table->rows <= MOST_CORNERS ? table->rows : 0;
    for (int y = 0; y < town->map.height; y++) {
        uint8_t *flips = memset(town->mask, 0, (size_t)town->map.width);
        double line = market.y + (y + 0.51 - market.y) / WG_INNER_TOWN;
        for (size_t i = 0, last = corners - 1; i < corners; last = i++) {
            wg_pair a = {wg_fix_to_double(xs[last]), wg_fix_to_double(ys[last])};
            wg_pair b = {wg_fix_to_double(xs[i]), wg_fix_to_double(ys[i])};
            if ((a.y < line) == (b.y < line))
                continue;
            double x = market.x +
                       (a.x + (b.x - a.x) * (line - a.y) / (b.y - a.y) - market.x) * WG_INNER_TOWN;
            flips[(int)WG_CLAMP(x + 0.5, 0, town->map.width - 1)] ^= 1;
        }
        for (int x = 0, inside = 0; x < town->map.width; x++) {
            size_t cell = cell_of(town, x, y);
            inside ^= flips[x];
            land += inside && !wg_is_wet(town->map.class_of[town->map.tile[cell]]);
            built += inside && town->building[cell];
        }
    }
    return 100.0 * (double)built / (double)WG_MAX(land, 1);
}

static bool opens_on_street(const town_view *town, uint32_t door)
{
    int x = (int)(door % (uint32_t)town->map.width), y = (int)(door / (uint32_t)town->map.width);
    const int steps[][2] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    for (size_t i = 0; i < WG_COUNT(steps); i++)
        if (is_on_map(town, x + steps[i][0], y + steps[i][1]) &&
            town->street[cell_of(town, x + steps[i][0], y + steps[i][1])])
            return true;
    return false;
}

static bool describe(wg_context *context, const wg_world *world, wg_facts *facts)
{
    enum { MOST_DEPTH_TO_FRONT = 10 };
    const wg_table *table = wg_table_find(world, "building");
    const uint32_t *door = wg_cells(table, "door", WG_U32),
                   *front = wg_cells(table, "front", WG_U32),
                   *depth = wg_cells(table, "depth", WG_U32);
    size_t on_street = 0, plots = 0, narrow = 0;
    town_view town;
    wg_pair market;
    if (!wg_is_town(world) || !wg_layer(world, "street", WG_U32) || !wg_has_tiles(world) || !door ||
        !front || !depth || !find_market(world, &market))
        return true;
    if (!open_town(context, world, &town))
        return false;
    for (size_t row = 0; row < table->rows; row++) {
        on_street += door[row] < wg_cell_count(world) && opens_on_street(&town, door[row]);
        plots += front[row] > 0;
        narrow += front[row] > 0 && depth[row] >= WG_DEPTH_TO_FRONT * (uint64_t)front[row] &&
                  depth[row] <= MOST_DEPTH_TO_FRONT * (uint64_t)front[row];
    }
    double each = 100.0 / (double)WG_MAX(table->rows, 1);
    wg_fact_integer(facts, "buildings", (int64_t)table->rows);
    wg_fact_integer(facts, "streets", (int64_t)wg_table_find(world, "street")->rows);
    wg_fact_number(facts, "inner_built_percent", inner_built(&town, market), 1);
    wg_fact_number(facts, "on_street_percent", each * (double)on_street, 1);
    wg_fact_number(facts, "deep_plots_percent", 100.0 * (double)narrow / (double)WG_MAX(plots, 1),
                   1);
    return true;
}

static const wg_check checks[] = {
    {"buildings", "every room of a town can be reached on foot from the start and each exit",
     verify_buildings},
    {"rampart", "a town's wall is closed but for its gates", verify_rampart},
    {"streets", "a town's streets are one network, and none ends in the water", verify_streets},
    {0},
};

const wg_family wg_town_family = {checks, describe};
