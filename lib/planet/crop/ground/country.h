/* What kind of country each of the planet's cells is, and the same between them. */
#ifndef WG_PLANET_CROP_GROUND_COUNTRY_H
#define WG_PLANET_CROP_GROUND_COUNTRY_H

#include "planet/crop/ground/area.h"

enum {
    WG_COUNTRY_FLOOR,   /* the height of the main valleys' floors */
    WG_COUNTRY_RELIEF,  /* how far the uplands rise above that */
    WG_COUNTRY_SHORE,   /* from -1 out at sea to 1 inland */
    WG_COUNTRY_SEABED,  /* its height; 0 inland */
    WG_COUNTRY_SUNKEN,  /* above 0 where ground below 0 is still land */
    WG_COUNTRY_LAKE,    /* from 0 to 1; a lake begins at a half */
    WG_COUNTRY_DEPTH,   /* of that lake */
    WG_COUNTRY_GLACIAL, /* this and the rest are from 0 to 1 */
    WG_COUNTRY_MESA,
    WG_COUNTRY_KARST,
    WG_COUNTRY_DESERT,
    WG_COUNTRY_LEVEL, /* of the nearest lake, or WG_NO_LAKE; it is never blended */
    WG_COUNTRY_FIELDS
};
#define WG_NO_LAKE (-1e9f)
#define WG_USUAL_RAIN 800.0f /* millimetres, where there is no climate */

typedef struct wg_countryside {
    float field[WG_COUNTRY_FIELDS];
} wg_countryside;

typedef struct wg_district {
    wg_countryside country;
    float river; /* the height of the cell's own river, which never rises downstream */
} wg_district;

/* Remembers the cells that it has worked out. Zero all but the first two. */
typedef struct wg_survey {
    wg_context *context;
    const wg_landscape *landscape;
    wg_map known;
    WG_ARRAY(wg_district) districts;
    bool loaded;
    int face, i, j;
    wg_countryside around[4][4];
} wg_survey;

/* If memory runs out these set the error, and give a result that is good for nothing. */
wg_district wg_district_of(wg_survey *survey, uint32_t cell);
wg_countryside wg_country_at(wg_survey *survey, wg_face_place place);

/* The planet's own drain; without rivers, the lowest cell around. */
uint32_t wg_downstream_of(const wg_landscape *landscape, uint32_t cell);

#endif
