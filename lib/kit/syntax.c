#include "kit/syntax.h"

#include <string.h>

static const char *const yes_no[] = {"no", "yes", NULL};

bool wg_list_has(const char *list, const char *name)
{
    size_t wanted = strlen(name);
    for (;;) {
        size_t length = strcspn(list, ",|");
        if (length == wanted && !memcmp(list, name, length))
            return true;
        if (!list[length])
            return false;
        list += length + 1;
    }
}

bool wg_kit_note(wg_context *context, wg_kit *kit, size_t line, bool fatal, const char *message)
{
    return message && WG_PUSH(context, kit->findings, (wg_finding){line, message, fatal});
}

char *wg_read_word(wg_kit_reader *reader, const char *what)
{
    char *word = wg_next_word(&reader->rest);
    if (!word)
        (void)wg_kit_fail(reader, "%s is missing; see wgen-kit(5)", what);
    return word;
}

int wg_kit_type(wg_kit_reader *reader, const char *name)
{
    wg_kit *kit = reader->kit;
    for (size_t i = 0; i < kit->type_count; i++)
        if (!strcmp(kit->types[i].name, name))
            return (int)i;
    if (kit->type_count == WG_KIT_MAX_TYPES) {
        (void)wg_kit_fail(reader, "a kit may have at most %d socket types", WG_KIT_MAX_TYPES);
        return -1;
    }
    kit->types[kit->type_count] = (wg_socket_type){.name = name, .line = reader->line};
    return (int)kit->type_count++;
}

int wg_kit_group(wg_kit_reader *reader, const char *name)
{
    wg_kit *kit = reader->kit;
    for (size_t i = 0; i < kit->groups.count; i++)
        if (!strcmp(kit->groups.items[i].name, name))
            return (int)i;
    if (kit->groups.count == WG_KIT_MAX_GROUPS) {
        (void)wg_kit_fail(reader, "a kit may have at most %d groups", WG_KIT_MAX_GROUPS);
        return -1;
    }
    wg_group group = {.name = name, .weight = 1, .line = reader->line};
    return WG_PUSH(reader->context, kit->groups, group) ? (int)kit->groups.count - 1 : -1;
}

static bool is_glyph(const char *word)
{
    return word[0] > ' ' && word[0] <= '~' && !word[1];
}

/* Adds every tile that the word names to `set`, and gives the first. */
static uint8_t find_tiles(wg_kit_reader *reader, const char *word, wg_glyph_set *set)
{
    const wg_kit_tile *tiles = reader->kit->tiles;
    if (is_glyph(word) && tiles[(uint8_t)word[0]].name) {
        set->has[(uint8_t)word[0]] = true;
        return (uint8_t)word[0];
    }
    uint8_t first = 0;
    const char *at = reader->initial, *end = at + WG_KIT_GLYPHS;
    for (; word[0] && (at = memchr(at, word[0], (size_t)(end - at))); at++) {
        uint8_t glyph = (uint8_t)(at - reader->initial);
        if (!strcmp(tiles[glyph].name, word)) {
            set->has[glyph] = true;
            first = first ? first : glyph;
        }
    }
    if (!first)
        (void)wg_kit_fail(reader, "there is no tile '%s'; declare it above, with 'tile'", word);
    return first;
}

bool wg_read_tile(wg_kit_reader *reader, uint8_t *glyph)
{
    const char *word = wg_read_word(reader, "a tile's glyph or name");
    wg_glyph_set unused;
    *glyph = word ? find_tiles(reader, word, &unused) : 0;
    return *glyph != 0;
}

static bool parse_tiles(wg_kit_reader *reader, char *word, wg_glyph_set *set, wg_tile_list *list)
{
    for (;;) {
        char *comma = word[0] ? strchr(word + 1, ',') : NULL;
        if (comma)
            *comma = 0;
        uint8_t glyph = find_tiles(reader, word, set);
        if (!glyph)
            return false;
        if (list && list->count == WG_MAX_TILE_LIST)
            return wg_kit_fail(reader, "a list may have at most %d tiles", WG_MAX_TILE_LIST);
        if (list)
            list->glyph[list->count++] = glyph;
        if (!comma)
            return true;
        word = comma + 1;
    }
}

static bool parse_choice(wg_kit_reader *reader, const char *name, const char *const *choices,
                         const char *word, int *value)
{
    *value = wg_find_word(choices, word);
    if (*value >= 0)
        return true;
    const char *list = choices[0];
    for (size_t i = 1; list && choices[i]; i++)
        list = wg_format_text(reader->context, "%s%s%s", list, choices[i + 1] ? ", " : " or ",
                              choices[i]);
    return list && wg_kit_fail(reader, "%s must be %s, not '%s'", name, list, word);
}

static bool parse_real(const wg_field *field, const char *word, double *value)
{
    return word && wg_parse_number(word, value) && *value >= field->low && *value <= field->high;
}

static bool parse_numbers(wg_kit_reader *reader, const wg_field *field, const char *word, void *to)
{
    int low = (int)field->low, high = (int)field->high;
    wg_pair *point = to;
    bool good;
    const char *form;
    switch (field->kind) {
    case WG_FIELD_INT:
        good = wg_parse_int(word, low, high, to), form = "a whole number";
        break;
    case WG_FIELD_RANGE:
        good = wg_parse_range(word, low, high, to), form = "A..B, rising,";
        break;
    case WG_FIELD_SIZE:
        good = wg_parse_size(word, low, high, to), form = "WxH, each";
        break;
    case WG_FIELD_POINT:
        good = parse_real(field, word, &point->x) &&
               parse_real(field, wg_next_word(&reader->rest), &point->y);
        form = "two numbers, X Y,";
        break;
    default:
        good = parse_real(field, word, to), form = "a number";
    }
    return good || wg_kit_fail(reader, "%s must be %s from %d to %d, not '%s'", field->name, form,
                               low, high, word);
}

static bool parse_value(wg_kit_reader *reader, const wg_field *field, char *word, void *to)
{
    wg_glyph_set unused;
    int choice;
    switch (field->kind) {
    case WG_FIELD_YES_NO:
        if (!parse_choice(reader, field->name, yes_no, word, &choice))
            return false;
        *(bool *)to = choice;
        return true;
    case WG_FIELD_CHOICE:
        return parse_choice(reader, field->name, field->choices, word, to);
    case WG_FIELD_WORD:
        *(const char **)to = word;
        return true;
    case WG_FIELD_GLYPH:
        *(uint8_t *)to = (uint8_t)word[0];
        return is_glyph(word) ||
               wg_kit_fail(reader, "a glyph is one visible ASCII character, not '%s'", word);
    case WG_FIELD_TILE:
        *(uint8_t *)to = find_tiles(reader, word, &unused);
        return *(uint8_t *)to != 0;
    case WG_FIELD_TILES:
        return parse_tiles(reader, word, to, NULL);
    case WG_FIELD_TILE_LIST:
        return parse_tiles(reader, word, &unused, to);
    case WG_FIELD_TYPE:
        *(int *)to = wg_kit_type(reader, word);
        return *(int *)to >= 0;
    case WG_FIELD_GROUP:
        *(int *)to = wg_kit_group(reader, word);
        return *(int *)to >= 0;
    default:
        return parse_numbers(reader, field, word, to);
    }
}

bool wg_read_field(wg_kit_reader *reader, const wg_field *field, void *record)
{
    void *to = (char *)record + field->offset;
    if (field->kind == WG_FIELD_FLAG) {
        *(bool *)to = true;
        return true;
    }
    if (field->kind == WG_FIELD_KEYWORD) {
        *(int *)to = (int)field->low;
        return true;
    }
    char *word = wg_next_word(&reader->rest);
    if (!word)
        return wg_kit_fail(reader, "%s needs a value; see wgen-kit(5)", field->name);
    return parse_value(reader, field, word, to);
}

const wg_field *wg_field_find(const wg_field *fields, const char *name)
{
    for (; fields->name; fields++)
        if (wg_lower(fields->name[0]) == wg_lower(name[0]) && wg_same_word(fields->name, name))
            return fields;
    return NULL;
}

static bool refuse_word(wg_kit_reader *reader, const wg_field *fields, const char *word)
{
    if (!fields->name)
        return wg_kit_fail(reader, "'%s' is one word too many", word);
    const char *list = fields->name;
    for (fields++; list && fields->name; fields++)
        list = wg_format_text(reader->context, "%s, %s", list, fields->name);
    return list && wg_kit_fail(reader, "'%s' has no meaning here; use one of: %s", word, list);
}

bool wg_read_fields(wg_kit_reader *reader, const wg_field *fields, void *record)
{
    for (char *word; (word = wg_next_word(&reader->rest)) && word[0] != '#';) {
        const wg_field *field = wg_field_find(fields, word);
        if (!field)
            return refuse_word(reader, fields, word);
        if (!wg_read_field(reader, field, record))
            return false;
    }
    return true;
}
