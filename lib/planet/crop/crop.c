#include "planet/crop/crop.h"

#include "base/source.h"
#include "planet/crop/window.h"
#include "world/climate.h"
#include "world/planet.h"

#include <string.h>

enum { LEAST_MARGIN = 2, SIDE_FOR_MARGIN = 40 };
/* Bytes a cell: while layers are copied, besides those layers, and while valleys are cut. */
enum { COPYING_BYTES = 5, VALLEY_BYTES = 30, RIVER_BYTES = 44 };
#define PROMISE "promise."

static bool has_rivers(const wg_world *world)
{
    return wg_layer(world, "drain", WG_U32) && wg_layer(world, "flow", WG_F32) &&
           wg_layer(world, "lake", WG_F32);
}

static bool find_middle(wg_context *context, const wg_crop_params *params, wg_window *window)
{
    if (params->node)
        return wg_window_find_place(context, window, params->node);
    if (!params->at.given)
        return wg_window_find_coast(context, window);
    window->view.middle = wg_vec3_from_lon_lat(params->at.value.x, params->at.value.y);
    return true;
}

/* Asks for as much memory as the crop will need at its peak, and gives it back untouched, so that
 * one too large is refused before the work and not after most of it. */
static bool try_peak_memory(wg_context *context, const wg_world *world, size_t cells)
{
    size_t layers = 0;
    for (size_t i = 0; i < world->layer_count; i++)
        layers += wg_type_size(world->layers[i].type);
    size_t bytes = WG_MAX(layers + COPYING_BYTES, has_rivers(world) ? RIVER_BYTES : VALLEY_BYTES);
    void *peak = wg_pool_alloc(context, &context->scratch, cells, bytes);
    wg_release(context, peak);
    return peak != NULL;
}

static bool open_window(wg_context *context, const wg_world *world, const wg_crop_params *params,
                        wg_window *window)
{
    int margin = LEAST_MARGIN + WG_MIN(params->size.width, params->size.height) / SIDE_FOR_MARGIN;
    *window = (wg_window){.planet = world,
                          .planet_land = wg_land_heights(context, world),
                          .columns = params->size.width + 2 * margin,
                          .rows = params->size.height + 2 * margin,
                          .margin = margin,
                          .seed = wg_world_seed(world, "crop"),
                          .detail = (float)params->detail / 100};
    if (!window->planet_land || !wg_planet_radius(context, world, &window->radius) ||
        !wg_cube_open(context, world->space.columns, &window->cube))
        return false;
    window->step = params->span / window->radius / params->size.width;
    if (window->step * WG_MAX(params->size.width, params->size.height) > WG_WIDEST_PROJECTION)
        return wg_fail_limit(context,
                             "a window may reach half way round the planet, %.0f km; lower --span",
                             floor(WG_WIDEST_PROJECTION * window->radius));
    if (!find_middle(context, params, window))
        return false;
    wg_vec3_east_north(window->view.middle, &window->view.east, &window->view.north);

    size_t cells = (size_t)window->columns * (size_t)window->rows;
    if (!try_peak_memory(context, world, cells))
        return false;
    window->height = WG_NEW(context, float, cells);
    window->land = WG_NEW(context, uint8_t, cells);
    if (has_rivers(world)) {
        window->drain = WG_NEW(context, uint32_t, cells);
        window->flow = WG_NEW(context, float, cells);
        window->lake = WG_NEW(context, float, cells);
    }
    return !wg_failed(context);
}

/* Nothing that was promised of the planet holds of a part of it. */
static void drop_planet(wg_world *world)
{
    wg_drop(world, "table:territory table:border table:waiver table:mark table:exit table:pin "
                   "table:attached set:checksum.nodes set:placed");
    for (size_t i = world->setting_count; i-- > 0;)
        if (!strncmp(world->settings[i].name, PROMISE, strlen(PROMISE))) {
            char name[sizeof "set:" + WG_NAME_SIZE] = "set:";
            memcpy(name + strlen(name), world->settings[i].name, WG_NAME_SIZE);
            wg_drop(world, name);
        }
}

/* A river that runs into the margin now ends at the edge. */
static void renumber_drains(const wg_window *window, wg_world *world)
{
    uint32_t *drain = wg_layer(world, "drain", WG_U32), wide = (uint32_t)window->columns;
    uint32_t columns = (uint32_t)world->space.columns, rows = (uint32_t)world->space.rows;
    for (uint32_t cell = 0; cell < columns * rows; cell++) {
        uint32_t x = drain[cell] % wide - (uint32_t)window->margin,
                 y = drain[cell] / wide - (uint32_t)window->margin;
        drain[cell] = x < columns && y < rows ? y * columns + x : cell;
    }
}

static bool become_grid(wg_context *context, wg_world *world, const wg_window *window, void **cells)
{
    const char *const own_names[] = {"height", "drain", "flow", "lake", "sunken", NULL};
    void *const own[] = {window->height, window->drain, window->flow, window->lake, window->land};
    /* `land` has done its work, and becomes `sunken`. */
    for (size_t cell = 0; cell < (size_t)window->columns * (size_t)window->rows; cell++)
        window->land[cell] &= window->height[cell] <= 0;
    world->space =
        wg_grid_space(window->columns - 2 * window->margin, window->rows - 2 * window->margin);
    for (size_t i = 0; i < world->layer_count; i++) {
        wg_column layer = world->layers[i];
        void *from = cells[i] ? cells[i] : own[wg_find_word(own_names, layer.name)];
        void *to = wg_layer_new(context, world, layer.name, layer.type);
        if (!to)
            return false;
        size_t size = wg_type_size(layer.type), width = (size_t)world->space.columns * size;
        for (size_t row = 0; row < (size_t)world->space.rows; row++)
            memcpy((char *)to + row * width,
                   (char *)from +
                       ((row + window->margin) * window->columns + window->margin) * size,
                   width);
        wg_release(context, from);
    }
    if (window->drain)
        renumber_drains(window, world);
    return true;
}

bool wg_crop_run(wg_context *context, wg_world *world, const wg_crop_params *params)
{
    if (!has_rivers(world))
        wg_drop(world, "layer:drain layer:flow layer:lake");
    wg_drop(world, "layer:cut");
    wg_window window;
    void **cells = WG_NEW(context, void *, world->layer_count);
    if (!cells || !open_window(context, world, params, &window) ||
        !wg_window_relief(context, &window) || !wg_window_waters(context, &window) ||
        !wg_window_layers(context, &window, cells))
        return false;
    double longitude, latitude;
    wg_vec3_to_lon_lat(window.view.middle, &longitude, &latitude);
    drop_planet(world);
    return wg_window_places(context, &window, world) &&
           become_grid(context, world, &window, cells) &&
           wg_set_number(context, world, "crop-lon", longitude) &&
           wg_set_number(context, world, "crop-lat", latitude) &&
           wg_set_number(context, world, "span-km", params->span) &&
           (!has_rivers(world) || wg_set(context, world, "promise.drainage", "yes"));
}
