/* Keeps harbours, rivers and the open sea joined, however much land rises between them.
 *
 * No land rises on a dock, a stream or the border's water. If those of one body of water would
 * fall apart, the cheapest channels between them stay water too. */
#include "level/coast/steps.h"

#include "base/random.h"
#include "base/sets.h"
#include "base/sort.h"
#include "kit/shape.h"
#include "space/noise.h"

#include <string.h>

enum { HARBOUR = 4, RIVER, KINDS }; /* after the four sides */
enum { LAND_COST = 8, MEANDER_COST = 24, CLEARING_COST = 200, CHANNEL_RADIUS = 2 /* tiles */ };
enum { BRIDGE_BANK = 3 /* tiles: new land this near may take a bridge's water */ };

typedef struct anchor {
    uint32_t cell, body;
    int kind;
} anchor;

typedef struct keeper {
    wg_context *context;
    wg_coast *coast;
    uint8_t flows[256];   /* by glyph: water, or what stands over it */
    uint8_t kind_of[256]; /* by glyph: HARBOUR, RIVER or 0 */
    uint8_t is_bridge[256];
    uint32_t *label;
    WG_ARRAY(anchor) anchors;
} keeper;

static bool is_named(const wg_coast *coast, int glyph, wg_tile_role role)
{
    const char *name = coast->map.name_of[glyph];
    return name && !strcmp(name, wg_role_name(coast->world, role));
}

/* Whether the level has a harbour or a river. */
static bool learn_glyphs(keeper *job)
{
    const wg_coast *coast = job->coast;
    bool any = false;
    for (int glyph = 0; glyph < 256; glyph++) {
        job->kind_of[glyph] = (uint8_t)(is_named(coast, glyph, WG_TILE_DOCK)     ? HARBOUR
                                        : is_named(coast, glyph, WG_TILE_STREAM) ? RIVER
                                                                                 : 0);
        job->is_bridge[glyph] = is_named(coast, glyph, WG_TILE_BRIDGE);
        job->flows[glyph] = wg_is_water(&coast->map, (uint8_t)glyph) ||
                            job->kind_of[glyph] == HARBOUR || job->is_bridge[glyph];
        any = any ||
              (job->kind_of[glyph] && memchr(coast->map.tile, glyph, wg_cell_count(coast->world)));
    }
    return any;
}

static bool list_anchors(keeper *job)
{
    const wg_tilemap *map = &job->coast->map;
    uint8_t *row = WG_NEW(job->context, uint8_t, (size_t)map->width);
    for (int y = 0; row && y < map->height; y++) {
        WG_DISPATCH(job->context, wg_translate_bytes)
        (map->tile + (size_t)y * (size_t)map->width, job->kind_of, (size_t)map->width, row);
        if (!y || y == map->height - 1)
            memset(row, true, (size_t)map->width);
        row[0] = row[map->width - 1] = true;
        for (int x = 0; (x = wg_next_set(row, x, map->width)) < map->width; x++) {
            uint32_t cell = (uint32_t)y * (uint32_t)map->width + (uint32_t)x;
            int side = x == map->width - 1 ? 0 : y == map->height - 1 ? 1 : !x ? 2 : !y ? 3 : -1;
            int kind = side >= 0 && wg_is_water(map, map->tile[cell]) ? side
                       : job->kind_of[map->tile[cell]] ? job->kind_of[map->tile[cell]]
                                                       : -1;
            if (kind >= 0 && job->label[cell] &&
                !WG_PUSH(job->context, job->anchors, (anchor){cell, job->label[cell], kind}))
                return false;
        }
    }
    return row != NULL;
}

/* One row for each kind of anchor that a body has, if it has two kinds or more. */
static bool record(const keeper *job, uint32_t bodies)
{
    wg_context *context = job->context;
    uint8_t *kinds = WG_NEW(context, uint8_t, (size_t)bodies + 1);
    uint8_t *written = WG_NEW(context, uint8_t, (size_t)bodies + 1);
    wg_table *table = wg_table_new(context, job->coast->world, "waterway", WG_WATERWAY_SCHEMA, 0);
    if (!kinds || !written || !table)
        return false;
    for (size_t i = 0; i < job->anchors.count; i++)
        kinds[job->anchors.items[i].body] |= (uint8_t)(1U << job->anchors.items[i].kind);
    for (size_t i = 0; i < job->anchors.count; i++) {
        anchor held = job->anchors.items[i];
        uint8_t bit = (uint8_t)(1U << held.kind);
        const char *what = held.kind == HARBOUR ? "harbour"
                           : held.kind == RIVER ? "river"
                                                : wg_side_names[held.kind];
        int width = job->coast->map.width;
        if (kinds[held.body] != bit && !(written[held.body] & bit) &&
            !wg_table_append(context, table, 4, (int)held.cell % width, (int)held.cell / width,
                             held.body, what))
            return false;
        written[held.body] |= bit;
    }
    return wg_set(context, job->coast->world, WG_PROMISE_WATERWAYS, "yes");
}

/* Whether new land lies within that distance. With `drown`, it then stays water. */
static bool visit_new_land(const wg_coast *coast, uint32_t cell, int radius, bool drown)
{
    int x = (int)cell % coast->map.width, y = (int)cell / coast->map.width;
    bool found = false;
    for (int row = WG_MAX(y - radius, 0); row <= WG_MIN(y + radius, coast->map.height - 1); row++)
        for (int column = WG_MAX(x - radius, 0); column <= WG_MIN(x + radius, coast->map.width - 1);
             column++) {
            uint8_t *fresh = &coast->fresh[(size_t)row * (size_t)coast->map.width + (size_t)column];
            if ((row - y) * (row - y) + (column - x) * (column - x) > radius * radius + 1)
                continue;
            found |= *fresh != WG_AS_IT_WAS;
            *fresh = drown ? WG_AS_IT_WAS : *fresh;
        }
    return found;
}

static bool is_dammed(const keeper *job, uint32_t cell)
{
    const wg_coast *coast = job->coast;
    return coast->fresh[cell] || (job->is_bridge[coast->map.tile[cell]] &&
                                  visit_new_land(coast, cell, BRIDGE_BANK, false));
}

static uint32_t cost_of(const keeper *job, uint32_t cell, int x, int y)
{
    if (!is_dammed(job, cell))
        return 1;
    float bends = wg_noise((uint32_t)job->coast->seed, (float)x / 9, (float)y / 9, 0);
    return (job->coast->fresh[cell] == WG_NEW_CLEARING ? CLEARING_COST : LAND_COST) +
           (uint32_t)(MEANDER_COST * wg_saturate(0.5F + 2 * bends));
}

enum { UNREACHED = 0, SOURCE = 5 }; /* or 1 more than the side by which a tile was entered */

/* Dijkstra's search from the first anchor of each body. It leaves the way back in the mask. A
 * tile costs the same from every side, so the first way to it is the cheapest. */
static bool find_channels(const keeper *job, const uint32_t *first_of, uint32_t bodies)
{
    const wg_tilemap *map = &job->coast->map;
    uint8_t *entered = memset(job->coast->mask, UNREACHED, wg_cell_count(job->coast->world));
    wg_heap heap = {0};
    for (uint32_t body = 1; body <= bodies; body++) {
        if (!first_of[body])
            continue;
        entered[first_of[body] - 1] = SOURCE;
        if (!wg_heap_push(job->context, &heap, 0, first_of[body] - 1))
            return false;
    }
    while (heap.count) {
        wg_heap_entry from = wg_heap_pop(&heap);
        for (int side = 0; side < 4; side++) {
            int x = (int)from.item % map->width + wg_side_x[side];
            int y = (int)from.item / map->width + wg_side_y[side];
            uint32_t cell = (uint32_t)(y * map->width + x);
            if (x < 0 || y < 0 || x >= map->width || y >= map->height || entered[cell] ||
                !job->flows[map->tile[cell]])
                continue;
            entered[cell] = (uint8_t)(side + 1);
            if (!wg_heap_push(job->context, &heap, from.key + cost_of(job, cell, x, y), cell))
                return false;
        }
    }
    return true;
}

static void dig_channel(const wg_coast *coast, uint32_t cell)
{
    while (coast->mask[cell] != SOURCE) {
        int side = coast->mask[cell] - 1;
        visit_new_land(coast, cell, CHANNEL_RADIUS, true);
        coast->mask[cell] = SOURCE; /* a later channel may end here */
        cell -= (uint32_t)(wg_side_x[side] + wg_side_y[side] * coast->map.width);
    }
}

static void take_out_dams(const keeper *job)
{
    const wg_coast *coast = job->coast;
    int cells = (int)wg_cell_count(coast->world);
    const uint8_t *tiles = coast->map.tile, *end = tiles + cells;
    for (int cell = 0; (cell = wg_next_set(coast->fresh, cell, cells)) < cells; cell++)
        coast->mask[cell] = false;
    for (int glyph = 0; glyph < 256; glyph++)
        for (const uint8_t *tile = tiles;
             job->is_bridge[glyph] && (tile = memchr(tile, glyph, (size_t)(end - tile))); tile++)
            coast->mask[tile - tiles] = !is_dammed(job, (uint32_t)(tile - tiles));
}

static bool dig_channels(keeper *job, uint32_t bodies)
{
    wg_coast *coast = job->coast;
    uint32_t parts,
        *first_of = WG_NEW(job->context, uint32_t, (size_t)bodies + 1); /* tiles, from 1 */
    take_out_dams(job);
    if (!first_of || !wg_grid_components(job->context, wg_coast_mask(coast), job->label, &parts))
        return false;
    bool *is_joined = WG_NEW(job->context, bool, (size_t)parts + 1), searched = false;
    for (size_t i = 0; is_joined && i < job->anchors.count; i++)
        if (!first_of[job->anchors.items[i].body]) {
            first_of[job->anchors.items[i].body] = job->anchors.items[i].cell + 1;
            is_joined[job->label[job->anchors.items[i].cell]] = true;
        }
    for (size_t i = 0; is_joined && i < job->anchors.count; i++) {
        uint32_t cell = job->anchors.items[i].cell;
        if (is_joined[job->label[cell]])
            continue;
        if (!searched && !find_channels(job, first_of, bodies))
            return false;
        searched = is_joined[job->label[cell]] = true;
        dig_channel(coast, cell);
    }
    return is_joined != NULL;
}

bool wg_coast_keep_waterways(wg_context *context, wg_coast *coast)
{
    keeper job = {context, coast};
    if (!learn_glyphs(&job))
        return true;
    wg_scope scope = wg_scope_open(context);
    size_t cells = wg_cell_count(coast->world);
    uint32_t bodies;
    job.label = WG_NEW(context, uint32_t, cells);
    bool kept = job.label &&
                wg_grid_translate(context, coast->map.tile, job.flows, cells, coast->mask) &&
                wg_grid_components(context, wg_coast_mask(coast), job.label, &bodies) &&
                list_anchors(&job) && record(&job, bodies) && dig_channels(&job, bodies);
    wg_scope_close(context, scope);
    return kept;
}
