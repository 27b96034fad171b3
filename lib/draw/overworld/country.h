/* The ground of a flat overworld: its coast, its territories and what grows on them. */
#ifndef WG_DRAW_OVERWORLD_COUNTRY_H
#define WG_DRAW_OVERWORLD_COUNTRY_H

#include "draw/canvas/outline.h"
#include "draw/network/layout.h"
#include "space/noise.h"

/* Pixels of a picture of the usual width between the plane's extent and the picture's edge. */
#define WG_SEA_MARGIN 84.0f

typedef struct wg_country {
    uint64_t seed;
    float zoom;           /* of the coast and the frame, which follow the picture's size alone */
    wg_patchwork patches; /* an environment's place in the layout's list, plus 1; 0 at sea */
    wg_lens lens;         /* from the picture that it was laid out for, to the one that is drawn */
    uint32_t *offshore;   /* by cell: the square of the distance from land, in cells */
    uint32_t *blighted;   /* by cell: 1 in and around lairs */
} wg_country;

/* In scratch memory. Adds to the layout any environment that has a territory but no nodes. */
bool wg_country_lay_out(wg_context *context, wg_map_layout *map, wg_country *country);
/* Gives each environment its terrain and colour. */
bool wg_country_choose_terrains(wg_context *context, wg_map_layout *map);
/* Scatters trees, hills, waves and the like over the room that is left, and draws them. */
bool wg_country_adorn(wg_context *context, wg_map_layout *map, const wg_country *country,
                      wg_canvas *canvas);

#endif
