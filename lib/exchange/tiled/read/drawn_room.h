/* One room drawn in Tiled, made ready to be a piece of a kit. */
#ifndef WG_EXCHANGE_TILED_READ_DRAWN_ROOM_H
#define WG_EXCHANGE_TILED_READ_DRAWN_ROOM_H

#include "exchange/tiled/classes.h"
#include "exchange/tiled/read/import.h"
#include "exchange/tiled/shapes.h"

typedef struct wg_drawn_room {
    wg_tiled_map *map;
    const char *folder, *name;
    uint8_t *glyphs;
    wg_cell_box box;   /* round its tiles */
    size_t first_byte; /* of its text, among that of the pieces */
} wg_drawn_room;

/* Finds the glyphs and the box, and gives the map as art: without its sockets and slots, and with
 * its objects placed from the box's corner. */
bool wg_room_open(wg_context *context, const wg_tiled_import_params *params, wg_map_legend *legend,
                  wg_drawn_room *piece, wg_tiled_map *art);
/* 0 for an empty cell, or one off the map. */
uint8_t wg_room_glyph(const wg_drawn_room *piece, int x, int y);
bool wg_is_socket(const wg_tiled_map *map, const wg_map_layer *layer, const wg_map_object *object);
bool wg_is_slot(const wg_tiled_map *map, const wg_map_layer *layer, const wg_map_object *object);

#endif
