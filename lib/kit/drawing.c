/* Reads a piece's drawing, and finds the sockets drawn in it. */
#include "kit/shape.h"
#include "kit/syntax.h"

#include <string.h>

typedef struct folding {
    bool across, down, odd;
} folding;

typedef struct rows {
    char **line;
    size_t count, indent, width;
    bool shaped; /* blanks are typed in it, so its rows may differ in length */
} rows;

static size_t inked_length(const char *line)
{
    size_t length = strlen(line);
    while (length && (line[length - 1] == ' ' || line[length - 1] == '\t'))
        length--;
    return length;
}

static bool is_end(const char *line)
{
    line += strspn(line, " \t");
    return inked_length(line) == strlen("end") && (line[0] | ' ') == 'e' &&
           (line[1] | ' ') == 'n' && (line[2] | ' ') == 'd';
}

/* The lines up to `end`, without empty ones at the top and the bottom. */
static bool take_rows(wg_kit_reader *reader, rows *taken)
{
    size_t first = reader->line, end = first;
    char **line = reader->lines.line;
    while (end < reader->lines.count && !is_end(line[end]))
        end++;
    if (end == reader->lines.count)
        return wg_kit_fail(reader, "the drawing never ends; put 'end' on a line below it");
    size_t last = end;
    while (first < last && !inked_length(line[first]))
        first++;
    while (first < last && !inked_length(line[last - 1]))
        last--;
    if (first == last)
        return wg_kit_fail(reader, "the drawing is empty");
    *taken = (rows){line + first, last - first};
    reader->piece->first_row_line = first + 1;
    reader->line = end + 1;
    return true;
}

static void measure(rows *taken)
{
    const char *first = taken->line[0];
    taken->indent = strspn(first, " \t");
    for (size_t y = 1; y < taken->count; y++) {
        size_t same = 0;
        while (same < taken->indent && taken->line[y][same] == first[same])
            same++;
        if (inked_length(taken->line[y]))
            taken->indent = same;
    }
    for (size_t y = 0; y < taken->count; y++) {
        size_t length = inked_length(taken->line[y]);
        if (!length)
            continue;
        length -= taken->indent;
        taken->width = WG_MAX(taken->width, length);
        taken->shaped |= memchr(taken->line[y] + taken->indent, ' ', length) != NULL;
    }
}

static bool copy_rows(wg_kit_reader *reader, const rows *taken, wg_shape *shape)
{
    for (size_t y = 0; y < taken->count; y++) {
        size_t length = inked_length(taken->line[y]);
        for (size_t i = taken->indent; i < length; i++) {
            uint8_t glyph = (uint8_t)taken->line[y][i];
            if (glyph < ' ' || glyph > '~') {
                reader->line = reader->piece->first_row_line + y;
                return wg_kit_fail(reader, "column %zu of the drawing is %s", i + 1,
                                   glyph == '\t' ? "a tab; use blanks, or indent every row alike"
                                                 : "not visible ASCII; use a tile's glyph");
            }
            shape->cells[y * shape->width + i - taken->indent] = glyph == ' ' ? 0 : glyph;
        }
    }
    return true;
}

static void unfold(wg_shape *shape, const rows *taken)
{
    int width = shape->width, height = shape->height;
    for (int y = 0; y < height; y++) {
        uint8_t *row = shape->cells + y * width;
        if (y >= (int)taken->count)
            memcpy(row, shape->cells + (height - 1 - y) * width, width);
        for (int x = (int)taken->width; x < width; x++)
            row[x] = row[width - 1 - x];
    }
}

bool wg_read_drawing(wg_kit_reader *reader)
{
    static const wg_field fields[] = {{WG_FIELD("across", FLAG, folding, across)},
                                      {WG_FIELD("down", FLAG, folding, down)},
                                      {WG_FIELD("odd", FLAG, folding, odd)},
                                      {0}};
    folding fold = {0};
    rows taken = {0};
    if (!wg_claim_shape(reader) || !wg_read_fields(reader, fields, &fold) ||
        !take_rows(reader, &taken))
        return false;
    measure(&taken);
    size_t width = fold.across ? 2 * taken.width - fold.odd : taken.width;
    size_t height = fold.down ? 2 * taken.count - fold.odd : taken.count;
    if (width > WG_KIT_MAX_SIDE || height > WG_KIT_MAX_SIDE)
        return wg_kit_fail(reader, "the drawing is %zux%zu; a piece has at most %d tiles a side",
                           width, height, WG_KIT_MAX_SIDE);
    wg_shape *shape = &reader->piece->shape;
    shape->width = (int)width, shape->height = (int)height;
    shape->cells = WG_NEW(reader->context, uint8_t, width * height);
    if (!shape->cells || !copy_rows(reader, &taken, shape))
        return false;
    unfold(shape, &taken);
    reader->piece->shaped = taken.shaped;
    reader->piece->rows_drawn = (int)taken.count;
    return true;
}

bool wg_add_tile_socket(wg_kit_reader *reader, wg_shape *shape, int x, int y, int side,
                        wg_socket socket)
{
    for (int i = 0; i < socket.width; i++) {
        int tile_x = side % 2 ? x + i : x, tile_y = side % 2 ? y : y + i;
        if (!wg_shape_at(shape, tile_x, tile_y) ||
            wg_shape_at(shape, tile_x + wg_side_x[side], tile_y + wg_side_y[side]))
            return wg_kit_fail(reader,
                               "the socket at column %d, row %d (counted from 0) must "
                               "lie on the piece's edge, facing out",
                               tile_x, tile_y);
    }
    wg_socket_place(&socket, x, y, side);
    return wg_add_socket(reader, shape, socket);
}

static int run_length(const wg_shape *shape, int x, int y, bool across)
{
    int length = 1;
    while (wg_shape_at(shape, across ? x + length : x, across ? y : y + length) ==
           wg_shape_at(shape, x, y))
        length++;
    return length;
}

/* The side that a drawn socket faces: for choice the one where it is widest, and leads inside. */
static int facing_side(const wg_kit *kit, const wg_shape *shape, int x, int y)
{
    int best = 0, best_score = -1;
    for (int side = 0; side < 4; side++) {
        uint8_t behind = wg_shape_at(shape, x - wg_side_x[side], y - wg_side_y[side]);
        int score = 2 * run_length(shape, x, y, side % 2) +
                    (behind && kit->tiles[behind].tile_class != WG_BLOCKED);
        if (!wg_shape_at(shape, x + wg_side_x[side], y + wg_side_y[side]) && score > best_score)
            best = side, best_score = score;
    }
    return best;
}

static bool take_drawn_socket(wg_kit_reader *reader, wg_shape *shape, int x, int y, int type)
{
    int side = facing_side(reader->kit, shape, x, y);
    wg_socket socket = {.width = run_length(shape, x, y, side % 2), .type = type};
    if (!wg_add_tile_socket(reader, shape, x, y, side, socket))
        return false;
    /* Until the drawing is done, so that the rest of the run starts no socket of its own. */
    for (int i = 0; i < socket.width; i++)
        shape->cells[y * shape->width + x + i * (side % 2 ? 1 : shape->width)] = ' ';
    return true;
}

static void open_sockets(const wg_kit *kit, wg_shape *shape)
{
    for (size_t i = 0; i < shape->socket_count; i++) {
        const wg_socket *socket = &shape->sockets[i];
        uint8_t open = kit->types[socket->type].open;
        for (int lane = 0; lane < socket->width; lane++) {
            wg_spot spot = wg_socket_tile(socket, lane);
            uint8_t *cell = &shape->cells[spot.y * shape->width + spot.x];
            if (open)
                *cell = open;
            else if (*cell == ' ' || kit->tiles[*cell].tile_class == WG_BLOCKED)
                *cell = kit->first_floor;
        }
    }
}

bool wg_finish_drawing(wg_kit_reader *reader, wg_piece *piece)
{
    const wg_kit *kit = reader->kit;
    wg_shape *shape = &piece->shape;
    uint8_t type_of[WG_KIT_GLYPHS] = {0}; /* counted from 1 */
    for (size_t i = 0; i < kit->type_count; i++)
        type_of[kit->types[i].glyph] = (uint8_t)(i + 1);
    for (int y = 0; y < shape->height; y++) {
        reader->line = wg_row_line(piece, y);
        for (int x = 0; x < shape->width; x++) {
            uint8_t glyph = shape->cells[y * shape->width + x];
            if (glyph <= ' ')
                continue;
            if (type_of[glyph] && !take_drawn_socket(reader, shape, x, y, type_of[glyph] - 1))
                return false;
            if (!type_of[glyph] && (!kit->tiles[glyph].name || kit->tiles[glyph].implied))
                return wg_kit_fail(reader,
                                   "glyph %c is neither a tile nor a socket type; declare "
                                   "it, or close the drawing above with 'end'",
                                   glyph);
        }
    }
    open_sockets(kit, shape);
    return true;
}
