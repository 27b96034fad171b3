#include "draw/room.h"

bool wg_room_open(wg_context *context, int width, int height, float cell, wg_room *room)
{
    *room = (wg_room){WG_MAX((int)((float)width / cell), 1), WG_MAX((int)((float)height / cell), 1),
                      cell};
    room->taken = WG_NEW(context, uint8_t, (size_t)room->columns * (size_t)room->rows);
    return room->taken != NULL;
}

/* From -1 to `count`. */
static int cell_of(const wg_room *room, float pixel, int count)
{
    float cell = pixel / room->cell;
    return cell >= 0 ? (int)WG_MIN(cell, (float)count) : -1;
}

bool wg_room_is_free(const wg_room *room, wg_rectangle box, unsigned by)
{
    int left = cell_of(room, box.left, room->columns), top = cell_of(room, box.top, room->rows);
    int right = cell_of(room, box.right, room->columns);
    int bottom = cell_of(room, box.bottom, room->rows);
    if (left < 0 || top < 0 || right >= room->columns || bottom >= room->rows)
        return false;
    for (int row = top; row <= bottom; row++)
        for (int column = left; column <= right; column++)
            if (room->taken[(size_t)row * (size_t)room->columns + (size_t)column] & by)
                return false;
    return true;
}

void wg_room_take(wg_room *room, wg_rectangle box, unsigned by)
{
    int left = cell_of(room, box.left, room->columns), top = cell_of(room, box.top, room->rows);
    int right = cell_of(room, box.right, room->columns);
    int bottom = cell_of(room, box.bottom, room->rows);
    for (int row = WG_MAX(top, 0); row <= WG_MIN(bottom, room->rows - 1); row++)
        for (int column = WG_MAX(left, 0); column <= WG_MIN(right, room->columns - 1); column++)
            room->taken[(size_t)row * (size_t)room->columns + (size_t)column] |= (uint8_t)by;
}

void wg_room_take_line(wg_room *room, wg_point from, wg_point to, float reach, unsigned by)
{
    float cells = WG_MAX(fabsf(to.x - from.x), fabsf(to.y - from.y)) / room->cell;
    int steps = (int)WG_MIN(cells, (float)(room->columns + room->rows)) + 1;
    for (int step = 0; step <= steps; step++) {
        float share = (float)step / (float)steps;
        wg_point at = wg_point_between(from, to, share);
        wg_room_take(room, wg_rectangle_around(at, reach, reach), by);
    }
}
