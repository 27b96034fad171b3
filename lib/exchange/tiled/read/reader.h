/* What the parts of the map reader share. */
#ifndef WG_EXCHANGE_TILED_READ_READER_H
#define WG_EXCHANGE_TILED_READ_READER_H

#include "exchange/tiled/read/document.h"
#include "exchange/tiled/read/read.h"

#define WG_FARTHEST 1e8 /* in pixels or tiles */

typedef struct wg_map_reader {
    wg_context *context;
    int largest_side;
    wg_tiled_map *map;
    const char *folder;
    json_t *files;      /* the trees of the files already read, by path */
    json_t *first_gids; /* of the tilesets among those */
    size_t cells;       /* in all the layers so far */
    int left, top;      /* of an infinite map, in tiles */
} wg_map_reader;

/* The tree of a tileset or template that the map names. The reader owns it. */
const json_t *wg_read_named_file(wg_map_reader *reader, const char *path);
bool wg_read_tilesets(wg_map_reader *reader, const json_t *tree);
/* Adds one, whose gids start at `first` and stay below `limit`. */
bool wg_read_tileset(wg_map_reader *reader, const json_t *tree, uint32_t first, uint32_t limit);
/* The first gid of the tileset in a file, which is added if the map lacks it; 0 on failure. */
uint32_t wg_first_gid_of(wg_map_reader *reader, const char *path);
/* `corner` is that of an infinite map's tiles, in pixels. */
bool wg_read_objects(wg_map_reader *reader, const json_t *tree, wg_pair corner,
                     wg_map_layer *layer);

#endif
