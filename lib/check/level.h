/* The checks of assembled levels, which level_family.c and tilemap_family.c list. */
#ifndef WG_CHECK_LEVEL_H
#define WG_CHECK_LEVEL_H

#include "check/check.h"
#include "world/network.h"
#include "world/tilemap.h"

/* A level's tiles, and its pieces by their zones. */
typedef struct wg_level_view {
    const wg_world *world;
    wg_tilemap map;
    const wg_table *pieces;
    const uint32_t *id, *structure;
    wg_id_index index;
} wg_level_view;

bool wg_level_view_open(wg_context *context, const wg_world *world, wg_level_view *level);
/* A column of one of wgen-tiles' tables, or NULL and an error. */
const void *wg_level_cells(wg_context *context, const wg_world *world, const char *table,
                           const char *column, wg_type type);

/* The rows of a table of whole tiles, such as `mark`, all of which are on the grid. */
typedef struct wg_level_spots {
    size_t count;
    const int32_t *x, *y;
} wg_level_spots;
bool wg_level_spots_open(wg_context *context, const wg_world *world, const char *table,
                         wg_level_spots *spots);

bool wg_verify_overlap(wg_context *context, const wg_subject *subject);
bool wg_verify_bounds(wg_context *context, const wg_subject *subject);
bool wg_verify_structure_spacing(wg_context *context, const wg_subject *subject);
bool wg_verify_joints(wg_context *context, const wg_subject *subject);
bool wg_verify_exits(wg_context *context, const wg_subject *subject);
bool wg_verify_neighbours(wg_context *context, const wg_subject *subject);
bool wg_verify_closed(wg_context *context, const wg_subject *subject);
bool wg_verify_gates_shut(wg_context *context, const wg_subject *subject);
bool wg_verify_entrance(wg_context *context, const wg_subject *subject);
bool wg_verify_descent(wg_context *context, const wg_subject *subject);
bool wg_verify_boss_distance(wg_context *context, const wg_subject *subject);
bool wg_verify_bridges(wg_context *context, const wg_subject *subject);
bool wg_verify_waterways(wg_context *context, const wg_subject *subject);

/* The row of the level's node in the overworld before it, or WG_NONE. */
uint32_t wg_level_node_row(const wg_subject *subject);

#endif
