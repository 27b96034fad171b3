/* Founds a structure with one piece, and grows it socket by socket.
 *
 * A structure of drawn pieces saves one socket of its first piece for a passage, and keeps a lane
 * clear ahead of it while it grows. So however it curls, it can be reached. */
#include "level/tiles/build.h"

enum { ATTACH_TRIES = 10, ROOMY_DEPTH = 6, LANE_LENGTH = 40 /* tiles */ };

static wg_pair on_millionths(wg_pair point)
{
    return (wg_pair){wg_fix_to_double(wg_fix_from_double(point.x)),
                     wg_fix_to_double(wg_fix_from_double(point.y))};
}

/* Moves the trial so that a point of its shape lands on `target`, or for tiles next to it. */
static void move_to(wg_trial *trial, wg_pair own, wg_pair target)
{
    trial->pose.at = (wg_pair){0, 0};
    wg_pair turned = wg_pose_point(&trial->pose, own);
    wg_pair at = {target.x - turned.x, target.y - turned.y};
    trial->pose.at =
        trial->shape->cells ? (wg_pair){floor(at.x + 0.25), floor(at.y + 0.25)} : on_millionths(at);
}

static bool is_clear(const wg_build *build, wg_rect rect, unsigned flags)
{
    return rect.left >= 1 && rect.top >= 1 && rect.left + rect.width < build->width &&
           rect.top + rect.height < build->height && !wg_has_any(build, rect, flags);
}

static bool stamp_reaches(const wg_stamp *stamp, wg_rect rect)
{
    const wg_shape tiles = {stamp->bounds.width, stamp->bounds.height, stamp->cells.items};
    int left = WG_MAX(rect.left, stamp->bounds.left), top = WG_MAX(rect.top, stamp->bounds.top);
    wg_rect both = {left, top, WG_MIN(rect.left + rect.width - left, tiles.width),
                    WG_MIN(rect.top + rect.height - top, tiles.height)};
    WG_EACH_TILE (both, x, y)
        if (wg_shape_at(&tiles, x - stamp->bounds.left, y - stamp->bounds.top))
            return true;
    return false;
}

/* Picks a socket with room before it. Fails only if the piece has outer sockets, all cramped. */
static bool choose_front(wg_build *build, const wg_trial *trial, uint32_t *front)
{
    size_t count = trial->shape->cells ? trial->shape->socket_count : 0;
    size_t first = wg_random_below(&build->random, (uint32_t)count);
    int width = build->kit->passage.width;
    bool needs_one = false;
    *front = WG_NONE;
    for (size_t i = 0; count && i < 2 * count; i++) {
        size_t number = (first + i) % count;
        wg_socket socket = wg_pose_socket(&trial->pose, trial->shape->sockets[number]);
        wg_rect step = wg_doorstep(&socket, width, width + 1);
        if (build->kit->types[socket.type].inner)
            continue;
        needs_one = true;
        bool roomy = is_clear(build, wg_doorstep(&socket, width, width + ROOMY_DEPTH), 0);
        if ((roomy || i >= count) && is_clear(build, step, WG_IN_PIECE) &&
            !stamp_reaches(&build->stamp, wg_doorstep(&socket, 1, 1))) {
            *front = (uint32_t)(build->ports.count + number);
            return true;
        }
    }
    return !needs_one;
}

static void flag_rect(wg_build *build, wg_rect rect, uint8_t flag, bool on)
{
    rect = wg_grown(build, rect, 0);
    WG_EACH_TILE (rect, x, y) {
        uint8_t *flags = &build->flags[wg_cell(build, x, y)];
        *flags = (uint8_t)(on ? *flags | flag : *flags & ~flag);
    }
}

bool wg_found(wg_build *build, const wg_piece *piece, const wg_shape *shape, wg_pose pose,
              wg_spot centre, const wg_rect *reaching)
{
    wg_trial trial = {piece, shape, pose, (uint32_t)build->structures.count + 1};
    wg_pose upright = wg_pose_turned(0, false);
    wg_rect own = wg_pose_bounds(&upright, shape);
    move_to(&trial, (wg_pair){own.left + own.width / 2.0, own.top + own.height / 2.0},
            (wg_pair){centre.x, centre.y});
    wg_structure structure = {.root = (uint32_t)build->placed.count};
    if (!wg_fits(build, &trial) || (reaching && !stamp_reaches(&build->stamp, *reaching)) ||
        !choose_front(build, &trial, &structure.front) ||
        !WG_PUSH(build->context, build->structures, structure) || !wg_put_down(build, &trial))
        return false;
    if (structure.front != WG_NONE) {
        int width = build->kit->passage.width;
        wg_rect step = wg_doorstep(&build->ports.items[structure.front].socket, width, width + 1);
        wg_claim(build, step, WG_NONE);
    }
    return true;
}

static bool allows_turn(const wg_piece *piece, double turn)
{
    const double tolerance = 1e-4; /* degrees */
    for (size_t i = 0; i < piece->turn_count; i++)
        if (fabs(piece->turns[i] - turn) < tolerance)
            return true;
    return !piece->turn_count && (wg_is_polygon(piece) || fmod(turn, 90) == 0);
}

/* Turns the trial so that one of its sockets faces the port. Gives that socket, or WG_NONE. */
static uint32_t face_port(wg_build *build, const wg_socket *port, wg_trial *trial)
{
    uint32_t choices = (uint32_t)trial->shape->socket_count * 2, drawn = WG_NONE, seen = 0;
    double drawn_turn = 0;
    for (uint32_t i = 0; i < choices; i += trial->piece->mirror ? 1 : 2) {
        const wg_socket *socket = &trial->shape->sockets[i / 2];
        if (!wg_types_fit(build->kit, port->type, socket->type))
            continue;
        double turn =
            wg_wrap_degrees(port->facing + 180 - (i % 2 ? 180 - socket->facing : socket->facing));
        if (allows_turn(trial->piece, turn) && !wg_random_below(&build->random, ++seen))
            drawn = i, drawn_turn = turn;
    }
    if (drawn == WG_NONE)
        return WG_NONE;
    trial->pose = wg_pose_turned(trial->shape->cells ? rint(drawn_turn) : drawn_turn, drawn % 2);
    return drawn / 2;
}

/* The square of tiles that a gap's passage takes, some steps ahead of the port. */
static wg_rect gap_square(const wg_socket *port, wg_pair ahead, int width, int step, bool drawn)
{
    if (drawn) {
        wg_socket moved = *port;
        moved.at = (wg_pair){port->at.x + ahead.x * step, port->at.y + ahead.y * step};
        return wg_doorstep(&moved, width, 1);
    }
    width = WG_MAX(width, 2);
    return (wg_rect){(int)rint(port->at.x + ahead.x * (step + 0.5) - width / 2.0),
                     (int)rint(port->at.y + ahead.y * (step + 0.5) - width / 2.0), width, width};
}

static bool gap_is_free(const wg_build *build, const wg_socket *port, wg_pair ahead, int width,
                        int gap, bool drawn)
{
    for (int step = 0; step < gap; step++) {
        wg_rect square = gap_square(port, ahead, width, step, drawn);
        if (!is_clear(build, square, drawn ? WG_IN_PIECE | WG_AHEAD | WG_KEPT : 0) ||
            (drawn && stamp_reaches(&build->stamp, square)))
            return false;
    }
    return true;
}

static void lay_gap(wg_build *build, const wg_socket *port, wg_pair ahead, int width, int gap,
                    bool drawn, uint32_t structure)
{
    for (int step = 0; step < gap; step++) {
        wg_rect square = gap_square(port, ahead, width, step, drawn);
        if (build->kit->gap_is_passage)
            wg_pave(build, square, build->kit->passage.floor);
        if (drawn) {
            flag_rect(build, square, WG_KEPT, true);
            wg_claim(build, wg_grown(build, square, build->growth.spacing), structure);
        }
    }
}

bool wg_attach(wg_build *build, uint32_t port, const wg_piece *piece, int gap, bool small)
{
    wg_socket socket = build->ports.items[port].socket;
    const wg_placed *parent = &build->placed.items[build->ports.items[port].piece];
    wg_pair ahead;
    wg_sin_cos_degrees(socket.facing, &ahead.y, &ahead.x);
    int depth = gap + piece->recipe.size.low / 2;
    wg_spot middle = {(int)(socket.at.x + ahead.x * depth), (int)(socket.at.y + ahead.y * depth)};
    if (!small && !wg_may_centre(build, piece, middle, parent->structure))
        return false;
    wg_trial trial = {
        piece, wg_piece_shape(build->context, piece, small, &build->random, &build->workshop),
        .structure = parent->structure};
    uint32_t number = trial.shape ? face_port(build, &socket, &trial) : WG_NONE;
    if (number == WG_NONE)
        return false;
    const wg_socket *own = &trial.shape->sockets[number];
    bool drawn = !parent->corner_count && trial.shape->cells;
    int width = WG_MIN(socket.width, own->width);
    move_to(&trial, own->at, (wg_pair){socket.at.x + ahead.x * gap, socket.at.y + ahead.y * gap});
    if (!wg_fits(build, &trial) || !gap_is_free(build, &socket, ahead, width, gap, drawn))
        return false;
    uint32_t other = (uint32_t)build->ports.count + number;
    if (!wg_put_down(build, &trial))
        return false;
    lay_gap(build, &socket, ahead, width, gap, drawn, trial.structure);
    return wg_join_ports(build, port, other, gap, gap ? "gap" : "fit");
}

/* Whether the tile just beyond a seamless joint could belong to a piece of this structure. */
static bool has_prospect(const wg_build *build, const wg_port *port)
{
    const wg_placed *placed = &build->placed.items[port->piece];
    if (placed->corner_count)
        return true;
    wg_rect ahead = wg_doorstep(&port->socket, 1, 1);
    size_t cell = wg_cell(build, ahead.left, ahead.top);
    return !(build->flags[cell] & (WG_IN_PIECE | WG_KEPT | WG_AHEAD)) &&
           (!build->claim[cell] || build->claim[cell] == placed->structure);
}

/* From where the socket is, so that it does not hang on how much was placed before. */
static uint64_t port_seed(const wg_build *build, uint32_t port)
{
    const wg_socket *socket = &build->ports.items[port].socket;
    uint64_t seed = wg_growth_seed_at(build, (wg_spot){(int)socket->at.x, (int)socket->at.y});
    seed = wg_seed_item(seed, (uint64_t)(int64_t)(2 * socket->at.x));
    return wg_seed_item(seed, (uint64_t)(int64_t)(2 * socket->at.y));
}

static bool grow_from(wg_build *build, uint32_t port, bool is_last)
{
    const wg_growth *growth = &build->growth;
    const wg_port *from = &build->ports.items[port];
    const wg_socket_type *type = &build->kit->types[from->socket.type];
    bool through = wg_group_of(build, build->placed.items[from->piece].piece)->through;
    wg_spot at = {(int)from->socket.at.x, (int)from->socket.at.y};
    bool gapped = wg_random_chance(&build->random, growth->gap_chance);
    uint64_t seed = wg_random_bits(&build->random);
    if (!has_prospect(build, from))
        return false;
    for (int i = 0; i < ATTACH_TRIES && type->partners && !wg_failed(build->context); i++) {
        wg_draw_from(build, seed, (uint64_t)i);
        bool ends = is_last || (through && i % 4 != 3);
        const wg_piece *piece =
            wg_draw_piece(build, ends ? WG_TO_END : WG_TO_ATTACH, type->partners, &at);
        if (!piece)
            piece = wg_draw_piece(build, WG_TO_ATTACH, type->partners, &at);
        if (!piece)
            return false;
        int gap = gapped ? wg_random_between(&build->random, growth->gap.low, growth->gap.high) : 0;
        if (wg_attach(build, port, piece, gap, i >= ATTACH_TRIES * 2 / 3))
            return true;
    }
    return false;
}

typedef WG_ARRAY(uint32_t) port_list;

static bool is_inner(const wg_build *build, uint32_t port)
{
    return build->kit->types[build->ports.items[port].socket.type].inner;
}

/* Lists the piece's free ports in random order, the inner ones last and in a list of their own. */
static bool list_ports(wg_build *build, const wg_placed *placed, uint32_t front,
                       port_list *outer_list, port_list *inner_list, uint32_t *inner_ports)
{
    wg_draw_from(build, build->growth_seed, placed->identity);
    for (int inner = 0; inner < 2; inner++) {
        port_list *list = inner ? inner_list : outer_list;
        size_t first = list->count;
        for (uint32_t i = placed->first_port; i < placed->first_port + placed->port_count; i++)
            if (i != front && !build->ports.items[i].joined && is_inner(build, i) == inner &&
                !WG_PUSH(build->context, *list, i))
                return false;
        if (list->count > first)
            wg_random_shuffle(&build->random, list->items + first, list->count - first);
        *inner_ports += inner ? (uint32_t)(list->count - first) : 0;
    }
    return true;
}

/* A street that got none of its houses leads nowhere, and is not made longer. */
static bool is_barren(const wg_build *build, const wg_placed *placed)
{
    bool barren = false;
    for (uint32_t i = placed->first_port; i < placed->first_port + placed->port_count; i++)
        if (is_inner(build, i)) {
            if (build->ports.items[i].joined)
                return false;
            barren = true;
        }
    return barren;
}

static void keep_lane(wg_build *build, uint32_t front, bool on)
{
    if (front != WG_NONE)
        flag_rect(
            build,
            wg_doorstep(&build->ports.items[front].socket, build->kit->passage.width, LANE_LENGTH),
            WG_AHEAD, on);
}

/* Breadth first, which keeps a structure compact, but for corridors: they lead on at once.
 * Inner sockets are filled at once too, so that no street takes the ground of another's houses.
 * It stops spreading when the inner sockets that wait would use up its pieces. */
bool wg_grow(wg_build *build, uint32_t structure)
{
    const wg_structure *grown = &build->structures.items[structure - 1];
    uint32_t limit = (uint32_t)build->growth.structure_pieces, inner_ports = 0;
    port_list waiting = {0}, urgent = {0};
    if (!list_ports(build, &build->placed.items[grown->root], grown->front, &waiting, &waiting,
                    &inner_ports))
        return false;
    keep_lane(build, grown->front, true);
    for (size_t next = 0; grown->pieces < limit && (urgent.count || next < waiting.count);) {
        bool pressed = urgent.count;
        uint32_t port = pressed ? urgent.items[--urgent.count] : waiting.items[next++];
        uint32_t from = build->ports.items[port].piece;
        if (is_inner(build, port))
            inner_ports--;
        else if ((grown->pieces > 1 && grown->pieces + inner_ports >= limit) ||
                 (from != grown->root && is_barren(build, &build->placed.items[from])))
            continue;
        build->random = wg_random_from(port_seed(build, port));
        if (!(wg_random_chance(&build->random, build->growth.density) || pressed) ||
            !grow_from(build, port, grown->pieces + 1 == limit))
            continue;
        const wg_placed *added = &build->placed.items[build->placed.count - 1];
        if (!list_ports(build, added, WG_NONE,
                        wg_group_of(build, added->piece)->through ? &urgent : &waiting, &urgent,
                        &inner_ports))
            return false;
    }
    keep_lane(build, grown->front, false);
    wg_release(build->context, waiting.items);
    wg_release(build->context, urgent.items);
    return !wg_failed(build->context) && wg_progress(build->context, NULL, 0, 0);
}
