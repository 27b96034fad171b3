/* Heightmaps of 16 bits for engines' terrain, and masks for painting it. */
#ifndef WG_EXCHANGE_TERRAIN_H
#define WG_EXCHANGE_TERRAIN_H

#include "base/sink.h"
#include "exchange/sampling.h"

typedef enum wg_game_engine { WG_UNITY, WG_UNREAL, WG_GODOT } wg_game_engine;
extern const char *const wg_engine_names[]; /* ends with NULL */

#define WG_LARGEST_VALUE 1e8 /* of --range */

typedef struct wg_terrain_params {
    wg_maybe_int engine; /* a wg_game_engine */
    wg_maybe_int width;
    const char *layer;             /* NULL for the heights */
    wg_maybe_pair range;           /* the values of black and white */
    bool raw;                      /* headerless, not PNG */
    const wg_world *first;         /* of chunks that are written together; it alone gets advice */
    bool in_chunks[UINT8_MAX + 1]; /* the classes that any of those has */
} wg_terrain_params;

/* What goes with a terrain, in scratch memory. */
typedef struct wg_terrain_notes {
    const char *advice; /* the numbers that an engine's import dialog asks for */
    const char *header; /* what the samples mean and where they lie; a PNG has it inside */
} wg_terrain_notes;

bool wg_write_terrain(wg_sink *sink, const wg_world *world, const wg_terrain_params *params,
                      wg_terrain_notes *notes);

/* Whether the layer's values are kinds of thing, which cannot be blended. */
bool wg_is_class_layer(const wg_world *world, const char *name);
/* Sets the flag of each class that the layer has. */
void wg_flag_classes(const wg_world *world, const char *name, bool present[UINT8_MAX + 1]);
/* Writes the layer's values to the sink, and a mask for each to the folder, as STEM-NAME with
 * the extension. At every pixel the masks add up to white. */
bool wg_write_masks(wg_sink *sink, const wg_world *world, const wg_terrain_params *params,
                    const wg_folder *folder, const char *stem, const char *extension,
                    wg_terrain_notes *notes);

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
/* A sample means offset + gain * sample. */
const char *wg_terrain_header(wg_context *context, const wg_sampler *sampler,
                              const wg_terrain_params *params, double gain, double offset);
bool wg_put_samples(wg_sink *sink, const wg_sampler *sampler, const wg_terrain_params *params,
                    const uint16_t *samples, const char *header);

#endif
