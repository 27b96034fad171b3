#include "exchange/tiled/details.h"

#include "base/number.h"
#include "base/random.h"
#include "base/source.h"
#include "exchange/path.h"

#include <string.h>

const char *const wg_field_kind_names[] = {"text",   "number", "truth", "path",
                                           "record", "list",   NULL};

const wg_detail_field *wg_next_field(wg_fields *rest, wg_fields *members)
{
    if (rest->count == 0)
        return NULL;
    wg_detail_field *field = rest->items;
    size_t size = 1;
    while (size < rest->count && field[size].depth > field->depth)
        size++;
    *members = (wg_fields){field + 1, size - 1};
    *rest = (wg_fields){field + size, rest->count - size};
    return field;
}

const wg_detail_field *wg_find_field(wg_fields fields, const char *name, wg_fields *members)
{
    wg_fields within;
    for (const wg_detail_field *field; (field = wg_next_field(&fields, &within));) {
        if (strcmp(field->name, name) != 0)
            continue;
        if (members)
            *members = within;
        return field;
    }
    return NULL;
}

wg_fields wg_field_members(wg_fields fields, const char *name)
{
    wg_fields members = {0};
    wg_find_field(fields, name, &members);
    return members;
}

const char *wg_field_text(wg_fields fields, const char *name)
{
    const wg_detail_field *field = wg_find_field(fields, name, NULL);
    return field ? field->value : "";
}

double wg_field_number(wg_fields fields, const char *name, double otherwise)
{
    double value;
    return wg_parse_number(wg_field_text(fields, name), &value) ? value : otherwise;
}

bool wg_add_field(wg_context *context, wg_fields *fields, const char *name, wg_detail_kind kind,
                  const char *value)
{
    return value && WG_PUSH(context, *fields, (wg_detail_field){name, value, kind});
}

const char *wg_property_of(const wg_details *details, const char *name)
{
    for (size_t i = details->properties.count; i-- > 0;)
        if (wg_same_word(details->properties.items[i].name, name))
            return details->properties.items[i].value;
    return NULL;
}

void wg_drop_property(wg_details *details, const char *name)
{
    size_t kept = 0;
    for (size_t i = 0; i < details->properties.count; i++)
        if (strcmp(details->properties.items[i].name, name) != 0)
            details->properties.items[kept++] = details->properties.items[i];
    details->properties.count = kept;
}

bool wg_set_property(wg_context *context, wg_details *details, const char *name, const char *type,
                     const char *value)
{
    wg_drop_property(details, name);
    return value && WG_PUSH(context, details->properties, (wg_property){name, type, value});
}

bool wg_unshare_details(wg_context *context, wg_details *details)
{
    wg_details shared = *details;
    *details = (wg_details){0};
    for (size_t i = 0; i < shared.properties.count; i++)
        if (!WG_PUSH(context, details->properties, shared.properties.items[i]))
            return false;
    for (size_t i = 0; i < shared.fields.count; i++)
        if (!WG_PUSH(context, details->fields, shared.fields.items[i]))
            return false;
    return true;
}

static uint64_t fields_digest(uint64_t digest, wg_fields fields)
{
    for (size_t i = 0; i < fields.count; i++) {
        const wg_detail_field *field = &fields.items[i];
        digest = wg_seed_name(wg_seed_item(digest, field->depth), field->name);
        digest = wg_seed_name(digest, field->kind == WG_DETAIL_PATH ? wg_base_name(field->value)
                                                                    : field->value);
    }
    return digest;
}

uint64_t wg_details_digest(uint64_t digest, const wg_details *details)
{
    uint64_t sum = 0;
    for (size_t i = 0; i < details->properties.count; i++) {
        const wg_property *property = &details->properties.items[i];
        bool is_path = strcmp(property->type, "file") == 0;
        uint64_t own = wg_seed_name(wg_seed_name(0, property->name), property->type);
        own = wg_seed_name(own, is_path ? wg_base_name(property->value) : property->value);
        sum += fields_digest(own, property->members);
    }
    return fields_digest(wg_seed_item(digest, sum), details->fields);
}
