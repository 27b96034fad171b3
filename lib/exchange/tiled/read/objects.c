/* The objects of a map, and the properties that anything may have. */
#include "base/maths.h"
#include "exchange/tiled/read/reader.h"

#include <string.h>

const char *wg_property_of(const wg_properties *properties, const char *name)
{
    for (size_t i = properties->count; i-- > 0;)
        if (wg_same_word(properties->items[i].name, name))
            return properties->items[i].value;
    return NULL;
}

static bool add_property(wg_context *context, wg_properties *properties, const char *name,
                         const char *type, const json_t *value)
{
    wg_property property = {.name = wg_copy_text(context, name)};
    property.type = *type ? wg_copy_text(context, type) : "string";
    property.value = wg_value_text(context, value);
    return !wg_failed(context) && WG_PUSH(context, *properties, property);
}

bool wg_read_properties(wg_context *context, const json_t *holder, wg_properties *properties)
{
    json_t *list = json_object_get(holder, "properties");
    for (size_t i = 0; i < json_array_size(list) && !wg_failed(context); i++) {
        const json_t *item = json_array_get(list, i);
        add_property(context, properties, wg_field_text(item, "name"), wg_field_text(item, "type"),
                     json_object_get(item, "value"));
    }
    /* Before version 1.2, JSON had them as an object. */
    for (void *at = json_object_iter(list); at; at = json_object_iter_next(list, at))
        add_property(context, properties, json_object_iter_key(at), "", json_object_iter_value(at));
    return !wg_failed(context);
}

const char *wg_read_class(wg_context *context, const json_t *holder)
{
    const char *class = wg_field_text(holder, "class");
    class = *class ? class : wg_field_text(holder, "type");
    return *class ? wg_copy_text(context, class) : "";
}

/* An object turns about its top left corner, or a tile object about its bottom left. */
static void place(const wg_map_reader *reader, wg_pair at, wg_pair size, wg_map_object *object)
{
    double sine, cosine;
    wg_sin_cos_degrees(object->rotation, &sine, &cosine);
    double down = object->gid ? -size.y : size.y;
    wg_pair side = {size.x * cosine, size.x * sine}, other = {-down * sine, down * cosine};
    const wg_tiled_map *map = reader->map;
    object->anchor = (wg_pair){at.x - (double)reader->left * map->tile_width,
                               at.y - (double)reader->top * map->tile_height};
    object->size = size;
    object->left = (at.x + fmin(side.x, 0) + fmin(other.x, 0)) / map->tile_width - reader->left;
    object->top = (at.y + fmin(side.y, 0) + fmin(other.y, 0)) / map->tile_height - reader->top;
    object->width = (fabs(side.x) + fabs(other.x)) / map->tile_width;
    object->height = (fabs(side.y) + fabs(other.y)) / map->tile_height;
}

static const json_t *template_of(wg_map_reader *reader, const json_t *tree)
{
    const char *path = wg_field_text(tree, "template");
    const json_t *file = *path ? wg_read_named_file(reader, path) : NULL;
    const json_t *object = json_object_get(file, "object");
    return object ? object : json_array_get(json_object_get(file, "objects"), 0);
}

static double measure(wg_context *context, const json_t *tree, const json_t *template,
                      const char *name)
{
    double inherited = wg_field_number(context, template, name, -WG_FARTHEST, WG_FARTHEST, 0);
    return wg_field_number(context, tree, name, -WG_FARTHEST, WG_FARTHEST, inherited);
}

static bool read_object(wg_map_reader *reader, const json_t *tree, wg_pair offset,
                        wg_map_object *object)
{
    wg_context *context = reader->context;
    const json_t *template = template_of(reader, tree);
    const char *name = wg_field_text(json_object_get(tree, "name") ? tree : template, "name");
    object->name = wg_copy_text(context, name);
    object->id = (uint32_t)wg_field_number(context, tree, "id", 0, UINT32_MAX, 0);
    object->gid = (uint32_t)wg_field_number(context, tree, "gid", 0, UINT32_MAX, 0);
    const wg_map_tile *tile = wg_map_tile_of(reader->map, object->gid);
    object->class = wg_read_class(context, tree);
    if (object->class && !*object->class)
        object->class = wg_read_class(context, template);
    if (object->class && !*object->class && tile)
        object->class = tile->class;
    object->rotation = measure(context, tree, template, "rotation");
    wg_pair at, size;
    at.x = offset.x + measure(context, tree, NULL, "x");
    at.y = offset.y + measure(context, tree, NULL, "y");
    size.x = measure(context, tree, template, "width");
    size.y = measure(context, tree, template, "height");
    if (!object->gid && json_object_get(template, "gid")) /* it counts in the template's tileset */
        size.y = -size.y;
    place(reader, at, size, object);
    return wg_read_properties(context, template, &object->properties) &&
           wg_read_properties(context, tree, &object->properties);
}

bool wg_read_objects(wg_map_reader *reader, const json_t *tree, wg_pair offset, wg_map_layer *layer)
{
    const json_t *objects = json_object_get(tree, "objects");
    for (size_t i = 0; i < json_array_size(objects); i++) {
        wg_map_object object = {0};
        if (!read_object(reader, json_array_get(objects, i), offset, &object) ||
            !WG_PUSH(reader->context, layer->objects, object))
            return false;
    }
    return true;
}

static void cover(double start, double length, int limit, int *first, int *beyond)
{
    double low = ceil(start - 0.5), high = ceil(start + length - 0.5);
    if (high <= low) {
        low = floor(start + length / 2);
        low -= low == limit && start <= limit; /* a point on the far border belongs to the map */
        high = low + 1;
    }
    *first = (int)WG_CLAMP(low, 0, limit);
    *beyond = (int)WG_CLAMP(high, 0, limit);
}

wg_cell_box wg_object_cells(const wg_tiled_map *map, const wg_map_object *object)
{
    wg_cell_box box;
    cover(object->left, object->width, map->width, &box.left, &box.right);
    cover(object->top, object->height, map->height, &box.top, &box.bottom);
    return box;
}
