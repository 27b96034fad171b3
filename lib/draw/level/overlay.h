/* What is drawn over a level's tiles. */
#ifndef WG_DRAW_LEVEL_OVERLAY_H
#define WG_DRAW_LEVEL_OVERLAY_H

#include "draw/level/materials.h"

/* The symbols of marks and exits. */
bool wg_paint_marks(wg_context *context, const wg_scene *scene, const wg_materials *materials,
                    wg_image *image);
/* The names beside them, and the level's own. */
void wg_draw_level_labels(const wg_scene *scene, wg_canvas *canvas);
/* Boxes, pieces' outlines and joints. */
void wg_draw_joints(const wg_scene *scene, wg_canvas *canvas);
/* The tiles as mere specks of colour, for a picture with too few pixels for textures. */
bool wg_paint_overview(wg_context *context, const wg_materials *materials, const wg_tilemap *map,
                       wg_image *image);

#endif
