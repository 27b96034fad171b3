/* The ground that a town stands on: its centre, the sea, the river, and how far it reaches. */
#include "level/streets/town.h"
#include "space/noise.h"

#include <stdlib.h>

enum {
    LEAST_SEA = 7,
    ROADSTEAD = 25,
    DEEPEST_SEA = 46,
    SEA_PERCENT = 21
}; /* tiles, and the usual share */
enum { QUAY_STEP = 9 /* tiles: the least run of a quay between two of its corners */ };
enum { LEAST_INLAND = 17 /* tiles from the sea to the centre: a quay, a house, half a market */ };
#define BEACH 1.8 /* tiles */

wg_spot wg_shore_tile(const wg_town *town, int along, int inland)
{
    int side = town->build->sea_side, depth = side % 2 ? town->height : town->width;
    int across = side < 2 ? depth - 1 - inland : inland;
    return side % 2 ? (wg_spot){along, across} : (wg_spot){across, along};
}

static int shore_length(const wg_town *town)
{
    return town->build->sea_side % 2 ? town->width : town->height;
}

static int along_shore(const wg_town *town, wg_spot at)
{
    return WG_CLAMP(town->build->sea_side % 2 ? at.x : at.y, 0, shore_length(town) - 1);
}

static bool is_at_sea(const wg_town *town, wg_spot at)
{
    int side = town->build->sea_side, across = side % 2 ? at.y : at.x;
    if (side < 2)
        across = (side % 2 ? town->height : town->width) - 1 - across;
    return town->shore && across < town->shore[along_shore(town, at)];
}

unsigned wg_uses_in(const wg_town *town, wg_rect rect)
{
    wg_rect cut = wg_grown(town->build, rect, 0);
    unsigned uses = cut.width < rect.width || cut.height < rect.height ? 1U << WG_USE_BORDER : 0;
    WG_EACH_TILE (cut, x, y)
        uses |= 1U << town->use[wg_town_cell(town, (wg_spot){x, y})];
    return uses;
}

bool wg_has_water_near(const wg_town *town, wg_spot at, int reach)
{
    return (town->shore || town->river.count || town->build->params->brief) &&
           wg_has_any(town->build, wg_grown(town->build, (wg_rect){at.x, at.y, 1, 1}, reach),
                      WG_WET);
}

/* The shore bends into a bay at the town, or out into a headland. */
static bool draw_shore(wg_town *town)
{
    const wg_build *build = town->build;
    wg_random random = wg_town_random(town, "shore", 0);
    int length = shore_length(town), extent = town->width + town->height - length;
    double mean = build->params->sea.given && build->params->sea.value > 0
                      ? build->params->sea.value / 100 * extent
                      : WG_CLAMP(fmax(extent * SEA_PERCENT / 100.0, fmin(ROADSTEAD, extent * 0.3)),
                                 LEAST_SEA, DEEPEST_SEA);
    double swing = fmin(fmin(mean, extent - mean) * 0.55, 24);
    double middle = length * wg_random_real(&random, 0.42, 0.58);
    double bay = swing * wg_random_real(&random, -0.3, 1.3);
    double tilt = wg_random_real(&random, -1, 1) * swing / length;
    wg_fractal bends = {(uint32_t)wg_random_bits(&random), 3, (float)(1 / (40 + town->radius)),
                        0.5F};
    if (!(town->shore = WG_NEW(town->context, int, (size_t)length)))
        return false;
    for (int along = 0; along < length; along++) {
        double off = (along - middle) / (0.8 * town->radius + 8);
        double line = mean + tilt * (along - middle) + bay * (1 / (1 + off * off) - 0.55) +
                      swing * wg_fractal_at(&bends, (float)along, 0.3F, 0.7F);
        town->shore[along] = (int)WG_CLAMP(line, WG_MIN(LEAST_SEA, extent / 5), extent * 0.85);
    }
    int shore = town->shore[(int)middle];
    double inland = fmax(town->radius * wg_random_real(&random, 0.3, 0.6), LEAST_INLAND);
    if (town->form == WG_STRUNG)
        inland = fmax(town->radius * 0.3, LEAST_INLAND);
    inland = fmin(inland, (extent - shore) / 2.0);
    town->centre = wg_middle_of(wg_shore_tile(town, (int)middle, shore + (int)inland));
    return true;
}

static void draw_shape(wg_town *town)
{
    static const double swell[] = {0.16, 0.10, 0.11, 0.05};
    wg_random random = wg_town_random(town, "shape", 0);
    double lean = wg_random_real(&random, -22, 22);
    bool upright = wg_random_chance(&random, town->form == WG_STRUNG ? 0 : 25);
    if (town->shore)
        upright = town->build->sea_side % 2 == 0;
    town->axis = 90 * upright + (town->form == WG_PLANTED || town->shore ? 0 : lean);
    town->stretch = town->form == WG_STRUNG ? wg_random_real(&random, 1.4, 1.7)
                                            : wg_random_real(&random, 1.0, 1.22);
    for (size_t i = 0; i < WG_COUNT(swell); i++)
        for (int part = 0; part < 2; part++)
            town->lobes[i][part] = swell[i] * wg_random_real(&random, -1, 1);
}

/* The outline at a scale of 1: a planted town's is a box, and another's an oval with lobes. */
static double shape_reach(const wg_town *town, wg_pair way)
{
    wg_pair axis = wg_pair_of_angle(town->axis), turned = way;
    double along = (way.x * axis.x + way.y * axis.y) / town->stretch;
    double across = (way.y * axis.x - way.x * axis.y) * town->stretch, swell = 1;
    /* A port opens wide to its sea, so that no wall runs along the shore. */
    wg_pair sea = town->shore ? wg_pair_of_side(town->build->sea_side) : (wg_pair){0, 0};
    double seaward = fmax(way.x * sea.x + way.y * sea.y, 0);
    if (town->form == WG_PLANTED) {
        across *= seaward > 0 ? 0.55 : 1;
        along *= 1 + copysign(1, along) * town->lobes[0][0];
        across *= 1 + copysign(1, across) * town->lobes[0][1];
        return 1 / fmax(fabs(along), fabs(across));
    }
    for (size_t i = 0; i < WG_COUNT(town->lobes); i++) {
        swell += town->lobes[i][0] * turned.x + town->lobes[i][1] * turned.y;
        turned =
            (wg_pair){turned.x * way.x - turned.y * way.y, turned.x * way.y + turned.y * way.x};
    }
    return swell * (1 + seaward * seaward) / sqrt(along * along + across * across);
}

/* How far the town may reach that way, and leave room for a road before the border. */
static double room_towards(const wg_town *town, wg_pair way)
{
    wg_rect box = wg_rect_round(town->span, -WG_MIN(town->span.left, 5));
    double across = way.x > 0 ? box.left + box.width - town->centre.x : town->centre.x - box.left;
    double down = way.y > 0 ? box.top + box.height - town->centre.y : town->centre.y - box.top;
    return fmax(fmin(across / fmax(fabs(way.x), 1e-6), down / fmax(fabs(way.y), 1e-6)), 2);
}

double wg_outline_reach(const wg_town *town, wg_pair way)
{
    return fmin(town->scale * shape_reach(town, way), room_towards(town, way));
}

/* Bearings go round a diamond and not a circle, which needs no arc tangent. */
static wg_pair way_of_bearing(int bearing)
{
    double share = (bearing % (WG_BEARINGS / 2) + 0.5) * 4 / WG_BEARINGS, x = 1 - share;
    wg_pair way = {x, bearing < WG_BEARINGS / 2 ? 1 - fabs(x) : fabs(x) - 1};
    return wg_pair_towards((wg_pair){0, 0}, way);
}

float wg_outness(const wg_town *town, wg_spot at)
{
    float x = (float)(at.x + 0.5 - town->centre.x), y = (float)(at.y + 0.5 - town->centre.y);
    float share = 1 - x / (fabsf(x) + fabsf(y) + 0.01F);
    int bearing = WG_MIN((int)(share * (WG_BEARINGS / 4)), WG_BEARINGS / 2 - 1);
    return sqrtf(x * x + y * y) / town->reach[bearing + (y < 0 ? WG_BEARINGS / 2 : 0)];
}

/* Scales the shape until it holds as much land as the people need. */
static void fit_scale(wg_town *town)
{
    enum { RAYS = 48, HALVINGS = 14 };
    double shape[RAYS], land[RAYS], low = 1, high = 4 * town->radius + 2;
    double needed = town->area + (town->river.count ? 4.0 * town->river_half * town->radius : 0);
    for (int ray = 0; ray < RAYS; ray++) {
        wg_pair way = wg_pair_of_angle(360.0 * ray / RAYS);
        double room = room_towards(town, way);
        shape[ray] = shape_reach(town, way);
        land[ray] = town->shore ? 1 : room;
        while (land[ray] < room &&
               !is_at_sea(town, wg_tile_of(wg_pair_on(town->centre, way, land[ray]))))
            land[ray] += 2;
    }
    for (int halving = 0; halving < HALVINGS; halving++) {
        double area = 0;
        town->scale = (low + high) / 2;
        for (int ray = 0; ray < RAYS; ray++) {
            double reach = fmin(town->scale * shape[ray], land[ray]);
            area += reach * reach * WG_PI / RAYS;
        }
        *(area < needed ? &low : &high) = town->scale;
    }
    for (int bearing = 0; bearing < WG_BEARINGS; bearing++)
        town->reach[bearing] = (float)wg_outline_reach(town, way_of_bearing(bearing));
}

static bool shore_is_in_town(const wg_town *town, int along)
{
    return along > 2 && along < shore_length(town) - 3 &&
           wg_outness(town, wg_shore_tile(town, along, town->shore[along] + 2)) < 0.97F;
}

/* The tiles along the shore that a river's mouth needs; none if there is no river. */
static wg_range find_mouth(const wg_town *town)
{
    enum { BERTH = 8 }; /* tiles from each bank */
    int reach = (int)town->river_half + BERTH;
    for (size_t i = 0; i < town->river.count; i++) {
        wg_spot at = wg_tile_of(town->river.items[i]);
        if (is_at_sea(town, at))
            return (wg_range){along_shore(town, at) - reach, along_shore(town, at) + reach};
    }
    return (wg_range){-1, -1};
}

/* The town's stretch of the shore is built up in straight runs, with no corner at a river. */
static void straighten_quay(wg_town *town)
{
    wg_random random = wg_town_random(town, "quay", 0);
    int middle = along_shore(town, wg_tile_of(town->centre));
    wg_range mouth = find_mouth(town);
    town->quay = (wg_range){middle, middle};
    while (shore_is_in_town(town, town->quay.low - 1))
        town->quay.low--;
    while (shore_is_in_town(town, town->quay.high + 1))
        town->quay.high++;
    town->quay.low = WG_MAX(WG_MIN(town->quay.low, middle - QUAY_STEP / 2), 1);
    town->quay.high =
        WG_MIN(WG_MAX(town->quay.high, middle + QUAY_STEP / 2), shore_length(town) - 2);
    for (int first = town->quay.low, last; first <= town->quay.high; first = last + 1) {
        int most = first + wg_random_between(&random, 2 * QUAY_STEP, 5 * QUAY_STEP);
        last = first + QUAY_STEP;
        while (last < WG_MIN(most, town->quay.high) &&
               abs(town->shore[last] - town->shore[first]) < 4)
            last++;
        last = last >= mouth.low && last < mouth.high ? mouth.high : last;
        last = last + QUAY_STEP / 2 > town->quay.high ? town->quay.high : last;
        for (int along = first, line = town->shore[(first + last) / 2]; along <= last; along++)
            town->shore[along] = line;
    }
}

static void wet(wg_town *town, wg_spot at, wg_use use, uint8_t glyph)
{
    size_t cell = wg_town_cell(town, at);
    town->build->tile[cell] = glyph;
    town->build->flags[cell] |= WG_WET;
    if (town->use[cell] != WG_USE_BORDER)
        town->use[cell] = (uint8_t)use;
}

static void lay_sea(wg_town *town)
{
    const wg_water *sea = &town->build->kit->sea;
    int length = shore_length(town);
    for (int along = 0; along < length; along++) {
        int shore = town->shore[along], nearest = shore, furthest = shore;
        for (int beside = WG_MAX(along - 2, 0); beside <= WG_MIN(along + 2, length - 1); beside++) {
            nearest = WG_MIN(nearest, town->shore[beside]);
            furthest = WG_MAX(furthest, town->shore[beside]);
        }
        int from_quay = WG_MAX(WG_MAX(town->quay.low - along, along - town->quay.high), 0);
        int shelf = WG_MIN(sea->width, 1 + from_quay / 2);
        for (int inland = 0; inland < shore; inland++)
            wet(town, wg_shore_tile(town, along, inland), WG_USE_SEA,
                inland < (shore + nearest) / 2 - shelf ? sea->deep : sea->shallow);
        int beach =
            WG_MIN((int)((shore + furthest) / 2 + BEACH) + 1, town->width + town->height - length);
        for (int inland = shore; sea->bank && from_quay && inland < beach; inland++)
            town->build->tile[wg_town_cell(town, wg_shore_tile(town, along, inland))] = sea->bank;
    }
}

static bool is_zero(wg_pair way)
{
    return way.x == 0 && way.y == 0;
}

/* A river may bend by a third of a turn at most, and at a port it ends in the sea. */
static void aim_river(const wg_town *town, wg_random *random, wg_pair *from, wg_pair *to)
{
    const wg_pair origin = {0, 0};
    double bearing = wg_random_real(random, 0, 360), bend = wg_random_real(random, -45, 45);
    if (town->form == WG_STRUNG)
        bearing = town->axis + (bearing < 180 ? 90 : 270) + bend / 2;
    if (town->shore)
        bearing = 90 * town->build->sea_side;
    *to = town->shore || is_zero(town->facts.downstream)
              ? wg_pair_of_angle(bearing)
              : wg_pair_towards(origin, town->facts.downstream);
    *from = is_zero(town->facts.upstream)
                ? wg_pair_on(wg_pair_on(origin, *to, -1), wg_pair_right(*to), bend / 50)
                : town->facts.upstream;
    *from = wg_pair_towards(origin, *from);
    while (from->x * to->x + from->y * to->y > -0.5)
        *from = wg_pair_towards(origin,
                                wg_pair_on(wg_pair_on(*from, *to, -0.5), wg_pair_right(*to), 0.01));
}

static bool draw_river(wg_town *town, wg_random *random)
{
    wg_pair from, to;
    aim_river(town, random, &from, &to);
    town->facts.upstream = from, town->facts.downstream = to;
    town->river_half = town->build->kit->river.width * wg_random_real(random, 0.45, 0.75) *
                       WG_CLAMP(0.55 + town->radius / 110, 0.7, 2.4);
    wg_pair run = wg_pair_towards(from, to), aside = wg_pair_right(run);
    double clear = town->river_half + 9 + sqrt(town->people) / 7;
    if (wg_random_chance(random, 50))
        aside = wg_pair_right(wg_pair_right(aside));
    /* It runs through the town or past it, and never along its wall. */
    double edge = town->radius * shape_reach(town, aside) * (town->form == WG_PLANTED ? 0.9 : 1);
    double off = clear + wg_random_real(random, 0, fmax(0.5 * edge - clear, 2));
    if (town->walled && off + town->river_half + 7 > edge)
        off = edge + town->river_half + 6;
    wg_pair pass = wg_pair_on(town->centre, aside, off);
    wg_fractal bends = {(uint32_t)wg_random_bits(random), 2, (float)(1 / (46 + town->radius * 0.7)),
                        0.45F};
    double swing = 14 + town->radius * 0.3, ease = 12 + town->radius * 0.4;
    wg_rect near = wg_rect_round(wg_whole_level(town->build), (int)town->river_half + 2);
    int reach = town->width + town->height;
    for (int step = -reach; step <= reach; step++) {
        double soft = sqrt(step * (double)step + ease * ease) - ease;
        wg_pair at = wg_pair_on(wg_pair_on(pass, to, (soft + step) / 2), from, (soft - step) / 2);
        if (!wg_rect_holds(wg_rect_round(near, (int)swing), wg_tile_of(at)))
            continue;
        double drift = wg_fractal_at(&bends, (float)step, 0.4F, 0.2F) * swing;
        at = wg_pair_on(at, aside, drift * fmin(0.25 + abs(step) / (2 * ease), 1));
        if (wg_rect_holds(near, wg_tile_of(at)) && !WG_PUSH(town->context, town->river, at))
            return false;
    }
    return true;
}

static void lay_river(wg_town *town)
{
    const wg_water *river = &town->build->kit->river;
    for (int pass = 0; pass < 2; pass++) {
        double half = town->river_half - (pass ? 1.1 : 0);
        for (size_t i = 0; half > 0.7 && i < town->river.count; i++) {
            wg_pair at = town->river.items[i];
            wg_spot middle = wg_tile_of(at);
            wg_rect round =
                wg_grown(town->build, (wg_rect){middle.x, middle.y, 1, 1}, (int)half + 1);
            WG_EACH_TILE (round, x, y) {
                wg_spot tile = {x, y};
                wg_pair off = wg_pair_from(at, wg_middle_of(tile));
                if (off.x * off.x + off.y * off.y < half * half && (pass || !is_at_sea(town, tile)))
                    wet(town, tile, is_at_sea(town, tile) ? WG_USE_SEA : WG_USE_RIVER,
                        pass ? river->deep : river->shallow);
            }
        }
    }
}

bool wg_choose_site(wg_town *town)
{
    enum { LEAST_FOR_RIVER = 48 }; /* tiles a side */
    const wg_build *build = town->build;
    wg_random random = wg_town_random(town, "site", 0);
    double x = town->width * wg_random_real(&random, 0.47, 0.53);
    double y = town->height * wg_random_real(&random, 0.47, 0.53);
    bool has_river = wg_random_chance(&random, build->kit->river.share);
    town->centre = wg_middle_of((wg_spot){(int)x, (int)y});
    if (build->sea_side != WG_NO_SIDE && !draw_shore(town))
        return false;
    draw_shape(town);
    if (WG_OR(town->facts.has_river, has_river) &&
        WG_MIN(town->width, town->height) >= LEAST_FOR_RIVER && !draw_river(town, &random))
        return false;
    fit_scale(town);
    if (town->shore) {
        straighten_quay(town);
        lay_sea(town);
    }
    lay_river(town);
    return true;
}
