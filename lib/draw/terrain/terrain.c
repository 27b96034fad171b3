#include "draw/terrain/terrain.h"

#include "draw/overworld.h"
#include "draw/terrain/chart.h"
#include "draw/terrain/key.h"
#include "world/network.h"
#include "world/planet.h"

enum { MAP_WIDTH = 2048, GLOBE_WIDTH = 1200, GRID_SIDE = 1024, LARGEST_GRID_SIDE = 4096 };
#define LEAST_SPAN 0.03      /* radii */
#define CLOSE_UP_SHAPE 0.625 /* its height over its width */
#define FURTHEST_TILT 30     /* degrees from the equator, for the centre that a globe chooses */

bool wg_pixel_kilometres(wg_context *context, const wg_scene *scene, double *kilometres)
{
    *kilometres = 0;
    if (scene->view.projection == WG_FLAT) {
        if (!wg_get_number(context, scene->world, "span-km", 0, 1e9, kilometres))
            return false;
        *kilometres /= scene->world->space.columns;
    } else if (!wg_planet_radius(context, scene->world, kilometres)) {
        return false;
    }
    *kilometres /= scene->view.scale;
    return true;
}

/* The centre from which a globe shows most land near its middle, or with no land most nodes. */
static bool find_best_side(wg_context *context, const wg_world *world, wg_pair *centre)
{
    enum { SAMPLES = 12, STEP = 15 };
    WG_ARRAY(wg_vec3) sights = {0};
    const float *height = wg_layer(world, "height", WG_F32);
    int size = world->space.columns;
    for (int at = 0; height && at < WG_FACES * SAMPLES * SAMPLES; at++) {
        int face = at / (SAMPLES * SAMPLES);
        double u = (at % SAMPLES + 0.5) / SAMPLES, v = (at / SAMPLES % SAMPLES + 0.5) / SAMPLES;
        wg_vec3 place =
            wg_cube_point(face, wg_tan(WG_PI / 2 * (u - 0.5)), wg_tan(WG_PI / 2 * (v - 0.5)));
        if (height[(face * size + (int)(v * size)) * size + (int)(u * size)] > 0 &&
            !WG_PUSH(context, sights, wg_vec3_unit(place)))
            return false;
    }
    wg_network network = {0};
    if (!height && wg_has_nodes(world) && !wg_network_open(context, world, &network))
        return false;
    for (size_t node = 0; node < network.node_count; node += network.node_count / 1000 + 1)
        if (!WG_PUSH(context, sights, wg_vec3_from_fix(network.x[node], network.y[node])))
            return false;
    double best = 0;
    for (int latitude = -FURTHEST_TILT; latitude <= FURTHEST_TILT; latitude += STEP) {
        for (int longitude = -180; longitude < 180; longitude += STEP) {
            wg_vec3 eye = wg_vec3_from_lon_lat(longitude, latitude);
            double seen = 0;
            for (size_t at = 0; at < sights.count; at++) {
                double facing = WG_MAX(wg_vec3_dot(eye, sights.items[at]), 0);
                seen += facing * facing * facing;
            }
            if (seen > best) {
                best = seen;
                *centre = (wg_pair){longitude, latitude};
            }
        }
    }
    return true;
}

/* A window on a globe that is larger than the picture. */
static bool close_in(wg_context *context, const wg_world *world, double span, wg_view *view)
{
    double radius;
    if (!wg_planet_radius(context, world, &radius))
        return false;
    if (span < LEAST_SPAN * radius)
        return wg_fail_usage(context,
                             "--span is at least %.0f on this planet; use wgen-crop to go closer",
                             ceil(LEAST_SPAN * radius));
    view->height = WG_MAX((int)(view->width * CLOSE_UP_SHAPE), 1);
    view->origin_y = view->height / 2.0;
    view->scale = WG_MAX(view->width * radius / span, view->scale * CLOSE_UP_SHAPE);
    return true;
}

bool wg_frame_planet(wg_context *context, const wg_world *world, wg_picture_params *params,
                     int width, wg_view *view)
{
    bool given = params->at.x != WG_ANYWHERE.x;
    if (given && fabs(params->at.y) > 90)
        return wg_fail_usage(context, "--at takes LON,LAT, and a latitude lies within -90..90");
    if (params->span > 0)
        params->projection = WG_GLOBE;
    if (!given)
        params->at = (wg_pair){0, 0};
    if (!given && params->projection == WG_GLOBE && !find_best_side(context, world, &params->at))
        return false;
    int usual = params->projection == WG_GLOBE && params->span <= 0 ? GLOBE_WIDTH : MAP_WIDTH;
    *view = wg_planet_view(params->projection, width ? width : usual, params->at);
    return params->span <= 0 || close_in(context, world, params->span, view);
}

static void frame_grid(wg_scene *scene)
{
    const wg_space *space = &scene->world->space;
    int side = WG_MAX(space->columns, space->rows), width = scene->params.width;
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
    else if (!wg_frame_planet(context, scene->world, &scene->params, scene->params.width,
                              &scene->view))
        return false;
    if (!scene->params.layer)
        return true;
    wg_key key;
    if (!wg_key_open(context, scene, &key))
        return false;
    scene->view.footer = scene->params.no_labels ? 0 : wg_key_height(&key, scene->view.width);
    scene->view.height += scene->view.footer;
    return true;
}

/* A picture on its way. `chart.scene` is NULL unless it is a chart. */
typedef struct work {
    wg_key key;
    wg_ground ground;
    wg_chart_sheet chart;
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
        return wg_chart_paint(context, scene, &parts->ground, canvas, &parts->chart);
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
    bool furnished = parts->chart.scene && !scene->params.bare;
    bool drawn = furnished ? wg_chart_furnish(context, &parts->chart, canvas)
                           : wg_network_draw(context, scene, canvas, NULL, 0);
    if (!drawn)
        return false;
    if (scene->view.footer > 0)
        wg_key_draw(scene, &parts->key, canvas);
    return !wg_failed(context);
}

const wg_painter wg_terrain_painter = {"terrain", frame, draw};
