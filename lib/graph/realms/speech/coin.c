/* Names are tried from the most telling to the least, until one is short, sayable and free. A table
 * with too few sounds ends in numbered names, which never run out. */
#include "graph/realms/speech/language.h"

#include "base/format.h"
#include "base/number.h"

#include <string.h>

/* The try at which each kind of stem is given up. */
enum { GIVEN = 5, OWN_TRAITS = 8, ANY_TRAITS = 14, PEOPLE = 17, ROOTS = 30, LONG_ROOTS = 80 };
enum { SHORTEST_NAME = 4, LONGEST_EASY = 10, LONGEST_LATE = 13, MEANING_SIZE = 256 };

typedef struct attempt {
    wg_word stem, tail;
    char meaning[MEANING_SIZE];
} attempt;

static uint64_t key_of(const char *name)
{
    uint64_t key = 0;
    for (; *name; name++)
        key = wg_mix(key + (unsigned char)wg_lower(*name));
    return key;
}

bool wg_hold_name(wg_speech *speech, const char *name, uint32_t claimant)
{
    return wg_map_put(speech->context, &speech->taken, key_of(name), claimant);
}

bool wg_reserve_name(wg_speech *speech, const char *name, uint32_t claimant)
{
    uint32_t holder = wg_map_get(&speech->taken, key_of(name));
    return (holder == WG_NONE || (claimant && holder == claimant)) && wg_hold_name(speech, name, 0);
}

static const char *pick_meaning(const wg_speech *speech, const wg_name_request *request,
                                const char *kind, bool own, wg_random *random)
{
    const char *family = speech->languages.items[request->language].family;
    wg_word part;
    wg_print(part.text, sizeof part.text, "%s.%s", kind, request->setting);
    const wg_vocabulary *list = own ? wg_speech_list(speech, family, part.text) : NULL;
    wg_print(part.text, sizeof part.text, "%s.any", kind);
    return wg_pick_word(list ? list : wg_speech_list(speech, family, part.text), random);
}

static wg_word word_of(const char *text)
{
    wg_word word = {""};
    for (size_t at = 0; at < WG_LONGEST_WORD && text[at]; at++)
        word.text[at] = wg_lower(text[at]);
    return word;
}

static const char *link_of(const wg_speech *speech, uint32_t language)
{
    const wg_vocabulary *links =
        wg_speech_list(speech, speech->languages.items[language].family, "link");
    return links ? links->items[language % links->count] : "a";
}

static attempt make_attempt(const wg_speech *speech, const wg_name_request *request, int turn,
                            wg_random *random)
{
    uint32_t language = request->language;
    const char *noun =
        request->setting ? pick_meaning(speech, request, "noun", true, random) : NULL;
    attempt next = {.tail = noun ? word_of(wg_word_for(speech, language, noun))
                                 : wg_draw_word(speech, language, request->ending, random)};
    if (turn < GIVEN) {
        next.stem = word_of(request->stem);
        if (noun)
            wg_print(next.meaning, MEANING_SIZE, "%s of %s", noun, request->stem_means);
    } else if (noun && turn < ANY_TRAITS) {
        const char *trait = pick_meaning(speech, request, "trait", turn < OWN_TRAITS, random);
        next.stem = word_of(wg_word_for(speech, language, trait));
        wg_print(next.meaning, MEANING_SIZE, "%s %s", trait, noun);
    } else {
        bool personal = noun && turn < PEOPLE;
        next.stem =
            personal
                ? word_of(
                      wg_given_name(speech, language, wg_random_below(random, WG_GIVEN_NAMES)).text)
                : wg_draw_word(speech, language, "root", random);
        if (turn >= ROOTS)
            next.stem =
                wg_join_words(next.stem.text, wg_draw_word(speech, language, "root", random).text,
                              link_of(speech, language));
        if (noun)
            wg_print(next.meaning, MEANING_SIZE, "%s's %s", wg_capitalise(next.stem).text, noun);
    }
    return next;
}

static bool is_easy(const wg_speech *speech, const attempt *next, const char *name, int turn)
{
    size_t length = strlen(name);
    return length >= SHORTEST_NAME && length <= (turn < ROOTS ? LONGEST_EASY : LONGEST_LATE) &&
           strncmp(next->stem.text, next->tail.text, 2) != 0 && wg_is_sayable(speech, name);
}

/* Realms and peoples are named side by side, so theirs should differ by more than a vowel. */
static bool stands_apart(wg_speech *speech, const char *name)
{
    wg_word bones = {"-"};
    for (size_t length = 1; *name && length < WG_LONGEST_WORD; name++)
        if (!strchr("aeiouy", *name))
            bones.text[length++] = *name;
    return wg_reserve_name(speech, bones.text, 0);
}

/* About half of all names have a trait of their own setting. */
static int first_turn(const wg_name_request *request, wg_random *random)
{
    enum { OWN_PERCENT = 45, ANY_PERCENT = 80 };
    if (request->stem)
        return 0;
    if (request->apt || wg_random_chance(random, OWN_PERCENT))
        return GIVEN;
    return wg_random_chance(random, ANY_PERCENT) ? OWN_TRAITS : ANY_TRAITS;
}

wg_coinage wg_coin_word(wg_speech *speech, wg_name_request request)
{
    wg_context *context = speech->context;
    wg_random random = wg_random_from(request.luck);
    const char *family = speech->languages.items[request.language].family;
    const wg_vocabulary *order = wg_speech_list(speech, family, "first");
    bool noun_first = request.setting && order && strcmp(order->items[0], "noun") == 0;
    for (int turn = first_turn(&request, &random); !wg_failed(context); turn++) {
        attempt next = make_attempt(speech, &request, turn, &random);
        wg_word word = wg_join_words(noun_first ? next.tail.text : next.stem.text,
                                     noun_first ? next.stem.text : next.tail.text,
                                     link_of(speech, request.language));
        if (turn < LONG_ROOTS && !is_easy(speech, &next, word.text, turn))
            continue;
        if (!request.setting && turn < ROOTS && !stands_apart(speech, word.text))
            continue;
        char name[WG_LONGEST_WORD + WG_NUMBER_SIZE];
        size_t length = wg_print(name, sizeof name, "%s", wg_capitalise(word).text);
        if (turn >= LONG_ROOTS + GIVEN || !length)
            wg_print(name + length, sizeof name - length, "%s%zu", length ? " " : "",
                     ++speech->numbered);
        if (!wg_reserve_name(speech, name, request.claimant))
            continue;
        wg_coinage made = {wg_copy_text(context, name), wg_copy_text(context, next.stem.text),
                           wg_copy_text(context, next.meaning)};
        if (!wg_failed(context))
            return made;
    }
    return (wg_coinage){"", "", ""};
}
