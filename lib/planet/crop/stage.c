#include "planet/crop/cover.h"
#include "planet/crop/crop.h"
#include "space/cube.h"
#include "world/definition.h"
#include "world/planet.h"

#include <math.h>
#include <string.h>

#define OPTION(name, kind, field) WG_OPTION(name, kind, wg_crop_params, field)
#define OPTIONAL(name, kind, field) WG_OPTIONAL(name, kind, wg_crop_params, field)

enum { FURTHEST_CHUNK = 100000000, MOST_PIECES = 100000000 };

static const wg_option options[] = {
    {OPTIONAL("at", PAIR, at), "LON,LAT",
     "the middle of the window; by default the shore by the largest river", -360, 360,
     .basic = true, .excludes = "node"},
    {OPTION("node", TEXT, node), "ID|NAME", "put that place in the middle"},
    {OPTION("span", NUMBER, span), "KM", "the width of the window", 0.01, 1000000, .usual = "500",
     .basic = true},
    {OPTIONAL("size", SIZE, size), "N|WxH",
     "cells along a side; by default 1024, or 257 for a chunk or a patch", 1, WG_MAX_GRID,
     .basic = true},
    {OPTION("chunk", TEXT, chunk), "X,Y",
     "the window that lies X spans east and Y south, sharing its edges; each may be A..B"},
    {OPTION("patch", TEXT, patch), "FACE/LEVEL/X/Y",
     "a tile of the cube's quadtree; X and Y may be A..B", .excludes = "at node span chunk"},
    {OPTION("roughness", NUMBER, detail), "PERCENT", "how much finer relief to add", 0, 400,
     .usual = "100"},
    {OPTION("cover", FILE, cover), "FILE", "the table of ground cover, trees and rocks",
     .folder = "covers", .usual = "earth"},
    {0}};

static const wg_product products[] = {
    {"layer:cover layer:river layer:bed table:cover table:scatter set:crop-lon set:crop-lat "
     "set:span-km set:lattice set:face set:level set:chunk-x set:chunk-y set:scatter-metres "
     "set:promise.edges"},
    {0}};

/* Cuts the next part off *rest, which is NULL after the last. */
static bool read_part(char **rest, char separator, int low, int high, wg_range *range)
{
    char *part = *rest, *end = part ? strchr(part, separator) : NULL;
    *rest = end ? end + 1 : NULL;
    if (end)
        *end = '\0';
    return part && wg_parse_range(wg_trim(part), low, high, range);
}

static bool read_chunk(wg_context *context, const char *text, wg_crop_pieces *pieces)
{
    char *rest = wg_copy_text(context, text);
    return (read_part(&rest, ',', -FURTHEST_CHUNK, FURTHEST_CHUNK, &pieces->x) &&
            read_part(&rest, ',', -FURTHEST_CHUNK, FURTHEST_CHUNK, &pieces->y) && !rest) ||
           wg_fail_usage(context,
                         "--chunk takes X,Y, each a whole number or a rising A..B, not '%.60s'",
                         text);
}

static bool read_patch(wg_context *context, const char *text, wg_crop_pieces *pieces)
{
    char *rest = wg_copy_text(context, text);
    wg_range face, level;
    if (!read_part(&rest, '/', 0, WG_FACES - 1, &face) || face.low != face.high ||
        !read_part(&rest, '/', 0, WG_DEEPEST_PATCH, &level) || level.low != level.high)
        return wg_fail_usage(context,
                             "--patch takes FACE/LEVEL/X/Y, with a face from 0 to 5 and a level "
                             "from 0 to %d, not '%.60s'",
                             WG_DEEPEST_PATCH, text);
    int last = (1 << level.low) - 1;
    pieces->face = face.low;
    pieces->level = level.low;
    return (read_part(&rest, '/', 0, last, &pieces->x) &&
            read_part(&rest, '/', 0, last, &pieces->y) && !rest) ||
           wg_fail_usage(context,
                         "--patch takes FACE/LEVEL/X/Y, and at level %d X and Y are from 0 to %d, "
                         "not '%.60s'",
                         level.low, last, text);
}

static bool prepare(wg_context *context, void *params, bool has_input)
{
    (void)has_input;
    wg_crop_params *asked = params;
    const wg_crop_pieces *pieces = &asked->pieces;
    wg_size size = asked->size.value;
    if (asked->at.given && fabs(asked->at.value.y) > 90)
        return wg_fail_usage(context, "--at is LON,LAT, and a latitude is from -90 to 90");
    if ((asked->chunk && !read_chunk(context, asked->chunk, &asked->pieces)) ||
        (asked->patch && !read_patch(context, asked->patch, &asked->pieces)))
        return false;
    if (asked->size.given && (asked->chunk || asked->patch) && WG_MIN(size.width, size.height) < 2)
        return wg_fail_usage(context, "neighbours share their edges, so --size must be 2 or more");
    if (asked->size.given && asked->patch && size.width != size.height)
        return wg_fail_usage(context, "a patch is square; give --size one number");
    if ((pieces->x.high - pieces->x.low + 1.0) * (pieces->y.high - pieces->y.low + 1.0) >
        MOST_PIECES)
        return wg_fail_limit(context, "one run makes at most %d chunks or patches", MOST_PIECES);
    asked->covers = wg_covers_read(context, &asked->cover);
    return asked->covers != NULL;
}

/* It makes every layer anew, in another space, and so edits none. */
const wg_stage wg_crop_stage = {
    {"crop", "give the ground of a part of a planet, as a grid or as chunks that meet",
     "wgen-sphere -s 7 | wgen-plates | wgen-crop --at 20,45 --span 300 | wgen-render > terrain.png",
     options, sizeof(wg_crop_params), prepare},
    .suits = wg_is_planet,
    .needs = "a whole planet with heights, not a crop; run wgen-sphere first",
    .reads =
        "layer:height layer:sunken layer:drain layer:flow layer:lake layer:rain layer:temperature "
        "layer:biome layer:plate layer:continent set:radius-km table:node table:route",
    .products = products,
    .count = wg_crop_count,
    .derive = wg_crop_derive};
