/* Which piece of which region each place lies in, on a layer or within outlines. */
#include "check/realms.h"

#include "space/terrain_points.h"

#include <string.h>

enum { LANDING_SEARCH = 4000 }; /* cells round a place in the water */

typedef struct regions {
    const wg_network *network;
    const char *layer;
    const uint32_t *claimed; /* by node */
    uint32_t *part;
    WG_ARRAY(uint32_t) owners;
} regions;

static bool misplaced(wg_context *context, const regions *work, size_t node, uint32_t found)
{
    return wg_broken(context, "node %u belongs to %s %u, but lies in %u", work->network->id[node],
                     work->layer, work->claimed[node], found);
}

/* Gives each cell its piece, from 1. */
static bool label_pieces(wg_context *context, regions *work, const wg_terrain *terrain,
                         const wg_column *layer, uint32_t *piece)
{
    WG_ARRAY(uint32_t) open = {0};
    for (uint32_t start = 0; start < terrain->cells && wg_keep_going(context, start); start++) {
        double value = piece[start] ? 0 : wg_cell_number(layer, start);
        if (value == 0 || !WG_PUSH(context, work->owners, (uint32_t)value) ||
            !WG_PUSH(context, open, start))
            continue;
        piece[start] = (uint32_t)work->owners.count;
        for (size_t step = 0; open.count && wg_keep_going(context, step); step++) {
            uint32_t around[WG_WAYS];
            wg_terrain_neighbours(terrain, open.items[--open.count], around);
            for (int side = 0; side < WG_SIDE_WAYS; side++)
                if (!piece[around[side]] && wg_cell_number(layer, around[side]) == value &&
                    WG_PUSH(context, open, around[side]))
                    piece[around[side]] = piece[start];
        }
    }
    return !wg_failed(context);
}

/* A place in the water goes with the nearest dry cell; WG_NONE if there is none near. */
static uint32_t landing_of(wg_context *context, const wg_terrain *terrain, const uint8_t *dry,
                           uint32_t start)
{
    if (dry[start])
        return start;
    wg_scope scope = wg_scope_open(context);
    WG_ARRAY(uint32_t) queue = {0};
    wg_map seen = {0};
    uint32_t found = WG_NONE;
    (void)WG_PUSH(context, queue, start);
    for (size_t done = 0; done < queue.count && done < LANDING_SEARCH && found == WG_NONE; done++) {
        uint32_t around[WG_WAYS];
        found = dry[queue.items[done]] ? queue.items[done] : WG_NONE;
        wg_terrain_neighbours(terrain, queue.items[done], around);
        for (int side = 0; side < WG_SIDE_WAYS; side++)
            if (wg_map_get(&seen, around[side]) == WG_NONE &&
                wg_map_put(context, &seen, around[side], 1))
                (void)WG_PUSH(context, queue, around[side]);
    }
    wg_scope_close(context, scope);
    return found;
}

static bool find_on_layer(wg_context *context, regions *work)
{
    const wg_network *network = work->network;
    const wg_world *world = network->nodes->world;
    const wg_column *layer = wg_layer_find(world, work->layer);
    const float *lake = wg_layer(world, "lake", WG_F32);
    wg_terrain terrain;
    if (!layer || (layer->type != WG_U32 && layer->type != WG_U16))
        return wg_broken(context, "there is no layer %s of whole numbers", work->layer);
    if (!wg_terrain_open(context, world, &terrain))
        return false;
    const float *height = wg_land_heights(context, world);
    uint32_t *piece = WG_NEW(context, uint32_t, terrain.cells);
    uint8_t *dry = WG_NEW(context, uint8_t, terrain.cells);
    if (wg_failed(context) || !label_pieces(context, work, &terrain, layer, piece))
        return false;
    for (uint32_t cell = 0; cell < terrain.cells; cell++) {
        dry[cell] = height[cell] > 0 && !(lake && lake[cell] > 0);
        if (piece[cell] && !dry[cell])
            return wg_broken(context, "%s %u claims the water of cell %u", work->layer,
                             (uint32_t)wg_cell_number(layer, cell), cell);
    }
    for (size_t node = 0; node < network->node_count && wg_keep_going(context, node); node++) {
        uint32_t cell = wg_terrain_cell_near(
            &terrain, wg_terrain_point(&terrain, network->x[node], network->y[node]));
        if (!dry[cell] && !work->claimed[node])
            continue;
        cell = landing_of(context, &terrain, dry, cell);
        uint32_t found = cell != WG_NONE ? (uint32_t)wg_cell_number(layer, cell) : 0;
        if (found != work->claimed[node])
            return misplaced(context, work, node, found);
        work->part[node] = found ? piece[cell] - 1 : WG_NONE;
    }
    return !wg_failed(context);
}

typedef struct ring {
    size_t first, end;
    double area; /* below 0 for a hole */
    uint32_t piece;
} ring;

/* A side that crosses the level of a node, somewhere to its right, is found through these bands. */
typedef struct bands {
    wg_outline_rows rows;
    WG_ARRAY(ring) rings;
    double top, height;
    size_t count;
    struct {
        uint32_t *items;
        size_t count, capacity;
    } * sides; /* by band: pairs of a ring and a row */
} bands;

static size_t band_of(const bands *index, wg_fix y)
{
    return (size_t)WG_CLAMP(((double)y - index->top) / index->height, 0, (double)index->count - 1);
}

static bool add_ring(wg_context *context, regions *work, bands *index, size_t first, size_t end)
{
    const wg_outline_rows *rows = &index->rows;
    ring next = {first, end, 0, (uint32_t)work->owners.count};
    for (size_t row = first; row < end; row++) {
        size_t after = row + 1 < end ? row + 1 : first;
        next.area += (double)(rows->x[row] - rows->x[after]) *
                     (double)(rows->y[row] + rows->y[after] - 2 * rows->y[first]);
        for (size_t band = band_of(index, WG_MIN(rows->y[row], rows->y[after]));
             band <= band_of(index, WG_MAX(rows->y[row], rows->y[after])); band++)
            if (!WG_PUSH(context, index->sides[band], (uint32_t)index->rings.count) ||
                !WG_PUSH(context, index->sides[band], (uint32_t)row))
                return false;
    }
    return (next.area <= 0 || WG_PUSH(context, work->owners, rows->id[first])) &&
           WG_PUSH(context, index->rings, next) && wg_progress(context, NULL, 0, 0);
}

/* The least ring that holds the point, or NULL. A band's sides are in order of ring. */
static const ring *ring_round(const bands *index, wg_fix x, wg_fix y)
{
    const wg_outline_rows *rows = &index->rows;
    const uint32_t *sides = index->sides[band_of(index, y)].items;
    size_t count = index->sides[band_of(index, y)].count;
    const ring *least = NULL;
    bool inside = false;
    for (size_t at = 0; at < count; at += 2) {
        const ring *own = &index->rings.items[sides[at]];
        size_t row = sides[at + 1], after = row + 1 < own->end ? row + 1 : own->first;
        if ((rows->y[row] > y) != (rows->y[after] > y))
            inside ^= (double)(x - rows->x[row]) < (double)(rows->x[after] - rows->x[row]) *
                                                       (double)(y - rows->y[row]) /
                                                       (double)(rows->y[after] - rows->y[row]);
        if (at + 2 < count && sides[at + 2] == sides[at])
            continue;
        /* A region that fills a hole has the same ring, the other way round. */
        double size = fabs(own->area) * (own->area > 0 ? 1 - 1e-9 : 1);
        if (inside && (!least || size < fabs(least->area) * (least->area > 0 ? 1 - 1e-9 : 1)))
            least = own;
        inside = false;
    }
    return least;
}

static bool find_in_outlines(wg_context *context, regions *work)
{
    const wg_network *network = work->network;
    const wg_world *world = network->nodes->world;
    bands index = {.top = (double)world->space.y,
                   .count = (size_t)sqrt((double)network->node_count) * 4 + 1};
    index.height = WG_MAX((double)world->space.height / (double)index.count, 1);
    index.sides = wg_pool_alloc(context, &context->scratch, index.count, sizeof *index.sides);
    if (!index.sides || !WG_READ_ROWS(context, world, "frontier", FRONTIER, &index.rows))
        return false;
    for (size_t first = 0, end; first < index.rows.count; first = end) {
        end = wg_ring_end(&index.rows, first);
        if (strcmp(wg_text(world, index.rows.layer[first]), work->layer) == 0 &&
            !add_ring(context, work, &index, first, end))
            return false;
    }
    for (size_t node = 0; node < network->node_count && wg_keep_going(context, 64 * node + 63);
         node++) {
        const ring *round = ring_round(&index, network->x[node], network->y[node]);
        uint32_t found = round && round->area > 0 ? index.rows.id[round->first] : 0;
        if (found != work->claimed[node])
            return misplaced(context, work, node, found);
        work->part[node] = found ? round->piece : WG_NONE;
    }
    return !wg_failed(context);
}

bool wg_find_realm_parts(wg_context *context, const wg_network *network, const char *layer,
                         uint32_t *part, uint32_t **owner, uint32_t *parts)
{
    regions work = {network, layer, wg_cells_need(context, network->nodes, layer, WG_U32), part};
    memset(part, UINT8_MAX, network->node_count * sizeof *part);
    bool found = work.claimed &&
                 (network->nodes->world->space.kind == WG_PLANE ? find_in_outlines(context, &work)
                                                                : find_on_layer(context, &work));
    *owner = work.owners.items;
    *parts = (uint32_t)work.owners.count;
    return found;
}
