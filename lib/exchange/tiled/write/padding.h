/* Generated images. Each tile has its own border repeated round it, so that an engine that filters
 * or scales never blends in a neighbour. */
#ifndef WG_EXCHANGE_TILED_WRITE_PADDING_H
#define WG_EXCHANGE_TILED_WRITE_PADDING_H

#include "draw/image/image.h"
#include "exchange/tiled/write/draft.h"

/* Cells of art, so many across and down, of which the first `large_rows` are in squares of
 * `large` cells a side. */
typedef struct wg_image_cut {
    int columns, rows, large_rows, large;
} wg_image_cut;

/* The side, in pixels, at which generated art is painted for this map. */
int wg_painted_pixels(const wg_map_draft *draft);
/* A name that is the same for the same art in cells of the same size. */
const char *wg_generated_image_name(const wg_map_draft *draft, const char *stem, uint64_t digest);
/* Whether that image is yet to be written beside the map. One that is there may be painted over. */
bool wg_needs_image(const wg_map_draft *draft, const char *name);
/* Pads the art, stretches it to the map's cells and writes it beside the map. */
bool wg_write_padded(const wg_map_draft *draft, const char *name, const wg_image *art,
                     wg_image_cut cut);
/* The first gid of the image cut into squares of so many cells, each centred on its own. The map
 * gains that tileset unless it has it. 0 on failure. */
uint32_t wg_use_generated_image(wg_map_draft *draft, const char *name, const char *image,
                                wg_image_cut cut, int cells);

#endif
