/* Objects as the rows of tables (see exchange/tiled/rows.h). */
#include "base/maths.h"
#include "exchange/tiled/read/restore.h"
#include "exchange/tiled/rows.h"
#include "world/cell.h"

#include <string.h>

typedef struct found_object {
    const wg_map_layer *layer;
    const wg_map_object *object;
} found_object;

typedef struct row_reader {
    wg_context *context;
    const wg_tiled_map *map;
    const wg_row_table *kind;
    wg_table *table;
    WG_ARRAY(found_object) found;
    size_t first_new_column;
} row_reader;

static bool find_objects(row_reader *reader)
{
    for (size_t i = 0; i < reader->map->layers.count; i++) {
        const wg_map_layer *layer = &reader->map->layers.items[i];
        for (size_t j = 0; j < layer->objects.count; j++)
            if (wg_is_row(layer, &layer->objects.items[j], reader->kind) &&
                !WG_PUSH(reader->context, reader->found,
                         (found_object){layer, &layer->objects.items[j]}))
                return false;
    }
    return true;
}

/* The narrowest of i32, fix and str that holds the value as it is. */
static wg_type type_for(const wg_property *property)
{
    int whole;
    wg_fix real;
    char back[WG_NUMBER_SIZE];
    bool is_float = strcmp(property->type, "float") == 0;
    if (!is_float && strcmp(property->type, "int") != 0 && strcmp(property->type, "object") != 0)
        return WG_STR;
    if (!is_float && wg_parse_int(property->value, INT32_MIN, INT32_MAX, &whole))
        return WG_I32;
    return wg_parse_fix(property->value, &real) && wg_format_fix(back, real) &&
                   strcmp(back, property->value) == 0
               ? WG_FIX
               : WG_STR;
}

/* A column that the table had keeps its type, and a new one widens to hold every value. */
static bool add_columns(row_reader *reader, const wg_details *details)
{
    for (size_t i = 0; i < details->properties.count; i++) {
        const wg_property *property = &details->properties.items[i];
        char name[WG_NAME_SIZE];
        wg_column_name_of(property->name, name);
        const wg_column *column = wg_column_find(reader->table, name);
        wg_type type = type_for(property);
        bool widens = column && column >= reader->table->columns + reader->first_new_column &&
                      column->type < type;
        if ((!column || widens) && strcmp(property->type, "class") != 0 &&
            !wg_column_new(reader->context, reader->table, name, type))
            return false;
    }
    return true;
}

static bool find_columns(row_reader *reader)
{
    reader->first_new_column = reader->table->column_count;
    for (size_t i = 0; i < reader->found.count; i++) {
        const wg_map_object *object = reader->found.items[i].object;
        const wg_map_tile *tile = wg_map_tile_of(reader->map, object->gid);
        if ((tile && !add_columns(reader, &tile->details)) ||
            !add_columns(reader, &object->details))
            return false;
        if (!wg_column_find(reader->table, "name") &&
            wg_has_own_name(reader->map, object, reader->table) &&
            !wg_column_new(reader->context, reader->table, "name", WG_STR))
            return false;
    }
    return true;
}

static bool set_cell(row_reader *reader, const wg_map_object *object, size_t row, const char *name,
                     const char *text)
{
    const wg_column *column = wg_column_find(reader->table, name);
    return !column || !text ||
           wg_cell_from_text(reader->context, reader->table->world, column, row, text) ||
           wg_fail(reader->context, "the %s with id %u has \"%.40s\" for %s, which must be a %s",
                   reader->kind->name, object->id, text, name, wg_type_names[column->type]);
}

static bool set_number(row_reader *reader, const wg_map_object *object, size_t row,
                       const char *name, double value)
{
    char text[WG_NUMBER_SIZE];
    wg_format_fix(text, wg_fix_from_double(value));
    return set_cell(reader, object, row, name, text);
}

static bool set_columns(row_reader *reader, const wg_map_object *object, size_t row)
{
    const wg_table *table = reader->table;
    for (size_t i = 0; i < table->column_count; i++) {
        const char *name = table->columns[i].name;
        if (!set_cell(reader, object, row, name, wg_object_cell(reader->map, object, table, name)))
            return false;
    }
    return true;
}

/* A column of finer places than tiles is a property too, which holds while it is in that tile. */
static bool read_point(row_reader *reader, found_object found, size_t row)
{
    const wg_tiled_map *map = reader->map;
    wg_cell_box box = wg_cell_at(map, wg_object_middle(map, found.layer, found.object));
    if (box.left == box.right || box.top == box.bottom)
        return wg_fail(reader->context, "the %s with id %u is off the map; move it or delete it",
                       reader->kind->name, found.object->id);
    return (floor(wg_row_number(reader->table, "x", row)) == box.left ||
            set_number(reader, found.object, row, "x", box.left)) &&
           (floor(wg_row_number(reader->table, "y", row)) == box.top ||
            set_number(reader, found.object, row, "y", box.top));
}

/* A piece moves with its box. */
static bool read_box(row_reader *reader, found_object found, size_t row)
{
    static const char *const columns[][2] = {{"left", "x"}, {"top", "y"}};
    wg_pair origin = wg_layer_origin(reader->map, found.layer);
    const double corner[] = {(origin.x + found.object->anchor.x) / reader->map->tile_width,
                             (origin.y + found.object->anchor.y) / reader->map->tile_height};
    for (size_t axis = 0; axis < 2 && wg_column_find(reader->table, "width"); axis++) {
        double moved = round(corner[axis] - wg_row_number(reader->table, columns[axis][0], row));
        for (size_t i = 0; i < 2 && moved != 0; i++)
            set_number(reader, found.object, row, columns[axis][i],
                       wg_row_number(reader->table, columns[axis][i], row) + moved);
    }
    return !wg_failed(reader->context);
}

static bool read_rows(row_reader *reader)
{
    for (size_t i = 0; i < reader->found.count; i++) {
        found_object found = reader->found.items[i];
        size_t row = reader->table->rows;
        if (!wg_table_resize(reader->context, reader->table, row + 1) ||
            !set_columns(reader, found.object, row) ||
            !(reader->kind->shape == WG_ROW_POINT ? read_point : read_box)(reader, found, row))
            return false;
    }
    return true;
}

/* A region's rows are in the record, since some have no cells on this floor. */
typedef struct regions {
    uint32_t *cells;
    wg_cell_box *boxes; /* by recorded row */
    uint8_t *seen;
    size_t recorded;
    wg_map row_of_id, moved; /* the latter holds the ids whose cells are cleared */
    uint32_t last_id;
    uint32_t *ids; /* by object: the id to fill its shape with, or 0 if it is as we wrote it */
} regions;

/* An object with no known id, or with one that an earlier object has, as a copy does, is new. */
static bool read_region(row_reader *reader, regions *all, size_t index)
{
    found_object found = reader->found.items[index];
    const char *text = wg_column_text(reader->map, found.object, "id");
    int64_t id = 0;
    bool has_id = text && wg_parse_integer(text, 1, UINT32_MAX, &id);
    size_t row = has_id ? wg_map_get(&all->row_of_id, (uint64_t)id) : WG_NONE;
    bool is_new = row == WG_NONE || all->seen[row];
    if (is_new) {
        row = reader->table->rows;
        id = ++all->last_id;
        if (!wg_table_resize(reader->context, reader->table, row + 1))
            return false;
    } else {
        all->seen[row] = true;
    }
    wg_cell_box box = wg_object_cells(reader->map, found.layer, found.object);
    if (is_new || memcmp(&box, &all->boxes[row], sizeof box) != 0) {
        all->ids[index] = (uint32_t)id;
        wg_map_put(reader->context, &all->moved, (uint64_t)id, true);
    }
    return set_columns(reader, found.object, row) &&
           set_number(reader, found.object, row, "id", (double)id);
}

/* A box that was moved, resized or added takes the passable cells in it that no other has. Doors
 * are read after rooms, and take their cells from them. */
static void fill_regions(row_reader *reader, const regions *all, const wg_tilemap *level)
{
    const wg_world *world = reader->table->world;
    uint32_t *rooms = reader->kind->walled ? NULL : wg_layer(world, "room", WG_U32);
    const uint32_t *doors = rooms ? wg_layer(world, "door", WG_U32) : NULL;
    for (size_t cell = 0; cell < wg_cell_count(world); cell++)
        if (all->cells[cell] && wg_map_get(&all->moved, all->cells[cell]) != WG_NONE)
            all->cells[cell] = 0;
    for (size_t i = 0; i < reader->found.count; i++) {
        found_object found = reader->found.items[i];
        wg_cell_box box = wg_object_cells(reader->map, found.layer, found.object);
        for (int y = box.top; all->ids[i] && y < box.bottom; y++) {
            for (int cell = y * level->width + box.left; cell < y * level->width + box.right;
                 cell++) {
                if (all->cells[cell] || (doors && doors[cell]) ||
                    !(reader->kind->walled ||
                      wg_is_passable(level->class_of[level->tile[cell]], level->travel)))
                    continue;
                if (rooms)
                    rooms[cell] = 0;
                all->cells[cell] = all->ids[i];
            }
        }
    }
}

static bool read_regions(row_reader *reader)
{
    wg_context *context = reader->context;
    wg_table *table = reader->table;
    regions all = {wg_layer(table->world, table->name, WG_U32), .recorded = table->rows};
    const uint32_t *ids = wg_cells(table, "id", WG_U32);
    if (!all.cells || !ids)
        return true;
    wg_tilemap level;
    all.boxes = wg_region_boxes(context, table, all.cells);
    all.seen = WG_NEW(context, uint8_t, table->rows);
    all.ids = WG_NEW(context, uint32_t, reader->found.count);
    uint32_t *kept = WG_NEW(context, uint32_t, table->rows + reader->found.count);
    if (!all.boxes || !all.seen || !all.ids || !kept ||
        !wg_tilemap_open(context, table->world, &level))
        return false;
    for (uint32_t row = 0; row < table->rows; row++) {
        wg_map_put(context, &all.row_of_id, ids[row], row);
        all.last_id = WG_MAX(all.last_id, ids[row]);
    }
    for (size_t i = 0; i < reader->found.count; i++)
        if (!read_region(reader, &all, i))
            return false;
    size_t count = 0;
    for (uint32_t row = 0; row < table->rows; row++) {
        if (row >= all.recorded || all.seen[row] || !all.boxes[row].right)
            kept[count++] = row;
        else
            wg_map_put(context, &all.moved, (uint64_t)wg_row_number(table, "id", row), true);
    }
    fill_regions(reader, &all, &level);
    return !wg_failed(context) && wg_table_select(context, table, kept, count);
}

bool wg_read_rows(wg_context *context, const wg_tiled_map *map, wg_world *world)
{
    for (const wg_row_table *kind = wg_row_tables; kind->name; kind++) {
        row_reader reader = {context, map, kind, wg_table_find(world, kind->name)};
        if (!find_objects(&reader))
            return false;
        if (!reader.table && kind->schema && reader.found.count)
            reader.table = wg_table_new(context, world, kind->name, kind->schema, 0);
        if (reader.table && !(find_columns(&reader) &&
                              (kind->shape == WG_ROW_REGION ? read_regions : read_rows)(&reader)))
            return false;
    }
    return !wg_failed(context);
}
