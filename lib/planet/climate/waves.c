/* Standing waves bend the belts, which would otherwise stripe an even continent. Chance gives their
 * shape, but the land anchors them: a planet that is turned or mirrored takes its waves along. */
#include "planet/climate/weather.h"

#include "space/noise.h"
#include "space/vector.h"

enum { COLUMNS = WG_FIELD_COLUMNS, ROWS = WG_FIELD_ROWS };
#define MEANDER_DEGREES 8.0f /* of latitude, for each unit of noise */

static void find_columns(double turn, float cosine[COLUMNS], float sine[COLUMNS])
{
    for (int x = 0; x < COLUMNS; x++) {
        double longitude = 2 * WG_PI * (x + 0.5) / COLUMNS - turn;
        cosine[x] = (float)wg_cos(longitude);
        sine[x] = (float)wg_sin(longitude);
    }
}

static wg_vec3 middle_of_land(const wg_weather *weather)
{
    float cosine[COLUMNS], sine[COLUMNS];
    wg_vec3 sum = {0};
    find_columns(0, cosine, sine);
    for (int y = 0; y < ROWS; y++) {
        double up, out;
        wg_sin_cos_degrees(wg_field_latitude(y), &up, &out);
        for (int x = 0; x < COLUMNS; x++)
            sum = wg_vec3_add(sum, wg_vec3_scale((wg_vec3){out * cosine[x], out * sine[x], up},
                                                 out * weather->land[y * COLUMNS + x]));
    }
    return sum;
}

void wg_weather_waves(const wg_context *context, wg_weather *weather)
{
    wg_fractal waves = {.seed = weather->seed, .octaves = 2, .frequency = 1.9f, .gain = 0.6f};
    wg_vec3 anchor = middle_of_land(weather);
    float cosine[COLUMNS], sine[COLUMNS], along_x[COLUMNS], along_y[COLUMNS], along_z[COLUMNS];
    float side = anchor.z < 0 ? -1 : 1;
    find_columns(wg_atan2(anchor.y, anchor.x), cosine, sine);
    for (int y = 0; y < ROWS; y++) {
        double up, out;
        wg_sin_cos_degrees(wg_field_latitude(y), &up, &out);
        for (int x = 0; x < COLUMNS; x++) {
            along_x[x] = (float)out * cosine[x];
            along_y[x] = (float)out * sine[x];
            along_z[x] = (float)up * side;
        }
        float *meander = weather->meander + y * COLUMNS;
        wg_fractal_many(context, &waves, along_x, along_y, along_z, COLUMNS, meander);
        for (int x = 0; x < COLUMNS; x++)
            meander[x] *= side * weather->variety * MEANDER_DEGREES;
    }
}
