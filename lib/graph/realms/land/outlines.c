/* The outlines that stand in for layers on a plane.
 *
 * A ring follows the cells' sides with its region on the right. Each corner is then eased towards
 * the two beside it, which are the same for the ring across the border. Corners stay where three
 * regions meet, and round a place's cell, so that no place changes sides. */
#include "graph/realms/land/land.h"

typedef struct corner {
    int x, y;
} corner;

typedef struct tracer {
    const wg_land *land;
    const wg_provinces *provinces;
    const uint32_t *value;
    uint8_t *done; /* by cell: its top side has been passed */
    WG_ARRAY(corner) ring;
} tracer;

/* Heading east, south, west and north from a corner: the step, and the cell on the right. */
static const corner steps[4] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
static const corner rights[4] = {{0, 0}, {-1, 0}, {-1, -1}, {0, -1}};

/* WG_NONE off the grid. */
static uint32_t cell_beside(const tracer *work, corner at, int heading)
{
    const wg_terrain *grid = &work->land->terrain;
    uint32_t x = (uint32_t)(at.x + rights[heading].x), y = (uint32_t)(at.y + rights[heading].y);
    return x < grid->columns && y < grid->rows ? y * grid->columns + x : WG_NONE;
}

static uint32_t value_beside(const tracer *work, corner at, int heading)
{
    uint32_t cell = cell_beside(work, at, heading);
    return cell == WG_NONE ? 0 : work->value[work->provinces->of_cell[cell]];
}

static bool stays_put(const tracer *work, corner at)
{
    int borders = 0;
    for (int heading = 0; heading < 4; heading++) {
        uint32_t cell = cell_beside(work, at, heading);
        uint32_t province = cell == WG_NONE ? 0 : work->provinces->of_cell[cell];
        if (province && work->provinces->at[province - 1].cell == cell)
            return true;
        borders += value_beside(work, at, heading) != value_beside(work, at, (heading + 1) % 4);
    }
    return borders > 2;
}

static bool trace_ring(wg_context *context, tracer *work, corner start)
{
    uint32_t value = value_beside(work, start, 0);
    corner at = start;
    int heading = 0;
    work->ring.count = 0;
    do {
        if (!WG_PUSH(context, work->ring, at))
            return false;
        if (heading == 0)
            work->done[cell_beside(work, at, 0)] = true;
        at = (corner){at.x + steps[heading].x, at.y + steps[heading].y};
        if (value_beside(work, at, heading) != value)
            heading = (heading + 1) % 4;
        else if (value_beside(work, at, (heading + 3) % 4) == value)
            heading = (heading + 3) % 4;
    } while (at.x != start.x || at.y != start.y || heading != 0);
    return true;
}

/* In quarters of a cell. */
static corner eased(const tracer *work, size_t index)
{
    size_t count = work->ring.count;
    corner at = work->ring.items[index % count], before = at, after = at;
    if (!stays_put(work, at)) {
        before = work->ring.items[(index + count - 1) % count];
        after = work->ring.items[(index + 1) % count];
    }
    return (corner){before.x + 2 * at.x + after.x, before.y + 2 * at.y + after.y};
}

static bool put_ring(wg_context *context, const tracer *work, const char *layer, wg_table *table)
{
    uint32_t ring =
        table->rows ? ((uint32_t *)wg_cells(table, "ring", WG_U32))[table->rows - 1] : 0;
    uint32_t value = value_beside(work, work->ring.items[0], 0);
    corner before = eased(work, work->ring.count - 1), at = eased(work, 0);
    for (size_t index = 0; index < work->ring.count; index++) {
        corner after = eased(work, index + 1);
        bool bends = (at.x - before.x) * (after.y - at.y) != (at.y - before.y) * (after.x - at.x);
        wg_fix x, y;
        wg_land_position(work->land, (wg_vec3){at.x / 4.0, at.y / 4.0, 0}, &x, &y);
        if (bends && !wg_table_append(context, table, 5, layer, value, ring + 1, x, y))
            return false;
        before = at;
        at = after;
    }
    return true;
}

bool wg_land_outline(wg_context *context, const wg_land *land, const wg_provinces *provinces,
                     const uint32_t *value, const char *layer, wg_table *outlines)
{
    tracer work = {land, provinces, value, WG_NEW(context, uint8_t, land->terrain.cells)};
    for (uint32_t cell = 0; work.done && cell < land->terrain.cells; cell++) {
        corner at = {(int)(cell % land->terrain.columns), (int)(cell / land->terrain.columns)};
        uint32_t own = value[provinces->of_cell[cell]];
        if (!wg_keep_going(context, cell) ||
            (own && !work.done[cell] && value_beside(&work, at, 3) != own &&
             !(trace_ring(context, &work, at) && put_ring(context, &work, layer, outlines))))
            return false;
    }
    wg_release(context, work.done);
    return !wg_failed(context);
}
