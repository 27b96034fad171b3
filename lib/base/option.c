#include "base/option.h"

#include "base/memory.h"

#include <string.h>

static bool within(const wg_option *option, double value)
{
    return (option->low == 0 && option->high == 0) ||
           (value >= option->low && value <= option->high);
}

static int choice_count(const wg_option *option)
{
    int count = 0;
    while (option->choices && option->choices[count])
        count++;
    return count;
}

static void put_bounds(wg_sink *sink, const wg_option *option)
{
    if (option->low != 0 || option->high != 0)
        wg_put_format(sink, " from %.10g to %.10g", option->low, option->high);
}

void wg_each_choice(const wg_option *option, void (*visit)(void *user, const char *word),
                    void *user)
{
    for (int i = 0; i < choice_count(option); i++)
        visit(user, option->choices[i]);
    for (const wg_shared_file *file = wg_shared_files; option->folder && file->folder; file++)
        if (strcmp(file->folder, option->folder) == 0)
            visit(user, file->source.name);
}

typedef struct choice_list {
    wg_sink *sink;
    const char *gap, *between;
} choice_list;

static void put_choice(void *user, const char *word)
{
    choice_list *list = user;
    wg_put_format(list->sink, "%s%s", list->gap, word);
    list->gap = list->between;
}

void wg_put_choices(wg_sink *sink, const wg_option *option, const char *between)
{
    wg_each_choice(option, put_choice, &(choice_list){sink, "", between});
}

static bool refuse(wg_context *context, const wg_option *option, const char *text)
{
    static const char *const shapes[] = {
        [WG_OPTION_FLAG] = "yes or no",          [WG_OPTION_INT] = "a whole number",
        [WG_OPTION_NUMBER] = "a number",         [WG_OPTION_RANGE] = "A..B, rising whole numbers",
        [WG_OPTION_SIZE] = "WxH, whole numbers", [WG_OPTION_PAIR] = "two numbers parted by a comma",
        [WG_OPTION_CHOICE] = "one of ",          [WG_OPTION_TEXT] = "UTF-8 text",
        [WG_OPTION_TEXTS] = "UTF-8 text"};
    wg_sink wanted = wg_sink_to_memory(context);
    wg_put_text(&wanted, shapes[option->kind]);
    put_bounds(&wanted, option);
    if (option->kind == WG_OPTION_INT && option->choices)
        wg_put_text(&wanted, ", or ");
    wg_put_choices(&wanted, option, ", ");
    const char *words = wg_sink_text(&wanted);
    return words && wg_fail_usage(context, "--%s takes %s, not '%.60s'", option->name, words, text);
}

/* A program's author may pass the file itself, as a string. */
static bool load_named(wg_context *context, const wg_option *option, const char *text,
                       wg_source *source)
{
    if (strchr(text, '\n') && !wg_locate_file(context, text))
        return wg_fail_usage(context,
                             "--%s takes a file's name, not its text; a program can give the "
                             "text as bytes",
                             option->name);
    return wg_load_file(context, text, source);
}

static bool parse_file(wg_context *context, const wg_option *option, const char *text,
                       wg_source *source)
{
    if (!option->folder)
        return load_named(context, option, text, source);
    *source = wg_shared(option->folder, text);
    if (source->bytes || load_named(context, option, text, source))
        return true;
    if (strpbrk(text, "./@\n") || wg_locate_file(context, text))
        return false;
    wg_clear_error(context);
    wg_sink names = wg_sink_to_memory(context);
    wg_put_choices(&names, option, ", ");
    const char *words = wg_sink_text(&names);
    return words && wg_fail(context, "--%s '%.60s' is neither a file nor one of %s", option->name,
                            text, words);
}

static bool parse_value(const wg_option *option, const char *text, void *field)
{
    bool bounded = option->low != 0 || option->high != 0;
    int low = bounded ? (int)WG_MAX(option->low, INT32_MIN) : INT32_MIN;
    int high = bounded ? (int)WG_MIN(option->high, INT32_MAX) : INT32_MAX;
    int choice = option->choices ? wg_find_word(option->choices, text) : -1;
    const wg_pair *pair = field;
    switch (option->kind) {
    case WG_OPTION_FLAG:
        *(bool *)field = wg_same_word(text, "yes");
        return *(bool *)field || wg_same_word(text, "no");
    case WG_OPTION_INT:
        *(int *)field = -1 - choice;
        return choice >= 0 || wg_parse_int(text, low, high, field);
    case WG_OPTION_NUMBER:
        return wg_parse_number(text, field) && within(option, *(double *)field);
    case WG_OPTION_RANGE:
        return wg_parse_range(text, low, high, field);
    case WG_OPTION_SIZE:
        return wg_parse_size(text, low, high, field);
    case WG_OPTION_PAIR:
        return wg_parse_pair(text, field) && within(option, pair->x) && within(option, pair->y);
    case WG_OPTION_CHOICE:
        *(int *)field = choice;
        return choice >= 0;
    default:
        *(const char **)field = text;
        return option->unrecorded || wg_is_utf8(text, strlen(text));
    }
}

static bool store(wg_context *context, const wg_option *option, const char *text, void *params)
{
    void *field = (char *)params + option->offset;
    wg_source source;
    if (option->kind == WG_OPTION_FILES)
        return parse_file(context, option, text, &source) &&
               WG_PUSH(context, *(wg_sources *)field, source);
    if (option->kind == WG_OPTION_TEXTS)
        return wg_is_utf8(text, strlen(text)) ? WG_PUSH(context, *(wg_texts *)field, text)
                                              : refuse(context, option, text);
    if (option->kind == WG_OPTION_FILE)
        return parse_file(context, option, text, field);
    return parse_value(option, text, field) || refuse(context, option, text);
}

bool wg_option_parse(wg_context *context, const wg_option *option, const char *text, void *params)
{
    const char *earlier = option->list ? wg_option_text(context, option, params) : NULL;
    if (earlier && !(text = wg_format_text(context, "%s,%s", earlier, text)))
        return false;
    if (option->maybe)
        *(bool *)((char *)params + option->given_offset) = true;
    return store(context, option, text, params);
}

void *wg_usual_params(wg_context *context, const wg_option *options, size_t size)
{
    void *params = WG_NEW(context, char, size);
    WG_EACH_OPTION (option, options)
        if (!params || (option->usual && !store(context, option, option->usual, params)))
            return NULL;
    return params;
}

const wg_option *wg_option_find(const wg_option *options, const char *name)
{
    WG_EACH_OPTION (option, options)
        if (strcmp(option->name, name) == 0)
            return option;
    return NULL;
}

static bool is_given(const wg_option *options, uint64_t given, const char *name)
{
    const wg_option *option = wg_option_find(options, name);
    return option && given >> (option - options) & 1;
}

bool wg_options_agree(wg_context *context, const wg_option *options, uint64_t given, bool has_input)
{
    WG_EACH_OPTION (option, options) {
        if (!(given >> (option - options) & 1))
            continue;
        if (option->new_only && has_input)
            return wg_fail_usage(context,
                                 "--%s shapes a new world, not one that is read; leave out --%s",
                                 option->name, option->name);
        if (option->needs && !is_given(options, given, option->needs))
            return wg_fail_usage(context, "--%s works only with --%s; add --%s", option->name,
                                 option->needs, option->needs);
        char *rest = option->excludes ? wg_copy_text(context, option->excludes) : NULL;
        for (const char *other; rest && (other = wg_next_word(&rest));)
            if (is_given(options, given, other))
                return wg_fail_usage(context, "give --%s or --%s, not both", option->name, other);
    }
    return !wg_failed(context);
}

static const char *numbers_text(wg_context *context, const wg_option *option, double first,
                                const char *between, double second)
{
    char a[WG_NUMBER_SIZE], b[WG_NUMBER_SIZE] = "";
    if (!within(option, first) || !within(option, second))
        return NULL;
    wg_format_fix(a, wg_fix_from_double(first));
    if (*between)
        wg_format_fix(b, wg_fix_from_double(second));
    return wg_format_text(context, "%s%s%s", a, between, b);
}

const char *wg_option_text(wg_context *context, const wg_option *option, const void *params)
{
    const void *field = (const char *)params + option->offset;
    const int *whole = field;
    const double *real = field;
    const wg_source *source = field;
    if (option->maybe && !*(const bool *)((const char *)params + option->given_offset))
        return NULL;
    switch (option->kind) {
    case WG_OPTION_FLAG:
        return *(const bool *)field ? "" : NULL;
    case WG_OPTION_INT:
        if (*whole < 0 && -1 - *whole < choice_count(option))
            return option->choices[-1 - *whole];
        return within(option, *whole) ? wg_format_text(context, "%d", *whole) : NULL;
    case WG_OPTION_NUMBER:
        return numbers_text(context, option, *real, "", *real);
    case WG_OPTION_RANGE:
        return numbers_text(context, option, whole[0], "..", whole[1]);
    case WG_OPTION_SIZE:
        return numbers_text(context, option, whole[0], "x", whole[1]);
    case WG_OPTION_PAIR:
        return numbers_text(context, option, real[0], ",", real[1]);
    case WG_OPTION_CHOICE:
        return *whole >= 0 && *whole < choice_count(option) ? option->choices[*whole] : NULL;
    case WG_OPTION_TEXT:
        return *(const char *const *)field;
    case WG_OPTION_FILE:
        return source->bytes ? wg_source_label(context, source) : NULL;
    default:
        return NULL;
    }
}

const char *wg_option_text_at(wg_context *context, const wg_option *option, const void *params,
                              size_t index)
{
    const void *field = (const char *)params + option->offset;
    const wg_sources *files = field;
    const wg_texts *texts = field;
    if (option->kind == WG_OPTION_FILES)
        return index < files->count ? wg_source_label(context, &files->items[index]) : NULL;
    if (option->kind == WG_OPTION_TEXTS)
        return index < texts->count ? texts->items[index] : NULL;
    return index ? NULL : wg_option_text(context, option, params);
}
