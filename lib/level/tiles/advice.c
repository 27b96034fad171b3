/* Warnings about options that are allowed, but are more likely slips. */
#include "level/tiles/build.h"

#include <string.h>

static bool binds_boss(wg_context *context, const char *bind)
{
    for (char *item = wg_copy_text(context, bind), *end; item; item = end) {
        if ((end = strchr(item, ',')))
            *end++ = 0;
        item[strcspn(item, "=")] = 0;
        if (wg_same_word(wg_trim(item), "boss"))
            return true;
    }
    return false;
}

static bool may_lack_boss(const wg_kit *kit, const wg_tiles_params *params)
{
    if (params->boss ||
        WG_OR(params->growth.boss_chance, params->plan ? 100 : kit->growth.boss_chance) >= 100)
        return false;
    for (size_t i = 0; i < kit->groups.count; i++)
        if (kit->groups.items[i].kind == WG_GROUP_BOSS)
            return true;
    return false;
}

static bool rules_name(const wg_rules *rules, const char *palette)
{
    for (size_t i = 0; i < rules->count; i++)
        if (rules->items[i].only && wg_list_has(rules->items[i].only, palette))
            return true;
    return false;
}

static bool kit_names(const wg_kit *kit, const char *palette)
{
    bool named =
        (kit->palette && !strcmp(kit->palette, palette)) || rules_name(&kit->rules, palette);
    for (size_t i = 0; i < kit->pieces.count; i++)
        named |= rules_name(&kit->pieces.items[i].rules, palette);
    for (size_t i = 0; i < kit->groups.count; i++)
        named |= kit->groups.items[i].only && wg_list_has(kit->groups.items[i].only, palette);
    for (size_t i = 0; i < kit->renamings.count; i++)
        named |= wg_list_has(kit->renamings.items[i].palettes, palette);
    return named;
}

static bool steers_growth(const wg_tiles_params *params)
{
    const wg_growth_options *given = &params->growth;
    return given->structure_pieces.given || given->density.given || given->gap_chance.given ||
           given->gap.given || given->spacing.given || given->loops.given || given->zones.given;
}

void wg_advise_on_palette(wg_context *context, const wg_kit *kit, const char *palette)
{
    if (palette && palette[0] && !wg_shared("palettes", palette).bytes &&
        !(kit && kit_names(kit, palette)))
        wg_warn(context,
                "no palette is called '%.60s', so the colours will be the plain ones; "
                "wgen-tiles(1) lists them",
                palette);
}

void wg_tiles_advise(wg_context *context, const wg_tiles_params *params, bool for_nodes)
{
    const wg_kit *kit = params->opened;
    if (!for_nodes && params->bind && may_lack_boss(kit, params) &&
        binds_boss(context, params->bind))
        wg_warn(context,
                "--bind names a boss, but only some levels have one; add --boss to require it");
    if (params->plan && (steers_growth(params) || params->growth.box.given || params->sea.given))
        wg_warn(context, "a plan decides the rooms, so the options from --box to --sea do nothing");
    if (kit && kit->town && steers_growth(params))
        wg_warn(context, "a town follows its streets, so the options from --structure-pieces to "
                         "--zones do nothing");
    const wg_town_facts *town = &params->town;
    if (kit && !kit->town &&
        (town->people.given || town->form.given || town->walled.given || town->has_river.given))
        wg_warn(context,
                "kit %s makes no town, so --people, --streets, --walls and --river do nothing; try "
                "--kit town",
                kit->name);
    wg_advise_on_palette(context, kit, params->palette);
}
