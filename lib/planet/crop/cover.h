/* Ground cover: a table of rules, of which each sample takes the first that fits. */
#ifndef WG_PLANET_CROP_COVER_H
#define WG_PLANET_CROP_COVER_H

#include "base/source.h"
#include "world/world.h"

enum { WG_MOST_COVER_RULES = 32 };
enum { WG_COVER_SLOPE, WG_COVER_WETNESS, WG_COVER_WARMTH, WG_COVER_HEIGHT, WG_COVER_MEASURES };

/* What a sample lies on. The last four are land too. */
typedef enum wg_footing_kind {
    WG_LIES_ON_SEA,
    WG_LIES_ON_LAKE,
    WG_LIES_ON_RIVER,
    WG_LIES_ON_LAND,
    WG_LIES_ON_ROAD,
    WG_LIES_ON_SHORE,
    WG_LIES_ON_DUNES,
    WG_LIES_ON_PLACE,
    WG_FOOTINGS
} wg_footing_kind;

typedef struct wg_cover_rule {
    uint8_t cover;
    const char *biomes;                                    /* parted by slashes; empty for any */
    float low[WG_COVER_MEASURES], high[WG_COVER_MEASURES]; /* a slope as its tangent */
} wg_cover_rule;

typedef struct wg_cover {
    const char *name, *colour, *plant;
    float plants, rocks; /* the share of the spots that have one */
} wg_cover;

typedef struct wg_covers {
    wg_cover cover[WG_MOST_COVER_RULES];
    wg_cover_rule rule[WG_MOST_COVER_RULES];
    int count, rule_count;
    uint32_t on[WG_FOOTINGS]; /* a bit for each rule that may hold there */
} wg_covers;

/* In scratch memory. */
wg_covers *wg_covers_read(wg_context *context, const wg_source *source);
/* For each of a planet's biomes, a bit for each rule that may hold in it. */
void wg_covers_by_biome(const wg_covers *covers, const wg_world *planet,
                        uint32_t rules[UINT8_MAX + 1]);
/* Adds the table `cover`. */
bool wg_covers_write(wg_context *context, const wg_covers *covers, wg_world *world);

#endif
