/* A planet's or a grid's layers on a raster of another size, north first.
 *
 * A planet is equirectangular, from longitude -180, sampled at the pixels' centres. A grid's
 * corner pixels are its corner cells, as the vertices of an engine's terrain are. */
#ifndef WG_EXCHANGE_SAMPLING_H
#define WG_EXCHANGE_SAMPLING_H

#include "exchange/raster/header.h"
#include "space/cube_sample.h"
#include "world/definition.h"

enum { WG_MAX_RASTER = 32768 };   /* pixels a side */
#define WG_USUAL_CELL_METRES 30.0 /* of a grid that does not state its span */

typedef struct wg_sampler {
    const wg_world *world;
    int width, height;
    wg_cube cube;          /* of a planet */
    double *cosine, *sine; /* of each column's longitude */
    double inset;          /* of the first sample from the map's corner, in pixels */
} wg_sampler;

bool wg_has_heights(const wg_world *world);
/* The metres from the first sample to the last, across and down; on a planet, right round the
 * equator and from pole to pole. */
bool wg_terrain_extent(wg_context *context, const wg_world *world, wg_pair *metres);
/* Puts in the header of such a raster where it lies, as far as the world says. */
bool wg_place_raster(wg_context *context, const wg_world *world, wg_raster_header *header);
/* Writes FILE.hdr beside the output, unless that is a stream. */
bool wg_put_header_beside(wg_context *context, const wg_output *output, const char *header);

/* With `to_edges`, a planet's outer samples lie on the poles and on the date line. */
bool wg_sampler_open(wg_context *context, const wg_world *world, wg_size size, bool to_edges,
                     wg_sampler *sampler);
/* Of a planet. */
wg_vec3 wg_sampler_direction(const wg_sampler *sampler, int x, int y);

/* Visits the pixels of `rows` rows from `first_row` on, a batch at a time, on every thread.
 * `pixel` is the batch's first, counted from the start of `first_row`. */
typedef void wg_stencil_visit(const wg_context *worker, void *argument, size_t pixel,
                              const wg_stencils *stencils);
bool wg_each_stencil(wg_context *context, const wg_sampler *sampler, int first_row, int rows,
                     wg_stencil_visit *visit, void *argument);
/* The same for one row, in order, whose first pixel is counted as `pixel`. */
void wg_visit_row(const wg_context *context, const wg_sampler *sampler, int y, size_t pixel,
                  wg_stencil_visit *visit, void *argument);

/* Fills `values`, of the layer's own type: f32 is blended, and the rest take the nearest cell. */
bool wg_sample_rows(wg_context *context, const wg_sampler *sampler, const wg_column *layer,
                    int first_row, int rows, void *values);
/* As wg_layer_to_show(), but refuses a layer of text. */
const wg_column *wg_layer_of_numbers(wg_context *context, const wg_world *world, const char *name);
/* The layer as floats: its own cells, or a copy in scratch memory. */
const float *wg_layer_floats(wg_context *context, const wg_world *world, const wg_column *layer);

/* Meshes and cubemaps are right-handed, with north at +Y and longitude 0 at +Z. */
static inline wg_vec3 wg_from_engine(wg_vec3 direction)
{
    return (wg_vec3){direction.z, direction.x, direction.y};
}

#endif
