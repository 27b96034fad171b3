/* Where an object lies, whatever its shape, rotation and alignment and its layer's offset. */
#ifndef WG_EXCHANGE_TILED_SHAPES_H
#define WG_EXCHANGE_TILED_SHAPES_H

#include "exchange/tiled/map.h"

/* Right and bottom are just beyond it. */
typedef struct wg_cell_box {
    int left, top, right, bottom;
} wg_cell_box;

/* The points of a polygon or polyline, which are records of x and y; none for any other shape. */
wg_fields wg_object_points(const wg_map_object *object);
/* The top left corner of an object's box before it is turned, in pixels from its anchor. */
wg_pair wg_object_corner(const wg_tiled_map *map, const wg_map_object *object);
/* The middle of the box round an object, in tiles. */
wg_pair wg_object_middle(const wg_tiled_map *map, const wg_map_layer *layer,
                         const wg_map_object *object);
/* The cells whose centres that box covers, or along a side where it covers none, those that hold
 * its middle; cut to the map, so perhaps none. */
wg_cell_box wg_object_cells(const wg_tiled_map *map, const wg_map_layer *layer,
                            const wg_map_object *object);
/* The cell that holds a place given in tiles; none if it is off the map. */
wg_cell_box wg_cell_at(const wg_tiled_map *map, wg_pair place);

/* Sets the cells whose centres a shape covers, and those that a line or a thin shape crosses. */
bool wg_fill_object(wg_context *context, const wg_tiled_map *map, const wg_map_layer *layer,
                    const wg_map_object *object, uint8_t *cells, uint8_t value);

#endif
