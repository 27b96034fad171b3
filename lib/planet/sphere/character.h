/* How a planet's land is shared out: as the options say, or else as the seed picks. */
#ifndef WG_PLANET_SPHERE_CHARACTER_H
#define WG_PLANET_SPHERE_CHARACTER_H

#include "planet/relief/outline.h"
#include "planet/sphere/sphere.h"

enum { WG_USUAL_CONTINENTS = 6, WG_USUAL_BALANCE = 4 }; /* when only the other is given */

typedef struct wg_character {
    int continents;
    double balance;
    double huddle;                        /* 0 to 1: how hard the land shuns one wide ocean */
    double share[WG_MOST_CONTINENTS + 1]; /* of the land, for each continent from 1 */
} wg_character;

wg_character wg_pick_character(const wg_sphere_params *params, uint64_t seed);

#endif
