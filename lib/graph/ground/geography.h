/* A planet as its places and ways see it. */
#ifndef WG_GRAPH_GROUND_GEOGRAPHY_H
#define WG_GRAPH_GROUND_GEOGRAPHY_H

#include "space/cube_regions.h"
#include "world/network.h"

typedef enum wg_element { WG_INLAND_WATER, WG_LAND, WG_OCEAN, WG_ELEMENTS } wg_element;

typedef struct wg_geography {
    wg_world *world;
    wg_cube cube;
    double radius; /* km */
    const float *height;
    const float *temperature, *rain, *flow, *lake; /* NULL where the world lacks them */
    uint8_t *element;
    wg_cube_regions regions; /* class 1 is land */
    bool has_ocean;
    uint32_t *nearest[WG_ELEMENTS]; /* each made when first needed */
} wg_geography;

/* Fails on a planet without land. */
bool wg_geography_open(wg_context *context, wg_world *world, wg_geography *ground);

/* The year's mean in degrees Celsius; without a climate, a guess from latitude and height. */
float wg_geography_warmth(const wg_geography *ground, uint32_t cell);
/* 0 for no river, up to 1 for a great one. */
float wg_geography_river(const wg_geography *ground, uint32_t cell);
/* The deepest ocean cell that shares a side with this one, or WG_NONE. */
uint32_t wg_geography_harbour(const wg_geography *ground, uint32_t cell);
/* How far the shoreline lies from a shore cell's centre, as a share of the way to its harbour's. */
float wg_geography_shoreline(const wg_geography *ground, uint32_t cell, uint32_t harbour);
/* Where a place in this cell of land stands: a port as near the shoreline as the cell allows. */
wg_vec3 wg_geography_site(const wg_geography *ground, uint32_t cell);
/* The nearest cell of an element that the planet has; WG_NONE on failure. */
uint32_t wg_geography_nearest(wg_context *context, wg_geography *ground, wg_element element,
                              uint32_t cell);

/* Where a node stands. An imported one may lie in the water: it belongs to the nearest land if
 * that is close, or if the water is not the ocean. */
typedef struct wg_node_footing {
    wg_vec3 place;
    uint32_t cell;
    uint32_t land; /* the cell where its roads begin; WG_NONE far out at sea */
} wg_node_footing;

/* Of every node, in scratch memory. */
wg_node_footing *wg_geography_footings(wg_context *context, wg_geography *ground,
                                       const wg_network *network);

/* Makes a port of the node nearest the ocean in each group that has none, and counts them.
 * A node's group is the row of one of its members. */
bool wg_geography_add_ports(wg_context *context, wg_geography *ground,
                            const wg_node_footing *footing, const uint32_t *group, size_t count,
                            uint8_t *port, size_t *added);

/* Picks exactly `count` cells to settle; see wg_places_scatter(). In scratch memory. */
uint32_t *wg_geography_pick_sites(wg_context *context, const wg_geography *ground, size_t count,
                                  double spacing);

#endif
