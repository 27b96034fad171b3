/* The market, the main roads that meet at it, and the streets that ring it. */
#include "level/streets/town.h"

enum { GATE_RUN = 4 };               /* tiles of straight road on each side of a gate */
enum { GATE_CLEAR = 8 };             /* tiles between a gate and any water */
enum { NARROWEST_MAIN = 2 };         /* tiles */
enum { GATES_APART = 22 };           /* tiles */
enum { RING_PITCH = 62 };            /* tiles between the rings of a large town */
enum { LEAST_FOR_FOUR_ROADS = 200 }; /* people */
#define RING_INSET 4.0               /* tiles from the wall to the street behind it */

typedef struct walker {
    const wg_town *town;
    wg_trail *course;
    wg_pair heading;
    wg_random random;
} walker;

static wg_pair here(const walker *walk)
{
    return walk->course->items[walk->course->count - 1];
}

static bool curve_to(walker *walk, wg_pair to, wg_pair in)
{
    wg_pair out = walk->heading;
    walk->heading = in;
    return wg_add_curve(walk->town->context, walk->course, out, to, in);
}

/* In bends of about a block each. A road keeps near to the rows or the columns where it can, since
 * houses line it best there. */
static bool wander_to(walker *walk, wg_pair to, wg_pair in)
{
    enum { BEND = 26 };
    wg_pair from = here(walk), way = wg_pair_towards(from, to);
    double length = wg_pair_apart(from, to);
    int bends = walk->town->form == WG_PLANTED && wg_outness(walk->town, wg_tile_of(to)) < 1
                    ? 1
                    : (int)(length / BEND) + 1;
    for (int bend = 1; bend < bends; bend++) {
        double aside = wg_random_real(&walk->random, -0.13, 0.13) * length / bends;
        wg_pair at =
            wg_pair_on(wg_pair_on(from, way, length * bend / bends), wg_pair_right(way), aside);
        wg_pair square = wg_pair_on(way, wg_pair_of_side(wg_side_towards(way)), 0.7);
        if (!curve_to(walk, at, wg_pair_towards((wg_pair){0, 0}, square)))
            return false;
    }
    return curve_to(walk, to, in);
}

/* The first of the course's points from `first` on that has the water under it, or its count. */
static size_t first_wet(const walker *walk, size_t first, int reach)
{
    while (first < walk->course->count &&
           !wg_has_water_near(walk->town, wg_tile_of(walk->course->items[first]), reach))
        first++;
    return first;
}

/* Goes there over a bridge, if the river is in the way. `dry` says whether it got there. */
static bool go_to(walker *walk, wg_pair to, wg_pair in, bool *dry)
{
    walker before = *walk;
    size_t first = walk->course->count;
    wg_pair ends[2];
    if (!wander_to(walk, to, in))
        return false;
    size_t wet = first_wet(walk, first, 0), end = wet;
    *dry = first_wet(walk, first, 2) == walk->course->count;
    while (end < walk->course->count &&
           wg_use_at(walk->town, wg_tile_of(walk->course->items[end])) == WG_USE_RIVER)
        end++;
    if (end == wet || !wg_find_bridge(walk->town, wg_tile_of(walk->course->items[(wet + end) / 2]),
                                      wg_pair_towards(walk->course->items[first - 1], to), ends))
        return true;
    wg_pair across = wg_pair_towards(ends[0], ends[1]);
    *walk = before;
    walk->course->count = first;
    if (!wander_to(walk, ends[0], across))
        return false;
    bool near_bank = first_wet(walk, first, 1) == walk->course->count;
    if (!curve_to(walk, ends[1], across))
        return false;
    first = walk->course->count;
    if (!wander_to(walk, to, in))
        return false;
    *dry = near_bank && first_wet(walk, first, 1) == walk->course->count;
    return true;
}

/* A road of a town that stands alone runs to the border. Another stops where the building does,
 * and an exit's road joins it there. */
static wg_rect road_box(const wg_town *town)
{
    return town->build->params->brief ? wg_rect_round(town->span, -2)
                                      : wg_rect_round(wg_whole_level(town->build), -1);
}

static bool lead_out(walker *walk, wg_pair way)
{
    const wg_town *town = walk->town;
    wg_rect box = road_box(town);
    size_t first = walk->course->count;
    wg_pair to = here(walk);
    bool dry;
    while (wg_rect_holds(box, wg_tile_of(wg_pair_on(to, way, 1))))
        to = wg_pair_on(to, way, 1);
    if (!go_to(walk, to, way, &dry))
        return false;
    size_t end = dry ? walk->course->count : first_wet(walk, first, 5);
    for (size_t i = first; i < end; i++)
        if (!wg_rect_holds(box, wg_tile_of(walk->course->items[i])))
            end = i;
    while (end > first && wg_has_water_near(town, wg_tile_of(walk->course->items[end - 1]), 3))
        end--;
    walk->course->count = end;
    return true;
}

static bool gate_is_sound(const wg_town *town, wg_spot gate)
{
    for (int i = 0; i < town->road_count; i++)
        if (wg_pair_apart(wg_middle_of(gate), wg_middle_of(town->roads[i].gate)) <
            fmin(GATES_APART, town->radius * 0.9))
            return false;
    return !wg_has_water_near(town, gate, town->walled ? GATE_CLEAR : GATE_RUN + 3);
}

static bool try_road(wg_town *town, double bearing, bool *made)
{
    wg_road *road = &town->roads[town->road_count];
    wg_pair way = wg_pair_of_angle(bearing);
    wg_spot gate = wg_tile_of(wg_pair_on(town->centre, way, wg_outline_reach(town, way)));
    *road = (wg_road){road->course, 0, gate, wg_side_towards(way), bearing};
    wg_pair out = wg_pair_of_side(road->side), start = town->centre;
    walker walk = {town, &road->course, out,
                   wg_town_random(town, "road", (uint64_t)town->road_count)};
    int run = town->walled ? GATE_RUN : 1;
    /* Roads leave a market by its corners, unless they were laid with a line. */
    double aside = wg_random_real(&walk.random, -0.4, 0.4);
    if (town->form == WG_GROWN)
        start =
            wg_pair_on(start, wg_pair_right(out),
                       floor(aside * (road->side % 2 ? town->market.width : town->market.height)));
    if (town->form == WG_PLANTED && wg_side_towards(way) % 2)
        start.x = fabs(start.x - gate.x) < 2 ? gate.x + 0.5 : start.x;
    else if (town->form == WG_PLANTED)
        start.y = fabs(start.y - gate.y) < 2 ? gate.y + 0.5 : start.y;
    if (!town->walled && town->form != WG_PLANTED)
        out = wg_pair_towards((wg_pair){0, 0}, wg_pair_on(way, out, 0.5));
    road->course.count = 0;
    *made = gate_is_sound(town, gate);
    if (!*made)
        return true;
    if (!WG_PUSH(town->context, road->course, start) ||
        !go_to(&walk, wg_pair_on(wg_middle_of(gate), out, -run), out, made) ||
        !curve_to(&walk, wg_middle_of(gate), out))
        return false;
    road->at_gate = road->course.count - 1;
    double veer = wg_random_real(&walk.random, -0.3, 0.3);
    wg_pair onward = wg_pair_on(wg_pair_on(way, out, 0.4), wg_pair_right(way), veer);
    if (*made && (!curve_to(&walk, wg_pair_on(wg_middle_of(gate), out, run + 1), out) ||
                  !lead_out(&walk, wg_pair_towards((wg_pair){0, 0}, onward))))
        return false;
    town->road_count += *made;
    return true;
}

static int draw_bearings(const wg_town *town, wg_random *random, double *bearings)
{
    int count = wg_random_between(random, 3, 4) + (town->people > 1200) + (town->people > 6000);
    double first = town->axis + wg_random_real(random, -25, 25);
    /* Behind a node every side gets a road, so that no exit's link has a say in the plan. */
    bool all_sides = town->build->params->brief && town->people >= LEAST_FOR_FOUR_ROADS;
    count = all_sides ? WG_MAX(count, 4) : count;
    if (town->form == WG_GROWN) {
        for (int i = 0; i < count; i++)
            bearings[i] = first + (i + wg_random_real(random, -0.16, 0.16)) * 360 / count;
        return count;
    }
    double side = wg_random_chance(random, 50) ? 90 : 270;
    const double turns[] = {0, 180, side, side + 180};
    for (int i = 0; i < 4; i++)
        bearings[i] =
            town->axis + turns[i] + (town->form == WG_PLANTED ? 0 : wg_random_real(random, -9, 9));
    return town->form == WG_PLANTED || town->shore || all_sides ? 4 : count - 1 - (count > 5);
}

static void size_market(wg_town *town, wg_random *random)
{
    double half = fmin(2.6 + sqrt(town->people) / (town->build->packing ? 14 : 7),
                       fmin(14, town->span.height / 5.0));
    double stretch = town->form == WG_STRUNG ? 1.4 : wg_random_real(random, 1, 1.25);
    bool upright = wg_side_towards(wg_pair_of_angle(town->axis)) % 2;
    int along = (int)(half * stretch), across = WG_MAX((int)(half / stretch), 2);
    wg_spot middle = wg_tile_of(town->centre);
    int x = upright ? across : along, y = upright ? along : across;
    town->market = (wg_rect){middle.x - x, middle.y - y, 2 * x + 1, 2 * y + 1};
}

bool wg_plan_roads(wg_town *town)
{
    static const double shifts[] = {0, 14, -14, 28, -28, 42, -42};
    wg_random random = wg_town_random(town, "roads", 0);
    double bearings[WG_MAX_ROADS];
    size_market(town, &random);
    int count = draw_bearings(town, &random, bearings);
    for (int i = 0; i < count; i++) {
        bool made = false;
        for (size_t shift = 0; !made && shift < WG_COUNT(shifts); shift++)
            if (!try_road(town, bearings[i] + shifts[shift], &made))
                return false;
    }
    if (town->road_count < 2 && !town->build->is_last)
        return wg_fail_unlucky(town->build, "the town's site has no room for its roads");
    town->walled &= town->road_count > 0;
    return true;
}

/* A town that has proved hard to fit has narrower streets, and a smaller market. */
static int main_width(const wg_town *town)
{
    static const int wider_from[] = {100, 500, 5000}; /* people */
    int width = NARROWEST_MAIN;
    for (size_t i = town->build->packing; i < WG_COUNT(wider_from); i++)
        width += town->people >= wider_from[i];
    return width;
}

static bool lay_market(wg_town *town)
{
    wg_random random = wg_town_random(town, "market", 0);
    const wg_piece *piece = wg_draw_part(town, WG_AS_MARKET, wg_random_bits(&random));
    uint32_t street = wg_add_street(town, WG_RANK_SQUARE, 0, &town->centre, 1);
    wg_rect rect = town->market;
    if (!street)
        return false;
    WG_EACH_TILE (rect, x, y)
        if (wg_use_at(town, (wg_spot){x, y}) == WG_USE_FREE)
            wg_pave_tile(town, street, (wg_spot){x, y});
    /* Its furniture leaves a way all round. */
    wg_rect floor = wg_rect_round(rect, -1);
    wg_house house = {piece,
                      {{floor.left, floor.top}, 3, floor.width, floor.height},
                      wg_random_bits(&random),
                      .street = street};
    return !piece || wg_uses_in(town, rect) != 1U << WG_USE_STREET ||
           wg_add_house(town, house, 1U << WG_USE_STREET);
}

/* From the market down to the quay. */
static bool lay_harbour_street(wg_town *town)
{
    wg_trail course = {0};
    wg_pair way = wg_pair_of_side(town->build->sea_side);
    for (wg_pair at = town->centre; wg_use_at(town, wg_tile_of(at)) != WG_USE_BORDER &&
                                    !wg_has_water_near(town, wg_tile_of(at), 3);
         at = wg_pair_on(at, way, 1))
        if (!WG_PUSH(town->context, course, at))
            return false;
    return course.count < 2 ||
           wg_lay_street(town, WG_RANK_MAIN, main_width(town), course.items, course.count);
}

bool wg_lay_main_roads(wg_town *town)
{
    if (!lay_market(town))
        return false;
    for (int i = 0; i < town->road_count; i++) {
        wg_road *road = &town->roads[i];
        if (!wg_lay_street(town, WG_RANK_MAIN, main_width(town), road->course.items,
                           road->at_gate + 1) ||
            !wg_lay_street(town, WG_RANK_ROAD, WG_MIN(main_width(town), 2 + town->walled),
                           road->course.items + road->at_gate, road->course.count - road->at_gate))
            return false;
        road->outside = (uint32_t)town->streets.count;
    }
    return !town->shore || lay_harbour_street(town);
}

/* The corner of the outline, moved in until both its sides are that far in. */
static wg_pair inset_corner(const wg_town *town, size_t corner, double inset)
{
    size_t count = town->outline.count;
    wg_pair at = town->outline.items[corner % count];
    wg_pair before = wg_pair_towards(town->outline.items[(corner + count - 1) % count], at);
    wg_pair after = wg_pair_towards(at, town->outline.items[(corner + 1) % count]);
    double bend = fmax(1 + before.x * after.x + before.y * after.y, 0.6);
    return wg_pair_on(at, wg_pair_right(wg_pair_on(before, after, 1)), inset / bend);
}

static wg_pair ring_corner(const wg_town *town, size_t corner, double share)
{
    if (share == 1)
        return inset_corner(town, corner, RING_INSET);
    wg_pair out = wg_pair_from(town->centre, town->outline.items[corner % town->outline.count]);
    return wg_pair_on(town->centre, out, share);
}

/* Each quarter of a ring, or so, is a street of its own; `chance` says how many there are. */
static bool lay_ring(wg_town *town, double share, wg_street_rank rank, double chance)
{
    enum { SIDES_TO_STREET = 4 };
    wg_trail course = {0};
    wg_random random = wg_town_random(town, "ring", (uint64_t)(share * 100));
    for (size_t first = 0; first < town->outline.count; first += SIDES_TO_STREET) {
        course.count = 0;
        if (!WG_PUSH(town->context, course, ring_corner(town, first, share)))
            return false;
        for (size_t i = first + 1; i <= WG_MIN(first + SIDES_TO_STREET, town->outline.count); i++) {
            wg_pair to = ring_corner(town, i, share);
            wg_pair way = wg_pair_towards(course.items[course.count - 1], to);
            if (!wg_add_curve(town->context, &course, way, to, way))
                return false;
        }
        if (wg_random_chance(&random, chance) &&
            !wg_lay_stretches(town, rank, rank == WG_RANK_LANE ? 2 : 3, &course))
            return false;
    }
    return true;
}

/* A large town that has grown keeps the lines of its older walls. */
bool wg_lay_rings(wg_town *town)
{
    int rings = town->form == WG_GROWN ? (int)(town->radius / RING_PITCH + 0.7) : 0;
    for (int ring = 1; ring < rings; ring++)
        if (!lay_ring(town, (double)ring / rings, WG_RANK_STREET, 90))
            return false;
    return !town->walled || lay_ring(town, 1, WG_RANK_LANE, 100);
}
