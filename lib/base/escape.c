/* Users' text, written so that it stays text in each language that we write. */
#include "base/sink.h"

#include <string.h>

static bool is_control(unsigned char byte)
{
    return byte < ' ' || byte == 0x7f;
}

void wg_put_json(wg_sink *sink, const char *text)
{
    wg_put_char(sink, '"');
    for (; *text; text++) {
        unsigned char byte = (unsigned char)*text;
        if (byte == '"' || byte == '\\')
            wg_put_char(sink, '\\');
        if (is_control(byte) || byte == '<')
            wg_put_format(sink, "\\u%04x", byte);
        else
            wg_put_char(sink, *text);
    }
    wg_put_char(sink, '"');
}

void wg_put_markup(wg_sink *sink, const char *text)
{
    static const char special[] = "<>&\"'";
    static const char *const entities[] = {"&lt;", "&gt;", "&amp;", "&quot;", "&#39;"};
    for (; *text; text++) {
        const char *found = strchr(special, *text);
        /* XML has no way to write control characters, U+FFFE or U+FFFF. */
        bool noncharacter =
            strncmp(text, "\xef\xbf\xbe", 3) == 0 || strncmp(text, "\xef\xbf\xbf", 3) == 0;
        if (found)
            wg_put_text(sink, entities[found - special]);
        else if (noncharacter || is_control((unsigned char)*text))
            wg_put_char(sink, ' ');
        else
            wg_put_char(sink, *text);
        text += noncharacter ? 2 : 0;
    }
}

void wg_put_shell(wg_sink *sink, const char *text)
{
    static const char plain[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=.,:/@%";
    if (*text && !text[strspn(text, plain)]) {
        wg_put_text(sink, text);
        return;
    }
    wg_put_char(sink, '\'');
    for (; *text; text++) {
        if (*text == '\'')
            wg_put_text(sink, "'\\'");
        wg_put_char(sink, *text);
    }
    wg_put_char(sink, '\'');
}

void wg_put_word(wg_sink *sink, const char *text)
{
    if (!*text || strcmp(text, "-") == 0) {
        wg_put_text(sink, *text ? "%2D" : "-");
        return;
    }
    for (; *text; text++) {
        unsigned char byte = (unsigned char)*text;
        if (is_control(byte) || byte == ' ' || byte == '%')
            wg_put_format(sink, "%%%02X", byte);
        else
            wg_put_char(sink, *text);
    }
}

void wg_put_one_line(wg_sink *sink, const char *text)
{
    for (; *text; text++)
        wg_put_char(sink, (char)(is_control((unsigned char)*text) ? '?' : *text));
}

static int hex_value(char digit)
{
    if (digit >= '0' && digit <= '9')
        return digit - '0';
    digit |= 'a' - 'A';
    return digit >= 'a' && digit <= 'f' ? digit - 'a' + 10 : -1;
}

bool wg_decode_word(char *word)
{
    char *to = word;
    for (const char *from = strcmp(word, "-") == 0 ? "" : word; *from; from++) {
        if (*from != '%') {
            *to++ = *from;
            continue;
        }
        int high = hex_value(from[1]), low = high < 0 ? -1 : hex_value(from[2]);
        if (low < 0 || high + low == 0)
            return false;
        *to++ = (char)(high * 16 + low);
        from += 2;
    }
    *to = '\0';
    return true;
}
