#include "exchange/tiled/read/restore.h"

#include "world/cell.h"
#include "world/stream.h"

#include <string.h>

static bool damaged(wg_context *context, const char *property)
{
    return wg_fail(context, "the map's property %s is damaged; delete its wgen properties in Tiled",
                   property);
}

static bool fill_from_text(wg_context *context, void *user, void *bytes, size_t size, size_t *got)
{
    (void)context;
    const char **rest = user;
    *got = strnlen(*rest, size);
    memcpy(bytes, *rest, *got);
    *rest += *got;
    return true;
}

static bool copy_world(wg_context *context, const wg_world *from, bool with_seed, wg_world *world)
{
    if (with_seed)
        wg_world_set_seed(context, world, from->seed);
    for (size_t i = 0; i < from->setting_count; i++)
        wg_set(context, world, from->settings[i].name, from->settings[i].value);
    for (size_t i = 0; i < from->table_count && !wg_failed(context); i++)
        wg_table_copy(context, world, from->tables[i]);
    return !wg_failed(context);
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
        if (strcmp(name, "tile") != 0 &&
            !restore_runs(context, world, wg_layer_find(world, name), line))
            return damaged(context, WG_TILED_LAYERS);
    }
    return !wg_failed(context);
}

static bool restore_legend(wg_context *context, const wg_world *world, wg_map_legend *legend)
{
    const wg_table *table = wg_table_find(world, "legend");
    const wg_str *glyphs = wg_cells(table, "glyph", WG_STR),
                 *names = wg_cells(table, "name", WG_STR);
    const wg_str *classes = wg_cells(table, "class", WG_STR);
    if (!glyphs || !names || !classes)
        return damaged(context, WG_TILED_WORLD);
    for (size_t row = 0; row < table->rows; row++) {
        uint8_t glyph = (uint8_t)*wg_text(world, glyphs[row]);
        int tile_class = wg_find_word(wg_class_names, wg_text(world, classes[row]));
        if (!wg_is_glyph(glyph) || legend->name[glyph] || tile_class < 0)
            return damaged(context, WG_TILED_WORLD);
        legend->name[glyph] = wg_text(world, names[row]);
        legend->tile_class[glyph] = (wg_class)tile_class;
        legend->order[legend->count++] = glyph;
    }
    legend->told = true;
    return true;
}

/* Cuts the next word off *rest: `count` numbers parted by colons, of which the last is a glyph.
 * False at the end, or with the error set. */
static bool next_numbers(wg_context *context, char **rest, const wg_map_legend *legend,
                         const char *property, int count, int64_t *values)
{
    char *word = *rest ? wg_next_word(rest) : NULL;
    for (int i = 0; word && i < count; i++) {
        char *end = word + strcspn(word, ":"), *next = end + (*end != '\0');
        bool is_glyph = i == count - 1;
        *end = '\0';
        if (!wg_parse_integer(word, 0, is_glyph ? WG_GLYPH_CODES - 1 : WG_GID_TILE, &values[i]) ||
            (is_glyph && !legend->name[values[i]]))
            return damaged(context, property);
        word = next;
    }
    return word;
}

static char *copy_property(wg_context *context, const wg_tiled_map *map, const char *name)
{
    const char *value = wg_property_of(&map->properties, name);
    return value ? wg_copy_text(context, value) : NULL;
}

static bool restore_glyphs(wg_context *context, const wg_tiled_map *map,
                           const wg_map_legend *legend, wg_map *known)
{
    char *rest = copy_property(context, map, WG_TILED_GLYPHS);
    int64_t pair[2];
    while (next_numbers(context, &rest, legend, WG_TILED_GLYPHS, 2, pair))
        if (!wg_map_put(context, known, (uint64_t)pair[0], (uint32_t)pair[1]))
            return false;
    return !wg_failed(context);
}

bool wg_restore_world(wg_context *context, const wg_tiled_map *map, wg_world *world,
                      wg_map_legend *legend, wg_map *known)
{
    const char *rest = wg_property_of(&map->properties, WG_TILED_WORLD);
    wg_reader *reader =
        wg_reader_open(context, "property " WG_TILED_WORLD, fill_from_text, (void *)&rest);
    if (!reader)
        return false;
    wg_reading recorded = {0};
    bool read = wg_read_world(context, reader, &recorded);
    wg_reader_close(reader);
    if (!read)
        return false;
    bool resized =
        recorded.world->space.columns != map->width || recorded.world->space.rows != map->height;
    copy_world(context, recorded.world, strcmp(world->seed, "0") == 0, world);
    wg_world_free(recorded.world);
    if (wg_failed(context) || !restore_legend(context, world, legend) ||
        !restore_glyphs(context, map, legend, known))
        return false;
    if (!resized)
        return restore_layers(context, wg_property_of(&map->properties, WG_TILED_LAYERS), world);
    wg_warn(context, "%s was resized, so only its tiles, marks and exits are kept", map->path);
    for (size_t i = world->table_count; i-- > 0;) {
        static const char *const kept[] = {"legend", "mark", "exit", NULL};
        const char *name = world->tables[i]->name;
        const char *stale = wg_format_text(context, "table:%s", name);
        if (stale && wg_find_word(kept, name) < 0)
            wg_drop(world, stale);
    }
    for (size_t i = world->setting_count; i-- > 0;) {
        const char *stale = wg_format_text(context, "set:%s", world->settings[i].name);
        if (stale && strncmp(stale, "set:promise.", strlen("set:promise.")) == 0)
            wg_drop(world, stale);
    }
    return !wg_failed(context);
}

bool wg_restore_exceptions(wg_context *context, const wg_tiled_map *map,
                           const wg_map_legend *legend, uint8_t *glyphs)
{
    char *rest = copy_property(context, map, WG_TILED_EXCEPTIONS);
    int64_t exception[3];
    while (next_numbers(context, &rest, legend, WG_TILED_EXCEPTIONS, 3, exception)) {
        int64_t cell = exception[0];
        if (cell >= (int64_t)map->width * map->height)
            continue;
        uint32_t top = 0;
        for (size_t i = map->layers.count; i-- > 0 && !top;)
            top = map->layers.items[i].gids ? map->layers.items[i].gids[cell] & WG_GID_TILE : 0;
        if (top == exception[1])
            glyphs[cell] = (uint8_t)exception[2];
    }
    return !wg_failed(context);
}

/* A property gives a column's value; without one, the object's place and name do. */
static bool restore_row(wg_context *context, const wg_tiled_map *map, const wg_map_object *object,
                        wg_table *table)
{
    wg_map_object middle = {.left = object->left + object->width / 2,
                            .top = object->top + object->height / 2};
    wg_cell_box box = wg_object_cells(map, &middle);
    bool of_piece = strcmp(table->name, "piece") == 0;
    if (!of_piece && (box.left == box.right || box.top == box.bottom))
        return wg_fail(context, "the %s with id %u is off the map; move it or delete it",
                       table->name, object->id);
    if (!wg_table_resize(context, table, table->rows + 1))
        return false;
    for (const wg_column *column = table->columns; column < table->columns + table->column_count;
         column++) {
        char number[WG_NUMBER_SIZE];
        const char *text = wg_property_of(&object->properties, column->name);
        if (!text && (!strcmp(column->name, "x") || !strcmp(column->name, "y"))) {
            wg_format_integer(number, *column->name == 'x' ? box.left : box.top);
            text = number;
        }
        if (!text && (!strcmp(column->name, "slot") || !strcmp(column->name, "what")))
            text = object->name;
        if (text && !wg_cell_from_text(context, table->world, column, table->rows - 1, text))
            return wg_fail(context, "the %s with id %u has \"%.40s\" for %s, which must be a %s",
                           table->name, object->id, text, column->name,
                           wg_type_names[column->type]);
    }
    return !wg_failed(context);
}

bool wg_restore_rows(wg_context *context, const wg_tiled_map *map, wg_table *table)
{
    for (size_t i = 0; i < map->layers.count; i++) {
        const wg_map_layer *layer = &map->layers.items[i];
        for (size_t j = 0; j < layer->objects.count; j++)
            if (wg_same_word(layer->objects.items[j].class, table->name) &&
                !restore_row(context, map, &layer->objects.items[j], table))
                return false;
    }
    return true;
}
