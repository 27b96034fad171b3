/* A level's map while its tiles are laid, from generated art, the user's tileset or a designer's
 * rooms. */
#ifndef WG_EXCHANGE_TILED_WRITE_DRAFT_H
#define WG_EXCHANGE_TILED_WRITE_DRAFT_H

#include "exchange/tiled/classes.h"
#include "exchange/tiled/write/export.h"

typedef struct wg_map_draft {
    wg_context *context;
    const wg_world *world;
    const wg_tiled_params *params;
    const wg_output *output; /* NULL if only the gids are wanted */
    wg_tilemap level;
    size_t cells;
    wg_tiled_map map;
    bool lacks_image; /* and the user has been told */
} wg_map_draft;

/* Starts an empty map, with cells of the generated tiles' size. */
bool wg_map_draft_open(wg_context *context, const wg_world *world, const wg_tiled_params *params,
                       const wg_output *output, wg_map_draft *draft);

/* Adds an empty layer of tiles on top, and gives its cells. One that `dresses` has no say in what
 * they are to a player. */
uint32_t *wg_add_tile_layer(wg_map_draft *draft, const char *name, bool dresses);
/* Moves the topmost layer down to that place, into the group of the layer beneath it. */
bool wg_lower_layer(wg_map_draft *draft, size_t place);
/* Gives each tile the class that `classes` has for its gid, unless that is WG_UNCLASSED or the tile
 * states its own. */
bool wg_class_tiles(wg_map_draft *draft, const wg_map *classes);
/* Notes in such a map that a tile serves a class. One that serves two has none. */
bool wg_note_class(wg_context *context, wg_map *classes, uint32_t gid, wg_class tile_class);

/* The way from the map to a file that the process would open by `path`. */
const char *wg_path_from_map(const wg_map_draft *draft, const char *path);
/* The same for a path that starts from the first of `folders` in which it is found. The list ends
 * with NULL. A missing image draws a warning. */
const char *wg_find_from_map(wg_map_draft *draft, const char *const *folders, const char *path,
                             bool is_image);
/* The same for each path among the details. */
bool wg_find_detail_files(wg_map_draft *draft, const char *const *folders, wg_details *details);

/* The glyph at a cell, or beyond the border that of the nearest. */
static inline uint8_t wg_glyph_near(const wg_map_draft *draft, int x, int y)
{
    const wg_tilemap *level = &draft->level;
    return level
        ->tile[WG_CLAMP(y, 0, level->height - 1) * level->width + WG_CLAMP(x, 0, level->width - 1)];
}

/* The root of the draws that choose among variants. */
uint64_t wg_variant_seed(const wg_map_draft *draft);

/* The generated layers above the plain one, lowest first. */
enum { WG_DETAIL_LAYERS = 5, WG_THINGS_LAYER = 5, WG_ROOFS_LAYER, WG_DRESSING_LAYERS };
extern const char *const wg_dressing_names[WG_DRESSING_LAYERS + 1];

/* Lays generated tiles on the cells that are `wanted`, or on all if that is NULL. */
bool wg_lay_generated(wg_map_draft *draft, const uint8_t *wanted);
/* Gives the generated layers of a level, with gids from 1, and writes no image. */
bool wg_dress_level(wg_context *context, const wg_world *world, wg_tiled_map *map);
bool wg_lay_by_rules(wg_map_draft *draft);
bool wg_lay_by_terrains(wg_map_draft *draft);
bool wg_has_art(const wg_world *world);
bool wg_lay_art(wg_map_draft *draft);

/* Adds an object for each row of the tables in exchange/tiled/rows.h. */
bool wg_add_row_objects(wg_map_draft *draft);
/* Adds all else that reading the level back takes (see exchange/tiled/record.h). */
bool wg_add_record(wg_map_draft *draft);
bool wg_put_map(wg_sink *sink, const wg_tiled_map *map);

#endif
