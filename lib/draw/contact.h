/* A contact sheet: small pictures of many worlds, each with its seed beneath it. */
#ifndef WG_DRAW_CONTACT_H
#define WG_DRAW_CONTACT_H

#include "draw/picture.h"

typedef struct wg_thumbnail {
    wg_image image;
    const char *label;
} wg_thumbnail;

typedef struct wg_contact_sheet {
    wg_picture_params params; /* `width` is the whole sheet's */
    int columns;
    WG_ARRAY(wg_thumbnail) thumbnails;
    wg_context memory; /* holds the thumbnails, which outlive the scopes of their worlds */
} wg_contact_sheet;

wg_contact_sheet wg_contact_open(const wg_context *context, const wg_picture_params *params,
                                 int columns);
void wg_contact_close(wg_contact_sheet *sheet);
bool wg_contact_add(wg_context *context, wg_contact_sheet *sheet, const wg_world *world);
/* Without a width of its own, a sheet is only as wide as its thumbnails. */
wg_size wg_contact_size(const wg_contact_sheet *sheet);
bool wg_contact_draw(wg_context *context, const wg_contact_sheet *sheet, wg_canvas *canvas);

#endif
