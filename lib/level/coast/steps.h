/* The steps of wgen-coast, and what they pass on. */
#ifndef WG_LEVEL_COAST_STEPS_H
#define WG_LEVEL_COAST_STEPS_H

#include "level/bridges.h"
#include "level/coast.h"
#include "level/roles.h"
#include "space/grid.h"
#include "space/translate.h"
#include "world/level.h"

/* What a tile of wg_coast.fresh has become. */
enum { WG_AS_IT_WAS, WG_NEW_LAND, WG_NEW_CLEARING /* land beside a zone or an island's point */ };

typedef struct wg_coast {
    wg_world *world;
    const wg_coast_params *params;
    wg_tilemap map;
    wg_roles roles;
    uint64_t seed;
    uint8_t *mask;             /* by tile: each step's own */
    uint8_t *fresh;            /* by tile */
    WG_ARRAY(uint32_t) points; /* the islands' tiles */
    wg_cell_list spots;        /* the tiles of marks and exits that are in or beside water */
} wg_coast;

static inline bool wg_is_water(const wg_tilemap *map, uint8_t glyph)
{
    return wg_is_wet(map->class_of[glyph]);
}

/* Whether it is water that may change. */
static inline bool wg_is_open_water(const wg_tilemap *map, size_t cell)
{
    return wg_is_water(map, map->tile[cell]) && !(map->zone && map->zone[cell]);
}

static inline wg_mask wg_coast_mask(const wg_coast *coast)
{
    return (wg_mask){coast->map.width, coast->map.height, coast->mask};
}

/* Whether the water of the border must stay: it closes the level, or is a port's open sea. */
static inline bool wg_coast_has_open_sea(const wg_coast *coast)
{
    return wg_get(coast->world, WG_PROMISE_CLOSED) || wg_get(coast->world, "sea");
}

/* The greatest whole square that is at most that of a length. */
static inline uint32_t wg_square_within(double length)
{
    return (uint32_t)(length * length);
}

/* Sets the mask to the water, or to all else. */
bool wg_coast_select(wg_context *context, wg_coast *coast, bool water);
/* Step 1: lists the points, and writes table `island`. */
bool wg_coast_choose_points(wg_context *context, wg_coast *coast);
/* Step 2: sets the mask to the points and zones. */
bool wg_coast_select_seeds(wg_context *context, wg_coast *coast);
/* Step 3: sets `fresh`, and lays plain ground there; or leaves it NULL if no land is new. */
bool wg_coast_raise_land(wg_context *context, wg_coast *coast);
/* Part of step 3: takes back from `fresh` what would close a harbour or a river. */
bool wg_coast_keep_waterways(wg_context *context, wg_coast *coast);
/* Step 4. */
bool wg_coast_give_prizes(wg_context *context, wg_coast *coast);
bool wg_coast_fill_land(wg_context *context, wg_coast *coast);

#endif
