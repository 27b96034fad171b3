#include "edit/script/script.h"

#include "base/format.h"

#include <string.h>

#define BLANKS " \t"
#define NO_BREAK_SPACE "\xc2\xa0"

enum { LONGEST_LINE = 16384 }; /* bytes, so that any part of one fits a string when quoted */

/* Word processors curl the quotes that are typed. */
static const struct quote {
    const char *opening, *closing;
} quotes[] = {{"\"", "\""}, {"'", "'"}, {"\xe2\x80\x9c", "\xe2\x80\x9d"}};

static bool starts_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

static const struct quote *quote_at(const char *text)
{
    for (size_t i = 0; i < WG_COUNT(quotes); i++)
        if (starts_with(text, quotes[i].opening))
            return &quotes[i];
    return NULL;
}

/* Takes the quotes off the word at *rest, in place. A closing quote is one that ends a word, and a
 * doubled one stands for itself. */
static char *next_quoted(char **rest, const struct quote *quote)
{
    size_t length = strlen(quote->closing);
    char *word = *rest + strlen(quote->opening), *to = word;
    for (char *from = word; *from; *to++ = *from++) {
        if (!starts_with(from, quote->closing))
            continue;
        if (!from[length] || strchr(BLANKS, from[length])) {
            *rest = from + length;
            *to = '\0';
            return word;
        }
        from += starts_with(from + length, quote->closing) ? length : 0;
    }
    return NULL;
}

/* A lone # at the end of a line, or after the word legend, is a wall's glyph. */
static bool starts_comment(const char *rest, const wg_word_array *words)
{
    return rest[0] == '#' && strspn(rest + 1, BLANKS) && rest[1 + strspn(rest + 1, BLANKS)] &&
           !(words->count && wg_same_word(words->items[words->count - 1], "legend"));
}

bool wg_split_words(wg_context *context, const char *text, wg_word_array *words)
{
    char *rest = wg_copy_text(context, text);
    *words = (wg_word_array){0};
    for (char *at = rest; at && (at = strstr(at, NO_BREAK_SPACE));) {
        memmove(at, at + 1, strlen(at));
        *at = ' ';
    }
    while (rest && *(rest += strspn(rest, BLANKS)) && !starts_comment(rest, words)) {
        const struct quote *quote = quote_at(rest);
        const char *word = quote ? next_quoted(&rest, quote) : wg_next_word(&rest);
        if (!word)
            return wg_fail(context, "a quote is not closed");
        if (!WG_PUSH(context, *words, word))
            return false;
    }
    return rest != NULL;
}

void wg_put_edit_word(wg_sink *sink, const char *word)
{
    bool quoted = !*word || strpbrk(word, BLANKS) || quote_at(word) || !strcmp(word, "#");
    wg_put_text(sink, sink->size ? " " : "");
    wg_put_text(sink, quoted ? "\"" : "");
    for (; *word; word++) {
        wg_put_text(sink, quoted && *word == '"' ? "\"" : "");
        wg_put_char(sink, *word);
    }
    wg_put_text(sink, quoted ? "\"" : "");
}

bool wg_script_read(wg_context *context, const wg_source *source, size_t *lines_before,
                    wg_script *script)
{
    wg_source named = *source;
    wg_lines lines;
    named.name = source->name ? source->name : "--expression";
    if (!wg_lines_read(context, &named, &lines))
        return false;
    for (size_t i = 0; i < lines.count; i++) {
        wg_edit_line line = {source->name, source->name ? i + 1 : ++*lines_before,
                             wg_trim(lines.line[i])};
        if (line.text[0] == '#')
            continue;
        if (strlen(line.text) > LONGEST_LINE)
            wg_set_error(context, WG_LIMIT, "it is past the limit of %d bytes", LONGEST_LINE);
        if (wg_failed(context) || !wg_split_words(context, line.text, &line.words))
            return wg_blame_line(context, &line);
        if (line.words.count && !WG_PUSH(context, *script, line))
            return false;
    }
    return true;
}

bool wg_blame_line(wg_context *context, const wg_edit_line *line)
{
    if (wg_must_stop(context))
        return false;
    if (!line->number)
        return wg_blame_pin(context, (wg_pin){line->text, "", "", "", ""});
    const char *text = wg_pin_line(context, (wg_pin){line->text, "", "", "", ""});
    char again[WG_MESSAGE_SIZE]; /* a stage may have blamed the line's own pin */
    wg_print(again, sizeof again, "the edit '%s': ", text);
    if (starts_with(context->message, again))
        memmove(context->message, context->message + strlen(again),
                strlen(context->message) - strlen(again) + 1);
    if (line->file)
        wg_prefix_error(context, "%s:%zu: '%.100s'", line->file, line->number, text);
    else
        wg_prefix_error(context, "line %zu: '%.100s'", line->number, text);
    return false;
}
