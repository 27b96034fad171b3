/* Grows structures on the cleared ground, and lays passages to them and to every passage that was
 * cut. Meanwhile all that may not change is fenced off, as if it were a piece. */
#include "level/reroll/reroll.h"
#include "level/tiles/route.h"

#include <stdlib.h>

enum { ZONE_TRIES = 240, BOX_TRIES = 40, TILES_TO_TRY = 12, LEAST_TRIES = 60 };
enum {
    REFILL = 85 /* percent of the tiles of the pieces that went */,
    POLYGON_BERTH = 2 /* tiles */
};

static wg_rect surroundings(const wg_reroll *job, int reach)
{
    return wg_grown(job->build, job->was->area, reach);
}

static void fence(const wg_reroll *job, bool on)
{
    wg_build *build = job->build;
    wg_rect near = surroundings(job, build->kit->passage.width);
    WG_EACH_TILE (wg_whole_level(build), x, y) {
        size_t cell = wg_cell(build, x, y);
        uint8_t *flags = &build->flags[cell];
        if (!job->is_open[cell] && !build->zone[cell] &&
            !(*flags & WG_WAY && wg_rect_has(near, x, y)))
            *flags = (uint8_t)(on ? *flags | WG_IN_PIECE : *flags & ~WG_IN_PIECE);
    }
}

static bool is_on_rim(const wg_build *build, int x, int y)
{
    uint32_t zone = build->zone[wg_cell(build, x, y)];
    for (int side = 0; zone && side < 4; side++)
        if (!wg_on_level(build, x + wg_side_x[side], y + wg_side_y[side]) ||
            build->zone[wg_cell(build, x + wg_side_x[side], y + wg_side_y[side])] != zone)
            return true;
    return false;
}

/* A polygon's outline may reach beyond its tiles, so nothing may come right up to one. */
static void stake_claims(const wg_reroll *job)
{
    wg_build *build = job->build;
    WG_EACH_TILE (surroundings(job, WG_MAX(build->growth.spacing, POLYGON_BERTH)), x, y) {
        size_t cell = wg_cell(build, x, y);
        wg_rect tile = {x, y, 1, 1};
        if (build->flags[cell] & WG_WAY) {
            wg_pave(build, tile, build->kit->passage.floor);
            wg_claim(build, wg_grown(build, tile, 1), WG_NONE);
        } else if (is_on_rim(build, x, y)) {
            const wg_placed *placed = &build->placed.items[build->zone[cell] - 1];
            wg_claim(build, wg_grown(build, tile, build->growth.spacing), placed->structure);
            if (wg_is_polygon(placed->piece) || placed->piece == &job->was->unknown)
                wg_claim(build, wg_grown(build, tile, POLYGON_BERTH), WG_NONE);
            WG_EACH_TILE (wg_grown(build, tile, 1), column, row)
                build->flags[wg_cell(build, column, row)] |= WG_BESIDE;
        }
    }
}

static bool is_cut_end(const wg_reroll *job, int x, int y)
{
    const wg_build *build = job->build;
    for (int side = 0; side < 4 && build->flags[wg_cell(build, x, y)] & WG_WAY; side++) {
        if (!wg_on_level(build, x + wg_side_x[side], y + wg_side_y[side]))
            continue;
        size_t next = wg_cell(build, x + wg_side_x[side], y + wg_side_y[side]);
        if (wg_was_way(job, next)
                ? !(build->flags[next] & WG_WAY)
                : wg_fate_at(job, next) == WG_REMOVED && build->passable[job->was->tile[next]])
            return true;
    }
    return false;
}

/* Of the steps that cover the tile, the one that is most on the passage; false if none is free. */
static bool step_over(const wg_build *build, int x, int y, wg_spot *best)
{
    int width = build->kit->passage.width, most = 0;
    WG_EACH_TILE (((wg_rect){x - width + 1, y - width + 1, width, width}), left, top) {
        wg_rect step = {left, top, width, width};
        int paved = 0;
        if (!wg_step_is_free(build, (wg_spot){left, top}))
            continue;
        WG_EACH_TILE (step, column, row)
            paved += (build->flags[wg_cell(build, column, row)] & WG_WAY) != 0;
        if (paved > most)
            most = paved, *best = (wg_spot){step.left, step.top};
    }
    return most;
}

static bool add_loose_end(wg_reroll *job, wg_spot step, int side)
{
    wg_build *build = job->build;
    int width = build->kit->passage.width;
    wg_claim(build, wg_grown(build, (wg_rect){step.x, step.y, width, width}, width + 1), WG_NONE);
    return WG_PUSH(job->context, job->loose_ends, (wg_landing){step, step, side});
}

static bool find_cut_ends(wg_reroll *job)
{
    int reach = job->build->kit->passage.width + 1;
    WG_EACH_TILE (surroundings(job, 1), x, y) {
        wg_spot step;
        bool is_new = is_cut_end(job, x, y) && step_over(job->build, x, y, &step);
        for (size_t i = job->loose_ends.count; is_new && i-- > 0;) {
            wg_spot other = job->loose_ends.items[i].step;
            is_new = abs(other.x - step.x) > reach || abs(other.y - step.y) > reach;
            if (other.y < y - 3 * reach)
                break;
        }
        if (is_new && !add_loose_end(job, step, WG_NO_SIDE))
            return false;
    }
    return true;
}

static int socket_type(const wg_piece *piece, uint32_t number)
{
    if (piece->recipe.kind != WG_NO_RECIPE)
        return piece->recipe.socket_type;
    return number < piece->shape.socket_count ? piece->shape.sockets[number].type : 0;
}

/* Gives the piece a port at each doorway that opened on a piece that has gone. */
static bool add_stumps(wg_reroll *job, uint32_t piece, const wg_former_joint *joint, int end,
                       wg_doorways *ways)
{
    wg_build *build = job->build;
    wg_placed *placed = &build->placed.items[piece];
    if (wg_is_polygon(placed->piece) || !wg_find_doorways(job, piece, ways))
        return !wg_failed(job->context);
    const wg_doorway *way = wg_nearest_doorway(ways, piece, joint->at[end]);
    const wg_doorway *recast = wg_nearest_doorway(&job->reopened, piece, joint->at[end]);
    if (!way)
        return true;
    wg_rect ahead = wg_doorstep(&way->socket, 1, 1);
    wg_port port = {way->socket, piece, recast ? recast->number : joint->number[end]};
    port.socket.type = socket_type(placed->piece, port.number);
    if (wg_fate_at(job, wg_cell(build, ahead.left, ahead.top)) != WG_REMOVED)
        return true;
    placed->first_port = (uint32_t)build->ports.count, placed->port_count = 1;
    build->structures.items[placed->structure - 1].root = piece;
    uint32_t index = placed->first_port, structure = placed->structure;
    if (!WG_PUSH(job->context, build->ports, port) || !wg_grow(build, structure))
        return false;
    if (build->ports.items[index].joined)
        return true;
    int width = build->kit->passage.width;
    wg_rect step = wg_doorstep(&port.socket, width, width);
    wg_open_port(build, index, port.socket.at, port.socket.width, false);
    if (wg_step_is_free(build, (wg_spot){step.left, step.top}))
        return add_loose_end(job, (wg_spot){step.left, step.top}, (int)port.socket.facing / 90);
    return !build->fussy || wg_fail_unlucky(build, "a doorway leads nowhere");
}

static bool grow_from_stumps(wg_reroll *job)
{
    const wg_original *was = job->was;
    wg_doorways ways = {0};
    for (const wg_former_joint *joint = was->joints; joint < was->joints + was->joint_count;
         joint++)
        for (int end = 0; end < 2; end++)
            if (job->former[joint->piece[end]].fate != WG_REMOVED &&
                job->former[joint->piece[!end]].fate == WG_REMOVED &&
                !add_stumps(job, joint->piece[end], joint, end, &ways))
                return false;
    return true;
}

static wg_rect overlap(wg_rect a, wg_rect b)
{
    int left = WG_MAX(a.left, b.left), top = WG_MAX(a.top, b.top);
    return (wg_rect){left, top, WG_MIN(a.left + a.width, b.left + b.width) - left,
                     WG_MIN(a.top + a.height, b.top + b.height) - top};
}

static bool found(wg_build *build, wg_purpose purpose, wg_rect where, int tries,
                  const wg_rect *reaching)
{
    for (int i = 0; i < tries && !wg_failed(build->context); i++) {
        wg_spot centre = wg_draw_spot(build, where);
        const wg_piece *piece = wg_draw_piece(build, purpose, 0, &centre);
        if (piece && wg_try_at(build, piece, 2 * i >= tries, centre, reaching))
            return purpose != WG_TO_START || wg_grow(build, (uint32_t)build->structures.count);
    }
    return false;
}

/* A boss stays at about its distance from the start, and a zone that has no room elsewhere may have
 * it where the old one was. */
static bool replace_zones(wg_reroll *job, wg_group_kind kind)
{
    wg_build *build = job->build;
    wg_purpose purpose = kind == WG_GROUP_BOSS ? WG_FOR_BOSS : WG_FOR_ZONE;
    for (size_t i = 0; i < job->was->piece_count; i++) {
        const wg_placed *old = &job->was->placed[i];
        if (job->former[i].fate != WG_REMOVED || old->piece == &job->was->unknown ||
            wg_group_of(build, old->piece)->kind != kind)
            continue;
        wg_rect near = overlap(job->was->area, old->bounds);
        build->random = wg_random_from(wg_seed_name(build->placed.items[i].identity, "zone"));
        if (!(kind != WG_GROUP_BOSS && found(build, purpose, job->was->area, ZONE_TRIES, NULL)) &&
            !found(build, purpose, near, ZONE_TRIES, NULL))
            return wg_fail_unlucky(build, "a zone has no room");
    }
    return true;
}

static bool fill_boxes(wg_reroll *job)
{
    wg_build *build = job->build;
    wg_rect area = job->was->area;
    int side = build->growth.box;
    for (int row = area.top / side; row * side < area.top + area.height; row++)
        for (int column = area.left / side; column * side < area.left + area.width; column++) {
            wg_rect box = wg_grown(build, (wg_rect){column * side, row * side, side, side}, 0);
            size_t number = (size_t)row * (size_t)build->box_columns + (size_t)column;
            bool was_filled = false;
            WG_EACH_TILE (box, x, y)
                was_filled |= job->was->zone[wg_cell(build, x, y)] != 0;
            wg_draw_from(build, wg_seed_name(build->growth_seed, "box"), number);
            if (was_filled && build->boxes[number] != WG_BOX_FILLED)
                found(build, WG_TO_START, overlap(box, area), BOX_TRIES, &box);
        }
    return !wg_failed(job->context);
}

/* Until about as much is built on as before. */
static bool fill_gaps(wg_reroll *job)
{
    wg_build *build = job->build;
    wg_rect area = job->was->area;
    int64_t owed = 0, tries = LEAST_TRIES + (int64_t)area.width * area.height / TILES_TO_TRY;
    size_t counted = job->was->piece_count;
    for (size_t i = 0; i < counted; i++)
        owed += job->former[i].fate == WG_REMOVED ? job->was->placed[i].area : 0;
    owed = owed * REFILL / 100;
    for (int64_t i = 0; i < tries && !wg_failed(job->context); i++) {
        for (; counted < build->placed.count; counted++)
            owed -= build->placed.items[counted].area;
        if (owed <= 0)
            break;
        wg_draw_from(build, wg_seed_name(build->growth_seed, "gaps"), (uint64_t)i);
        found(build, WG_TO_START, area, 2, NULL);
    }
    return !wg_failed(job->context);
}

bool wg_regrow(wg_reroll *job)
{
    wg_build *build = job->build;
    fence(job, true);
    stake_claims(job);
    if (!find_cut_ends(job) || !replace_zones(job, WG_GROUP_BOSS) ||
        !replace_zones(job, WG_GROUP_OPTIONAL) || !grow_from_stumps(job) || !fill_boxes(job) ||
        !fill_gaps(job) || !wg_join_meetings(build))
        return false;
    fence(job, false);
    if (!wg_cover_ground(build))
        return false;
    fence(job, true);
    if (!wg_lay_passages(build, job->loose_ends.items, job->loose_ends.count))
        return false;
    fence(job, false);
    wg_cap_ports(build);
    return true;
}
