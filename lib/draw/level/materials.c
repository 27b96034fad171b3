#include "draw/level/materials.h"

#include "base/format.h"
#include "base/parallel.h"
#include "base/simd.h"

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
    wg_print(first, sizeof first, "%.*s", (int)strcspn(name, WORD_BREAKS), name);
    return entry.count ? entry : wg_palette_ramp(palette, first);
}

bool wg_material_choose(wg_context *context, const wg_materials *materials, const char *name,
                        const char *fallback, wg_material *material)
{
    /* A missing colour is an earlier one, shaded. */
    static const struct {
        int from;
        float light;
    } missing[WG_LOOK_COLOURS] = {{0, 1}, {0, 0.86f}, {1, 0.7f}, {0, 0.62f}};
    wg_ramp usual = wg_palette_ramp(materials->palette, fallback);
    wg_ramp entry = find_entry(materials->palette, name);
    entry = entry.count ? entry : usual;
    if (!usual.count)
        return wg_fail(context, "the palette lacks '%s'", fallback);
    const char *look = *entry.stops->look ? entry.stops->look : usual.stops->look;
    material->look = wg_look_find(&materials->looks, look);
    if (!material->look)
        return wg_fail(context,
                       "the palette gives '%.60s' the look '%.60s', which does not exist; "
                       "wgen-looks(5) lists them",
                       entry.stops->name, look);
    material->kind = material->look->kind;
    material->joins = wg_look_joins(material->look);
    for (size_t i = 0; i < WG_LOOK_COLOURS; i++)
        material->colours[i] =
            i < entry.count ? entry.stops[i].colour
                            : wg_colour_shade(material->colours[missing[i].from], missing[i].light);
    return true;
}

/* By kind, then by the look's place in its file, then deep before shallow, then by name. */
static bool is_painted_before(const wg_materials *materials, const wg_tilemap *map, int a, int b)
{
    const wg_material *first = &materials->of_glyph[a], *second = &materials->of_glyph[b];
    if (first->kind != second->kind)
        return first->kind < second->kind;
    if (first->look != second->look)
        return first->look < second->look;
    if (first->tile_class != second->tile_class)
        return first->tile_class > second->tile_class;
    int order = map->name_of[a] && map->name_of[b] ? strcmp(map->name_of[a], map->name_of[b]) : 0;
    return order ? order < 0 : a < b;
}

static void rank_materials(wg_materials *materials, const wg_tilemap *map)
{
    for (int glyph = 0; glyph < WG_GLYPHS; glyph++) {
        wg_material *material = &materials->of_glyph[glyph];
        if (!material->look)
            continue;
        material->rank = 1;
        for (int other = 0; other < WG_GLYPHS; other++)
            if (materials->of_glyph[other].look && is_painted_before(materials, map, other, glyph))
                material->rank++;
        materials->by_rank[material->rank] = (uint8_t)glyph;
    }
}

static bool is_used(const wg_materials *materials, const char *name)
{
    for (size_t row = 0; row < materials->palette->count; row++)
        if (wg_same_word(materials->palette->items[row].look, name))
            return true;
    for (size_t index = 0; index < materials->looks.count; index++) {
        const wg_look *look = &materials->looks.items[index];
        for (size_t step = 0; step < look->steps.count; step++)
            if (look->steps.items[step].thing && wg_same_word(look->steps.items[step].thing, name))
                return true;
    }
    return false;
}

/* A look that replaces none, and that nothing names, is most likely misspelt. */
static bool add_users_looks(wg_context *context, wg_materials *materials, const wg_source *file)
{
    size_t first_new = materials->looks.count;
    if (!wg_looks_add(context, &materials->looks, file))
        return false;
    for (size_t index = first_new; index < materials->looks.count; index++) {
        const char *name = materials->looks.items[index].name;
        if (!is_used(materials, name)) {
            wg_warn(context, "%s: '%.40s' is no built-in look, and no palette gives it to a tile",
                    file->name, name);
            break;
        }
    }
    return true;
}

wg_materials *wg_materials_open(wg_context *context, const wg_scene *scene, const wg_tilemap *map)
{
    static const char *const fallbacks[] = {"class.floor", "class.blocked", "class.shallow",
                                            "class.deep", "class.floor"};
    wg_materials *materials = WG_NEW(context, wg_materials, 1);
    wg_source built_in[] = {wg_shared("looks", "textures"), wg_shared("looks", "things"),
                            wg_shared("looks", "marks")};
    if (!materials)
        return NULL;
    for (size_t i = 0; i < WG_COUNT(built_in); i++)
        if (!wg_looks_add(context, &materials->looks, &built_in[i]))
            return NULL;
    materials->palette = &scene->palette;
    if (scene->params.looks.bytes && !add_users_looks(context, materials, &scene->params.looks))
        return NULL;
    materials->foam = wg_palette_colour(&scene->palette, "level.foam");
    for (int glyph = '!'; glyph <= '~'; glyph++) {
        wg_material *material = &materials->of_glyph[glyph];
        material->tile_class = map->class_of[glyph];
        if (map->name_of[glyph] && !wg_material_choose(context, materials, map->name_of[glyph],
                                                       fallbacks[material->tile_class], material))
            return NULL;
    }
    wg_material *bare = &materials->of_glyph[WG_BARE_GROUND];
    if (!wg_material_choose(context, materials, "level.ground", "class.floor", bare))
        return NULL;
    if (bare->kind != WG_LOOK_GROUND) {
        wg_set_error(context, WG_BAD_INPUT,
                     "the palette must give level.ground the look of a ground");
        return NULL;
    }
    rank_materials(materials, map);
    return materials;
}

static bool make_sprites(wg_context *context, const wg_look *look, const wg_material *material,
                         int tile_pixels, int count, wg_sprite *sprites)
{
    for (int variant = 0; variant < count; variant++)
        if (!wg_sprite_make(context, look, material->colours, tile_pixels, variant,
                            &sprites[variant]))
            return false;
    return true;
}

static bool make_scatters(wg_context *context, const wg_materials *materials, wg_material *material)
{
    material->scatters = WG_NEW(context, wg_strewing, WG_MOST_SCATTERS);
    if (!material->scatters)
        return false;
    for (size_t i = 0; i < material->look->steps.count; i++) {
        const wg_step *step = &material->look->steps.items[i];
        if (step->kind != WG_STEP_SCATTER)
            continue;
        const wg_look *thing = wg_look_find(&materials->looks, step->thing);
        if (!thing || thing->kind != WG_LOOK_THING)
            return wg_fail(context, "look '%.60s' scatters '%.60s', which is not a thing",
                           material->look->name, step->thing);
        if (material->scatter_count == WG_MOST_SCATTERS)
            return wg_fail(context, "look '%.60s' may scatter at most %d things",
                           material->look->name, WG_MOST_SCATTERS);
        wg_strewing *scatter = &material->scatters[material->scatter_count++];
        scatter->chance = step->value[0];
        if (!make_sprites(context, thing, material, materials->weave.tile_pixels,
                          WG_SPRITE_VARIANTS, scatter->sprites))
            return false;
    }
    return true;
}

typedef struct weaving {
    const wg_weave *weave;
    const wg_material *materials[WG_GLYPHS]; /* one for each look */
    size_t count;
} weaving;

static bool weave_textures(wg_context *worker, void *argument, size_t begin, size_t end)
{
    const weaving *job = argument;
    for (size_t i = begin; i < end; i++)
        if (!wg_fabric_fill(worker, job->weave, job->materials[i]->look,
                            &job->materials[i]->texture))
            return false;
    return true;
}

static bool fill_material(wg_context *context, wg_materials *materials, wg_material *material,
                          weaving *job)
{
    if (material->kind == WG_LOOK_THING) {
        int count = material->joins ? WG_JOIN_VARIANTS : WG_SPRITE_VARIANTS;
        material->sprites = WG_NEW(context, wg_sprite, (size_t)count);
        return material->sprites &&
               make_sprites(context, material->look, material, materials->weave.tile_pixels, count,
                            material->sprites);
    }
    for (size_t i = 0; i < job->count; i++)
        if (job->materials[i]->look == material->look)
            material->texture = job->materials[i]->texture;
    if (!material->texture.mix) {
        job->materials[job->count++] = material;
        if (!wg_fabric_new(context, job->weave, material->look, &material->texture))
            return false;
    }
    return make_scatters(context, materials, material);
}

bool wg_materials_fill(wg_context *context, wg_materials *materials, const bool used[WG_GLYPHS],
                       int tile_pixels, int tiles)
{
    int side = tiles * tile_pixels,
        stride = (side + WG_MAX_LANES - 1) / WG_MAX_LANES * WG_MAX_LANES;
    materials->weave = (wg_weave){tiles, tile_pixels, side, stride};
    weaving job = {&materials->weave};
    for (int glyph = 0; glyph < WG_GLYPHS; glyph++)
        if (used[glyph] && materials->of_glyph[glyph].look &&
            !fill_material(context, materials, &materials->of_glyph[glyph], &job))
            return false;
    materials->wobble = WG_NEW(context, float, (size_t)side *(size_t)stride);
    return materials->wobble &&
           wg_add_clouds(context, job.weave, 1, 1.1f, 1.1f, 0.7f, materials->wobble) &&
           wg_add_clouds(context, job.weave, 2, 0.36f, 0.36f, 0.4f, materials->wobble) &&
           wg_parallel(context, job.count, 1, weave_textures, &job);
}
