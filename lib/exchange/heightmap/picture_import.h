/* Worlds from pictures: relief from a heightmap, and land from a painted mask. */
#ifndef WG_EXCHANGE_PICTURE_IMPORT_H
#define WG_EXCHANGE_PICTURE_IMPORT_H

#include "base/source.h"
#include "world/world.h"

/* The space that a picture becomes: a cube, or if `flat` a grid. */
typedef struct wg_picture_space {
    wg_size size; /* 0 for 512 a face, or for the picture's own if flat */
    bool flat;
} wg_picture_space;

typedef struct wg_heightmap_params {
    wg_picture_space space;
    wg_pair range; /* the metres of black and of white */
} wg_heightmap_params;

typedef struct wg_mask_params {
    wg_picture_space space;
    double threshold; /* the brightness that parts land from water, in percent */
    bool invert;      /* land is the dark part */
} wg_mask_params;

wg_heightmap_params wg_heightmap_defaults(void);
bool wg_import_heightmap(wg_context *context, const wg_source *source,
                         const wg_heightmap_params *params, wg_world *world);

wg_mask_params wg_mask_defaults(void);
bool wg_import_mask(wg_context *context, const wg_source *source, const wg_mask_params *params,
                    wg_world *world);

#endif
