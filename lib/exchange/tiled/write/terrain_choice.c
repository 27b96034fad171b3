/* Which of a tileset's terrains draws each kind of tile. */
#include "exchange/tiled/write/terrains.h"

#include <string.h>

/* Words in a terrain's name that suggest a class, the likeliest first. */
static const char *const hints[WG_UNCLASSED][10] = {
    [WG_FLOOR] = {"floor", "ground", "grass", "sand", "desert", "dirt", NULL},
    [WG_BLOCKED] = {"wall", "blocked", "solid", "brick", "rock", "cliff", "mountain", NULL},
    [WG_SHALLOW] = {"shallow", "water", "river", "sea", "ocean", NULL},
    [WG_DEEP] = {"deep", "ocean", "sea", "water", "river", NULL}};

typedef struct terrain_chooser {
    const wg_map_draft *draft;
    wg_terrain_set *set;
    bool usable[WG_MOST_TERRAINS + 1], taken[WG_MOST_TERRAINS + 1];
    bool in_level[WG_GLYPH_CODES];
    uint8_t of_class[WG_UNCLASSED + 1];
    bool guessed[WG_UNCLASSED + 1];
} terrain_chooser;

static bool has_word(const char *text, const char *word)
{
    for (; *text; text++) {
        size_t i = 0;
        while (word[i] && wg_lower(text[i]) == word[i])
            i++;
        if (!word[i])
            return true;
    }
    return false;
}

static uint8_t find_terrain(const terrain_chooser *chooser, const char *name)
{
    for (size_t i = 1; i < chooser->set->terrains.count; i++)
        if (chooser->usable[i] && wg_same_word(chooser->set->terrains.items[i].name, name))
            return (uint8_t)i;
    return 0;
}

static const char *terrain_list(const terrain_chooser *chooser)
{
    wg_sink list = wg_sink_to_memory(chooser->draft->context);
    for (size_t i = 1; i < chooser->set->terrains.count; i++)
        if (chooser->usable[i])
            wg_put_format(&list, "%s%s", list.size ? ", " : "",
                          chooser->set->terrains.items[i].name);
    const char *text = wg_sink_text(&list);
    return text ? text : "";
}

/* A name that this level lacks draws only a warning, since one command may serve several kits. */
static bool take_pair(terrain_chooser *chooser, char *pair)
{
    const wg_map_draft *draft = chooser->draft;
    char *equals = strchr(pair, '=');
    if (!equals)
        return wg_fail_usage(draft->context, "--terrain takes pairs, as in wall=Brick,floor=Sand");
    *equals = '\0';
    const char *name = wg_trim(pair), *wanted = wg_trim(equals + 1);
    uint8_t terrain = find_terrain(chooser, wanted);
    if (!terrain)
        return wg_fail_usage(draft->context, "%s has no terrain \"%.40s\"; it has %s",
                             draft->params->tileset.name, wanted, terrain_list(chooser));
    int tile_class = wg_find_word(wg_class_names, name);
    bool known = tile_class >= 0;
    if (known)
        chooser->of_class[tile_class] = terrain;
    for (int glyph = 0; glyph < WG_GLYPH_CODES; glyph++) {
        if (draft->level.name_of[glyph] && wg_same_word(draft->level.name_of[glyph], name)) {
            chooser->set->of_glyph[glyph] = terrain;
            known = true;
        }
    }
    if (!known)
        wg_warn(draft->context,
                "--terrain: \"%.40s\" is neither a class nor a name in this level's legend", name);
    return chooser->taken[terrain] = true;
}

static bool take_pairs(terrain_chooser *chooser)
{
    const char *given = chooser->draft->params->terrains;
    char *rest = wg_copy_text(chooser->draft->context, given ? given : "");
    for (char *pair = rest; pair && *pair; pair = rest) {
        rest += strcspn(rest, ",");
        if (*rest)
            *rest++ = '\0';
        if (!take_pair(chooser, pair))
            return false;
    }
    return rest;
}

/* A terrain of a Wang set comes before a lone tile, since the latter follow them in the list. */
static uint8_t terrain_for_class(const terrain_chooser *chooser, wg_class tile_class)
{
    const wg_terrain_set *set = chooser->set;
    for (size_t i = 1; i < set->terrains.count; i++)
        if (chooser->usable[i] && set->terrains.items[i].tile_class == (int)tile_class)
            return (uint8_t)i;
    for (const char *const *word = hints[tile_class]; *word; word++)
        for (size_t i = 1; i < set->terrains.count; i++)
            if (chooser->usable[i] && set->terrains.items[i].tile_class < 0 &&
                has_word(set->terrains.items[i].name, *word))
                return (uint8_t)i;
    return 0;
}

/* Any terrain that is left, or for water that of the other depth. */
static uint8_t spare_terrain(terrain_chooser *chooser, wg_class tile_class)
{
    for (size_t i = 1; i < chooser->set->terrains.count; i++) {
        if (chooser->usable[i] && !chooser->taken[i] &&
            chooser->set->terrains.items[i].tile_class < 0) {
            chooser->taken[i] = true;
            return (uint8_t)i;
        }
    }
    return wg_is_wet(tile_class) ? chooser->of_class[WG_SHALLOW + WG_DEEP - tile_class] : 0;
}

static void choose_by_name(terrain_chooser *chooser)
{
    const wg_tilemap *level = &chooser->draft->level;
    uint8_t *of_glyph = chooser->set->of_glyph;
    for (int glyph = 0; glyph < WG_GLYPH_CODES; glyph++) {
        if (!chooser->in_level[glyph])
            continue;
        if (!of_glyph[glyph])
            of_glyph[glyph] = find_terrain(chooser, level->name_of[glyph]);
        chooser->taken[of_glyph[glyph]] = true;
    }
    for (wg_class tile_class = WG_FLOOR; tile_class < WG_UNCLASSED; tile_class++) {
        uint8_t *terrain = &chooser->of_class[tile_class];
        if (!*terrain) {
            *terrain = terrain_for_class(chooser, tile_class);
            const wg_tile_terrain *found = &chooser->set->terrains.items[*terrain];
            chooser->guessed[tile_class] = found->tile_class != (int)tile_class &&
                                           !wg_same_word(found->name, wg_class_names[tile_class]);
        }
        chooser->taken[*terrain] = true;
    }
}

static bool choose_by_class(terrain_chooser *chooser, wg_class tile_class, wg_sink *guesses)
{
    const wg_map_draft *draft = chooser->draft;
    uint8_t *terrain = &chooser->of_class[tile_class];
    for (int glyph = 0; glyph < WG_GLYPH_CODES; glyph++) {
        if (!chooser->in_level[glyph] || chooser->set->of_glyph[glyph] ||
            draft->level.class_of[glyph] != tile_class)
            continue;
        *terrain = *terrain ? *terrain : spare_terrain(chooser, tile_class);
        if (!*terrain)
            return wg_fail_unmet(draft->context,
                                 "%s has no terrain left for %s; give --terrain %s=NAME with one "
                                 "of %s",
                                 draft->params->tileset.name, draft->level.name_of[glyph],
                                 wg_class_names[tile_class], terrain_list(chooser));
        chooser->set->of_glyph[glyph] = *terrain;
        if (chooser->guessed[tile_class])
            wg_put_format(guesses, "%s%s=%s", guesses->size ? "," : "", wg_class_names[tile_class],
                          chooser->set->terrains.items[*terrain].name);
        chooser->guessed[tile_class] = false;
    }
    return true;
}

bool wg_choose_terrains(const wg_map_draft *draft, wg_terrain_set *set)
{
    terrain_chooser chooser = {draft, set};
    for (size_t i = 0; i < set->tiles.count; i++)
        for (int place = 0; place < WG_NEIGHBOURS; place++)
            chooser.usable[set->tiles.items[i].terrain[place]] = true;
    for (size_t cell = 0; cell < draft->cells; cell++)
        chooser.in_level[draft->level.tile[cell]] = true;
    if (!take_pairs(&chooser))
        return false;
    choose_by_name(&chooser);
    wg_sink guesses = wg_sink_to_memory(draft->context);
    for (wg_class tile_class = WG_FLOOR; tile_class < WG_UNCLASSED; tile_class++)
        if (!choose_by_class(&chooser, tile_class, &guesses))
            return false;
    if (guesses.size && wg_sink_text(&guesses))
        wg_note(draft->context, "%s gives its terrains no classes, so this is --terrain %s",
                draft->params->tileset.name, guesses.bytes);
    return !wg_failed(draft->context);
}
