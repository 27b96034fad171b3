/* What each glyph of a level wears: its look and colours, and their texture or sprites. */
#ifndef WG_DRAW_LEVEL_WARDROBE_H
#define WG_DRAW_LEVEL_WARDROBE_H

#include "draw/level/sprite.h"
#include "draw/level/texture.h"
#include "draw/picture.h"
#include "world/tilemap.h"

enum {
    WG_GLYPHS = 128,
    WG_BARE_GROUND = ' ', /* no tile's glyph: it wears the palette's `level.ground` */
    WG_SPRITE_VARIANTS = 8,
    WG_JOIN_VARIANTS = 2 * WG_JOINS_ACROSS,
    WG_MOST_SCATTERS = 4
};

/* Small things strewn on a ground, in its colours. */
typedef struct wg_strewing {
    float chance;
    wg_sprite sprites[WG_SPRITE_VARIANTS];
} wg_strewing;

typedef struct wg_outfit {
    const wg_look *look; /* NULL if the legend lacks the glyph */
    wg_colour colours[WG_LOOK_COLOURS];
    wg_look_kind kind;
    uint8_t tile_class;
    uint8_t rank; /* from 1: the order in which textures are painted */
    bool joins;
    wg_fabric texture;
    wg_sprite *sprites; /* by variant */
    wg_strewing *scatters;
    int scatter_count;
} wg_outfit;

/* In scratch memory. */
typedef struct wg_wardrobe {
    const wg_palette *palette;
    wg_looks looks;
    wg_outfit outfits[WG_GLYPHS];
    uint8_t by_rank[WG_GLYPHS]; /* glyphs, from by_rank[1] to a 0 */
    wg_weave weave;
    float *wobble; /* a plane of noise, for edges */
    wg_colour foam;
} wg_wardrobe;

/* Finds looks and colours. */
wg_wardrobe *wg_wardrobe_open(wg_context *context, const wg_scene *scene, const wg_tilemap *map);
/* Makes the textures and sprites of the glyphs that are `used`. Textures repeat after `tiles`. */
bool wg_wardrobe_fill(wg_context *context, wg_wardrobe *wardrobe, const bool used[WG_GLYPHS],
                      int tile_pixels, int tiles);
/* The look and colours of the palette's entry for `name`, or else for `fallback`. */
bool wg_outfit_choose(wg_context *context, const wg_wardrobe *wardrobe, const char *name,
                      const char *fallback, wg_outfit *outfit);

#endif
