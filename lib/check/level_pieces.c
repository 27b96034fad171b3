/* Where a level's pieces lie.
 *
 * A drawn piece has been overlapped if the zone layer has lost any of its tiles. Polygons are
 * compared by the area that they share, summed over their fans of signed triangles, which has
 * nothing in common with the test that placed them. */
#include "base/sort.h"
#include "check/level.h"
#include "world/plan.h"

#include <math.h>

#define SHARED_AREA 0.1 /* square tiles: more than rounding gives along any edge */
#define JOINT_SLACK 1.0 /* tiles, for sockets whose widths do not centre */
enum { SQUARE = 16, MOST_CORNERS = 64, MOST_SPACING = 64, LONGEST_PIECE = 1024 };

typedef struct outline {
    uint32_t piece;
    size_t count;
    const wg_fix *x, *y;
    wg_pair low, high;
} outline;
typedef WG_ARRAY(outline) outlines;

static wg_pair corner(const outline *shape, size_t i)
{
    return (wg_pair){wg_fix_to_double(shape->x[i]), wg_fix_to_double(shape->y[i])};
}

static bool read_outlines(wg_context *context, const wg_world *world, outlines *shapes)
{
    const wg_table *table = wg_table_find(world, "outline");
    if (!table)
        return true;
    const uint32_t *piece = wg_cells_need(context, table, "piece", WG_U32);
    const wg_fix *x = wg_cells_need(context, table, "x", WG_FIX);
    const wg_fix *y = wg_cells_need(context, table, "y", WG_FIX);
    for (size_t first = 0; piece && x && y && first < table->rows;) {
        outline shape = {piece[first], 0, x + first, y + first};
        shape.low = shape.high = corner(&shape, 0);
        for (; first < table->rows && piece[first] == shape.piece; first++) {
            wg_pair point = corner(&shape, shape.count++);
            shape.low = (wg_pair){fmin(shape.low.x, point.x), fmin(shape.low.y, point.y)};
            shape.high = (wg_pair){fmax(shape.high.x, point.x), fmax(shape.high.y, point.y)};
        }
        if (shape.low.x < 0 || shape.low.y < 0 || shape.high.x > world->space.columns ||
            shape.high.y > world->space.rows)
            return wg_broken(context, "the outline of piece %u leaves the level", shape.piece);
        if (shape.count > MOST_CORNERS || shape.high.x - shape.low.x > LONGEST_PIECE ||
            shape.high.y - shape.low.y > LONGEST_PIECE)
            return wg_broken(context, "the outline of piece %u is larger than a kit's",
                             shape.piece);
        if (!WG_PUSH(context, *shapes, shape))
            return false;
    }
    return !wg_failed(context);
}

static double cross(wg_pair from, wg_pair a, wg_pair b)
{
    return (a.x - from.x) * (b.y - from.y) - (a.y - from.y) * (b.x - from.x);
}

/* The area that two triangles share, negative if they are wound opposite ways. */
static double shared_by_triangles(const wg_pair a[3], const wg_pair b[3])
{
    enum { ROOM = 24 }; /* three cuts at most double the corners each */
    wg_pair kept[ROOM] = {a[0], a[1], a[2]}, cut[ROOM];
    size_t count = 3;
    double winding = cross(b[0], b[1], b[2]), twice = 0;
    for (int edge = 0; edge < 3; edge++) {
        size_t left = 0;
        for (size_t i = 0; i < count; i++) {
            wg_pair from = kept[i], to = kept[(i + 1) % count];
            double here = cross(b[edge], b[(edge + 1) % 3], from) * winding;
            double there = cross(b[edge], b[(edge + 1) % 3], to) * winding;
            if (here > 0)
                cut[left++] = from;
            if ((here > 0) != (there > 0))
                cut[left++] = (wg_pair){from.x + (to.x - from.x) * here / (here - there),
                                        from.y + (to.y - from.y) * here / (here - there)};
        }
        for (count = 0; count < left; count++)
            kept[count] = cut[count];
    }
    for (size_t i = 2; i < count; i++)
        twice += cross(kept[0], kept[i - 1], kept[i]);
    return winding > 0 ? twice / 2 : -twice / 2;
}

static double shared_area(const outline *a, const outline *b)
{
    if (a->high.x <= b->low.x || b->high.x <= a->low.x || a->high.y <= b->low.y ||
        b->high.y <= a->low.y)
        return 0;
    double area = 0;
    for (size_t i = 2; i < a->count; i++)
        for (size_t j = 2; j < b->count; j++)
            area += shared_by_triangles((wg_pair[]){corner(a, 0), corner(a, i - 1), corner(a, i)},
                                        (wg_pair[]){corner(b, 0), corner(b, j - 1), corner(b, j)});
    return fabs(area);
}

static uint64_t square_key(double x, double y)
{
    return (uint64_t)(y / SQUARE) * WG_MAX_GRID + (uint64_t)(x / SQUARE);
}

static bool outlines_are_apart(wg_context *context, const outlines *shapes)
{
    WG_ARRAY(uint64_t) keys = {0};
    WG_ARRAY(uint32_t) items = {0};
    for (uint32_t i = 0; i < shapes->count; i++) {
        const outline *shape = &shapes->items[i];
        for (int y = (int)shape->low.y / SQUARE; y <= (int)shape->high.y / SQUARE; y++)
            for (int x = (int)shape->low.x / SQUARE; x <= (int)shape->high.x / SQUARE; x++)
                if (!WG_PUSH(context, keys, square_key(x * SQUARE, y * SQUARE)) ||
                    !WG_PUSH(context, items, i))
                    return false;
    }
    if (!keys.count || !items.count)
        return true;
    if (!wg_sort(context, keys.items, items.items, keys.count))
        return false;
    for (size_t i = 0; i < keys.count; i++)
        for (size_t j = i + 1; j < keys.count && keys.items[j] == keys.items[i]; j++) {
            const outline *a = &shapes->items[items.items[i]], *b = &shapes->items[items.items[j]];
            /* A pair meets in several squares, and is compared in the first. */
            if (square_key(fmax(a->low.x, b->low.x), fmax(a->low.y, b->low.y)) == keys.items[i] &&
                shared_area(a, b) > SHARED_AREA)
                return wg_broken(context, "the outlines of pieces %u and %u overlap", a->piece,
                                 b->piece);
        }
    return true;
}

static bool start_is_clear(wg_context *context, const wg_level_view *level)
{
    const wg_str *slot = wg_level_cells(context, level->world, "mark", "slot", WG_STR);
    wg_str start = wg_find_text(level->world, "start");
    wg_level_spots marks;
    if (!slot || !wg_level_spots_open(context, level->world, "mark", &marks))
        return false;
    for (size_t i = 0; i < marks.count; i++) {
        uint32_t zone = level->map.zone[(size_t)marks.y[i] * (size_t)level->map.width + marks.x[i]];
        if (slot[i] == start && zone)
            return wg_broken(context, "piece %u covers the start at %d,%d", zone, marks.x[i],
                             marks.y[i]);
    }
    return true;
}

bool wg_verify_overlap(wg_context *context, const wg_subject *subject)
{
    wg_level_view level;
    outlines shapes = {0};
    if (!wg_level_view_open(context, subject->world, &level))
        return false;
    const uint32_t *area = wg_cells_need(context, level.pieces, "area", WG_U32);
    uint32_t *found = WG_NEW(context, uint32_t, level.pieces->rows);
    if (!area || !found)
        return false;
    for (size_t cell = 0, cells = wg_cell_count(subject->world); cell < cells; cell++) {
        uint32_t zone = level.map.zone[cell], row = zone ? wg_id_row(&level.index, zone) : WG_NONE;
        if (zone && row == WG_NONE)
            return wg_broken(context, "zone %u, at %zu,%zu, is no piece", zone,
                             cell % (size_t)level.map.width, cell / (size_t)level.map.width);
        if (zone)
            found[row]++;
    }
    for (size_t i = 0; i < level.pieces->rows; i++)
        if (found[i] != area[i])
            return wg_broken(context, "piece %u holds %u tiles, not its own %u", level.id[i],
                             found[i], area[i]);
    wg_held(subject, "%zu pieces", level.pieces->rows);
    return (wg_has_plan(subject->world) || start_is_clear(context, &level)) &&
           read_outlines(context, subject->world, &shapes) && outlines_are_apart(context, &shapes);
}

bool wg_verify_bounds(wg_context *context, const wg_subject *subject)
{
    wg_level_view level;
    outlines shapes = {0};
    if (!wg_level_view_open(context, subject->world, &level))
        return false;
    const int32_t *left = wg_cells_need(context, level.pieces, "left", WG_I32);
    const int32_t *top = wg_cells_need(context, level.pieces, "top", WG_I32);
    const uint32_t *width = wg_cells_need(context, level.pieces, "width", WG_U32);
    const uint32_t *height = wg_cells_need(context, level.pieces, "height", WG_U32);
    if (!left || !top || !width || !height)
        return false;
    for (size_t i = 0; i < level.pieces->rows; i++)
        if (left[i] < 0 || top[i] < 0 || (int64_t)left[i] + width[i] > level.map.width ||
            (int64_t)top[i] + height[i] > level.map.height)
            return wg_broken(context, "piece %u, at %d,%d, leaves the level", level.id[i], left[i],
                             top[i]);
    const uint32_t *zone = level.map.zone;
    for (int y = 0; y < level.map.height; y++)
        for (int x = 0; x < level.map.width; x++, zone++) {
            uint32_t i = *zone ? wg_id_row(&level.index, *zone) : WG_NONE;
            if (i != WG_NONE &&
                ((uint32_t)(x - left[i]) >= width[i] || (uint32_t)(y - top[i]) >= height[i]))
                return wg_broken(context, "piece %u has a tile outside its bounds, at %d,%d", *zone,
                                 x, y);
        }
    return read_outlines(context, subject->world, &shapes);
}

static uint32_t structure_of(const wg_level_view *level, uint32_t zone)
{
    uint32_t row = wg_id_row(&level->index, zone);
    return row == WG_NONE ? WG_NONE : level->structure[row];
}

/* A piece of another structure within `spacing` of the tile, level with it or below; or 0. */
static uint32_t intruder(const wg_level_view *level, int x, int y, int spacing)
{
    size_t width = (size_t)level->map.width;
    uint32_t zone = level->map.zone[(size_t)y * width + (size_t)x], own = structure_of(level, zone);
    for (int row = y; row <= WG_MIN(y + spacing, level->map.height - 1); row++)
        for (int i = WG_MAX(x - spacing, 0); i <= WG_MIN(x + spacing, level->map.width - 1); i++) {
            uint32_t other = level->map.zone[(size_t)row * width + (size_t)i];
            if (other && other != zone && structure_of(level, other) != own)
                return other;
        }
    return 0;
}

bool wg_verify_structure_spacing(wg_context *context, const wg_subject *subject)
{
    wg_level_view level;
    int spacing;
    if (!wg_parse_int(subject->value, 0, MOST_SPACING, &spacing))
        return wg_broken(context, "it needs a number of tiles, from 0 to %d", MOST_SPACING);
    if (!wg_level_view_open(context, subject->world, &level))
        return false;
    int width = level.map.width, height = level.map.height;
    const uint32_t *zone = level.map.zone;
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++, zone++) {
            bool inner = x > 0 && x + 1 < width && y + 1 < height && zone[-1] == *zone &&
                         zone[1] == *zone && zone[width - 1] == *zone && zone[width] == *zone &&
                         zone[width + 1] == *zone;
            uint32_t other = *zone && !inner ? intruder(&level, x, y, spacing) : 0;
            if (other)
                return wg_broken(context, "pieces %u and %u are within %d tiles, at %d,%d", *zone,
                                 other, spacing, x, y);
        }
    return wg_held(subject, "%d tiles", spacing);
}

static bool structures_are_whole(wg_context *context, const wg_level_view *level, uint32_t *sets)
{
    wg_map first = {0};
    for (uint32_t i = 0; i < level->pieces->rows; i++) {
        uint32_t other = wg_map_get(&first, level->structure[i]);
        if (other == WG_NONE && !wg_map_put(context, &first, level->structure[i], i))
            return false;
        if (other != WG_NONE && wg_sets_find(sets, i) != wg_sets_find(sets, other))
            return wg_broken(context, "no joints lead from piece %u to piece %u of structure %u",
                             level->id[other], level->id[i], level->structure[i]);
    }
    return true;
}

bool wg_verify_joints(wg_context *context, const wg_subject *subject)
{
    static const char *const lengths[] = {"ax", "ay", "bx", "by", "gap"};
    const wg_world *world = subject->world;
    const uint32_t *a = wg_level_cells(context, world, "joint", "a", WG_U32);
    const uint32_t *b = wg_level_cells(context, world, "joint", "b", WG_U32);
    const wg_str *kind = wg_level_cells(context, world, "joint", "kind", WG_STR);
    const wg_fix *cells[WG_COUNT(lengths)];
    for (size_t i = 0; i < WG_COUNT(lengths); i++)
        cells[i] = wg_level_cells(context, world, "joint", lengths[i], WG_FIX);
    wg_level_view level;
    if (wg_failed(context) || !wg_level_view_open(context, world, &level))
        return false;
    uint32_t *sets = wg_sets_new(context, level.pieces->rows);
    wg_str passage = wg_find_text(world, "passage"), loop = wg_find_text(world, "loop");
    size_t count = wg_table_find(world, "joint")->rows;
    for (size_t i = 0; sets && i < count; i++) {
        uint32_t from = wg_id_row(&level.index, a[i]), to = wg_id_row(&level.index, b[i]);
        if (from == WG_NONE || to == WG_NONE)
            return wg_broken(context, "joint %u-%u names a missing piece", a[i], b[i]);
        if (kind[i] == passage || kind[i] == loop)
            continue;
        double across = wg_fix_to_double(cells[0][i] - cells[2][i]);
        double down = wg_fix_to_double(cells[1][i] - cells[3][i]);
        double apart = sqrt(across * across + down * down);
        if (fabs(apart - wg_fix_to_double(cells[4][i])) > JOINT_SLACK + 0.1)
            return wg_broken(context, "the sockets of joint %u-%u are %.1f apart, not its gap",
                             a[i], b[i], apart);
        wg_sets_join(sets, from, to);
    }
    wg_held(subject, "%zu joints", count);
    return sets && structures_are_whole(context, &level, sets);
}
