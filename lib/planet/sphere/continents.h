/* Voronoi regions on the sketch, and continents grown through them. */
#ifndef WG_PLANET_SPHERE_CONTINENTS_H
#define WG_PLANET_SPHERE_CONTINENTS_H

#include "planet/relief/sketch.h"
#include "planet/sphere/character.h"

typedef struct wg_continent_layout {
    int continents;
    float radius_km; /* of a round continent with an even share of the land */
    uint32_t regions;
    wg_vec3 *site;                        /* of each region */
    uint8_t *owner;                       /* of each region: its continent from 1, or 0 */
    uint32_t *plain_region;               /* of each cell */
    uint32_t *region;                     /* of each cell, once warped */
    wg_sketch warped;                     /* where each cell looks for its region */
    double quota[WG_MOST_CONTINENTS + 1]; /* each continent's share of the globe, from 1 */
} wg_continent_layout;

bool wg_lay_out_continents(wg_context *context, const wg_sketch *sketch,
                           const wg_sphere_params *params, const wg_character *character,
                           wg_continent_layout *layout);
/* The region whose site is nearest, without the warp. */
uint32_t wg_plain_region_at(const wg_sketch *sketch, const wg_continent_layout *layout,
                            wg_vec3 direction);

#endif
