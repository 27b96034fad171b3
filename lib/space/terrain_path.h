/* Cheap ways over a terrain, and smooth lines along them. */
#ifndef WG_SPACE_TERRAIN_PATH_H
#define WG_SPACE_TERRAIN_PATH_H

#include "base/sort.h"
#include "space/terrain_points.h"

typedef WG_ARRAY(uint32_t) wg_cell_path;
typedef WG_ARRAY(wg_vec3) wg_line;

/* A step costs its length times the mean toll of its two cells. A cell of toll 0 is
 * closed, and no step passes its corners. */
typedef struct wg_path_search {
    const wg_terrain *terrain;
    const uint8_t *toll;
    float *cost;    /* from the source, for a cell that has been reached */
    uint32_t *from; /* the cell before, or its own number at a source */
    uint8_t *state;
    wg_cell_path reached;
    wg_heap open;
} wg_path_search;

/* Its memory is scratch, and may grow in any later call. */
bool wg_path_search_open(wg_context *context, const wg_terrain *terrain, const uint8_t *toll,
                         wg_path_search *search);

/* Appends the cells from `goal` back to `source`, or nothing if there is no way. The search
 * expects to pay `usual_toll`: the way is the cheapest where no toll is lower than that. */
bool wg_find_path(wg_context *context, wg_path_search *search, uint32_t source, uint32_t goal,
                  float usual_toll, wg_cell_path *path);

/* Finds every cell's cheapest way from any of the sources. `owner` gets that source's place in
 * the list, or WG_NONE. Of sources in one cell, the first owns it. */
bool wg_spread_paths(wg_context *context, wg_path_search *search, const uint32_t *sources,
                     size_t count, uint32_t *owner);

/* Appends the cells from a reached one back to its source. */
bool wg_trace_path(wg_context *context, const wg_path_search *search, uint32_t cell,
                   wg_cell_path *path);

/* Replaces `line` with a smooth one from the centre of the path's first cell to that of its last,
 * all of whose arcs keep to open cells. Bends up to `reach` cells long are straightened where
 * that costs no more. */
bool wg_smooth_path(wg_context *context, const wg_terrain *terrain, const uint8_t *toll,
                    const wg_cell_path *path, size_t reach, wg_line *line);

#endif
