/* Opens, joins and caps the sockets of placed pieces. A polygon's tiles never change. */
#include "base/sets.h"
#include "level/tiles/build.h"

#define MEETING_STEP 0.125 /* tiles: sockets at the same multiple of this have met */

wg_rect wg_doorstep(const wg_socket *socket, int width, int depth)
{
    int side = (int)socket->facing / 90;
    int x = (int)floor(socket->at.x - (side % 2 ? width / 2.0 : side == 2 ? depth : 0));
    int y = (int)floor(socket->at.y - (side % 2 == 0 ? width / 2.0 : side == 3 ? depth : 0));
    return side % 2 ? (wg_rect){x, y, width, depth} : (wg_rect){x, y, depth, width};
}

void wg_open_port(wg_build *build, uint32_t index, wg_pair middle, int width, bool door)
{
    wg_port *port = &build->ports.items[index];
    wg_placed *placed = &build->placed.items[port->piece];
    if (port->joined)
        return;
    const wg_socket *socket = &port->socket;
    double offset =
        (int)socket->facing / 90 % 2 ? middle.x - socket->at.x : middle.y - socket->at.y;
    int first = (int)floor(offset + (socket->width - width) / 2.0);
    port->joined = true;
    port->has_door = door;
    port->first_open = WG_CLAMP(first, 0, socket->width - 1);
    port->last_open = WG_CLAMP(first + width - 1, port->first_open, socket->width - 1);
    if (placed->entrance == WG_NONE)
        placed->entrance = index;
}

bool wg_add_joint(wg_build *build, uint32_t a, uint32_t b, double gap, const char *kind)
{
    wg_joint joint = {{a, b}, {0}, gap, kind};
    for (int end = 0; end < 2; end++) {
        wg_placed *placed = &build->placed.items[build->ports.items[joint.port[end]].piece];
        joint.earlier[end] = placed->last_joint;
        placed->last_joint = (uint32_t)build->joints.count;
    }
    return WG_PUSH(build->context, build->joints, joint);
}

bool wg_join_ports(wg_build *build, uint32_t a, uint32_t b, double gap, const char *kind)
{
    const wg_socket *first = &build->ports.items[a].socket, *second = &build->ports.items[b].socket;
    bool second_door = build->kit->types[second->type].door;
    wg_open_port(build, a, second->at, second->width, !second_door);
    wg_open_port(build, b, first->at, first->width, true);
    return wg_add_joint(build, a, b, gap, kind);
}

static bool have_met(const wg_build *build, const wg_port *a, const wg_port *b)
{
    const double tolerance = 0.01; /* degrees */
    return !b->joined && a->piece != b->piece &&
           fabs(fabs(a->socket.facing - b->socket.facing) - 180) < tolerance &&
           wg_types_fit(build->kit, a->socket.type, b->socket.type);
}

bool wg_join_meetings(wg_build *build)
{
    wg_map waiting = {0};
    for (uint32_t i = 0; i < build->ports.count; i++) {
        const wg_port *port = &build->ports.items[i];
        if (port->joined)
            continue;
        uint64_t key = (uint64_t)(uint32_t)(int32_t)rint(port->socket.at.x / MEETING_STEP) << 32 |
                       (uint32_t)(int32_t)rint(port->socket.at.y / MEETING_STEP);
        uint32_t other = wg_map_get(&waiting, key);
        bool met = other != WG_NONE && have_met(build, port, &build->ports.items[other]);
        if (!(met ? wg_join_ports(build, other, i, 0, "meet")
                  : wg_map_put(build->context, &waiting, key, i)))
            return false;
    }
    return true;
}

/* Unless its type names a cap, a socket closes with the tile that is beside it. */
static uint8_t cap_of(const wg_build *build, const wg_port *port)
{
    const wg_socket *socket = &port->socket;
    if (build->kit->types[socket->type].cap)
        return build->kit->types[socket->type].cap;
    for (int end = 0; end < 2; end++) {
        wg_spot beside = wg_socket_tile(socket, end ? socket->width : -1);
        size_t cell = wg_cell(build, beside.x, beside.y);
        if (build->zone[cell] == port->piece + 1)
            return build->tile[cell];
    }
    return 0;
}

void wg_cap_ports(wg_build *build)
{
    for (size_t i = 0; i < build->ports.count; i++) {
        const wg_port *port = &build->ports.items[i];
        if (build->placed.items[port->piece].corner_count)
            continue;
        uint8_t cap = cap_of(build, port);
        uint8_t door = port->has_door ? build->kit->types[port->socket.type].door : 0;
        for (int lane = 0; lane < port->socket.width; lane++) {
            wg_spot spot = wg_socket_tile(&port->socket, lane);
            size_t cell = wg_cell(build, spot.x, spot.y);
            bool open = port->joined && lane >= port->first_open && lane <= port->last_open;
            if (open)
                build->flags[cell] |= WG_KEPT;
            if (open ? door : cap && !(build->flags[cell] & WG_KEPT))
                build->tile[cell] = open ? door : cap;
        }
    }
}
