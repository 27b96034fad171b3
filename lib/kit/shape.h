/* A piece's shape: made from its recipe, posed, and laid out as tiles. */
#ifndef WG_KIT_SHAPE_H
#define WG_KIT_SHAPE_H

#include "kit/polygon.h"

typedef struct wg_spot {
    int x, y;
} wg_spot;

typedef struct wg_rect {
    int left, top, width, height;
} wg_rect;

/* A step to the east, south, west and north. */
static const int wg_side_x[4] = {1, 0, -1, 0}, wg_side_y[4] = {0, 1, 0, -1};
extern const char *const wg_side_names[]; /* ends with NULL */
int wg_side_towards(wg_pair direction);

/* Mirrored, then turned about the origin, then moved. */
typedef struct wg_pose {
    wg_pair at;
    double turn, sine, cosine;
    bool mirror;
} wg_pose;

/* `turn` is from 0 to below 360. */
wg_pose wg_pose_turned(double turn, bool mirror);
wg_pair wg_pose_point(const wg_pose *pose, wg_pair point);
wg_socket wg_pose_socket(const wg_pose *pose, wg_socket socket);
/* The tiles that a posed shape may cover. */
wg_rect wg_pose_bounds(const wg_pose *pose, const wg_shape *shape);

static inline uint8_t wg_shape_at(const wg_shape *shape, int x, int y)
{
    bool inside = x >= 0 && y >= 0 && x < shape->width && y < shape->height;
    return inside ? shape->cells[y * shape->width + x] : 0;
}

/* For a socket among tiles: puts it so that its top or left tile is x, y; and gives its tiles,
 * from that one on. */
void wg_socket_place(wg_socket *socket, int x, int y, int side);
wg_spot wg_socket_tile(const wg_socket *socket, int lane);

/* A posed shape as tiles. Its memory is used again for the next. */
typedef struct wg_stamp {
    wg_rect bounds;
    WG_ARRAY(uint8_t) cells;
    wg_pair corners[WG_KIT_MAX_CORNERS];
    wg_polygon outline; /* of those corners; it has none for a drawing */
} wg_stamp;

bool wg_stamp_shape(wg_context *context, const wg_piece *piece, const wg_shape *shape,
                    const wg_pose *pose, wg_stamp *stamp);

/* Room for the shape that a recipe last made. */
typedef struct wg_workshop {
    wg_shape shape;
    WG_ARRAY(uint8_t) cells;
    wg_pair corners[WG_KIT_MAX_CORNERS];
    wg_socket sockets[WG_RECIPE_SOCKETS];
} wg_workshop;

/* The piece's own shape, or a new one from its recipe; `small` asks for the least size. */
const wg_shape *wg_piece_shape(wg_context *context, const wg_piece *piece, bool small,
                               wg_random *random, wg_workshop *workshop);

/* What a recipe is to be made to. Its size is no less than the recipe's least. */
typedef struct wg_measure {
    wg_size size;
    int lane[WG_RECIPE_SOCKETS]; /* by side: the first row or column of a socket, or 0 for none */
    int sockets;                 /* if no lane is given: how many it has, where it pleases */
} wg_measure;

const wg_shape *wg_recipe_shape(wg_context *context, const wg_recipe *recipe,
                                const wg_measure *measure, wg_random *random,
                                wg_workshop *workshop);

#endif
