/* ENVI's headers have lines of KEY = VALUE, where a value in braces may run over lines. ESRI's
 * have lines of KEY VALUE. */
#include "base/memory.h"
#include "exchange/raster/raster.h"

#include <math.h>
#include <string.h>

enum { MOST_FIELDS = 256, LONGEST_HEADER = 1 << 20 };

static const wg_sample_type envi_types[] = {
    [1] = {WG_UNSIGNED, 1},  [2] = {WG_SIGNED, 2},   [3] = {WG_SIGNED, 4},
    [4] = {WG_FLOATING, 4},  [5] = {WG_FLOATING, 8}, [12] = {WG_UNSIGNED, 2},
    [13] = {WG_UNSIGNED, 4}, [14] = {WG_SIGNED, 8}};

int wg_envi_type(wg_sample_type type)
{
    for (int number = 1; number < (int)WG_COUNT(envi_types); number++)
        if (envi_types[number].kind == type.kind && envi_types[number].bytes == type.bytes)
            return number;
    return 0;
}

typedef struct fields {
    wg_context *context;
    const wg_source *source;
    const char *key[MOST_FIELDS + 1];
    char *value[MOST_FIELDS];
} fields;

/* Cuts the text at the first of `ends`, and gives what came before. */
static char *cut(char **text, const char *ends)
{
    char *start = *text, *end = start + strcspn(start, ends);
    *text = end + (*end != '\0');
    *end = '\0';
    return wg_trim(start + strspn(start, "\r\n"));
}

static void split_envi(fields *all, char *text)
{
    for (size_t count = 0; *text && count < MOST_FIELDS;) {
        if (text[strcspn(text, "=\r\n")] != '=') {
            cut(&text, "\r\n");
            continue;
        }
        all->key[count] = cut(&text, "=");
        text += strspn(text, " \t");
        bool braced = *text == '{';
        text += braced;
        all->value[count++] = cut(&text, braced ? "}" : "\r\n");
    }
}

/* Gives the place of the first line that starts with a sample. */
static char *split_esri(fields *all, char *text)
{
    for (size_t count = 0; count < MOST_FIELDS; count++) {
        text += strspn(text, " \t\r\n");
        char first = wg_lower(*text);
        if (first < 'a' || first > 'z' || (first == 'n' && wg_lower(text[1]) == 'a'))
            break;
        all->value[count] = cut(&text, "\r\n");
        all->key[count] = wg_next_word(&all->value[count]);
        all->value[count] = wg_trim(all->value[count]);
    }
    return text;
}

static char *text_of(const fields *all, const char *key)
{
    int place = wg_find_word(all->key, key);
    return place < 0 ? NULL : all->value[place];
}

static bool is_word(const fields *all, const char *key, const char *word)
{
    const char *text = text_of(all, key);
    return text && wg_same_word(text, word);
}

static double parse(const fields *all, const char *key, char *text)
{
    double value = 0;
    if (!wg_parse_sample(text, &value))
        wg_set_error(all->context, WG_BAD_INPUT, "%s: %s is '%.40s'; it must be a number",
                     all->source->name, key, text);
    return value;
}

static double number_of(const fields *all, const char *key, double otherwise)
{
    char *text = text_of(all, key);
    return text ? parse(all, key, text) : otherwise;
}

static int count_of(const fields *all, const char *key, int otherwise)
{
    double value = number_of(all, key, otherwise);
    if (value >= 0 && value <= INT32_MAX && value == floor(value))
        return (int)value;
    wg_set_error(all->context, WG_BAD_INPUT, "%s: the header needs %s, as a whole number",
                 all->source->name, key);
    return 0;
}

/* The items are the projection, a pixel counted from 1, its x and y, the steps, and then words. */
static bool read_map_info(const fields *all, char *text, wg_raster_header *header)
{
    enum { NAME, COLUMN, ROW, X, Y, STEP_X, STEP_Y, WORDS };
    const char *name = cut(&text, ","), *system = text_of(all, "coordinate system string");
    double item[WORDS], turn = 0;
    for (int i = COLUMN; i < WORDS; i++)
        item[i] = parse(all, "map info", cut(&text, ","));
    wg_map_projection projection = {1, wg_same_word(name, "UTM") ? 0 : NAN};
    while (*text) {
        char *word = cut(&text, ",");
        const double southern_northing = 1e7;
        projection.northing = wg_same_word(word, "South") ? southern_northing : projection.northing;
        if (wg_same_word(word, "units=Feet"))
            projection.metres_a_unit = WG_METRES_IN_FOOT;
        if (wg_same_word(cut(&word, "="), "rotation"))
            turn = fabs(parse(all, "rotation", word));
    }
    if (turn != 0 && turn != 180)
        return wg_refuse_turned(all->context, all->source);
    header->step = (wg_pair){item[STEP_X], turn == 180 ? -item[STEP_Y] : item[STEP_Y]};
    header->corner = (wg_pair){item[X] - (item[COLUMN] - 1) * header->step.x,
                               item[Y] + (item[ROW] - 1) * header->step.y};
    if (wg_same_word(name, "Geographic Lat/Lon"))
        header->unit = WG_IN_DEGREES;
    else if (!system || !wg_unproject_by_text(system, header))
        wg_unproject(&projection, header);
    return true;
}

static bool read_envi(const fields *all, wg_raster_header *header)
{
    int type = count_of(all, "data type", -1);
    header->width = count_of(all, "samples", -1);
    header->height = count_of(all, "lines", -1);
    header->type = envi_types[type < (int)WG_COUNT(envi_types) ? type : 0];
    header->type.big_endian = count_of(all, "byte order", 0);
    header->skip = (size_t)count_of(all, "header offset", 0);
    header->gain = number_of(all, "data gain values", text_of(all, "data offset values") ? 1 : 0);
    header->offset = number_of(all, "data offset values", 0);
    header->no_data = number_of(all, "data ignore value", NAN);
    header->latitude = number_of(all, "wgen latitude", NAN);
    header->radius_km = number_of(all, "wgen radius", 0);
    header->face = count_of(all, "wgen face", 0);
    if (is_word(all, "wgen layout", wg_planet_layout_names[WG_AS_CELLS]))
        header->layout = WG_AS_CELLS;
    if (is_word(all, "wgen layout", wg_planet_layout_names[WG_AS_CUBEMAP]))
        header->layout = WG_AS_CUBEMAP;
    char *place = text_of(all, "map info");
    return !place || read_map_info(all, place, header);
}

/* The header has no unit. No survey in metres lies within 360 of its origin with cells so small. */
static wg_ground_unit guess_unit(const wg_raster_header *header)
{
    wg_pair step = header->step, corner = header->corner;
    double east = corner.x + step.x * (header->width - 1);
    double south = corner.y - step.y * header->height;
    bool fits = corner.x + step.x >= -180 && east <= 360 && corner.y - step.y <= 90 &&
                south + step.y >= -90;
    bool is_local = corner.x == 0 && fabs(south) < step.y / 2;
    bool is_global = step.x * header->width >= 359 && south < 0;
    return fits && (is_global || (step.x < 1 && !is_local)) ? WG_IN_DEGREES : WG_IN_METRES;
}

static void read_esri_place(const fields *all, wg_raster_header *header)
{
    double cell = number_of(all, "cellsize", NAN);
    wg_pair step = {number_of(all, "dx", number_of(all, "xdim", cell)),
                    number_of(all, "dy", number_of(all, "ydim", cell))};
    if (isnan(step.x) || isnan(step.y))
        return;
    double west = number_of(all, "xllcenter", number_of(all, "ulxmap", step.x / 2)) - step.x / 2;
    double south = number_of(all, "yllcenter", step.y / 2) - step.y / 2;
    double north = number_of(all, "yllcorner", south) + step.y * header->height;
    header->step = step;
    header->corner = (wg_pair){number_of(all, "xllcorner", west),
                               number_of(all, "ulymap", north - step.y / 2) + step.y / 2};
    header->unit = guess_unit(header);
}

static void read_esri(const fields *all, wg_raster_header *header)
{
    header->width = count_of(all, "ncols", -1);
    header->height = count_of(all, "nrows", -1);
    header->type.bytes = count_of(all, "nbits", 8 * sizeof(float)) / 8;
    header->type.kind = !text_of(all, "nbits") || is_word(all, "pixeltype", "float") ? WG_FLOATING
                        : is_word(all, "pixeltype", "unsignedint") || header->type.bytes == 1
                            ? WG_UNSIGNED
                            : WG_SIGNED;
    header->type.big_endian =
        is_word(all, "byteorder", "m") || is_word(all, "byteorder", "msbfirst");
    header->skip = (size_t)count_of(all, "skipbytes", 0);
    header->no_data = number_of(all, "nodata_value", number_of(all, "nodata", NAN));
    read_esri_place(all, header);
}

bool wg_read_raster_header(wg_context *context, const wg_source *source, wg_raster_header *header,
                           const char **rest)
{
    const char *start = wg_skip_order_mark(source->bytes);
    size_t size = WG_MIN(source->size - (size_t)(start - source->bytes), (size_t)LONGEST_HEADER);
    char *text = WG_NEW(context, char, size + 1);
    if (!text)
        return false;
    memcpy(text, start, size);
    fields all = {context, source};
    *header = wg_raster_header_of(0, 0, (wg_sample_type){0});
    if (strncmp(text, "ENVI", strlen("ENVI")) == 0) {
        split_envi(&all, text);
        read_envi(&all, header);
    } else {
        start += split_esri(&all, text) - text;
        read_esri(&all, header);
    }
    if (rest)
        *rest = start;
    if (count_of(&all, "bands", count_of(&all, "nbands", 1)) != 1)
        return wg_fail(context, "%s: there are several bands; keep one, with gdal_translate -b 1",
                       source->name);
    return !wg_failed(context) &&
           (wg_envi_type(header->type) ||
            wg_fail(context, "%s: this type of sample holds no heights", source->name));
}
