/* Splits the land between the streets into blocks.
 *
 * Every few tiles along each street a lane tries to leave it, and runs on until it meets another.
 * It is kept if it has room for a row of plots, back to back with the next, on both sides. All
 * lanes follow one field of directions, so that neighbours bend together. Wide streets are grown
 * first, then lanes, and last the blind alleys that reach into blocks which are still too deep. */
#include "level/streets/town.h"
#include "space/noise.h"

enum { LONGEST = 140, SHORTEST = 7, SHORTEST_BLIND = 9 }; /* tiles */
enum { PROBE_PITCH = 3, NEAR_END = 7 };                   /* tiles */
enum { FIELD_CELL = 8, BRIDGES_APART = 34 };              /* tiles */
#define LONGEST_HOOK 2.6                                  /* plots' depths */

typedef struct tier {
    wg_street_rank rank;
    int width;
    double thick, long_side; /* tiles from a lane to the next, across a block and along it */
    double crosses;          /* percent: of the streets that it meets */
    bool blind;
} tier;

typedef struct grower {
    wg_town *town;
    tier tier;
    uint64_t seed;
    wg_pair across; /* the town's axis */
    int columns;
    float *lean;  /* by cell of the field: the tangent of the lanes' angle to the grid */
    float suburb; /* tiles from a gate within which lanes may be outside the town */
    WG_ARRAY(wg_pair) bridges;
    wg_pair points[LONGEST + 1];
} grower;

typedef struct lane {
    int side;
    uint32_t from, to; /* streets; `to` is 0 if it meets none */
    int count;         /* of points */
    int first;         /* of them that is off the street that it leaves */
    bool bridges;
} lane;

/* Noise, and a swirl that bends the grid round the market. */
static bool measure_field(grower *grow)
{
    const wg_town *town = grow->town;
    wg_random random = wg_town_random(town, "lanes", 0);
    int rows = town->height / FIELD_CELL + 1;
    float crook = town->form == WG_PLANTED ? 0 : (float)wg_random_real(&random, 0.6, 1.1);
    float swirl = town->form == WG_GROWN ? (float)wg_random_real(&random, 0.15, 0.36) : 0;
    wg_pair axis = wg_pair_of_angle(town->axis);
    float tilt =
        town->form == WG_STRUNG && fabs(axis.x) > 0.8 ? (float)(axis.y / axis.x) * 0.6F : 0;
    grow->across = wg_pair_right(axis);
    grow->columns = town->width / FIELD_CELL + 1;
    grow->lean = WG_NEW(town->context, float, (size_t)grow->columns *(size_t)rows);
    for (int cell = 0; grow->lean && crook > 0 && cell < grow->columns * rows; cell++) {
        float x = (float)((cell % grow->columns + 0.5) * FIELD_CELL - town->centre.x);
        float y = (float)((cell / grow->columns + 0.5) * FIELD_CELL - town->centre.y);
        float squared = x * x + y * y + 1, wave = 4 * x * y * (x * x - y * y) / (squared * squared);
        float noise = wg_noise((uint32_t)random.state, x / 44, y / 44, 0.3F);
        grow->lean[cell] = WG_CLAMP(tilt + crook * noise + swirl * wave, -0.48F, 0.48F);
    }
    return grow->lean;
}

static inline bool may_run(const grower *grow, wg_spot at)
{
    const wg_town *town = grow->town;
    if (!wg_rect_holds(town->span, at))
        return false;
    if (town->within[wg_town_cell(town, at)])
        return true;
    for (int i = 0; grow->suburb > 0 && grow->tier.rank == WG_RANK_LANE && i < town->road_count;
         i++) {
        wg_spot gate = wg_spot_on(town->roads[i].gate, town->roads[i].side, (int)grow->suburb / 2);
        int x = at.x - gate.x, y = at.y - gate.y;
        if ((float)(x * x + y * y) < grow->suburb * grow->suburb)
            return true;
    }
    return false;
}

/* Carries the lane straight over the river, if no other bridge is near. */
static bool cross_river(grower *grow, lane *next, wg_spot wet)
{
    const wg_town *town = grow->town;
    wg_pair ends[2], way = wg_pair_of_side(next->side), at = grow->points[next->count - 1];
    if (next->bridges || grow->tier.blind || !wg_is_within(town, wet) ||
        !wg_find_bridge(town, wet, way, ends) || !wg_is_within(town, wg_tile_of(ends[1])) ||
        wg_side_towards(wg_pair_from(ends[0], ends[1])) != next->side)
        return false;
    for (size_t i = 0; i < grow->bridges.count; i++)
        if (wg_pair_apart(grow->bridges.items[i], at) < BRIDGES_APART)
            return false;
    int length = (int)wg_pair_apart(at, ends[1]) - 1;
    if (next->count + length + 2 > LONGEST)
        return false;
    for (int step = 1; step <= length; step++)
        grow->points[next->count++] = wg_pair_on(at, way, step);
    return next->bridges = true;
}

/* Follows the field from points[0] until a street, or until something is in the way. */
static void trace(grower *grow, lane *next, int most)
{
    const wg_town *town = grow->town;
    const unsigned open = 1U << WG_USE_FREE | 1U << WG_USE_STREET;
    wg_pair way = wg_pair_of_side(next->side), aside = wg_pair_right(way);
    ptrdiff_t forward = wg_town_step(town, next->side), right = wg_town_step(town, next->side + 1);
    while (next->count < most) {
        wg_pair at = grow->points[next->count - 1];
        wg_spot tile = wg_tile_of(at);
        float lean = grow->lean[(unsigned)tile.y / FIELD_CELL * (unsigned)grow->columns +
                                (unsigned)tile.x / FIELD_CELL];
        at = wg_pair_on(wg_pair_on(at, way, 1), aside, lean);
        tile = wg_tile_of(at);
        wg_use use = wg_use_at(town, tile);
        if (use == WG_USE_STREET && next->first) {
            next->to = town->street[wg_town_cell(town, tile)];
            grow->points[next->count++] = at;
            return;
        }
        if (use == WG_USE_BORDER)
            return;
        const uint8_t *ahead = town->use + wg_town_cell(town, tile) + forward;
        unsigned uses = 1U << use | 1U << ahead[right] | 1U << ahead[-right];
        if (uses & 1U << WG_USE_RIVER) {
            if (!cross_river(grow, next, wg_spot_on(tile, next->side, 3)))
                return;
            next->first = next->first ? next->first : 1;
            continue;
        }
        if (uses & ~open || !may_run(grow, tile) || (!next->first && next->count > NEAR_END))
            return;
        if (use == WG_USE_FREE && !next->first)
            next->first = next->count;
        grow->points[next->count++] = at;
    }
}

/* Tiles of free ground beside a point, up to `most`. A wall or water asks for half the room, and
 * the streets at a lane's ends for none while it is near them. */
static int room_beside(const grower *grow, const lane *next, int point, int most)
{
    const wg_town *town = grow->town;
    wg_spot middle = wg_tile_of(grow->points[point]);
    uint32_t from = point < next->first + NEAR_END ? next->from : 0;
    uint32_t to = point >= next->count - NEAR_END ? next->to : 0;
    for (int hand = 1; hand <= 3; hand += 2) {
        int side = next->side + hand;
        int steps = 2 + wg_count_free(town, wg_spot_on(middle, side, 2), side, most - 2);
        if (steps >= most)
            continue;
        wg_spot at = wg_spot_on(middle, side, steps);
        uint32_t street =
            wg_use_at(town, at) == WG_USE_STREET ? town->street[wg_town_cell(town, at)] : 0;
        if (!street)
            most = WG_MIN(most, 2 * steps + 2);
        else if (grow->tier.rank == WG_RANK_STREET &&
                 town->streets.items[street - 1].rank == WG_RANK_LANE)
            most = WG_MIN(most, 2 * steps);
        else if (street != from && street != to)
            most = steps;
    }
    return most;
}

/* Blocks are long round the market, or along the one road, and larger further out. */
static int spacing_at(const grower *grow, wg_spot at, int side)
{
    const wg_town *town = grow->town;
    wg_pair radial =
        town->form == WG_GROWN ? wg_pair_from(town->centre, wg_middle_of(at)) : grow->across;
    bool runs_out = (wg_side_towards(radial) + side + (town->form == WG_STRUNG)) % 2 == 0;
    double spacing = runs_out ? grow->tier.long_side : grow->tier.thick;
    if (town->form == WG_PLANTED)
        return (int)spacing;
    uint64_t luck = wg_seed_item(grow->seed, (uint64_t)(at.y / 16 * 4096 + at.x / 16));
    return (int)(spacing * (0.86 + 0.2 * wg_unit_from_bits(luck) + 0.14 * wg_outness(town, at)));
}

/* Says whether the lane has room, or cuts it back to a dead end that has. */
static bool has_room(const grower *grow, lane *next, int spacing, bool may_be_blind)
{
    int probes = 0, crowded = 0, clear = next->count;
    bool pinched = false;
    for (int point = next->first + 2; point < next->count - 2 && !pinched; point += PROBE_PITCH) {
        if (wg_use_at(grow->town, wg_tile_of(grow->points[point])) == WG_USE_RIVER)
            continue;
        int room = room_beside(grow, next, point, spacing);
        probes++;
        crowded += room < spacing * 4 / 5;
        pinched = room < spacing / 2 && point < next->count - NEAR_END;
        if (room < spacing * 4 / 5)
            clear = WG_MIN(clear, point);
    }
    if (next->to && !grow->tier.blind && !pinched && 5 * crowded <= 2 * probes)
        return next->count - next->first >= SHORTEST;
    bool runs_out = !next->to && clear == next->count && !grow->town->walled;
    next->count = WG_MIN(clear, next->count - (runs_out ? 0 : next->to ? 9 : 5));
    next->to = 0;
    return (may_be_blind || runs_out) && !next->bridges &&
           next->count - next->first >= SHORTEST_BLIND &&
           !wg_has_water_near(grow->town, wg_tile_of(grow->points[next->count - 1]), 3);
}

/* A quick look to each side, straight out from the street, which spares most places their tracing.
 * A lane may drift on its way there, and so gain a little room. */
static bool has_lane_near(const grower *grow, const lane *next, int spacing)
{
    enum { DRIFT = 2 }; /* tiles */
    const wg_town *town = grow->town;
    wg_spot ahead = wg_spot_on(wg_tile_of(grow->points[0]), next->side, NEAR_END - 1);
    int reach = grow->tier.rank == WG_RANK_LANE ? spacing - DRIFT : spacing / 2;
    for (int hand = 1; hand <= 3; hand += 2) {
        int steps = wg_count_free(town, ahead, next->side + hand, reach);
        wg_spot at = wg_spot_on(ahead, next->side + hand, steps);
        if (steps < reach && wg_use_at(town, at) == WG_USE_STREET &&
            town->street[wg_town_cell(town, at)] != next->from)
            return true;
    }
    return false;
}

static bool is_worth_tracing(grower *grow, lane *next, int spacing)
{
    if (has_lane_near(grow, next, spacing))
        return false;
    trace(grow, next, NEAR_END + 4);
    return next->bridges || (next->first && !next->to && next->count > next->first + 3 &&
                             room_beside(grow, next, next->first + 3, spacing) >= spacing);
}

/* Paves the points as more of the newest street, or as a new one if `id` is 0. */
static bool pave_lane(grower *grow, const lane *traced, uint32_t id)
{
    wg_town *town = grow->town;
    size_t count = (size_t)traced->count;
    if (id ? !WG_RESERVE(town->context, town->points, town->points.count + count)
           : !wg_add_street(town, grow->tier.rank, grow->tier.width, grow->points, count))
        return false;
    wg_street *street = &town->streets.items[town->streets.count - 1];
    if (id) {
        memcpy(town->points.items + town->points.count, grow->points, count * sizeof(wg_pair));
        town->points.count += count;
        street->count += (uint32_t)count;
    }
    street->ends[1] = wg_tile_of(grow->points[count - 1]);
    wg_pave_course(town, (uint32_t)town->streets.count, grow->points, count, grow->tier.width);
    for (size_t i = 0; traced->bridges && i < count; i += PROBE_PITCH)
        if (wg_has_water_near(town, wg_tile_of(grow->points[i]), 0) &&
            !WG_PUSH(town->context, grow->bridges, grow->points[i]))
            return false;
    return true;
}

/* A dead end turns a corner, if that soon brings it to another street. */
static bool hook_end(grower *grow, wg_pair end, int side, uint32_t id)
{
    lane best = {.count = WG_MIN((int)(LONGEST_HOOK * grow->town->plot_depth), LONGEST)};
    grow->points[0] = end;
    for (int hand = 1; hand <= 3; hand += 2) {
        lane hook = {(side + hand) % 4, id, .count = 1};
        trace(grow, &hook, best.count);
        if (hook.to && hook.to != id && !hook.bridges)
            best = hook;
    }
    if (!best.to)
        return true;
    lane hook = {best.side, id, .count = 1};
    trace(grow, &hook, best.count);
    return pave_lane(grow, &hook, id);
}

/* A lane that crosses a street is the same street on the far side. */
static bool try_lane(grower *grow, wg_pair start, int side, uint32_t from)
{
    wg_town *town = grow->town;
    for (uint32_t id = 0;;) {
        lane next = {side, from, .count = 1};
        wg_spot tile = wg_tile_of(start);
        int spacing = spacing_at(grow, tile, side) * (id ? 3 : 4) / 4;
        grow->points[0] = start;
        if (!is_worth_tracing(grow, &next, spacing))
            return true;
        wg_random random =
            wg_random_from(wg_seed_item(grow->seed, 4 * wg_town_cell(town, tile) + side));
        if (!next.to)
            trace(grow, &next, LONGEST);
        bool may_be_blind = grow->tier.blind || !wg_is_within(town, tile) ||
                            (grow->tier.rank == WG_RANK_LANE && wg_random_chance(&random, 5));
        if (!has_room(grow, &next, spacing, may_be_blind))
            return true;
        if (!pave_lane(grow, &next, id))
            return false;
        id = (uint32_t)town->streets.count;
        start = grow->points[next.count - 1];
        if (!next.to)
            return hook_end(grow, start, side, id);
        from = next.to;
        if (!wg_random_chance(&random, grow->tier.crosses))
            return true;
    }
}

static bool branch_from(grower *grow, uint32_t id)
{
    enum { REACH = 3 }; /* points each way that give a street's direction */
    wg_town *town = grow->town;
    wg_street street = town->streets.items[id - 1];
    int pitch = town->form == WG_PLANTED && grow->tier.crosses >= 100 ? 1 : PROBE_PITCH;
    if (street.rank == WG_RANK_PIER)
        return true;
    for (uint32_t i = REACH; i + REACH < street.count; i += (uint32_t)pitch)
        for (int hand = 1; hand <= 3; hand += 2) {
            const wg_pair *at = town->points.items + street.first + i;
            int side = (wg_side_towards(wg_pair_from(at[-REACH], at[REACH])) + hand) % 4;
            wg_spot tile = wg_tile_of(*at);
            wg_use beside = wg_use_at(town, wg_spot_on(tile, side, street.width + 1));
            if (wg_use_at(town, tile) == WG_USE_STREET && may_run(grow, tile) &&
                !(town->build->flags[wg_town_cell(town, tile)] & WG_WET) &&
                (beside == WG_USE_FREE || beside == WG_USE_RIVER) &&
                !try_lane(grow, wg_middle_of(tile), side, id))
                return false;
        }
    return wg_progress(town->context, NULL, 0, 0);
}

static bool grow_tier(grower *grow, tier own)
{
    grow->tier = own;
    for (uint32_t id = 1; id <= grow->town->streets.count; id++)
        if (!branch_from(grow, id))
            return false;
    return true;
}

bool wg_grow_side_streets(wg_town *town)
{
    enum { LEAST_FOR_STREETS = 50 }; /* tiles of radius */
    grower *grow = WG_NEW(town->context, grower, 1);
    if (!grow)
        return false;
    *grow = (grower){town, .seed = wg_seed_name(town->build->seed, "lane")};
    grow->suburb = town->walled && town->radius > 50 ? (float)town->radius * 0.16F + 7 : 0;
    for (int i = 0; i < town->road_count; i++)
        for (size_t point = 0; point < town->roads[i].course.count; point += PROBE_PITCH) {
            wg_pair at = town->roads[i].course.items[point];
            if (wg_has_water_near(town, wg_tile_of(at), 0) &&
                !WG_PUSH(town->context, grow->bridges, at))
                return false;
        }
    bool planted = town->form == WG_PLANTED;
    double thick = 2 * town->plot_depth;
    return measure_field(grow) &&
           (town->radius < LEAST_FOR_STREETS ||
            grow_tier(grow, (tier){WG_RANK_STREET, 3, 2 * thick + 4, 2 * thick + 12,
                                   planted ? 100 : 60})) &&
           grow_tier(grow, (tier){WG_RANK_LANE, 2 + planted, thick + planted, thick * 1.2,
                                  planted ? 100 : 30}) &&
           grow_tier(grow, (tier){WG_RANK_LANE, 2, thick * 0.8, thick * 0.8, 30}) &&
           grow_tier(grow, (tier){WG_RANK_LANE, 2, thick * 0.72, thick * 0.72, 0, true});
}
