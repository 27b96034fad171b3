/* Koppen's classes, with C and D parted at -3 degrees, and h and k at 18. */
#ifndef WG_PLANET_CLIMATE_KOPPEN_H
#define WG_PLANET_CLIMATE_KOPPEN_H

#include "planet/climate/weather.h"

enum { WG_KOPPEN_CLASSES = 32 }; /* with class 0, the sea */

typedef struct wg_koppen_class {
    const char *name, *colour;
} wg_koppen_class;
extern const wg_koppen_class wg_koppen_classes[WG_KOPPEN_CLASSES];

/* A place's year. Each of the three rains stands for four months. */
typedef struct wg_year {
    float heat[WG_SEASONS];      /* degrees Celsius */
    float rain[WG_RAIN_SEASONS]; /* millimetres a month */
} wg_year;

static inline float wg_year_heat(const wg_year *year)
{
    return (year->heat[WG_JANUARY] + year->heat[WG_JULY]) / 2;
}

static inline float wg_year_rain(const wg_year *year)
{
    return 4 * (year->rain[WG_JANUARY] + year->rain[WG_JULY] + year->rain[WG_EQUINOX]);
}

/* `summer` is WG_JULY in the north. */
uint8_t wg_koppen_of(const wg_year *year, int summer);

#endif
