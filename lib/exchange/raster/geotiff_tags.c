#include "exchange/raster/geotiff_tags.h"

#include "exchange/raster/georeference.h"
#include "world/planet.h"

#include <math.h>
#include <string.h>

enum geo_key {
    SEMI_MAJOR_AXIS = 2057,
    PROJECTED_SYSTEM = 3072,
    METHOD = 3075,
    LINEAR_UNIT = 3076,
    ORIGIN_LATITUDE = 3081,
    FALSE_NORTHING = 3083,
    FALSE_ORIGIN_LATITUDE = 3085,
    FALSE_ORIGIN_NORTHING = 3087,
    CENTRE_LATITUDE = 3089,
    FIRST_VERTICAL = 4096,
    VERTICAL_UNIT = 4099
};
enum { GEOGRAPHIC = 2, PIXEL_IS_POINT = 2, MERCATOR = 7, FOOT = 9002, US_FOOT = 9003 };

#define EARTHLIKE 0.01 /* the share by which a radius may differ from Earth's, and be Earth's */

/* The directory has four numbers of its own, and then for each key its id, the tag that holds its
 * value or 0, a count, and the value or its place. */
static double key_of(const wg_geotiff_tags *tags, int id, double otherwise)
{
    const uint16_t *keys = tags->keys.values;
    const double *doubles = tags->doubles.values;
    for (size_t at = 4; at + 4 <= tags->keys.count; at += 4) {
        if (keys[at] == id && keys[at + 1] == 0)
            return keys[at + 3];
        if (keys[at] == id && keys[at + 1] == WG_TAG_GEO_DOUBLES &&
            keys[at + 3] < tags->doubles.count)
            return doubles[keys[at + 3]];
    }
    return otherwise;
}

static double metres_in(double unit)
{
    return unit == FOOT || unit == US_FOOT ? WG_METRES_IN_FOOT : 1;
}

static bool read_projection(wg_context *context, const wg_geotiff_tags *tags,
                            wg_raster_header *header)
{
    wg_map_projection projection = {metres_in(key_of(tags, LINEAR_UNIT, 0))};
    projection.latitude =
        key_of(tags, ORIGIN_LATITUDE,
               key_of(tags, FALSE_ORIGIN_LATITUDE, key_of(tags, CENTRE_LATITUDE, NAN)));
    projection.northing = key_of(tags, FALSE_NORTHING, key_of(tags, FALSE_ORIGIN_NORTHING, 0)) *
                          projection.metres_a_unit;
    projection.mercator = key_of(tags, METHOD, 0) == MERCATOR;
    double code = key_of(tags, PROJECTED_SYSTEM, 0);
    if (code > 0 && code <= UINT16_MAX && !wg_find_projection(context, (int)code, &projection))
        return false;
    wg_unproject(&projection, header);
    return true;
}

/* Leaves out the keys that are only words, and those that reading has used up. */
static bool note_system(wg_context *context, const wg_geotiff_tags *tags, wg_raster_header *header)
{
    const uint16_t *keys = tags->keys.values;
    wg_sink text = wg_sink_to_memory(context);
    int last = WG_KEY_MODEL - 1, count = 0;
    for (size_t at = 4; at + 4 <= tags->keys.count && count < WG_MOST_GEO_KEYS - 2; at += 4) {
        int id = keys[at];
        if (id <= last || id == WG_KEY_RASTER_SPACE || id >= FIRST_VERTICAL || keys[at + 2] != 1)
            continue;
        bool is_code = keys[at + 1] == 0;
        double value = is_code ? keys[at + 3] : key_of(tags, id, NAN);
        if (isfinite(value))
            wg_put_format(&text, "%s%d%c%.15g", count++ ? "," : "", id, is_code ? ':' : '=', value);
        last = id;
    }
    header->system = count ? wg_sink_text(&text) : NULL;
    return !wg_failed(context);
}

static bool read_place(wg_context *context, const wg_source *source, const wg_geotiff_tags *tags,
                       wg_raster_header *header)
{
    const double *scale = tags->scale.values, *tie = tags->tie_point.values;
    const double *matrix = tags->transformation.values;
    if (tags->scale.count >= 2 && tags->tie_point.count >= 6) {
        header->step = (wg_pair){scale[0], scale[1]};
        header->corner = (wg_pair){tie[3] - tie[0] * scale[0], tie[4] + tie[1] * scale[1]};
    } else if (tags->transformation.count == 16) {
        if (matrix[1] != 0 || matrix[4] != 0)
            return wg_refuse_turned(context, source);
        header->step = (wg_pair){matrix[0], -matrix[4 + 1]};
        header->corner = (wg_pair){matrix[3], matrix[4 + 3]};
    } else {
        return true;
    }
    if (key_of(tags, WG_KEY_RASTER_SPACE, 0) == PIXEL_IS_POINT) {
        header->corner.x -= header->step.x / 2;
        header->corner.y += header->step.y / 2;
    }
    double radius = key_of(tags, SEMI_MAJOR_AXIS, NAN) / WG_METRES_IN_KM;
    if (fabs(radius / WG_EARTH_RADIUS_KM - 1) > EARTHLIKE)
        header->radius_km = radius;
    header->unit = WG_IN_DEGREES;
    wg_note_edges(header);
    return note_system(context, tags, header) &&
           (key_of(tags, WG_KEY_MODEL, 0) == GEOGRAPHIC || read_projection(context, tags, header));
}

static char *text_of(wg_context *context, wg_tag_values tag)
{
    char *text = WG_NEW(context, char, tag.count + 1);
    return text && tag.count ? memcpy(text, tag.values, tag.count) : text;
}

/* Copies the text of the first <Item ATTRIBUTE...>, which is the first band's. */
static char *item_of(const char *metadata, const char *attribute, char text[WG_NUMBER_SIZE])
{
    const char *at = strstr(metadata, attribute);
    at = at ? strchr(at, '>') : NULL;
    memset(text, 0, WG_NUMBER_SIZE);
    if (at)
        memcpy(text, at + 1, WG_MIN(strcspn(at + 1, "<"), WG_NUMBER_SIZE - 1));
    return text;
}

bool wg_read_geotiff_tags(wg_context *context, const wg_source *source, const wg_geotiff_tags *tags,
                          wg_raster_header *header)
{
    static const char *const feet[] = {"ft", "foot", "feet", "US survey foot", "ftUS", NULL};
    char *metadata = text_of(context, tags->metadata), *no_data = text_of(context, tags->no_data);
    char item[WG_NUMBER_SIZE];
    if (!metadata || !no_data || !read_place(context, source, tags, header))
        return false;
    if (*no_data && !wg_parse_sample(wg_trim(no_data), &header->no_data))
        return wg_fail(context, "%s: its no-data value, '%.40s', is no number", source->name,
                       no_data);
    if (wg_parse_double(item_of(metadata, "role=\"offset\"", item), &header->offset))
        header->gain = 1;
    wg_parse_double(item_of(metadata, "role=\"scale\"", item), &header->gain);
    if (wg_find_word(feet, item_of(metadata, "role=\"unittype\"", item)) >= 0 ||
        metres_in(key_of(tags, VERTICAL_UNIT, 0)) != 1) {
        header->gain = (header->gain != 0 ? header->gain : 1) * WG_METRES_IN_FOOT;
        header->offset *= WG_METRES_IN_FOOT;
    }
    wg_parse_double(item_of(metadata, WG_ITEM_RADIUS, item), &header->radius_km);
    if (isnan(header->latitude))
        wg_parse_double(item_of(metadata, WG_ITEM_LATITUDE, item), &header->latitude);
    wg_parse_int(item_of(metadata, WG_ITEM_FACE, item), 1, WG_MAX_CUBE, &header->face);
    return true;
}
