/* The tables whose rows are objects in a map, of the class that the table's name gives. */
#ifndef WG_EXCHANGE_TILED_ROWS_H
#define WG_EXCHANGE_TILED_ROWS_H

#include "exchange/tiled/shapes.h"
#include "world/world.h"

/* Of a layer that we write for a table: the table's name. */
#define WG_TILED_TABLE "wgen.table"
/* Of a designer's object that has a table's class but is no row of it: false. */
#define WG_TILED_IS_ROW "wgen.row"

typedef enum wg_row_shape {
    WG_ROW_POINT, /* in the middle of the tile at x, y */
    WG_ROW_BOX,   /* of left, top, width and height */
    WG_ROW_REGION /* the box round the cells that hold its id, in the layer of the table's name */
} wg_row_shape;

typedef struct wg_row_table {
    const char *name, *layer, *colour;
    wg_row_shape shape;
    bool hidden;
    bool walled;        /* a region that has its walls too, not only its passable cells */
    const char *schema; /* if anyone's map may start the table; else NULL */
} wg_row_table;

/* In the order of their layers. The last is zeroed. */
extern const wg_row_table wg_row_tables[];

/* The table for which we wrote a layer, or NULL. */
const wg_row_table *wg_table_of_layer(const wg_map_layer *layer);
/* Whether an object stands for a row of that table. */
bool wg_is_row(const wg_map_layer *layer, const wg_map_object *object, const wg_row_table *table);
/* Whether there is no more to an object than its row holds, or to a layer than such objects. The
 * rest is art. */
bool wg_is_only_row(const wg_map_layer *layer, const wg_map_object *object);
bool wg_holds_only_rows(const wg_map_layer *layer);

/* The column that holds a property. */
void wg_column_name_of(const char *property, char name[WG_NAME_SIZE]);
/* What an object gives a column other than its place, or NULL: a property, or else its name. */
const char *wg_column_text(const wg_tiled_map *map, const wg_map_object *object,
                           const char *column);
/* Whether the object has a name that none of the table's columns holds. */
bool wg_has_own_name(const wg_tiled_map *map, const wg_map_object *object, const wg_table *table);
/* As wg_column_text(), but such a name goes to the column `name`. */
const char *wg_object_cell(const wg_tiled_map *map, const wg_map_object *object,
                           const wg_table *table, const char *column);
/* 0 if the table has no such column of numbers. */
double wg_row_number(const wg_table *table, const char *name, size_t row);
/* The columns that may give an object its name, the likeliest first. Ends with NULL. */
extern const char *const wg_label_columns[];

/* For each row of a region's table, the box round its cells, which is empty if it has none. */
wg_cell_box *wg_region_boxes(wg_context *context, const wg_table *table, const uint32_t *layer);

#endif
