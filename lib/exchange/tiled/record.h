/* What a map that we write records, so that it reads back to the same level, also after editing.
 *
 * Tiles give the layer `tile`, and objects give the rows of some tables (see rows.h). The rest of
 * the world travels in properties. */
#ifndef WG_EXCHANGE_TILED_RECORD_H
#define WG_EXCHANGE_TILED_RECORD_H

#include "exchange/tiled/map.h"

/* Of the map: the settings that a game may want, beside the seed. */
#define WG_TILED_SETTINGS "kit", "node", "place", "travel"
/* The world as a text stream, without its layers or the rows that objects give. */
#define WG_TILED_WORLD "wgen.world"
/* Its layers, a line each: name, type, and runs of VALUE or VALUE*COUNT. Text is encoded as in the
 * stream, and always has its count. `tile` has runs only in a map with generated tiles. */
#define WG_TILED_LAYERS "wgen.layers"
/* Words GID:CODE: the glyph that a tile stands for, where the map does not say so. Gid 0 is an
 * empty cell. */
#define WG_TILED_GLYPHS "wgen.glyphs"
/* Words CELL:GID:CODE:CLASS, for cells that would still read as another glyph, of that class. Each
 * holds while the cell's topmost tile is GID and it reads so. */
#define WG_TILED_EXCEPTIONS "wgen.exceptions"
/* The text of wg_map_digests, by which the reader tells what has been edited. */
#define WG_TILED_ART_DIGEST "wgen.art"
#define WG_TILED_DRESSING_DIGEST "wgen.dressing"

/* Of a tileset: its first gid when the map was written, since Tiled numbers them afresh. */
#define WG_TILED_FIRST_GID "wgen.firstgid"
/* Of a layer of generated tiles: its first name. All but WG_PLAIN_LAYER are dressing. */
#define WG_TILED_GENERATED "wgen.generated"
#define WG_PLAIN_LAYER "tiles"
/* The class of the one object that covers the map as it was written, and so shows how far a
 * resize has moved it; and the name of its layer. */
#define WG_TILED_BOUNDS "bounds"

/* Digests that a map keeps when Tiled only saves it again. Neither takes in the record itself. */
typedef struct wg_map_digests {
    const char *art;      /* all but the generated layers' cells and the objects that are rows */
    const char *dressing; /* those cells, but for the plain layer's */
} wg_map_digests;

bool wg_digest_map(wg_context *context, const wg_tiled_map *map, wg_map_digests *digests);
/* Gives a map's details lists of their own, without the properties that the record takes. */
bool wg_drop_record(wg_context *context, wg_details *details);
/* NULL if the map has no such generated layer. */
wg_map_layer *wg_generated_layer(const wg_tiled_map *map, const char *name);

#endif
