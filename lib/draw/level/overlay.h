/* What is drawn over a level's tiles. */
#ifndef WG_DRAW_LEVEL_OVERLAY_H
#define WG_DRAW_LEVEL_OVERLAY_H

#include "draw/level/materials.h"

/* `right` and `bottom` are just outside it. */
typedef struct wg_tile_range {
    int left, top, right, bottom;
} wg_tile_range;

static inline wg_tile_range wg_tiles_in_view(const wg_scene *scene)
{
    const wg_view *view = &scene->view;
    int64_t columns = scene->world->space.columns, rows = scene->world->space.rows;
    int64_t width = view->whole.width, height = view->whole.height;
    return (wg_tile_range){(int)(view->left * columns / width), (int)(view->top * rows / height),
                           (int)(((view->left + view->width) * columns + width - 1) / width),
                           (int)(((view->top + view->height) * rows + height - 1) / height)};
}

/* The side of the tile that a symbol is drawn for. */
int wg_symbol_pixels(const wg_view *view, bool lesser);
/* The symbols of marks and exits. */
bool wg_paint_marks(wg_context *context, const wg_scene *scene, const wg_materials *materials,
                    wg_image *image);
/* The names beside them, and the level's own. */
void wg_draw_level_labels(const wg_scene *scene, wg_canvas *canvas);
/* Boxes, pieces' outlines and joints. */
void wg_draw_joints(const wg_scene *scene, wg_canvas *canvas);
/* The tiles as mere specks of colour, for a picture with too few pixels for textures. */
bool wg_paint_overview(wg_context *context, const wg_materials *materials, const wg_tilemap *map,
                       const wg_view *view, wg_image *image);

#endif
