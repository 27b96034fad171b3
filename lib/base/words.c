#include "base/words.h"

static int lower(char character)
{
    int code = (unsigned char)character;
    return code >= 'A' && code <= 'Z' ? code - 'A' + 'a' : code;
}

static bool is_letter(char character)
{
    return (lower(character) >= 'a' && lower(character) <= 'z') || lower(character) > 127;
}

bool wg_has_word(const char *text, const char *stem)
{
    for (const char *start = text; *start; start++) {
        if (start > text && is_letter(start[-1]))
            continue;
        int length = 0;
        while (stem[length] && lower(start[length]) == lower(stem[length]))
            length++;
        if (!stem[length])
            return true;
    }
    return false;
}
