#include "exchange/tiled/read/document.h"

#include "base/memory.h"
#include "base/number.h"
#include "exchange/path.h"

#include <string.h>

/* A tree takes some fifty bytes for each number, so arrays of gids are made strings of CSV. */
static void quote_gids(char *text)
{
    static const char key[] = "\"data\"";
    while ((text = strstr(text, key))) {
        text += strlen(key);
        text += strspn(text, " :");
        size_t length = *text == '[' ? 1 + strspn(text + 1, "0123456789, \r\n") : 0;
        if (length == 0 || text[length] != ']')
            continue;
        for (size_t i = 1; i < length; i++)
            text[i] = (char)WG_MAX(text[i], ' ');
        text[0] = text[length] = '"';
    }
}

static json_t *from_json(wg_context *context, const wg_source *source, const char *text,
                         size_t size)
{
    char *copy = WG_NEW(context, char, size + 1);
    if (!copy)
        return NULL;
    quote_gids(memcpy(copy, text, size));
    json_error_t error;
    json_t *tree = json_loadb(copy, size, 0, &error);
    wg_release(context, copy);
    if (!tree && json_error_code(&error) != json_error_out_of_memory)
        tree = json_loadb(text, size, 0, &error); /* for the true line */
    if (!tree)
        (void)wg_fail_at(context, source, WG_MAX(error.line, 1),
                         "bad JSON: %s; save the file again from Tiled", error.text);
    return tree;
}

json_t *wg_document_read(wg_context *context, const wg_source *source)
{
    static const char order_mark[] = "\xef\xbb\xbf";
    const char *text = source->bytes;
    if (strncmp(text, order_mark, strlen(order_mark)) == 0)
        text += strlen(order_mark);
    text += strspn(text, " \t\r\n");
    size_t size = source->size - (size_t)(text - source->bytes);
    if (*text == '<' || (unsigned char)*text >= 0xfe) /* expat also reads UTF-16 */
        return wg_document_from_xml(context, source);
    if (*text != '{') {
        wg_set_error(context, WG_BAD_INPUT, "%s: %s; give a .tmx or .tmj file that Tiled saved",
                     source->name, size ? "this is neither XML nor JSON" : "the file is empty");
        return NULL;
    }
    return from_json(context, source, text, size);
}

const char *wg_member_text(const json_t *object, const char *name)
{
    const char *text = json_string_value(json_object_get(object, name));
    return text ? text : "";
}

double wg_member_number(wg_context *context, const json_t *object, const char *name, double low,
                        double high, double otherwise)
{
    const json_t *field = json_object_get(object, name);
    if (!field || json_is_null(field))
        return otherwise;
    double value = json_is_boolean(field) ? json_is_true(field) : json_number_value(field);
    bool read = json_is_number(field) || json_is_boolean(field);
    if (json_is_string(field)) {
        const char *text = json_string_value(field);
        int64_t whole;
        read = wg_parse_integer(text, INT32_MIN, UINT32_MAX, &whole);
        if (read)
            value = (double)whole;
        else
            read = wg_parse_number(text, &value);
    }
    if (read && value >= low && value <= high)
        return value;
    const char *text = wg_value_text(context, field);
    wg_set_error(context, WG_BAD_INPUT, "%s is \"%.40s\", and must be a number from %.0f to %.0f",
                 name, text ? text : "", low, high);
    return low;
}

/* In plain decimals where six places hold it, so that 2.0 and 2 are the same. */
static void format_real(char text[WG_NUMBER_SIZE], const json_t *value)
{
    enum { DIGITS = 15 };
    wg_fix plain = wg_fix_from_double(json_real_value(value));
    if (wg_fix_to_double(plain) == json_real_value(value)) {
        wg_format_fix(text, plain);
        return;
    }
    size_t size =
        json_dumpb(value, text, WG_NUMBER_SIZE - 1, JSON_ENCODE_ANY | JSON_REAL_PRECISION(DIGITS));
    text[size < WG_NUMBER_SIZE ? size : 0] = '\0';
}

const char *wg_value_text(wg_context *context, const json_t *value)
{
    char number[WG_NUMBER_SIZE];
    if (json_is_string(value))
        return wg_copy_text(context, json_string_value(value));
    if (json_is_boolean(value))
        return json_is_true(value) ? "true" : "false";
    if (json_is_integer(value))
        wg_format_integer(number, json_integer_value(value));
    else if (json_is_real(value))
        format_real(number, value);
    else
        return "";
    return wg_copy_text(context, number);
}

bool wg_is_path_member(const json_t *object, const char *name)
{
    if (strcmp(name, "value") == 0)
        return strcmp(wg_member_text(object, "type"), "file") == 0;
    return strcmp(name, "image") == 0 || strcmp(name, "source") == 0;
}

bool wg_document_move(wg_context *context, json_t *tree, const char *folder)
{
    for (size_t i = 0; i < json_array_size(tree); i++)
        wg_document_move(context, json_array_get(tree, i), folder);
    for (void *at = json_object_iter(tree); at; at = json_object_iter_next(tree, at)) {
        json_t *value = json_object_iter_value(at);
        if (!json_string_length(value) || !wg_is_path_member(tree, json_object_iter_key(at))) {
            wg_document_move(context, value, folder);
            continue;
        }
        const char *path = wg_path_join(context, folder, json_string_value(value));
        if (!path || json_string_set_nocheck(value, path) != 0)
            return wg_fail_memory(context);
    }
    return !wg_failed(context);
}
