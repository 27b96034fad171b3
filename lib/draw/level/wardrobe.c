#include "draw/level/wardrobe.h"

#include "base/parallel.h"
#include "base/simd.h"

#include <stdio.h>
#include <string.h>

#define WORD_BREAKS "-_ "

/* The entry for the whole name, or else for its last word, or else for its first. */
static wg_ramp find_entry(const wg_palette *palette, const char *name)
{
    wg_ramp entry = wg_palette_ramp(palette, name);
    const char *last = name + strlen(name);
    while (last > name && !strchr(WORD_BREAKS, last[-1]))
        last--;
    if (entry.count || last == name)
        return entry;
    entry = wg_palette_ramp(palette, last);
    char first[WG_NAME_SIZE];
    snprintf(first, sizeof first, "%.*s", (int)strcspn(name, WORD_BREAKS), name);
    return entry.count ? entry : wg_palette_ramp(palette, first);
}

bool wg_outfit_choose(wg_context *context, const wg_wardrobe *wardrobe, const char *name,
                      const char *fallback, wg_outfit *outfit)
{
    /* A missing colour is an earlier one, shaded. */
    static const struct {
        int from;
        float light;
    } missing[WG_LOOK_COLOURS] = {{0, 1}, {0, 0.86f}, {1, 0.7f}, {0, 0.62f}};
    wg_ramp usual = wg_palette_ramp(wardrobe->palette, fallback);
    wg_ramp entry = find_entry(wardrobe->palette, name);
    entry = entry.count ? entry : usual;
    if (!usual.count)
        return wg_fail(context, "the palette lacks '%s'", fallback);
    const char *look = *entry.stops->look ? entry.stops->look : usual.stops->look;
    outfit->look = wg_look_find(&wardrobe->looks, look);
    if (!outfit->look)
        return wg_fail(context,
                       "the palette gives '%.60s' the look '%.60s', which does not exist; "
                       "wgen-looks(5) lists them",
                       entry.stops->name, look);
    outfit->kind = outfit->look->kind;
    outfit->joins = wg_look_joins(outfit->look);
    for (size_t i = 0; i < WG_LOOK_COLOURS; i++)
        outfit->colours[i] =
            i < entry.count ? entry.stops[i].colour
                            : wg_colour_shade(outfit->colours[missing[i].from], missing[i].light);
    return true;
}

/* By kind, then by the look's place in its file, then deep before shallow, then by name. */
static bool is_painted_before(const wg_wardrobe *wardrobe, const wg_tilemap *map, int a, int b)
{
    const wg_outfit *first = &wardrobe->outfits[a], *second = &wardrobe->outfits[b];
    if (first->kind != second->kind)
        return first->kind < second->kind;
    if (first->look != second->look)
        return first->look < second->look;
    if (first->tile_class != second->tile_class)
        return first->tile_class > second->tile_class;
    int order = map->name_of[a] && map->name_of[b] ? strcmp(map->name_of[a], map->name_of[b]) : 0;
    return order ? order < 0 : a < b;
}

static void rank_outfits(wg_wardrobe *wardrobe, const wg_tilemap *map)
{
    for (int glyph = 0; glyph < WG_GLYPHS; glyph++) {
        wg_outfit *outfit = &wardrobe->outfits[glyph];
        if (!outfit->look)
            continue;
        outfit->rank = 1;
        for (int other = 0; other < WG_GLYPHS; other++)
            if (wardrobe->outfits[other].look && is_painted_before(wardrobe, map, other, glyph))
                outfit->rank++;
        wardrobe->by_rank[outfit->rank] = (uint8_t)glyph;
    }
}

wg_wardrobe *wg_wardrobe_open(wg_context *context, const wg_scene *scene, const wg_tilemap *map)
{
    static const char *const fallbacks[] = {"class.floor", "class.blocked", "class.shallow",
                                            "class.deep", "class.floor"};
    wg_wardrobe *wardrobe = WG_NEW(context, wg_wardrobe, 1);
    wg_source built_in[] = {wg_shared("looks", "textures"), wg_shared("looks", "things"),
                            wg_shared("looks", "marks"), scene->params.looks};
    if (!wardrobe)
        return NULL;
    for (size_t i = 0; i < WG_COUNT(built_in); i++)
        if (built_in[i].bytes && !wg_looks_add(context, &wardrobe->looks, &built_in[i]))
            return NULL;
    wardrobe->palette = &scene->palette;
    wardrobe->foam = wg_palette_colour(&scene->palette, "level.foam");
    for (int glyph = '!'; glyph <= '~'; glyph++) {
        wg_outfit *outfit = &wardrobe->outfits[glyph];
        outfit->tile_class = map->class_of[glyph];
        if (map->name_of[glyph] && !wg_outfit_choose(context, wardrobe, map->name_of[glyph],
                                                     fallbacks[outfit->tile_class], outfit))
            return NULL;
    }
    wg_outfit *bare = &wardrobe->outfits[WG_BARE_GROUND];
    if (!wg_outfit_choose(context, wardrobe, "level.ground", "class.floor", bare))
        return NULL;
    if (bare->kind != WG_LOOK_GROUND) {
        wg_set_error(context, WG_FAILED, "the palette must give level.ground the look of a ground");
        return NULL;
    }
    rank_outfits(wardrobe, map);
    return wardrobe;
}

static bool make_sprites(wg_context *context, const wg_look *look, const wg_outfit *outfit,
                         int tile_pixels, int count, wg_sprite *sprites)
{
    for (int variant = 0; variant < count; variant++)
        if (!wg_sprite_make(context, look, outfit->colours, tile_pixels, variant,
                            &sprites[variant]))
            return false;
    return true;
}

static bool make_scatters(wg_context *context, const wg_wardrobe *wardrobe, wg_outfit *outfit)
{
    outfit->scatters = WG_NEW(context, wg_strewing, WG_MOST_SCATTERS);
    if (!outfit->scatters)
        return false;
    for (size_t i = 0; i < outfit->look->steps.count; i++) {
        const wg_step *step = &outfit->look->steps.items[i];
        if (step->kind != WG_STEP_SCATTER)
            continue;
        const wg_look *thing = wg_look_find(&wardrobe->looks, step->thing);
        if (!thing || thing->kind != WG_LOOK_THING)
            return wg_fail(context, "look '%.60s' scatters '%.60s', which is not a thing",
                           outfit->look->name, step->thing);
        if (outfit->scatter_count == WG_MOST_SCATTERS)
            return wg_fail(context, "look '%.60s' may scatter at most %d things",
                           outfit->look->name, WG_MOST_SCATTERS);
        wg_strewing *scatter = &outfit->scatters[outfit->scatter_count++];
        scatter->chance = step->value[0];
        if (!make_sprites(context, thing, outfit, wardrobe->weave.tile_pixels, WG_SPRITE_VARIANTS,
                          scatter->sprites))
            return false;
    }
    return true;
}

typedef struct weaving {
    const wg_weave *weave;
    const wg_outfit *outfits[WG_GLYPHS]; /* one for each look */
    size_t count;
} weaving;

static bool weave_textures(wg_context *worker, void *argument, size_t begin, size_t end)
{
    const weaving *job = argument;
    for (size_t i = begin; i < end; i++)
        if (!wg_fabric_fill(worker, job->weave, job->outfits[i]->look, &job->outfits[i]->texture))
            return false;
    return true;
}

static bool fill_outfit(wg_context *context, wg_wardrobe *wardrobe, wg_outfit *outfit, weaving *job)
{
    if (outfit->kind == WG_LOOK_THING) {
        int count = outfit->joins ? WG_JOIN_VARIANTS : WG_SPRITE_VARIANTS;
        outfit->sprites = WG_NEW(context, wg_sprite, (size_t)count);
        return outfit->sprites && make_sprites(context, outfit->look, outfit,
                                               wardrobe->weave.tile_pixels, count, outfit->sprites);
    }
    for (size_t i = 0; i < job->count; i++)
        if (job->outfits[i]->look == outfit->look)
            outfit->texture = job->outfits[i]->texture;
    if (!outfit->texture.mix) {
        job->outfits[job->count++] = outfit;
        if (!wg_fabric_new(context, job->weave, outfit->look, &outfit->texture))
            return false;
    }
    return make_scatters(context, wardrobe, outfit);
}

bool wg_wardrobe_fill(wg_context *context, wg_wardrobe *wardrobe, const bool used[WG_GLYPHS],
                      int tile_pixels, int tiles)
{
    int side = tiles * tile_pixels,
        stride = (side + WG_MAX_LANES - 1) / WG_MAX_LANES * WG_MAX_LANES;
    wardrobe->weave = (wg_weave){tiles, tile_pixels, side, stride};
    weaving job = {&wardrobe->weave};
    for (int glyph = 0; glyph < WG_GLYPHS; glyph++)
        if (used[glyph] && wardrobe->outfits[glyph].look &&
            !fill_outfit(context, wardrobe, &wardrobe->outfits[glyph], &job))
            return false;
    wardrobe->wobble = WG_NEW(context, float, (size_t)side *(size_t)stride);
    return wardrobe->wobble &&
           wg_add_clouds(context, job.weave, 1, 1.1f, 1.1f, 0.7f, wardrobe->wobble) &&
           wg_add_clouds(context, job.weave, 2, 0.36f, 0.36f, 0.4f, wardrobe->wobble) &&
           wg_parallel(context, job.count, 1, weave_textures, &job);
}
