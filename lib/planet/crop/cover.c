#include "planet/crop/cover.h"

#include "base/maths.h"
#include "planet/climate/rule_table.h"
#include "world/climate.h"

#include <float.h>
#include <string.h>

static const char *const measure_names[WG_COVER_MEASURES] = {"slope", "wetness", "temperature",
                                                             "height"};
static const char *const footing_names[] = {"sea",   "lake",  "river", "land", "road",
                                            "shore", "dunes", "place", NULL};

static bool read_share(wg_context *context, wg_rule_row at, const char *column, float *share)
{
    const char *text = wg_rule_cell(context, at, column);
    wg_fix percent = 0;
    if (!text || (*text && !wg_csv_small_fix(context, at.csv, at.row, wg_csv_column(at.csv, column),
                                             &percent)))
        return false;
    *share = (float)(wg_fix_to_double(percent) / 100);
    return (*share >= 0 && *share <= 1) ||
           wg_fail_in_rule(context, at, "%s is a percentage, from 0 to 100", column);
}

/* A name's first row says what it looks like, and what stands on it. */
static bool read_cover(wg_context *context, wg_rule_row at, wg_covers *covers, uint8_t *id)
{
    wg_cover cover = {.plant = wg_rule_cell(context, at, "plant")};
    if (!cover.plant || !wg_rule_name(context, at, "cover", &cover.name, &cover.colour) ||
        !read_share(context, at, "plants", &cover.plants) ||
        !read_share(context, at, "rocks", &cover.rocks))
        return false;
    if (cover.plants > 0 && !*cover.plant)
        return wg_fail_in_rule(context, at, "%s has plants, so name their kind in column plant",
                               cover.name);
    for (*id = 0; *id < covers->count; ++*id)
        if (!strcmp(covers->cover[*id].name, cover.name))
            return true;
    covers->cover[covers->count++] = cover;
    return true;
}

static float tangent_of(float degrees)
{
    return degrees <= 0 ? -FLT_MAX : degrees >= 90 ? FLT_MAX : (float)wg_tan(degrees * WG_DEGREE);
}

/* Adds to `covered` a bit for each footing on which the rule fits any sample. */
static bool read_rule(wg_context *context, wg_rule_row at, wg_covers *covers, uint32_t *covered)
{
    wg_cover_rule *rule = &covers->rule[covers->rule_count];
    const char *on = wg_rule_cell(context, at, "on");
    rule->biomes = wg_rule_cell(context, at, "biome");
    if (!on || !rule->biomes || !read_cover(context, at, covers, &rule->cover))
        return false;
    int footing = wg_find_word(footing_names, on);
    if (footing < 0)
        return wg_fail_in_rule(
            context, at,
            "column on has \"%s\"; write sea, lake, river, land, road, shore, dunes or place", on);
    bool fits_anything = !*rule->biomes;
    for (int measure = 0; measure < WG_COVER_MEASURES; measure++) {
        if (!wg_rule_range(context, at, measure_names[measure], &rule->low[measure],
                           &rule->high[measure]))
            return false;
        fits_anything &= rule->low[measure] == -FLT_MAX && rule->high[measure] == FLT_MAX;
    }
    rule->low[WG_COVER_SLOPE] = tangent_of(rule->low[WG_COVER_SLOPE]);
    rule->high[WG_COVER_SLOPE] = fmaxf(tangent_of(rule->high[WG_COVER_SLOPE]), 0);
    for (int kind = footing; kind < (footing == WG_LIES_ON_LAND ? WG_FOOTINGS : footing + 1);
         kind++) {
        covers->on[kind] |= UINT32_C(1) << covers->rule_count;
        *covered |= (uint32_t)fits_anything << kind;
    }
    covers->rule_count++;
    return true;
}

static bool read_rules(wg_context *context, const wg_source *source, wg_covers *covers)
{
    wg_csv csv;
    uint32_t covered = 0;
    if (!wg_csv_read(context, source,
                     "name on [colour|color] [biome] [slope] [wetness] [temperature] [height] "
                     "[plant] [plants] [rocks]",
                     &csv))
        return false;
    if (csv.rows > WG_MOST_COVER_RULES)
        return wg_fail(context, "%s has %zu rows; the limit is %d", source->name, csv.rows,
                       WG_MOST_COVER_RULES);
    for (size_t row = 0; row < csv.rows; row++)
        if (!read_rule(context, (wg_rule_row){&csv, row}, covers, &covered))
            return false;
    for (int kind = 0; kind < WG_FOOTINGS; kind++)
        if (!(covered >> kind & 1))
            return wg_fail(context,
                           "%s may leave a cell without cover; end it with a row on %s that has no "
                           "other limit",
                           source->name, footing_names[kind]);
    return true;
}

wg_covers *wg_covers_read(wg_context *context, const wg_source *source)
{
    wg_covers *covers = WG_NEW(context, wg_covers, 1);
    return covers && read_rules(context, source, covers) ? covers : NULL;
}

static bool is_listed(const char *list, const char *name)
{
    while (*list) {
        size_t same = 0;
        list += strspn(list, "/ ");
        while (name[same] && wg_lower(list[same]) == wg_lower(name[same]))
            same++;
        const char *after = list + same + strspn(list + same, " ");
        if (same > 0 && !name[same] && (*after == '/' || !*after))
            return true;
        list += strcspn(list, "/");
    }
    return false;
}

void wg_covers_by_biome(const wg_covers *covers, const wg_world *planet,
                        uint32_t rules[UINT8_MAX + 1])
{
    const wg_table *table = wg_table_find(planet, "biome");
    const uint8_t *id = wg_cells(table, "id", WG_U8);
    const wg_str *name = wg_cells(table, "name", WG_STR);
    memset(rules, 0, (UINT8_MAX + 1) * sizeof *rules);
    for (int index = 0; index < covers->rule_count; index++) {
        const char *list = covers->rule[index].biomes;
        for (int biome = 0; !*list && biome <= UINT8_MAX; biome++)
            rules[biome] |= UINT32_C(1) << index;
        for (size_t row = 0; id && name && row < table->rows; row++)
            rules[id[row]] |= (uint32_t)is_listed(list, wg_text(planet, name[row])) << index;
    }
}

bool wg_covers_write(wg_context *context, const wg_covers *covers, wg_world *world)
{
    wg_table *table = wg_table_new(context, world, "cover", WG_BIOME_SCHEMA, 0);
    for (int id = 0; table && id < covers->count; id++)
        if (!wg_table_append(context, table, 3, id, covers->cover[id].name,
                             covers->cover[id].colour))
            return false;
    return table != NULL;
}
