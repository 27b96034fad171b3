#include "exchange/tiled/shapes.h"

#include "base/maths.h"

#include <string.h>

enum { ELLIPSE_CORNERS = 360 };
/* A shape thinner and longer than these, in tiles, may slip between the cells' centres. */
static const double thin_width = 0.45, thin_length = 1.5;

wg_fields wg_object_points(const wg_map_object *object)
{
    wg_fields points = wg_field_members(object->details.fields, "polygon");
    return points.count ? points : wg_field_members(object->details.fields, "polyline");
}

wg_pair wg_object_corner(const wg_tiled_map *map, const wg_map_object *object)
{
    static const char *const alignments[] = {"topleft",     "top",   "topright",   "left",
                                             "center",      "right", "bottomleft", "bottom",
                                             "bottomright", NULL};
    const wg_tileset *tileset = wg_map_tileset_of(map, object->gid);
    if (!tileset)
        return (wg_pair){0, 0};
    int place = wg_find_word(alignments, wg_field_text(tileset->details.fields, "objectalignment"));
    wg_pair share = place < 0 ? (wg_pair){0, 1} : (wg_pair){place % 3 / 2.0, place / 3 / 2.0};
    wg_pair picture = wg_tile_size(map, object->gid);
    return (wg_pair){(tileset->offset_x / fmax(picture.x, 1) - share.x) * object->size.x,
                     (tileset->offset_y / fmax(picture.y, 1) - share.y) * object->size.y};
}

/* Gives an object's corners one by one, in tiles. */
typedef struct outline {
    const wg_tiled_map *map;
    wg_pair anchor, corner, size;
    double sine, cosine;
    wg_fields points;
    int corners, given; /* of a box or an ellipse */
} outline;

static outline outline_of(const wg_tiled_map *map, const wg_map_layer *layer,
                          const wg_map_object *object)
{
    wg_pair origin = wg_layer_origin(map, layer);
    outline line = {map,
                    {origin.x + object->anchor.x, origin.y + object->anchor.y},
                    wg_object_corner(map, object),
                    object->size,
                    .points = wg_object_points(object)};
    wg_sin_cos_degrees(object->rotation, &line.sine, &line.cosine);
    if (!line.points.count)
        line.corners = *wg_field_text(object->details.fields, "ellipse") ? ELLIPSE_CORNERS : 4;
    return line;
}

static bool next_corner(outline *line, wg_pair *corner)
{
    wg_fields point;
    wg_pair own;
    if (wg_next_field(&line->points, &point)) {
        own = (wg_pair){wg_field_number(point, "x", 0), wg_field_number(point, "y", 0)};
    } else if (line->given < line->corners) {
        int i = line->given++;
        wg_pair share = {i == 1 || i == 2, i >= 2};
        if (line->corners == ELLIPSE_CORNERS) {
            wg_sin_cos_degrees(360.0 * i / ELLIPSE_CORNERS, &share.y, &share.x);
            share = (wg_pair){(share.x + 1) / 2, (share.y + 1) / 2};
        }
        own = (wg_pair){line->corner.x + share.x * line->size.x,
                        line->corner.y + share.y * line->size.y};
    } else {
        return false;
    }
    corner->x =
        (line->anchor.x + own.x * line->cosine - own.y * line->sine) / line->map->tile_width;
    corner->y =
        (line->anchor.y + own.x * line->sine + own.y * line->cosine) / line->map->tile_height;
    return true;
}

typedef struct extent {
    wg_pair low, high;
} extent;

static extent extent_of(outline line)
{
    extent box = {{HUGE_VAL, HUGE_VAL}, {-HUGE_VAL, -HUGE_VAL}};
    for (wg_pair at; next_corner(&line, &at);)
        box = (extent){{fmin(box.low.x, at.x), fmin(box.low.y, at.y)},
                       {fmax(box.high.x, at.x), fmax(box.high.y, at.y)}};
    return box;
}

static void cover(double start, double end, int limit, int *first, int *beyond)
{
    double low = ceil(start - 0.5), high = ceil(end - 0.5);
    if (high <= low) {
        low = floor((start + end) / 2);
        low -= low == limit && start <= limit; /* a point on the far border belongs to the map */
        high = low + 1;
    }
    *first = (int)WG_CLAMP(low, 0, limit);
    *beyond = (int)WG_CLAMP(high, 0, limit);
}

static wg_cell_box cells_of(const wg_tiled_map *map, extent box)
{
    wg_cell_box cells;
    cover(box.low.x, box.high.x, map->width, &cells.left, &cells.right);
    cover(box.low.y, box.high.y, map->height, &cells.top, &cells.bottom);
    return cells;
}

wg_pair wg_object_middle(const wg_tiled_map *map, const wg_map_layer *layer,
                         const wg_map_object *object)
{
    extent box = extent_of(outline_of(map, layer, object));
    return (wg_pair){(box.low.x + box.high.x) / 2, (box.low.y + box.high.y) / 2};
}

wg_cell_box wg_object_cells(const wg_tiled_map *map, const wg_map_layer *layer,
                            const wg_map_object *object)
{
    return cells_of(map, extent_of(outline_of(map, layer, object)));
}

wg_cell_box wg_cell_at(const wg_tiled_map *map, wg_pair place)
{
    return cells_of(map, (extent){place, place});
}

typedef struct brush {
    const wg_tiled_map *map;
    uint8_t *cells, value;
} brush;

static void fill_box(brush paint, wg_cell_box box)
{
    for (int y = box.top; y < box.bottom; y++)
        memset(paint.cells + y * paint.map->width + box.left, paint.value,
               (size_t)(box.right - box.left));
}

/* The cells that a stretch passes through, not those that it only touches. */
static void cross(double from, double to, int limit, int *first, int *beyond)
{
    static const double slack = 1e-9; /* for rounding, where a line runs through a corner */
    double low = floor(fmin(from, to) + slack), high = ceil(fmax(from, to) - slack);
    low -= low == limit && high == limit;
    *first = (int)WG_CLAMP(low, 0, limit);
    *beyond = (int)WG_CLAMP(fmax(high, low + 1), 0, limit);
}

static void trace_side(brush paint, wg_pair from, wg_pair to)
{
    int first, beyond;
    cross(from.x, to.x, paint.map->width, &first, &beyond);
    for (int x = first; x < beyond; x++) {
        wg_cell_box box = {.left = x, .right = x + 1};
        double enters = from.y, leaves = to.y;
        if (from.x != to.x) {
            double slope = (to.y - from.y) / (to.x - from.x);
            enters = from.y + slope * (fmax(x, fmin(from.x, to.x)) - from.x);
            leaves = from.y + slope * (fmin(x + 1, fmax(from.x, to.x)) - from.x);
        }
        cross(enters, leaves, paint.map->height, &box.top, &box.bottom);
        fill_box(paint, box);
    }
}

/* By the even-odd rule, as Tiled draws it. The last corner repeats the first. */
static bool fill_inside(brush paint, const wg_pair *corners, size_t count, wg_cell_box box,
                        uint8_t *flips)
{
    bool any = false;
    for (int y = box.top; y < box.bottom; y++) {
        memset(flips, 0, (size_t)(box.right - box.left) + 1);
        for (const wg_pair *from = corners, *to = from + 1; to < corners + count; from = to++) {
            if ((from->y <= y + 0.5) == (to->y <= y + 0.5))
                continue;
            double x = from->x + (y + 0.5 - from->y) * (to->x - from->x) / (to->y - from->y);
            flips[(int)WG_CLAMP(ceil(x - 0.5), box.left, box.right) - box.left] ^= 1;
        }
        for (int x = box.left, inside = 0; x < box.right; x++) {
            inside ^= flips[x - box.left];
            any |= inside != 0;
            if (inside)
                paint.cells[y * paint.map->width + x] = paint.value;
        }
    }
    return any;
}

/* Twice the area over the perimeter is the width of a long strip. */
static bool is_thin(const wg_pair *corners, size_t count)
{
    double twice_area = 0, perimeter = 0;
    for (const wg_pair *from = corners, *to = from + 1; to < corners + count; from = to++) {
        wg_pair side = {to->x - from->x, to->y - from->y};
        twice_area += from->x * side.y - from->y * side.x;
        perimeter += sqrt(side.x * side.x + side.y * side.y);
    }
    return fabs(twice_area) < thin_width * perimeter && perimeter > 2 * (thin_length + thin_width);
}

bool wg_fill_object(wg_context *context, const wg_tiled_map *map, const wg_map_layer *layer,
                    const wg_map_object *object, uint8_t *cells, uint8_t value)
{
    brush paint = {map, cells, value};
    outline line = outline_of(map, layer, object);
    wg_cell_box box = wg_object_cells(map, layer, object);
    if (line.corners == 4 && line.sine * line.cosine == 0) {
        fill_box(paint, box);
        return true;
    }
    wg_pair *corners = WG_NEW(context, wg_pair, line.points.count + (size_t)line.corners + 1);
    uint8_t *flips = WG_NEW(context, uint8_t, (size_t)(box.right - box.left) + 1);
    if (!corners || !flips)
        return false;
    size_t count = 0;
    while (next_corner(&line, &corners[count]))
        count++;
    bool is_open = wg_find_field(object->details.fields, "polyline", NULL) && count > 1;
    if (!is_open)
        corners[count++] = corners[0];
    bool filled = !is_open && fill_inside(paint, corners, count, box, flips);
    if (is_open || is_thin(corners, count)) {
        for (size_t i = 1; i < count; i++)
            trace_side(paint, corners[i - 1], corners[i]);
    } else if (!filled) {
        fill_box(paint, wg_cell_at(map, wg_object_middle(map, layer, object)));
    }
    wg_release(context, flips);
    wg_release(context, corners);
    return true;
}
