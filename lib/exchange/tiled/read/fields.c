/* The properties and other fields that anything in a map may have. */
#include "exchange/tiled/read/document.h"

#include <stdlib.h>
#include <string.h>

/* What JSON spells out and XML leaves unsaid. */
static const char *const usual_values[][2] = {
    {"visible", "true"},      {"locked", "false"},  {"draworder", "topdown"},
    {"parallaxx", "1"},       {"parallaxy", "1"},   {"parallaxoriginx", "0"},
    {"parallaxoriginy", "0"}, {"repeatx", "false"}, {"repeaty", "false"},
    {"ellipse", "false"},     {"point", "false"},   {"renderorder", "right-down"},
    {"probability", "1"},     {"class", ""},        {"objectalignment", "unspecified"}};

const char *wg_read_class(wg_context *context, const json_t *holder)
{
    const char *class = wg_member_text(holder, "class");
    class = *class ? class : wg_member_text(holder, "type");
    return *class ? wg_copy_text(context, class) : "";
}

static bool is_usual(const char *name, const char *value)
{
    for (size_t i = 0; i < WG_COUNT(usual_values); i++)
        if (strcmp(name, usual_values[i][0]) == 0)
            return strcmp(value, usual_values[i][1]) == 0;
    return false;
}

static int by_text(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static bool add_members(wg_context *context, const json_t *holder, int depth,
                        const char *const *taken, wg_fields *fields);

static bool add_field(wg_context *context, const char *name, const json_t *value, bool is_path,
                      int depth, wg_fields *fields)
{
    wg_detail_field field = {*name ? wg_copy_text(context, name) : "", .depth = (uint8_t)depth};
    field.value = wg_value_text(context, value);
    field.kind = json_is_object(value)    ? WG_DETAIL_RECORD
                 : json_is_array(value)   ? WG_DETAIL_LIST
                 : json_is_number(value)  ? WG_DETAIL_NUMBER
                 : json_is_boolean(value) ? WG_DETAIL_TRUTH
                 : is_path                ? WG_DETAIL_PATH
                                          : WG_DETAIL_TEXT;
    return !wg_failed(context) && WG_PUSH(context, *fields, field) &&
           add_members(context, value, depth + 1, NULL, fields);
}

/* In order of name, so that a map gives the same tables as XML and as JSON. */
static bool add_members(wg_context *context, const json_t *holder, int depth,
                        const char *const *taken, wg_fields *fields)
{
    if (depth > WG_DEEPEST_TREE)
        return wg_fail(context, "values are nested too deeply for a Tiled file");
    for (size_t i = 0; i < json_array_size(holder); i++)
        if (!add_field(context, "", json_array_get(holder, i), false, depth, fields))
            return false;
    json_t *object = (json_t *)holder;
    WG_ARRAY(const char *) names = {0};
    for (void *at = json_object_iter(object); at; at = json_object_iter_next(object, at)) {
        const char *name = json_object_iter_key(at);
        bool is_taken = taken && (!strcmp(name, "properties") || wg_find_word(taken, name) >= 0);
        if (!is_taken && !WG_PUSH(context, names, name))
            return false;
    }
    if (names.count)
        qsort((void *)names.items, names.count, sizeof *names.items, by_text);
    for (size_t i = 0; i < names.count; i++) {
        const char *name = names.items[i];
        if (!add_field(context, name, json_object_get(holder, name),
                       wg_is_path_member(holder, name), depth, fields))
            return false;
        const wg_detail_field *last = &fields->items[fields->count - 1];
        fields->count -= taken && last->depth == depth && is_usual(name, last->value);
    }
    wg_release(context, (void *)names.items);
    return true;
}

static bool add_property(wg_context *context, wg_details *details, const char *name,
                         const json_t *item, const json_t *value)
{
    const char *type = wg_member_text(item, "type");
    const char *custom = wg_member_text(item, "propertytype");
    wg_property property = {.name = wg_copy_text(context, name)};
    property.type = *type ? wg_copy_text(context, type) : "string";
    property.value = wg_value_text(context, value);
    property.custom = *custom ? wg_copy_text(context, custom) : NULL;
    return !wg_failed(context) && add_members(context, value, 0, NULL, &property.members) &&
           (!*name || WG_PUSH(context, details->properties, property));
}

bool wg_read_details(wg_context *context, const json_t *holder, const char *const *taken,
                     wg_details *details)
{
    json_t *list = json_object_get(holder, "properties");
    for (size_t i = 0; i < json_array_size(list) && !wg_failed(context); i++) {
        const json_t *item = json_array_get(list, i);
        add_property(context, details, wg_member_text(item, "name"), item,
                     json_object_get(item, "value"));
    }
    /* Before version 1.2, JSON had them as an object. */
    for (void *at = json_object_iter(list); at; at = json_object_iter_next(list, at))
        add_property(context, details, json_object_iter_key(at), NULL, json_object_iter_value(at));
    return !wg_failed(context) &&
           (!json_is_object(holder) || add_members(context, holder, 0, taken, &details->fields));
}
