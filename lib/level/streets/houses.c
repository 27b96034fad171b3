/* Puts a building on its plot: its outer walls, or its drawing, and the way to its door. */
#include "level/streets/town.h"

enum { LONGEST_PATH = 12 }; /* tiles from a door to its street */

wg_plot wg_drawing_plot(const wg_piece *piece, int *door)
{
    *door = piece->shape.width - 1 - piece->lot->door;
    return (wg_plot){.width = piece->shape.width, .depth = piece->shape.height};
}

wg_spot wg_drawn_tile(const wg_plot *plot, int column, int row)
{
    return wg_plot_tile(plot, plot->width - 1 - column, plot->depth - 1 - row);
}

/* A drawing faces south until it is turned. */
static int turn_of(int facing)
{
    return 90 * ((facing + 3) % 4);
}

bool wg_may_face(const wg_piece *piece, int facing)
{
    for (size_t i = 0; i < piece->turn_count; i++)
        if (piece->turns[i] == turn_of(facing))
            return true;
    return !piece->turn_count;
}

static wg_pose pose_of(const wg_plot *plot)
{
    wg_pose pose = wg_pose_turned(turn_of(plot->facing), false);
    pose.at = wg_pair_from(wg_pose_point(&pose, (wg_pair){0.5, 0.5}),
                           wg_middle_of(wg_drawn_tile(plot, 0, 0)));
    return pose;
}

static void claim_zone(wg_town *town, wg_placed *placed, unsigned uses, uint32_t building)
{
    wg_build *build = town->build;
    int box = build->growth.box;
    for (int y = placed->bounds.top; y < placed->bounds.top + placed->bounds.height; y++) {
        uint8_t *boxes = build->boxes + (size_t)(y / box) * (size_t)build->box_columns;
        size_t row = wg_cell(build, 0, y);
        const uint8_t *use = town->use + row;
        uint32_t *zone = build->zone + row, *owner = town->building + row;
        for (int x = placed->bounds.left, end = x + placed->bounds.width, box_end = 0; x < end;
             x++) {
            if (!(uses >> use[x] & 1) || zone[x])
                continue;
            zone[x] = placed->structure;
            owner[x] = building;
            placed->area++;
            if (x >= box_end) {
                boxes[x / box] = WG_BOX_FILLED;
                box_end = (x / box + 1) * box;
            }
        }
    }
}

/* Each is a structure of its own, and its door is the socket that its marks are measured from. */
bool wg_add_house(wg_town *town, wg_house house, unsigned uses)
{
    wg_build *build = town->build;
    const wg_piece *piece = house.piece;
    wg_port door = {{.width = 1}, (uint32_t)build->placed.count};
    wg_placed placed = {piece,
                        pose_of(&house.plot),
                        wg_plot_rect(&house.plot),
                        house.seed,
                        .structure = (uint32_t)build->placed.count + 1,
                        .entrance = house.door.x ? (uint32_t)build->ports.count : WG_NONE,
                        .last_joint = WG_NONE};
    wg_socket_place(&door.socket, house.door.x, house.door.y, house.plot.facing);
    if (house.door.x)
        placed.first_port = placed.entrance, placed.port_count = 1;
    claim_zone(town, &placed, uses, piece->shape.cells ? 0 : house.id);
    build->piece_count[piece - build->kit->pieces.items]++;
    if (!build->group_count[piece->group]++)
        town->seats[piece->group] = house.door;
    return (!house.door.x || WG_PUSH(town->context, build->ports, door)) &&
           WG_PUSH(town->context, build->placed, placed) &&
           WG_PUSH(town->context, town->houses, house);
}

static void raise_walls(wg_town *town, const wg_lot *lot, wg_rect rect)
{
    const wg_rect inside = wg_rect_round(rect, -1);
    WG_EACH_TILE (rect, x, y) {
        wg_spot at = {x, y};
        if (wg_rect_holds(inside, at))
            wg_allot(town, at, WG_USE_BUILT, lot->floor);
        else if (town->use[wg_town_cell(town, at)] != WG_USE_WALL)
            wg_allot(town, at, WG_USE_WALL, lot->wall);
    }
}

static void raise_drawing(wg_town *town, const wg_shape *shape, const wg_plot *plot)
{
    for (int row = 0; row < shape->height; row++)
        for (int column = 0; column < shape->width; column++)
            if (wg_shape_at(shape, column, row))
                wg_allot(town, wg_drawn_tile(plot, column, row), WG_USE_BUILT,
                         wg_shape_at(shape, column, row));
}

/* How many open tiles lie between a column of the front and a street; -1 if none is there. */
static int steps_to_street(const wg_town *town, const wg_plot *plot, int column, int most)
{
    for (int steps = 0; steps <= most; steps++) {
        wg_use use = wg_use_at(town, wg_plot_tile(plot, column, -1 - steps));
        if (use != WG_USE_FREE && use != WG_USE_FORECOURT)
            return use == WG_USE_STREET ? steps : -1;
    }
    return -1;
}

/* Paves the way to the door, and keeps the rest of the ground before the house for it. */
static uint32_t lay_forecourt(wg_town *town, const wg_house *house, int door)
{
    enum { DEEPEST_FORECOURT = 4 }; /* tiles */
    const wg_plot *plot = &house->plot;
    uint32_t street = 0;
    for (int column = 0; column < plot->width; column++) {
        int steps =
            steps_to_street(town, plot, column, column == door ? LONGEST_PATH : DEEPEST_FORECOURT);
        if (column == door && steps >= 0) {
            size_t kerb = wg_town_cell(town, wg_plot_tile(plot, door, -1 - steps));
            street = town->street[kerb];
            town->build->flags[kerb] |= WG_BESIDE; /* the street must not be cut back past it */
        }
        for (int row = -1; row >= -steps; row--) {
            wg_spot at = wg_plot_tile(plot, column, row);
            if (column == door)
                wg_pave_tile(town, street, at);
            else
                town->use[wg_town_cell(town, at)] = WG_USE_FORECOURT;
        }
    }
    return street;
}

static void lay_deck(wg_town *town, const wg_house *house)
{
    wg_rect round = wg_rect_round(wg_plot_rect(&house->plot), 1);
    WG_EACH_TILE (round, x, y) {
        wg_use use = wg_use_at(town, (wg_spot){x, y});
        if ((use == WG_USE_FREE || use == WG_USE_FORECOURT) &&
            wg_rect_holds(town->span, (wg_spot){x, y}))
            wg_allot(town, (wg_spot){x, y}, WG_USE_YARD, house->piece->lot->deck);
    }
}

static bool has_roof(const wg_lot *lot)
{
    for (size_t i = 0; i < lot->roofs.count; i++)
        if (lot->roofs.items[i].form != WG_ROOF_NONE)
            return true;
    return false;
}

bool wg_raise_house(wg_town *town, const wg_piece *piece, wg_plot plot, int door, bool loose)
{
    wg_house house = {piece, plot, .door = wg_plot_tile(&plot, door, 0), .loose = loose};
    size_t cell = wg_town_cell(town, house.door);
    house.seed = wg_town_random(town, "house", cell).state;
    house.id = has_roof(piece->lot) ? ++town->buildings : 0;
    if (piece->shape.cells) {
        raise_drawing(town, &piece->shape, &plot);
    } else {
        raise_walls(town, piece->lot, wg_plot_rect(&plot));
        wg_allot(town, house.door, WG_USE_BUILT, town->kit->door);
    }
    town->build->flags[cell] |= WG_KEPT;
    house.street = lay_forecourt(town, &house, door);
    wg_reserve_yard(town, &house);
    if (piece->lot->deck)
        lay_deck(town, &house);
    return wg_add_house(town, house, 1U << WG_USE_WALL | 1U << WG_USE_BUILT);
}

/* The row of tiles just beyond that side of the rectangle. */
static wg_rect row_beyond(wg_rect rect, int side)
{
    int offset = side == 0 ? rect.width : side == 1 ? rect.height : -1;
    return side % 2 ? (wg_rect){rect.left, rect.top + offset, rect.width, 1}
                    : (wg_rect){rect.left + offset, rect.top, 1, rect.height};
}

/* A deck gives way, and is laid again where there is room. */
static bool has_room_beyond(const wg_town *town, const wg_house *house, int side)
{
    wg_rect row = row_beyond(wg_plot_rect(&house->plot), side);
    uint8_t deck = house->piece->lot->deck;
    bool shares = wg_shares_walls(house->piece, house->loose);
    int length = row.width * row.height;
    for (int i = 0; i < length; i++) {
        wg_spot at = wg_spot_on((wg_spot){row.left, row.top}, 1 - side % 2, i);
        if (!wg_rect_holds(town->span, at))
            return false;
        wg_use use = wg_use_at(town, at);
        bool is_deck = use == WG_USE_YARD && town->build->tile[wg_town_cell(town, at)] == deck;
        bool is_shared = shares && use == WG_USE_WALL && (i == 0 || i == length - 1);
        if (use != WG_USE_FREE && !is_deck && !is_shared)
            return false;
    }
    return true;
}

bool wg_may_enlarge(const wg_house *house)
{
    return house->piece->lot->part == WG_ON_A_PLOT && !house->piece->shape.cells;
}

void wg_enlarge_house(wg_town *town, size_t number, int turns)
{
    enum { MORE_DEEP = 6, MORE_WIDE = 2 }; /* tiles, than its kind should be */
    wg_house *house = &town->houses.items[number];
    wg_placed *placed = &town->build->placed.items[number];
    wg_plot *plot = &house->plot;
    const wg_lot *lot = house->piece->lot;
    int side = (plot->facing + turns) % 4, *length = turns == 2 ? &plot->depth : &plot->width;
    int most = turns == 2 ? lot->deep.high + MORE_DEEP : lot->front.high + MORE_WIDE;
    if (*length >= WG_MIN(most, WG_WIDEST_HOUSE) || !has_room_beyond(town, house, side))
        return;
    ++*length;
    plot->origin = wg_spot_on(plot->origin, side, turns == 3);
    placed->bounds = wg_plot_rect(plot);
    placed->pose = pose_of(plot);
    raise_walls(town, lot, placed->bounds);
    wg_allot(town, house->door, WG_USE_BUILT, town->kit->door);
    if (lot->deck)
        lay_deck(town, house);
    claim_zone(town, placed, 1U << WG_USE_WALL | 1U << WG_USE_BUILT, house->id);
}
