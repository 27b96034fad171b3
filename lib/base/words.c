#include "base/words.h"

#include "base/source.h"

#include <string.h>

static bool is_letter(char character)
{
    int code = (unsigned char)wg_lower(character);
    return (code >= 'a' && code <= 'z') || code > 127;
}

/* What follows `stem` in a text that starts with it; otherwise NULL. */
static const char *after_stem(const char *text, const char *stem)
{
    for (; *stem; text++, stem++)
        if (wg_lower(*text) != wg_lower(*stem))
            return NULL;
    return text;
}

bool wg_has_word(const char *text, const char *stem)
{
    bool at_end = *stem == '*';
    for (const char *start = text; *start; start++) {
        const char *rest = after_stem(start, stem + at_end);
        if (!rest)
            continue;
        if (at_end ? !is_letter(rest[wg_lower(*rest) == 's'])
                   : start == text || !is_letter(start[-1]))
            return true;
    }
    return false;
}

char *wg_lower_text(char *text)
{
    for (char *at = text; at && *at; at++)
        *at = wg_lower(*at);
    return text;
}

char *wg_next_item(char **rest, char separator)
{
    char *item = *rest, *end = item ? strchr(item, separator) : NULL;
    *rest = end ? end + 1 : NULL;
    if (end)
        *end = '\0';
    return item;
}

uint32_t wg_next_character(const char **text)
{
    uint32_t character = (uint8_t) * (*text)++;
    if (character < 0x80)
        return character;
    int more = character >= 0xf0 ? 3 : character >= 0xe0 ? 2 : 1;
    character &= 0x3fU >> more;
    for (; more > 0; more--) {
        if (((uint8_t) * *text & 0xc0) != 0x80)
            return WG_UNKNOWN_CHARACTER;
        character = character << 6 | ((uint8_t) * (*text)++ & 0x3f);
    }
    return character;
}
