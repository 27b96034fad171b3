#include "planet/climate/koppen.h"

/* Within C and D, a class is its row's first plus 0 to 3, for the letters a to d. */
enum { AF = 1, AM, AS, AW, BSH, BSK, BWH, BWK, CFA, CSA = 12, CWA = 15, DFA = 18, DSA = 22 };
enum { DWA = 25, EF = 29, ET, DSD };

const wg_koppen_class wg_koppen_classes[WG_KOPPEN_CLASSES] = {
    {"sea", "#dbe7f0"}, {"Af", "#1238d8"},  {"Am", "#1f7cf0"},  {"As", "#7cc4f4"},
    {"Aw", "#52a8ee"},  {"BSh", "#eea320"}, {"BSk", "#f8d770"}, {"BWh", "#e8291c"},
    {"BWk", "#f59a94"}, {"Cfa", "#c2f05a"}, {"Cfb", "#68e050"}, {"Cfc", "#38b81c"},
    {"Csa", "#f6ee28"}, {"Csb", "#c6c21c"}, {"Csc", "#949418"}, {"Cwa", "#9cf0a0"},
    {"Cwb", "#66c26c"}, {"Cwc", "#38923c"}, {"Dfa", "#30e8ec"}, {"Dfb", "#44bce0"},
    {"Dfc", "#127c80"}, {"Dfd", "#0c485c"}, {"Dsa", "#ee30ea"}, {"Dsb", "#c020c0"},
    {"Dsc", "#923c96"}, {"Dwa", "#acb0f6"}, {"Dwb", "#6078d6"}, {"Dwc", "#4c52ac"},
    {"Dwd", "#361884"}, {"EF", "#6c6c70"},  {"ET", "#b2b2b4"},  {"Dsd", "#926896"}};

/* A season's mean hides its driest and its wettest month. */
#define DRIEST_MONTH 0.7f
#define WETTEST_MONTH 1.2f
/* Where the fourth warmest month lies, from the year's mean (0) to the warmest (1). */
#define FOURTH_MONTH 0.6f

/* The yearly rain under which a place is steppe; under half of it, desert. */
static float arid_limit(const wg_year *year, int summer)
{
    float in_summer = 4 * year->rain[summer] + 2 * year->rain[WG_EQUINOX];
    float total = wg_year_rain(year);
    float allowance = 3 * in_summer >= 2 * total ? 280 : 3 * in_summer <= total ? 0 : 140;
    return 20 * wg_year_heat(year) + allowance;
}

static uint8_t tropical_class(const wg_year *year, int summer)
{
    float solstice = WG_MIN(year->rain[WG_JANUARY], year->rain[WG_JULY]);
    float driest = DRIEST_MONTH * WG_MIN(solstice, year->rain[WG_EQUINOX]);
    if (driest >= 60)
        return AF;
    if (wg_year_rain(year) >= 25 * (100 - driest))
        return AM;
    return year->rain[summer] < year->rain[1 - summer] ? AS : AW;
}

static uint8_t seasonal_class(const wg_year *year, int summer, float coldest, float warmest)
{
    float in_summer = year->rain[summer], in_winter = year->rain[1 - summer];
    bool dry_summer =
        DRIEST_MONTH * in_summer < 40 && WETTEST_MONTH * in_winter > 3 * DRIEST_MONTH * in_summer;
    bool dry_winter = WETTEST_MONTH * in_summer > 10 * DRIEST_MONTH * in_winter;
    bool long_summer = wg_lerp(wg_year_heat(year), warmest, FOURTH_MONTH) >= 10;
    int letter = warmest >= 22 ? 0 : long_summer ? 1 : coldest > -38 ? 2 : 3;
    if (coldest > -3)
        return (uint8_t)((dry_summer ? CSA : dry_winter ? CWA : CFA) + letter);
    if (dry_summer && letter == 3)
        return DSD;
    return (uint8_t)((dry_summer ? DSA : dry_winter ? DWA : DFA) + letter);
}

uint8_t wg_koppen_of(const wg_year *year, int summer)
{
    float coldest = WG_MIN(year->heat[WG_JANUARY], year->heat[WG_JULY]);
    float warmest = WG_MAX(year->heat[WG_JANUARY], year->heat[WG_JULY]);
    if (warmest < 10)
        return warmest < 0 ? EF : ET;
    float rain = wg_year_rain(year), limit = arid_limit(year, summer);
    if (rain < limit)
        return (uint8_t)((2 * rain <= limit ? BWH : BSH) + (wg_year_heat(year) < 18));
    if (coldest >= 18)
        return tropical_class(year, summer);
    return seasonal_class(year, summer, coldest, warmest);
}
