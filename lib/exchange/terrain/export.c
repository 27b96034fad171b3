#include "exchange/path.h"
#include "exchange/terrain/terrain.h"

#include <string.h>

static const wg_option options[] = {
    {WG_OPTIONAL("for", CHOICE, wg_terrain_params, engine), NULL,
     "suit this engine's sizes, row order and zero level", .choices = wg_engine_names,
     .basic = true},
    {WG_OPTIONAL("width", INT, wg_terrain_params, width), "PIXELS",
     "the width; by default about a pixel a cell", 2, WG_MAX_RASTER, .basic = true},
    {WG_OPTIONAL("range", PAIR, wg_terrain_params, range), "MIN,MAX",
     "the values of black and white; by default the lowest and highest", -WG_LARGEST_VALUE,
     WG_LARGEST_VALUE},
    {WG_OPTION("layer", TEXT, wg_terrain_params, layer), "NAME",
     "the layer to write; by default height; one such as biome gives a mask for each class"},
    {0},
};

/* Where a name such as paint_x0_y-1 says which tile it is; else its end. */
static size_t find_tile_suffix(const char *stem)
{
    const char *at = stem + strlen(stem);
    for (const char *axis = "yx"; *axis; axis++) {
        const char *end = at;
        while (at > stem && strchr("-0123456789", at[-1]))
            at--;
        if (at == end || at - stem < 2 || at[-1] != *axis || at[-2] != '_')
            return strlen(stem);
        at -= 2;
    }
    return (size_t)(at - stem);
}

static bool write_masks(wg_sink *sink, const wg_world *world, const wg_terrain_params *params,
                        const wg_output *output, wg_terrain_notes *notes)
{
    const char *stem = output->name ? wg_path_stem(sink->context, output->name) : params->layer;
    if (!stem)
        return false;
    const char *extension = output->name  ? output->name + strlen(stem)
                            : params->raw ? ".r16"
                                          : ".png";
    /* A tiled import wants the tile last, so a class's name goes before it. */
    size_t tile = wg_get(world, "lattice") ? find_tile_suffix(stem) : strlen(stem);
    const char *ending = wg_format_text(sink->context, "%s%s", stem + tile, extension);
    stem = wg_format_text(sink->context, "%.*s", (int)tile, stem);
    return stem && ending &&
           wg_write_masks(sink, world, params, &output->beside, stem, ending, notes);
}

static bool write_world(wg_sink *sink, const wg_world *world, const void *chosen,
                        const wg_output *output)
{
    const wg_terrain_params *params = chosen;
    wg_terrain_notes notes = {0};
    bool written = wg_is_class_layer(world, params->layer)
                       ? write_masks(sink, world, params, output, &notes)
                       : wg_write_terrain(sink, world, params, &notes);
    if (!written || !wg_sink_flush(sink) ||
        (params->raw && !wg_put_header_beside(sink->context, output, notes.header)))
        return false;
    if (!params->first || params->first == world)
        wg_note(sink->context, "%s", notes.advice);
    return true;
}

static bool share_range(wg_context *context, wg_world *const *chunks, size_t count, void *chosen)
{
    wg_terrain_params *params = chosen;
    params->first = chunks[0];
    for (size_t i = 0; i < count; i++)
        if (wg_is_class_layer(chunks[i], params->layer))
            wg_flag_classes(chunks[i], params->layer, params->in_chunks);
    if (params->range.given || wg_is_class_layer(chunks[0], params->layer))
        return true;
    wg_pair all = {HUGE_VAL, -HUGE_VAL};
    for (size_t i = 0; i < count; i++) {
        wg_scope scope = wg_scope_open(context);
        const wg_column *layer =
            wg_layer_of_numbers(context, chunks[i], params->layer ? params->layer : "height");
        const float *values = layer ? wg_layer_floats(context, chunks[i], layer) : NULL;
        if (!values)
            return false;
        wg_pair own = wg_whole_range(values, wg_cell_count(chunks[i]));
        all = (wg_pair){fmin(all.x, own.x), fmax(all.y, own.y)};
        wg_scope_close(context, scope);
    }
    params->range = (wg_maybe_pair){all, true};
    return true;
}

static bool choose_raw(wg_context *context, void *params, bool has_input)
{
    (void)context;
    (void)has_input;
    ((wg_terrain_params *)params)->raw = true;
    return true;
}

const wg_export wg_png16_export = {
    {"export png16", "heights as a 16-bit grey PNG, or masks for painting terrain",
     "wgen-sphere -s 7 | wgen-crop | wgen-export png16 --for unreal -o terrain.png", options,
     sizeof(wg_terrain_params)},
    .extensions = WG_WORDS("png"),
    .binary = true,
    .suits = wg_has_heights,
    .needs = "a planet, or a grid of heights",
    .write = write_world,
    .share = share_range};

const wg_export wg_raw16_export = {
    {"export raw16", "heights as headerless 16-bit samples, least byte first",
     "wgen-sphere -s 7 | wgen-crop | wgen-export raw16 --for unity -o terrain.raw", options,
     sizeof(wg_terrain_params), choose_raw},
    .extensions = WG_WORDS("r16", "raw"),
    .binary = true,
    .suits = wg_has_heights,
    .needs = "a planet, or a grid of heights",
    .write = write_world,
    .share = share_range};
