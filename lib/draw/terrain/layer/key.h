/* What the colours of a layer mean: a ramp over its values, or a colour for each class. */
#ifndef WG_DRAW_TERRAIN_LAYER_KEY_H
#define WG_DRAW_TERRAIN_LAYER_KEY_H

#include "base/sets.h"
#include "draw/scene/scene.h"

typedef struct wg_key {
    const wg_column *layer;
    bool classes;
    /* A ramp's stops, or the classes that occur; `look` is the label. */
    WG_ARRAY(wg_swatch) entries;
    wg_map entry_of; /* from a class's value */
    bool more;       /* there are too many classes to list */
} wg_key;

/* In scratch memory. */
bool wg_key_open(wg_context *context, const wg_scene *scene, wg_key *key);
/* The rows that the key takes under a map of that width. */
int wg_key_height(const wg_key *key, int width);
void wg_key_draw(const wg_scene *scene, const wg_key *key, wg_canvas *canvas);

wg_colour wg_class_colour(const wg_key *key, uint32_t value);
/* A cell's value as the number of a class. */
uint32_t wg_cell_class(const wg_column *layer, size_t cell);

/* Paints the layer over the map's rows of the image. */
bool wg_paint_layer(wg_context *context, const wg_scene *scene, const wg_key *key, wg_image *image);

#endif
