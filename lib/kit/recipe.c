/* Shapes made afresh for each placement. */
#include "kit/shape.h"

#include "space/flood.h"

#include <string.h>

enum { HOLLOW = 1, REACHED = 2, DOORWAY = 3 }; /* below every glyph */

static uint8_t *cell_at(const wg_shape *shape, wg_spot spot)
{
    return &shape->cells[spot.y * shape->width + spot.x];
}

/* The tile `depth` in from a side, in the row or column `lane`. */
static wg_spot from_side(const wg_shape *shape, int side, int lane, int depth)
{
    if (side % 2)
        return (wg_spot){lane, side == 1 ? shape->height - 1 - depth : depth};
    return (wg_spot){side == 0 ? shape->width - 1 - depth : depth, lane};
}

static void add_socket(const wg_recipe *recipe, wg_shape *shape, int side, int lane, int depth,
                       uint8_t glyph)
{
    wg_socket socket = {.width = recipe->socket_width, .type = recipe->socket_type};
    wg_spot first = from_side(shape, side, lane, depth);
    wg_socket_place(&socket, first.x, first.y, side);
    shape->sockets[shape->socket_count++] = socket;
    for (int i = 0; i < socket.width; i++)
        *cell_at(shape, from_side(shape, side, lane + i, depth)) = glyph;
}

/* Quicker than ceil(). */
static int rounded_up(double value)
{
    return (int)value + (value > (int)value);
}

static void hollow_oval(wg_shape *shape, wg_pair centre, wg_pair radius)
{
    int top = WG_MAX((int)(centre.y - radius.y), 1);
    int bottom = WG_MIN((int)(centre.y + radius.y), shape->height - 2);
    for (int y = top; y <= bottom; y++) {
        double rise = (y + 0.5 - centre.y) / radius.y;
        double half = radius.x * sqrt(WG_MAX(1 - rise * rise, 0));
        int left = WG_MAX(rounded_up(centre.x - half - 0.5), 1);
        int right = WG_MIN(rounded_up(centre.x + half - 0.5), shape->width - 1);
        if (left < right && half > 0.8)
            memset(cell_at(shape, (wg_spot){left, y}), HOLLOW, (size_t)(right - left));
    }
}

/* A chamber, with lobes that reach for the bounds all round it. */
static void hollow_lobes(wg_shape *shape, wg_random *random)
{
    wg_pair centre = {shape->width / 2.0, shape->height / 2.0};
    wg_pair room = {centre.x - 1, centre.y - 1};
    hollow_oval(shape, centre, (wg_pair){fmax(room.x * 0.5, 1.5), fmax(room.y * 0.5, 1.5)});
    int lobes = wg_random_between(random, 3, 5) + (shape->width + shape->height) / 24;
    double angle = wg_random_real(random, 0, 360);
    for (int i = 0; i < lobes; i++) {
        double size = wg_random_real(random, 0.22, 0.42);
        double reach = wg_random_real(random, 0.85, 1.15) * (1 - size), sine, cosine;
        angle += wg_random_real(random, 0.5, 1.5) * 360 / lobes;
        wg_sin_cos_degrees(angle, &sine, &cosine);
        wg_pair at = {centre.x + cosine * reach * room.x, centre.y + sine * reach * room.y};
        wg_pair neck = {(centre.x + 2 * at.x) / 3, (centre.y + 2 * at.y) / 3};
        hollow_oval(shape, at, (wg_pair){room.x * size + 0.3, room.y * size + 0.3});
        hollow_oval(shape, neck, (wg_pair){room.x * 0.2 + 0.3, room.y * 0.2 + 0.3});
    }
}

/* A lobe that reaches from the middle to a socket's place. */
static void hollow_towards(wg_shape *shape, int side, double lane, wg_random *random)
{
    enum { STEPS = 4 };
    wg_pair centre = {shape->width / 2.0, shape->height / 2.0};
    double size = wg_random_real(random, 0.16, 0.3);
    wg_pair radius = {(centre.x - 1) * size + 0.8, (centre.y - 1) * size + 0.8};
    wg_pair reach = {side % 2 ? lane - centre.x : wg_side_x[side] * (centre.x - 0.6 - radius.x),
                     side % 2 ? wg_side_y[side] * (centre.y - 0.6 - radius.y) : lane - centre.y};
    for (int i = 2; i <= STEPS; i++)
        hollow_oval(shape,
                    (wg_pair){centre.x + reach.x * i / STEPS, centre.y + reach.y * i / STEPS},
                    radius);
}

static bool reach_from_middle(wg_context *context, wg_shape *shape)
{
    uint8_t *middle = cell_at(shape, (wg_spot){shape->width / 2, shape->height / 2});
    *middle = HOLLOW;
    return wg_flood_paint(context, shape->width, shape->height, shape->cells,
                          (size_t)(middle - shape->cells), REACHED) > 0;
}

/* How far in from a side the cavern's floor begins, at its nearest over a width. */
static int floor_depth(const wg_shape *shape, int side, int lane, int width)
{
    int limit = side % 2 ? shape->height : shape->width;
    for (int depth = 0; depth < limit; depth++)
        for (int i = 0; i < width; i++)
            if (*cell_at(shape, from_side(shape, side, lane + i, depth)) == REACHED)
                return depth;
    return limit;
}

/* Opens a neck in the given lane, or else where the cavern comes near the side, so that what joins
 * there has room. */
static void open_neck(const wg_recipe *recipe, wg_shape *shape, int side, int given,
                      wg_random *random)
{
    enum { TRIES = 3 };
    int width = recipe->socket_width, span = side % 2 ? shape->width : shape->height;
    int lane = given ? given : (span - width) / 2, inner = floor_depth(shape, side, lane, width);
    for (int i = 0; i < TRIES && !given; i++) {
        int other = wg_random_between(random, 2, span - width - 2);
        int depth = floor_depth(shape, side, other, width);
        if (depth < inner)
            lane = other, inner = depth;
    }
    if (inner == (side % 2 ? shape->height : shape->width))
        return;
    int depth = floor_depth(shape, side, lane - 1, width + 2) - 1;
    for (int step = depth + 1; step <= inner; step++)
        for (int i = 0; i < width; i++)
            *cell_at(shape, from_side(shape, side, lane + i, step)) = REACHED;
    if (depth >= 0)
        add_socket(recipe, shape, side, lane, depth, DOORWAY);
}

/* Floor never lies on the bounds. */
static void wall_in(const wg_recipe *recipe, wg_shape *shape)
{
    enum { BESIDE = 4 };
    const uint8_t glyphs[] = {0,
                              0,
                              recipe->floor,
                              recipe->floor,
                              recipe->wall,
                              recipe->wall,
                              recipe->floor,
                              recipe->floor};
    int width = shape->width, area = width * shape->height;
    uint8_t *cells = shape->cells;
    for (int first = width; first < area - width; first++) {
        int end = first;
        while ((cells[end] & ~BESIDE) == REACHED)
            end++;
        for (int i = first - 1; end > first && i <= end; i++)
            cells[i - width] |= BESIDE, cells[i] |= BESIDE, cells[i + width] |= BESIDE;
        first = end;
    }
    for (int i = 0; i < area; i++)
        cells[i] = glyphs[cells[i]];
}

/* In a small cavern, one neck's wall can come across another's mouth. */
static bool necks_are_clear(const wg_shape *shape)
{
    for (size_t i = 0; i < shape->socket_count; i++)
        for (int lane = 0; lane < shape->sockets[i].width; lane++) {
            wg_spot spot = wg_socket_tile(&shape->sockets[i], lane);
            int side = (int)shape->sockets[i].facing / 90;
            if (wg_shape_at(shape, spot.x + wg_side_x[side], spot.y + wg_side_y[side]))
                return false;
        }
    return true;
}

static bool make_cavern(wg_context *context, const wg_recipe *recipe, wg_shape *shape,
                        const uint32_t *sides, int count, const int *lanes, wg_random *random)
{
    enum { TRIES = 16 };
    for (int attempt = 0; attempt < TRIES; attempt++) {
        memset(shape->cells, 0, (size_t)shape->width * (size_t)shape->height);
        shape->socket_count = 0;
        hollow_lobes(shape, random);
        for (int side = 0; side < WG_RECIPE_SOCKETS; side++)
            if (lanes[side])
                hollow_towards(shape, side, lanes[side] + recipe->socket_width / 2.0, random);
        if (!reach_from_middle(context, shape))
            return false;
        for (int i = 0; i < count; i++)
            open_neck(recipe, shape, (int)sides[i], lanes[sides[i]], random);
        wall_in(recipe, shape);
        if (necks_are_clear(shape))
            break;
    }
    return true;
}

static void paint_corners(wg_shape *shape, int x, int y, uint8_t glyph)
{
    for (int corner = 0; corner < 4; corner++)
        *cell_at(shape, (wg_spot){corner % 2 ? shape->width - 1 - x : x,
                                  corner / 2 ? shape->height - 1 - y : y}) = glyph;
}

/* A symmetrical room, perhaps with notched corners and a colonnade. */
static void make_hall(const wg_recipe *recipe, wg_shape *shape, wg_random *random)
{
    int half_x = (shape->width + 1) / 2, half_y = (shape->height + 1) / 2;
    int most = (WG_MIN(shape->width, shape->height) - recipe->socket_width) / 2 - 2;
    int notch = wg_random_between(random, 0, WG_CLAMP(most, 0, 2));
    for (int y = 0; y < half_y; y++)
        for (int x = 0; x < half_x; x++) {
            bool wall = !x || !y || (x <= notch && y <= notch);
            bool outside = x < notch && y < notch;
            paint_corners(shape, x, y, outside ? 0 : wall ? recipe->wall : recipe->floor);
        }
    int inset = 2 + notch, pitch = wg_random_between(random, 2, 3);
    bool wide = shape->width >= shape->height;
    int length = wide ? shape->width : shape->height, breadth = wide ? shape->height : shape->width;
    for (int at = inset; recipe->pillar && breadth >= 2 * inset + 4 && 2 * at + 3 <= length;
         at += pitch)
        paint_corners(shape, wide ? at : inset, wide ? inset : at, recipe->pillar);
}

/* Knocks stretches out of the walls, but only where that opens them to the room. */
static void ruin_walls(const wg_recipe *recipe, wg_shape *shape, wg_random *random)
{
    for (int side = 0; side < 4; side++) {
        bool fallen = false;
        for (int lane = 1; lane < (side % 2 ? shape->width : shape->height) - 1; lane++) {
            fallen = wg_random_chance(random, fallen ? 60 : 20);
            if (fallen && *cell_at(shape, from_side(shape, side, lane, 1)) == recipe->floor)
                *cell_at(shape, from_side(shape, side, lane, 0)) = recipe->floor;
        }
    }
}

static void make_boulder(const wg_recipe *recipe, wg_workshop *workshop, int sockets,
                         wg_random *random)
{
    wg_shape *shape = &workshop->shape;
    int count = wg_random_between(random, 6, 9);
    for (int i = 0; i < count; i++) {
        double angle = (i + wg_random_real(random, -0.3, 0.3)) * 360 / count, sine, cosine;
        double reach = wg_random_real(random, 0.4, 0.5);
        wg_sin_cos_degrees(angle, &sine, &cosine);
        workshop->corners[i] =
            (wg_pair){cosine * reach * shape->width, sine * reach * shape->height};
    }
    shape->outline = (wg_polygon){workshop->corners, (size_t)count, recipe->wall};
    int first = wg_random_between(random, 0, count - 1);
    for (int i = 0; i < sockets; i++) {
        wg_socket *socket = &shape->sockets[shape->socket_count++];
        *socket = (wg_socket){.width = recipe->socket_width, .type = recipe->socket_type};
        wg_polygon_edge_socket(&shape->outline, (first + i * count / sockets) % count, socket);
    }
}

static int draw_side(const wg_recipe *recipe, bool small, wg_random *random)
{
    int side =
        small ? recipe->size.low : wg_random_between(random, recipe->size.low, recipe->size.high);
    bool centred = recipe->kind == WG_RECIPE_HALL || recipe->kind == WG_RECIPE_RUIN;
    /* A doorway can be in the middle only of a wall that is odd or even as it is. */
    if (centred && (side - recipe->socket_width) % 2 && side > recipe->size.low)
        side--;
    return side;
}

const wg_shape *wg_piece_shape(wg_context *context, const wg_piece *piece, bool small,
                               wg_random *random, wg_workshop *workshop)
{
    const wg_recipe *recipe = &piece->recipe;
    if (recipe->kind == WG_NO_RECIPE)
        return &piece->shape;
    int width = draw_side(recipe, small, random);
    int height = draw_side(recipe, small, random);
    int count = wg_random_between(random, recipe->sockets.low, recipe->sockets.high);
    return wg_recipe_shape(context, recipe, &(wg_measure){{width, height}, .sockets = count},
                           random, workshop);
}

const wg_shape *wg_recipe_shape(wg_context *context, const wg_recipe *recipe,
                                const wg_measure *measure, wg_random *random, wg_workshop *workshop)
{
    const int *lanes = measure->lane;
    int count = measure->sockets;
    wg_shape *shape = &workshop->shape;
    *shape = (wg_shape){measure->size.width, measure->size.height, .sockets = workshop->sockets};
    if (recipe->kind == WG_RECIPE_BOULDER) {
        make_boulder(recipe, workshop, count, random);
        return shape;
    }
    size_t area = (size_t)shape->width * (size_t)shape->height;
    if (!WG_RESERVE(context, workshop->cells, area))
        return NULL;
    shape->cells = memset(workshop->cells.items, 0, area);
    uint32_t sides[] = {0, 1, 2, 3};
    wg_random_shuffle(random, sides, WG_COUNT(sides));
    for (uint32_t side = 0; side < WG_RECIPE_SOCKETS; side++)
        if (lanes[side])
            sides[count++] = side;
    if (recipe->kind == WG_RECIPE_CAVERN)
        return make_cavern(context, recipe, shape, sides, count, lanes, random) ? shape : NULL;
    make_hall(recipe, shape, random);
    if (recipe->kind == WG_RECIPE_RUIN)
        ruin_walls(recipe, shape, random);
    for (int i = 0; i < count; i++) {
        int span = sides[i] % 2 ? shape->width : shape->height;
        int lane = lanes[sides[i]] ? lanes[sides[i]] : (span - recipe->socket_width) / 2;
        add_socket(recipe, shape, (int)sides[i], lane, 0, recipe->floor);
    }
    return shape;
}
