/* Plates on a sketch: where they lie, how they move, and what happens where they meet. */
#ifndef WG_PLANET_PLATES_TECTONICS_H
#define WG_PLANET_PLATES_TECTONICS_H

#include "planet/plates/plates.h"
#include "planet/relief/cratons.h"
#include "planet/relief/relief.h"
#include "space/cube_sample.h"

typedef struct wg_plate {
    bool continental;
    wg_vec3 centre;
    wg_vec3 spin; /* about its pole; a place moves at spin x place, in centimetres a year */
} wg_plate;

/* A cell of the sketch beside another plate. */
typedef struct wg_boundary {
    uint32_t cell;
    uint8_t other;
    wg_vec3 normal; /* towards the other plate */
    float closing;  /* centimetres a year; below 0 the two part */
} wg_boundary;

typedef struct wg_tectonics {
    wg_plate plates[WG_MOST_PLATES];
    int count;
    const float *inland; /* kilometres from the coast */
    wg_cratons cratons;
    float *crust;   /* likewise from the edge of the continental crust, which is smoother */
    uint8_t *plate; /* of each cell */
    WG_ARRAY(wg_boundary) boundaries;
} wg_tectonics;

/* Fills in all but the boundaries, given `count`, `inland` and `cratons`. */
bool wg_fit_plates(wg_context *context, const wg_sketch *sketch, wg_tectonics *tectonics);
/* Finds the boundaries, and settles each plate's motion by the forces on them. */
bool wg_move_plates(wg_context *context, const wg_sketch *sketch, wg_tectonics *tectonics);
bool wg_landforms_from_plates(wg_context *context, const wg_sketch *sketch,
                              const wg_tectonics *tectonics, const wg_plates_params *params,
                              wg_landforms *landforms);
bool wg_raise_hotspots(wg_context *context, const wg_sketch *sketch, const wg_tectonics *tectonics,
                       int count, wg_landforms *landforms);

/* For each stencil, the plate with most weight in it, so that borders are not staircases. */
void wg_vote_plates(const wg_stencils *stencils, const uint8_t *plate, uint8_t *winner);

#endif
