/* The level that a map of our own writing records (see exchange/tiled/record.h). */
#ifndef WG_EXCHANGE_TILED_READ_RESTORE_H
#define WG_EXCHANGE_TILED_READ_RESTORE_H

#include "exchange/tiled/classes.h"
#include "exchange/tiled/record.h"

typedef struct wg_record {
    wg_world *world;      /* as it was written, but for its objects' rows; the caller's to free */
    wg_details details;   /* of the map, before the record was taken out of them */
    wg_shift shift;       /* by which a resize has moved it */
    uint32_t *first_gids; /* that the map's tilesets had; 0 for one that is new */
    wg_map known;         /* the glyphs that gids stand for now */
    bool art_edited, dressing_edited;
} wg_record;

/* Takes the record out of the map. Gives the world the recorded seed, if its own is 0, and the
 * settings, tables and layers, and fills in the legend. */
bool wg_restore_world(wg_context *context, wg_tiled_map *map, int largest_side, wg_world *world,
                      wg_map_legend *legend, wg_record *record);
/* Mends the cells that the map lists as exceptions. */
bool wg_restore_exceptions(wg_context *context, const wg_tiled_map *map, const wg_record *record,
                           const wg_map_legend *legend, uint8_t *glyphs);
/* Where a cell of the map was when it was written; SIZE_MAX if it is new. */
size_t wg_recorded_cell(const wg_record *record, int x, int y);

/* Finds the cells whose generated tiles can be laid afresh, since nobody has dressed them by hand,
 * and takes those tiles out of the map. Sets *by_hand if any others are left. */
uint8_t *wg_undress(wg_context *context, wg_tiled_map *map, const wg_record *record,
                    const uint8_t *glyphs, bool *by_hand);

/* Gives the world's tables the rows that the map's objects stand for. */
bool wg_read_rows(wg_context *context, const wg_tiled_map *map, wg_world *world);

#endif
