/* The tables in which a level or a kit carries a designer's own art; see wgen-tiled(7).
 *
 * A stack is what one cell shows: a gid for each layer of art, parted by commas. Stacks count from
 * 1, in the order of their rows. An imported level has a u32 layer `art` of stacks; a kit has table
 * `art`, with the stacks of each row of each piece, parted by commas. Objects of no piece belong to
 * the level. The columns in a _MORE list follow the others, and a stream may lack them, as it may
 * lack art_field. */
#ifndef WG_EXCHANGE_TILED_ART_H
#define WG_EXCHANGE_TILED_ART_H

#define WG_ART_GRID_SCHEMA "width:u32 height:u32"
#define WG_ART_LAYER_SCHEMA "name:str opacity:fix objects:u8"
#define WG_ART_LAYER_MORE " type:str depth:u32 offsetx:fix offsety:fix"
#define WG_ART_STACK_SCHEMA "glyph:str uses:u32 gids:str"
#define WG_ART_STACK_MORE " generated:u8"
#define WG_ART_SCHEMA "piece:str row:u32 stacks:str"
#define WG_ART_OBJECT_SCHEMA                                                                       \
    "piece:str layer:u32 name:str class:str gid:u32 left:fix bottom:fix width:fix height:fix "     \
    "rotation:fix"
#define WG_ART_OBJECT_MORE " id:u32"
#define WG_ART_TILESET_SCHEMA                                                                      \
    "firstgid:u32 tilecount:u32 columns:u32 imagewidth:u32 imageheight:u32 tilewidth:u32 "         \
    "tileheight:u32 margin:u32 spacing:u32 offsetx:i32 offsety:i32 name:str image:str "            \
    "transparentcolor:str"
/* A tile's property has its gid, and one with no name is its class. Any other has gid 0. */
#define WG_ART_PROPERTY_SCHEMA "gid:u32 name:str type:str value:str"
#define WG_ART_PROPERTY_MORE " propertytype:str of:str item:u32"
#define WG_ART_FIELD_SCHEMA "of:str item:u32 depth:u8 name:str kind:str value:str"

/* What a property or a field is `of`. Its `item` is a tile's gid, or else a row of that table. */
typedef enum wg_art_owner {
    WG_OF_TILE,
    WG_OF_MAP,
    WG_OF_TILESET,
    WG_OF_LAYER,
    WG_OF_OBJECT,
    WG_OF_PROPERTY
} wg_art_owner;
#define WG_ART_OWNER_NAMES "tile", "map", "sheet", "layer", "object", "property"

/* The setting that holds the folder of an imported map, from which its art's paths start. */
#define WG_ART_FOLDER "art.folder"

#endif
