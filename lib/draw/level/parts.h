/* The level picture taken apart for a tile set: plain textures, and edges and things that are
 * clear where they do not cover. A part depends only on the palette and on its glyph's legend
 * entry, never on the level. */
#ifndef WG_DRAW_LEVEL_PARTS_H
#define WG_DRAW_LEVEL_PARTS_H

#include "draw/level/block.h"

enum { WG_PLAIN_TILES = 4, WG_THING_TILES = 3 }; /* a side */

/* In scratch memory. */
typedef struct wg_parts {
    int pixels;           /* a tile's side */
    wg_scenery scenery;   /* of the level, with textures that repeat after WG_PLAIN_TILES */
    wg_materials *edging; /* whose textures repeat after one tile */
    float *blank;
} wg_parts;

bool wg_parts_open(wg_context *context, const wg_scene *scene, int pixels, wg_parts *parts);

/* Scratch memory in which one thread paints edges, of which a tile set has thousands. */
typedef struct wg_edger {
    const wg_parts *parts;
    wg_easel *easel;
    wg_image backdrops[2];
} wg_edger;

bool wg_edger_open(wg_context *context, const wg_parts *parts, wg_edger *edger);

/* Each paints with its top left corner at x,y of the image. */

/* A field of one glyph, which repeats without a seam. */
bool wg_paint_plain(wg_context *context, const wg_parts *parts, uint8_t glyph, wg_image *image,
                    int x, int y);
/* The middle one of nine tiles, row by row, of which those `inside` have the glyph's texture. */
void wg_paint_edge(wg_edger *edger, uint8_t glyph, const bool inside[9], bool over_water,
                   wg_image *image, int x, int y);
/* A thing on the middle tile. Its variants are as in its material. */
bool wg_paint_lone_thing(wg_context *context, const wg_parts *parts, uint8_t glyph, int variant,
                         wg_image *image, int x, int y);

#endif
