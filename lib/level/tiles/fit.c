/* Tests a posed piece against the level, and puts it down.
 *
 * Every piece is tested as tiles. A polygon's outline is also tested against its neighbours, which
 * are found through a coarse grid of squares. */
#include "level/tiles/build.h"

#include <string.h>

enum { SQUARE = 16 /* tiles */, WINDOW_MARGIN = 2 };

static bool within_margin(const wg_build *build, wg_rect rect)
{
    int margin = build->kit->margin;
    return rect.left >= margin && rect.top >= margin && rect.width > 0 && rect.height > 0 &&
           rect.left + rect.width <= build->width - margin &&
           rect.top + rect.height <= build->height - margin;
}

static bool tiles_are_free(const wg_build *build, const wg_trial *trial)
{
    static const uint8_t watched[] = {
        [WG_ON_LAND] = WG_WET, [WG_ON_WATER] = WG_WET, [WG_ON_ANY] = 0};
    wg_standing footing = wg_group_of(build, trial->piece)->footing;
    uint8_t mask = WG_IN_PIECE | WG_KEPT | WG_AHEAD | watched[footing];
    uint8_t wanted = footing == WG_ON_WATER ? WG_WET : 0, any = 0;
    wg_rect bounds = build->stamp.bounds;
    for (int y = 0; y < bounds.height; y++) {
        const uint8_t *cells = build->stamp.cells.items + y * bounds.width;
        const uint8_t *flags = build->flags + wg_cell(build, bounds.left, bounds.top + y);
        const uint32_t *claim = build->claim + wg_cell(build, bounds.left, bounds.top + y);
        for (int x = 0; x < bounds.width; x++) {
            if (cells[x] &&
                ((flags[x] & mask) != wanted || (claim[x] && claim[x] != trial->structure)))
                return false;
            any |= cells[x];
        }
    }
    return any;
}

static bool covers_tile(const wg_polygon *inset, int x, int y)
{
    wg_pair corners[] = {{x, y}, {x + 1, y}, {x + 1, y + 1}, {x, y + 1}};
    return wg_polygons_overlap(inset, &(wg_polygon){corners, WG_COUNT(corners)});
}

static bool rects_meet(wg_rect a, wg_rect b)
{
    return a.left < b.left + b.width && b.left < a.left + a.width && a.top < b.top + b.height &&
           b.top < a.top + a.height;
}

static wg_rect squares_of(wg_rect rect)
{
    int left = rect.left / SQUARE, top = rect.top / SQUARE;
    return (wg_rect){left, top, (rect.left + rect.width - 1) / SQUARE - left + 1,
                     (rect.top + rect.height - 1) / SQUARE - top + 1};
}

static size_t square_at(const wg_build *build, int x, int y)
{
    return (size_t)y * (size_t)(build->width / SQUARE + 1) + (size_t)x;
}

static bool hits_polygon(const wg_build *build, const wg_polygon *inset, const wg_placed *other)
{
    const wg_stamp *stamp = &build->stamp;
    wg_polygon theirs = {build->insets.items + other->first_corner, other->corner_count};
    if (!rects_meet(stamp->bounds, other->bounds))
        return false;
    if (inset->count)
        return wg_polygons_overlap(inset, &theirs);
    const uint8_t *cell = stamp->cells.items;
    WG_EACH_TILE (stamp->bounds, x, y)
        if (*cell++ && covers_tile(&theirs, x, y))
            return true;
    return false;
}

static bool outline_is_free(const wg_build *build)
{
    wg_pair corners[WG_KIT_MAX_CORNERS];
    wg_polygon inset = {corners, build->stamp.outline.count};
    wg_rect squares = squares_of(build->stamp.bounds);
    if (inset.count) {
        wg_polygon_inset(&build->stamp.outline, corners);
        WG_EACH_TILE (build->stamp.bounds, x, y) {
            uint32_t zone = build->zone[wg_cell(build, x, y)];
            if (zone && !build->placed.items[zone - 1].corner_count && covers_tile(&inset, x, y))
                return false;
        }
    }
    if (!build->first_tenant)
        return true;
    WG_EACH_TILE (squares, x, y)
        for (uint32_t i = build->first_tenant[square_at(build, x, y)]; i;) {
            wg_tenant tenant = build->tenants.items[i - 1];
            if (hits_polygon(build, &inset, &build->placed.items[tenant.piece]))
                return false;
            i = tenant.next;
        }
    return true;
}

enum { SHUT, FREE, NEEDED, SEEN };

/* Lays out the stamp's surroundings inside a shut frame. Gives how many tiles are NEEDED. */
static size_t fill_window(wg_build *build, wg_rect area, size_t pitch)
{
    const wg_stamp *stamp = &build->stamp;
    const wg_shape tiles = {stamp->bounds.width, stamp->bounds.height, stamp->cells.items};
    size_t needed = 0;
    WG_EACH_TILE (area, x, y) {
        size_t cell = wg_cell(build, x, y);
        int column = x - stamp->bounds.left, row = y - stamp->bounds.top;
        uint8_t own = wg_shape_at(&tiles, column, row);
        uint32_t zone = build->zone[cell];
        if (own ? !build->passable[own]
                : zone && !(build->passable[build->tile[cell]] &&
                            build->placed.items[zone - 1].corner_count))
            continue;
        bool near = own;
        for (int side = 0; side < 4; side++)
            near |= wg_shape_at(&tiles, column + wg_side_x[side], row + wg_side_y[side]) != 0;
        build->window.items[(size_t)(y - area.top + 1) * pitch + (size_t)(x - area.left + 1)] =
            near ? NEEDED : FREE;
        needed += near;
    }
    return needed;
}

typedef struct joining {
    wg_build *build;
    size_t needed; /* tiles that the flood has yet to reach */
} joining;

static bool joins_up(void *argument, wg_flooded from, wg_flooded to)
{
    (void)from;
    joining *job = argument;
    uint8_t *state = &job->build->window.items[wg_flood_cell(&job->build->flood, to)];
    if (*state == SHUT || *state == SEEN || !job->needed)
        return false;
    job->needed -= *state == NEEDED;
    *state = SEEN;
    return true;
}

/* No space is cut off if all that lies in or beside the polygon is still joined up nearby. */
static bool seals_nothing(wg_build *build)
{
    wg_rect area = wg_grown(build, build->stamp.bounds, WINDOW_MARGIN);
    size_t pitch = (size_t)area.width + 2, size = pitch * ((size_t)area.height + 2);
    if (!WG_RESERVE(build->context, build->window, size))
        return false;
    uint8_t *window = memset(build->window.items, SHUT, size);
    joining job = {build, fill_window(build, area, pitch)};
    if (!job.needed--)
        return true;
    size_t first = (size_t)((uint8_t *)memchr(window, NEEDED, size) - window);
    window[first] = SEEN;
    build->flood.width = area.width + 2;
    build->flood.height = area.height + 2;
    return wg_flood_source(build->context, &build->flood, (int)(first % pitch),
                           (int)(first / pitch)) &&
           wg_flood_spread(build->context, &build->flood, joins_up, &job) && !job.needed;
}

static bool is_barred(const wg_build *build, size_t cell, uint32_t structure)
{
    return build->flags[cell] & (WG_IN_PIECE | WG_KEPT | WG_AHEAD) ||
           (build->claim[cell] && build->claim[cell] != structure);
}

/* A cheap first look, which spares most failures the laying out of their tiles. */
static bool probes_are_free(const wg_build *build, const wg_trial *trial)
{
    const wg_shape *shape = trial->shape;
    for (int i = 0; i < 9 && shape->cells; i++) {
        int x = i % 3 * (shape->width - 1) / 2, y = i / 3 * (shape->height - 1) / 2;
        wg_pair at = wg_pose_point(&trial->pose, (wg_pair){x + 0.5, y + 0.5});
        size_t cell = wg_cell(build, (int)at.x, (int)at.y);
        if (shape->cells[y * shape->width + x] && is_barred(build, cell, trial->structure))
            return false;
    }
    return true;
}

bool wg_may_centre(const wg_build *build, const wg_piece *piece, wg_spot at, uint32_t structure)
{
    int reach = piece->recipe.size.low / 4;
    wg_rect core = {at.x - reach, at.y - reach, 2 * reach, 2 * reach};
    if (piece->recipe.kind != WG_RECIPE_CAVERN || build->packing)
        return true;
    if (!within_margin(build, core))
        return false;
    for (int i = 0; i < 9; i++) {
        size_t cell = wg_cell(build, core.left + i % 3 * (core.width - 1) / 2,
                              core.top + i / 3 * (core.height - 1) / 2);
        if (is_barred(build, cell, structure))
            return false;
    }
    return true;
}

bool wg_fits(wg_build *build, const wg_trial *trial)
{
    wg_rect bounds = wg_pose_bounds(&trial->pose, trial->shape);
    if (!within_margin(build, bounds) || !probes_are_free(build, trial))
        return false;
    build->effort += bounds.width * bounds.height;
    return wg_stamp_shape(build->context, trial->piece, trial->shape, &trial->pose,
                          &build->stamp) &&
           tiles_are_free(build, trial) && outline_is_free(build) &&
           (trial->shape->cells || seals_nothing(build));
}

void wg_claim(wg_build *build, wg_rect rect, uint32_t structure)
{
    for (int y = rect.top; y < rect.top + rect.height; y++) {
        uint32_t *claim = build->claim + wg_cell(build, rect.left, y);
        for (int x = 0; x < rect.width; x++)
            claim[x] = claim[x] && claim[x] != structure ? WG_NONE : structure;
    }
}

/* The columns that rows `first` to `last` of the stamp reach; none if low is above high. */
static wg_range reach_of(const wg_range *spans, int rows, int first, int last)
{
    wg_range reach = {INT32_MAX, -1};
    for (int y = WG_MAX(first, 0); y <= WG_MIN(last, rows - 1); y++)
        reach = (wg_range){WG_MIN(reach.low, spans[y].low), WG_MAX(reach.high, spans[y].high)};
    return reach;
}

static void claim_surroundings(wg_build *build, wg_rect bounds, const wg_range *spans,
                               uint32_t structure)
{
    int spacing = build->growth.spacing;
    wg_rect rows = wg_grown(build, bounds, WG_MAX(spacing, 1));
    for (int y = rows.top; y < rows.top + rows.height; y++) {
        int row = y - bounds.top;
        wg_range far = reach_of(spans, bounds.height, row - spacing, row + spacing);
        wg_range near = reach_of(spans, bounds.height, row - 1, row + 1);
        if (far.high >= 0) {
            int left = WG_MAX(far.low - spacing, 0);
            int right = WG_MIN(far.high + spacing, build->width - 1);
            wg_claim(build, (wg_rect){left, y, right - left + 1, 1}, structure);
        }
        uint8_t *flags = build->flags + wg_cell(build, 0, y);
        for (int x = near.low - 1; x <= near.high + 1; x++)
            flags[x] |= WG_BESIDE;
    }
}

static void lay_tiles(wg_build *build, wg_placed *placed)
{
    wg_range *spans = build->spans;
    wg_rect bounds = placed->bounds;
    uint32_t zone = (uint32_t)build->placed.count + 1;
    int box = build->growth.box;
    for (int row = 0; row < bounds.height; row++) {
        const uint8_t *from = build->stamp.cells.items + row * bounds.width;
        size_t first = wg_cell(build, bounds.left, bounds.top + row);
        uint8_t *tile = build->tile + first, *flags = build->flags + first;
        uint8_t *boxes = build->boxes + (size_t)((bounds.top + row) / box) * build->box_columns;
        wg_range span = {INT32_MAX, -1};
        int area = 0;
        for (int i = 0, box_end = 0; i < bounds.width; i++) {
            int x = bounds.left + i;
            if (!from[i])
                continue;
            tile[i] = from[i];
            flags[i] |= WG_IN_PIECE;
            build->zone[first + (size_t)i] = zone;
            span = (wg_range){WG_MIN(span.low, x), x};
            area++;
            if (x >= box_end) {
                boxes[x / box] = WG_BOX_FILLED;
                box_end = (x / box + 1) * box;
            }
        }
        spans[row] = span;
        placed->area += (uint32_t)area;
    }
    claim_surroundings(build, bounds, spans, placed->structure);
}

static bool keep_outline(wg_build *build, wg_placed *placed)
{
    wg_context *context = build->context;
    const wg_polygon *outline = &build->stamp.outline;
    size_t first = build->corners.count, end = first + outline->count;
    if (!build->first_tenant)
        build->first_tenant =
            WG_NEW(context, uint32_t, square_at(build, 0, build->height / SQUARE + 1));
    if (!build->first_tenant || !WG_RESERVE(context, build->corners, end) ||
        !WG_RESERVE(context, build->insets, end))
        return false;
    memcpy(build->corners.items + first, outline->corners, outline->count * sizeof(wg_pair));
    wg_polygon_inset(outline, build->insets.items + first);
    build->corners.count = build->insets.count = end;
    placed->first_corner = (uint32_t)first;
    placed->corner_count = (uint32_t)outline->count;
    wg_rect squares = squares_of(placed->bounds);
    WG_EACH_TILE (squares, x, y) {
        uint32_t *head = &build->first_tenant[square_at(build, x, y)];
        if (!WG_PUSH(context, build->tenants, (wg_tenant){(uint32_t)build->placed.count, *head}))
            return false;
        *head = (uint32_t)build->tenants.count;
    }
    return true;
}

bool wg_put_down(wg_build *build, const wg_trial *trial)
{
    wg_placed placed = {
        .piece = trial->piece,
        .pose = trial->pose,
        .bounds = build->stamp.bounds,
        .identity = wg_seed_item(trial->piece->identity,
                                 wg_cell(build, build->stamp.bounds.left, build->stamp.bounds.top)),
        .structure = trial->structure,
        .first_port = (uint32_t)build->ports.count,
        .port_count = (uint32_t)trial->shape->socket_count,
        .entrance = WG_NONE,
        .last_joint = WG_NONE};
    if (!trial->shape->cells && !keep_outline(build, &placed))
        return false;
    lay_tiles(build, &placed);
    for (uint32_t i = 0; i < placed.port_count; i++) {
        wg_port port = {wg_pose_socket(&trial->pose, trial->shape->sockets[i]),
                        (uint32_t)build->placed.count, i};
        if (!WG_PUSH(build->context, build->ports, port))
            return false;
    }
    build->piece_count[trial->piece - build->kit->pieces.items]++;
    build->group_count[trial->piece->group]++;
    build->structures.items[trial->structure - 1].pieces++;
    return WG_PUSH(build->context, build->placed, placed);
}
