#include "world/mentions.h"

#include "base/random.h"

#include <string.h>

enum { LONGEST_FOUND = 120 }; /* bytes */

static uint64_t extend_key(uint64_t key, char letter)
{
    return wg_mix(key + (unsigned char)letter);
}

bool wg_name_finder_add(wg_context *context, wg_name_finder *finder, const char *name,
                        uint32_t value)
{
    uint64_t key = 0;
    for (const char *at = name; *at; at++)
        key = extend_key(key, *at);
    finder->longest = WG_CLAMP(strlen(name), finder->longest, LONGEST_FOUND);
    return !*name || wg_map_put(context, &finder->by_name, key, value);
}

static bool is_in_word(char letter)
{
    return (unsigned char)letter > '~' || (letter >= '0' && letter <= '9') ||
           ((letter | ' ') >= 'a' && (letter | ' ') <= 'z');
}

uint32_t wg_name_at(const wg_name_finder *finder, const char *sentence, const char *at,
                    size_t *size)
{
    uint32_t found = WG_NONE;
    uint64_t key = 0;
    *size = 1;
    if (at != sentence && is_in_word(at[-1]))
        return WG_NONE;
    for (size_t end = 0; at[end] && end < finder->longest; end++) {
        key = extend_key(key, at[end]);
        uint32_t value = is_in_word(at[end + 1]) ? WG_NONE : wg_map_get(&finder->by_name, key);
        if (value != WG_NONE) {
            found = value;
            *size = end + 1;
        }
    }
    return found;
}
