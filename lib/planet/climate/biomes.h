/* The table that names a place's biome from its climate; see share/biomes. */
#ifndef WG_PLANET_CLIMATE_BIOMES_H
#define WG_PLANET_CLIMATE_BIOMES_H

#include "base/source.h"
#include "planet/climate/koppen.h"

enum { WG_MAX_BIOME_RULES = 255 };
enum { WG_BIOME_HEAT, WG_BIOME_RAIN, WG_BIOME_HEIGHT, WG_BIOME_MEASURES };

typedef struct wg_biome_rule {
    float low[WG_BIOME_MEASURES], high[WG_BIOME_MEASURES];
    uint8_t biome;
} wg_biome_rule;

typedef struct wg_biomes {
    size_t count;
    const char *name[WG_MAX_BIOME_RULES], *colour[WG_MAX_BIOME_RULES];
    /* By Koppen class, the rules that allow it. The last of each fits anything. */
    wg_biome_rule rule[WG_KOPPEN_CLASSES][WG_MAX_BIOME_RULES];
    size_t rule_count[WG_KOPPEN_CLASSES];
} wg_biomes;

/* In scratch memory. */
wg_biomes *wg_biomes_read(wg_context *context, const wg_source *source);

#endif
