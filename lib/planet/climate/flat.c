#include "planet/climate/flat.h"

enum { RIDGE_SIDE = 96, UPWIND_STEPS = 16 };
#define HINTERLAND_KM 800.0     /* over which land goes on past the edge */
#define LONGEST_SHADOW_KM 200.0 /* behind a range */
#define SHADOW_SHARE 0.25       /* of the map, at most */
#define CONTINENT_KM 3000.0f    /* from this width on, a map has weather as a planet does */
#define ISLAND_KM 600.0f
#define ISLAND_LIFT 3.0f /* a short, steep climb wrings more out of the air than a long one */
#define FAINT_WIND 0.5f  /* metres a second */

static int longest_side(const wg_placement *placement)
{
    return WG_MAX(placement->map.columns, placement->map.rows);
}

static double longest_km(const wg_placement *placement)
{
    return longest_side(placement) * placement->map.cell_km;
}

bool wg_placement_open(wg_context *context, const wg_world *world, const float *height,
                       wg_placement *placement)
{
    double radius;
    *placement = (wg_placement){.height = height};
    if (!wg_flat_map_open(context, world, &placement->map) ||
        !wg_planet_radius(context, world, &radius))
        return false;
    if (longest_km(placement) > WG_WIDEST_PROJECTION * radius)
        return wg_fail_limit(
            context, "a flat map may reach half way round its planet, %.0f km; lower --span",
            floor(WG_WIDEST_PROJECTION * radius));
    wg_stereographic *view = &placement->view;
    view->middle = wg_vec3_from_lon_lat(0, placement->map.latitude);
    wg_vec3_east_north(view->middle, &view->east, &view->north);
    placement->step = placement->map.cell_km / radius;
    placement->block = (longest_side(placement) - 1) / RIDGE_SIDE + 1;
    placement->columns = (placement->map.columns - 1) / placement->block + 1;
    placement->rows = (placement->map.rows - 1) / placement->block + 1;
    return true;
}

void wg_placement_sample(const wg_context *context, const void *placement, const float *x,
                         const float *y, const float *z, size_t count, float *height)
{
    (void)context;
    const wg_placement *on = placement;
    const wg_flat_map *map = &on->map;
    for (size_t i = 0; i < count; i++) {
        wg_vec3 at = wg_stereographic_point(&on->view, on->step, (wg_vec3){x[i], y[i], z[i]});
        double column = map->columns / 2.0 + at.x, row = map->rows / 2.0 - at.y;
        double left = WG_CLAMP(column, 0, map->columns - 1), top = WG_CLAMP(row, 0, map->rows - 1);
        double beyond = wg_vec3_length((wg_vec3){column - left, row - top, 0}) * map->cell_km;
        bool far_side = wg_vec3_dot((wg_vec3){x[i], y[i], z[i]}, on->view.middle) < -0.9;
        height[i] = beyond > HINTERLAND_KM || far_side
                        ? 0
                        : on->height[(size_t)top * (size_t)map->columns + (size_t)left];
    }
}

/* A place is a column and a row, from the map's corner. */
static void aim_reading(const wg_placement *placement, double column, double row,
                        wg_readings *readings, size_t index)
{
    wg_vec3 at = wg_stereographic_direction(
        &placement->view, (column - placement->map.columns / 2.0) * placement->step,
        (placement->map.rows / 2.0 - row) * placement->step);
    readings->x[index] = (float)at.x;
    readings->y[index] = (float)at.y;
    readings->z[index] = (float)at.z;
}

/* Between the middles of the blocks, which lie at whole numbers. */
static float blend_blocks(const wg_placement *placement, const float *value, float x, float y)
{
    x = WG_CLAMP(x, 0.0f, (float)(placement->columns - 1));
    y = WG_CLAMP(y, 0.0f, (float)(placement->rows - 1));
    int left = (int)x, right = WG_MIN(left + 1, placement->columns - 1), top = (int)y;
    const float *upper = value + top * placement->columns;
    const float *lower = value + WG_MIN(top + 1, placement->rows - 1) * placement->columns;
    return wg_lerp(wg_lerp(upper[left], upper[right], x - (float)left),
                   wg_lerp(lower[left], lower[right], x - (float)left), y - (float)top);
}

/* Each block's mean height in kilometres, counting the sea as 0. */
static float *shrink_relief(wg_context *context, const wg_placement *placement)
{
    const wg_flat_map *map = &placement->map;
    int block = placement->block, blocks = placement->columns * placement->rows;
    float *relief = WG_NEW(context, float, (size_t)blocks);
    for (int index = 0; relief && index < blocks; index++) {
        int left = index % placement->columns * block, top = index / placement->columns * block;
        int right = WG_MIN(left + block, map->columns), bottom = WG_MIN(top + block, map->rows);
        double sum = 0;
        for (int y = top; y < bottom; y++)
            for (int x = left; x < right; x++)
                sum += WG_CLAMP(placement->height[y * map->columns + x] / 1000, 0.0f,
                                WG_HIGHEST_RELIEF);
        relief[index] = (float)(sum / ((right - left) * (bottom - top)));
    }
    return relief;
}

/* How far a block stands above the land upwind, in the mean of the seasons by their rain. */
static float ridge_at(const wg_placement *placement, const float *relief, const wg_readings *row,
                      int x, int y)
{
    double shadow_km = fmin(LONGEST_SHADOW_KM, SHADOW_SHARE * longest_km(placement));
    float stride = (float)(shadow_km / (placement->block * placement->map.cell_km) / UPWIND_STEPS);
    float upwind = 0, weights = 0;
    for (int season = 0; season < WG_SEASONS; season++) {
        const float(*wind)[WG_BATCH] = row->value + WG_CHART_WIND + 2 * season;
        float east = (wind[0][x] - WG_STILL) * WG_WIND_STEP,
              north = (wind[1][x] - WG_STILL) * WG_WIND_STEP;
        float scale = stride / sqrtf(east * east + north * north + FAINT_WIND * FAINT_WIND);
        float root = row->value[WG_CHART_RAIN + season][x], weight = 1 + root * root;
        for (int step = 1; step <= UPWIND_STEPS; step++) {
            upwind +=
                weight * blend_blocks(placement, relief, (float)x - east * scale * (float)step,
                                      (float)y + north * scale * (float)step);
            weights += weight;
        }
    }
    return relief[y * placement->columns + x] - upwind / weights;
}

bool wg_placement_find_ridges(wg_context *context, const wg_chart *chart, wg_placement *placement)
{
    const float *relief = shrink_relief(context, placement);
    wg_readings *row = WG_NEW(context, wg_readings, 1);
    placement->ridge = WG_NEW(context, float, (size_t)(placement->columns * placement->rows));
    if (!relief || !row || !placement->ridge)
        return false;
    float lift = wg_lerp(1, ISLAND_LIFT,
                         wg_smoothstep(CONTINENT_KM, ISLAND_KM, (float)longest_km(placement)));
    for (int y = 0; y < placement->rows; y++) {
        for (int x = 0; x < placement->columns; x++)
            aim_reading(placement, (x + 0.5) * placement->block, (y + 0.5) * placement->block, row,
                        (size_t)x);
        WG_DISPATCH(context, wg_chart_read)(chart, (size_t)placement->columns, row);
        for (int x = 0; x < placement->columns; x++)
            placement->ridge[y * placement->columns + x] =
                lift * ridge_at(placement, relief, row, x, y);
    }
    return true;
}

void wg_placement_read(const wg_context *context, const wg_placement *placement,
                       const wg_chart *chart, size_t first, size_t count, wg_readings *readings)
{
    size_t columns = (size_t)placement->map.columns;
    for (size_t i = 0; i < count; i++)
        aim_reading(placement, (double)((first + i) % columns) + 0.5,
                    (double)((first + i) / columns) + 0.5, readings, i);
    WG_DISPATCH(context, wg_chart_read)(chart, count, readings);
    float block = (float)placement->block;
    float noise_step =
        (float)fmax(placement->step, CONTINENT_KM / WG_EARTH_RADIUS_KM / longest_side(placement));
    for (size_t i = 0; i < count; i++) {
        float x = (float)((first + i) % columns) + 0.5f, y = (float)((first + i) / columns) + 0.5f;
        readings->ridge[i] =
            blend_blocks(placement, placement->ridge, x / block - 0.5f, y / block - 0.5f);
        readings->x[i] = x * noise_step;
        readings->y[i] = y * noise_step;
    }
}

float wg_placement_patchiness(const wg_placement *placement)
{
    return sqrtf(sqrtf(WG_MIN((float)longest_km(placement) / CONTINENT_KM, 1.0f)));
}
