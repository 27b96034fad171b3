#include "level/layout/form.h"

#include "space/flood.h"

#include <stdlib.h>

enum { SHUT, OPEN, SOCKET, REACHED }; /* the tiles of a shape's map */

/* The tiles that a corridor takes from a socket to the edge of the shape's bounds. */
static wg_rect approach(const wg_shape *shape, const wg_socket *socket, int width)
{
    int side = (int)socket->facing / 90, lane = wg_first_lane(socket, width);
    int from = (int)(side % 2 ? socket->at.y : socket->at.x);
    int low = side < 2 ? from : 0, high = side >= 2 ? from : side ? shape->height : shape->width;
    return side % 2 ? (wg_rect){lane, low, width, high - low}
                    : (wg_rect){low, lane, high - low, width};
}

static bool is_open(const wg_kit *kit, const wg_shape *shape, const wg_socket *socket)
{
    wg_spot first = wg_socket_tile(socket, 0);
    return kit->tiles[wg_shape_at(shape, first.x, first.y)].tile_class == WG_FLOOR;
}

static bool is_clear(const wg_shape *shape, wg_rect rect)
{
    for (int y = rect.top; y < rect.top + rect.height; y++)
        for (int x = rect.left; x < rect.left + rect.width; x++)
            if (wg_shape_at(shape, x, y))
                return false;
    return true;
}

static bool would_touch(wg_rect a, wg_rect b)
{
    return a.width && a.height && b.width && b.height && a.left <= b.left + b.width &&
           b.left <= a.left + a.width && a.top <= b.top + b.height && b.top <= a.top + a.height;
}

void wg_form_sockets(const wg_kit *kit, wg_random *random, wg_form *form)
{
    const wg_shape *shape = &form->shape;
    wg_rect taken[WG_SIDES] = {0};
    for (int side = 0; side < WG_SIDES; side++) {
        uint32_t equals = 0;
        form->socket[side] = WG_NO_SOCKET;
        for (size_t i = 0; i < shape->socket_count; i++) {
            const wg_socket *socket = &shape->sockets[i];
            if (socket->facing != side * 90 || kit->types[socket->type].inner ||
                !is_open(kit, shape, socket))
                continue;
            wg_rect way = approach(shape, socket, kit->passage.width);
            int longer = way.width * way.height - taken[side].width * taken[side].height;
            bool usable = is_clear(shape, way) && (!equals || longer <= 0);
            for (int earlier = 0; earlier < side; earlier++)
                usable &= !would_touch(way, taken[earlier]);
            if (!usable)
                continue;
            equals = longer < 0 ? 1 : equals + 1;
            if (!wg_random_below(random, equals))
                form->socket[side] = (int)i, taken[side] = way;
        }
    }
}

int wg_form_side_count(const wg_form *form)
{
    return __builtin_popcount(wg_form_sides(form, 0));
}

bool wg_form_takes_pose(const wg_form *form, int pose)
{
    const wg_piece *piece = form->piece;
    bool turns = !piece->turn_count;
    for (size_t i = 0; i < piece->turn_count; i++)
        turns |= piece->turns[i] == pose % WG_SIDES * 90;
    return turns && (pose < WG_SIDES || piece->mirror);
}

unsigned wg_form_sides(const wg_form *form, int pose)
{
    unsigned sides = 0;
    for (int side = 0; side < WG_SIDES; side++)
        sides |= (unsigned)(form->socket[wg_side_as_drawn(pose, side)] != WG_NO_SOCKET) << side;
    return sides;
}

static uint8_t *map_tiles(wg_context *context, const wg_kit *kit, wg_travel travel,
                          const wg_shape *shape, uint8_t sockets)
{
    size_t area = (size_t)shape->width * (size_t)shape->height;
    uint8_t *map = WG_NEW(context, uint8_t, area);
    const uint8_t *cells = shape->cells;
    bool passable[] = {[WG_FLOOR] = true,
                       [WG_UNCLASSED] = false,
                       [WG_SHALLOW] = wg_is_passable(WG_SHALLOW, travel),
                       [WG_DEEP] = wg_is_passable(WG_DEEP, travel)};
    for (size_t i = 0; map && i < area; i++)
        map[i] = (cells[i] != 0) & passable[kit->tiles[cells[i]].tile_class];
    for (size_t i = 0; map && i < shape->socket_count; i++)
        for (int lane = 0; lane < shape->sockets[i].width; lane++) {
            wg_spot spot = wg_socket_tile(&shape->sockets[i], lane);
            map[spot.y * shape->width + spot.x] *= sockets;
        }
    return map;
}

/* Whether the open tiles are one region; if there are any, they are left REACHED. */
static bool is_one_region(wg_context *context, const wg_shape *shape, uint8_t *map)
{
    size_t area = (size_t)shape->width * (size_t)shape->height;
    const uint8_t *first = memchr(map, OPEN, area);
    return first &&
           wg_flood_paint(context, shape->width, shape->height, map, (size_t)(first - map),
                          REACHED) &&
           !memchr(map, OPEN, area);
}

static bool is_wall(const wg_kit *kit, uint8_t glyph)
{
    return glyph && kit->tiles[glyph].tile_class == WG_BLOCKED;
}

static bool sockets_are_backed(const wg_shape *shape, const wg_shape *map)
{
    for (size_t i = 0; i < shape->socket_count; i++)
        for (int lane = 0; lane < shape->sockets[i].width; lane++) {
            int side = (int)shape->sockets[i].facing / 90;
            wg_spot spot = wg_socket_tile(&shape->sockets[i], lane);
            if (wg_shape_at(map, spot.x, spot.y) == SOCKET &&
                wg_shape_at(map, spot.x - wg_side_x[side], spot.y - wg_side_y[side]) != REACHED)
                return false;
        }
    return true;
}

static bool is_walled(const wg_kit *kit, const wg_shape *shape, const uint8_t *map)
{
    for (size_t i = 0; i < shape->socket_count; i++) {
        const wg_socket *socket = &shape->sockets[i];
        wg_spot before = wg_socket_tile(socket, -1), after = wg_socket_tile(socket, socket->width);
        uint8_t cap = kit->types[socket->type].cap;
        if ((cap && !is_wall(kit, cap)) || !is_wall(kit, wg_shape_at(shape, before.x, before.y)) ||
            !is_wall(kit, wg_shape_at(shape, after.x, after.y)))
            return false;
    }
    for (int y = 0, at = 0; y < shape->height; y++)
        for (int x = 0; x < shape->width; x++, at++) {
            if (map[at] != REACHED)
                continue;
            if (!x || !y || x + 1 == shape->width || y + 1 == shape->height)
                return false;
            for (int near = at - shape->width; near <= at + shape->width; near += shape->width)
                if (!shape->cells[near - 1] || !shape->cells[near] || !shape->cells[near + 1])
                    return false;
        }
    return true;
}

/* A room is one region, so all floor is filled in but the largest stretch that has a socket. */
static bool fill_pockets(wg_context *context, const wg_kit *kit, wg_travel travel, wg_shape *shape)
{
    size_t area = (size_t)shape->width * (size_t)shape->height, most = 0, best = 0;
    uint8_t *map = map_tiles(context, kit, travel, shape, OPEN);
    uint8_t *cells = WG_NEW(context, uint8_t, area);
    if (!map || !cells)
        return false;
    for (size_t i = 0; i < shape->socket_count; i++) {
        wg_spot spot = wg_socket_tile(&shape->sockets[i], 0);
        size_t first = (size_t)(spot.y * shape->width + spot.x);
        size_t tiles = map[first] == OPEN ? wg_flood_paint(context, shape->width, shape->height,
                                                           map, first, SOCKET)
                                          : 0;
        if (tiles > most)
            most = tiles, best = first;
    }
    if (most)
        wg_flood_paint(context, shape->width, shape->height, map, best, REACHED);
    for (size_t i = 0; i < area; i++)
        cells[i] = map[i] == OPEN || map[i] == SOCKET ? kit->filler : shape->cells[i];
    shape->cells = cells;
    return !wg_failed(context);
}

static bool measure_form(wg_context *context, const wg_kit *kit, wg_travel travel, wg_form *form)
{
    wg_shape map = {form->shape.width, form->shape.height,
                    map_tiles(context, kit, travel, &form->shape, SOCKET)};
    if (!map.cells)
        return false;
    form->needs_sockets =
        !is_one_region(context, &form->shape, map.cells) || !sockets_are_backed(&form->shape, &map);
    form->walled = !form->needs_sockets && is_walled(kit, &form->shape, map.cells);
    form->floor_tiles = 0;
    for (int i = 0; i < map.width * map.height; i++)
        form->floor_tiles += map.cells[i] == REACHED || map.cells[i] == OPEN;
    wg_release(context, map.cells);
    return !wg_failed(context);
}

bool wg_form_make(wg_context *context, const wg_kit *kit, wg_travel travel, const wg_piece *piece,
                  bool small, const wg_measure *measure, wg_random *random, wg_form *form)
{
    *form = (wg_form){.piece = piece, .shape = piece->shape};
    if (piece->recipe.kind != WG_NO_RECIPE) {
        wg_piece generous = *piece;
        generous.recipe.sockets.low = piece->recipe.sockets.high;
        wg_workshop *workshop = WG_NEW(context, wg_workshop, 1);
        if (!workshop ||
            !(measure ? wg_recipe_shape(context, &piece->recipe, measure, random, workshop)
                      : wg_piece_shape(context, &generous, small, random, workshop)))
            return false;
        form->shape = workshop->shape;
    }
    if (!measure_form(context, kit, travel, form) ||
        (form->needs_sockets && !(fill_pockets(context, kit, travel, &form->shape) &&
                                  measure_form(context, kit, travel, form))))
        return false;
    wg_form_sockets(kit, random, form);
    return true;
}

/* Open ground all round counts most, then nearness to the middle; less than 0 is no place. */
static int stairs_score(const wg_kit *kit, const wg_shape *shape, const wg_shape *map, int x, int y)
{
    enum { PER_OPEN_TILE = 4 * WG_KIT_MAX_SIDE };
    static const int ring_x[] = {1, 1, 0, -1, -1, -1, 0, 1}, ring_y[] = {0, 1, 1, 1, 0, -1, -1, -1};
    int open = 0, runs = 0;
    bool has_step = false;
    if (wg_shape_at(map, x, y) != OPEN ||
        kit->tiles[wg_shape_at(shape, x, y)].tile_class != WG_FLOOR)
        return -1;
    for (size_t i = 0, count = WG_COUNT(ring_x); i < count; i++) {
        uint8_t here = wg_shape_at(map, x + ring_x[i], y + ring_y[i]);
        uint8_t next = wg_shape_at(map, x + ring_x[(i + 1) % count], y + ring_y[(i + 1) % count]);
        if (here == SOCKET)
            return -1;
        has_step |=
            here == OPEN && i % 2 == 0 &&
            kit->tiles[wg_shape_at(shape, x + ring_x[i], y + ring_y[i])].tile_class == WG_FLOOR;
        open += here == OPEN, runs += here == OPEN && next != OPEN;
    }
    return runs > 1 || open < 3 || !has_step
               ? -1
               : open * PER_OPEN_TILE - abs(2 * x + 1 - shape->width) -
                     abs(2 * y + 1 - shape->height);
}

bool wg_form_site_stairs(wg_context *context, const wg_kit *kit, wg_travel travel, wg_form *form)
{
    wg_shape map = {form->shape.width, form->shape.height,
                    map_tiles(context, kit, travel, &form->shape, SOCKET)};
    int best = -1;
    for (int y = 0; map.cells && y < map.height; y++)
        for (int x = 0; x < map.width; x++) {
            int score = stairs_score(kit, &form->shape, &map, x, y);
            if (score > best)
                best = score, form->stairs = (wg_spot){x, y};
        }
    wg_release(context, map.cells);
    return best >= 0;
}

bool wg_form_bears_stairs(wg_context *context, const wg_kit *kit, wg_travel travel,
                          const wg_form *form)
{
    wg_shape map = {form->shape.width, form->shape.height,
                    map_tiles(context, kit, travel, &form->shape, SOCKET)};
    bool bears =
        map.cells && stairs_score(kit, &form->shape, &map, form->stairs.x, form->stairs.y) >= 0;
    wg_release(context, map.cells);
    return bears;
}
