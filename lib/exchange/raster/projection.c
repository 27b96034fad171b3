/* Climate needs a latitude to a degree or so, and that follows from the northing alone. */
#include "base/csv.h"
#include "base/maths.h"
#include "exchange/raster/header.h"

#include <string.h>

#define METRES_IN_DEGREE 111000.0 /* along a meridian, on average from the equator to 50 */
#define EQUATOR_RADIUS_METRES 6378137.0

bool wg_find_projection(wg_context *context, int epsg, wg_map_projection *projection)
{
    enum { FIRST, LAST, KIND, LATITUDE, NORTHING };
    wg_source source = wg_shared("projections", "epsg");
    wg_csv csv;
    if (!wg_csv_read(context, &source, "first last kind latitude northing name", &csv))
        return false;
    for (size_t row = 0; row < csv.rows; row++) {
        int code;
        if (!wg_parse_int(wg_csv_cell(&csv, row, FIRST), 0, epsg, &code) ||
            !wg_parse_int(wg_csv_cell(&csv, row, LAST), epsg, INT32_MAX, &code))
            continue;
        projection->mercator = wg_same_word(wg_csv_cell(&csv, row, KIND), "mercator");
        wg_parse_number(wg_csv_cell(&csv, row, LATITUDE), &projection->latitude);
        wg_parse_number(wg_csv_cell(&csv, row, NORTHING), &projection->northing);
    }
    return true;
}

void wg_unproject(const wg_map_projection *projection, wg_raster_header *header)
{
    double scale = projection->metres_a_unit;
    double north =
        (header->corner.y - header->step.y * header->height / 2) * scale - projection->northing;
    double latitude = projection->latitude + north / METRES_IN_DEGREE;
    if (projection->mercator && fabs(north) <= WG_PI * EQUATOR_RADIUS_METRES) {
        latitude = 2 * wg_atan(wg_exp(north / EQUATOR_RADIUS_METRES)) / WG_DEGREE - 90;
        scale *= wg_cos(latitude * WG_DEGREE);
    }
    header->unit = WG_IN_METRES;
    header->step = (wg_pair){header->step.x * scale, header->step.y * scale};
    if (fabs(latitude) <= 90)
        header->latitude = latitude;
}

/* What follows the last place where the text has the word, in any case; or NULL. */
static const char *after_last(const char *text, const char *word)
{
    const char *found = NULL;
    for (; *text; text++) {
        size_t same = 0;
        while (word[same] && wg_lower(text[same]) == word[same])
            same++;
        found = word[same] ? found : text + same;
    }
    return found;
}

/* The number in the last of WORD...,NUMBER]. */
static double number_of(const char *text, const char *word, double otherwise)
{
    const char *at = after_last(text, word);
    char digits[WG_NUMBER_SIZE] = "";
    at = at ? strchr(at, ',') : NULL;
    if (at)
        memcpy(digits, at + 1, WG_MIN(strcspn(at + 1, ",]"), sizeof digits - 1));
    double value;
    return wg_parse_double(wg_trim(digits), &value) ? value : otherwise;
}

bool wg_unproject_by_text(const char *text, wg_raster_header *header)
{
    if (!after_last(text, "projcs[")) {
        bool geographic = after_last(text, "geogcs[");
        header->unit = geographic ? WG_IN_DEGREES : header->unit;
        return geographic;
    }
    wg_map_projection projection = {.metres_a_unit = number_of(text, "unit[", 1)};
    projection.mercator = after_last(text, "projection[\"mercator");
    projection.latitude = number_of(text, "latitude_of_", projection.mercator ? 0 : NAN);
    projection.northing = number_of(text, "false_northing", 0) * projection.metres_a_unit;
    wg_unproject(&projection, header);
    return true;
}
