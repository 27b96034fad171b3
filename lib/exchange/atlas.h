/* What an atlas's page reads: scripts, because a page that is opened from disk may fetch nothing.
 * share/atlas/site.ts has their shape. */
#ifndef WG_EXCHANGE_ATLAS_H
#define WG_EXCHANGE_ATLAS_H

#include "draw/picture.h"

/* The page, its style and its scripts, built from share/atlas; the last entry is zeroed. Only
 * wgen-atlas is linked with them. */
extern const wg_source wg_atlas_page[];

/* Each of these writes members of the site's object, with a comma after each. */

/* The shipped kits, for a visitor to edit. */
void wg_atlas_put_kits(wg_sink *site);
/* Writes map.png, which stands in until the page has the world, and says what lies where on it. */
bool wg_atlas_put_poster(wg_sink *site, const wg_folder *folder, const wg_world *world,
                         const wg_picture_params *params);

/* Writes a script that gives the page the world's stream. */
bool wg_atlas_write_stream(wg_context *context, const wg_folder *folder, const char *name,
                           const wg_world *world);

#endif
