/* Raises land round islands' points and zones, and covers it with beaches and clumps. */
#include "level/coast/steps.h"

#include "base/maths.h"
#include "base/parallel.h"
#include "base/random.h"
#include "level/border.h"
#include "space/noise.h"

#include <stdatomic.h>
#include <string.h>

/* The shore lies at the pad times 1 + noise * SHORE_SWING * warp, within these bounds. */
#define SHORE_SWING 1.5f
#define NEAREST_SHORE 0.4f
#define FURTHEST_SHORE 2.0f
#define SHORE_WAVE 3.8f /* pads between the largest bays */

#define BEACH_TILES 1.5f /* its usual width, which noise swells or pinches */
#define CLUMP_FREQUENCY 0.13f
#define CLUMP_SPREAD 0.155 /* of the logistic curve that is nearest to the clumps' noise */
#define CLUMP_RAGGEDNESS 0.3f
#define BOULDER_NOISE 0.33f /* where the beaches' noise is below minus this, clumps are rock */

enum {
    BERTH_TILES = 3, /* new land is this much nearer to its seed than to any dock */
    CLEARING_SQUARED = 2,
    WIDEST_BEACH = 4,
    CHUNK_TILES = 1 << 19
};

typedef struct choosing {
    const wg_coast *coast;
    uint8_t is_ground[256];
} choosing;

static bool choose_zones(wg_context *worker, void *argument, size_t begin, size_t end)
{
    const choosing *job = argument;
    const wg_tilemap *map = &job->coast->map;
    uint8_t *mask = job->coast->mask + begin;
    WG_DISPATCH(worker, wg_translate_bytes)(map->tile + begin, job->is_ground, end - begin, mask);
    if (map->zone)
        WG_DISPATCH(worker, wg_mask_zones)(map->zone + begin, 0, UINT8_MAX, end - begin, mask);
    else
        memset(mask, 0, end - begin);
    return true;
}

static bool keeps_water(const wg_coast *coast, int glyph)
{
    const char *name = coast->map.name_of[glyph];
    return name && (!strcmp(name, wg_role_name(coast->world, WG_TILE_DOCK)) ||
                    !strcmp(name, wg_role_name(coast->world, WG_TILE_STREAM)));
}

/* A zone's own water and docks are left out, or the padding would close its harbour. */
bool wg_coast_select_seeds(wg_context *context, wg_coast *coast)
{
    choosing job = {coast};
    for (int glyph = 0; glyph < 256; glyph++)
        job.is_ground[glyph] =
            !wg_is_water(&coast->map, (uint8_t)glyph) && !keeps_water(coast, glyph);
    if (!wg_parallel(context, wg_cell_count(coast->world), CHUNK_TILES, choose_zones, &job))
        return false;
    for (size_t i = 0; i < coast->points.count; i++)
        coast->mask[coast->points.items[i]] = true;
    return true;
}

static bool keep_distances(wg_context *worker, void *argument, int y, const uint32_t *squared)
{
    const wg_coast *coast = argument;
    size_t width = (size_t)coast->map.width;
    WG_DISPATCH(worker, wg_whole_roots)(squared, 1, width, coast->fresh + (size_t)y * width);
    return true;
}

/* Sets `fresh`, for the moment, to the whole tiles from each to the nearest dock, stream or spot.
 * Where there are any, the water of the border is one too. */
static bool measure_berths(wg_context *context, wg_coast *coast, int limit)
{
    size_t cells = wg_cell_count(coast->world);
    uint8_t docks[256];
    bool any = coast->spots.count || wg_coast_has_open_sea(coast);
    for (int glyph = 0; glyph < 256; glyph++) {
        docks[glyph] = keeps_water(coast, glyph);
        any = any || (docks[glyph] && memchr(coast->map.tile, glyph, cells));
    }
    if (!any) {
        memset(coast->fresh, limit, cells);
        return true;
    }
    if (!wg_grid_translate(context, coast->map.tile, docks, cells, coast->fresh))
        return false;
    for (size_t i = 0; i < coast->spots.count; i++)
        coast->fresh[coast->spots.items[i]] = true;
    for (int i = 0; i < wg_border_length(coast->map.width, coast->map.height); i++) {
        size_t cell = wg_border_cell(coast->map.width, coast->map.height, i);
        coast->fresh[cell] |= wg_is_water(&coast->map, coast->map.tile[cell]);
    }
    wg_mask mask = {coast->map.width, coast->map.height, coast->fresh};
    return wg_distance_rows(context, mask, limit, keep_distances, coast);
}

/* Some of a row's tiles, gathered so that their noise is worked out together. */
enum { BATCH = 256 };
typedef struct batch {
    size_t count;
    float x[BATCH], y[BATCH], z[BATCH];
} batch;

static void gather(batch *tiles, int x, int y)
{
    tiles->x[tiles->count] = (float)x;
    tiles->y[tiles->count] = (float)y;
    tiles->z[tiles->count++] = 0;
}

static wg_fractal noise_for(const wg_coast *coast, const char *name, int octaves, float frequency)
{
    return (wg_fractal){(uint32_t)wg_seed_name(coast->seed, name), octaves, frequency, 0.4f};
}

typedef struct raising {
    const wg_coast *coast;
    wg_fractal shore;
    uint32_t within; /* the squared distance beyond which no land rises */
    atomic_bool any;
    uint8_t is_water[256];
} raising;

static void raise_batch(wg_context *worker, raising *job, batch *tiles, const uint32_t *squared,
                        uint8_t *fresh)
{
    const wg_coast_params *params = job->coast->params;
    float noise[BATCH], swing = SHORE_SWING * (float)params->warp / 100;
    bool any = false;
    wg_fractal_many(worker, &job->shore, tiles->x, tiles->y, tiles->z, tiles->count, noise);
    for (size_t i = 0; i < tiles->count; i++) {
        int x = (int)tiles->x[i];
        float reach =
            (float)params->pad * WG_CLAMP(1 + noise[i] * swing, NEAREST_SHORE, FURTHEST_SHORE);
        if ((float)squared[x] < reach * reach) {
            fresh[x] = squared[x] <= CLEARING_SQUARED ? WG_NEW_CLEARING : WG_NEW_LAND;
            any = true;
        }
    }
    if (any)
        atomic_store(&job->any, true);
    tiles->count = 0;
}

static bool raise_row(wg_context *worker, void *argument, int y, const uint32_t *squared)
{
    raising *job = argument;
    const wg_tilemap *map = &job->coast->map;
    size_t start = (size_t)y * (size_t)map->width;
    uint8_t *fresh = job->coast->fresh + start;
    batch tiles;
    tiles.count = 0;
    /* The mask's row has been measured, so it can list the water, and then the new land. */
    uint8_t *near = job->coast->mask + start;
    WG_DISPATCH(worker, wg_translate_bytes)
    (map->tile + start, job->is_water, (size_t)map->width, near);
    for (int x = 0, width = map->width; (x = wg_next_set(near, x, width)) < width; x++) {
        int berth = fresh[x] - BERTH_TILES;
        near[x] = 0;
        if (squared[x] > job->within || (map->zone && map->zone[start + (size_t)x]) || berth <= 0 ||
            squared[x] >= (uint32_t)(berth * berth))
            continue;
        gather(&tiles, x, y);
        if (tiles.count == BATCH)
            raise_batch(worker, job, &tiles, squared, near);
    }
    raise_batch(worker, job, &tiles, squared, near);
    memcpy(fresh, near, (size_t)map->width);
    return true;
}

bool wg_coast_raise_land(wg_context *context, wg_coast *coast)
{
    double pad = coast->params->pad, furthest = pad * FURTHEST_SHORE;
    int limit = (int)furthest + 1, width = coast->map.width;
    raising job = {coast, noise_for(coast, "shore", 3, 1 / (SHORE_WAVE * (float)WG_MAX(pad, 1))),
                   wg_square_within(furthest), false};
    for (int glyph = 0; glyph < 256; glyph++)
        job.is_water[glyph] = wg_is_water(&coast->map, (uint8_t)glyph);
    coast->fresh = WG_NEW(context, uint8_t, wg_cell_count(coast->world));
    if (!coast->fresh || !measure_berths(context, coast, limit + BERTH_TILES) ||
        !wg_distance_rows(context, wg_coast_mask(coast), limit, raise_row, &job))
        return false;
    if (!atomic_load(&job.any)) {
        coast->fresh = NULL;
        return true;
    }
    if (!wg_coast_keep_waterways(context, coast))
        return false;
    uint8_t ground = wg_role_glyph(context, &coast->roles, WG_TILE_GROUND);
    for (int y = 0; ground && y < coast->map.height; y++) {
        size_t start = (size_t)y * (size_t)width;
        for (int x = 0; (x = wg_next_set(coast->fresh + start, x, width)) < width; x++)
            coast->map.tile[start + (size_t)x] = ground;
    }
    return ground;
}

typedef struct filling {
    const wg_coast *coast;
    wg_fractal beach, clumps;
    float threshold; /* of the clumps' noise, above which a tile is blocked */
} filling;

static void fill_batch(wg_context *worker, const filling *job, batch *tiles, size_t start,
                       const uint32_t *squared)
{
    const wg_coast *coast = job->coast;
    float beach[BATCH], clump[BATCH];
    wg_fractal_many(worker, &job->beach, tiles->x, tiles->y, tiles->z, tiles->count, beach);
    wg_fractal_many(worker, &job->clumps, tiles->x, tiles->y, tiles->z, tiles->count, clump);
    for (size_t i = 0; i < tiles->count; i++) {
        size_t x = (size_t)tiles->x[i], cell = start + x;
        float strand = WG_CLAMP(BEACH_TILES * (1.15f + 2.5f * beach[i]), 1, WIDEST_BEACH - 1);
        float luck = (float)wg_unit_from_bits(wg_seed_item(coast->seed, cell)) - 0.5f;
        wg_tile_role role = WG_TILE_GROUND;
        if ((float)squared[x] <= strand * strand)
            role = WG_TILE_BEACH;
        else if (coast->fresh[cell] == WG_NEW_LAND &&
                 clump[i] + luck * CLUMP_RAGGEDNESS > job->threshold)
            role = beach[i] < -BOULDER_NOISE ? WG_TILE_BOULDER : WG_TILE_THICKET;
        coast->map.tile[cell] = coast->roles.glyph[role];
    }
    tiles->count = 0;
}

static bool fill_row(wg_context *worker, void *argument, int y, const uint32_t *squared)
{
    const filling *job = argument;
    int width = job->coast->map.width;
    size_t start = (size_t)y * (size_t)width;
    batch tiles;
    tiles.count = 0;
    for (int x = 0; (x = wg_next_set(job->coast->fresh + start, x, width)) < width; x++) {
        gather(&tiles, x, y);
        if (tiles.count == BATCH)
            fill_batch(worker, job, &tiles, start, squared);
    }
    fill_batch(worker, job, &tiles, start, squared);
    return true;
}

/* The value that the clumps' noise exceeds on about `percent` of the tiles. */
static float threshold_for(double percent)
{
    if (percent <= 0 || percent >= 100)
        return percent > 0 ? -INFINITY : INFINITY;
    return (float)(CLUMP_SPREAD * wg_log((100 - percent) / percent));
}

bool wg_coast_fill_land(wg_context *context, wg_coast *coast)
{
    if (!coast->fresh)
        return true;
    for (int role = WG_TILE_BEACH; role <= WG_TILE_BOULDER; role++)
        if (!wg_role_glyph(context, &coast->roles, (wg_tile_role)role))
            return false;
    filling job = {coast, noise_for(coast, "beach", 1, CLUMP_FREQUENCY / 2),
                   noise_for(coast, "clumps", 2, CLUMP_FREQUENCY),
                   threshold_for(coast->params->blocked)};
    return wg_coast_select(context, coast, true) &&
           wg_distance_rows(context, wg_coast_mask(coast), WIDEST_BEACH, fill_row, &job);
}
