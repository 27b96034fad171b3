/* The tiles of a map, as laid from generated art, the user's tileset or a designer's rooms. */
#ifndef WG_EXCHANGE_TILED_WRITE_PLAN_H
#define WG_EXCHANGE_TILED_WRITE_PLAN_H

#include "exchange/tiled/write/export.h"
#include "world/tilemap.h"

enum { WG_GLYPH_LIMIT = 128 };

/* In pixels, turned about its bottom left corner. */
typedef struct wg_tile_object {
    const char *name, *class;
    uint32_t gid;
    double left, bottom, width, height, rotation;
} wg_tile_object;

typedef struct wg_plan_layer {
    const char *name;
    wg_fix opacity;
    uint32_t *gids; /* NULL in a layer of objects */
    WG_ARRAY(wg_tile_object) objects;
} wg_plan_layer;

/* One with no name gives the tile's class. */
typedef struct wg_tile_property {
    uint32_t gid;
    wg_property property;
} wg_tile_property;

typedef struct wg_plan {
    wg_context *context;
    const wg_world *world;
    const wg_tiled_params *params;
    const wg_tiled_place *place;
    wg_tilemap map;
    size_t cells;
    int tile_width, tile_height;
    WG_ARRAY(wg_plan_layer) layers; /* lowest first */
    WG_ARRAY(wg_map_sheet) sheets;  /* in order of gid */
    WG_ARRAY(wg_tile_property) properties;
    const uint32_t *generated; /* the layer of generated tiles that stand for glyphs, or NULL */
} wg_plan;

/* Adds an empty layer of tiles on top, and gives its cells. */
uint32_t *wg_plan_add_layer(wg_plan *plan, const char *name, wg_fix opacity);
/* The first gid that no sheet has. */
uint32_t wg_plan_next_gid(const wg_plan *plan);
/* The way from the map to a file that the process would open by `path`. */
const char *wg_plan_path(const wg_plan *plan, const char *path);
/* The glyph at a cell, or beyond the border that of the nearest. */
uint8_t wg_plan_glyph(const wg_plan *plan, int x, int y);
/* The root of the draws that choose among variants. */
uint64_t wg_plan_seed(const wg_plan *plan);

/* Adds layers of generated tiles on the cells that are `wanted`, or on all if that is NULL. */
bool wg_lay_generated(wg_plan *plan, const uint8_t *wanted);
bool wg_lay_mapped(wg_plan *plan);
bool wg_has_art(const wg_world *world);
bool wg_lay_art(wg_plan *plan);

/* Writes the map's properties: all that reading the level back takes. */
bool wg_put_record(wg_sink *sink, const wg_plan *plan);

#endif
