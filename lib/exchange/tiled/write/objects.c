/* The rows of tables as objects (see exchange/tiled/rows.h). */
#include "base/maths.h"
#include "exchange/cells.h"
#include "exchange/tiled/rows.h"
#include "exchange/tiled/write/draft.h"

#include <string.h>

static bool is_place(const wg_column *column)
{
    return column->type <= WG_I32 && (!strcmp(column->name, "x") || !strcmp(column->name, "y"));
}

static bool says_row(const wg_tiled_map *map, const wg_map_object *object, const wg_table *table,
                     size_t row)
{
    for (size_t i = 0; i < table->column_count; i++) {
        const wg_column *column = &table->columns[i];
        char buffer[WG_NUMBER_SIZE];
        const char *text = wg_object_cell(map, object, table, column->name);
        if (!is_place(column) &&
            (text ? strcmp(text, wg_cell_text(table->world, column, row, buffer)) != 0
                  : wg_cell_number(column, row) != 0))
            return false;
    }
    return true;
}

static uint64_t place_key(double x, double y)
{
    return (uint64_t)(uint32_t)(int32_t)y << 32 | (uint32_t)(int32_t)x;
}

/* A designer's object stands for a row while it still says all that the row does. Any other of the
 * table's class is marked as mere art. Gives the rows that have an object. */
static uint8_t *match_objects(wg_map_draft *draft, const wg_row_table *kind, const wg_table *table)
{
    wg_context *context = draft->context;
    wg_tiled_map *map = &draft->map;
    size_t rows = table ? table->rows : 0;
    uint8_t *matched = WG_NEW(context, uint8_t, rows);
    uint32_t *next = WG_NEW(context, uint32_t, rows);
    wg_map first_at = {0};
    for (size_t row = rows; next && kind->shape == WG_ROW_POINT && row-- > 0;) {
        uint64_t key = place_key(wg_row_number(table, "x", row), wg_row_number(table, "y", row));
        next[row] = wg_map_get(&first_at, key);
        wg_map_put(context, &first_at, key, (uint32_t)row);
    }
    for (size_t i = 0; matched && next && i < map->layers.count; i++) {
        const wg_map_layer *layer = &map->layers.items[i];
        for (size_t j = 0; j < layer->objects.count; j++) {
            wg_map_object *object = &layer->objects.items[j];
            if (!wg_is_row(layer, object, kind))
                continue;
            wg_cell_box box = wg_cell_at(map, wg_object_middle(map, layer, object));
            uint32_t row = wg_map_get(&first_at, place_key(box.left, box.top));
            while (row != WG_NONE && (matched[row] || !says_row(map, object, table, row)))
                row = next[row];
            if (row != WG_NONE)
                matched[row] = true;
            else if (wg_unshare_details(context, &object->details))
                wg_set_property(context, &object->details, WG_TILED_IS_ROW, "bool", "false");
        }
    }
    return wg_failed(context) ? NULL : matched;
}

static const char *cell_copy(wg_context *context, const wg_table *table, const wg_column *column,
                             size_t row)
{
    char buffer[WG_NUMBER_SIZE];
    const char *text = wg_cell_text(table->world, column, row, buffer);
    return text == buffer ? wg_copy_text(context, text) : text;
}

static bool describe_row(wg_context *context, const wg_row_table *kind, const wg_table *table,
                         size_t row, wg_map_object *object)
{
    for (const char *const *name = wg_label_columns; *name && !*object->name; name++) {
        const wg_column *column = wg_column_find(table, *name);
        object->name = column ? cell_copy(context, table, column, row) : "";
        if (!object->name)
            return false;
    }
    for (size_t i = 0; i < table->column_count; i++) {
        const wg_column *column = &table->columns[i];
        if (kind->shape == WG_ROW_POINT && is_place(column))
            continue;
        bool is_int = column->type <= WG_I32 && wg_cell_number(column, row) <= INT32_MAX;
        const char *type = is_int ? "int" : column->type == WG_FIX ? "float" : "string";
        wg_property property = {column->name, type, cell_copy(context, table, column, row)};
        if (!property.value || !WG_PUSH(context, object->details.properties, property))
            return false;
    }
    return true;
}

/* In tiles. False for a region that has no cells on this floor. */
static bool place_row(const wg_table *table, size_t row, const wg_cell_box *regions,
                      wg_map_object *object)
{
    if (regions) {
        wg_cell_box box = regions[row];
        object->anchor = (wg_pair){box.left, box.top};
        object->size = (wg_pair){box.right - box.left, box.bottom - box.top};
        return box.right > 0;
    }
    if (wg_column_find(table, "left")) {
        object->anchor.x = wg_row_number(table, "left", row);
        object->anchor.y = wg_row_number(table, "top", row);
        object->size.x = wg_row_number(table, "width", row);
        object->size.y = wg_row_number(table, "height", row);
    } else {
        object->anchor.x = floor(wg_row_number(table, "x", row)) + 0.5;
        object->anchor.y = floor(wg_row_number(table, "y", row)) + 0.5;
    }
    return true;
}

/* The art has the table's layer if the user put other objects in it. */
static wg_map_layer *layer_for(wg_map_draft *draft, const wg_row_table *kind)
{
    wg_context *context = draft->context;
    for (size_t i = 0; i < draft->map.layers.count; i++) {
        wg_map_layer *layer = &draft->map.layers.items[i];
        if (layer->kind == WG_OBJECT_LAYER && wg_table_of_layer(layer) == kind)
            return layer;
    }
    wg_map_layer layer = {kind->layer, WG_OBJECT_LAYER, 1};
    wg_fields *fields = &layer.details.fields;
    wg_add_field(context, fields, "color", WG_DETAIL_TEXT, kind->colour);
    wg_add_field(context, fields, "draworder", WG_DETAIL_TEXT, "index");
    if (kind->hidden)
        wg_add_field(context, fields, "visible", WG_DETAIL_TRUTH, "false");
    wg_set_property(context, &layer.details, WG_TILED_TABLE, "string", kind->name);
    return wg_failed(context) ? NULL : wg_map_add_layer(context, &draft->map, layer);
}

static bool add_table(wg_map_draft *draft, const wg_row_table *kind)
{
    wg_context *context = draft->context;
    const wg_table *table = wg_table_find(draft->world, kind->name);
    const uint8_t *matched = match_objects(draft, kind, table);
    const uint32_t *cells = wg_layer(draft->world, kind->name, WG_U32);
    bool is_region = kind->shape == WG_ROW_REGION;
    if (!matched || !table || (is_region && !cells))
        return matched;
    const wg_cell_box *regions = is_region ? wg_region_boxes(context, table, cells) : NULL;
    wg_map_layer *layer = layer_for(draft, kind);
    wg_fields point = {0};
    if (!layer || !wg_add_field(context, &point, "point", WG_DETAIL_TRUTH, "true"))
        return false;
    wg_pair origin = wg_layer_origin(&draft->map, layer);
    wg_pair cell = {draft->map.tile_width, draft->map.tile_height};
    for (size_t row = 0; row < table->rows && wg_keep_going(context, row); row++) {
        wg_map_object object = {"", kind->name};
        if (matched[row] || !place_row(table, row, regions, &object))
            continue;
        if (object.size.x == 0)
            object.details.fields = point;
        object.anchor =
            (wg_pair){object.anchor.x * cell.x - origin.x, object.anchor.y * cell.y - origin.y};
        object.size = (wg_pair){object.size.x * cell.x, object.size.y * cell.y};
        if (!describe_row(context, kind, table, row, &object) ||
            !WG_PUSH(context, layer->objects, object))
            return false;
    }
    return !wg_failed(context);
}

bool wg_add_row_objects(wg_map_draft *draft)
{
    for (const wg_row_table *kind = wg_row_tables; kind->name; kind++)
        if (!add_table(draft, kind))
            return false;
    return true;
}
