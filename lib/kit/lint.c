/* Finds what would keep a kit from building as its designer meant. */
#include "base/sets.h"
#include "kit/shape.h"
#include "kit/syntax.h"
#include "kit/town.h"

typedef struct linter {
    wg_context *context;
    wg_kit *kit;
    wg_size size;
    wg_travel travel;
    bool is_open[WG_KIT_GLYPHS];
    wg_stamp stamp;
    WG_ARRAY(uint32_t) part; /* disjoint sets of a piece's tiles, after one for all outside it */
    size_t sockets_of_type[WG_KIT_MAX_TYPES];
} linter;

#define report(lint, line, fatal, ...)                                                             \
    wg_kit_note((lint)->context, (lint)->kit, line, fatal,                                         \
                wg_format_text((lint)->context, __VA_ARGS__))

static bool is_open(const linter *lint, uint8_t glyph)
{
    return lint->is_open[glyph];
}

static void count_sockets(linter *lint, const wg_piece *piece)
{
    if (piece->recipe.kind != WG_NO_RECIPE)
        lint->sockets_of_type[piece->recipe.socket_type]++;
    for (size_t i = 0; i < piece->shape.socket_count; i++)
        lint->sockets_of_type[piece->shape.sockets[i].type]++;
}

static void lint_fit(linter *lint, const wg_piece *piece, int type, size_t line)
{
    const wg_kit *kit = lint->kit;
    for (size_t other = 0; other < kit->type_count; other++)
        if (lint->sockets_of_type[other] && wg_types_fit(kit, type, (int)other))
            return;
    report(lint, line, true,
           "nothing fits this %s socket of piece %s; change 'fits', or add a piece that does",
           kit->types[type].name, piece->name);
}

static void lint_sockets(linter *lint, const wg_piece *piece)
{
    if (piece->recipe.kind != WG_NO_RECIPE)
        lint_fit(lint, piece, piece->recipe.socket_type, piece->line);
    uint64_t seen = 0;
    for (size_t i = 0; i < piece->shape.socket_count; i++) {
        const wg_socket *socket = &piece->shape.sockets[i];
        if (!(seen >> socket->type & 1))
            lint_fit(lint, piece, socket->type, socket->line);
        seen |= UINT64_C(1) << socket->type;
    }
}

static int row_length(const wg_shape *shape, int y)
{
    int length = shape->width;
    while (length && !wg_shape_at(shape, length - 1, y))
        length--;
    return length;
}

/* The row to blame for uneven rows: the first whose length is not the commonest. */
static int odd_row(const wg_shape *shape)
{
    int rows_of[WG_KIT_MAX_SIDE + 1] = {0}, usual = 0;
    for (int y = 0; y < shape->height; y++)
        if (++rows_of[row_length(shape, y)] > rows_of[usual])
            usual = row_length(shape, y);
    int y = 0;
    while (row_length(shape, y) == usual)
        y++;
    return y;
}

static bool is_socket_tile(const wg_shape *shape, int x, int y)
{
    for (size_t i = 0; i < shape->socket_count; i++)
        for (int lane = 0; lane < shape->sockets[i].width; lane++) {
            wg_spot spot = wg_socket_tile(&shape->sockets[i], lane);
            if (spot.x == x && spot.y == y)
                return true;
        }
    return false;
}

/* Whether a short row leaves the room open at a side or a corner. */
static bool is_bared(const linter *lint, const wg_shape *shape, int x, int y)
{
    for (int near = 0; near < 9; near++) {
        int near_x = x + near % 3 - 1, near_y = y + near / 3 - 1;
        if (is_open(lint, wg_shape_at(shape, near_x, near_y)) &&
            !is_socket_tile(shape, near_x, near_y))
            return true;
    }
    return false;
}

static void lint_ragged(linter *lint, const wg_piece *piece)
{
    const wg_shape *shape = &piece->shape;
    for (int y = 0; y < shape->height && !piece->shaped; y++)
        for (int x = 0; x < shape->width; x++)
            if (!wg_shape_at(shape, x, y) && is_bared(lint, shape, x, y)) {
                bool folded = row_length(shape, y) > x;
                report(lint, wg_row_line(piece, folded ? y : odd_row(shape)), true,
                       "the drawing of piece %s is ragged; make this row as long as the others",
                       piece->name);
                return;
            }
}

static bool find_parts(linter *lint, const wg_shape *tiles, bool open_outside)
{
    size_t count = (size_t)tiles->width * (size_t)tiles->height + 1;
    if (!WG_RESERVE(lint->context, lint->part, count))
        return false;
    uint32_t *part = lint->part.items;
    for (uint32_t i = 0; i < count; i++)
        part[i] = i;
    for (int y = 0; y < tiles->height; y++)
        for (int x = 0; x < tiles->width; x++) {
            uint32_t own = (uint32_t)(y * tiles->width + x) + 1;
            const uint8_t *cell = &tiles->cells[own - 1];
            if (!is_open(lint, *cell))
                continue;
            bool west = x && is_open(lint, cell[-1]);
            if (west)
                part[own] = part[own - 1];
            if (y && is_open(lint, cell[-tiles->width]) &&
                !(west && is_open(lint, cell[-tiles->width - 1])))
                wg_sets_join(part, own, own - (uint32_t)tiles->width);
            for (int side = 0; side < 4 && open_outside; side++)
                if (!wg_shape_at(tiles, x + wg_side_x[side], y + wg_side_y[side]))
                    wg_sets_join(part, own, 0);
        }
    return true;
}

static const char *way_to_open(const wg_piece *piece)
{
    if (piece->shape.cells)
        return "open a way to it, or fill it in";
    return "a socket does not open a polygon, so paint a doorway across its edge with "
           "'part TILE X,Y X,Y X,Y ...'";
}

/* Every passable tile must lead to the first socket, or in open country out of the piece. */
static void lint_interior(linter *lint, const wg_piece *piece, const wg_shape *tiles)
{
    bool by_socket =
        piece->shape.cells && tiles->socket_count && !is_open(lint, lint->kit->background);
    if (!find_parts(lint, tiles, !by_socket))
        return;
    uint32_t way_out = 0;
    if (by_socket) {
        wg_spot spot = wg_socket_tile(&tiles->sockets[0], 0);
        way_out = wg_sets_find(lint->part.items, (uint32_t)(spot.y * tiles->width + spot.x) + 1);
    }
    for (int i = 0; i < tiles->width * tiles->height; i++)
        if (is_open(lint, tiles->cells[i]) && wg_sets_find(lint->part.items, i + 1) != way_out) {
            if (tiles->cells == piece->shape.cells && !tiles->socket_count)
                report(lint, piece->line, true,
                       "piece %s has no socket, so nothing leads into it; draw a socket-type's "
                       "glyph on its edge, or add a 'socket' line",
                       piece->name);
            else
                report(lint, wg_row_line(piece, i / tiles->width), true,
                       "piece %s has a sealed interior at column %d, row %d (counted from 0) under "
                       "travel %s; %s",
                       piece->name, i % tiles->width, i / tiles->width,
                       wg_travel_names[lint->travel], way_to_open(piece));
            return;
        }
}

/* On a plot, neighbours may stand on every side but the front. */
static void lint_frontage(linter *lint, const wg_piece *piece)
{
    const wg_shape *tiles = &piece->shape;
    int door = piece->lot->door;
    if (door < 0) {
        report(lint, wg_row_line(piece, tiles->height - 1), true,
               "piece %s has no way in from its street; put a floor tile in its bottom row",
               piece->name);
        return;
    }
    if (!find_parts(lint, tiles, false))
        return;
    uint32_t *part = lint->part.items;
    uint32_t way_out =
        wg_sets_find(part, (uint32_t)((tiles->height - 1) * tiles->width + door + 1));
    for (int i = 0; i < tiles->width * tiles->height; i++)
        if (is_open(lint, tiles->cells[i]) && wg_sets_find(part, i + 1) != way_out) {
            report(lint, wg_row_line(piece, i / tiles->width), true,
                   "in piece %s, no way leads from the front door to column %d, row %d (counted "
                   "from 0); %s",
                   piece->name, i % tiles->width, i / tiles->width, way_to_open(piece));
            return;
        }
}

static void lint_size(linter *lint, const wg_piece *piece, int width, int height)
{
    int room_x = lint->size.width - 2 * lint->kit->margin;
    int room_y = lint->size.height - 2 * lint->kit->margin;
    bool upright = !piece->turn_count, sideways = !piece->turn_count;
    for (size_t i = 0; i < piece->turn_count; i++) {
        double turn = piece->turns[i];
        upright |= fmod(turn, 180) != 90;
        sideways |= fmod(turn, 180) != 0;
        if (fmod(turn, 90) != 0 && !wg_is_polygon(piece))
            report(lint, piece->line, true, "piece %s is no polygon, so turns only by 90s",
                   piece->name);
    }
    if (!(upright && width <= room_x && height <= room_y) &&
        !(sideways && height <= room_x && width <= room_y))
        report(lint, piece->line, piece->min > 0,
               "piece %s, of %dx%d, is too large for a level of %dx%d with a margin of %d; raise "
               "--size",
               piece->name, width, height, lint->size.width, lint->size.height, lint->kit->margin);
}

static void lint_slots(linter *lint, const wg_piece *piece, const wg_shape *tiles)
{
    int floor = 0, needed = 0;
    for (int i = 0; i < tiles->width * tiles->height; i++)
        floor += tiles->cells[i] && lint->kit->tiles[tiles->cells[i]].tile_class == WG_FLOOR;
    for (size_t i = 0; i < piece->slots.count; i++) {
        const wg_slot *slot = &piece->slots.items[i];
        needed += slot->count.low;
        if (needed > floor) {
            report(lint, slot->line, true, "piece %s has too little floor for its slots",
                   piece->name);
            return;
        }
        if (slot->rule != WG_SLOT_AT || !piece->shape.cells)
            continue;
        uint8_t glyph = wg_shape_at(tiles, (int)slot->at.x, (int)slot->at.y);
        if (!glyph || lint->kit->tiles[glyph].tile_class != WG_FLOOR)
            report(lint, slot->line, true,
                   "slot %s is not on a floor tile of piece %s; columns "
                   "and rows count from 0",
                   slot->name, piece->name);
    }
}

/* A piece or a group with a max of 1 is a lair that its designer has limited in another way. */
static void lint_boss(linter *lint, const wg_piece *piece)
{
    const wg_group *group = &lint->kit->groups.items[piece->group];
    if (group->kind == WG_GROUP_BOSS || group->max == 1 || piece->max == 1)
        return;
    for (size_t i = 0; i < piece->slots.count; i++)
        if (wg_same_word(piece->slots.items[i].name, "boss"))
            report(lint, piece->slots.items[i].line, false,
                   "piece %s has a boss slot but is in no boss group, so a level may have many "
                   "bosses; declare 'group NAME boss', and put the piece in it",
                   piece->name);
}

static void lint_shape(linter *lint, const wg_piece *piece)
{
    wg_shape tiles = piece->shape;
    if (piece->lot) {
        if (tiles.cells) {
            lint_frontage(lint, piece);
            lint_slots(lint, piece, &tiles);
        }
        return;
    }
    if (piece->recipe.kind != WG_NO_RECIPE) {
        lint_size(lint, piece, piece->recipe.size.low, piece->recipe.size.low);
        return;
    }
    if (tiles.cells) {
        lint_ragged(lint, piece);
    } else {
        wg_pose upright = wg_pose_turned(0, false);
        if (!wg_stamp_shape(lint->context, piece, &piece->shape, &upright, &lint->stamp))
            return;
        tiles = (wg_shape){lint->stamp.bounds.width, lint->stamp.bounds.height,
                           lint->stamp.cells.items};
    }
    lint_size(lint, piece, tiles.width, tiles.height);
    lint_interior(lint, piece, &tiles);
    lint_slots(lint, piece, &tiles);
}

static void lint_group(linter *lint, int index)
{
    const wg_kit *kit = lint->kit;
    const wg_group *group = &kit->groups.items[index];
    int64_t required = 0, members = 0, allowed = 0;
    for (size_t i = 0; i < kit->pieces.count; i++)
        if (kit->pieces.items[i].group == index) {
            required += kit->pieces.items[i].min;
            allowed += kit->pieces.items[i].max ? kit->pieces.items[i].max : WG_KIT_MAX_COUNT;
            members++;
        }
    if (!members)
        report(lint, group->line, false, "group %s has no piece", group->name);
    if (group->max && required > group->max)
        report(lint, group->line, true,
               "limits contradict: group %s has max %d, but its pieces' min add up to %lld",
               group->name, group->max, (long long)required);
    if (group->max)
        allowed = WG_MIN(allowed, group->max);
    if (group->min > allowed)
        report(lint, group->line, true,
               "limits contradict: group %s has min %d, but its max and its pieces' allow %lld",
               group->name, group->min, (long long)allowed);
    if (group->root && group->child)
        report(lint, group->line, true, "limits contradict: group %s is both root and child",
               group->name);
}

static void sort_findings(wg_kit *kit)
{
    wg_finding *items = kit->findings.items;
    for (size_t i = 1; i < kit->findings.count; i++) {
        wg_finding moved = items[i];
        size_t place = i;
        for (; place > 0 && items[place - 1].line > moved.line; place--)
            items[place] = items[place - 1];
        items[place] = moved;
    }
}

bool wg_kit_lint(wg_context *context, wg_kit *kit, wg_size size, wg_travel travel)
{
    linter lint = {context, kit, size, travel};
    for (int glyph = 1; glyph < WG_KIT_GLYPHS; glyph++)
        lint.is_open[glyph] = wg_is_passable(kit->tiles[glyph].tile_class, travel);
    for (size_t i = 0; i < kit->groups.count; i++)
        lint_group(&lint, (int)i);
    for (size_t i = 0; i < kit->pieces.count; i++)
        count_sockets(&lint, &kit->pieces.items[i]);
    for (size_t i = 0; i < kit->pieces.count; i++) {
        const wg_piece *piece = &kit->pieces.items[i];
        if (piece->max && piece->min > piece->max)
            report(&lint, piece->line, true, "limits contradict: piece %s has min %d but max %d",
                   piece->name, piece->min, piece->max);
        lint_shape(&lint, piece);
        lint_sockets(&lint, piece);
        lint_boss(&lint, piece);
    }
    sort_findings(kit);
    return !wg_failed(context);
}
