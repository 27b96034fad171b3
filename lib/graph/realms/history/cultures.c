/* Cultures are older than the first year. The first few arise at hearths in good land, far from
 * one another, and spread by the length of the march. Each of the rest splits off where its parent
 * has come furthest from home, and takes the towns that are nearer to it. */
#include "graph/realms/history/history.h"

#include <float.h>

#define FAMILY_SHARE 0.45f /* of the cultures have hearths of their own */
#define FAR_ENOUGH 2.2f    /* times the side of a culture's share of the towns */
#define GUARD_DELAY 1.5f
#define KINDRED 0.4f    /* the strangeness of two cultures of one family */
#define CHANGE_CHANCE 5 /* percent in a decade */

enum { LONG_RULE = 120 /* years */, MOST_FAMILIES = 12 };

float wg_strangeness(const wg_history *history, uint32_t culture, uint32_t other)
{
    const wg_language *languages = history->speech.languages.items;
    return culture == other                                       ? 0
           : languages[culture].family == languages[other].family ? KINDRED
                                                                  : 1;
}

static float promise_of(const wg_history *history, uint32_t town, float far)
{
    const wg_provinces *provinces = history->provinces;
    float food = provinces->at[town].food;
    WG_EACH_APPROACH (way, provinces, town)
        food += way->by & WG_BY_LAND ? provinces->at[way->to].food : 0;
    wg_random random = wg_town_luck(history, WG_FOR_HEARTH, town);
    float luck = (float)wg_random_real(&random, 0.7, 1.3) * (history->towns[town].lair ? 0.01f : 1);
    return WG_MIN(history->march[town], far) * sqrtf(food) * luck;
}

/* A daughter spreads only among its parent's towns. */
static void spread_culture(wg_history *history, uint32_t culture)
{
    const wg_culture *own = &history->cultures.items[culture];
    wg_heap *front = &history->heap;
    history->march[own->hearth] = 0;
    wg_heap_push(history->context, front, wg_float_key(0), own->hearth);
    for (size_t step = 0; front->count && wg_keep_going(history->context, step); step++) {
        wg_heap_entry next = wg_heap_pop(front);
        if (next.key != wg_float_key(history->march[next.item]))
            continue;
        history->towns[next.item].culture = culture;
        WG_EACH_APPROACH (way, history->provinces, next.item) {
            float march = history->march[next.item] + way->length + GUARD_DELAY * way->guard;
            bool open = own->parent == WG_NONE || history->towns[way->to].culture == own->parent;
            if (!open || march >= history->march[way->to])
                continue;
            history->march[way->to] = march;
            wg_heap_push(history->context, front, wg_float_key(march), way->to);
        }
    }
}

static bool add_culture(wg_history *history, uint32_t hearth, bool is_family)
{
    uint32_t number = (uint32_t)history->cultures.count;
    wg_culture culture = {.parent = is_family ? WG_NONE : history->towns[hearth].culture,
                          .hearth = hearth};
    wg_random random = wg_town_luck(history, WG_FOR_TONGUE, hearth);
    if (!wg_speech_add_language(&history->speech, culture.parent))
        return false;
    culture.name = wg_coin_word(
        &history->speech, (wg_name_request){number, wg_random_bits(&random), .ending = "folk"});
    if (!WG_PUSH(history->context, history->cultures, culture))
        return false;
    spread_culture(history, number);
    return !wg_failed(history->context);
}

/* A town's promise only falls, so one that tops the heap with its key still true is the best. */
bool wg_spread_cultures(wg_history *history, uint32_t count)
{
    uint32_t towns = history->provinces->count;
    uint32_t families = (uint32_t)WG_CLAMP(FAMILY_SHARE * (float)count + 0.5f, 1, MOST_FAMILIES);
    float far = FAR_ENOUGH * sqrtf((float)towns / (float)families);
    wg_heap best = {0};
    for (uint32_t town = 0; town < towns; town++) {
        history->towns[town].culture = WG_NONE;
        history->march[town] = FLT_MAX;
        if (!wg_heap_push(history->context, &best, wg_float_key(-promise_of(history, town, far)),
                          town))
            return false;
    }
    while (history->cultures.count < count) {
        wg_heap_entry next = wg_heap_pop(&best);
        uint64_t key = wg_float_key(-promise_of(history, next.item, far));
        if (key != next.key ? !wg_heap_push(history->context, &best, key, next.item)
                            : !add_culture(history, next.item, history->cultures.count < families))
            return false;
    }
    /* Where no way leads, settlers came from the town before. */
    for (uint32_t town = 0; town < towns; town++)
        if (history->towns[town].culture == WG_NONE)
            history->towns[town].culture = town ? history->towns[town - 1].culture : 0;
    return true;
}

static bool hears_tongue(const wg_history *history, uint32_t town, uint32_t culture)
{
    WG_EACH_APPROACH (way, history->provinces, town)
        if (history->towns[way->to].culture == culture && !history->towns[way->to].ruined)
            return true;
    return false;
}

/* The new name keeps the old one's stem where it can. */
static void change_tongue(wg_history *history, uint32_t town, uint64_t luck)
{
    wg_town_state *state = &history->towns[town];
    uint32_t node = history->provinces->at[town].node;
    wg_slots slots = wg_usual_slots(history, state->realm, 0, town);
    wg_coinage old = history->called[node];
    state->culture = history->realms[state->realm].culture;
    const char *means = wg_format_text(history->context, "old %s", old.name);
    if (!means)
        return;
    wg_rename_node(
        history, node,
        wg_coin_word(&history->speech,
                     (wg_name_request){state->culture, luck, old.stem, means,
                                       wg_setting_of(history, town), .claimant = node + 1}));
    slots.name = wg_town_called(history, town);
    slots.years = wg_spell_number(history, history->year - state->since);
    /* The phrase is drawn either way, so that a user's name leaves later ones as they were. */
    const char *naming = wg_phrase_for(&history->phrases, "new-name", &slots, false);
    slots.meaning = history->own[node] ? "" : wg_copy_text(history->context, naming);
    wg_tell(history, WG_EVENT_RENAMING, "renaming", &slots);
}

/* A culture's hearth keeps its tongue, so none dies out. */
void wg_change_tongues(wg_history *history)
{
    for (uint32_t town = 0; town < history->provinces->count && !wg_failed(history->context);
         town++) {
        const wg_town_state *state = &history->towns[town];
        if (!state->realm || history->year - state->since < LONG_RULE)
            continue;
        uint32_t culture = history->realms[state->realm].culture;
        wg_random random = wg_town_luck(history, WG_FOR_TONGUE, town);
        if (culture != state->culture && history->cultures.items[state->culture].hearth != town &&
            wg_random_chance(&random, CHANGE_CHANCE) && hears_tongue(history, town, culture))
            change_tongue(history, town, wg_random_bits(&random));
    }
}
