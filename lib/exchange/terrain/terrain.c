#include "exchange/terrain/terrain.h"

#include "draw/png/png.h"
#include "exchange/cells.h"
#include "exchange/sampling.h"

#include <float.h>
#include <string.h>

/* Unreal puts zero at sample 32768, and at a Z scale of 100 its 65536 steps span 512 metres. */
enum { UNREAL_ZERO = 32768, UNREAL_STEPS = 65536, UNREAL_METRES = 512, CM_IN_METRE = 100 };
enum { MOST_SIDES = 10 };

const char *const wg_engine_names[] = {"unity", "unreal", "godot", NULL};

static const int legal_sides[][MOST_SIDES] = {
    [WG_UNITY] = {33, 65, 129, 257, 513, 1025, 2049, 4097},
    [WG_UNREAL] = {127, 253, 505, 1009, 2017, 4033, 8129},
    [WG_GODOT] = {64, 128, 256, 512, 1024, 2048, 4096, 8192, 16384},
};

wg_terrain_params wg_terrain_defaults(void)
{
    return (wg_terrain_params){WG_ANY_ENGINE,
                               .range = {2 * WG_LARGEST_VALUE, 2 * WG_LARGEST_VALUE}};
}

static int nearest_side(const int *sides, int wanted)
{
    while (sides[1] && (int64_t)wanted * wanted > (int64_t)sides[0] * sides[1])
        sides++;
    return *sides;
}

static bool refuse_width(wg_context *context, wg_game_engine engine, int width)
{
    wg_sink list = wg_sink_to_memory(context);
    for (const int *side = legal_sides[engine]; *side; side++)
        wg_put_format(&list, "%s%d", list.size ? ", " : "", *side);
    const char *text = wg_sink_text(&list);
    return text && wg_fail_usage(context, "%s takes no terrain %d wide; give --width one of %s",
                                 wg_engine_names[engine], width, text);
}

bool wg_terrain_sampler(wg_context *context, const wg_world *world, const wg_terrain_params *params,
                        wg_sampler *sampler)
{
    const wg_space *space = &world->space;
    wg_size own = {space->columns, space->rows};
    if (space->kind == WG_CUBE)
        own = (wg_size){4 * space->columns, 2 * space->columns};
    int width = params->width ? params->width : own.width;
    if (params->engine != WG_ANY_ENGINE)
        width = nearest_side(legal_sides[params->engine], width);
    if (params->width && width != params->width)
        return refuse_width(context, params->engine, params->width);
    int64_t height = WG_MAX(((int64_t)width * own.height + own.width / 2) / own.width, 1);
    if (params->engine == WG_UNITY || params->engine == WG_UNREAL)
        height = width;
    if (height > WG_MAX_RASTER || (uint64_t)(width * height) > WG_MAX_PIXELS)
        return wg_fail(context, "%d by %lld pixels is past the limit; give a smaller --width",
                       width, (long long)height);
    return wg_sampler_open(context, world, (wg_size){width, (int)height}, false, sampler);
}

static bool is_south_first(const wg_terrain_params *params)
{
    return params->raw && params->engine == WG_UNITY;
}

bool wg_put_samples(wg_sink *sink, const wg_sampler *sampler, const wg_terrain_params *params,
                    const uint16_t *samples)
{
    if (!params->raw)
        return wg_write_png(sink, WG_PNG_GREY16, sampler->width, sampler->height, samples);
    for (int y = 0; y < sampler->height; y++) {
        size_t row = (size_t)(is_south_first(params) ? sampler->height - 1 - y : y);
        wg_put_little_array(sink, samples + row * sampler->width, (size_t)sampler->width,
                            sizeof *samples);
    }
    return !wg_failed(sink->context);
}

/* A value is low + sample * (high - low) / steps. */
typedef struct scale {
    double low, high, steps;
} scale;

wg_pair wg_whole_range(const float *values, size_t count)
{
    float least = FLT_MAX, most = -FLT_MAX;
    for (size_t i = 0; i < count; i++) {
        least = values[i] < least ? values[i] : least;
        most = values[i] > most ? values[i] : most;
    }
    return (wg_pair){floor(least) + 0.0, fmax(ceil(most), floor(least) + 1) + 0.0};
}

static bool choose_scale(wg_context *context, const float *values, size_t count,
                         const wg_terrain_params *params, scale *chosen)
{
    wg_pair whole = wg_whole_range(values, count);
    *chosen = (scale){whole.x, whole.y, UINT16_MAX};
    if (params->range.x <= WG_LARGEST_VALUE) {
        *chosen = (scale){params->range.x, params->range.y, UINT16_MAX};
        if (chosen->low >= chosen->high)
            return wg_fail_usage(context, "--range needs MIN below MAX");
        if (whole.x < floor(chosen->low) || whole.y > ceil(chosen->high))
            wg_warn(context, "values from %.0f to %.0f are clipped to --range", whole.x, whole.y);
    }
    if (fmax(-chosen->low, chosen->high) > WG_LARGEST_VALUE)
        return wg_fail(context, "the layer's values are too large for 16 bits; give --range");
    if (params->engine == WG_UNREAL && (!params->layer || !strcmp(params->layer, "height"))) {
        double reach = ceil(fmax(-chosen->low, chosen->high * UNREAL_ZERO / (UNREAL_ZERO - 1)));
        *chosen = (scale){-reach, reach, UNREAL_STEPS};
    }
    return true;
}

typedef struct quantiser {
    const float *values;
    scale scale;
    uint16_t *samples;
} quantiser;

static void quantise(const wg_context *worker, void *argument, size_t pixel,
                     const wg_stencils *stencils)
{
    const quantiser *job = argument;
    double low = job->scale.low, factor = job->scale.steps / (job->scale.high - low);
    float values[WG_BATCH];
    wg_stencils_apply(worker, stencils, job->values, values);
    for (size_t i = 0; i < stencils->count; i++)
        job->samples[pixel + i] = wg_sample_of(values[i], low, factor);
}

static void put_number(wg_sink *sink, const char *before, double value)
{
    wg_put_text(sink, before);
    wg_put_fix(sink, wg_fix_from_double(value));
}

static void advise_engine(wg_sink *sink, const wg_sampler *sampler, const wg_terrain_params *params,
                          scale range, wg_pair metres)
{
    double ends = 1 - 2 * sampler->inset;
    wg_pair step = {metres.x / (sampler->width - ends),
                    metres.y / WG_MAX(sampler->height - ends, 1)};
    if (params->engine == WG_UNITY) {
        wg_put_format(sink,
                      "Unity, Import Raw: Depth Bit 16, Resolution %d, Byte Order Windows, "
                      "Flip Vertically off, Terrain Size X %.0f",
                      sampler->width, metres.x);
        put_number(sink, " Y ", range.high - range.low);
        wg_put_format(sink, " Z %.0f; sea level is at 0 with Position", metres.y);
        put_number(sink, " Y ", range.low);
    } else if (params->engine == WG_UNREAL) {
        wg_put_format(sink,
                      "Unreal, Landscape, Import from File: Resolution %dx%d, Scale X %.2f Y %.2f",
                      sampler->width, sampler->height, step.x * CM_IN_METRE, step.y * CM_IN_METRE);
        put_number(sink, " Z ", (range.high - range.low) * CM_IN_METRE / UNREAL_METRES);
        wg_put_text(sink, "; sea level is at 0 with Location Z 0");
    } else {
        wg_put_format(sink, "Godot, Terrain3D importer: R16 Size %dx%d", sampler->width,
                      sampler->height);
        put_number(sink, ", R16 Range ", range.low);
        put_number(sink, ",", range.high);
        wg_put_format(sink, ", Vertex Spacing %.3f", step.x);
    }
}

static const char *advise(wg_context *context, const wg_sampler *sampler,
                          const wg_terrain_params *params, scale range, bool of_heights)
{
    wg_sink sink = wg_sink_to_memory(context);
    wg_pair metres;
    if (!of_heights || params->engine == WG_ANY_ENGINE) {
        wg_put_format(&sink, "%dx%d, %s first; black and white are", sampler->width,
                      sampler->height, is_south_first(params) ? "south" : "north");
        put_number(&sink, " ", range.low);
        put_number(&sink, ",", range.high);
        wg_put_text(&sink, of_heights ? " metres" : "");
    } else if (wg_terrain_extent(context, sampler->world, &metres)) {
        advise_engine(&sink, sampler, params, range, metres);
    }
    if (of_heights && !params->raw && params->engine == WG_GODOT)
        wg_warn(context, "Godot keeps only 8 bits of a PNG; use raw16 for all 16");
    if (of_heights && !params->raw && params->engine == WG_UNITY)
        wg_warn(context, "Unity's Import Raw reads no PNG; use raw16 for it");
    return wg_sink_text(&sink);
}

bool wg_write_terrain(wg_sink *sink, const wg_world *world, const wg_terrain_params *params,
                      const char **advice)
{
    wg_context *context = sink->context;
    const wg_column *layer =
        wg_layer_of_numbers(context, world, params->layer ? params->layer : "height");
    wg_sampler sampler = {0};
    if (!layer || !wg_terrain_sampler(context, world, params, &sampler))
        return false;
    quantiser job = {.values = wg_layer_floats(context, world, layer)};
    job.samples = WG_NEW(context, uint16_t, (size_t)sampler.width * sampler.height);
    if (!job.values || !job.samples ||
        !choose_scale(context, job.values, wg_cell_count(world), params, &job.scale))
        return false;
    *advice = advise(context, &sampler, params, job.scale, strcmp(layer->name, "height") == 0);
    return *advice && wg_each_stencil(context, &sampler, 0, sampler.height, quantise, &job) &&
           wg_put_samples(sink, &sampler, params, job.samples);
}
