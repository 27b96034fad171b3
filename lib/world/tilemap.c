#include "world/tilemap.h"

#include "base/source.h"

#include <string.h>

const char *const wg_class_names[] = {"floor", "blocked", "shallow", "deep", NULL};
const char *const wg_travel_names[] = {"walk", "wade", "swim", NULL};

bool wg_has_tiles(const wg_world *world)
{
    return world->space.kind == WG_GRID && wg_layer(world, "tile", WG_GLYPH);
}

static bool read_legend(wg_context *context, const wg_world *world, wg_tilemap *map)
{
    const wg_table *legend = wg_table_find(world, "legend");
    if (!legend)
        return wg_fail(context,
                       "the tiles have no legend; add 'table legend " WG_LEGEND_SCHEMA "'");
    const wg_str *glyphs = wg_cells_need(context, legend, "glyph", WG_STR);
    const wg_str *names = wg_cells_need(context, legend, "name", WG_STR);
    const wg_str *classes = wg_cells_need(context, legend, "class", WG_STR);
    if (!glyphs || !names || !classes)
        return false;
    memset(map->class_of, WG_UNCLASSED, sizeof map->class_of);
    for (size_t row = 0; row < legend->rows; row++) {
        const char *text = wg_text(world, glyphs[row]), *class_name = wg_text(world, classes[row]);
        /* A bare dash reads as the empty string, and as a glyph can only mean itself. */
        uint8_t glyph = *text ? (uint8_t)*text : '-';
        int tile_class = wg_find_word(wg_class_names, class_name);
        if (strlen(text) > 1 || !wg_is_glyph(glyph))
            return wg_fail(context, "the legend's glyph '%.20s' is not one visible ASCII character",
                           text);
        if (map->name_of[glyph])
            return wg_fail(context, "the legend has the glyph '%c' twice", glyph);
        if (tile_class < 0)
            return wg_fail(context,
                           "the legend gives '%c' the class '%.40s'; use floor, blocked, shallow "
                           "or deep",
                           glyph, class_name);
        map->class_of[glyph] = (uint8_t)tile_class;
        map->name_of[glyph] = wg_text(world, names[row]);
    }
    return true;
}

bool wg_tilemap_open(wg_context *context, const wg_world *world, wg_tilemap *map)
{
    if (!wg_has_tiles(world))
        return wg_fail(context, "the world is not a tile map; run wgen-tiles first");
    const char *travel_name = wg_get(world, "travel");
    int travel = travel_name ? wg_find_word(wg_travel_names, travel_name) : WG_WALK;
    if (travel < 0)
        return wg_fail(context, "'set travel' is '%.40s'; use walk, wade or swim", travel_name);
    *map = (wg_tilemap){.width = world->space.columns,
                        .height = world->space.rows,
                        .tile = wg_layer(world, "tile", WG_GLYPH),
                        .zone = wg_layer(world, "zone", WG_U32),
                        .travel = (wg_travel)travel};
    return read_legend(context, world, map);
}
