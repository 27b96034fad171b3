/* Reads a world's header lines, which both forms share, and hands each body to its form. */
#include "base/source.h"
#include "world/input.h"
#include "world/parts.h"

#include <string.h>

typedef struct parser {
    wg_context *context;
    wg_reader *reader;
    wg_reading *reading;
    wg_world *world;
    wg_table *last_table;
    bool seeded, ended;
} parser;

/* Parts the rest of a line into exactly `count` words. */
static bool take_words(parser *parse, char *rest, char **words, size_t count, const char *shape)
{
    bool enough = true;
    for (size_t i = 0; i < count; i++)
        enough &= (words[i] = wg_next_word(&rest)) != NULL;
    return (enough && !wg_next_word(&rest)) ||
           wg_fail(parse->context, "expected '%s'; a space within a value is written %%20", shape);
}

static bool read_seed(parser *parse, char *rest)
{
    char *word;
    wg_str seed;
    if (parse->seeded)
        return wg_fail(parse->context, "a second seed; is a line 'end' missing?");
    parse->seeded = true;
    return take_words(parse, rest, &word, 1, "seed TEXT") &&
           wg_read_string(parse->context, parse->world, word, &seed) &&
           wg_world_set_seed(parse->context, parse->world, wg_text(parse->world, seed));
}

static bool read_history(parser *parse, char *rest)
{
    rest = wg_trim(rest);
    if (!*rest)
        return wg_fail(parse->context, "expected 'history COMMAND'");
    if (!wg_history_add(parse->context, parse->world, rest))
        return false;
    wg_str string;
    for (char *word; (word = wg_next_word(&rest));)
        if (!wg_read_string(parse->context, parse->world, word, &string))
            return false;
    return true;
}

static bool read_plane(parser *parse, char *rest)
{
    char *words[4];
    wg_fix values[4];
    if (!take_words(parse, rest, words, 4, "space plane X Y W H"))
        return false;
    for (size_t i = 0; i < 4; i++)
        if (!wg_parse_fix(words[i], &values[i]) || (i >= 2 && values[i] < 0))
            return wg_fail(parse->context,
                           "'%.40s' cannot bound a plane; give numbers below a billion, and a "
                           "size that is not negative",
                           words[i]);
    parse->world->space = wg_plane_space(values[0], values[1], values[2], values[3]);
    return true;
}

static bool read_side(parser *parse, const char *word, const char *what, int limit, int *side)
{
    if (wg_parse_int(word, 1, limit, side))
        return true;
    wg_set_error(parse->context, wg_parse_int(word, 1, INT32_MAX, side) ? WG_LIMIT : WG_BAD_INPUT,
                 "a %s's side must be from 1 to the limit of %d, not %.40s", what, limit, word);
    return false;
}

static bool read_space(parser *parse, char *rest)
{
    wg_space *space = &parse->world->space;
    char *kind = wg_next_word(&rest), *words[2];
    int width = 0, height = 0;
    if (space->kind != WG_NO_SPACE)
        return wg_fail(parse->context, "a second space; is a line 'end' missing?");
    switch (kind ? wg_find_word(wg_space_names, kind) : -1) {
    case WG_PLANE:
        return read_plane(parse, rest);
    case WG_GRID:
        if (!take_words(parse, rest, words, 2, "space grid W H") ||
            !read_side(parse, words[0], "grid", WG_MAX_GRID, &width) ||
            !read_side(parse, words[1], "grid", WG_MAX_GRID, &height))
            return false;
        *space = wg_grid_space(width, height);
        return true;
    case WG_CUBE:
        if (!take_words(parse, rest, words, 1, "space cube N") ||
            !read_side(parse, words[0], "cube", WG_MAX_CUBE, &width))
            return false;
        *space = wg_cube_space(width);
        return true;
    case WG_SPHERE:
        space->kind = WG_SPHERE;
        return take_words(parse, rest, words, 0, "space sphere");
    case WG_PLAN:
        space->kind = WG_PLAN;
        return take_words(parse, rest, words, 0, "space plan");
    default:
        return wg_fail(parse->context, "the space must be a plane, grid, sphere, cube or plan");
    }
}

static bool read_setting(parser *parse, char *rest)
{
    char *words[2];
    wg_str value;
    if (!take_words(parse, rest, words, 2, "set NAME VALUE"))
        return false;
    if (wg_get(parse->world, words[0]))
        return wg_fail(parse->context, "'%s' is set twice; delete one line", words[0]);
    return wg_read_string(parse->context, parse->world, words[1], &value) &&
           wg_set(parse->context, parse->world, words[0], wg_text(parse->world, value));
}

static bool read_table(parser *parse, char *rest)
{
    const char *name = wg_next_word(&rest);
    if (!name || !*wg_trim(rest))
        return wg_fail(parse->context, "expected 'table NAME COLUMN:TYPE ...'");
    if (wg_table_find(parse->world, name))
        return wg_fail(parse->context, "a second table named '%s'", name);
    wg_table *table = wg_table_new(parse->context, parse->world, name, rest, 0);
    return table && (parse->reading->form == WG_TEXT ||
                     wg_read_binary_table(parse->context, parse->reader, table));
}

static bool read_layer(parser *parse, char *rest)
{
    char *words[2], name[WG_NAME_SIZE];
    if (!take_words(parse, rest, words, 2, "layer NAME TYPE") ||
        !wg_name_copy(parse->context, name, words[0]))
        return false;
    int type = wg_find_word(wg_type_names, words[1]);
    if (type < 0)
        return wg_fail(parse->context,
                       "'%.40s' is not a type; use u8, u16, u32, i32, f32, fix, str or glyph",
                       words[1]);
    if (wg_cell_count(parse->world) == 0)
        return wg_fail(parse->context, "a layer needs 'space grid' or 'space cube' before it");
    if (wg_layer_find(parse->world, name))
        return wg_fail(parse->context, "a second layer named '%s'", name);
    return (parse->reading->form == WG_TEXT ? wg_read_text_layer : wg_read_binary_layer)(
        parse->context, parse->reader, parse->world, name, (wg_type)type);
}

static bool read_end(parser *parse, char *rest)
{
    rest = wg_trim(rest);
    parse->ended = true;
    parse->reading->more = strcmp(rest, "more") == 0;
    if (*rest && !parse->reading->more)
        return wg_fail(parse->context, "expected 'end' or 'end more'");
    if (parse->reading->form == WG_BINARY) {
        uint32_t found = parse->reader->checksum, stored = 0;
        if (!wg_input_bytes(parse->context, parse->reader, &stored, sizeof stored))
            return false;
        if (stored != found)
            return wg_fail(parse->context, "the checksum is wrong, so the stream is damaged; to "
                                           "edit a world, first pass it through wgen-cat --text");
    }
    return parse->world->space.kind != WG_NO_SPACE ||
           wg_fail(parse->context, "the world has no 'space' line");
}

static bool read_line(parser *parse, char *rest)
{
    static const struct {
        const char *keyword;
        bool (*read)(parser *parse, char *rest);
    } kinds[] = {{"seed", read_seed},   {"history", read_history}, {"space", read_space},
                 {"set", read_setting}, {"table", read_table},     {"layer", read_layer},
                 {"end", read_end}};
    const char *first = wg_next_word(&rest);
    if (!first || *first == '#')
        return true;
    if (parse->last_table && strcmp(first, parse->last_table->name) == 0)
        return wg_read_text_row(parse->context, parse->last_table, rest);
    for (size_t i = 0; i < WG_COUNT(kinds); i++)
        if (strcmp(first, kinds[i].keyword) == 0)
            return kinds[i].read(parse, rest);
    if (strcmp(first, "wgen") == 0)
        return wg_fail(parse->context,
                       "a new world starts before this one's 'end', so it is cut off");
    if (parse->reading->form == WG_BINARY)
        return wg_fail(parse->context, "an unknown line, so the stream is damaged");
    parse->last_table = wg_table_find(parse->world, first);
    if (!parse->last_table)
        return wg_fail(parse->context, "'%.40s' is neither a keyword nor a table declared above",
                       first);
    return wg_read_text_row(parse->context, parse->last_table, rest);
}

/* Passes over blank lines, comments and byte-order marks, and says whether anything follows. */
static bool skip_to_world(wg_context *context, wg_reader *reader, bool *found)
{
    for (bool comment = false;; reader->start++) {
        const char *next;
        size_t got;
        if (!wg_input_peek(context, reader, 3, &next, &got))
            return false;
        *found = got > 0;
        if (!*found)
            return true;
        if (got == 3 && memcmp(next, "\xef\xbb\xbf", 3) == 0)
            reader->start += 2;
        else if (!comment && (!*next || !strchr(" \t\r\n#", *next)))
            return true;
        comment = *next == '#' || (comment && *next != '\n');
        reader->line += *next == '\n';
    }
}

static bool read_opening(wg_context *context, wg_reader *reader, wg_stream_form *form)
{
    static const char magic[] = "wgen", binary_line[] = "wgen 1 binary\n";
    const char *next;
    size_t got;
    bool found;
    reader->summing = false;
    if (!skip_to_world(context, reader, &found) ||
        !wg_input_peek(context, reader, sizeof binary_line - 1, &next, &got))
        return false;
    if (!found)
        return reader->worlds
                   ? wg_fail(context, "the stream is cut off: 'end more' promises another world")
                   : wg_fail(context, "the input is empty; did the tool before this one fail?");
    if (memcmp(next, magic, WG_MIN(got, sizeof magic - 1)) != 0) {
        reader->line++;
        return wg_fail(context, "this is not a wgen stream, which opens with 'wgen 1'; wgen-import "
                                "reads other formats");
    }
    reader->summing = got == sizeof binary_line - 1 && memcmp(next, binary_line, got) == 0;
    reader->checksum = 0;
    *form = reader->summing ? WG_BINARY : WG_TEXT;
    char *rest = wg_input_line(context, reader);
    if (!rest)
        return false;
    const char *name = wg_next_word(&rest), *number = wg_next_word(&rest);
    int version = 0;
    if (name && strcmp(name, magic) == 0 && number &&
        wg_parse_int(number, 1, INT32_MAX, &version) && version > WG_FORMAT_VERSION)
        return wg_fail(context,
                       "the stream has format version %d, and this wgen reads version %d; "
                       "upgrade wgen",
                       version, WG_FORMAT_VERSION);
    return (version > 0 && (reader->summing || !wg_next_word(&rest))) ||
           wg_fail(context, "expected 'wgen 1' or 'wgen 1 binary'; a binary stream must keep its "
                            "line ends");
}

static bool read_lines(parser *parse)
{
    if (!read_opening(parse->context, parse->reader, &parse->reading->form))
        return false;
    while (!parse->ended) {
        wg_scope scope = wg_scope_open(parse->context);
        char *line = wg_input_line(parse->context, parse->reader);
        bool read = line && read_line(parse, line);
        wg_scope_close(parse->context, scope);
        if (!read)
            return false;
    }
    return true;
}

bool wg_read_world(wg_context *context, wg_reader *reader, wg_reading *reading)
{
    *reading = (wg_reading){0};
    parser parse = {context, reader, reading, wg_world_new(context, "0")};
    bool parsed = parse.world && read_lines(&parse);
    if (parsed && wg_world_validate(context, parse.world) &&
        (reading->more || skip_to_world(context, reader, &reading->more))) {
        reader->worlds++;
        reading->world = parse.world;
        return true;
    }
    if (!parsed && reading->form == WG_TEXT && reader->line > 0)
        wg_prefix_error(context, "%s:%zu", reader->name, reader->line);
    else if (reader->worlds > 0)
        wg_prefix_error(context, "%s: world %zu", reader->name, reader->worlds + 1);
    else
        wg_prefix_error(context, "%s", reader->name);
    wg_world_free(parse.world);
    return false;
}
