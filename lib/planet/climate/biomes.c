#include "planet/climate/biomes.h"

#include "planet/climate/rule_table.h"

#include <float.h>
#include <string.h>

#define SEA_CLASS UINT32_C(1)

static const char *const measure_names[WG_BIOME_MEASURES] = {"temperature", "rain", "height"};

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

static bool read_classes(wg_context *context, wg_rule_row at, uint32_t *classes)
{
    char *on = wg_rule_cell(context, at, "on"), *list = wg_rule_cell(context, at, "koppen");
    if (!on || !list)
        return false;
    bool sea = wg_same_word(on, "sea");
    if (!sea && !wg_same_word(on, "land"))
        return wg_fail_in_rule(context, at, "column on has \"%s\"; write land or sea", on);
    if (sea && *list)
        return wg_fail_in_rule(context, at, "the sea has no Koppen class; write -");
    *classes = sea ? SEA_CLASS : *list ? 0 : ~SEA_CLASS;
    for (char *next = *list ? list : NULL; next;) {
        char *letters = next;
        next = strchr(next, '/');
        if (next)
            *next++ = '\0';
        uint32_t named = classes_starting(wg_trim(letters));
        if (!named)
            return wg_fail_in_rule(context, at,
                                   "no Koppen class starts with \"%s\"; try Af, BW or C", letters);
        *classes |= named;
    }
    return true;
}

static bool read_name(wg_context *context, wg_rule_row at, wg_biomes *biomes, uint8_t *biome)
{
    const char *name, *colour;
    if (!wg_rule_name(context, at, "biome", &name, &colour))
        return false;
    size_t id = 0;
    while (id < biomes->count && strcmp(biomes->name[id], name) != 0)
        id++;
    if (id == biomes->count) {
        biomes->name[id] = name;
        biomes->colour[id] = colour;
        biomes->count++;
    }
    *biome = (uint8_t)id;
    return true;
}

/* Adds to `covered` the classes in which the rule fits any place. */
static bool read_rule(wg_context *context, wg_rule_row at, wg_biomes *biomes, uint32_t *covered)
{
    wg_biome_rule rule;
    uint32_t classes;
    bool fits_anything = true;
    if (!read_name(context, at, biomes, &rule.biome) || !read_classes(context, at, &classes))
        return false;
    for (int measure = 0; measure < WG_BIOME_MEASURES; measure++) {
        if (!wg_rule_range(context, at, measure_names[measure], &rule.low[measure],
                           &rule.high[measure]))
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
        if (!read_rule(context, (wg_rule_row){&csv, row}, biomes, &covered))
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
