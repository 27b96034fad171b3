/* Paints a level a square block at a time. A block is one repeat of the textures, and what is
 * painted depends only on the tiles, never on where the blocks part. */
#ifndef WG_DRAW_LEVEL_BLOCK_H
#define WG_DRAW_LEVEL_BLOCK_H

#include "draw/level/materials.h"

/* How many tiles round a block can change how it looks. */
enum { WG_BLOCK_MARGIN = 4 };

typedef struct wg_scenery {
    const wg_materials *materials;
    int width, height;
    const uint8_t *tile;
    const uint8_t *ground;      /* the glyph beneath each wall and thing; else the tile's own */
    const uint8_t *water_depth; /* to the nearest land, in sixteenths of a tile */
    const uint8_t *wall_depth;  /* to the nearest tile that is no wall, likewise */
    uint64_t seed;
    bool alone; /* the block is one tile of a tile set, so nothing may depend on its position */
} wg_scenery;

/* Tiles beyond the border are like those on it. */
static inline size_t wg_scenery_cell(const wg_scenery *scenery, int x, int y)
{
    return (size_t)WG_CLAMP(y, 0, scenery->height - 1) * (size_t)scenery->width +
           (size_t)WG_CLAMP(x, 0, scenery->width - 1);
}

/* Marks the glyphs that occur, and gives the commonest ground. */
uint8_t wg_scenery_count(const wg_scenery *scenery, bool used[WG_GLYPHS]);
/* Works out `ground` and the depths. `usual` lies beneath what has no ground near. */
bool wg_scenery_measure(wg_context *context, wg_scenery *scenery, uint8_t usual);

/* Scratch memory in which one thread paints block after block of that weave. */
typedef struct wg_easel wg_easel;
wg_easel *wg_easel_new(wg_context *context, const wg_weave *weave);
/* The window's top left pixel is the corner of tile x,y. */
void wg_paint_surfaces(wg_easel *easel, const wg_scenery *scenery, int x, int y,
                       const wg_image_window *window);
/* The WG_JOINS_ sides of the thing on a tile. */
int wg_thing_joins(const wg_scenery *scenery, int x, int y);
void wg_paint_things(const wg_scenery *scenery, int x, int y, const wg_image_window *window);

#endif
