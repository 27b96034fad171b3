#include "base/words.h"

#include "base/source.h"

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
