/* Reads a table of languages, and refuses one from which some word could not be made. */
#include "graph/realms/speech/language.h"

#include "base/csv.h"
#include "base/words.h"

#include <string.h>

enum { MOST_MEANINGS = 1000, LONGEST_ENTRY = 30 };

static const char *const needed[] = {"root",  "noun",  "man",      "woman",     "land", "folk",
                                     "title", "ruler", "noun.any", "trait.any", NULL};

static uint64_t key_of(const char *family, const char *part)
{
    return wg_seed_name(wg_seed_name(0, family), part);
}

const wg_vocabulary *wg_speech_list(const wg_speech *speech, const char *family, const char *part)
{
    uint32_t index = wg_map_get(&speech->index, key_of(family, part));
    if (index == WG_NONE)
        index = wg_map_get(&speech->index, key_of("*", part));
    return index == WG_NONE ? NULL : &speech->lists.items[index];
}

static bool add_meaning(wg_speech *speech, const char *part, const char *meaning)
{
    wg_context *context = speech->context;
    bool is_noun = strncmp(part, "noun.", strlen("noun.")) == 0;
    uint64_t key = wg_seed_name(0, meaning);
    if ((!is_noun && strncmp(part, "trait.", strlen("trait.")) != 0) ||
        wg_map_get(&speech->meaning_index, key) != WG_NONE)
        return true;
    if (speech->meanings.count == MOST_MEANINGS)
        return wg_fail_limit(context, "a table of languages has at most %d meanings",
                             MOST_MEANINGS);
    return wg_map_put(context, &speech->meaning_index, key, (uint32_t)speech->meanings.count) &&
           WG_PUSH(context, speech->meanings, meaning) &&
           WG_PUSH(context, speech->maker, is_noun ? "noun" : "root");
}

static wg_vocabulary *list_for_row(wg_speech *speech, const char *family, const char *part)
{
    wg_context *context = speech->context;
    bool is_new =
        strcmp(family, "*") != 0 && wg_map_get(&speech->index, key_of(family, "")) == WG_NONE;
    if (is_new && !(WG_PUSH(context, speech->families, family) &&
                    wg_map_put(context, &speech->index, key_of(family, ""), 0)))
        return NULL;
    uint32_t index = wg_map_get(&speech->index, key_of(family, part));
    if (index != WG_NONE)
        return &speech->lists.items[index];
    index = (uint32_t)speech->lists.count;
    bool added = wg_map_put(context, &speech->index, key_of(family, part), index) &&
                 WG_PUSH(context, speech->lists, (wg_vocabulary){0});
    return added ? &speech->lists.items[index] : NULL;
}

static bool check_word(wg_context *context, const char *part, const char *word)
{
    const char *arrow = strchr(word, '>');
    if (strlen(word) > LONGEST_ENTRY)
        return wg_fail(context, "a word or pattern has at most %d bytes", LONGEST_ENTRY);
    if (strcmp(part, "shift") == 0 && (!arrow || arrow == word))
        return wg_fail(context, "'%s' is no shift; write one as k>ch", word);
    for (const char *open = strchr(word, '{'); open; open = strchr(open + 1, '{'))
        if (open[1 + strcspn(open + 1, "{}")] != '}')
            return wg_fail(context, "'%s' has a { without its }", word);
    return true;
}

/* Parts are known by their names in any case. */
static char *lower_copy(wg_context *context, const char *text)
{
    return wg_lower_text(wg_copy_text(context, text));
}

static bool read_row(wg_speech *speech, const wg_csv *csv, size_t row)
{
    wg_context *context = speech->context;
    const char *family = lower_copy(context, wg_csv_cell(csv, row, wg_csv_column(csv, "family")));
    const char *part = lower_copy(context, wg_csv_cell(csv, row, wg_csv_column(csv, "part")));
    const char *words = wg_csv_cell(csv, row, wg_csv_column(csv, "words"));
    if (!family || !part)
        return false;
    if (!*family || !*part || !*words)
        return wg_fail(context, "a row needs a family, a part and some words");
    bool is_english = strcmp(part, "title") == 0 || strcmp(part, "ruler") == 0;
    char *rest = is_english ? wg_copy_text(context, words) : lower_copy(context, words);
    wg_vocabulary *list = rest ? list_for_row(speech, family, part) : NULL;
    for (char *word; list && (word = wg_next_word(&rest));) {
        for (char *blank = strchr(word, '_'); blank; blank = strchr(blank, '_'))
            *blank = ' ';
        if (!check_word(context, part, word) || !WG_PUSH(context, *list, word) ||
            !add_meaning(speech, part, word) ||
            (strcmp(part, "real") == 0 &&
             !wg_map_put(context, &speech->real, wg_seed_name(0, word), 0)))
            return false;
    }
    return list != NULL;
}

/* Every part that the patterns of this one name must exist, and lead to plain words. */
static bool check_part(wg_speech *speech, const char *family, const char *part, int depth)
{
    enum { DEEPEST = 4 };
    const wg_vocabulary *list = wg_speech_list(speech, family, part);
    uint64_t key = wg_seed_item(key_of(family, part), (uint64_t)depth);
    if (!list)
        return wg_fail(speech->context, "the family %.40s has no part '%.40s'", family, part);
    if (depth > DEEPEST)
        return wg_fail(speech->context, "in the family %.40s, patterns nest too deep at '%.40s'",
                       family, part);
    if (wg_map_get(&speech->index, key) != WG_NONE)
        return true;
    for (size_t index = 0; index < list->count; index++)
        for (const char *open = strchr(list->items[index], '{'); open;
             open = strchr(open + 1, '{')) {
            wg_word inner = {""};
            memcpy(inner.text, open + 1, strcspn(open + 1, "}"));
            if (!check_part(speech, family, inner.text, depth + 1))
                return false;
        }
    return wg_map_put(speech->context, &speech->index, key, 0);
}

static bool check_families(wg_speech *speech)
{
    if (speech->families.count == 0)
        return wg_fail(speech->context, "there is no family but *");
    for (size_t index = 0; index < speech->families.count; index++)
        for (const char *const *part = needed; *part; part++)
            if (!check_part(speech, speech->families.items[index], *part, 0))
                return false;
    return true;
}

bool wg_speech_open(wg_context *context, const wg_source *source, uint64_t seed, wg_speech *speech)
{
    wg_source chosen = source->bytes ? *source : wg_shared("languages", "families");
    wg_csv csv;
    *speech = (wg_speech){context, seed};
    if (!wg_csv_read(context, &chosen, "family part words", &csv))
        return false;
    for (size_t row = 0; row < csv.rows; row++)
        if (!read_row(speech, &csv, row)) {
            wg_prefix_error(context, "%s:%zu", chosen.name, csv.line[row]);
            return false;
        }
    if (check_families(speech))
        return true;
    wg_prefix_error(context, "%s", chosen.name);
    return false;
}
