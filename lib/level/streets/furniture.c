/* Furnishes a room, a yard or a market. A thing stands only where the tiles round it stay joined
 * without it, so no floor is ever cut off. */
#include "level/streets/town.h"

enum { ALONG_CHANCE = 42 }; /* percent of the tiles by a wall */

static size_t cell_at(const wg_floor *floor, int u, int v)
{
    return wg_town_cell(floor->town, wg_plot_tile(floor->plot, u, v));
}

static bool is_walked(const wg_floor *floor, int u, int v)
{
    return wg_rect_holds(floor->rect, (wg_spot){u, v}) &&
           wg_class_at(floor->town->build, cell_at(floor, u, v)) == WG_FLOOR;
}

static bool parts_nothing(const wg_floor *floor, int u, int v)
{
    const wg_build *build = floor->town->build;
    const uint8_t *tile = build->tile + cell_at(floor, u, v);
    ptrdiff_t along = wg_town_step(floor->town, floor->plot->facing + 1),
              back = wg_town_step(floor->town, floor->plot->facing + 2);
    wg_rect rect = floor->rect;
    bool open[8];
    int sides = 0, links = 0;
    for (int i = 0; i < 8; i++) {
        int x = wg_heading_x[i], y = wg_heading_y[i];
        open[i] = ((unsigned)(u + x - rect.left) < (unsigned)rect.width) &
                  ((unsigned)(v + y - rect.top) < (unsigned)rect.height) &
                  (build->kit->tiles[tile[x * along + y * back]].tile_class == WG_FLOOR);
    }
    for (int i = 0; i < 8; i += 2) {
        sides += open[i];
        links += open[i] & open[i + 1] & open[(i + 2) % 8];
    }
    return sides > 0 && sides - links <= 1;
}

static bool put(const wg_floor *floor, int u, int v, uint8_t glyph)
{
    wg_build *build = floor->town->build;
    size_t cell = cell_at(floor, u, v);
    if (!is_walked(floor, u, v) || build->flags[cell] & WG_KEPT || !parts_nothing(floor, u, v))
        return false;
    build->tile[cell] = glyph;
    return true;
}

static uint8_t draw_tile(const wg_floor *floor, const wg_tile_list *list)
{
    return list->glyph[wg_random_below(floor->random, list->count)];
}

static int rim_length(wg_rect rect)
{
    return WG_MAX(2 * (rect.width + rect.height) - 4, 1);
}

/* The tiles along the walls, in order round the room. */
static wg_spot rim_tile(wg_rect rect, int number)
{
    wg_spot at = {rect.left, rect.top};
    for (int side = 0; side < 4; side++) {
        int steps = WG_MIN(number, (side % 2 ? rect.height : rect.width) - 1);
        at = wg_spot_on(at, side, steps);
        number -= steps;
    }
    return at;
}

static void lay_aisle(const wg_floor *floor, uint8_t glyph)
{
    wg_build *build = floor->town->build;
    wg_rect rect = floor->rect;
    wg_rect aisle = {rect.left + (rect.width - 1) / 2, rect.top, 2 - rect.width % 2, rect.height};
    WG_EACH_TILE (aisle, u, v)
        if (is_walked(floor, u, v)) {
            build->tile[cell_at(floor, u, v)] = glyph;
            build->flags[cell_at(floor, u, v)] |= WG_KEPT;
        }
}

/* Rows have a way between them, and a gap every few tiles. A large room keeps its middle clear. */
static void set_rows(const wg_floor *floor, const wg_room_kind *kind)
{
    enum { RUN = 3, CLEARING = 2 };
    wg_rect rect = wg_rect_round(floor->rect, -1);
    wg_spot middle = {rect.left + rect.width / 2, rect.top + rect.height / 2};
    wg_rect clear =
        wg_rect_round((wg_rect){middle.x, middle.y, 1, 1}, kind->centre ? CLEARING : -1);
    int pitch = kind->open ? 3 : 2;
    for (int v = rect.top; v < rect.top + rect.height; v += pitch) {
        uint8_t glyph = 0;
        for (int u = rect.left; u < rect.left + rect.width; u++) {
            int place = WG_MIN(u - rect.left, rect.left + rect.width - 1 - u) % RUN;
            if (!glyph || place == RUN - 1)
                glyph = draw_tile(floor, &kind->rows);
            if (place != RUN - 1 && !wg_rect_holds(clear, (wg_spot){u, v}))
                put(floor, u, v, glyph);
        }
    }
}

/* Corners are tried first. */
static bool put_by_wall(const wg_floor *floor, uint8_t glyph)
{
    wg_rect rect = floor->rect;
    int length = rim_length(rect), first = (int)wg_random_below(floor->random, (uint32_t)length);
    for (int i = 0; i < 4 + length; i++) {
        int corner = (first + i) % 4;
        wg_spot at = i < 4 ? (wg_spot){rect.left + corner % 2 * (rect.width - 1),
                                       rect.top + corner / 2 * (rect.height - 1)}
                           : rim_tile(rect, (first + i) % length);
        if (put(floor, at.x, at.y, glyph))
            return true;
    }
    return false;
}

void wg_furnish_floor(const wg_floor *floor, const wg_room_kind *kind)
{
    wg_rect rect = floor->rect;
    int middle = rect.left + rect.width / 2, room = rect.width * rect.height * 2 / 5;
    if (kind->far)
        room -= put(floor, middle, rect.top + rect.height - 1, kind->far);
    if (kind->aisle)
        lay_aisle(floor, kind->aisle);
    if (kind->centre && rect.width > 2 && rect.height > 2)
        room -= put(floor, middle, rect.top + rect.height / 2, kind->centre);
    if (kind->rows.count) {
        set_rows(floor, kind);
        room /= 2;
    }
    for (int i = 0; i < kind->once.count && room > 0; i++)
        room -= put_by_wall(floor, kind->once.glyph[i]);
    for (int i = 0, length = kind->along.count ? rim_length(rect) : 0; i < length && room > 0; i++)
        if (wg_random_chance(floor->random, kind->open ? ALONG_CHANCE / 2 : ALONG_CHANCE)) {
            wg_spot at = rim_tile(rect, i);
            room -= put(floor, at.x, at.y, draw_tile(floor, &kind->along));
        }
}
