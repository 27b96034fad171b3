/* What each glyph of a level is painted with: its look and colours, and their texture or sprites.
 */
#ifndef WG_DRAW_LEVEL_MATERIALS_H
#define WG_DRAW_LEVEL_MATERIALS_H

#include "draw/level/sprite.h"
#include "draw/level/texture.h"
#include "draw/scene/scene.h"
#include "world/tilemap.h"

enum {
    WG_GLYPHS = 128,
    WG_BARE_GROUND = ' ', /* no tile's glyph: it has the palette's `level.ground` */
    WG_SPRITE_VARIANTS = 8,
    WG_JOIN_VARIANTS = 2 * WG_JOINS_ACROSS,
    WG_MOST_SCATTERS = 4
};

/* Small things strewn on a ground, in its colours. */
typedef struct wg_strewing {
    float chance;
    wg_sprite sprites[WG_SPRITE_VARIANTS];
} wg_strewing;

typedef struct wg_material {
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
} wg_material;

/* In scratch memory. */
typedef struct wg_materials {
    const wg_palette *palette;
    wg_looks looks;
    wg_material of_glyph[WG_GLYPHS];
    uint8_t by_rank[WG_GLYPHS]; /* glyphs, from by_rank[1] to a 0 */
    wg_weave weave;
    float *wobble; /* a plane of noise, for edges */
    wg_colour foam;
} wg_materials;

/* Finds looks and colours. */
wg_materials *wg_materials_open(wg_context *context, const wg_scene *scene, const wg_tilemap *map);
/* Makes the textures and sprites of the glyphs that are `used`. Textures repeat after `tiles`. */
bool wg_materials_fill(wg_context *context, wg_materials *materials, const bool used[WG_GLYPHS],
                       int tile_pixels, int tiles);
/* The look and colours of the palette's entry for `name`, or else for `fallback`. */
bool wg_material_choose(wg_context *context, const wg_materials *materials, const char *name,
                        const char *fallback, wg_material *material);

#endif
