/* A planet or a flat map, as its places and routes see it. */
#ifndef WG_GRAPH_GROUND_GEOGRAPHY_H
#define WG_GRAPH_GROUND_GEOGRAPHY_H

#include "space/terrain_points.h"
#include "world/network.h"

typedef enum wg_element { WG_INLAND_WATER, WG_LAND, WG_OCEAN, WG_ELEMENTS } wg_element;
/* What a traveller on foot finds. The last three are all on land. */
typedef enum wg_going { WG_GOING_SEA, WG_GOING_OPEN, WG_GOING_ICE, WG_GOING_LAKE } wg_going;

typedef struct wg_geography {
    wg_world *world;
    wg_terrain terrain;
    double kilometres; /* in one unit of the terrain's points */
    /* The points' units in a radian. A flat map counts as a continent, whatever its true size, so
     * that lengths given in radians suit both. */
    double radian;
    double latitude; /* of a flat map */
    const float *height;
    const float *temperature, *rain, *flow; /* NULL where the world lacks them */
    float great_flow;                       /* cubic metres a second in one of its great rivers */
    float usual_rise;                       /* the land's mean of wg_geography_rise() */
    uint8_t *element, *going;
    wg_cube_regions landmasses; /* class 1 is land */
    wg_cube_regions districts;  /* by going: in an open one, roads meet neither lakes nor ice */
    bool has_ocean;
    uint32_t *nearest[WG_ELEMENTS]; /* each made when first needed */
} wg_geography;

/* Whether it is a planet or a flat map. */
bool wg_has_ground(const wg_world *world);
/* Fails if there is no land. */
bool wg_geography_open(wg_context *context, wg_world *world, wg_geography *ground);

/* The year's mean in degrees Celsius; without a climate, a guess from latitude and height. */
float wg_geography_warmth(const wg_geography *ground, uint32_t cell);
/* 0 for no river, up to 1 for a great one. */
float wg_geography_river(const wg_geography *ground, uint32_t cell);
/* The mean difference in metres to the four cells beside it. */
float wg_geography_rise(const wg_geography *ground, uint32_t cell);
/* The deepest ocean cell that shares a side with this one, or WG_NONE. */
uint32_t wg_geography_harbour(const wg_geography *ground, uint32_t cell);
/* How far the shoreline lies from a shore cell's centre, as a share of the way to its harbour's. */
float wg_geography_shoreline(const wg_geography *ground, uint32_t cell, uint32_t harbour);
/* Where a place in this cell of land stands: a port as near the shoreline as the cell allows. */
wg_vec3 wg_geography_site(const wg_geography *ground, uint32_t cell);
/* The nearest cell of an element that there is some of; WG_NONE on failure. */
uint32_t wg_geography_nearest(wg_context *context, wg_geography *ground, wg_element element,
                              uint32_t cell);
/* Whether the straight way keeps to open land well enough to stand for a road. */
bool wg_geography_suits_road(const wg_geography *ground, wg_vec3 from, wg_vec3 to);

/* Picks exactly `count` cells to settle; see wg_places_scatter(). In scratch memory. */
uint32_t *wg_geography_pick_sites(wg_context *context, const wg_geography *ground, size_t count,
                                  double spacing);

#endif
