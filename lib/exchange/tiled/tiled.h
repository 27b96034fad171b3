/* Levels as Tiled's maps, and what the reader and the writer of those agree on.
 *
 * A map that we write can be read back to the same level, also after editing. Tiles give the
 * layer `tile`, and objects give the rows of WG_TILED_TABLES. The rest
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

typedef struct wg_property {
    const char *name, *type, *value;
} wg_property;

/* One image. A collection of images is a sheet for each. */
typedef struct wg_map_sheet {
    const char *name, *transparent;
    const char *image; /* its path from the map's folder */
    uint32_t first, count, columns;
    uint32_t image_width, image_height, tile_width, tile_height, margin, spacing; /* pixels */
    int32_t offset_x, offset_y;                                                   /* likewise */
} wg_map_sheet;

static inline uint32_t wg_tiles_along(const wg_map_sheet *sheet, uint32_t image, uint32_t tile)
{
    if (tile == 0 || image < sheet->margin)
        return 0;
    return (image - sheet->margin + sheet->spacing) / (tile + sheet->spacing);
}

/* How many gids a sheet takes. Old maps may give no size for an image, and so no count. */
static inline uint32_t wg_sheet_gids(const wg_map_sheet *sheet)
{
    return sheet->count ? sheet->count : UINT16_MAX;
}

/* Tables whose rows are objects, of the class that the table's name gives. */
#define WG_TILED_TABLES "piece", "mark", "exit"

/* The world as a text stream, without its layers or the rows of those tables. */
#define WG_TILED_WORLD "wgen.world"
/* Its layers, a line each: name, type, and runs of VALUE or VALUE*COUNT. `tile` has no runs.
 * Text is encoded as in the stream, and always has its count. */
#define WG_TILED_LAYERS "wgen.layers"
/* Words GID:CODE: the glyph that a tile stands for. Gid 0 is an empty cell. */
#define WG_TILED_GLYPHS "wgen.glyphs"
/* Words CELL:GID:CODE, for cells whose glyph is not the one that their topmost tile stands for.
 * Each holds while that tile is still GID. */
#define WG_TILED_EXCEPTIONS "wgen.exceptions"

/* A designer's own art, from wgen-import. A stack is what one cell shows: a gid for each layer of
 * art, parted by commas. Stacks count from 1, in the order of their rows. An imported level has a
 * u32 layer `art` of stacks; a kit has table `art`, with the stacks of each row of each piece,
 * parted by commas. Objects are tile objects, in pixels; those of no piece belong to the level. */
#define WG_ART_GRID_SCHEMA "width:u32 height:u32"
#define WG_ART_LAYER_SCHEMA "name:str opacity:fix objects:u8"
#define WG_ART_STACK_SCHEMA "glyph:str uses:u32 gids:str"
#define WG_ART_SCHEMA "piece:str row:u32 stacks:str"
#define WG_ART_OBJECT_SCHEMA                                                                       \
    "piece:str layer:u32 name:str class:str gid:u32 left:fix bottom:fix width:fix height:fix "     \
    "rotation:fix"
#define WG_ART_PROPERTY_SCHEMA "gid:u32 name:str type:str value:str"
#define WG_ART_SHEET_SCHEMA                                                                        \
    "firstgid:u32 tilecount:u32 columns:u32 imagewidth:u32 imageheight:u32 tilewidth:u32 "         \
    "tileheight:u32 margin:u32 spacing:u32 offsetx:i32 offsety:i32 name:str image:str "            \
    "transparentcolor:str"
enum { WG_MOST_ART_LAYERS = 64 };

/* The files of the user that a map names. Paths are as the process would open them. */
typedef bool wg_file_loader(wg_context *context, const char *path, wg_source *source);

#endif
