/* Meridians and parallels on a planet, and a grid of kilometres on a crop or of cells on
 * any other grid. */
#include "draw/scene/graticule.h"

#include "draw/scene/scale.h"
#include "world/network.h"

#include <stdlib.h>

enum { SMALLEST_LABELLED = 600 };     /* pixels wide */
enum { SPACING = 30, FINE_STEP = 2 }; /* degrees */

static void label_line(const wg_scene *scene, wg_canvas *canvas, wg_pair position, int degrees,
                       const char *sides)
{
    const wg_view *view = &scene->view;
    float size = WG_MAX(11 * wg_line_unit(view), 10);
    wg_lettering lettering = {size, wg_palette_colour(&scene->palette, "lettering"),
                              wg_palette_colour(&scene->palette, "halo"), .bold = true};
    wg_vec3 place = wg_vec3_from_lon_lat(position.x, position.y);
    wg_point at;
    if (!wg_view_direction(view, place, &at) ||
        (view->projection == WG_GLOBE && wg_vec3_dot(place, view->axes[0]) < 0.3) ||
        wg_vec3_dot(place, view->axes[0]) < -0.97)
        return;
    const char *text = wg_format_text(canvas->context, "%d°%.*s", abs(degrees), degrees % 180 != 0,
                                      &sides[degrees < 0]);
    if (text)
        wg_draw_text(canvas, (wg_point){at.x + size / 3, at.y - size / 3}, text, &lettering);
}

static void draw_on_planet(const wg_scene *scene, wg_canvas *canvas, wg_pen pen)
{
    for (int longitude = -180; longitude < 180; longitude += SPACING) {
        wg_pair ends[] = {{longitude, -89.9}, {longitude, 0}, {longitude, 89.9}};
        wg_view_stroke(canvas, &scene->view, ends, WG_COUNT(ends), pen);
    }
    for (int latitude = SPACING - 90; latitude < 90; latitude += SPACING) {
        wg_pair ring[360 / FINE_STEP + 1];
        for (size_t at = 0; at < WG_COUNT(ring); at++)
            ring[at] = (wg_pair){(double)at * FINE_STEP - 180, latitude};
        wg_view_stroke(canvas, &scene->view, ring, WG_COUNT(ring),
                       (wg_pen){pen.colour, pen.width * (latitude == 0 ? 1.7f : 1)});
    }
    /* The names of places come first. */
    if (scene->params.no_labels || scene->view.width < SMALLEST_LABELLED ||
        (wg_has_nodes(scene->world) && !scene->params.layer))
        return;
    double middle = round(scene->centre.x / SPACING) * SPACING;
    for (int longitude = -180; longitude < 180; longitude += SPACING)
        label_line(scene, canvas, (wg_pair){longitude, 0}, longitude, "EW");
    for (int latitude = SPACING - 90; latitude < 90; latitude += SPACING)
        if (latitude != 0)
            label_line(scene, canvas, (wg_pair){middle, latitude}, latitude, "NS");
}

static bool draw_on_grid(wg_context *context, const wg_scene *scene, wg_canvas *canvas, wg_pen pen)
{
    double kilometres;
    if (!wg_pixel_kilometres(context, scene, &kilometres))
        return false;
    double per_pixel = kilometres > 0 ? kilometres : 1 / scene->view.scale;
    int width = scene->view.width, height = scene->view.height - scene->view.footer;
    double step = wg_round_step(WG_MAX(width, height) * per_pixel / 10);
    wg_lettering lettering = {WG_MAX(12 * wg_line_unit(&scene->view), 10),
                              wg_palette_colour(&scene->palette, "lettering"),
                              wg_palette_colour(&scene->palette, "halo")};
    double reach = WG_MAX(scene->view.left + width, scene->view.top + height);
    for (int line = 1; line * step / per_pixel < reach; line++) {
        float at = floorf((float)(line * step / per_pixel)) + 0.5f;
        float x = at - (float)scene->view.left, y = at - (float)scene->view.top;
        char number[WG_NUMBER_SIZE];
        wg_format_float(number, (float)(line * step));
        const char *text = wg_format_text(context, "%s%s", number, kilometres > 0 ? " km" : "");
        wg_stroke_line(canvas, (wg_point){x, 0}, (wg_point){x, (float)height}, pen);
        if (y < (float)height)
            wg_stroke_line(canvas, (wg_point){0, y}, (wg_point){(float)width, y}, pen);
        if (text && !scene->params.no_labels && x + 4 * lettering.size < (float)width)
            wg_draw_text(canvas, (wg_point){x + 4, (float)height - 2 * lettering.size}, text,
                         &lettering);
        if (text && !scene->params.no_labels && y + 4 * lettering.size < (float)height)
            wg_draw_text(canvas, (wg_point){4, y + lettering.size + 2}, text, &lettering);
    }
    return true;
}

bool wg_draw_graticule(wg_context *context, const wg_scene *scene, wg_canvas *canvas)
{
    wg_pen pen = {wg_palette_colour(&scene->palette, "graticule"), wg_line_unit(&scene->view)};
    wg_group_open(canvas, "graticule");
    if (scene->view.projection != WG_FLAT)
        draw_on_planet(scene, canvas, pen);
    else if (!draw_on_grid(context, scene, canvas, pen))
        return false;
    wg_group_close(canvas);
    return !wg_failed(context);
}
