/* Landforms that lie here and there: volcanoes and folds near the plates' boundaries, seas of dunes
 * in deserts, and deltas at the mouths of great rivers. */
#include "planet/crop/ground/tract.h"

#include "space/noise.h"
#include "world/climate.h"
#include "world/planet.h"

#define SITE_SPACING 24000.0 /* the most; each site may have one landform of each kind */
#define PATCH_REACH 1.25f    /* of folds and dunes, in those spacings */
#define VOLCANO_REACH 0.42f
#define ARC_DISTANCE 0.05 /* radians behind a boundary, out to which there are volcanoes */
#define FOLD_DISTANCE 0.16
#define PROVINCE 350000.0   /* the width of a field of volcanoes, of a fold belt or of a sand sea */
#define GRAIN_SPAN 160000.0 /* over which the lie of a range is judged */
#define DELTA_FLOW 400.0f   /* cubic metres a second, for the least of them */
#define DELTA_REACH 3500.0f /* for the fourth root of its flow */
#define WIDEST_DELTA 1.5f   /* of the planet's cells */

typedef struct site {
    wg_strewn point;
    wg_countryside country;
    wg_vec3 east, north;
    float spacing;
} site;

/* Above 0 in about half of the provinces. */
static float province(const wg_landscape *landscape, const site *here, uint32_t kind)
{
    wg_vec3 at = wg_vec3_scale(here->point.at, 1 / PROVINCE);
    return wg_noise((uint32_t)landscape->seed + 1 + kind, (float)at.x, (float)at.y, (float)at.z);
}

static wg_vec3 toward(const site *here, double east, double north)
{
    return wg_vec3_add(wg_vec3_scale(here->east, east), wg_vec3_scale(here->north, north));
}

/* Whether another plate lies that many radians away. Only the higher numbers go under this one. */
static bool is_near_plate(const wg_landscape *landscape, const site *here, double radians,
                          bool going_under)
{
    static const double ways[][2] = {{1, 0},     {-1, 0},     {0, 1},      {0, -1},
                                     {0.7, 0.7}, {-0.7, 0.7}, {0.7, -0.7}, {-0.7, -0.7}};
    if (!landscape->plate)
        return false;
    double far = radians * landscape->radius;
    uint8_t own = landscape->plate[wg_cube_cell_at(&landscape->cube, here->point.at)];
    for (size_t way = 0; way < WG_COUNT(ways); way++) {
        wg_vec3 there =
            wg_vec3_add(here->point.at, toward(here, far * ways[way][0], far * ways[way][1]));
        uint8_t other = landscape->plate[wg_cube_cell_at(&landscape->cube, there)];
        if (going_under ? other > own : other != own)
            return true;
    }
    return false;
}

static wg_feature feature_at(const wg_landscape *landscape, wg_feature_kind kind, const site *here,
                             wg_vec3 across, float reach)
{
    wg_vec3 to = wg_vec3_add(here->point.at, wg_vec3_unit(across));
    wg_feature feature = {kind, wg_chord_between(here->point.at, to, landscape->radius),
                          reach * here->spacing, .seed = (uint32_t)here->point.seed};
    feature.line.length = 0;
    return feature;
}

/* A range's folds run along it, so across the way in which the land is most uneven. */
static wg_vec3 across_range(const wg_landscape *landscape, const site *here)
{
    double xx = 0, xy = 0, yy = 0, height[3][3];
    for (int y = 0; y < 3; y++)
        for (int x = 0; x < 3; x++) {
            wg_vec3 there = toward(here, (x - 1) * GRAIN_SPAN, (y - 1) * GRAIN_SPAN);
            height[y][x] = fmax(wg_cube_sample(&landscape->cube, landscape->height,
                                               wg_vec3_add(here->point.at, there)),
                                0);
        }
    for (int y = 0; y < 2; y++)
        for (int x = 0; x < 2; x++) {
            double rising = height[y + 1][x + 1] - height[y][x],
                   falling = height[y][x + 1] - height[y + 1][x];
            xx += (rising + falling) * (rising + falling);
            xy += (rising + falling) * (rising - falling);
            yy += (rising - falling) * (rising - falling);
        }
    double angle = wg_atan2(2 * xy, xx - yy) / 2;
    return toward(here, wg_cos(angle), wg_sin(angle));
}

static bool add_folds(wg_context *context, wg_tract *tract, const site *here)
{
    const wg_landscape *landscape = tract->landscape;
    const float *field = here->country.field;
    float strength = wg_smoothstep(0, 0.12f, province(landscape, here, WG_FOLDS)) *
                     wg_smoothstep(280, 450, field[WG_COUNTRY_RELIEF]) *
                     wg_smoothstep(2100, 1300, field[WG_COUNTRY_RELIEF]) *
                     wg_saturate(1 - field[WG_COUNTRY_MESA]);
    if (strength == 0 || !is_near_plate(landscape, here, FOLD_DISTANCE, false))
        return true;
    wg_feature folds =
        feature_at(landscape, WG_FOLDS, here, across_range(landscape, here), PATCH_REACH);
    folds.amount = strength;
    folds.period = here->spacing * (0.3f + 0.06f * wg_luck(here->point.seed, 0));
    return WG_PUSH(context, tract->features, folds);
}

static wg_vec3 wind_at(const wg_landscape *landscape, const site *here)
{
    uint32_t cell = wg_cube_cell_at(&landscape->cube, here->point.at);
    const uint8_t *east = wg_layer(landscape->planet, "wind_east_jan", WG_U8);
    const uint8_t *north = wg_layer(landscape->planet, "wind_north_jan", WG_U8);
    return east && north ? toward(here, east[cell] - WG_STILL + 0.5, north[cell] - WG_STILL)
                         : here->east;
}

static bool add_dunes(wg_context *context, wg_tract *tract, const site *here)
{
    const wg_landscape *landscape = tract->landscape;
    const float *field = here->country.field;
    float strength = wg_saturate(field[WG_COUNTRY_DESERT]) *
                     wg_smoothstep(420, 250, field[WG_COUNTRY_RELIEF]) *
                     wg_smoothstep(-0.1f, 0.05f, province(landscape, here, WG_DUNES));
    if (strength < 0.3f)
        return true;
    wg_feature dunes = feature_at(landscape, WG_DUNES, here, wind_at(landscape, here), PATCH_REACH);
    dunes.period = here->spacing * (0.04f + 0.025f * wg_luck(here->point.seed, 1));
    dunes.amount = strength * dunes.period / 17 * WG_MIN(landscape->detail, 2);
    return WG_PUSH(context, tract->features, dunes);
}

static double metres_from_rivers(const wg_landscape *landscape, wg_vec3 point)
{
    uint32_t cells[9] = {wg_cube_cell_at(&landscape->cube, point)};
    double nearest = landscape->spacing;
    for (int i = wg_cube_neighbours(&landscape->cube, cells[0], cells + 1); i >= 0; i--)
        if (wg_landscape_is_land(landscape, cells[i]))
            nearest = fmin(nearest,
                           wg_metres_from_line(
                               point, wg_river_point(landscape, cells[i]),
                               wg_river_point(landscape, wg_downstream_of(landscape, cells[i]))));
    return nearest;
}

/* Moves a site a little, as far from the planet's rivers as it can, and gives how far that is. */
static float find_room(const wg_landscape *landscape, site *here)
{
    const double stride = 0.2 * here->spacing;
    wg_vec3 first = here->point.at;
    double most = -1;
    for (int y = -1; y <= 1; y++)
        for (int x = -1; x <= 1; x++) {
            wg_vec3 at =
                wg_on_surface(landscape, wg_vec3_add(first, toward(here, x * stride, y * stride)));
            double room = metres_from_rivers(landscape, at);
            here->point.at = room > most ? at : here->point.at;
            most = fmax(most, room);
        }
    return (float)most;
}

static bool add_volcano(wg_context *context, wg_tract *tract, const site *here)
{
    const wg_landscape *landscape = tract->landscape;
    const float *field = here->country.field;
    float luck = wg_luck(here->point.seed, 2);
    bool island = landscape->continent && field[WG_COUNTRY_SEABED] < -300 &&
                  !landscape->continent[wg_cube_cell_at(&landscape->cube, here->point.at)];
    if (luck > 0.1f + 2.5f * province(landscape, here, WG_VOLCANO) || luck > 0.6f ||
        field[WG_COUNTRY_SHORE] < 0.3f || field[WG_COUNTRY_LAKE] > 0 ||
        field[WG_COUNTRY_RELIEF] < 250 ||
        !(island || is_near_plate(landscape, here, ARC_DISTANCE, true)))
        return true;
    site vent = *here;
    float room = find_room(landscape, &vent) / here->spacing;
    float size = WG_MIN(VOLCANO_REACH * (0.6f + 0.4f * wg_luck(here->point.seed, 3)), 0.9f * room);
    wg_feature volcano = feature_at(landscape, WG_VOLCANO, &vent, here->east, 2 * size);
    volcano.amount = 0.16f * volcano.reach * WG_MIN(landscape->detail, 1.5f) * landscape->resolved;
    return size < VOLCANO_REACH / 3 || WG_PUSH(context, tract->features, volcano);
}

bool wg_delta_mouth(wg_tract *tract, const wg_feature *delta, wg_vec3 way, wg_vec3 *mouth)
{
    const double past_silt = 0.92; /* of the delta's reach */
    const float offing = -0.45f;   /* of the shore's field, which noise seldom makes land of */
    const wg_landscape *landscape = tract->landscape;
    *mouth =
        wg_on_surface(landscape, wg_vec3_add(wg_spot_point(delta->line.from, landscape->radius),
                                             wg_vec3_scale(way, past_silt * delta->reach)));
    return wg_country_at(&tract->survey, wg_face_place_of(*mouth)).field[WG_COUNTRY_SHORE] < offing;
}

bool wg_delta_of(wg_tract *tract, uint32_t cell, wg_feature *delta)
{
    const wg_landscape *landscape = tract->landscape;
    if (!landscape->drain || landscape->detail * landscape->resolved == 0 ||
        !(landscape->flow[cell] >= DELTA_FLOW) || !wg_landscape_is_land(landscape, cell) ||
        wg_landscape_is_land(landscape, landscape->drain[cell]) ||
        wg_district_of(&tract->survey, cell).country.field[WG_COUNTRY_GLACIAL] > 0)
        return false;
    wg_vec3 from = wg_river_point(landscape, cell),
            to = wg_river_point(landscape, landscape->drain[cell]);
    wg_vec3 head = wg_on_surface(landscape, wg_vec3_between(from, to, 0.4));
    *delta = (wg_feature){WG_DELTA, wg_chord_between(head, to, landscape->radius),
                          .seed = (uint32_t)wg_seed_item(landscape->seed, cell)};
    delta->reach = WG_MIN(DELTA_REACH * sqrtf(sqrtf(landscape->flow[cell])),
                          WIDEST_DELTA * (float)landscape->spacing);
    delta->line.length = 0;
    return wg_delta_mouth(tract, delta, wg_vec3_unit(wg_vec3_sub(to, head)), &to);
}

static bool add_deltas(wg_context *context, wg_tract *tract, double margin)
{
    const wg_landscape *landscape = tract->landscape;
    wg_feature delta;
    margin += (WIDEST_DELTA + 1.5) * landscape->spacing;
    for (int face = 0; landscape->drain && face < WG_FACES; face++) {
        wg_face_cells cells =
            wg_area_cells(&tract->area, landscape->radius, margin, face, landscape->cube.size);
        for (int row = (int)cells.top; row <= cells.bottom; row++)
            for (int column = (int)cells.left; column <= cells.right; column++)
                if (wg_delta_of(tract, wg_cube_cell(&landscape->cube, face, column, row), &delta) &&
                    !WG_PUSH(context, tract->features, delta))
                    return false;
    }
    return true;
}

bool wg_add_landforms(wg_context *context, wg_tract *tract, double margin)
{
    const wg_landscape *landscape = tract->landscape;
    if (landscape->detail * landscape->resolved == 0)
        return true;
    int64_t parts = (int64_t)ceil(landscape->spacing / SITE_SPACING);
    site here = {.spacing = (float)(landscape->spacing / (double)parts)};
    wg_strewn_list points = {0};
    if (!landscape->shore_only && landscape->cell < here.spacing &&
        !wg_strew(context, &tract->area, landscape->radius, margin + PATCH_REACH * here.spacing,
                  landscape->cube.size * parts, wg_seed_name(landscape->seed, "landforms"), 1,
                  &points))
        return false;
    for (size_t i = 0; i < points.count; i++) {
        here.point = points.items[i];
        here.country = wg_country_at(&tract->survey, here.point.place);
        if (here.country.field[WG_COUNTRY_SHORE] <= 0)
            continue;
        wg_vec3_east_north(wg_vec3_unit(here.point.at), &here.east, &here.north);
        if (!add_folds(context, tract, &here) || !add_dunes(context, tract, &here) ||
            !add_volcano(context, tract, &here) || !wg_keep_going(context, i))
            return false;
    }
    wg_release(context, points.items);
    return add_deltas(context, tract, margin);
}
