#include "base/source.h"

#include "base/memory.h"
#include "base/sink.h"

#include <string.h>

wg_source wg_shared(const char *folder, const char *name)
{
    for (const wg_shared_file *file = wg_shared_files; file->folder; file++)
        if (strcmp(file->folder, folder) == 0 && strcmp(file->source.name, name) == 0)
            return file->source;
    return (wg_source){.name = name};
}

bool wg_lines_read(wg_context *context, const wg_source *source, wg_lines *lines)
{
    static const char order_mark[] = "\xef\xbb\xbf";
    char *text = WG_NEW(context, char, source->size + 1);
    WG_ARRAY(char *) found = {0};
    if (!text || !WG_RESERVE(context, found, 1))
        return false;
    if (source->size > 0)
        memcpy(text, source->bytes, source->size);
    const char *end = text + source->size;
    if (strncmp(text, order_mark, strlen(order_mark)) == 0)
        text += strlen(order_mark);

    while (text < end) {
        char *stop = text + strcspn(text, "\r\n");
        if ((!*stop && stop < end) || !wg_is_utf8(text, (size_t)(stop - text)))
            return wg_fail_at(context, source, found.count + 1,
                              "this is not UTF-8 text; save the file as UTF-8");
        if (!WG_PUSH(context, found, text))
            return false;
        text = stop + (stop[0] == '\r' && stop[1] == '\n' ? 2 : 1);
        *stop = '\0';
    }
    *lines = (wg_lines){found.items, found.count};
    return true;
}

static bool is_blank(char character)
{
    return character == ' ' || character == '\t';
}

char *wg_next_word(char **rest)
{
    char *word = *rest;
    while (is_blank(*word))
        word++;
    char *end = word;
    while (*end && !is_blank(*end))
        end++;
    *rest = *end ? end + 1 : end;
    *end = '\0';
    return end > word ? word : NULL;
}

char *wg_trim(char *text)
{
    while (is_blank(*text))
        text++;
    for (char *end = text + strlen(text); end > text && is_blank(end[-1]);)
        *--end = '\0';
    return text;
}

bool wg_same_word(const char *a, const char *b)
{
    for (; wg_lower(*a) == wg_lower(*b); a++, b++)
        if (!*a)
            return true;
    return false;
}

int wg_find_word(const char *const *words, const char *word)
{
    for (int place = 0; words[place]; place++)
        if (wg_same_word(words[place], word))
            return place;
    return -1;
}

bool wg_is_utf8(const char *text, size_t size)
{
    static const uint32_t least[] = {0, 0x80, 0x800, 0x10000};
    const uint8_t *bytes = (const uint8_t *)text;
    for (size_t at = 0; at < size;) {
        uint32_t code = bytes[at++];
        if (code < 0x80)
            continue;
        size_t more = code >= 0xf0 ? 3 : code >= 0xe0 ? 2 : 1;
        if (code < 0xc0 || code >= 0xf8 || more > size - at)
            return false;
        code &= 0x3fU >> more;
        for (size_t i = 0; i < more; i++, at++) {
            if ((bytes[at] & 0xc0) != 0x80)
                return false;
            code = code << 6 | (bytes[at] & 0x3fU);
        }
        if (code < least[more] || code > 0x10ffff || (code >= 0xd800 && code < 0xe000))
            return false;
    }
    return true;
}

char *wg_copy_text(wg_context *context, const char *text)
{
    size_t size = strlen(text) + 1;
    char *copy = WG_NEW(context, char, size);
    return copy ? memcpy(copy, text, size) : NULL;
}

char *wg_format_text(wg_context *context, const char *format, ...)
{
    wg_sink sink = wg_sink_to_memory(context);
    va_list arguments;
    va_start(arguments, format);
    wg_put_format_list(&sink, format, arguments);
    va_end(arguments);
    return wg_sink_text(&sink);
}
