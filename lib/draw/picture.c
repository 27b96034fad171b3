#include "draw/picture.h"

#include "draw/level/doors.h"
#include "draw/level/level.h"
#include "draw/overworld/overworld.h"
#include "draw/plan/plan.h"
#include "draw/png/png.h"
#include "draw/political/political.h"
#include "draw/scene/idle_colours.h"
#include "draw/terrain/ground/ground.h"
#include "draw/terrain/terrain.h"
#include "world/network.h"
#include "world/tilemap.h"

static const wg_painter *choose_painter(const wg_scene *scene)
{
    if (scene->world->space.kind == WG_PLAN)
        return &wg_plan_painter;
    if (scene->style == WG_POLITICAL && !scene->params.layer && !wg_has_tiles(scene->world))
        return &wg_political_painter;
    if (scene->world->space.kind == WG_PLANE)
        return &wg_overworld_painter;
    if (wg_has_tiles(scene->world) && !scene->params.layer)
        return &wg_level_painter;
    return &wg_terrain_painter;
}

/* From the most general to the most particular. */
static bool gather_colours(wg_context *context, wg_scene *scene)
{
    const wg_picture_params *params = &scene->params;
    bool terrain = scene->painter == &wg_terrain_painter;
    bool doors = wg_has_doors(scene->world);
    const char *names[] = {
        wg_has_nodes(scene->world) || doors ? "overworld" : NULL,
        doors && scene->painter != &wg_plan_painter ? "plan" : NULL,
        terrain && wg_has_tiles(scene->world) ? wg_level_painter.palette : NULL,
        scene->painter == &wg_political_painter ? wg_terrain_painter.palette : NULL,
        scene->painter == &wg_political_painter ? wg_style_names[WG_CHART] : NULL,
        scene->painter->palette,
        !terrain        ? NULL
        : params->layer ? "layers"
                        : wg_style_names[scene->style],
        wg_get(scene->world, "palette")};
    for (size_t at = 0; at < WG_COUNT(names); at++)
        if (names[at] && !wg_palette_add_shared(context, &scene->palette, names[at]))
            return false;
    const char *own = wg_get(scene->world, "palette");
    if (own && !wg_shared("palettes", own).bytes)
        wg_warn(context, "this world asks for the palette '%.40s', which is not built in", own);
    if (!params->palette.bytes)
        return true;
    const wg_palette usual = scene->palette;
    return wg_palette_add(context, &scene->palette, &params->palette) &&
           wg_warn_of_idle_colours(context, scene, &usual);
}

/* A globe's sky has no end; any other picture cuts the window at its edges. */
static bool look_through_window(wg_context *context, wg_scene *scene)
{
    const wg_picture_params *params = &scene->params;
    wg_view *view = &scene->view;
    view->whole = (wg_size){view->width, view->height};
    view->sign_scale = (float)WG_OR(params->sign_scale, 0);
    if (!params->window.given)
        return true;
    int left = (int)floor(params->corner.x), top = (int)floor(params->corner.y);
    int right = left + params->window.value.width, bottom = top + params->window.value.height;
    if (view->projection != WG_GLOBE) {
        left = WG_MAX(left, 0);
        top = WG_MAX(top, 0);
        right = WG_MIN(right, view->width);
        bottom = WG_MIN(bottom, view->height);
    }
    if (left >= right || top >= bottom)
        return wg_fail_usage(context, "the window lies outside the picture, which is %dx%d",
                             view->width, view->height);
    view->window = true;
    view->width = right - left;
    view->height = bottom - top;
    view->left = left;
    view->top = top;
    view->origin_x -= left;
    view->origin_y -= top;
    return true;
}

bool wg_scene_open(wg_context *context, const wg_world *world, const wg_picture_params *params,
                   wg_scene *scene)
{
    *scene = (wg_scene){world, *params};
    if (world->space.kind == WG_NO_SPACE)
        return wg_fail(context, "this world has no space, so there is nothing to draw");
    scene->params.no_labels |= params->bare;
    if (world->space.kind != WG_CUBE && world->space.kind != WG_SPHERE)
        scene->params.span.given = false;
    scene->style = params->style != WG_BEST_STYLE    ? params->style
                   : wg_layer(world, "rain", WG_F32) ? WG_NATURAL
                                                     : WG_RELIEF;
    if (params->layer && !wg_layer_to_show(context, world, params->layer))
        return false;
    if (!params->layer && world->layer_count > 0 && !wg_has_tiles(world) &&
        !wg_layer(world, "height", WG_F32))
        scene->params.layer = world->layers[0].name;
    scene->painter = choose_painter(scene);
    return gather_colours(context, scene) && scene->painter->frame(context, scene) &&
           look_through_window(context, scene) &&
           wg_picture_fits(context, scene->view.width, scene->view.height,
                           params->window.given   ? "--window"
                           : params->width_option ? params->width_option
                                                  : "--width");
}

/* Draws the scene, and closes the canvas. */
static bool draw_scene(wg_context *context, const wg_scene *scene, wg_canvas canvas)
{
    bool drawn = !wg_failed(context) && scene->painter->draw(context, scene, &canvas);
    return wg_canvas_close(&canvas) && drawn;
}

bool wg_scene_paint(wg_context *context, const wg_scene *scene, wg_image *image)
{
    if (!wg_image_new(context, scene->view.width, scene->view.height, image))
        return false;
    wg_scope scope = wg_scope_open(context);
    bool drawn = draw_scene(context, scene, wg_canvas_on(context, image));
    wg_scope_close(context, scope);
    return drawn;
}

bool wg_scene_write_png(wg_sink *sink, const wg_scene *scene)
{
    wg_image image;
    if (!wg_scene_paint(sink->context, scene, &image))
        return false;
    bool written = wg_write_image(sink, &image);
    wg_release(sink->context, image.pixels);
    return written;
}

bool wg_scene_write_svg(wg_sink *sink, const wg_scene *scene)
{
    /* The canvas writes at once, so a memory sink's buffer is older than the scope. */
    wg_canvas canvas = wg_canvas_svg(sink, scene->view.width, scene->view.height);
    wg_scope scope = wg_scope_open(sink->context);
    bool drawn = draw_scene(sink->context, scene, canvas);
    wg_scope_close(sink->context, scope);
    return drawn;
}

bool wg_surface_colours(wg_context *context, const wg_scene *scene, const float *x, const float *y,
                        const float *z, size_t count, wg_colour *colours)
{
    if (scene->params.layer)
        return wg_fail(context,
                       "only a world with heights has a surface to colour; run wgen-sphere first");
    wg_scope scope = wg_scope_open(context);
    wg_ground *ground = WG_NEW(context, wg_ground, 1);
    bool coloured = ground && wg_ground_open(context, scene, ground) &&
                    wg_ground_colours(context, ground, x, y, z, count, colours);
    wg_scope_close(context, scope);
    return coloured;
}
