#include "exchange/tiled/read/restore.h"

#include "base/maths.h"
#include "exchange/tiled/rows.h"
#include "world/cell.h"
#include "world/stream.h"

#include <string.h>

static bool damaged(wg_context *context, const char *property)
{
    return wg_fail(context, "the map's property %s is damaged; delete its wgen properties in Tiled",
                   property);
}

static bool restore_runs(wg_context *context, wg_world *world, const wg_column *layer, char *runs)
{
    size_t cell = 0, count = wg_cell_count(world), size = wg_type_size(layer->type);
    for (char *run; (run = wg_next_word(&runs));) {
        char *star = strrchr(run + 1, '*');
        int64_t length = 1;
        if (star)
            *star = '\0';
        if (layer->type == WG_STR && !(wg_decode_word(run) && wg_is_utf8(run, strlen(run))))
            return false;
        if (cell == count || !wg_cell_from_text(context, world, layer, cell, run) ||
            (star && !wg_parse_integer(star + 1, 1, (int64_t)(count - cell), &length)))
            return false;
        char *first = (char *)layer->cells + cell * size;
        for (int64_t i = 1; i < length; i++)
            memcpy(first + i * size, first, size);
        cell += (size_t)length;
    }
    return cell == count;
}

static bool restore_layers(wg_context *context, const char *text, wg_world *world)
{
    char *line = wg_copy_text(context, text ? text : "");
    for (char *next; line && *line; line = next) {
        next = line + strcspn(line, "\r\n");
        if (*next)
            *next++ = '\0';
        const char *name = wg_next_word(&line), *type_name = name ? wg_next_word(&line) : NULL;
        if (!name)
            continue;
        int type = WG_U8;
        while (type_name && type <= WG_GLYPH && strcmp(type_name, wg_type_names[type]) != 0)
            type++;
        if (!type_name || type > WG_GLYPH || !wg_is_name(name))
            return damaged(context, WG_TILED_LAYERS);
        if (!wg_layer_new(context, world, name, (wg_type)type))
            return false;
        if ((*line || strcmp(name, "tile") != 0) &&
            !restore_runs(context, world, wg_layer_find(world, name), line))
            return damaged(context, WG_TILED_LAYERS);
    }
    return !wg_failed(context);
}

static bool read_recorded_world(wg_context *context, wg_record *record, int largest_side)
{
    const char *text = wg_property_of(&record->details, WG_TILED_WORLD);
    wg_source source = {WG_TILED_WORLD, text, strlen(text)};
    wg_reader *reader =
        wg_reader_open(context, "property " WG_TILED_WORLD, wg_fill_from_source, &source);
    if (!reader)
        return false;
    wg_reading reading = {0};
    bool read = wg_read_world(context, reader, &reading);
    wg_reader_close(reader);
    if (!read)
        return false;
    record->world = reading.world;
    const wg_space *space = &record->world->space;
    if (space->kind != WG_GRID ||
        (largest_side && WG_MAX(space->columns, space->rows) > largest_side))
        return damaged(context, WG_TILED_WORLD);
    return restore_layers(context, wg_property_of(&record->details, WG_TILED_LAYERS),
                          record->world);
}

/* Takes the object that shows the old bounds out of the map, with its layer if that leaves it
 * empty. */
static bool take_bounds(wg_context *context, wg_tiled_map *map, wg_record *record)
{
    wg_tiled_map before = *map;
    memset(&map->layers, 0, sizeof map->layers);
    for (size_t i = 0; i < before.layers.count; i++) {
        wg_map_layer layer = before.layers.items[i];
        bool is_ours = layer.kind == WG_OBJECT_LAYER &&
                       wg_property_of(&layer.details, WG_TILED_TABLE) &&
                       strcmp(wg_property_of(&layer.details, WG_TILED_TABLE), WG_TILED_BOUNDS) == 0;
        if (is_ours && layer.objects.count &&
            !strcmp(layer.objects.items->class, WG_TILED_BOUNDS)) {
            wg_map_layer moved = {.offset = layer.objects.items->anchor, .group = WG_NONE};
            record->shift = wg_layer_shift(&before, &moved);
            layer.objects.items++;
            layer.objects.count--;
        }
        if (is_ours)
            wg_drop_property(&layer.details, WG_TILED_TABLE);
        if ((!is_ours || layer.objects.count) && !wg_map_add_layer(context, map, layer))
            return false;
    }
    return true;
}

/* Hiding and locking generated layers is how one edits what lies beneath, and no edit itself. */
static void show_generated(wg_map_layer *layer)
{
    wg_fields *fields = &layer->details.fields;
    size_t kept = 0;
    for (size_t i = 0; i < fields->count; i++)
        if (strcmp(fields->items[i].name, "visible") != 0 &&
            strcmp(fields->items[i].name, "locked") != 0)
            fields->items[kept++] = fields->items[i];
    fields->count = kept;
}

/* A map with no digests has only names to tell the layers of its tables by. */
static bool take_layer_notes(wg_context *context, wg_tiled_map *map, bool has_digests)
{
    for (size_t i = 0; i < map->layers.count; i++) {
        wg_map_layer *layer = &map->layers.items[i];
        if (wg_property_of(&layer->details, WG_TILED_GENERATED))
            show_generated(layer);
        for (const wg_row_table *table = wg_row_tables; !has_digests && table->name; table++)
            if (strcmp(layer->name, table->layer) == 0)
                wg_set_property(context, &layer->details, WG_TILED_TABLE, "string", table->name);
    }
    return !wg_failed(context);
}

/* Leaves the map as it was before the writer added the record, and so sees what has changed. */
static bool take_record(wg_context *context, wg_tiled_map *map, wg_record *record)
{
    record->details = map->details;
    record->first_gids = WG_NEW(context, uint32_t, map->tilesets.count);
    if (!record->first_gids || !wg_drop_record(context, &map->details))
        return false;
    const char *art = wg_property_of(&record->details, WG_TILED_ART_DIGEST);
    const char *dressing = wg_property_of(&record->details, WG_TILED_DRESSING_DIGEST);
    for (size_t i = 0; i < map->tilesets.count; i++) {
        wg_tileset *tileset = &map->tilesets.items[i];
        const char *text = wg_property_of(&tileset->details, WG_TILED_FIRST_GID);
        int first = art ? 0 : (int)tileset->first;
        if (text && !wg_parse_int(text, 1, WG_GID_TILE, &first))
            return damaged(context, WG_TILED_FIRST_GID);
        record->first_gids[i] = (uint32_t)first;
        wg_drop_property(&tileset->details, WG_TILED_FIRST_GID);
    }
    wg_map_digests now;
    if (!take_bounds(context, map, record) || !take_layer_notes(context, map, art) ||
        !wg_digest_map(context, map, &now))
        return false;
    record->art_edited = !art || strcmp(art, now.art) != 0;
    record->dressing_edited = !dressing || strcmp(dressing, now.dressing) != 0;
    return true;
}

size_t wg_recorded_cell(const wg_record *record, int x, int y)
{
    const wg_space *space = &record->world->space;
    x -= record->shift.x;
    y -= record->shift.y;
    return x < 0 || y < 0 || x >= space->columns || y >= space->rows
               ? SIZE_MAX
               : (size_t)y * (size_t)space->columns + (size_t)x;
}

static bool copy_layer(wg_context *context, const wg_record *record, const wg_column *layer,
                       wg_world *world)
{
    char *to = wg_layer_new(context, world, layer->name, layer->type);
    size_t size = wg_type_size(layer->type);
    for (int y = 0; to && y < world->space.rows; y++) {
        for (int x = 0; x < world->space.columns; x++, to += size) {
            size_t cell = wg_recorded_cell(record, x, y);
            if (cell == SIZE_MAX && layer->type == WG_GLYPH)
                *to = '.';
            else if (cell != SIZE_MAX && layer->type == WG_STR)
                *(wg_str *)(void *)to = wg_intern(
                    context, world, wg_text(record->world, ((wg_str *)layer->cells)[cell]));
            else if (cell != SIZE_MAX)
                memcpy(to, (char *)layer->cells + cell * size, size);
        }
    }
    return !wg_failed(context);
}

static void move_table(wg_table *table, wg_shift shift)
{
    static const char *const places[] = {"x", "y", "ax", "ay", "bx", "by", NULL};
    for (size_t i = 0; i < table->column_count; i++) {
        const wg_column *column = &table->columns[i];
        int place = wg_find_word(places, column->name), by = place % 2 ? shift.y : shift.x;
        for (size_t row = 0; place >= 0 && row < table->rows; row++) {
            if (column->type == WG_FIX)
                ((wg_fix *)column->cells)[row] += by * WG_FIX_ONE;
            else if (column->type == WG_I32)
                ((uint32_t *)column->cells)[row] += (uint32_t)by;
        }
    }
}

/* The seed and the settings that the map shows may have been edited there. */
static bool copy_world(wg_context *context, const wg_record *record, wg_world *world)
{
    static const char *const shown[] = {WG_TILED_SETTINGS};
    const wg_world *from = record->world;
    const char *seed = wg_property_of(&record->details, "seed");
    if (strcmp(world->seed, "0") == 0)
        wg_world_set_seed(context, world, seed && *seed ? seed : from->seed);
    for (size_t i = 0; i < from->setting_count; i++)
        wg_set(context, world, from->settings[i].name, from->settings[i].value);
    for (size_t i = 0; i < WG_COUNT(shown); i++)
        if (wg_property_of(&record->details, shown[i]))
            wg_set(context, world, shown[i], wg_property_of(&record->details, shown[i]));
    for (size_t i = 0; i < from->table_count && !wg_failed(context); i++) {
        wg_table *table = wg_table_copy(context, world, from->tables[i]);
        if (table)
            move_table(table, record->shift);
    }
    for (size_t i = 0; i < from->layer_count && !wg_failed(context); i++)
        copy_layer(context, record, &from->layers[i], world);
    return !wg_failed(context);
}

/* Cuts the next word off *rest: up to `count` numbers parted by colons, of which the one at
 * `glyph_at` is a glyph; any that are missing after it are -1. False at the end, or with the error
 * set. */
static bool next_numbers(wg_context *context, char **rest, const wg_map_legend *legend,
                         const char *property, int glyph_at, int count, int64_t *values)
{
    char *word = *rest ? wg_next_word(rest) : NULL;
    for (int i = 0; word && i < count; i++) {
        char *end = word + strcspn(word, ":"), *next = end + (*end != '\0');
        *end = '\0';
        values[i] = -1;
        if ((*word || i <= glyph_at) &&
            (!wg_parse_integer(word, 0, i == glyph_at ? WG_GLYPH_CODES - 1 : WG_GID_TILE,
                               &values[i]) ||
             (i == glyph_at && !legend->name[values[i]])))
            return damaged(context, property);
        word = next;
    }
    return word;
}

static char *copy_property(wg_context *context, const wg_record *record, const char *name)
{
    const char *value = wg_property_of(&record->details, name);
    return value ? wg_copy_text(context, value) : NULL;
}

/* The gid that a tile of the record has now; WG_NONE if its tileset has gone. */
static uint32_t present_gid(const wg_tiled_map *map, const wg_record *record, uint32_t gid)
{
    size_t best = SIZE_MAX;
    for (size_t i = 0; i < map->tilesets.count; i++)
        if (record->first_gids[i] && record->first_gids[i] <= gid &&
            (best == SIZE_MAX || record->first_gids[i] > record->first_gids[best]))
            best = i;
    if (best == SIZE_MAX)
        return gid ? WG_NONE : 0;
    uint32_t id = gid - record->first_gids[best];
    const wg_tileset *tileset = &map->tilesets.items[best];
    return id < wg_tileset_gids(tileset) ? tileset->first + id : WG_NONE;
}

bool wg_restore_world(wg_context *context, wg_tiled_map *map, int largest_side, wg_world *world,
                      wg_map_legend *legend, wg_record *record)
{
    if (!take_record(context, map, record) || !read_recorded_world(context, record, largest_side) ||
        !copy_world(context, record, world))
        return false;
    if (!wg_legend_of_world(world, legend))
        return damaged(context, WG_TILED_WORLD);
    char *rest = copy_property(context, record, WG_TILED_GLYPHS);
    int64_t pair[2];
    while (next_numbers(context, &rest, legend, WG_TILED_GLYPHS, 1, 2, pair))
        if (!wg_map_put(context, &record->known, present_gid(map, record, (uint32_t)pair[0]),
                        (uint32_t)pair[1]))
            return false;
    return !wg_failed(context);
}

bool wg_restore_exceptions(wg_context *context, const wg_tiled_map *map, const wg_record *record,
                           const wg_map_legend *legend, uint8_t *glyphs)
{
    enum { CELL, GID, CODE, CLASS, PARTS };
    char *rest = copy_property(context, record, WG_TILED_EXCEPTIONS);
    const uint32_t *top = rest ? wg_top_tiles(context, map) : NULL;
    int64_t word[PARTS];
    while (top && next_numbers(context, &rest, legend, WG_TILED_EXCEPTIONS, CODE, PARTS, word)) {
        int64_t x = word[CELL] % record->world->space.columns + record->shift.x;
        int64_t y = word[CELL] / record->world->space.columns + record->shift.y;
        if (x < 0 || y < 0 || x >= map->width || y >= map->height)
            continue;
        size_t cell = (size_t)(y * map->width + x);
        int reads_as = glyphs[cell] ? (int)legend->tile_class[glyphs[cell]] : WG_UNCLASSED;
        if (top[cell] == present_gid(map, record, (uint32_t)word[GID]) &&
            (word[CLASS] < 0 || word[CLASS] == reads_as))
            glyphs[cell] = (uint8_t)word[CODE];
    }
    return !wg_failed(context);
}
