/* What the parts of the map reader share. */
#ifndef WG_EXCHANGE_TILED_READ_READER_H
#define WG_EXCHANGE_TILED_READ_READER_H

#include "exchange/tiled/read/document.h"
#include "exchange/tiled/read/map.h"

#define WG_FARTHEST 1e8 /* in pixels or tiles */

typedef struct wg_map_reader {
    wg_context *context;
    wg_map_reading reading;
    wg_tiled_map *map;
    const char *folder;
    json_t *files; /* the trees of the files already read, by path */
    size_t cells;  /* in all the layers so far */
    int left, top; /* of an infinite map, in tiles */
} wg_map_reader;

/* The tree of a tileset or template that the map names. The reader owns it. */
const json_t *wg_read_named_file(wg_map_reader *reader, const char *path);
bool wg_read_properties(wg_context *context, const json_t *holder, wg_properties *properties);
/* In scratch memory. Tiled has called the class "type", "class" and "type" again. */
const char *wg_read_class(wg_context *context, const json_t *holder);
bool wg_read_tilesets(wg_map_reader *reader, const json_t *tree);
/* `offset` is the layer's, in pixels. */
bool wg_read_objects(wg_map_reader *reader, const json_t *tree, wg_pair offset,
                     wg_map_layer *layer);

#endif
