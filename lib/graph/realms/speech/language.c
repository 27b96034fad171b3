#include "graph/realms/speech/language.h"

#include <string.h>

#define REPLACED 10 /* percent of a daughter's words are new */

enum { DRAWS = 20, SHORTEST_WORD = 3 };

/* wg_speech_open() has seen that every part exists, and that patterns end. */
static void expand(const wg_speech *speech, const char *family, const char *part, wg_random *random,
                   wg_word *word)
{
    const char *at = wg_pick_word(wg_speech_list(speech, family, part), random);
    while (*at) {
        size_t size = strcspn(at + (*at == '{'), "{}"), length = strlen(word->text);
        if (*at == '{') {
            wg_word inner = {""};
            memcpy(inner.text, at + 1, size);
            expand(speech, family, inner.text, random, word);
            at += size + 2;
            continue;
        }
        if (length + size <= WG_LONGEST_WORD / 2 && !(size == 1 && *at == '-'))
            memcpy(word->text + length, at, size);
        at += WG_MAX(size, 1);
    }
}

static wg_word in_own_sounds(const wg_speech *speech, const wg_language *language, wg_word word)
{
    for (int shift = 0; shift < WG_SHIFTS && language->shifts[shift]; shift++) {
        wg_word shifted = wg_shift_sounds(word, language->shifts[shift]);
        if (strcmp(shifted.text, word.text) != 0 && wg_is_sayable(speech, shifted.text))
            word = shifted;
    }
    return word;
}

wg_word wg_draw_word(const wg_speech *speech, uint32_t language, const char *part,
                     wg_random *random)
{
    const wg_language *own = &speech->languages.items[language];
    wg_word word = {""};
    expand(speech, own->family, part, random, &word);
    return in_own_sounds(speech, own, word);
}

static const char *maker_of(const wg_speech *speech, size_t slot)
{
    if (slot < speech->meanings.count)
        return speech->maker.items[slot];
    return slot - speech->meanings.count < WG_GIVEN_NAMES / 2 ? "man" : "woman";
}

static bool is_good(const wg_speech *speech, const wg_word *words, size_t slot)
{
    for (size_t other = 0; other < slot; other++)
        if (words[other].text[0] == words[slot].text[0] &&
            strcmp(words[other].text, words[slot].text) == 0)
            return false;
    return strlen(words[slot].text) >= SHORTEST_WORD && wg_is_sayable(speech, words[slot].text);
}

/* Families come round in an order of the seed's, so that none comes twice before all have come. */
static const char *next_family(wg_speech *speech)
{
    wg_vocabulary *families = &speech->families;
    size_t turn = speech->hearths++, first = turn % families->count;
    wg_random random = wg_random_from(wg_seed_item(wg_seed_name(speech->seed, "families"), turn));
    size_t pick = first + wg_random_below(&random, (uint32_t)(families->count - first));
    const char *family = families->items[pick];
    families->items[pick] = families->items[first];
    return families->items[first] = family;
}

bool wg_speech_add_language(wg_speech *speech, uint32_t parent)
{
    size_t slots = speech->meanings.count + WG_GIVEN_NAMES;
    uint32_t number = (uint32_t)speech->languages.count;
    wg_random random = wg_random_from(wg_seed_item(speech->seed, number));
    wg_language language = {
        parent == WG_NONE ? next_family(speech) : speech->languages.items[parent].family, parent};
    const wg_vocabulary *shifts = wg_speech_list(speech, language.family, "shift");
    for (int shift = 0; parent != WG_NONE && shifts && shift < WG_SHIFTS; shift++)
        language.shifts[shift] = wg_pick_word(shifts, &random);
    wg_word *words = language.words = WG_NEW(speech->context, wg_word, slots);
    if (!words || !WG_PUSH(speech->context, speech->languages, language))
        return false;
    for (size_t slot = 0; slot < slots; slot++) {
        if (parent != WG_NONE && !wg_random_chance(&random, REPLACED))
            words[slot] =
                in_own_sounds(speech, &language, speech->languages.items[parent].words[slot]);
        for (int draw = 0; draw < DRAWS && !is_good(speech, words, slot); draw++)
            words[slot] = wg_draw_word(speech, number, maker_of(speech, slot), &random);
    }
    for (size_t slot = speech->meanings.count; slot < slots; slot++)
        wg_reserve_name(speech, words[slot].text, 0);
    return !wg_failed(speech->context) && wg_progress(speech->context, NULL, 0, 0);
}

const char *wg_word_for(const wg_speech *speech, uint32_t language, const char *meaning)
{
    uint32_t slot = wg_map_get(&speech->meaning_index, wg_seed_name(0, meaning));
    return speech->languages.items[language].words[slot].text;
}

wg_word wg_given_name(const wg_speech *speech, uint32_t language, uint32_t index)
{
    return wg_capitalise(speech->languages.items[language].words[speech->meanings.count + index]);
}
