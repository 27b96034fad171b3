#include "planet/crop/ground/country.h"

#include "planet/rivers/drainage.h"
#include "space/noise.h"
#include "world/climate.h"

#define USUAL_SPACING 20000.0 /* between the cells for which the figures below hold */
#define LEAST_RELIEF 30.0f
#define RELIEF_FOR_STEP 2.6f /* for each metre between neighbouring cells */
#define RELIEF_FOR_HEIGHT 0.5f
#define LOWLAND 500.0f
#define GREATEST_RELIEF 3300.0f
#define STEEPEST_RELIEF 0.2f /* of the spacing, on a small planet */
#define VALLEY_SHARE 0.42f   /* of the relief that lies below the planet's own height */
#define LOWEST_FLOOR 0.3f    /* of that height */
#define FJORD_DEPTH 500.0f
#define SHALLOWEST_SEA 4.0f
#define ROCK_PROVINCE 500000.0 /* the width of a province of one kind of rock */
#define MASSIF 70000.0         /* the same of a rugged part of a range, or of a basin */

enum { LONGEST_RIVER = 4096, CORNER_CELLS = 2 };

uint32_t wg_downstream_of(const wg_landscape *landscape, uint32_t cell)
{
    if (landscape->drain)
        return landscape->drain[cell];
    uint32_t around[8], lowest = cell;
    for (int way = wg_cube_neighbours(&landscape->cube, cell, around); way-- > 0;)
        lowest = landscape->height[around[way]] < landscape->height[lowest] ? around[way] : lowest;
    return lowest;
}

static float lake_depth(const wg_landscape *landscape, uint32_t cell)
{
    return landscape->lake ? WG_CLAMP(landscape->lake[cell], 0.0f, WG_HIGHEST) : 0;
}

static float temperature_of(const wg_landscape *landscape, uint32_t cell)
{
    if (landscape->temperature)
        return WG_CLAMP(landscape->temperature[cell], -100.0f, 100.0f);
    float sine = (float)wg_cube_direction(&landscape->cube, cell).z;
    return wg_guess_temperature(sine * sine, landscape->height[cell]);
}

static float province_noise(const wg_landscape *landscape, uint32_t cell, double width,
                            uint32_t kind)
{
    wg_vec3 at =
        wg_vec3_scale(wg_cube_direction(&landscape->cube, cell), landscape->radius / width);
    return wg_noise((uint32_t)landscape->seed - kind, (float)at.x, (float)at.y, (float)at.z);
}

/* A cell of land, by its neighbours. */
typedef struct lie {
    float relief, glacial;
    float river; /* as low as it would cut, if all downstream were as low */
} lie;

static lie lie_of(const wg_landscape *landscape, uint32_t cell)
{
    uint32_t around[8];
    int count = wg_cube_neighbours(&landscape->cube, cell, around);
    float height = landscape->height[cell], ground = WG_MAX(height, 0.0f), steps = 0;
    bool held = height <= 0 || lake_depth(landscape, cell) > 0;
    for (int way = 0; way < count; way++) {
        steps += fabsf(WG_MAX(landscape->height[around[way]], 0.0f) - ground);
        held |= lake_depth(landscape, around[way]) > 0;
    }
    float step = steps / (float)count * (float)sqrt(USUAL_SPACING / landscape->spacing);
    float relief =
        LEAST_RELIEF + RELIEF_FOR_STEP * step + RELIEF_FOR_HEIGHT * WG_MAX(ground - LOWLAND, 0.0f);
    relief *=
        0.45f + 0.65f * wg_smoothstep(-0.35f, 0.2f, province_noise(landscape, cell, MASSIF, 1));
    float most = WG_MIN(GREATEST_RELIEF, STEEPEST_RELIEF * (float)landscape->spacing);
    relief *= most / sqrtf(most * most + relief * relief) * landscape->detail * landscape->resolved;
    /* Ice ages were colder, and ice gathers where there are heights to feed it. */
    float glacial =
        wg_smoothstep(9, 2, temperature_of(landscape, cell)) * wg_smoothstep(120, 600, relief);
    float river = WG_MAX(height - VALLEY_SHARE * relief, height * WG_MAX(LOWEST_FLOOR, 1 - relief));
    if (!held && !wg_landscape_is_land(landscape, wg_downstream_of(landscape, cell)))
        river *= 1 - 0.8f * landscape->resolved * WG_MIN(landscape->detail, 1);
    river -= FJORD_DEPTH * glacial * wg_smoothstep(1500, 500, height);
    return (lie){relief, glacial, held ? height : river};
}

/* A river is no lower than any point downstream. Past a cell whose own height is below the answer
 * so far there can be no higher one. */
static float river_height(const wg_landscape *landscape, uint32_t cell, float river)
{
    for (int step = 0; step < LONGEST_RIVER; step++) {
        uint32_t next = wg_downstream_of(landscape, cell);
        if (next == cell)
            return WG_MAX(river, WG_MIN(landscape->height[cell], 1.0f));
        if (!wg_landscape_is_land(landscape, next) || landscape->height[next] <= river)
            break;
        cell = next;
        river = fmaxf(river, lie_of(landscape, cell).river);
    }
    return river;
}

static void find_kind(const wg_landscape *landscape, uint32_t cell, float *field)
{
    float rock = province_noise(landscape, cell, ROCK_PROVINCE, 0);
    float warmth = temperature_of(landscape, cell), relief = field[WG_COUNTRY_RELIEF];
    float wetness =
        (landscape->rain ? landscape->rain[cell] : WG_USUAL_RAIN) / wg_evaporation(warmth);
    field[WG_COUNTRY_DESERT] = wg_smoothstep(0.25f, 0.12f, wetness) * wg_smoothstep(0, 8, warmth);
    field[WG_COUNTRY_MESA] = wg_smoothstep(0.55f, 0.3f, wetness) *
                             wg_smoothstep(-0.1f, 0.05f, -rock) * wg_smoothstep(150, 300, relief) *
                             wg_smoothstep(1500, 1000, relief) * (1 - field[WG_COUNTRY_GLACIAL]);
    field[WG_COUNTRY_KARST] = wg_smoothstep(0.8f, 1.1f, wetness) * wg_smoothstep(14, 18, warmth) *
                              wg_smoothstep(0.18f, 0.28f, rock) * wg_smoothstep(80, 200, relief) *
                              wg_smoothstep(1300, 800, relief);
}

static wg_district work_out(const wg_landscape *landscape, uint32_t cell)
{
    wg_district district = {0};
    float *field = district.country.field, height = landscape->height[cell];
    field[WG_COUNTRY_LEVEL] = WG_NO_LAKE;
    if (!wg_landscape_is_land(landscape, cell)) {
        field[WG_COUNTRY_SHORE] = -1;
        field[WG_COUNTRY_SEABED] = WG_MIN(height, -SHALLOWEST_SEA * landscape->detail);
        return district;
    }
    field[WG_COUNTRY_SHORE] = 1;
    field[WG_COUNTRY_SUNKEN] = height <= 0;
    field[WG_COUNTRY_FLOOR] = district.river = height;
    field[WG_COUNTRY_DEPTH] = lake_depth(landscape, cell);
    if (field[WG_COUNTRY_DEPTH] > 0) {
        field[WG_COUNTRY_LAKE] = 1;
        field[WG_COUNTRY_LEVEL] = height;
    } else if (landscape->detail * landscape->resolved > 0) {
        lie own = lie_of(landscape, cell);
        district.river = river_height(landscape, cell, own.river);
        field[WG_COUNTRY_FLOOR] = WG_MAX(district.river, WG_MIN(height, LOWEST_FLOOR * height / 2));
        field[WG_COUNTRY_RELIEF] =
            height - field[WG_COUNTRY_FLOOR] + (1 - VALLEY_SHARE) * own.relief;
        field[WG_COUNTRY_GLACIAL] = own.glacial;
        find_kind(landscape, cell, field);
    }
    return district;
}

wg_district wg_district_of(wg_survey *survey, uint32_t cell)
{
    if (survey->landscape->resolved == 0)
        return work_out(survey->landscape, cell);
    uint32_t index = wg_map_get(&survey->known, cell);
    if (index != WG_NONE)
        return survey->districts.items[index];
    wg_district district = work_out(survey->landscape, cell);
    if (WG_PUSH(survey->context, survey->districts, district))
        wg_map_put(survey->context, &survey->known, cell, (uint32_t)survey->districts.count - 1);
    return district;
}

static void load_around(wg_survey *survey, int face, int i, int j)
{
    const wg_cube *cube = &survey->landscape->cube;
    if (survey->loaded && face == survey->face && i == survey->i && j == survey->j)
        return;
    for (int y = 0; y < 4; y++)
        for (int x = 0; x < 4; x++)
            survey->around[y][x] =
                wg_district_of(survey, wg_cube_cell(cube, face, i + x - 1, j + y - 1)).country;
    survey->loaded = true;
    survey->face = face;
    survey->i = i;
    survey->j = j;
}

/* Half way between a B-spline, which would drown an island of one cell, and Catmull and Rom's
 * cubic, which rings. */
static void cubic_weights(float share, float weight[4])
{
    float rest = 1 - share;
    weight[0] = rest * rest * (rest / 12 - share / 4);
    weight[3] = share * share * (share / 12 - rest / 4);
    weight[1] = 5.0f / 6 + share * share * (share - 1.75f);
    weight[2] = 5.0f / 6 + rest * rest * (rest - 1.75f);
}

typedef struct blend {
    wg_countryside sum;
    float heaviest_lake, level;
} blend;

static inline void blend_in(blend *mix, const wg_countryside *cell, float weight)
{
    for (int field = 0; field < WG_COUNTRY_FIELDS; field++)
        mix->sum.field[field] += weight * cell->field[field];
    if (cell->field[WG_COUNTRY_LAKE] > 0 && weight > mix->heaviest_lake) {
        mix->heaviest_lake = weight;
        mix->level = cell->field[WG_COUNTRY_LEVEL];
    }
}

/* Sixteen cells do not fit round a corner of the cube, so there the blend is of four. So it is
 * where there is no finer relief to hide the creases from. */
static float cubic_share(const wg_landscape *landscape, double x, double y)
{
    double size = landscape->cube.size;
    double from_corner = WG_MAX(WG_MIN(x, size - x), WG_MIN(y, size - y));
    return landscape->detail * landscape->resolved > 0
               ? wg_smoothstep(CORNER_CELLS, CORNER_CELLS + 1, (float)from_corner)
               : 0;
}

wg_countryside wg_country_at(wg_survey *survey, wg_face_place place)
{
    const wg_cube *cube = &survey->landscape->cube;
    double x = place.across * cube->size, y = place.down * cube->size;
    float cubic = cubic_share(survey->landscape, x, y);
    blend mix = {.heaviest_lake = -1, .level = WG_NO_LAKE};
    if (cubic > 0) {
        int i = (int)(x + 0.5) - 1, j = (int)(y + 0.5) - 1;
        float across[4], down[4];
        cubic_weights((float)(x - 0.5 - i), across);
        cubic_weights((float)(y - 0.5 - j), down);
        load_around(survey, place.face, i, j);
        for (int row = 0; row < 4; row++)
            for (int column = 0; column < 4; column++)
                blend_in(&mix, &survey->around[row][column], cubic * down[row] * across[column]);
    }
    if (cubic < 1) {
        wg_stencil four = wg_cube_stencil(cube, wg_face_place_point(place));
        for (int corner = 0; corner < 4; corner++) {
            wg_countryside cell = wg_district_of(survey, four.cell[corner]).country;
            blend_in(&mix, &cell, (1 - cubic) * four.weight[corner]);
        }
    }
    for (int field = WG_COUNTRY_SUNKEN; field < WG_COUNTRY_LEVEL; field++)
        mix.sum.field[field] = WG_MAX(mix.sum.field[field], 0.0f);
    mix.sum.field[WG_COUNTRY_RELIEF] = WG_MAX(mix.sum.field[WG_COUNTRY_RELIEF], 0.0f);
    mix.sum.field[WG_COUNTRY_LEVEL] = mix.level;
    return mix.sum;
}
