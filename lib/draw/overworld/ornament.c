/* What each environment looks like, as the palette says. `land.NAME` is a terrain's ground, and
 * each `NAME.EMBLEM` an ornament in that colour, whose number is how much of the terrain it covers,
 * in percent: in clumps from CLUMPED up, and singly below. */
#include "draw/overworld/country.h"

#include "base/random.h"
#include "base/sort.h"
#include "base/words.h"

#define GROUND_PREFIX "land."
#define SHARED_TINT 0.13f /* tells apart environments of one ground */
#define CLUMPED 25.0f
#define ORNAMENT_SHARE 0.095f /* of the spacing, */
#define LEAST_ORNAMENT 7.5f   /* but at least this many pixels at a zoom of 1, */
#define LARGEST_ORNAMENT 11.0f
#define CLUMP_RADII 15.0f /* between clumps */
#define OPEN_SEA 26.0f    /* pixels from land, at a zoom of 1 */

enum { MOST_MATCHED = 4096 }; /* environments whose names are searched for words */

typedef struct ornament {
    const wg_emblem *emblem;
    wg_point at;
    float radius;
    wg_colour tint;
} ornament;

typedef struct gardener {
    wg_context *context;
    wg_map_layout *map;
    const wg_country *country;
    float radius;
    WG_ARRAY(ornament) planted;
} gardener;

static const char *after_prefix(const char *name, const char *prefix)
{
    size_t length = strlen(prefix);
    return strncmp(name, prefix, length) == 0 ? name + length : NULL;
}

/* The first ground that a word of the name calls for, or else one of those for any name. The name
 * alone decides, so an environment looks the same on every seed. */
static const wg_swatch *choose_ground(const wg_palette *palette, wg_ramp others, const char *name,
                                      bool by_words)
{
    for (size_t index = 0; by_words && index < palette->count; index++) {
        const char *stem = after_prefix(palette->items[index].name, GROUND_PREFIX);
        if (stem && wg_has_word(name, stem))
            return &palette->items[index];
    }
    return &others.stops[*name ? wg_seed_name(0, name) % others.count : 0];
}

bool wg_country_choose_terrains(wg_context *context, wg_map_layout *map)
{
    const wg_palette *palette = &map->scene->palette;
    wg_ramp others = wg_palette_ramp(palette, "overworld.land");
    uint32_t *uses = WG_NEW(context, uint32_t, palette->count);
    size_t *chosen = WG_NEW(context, size_t, map->envs.count);
    if (!uses || !chosen)
        return false;
    for (size_t index = 0; index < map->envs.count; index++) {
        const wg_swatch *ground =
            choose_ground(palette, others, map->envs.items[index].name, index < MOST_MATCHED);
        chosen[index] = (size_t)(ground - palette->items);
        uses[chosen[index]]++;
    }
    for (size_t index = 0; index < map->envs.count; index++) {
        wg_map_env *env = &map->envs.items[index];
        const wg_swatch *ground = &palette->items[chosen[index]];
        const char *stem = after_prefix(ground->name, GROUND_PREFIX);
        wg_colour tint = wg_distinct_colour((uint32_t)wg_seed_name(1, env->name));
        env->colour =
            wg_colour_mix(ground->colour, tint, uses[chosen[index]] > 1 ? SHARED_TINT : 0);
        env->terrain = *ground->look || !stem ? ground->look : stem;
    }
    return true;
}

/* A name in the palette; NULL near a coast at sea. */
static const char *terrain_at(const gardener *garden, float x, float y)
{
    const wg_country *country = garden->country;
    const wg_patchwork *grid = &country->patches;
    size_t cell = (size_t)(y / grid->cell) * (size_t)grid->columns + (size_t)(x / grid->cell);
    if (grid->label[cell])
        return country->blighted[cell] ? "blight"
                                       : garden->map->envs.items[grid->label[cell] - 1].terrain;
    float open = OPEN_SEA * country->zoom / grid->cell;
    return (float)country->offshore[cell] > open * open ? "sea" : NULL;
}

static bool stands_on(const gardener *garden, wg_rectangle box, const char *terrain)
{
    const wg_point feet[] = {
        {box.left, box.bottom}, {box.right, box.bottom}, {(box.left + box.right) / 2, box.top}};
    for (size_t index = 0; index < WG_COUNT(feet); index++) {
        const char *here = terrain_at(garden, feet[index].x, feet[index].y);
        if (!here || strcmp(here, terrain) != 0)
            return false;
    }
    return true;
}

/* Ornaments of a clump may overlap each other, so they take their room when all are planted. */
static bool plant(gardener *garden, const char *terrain, const wg_emblem *emblem,
                  const wg_swatch *swatch)
{
    wg_occupancy *room = &garden->map->occupancy;
    wg_random random = wg_random_from(wg_seed_name(garden->country->seed, swatch->name));
    uint32_t seed = (uint32_t)wg_random_bits(&random);
    bool clumped = swatch->at >= CLUMPED;
    float wide = garden->radius * (emblem->extent.right - emblem->extent.left);
    float high = garden->radius * (emblem->extent.bottom - emblem->extent.top);
    float across = WG_MAX(wide * (clumped ? 0.68f : 1.2f), 3);
    float down = WG_MAX(high * (clumped ? 0.42f : 1.2f), 3);
    float threshold = (50 - swatch->at) / 130, frequency = 1 / (CLUMP_RADII * garden->radius);
    int rows = (int)((float)garden->map->scene->view.height / down);
    int columns = (int)((float)garden->map->scene->view.width / across);
    size_t first = garden->planted.count;
    for (int spot = 0; spot < rows * columns; spot++) {
        if (!wg_keep_going(garden->context, (size_t)spot))
            return false;
        int row = spot / columns;
        ornament next = {emblem};
        next.at.x =
            across * (float)(spot % columns + row % 2 * 0.5 + wg_random_real(&random, -0.3, 0.3));
        next.at.y = down * (float)(row + wg_random_real(&random, -0.3, 0.3));
        next.radius = garden->radius * (float)wg_random_real(&random, 0.8, 1.12);
        next.tint = wg_colour_shade(swatch->colour, (float)wg_random_real(&random, 0.92, 1.08));
        float luck = (float)wg_random_unit(&random);
        wg_rectangle box = wg_emblem_box(emblem, next.at, 0.85f * next.radius);
        if (!wg_occupancy_is_free(room, box, 0) || !stands_on(garden, box, terrain))
            continue;
        bool wanted = clumped ? wg_noise(seed, next.at.x * frequency, next.at.y * frequency, 0) >
                                    threshold + 0.16f * (luck - 0.5f)
                              : 100 * luck < swatch->at;
        if (wanted && wg_occupancy_is_free(room, box, WG_BY_ANYTHING) &&
            !WG_PUSH(garden->context, garden->planted, next))
            return false;
    }
    for (size_t index = first; index < garden->planted.count; index++) {
        const ornament *one = &garden->planted.items[index];
        wg_occupancy_take(room, wg_emblem_box(emblem, one->at, 0.6f * one->radius), WG_BY_ORNAMENT);
    }
    return true;
}

static bool is_in_use(const gardener *garden, const char *terrain)
{
    for (size_t index = 0; index < garden->map->envs.count; index++)
        if (strcmp(garden->map->envs.items[index].terrain, terrain) == 0)
            return true;
    return strcmp(terrain, "sea") == 0 || strcmp(terrain, "blight") == 0;
}

static bool draw_back_to_front(const gardener *garden, wg_canvas *canvas)
{
    size_t count = garden->planted.count;
    uint64_t *keys = WG_NEW(garden->context, uint64_t, count);
    if (!keys)
        return false;
    for (size_t index = 0; index < count; index++) {
        const ornament *one = &garden->planted.items[index];
        float foot = wg_emblem_box(one->emblem, one->at, one->radius).bottom;
        keys[index] = (uint64_t)wg_float_key(foot) << 32 | index;
    }
    if (!wg_sort(garden->context, keys, NULL, count))
        return false;
    wg_group_open(canvas, "terrain");
    for (size_t index = 0; index < count; index++) {
        const ornament *one = &garden->planted.items[(uint32_t)keys[index]];
        wg_point at = wg_through(garden->country->lens, one->at);
        float radius = one->radius * garden->country->lens.scale;
        wg_rectangle box = wg_emblem_box(one->emblem, at, radius);
        if (box.right > -radius && box.bottom > -radius &&
            box.left < (float)canvas->width + radius && box.top < (float)canvas->height + radius)
            wg_emblem_draw(canvas, one->emblem, at, radius, one->tint);
    }
    wg_group_close(canvas);
    return true;
}

bool wg_country_adorn(wg_context *context, wg_map_layout *map, const wg_country *country,
                      wg_canvas *canvas)
{
    const wg_palette *palette = &map->scene->palette;
    gardener garden = {context, map, country,
                       WG_CLAMP(ORNAMENT_SHARE * map->spacing, LEAST_ORNAMENT * map->zoom,
                                LARGEST_ORNAMENT * wg_map_sign_zoom(map))};
    garden.radius = WG_MAX(garden.radius, 0.5f * LEAST_ORNAMENT * country->zoom);
    for (size_t index = 0; index < palette->count; index++) {
        const wg_swatch *swatch = &palette->items[index];
        const char *dot = strrchr(swatch->name, '.');
        const wg_emblem *emblem = dot ? wg_emblem_find(&map->emblems, dot + 1) : NULL;
        if (!emblem || swatch->at <= 0)
            continue;
        const char *terrain =
            wg_format_text(context, "%.*s", (int)(dot - swatch->name), swatch->name);
        if (!terrain || (is_in_use(&garden, terrain) && !plant(&garden, terrain, emblem, swatch)))
            return false;
    }
    return draw_back_to_front(&garden, canvas);
}
