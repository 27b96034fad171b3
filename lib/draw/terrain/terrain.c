#include "draw/terrain/terrain.h"

#include "draw/network/overlay.h"
#include "draw/scene/graticule.h"
#include "draw/scene/guide.h"
#include "draw/scene/scale.h"
#include "draw/terrain/chart/chart.h"
#include "draw/terrain/ground/rivers.h"
#include "draw/terrain/layer/key.h"
#include "draw/terrain/surround.h"

enum { GRID_SIDE = 1024, LARGEST_GRID_SIDE = 4096 };

static void frame_grid(wg_scene *scene)
{
    const wg_space *space = &scene->world->space;
    int side = WG_MAX(space->columns, space->rows), width = WG_OR(scene->params.width, 0);
    if (!width && side > LARGEST_GRID_SIDE)
        width = WG_MAX(space->columns * LARGEST_GRID_SIDE / side, 1);
    else if (!width)
        width = space->columns * ((GRID_SIDE + side - 1) / side);
    double scale = (double)width / space->columns;
    scene->view = (wg_view){width, (int)WG_MAX(round(scale * space->rows), 1), WG_FLAT, scale};
}

static bool frame(wg_context *context, wg_scene *scene)
{
    if (scene->world->space.kind == WG_GRID)
        frame_grid(scene);
    else if (!wg_frame_planet(context, scene->world, &scene->params, &scene->centre, &scene->view))
        return false;
    if (!scene->params.layer)
        return true;
    wg_key key;
    if (!wg_key_open(context, scene, &key))
        return false;
    scene->view.footer = scene->params.no_labels || scene->params.window.given
                             ? 0
                             : wg_key_height(&key, scene->view.width);
    scene->view.height += scene->view.footer;
    return true;
}

/* A picture on its way. `chart.scene` is NULL unless it is a chart. */
typedef struct work {
    wg_key key;
    wg_ground ground;
    wg_chart_drawing chart;
} work;

static bool paint_map(wg_context *context, const wg_scene *scene, work *parts, wg_canvas *canvas)
{
    bool layer = scene->params.layer != NULL;
    if (layer && (!wg_key_open(context, scene, &parts->key) ||
                  !wg_paint_layer(context, scene, &parts->key, canvas->image)))
        return false;
    if (!wg_layer(scene->world, "height", WG_F32)) {
        if (!layer)
            wg_image_fill(canvas->image, wg_palette_colour(&scene->palette, "blank"));
        return true;
    }
    if (!wg_ground_open(context, scene, &parts->ground))
        return false;
    if (parts->ground.finish == WG_FINISH_CHART)
        return wg_chart_paint(context, scene, &parts->ground, canvas, &parts->chart) &&
               wg_chart_symbols(context, &parts->chart, NULL, canvas);
    return wg_ground_paint(context, scene, &parts->ground, canvas->image, NULL) &&
           (layer || wg_draw_rivers(context, scene, &parts->ground, canvas));
}

/* Paints all that even an SVG holds as pixels. */
static bool paint(wg_context *context, const wg_scene *scene, work *parts, wg_image *image)
{
    wg_canvas canvas = wg_canvas_on(context, image);
    bool painted = paint_map(context, scene, parts, &canvas);
    return wg_canvas_close(&canvas) && painted && wg_paint_surround(context, scene, image) &&
           (!parts->chart.scene || wg_chart_age(context, &parts->chart, image));
}

static bool draw(wg_context *context, const wg_scene *scene, wg_canvas *canvas)
{
    work *parts = WG_NEW(context, work, 1);
    wg_image own, *image = canvas->image ? canvas->image : &own;
    if (!parts || (!canvas->image && !wg_image_new(context, canvas->width, canvas->height, &own)) ||
        !paint(context, scene, parts, image))
        return false;
    if (!canvas->image)
        wg_draw_image(canvas, image, 0, 0);
    bool empty = scene->world->space.kind == WG_SPHERE && !scene->params.bare;
    if ((scene->params.graticule || empty) && !wg_draw_graticule(context, scene, canvas))
        return false;
    bool decorated = parts->chart.scene && !scene->params.bare;
    bool drawn = decorated ? wg_chart_decorate(context, &parts->chart, canvas)
                           : wg_network_draw(context, scene, canvas);
    if (!drawn)
        return false;
    for (size_t at = 0; at < parts->key.entries.count; at++)
        wg_guide_colour(scene, parts->key.entries.items[at].colour,
                        parts->key.entries.items[at].look);
    if (scene->view.footer > 0)
        wg_key_draw(scene, &parts->key, canvas);
    return !wg_failed(context);
}

const wg_painter wg_terrain_painter = {"terrain", frame, draw};
