/* Decides where structures stand: required pieces first, then the boss zone and the optional
 * zones, and then one in each box that is still empty. */
#include "base/sort.h"
#include "level/tiles/build.h"

#include <stdlib.h>
#include <string.h>

enum { SITE_TRIES = 60, BOX_TRIES = 16, MOST_POSES = 8, SEARCHED_SIDE = 48 /* tiles */ };
enum { LEAST_CAUSEWAY = 8, GREATEST_CAUSEWAY = 15, STRAIT = 14 }; /* tiles */
/* Effort is counted in tiles of the shapes that are tried, so that vast pieces get fewer tries. */
enum {
    SEARCH_EFFORT = 1 << 28,
    SMALL_FOOTPRINT = 256,  /* a smaller piece is searched for no harder than this */
    FIRST_EFFORT = 1 << 26, /* for filling boxes */
    TILE_EFFORT = 512,      /* more, for each tile of a box */
    RECIPE_EFFORT = 4       /* making a shape, against testing it */
};

static int64_t footprint(const wg_piece *piece)
{
    if (piece->recipe.kind != WG_NO_RECIPE)
        return (int64_t)piece->recipe.size.low * piece->recipe.size.low;
    wg_pose upright = wg_pose_turned(0, false);
    wg_rect bounds = wg_pose_bounds(&upright, &piece->shape);
    return (int64_t)bounds.width * bounds.height;
}

static wg_spot draw_spot(wg_build *build, wg_rect rect)
{
    int x = wg_random_between(&build->random, rect.left, rect.left + rect.width - 1);
    int y = wg_random_between(&build->random, rect.top, rect.top + rect.height - 1);
    return (wg_spot){x, y};
}

/* How squarely the best of its sockets faces that way. */
static double outlook(const wg_shape *shape, const wg_pose *pose, wg_pair way)
{
    double best = -INFINITY;
    for (size_t i = 0; i < shape->socket_count; i++) {
        wg_pair ahead;
        wg_sin_cos_degrees(wg_pose_socket(pose, shape->sockets[i]).facing, &ahead.y, &ahead.x);
        best = fmax(best, ahead.x * way.x + ahead.y * way.y);
    }
    return best;
}

/* A piece with few ways in turns one to the rest of the level, or from the sea to the land. */
static wg_pose draw_outlook(wg_build *build, const wg_piece *piece, const wg_shape *shape,
                            wg_spot at)
{
    wg_pair way = {build->width / 2.0 - at.x, build->height / 2.0 - at.y};
    if (build->sea_side != WG_NO_SIDE && wg_on_level(build, at.x, at.y) &&
        build->flags[wg_cell(build, at.x, at.y)] & WG_WET)
        way = (wg_pair){-wg_side_x[build->sea_side], -wg_side_y[build->sea_side]};
    wg_pose best = wg_draw_pose(build, piece);
    bool choosy = shape->cells && wg_group_of(build, piece)->kind != WG_GROUP_PLAIN;
    for (int i = 0; choosy && i < MOST_POSES; i++) {
        wg_pose pose = wg_draw_pose(build, piece);
        if (outlook(shape, &pose, way) > outlook(shape, &best, way))
            best = pose;
    }
    return best;
}

static bool try_at(wg_build *build, const wg_piece *piece, bool small, wg_spot centre,
                   const wg_rect *reaching)
{
    const wg_shape *shape =
        wg_piece_shape(build->context, piece, small, &build->random, &build->workshop);
    if (shape && piece->recipe.kind != WG_NO_RECIPE)
        build->effort += RECIPE_EFFORT * shape->width * shape->height;
    return shape && wg_found(build, piece, shape, draw_outlook(build, piece, shape, centre), centre,
                             reaching);
}

/* Tries the piece on every tile of `area` from number *next on, in each of its first turns.
 * Of a vast area it tries an even sample. */
static bool search(wg_build *build, const wg_piece *piece, wg_rect area, const wg_rect *reaching,
                   int64_t *next)
{
    const wg_shape *shape =
        wg_piece_shape(build->context, piece, true, &build->random, &build->workshop);
    size_t turns = piece->turn_count ? WG_MIN(piece->turn_count, MOST_POSES) : 4;
    double tries = (double)SEARCH_EFFORT / (double)WG_MAX(footprint(piece), SMALL_FOOTPRINT);
    int stride = 1 + (int)sqrt((double)area.width * area.height / tries);
    int columns = (area.width + stride - 1) / stride, rows = (area.height + stride - 1) / stride;
    for (; shape && *next < (int64_t)columns * rows; ++*next) {
        wg_spot centre = {area.left + (int)(*next % columns) * stride,
                          area.top + (int)(*next / columns) * stride};
        for (size_t i = 0; i < turns && !wg_failed(build->context); i++) {
            double turn = piece->turn_count ? piece->turns[i] : 90.0 * (double)i;
            if (wg_found(build, piece, shape, wg_pose_turned(turn, false), centre, reaching))
                return true;
        }
    }
    return false;
}

static wg_rect whole_level(const wg_build *build)
{
    return (wg_rect){0, 0, build->width, build->height};
}

/* Out in the sea, a short causeway from the shore. */
static wg_spot draw_offshore(wg_build *build, const wg_piece *piece)
{
    int side = build->sea_side;
    wg_spot spot = draw_spot(build, whole_level(build));
    if (side % 2)
        spot.y = side == 1 ? build->height - 1 : 0;
    else
        spot.x = side == 0 ? build->width - 1 : 0;
    while (wg_on_level(build, spot.x, spot.y) &&
           build->flags[wg_cell(build, spot.x, spot.y)] & WG_WET)
        spot = (wg_spot){spot.x - wg_side_x[side], spot.y - wg_side_y[side]};
    int out = (int)sqrt((double)footprint(piece)) / 2 +
              wg_random_between(&build->random, LEAST_CAUSEWAY, GREATEST_CAUSEWAY);
    return (wg_spot){spot.x + wg_side_x[side] * out, spot.y + wg_side_y[side] * out};
}

/* The open water between a piece there and the nearest of those placed last. */
static int sea_room(const wg_build *build, const wg_piece *piece, wg_spot spot)
{
    enum { RECENT = 8 };
    size_t count = build->structures.count;
    int least = INT32_MAX, half = (int)sqrt((double)footprint(piece)) / 2;
    for (size_t i = count - WG_MIN(count, RECENT); i < count; i++) {
        const wg_placed *root = &build->placed.items[build->structures.items[i].root];
        wg_rect other = root->bounds;
        int across = WG_MAX(other.left - spot.x, spot.x - other.left - other.width);
        int down = WG_MAX(other.top - spot.y, spot.y - other.top - other.height);
        if (wg_group_of(build, root->piece)->footing == WG_ON_WATER)
            least = WG_MIN(least, WG_MAX(across, down) - half);
    }
    return least;
}

static wg_spot draw_central(wg_build *build, int attempt)
{
    int spread_x = build->width * (attempt + 6) / (2 * SITE_TRIES);
    int spread_y = build->height * (attempt + 6) / (2 * SITE_TRIES);
    wg_spot middle = {build->width / 2, build->height / 2};
    if (build->sea_side != WG_NO_SIDE) {
        middle.x -= (int)(wg_side_x[build->sea_side] * build->width * build->sea_share / 300);
        middle.y -= (int)(wg_side_y[build->sea_side] * build->height * build->sea_share / 300);
    }
    return draw_spot(build, (wg_rect){middle.x - spread_x, middle.y - spread_y, 2 * spread_x + 1,
                                      2 * spread_y + 1});
}

static int from_start(const wg_build *build, wg_spot spot)
{
    wg_spot start = build->landings.items[0].at;
    return abs(spot.x - start.x) + abs(spot.y - start.y);
}

static wg_spot draw_site(wg_build *build, const wg_piece *piece, int attempt)
{
    const wg_group *group = wg_group_of(build, piece);
    if (group->footing == WG_ON_WATER && build->sea_side != WG_NO_SIDE)
        return draw_offshore(build, piece);
    if (group->central)
        return draw_central(build, attempt);
    wg_spot best = draw_spot(build, whole_level(build));
    int rivals = group->kind == WG_GROUP_BOSS ? 4 * (SITE_TRIES - attempt) / SITE_TRIES : 0;
    for (int i = 0; i < rivals; i++) {
        wg_spot spot = draw_spot(build, whole_level(build));
        if (from_start(build, spot) > from_start(build, best))
            best = spot;
    }
    return best;
}

static bool try_sites(wg_build *build, const wg_piece *piece)
{
    for (int i = 0; i < SITE_TRIES && !wg_failed(build->context); i++) {
        wg_spot centre = draw_site(build, piece, i);
        /* Zones in the sea keep apart while they can, so that each gets an island of its own. */
        if (wg_group_of(build, piece)->footing == WG_ON_WATER && i < SITE_TRIES * 3 / 4 &&
            sea_room(build, piece, centre) < STRAIT)
            continue;
        if (try_at(build, piece, i >= SITE_TRIES / 2, centre, NULL))
            return true;
    }
    return false;
}

/* For a required piece that has no room to stand alone. */
static bool try_ports(wg_build *build, const wg_piece *piece, uint32_t *next)
{
    for (; *next < build->ports.count; ++*next) {
        const wg_port *port = &build->ports.items[*next];
        const wg_structure *host =
            &build->structures.items[build->placed.items[port->piece].structure - 1];
        if (port->joined || host->front == *next ||
            host->pieces >= (uint32_t)build->growth.structure_pieces)
            continue;
        for (int i = 0; i < MOST_POSES; i++)
            if (wg_attach(build, *next, piece, 0, true))
                return true;
    }
    return false;
}

/* Where the thorough searches for a piece left off: what they have passed stays taken. */
typedef struct progress {
    int64_t tile;
    uint32_t port;
    bool spent;
} progress;

static bool place_somehow(wg_build *build, const wg_piece *piece, progress *searched)
{
    searched->spent =
        searched->spent ||
        !((!build->packing && try_sites(build, piece)) ||
          (!wg_group_of(build, piece)->root && try_ports(build, piece, &searched->port)) ||
          search(build, piece, whole_level(build), NULL, &searched->tile));
    return !searched->spent;
}

static bool refuse_required(wg_build *build, size_t line, const char *kind, const char *name,
                            int placed, int wanted)
{
    return wg_fail_unlucky(build,
                           "%s:%zu: required %s %s has room for only %d of its min %d in %dx%d at "
                           "spacing %d; raise --size or lower --spacing",
                           build->kit->source.name, line, kind, name, placed, wanted, build->width,
                           build->height, build->growth.spacing);
}

static bool place_required_piece(wg_build *build, const wg_piece *piece, progress *searched)
{
    for (int placed = 0; placed < piece->min; placed++)
        if (!place_somehow(build, piece, searched))
            return refuse_required(build, piece->line, "piece", piece->name, placed, piece->min);
    return true;
}

static bool place_required_group(wg_build *build, int index, progress *searched)
{
    const wg_group *group = &build->kit->groups.items[index];
    for (int misses = 0; build->group_count[index] < group->min;) {
        const wg_piece *piece = wg_draw_member(build, index, 0);
        if (!piece || misses == SITE_TRIES)
            return refuse_required(build, group->line, "group", group->name,
                                   build->group_count[index], group->min);
        bool placed = place_somehow(build, piece, &searched[piece - build->kit->pieces.items]);
        misses = placed ? 0 : misses + 1;
    }
    return true;
}

/* The largest go first, while there is most room. */
static bool place_required(wg_build *build)
{
    const wg_kit *kit = build->kit;
    uint64_t *keys = WG_NEW(build->context, uint64_t, kit->pieces.count);
    uint32_t *order = WG_NEW(build->context, uint32_t, kit->pieces.count);
    progress *searched = WG_NEW(build->context, progress, kit->pieces.count);
    size_t count = 0;
    for (uint32_t i = 0; keys && order && i < kit->pieces.count; i++)
        if (kit->pieces.items[i].min) {
            keys[count] = (uint64_t)(INT32_MAX - footprint(&kit->pieces.items[i]));
            order[count++] = i;
        }
    if (!keys || !order || !searched || !wg_sort(build->context, keys, order, count))
        return false;
    for (size_t i = 0; i < count; i++)
        if (!place_required_piece(build, &kit->pieces.items[order[i]], &searched[order[i]]))
            return false;
    for (size_t i = 0; i < kit->groups.count; i++)
        if (!place_required_group(build, (int)i, searched))
            return false;
    return true;
}

/* Draws a few times; then, if it must, tries every such piece everywhere. */
static bool place_zone(wg_build *build, wg_purpose purpose, bool insist)
{
    enum { DRAWS = 4 };
    for (int i = 0; i < DRAWS; i++) {
        const wg_piece *piece = wg_draw_piece(build, purpose, 0);
        if (piece && try_sites(build, piece))
            return true;
    }
    for (size_t i = 0; insist && i < build->kit->pieces.count; i++) {
        const wg_piece *piece = &build->kit->pieces.items[i];
        int64_t next = 0;
        if (wg_may_use(build, piece, purpose) &&
            search(build, piece, whole_level(build), NULL, &next))
            return true;
    }
    return false;
}

static int count_of_kind(const wg_build *build, wg_group_kind kind)
{
    int count = 0;
    for (size_t i = 0; i < build->kit->groups.count; i++)
        count += build->kit->groups.items[i].kind == kind ? build->group_count[i] : 0;
    return count;
}

static bool place_boss(wg_build *build)
{
    const wg_brief *brief = build->params->brief;
    bool required = build->params->boss || (brief && brief->boss);
    bool wanted = wg_random_chance(&build->random, build->growth.boss_chance) || required;
    if (!wanted || count_of_kind(build, WG_GROUP_BOSS) || place_zone(build, WG_AS_BOSS, required) ||
        !required)
        return !wg_failed(build->context);
    const wg_piece *piece = wg_draw_piece(build, WG_AS_BOSS, 0);
    if (!piece)
        return wg_fail(build->context,
                       "kit %s has no boss zone; put a piece in a group that is "
                       "marked 'boss'",
                       build->kit->name);
    return wg_fail_unlucky(build, "boss zone %s has no room in %dx%d; raise --size", piece->name,
                           build->width, build->height);
}

/* The kit's number of zones is an aim, and the user's a demand. */
static bool place_optional(wg_build *build)
{
    bool insist = build->params->growth.zones >= 0;
    for (int count = count_of_kind(build, WG_GROUP_OPTIONAL); count < build->growth.zones;
         count++) {
        if (place_zone(build, WG_AS_ZONE, insist))
            continue;
        if (!insist)
            break;
        if (!wg_draw_piece(build, WG_AS_ZONE, 0))
            return wg_fail(build->context,
                           "the limits of kit %s allow only %d optional zones; "
                           "lower --zones",
                           build->kit->name, count);
        return wg_fail_unlucky(
            build, "only %d of %d optional zones have room in %dx%d; lower --zones or raise --size",
            count, build->growth.zones, build->width, build->height);
    }
    return !wg_failed(build->context);
}

static wg_rect box_rect(const wg_build *build, uint32_t box)
{
    int side = build->growth.box, columns = build->box_columns;
    return wg_grown(build,
                    (wg_rect){(int)box % columns * side, (int)box / columns * side, side, side}, 0);
}

static wg_rect middle_of(wg_rect rect)
{
    return (wg_rect){rect.left + rect.width / 4, rect.top + rect.height / 4,
                     rect.width - rect.width / 4 * 2, rect.height - rect.height / 4 * 2};
}

/* More than a sliver of it is on the level, and its middle is dry. */
static bool is_buildable(const wg_build *build, wg_rect box)
{
    if (3 * box.width < 2 * WG_MIN(build->growth.box, build->width) ||
        3 * box.height < 2 * WG_MIN(build->growth.box, build->height))
        return false;
    return !wg_has_any(build, middle_of(box), WG_WET);
}

static const wg_piece *smallest_starter(const wg_build *build, wg_purpose purpose)
{
    const wg_piece *smallest = NULL;
    for (size_t i = 0; i < build->kit->pieces.count; i++) {
        const wg_piece *piece = &build->kit->pieces.items[i];
        if (wg_may_use(build, piece, purpose) &&
            (!smallest || footprint(piece) < footprint(smallest)))
            smallest = piece;
    }
    return smallest;
}

static bool found_in_box(wg_build *build, wg_rect box)
{
    for (int i = 0; i < BOX_TRIES && !wg_failed(build->context); i++) {
        const wg_piece *piece = wg_draw_piece(build, WG_TO_START, 0);
        if (!piece)
            return false;
        wg_spot centre = draw_spot(build, i % 2 ? box : middle_of(box));
        if (try_at(build, piece, i >= BOX_TRIES / 2, centre, &box))
            return true;
    }
    const wg_piece *piece = smallest_starter(build, WG_TO_START);
    wg_rect area = box;
    while (area.width > SEARCHED_SIDE || area.height > SEARCHED_SIDE)
        area = middle_of(area);
    int64_t next = 0;
    return piece && search(build, piece, area, &box, &next);
}

/* Boxes are taken in random order, block by block, so that a large level stays in the cache. */
static bool fill_boxes(wg_build *build)
{
    enum { BLOCK = 12 };
    int64_t allowed = build->effort + FIRST_EFFORT;
    for (int top = 0; top < build->box_rows; top += BLOCK)
        for (int left = 0; left < build->box_columns; left += BLOCK) {
            wg_rect block = {left, top, WG_MIN(BLOCK, build->box_columns - left),
                             WG_MIN(BLOCK, build->box_rows - top)};
            uint32_t order[BLOCK * BLOCK], count = 0;
            WG_EACH_TILE (block, x, y)
                order[count++] = (uint32_t)(y * build->box_columns + x);
            wg_random_shuffle(&build->random, order, count);
            for (uint32_t i = 0; i < count && !wg_failed(build->context); i++) {
                wg_rect box = box_rect(build, order[i]);
                allowed += (int64_t)box.width * box.height * TILE_EFFORT;
                if (build->boxes[order[i]] == WG_BOX_FILLED)
                    continue;
                if (!is_buildable(build, box))
                    build->boxes[order[i]] = WG_BOX_OPEN;
                else if (build->effort < allowed && found_in_box(build, box))
                    wg_grow(build, (uint32_t)build->structures.count);
            }
        }
    return !wg_failed(build->context);
}

bool wg_place_structures(wg_build *build)
{
    bool demanded = build->params->growth.zones >= 0;
    if (!place_required(build) || !place_boss(build) || (demanded && !place_optional(build)))
        return false;
    for (uint32_t i = 0; i < build->structures.count; i++) {
        const wg_piece *root = build->placed.items[build->structures.items[i].root].piece;
        if (wg_group_of(build, root)->kind == WG_GROUP_PLAIN && !wg_grow(build, i + 1))
            return false;
    }
    if (!(demanded || place_optional(build)) || !fill_boxes(build))
        return false;
    if (build->fussy &&
        memchr(build->boxes, WG_BOX_EMPTY, (size_t)build->box_columns * (size_t)build->box_rows))
        return wg_fail_unlucky(build, "a box stayed empty");
    return wg_join_meetings(build);
}
