#include "graph/realms/history/history.h"

#define ABLE 1.3f /* a ruler's skill */
#define WEAK 0.75f
#define RICH 1.7f /* times the usual province's food */

enum { NAMED_TOWNS = 3, GREAT_REALM = 10 /* towns */ };

static void fill_town(const wg_history *history, uint32_t town, wg_slots *slots)
{
    const wg_province *province = &history->provinces->at[town];
    const wg_town_state *state = &history->towns[town];
    const wg_named_feature *features = history->features->items;
    slots->node_id = history->network->id[province->node];
    slots->place = wg_town_called(history, town);
    slots->townfolk = history->cultures.items[state->culture].name.name;
    slots->river = province->river != WG_NONE ? features[province->river].name : NULL;
    slots->wild = province->wild != WG_NONE ? features[province->wild].name : NULL;
    slots->port = WG_SO(province->port);
    slots->island = WG_SO(province->island);
    slots->walled = WG_SO(state->walls);
    slots->rich = WG_SO(province->food > RICH);
    slots->cold = WG_SO(province->cover == WG_COVER_FROST);
    slots->dry = WG_SO(province->cover == WG_COVER_DESERT);
    slots->high = WG_SO(province->cover == WG_COVER_MOUNTAINS || province->cover == WG_COVER_HILLS);
}

static void fill_realm(const wg_history *history, const wg_realm_state *realm, uint32_t town,
                       wg_slots *slots)
{
    slots->realm = realm->name;
    slots->title = wg_realm_title(history, realm);
    slots->ruler = wg_ruler_styled(history, realm);
    slots->he = realm->ruler.woman ? "she" : "he";
    slots->his = realm->ruler.woman ? "her" : "his";
    slots->folk = history->cultures.items[realm->culture].name.name;
    slots->capital = realm->capital != town ? wg_town_called(history, realm->capital) : NULL;
    slots->able = WG_SO(realm->ruler.skill > ABLE);
    slots->weak = WG_SO(realm->ruler.skill < WEAK);
    slots->great = WG_SO(realm->towns.count >= GREAT_REALM);
}

wg_slots wg_usual_slots(wg_history *history, uint32_t realm, uint32_t other, uint32_t town)
{
    wg_slots slots = {.realm_id = realm, .other_id = other};
    if (town != WG_NONE)
        fill_town(history, town, &slots);
    if (realm)
        fill_realm(history, &history->realms[realm], town, &slots);
    if (other) {
        const wg_realm_state *foe = &history->realms[other];
        slots.other = foe->name;
        slots.foe = wg_ruler_styled(history, foe);
        slots.foefolk = history->cultures.items[foe->culture].name.name;
        slots.stranger = WG_SO(realm && foe->culture != history->realms[realm].culture);
    }
    return slots;
}

const char *wg_spell_number(wg_history *history, uint32_t number)
{
    static const char *const words[] = {
        "no",       "one",     "two",     "three",     "four",     "five",     "six",
        "seven",    "eight",   "nine",    "ten",       "eleven",   "twelve",   "thirteen",
        "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen", "twenty"};
    return number < WG_COUNT(words) ? words[number]
                                    : wg_format_text(history->context, "%u", number);
}

const char *wg_list_towns(wg_history *history, const wg_town_list *towns, uint32_t but)
{
    const char *names[NAMED_TOWNS];
    uint32_t count = 0;
    for (size_t index = 0; index < towns->count; index++)
        if (towns->items[index] != but && count++ < NAMED_TOWNS)
            names[count - 1] = wg_town_called(history, towns->items[index]);
    if (count <= 1)
        return count ? names[0] : NULL;
    if (count == 2)
        return wg_format_text(history->context, "%s and %s", names[0], names[1]);
    if (count == NAMED_TOWNS)
        return wg_format_text(history->context, "%s, %s and %s", names[0], names[1], names[2]);
    const char *rest = wg_spell_number(history, count - 2);
    return rest ? wg_format_text(history->context, "%s, %s and %s other towns", names[0], names[1],
                                 rest)
                : NULL;
}

void wg_tell(wg_history *history, wg_event_kind kind, const char *part, const wg_slots *slots)
{
    if (!wg_failed(history->context))
        wg_table_append(history->context, history->events, 7, (uint32_t)history->events->rows + 1,
                        history->year, wg_event_kinds[kind], slots->realm_id, slots->other_id,
                        slots->node_id, wg_phrase_for(&history->phrases, part, slots, true));
}
