#include "exchange/tiled/write/art_tables.h"

#include "exchange/tiled/rows.h"

#include <string.h>

typedef struct art_reader {
    wg_map_draft *draft;
    const char *folders[5]; /* that paths may start from; ends with NULL */
    wg_map_object *objects;
    size_t object_count;
    wg_fields *members; /* by row of art_property */
    size_t property_count;
} art_reader;

bool wg_art_damaged(const wg_map_draft *draft, const char *table)
{
    return wg_fail(draft->context,
                   "table %s is missing or damaged; import the art again, or give --generated",
                   table);
}

const wg_table *wg_art_table(const wg_map_draft *draft, const char *name, const char *schema)
{
    const wg_table *table = wg_table_find(draft->world, name);
    wg_sink columns = wg_sink_to_memory(draft->context);
    for (size_t i = 0; table && i < table->column_count; i++)
        wg_put_format(&columns, "%s:%s ", table->columns[i].name,
                      wg_type_names[table->columns[i].type]);
    const char *text = wg_sink_text(&columns);
    if (text && strncmp(text, schema, strlen(schema)) == 0)
        return table;
    wg_art_damaged(draft, name);
    return NULL;
}

uint32_t wg_art_whole(const wg_table *table, const char *column, size_t row)
{
    return wg_optional_number(table, column, row, 0);
}

static wg_pair pair_in(const wg_table *table, const char *x, const char *y, size_t row)
{
    return (wg_pair){wg_row_number(table, x, row), wg_row_number(table, y, row)};
}

static bool read_art_tilesets(art_reader *reader)
{
    wg_map_draft *draft = reader->draft;
    const wg_table *grid = wg_art_table(draft, "art_grid", WG_ART_GRID_SCHEMA);
    const wg_table *table = wg_art_table(draft, "art_sheet", WG_ART_TILESET_SCHEMA);
    if (!grid || !table || grid->rows != 1)
        return wg_art_damaged(draft, "art_grid");
    draft->map.tile_width = (int)WG_CLAMP(wg_art_whole(grid, "width", 0), 1, WG_LARGEST_TILE);
    draft->map.tile_height = (int)WG_CLAMP(wg_art_whole(grid, "height", 0), 1, WG_LARGEST_TILE);
    for (size_t row = 0; row < table->rows; row++) {
        wg_pair offset = pair_in(table, "offsetx", "offsety", row);
        wg_tileset tileset = {
            wg_optional_text(table, "name", row),
            wg_optional_text(table, "transparentcolor", row),
            wg_find_from_map(draft, reader->folders, wg_optional_text(table, "image", row), true),
            wg_art_whole(table, "firstgid", row),
            wg_art_whole(table, "tilecount", row),
            wg_art_whole(table, "columns", row),
            wg_art_whole(table, "imagewidth", row),
            wg_art_whole(table, "imageheight", row),
            wg_art_whole(table, "tilewidth", row),
            wg_art_whole(table, "tileheight", row),
            wg_art_whole(table, "margin", row),
            wg_art_whole(table, "spacing", row),
            (int32_t)offset.x,
            (int32_t)offset.y};
        if (tileset.first < wg_map_next_gid(&draft->map) ||
            (uint64_t)tileset.first + tileset.count > WG_GID_TILE / 2)
            return wg_art_damaged(draft, table->name);
        if (!tileset.image || !WG_PUSH(draft->context, draft->map.tilesets, tileset))
            return false;
    }
    return true;
}

static bool read_art_layers(art_reader *reader)
{
    wg_map_draft *draft = reader->draft;
    const wg_table *table = wg_art_table(draft, "art_layer", WG_ART_LAYER_SCHEMA);
    if (!table || table->rows > WG_MOST_MAP_LAYERS)
        return wg_art_damaged(draft, "art_layer");
    for (size_t row = 0; row < table->rows; row++) {
        int kind = wg_find_word(wg_layer_kind_names, wg_optional_text(table, "type", row));
        if (kind < 0)
            kind = wg_row_number(table, "objects", row) > 0 ? WG_OBJECT_LAYER : WG_TILE_LAYER;
        wg_map_layer layer = {wg_optional_text(table, "name", row), (wg_layer_kind)kind,
                              WG_CLAMP(wg_row_number(table, "opacity", row), 0, 1),
                              pair_in(table, "offsetx", "offsety", row),
                              wg_art_whole(table, "depth", row)};
        if (kind == WG_TILE_LAYER)
            layer.gids = WG_NEW(draft->context, uint32_t, draft->cells);
        if (wg_failed(draft->context) || !wg_map_add_layer(draft->context, &draft->map, layer))
            return false;
    }
    return true;
}

static bool read_art_objects(art_reader *reader)
{
    wg_map_draft *draft = reader->draft;
    const wg_table *table = wg_art_table(draft, "art_object", WG_ART_OBJECT_SCHEMA);
    reader->objects = table ? WG_NEW(draft->context, wg_map_object, table->rows) : NULL;
    if (!reader->objects)
        return false;
    reader->object_count = table->rows;
    for (size_t row = 0; row < table->rows; row++) {
        uint32_t layer = wg_art_whole(table, "layer", row);
        if (layer >= draft->map.layers.count ||
            draft->map.layers.items[layer].kind != WG_OBJECT_LAYER)
            return wg_art_damaged(draft, table->name);
        reader->objects[row] = (wg_map_object){
            wg_optional_text(table, "name", row),  wg_optional_text(table, "class", row),
            wg_art_whole(table, "id", row),        wg_art_whole(table, "gid", row),
            pair_in(table, "left", "bottom", row), pair_in(table, "width", "height", row),
            wg_row_number(table, "rotation", row)};
    }
    return true;
}

static int owner_of(const wg_table *table, size_t row)
{
    static const char *const names[] = {WG_ART_OWNER_NAMES, NULL};
    const char *name = wg_optional_text(table, "of", row);
    return *name ? wg_find_word(names, name) : WG_OF_TILE;
}

/* NULL, with the error set, if there is no such thing. */
static wg_details *details_of(art_reader *reader, const wg_table *table, int owner, uint32_t item)
{
    wg_tiled_map *map = &reader->draft->map;
    if (owner == WG_OF_TILE) {
        wg_map_tile *tile = wg_map_add_tile(reader->draft->context, map, item);
        return tile ? &tile->details : NULL;
    }
    if (owner == WG_OF_MAP)
        return &map->details;
    if (owner == WG_OF_TILESET && item < map->tilesets.count)
        return &map->tilesets.items[item].details;
    if (owner == WG_OF_LAYER && item < map->layers.count)
        return &map->layers.items[item].details;
    if (owner == WG_OF_OBJECT && item < reader->object_count)
        return &reader->objects[item].details;
    wg_art_damaged(reader->draft, table->name);
    return NULL;
}

static bool read_art_fields(art_reader *reader)
{
    wg_map_draft *draft = reader->draft;
    if (!wg_table_find(draft->world, "art_field"))
        return true;
    const wg_table *table = wg_art_table(draft, "art_field", WG_ART_FIELD_SCHEMA);
    for (size_t row = 0; table && row < table->rows && wg_keep_going(draft->context, row); row++) {
        int owner = owner_of(table, row);
        uint32_t item = wg_art_whole(table, "item", row);
        int kind = wg_find_word(wg_field_kind_names, wg_optional_text(table, "kind", row));
        wg_detail_field field = {
            wg_optional_text(table, "name", row), wg_optional_text(table, "value", row),
            (wg_detail_kind)WG_MAX(kind, 0), (uint8_t)wg_row_number(table, "depth", row)};
        if (kind == WG_DETAIL_PATH)
            field.value = wg_find_from_map(draft, reader->folders, field.value,
                                           strcmp(field.name, "image") == 0);
        bool is_member = owner == WG_OF_PROPERTY && item < reader->property_count;
        wg_details *details = is_member ? NULL : details_of(reader, table, owner, item);
        wg_fields *fields = is_member ? &reader->members[item] : details ? &details->fields : NULL;
        if (!field.value || !fields || !WG_PUSH(draft->context, *fields, field))
            return false;
    }
    return !wg_failed(draft->context);
}

static bool read_art_properties(art_reader *reader, const wg_table *table)
{
    wg_map_draft *draft = reader->draft;
    for (size_t row = 0; row < table->rows && wg_keep_going(draft->context, row); row++) {
        int owner = owner_of(table, row);
        uint32_t item = wg_art_whole(table, owner == WG_OF_TILE ? "gid" : "item", row);
        const char *custom = wg_optional_text(table, "propertytype", row);
        wg_property property = {
            wg_optional_text(table, "name", row), wg_optional_text(table, "type", row),
            wg_optional_text(table, "value", row), *custom ? custom : NULL, reader->members[row]};
        if (strcmp(property.type, "file") == 0)
            property.value = wg_find_from_map(draft, reader->folders, property.value, false);
        wg_details *details = details_of(reader, table, owner, item);
        if (!details || !property.value)
            return false;
        if (owner == WG_OF_TILE && !*property.name)
            draft->map.tiles.items[wg_map_get(&draft->map.tile_of_gid, item & WG_GID_TILE)].class =
                property.value;
        else if (!WG_PUSH(draft->context, details->properties, property))
            return false;
    }
    return !wg_failed(draft->context);
}

wg_map_object *wg_read_art_tables(wg_map_draft *draft)
{
    art_reader reader = {draft};
    const char *const folders[] = {draft->params->images, wg_get(draft->world, WG_ART_FOLDER), ".",
                                   draft->output->folder};
    for (size_t i = 0, count = 0; i < WG_COUNT(folders); i++)
        if (folders[i])
            reader.folders[count++] = folders[i];
    const wg_table *properties = wg_art_table(draft, "art_property", WG_ART_PROPERTY_SCHEMA);
    reader.property_count = properties ? properties->rows : 0;
    reader.members = WG_NEW(draft->context, wg_fields, reader.property_count);
    return properties && reader.members && read_art_tilesets(&reader) && read_art_layers(&reader) &&
                   read_art_objects(&reader) && read_art_fields(&reader) &&
                   read_art_properties(&reader, properties)
               ? reader.objects
               : NULL;
}
