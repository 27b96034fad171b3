/* A globe or a terrain as a glTF mesh. */
#ifndef WG_EXCHANGE_GLB_H
#define WG_EXCHANGE_GLB_H

#include "base/sink.h"
#include "draw/picture.h"

enum { WG_MAX_DETAIL = 2048 };

typedef struct wg_glb_params {
    int detail;          /* squares along a face or a side; 0 for a usual number */
    double exaggeration; /* of heights; negative for a usual one */
    bool sea_floor;      /* in place of a level sea */
    wg_picture_params picture;
} wg_glb_params;

wg_glb_params wg_glb_defaults(void);
bool wg_write_glb(wg_sink *sink, const wg_world *world, const wg_glb_params *params);

#endif
