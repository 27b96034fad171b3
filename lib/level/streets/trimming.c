/* Cuts back the streets that end at the water or lead nowhere, and takes up those that cannot be
 * joined to the market. */
#include "level/streets/town.h"
#include "space/grid.h"

static bool label_streets(wg_town *town, uint32_t *network, uint32_t *parts)
{
    const uint8_t is_street[256] = {[WG_USE_STREET] = true};
    size_t cells = wg_cell_count(town->build->world);
    uint8_t *mask = WG_NEW(town->context, uint8_t, cells);
    bool done = mask && wg_grid_translate(town->context, town->use, is_street, cells, mask) &&
                wg_grid_components(town->context, (wg_mask){town->width, town->height, mask},
                                   network, parts);
    wg_release(town->context, mask);
    return done;
}

static void take_up(wg_town *town, size_t cell)
{
    wg_build *build = town->build;
    bool wet = build->flags[cell] & WG_WET;
    town->use[cell] = !wet                                            ? WG_USE_FREE
                      : build->tile[cell] == build->kit->passage.dock ? WG_USE_SEA
                                                                      : WG_USE_RIVER;
    town->street[cell] = 0;
    build->tile[cell] = wet ? build->kit->river.shallow : build->kit->background;
    build->flags[cell] &= WG_WET;
}

/* The point of that part of the network which is nearest to the market. */
static bool find_stray(const wg_town *town, const uint32_t *network, uint32_t part, wg_spot *found)
{
    double least = INFINITY;
    for (size_t i = 0; i < town->points.count; i++) {
        wg_spot at = wg_tile_of(town->points.items[i]);
        if (wg_use_at(town, at) == WG_USE_STREET && network[wg_town_cell(town, at)] == part &&
            !(town->build->flags[wg_town_cell(town, at)] & WG_WET) &&
            wg_pair_apart(town->centre, town->points.items[i]) < least)
            least = wg_pair_apart(town->centre, town->points.items[i]), *found = at;
    }
    return least < INFINITY;
}

bool wg_ends_at_water(const wg_town *town, uint32_t street, wg_spot end)
{
    wg_rect round = wg_rect_round((wg_rect){end.x, end.y, 1, 1}, WG_END_REACH + 1);
    if (wg_is_waterfront(town->streets.items[street - 1].rank) ||
        !wg_has_water_near(town, end, WG_END_REACH))
        return false;
    WG_EACH_TILE (round, x, y) {
        size_t cell = wg_town_cell(town, (wg_spot){x, y});
        if (!wg_on_level(town->build, x, y) ||
            (town->street[cell] && town->street[cell] != street) ||
            (town->building[cell] && wg_class_at(town->build, cell) == WG_FLOOR))
            return false;
    }
    return true;
}

/* Whether there is nothing at all round that end, not even the border that a road leaves by. */
static bool leads_nowhere(const wg_town *town, uint32_t id, wg_spot end)
{
    enum { LEAST_ROAD = 8, STUB = 14 }; /* points: outside a gate; of a lane */
    const wg_street *street = &town->streets.items[id - 1];
    wg_rect round = wg_rect_round((wg_rect){end.x, end.y, 1, 1}, street->width / 2 + 2);
    if (wg_is_waterfront(street->rank) ||
        (town->walled && street->rank == WG_RANK_ROAD && street->count <= LEAST_ROAD))
        return false;
    /* A stub goes right back to the street that it left. */
    uint32_t parent = street->is_cut && street->count < STUB
                          ? town->street[wg_town_cell(town, street->ends[0])]
                          : id;
    WG_EACH_TILE (round, x, y) {
        wg_use use = wg_use_at(town, (wg_spot){x, y});
        uint32_t other = use == WG_USE_STREET ? town->street[wg_cell(town->build, x, y)] : 0;
        if (use != WG_USE_FREE && (!other || (other != id && other != parent) ||
                                   town->build->flags[wg_cell(town->build, x, y)] & WG_BESIDE))
            return false;
    }
    return true;
}

/* Takes up the street's tiles from one end, for as long as that is faulty. */
static void trim_end(wg_town *town, uint32_t id, int end,
                     bool (*is_faulty)(const wg_town *, uint32_t, wg_spot))
{
    enum { MENDED = 8 }; /* points that share tiles with the last */
    wg_street *street = &town->streets.items[id - 1];
    bool trimmed = false;
    for (; street->count > 1 && is_faulty(town, id, street->ends[end]); trimmed = true) {
        wg_spot at = street->ends[end];
        wg_rect round = wg_grown(town->build, (wg_rect){at.x, at.y, 1, 1}, street->width / 2);
        WG_EACH_TILE (round, x, y)
            if (town->street[wg_cell(town->build, x, y)] == id)
                take_up(town, wg_cell(town->build, x, y));
        street->first += !end;
        street->count--;
        street->is_cut = end;
        street->ends[end] =
            wg_tile_of(town->points.items[street->first + (end ? street->count - 1 : 0)]);
    }
    uint32_t count = trimmed && street->count > 1 ? WG_MIN(street->count, MENDED) : 0;
    wg_pave_course(town, id, town->points.items + street->first + (end ? street->count - count : 0),
                   count, street->width);
}

/* Whether nothing stands by that point of a lane, and no other street but near its ends. */
static bool is_idle_at(const wg_town *town, uint32_t id, uint32_t point)
{
    enum { NEAR_END = 6 }; /* points */
    const wg_street *lane = &town->streets.items[id - 1];
    wg_spot at = wg_tile_of(town->points.items[lane->first + point]);
    bool is_near_end = point < NEAR_END || point + NEAR_END >= lane->count;
    wg_rect round = wg_grown(town->build, (wg_rect){at.x, at.y, 1, 1}, 2);
    WG_EACH_TILE (round, x, y) {
        size_t cell = wg_cell(town->build, x, y);
        if (town->use[cell] != WG_USE_FREE &&
            (!town->street[cell] || (town->street[cell] != id && !is_near_end) ||
             town->build->flags[cell] & (WG_BESIDE | WG_WET)))
            return false;
    }
    return true;
}

/* Takes up the lane's tiles round those points, unless the streets would fall apart. */
static bool take_up_stretch(wg_town *town, uint32_t id, const wg_pair *points, size_t count)
{
    WG_ARRAY(uint32_t) cells = {0};
    uint32_t parts = 0;
    for (size_t i = 0; i < count; i++) {
        wg_spot at = wg_tile_of(points[i]);
        wg_rect round = wg_grown(town->build, (wg_rect){at.x, at.y, 1, 1}, 1);
        WG_EACH_TILE (round, x, y) {
            uint32_t cell = (uint32_t)wg_cell(town->build, x, y);
            if (town->street[cell] != id || town->use[cell] != WG_USE_STREET)
                continue;
            town->use[cell] = WG_USE_FREE;
            if (!WG_PUSH(town->context, cells, cell))
                return false;
        }
    }
    if (!label_streets(town, NULL, &parts))
        return false;
    for (size_t i = 0; i < cells.count; i++)
        if (parts == 1)
            take_up(town, cells.items[i]);
        else
            town->use[cells.items[i]] = WG_USE_STREET;
    return true;
}

/* A lane is not kept where it runs a long way through open ground. */
static bool take_up_idle(wg_town *town, uint32_t id)
{
    enum { LEAST_IDLE = 16, CLEAR_OF_WATER = 4 }; /* points; tiles */
    const wg_street *lane = &town->streets.items[id - 1];
    const wg_pair *points = town->points.items + lane->first;
    for (uint32_t probe = LEAST_IDLE / 2; probe < lane->count; probe += LEAST_IDLE / 2) {
        uint32_t first = probe, last = probe;
        if (!is_idle_at(town, id, probe))
            continue;
        while (first > 0 && is_idle_at(town, id, first - 1))
            first--;
        while (last + 1 < lane->count && is_idle_at(town, id, last + 1))
            last++;
        probe = last;
        if (last - first >= LEAST_IDLE &&
            !wg_has_water_near(town, wg_tile_of(points[first]), CLEAR_OF_WATER) &&
            !wg_has_water_near(town, wg_tile_of(points[last]), CLEAR_OF_WATER) &&
            !take_up_stretch(town, id, points + first, last - first + 1))
            return false;
    }
    return true;
}

bool wg_trim_streets(wg_town *town)
{
    for (uint32_t id = (uint32_t)town->streets.count; id > 0; id--) {
        for (int end = 0; end < 2; end++)
            trim_end(town, id, end, leads_nowhere);
        if (town->streets.items[id - 1].rank == WG_RANK_LANE &&
            !(take_up_idle(town, id) && wg_progress(town->context, NULL, 0, 0)))
            return false;
    }
    return wg_progress(town->context, NULL, 0, 0);
}

bool wg_join_streets(wg_town *town)
{
    for (uint32_t id = 1; id <= town->streets.count; id++)
        for (int end = 0; end < 2; end++)
            trim_end(town, id, end, wg_ends_at_water);
    size_t cells = wg_cell_count(town->build->world);
    size_t market = wg_town_cell(town, wg_tile_of(town->centre));
    uint32_t *network = town->build->claim, parts = 0;
    if (town->use[market] != WG_USE_STREET)
        return wg_fail_unlucky(town->build, "the level has no dry ground for a market; raise "
                                            "--size, or lower --sea");
    if (!label_streets(town, NULL, &parts) || (parts > 1 && !label_streets(town, network, &parts)))
        return false;
    for (uint32_t part = 1; parts > 1 && part <= parts; part++) {
        wg_spot from = {0};
        if (part != network[market] && find_stray(town, network, part, &from))
            wg_lay_joining_lane(town, from, network, network[market]);
    }
    if (wg_failed(town->context) || (parts > 1 && !label_streets(town, network, &parts)))
        return false;
    for (size_t cell = 0; parts > 1 && cell < cells; cell++)
        if (network[cell] && network[cell] != network[market])
            take_up(town, cell);
    return true;
}
