/* The town's outline, and the wall on it, with its gates and towers.
 *
 * The wall is one unbroken stroke, which stops only where it is well out to sea. Its gateways are
 * cut last, and a tower opens only inwards, so there is no other way through. */
#include "level/streets/town.h"

enum { TOWER_SIDE = 5, GATE_HALF = 4, TOWERS_APART = 9, INTO_SEA = 3 }; /* tiles */
enum { GRILLE_SLACK = 3 };   /* tiles that the wall's own thickness adds to a crossing */
enum { LONGEST_MOLES = 20 }; /* tiles: the two ends of the wall that stand in the sea */
#define MOST_OBLIQUE 1.5     /* a crossing's length, against the river's width */
enum { FINE_TURN = 3 /* degrees */ };

typedef struct landmark {
    double bearing;
    const wg_road *road; /* NULL for a corner of a planted town */
} landmark;

static wg_pair outline_at(const wg_town *town, double bearing)
{
    wg_pair way = wg_pair_of_angle(bearing);
    return wg_pair_on(town->centre, way, wg_outline_reach(town, way));
}

static wg_pair gate_post(const wg_road *road, int hand)
{
    return wg_middle_of(wg_spot_on(road->gate, road->side + 1, hand * GATE_HALF));
}

/* The bearing in that quarter at which the outline's box has its corner. */
static double corner_bearing(const wg_town *town, int quarter)
{
    double first = wg_outline_reach(town, wg_pair_of_side(quarter));
    double second = wg_outline_reach(town, wg_pair_of_side(quarter + 1));
    return 90 * quarter + wg_atan2(second, first) / WG_DEGREE;
}

static size_t list_landmarks(const wg_town *town, landmark *marks)
{
    size_t count = 0;
    for (int i = 0; town->walled && i < town->road_count; i++)
        marks[count++] = (landmark){fmod(town->roads[i].bearing + 720, 360), &town->roads[i]};
    for (int quarter = 0; town->form == WG_PLANTED && quarter < 4; quarter++) {
        wg_pair corner = outline_at(town, corner_bearing(town, quarter));
        bool clear = true;
        for (size_t i = 0; i < count; i++)
            clear &= !marks[i].road ||
                     wg_pair_apart(corner, wg_middle_of(marks[i].road->gate)) > 2 * GATE_HALF;
        if (clear)
            marks[count++] = (landmark){corner_bearing(town, quarter)};
    }
    if (!count)
        marks[count++] = (landmark){0};
    for (size_t i = 1; i < count; i++)
        for (size_t j = i; j > 0 && marks[j].bearing < marks[j - 1].bearing; j--) {
            landmark moved = marks[j];
            marks[j] = marks[j - 1], marks[j - 1] = moved;
        }
    return count;
}

/* A side that is nearly along a row or a column is put on it. */
static bool add_corner(wg_town *town, wg_pair at)
{
    at = wg_middle_of(wg_tile_of(at));
    if (town->outline.count) {
        wg_pair last = town->outline.items[town->outline.count - 1], run = wg_pair_from(last, at);
        at.x = fabs(run.x) < 0.22 * fabs(run.y) ? last.x : at.x;
        at.y = fabs(run.y) < 0.22 * fabs(run.x) ? last.y : at.y;
    }
    return WG_PUSH(town->context, town->outline, at);
}

/* Corners at even distances along the outline, between two bearings. */
static bool add_corners(wg_town *town, double from, double to)
{
    int steps = (int)((to - from) / FINE_TURN) + 1;
    double pitch = WG_CLAMP(14 + town->radius / 8, 14, 32), length = 0, walked = 0;
    wg_pair last = outline_at(town, from);
    for (int pass = 0, corners = 0, next = 1; pass < 2; pass++, last = outline_at(town, from)) {
        for (int step = 1; step <= steps; step++) {
            wg_pair at = outline_at(town, from + (to - from) * step / steps);
            *(pass ? &walked : &length) += wg_pair_apart(last, at);
            last = at;
            if (next < corners && walked >= length * next / corners) {
                next++;
                if (!add_corner(town, at))
                    return false;
            }
        }
        corners = WG_MAX((int)(length / pitch + 0.4), (int)((to - from) / 65) + 1);
    }
    return true;
}

static void fill_outline(wg_town *town)
{
    enum { MOST_CROSSINGS = 32 };
    const wg_pair *corners = town->outline.items;
    for (int y = 1; y < town->height - 1; y++) {
        int crossing[MOST_CROSSINGS], count = 0;
        for (size_t i = 0; i < town->outline.count && count < MOST_CROSSINGS; i++) {
            wg_pair a = corners[i], b = corners[i + 1 < town->outline.count ? i + 1 : 0];
            if ((a.y < y + 0.6) == (b.y < y + 0.6))
                continue;
            int x = (int)(a.x + (b.x - a.x) * (y + 0.6 - a.y) / (b.y - a.y) + 0.4), place = count++;
            for (; place > 0 && crossing[place - 1] > x; place--)
                crossing[place] = crossing[place - 1];
            crossing[place] = x;
        }
        for (int i = 0; i + 1 < count; i += 2) {
            int first = WG_MAX(crossing[i], 1), end = WG_MIN(crossing[i + 1], town->width - 1);
            if (first < end)
                memset(town->within + wg_cell(town->build, first, y), true, (size_t)(end - first));
        }
    }
}

bool wg_draw_outline(wg_town *town)
{
    landmark marks[WG_MAX_ROADS + 4];
    size_t count = list_landmarks(town, marks);
    for (size_t i = 0; i < count; i++) {
        const wg_road *road = marks[i].road;
        double next = i + 1 < count ? marks[i + 1].bearing : marks[0].bearing + 360;
        if (road ? !WG_PUSH(town->context, town->outline, gate_post(road, -1)) ||
                       !WG_PUSH(town->context, town->outline, gate_post(road, 1))
                 : !add_corner(town, outline_at(town, marks[i].bearing)))
            return false;
        if (!add_corners(town, marks[i].bearing, next))
            return false;
    }
    fill_outline(town);
    return true;
}

static bool is_offshore(const wg_town *town, wg_spot at)
{
    return !(wg_uses_in(town, wg_rect_round((wg_rect){at.x, at.y, 1, 1}, INTO_SEA)) &
             (1U << WG_USE_FREE | 1U << WG_USE_RIVER));
}

static wg_rect brush_at(wg_pair at)
{
    wg_spot corner = wg_tile_of((wg_pair){at.x - 0.6, at.y - 0.6});
    return (wg_rect){corner.x, corner.y, 2, 2};
}

static void raise_at(wg_town *town, wg_pair at)
{
    wg_rect brush = brush_at(at);
    WG_EACH_TILE (brush, x, y) {
        wg_use use = wg_use_at(town, (wg_spot){x, y});
        if (use == WG_USE_FREE || wg_is_water_use(use))
            wg_allot(town, (wg_spot){x, y}, WG_USE_RAMPART,
                     use == WG_USE_RIVER ? town->wall->lot->grille : town->wall->lot->wall);
    }
}

static bool raise_tower(wg_town *town, wg_spot middle, int apart)
{
    wg_rect rect = wg_rect_round((wg_rect){middle.x, middle.y, 1, 1}, TOWER_SIDE / 2);
    wg_random random = wg_town_random(town, "tower", 0);
    const wg_piece *piece = wg_draw_part(town, WG_AS_TOWER, wg_random_bits(&random));
    unsigned uses = wg_uses_in(town, rect);
    if (!piece || !wg_kind_is_left(town, piece) ||
        uses & (1U << WG_USE_BORDER | 1U << WG_USE_BUILT) || wg_has_water_near(town, middle, 0))
        return true;
    for (size_t i = 0; i < town->houses.count; i++)
        if (wg_pair_apart(wg_middle_of(town->houses.items[i].plot.origin),
                          (wg_pair){rect.left + 0.5, rect.top + 0.5}) < apart)
            return true;
    WG_EACH_TILE (rect, x, y)
        wg_allot(town, (wg_spot){x, y}, WG_USE_BUILT, piece->lot->wall);
    wg_house tower = {piece,
                      {{rect.left, rect.top}, 3, TOWER_SIDE, TOWER_SIDE},
                      wg_seed_item(random.state, wg_town_cell(town, middle))};
    return wg_add_house(town, tower, 1U << WG_USE_BUILT);
}

/* Notes where the wall meets the water, for a tower on each bank. */
static bool raise_side(wg_town *town, wg_pair from, wg_pair to, wg_trail *wall, wg_trail *banks)
{
    int steps = (int)(2 * wg_pair_apart(from, to)) + 1;
    wg_pair way = wg_pair_towards(from, to), run = wg_pair_from(from, to);
    bool was_wet = wg_is_water_use(wg_use_at(town, wg_tile_of(from)));
    for (int step = 0; step <= steps; step++) {
        wg_pair at = wg_pair_on(from, run, (double)step / steps);
        wg_use use = wg_use_at(town, wg_tile_of(at));
        if (wg_is_water_use(use) != was_wet &&
            !WG_PUSH(town->context, *banks, wg_pair_on(at, way, was_wet ? 1.5 : -2)))
            return false;
        was_wet = wg_is_water_use(use);
        if ((use != WG_USE_SEA || !is_offshore(town, wg_tile_of(at))) &&
            !WG_PUSH(town->context, *wall, at))
            return false;
    }
    return true;
}

static void cut_gateway(wg_town *town, wg_road *road)
{
    wg_spot left = wg_spot_on(road->gate, road->side + 3, 1);
    wg_spot right = wg_spot_on(road->gate, road->side + 1, 1);
    wg_rect way = wg_rect_between(wg_spot_on(left, road->side, GATE_HALF),
                                  wg_spot_on(right, road->side + 2, GATE_HALF));
    WG_EACH_TILE (way, x, y)
        if (wg_use_at(town, (wg_spot){x, y}) == WG_USE_RAMPART)
            wg_set_free(town, (wg_spot){x, y});
    road->gateway = wg_rect_between(left, right);
}

/* In tiles, for which the wall stands in water of that use. Its points are half a tile apart. */
static double longest_wet(const wg_town *town, const wg_trail *wall, wg_use use)
{
    size_t wet = 0, longest = 0;
    for (size_t i = 0; i < wall->count || (wet && i < 2 * wall->count); i++) {
        wet = wg_uses_in(town, brush_at(wall->items[i % wall->count])) & 1U << use ? wet + 1 : 0;
        longest = WG_MAX(longest, wet);
    }
    return (double)longest / 2;
}

/* The wall must cross the river and run out to sea, and not go along either. */
static bool check_crossings(const wg_town *town, const wg_trail *wall)
{
    if (town->build->packing)
        return true;
    if (town->river.count &&
        longest_wet(town, wall, WG_USE_RIVER) > 2 * town->river_half * MOST_OBLIQUE + GRILLE_SLACK)
        return wg_fail_unlucky(town->build, "the town's wall runs along its river");
    return !town->shore || longest_wet(town, wall, WG_USE_SEA) <= LONGEST_MOLES ||
           wg_fail_unlucky(town->build, "the town's wall runs along its shore");
}

bool wg_raise_rampart(wg_town *town)
{
    wg_trail wall = {0}, banks = {0};
    size_t count = town->outline.count;
    for (size_t i = 0; i < count; i++)
        if (!raise_side(town, town->outline.items[i], town->outline.items[(i + 1) % count], &wall,
                        &banks))
            return false;
    if (!check_crossings(town, &wall))
        return false;
    for (size_t i = 0; i < wall.count; i++)
        raise_at(town, wall.items[i]);
    for (int i = 0; i < town->road_count; i++) {
        cut_gateway(town, &town->roads[i]);
        for (int hand = -1; hand <= 1; hand += 2)
            if (!raise_tower(town, wg_tile_of(gate_post(&town->roads[i], hand)), 0))
                return false;
    }
    for (size_t i = 0; i < banks.count; i++)
        if (!raise_tower(town, wg_tile_of(banks.items[i]), TOWER_SIDE + 2))
            return false;
    for (size_t i = 0; i < count; i++)
        if (!raise_tower(town, wg_tile_of(town->outline.items[i]), TOWERS_APART))
            return false;
    wg_rect bounds = {0};
    for (size_t i = 0; i < wall.count; i++) {
        wg_spot at = wg_tile_of(wall.items[i]);
        wg_rect round = wg_grown(town->build, (wg_rect){at.x, at.y, 1, 1}, 2);
        bounds = i ? wg_rect_joined(bounds, round) : round;
    }
    wg_plot plot = {{bounds.left, bounds.top}, 3, bounds.width, bounds.height};
    return wg_add_house(town, (wg_house){town->wall, plot}, 1U << WG_USE_RAMPART);
}

/* Whether the tile is a street inside the wall, or a step from one. */
static bool leads_inside(const wg_town *town, wg_spot step, int side, uint32_t *street)
{
    wg_spot at = wg_use_at(town, step) == WG_USE_FREE ? wg_spot_on(step, side, 1) : step;
    if (wg_use_at(town, at) != WG_USE_STREET || !wg_is_within(town, step) ||
        !wg_is_within(town, at))
        return false;
    *street = town->street[wg_town_cell(town, at)];
    return town->streets.items[*street - 1].rank != WG_RANK_ROAD &&
           town->streets.items[*street - 1].rank != WG_RANK_MAIN;
}

static void open_tower(wg_town *town, wg_house *tower)
{
    static const int columns[] = {2, 1, 3};
    wg_spot middle = wg_plot_tile(&tower->plot, TOWER_SIDE / 2, TOWER_SIDE / 2);
    for (size_t i = 0; i < 4 * WG_COUNT(columns); i++) {
        int side = (int)i % 4;
        uint32_t street;
        wg_plot plot = {wg_spot_on(wg_spot_on(middle, side, 2), side + 3, 2), side, TOWER_SIDE,
                        TOWER_SIDE};
        wg_spot step = wg_plot_tile(&plot, columns[i / 4], -1);
        if (!leads_inside(town, step, side, &street))
            continue;
        if (wg_use_at(town, step) == WG_USE_FREE)
            wg_pave_tile(town, street, step);
        tower->street = street;
        tower->plot = plot;
        tower->door = wg_plot_tile(&plot, columns[i / 4], 0);
        tower->id = ++town->buildings;
        town->wanted++; /* nobody lives there */
        return;
    }
}

/* A tower that no street comes near stays solid. */
bool wg_open_towers(wg_town *town)
{
    for (size_t i = 0; i < town->houses.count; i++)
        if (town->houses.items[i].piece->lot->part == WG_AS_TOWER)
            open_tower(town, &town->houses.items[i]);
    for (int i = 0; town->walled && i < town->road_count; i++)
        WG_EACH_TILE (town->roads[i].gateway, x, y)
            if (wg_use_at(town, (wg_spot){x, y}) == WG_USE_STREET)
                town->build->tile[wg_cell(town->build, x, y)] = town->build->kit->gate;
    return true;
}
