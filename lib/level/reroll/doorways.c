/* The ways out of a piece, found on its tiles, and the test that a new piece has just the same. */
#include "level/reroll/reroll.h"

bool wg_was_way(const wg_reroll *job, size_t cell)
{
    const wg_kit *kit = job->build->kit;
    uint8_t glyph = job->was->tile[cell];
    if (job->was->zone[cell] || wg_former_class(job, cell) != WG_FLOOR)
        return false;
    if (job->was->street)
        return job->was->street[cell];
    return !job->was->is_outdoors ||
           (glyph != kit->background &&
            (glyph == kit->passage.floor || glyph == kit->passage.bridge ||
             glyph == kit->passage.dock || glyph == kit->passage.ford || glyph == kit->gate ||
             glyph == kit->start));
}

/* Out of doors a piece may be open all round, so only its paths and its joints count. */
static bool leads_out(const wg_reroll *job, uint32_t piece, int x, int y, int side)
{
    const wg_build *build = job->build;
    const wg_original *was = job->was;
    int to_x = x + wg_side_x[side], to_y = y + wg_side_y[side];
    if (!wg_on_level(build, x, y) || !wg_on_level(build, to_x, to_y))
        return false;
    size_t cell = wg_cell(build, x, y), next = wg_cell(build, to_x, to_y);
    return was->zone[cell] == piece + 1 && was->zone[next] != piece + 1 &&
           build->passable[was->tile[cell]] && build->passable[was->tile[next]] &&
           (!was->is_outdoors || was->street || was->zone[next] || wg_was_way(job, next));
}

bool wg_find_doorways(const wg_reroll *job, uint32_t piece, wg_doorways *found)
{
    found->count = 0;
    WG_EACH_TILE (job->was->placed[piece].bounds, x, y)
        for (int side = 0; side < 4; side++) {
            int across = side % 2, down = !across;
            if (!leads_out(job, piece, x, y, side) ||
                leads_out(job, piece, x - across, y - down, side))
                continue;
            wg_doorway way = {{.width = 1}, piece};
            while (leads_out(job, piece, x + across * way.socket.width, y + down * way.socket.width,
                             side))
                way.socket.width++;
            wg_socket_place(&way.socket, x, y, side);
            if (!WG_PUSH(job->context, *found, way))
                return false;
        }
    return true;
}

const wg_doorway *wg_nearest_doorway(const wg_doorways *ways, uint32_t piece, wg_pair at)
{
    const wg_doorway *nearest = NULL;
    double least = INFINITY;
    for (size_t i = 0; i < ways->count; i++) {
        wg_pair own = ways->items[i].socket.at;
        double apart = fabs(own.x - at.x) + fabs(own.y - at.y);
        if (ways->items[i].piece == piece && apart < least)
            least = apart, nearest = &ways->items[i];
    }
    return nearest;
}

void wg_restore_piece(wg_reroll *job, uint32_t piece)
{
    wg_build *build = job->build;
    WG_EACH_TILE (job->was->placed[piece].bounds, x, y) {
        size_t cell = wg_cell(build, x, y);
        if (job->was->zone[cell] == piece + 1) {
            build->tile[cell] = job->was->tile[cell];
            build->flags[cell] =
                WG_IN_PIECE | (job->was->is_anchor[cell] ? WG_KEPT | WG_MARKED : 0);
        }
    }
}

enum { SOLID, FLOOR, REACHED };

typedef struct chart {
    const wg_reroll *job;
    uint32_t zone;
    wg_rect area; /* the piece's bounds, and a tile all round */
    uint8_t *state;
} chart;

static uint8_t *state_at(const chart *map, int x, int y)
{
    return &map->state[(y - map->area.top) * map->area.width + x - map->area.left];
}

static bool is_door(const chart *map, size_t cell)
{
    return map->job->was->door && map->job->was->door[cell];
}

/* A door is not walked through, so it need only have the floor beside it. */
static bool is_met(const chart *map, int x, int y)
{
    bool met = *state_at(map, x, y) == REACHED;
    for (int side = 0; side < 4 && is_door(map, wg_cell(map->job->build, x, y)); side++)
        met |= *state_at(map, x + wg_side_x[side], y + wg_side_y[side]) == REACHED;
    return met;
}

static bool leaks(const chart *map, int x, int y)
{
    const wg_reroll *job = map->job;
    const wg_build *build = job->build;
    size_t cell = wg_cell(build, x, y);
    wg_class was = wg_former_class(job, cell), now = wg_class_at(build, cell);
    for (int side = 0; side < 4 && now != WG_BLOCKED && now != was; side++) {
        size_t next = wg_cell(build, x + wg_side_x[side], y + wg_side_y[side]);
        if (job->was->zone[next] != map->zone && wg_class_at(build, next) != WG_BLOCKED)
            return true;
    }
    return false;
}

/* Out of doors, a walk may go round the outside of the piece. */
static bool flood_floor(chart *map, bool is_outdoors)
{
    const wg_build *build = map->job->build;
    size_t size = (size_t)map->area.width * (size_t)map->area.height, most = 0, best = 0;
    WG_EACH_TILE (map->area, x, y) {
        size_t cell = wg_cell(build, x, y);
        *state_at(map, x, y) = (is_outdoors || map->job->was->zone[cell] == map->zone) &&
                               build->passable[build->tile[cell]] && !is_door(map, cell);
    }
    for (size_t i = 0; i < size; i++) {
        size_t tiles = map->state[i] != FLOOR
                           ? 0
                           : wg_flood_paint(build->context, map->area.width, map->area.height,
                                            map->state, i, REACHED + 1);
        if (tiles > most)
            most = tiles, best = i;
    }
    return most && wg_flood_paint(build->context, map->area.width, map->area.height, map->state,
                                  best, REACHED);
}

bool wg_keeps_its_ways(wg_reroll *job, uint32_t piece, const wg_doorways *ways, uint8_t fill)
{
    enum { LEAST_FLOOR = 30 /* percent of the piece's ground, unless it had less */ };
    wg_build *build = job->build;
    const wg_placed *placed = &job->was->placed[piece];
    bool is_outdoors = job->was->is_outdoors && !job->was->street;
    chart map = {job, piece + 1, wg_grown(build, placed->bounds, 1)};
    uint32_t floor = 0, former_floor = 0;
    if (!WG_RESERVE(job->context, build->window, (size_t)map.area.width * (size_t)map.area.height))
        return false;
    map.state = build->window.items;
    if (!flood_floor(&map, is_outdoors))
        return false;
    for (const wg_doorway *way = ways->items; way < ways->items + ways->count; way++)
        for (int lane = 0; lane < way->socket.width; lane++) {
            wg_spot at = wg_socket_tile(&way->socket, lane);
            if (!is_met(&map, at.x, at.y))
                return false;
        }
    WG_EACH_TILE (placed->bounds, x, y) {
        size_t cell = wg_cell(build, x, y);
        if (job->was->zone[cell] != map.zone)
            continue;
        if (build->passable[build->tile[cell]] && !is_met(&map, x, y)) {
            if (!fill || !job->is_open[cell])
                return false;
            build->tile[cell] = fill;
        }
        if (!is_outdoors && leaks(&map, x, y))
            return false;
        floor += build->passable[build->tile[cell]];
        former_floor += build->passable[job->was->tile[cell]];
    }
    return floor >= former_floor || 100 * (uint64_t)floor >= LEAST_FLOOR * (uint64_t)placed->area;
}
