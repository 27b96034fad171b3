/* Tile maps typed as text, and Moving AI's benchmark maps. */
#ifndef WG_EXCHANGE_ASCII_H
#define WG_EXCHANGE_ASCII_H

#include "base/source.h"
#include "world/tilemap.h"

typedef struct wg_ascii_params {
    const char *characters[WG_UNCLASSED]; /* by class, beyond the legend's; may be NULL */
    const char *zone;                     /* the characters of prefabs; may be NULL */
    wg_source legend;                     /* the usual characters; no file for the built-in one */
    int travel;                           /* a wg_travel, or -1 to set none */
} wg_ascii_params;

wg_ascii_params wg_ascii_defaults(void);
bool wg_import_ascii(wg_context *context, const wg_source *source, const wg_ascii_params *params,
                     wg_world *world);

#endif
