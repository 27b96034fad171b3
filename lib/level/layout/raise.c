/* Turns one floor's imprints into tiles. A link's door is in the wall of the room that a player
 * comes to first, and its corridor counts as part of the other room. */
#include "level/layout/planned.h"

static uint32_t room_id(const wg_storey *storey, uint32_t part)
{
    const wg_plan_parts *parts = &storey->layout->parts;
    return parts->plan->rooms[parts->part[part].room].id;
}

static void flag_tiles(wg_build *build, wg_rect rect, uint8_t flag)
{
    WG_EACH_TILE (rect, x, y)
        build->flags[wg_cell(build, x, y)] |= flag;
}

static void give_to_room(const wg_storey *storey, wg_rect rect, uint32_t room)
{
    WG_EACH_TILE (rect, x, y)
        storey->room[wg_cell(storey->build, x, y)] = room;
}

static bool put_part(const wg_storey *storey, uint32_t index)
{
    wg_build *build = storey->build;
    const wg_part *part = &storey->layout->parts.part[index];
    const wg_imprint *print = &storey->layout->prints.items[index];
    uint32_t piece = storey->piece_of[index] = (uint32_t)build->placed.count;
    uint32_t room = room_id(storey, index);
    wg_trial trial = {part->form.piece, &part->form.shape, wg_numbered_pose(print->pose),
                      piece + 1};
    trial.pose.at = (wg_pair){storey->corner.x + print->at[0] + print->origin.x,
                              storey->corner.y + print->at[1] + print->origin.y};
    if (!WG_PUSH(build->context, build->structures, (wg_structure){piece, 0, WG_NONE}) ||
        !wg_stamp_shape(build->context, trial.piece, trial.shape, &trial.pose, &build->stamp) ||
        !wg_put_down(build, &trial))
        return false;
    wg_placed *placed = &build->placed.items[piece];
    placed->identity = part->seed;
    const uint8_t *drawn = build->stamp.cells.items;
    WG_EACH_TILE (placed->bounds, x, y)
        if (*drawn++)
            storey->room[wg_cell(build, x, y)] = room;
    for (uint32_t i = 0; part->form.needs_sockets && i < placed->port_count; i++) {
        const wg_socket *socket = &build->ports.items[placed->first_port + i].socket;
        for (int lane = 0; lane < socket->width; lane++) {
            wg_spot spot = wg_socket_tile(socket, lane);
            build->flags[wg_cell(build, spot.x, spot.y)] |= WG_KEPT;
        }
    }
    return true;
}

static uint32_t port_of(const wg_storey *storey, uint32_t dart)
{
    const wg_layout *layout = storey->layout;
    return storey->build->placed.items[storey->piece_of[layout->parts.tail[dart]]].first_port +
           (uint32_t)wg_socket_of(&layout->parts, &layout->prints, dart);
}

/* The corridor that the dart leaves by, from its imprint's edge to that many tiles in. */
static wg_rect mouth_of(const wg_storey *storey, uint32_t dart, int depth)
{
    const wg_imprints *prints = &storey->layout->prints;
    const wg_imprint *print = &prints->items[storey->layout->parts.tail[dart]];
    int side = prints->side[dart], axis = side % 2;
    int lane = print->at[1 - axis] + print->lane[side];
    int from = print->at[axis] + (side < 2 ? print->size[axis] - depth : 0);
    return axis ? (wg_rect){storey->corner.x + lane, storey->corner.y + from,
                            prints->corridor_width, depth}
                : (wg_rect){storey->corner.x + from, storey->corner.y + lane, depth,
                            prints->corridor_width};
}

static void open_socket(const wg_storey *storey, uint32_t dart)
{
    wg_build *build = storey->build;
    wg_rect mouth = mouth_of(storey, dart, 0);
    uint32_t port = port_of(storey, dart), part = storey->layout->parts.tail[dart];
    wg_open_port(build, port,
                 (wg_pair){mouth.left + mouth.width / 2.0, mouth.top + mouth.height / 2.0},
                 storey->layout->prints.corridor_width, false);
    if (storey->layout->parts.part[part].entrance == dart)
        build->placed.items[storey->piece_of[part]].entrance = port;
}

static bool is_here(const wg_storey *storey, uint32_t part)
{
    return storey->layout->parts.part[part].floor == storey->floor;
}

/* Whatever is outside the pieces is solid, and what is solid stays so. */
static void seal(wg_build *build)
{
    uint8_t solid[WG_KIT_GLYPHS], *tile = build->tile, *flags = build->flags;
    for (int glyph = 0; glyph < WG_KIT_GLYPHS; glyph++)
        solid[glyph] =
            build->kit->tiles[glyph].tile_class == WG_BLOCKED ? (uint8_t)glyph : build->kit->filler;
    for (size_t cell = 0, cells = wg_cell(build, 0, build->height); cell < cells; cell++) {
        if (!(flags[cell] & WG_IN_PIECE))
            tile[cell] = solid[tile[cell]];
        flags[cell] |= build->passable[tile[cell]] ? 0 : WG_KEPT;
    }
}

static uint8_t drawn_door(const wg_storey *storey, uint32_t dart)
{
    const wg_build *build = storey->build;
    return build->kit->types[build->ports.items[port_of(storey, dart)].socket.type].door;
}

/* The dart at whose tail the link's door is. A one-way door is at the end that it shuts, so that no
 * corridor leads only to it. */
static uint32_t door_end(const wg_storey *storey, uint32_t link)
{
    const wg_plan_parts *parts = &storey->layout->parts;
    uint32_t dart = 2 * link;
    const wg_part *tail = &parts->part[parts->tail[dart]],
                  *head = &parts->part[wg_head(parts, dart)];
    if (parts->door[link] == WG_NONE)
        return dart;
    const wg_plan_door *door = &parts->plan->doors[parts->door[link]];
    if (door->kind == WG_DOOR_ONEWAY)
        return dart + (tail->room == door->a);
    dart += head->depth < tail->depth;
    bool is_plain = door->kind == WG_DOOR_OPEN && !door->lock;
    return dart ^ (is_plain && !drawn_door(storey, dart) && drawn_door(storey, dart ^ 1));
}

/* A door is a cut: in a piece's wall, or else across the corridor where it leaves the imprint. */
static wg_rect doorway_of(const wg_storey *storey, uint32_t dart)
{
    const wg_layout *layout = storey->layout;
    uint32_t part = layout->parts.tail[dart];
    if (!layout->parts.part[part].form.walled) {
        int depth = layout->prints.items[part].depth[layout->prints.side[dart]];
        give_to_room(storey, mouth_of(storey, dart, depth), room_id(storey, part));
        return mouth_of(storey, dart, 1);
    }
    const wg_port *port = &storey->build->ports.items[port_of(storey, dart)];
    wg_spot first = wg_socket_tile(&port->socket, port->first_open);
    wg_spot last = wg_socket_tile(&port->socket, port->last_open);
    return (wg_rect){first.x, first.y, last.x - first.x + 1, last.y - first.y + 1};
}

/* A glyph of 0 leaves the tiles as they are. */
static void set_door(const wg_storey *storey, wg_rect rect, uint32_t id, uint8_t glyph)
{
    wg_build *build = storey->build;
    WG_EACH_TILE (rect, x, y) {
        size_t cell = wg_cell(build, x, y);
        build->tile[cell] = glyph ? glyph : build->tile[cell];
        storey->door[cell] = id, storey->room[cell] = 0;
    }
    flag_tiles(build, wg_grown(build, rect, 1), WG_KEPT);
}

static void hang_door(const wg_storey *storey, uint32_t link)
{
    wg_build *build = storey->build;
    const wg_plan_parts *parts = &storey->layout->parts;
    const wg_plan_door *door = &parts->plan->doors[parts->door[link]];
    uint32_t dart = door_end(storey, link);
    uint8_t glyph = drawn_door(storey, dart);
    if (door->lock || (!glyph && door->kind != WG_DOOR_OPEN))
        glyph = build->kit->gate;
    set_door(storey, doorway_of(storey, dart), door->id, glyph);
}

static bool lay_links(const wg_storey *storey)
{
    wg_build *build = storey->build;
    const wg_plan_parts *parts = &storey->layout->parts;
    const wg_imprints *prints = &storey->layout->prints;
    const wg_leg *leg = prints->legs, *end = leg + prints->leg_count;
    for (uint32_t link = 0; link < parts->link_count; link++) {
        bool here = is_here(storey, parts->tail[2 * link]);
        int tiles = 0;
        for (; leg < end && leg->link == link; leg++) {
            wg_rect floor = wg_leg_floor(prints, leg);
            if (!here || !floor.width || !floor.height)
                continue;
            floor.left += storey->corner.x, floor.top += storey->corner.y;
            wg_pave(build, floor, build->kit->passage.floor);
            give_to_room(storey, floor, room_id(storey, wg_head(parts, door_end(storey, link))));
            tiles += leg->axis ? floor.height : floor.width;
        }
        if (here && !wg_add_joint(build, port_of(storey, 2 * link), port_of(storey, 2 * link + 1),
                                  tiles, tiles ? "passage" : "fit"))
            return false;
        if (here && parts->door[link] != WG_NONE)
            hang_door(storey, link);
    }
    return true;
}

static bool wear_links(const wg_storey *storey)
{
    const wg_plan_parts *parts = &storey->layout->parts;
    const wg_imprints *prints = &storey->layout->prints;
    for (uint32_t i = 0, nth = 0; i < prints->leg_count; i++) {
        const wg_leg *leg = &prints->legs[i];
        uint32_t dart = door_end(storey, leg->link), head = wg_head(parts, dart);
        uint64_t seed = wg_seed_item(parts->part[head].seed, parts->part[parts->tail[dart]].seed);
        nth = i && leg[-1].link == leg->link ? nth + 1 : 0;
        if (is_here(storey, head) &&
            !wg_wear_leg(storey, leg, room_id(storey, head), wg_seed_item(seed, nth)))
            return false;
    }
    return true;
}

static void lay_stairs(const wg_storey *storey, uint32_t index)
{
    wg_build *build = storey->build;
    const wg_plan_parts *parts = &storey->layout->parts;
    const wg_part *part = &parts->part[index];
    wg_spot at = wg_stairs_spot(storey, index);
    wg_rect tile = {at.x, at.y, 1, 1};
    if (part->stairs != WG_NONE) {
        set_door(storey, tile, parts->plan->doors[part->stairs].id, build->kit->start);
    } else if (part->has_landing) {
        if (index == parts->plan->start)
            build->tile[wg_cell(build, at.x, at.y)] = build->kit->start;
        flag_tiles(build, wg_grown(build, tile, 1), WG_KEPT);
    }
}

bool wg_raise_storey(wg_storey *storey)
{
    wg_build *build = storey->build;
    const wg_plan_parts *parts = &storey->layout->parts;
    const int *size = storey->layout->prints.size;
    storey->corner = (wg_spot){(build->width - size[0]) / 2, (build->height - size[1]) / 2};
    storey->room = wg_layer_new(build->context, build->world, "room", WG_U32);
    storey->door = wg_layer_new(build->context, build->world, "door", WG_U32);
    storey->piece_of = WG_NEW(build->context, uint32_t, parts->count);
    if (!storey->room || !storey->door || !storey->piece_of)
        return false;
    memset(build->tile, build->kit->background, wg_cell(build, 0, build->height));
    for (uint32_t part = 0; part < parts->count; part++)
        if (is_here(storey, part) && !put_part(storey, part))
            return false;
    for (uint32_t dart = 0; dart < 2 * parts->link_count; dart++)
        if (is_here(storey, parts->tail[dart]))
            open_socket(storey, dart);
    wg_cap_ports(build);
    if (!wg_cover_ground(build))
        return false;
    seal(build);
    for (uint32_t part = 0; part < parts->count; part++)
        if (is_here(storey, part))
            lay_stairs(storey, part);
    return lay_links(storey) && wear_links(storey);
}
