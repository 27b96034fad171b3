/* The objects of a map, with what they take from their templates and tiles. */
#include "exchange/tiled/read/reader.h"

static uint32_t gid_of(wg_context *context, const json_t *object)
{
    return (uint32_t)wg_member_number(context, object, "gid", 0, UINT32_MAX, 0);
}

/* A template's gid counts in the template's own tileset. */
static uint32_t inherited_gid(wg_map_reader *reader, const json_t *file)
{
    const json_t *tileset = json_object_get(file, "tileset");
    const char *path = wg_member_text(tileset, "source");
    uint32_t gid = gid_of(reader->context, json_object_get(file, "object"));
    if (!gid || !*path)
        return gid;
    gid -= (uint32_t)wg_member_number(reader->context, tileset, "firstgid", 1, WG_GID_TILE, 1);
    return gid + wg_first_gid_of(reader, path);
}

/* The object's own members over its template's. The caller frees the tree. */
static json_t *with_template(wg_context *context, const json_t *tree, const json_t *template)
{
    static const char *const shapes[] = {"point", "ellipse", "capsule", "polygon", "polyline"};
    json_t *whole = json_is_object(template) ? json_copy((json_t *)template) : json_object();
    bool has_shape = false;
    for (size_t i = 0; i < WG_COUNT(shapes); i++)
        has_shape |= json_object_get(tree, shapes[i]) != NULL;
    for (size_t i = 0; has_shape && i < WG_COUNT(shapes); i++)
        json_object_del(whole, shapes[i]);
    json_object_del(whole, "properties");
    if (json_object_update(whole, (json_t *)tree) != 0)
        wg_set_error(context, WG_BAD_INPUT, "%s", whole ? "an object is damaged" : "out of memory");
    return whole;
}

static bool inherit_properties(wg_context *context, const json_t *template, wg_details *details)
{
    wg_details inherited = {0};
    if (!wg_read_details(context, template, (const char *[]){NULL}, &inherited))
        return false;
    for (size_t i = 0; i < inherited.properties.count; i++)
        if (!wg_property_of(details, inherited.properties.items[i].name) &&
            !WG_PUSH(context, details->properties, inherited.properties.items[i]))
            return false;
    return true;
}

static double length(wg_context *context, const json_t *tree, const char *name)
{
    return wg_member_number(context, tree, name, -WG_FARTHEST, WG_FARTHEST, 0);
}

static bool inherit_from_tile(const wg_map_reader *reader, wg_map_object *object)
{
    if (!wg_map_tileset_of(reader->map, object->gid))
        return wg_fail(
            reader->context,
            "the object with id %u shows a tile that is in no tileset; delete it in Tiled",
            object->id);
    const wg_map_tile *tile = wg_map_tile_of(reader->map, object->gid);
    wg_pair picture = wg_tile_size(reader->map, object->gid);
    object->size.x = object->size.x != 0 ? object->size.x : picture.x;
    object->size.y = object->size.y != 0 ? object->size.y : picture.y;
    if (tile && !*object->class)
        object->class = tile->class;
    return true;
}

static bool read_object(wg_map_reader *reader, const json_t *own, wg_pair corner,
                        wg_map_object *object)
{
    static const char *const taken[] = {"id", "gid",   "name",   "type",     "class",    "x",
                                        "y",  "width", "height", "rotation", "template", NULL};
    wg_context *context = reader->context;
    const char *path = wg_member_text(own, "template");
    const json_t *file = *path ? wg_read_named_file(reader, path) : NULL;
    const json_t *template = json_object_get(file, "object");
    json_t *tree = with_template(context, own, template);
    object->name = wg_copy_text(context, wg_member_text(tree, "name"));
    object->class = wg_read_class(context, own);
    if (object->class && !*object->class)
        object->class = wg_read_class(context, template);
    object->id = (uint32_t)wg_member_number(context, own, "id", 0, INT32_MAX, 0);
    object->gid = gid_of(context, own);
    object->gid = object->gid ? object->gid : inherited_gid(reader, file);
    object->anchor.x = length(context, own, "x") - corner.x;
    object->anchor.y = length(context, own, "y") - corner.y;
    object->size.x = length(context, tree, "width");
    object->size.y = length(context, tree, "height");
    object->rotation = length(context, tree, "rotation");
    wg_read_details(context, tree, taken, &object->details);
    json_decref(tree);
    return !wg_failed(context) && inherit_properties(context, template, &object->details) &&
           (!object->gid || inherit_from_tile(reader, object));
}

bool wg_read_objects(wg_map_reader *reader, const json_t *tree, wg_pair corner, wg_map_layer *layer)
{
    const json_t *objects = json_object_get(tree, "objects");
    for (size_t i = 0; i < json_array_size(objects); i++) {
        wg_map_object object = {0};
        if (!read_object(reader, json_array_get(objects, i), corner, &object) ||
            !WG_PUSH(reader->context, layer->objects, object))
            return false;
    }
    return true;
}
