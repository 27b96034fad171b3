/* Land and water from a painted picture. */
#include "exchange/heightmap/steps.h"
#include "world/planet.h"
#include "world/tilemap.h"

enum { LAND_GLYPH = '.', WATER_GLYPH = 'W', USUAL_THRESHOLD = 50 };

typedef struct mask_params {
    wg_source file;
    wg_picture_space space;
    wg_maybe_number threshold; /* the brightness that parts land from water, in percent */
    bool invert;               /* land is the dark part */
} mask_params;

/* Makes land 1 and water 0, before any blending of pixels. */
static void split_picture(const wg_context *context, const wg_source *source,
                          const mask_params *params, wg_band *picture)
{
    size_t pixels = (size_t)picture->header.width * (size_t)picture->header.height, land = 0;
    double threshold = WG_OR(params->threshold, USUAL_THRESHOLD) / 100 * WG_WHITE;
    for (size_t i = 0; i < pixels; i++) {
        bool is_land = (picture->samples[i] >= threshold) != params->invert;
        picture->samples[i] = is_land;
        land += is_land;
    }
    if (land == 0 || land == pixels)
        wg_warn(context,
                "%s is all %s; paint land white and water black or blue, or try --threshold or "
                "--invert",
                source->name, land ? "land" : "water");
}

static bool make_tiles(wg_context *context, wg_world *world, uint8_t *mask)
{
    for (size_t cell = 0; cell < wg_cell_count(world); cell++)
        mask[cell] = mask[cell] >= WG_MASK_LAND ? LAND_GLYPH : WATER_GLYPH;
    wg_table *legend = wg_table_new(context, world, "legend", WG_LEGEND_SCHEMA, 0);
    return legend &&
           wg_table_append(context, legend, 3, (char[]){LAND_GLYPH, 0}, "grass", "floor") &&
           wg_table_append(context, legend, 3, (char[]){WATER_GLYPH, 0}, "sea", "deep");
}

static bool run(wg_context *context, wg_world *world, const void *chosen)
{
    const mask_params *params = chosen;
    const wg_source *source = &params->file;
    wg_band picture;
    wg_encoding encoding = params->threshold.given || params->invert ? WG_LUMA : WG_PAINTED_MAP;
    if (!wg_read_png_band(context, source, encoding, params->invert ? WG_ON_WHITE : WG_ON_BLACK,
                          &picture))
        return false;
    /* A mask has no scale on the ground, even if it was painted over an exported heightmap. */
    picture.header =
        wg_raster_header_of(picture.header.width, picture.header.height, picture.header.type);
    if (!wg_place_picture(context, source, params->space, &picture.header, world))
        return false;
    split_picture(context, source, params, &picture);
    bool flat = params->space.flat;
    uint8_t *mask = wg_layer_new(context, world, flat ? "tile" : "mask", flat ? WG_GLYPH : WG_U8);
    return mask && wg_resample_land(context, &picture, world->space, mask) &&
           (!flat || make_tiles(context, world, mask));
}

static const wg_option options[] = {
    {WG_OPTIONAL("size", SIZE, mask_params, space.size), "N|WxH",
     "cells along a face, by default 512; or tiles of a level, by default the picture's", 1,
     WG_MAX_GRID, .basic = true},
    {WG_OPTION("flat", FLAG, mask_params, space.flat), NULL,
     "make a level for wgen-coast, not a planet", .basic = true},
    {WG_GLOBE_OPTION(mask_params)},
    {WG_OPTIONAL("threshold", NUMBER, mask_params, threshold), "PERCENT",
     "go by brightness alone: this bright or more is land", 0, 100},
    {WG_OPTION("invert", FLAG, mask_params, invert), NULL, "the land is dark, the water bright"},
    {WG_OPERAND(FILE, mask_params, file), .help = "a PNG with the water dark or blue"},
    {0}};

static const wg_product products[] = {{"layer:mask layer:tile table:legend"}, {0}};

const wg_stage wg_mask_import = {
    {"import mask", "land and water from a painted PNG",
     "wgen-import mask continents.png | wgen-sphere -s 7 - | wgen-render > planet.png", options,
     sizeof(mask_params)},
    .starts = true,
    .products = products,
    .extensions = WG_WORDS("png"),
    .run = run};
