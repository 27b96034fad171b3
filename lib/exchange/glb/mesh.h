/* A coloured mesh of a globe or of a terrain, with +Y up, in scratch memory. */
#ifndef WG_EXCHANGE_MESH_H
#define WG_EXCHANGE_MESH_H

#include "exchange/colouring.h"

typedef struct wg_glb_params {
    wg_maybe_int detail; /* squares along a face or a side */
    wg_maybe_number exaggeration;
    bool sea_floor; /* in place of a level sea */
    wg_colouring colouring;
} wg_glb_params;

typedef struct wg_mesh {
    size_t vertex_count, triangle_count;
    float (*position)[3], (*normal)[3];
    wg_colour *colour;
    uint32_t (*triangle)[3]; /* counter-clockwise from outside */
} wg_mesh;

/* A globe has radius 1 at sea level. A terrain is in metres about its middle, with north at -Z. */
bool wg_mesh_build(wg_context *context, const wg_world *world, const wg_glb_params *params,
                   wg_mesh *mesh);

#endif
