#include "exchange/terrain/terrain.h"

#include "draw/png/png.h"
#include "exchange/cells.h"
#include "exchange/raster/raster.h"
#include "exchange/sampling.h"

#include <float.h>
#include <string.h>

/* Unreal puts zero at sample 32768, and at a Z scale of 100 its 65536 steps span 512 metres. */
enum { UNREAL_ZERO = 32768, UNREAL_STEPS = 65536, UNREAL_METRES = 512, CM_IN_METRE = 100 };
enum { MOST_SIDES = 10 };
/* The metres that the engines' dialogs take. Past them, they clamp one number and keep the rest. */
#define UNITY_WIDEST 100000.0
#define UNITY_TALLEST 10000.0
#define GODOT_LEAST_STEP 0.25
#define GODOT_GREATEST_STEP 100.0

const char *const wg_engine_names[] = {"unity", "unreal", "godot", NULL};

static const int legal_sides[][MOST_SIDES] = {
    [WG_UNITY] = {33, 65, 129, 257, 513, 1025, 2049, 4097},
    [WG_UNREAL] = {127, 253, 505, 1009, 2017, 4033, 8129},
    [WG_GODOT] = {64, 128, 256, 512, 1024, 2048, 4096, 8192, 16384},
};

static bool is_for(const wg_terrain_params *params, wg_game_engine engine)
{
    return params->engine.given && params->engine.value == (int)engine;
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
    int width = WG_OR(params->width, own.width);
    if (params->engine.given)
        width = nearest_side(legal_sides[params->engine.value], width);
    if (params->width.given && width != params->width.value)
        return refuse_width(context, (wg_game_engine)params->engine.value, params->width.value);
    int64_t height = WG_MAX(((int64_t)width * own.height + own.width / 2) / own.width, 1);
    if (is_for(params, WG_UNITY) || is_for(params, WG_UNREAL))
        height = width;
    if (height > WG_MAX_RASTER || (uint64_t)(width * height) > WG_MAX_PIXELS)
        return wg_fail_limit(context, "%d by %lld pixels is past the limit; give a smaller --width",
                             width, (long long)height);
    return wg_sampler_open(context, world, (wg_size){width, (int)height}, false, sampler);
}

/* From one sample to the next. A failure is left in the context. */
static wg_pair step_metres(wg_context *context, const wg_sampler *sampler)
{
    wg_pair metres;
    double ends = 1 - 2 * sampler->inset;
    wg_terrain_extent(context, sampler->world, &metres);
    return (wg_pair){metres.x / WG_MAX(sampler->width - ends, 1),
                     metres.y / WG_MAX(sampler->height - ends, 1)};
}

static bool is_south_first(const wg_terrain_params *params)
{
    return params->raw && is_for(params, WG_UNITY);
}

const char *wg_terrain_header(wg_context *context, const wg_sampler *sampler,
                              const wg_terrain_params *params, double gain, double offset)
{
    wg_raster_header header = wg_raster_header_of(sampler->width, sampler->height,
                                                  (wg_sample_type){WG_UNSIGNED, sizeof(uint16_t)});
    header.gain = gain;
    header.offset = offset;
    if (!wg_place_raster(context, sampler->world, &header))
        return NULL;
    if (is_south_first(params)) {
        if (header.unit == WG_UNPLACED) { /* only a place can say which way the rows run */
            header.unit = WG_IN_METRES;
            header.step = step_metres(context, sampler);
        } else {
            header.corner.y -= header.step.y * header.height;
        }
        header.step.y = -header.step.y;
    }
    return wg_raster_header_text(context, &header);
}

bool wg_put_samples(wg_sink *sink, const wg_sampler *sampler, const wg_terrain_params *params,
                    const uint16_t *samples, const char *header)
{
    if (!params->raw)
        return wg_write_png_and_text(sink, WG_PNG_GREY16, sampler->width, sampler->height, samples,
                                     WG_PNG_HEADER_KEYWORD, header);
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
    if (params->range.given) {
        *chosen = (scale){params->range.value.x, params->range.value.y, UINT16_MAX};
        if (chosen->low >= chosen->high)
            return wg_fail_usage(context, "--range needs MIN below MAX");
        if (whole.x < floor(chosen->low) || whole.y > ceil(chosen->high))
            wg_warn(context, "values from %.0f to %.0f are clipped to --range", whole.x, whole.y);
    }
    if (fmax(-chosen->low, chosen->high) > WG_LARGEST_VALUE)
        return wg_fail_unmet(context, "the layer's values are too large for 16 bits; give --range");
    if (is_for(params, WG_UNREAL) && (!params->layer || !strcmp(params->layer, "height"))) {
        double reach = ceil(fmax(-chosen->low, chosen->high * UNREAL_ZERO / (UNREAL_ZERO - 1)));
        *chosen = (scale){-reach, reach, UNREAL_STEPS};
    }
    return true;
}

typedef struct quantiser {
    const float *values;
    scale scale;
    int least_land, most_sea; /* the samples on either side of 0 */
    uint16_t *samples;
} quantiser;

static void quantise(const wg_context *worker, void *argument, size_t pixel,
                     const wg_stencils *stencils)
{
    const quantiser *job = argument;
    double low = job->scale.low, factor = job->scale.steps / (job->scale.high - low);
    float values[WG_BATCH];
    wg_stencils_apply(worker, stencils, job->values, values);
    for (size_t i = 0; i < stencils->count; i++) {
        int sample = wg_sample_of(values[i], low, factor);
        job->samples[pixel + i] = (uint16_t)(values[i] > 0 ? WG_MAX(sample, job->least_land)
                                                           : WG_MIN(sample, job->most_sea));
    }
}

/* Rounding must not move the coast, or a sea that lies at 0 would come back as land. */
static void find_sea_level(quantiser *job, double gain)
{
    wg_raster_header meaning = {.gain = gain, .offset = job->scale.low};
    int nearest = wg_sample_of(0, job->scale.low, 1 / gain);
    int most_sea = nearest - (wg_sample_value(&meaning, nearest) > 0);
    job->most_sea = WG_MAX(most_sea, 0);
    job->least_land = WG_MIN(most_sea + 1, UINT16_MAX);
}

static void put_number(wg_sink *sink, const char *before, double value)
{
    wg_put_text(sink, before);
    wg_put_fix(sink, wg_fix_from_double(value));
}

/* The metres of the world to one of the engine's, so that its dialog takes the numbers. */
static double shrinkage(wg_game_engine engine, wg_pair metres, double step, double height)
{
    if (engine == WG_UNITY)
        return fmax(fmax(fmax(metres.x, metres.y) / UNITY_WIDEST, height / UNITY_TALLEST), 1);
    return engine == WG_GODOT ? step / WG_CLAMP(step, GODOT_LEAST_STEP, GODOT_GREATEST_STEP) : 1;
}

static void advise_engine(wg_sink *sink, const wg_sampler *sampler, const wg_terrain_params *params,
                          scale range, wg_pair metres)
{
    wg_pair step = step_metres(sink->context, sampler);
    double shrink =
        shrinkage((wg_game_engine)params->engine.value, metres, step.x, range.high - range.low);
    double low = range.low / shrink, high = range.high / shrink;
    if (is_for(params, WG_UNITY)) {
        wg_put_format(sink,
                      params->raw ? "Unity, Import Raw: Depth Bit 16, Resolution %d, Byte Order "
                                    "Windows, Flip Vertically off, Terrain Size"
                                  : "Unity: Resolution %d, north first, Terrain Size",
                      sampler->width);
        put_number(sink, " X ", metres.x / shrink);
        put_number(sink, " Y ", high - low);
        put_number(sink, " Z ", metres.y / shrink);
        put_number(sink, "; sea level is at 0 with Position Y ", low);
    } else if (is_for(params, WG_UNREAL)) {
        wg_put_format(sink, "Unreal, Landscape, Import from File: Resolution %dx%d, Scale",
                      sampler->width, sampler->height);
        put_number(sink, " X ", step.x * CM_IN_METRE);
        put_number(sink, " Y ", step.y * CM_IN_METRE);
        put_number(sink, " Z ", (high - low) * CM_IN_METRE / UNREAL_METRES);
        wg_put_text(sink, "; sea level is at 0 with Location Z 0");
    } else {
        wg_put_format(sink, "Godot, Terrain3D importer: R16 Size %dx%d", sampler->width,
                      sampler->height);
        put_number(sink, ", R16 Range ", low);
        put_number(sink, ",", high);
        put_number(sink, ", Vertex Spacing ", step.x / shrink);
    }
    if (shrink != 1) {
        put_number(sink, "; to fit the engine, a unit is ", shrink);
        wg_put_text(sink, " metres every way");
    }
}

static const char *advise(wg_context *context, const wg_sampler *sampler,
                          const wg_terrain_params *params, scale range, bool of_heights)
{
    wg_sink sink = wg_sink_to_memory(context);
    wg_pair metres;
    if (!of_heights || !params->engine.given) {
        wg_put_format(&sink, "%dx%d, %s first; black and white are", sampler->width,
                      sampler->height, is_south_first(params) ? "south" : "north");
        put_number(&sink, " ", range.low);
        put_number(&sink, ",", range.high);
        wg_put_text(&sink, of_heights ? " metres" : "");
    } else if (wg_terrain_extent(context, sampler->world, &metres)) {
        advise_engine(&sink, sampler, params, range, metres);
    }
    return wg_sink_text(&sink);
}

bool wg_write_terrain(wg_sink *sink, const wg_world *world, const wg_terrain_params *params,
                      wg_terrain_notes *notes)
{
    wg_context *context = sink->context;
    const wg_column *layer =
        wg_layer_of_numbers(context, world, params->layer ? params->layer : "height");
    wg_sampler sampler = {0};
    if (!layer || !wg_terrain_sampler(context, world, params, &sampler))
        return false;
    bool of_heights = strcmp(layer->name, "height") == 0;
    if (of_heights && !params->raw && is_for(params, WG_GODOT))
        return wg_fail_usage(context, "Godot keeps only 8 bits of a PNG; export heights as raw16");
    quantiser job = {.values = wg_layer_floats(context, world, layer)};
    job.samples = WG_NEW(context, uint16_t, (size_t)sampler.width * sampler.height);
    if (!job.values || !job.samples ||
        !choose_scale(context, job.values, wg_cell_count(world), params, &job.scale))
        return false;
    double gain = (job.scale.high - job.scale.low) / job.scale.steps;
    find_sea_level(&job, gain);
    notes->advice = advise(context, &sampler, params, job.scale, of_heights);
    notes->header = wg_terrain_header(context, &sampler, params, gain, job.scale.low);
    return !wg_failed(context) &&
           wg_each_stencil(context, &sampler, 0, sampler.height, quantise, &job) &&
           wg_put_samples(sink, &sampler, params, job.samples, notes->header);
}
