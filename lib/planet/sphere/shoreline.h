/* From grown continents to a coast: a field that is roughly the distance inland, in kilometres. */
#ifndef WG_PLANET_SPHERE_SHORELINE_H
#define WG_PLANET_SPHERE_SHORELINE_H

#include "planet/relief/spline.h"
#include "planet/sphere/continents.h"

enum {
    WG_SHORE_INLAND,    /* kilometres from the coast, before the fine detail */
    WG_SHORE_ROUGHNESS, /* how far the widest detail moves the coast */
    WG_SHORE_STRAIT,    /* the most that a cell may be inland: below 0 between continents */
    WG_SHORE_DETAIL,    /* the first octave of the detail */
    WG_SHORE_FIELDS
};

#define WG_WIDEST_DETAIL_KM 520.0f

typedef struct wg_shoreline {
    float *field[WG_SHORE_FIELDS];
    uint8_t *territory; /* the nearest continent to each cell of the sketch */
    uint32_t seed;
    uint32_t fine_seed; /* of the detail that the sketch has no room for */
} wg_shoreline;

bool wg_shoreline_sketch(wg_context *context, const wg_sketch *sketch,
                         const wg_sphere_params *params, const wg_continent_layout *layout,
                         wg_shoreline *shoreline);
/* Draws peninsulas, gulfs and islands on a field of distances inland. */
bool wg_draw_coast_features(wg_context *context, const wg_sketch *sketch,
                            const wg_sphere_params *params, int continents, float scale,
                            float *inland);
/* Moves each continent's coast in or out until it holds its quota. Sets *shortfall to a promise
 * that might then fail at some size, or to NULL. */
bool wg_shoreline_fit(wg_context *context, const wg_sketch *sketch,
                      const wg_continent_layout *layout, const wg_outline_promises *promises,
                      wg_shoreline *shoreline, const char **shortfall);
/* Fills a layer of `cube`, with all the detail that it has room for. */
bool wg_shoreline_draw(wg_context *context, const wg_sketch *sketch, const wg_shoreline *shoreline,
                       const wg_cube *cube, float *inland);

typedef struct wg_shore_job {
    uint32_t seed, fine_seed;
    const wg_cube *sketch;
    float *inland;
} wg_shore_job;

WG_DECLARE_KERNEL(void, wg_shore_row, (const void *job, const wg_spline_row *row));

#endif
