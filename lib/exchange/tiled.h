/* Levels as Tiled's maps, and what the reader and the writer of those agree on.
 *
 * A map that we write can be read back to the same level, also after editing. Tiles give the
 * layer `tile` through their properties, and objects give the rows of WG_TILED_TABLES. The rest
 * of the world travels in the map's properties. */
#ifndef WG_EXCHANGE_TILED_H
#define WG_EXCHANGE_TILED_H

#include "base/sink.h"
#include "base/source.h"
#include "world/world.h"

/* The top bits of a gid. Tiled flips a tile about its diagonal first, then across, then down. */
#define WG_GID_ACROSS UINT32_C(0x80000000)
#define WG_GID_DOWN UINT32_C(0x40000000)
#define WG_GID_DIAGONAL UINT32_C(0x20000000)
#define WG_GID_TILE UINT32_C(0x0fffffff)

/* The same tile, a further quarter turn clockwise. */
static inline uint32_t wg_gid_turn(uint32_t gid)
{
    return (gid & WG_GID_TILE) | (gid & WG_GID_DOWN ? 0 : WG_GID_ACROSS) |
           (gid & WG_GID_ACROSS ? WG_GID_DOWN : 0) | (~gid & WG_GID_DIAGONAL);
}

/* Tables whose rows are objects, of the class that the table's name gives. */
#define WG_TILED_TABLES "piece", "mark", "exit"

/* The world as a text stream, without its layers or the rows of those tables. */
#define WG_TILED_WORLD "wgen.world"
/* Its layers, a line each: name, type, and runs of VALUE or VALUE*COUNT. `tile` has no runs, nor
 * has art that the map itself shows. */
#define WG_TILED_LAYERS "wgen.layers"
/* Words CELL:GID:CODE, for cells whose glyph is not the one that their tiles' properties give.
 * Each holds while the cell's topmost tile is still GID. */
#define WG_TILED_EXCEPTIONS "wgen.exceptions"

/* Beside layers of art, this glyph layer says which tiles they show. */
#define WG_DRAWN_LAYER "drawn"
/* `set art.NAME.opacity` */
#define WG_OPACITY_SUFFIX ".opacity"

/* The files of the user that a map names. Paths are as the process would open them. */
typedef bool wg_file_loader(wg_context *context, const char *path, wg_source *source);

#endif
