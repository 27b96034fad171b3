/* Cratons: places in the heart of the land, from which plates are grown.
 *
 * Choosing among places is all or nothing, so the slight differences between two sizes of a planet
 * would now and then give it other plates. wgen-sphere therefore finds the places on its sketch,
 * which is the same at every size, and leaves them in a table. */
#ifndef WG_PLANET_RELIEF_CRATONS_H
#define WG_PLANET_RELIEF_CRATONS_H

#include "planet/relief/sketch.h"

enum { WG_MOST_CRATONS = 96 };

typedef struct wg_cratons {
    int count;
    wg_vec3 at[WG_MOST_CRATONS];
    double inland[WG_MOST_CRATONS]; /* kilometres */
} wg_cratons;

/* Finds none if there is next to no land. */
void wg_find_cratons(const wg_sketch *sketch, const float *inland, wg_cratons *cratons);
bool wg_write_cratons(wg_context *context, wg_world *world, const wg_cratons *cratons);
/* Those in the world's table that still lie on or near land; if there are none, new ones. */
void wg_read_cratons(const wg_world *world, const wg_sketch *sketch, const float *inland,
                     wg_cratons *cratons);

#endif
