/* The generated tileset: one image, which depends on the legend and the palette alone, so that
 * every level of a kit can share it.
 *
 * From the top it holds the things, which are cut larger than tiles; a field of each glyph; the
 * same fields again, to lie beneath others without standing for their glyphs; and a run of edges
 * for each texture. A land texture has a second run, for over water. */
#ifndef WG_EXCHANGE_TILED_WRITE_TILESET_H
#define WG_EXCHANGE_TILED_WRITE_TILESET_H

#include "draw/level/parts.h"
#include "exchange/tiled/write/neighbours.h"
#include "exchange/tiled/write/padding.h"

enum { WG_TILESET_COLUMNS = 96 };

typedef struct wg_generated_tiles {
    wg_parts parts;
    const wg_material *materials;
    wg_image_cut cut;
    int thing_count, plain_row, field_count, edge_row, edge_count;
    int first_thing[WG_GLYPHS], field[WG_GLYPHS], first_edge[WG_GLYPHS]; /* by glyph */
    uint8_t sets[WG_NEIGHBOUR_SETS], place_of_set[WG_NEIGHBOUR_SETS];
    int set_count;
    const char *name, *image;
} wg_generated_tiles;

/* Writes the image beside the map, unless it is there already. */
bool wg_generated_tiles_open(const wg_map_draft *draft, wg_generated_tiles *tileset);
/* The id of the glyph's plain tile for a cell. */
int wg_plain_tile(const wg_generated_tiles *tileset, uint8_t glyph, bool beneath, int x, int y);
/* The id of the edge for a tile that is `inside` the texture or not, unlike the `others`. */
int wg_edge_tile(const wg_generated_tiles *tileset, uint8_t glyph, bool inside, unsigned others,
                 bool over_water);

#endif
