/* Finds the shore on the relief as the crop will have it, by probing one place at a time. */
#include "planet/crop/window.h"

enum { SHORE_STEPS = 20, RINGS = 24, SPOKES = 16 };
#define FURTHEST_MOVE 1.5 /* of the planet's cells */
#define LEAST_ZOOM 2.0    /* in a wider crop no move would show */

static bool is_land(wg_context *context, const wg_window *window, wg_vec3 place)
{
    float height = 0;
    uint8_t land = 0;
    wg_window probe = *window;
    probe.view.middle = place;
    probe.columns = probe.rows = 1;
    probe.height = &height;
    probe.land = &land;
    probe.lake = NULL;
    return wg_window_relief(context, &probe) && land;
}

/* Halves the way from land to sea, and gives the land's end of it. */
static wg_vec3 close_on_shore(wg_context *context, const wg_window *window, wg_vec3 land,
                              wg_vec3 sea)
{
    for (int step = 0; step < SHORE_STEPS; step++) {
        wg_vec3 middle = wg_vec3_unit(wg_vec3_add(land, sea));
        *(is_land(context, window, middle) ? &land : &sea) = middle;
    }
    return land;
}

bool wg_window_settle(wg_context *context, const wg_window *window, bool port, wg_vec3 *place)
{
    if (wg_window_zoom(window) < LEAST_ZOOM)
        return true;
    bool dry = is_land(context, window, *place);
    wg_vec3 east, north;
    wg_vec3_east_north(*place, &east, &north);
    for (int ring = 1; (port || !dry) && ring <= RINGS; ring++)
        for (int spoke = 0; spoke < SPOKES; spoke++) {
            double reach = FURTHEST_MOVE * wg_cube_spacing(&window->cube) * ring / RINGS;
            double angle = 2 * WG_PI * spoke / SPOKES;
            wg_vec3 other = wg_vec3_unit(
                wg_vec3_add(*place, wg_vec3_add(wg_vec3_scale(east, reach * wg_cos(angle)),
                                                wg_vec3_scale(north, reach * wg_sin(angle)))));
            if (is_land(context, window, other) == dry)
                continue;
            *place = close_on_shore(context, window, dry ? *place : other, dry ? other : *place);
            return !wg_failed(context);
        }
    return !wg_failed(context);
}

bool wg_window_find_coast(wg_context *context, wg_window *window)
{
    const float *height = window->planet_land;
    const uint32_t *drain = wg_layer(window->planet, "drain", WG_U32);
    const float *merit = drain ? wg_layer(window->planet, "flow", WG_F32) : height;
    uint32_t land = WG_NONE, sea = WG_NONE, around[4];
    for (uint32_t cell = 0; cell < window->cube.cells; cell++) {
        if (height[cell] <= 0 || (land != WG_NONE && merit[cell] <= merit[land]))
            continue;
        if (drain)
            around[0] = drain[cell];
        else
            wg_cube_sides(&window->cube, cell, around);
        for (int way = 0; way < (drain ? 1 : 4); way++)
            if (height[around[way]] <= 0) {
                land = cell;
                sea = around[way];
            }
    }
    window->view.middle =
        land == WG_NONE ? (wg_vec3){1, 0, 0}
                        : close_on_shore(context, window, wg_cube_direction(&window->cube, land),
                                         wg_cube_direction(&window->cube, sea));
    return !wg_failed(context);
}
