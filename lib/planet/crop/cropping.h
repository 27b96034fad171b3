/* The steps of a crop. A grid is made in tiles, each alone, just as chunks are. */
#ifndef WG_PLANET_CROP_CROPPING_H
#define WG_PLANET_CROP_CROPPING_H

#include "planet/crop/cover.h"
#include "planet/crop/frame.h"
#include "planet/crop/ground/tract.h"

#include <string.h>

#define WG_PER_DIAGONAL 0.70710678f /* a step to a side, over one to a corner */

/* What all the grids of one run share. */
typedef struct wg_cropping {
    wg_landscape landscape;
    wg_frame frame;        /* of piece 0,0 */
    const wg_tract *wider; /* the coarse levels of the net, for a whole range; may be NULL */
    const wg_covers *covers;
    uint32_t in_biome[UINT8_MAX + 1]; /* a bit for each rule of cover that may hold there */
} wg_cropping;

typedef enum wg_treatment {
    WG_AS_CLASS,
    WG_AS_QUANTITY,
    WG_AS_TEMPERATURE,
    WG_AS_SEA_QUANTITY
} wg_treatment;

/* A layer of the planet's that the grid has too, without working it out afresh. */
typedef struct wg_carried_layer {
    const wg_column *from, *to;
    wg_treatment how;
    uint8_t on_land; /* of a quantity of the sea */
} wg_carried_layer;

/* The grid that is being made. */
typedef struct wg_crop_grid {
    const wg_cropping *cropping;
    wg_frame frame;
    bool shares_edges;
    wg_world *world;
    float *height, *bed;
    uint8_t *cover, *sunken;    /* the last may be NULL */
    float *flow, *lake, *river; /* NULL without rivers, and so is `drain` */
    uint32_t *drain;
    wg_carried_layer *carried;
    size_t carried_count;
} wg_crop_grid;

/* A part of the grid. Its arrays have a margin of one sample all round, which the samples on its
 * edge need for their slope and their drain. */
typedef struct wg_crop_tile {
    const wg_crop_grid *grid;
    int left, top, columns, rows; /* in the grid, with that margin */
    wg_tract tract;
    float *height, *lake, *river, *flow;
    double *rank;                     /* of a river's water; see wg_stream_end */
    float *wetness, *warmth, *mottle; /* for the cover */
    uint32_t *rules;                  /* of cover, that may hold */
    uint8_t *land;
} wg_crop_tile;

enum {
    WG_BLOCK_COLUMNS = 8,
    WG_BLOCK_ROWS = WG_BLOCK / WG_BLOCK_COLUMNS
}; /* so groups are compact */

/* The part of a tile that a block holds, row by row. */
typedef struct wg_tile_part {
    int left, top, columns, rows;
} wg_tile_part;

static inline size_t wg_tile_cell(const wg_crop_tile *tile, int column, int row)
{
    return (size_t)row * (size_t)tile->columns + (size_t)column;
}

static inline size_t wg_tile_grid_cell(const wg_crop_tile *tile, int column, int row)
{
    return (size_t)(tile->top + row) * (size_t)tile->grid->frame.columns +
           (size_t)(tile->left + column);
}

/* Fills every layer, on every thread. */
bool wg_fill_tiles(wg_context *context, const wg_crop_grid *grid);

/* A block's climate, for its cover. */
typedef struct wg_block_weather {
    float warmth[WG_BLOCK], rain[WG_BLOCK];
    uint8_t biome[WG_BLOCK];
} wg_block_weather;

/* Writes the planet's other layers for a block whose ground is known. */
WG_DECLARE_KERNEL(void, wg_carry_layers,
                  (const wg_context *context, const wg_crop_tile *tile, wg_tile_part part,
                   const wg_ground_block *block, const uint8_t *land, wg_block_weather *weather));
/* Keeps what the tile will need of a block. */
WG_DECLARE_KERNEL(void, wg_keep_block,
                  (const wg_crop_tile *tile, wg_tile_part part, const wg_ground_block *block,
                   const uint8_t *land, const wg_block_weather *weather));
/* Writes a row of the grid's cover, once the tile's heights are final. */
WG_DECLARE_KERNEL(void, wg_cover_row, (const wg_crop_tile *tile, int row));
/* Gives the samples that rivers pass their flow, and the water's height. */
void wg_trace_rivers(const wg_crop_tile *tile);
/* Writes a row of the grid's `drain`, and puts a film of water in each hollow that has no way out.
 */
WG_DECLARE_KERNEL(void, wg_drain_row, (const wg_crop_tile *tile, int row));

/* The area that holds those samples. */
wg_area wg_frame_area(const wg_frame *frame, double radius, wg_tile_part part);
/* Whether a point is this grid's, and no neighbour's. */
bool wg_grid_owns(const wg_crop_grid *grid, wg_pair point);
/* Adds the table `scatter`. */
bool wg_scatter_things(wg_context *context, const wg_crop_grid *grid);
/* Copies the places in the grid, the links between them and their routes, in its coordinates. */
bool wg_carry_places(wg_context *context, const wg_crop_grid *grid);
/* The shore by the mouth of the largest open river, or else at the foot of the highest coast. */
bool wg_find_coast(wg_context *context, const wg_landscape *landscape, wg_vec3 *coast);

/* Copies a part's values, of that size, to an array with that many columns. Nearly all its rows are
 * whole, and a known size is much faster. */
static inline void wg_copy_block(void *array, size_t columns, const void *values, wg_tile_part part,
                                 size_t size)
{
    char *to = array;
    const char *from = values;
    size_t row = (size_t)part.columns * size, wide = columns * size, rows = (size_t)part.rows;
    if (row == WG_BLOCK_COLUMNS)
        for (size_t y = 0; y < rows; y++)
            memcpy(to + y * wide, from + y * row, WG_BLOCK_COLUMNS);
    else if (row == WG_BLOCK_COLUMNS * sizeof(float))
        for (size_t y = 0; y < rows; y++)
            memcpy(to + y * wide, from + y * row, WG_BLOCK_COLUMNS * sizeof(float));
    else
        for (size_t y = 0; y < rows; y++)
            memcpy(to + y * wide, from + y * row, row);
}

#endif
