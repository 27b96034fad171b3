/* Quantities are blended from the four cells round a place. A class comes from one of them, which
 * noise helps to pick so that borders are ragged, and which is land if the place is. */
#include "planet/crop/window.h"

#include "base/source.h"
#include "planet/climate/physics.h"
#include "space/noise.h"
#include "world/climate.h"

#include <float.h>
#include <string.h>

#define BORDER_SWAY 0.9f /* of the planet's cells, for each unit of noise */

typedef enum treatment { OWN, CLASS, QUANTITY, TEMPERATURE, SEA_QUANTITY } treatment;

/* Other layers are quantities if f32, and else classes. */
static const struct {
    const char *prefix;
    wg_type type;
    treatment treatment;
    uint8_t on_land;
} known_layers[] = {{"swing", WG_U8, QUANTITY},
                    {"wind_", WG_U8, QUANTITY},
                    {"current_", WG_U8, SEA_QUANTITY, WG_STILL},
                    {"ice_", WG_U8, SEA_QUANTITY, 0}};

typedef struct samples {
    wg_stencils around;
    uint32_t chosen[WG_BATCH];
    float climb[WG_BATCH]; /* metres above the planet's own ground */
} samples;

static treatment treatment_of(const wg_column *layer, uint8_t *on_land)
{
    static const char *const own[] = {"height", "drain", "flow", "lake", "sunken", NULL};
    if (wg_find_word(own, layer->name) >= 0)
        return OWN;
    for (size_t i = 0; i < WG_COUNT(known_layers); i++)
        if (layer->type == known_layers[i].type &&
            !strncmp(layer->name, known_layers[i].prefix, strlen(known_layers[i].prefix))) {
            *on_land = known_layers[i].on_land;
            return known_layers[i].treatment;
        }
    return layer->type != WG_F32                ? CLASS
           : strcmp(layer->name, "temperature") ? QUANTITY
                                                : TEMPERATURE;
}

/* The heaviest of the four cells that is land, or sea, as wanted; WG_NONE if none is. */
static uint32_t heaviest_alike(const wg_stencils *at, size_t place, const float *height, bool land)
{
    uint32_t best = WG_NONE;
    float heaviest = -1;
    for (int corner = 0; corner < 4; corner++)
        if ((height[at->cell[corner][place]] > 0) == land && at->weight[corner][place] > heaviest) {
            heaviest = at->weight[corner][place];
            best = at->cell[corner][place];
        }
    return best;
}

static void find_swayed(const wg_context *worker, const wg_window *window,
                        const wg_window_batch *batch, wg_stencils *swayed)
{
    double spacing = wg_cube_spacing(&window->cube);
    wg_fractal sway = {(uint32_t)wg_seed_name(window->seed, "borders"), 0, (float)(0.5 / spacing),
                       0.6f};
    while (sway.octaves < 9 && 1 << sway.octaves < wg_window_zoom(window))
        sway.octaves++;
    float moved[3][WG_BATCH];
    const float *from[] = {batch->x, batch->y, batch->z};
    for (int axis = 0; axis < 3; axis++, sway.seed += 16) {
        wg_fractal_many(worker, &sway, batch->x, batch->y, batch->z, batch->count, moved[axis]);
        for (size_t i = 0; i < batch->count; i++)
            moved[axis][i] = from[axis][i] + BORDER_SWAY * (float)spacing * moved[axis][i];
    }
    wg_cube_stencils(worker, &window->cube, moved[0], moved[1], moved[2], batch->count, swayed);
}

static void take_samples(const wg_context *worker, const wg_window *window,
                         const wg_window_batch *batch, samples *at)
{
    const float *height = window->planet_land;
    wg_stencils swayed;
    find_swayed(worker, window, batch, &swayed);
    wg_cube_stencils(worker, &window->cube, batch->x, batch->y, batch->z, batch->count,
                     &at->around);
    for (size_t i = 0; i < batch->count; i++) {
        float here = window->height[batch->first + i];
        bool land = window->land[batch->first + i];
        uint32_t cell = heaviest_alike(&swayed, i, height, land);
        cell = cell != WG_NONE ? cell : heaviest_alike(&at->around, i, height, land);
        at->chosen[i] = cell != WG_NONE ? cell : at->around.nearest[i];
        at->climb[i] = WG_MAX(here, 0.0f);
        for (int corner = 0; corner < 4; corner++)
            at->climb[i] -=
                at->around.weight[corner][i] * WG_MAX(height[at->around.cell[corner][i]], 0.0f);
    }
}

/* With `height`, only cells of the sea count, and the answer is -1 if there is none. */
static int blend_bytes(const wg_stencils *at, size_t place, const uint8_t *from,
                       const float *height)
{
    float sum = 0, weights = 0;
    for (int corner = 0; corner < 4; corner++) {
        uint32_t cell = at->cell[corner][place];
        float weight = height && height[cell] > 0 ? 0 : at->weight[corner][place];
        sum += weight * (float)from[cell];
        weights += weight;
    }
    return weights > 0 ? (int)(sum / weights + 0.5f) : -1;
}

static void fill_layer(const wg_context *worker, const wg_window *window, const samples *at,
                       const wg_column *layer, size_t first, void *cells)
{
    uint8_t on_land = 0, *bytes = cells;
    treatment how = treatment_of(layer, &on_land);
    size_t size = wg_type_size(layer->type), count = at->around.count;
    if (how == CLASS) {
        for (size_t i = 0; i < count; i++)
            memcpy(bytes + (first + i) * size, (const char *)layer->cells + at->chosen[i] * size,
                   size);
    } else if (layer->type == WG_F32) {
        float *value = (float *)cells + first,
              lapse = how == TEMPERATURE ? wg_earth_physics.lapse / 1000 : 0;
        wg_stencils_apply(worker, &at->around, layer->cells, value);
        for (size_t i = 0; i < count; i++)
            value[i] = WG_CLAMP(value[i] - lapse * at->climb[i], -FLT_MAX, FLT_MAX);
    } else {
        const float *sea = how == SEA_QUANTITY ? window->planet_land : NULL;
        for (size_t i = 0; i < count; i++) {
            int value = sea && window->land[first + i]
                            ? -1
                            : blend_bytes(&at->around, i, layer->cells, sea);
            bytes[first + i] = value < 0 ? on_land : (uint8_t)value;
        }
    }
}

static void fill_layers(const wg_context *worker, const wg_window *window, void *argument,
                        const wg_window_batch *batch)
{
    void **cells = argument;
    samples at;
    take_samples(worker, window, batch, &at);
    for (size_t i = 0; i < window->planet->layer_count; i++)
        if (cells[i])
            fill_layer(worker, window, &at, &window->planet->layers[i], batch->first, cells[i]);
}

bool wg_window_layers(wg_context *context, const wg_window *window, void **cells)
{
    size_t count = (size_t)window->columns * (size_t)window->rows;
    for (size_t i = 0; i < window->planet->layer_count; i++) {
        const wg_column *layer = &window->planet->layers[i];
        uint8_t on_land;
        if (treatment_of(layer, &on_land) != OWN)
            cells[i] = wg_pool_alloc(context, &context->scratch, count, wg_type_size(layer->type));
    }
    return !wg_failed(context) && wg_window_each(context, window, fill_layers, cells);
}
