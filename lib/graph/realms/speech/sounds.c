/* Spelling by ear. Only the letters a to z are judged; any other character passes as it is. */
#include "graph/realms/speech/language.h"

#include <string.h>

static bool is_one_of(char letter, const char *letters)
{
    return letter && strchr(letters, letter);
}

static bool is_vowel(char letter)
{
    return is_one_of(letter, "aeiouy");
}

static bool is_consonant(char letter)
{
    return letter >= 'a' && letter <= 'z' && !is_vowel(letter);
}

/* The h of th or sh is no sound of its own. */
static bool is_silent(const char *word, size_t at)
{
    return at > 0 && word[at] == 'h' && is_one_of(word[at - 1], "cgkpstz");
}

/* What does not fit is left out whole. */
static void append(wg_word *word, const char *text, size_t size)
{
    size_t length = strlen(word->text);
    if (length + size > WG_LONGEST_WORD)
        return;
    memcpy(word->text + length, text, size);
    word->text[length + size] = '\0';
}

static bool needs_link(const char *left, size_t length, const char *right)
{
    int before = 0, after = 0;
    for (size_t at = length; at > 0 && is_consonant(left[at - 1]); at--)
        before += !is_silent(left, at - 1);
    for (size_t at = 0; is_consonant(right[at]); at++)
        after += !is_silent(right, at);
    if (!before || !after)
        return false;
    char last = left[length - 1];
    bool soft = is_one_of(last, "lmnrs");
    if (before + after > 3 || last == right[0] || (right[0] == 'h' && is_one_of(last, "cghkpstz")))
        return true;
    if (before == 2)
        return !is_one_of(left[length - 2], "lnr") || !(soft || is_one_of(right[0], "hlrvw"));
    return !soft && (after > 1 || (last != 'h' && last != 'z' && !is_one_of(right[0], "hlmnrsvw")));
}

wg_word wg_join_words(const char *left, const char *right, const char *link)
{
    wg_word word = {""};
    size_t length = strlen(left);
    while (length > 2 && is_vowel(left[length - 1]) && is_one_of(right[0], "aeiou"))
        length--;
    append(&word, left, length);
    if (needs_link(left, length, right))
        append(&word, link, strlen(link));
    append(&word, right, strlen(right));
    return word;
}

wg_word wg_shift_sounds(wg_word word, const char *shift)
{
    const char *to = strchr(shift, '>') + 1;
    size_t size = (size_t)(to - 1 - shift), length = strlen(word.text);
    wg_word shifted = {""};
    if (length * (strlen(to) + 1) > WG_LONGEST_WORD)
        return word;
    for (size_t at = 0; at < length;) {
        bool found = strncmp(word.text + at, shift, size) == 0 && !is_silent(word.text, at) &&
                     !is_silent(word.text, at + size);
        bool alone = !is_vowel(shift[0]) || !found ||
                     (!is_vowel(word.text[at + size]) && !(at && is_vowel(word.text[at - 1])));
        found = found && alone && word.text[at + size] != shift[0] &&
                !(at && word.text[at - 1] == shift[0]);
        append(&shifted, found ? to : word.text + at, found ? strlen(to) : 1);
        at += found ? size : 1;
    }
    return shifted;
}

wg_word wg_capitalise(wg_word word)
{
    enum { LATIN_1 = 0xc3, FIRST_SMALL = 0xa0, LAST_SMALL = 0xbe, TO_CAPITAL = 'a' - 'A' };
    unsigned char first = (unsigned char)word.text[0], second = (unsigned char)word.text[1];
    if (first >= 'a' && first <= 'z')
        word.text[0] = (char)(first - TO_CAPITAL);
    else if (first == LATIN_1 && second >= FIRST_SMALL && second <= LAST_SMALL)
        word.text[1] = (char)(second - TO_CAPITAL);
    return word;
}

bool wg_is_sayable(const wg_speech *speech, const char *word)
{
    int consonants = 0, vowels = 0;
    for (size_t at = 0; word[at]; at++) {
        consonants = is_consonant(word[at]) ? consonants + !is_silent(word, at) : 0;
        vowels = is_one_of(word[at], "aeiou") ? vowels + 1 : 0;
        bool stutters = at >= 3 && word[at] == word[at - 2] && word[at - 1] == word[at - 3];
        bool doubled = at >= 1 && word[at] == word[at - 1] && is_one_of(word[at], "ahijquvwy");
        if (consonants > 3 || vowels > 2 || stutters || doubled)
            return false;
    }
    const wg_vocabulary *avoid = wg_speech_list(speech, "*", "avoid");
    for (size_t index = 0; avoid && index < avoid->count; index++)
        if (strchr(word, avoid->items[index][0]) && strstr(word, avoid->items[index]))
            return false;
    return word[0] && !(word[0] == 's' && is_one_of(word[1], "bdg")) &&
           wg_map_get(&speech->real, wg_seed_name(0, word)) == WG_NONE;
}
