/* Finds a place where a piece can stand alone: by a few draws, or by trying everywhere. */
#include "level/tiles/build.h"

#include <stdlib.h>

enum { SITE_TRIES = 60, MOST_POSES = 8 };
enum { LEAST_CAUSEWAY = 8, GREATEST_CAUSEWAY = 15, STRAIT = 14 }; /* tiles */
enum { BOSS_REACH = 60 /* percent of the way from the start to the furthest corner */ };
enum { BOSS_CORNER = 35 /* percent of each side */ };
/* Effort is counted in tiles of the shapes that are tried, so that vast pieces get fewer tries. */
enum {
    SEARCH_EFFORT = 1 << 28,
    SMALL_FOOTPRINT = 256, /* a smaller piece is searched for no harder than this */
    RECIPE_EFFORT = 4      /* making a shape, against testing it */
};

int64_t wg_footprint(const wg_piece *piece)
{
    if (piece->recipe.kind != WG_NO_RECIPE)
        return (int64_t)piece->recipe.size.low * piece->recipe.size.low;
    wg_pose upright = wg_pose_turned(0, false);
    wg_rect bounds = wg_pose_bounds(&upright, &piece->shape);
    return (int64_t)bounds.width * bounds.height;
}

wg_spot wg_draw_spot(wg_build *build, wg_rect rect)
{
    int x = wg_random_between(&build->random, rect.left, rect.left + rect.width - 1);
    int y = wg_random_between(&build->random, rect.top, rect.top + rect.height - 1);
    return (wg_spot){x, y};
}

/* Of the turns that a search tries. */
static size_t count_turns(const wg_piece *piece)
{
    return piece->turn_count ? WG_MIN(piece->turn_count, MOST_POSES) : 4;
}

static double nth_turn(const wg_piece *piece, size_t number)
{
    return piece->turn_count ? piece->turns[number] : 90.0 * (double)number;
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

static bool is_at_sea(const wg_build *build, wg_spot at)
{
    return build->sea_side != WG_NO_SIDE && wg_on_level(build, at.x, at.y) &&
           build->flags[wg_cell(build, at.x, at.y)] & WG_WET;
}

/* A piece with few ways in turns one to the rest of the level, or from the sea to the land. */
static wg_pose draw_outlook(wg_build *build, const wg_piece *piece, const wg_shape *shape,
                            wg_spot at)
{
    wg_pair way = {build->width / 2.0 - at.x, build->height / 2.0 - at.y};
    if (is_at_sea(build, at))
        way = (wg_pair){-wg_side_x[build->sea_side], -wg_side_y[build->sea_side]};
    wg_pose best = wg_draw_pose(build, piece);
    bool choosy = shape->cells && wg_group_of(build, piece)->kind != WG_GROUP_PLAIN;
    for (size_t i = 0; choosy && i < count_turns(piece); i++) {
        wg_pose pose = wg_pose_turned(nth_turn(piece, i), best.mirror);
        if (outlook(shape, &pose, way) > outlook(shape, &best, way))
            best = pose;
    }
    return best;
}

static int from_start(const wg_build *build, wg_spot spot)
{
    wg_spot start = build->landings.items[0].at;
    return abs(spot.x - start.x) + abs(spot.y - start.y);
}

/* A level that is entered by an exit keeps its boss in a corner, or at one end of its shore. No
 * link has a say in which: the entrance is fitted far from it. */
static wg_rect boss_corner(const wg_build *build)
{
    uint64_t corner = wg_seed_name(build->seed, "corner");
    bool has_sea = build->sea_side != WG_NO_SIDE;
    int width =
        has_sea && build->sea_side % 2 == 0 ? build->width : build->width * BOSS_CORNER / 100;
    int height = has_sea && build->sea_side % 2 ? build->height : build->height * BOSS_CORNER / 100;
    return (wg_rect){corner & 1 ? build->width - width : 0, corner & 2 ? build->height - height : 0,
                     width, height};
}

int wg_reach_from_start(const wg_build *build)
{
    wg_spot start = build->landings.items[0].at;
    return WG_MAX(start.x, build->width - 1 - start.x) +
           WG_MAX(start.y, build->height - 1 - start.y);
}

/* A boss keeps far from the start, unless the level is so cramped that it must be packed. */
static bool is_too_near(const wg_build *build, const wg_piece *piece, wg_spot centre)
{
    const wg_group *group = wg_group_of(build, piece);
    if (group->kind != WG_GROUP_BOSS || group->central || build->packing)
        return false;
    if (!wg_has_own_start(build))
        return !wg_rect_has(boss_corner(build), centre.x, centre.y);
    return 100 * from_start(build, centre) < BOSS_REACH * wg_reach_from_start(build);
}

/* Whether the four tiles round a site are claimed, when the shape must cover one in any turn. */
static bool is_taken(const wg_build *build, const wg_shape *shape, wg_spot centre)
{
    if (!shape->cells || !wg_shape_at(shape, shape->width / 2, shape->height / 2))
        return false;
    wg_rect round = wg_grown(build, (wg_rect){centre.x - 1, centre.y - 1, 2, 2}, 0);
    WG_EACH_TILE (round, x, y)
        if (!build->claim[wg_cell(build, x, y)])
            return false;
    return true;
}

bool wg_try_at(wg_build *build, const wg_piece *piece, bool small, wg_spot centre,
               const wg_rect *reaching)
{
    if (!wg_may_centre(build, piece, centre, (uint32_t)build->structures.count + 1))
        return false;
    const wg_shape *shape =
        wg_piece_shape(build->context, piece, small, &build->random, &build->workshop);
    if (shape && piece->recipe.kind != WG_NO_RECIPE)
        build->effort += RECIPE_EFFORT * shape->width * shape->height;
    return shape && wg_found(build, piece, shape, draw_outlook(build, piece, shape, centre), centre,
                             reaching);
}

bool wg_search_sites(wg_build *build, const wg_piece *piece, wg_rect area, const wg_rect *reaching,
                     wg_spot *next)
{
    const wg_shape *shape =
        wg_piece_shape(build->context, piece, true, &build->random, &build->workshop);
    double tries = (double)SEARCH_EFFORT / (double)WG_MAX(wg_footprint(piece), SMALL_FOOTPRINT);
    int stride = 1 + (int)sqrt((double)area.width * area.height / tries);
    for (; shape && next->y < area.height; *next = (wg_spot){0, next->y + stride})
        for (; next->x < area.width; next->x += stride) {
            wg_spot centre = {area.left + next->x, area.top + next->y};
            if (is_too_near(build, piece, centre) || is_taken(build, shape, centre))
                continue;
            for (size_t i = 0; i < count_turns(piece) && !wg_failed(build->context); i++)
                if (wg_found(build, piece, shape, wg_pose_turned(nth_turn(piece, i), false), centre,
                             reaching))
                    return true;
        }
    return false;
}

/* Out in the sea, a short causeway from the shore. */
static wg_spot draw_offshore(wg_build *build, const wg_piece *piece)
{
    int side = build->sea_side;
    wg_spot spot = wg_draw_spot(build, wg_whole_level(build));
    if (side % 2)
        spot.y = side == 1 ? build->height - 1 : 0;
    else
        spot.x = side == 0 ? build->width - 1 : 0;
    while (wg_on_level(build, spot.x, spot.y) &&
           build->flags[wg_cell(build, spot.x, spot.y)] & WG_WET)
        spot = (wg_spot){spot.x - wg_side_x[side], spot.y - wg_side_y[side]};
    int out = (int)sqrt((double)wg_footprint(piece)) / 2 +
              wg_random_between(&build->random, LEAST_CAUSEWAY, GREATEST_CAUSEWAY);
    return (wg_spot){spot.x + wg_side_x[side] * out, spot.y + wg_side_y[side] * out};
}

/* The open water between a piece there and the nearest of those placed last. */
static int sea_room(const wg_build *build, const wg_piece *piece, wg_spot spot)
{
    enum { RECENT = 8 };
    size_t count = build->structures.count;
    int least = INT32_MAX, half = (int)sqrt((double)wg_footprint(piece)) / 2;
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
    return wg_draw_spot(build, (wg_rect){middle.x - spread_x, middle.y - spread_y, 2 * spread_x + 1,
                                         2 * spread_y + 1});
}

static wg_spot draw_site(wg_build *build, const wg_piece *piece, int attempt)
{
    const wg_group *group = wg_group_of(build, piece);
    if (group->footing == WG_ON_WATER && build->sea_side != WG_NO_SIDE)
        return draw_offshore(build, piece);
    if (group->central)
        return draw_central(build, attempt);
    if (group->kind == WG_GROUP_BOSS && !wg_has_own_start(build) && !build->packing)
        return wg_draw_spot(build, boss_corner(build));
    wg_spot best = wg_draw_spot(build, wg_whole_level(build));
    int rivals = group->kind == WG_GROUP_BOSS ? 4 * (SITE_TRIES - attempt) / SITE_TRIES : 0;
    for (int i = 0; i < rivals; i++) {
        wg_spot spot = wg_draw_spot(build, wg_whole_level(build));
        if (from_start(build, spot) > from_start(build, best))
            best = spot;
    }
    return best;
}

/* Whether a zone there would stand in the way of a structure that spreads from the middle. */
static bool crowds_the_middle(const wg_build *build, const wg_piece *piece, wg_spot at)
{
    const wg_group *own = wg_group_of(build, piece);
    bool has_middle = false;
    for (size_t i = 0; i < build->kit->groups.count; i++)
        has_middle |= build->kit->groups.items[i].central && build->group_count[i];
    return has_middle && own->kind != WG_GROUP_PLAIN && !own->central &&
           (abs(2 * at.x - build->width) * 5 < 2 * build->width ||
            abs(2 * at.y - build->height) * 5 < 2 * build->height);
}

bool wg_try_sites(wg_build *build, const wg_piece *piece)
{
    uint64_t seed = wg_random_bits(&build->random);
    for (int i = 0; i < SITE_TRIES && !wg_failed(build->context); i++) {
        wg_draw_from(build, seed, (uint64_t)i);
        wg_spot centre = draw_site(build, piece, i);
        if (wg_group_of(build, piece)->footing == WG_ON_ANY && is_at_sea(build, centre))
            centre = draw_offshore(build, piece);
        if (i < SITE_TRIES * 3 / 4 && crowds_the_middle(build, piece, centre))
            continue;
        if (__builtin_popcount(wg_troubles_near(build, centre)) > 1) /* it may be their cause */
            continue;
        /* Zones in the sea keep apart while they can, so that each gets an island of its own. */
        if (wg_group_of(build, piece)->footing == WG_ON_WATER && i < SITE_TRIES * 3 / 4 &&
            sea_room(build, piece, centre) < STRAIT)
            continue;
        if (!is_too_near(build, piece, centre) &&
            wg_try_at(build, piece, i >= SITE_TRIES / 2, centre, NULL))
            return true;
    }
    return false;
}
