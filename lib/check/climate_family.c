/* What holds of a climate, on a planet or a crop, and its statistics. */
#include "check/surface.h"

#include "base/format.h"
#include "world/climate.h"
#include "world/planet.h"

#include <string.h>

#define ROUNDING 0.3f /* degrees by which a month's heat is unsure, since the swing is whole */

/* A layer of classes, and the names that its table gives them; NULL for an id that it lacks. */
typedef struct classes {
    const uint8_t *of;
    const char *name[UINT8_MAX + 1];
} classes;

static bool open_classes(const wg_world *world, const char *name, classes *found)
{
    const wg_table *table = wg_table_find(world, name);
    const uint8_t *id = wg_cells(table, "id", WG_U8);
    const wg_str *names = wg_cells(table, "name", WG_STR);
    *found = (classes){.of = wg_layer(world, name, WG_U8)};
    for (size_t row = 0; id && names && row < table->rows; row++)
        found->name[id[row]] = wg_text(world, names[row]);
    return found->of && id && names;
}

typedef struct climate {
    classes koppen, biome;
    const float *temperature, *rain;
    const uint8_t *swing;
} climate;

static const char *climate_fault(const wg_surface *on, const climate *known, uint32_t cell)
{
    const char *name = known->koppen.name[known->koppen.of[cell]];
    if (!name || !known->biome.name[known->biome.of[cell]])
        return "a class or a biome has no name";
    if (known->rain[cell] < 0)
        return "the rain is negative";
    if ((known->koppen.of[cell] != 0) != (on->land[cell] > 0))
        return "the Koppen class disagrees with the coast";
    float warmest = known->temperature[cell] + (float)known->swing[cell] / 2;
    float coldest = known->temperature[cell] - (float)known->swing[cell] / 2;
    bool fits = *name == 'E' ? warmest < 10 + ROUNDING : warmest > 10 - ROUNDING;
    fits &= *name != 'A' || coldest > 18 - ROUNDING;
    fits &= *name != 'C' || (coldest > -3 - ROUNDING && coldest < 18 + ROUNDING);
    fits &= *name != 'D' || coldest < -3 + ROUNDING;
    return fits || on->land[cell] <= 0 ? NULL : "the Koppen class disagrees with the temperature";
}

static bool verify_seasons(wg_context *context, const wg_surface *on)
{
    static const struct {
        const char *name;
        int on_land; /* -1 for anything */
    } layers[] = {{"wind_east", -1},
                  {"wind_north", -1},
                  {"current_east", WG_STILL},
                  {"current_north", WG_STILL},
                  {"ice", 0}};
    for (size_t i = 0; i < WG_SEASONS * WG_COUNT(layers); i++) {
        char name[WG_NAME_SIZE];
        int on_land = layers[i / WG_SEASONS].on_land;
        wg_print(name, sizeof name, "%s_%s", layers[i / WG_SEASONS].name,
                 i % WG_SEASONS ? "jul" : "jan");
        const uint8_t *value = wg_layer_need(context, on->world, name, WG_U8, "wgen-climate");
        if (!value)
            return false;
        for (uint32_t cell = 0; on_land >= 0 && cell < on->cells; cell++)
            if (value[cell] != on_land && on->land[cell] > 0)
                return wg_broken_at_cell(context, on, cell, "the land has a current or sea ice");
    }
    return true;
}

static bool verify_climate(wg_context *context, const wg_subject *subject)
{
    const wg_world *world = subject->world;
    climate known = {.rain = wg_layer_need(context, world, "rain", WG_F32, "wgen-climate")};
    known.temperature = wg_layer_need(context, world, "temperature", WG_F32, "wgen-climate");
    known.swing = wg_layer_need(context, world, "swing", WG_U8, "wgen-climate");
    wg_surface on;
    if (!known.rain || !known.temperature || !known.swing || !wg_surface_open(context, world, &on))
        return false;
    if (!open_classes(world, "koppen", &known.koppen) ||
        !open_classes(world, "biome", &known.biome))
        return wg_broken(context, "koppen and biome must each be a layer and a table");
    for (uint32_t cell = 0; cell < on.cells; cell++) {
        if (!wg_keep_going(context, cell))
            return false;
        const char *fault = climate_fault(&on, &known, cell);
        if (fault)
            return wg_broken_at_cell(context, &on, cell, fault);
    }
    return verify_seasons(context, &on);
}

static void describe_climate(const wg_surface *on, wg_facts *facts)
{
    static const char *const group_keys[] = {"tropical_percent", "arid_percent",
                                             "temperate_percent", "continental_percent",
                                             "polar_percent"};
    const float *temperature = wg_layer(on->world, "temperature", WG_F32);
    const float *rain = wg_layer(on->world, "rain", WG_F32);
    classes koppen;
    if (!temperature || !rain || !open_classes(on->world, "koppen", &koppen))
        return;
    double heat = 0, water = 0, land = 0, share[UINT8_MAX + 1] = {0};
    for (uint32_t cell = 0; cell < on->cells; cell++) {
        double area = wg_surface_area(on, cell), dry = on->land[cell] > 0 ? area : 0;
        heat += area * temperature[cell];
        water += dry * rain[cell];
        land += dry;
        share[koppen.of[cell]] += dry;
    }
    wg_fact_number(facts, "mean_temperature", heat, 1);
    if (land == 0)
        return;
    wg_fact_number(facts, "land_rain_mm", water / land, 0);
    for (size_t group = 0; group < WG_COUNT(group_keys); group++) {
        double sum = 0;
        for (int id = 1; id <= UINT8_MAX; id++)
            sum += koppen.name[id] && *koppen.name[id] == 'A' + (int)group ? share[id] : 0;
        wg_fact_number(facts, group_keys[group], 100 * sum / land, 1);
    }
}

static bool describe(wg_context *context, const wg_world *world, wg_facts *facts)
{
    wg_surface on;
    if (!wg_layer(world, "height", WG_F32))
        return true;
    if (!wg_surface_open(context, world, &on))
        return false;
    describe_climate(&on, facts);
    return true;
}

static const wg_check checks[] = {
    {"climate", "every cell has a named class and biome that fit its coast and heat",
     verify_climate},
    {0}};

const wg_family wg_climate_family = {checks, describe};
