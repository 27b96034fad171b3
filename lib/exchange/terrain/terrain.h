/* Heightmaps of 16 bits for engines' terrain, and masks for painting it. */
#ifndef WG_EXCHANGE_TERRAIN_H
#define WG_EXCHANGE_TERRAIN_H

#include "base/sink.h"
#include "exchange/sampling.h"

typedef enum wg_game_engine { WG_ANY_ENGINE = -1, WG_UNITY, WG_UNREAL, WG_GODOT } wg_game_engine;
extern const char *const wg_engine_names[]; /* ends with NULL */

#define WG_LARGEST_VALUE 1e8 /* of --range */

typedef struct wg_terrain_params {
    wg_game_engine engine;
    int width;         /* pixels; 0 for about a pixel a cell */
    const char *layer; /* NULL for the heights */
    wg_pair range;     /* the values of black and white; past the limit to fit the layer's */
    bool raw;          /* headerless, not PNG */
} wg_terrain_params;

wg_terrain_params wg_terrain_defaults(void);

/* Sets *advice to the numbers that an engine's import dialog asks for, in scratch memory. */
bool wg_write_terrain(wg_sink *sink, const wg_world *world, const wg_terrain_params *params,
                      const char **advice);

/* Whether the layer's values are kinds of thing, which cannot be blended. */
bool wg_is_class_layer(const wg_world *world, const char *name);
/* Writes the layer's values to the sink, and a mask for each to the folder, as STEM-NAME with
 * the extension. At every pixel the masks add up to white. */
bool wg_write_masks(wg_sink *sink, const wg_world *world, const wg_terrain_params *params,
                    const wg_folder *folder, const char *stem, const char *extension,
                    const char **advice);

/* Two different whole numbers that hold all the values between them. */
wg_pair wg_whole_range(const float *values, size_t count);

static inline uint16_t wg_sample_of(double value, double black, double steps_per_unit)
{
    double sample = (value - black) * steps_per_unit + 0.5;
    return (uint16_t)(sample > 0 ? WG_MIN(sample, UINT16_MAX) : 0);
}

/* For heights and masks alike. */
bool wg_terrain_sampler(wg_context *context, const wg_world *world, const wg_terrain_params *params,
                        wg_sampler *sampler);
bool wg_put_samples(wg_sink *sink, const wg_sampler *sampler, const wg_terrain_params *params,
                    const uint16_t *samples);

#endif
