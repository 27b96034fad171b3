/* wgen-crop: the ground of a part of a planet, as a grid: a window, its chunks, or patches. */
#ifndef WG_PLANET_CROP_CROP_H
#define WG_PLANET_CROP_CROP_H

#include "base/maybe.h"
#include "base/source.h"
#include "world/world.h"

enum { WG_DEEPEST_PATCH = 24 };

/* Which chunks or patches are wanted. */
typedef struct wg_crop_pieces {
    int face, level; /* of patches */
    wg_range x, y;
} wg_crop_pieces;

typedef struct wg_crop_params {
    wg_maybe_pair at; /* longitude and latitude; else a stretch of coast */
    const char *node; /* the id or name of a place to have in the middle instead, or NULL */
    double span;      /* kilometres from the left edge to the right */
    wg_maybe_size size;
    const char *chunk, *patch; /* as typed, or NULL */
    double detail;             /* percent of the usual finer relief */
    wg_source cover;

    wg_crop_pieces pieces;              /* from `chunk` or `patch` */
    const struct wg_covers *covers;     /* from `cover` */
    const struct wg_cropping *cropping; /* from wg_crop_count() */
} wg_crop_params;

/* As a stage's `count` and `derive`. */
bool wg_crop_count(wg_context *context, const wg_world *planet, void *params, size_t *count);
bool wg_crop_derive(wg_context *context, const wg_world *planet, size_t index, void *params,
                    wg_world *world);

#endif
