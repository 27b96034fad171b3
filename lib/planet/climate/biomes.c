#include "planet/climate/biomes.h"

#include "base/csv.h"

#include <float.h>
#include <string.h>

#define SEA_CLASS UINT32_C(1)
#define DEFAULT_COLOUR "#808080"

static const char *const measure_names[WG_BIOME_MEASURES] = {"temperature", "rain", "height"};

typedef struct table_row {
    const wg_csv *csv;
    size_t row;
} table_row;

#define fail_in(context, at, ...)                                                                  \
    wg_fail_at(context, &(at).csv->source, (at).csv->line[(at).row], __VA_ARGS__)

/* A copy of the cell; empty for a dash, or if the table has no such column. */
static char *cell_of(wg_context *context, table_row at, const char *column)
{
    const char *text = wg_csv_cell(at.csv, at.row, wg_csv_column(at.csv, column));
    return wg_copy_text(context, strcmp(text, "-") ? text : "");
}

static bool read_end(char *text, float *end)
{
    double value;
    char *comma = strchr(text, ',');
    if (comma)
        *comma = '.';
    text = wg_trim(text);
    if (!*text)
        return true;
    if (!wg_parse_number(text, &value))
        return false;
    *end = (float)value;
    return true;
}

static bool read_range(wg_context *context, table_row at, int measure, wg_biome_rule *rule)
{
    char *text = cell_of(context, at, measure_names[measure]);
    float *low = &rule->low[measure], *high = &rule->high[measure];
    *low = -FLT_MAX;
    *high = FLT_MAX;
    if (!text || !*text)
        return text != NULL;
    char *dots = strstr(text, "..");
    if (dots)
        *dots = '\0';
    if (!dots || !read_end(text, low) || !read_end(dots + 2, high) || *low > *high)
        return fail_in(context, at, "the %s is not a range; write LOW..HIGH, LOW.., ..HIGH or -",
                       measure_names[measure]);
    return true;
}

/* A bit for each class on land whose name starts with `letters`. */
static uint32_t classes_starting(const char *letters)
{
    uint32_t classes = 0;
    for (int id = 1; id < WG_KOPPEN_CLASSES; id++) {
        char start[4] = {0};
        memcpy(start, wg_koppen_classes[id].name,
               WG_MIN(strlen(letters), strlen(wg_koppen_classes[id].name)));
        classes |= (uint32_t)(*letters && wg_same_word(start, letters)) << id;
    }
    return classes;
}

static bool read_classes(wg_context *context, table_row at, uint32_t *classes)
{
    char *on = cell_of(context, at, "on"), *list = cell_of(context, at, "koppen");
    if (!on || !list)
        return false;
    bool sea = wg_same_word(on, "sea");
    if (!sea && !wg_same_word(on, "land"))
        return fail_in(context, at, "column on has \"%s\"; write land or sea", on);
    if (sea && *list)
        return fail_in(context, at, "the sea has no Koppen class; write -");
    *classes = sea ? SEA_CLASS : *list ? 0 : ~SEA_CLASS;
    for (char *next = *list ? list : NULL; next;) {
        char *letters = next;
        next = strchr(next, '/');
        if (next)
            *next++ = '\0';
        uint32_t named = classes_starting(wg_trim(letters));
        if (!named)
            return fail_in(context, at, "no Koppen class starts with \"%s\"; try Af, BW or C",
                           letters);
        *classes |= named;
    }
    return true;
}

static bool read_name(wg_context *context, table_row at, wg_biomes *biomes, uint8_t *biome)
{
    char *name = cell_of(context, at, "name"), *colour = cell_of(context, at, "colour|color");
    if (!name || !colour)
        return false;
    if (!*name)
        return fail_in(context, at, "this biome has no name; give it one");
    if (*colour && (*colour != '#' || strlen(colour) != 7 ||
                    strspn(colour + 1, "0123456789abcdefABCDEF") != 6))
        return fail_in(context, at, "\"%s\" is not a colour; write #rrggbb", colour);
    size_t id = 0;
    while (id < biomes->count && strcmp(biomes->name[id], name) != 0)
        id++;
    if (id == biomes->count) {
        biomes->name[id] = name;
        biomes->colour[id] = *colour ? colour : DEFAULT_COLOUR;
        biomes->count++;
    }
    *biome = (uint8_t)id;
    return true;
}

/* Adds to `covered` the classes in which the rule fits any place. */
static bool read_rule(wg_context *context, table_row at, wg_biomes *biomes, uint32_t *covered)
{
    wg_biome_rule rule;
    uint32_t classes;
    bool fits_anything = true;
    if (!read_name(context, at, biomes, &rule.biome) || !read_classes(context, at, &classes))
        return false;
    for (int measure = 0; measure < WG_BIOME_MEASURES; measure++) {
        if (!read_range(context, at, measure, &rule))
            return false;
        fits_anything &= rule.low[measure] == -FLT_MAX && rule.high[measure] == FLT_MAX;
    }
    for (int id = 0; id < WG_KOPPEN_CLASSES; id++)
        if (classes >> id & 1)
            biomes->rule[id][biomes->rule_count[id]++] = rule;
    *covered |= fits_anything ? classes : 0;
    return true;
}

wg_biomes *wg_biomes_read(wg_context *context, const wg_source *source)
{
    wg_csv csv;
    wg_biomes *biomes = WG_NEW(context, wg_biomes, 1);
    if (!biomes ||
        !wg_csv_read(context, source,
                     "name on [colour|color] [koppen] [temperature] [rain] [height]", &csv))
        return NULL;
    if (csv.rows > WG_MAX_BIOME_RULES) {
        wg_set_error(context, WG_BAD_INPUT, "%s has %zu rows; the limit is %d", source->name,
                     csv.rows, WG_MAX_BIOME_RULES);
        return NULL;
    }
    uint32_t covered = 0;
    for (size_t row = 0; row < csv.rows; row++)
        if (!read_rule(context, (table_row){&csv, row}, biomes, &covered))
            return NULL;
    for (int id = 0; id < WG_KOPPEN_CLASSES; id++)
        if (!(covered >> id & 1)) {
            wg_set_error(context, WG_BAD_INPUT,
                         "%s may leave %s%s without a biome; end it with a row on %s that has no "
                         "other limit",
                         source->name, id ? "class " : "the ", wg_koppen_classes[id].name,
                         id ? "land" : "sea");
            return NULL;
        }
    return biomes;
}
