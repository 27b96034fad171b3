#include "kit/shape.h"

#include <string.h>

const char *const wg_side_names[] = {"east", "south", "west", "north", NULL};

int wg_side_towards(wg_pair direction)
{
    if (fabs(direction.x) >= fabs(direction.y))
        return direction.x >= 0 ? 0 : 2;
    return direction.y > 0 ? 1 : 3;
}

wg_pose wg_pose_turned(double turn, bool mirror)
{
    wg_pose pose = {.turn = turn, .mirror = mirror};
    int side = (int)turn / 90 % 4;
    if (turn == side * 90)
        pose.sine = wg_side_y[side], pose.cosine = wg_side_x[side];
    else
        wg_sin_cos_degrees(turn, &pose.sine, &pose.cosine);
    return pose;
}

wg_pair wg_pose_point(const wg_pose *pose, wg_pair point)
{
    double x = pose->mirror ? -point.x : point.x;
    return (wg_pair){pose->at.x + (x * pose->cosine - point.y * pose->sine),
                     pose->at.y + (x * pose->sine + point.y * pose->cosine)};
}

wg_socket wg_pose_socket(const wg_pose *pose, wg_socket socket)
{
    socket.at = wg_pose_point(pose, socket.at);
    socket.facing =
        wg_wrap_degrees((pose->mirror ? 180 - socket.facing : socket.facing) + pose->turn);
    return socket;
}

wg_rect wg_pose_bounds(const wg_pose *pose, const wg_shape *shape)
{
    const wg_pair diagonal[] = {{0, 0}, {shape->width, shape->height}};
    const wg_pair *points = shape->cells ? diagonal : shape->outline.corners;
    size_t count = shape->cells ? WG_COUNT(diagonal) : shape->outline.count;
    wg_pair low = wg_pose_point(pose, points[0]), high = low;
    for (size_t i = 1; i < count; i++) {
        wg_pair point = wg_pose_point(pose, points[i]);
        low = (wg_pair){WG_MIN(low.x, point.x), WG_MIN(low.y, point.y)};
        high = (wg_pair){WG_MAX(high.x, point.x), WG_MAX(high.y, point.y)};
    }
    int left = (int)floor(low.x), top = (int)floor(low.y);
    return (wg_rect){left, top, (int)ceil(high.x) - left, (int)ceil(high.y) - top};
}

void wg_socket_place(wg_socket *socket, int x, int y, int side)
{
    double half = socket->width / 2.0;
    socket->facing = side * 90;
    socket->at = side % 2 ? (wg_pair){x + half, y + (wg_side_y[side] > 0)}
                          : (wg_pair){x + (wg_side_x[side] > 0), y + half};
}

wg_spot wg_socket_tile(const wg_socket *socket, int lane)
{
    int side = (int)socket->facing / 90;
    double half = socket->width / 2.0;
    if (side % 2)
        return (wg_spot){(int)(socket->at.x - half) + lane, (int)socket->at.y - (side == 1)};
    return (wg_spot){(int)socket->at.x - (side == 0), (int)(socket->at.y - half) + lane};
}

static void stamp_drawing(const wg_shape *shape, const wg_pose *pose, wg_stamp *stamp)
{
    int sine = (int)pose->sine, cosine = (int)pose->cosine, flip = pose->mirror ? -1 : 1;
    int width = stamp->bounds.width;
    int across = flip * (cosine + sine * width), down = cosine * width - sine;
    wg_pair first = wg_pose_point(pose, (wg_pair){0.5, 0.5});
    int row = ((int)floor(first.y) - stamp->bounds.top) * width + (int)floor(first.x) -
              stamp->bounds.left;
    const uint8_t *from = shape->cells;
    uint8_t *cells = stamp->cells.items;
    for (int y = 0, columns = shape->width; y < shape->height; y++, row += down)
        for (int x = 0, to = row; x < columns; x++, to += across)
            cells[to] = *from++;
}

/* Paints the tiles whose centres lie inside: any tiles, or only those that the stamp has. */
static void fill_polygon(const wg_polygon *polygon, bool anywhere, wg_stamp *stamp)
{
    wg_rect bounds = stamp->bounds;
    for (int y = 0; y < bounds.height; y++) {
        double crossing[WG_KIT_MAX_CORNERS];
        size_t count = wg_polygon_crossings(polygon, bounds.top + y + 0.5, crossing);
        uint8_t *row = stamp->cells.items + y * bounds.width;
        for (size_t i = 0; i + 1 < count; i += 2) {
            int from = (int)ceil(crossing[i] - 0.5) - bounds.left;
            int to = (int)ceil(crossing[i + 1] - 0.5) - bounds.left;
            for (int x = WG_MAX(from, 0); x < WG_MIN(to, bounds.width); x++)
                if (anywhere || row[x])
                    row[x] = polygon->fill;
        }
    }
}

static void paint_rim(wg_stamp *stamp, uint8_t rim)
{
    const wg_shape tiles = {stamp->bounds.width, stamp->bounds.height, stamp->cells.items};
    for (int y = 0; y < tiles.height; y++)
        for (int x = 0; x < tiles.width; x++)
            for (int side = 0; side < 4 && tiles.cells[y * tiles.width + x]; side++)
                if (!wg_shape_at(&tiles, x + wg_side_x[side], y + wg_side_y[side]))
                    tiles.cells[y * tiles.width + x] = rim;
}

static wg_polygon pose_polygon(const wg_pose *pose, const wg_polygon *polygon, wg_pair *corners)
{
    for (size_t i = 0; i < polygon->count; i++)
        corners[i] = wg_pose_point(pose, polygon->corners[i]);
    return (wg_polygon){corners, polygon->count, polygon->fill};
}

bool wg_stamp_shape(wg_context *context, const wg_piece *piece, const wg_shape *shape,
                    const wg_pose *pose, wg_stamp *stamp)
{
    stamp->bounds = wg_pose_bounds(pose, shape);
    size_t area = (size_t)stamp->bounds.width * (size_t)stamp->bounds.height;
    if (!WG_RESERVE(context, stamp->cells, area))
        return false;
    stamp->outline = pose_polygon(pose, &shape->outline, stamp->corners);
    if (shape->cells) {
        stamp_drawing(shape, pose, stamp);
        return true;
    }
    memset(stamp->cells.items, 0, area);
    fill_polygon(&stamp->outline, true, stamp);
    if (piece->rim)
        paint_rim(stamp, piece->rim);
    for (size_t i = 0; i < piece->parts.count; i++) {
        wg_pair corners[WG_KIT_MAX_CORNERS];
        wg_polygon part = pose_polygon(pose, &piece->parts.items[i], corners);
        fill_polygon(&part, false, stamp);
    }
    return true;
}
