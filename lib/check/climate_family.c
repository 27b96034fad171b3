/* What holds of a climate and of rivers, on a planet or a crop, and their statistics. */
#include "check/check.h"

#include "base/format.h"
#include "space/cube.h"
#include "world/climate.h"
#include "world/planet.h"

#include <string.h>

#define ROUNDING 0.3f /* degrees by which a month's heat is unsure, since the swing is whole */

typedef struct ground {
    const wg_world *world;
    wg_cube cube; /* of size 0 on a grid */
    uint32_t columns, rows, cells;
    const float *height;
    const float *land; /* above 0 on land */
} ground;

static bool open_ground(wg_context *context, const wg_world *world, ground *on)
{
    *on = (ground){.world = world,
                   .columns = (uint32_t)world->space.columns,
                   .rows = (uint32_t)world->space.rows,
                   .cells = (uint32_t)wg_cell_count(world),
                   .height = wg_layer_need(context, world, "height", WG_F32, "wgen-sphere")};
    on->land = wg_land_heights(context, world);
    return on->height && on->land &&
           (world->space.kind != WG_CUBE || wg_cube_open(context, world->space.columns, &on->cube));
}

static bool broken_at(wg_context *context, const ground *on, uint32_t cell, const char *what)
{
    if (!on->cube.size)
        return wg_broken(context, "%s at %u,%u", what, cell % on->columns, cell / on->columns);
    double longitude, latitude;
    wg_vec3_to_lon_lat(wg_cube_direction(&on->cube, cell), &longitude, &latitude);
    return wg_broken(context, "%s at %.2f,%.2f (cell %u)", what, longitude, latitude, cell);
}

static bool adjoin(const ground *on, uint32_t a, uint32_t b)
{
    if (!on->cube.size)
        return a % on->columns - b % on->columns + 1 <= 2 &&
               a / on->columns - b / on->columns + 1 <= 2;
    uint32_t around[8];
    for (int way = wg_cube_neighbours(&on->cube, a, around); way-- > 0;)
        if (around[way] == b)
            return true;
    return false;
}

static bool is_on_edge(const ground *on, uint32_t cell)
{
    uint32_t x = cell % on->columns, y = cell / on->columns;
    return !on->cube.size && (x == 0 || y == 0 || x + 1 == on->columns || y + 1 == on->rows);
}

typedef struct waters {
    const uint32_t *drain;
    const float *flow, *lake;
} waters;

static const char *drainage_fault(const ground *on, const waters *water, uint32_t cell)
{
    uint32_t next = water->drain[cell];
    if (on->land[cell] <= 0)
        return next != cell || water->flow[cell] != 0 || water->lake[cell] != 0
                   ? "the sea has a river or a lake"
                   : NULL;
    if (water->flow[cell] < 0 || water->lake[cell] < 0)
        return "a flow or a depth is negative";
    if (next == cell)
        return water->lake[cell] > 0 || is_on_edge(on, cell) ? NULL : "a river ends on dry land";
    if (!adjoin(on, cell, next))
        return "water jumps to a cell that is no neighbour";
    if (on->height[next] > on->height[cell])
        return "water runs uphill";
    if (on->land[next] > 0 && water->flow[next] < water->flow[cell])
        return "a river shrinks";
    return NULL;
}

/* Follows each cell's water until it meets water that is known to end. WG_NONE if all does. */
static uint32_t find_loop(const uint32_t *drain, uint32_t cells, uint8_t *state)
{
    enum { UNSEEN, FOLLOWED, ENDS };
    for (uint32_t first = 0; first < cells; first++) {
        uint32_t cell = first;
        for (; state[cell] == UNSEEN; cell = drain[cell])
            state[cell] = FOLLOWED;
        if (state[cell] == FOLLOWED && drain[cell] != cell)
            return cell;
        for (cell = first; state[cell] == FOLLOWED; cell = drain[cell])
            state[cell] = ENDS;
    }
    return WG_NONE;
}

static bool verify_drainage(wg_context *context, const wg_subject *subject)
{
    const wg_world *world = subject->world;
    waters water = {.drain = wg_layer_need(context, world, "drain", WG_U32, "wgen-rivers")};
    water.flow = wg_layer_need(context, world, "flow", WG_F32, "wgen-rivers");
    water.lake = wg_layer_need(context, world, "lake", WG_F32, "wgen-rivers");
    ground on;
    if (!water.drain || !water.flow || !water.lake || !open_ground(context, world, &on))
        return false;
    uint8_t *state = WG_NEW(context, uint8_t, on.cells);
    if (!state)
        return false;
    uint32_t loop = find_loop(water.drain, on.cells, state), land = 0;
    if (loop != WG_NONE)
        return broken_at(context, &on, loop, "water runs in a circle");
    for (uint32_t cell = 0; cell < on.cells; cell++) {
        if (!wg_keep_going(context, cell))
            return false;
        const char *fault = drainage_fault(&on, &water, cell);
        if (fault)
            return broken_at(context, &on, cell, fault);
        land += on.land[cell] > 0;
    }
    return wg_held(subject, "%u cells of land", land);
}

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

static const char *climate_fault(const ground *on, const climate *known, uint32_t cell)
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

static bool verify_seasons(wg_context *context, const ground *on)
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
                return broken_at(context, on, cell, "the land has a current or sea ice");
    }
    return true;
}

static bool verify_climate(wg_context *context, const wg_subject *subject)
{
    const wg_world *world = subject->world;
    climate known = {.rain = wg_layer_need(context, world, "rain", WG_F32, "wgen-climate")};
    known.temperature = wg_layer_need(context, world, "temperature", WG_F32, "wgen-climate");
    known.swing = wg_layer_need(context, world, "swing", WG_U8, "wgen-climate");
    ground on;
    if (!known.rain || !known.temperature || !known.swing || !open_ground(context, world, &on))
        return false;
    if (!open_classes(world, "koppen", &known.koppen) ||
        !open_classes(world, "biome", &known.biome))
        return wg_broken(context, "koppen and biome must each be a layer and a table");
    for (uint32_t cell = 0; cell < on.cells; cell++) {
        if (!wg_keep_going(context, cell))
            return false;
        const char *fault = climate_fault(&on, &known, cell);
        if (fault)
            return broken_at(context, &on, cell, fault);
    }
    return verify_seasons(context, &on);
}

static double area_of(const ground *on, uint32_t cell)
{
    return on->cube.size ? wg_cube_area(&on->cube, cell) : 1.0 / on->cells;
}

static void describe_climate(const ground *on, wg_facts *facts)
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
        double area = area_of(on, cell), dry = on->land[cell] > 0 ? area : 0;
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

static void describe_rivers(const ground *on, wg_facts *facts)
{
    const uint32_t *drain = wg_layer(on->world, "drain", WG_U32);
    const float *flow = wg_layer(on->world, "flow", WG_F32),
                *lake = wg_layer(on->world, "lake", WG_F32);
    if (!drain || !flow || !lake)
        return;
    double largest = 0, land = 0, water = 0;
    int64_t closed = 0;
    for (uint32_t cell = 0; cell < on->cells; cell++)
        if (on->land[cell] > 0) {
            largest = fmax(largest, flow[cell]);
            land += area_of(on, cell);
            water += lake[cell] > 0 ? area_of(on, cell) : 0;
            closed += drain[cell] == cell && lake[cell] > 0 && !is_on_edge(on, cell);
        }
    wg_fact_number(facts, "largest_flow", largest, 1);
    wg_fact_number(facts, "lake_percent", land > 0 ? 100 * water / land : 0, 2);
    wg_fact_integer(facts, "closed_lakes", closed);
}

static bool describe(wg_context *context, const wg_world *world, wg_facts *facts)
{
    ground on;
    if (!wg_layer(world, "height", WG_F32))
        return true;
    if (!open_ground(context, world, &on))
        return false;
    describe_climate(&on, facts);
    describe_rivers(&on, facts);
    return true;
}

static const wg_check checks[] = {
    {"climate", "every cell has a named class and biome that fit its coast and heat",
     verify_climate},
    {"drainage", "water never runs uphill, and every river ends in a sea or lake", verify_drainage},
    {0}};

const wg_family wg_climate_family = {checks, describe};
