#include "exchange/tiled/rows.h"

#include "exchange/cells.h"
#include "world/level.h"

#include <string.h>

const wg_row_table wg_row_tables[] = {
    {"piece", "pieces", "#a0a0a4", WG_ROW_BOX, .hidden = true},
    {"building", "buildings", "#c08050", WG_ROW_REGION, .hidden = true, .walled = true},
    {"room", "rooms", "#55cc55", WG_ROW_REGION, .hidden = true},
    {"door", "doors", "#ff5577", WG_ROW_REGION},
    {"mark", "marks", "#ffaa00", WG_ROW_POINT, .schema = WG_MARK_SCHEMA},
    {"exit", "exits", "#00c8ff", WG_ROW_POINT, .schema = WG_EXIT_SCHEMA},
    {0},
};

const char *const wg_label_columns[] = {"name", "what", "slot", "to", "role", "kind", NULL};

const wg_row_table *wg_table_of_layer(const wg_map_layer *layer)
{
    const char *name = wg_property_of(&layer->details, WG_TILED_TABLE);
    for (const wg_row_table *table = wg_row_tables; name && table->name; table++)
        if (strcmp(name, table->name) == 0)
            return table;
    return NULL;
}

bool wg_is_row(const wg_map_layer *layer, const wg_map_object *object, const wg_row_table *table)
{
    return wg_same_word(object->class, table->name) &&
           !wg_property_of(&object->details, WG_TILED_IS_ROW) &&
           (table->schema || wg_table_of_layer(layer) == table);
}

bool wg_is_only_row(const wg_map_layer *layer, const wg_map_object *object)
{
    static const char *const plain_types[] = {"string", "int", "float", NULL};
    const wg_row_table *table = wg_table_of_layer(layer);
    if (!table || !wg_is_row(layer, object, table))
        return false;
    if (table->shape != WG_ROW_POINT)
        return true;
    for (size_t i = 0; i < object->details.properties.count; i++) {
        const wg_property *property = &object->details.properties.items[i];
        if (property->custom || wg_find_word(plain_types, property->type) < 0 ||
            !wg_is_name(property->name))
            return false;
    }
    return object->details.fields.count == 1 && *wg_field_text(object->details.fields, "point");
}

bool wg_holds_only_rows(const wg_map_layer *layer)
{
    if (layer->kind != WG_OBJECT_LAYER || !wg_table_of_layer(layer) ||
        layer->details.properties.count > 1)
        return false;
    for (size_t i = 0; i < layer->objects.count; i++)
        if (!wg_is_only_row(layer, &layer->objects.items[i]))
            return false;
    return true;
}

void wg_column_name_of(const char *property, char name[WG_NAME_SIZE])
{
    size_t length = 0;
    if (wg_lower(*property) < 'a' || wg_lower(*property) > 'z')
        name[length++] = 'p';
    for (; *property && length < WG_NAME_SIZE - 1; property++) {
        char letter = wg_lower(*property);
        name[length++] = strchr("abcdefghijklmnopqrstuvwxyz0123456789.-", letter) ? letter : '_';
    }
    name[length] = '\0';
}

static const wg_property *find_for_column(const wg_details *details, const char *column)
{
    for (size_t i = details->properties.count; i-- > 0;) {
        char name[WG_NAME_SIZE];
        wg_column_name_of(details->properties.items[i].name, name);
        if (strcmp(name, column) == 0)
            return &details->properties.items[i];
    }
    return NULL;
}

/* The property of an object, or else of its tile, that a column holds; NULL if there is none. */
static const wg_property *column_property(const wg_tiled_map *map, const wg_map_object *object,
                                          const char *column)
{
    const wg_property *own = find_for_column(&object->details, column);
    const wg_map_tile *tile = own ? NULL : wg_map_tile_of(map, object->gid);
    return tile ? find_for_column(&tile->details, column) : own;
}

const char *wg_column_text(const wg_tiled_map *map, const wg_map_object *object, const char *column)
{
    const wg_property *property = column_property(map, object, column);
    if (property)
        return property->value;
    return !strcmp(column, "slot") || !strcmp(column, "what") ? object->name : NULL;
}

bool wg_has_own_name(const wg_tiled_map *map, const wg_map_object *object, const wg_table *table)
{
    if (!*object->name)
        return false;
    for (const char *const *column = wg_label_columns; *column; column++) {
        const char *text = wg_column_text(map, object, *column);
        if (text && wg_column_find(table, *column) && strcmp(text, object->name) == 0)
            return false;
    }
    return true;
}

const char *wg_object_cell(const wg_tiled_map *map, const wg_map_object *object,
                           const wg_table *table, const char *column)
{
    const wg_property *property = column_property(map, object, column);
    bool is_name = strcmp(column, "name") == 0 && (!property || !*property->value);
    return is_name && wg_has_own_name(map, object, table) ? object->name
                                                          : wg_column_text(map, object, column);
}

double wg_row_number(const wg_table *table, const char *name, size_t row)
{
    const wg_column *column = wg_column_find(table, name);
    return column && !wg_is_text(column->type) ? wg_cell_number(column, row) : 0;
}

wg_cell_box *wg_region_boxes(wg_context *context, const wg_table *table, const uint32_t *layer)
{
    const uint32_t *ids = wg_cells(table, "id", WG_U32);
    wg_cell_box *boxes = WG_NEW(context, wg_cell_box, table->rows);
    wg_map row_of_id = {0};
    for (uint32_t row = 0; ids && row < table->rows; row++)
        wg_map_put(context, &row_of_id, ids[row], row);
    int width = table->world->space.columns;
    for (int cell = 0; boxes && layer && cell < (int)wg_cell_count(table->world); cell++) {
        uint32_t row = layer[cell] ? wg_map_get(&row_of_id, layer[cell]) : WG_NONE;
        if (row == WG_NONE)
            continue;
        int x = cell % width, y = cell / width;
        wg_cell_box box = boxes[row].right ? boxes[row] : (wg_cell_box){x, y};
        boxes[row] = (wg_cell_box){WG_MIN(box.left, x), box.top, WG_MAX(box.right, x + 1), y + 1};
    }
    return wg_failed(context) ? NULL : boxes;
}
