/* A town's roofs, and the names of its main places. */
#ifndef WG_DRAW_LEVEL_ROOFS_H
#define WG_DRAW_LEVEL_ROOFS_H

#include "draw/level/materials.h"

static inline bool wg_shows_roofs(const wg_scene *scene)
{
    return WG_OR(scene->params.roofs, true) && wg_table_find(scene->world, "roof");
}

/* Where an image lies on the level. */
typedef struct wg_roof_view {
    double scale;  /* pixels a tile */
    int left, top; /* pixels */
} wg_roof_view;

bool wg_paint_roofs(wg_context *context, const wg_scene *scene, const wg_materials *materials,
                    const wg_tilemap *map, wg_roof_view view, wg_image *image);
/* It chooses the lettering's size. */
void wg_draw_town_names(const wg_scene *scene, wg_canvas *canvas, wg_lettering lettering);

#endif
