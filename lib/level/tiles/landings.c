/* The player's start, and the exits to neighbouring nodes. */
#include "base/sort.h"
#include "level/tiles/build.h"

enum {
    START_RADIUS = 2, /* tiles */
    START_INSET = 4,
    START_TRIES = 64,
    EXIT_DEPTH = 3,
    EXIT_INSET = 4, /* from a corner */
    WHARF_ARM = 2,  /* less than that inset */
    WHARF_DEPTH = 5,
    EXIT_PITCH = 6, /* between exits, beyond their width, where there is room */
    DOCK_SEA = 34,  /* percent: the most that a dock should have to cross */
    PORT_SEA = 26   /* percent, for a kit with no sea of its own */
};

static int facing_side(const wg_build *build, const wg_way_out *way)
{
    return way->by_sea ? build->sea_side : wg_side_towards(way->towards);
}

/* A port's sea is where its planet has it. Any other keeps out of the exits' way. */
static void choose_sea(wg_build *build)
{
    const wg_brief *brief = build->params->brief;
    build->sea_share = build->params->sea >= 0 ? build->params->sea : build->kit->sea.share;
    build->sea_side = brief ? brief->sea_side : WG_NO_SIDE;
    if (build->sea_side != WG_NO_SIDE && build->sea_share <= 0)
        build->sea_share = PORT_SEA;
    for (size_t i = 0; brief && build->params->sea < 0 && i < brief->way_count; i++)
        if (brief->ways[i].by_sea)
            build->sea_share = fmin(build->sea_share, DOCK_SEA);
    if (build->sea_side != WG_NO_SIDE || build->sea_share <= 0)
        return;
    size_t exits[4] = {0};
    for (size_t i = 0; brief && i < brief->way_count; i++)
        exits[facing_side(build, &brief->ways[i])]++;
    int first = (int)(wg_seed_name(build->seed, "sea side") % 4);
    build->sea_side = first;
    for (int turn = 1; turn < 4; turn++)
        if (exits[(first + turn) % 4] < exits[build->sea_side])
            build->sea_side = (first + turn) % 4;
}

/* The part of a side that exits may take: away from its corners, and from the sea. */
static wg_range usable_span(const wg_build *build, int side)
{
    int length = side % 2 ? build->width : build->height;
    wg_range span = {EXIT_INSET, length - EXIT_INSET - build->kit->passage.width};
    if (build->sea_side == WG_NO_SIDE || (side - build->sea_side) % 2 == 0)
        return span;
    int wet = WG_MIN((int)(length * build->sea_share / 100 * 1.3), (span.high - span.low) * 3 / 4);
    return build->sea_side < 2 ? (wg_range){span.low, span.high - wet}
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
static bool site_side(wg_build *build, int side, uint64_t *places, uint32_t *ways)
{
    const wg_brief *brief = build->params->brief;
    wg_range span = usable_span(build, side);
    int count = 0;
    for (uint32_t i = 0; i < brief->way_count; i++)
        if (facing_side(build, &brief->ways[i]) == side) {
            places[count] = (uint64_t)wished_place(&brief->ways[i], side, span);
            ways[count++] = i;
        }
    if (count > span.high - span.low + 1)
        return wg_fail(build->context,
                       "node %u has %d links on one side, and the level has room "
                       "for %d; raise --size",
                       brief->node, count, span.high - span.low + 1);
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
        if (!site_side(build, side, places, ways))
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

/* The square of a passage's width that lies `depth` in from the exit. */
static wg_rect square_in(const wg_build *build, const wg_landing *exit, int depth)
{
    int width = build->kit->passage.width, side = exit->side;
    return (wg_rect){exit->at.x + wg_side_x[side] * depth - (side == 2) * (width - 1),
                     exit->at.y + wg_side_y[side] * depth - (side == 3) * (width - 1), width,
                     width};
}

static void lay_exit(wg_build *build, wg_landing *exit, bool by_sea)
{
    const wg_passage *passage = &build->kit->passage;
    int limit = (exit->side % 2 ? build->height : build->width) - passage->width - 2;
    for (int depth = 0; depth <= limit; depth++) {
        wg_rect square = square_in(build, exit, depth);
        bool afloat = by_sea && (!depth || wg_has_any(build, square, WG_WET));
        keep(build, square, afloat ? passage->dock : passage->floor);
        exit->step = (wg_spot){square.left, square.top};
        if (!afloat && depth + passage->width >= EXIT_DEPTH && depth > 0)
            return;
    }
}

/* A dock ends in a wharf, or it would look like a bridge that leaves the level. */
static void lay_wharf(wg_build *build, const wg_landing *exit)
{
    uint8_t dock = build->kit->passage.dock;
    for (int depth = 0; depth <= WHARF_DEPTH - build->kit->passage.width; depth++) {
        wg_rect row = square_in(build, exit, depth);
        if (exit->side % 2)
            row.left -= WHARF_ARM, row.width += 2 * WHARF_ARM;
        else
            row.top -= WHARF_ARM, row.height += 2 * WHARF_ARM;
        keep(build, row, dock);
    }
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
    return (wg_spot){WG_CLAMP(x, START_INSET, build->width - 1 - START_INSET),
                     WG_CLAMP(y, START_INSET, build->height - 1 - START_INSET)};
}

static void lay_start(wg_build *build)
{
    const wg_kit *kit = build->kit;
    for (int i = 0; i < 4 * START_TRIES; i++) {
        wg_spot at = draw_start(build, i >= START_TRIES);
        wg_rect room = start_room(at);
        if (wg_has_any(build, wg_grown(build, room, 1), i < 3 * START_TRIES ? WG_WET | WG_KEPT : 0))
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

void wg_lay_landings(wg_build *build)
{
    for (size_t i = 1; i < build->landings.count; i++)
        lay_exit(build, &build->landings.items[i], build->params->brief->ways[i - 1].by_sea);
    for (size_t i = 1; i < build->landings.count; i++)
        if (build->params->brief->ways[i - 1].by_sea)
            lay_wharf(build, &build->landings.items[i]);
    lay_start(build);
}
