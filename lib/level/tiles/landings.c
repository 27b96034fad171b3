/* The player's start, and the exits to neighbouring nodes. */
#include "base/sort.h"
#include "level/tiles/build.h"

enum {
    START_RADIUS = 2, /* tiles */
    START_INSET = 4,
    START_TRIES = 64,
    EXIT_INSET = WG_GATE_DEPTH + 1,  /* from a corner */
    APRON_DEPTH = WG_GATE_DEPTH + 1, /* how far in an exit's passage may first turn */
    WHARF_ARM = 2,                   /* less than the inset */
    WHARF_LENGTH = 4,
    PIER_DEPTH = 8, /* how far in a pier beside the sea's side turns to the land */
    EXIT_PITCH = 6, /* between exits, beyond their width, where there is room */
    DOCK_SEA = 34,  /* percent: the most that a dock should have to cross */
    PORT_SEA = 26   /* percent, for a kit with no sea of its own */
};

/* A port's sea is where its planet has it. Any other keeps out of the exits' way. */
static void choose_sea(wg_build *build)
{
    const wg_brief *brief = build->params->brief;
    build->sea_share = WG_OR(build->params->sea, build->kit->sea.share);
    build->sea_side = brief ? brief->sea_side : WG_NO_SIDE;
    if (build->sea_side != WG_NO_SIDE && build->sea_share <= 0)
        build->sea_share = PORT_SEA;
    for (size_t i = 0; brief && !build->params->sea.given && i < brief->way_count; i++)
        if (brief->ways[i].by_sea)
            build->sea_share = fmin(build->sea_share, DOCK_SEA);
    if (build->sea_side != WG_NO_SIDE || build->sea_share <= 0)
        return;
    size_t exits[4] = {0};
    for (size_t i = 0; brief && i < brief->way_count; i++)
        exits[brief->ways[i].side]++;
    int first = (int)(wg_seed_name(build->seed, "sea side") % 4);
    build->sea_side = first;
    for (int turn = 1; turn < 4; turn++)
        if (exits[(first + turn) % 4] < exits[build->sea_side])
            build->sea_side = (first + turn) % 4;
}

static bool flanks_sea(const wg_build *build, int side)
{
    return build->sea_side != WG_NO_SIDE && (side - build->sea_side) % 2 != 0;
}

/* The part of a side that exits may take, away from its corners. A side that the sea crosses has
 * a wet part for docks, and a dry part for the rest. */
static wg_range usable_span(const wg_build *build, int side, bool wet_part)
{
    int length = side % 2 ? build->width : build->height, width = build->kit->passage.width;
    wg_range span = {EXIT_INSET, length - EXIT_INSET - width};
    if (!flanks_sea(build, side))
        return span;
    int wet = WG_MAX((int)(length * build->sea_share / 100 * 1.3), width + EXIT_PITCH);
    wet = WG_MIN(wet, (span.high - span.low) * 3 / 4);
    int docks = WG_MAX((wet - width - 1) / 2, WG_MIN(wet - width - 1, 3 * (width + 1)));
    if (build->sea_side < 2)
        return wet_part ? (wg_range){span.high - docks, span.high}
                        : (wg_range){span.low, span.high - wet};
    return wet_part ? (wg_range){span.low, span.low + docks}
                    : (wg_range){span.low + wet, span.high};
}

static int wished_place(const wg_way_out *way, int side, wg_range span)
{
    double sideways = side % 2 ? way->towards.x : way->towards.y;
    double longer = fmax(fabs(way->towards.x), fabs(way->towards.y));
    double share = longer > 0 ? 0.5 + 0.42 * sideways / longer : 0.5;
    return span.low + (int)(share * (span.high - span.low));
}

static void put_exit(wg_build *build, size_t way, int side, int place)
{
    int border = side == 0 ? build->width - 1 : side == 1 ? build->height - 1 : 0;
    wg_landing *exit = &build->landings.items[way + 1];
    exit->at = side % 2 ? (wg_spot){place, border} : (wg_spot){border, place};
    exit->side = (side + 2) % 4;
}

/* Keeps the exits of one side in the order of their bearings, and apart. */
static bool site_side(wg_build *build, int side, bool wet_part, uint64_t *places, uint32_t *ways)
{
    const wg_brief *brief = build->params->brief;
    wg_range span = usable_span(build, side, wet_part);
    int count = 0, least_pitch = 1;
    for (uint32_t i = 0; i < brief->way_count; i++) {
        const wg_way_out *way = &brief->ways[i];
        if (way->side != side || wet_part != (way->by_sea && flanks_sea(build, side)))
            continue;
        places[count] = (uint64_t)wished_place(way, side, span);
        ways[count++] = i;
        if (way->lock) /* a gate has a wall on each side */
            least_pitch = build->kit->passage.width + 1;
    }
    int room = span.high < span.low ? 0 : (span.high - span.low) / least_pitch + 1;
    if (count > room)
        return wg_fail(build->context,
                       "node %u has %d links on one side, and the level has room "
                       "for %d; raise --size",
                       brief->node, count, room);
    if (!wg_sort(build->context, places, ways, (size_t)count))
        return false;
    int pitch = WG_MIN(build->kit->passage.width + EXIT_PITCH,
                       (span.high - span.low) / WG_MAX(count - 1, 1));
    for (int i = 0, least = span.low; i < count; i++) {
        int place = WG_CLAMP((int)places[i], least, span.high - (count - 1 - i) * pitch);
        put_exit(build, ways[i], side, place);
        least = place + pitch;
    }
    return true;
}

bool wg_site_exits(wg_build *build)
{
    size_t count = build->params->brief ? build->params->brief->way_count : 0;
    uint64_t *places = WG_NEW(build->context, uint64_t, count);
    uint32_t *ways = WG_NEW(build->context, uint32_t, count);
    if (!places || !ways || !WG_RESERVE(build->context, build->landings, count + 1))
        return false;
    build->landings.count = count + 1;
    choose_sea(build);
    for (int side = 0; side < 4 && count; side++)
        if (!site_side(build, side, false, places, ways) ||
            !site_side(build, side, true, places, ways))
            return false;
    return true;
}

static void keep(wg_build *build, wg_rect rect, uint8_t glyph)
{
    wg_pave(build, rect, glyph);
    WG_EACH_TILE (rect, x, y)
        build->flags[wg_cell(build, x, y)] |= WG_KEPT;
    wg_claim(build, wg_grown(build, rect, WG_MIN(build->growth.spacing, 3)), WG_NONE);
}

wg_rect wg_exit_strip(const wg_build *build, const wg_landing *exit, wg_range depths, int arm)
{
    int length = depths.high - depths.low + 1, across = build->kit->passage.width + 2 * arm;
    int first = exit->side < 2 ? depths.low : -depths.high;
    return exit->side % 2 ? (wg_rect){exit->at.x - arm, exit->at.y + first, across, length}
                          : (wg_rect){exit->at.x + first, exit->at.y - arm, length, across};
}

static bool is_inside(const wg_build *build, wg_rect rect)
{
    return rect.left > 0 && rect.top > 0 && rect.left + rect.width < build->width &&
           rect.top + rect.height < build->height;
}

/* Straight in from the border; a pier goes on until it meets the land. */
static void lay_exit(wg_build *build, wg_landing *exit, const wg_way_out *way)
{
    const wg_passage *passage = &build->kit->passage;
    wg_rect square = wg_exit_strip(build, exit, (wg_range){0, passage->width - 1}, 0);
    bool by_water = way->by_sea || way->by_ferry,
         turns = way->by_sea && flanks_sea(build, way->side);
    for (int depth = 0; depth <= APRON_DEPTH || is_inside(build, square); depth++) {
        bool afloat = by_water && (depth < APRON_DEPTH || wg_has_any(build, square, WG_WET));
        keep(build, square, afloat ? passage->dock : passage->floor);
        exit->step = (wg_spot){square.left, square.top};
        if (!afloat && depth >= APRON_DEPTH)
            return;
        int heading = turns && depth >= PIER_DEPTH ? (build->sea_side + 2) % 4 : exit->side;
        square.left += wg_side_x[heading], square.top += wg_side_y[heading];
    }
}

/* A pier has a wharf near its end, or it would look like a bridge that leaves the level. */
static void lay_wharf(wg_build *build, const wg_landing *exit, const wg_way_out *way)
{
    uint8_t dock = build->kit->passage.dock;
    int first = way->lock ? APRON_DEPTH : 1;
    wg_rect wharf =
        wg_exit_strip(build, exit, (wg_range){first, first + WHARF_LENGTH - 1}, WHARF_ARM);
    if (wg_has_any(build, wharf, WG_WET))
        keep(build, wharf, dock);
    /* Among crowded exits, a neighbour may have paved it first. */
    build->tile[wg_cell(build, exit->at.x, exit->at.y)] = dock;
}

static wg_rect start_room(wg_spot at)
{
    return (wg_rect){at.x - START_RADIUS, at.y - START_RADIUS, 2 * START_RADIUS + 1,
                     2 * START_RADIUS + 1};
}

/* Near the border, and between two boxes, so that it crowds neither. */
static wg_spot draw_start(wg_build *build, bool anywhere)
{
    int side = wg_random_between(&build->random, 0, 3), box = build->growth.box;
    int x = wg_random_between(&build->random, 0, build->width);
    int y = wg_random_between(&build->random, 0, build->height);
    if (!anywhere) {
        x = side % 2 ? (x + box / 2) / box * box : side == 0 ? build->width : 0;
        y = side % 2 == 0 ? (y + box / 2) / box * box : side == 1 ? build->height : 0;
    }
    int inset = WG_MIN(build->kit->margin + START_RADIUS, WG_MIN(build->width, build->height) / 3);
    inset = WG_MAX(inset, START_INSET);
    return (wg_spot){WG_CLAMP(x, inset, build->width - 1 - inset),
                     WG_CLAMP(y, inset, build->height - 1 - inset)};
}

static void lay_start(wg_build *build)
{
    const wg_kit *kit = build->kit;
    for (int i = 0; i < 4 * START_TRIES; i++) {
        wg_spot at = draw_start(build, i >= START_TRIES);
        if (i == 4 * START_TRIES - 1) /* no gate reaches the middle */
            at = (wg_spot){build->width / 2, build->height / 2};
        wg_rect room = start_room(at);
        if (wg_has_any(build, wg_grown(build, room, 1),
                       i < 3 * START_TRIES ? WG_WET | WG_KEPT : 0) ||
            wg_has_any(build, room, WG_GATED))
            continue;
        if (kit->passage.style == WG_BUILT) {
            keep(build, room, kit->start_floor);
        } else {
            keep(build, (wg_rect){room.left + 1, room.top, room.width - 2, room.height},
                 kit->start_floor);
            keep(build, (wg_rect){room.left, room.top + 1, room.width, room.height - 2},
                 kit->start_floor);
        }
        int half = kit->passage.width / 2;
        build->tile[wg_cell(build, at.x, at.y)] = kit->start;
        build->landings.items[0] = (wg_landing){at, {at.x - half, at.y - half}, WG_NO_SIDE};
        return;
    }
}

/* Just inside the exit, and past its gate if it has one. */
static void start_at_entrance(wg_build *build, const wg_landing *entrance)
{
    wg_rect apron = wg_exit_strip(build, entrance, (wg_range){APRON_DEPTH, APRON_DEPTH}, 0);
    build->landings.items[0] = (wg_landing){{apron.left, apron.top}, entrance->step, WG_NO_SIDE};
}

bool wg_lay_landings(wg_build *build)
{
    const wg_brief *brief = build->params->brief;
    wg_landing *exits = build->landings.items + 1;
    for (size_t i = 0; brief && i < brief->way_count; i++)
        lay_exit(build, &exits[i], &brief->ways[i]);
    for (size_t i = 0; brief && i < brief->way_count; i++)
        if (brief->ways[i].by_sea || brief->ways[i].by_ferry)
            lay_wharf(build, &exits[i], &brief->ways[i]);
    if (!wg_build_gates(build))
        return false;
    if (brief && brief->entrance != WG_NO_ENTRANCE)
        start_at_entrance(build, &exits[brief->entrance]);
    else
        lay_start(build);
    return true;
}
