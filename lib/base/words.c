#include "base/words.h"

#include "base/source.h"

static bool is_letter(char character)
{
    int code = (unsigned char)wg_lower(character);
    return (code >= 'a' && code <= 'z') || code > 127;
}

bool wg_has_word(const char *text, const char *stem)
{
    for (const char *start = text; *start; start++) {
        if (start > text && is_letter(start[-1]))
            continue;
        int length = 0;
        while (stem[length] && wg_lower(start[length]) == wg_lower(stem[length]))
            length++;
        if (!stem[length])
            return true;
    }
    return false;
}
