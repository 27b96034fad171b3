/* The parts of the planet family's checks and statistics. */
#ifndef WG_CHECK_PLANET_H
#define WG_CHECK_PLANET_H

#include "check/check.h"
#include "space/cube_regions.h"

/* A cell's longitude and latitude, for a message, in scratch memory. */
const char *wg_cell_place(wg_context *context, const wg_cube *cube, uint32_t cell);

bool wg_verify_seams(wg_context *context, const wg_subject *subject);
bool wg_describe_earth_figures(wg_context *context, const wg_cube *cube, const float *height,
                               wg_facts *facts);

#endif
