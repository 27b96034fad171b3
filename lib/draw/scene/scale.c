#include "draw/scene/scale.h"

#include "space/cube.h"
#include "world/network.h"
#include "world/planet.h"

enum { MAP_WIDTH = 2048, GLOBE_WIDTH = 1200 };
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

bool wg_frame_planet(wg_context *context, const wg_world *world, const wg_picture_params *params,
                     wg_pair *centre, wg_view *view)
{
    wg_projection projection = params->span.given ? WG_GLOBE : params->projection;
    *centre = WG_OR(params->at, ((wg_pair){0, 0}));
    if (!params->at.given && projection == WG_GLOBE && !find_best_side(context, world, centre))
        return false;
    int usual = projection == WG_GLOBE && !params->span.given ? GLOBE_WIDTH : MAP_WIDTH;
    *view = wg_planet_view(projection, WG_OR(params->width, usual), *centre);
    return !params->span.given || close_in(context, world, params->span.value, view);
}

double wg_round_step(double least)
{
    double power = 1;
    while (power > least)
        power /= 10;
    while (power * 10 <= least)
        power *= 10;
    return power * (least <= power ? 1 : least <= 2 * power ? 2 : least <= 5 * power ? 5 : 10);
}
