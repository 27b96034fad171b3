/* Reads a file of looks. */
#include "draw/level/looks.h"

#include "base/number.h"

#include <string.h>

enum { MOST_LOOKS = 1024 };

static const char *const kind_names[] = {"water", "pit", "ground", "wall", "thing", NULL};
static const char *const join_names[] = {"north", "east", "south", "west", "across", NULL};

static const struct trait {
    const char *name;
    int usual, most;
} traits[WG_TRAITS] = {
    {"square", 0, 100},   {"wobble", 0, 60},   {"blur", 0, 100},   {"rim", 0, 100},
    {"drop", 0, 100},     {"patches", 0, 300}, {"depth", 0, 1500}, {"height", 50, 80},
    {"shine", 0, 100},    {"shift", 0, 20},    {"grow", 0, 30},    {"tint", 0, 100},
    {"outline", 55, 100}, {"afloat", 0, 100},  {"flat", 0, 100},   {"deck", 0, 100},
};

static const struct syntax {
    const char *name;
    bool coloured;
    int least, most; /* numbers */
    int limit;       /* of each number's magnitude */
    unsigned sizes;  /* a bit for each number that must be above 0 */
} syntaxes[WG_STEP_KINDS] = {
    {"clouds", false, 4, 4, 1000, 3},
    {"veins", false, 5, 5, 1000, 7},
    {"cells", false, 7, 7, 1000, 3},
    {"bricks", false, 8, 8, 1000, 3},
    {"checks", false, 4, 4, 1000, 3},
    {"specks", false, 5, 5, 1000, 7},
    {"face", false, 0, 0, 0, 0},
    {"scatter", false, 1, 1, 100, 1},
    {"or", false, 0, 0, 0, 0},
    {"if", false, 0, 0, 0, 0},
    {"shadow", false, 4, 4, 250, 12},
    {"glow", true, 4, 4, 250, 12},
    {"disc", true, 4, 4, 250, 12},
    {"ball", true, 4, 4, 250, 12},
    {"tuft", true, 4, 4, 250, 12},
    {"stone", true, 4, 4, 250, 12},
    {"fronds", true, 5, 5, 250, 28},
    {"box", true, 4, 4, 250, 0},
    {"line", true, 5, WG_STEP_NUMBERS - 1, 250, 1},
    {"polygon", true, 6, WG_STEP_NUMBERS, 250, 0},
};

const wg_look *wg_look_find(const wg_looks *looks, const char *name)
{
    for (size_t i = 0; i < looks->count; i++)
        if (wg_same_word(looks->items[i].name, name))
            return &looks->items[i];
    return NULL;
}

/* Cuts a word at a mark, and gives what follows it, or NULL. */
static char *cut_at(char *word, char mark)
{
    char *found = strchr(word, mark);
    if (found)
        *found++ = 0;
    return found;
}

static bool read_trait(wg_context *context, char *word, wg_look *look)
{
    const char *text = cut_at(word, '=');
    for (int i = 0; i < WG_TRAITS; i++) {
        if (!wg_same_word(word, traits[i].name))
            continue;
        int value = traits[i].most;
        if (text && !wg_parse_int(text, 0, traits[i].most, &value))
            return wg_fail(context, "%s takes a whole number from 0 to %d", word, traits[i].most);
        look->trait[i] = (float)value / 100;
        return true;
    }
    return wg_fail(context, "'%.40s' is not a trait; see wgen-looks(5)", word);
}

static bool read_heading(wg_context *context, int kind, char *rest, wg_looks *looks, size_t *place)
{
    wg_look look = {wg_next_word(&rest), (wg_look_kind)kind};
    if (!look.name)
        return wg_fail(context, "this %s needs a name", kind_names[kind]);
    for (int i = 0; i < WG_TRAITS; i++)
        look.trait[i] = (float)traits[i].usual / 100;
    for (char *word; (word = wg_next_word(&rest));)
        if (!read_trait(context, word, &look))
            return false;
    const wg_look *earlier = wg_look_find(looks, look.name);
    *place = earlier ? (size_t)(earlier - looks->items) : looks->count;
    if (*place >= MOST_LOOKS)
        return wg_fail_limit(context, "there can be at most %d looks", MOST_LOOKS);
    if (!earlier)
        return WG_PUSH(context, *looks, look);
    looks->items[*place] = look;
    return true;
}

/* "2", "2*80" or "#a0b0c0", after a ~ for no outline. */
static bool read_paint(wg_context *context, char *word, wg_step *step)
{
    if (!word)
        return wg_fail(context, "%s needs a colour", syntaxes[step->kind].name);
    step->plain = *word == '~';
    word += step->plain;
    const char *factor = cut_at(word, '*');
    int percent = 100;
    bool known = *word == '#' ? wg_parse_colour(word, &step->colour)
                              : wg_parse_int(word, 1, WG_LOOK_COLOURS, &step->swatch);
    if (!known || (factor && !wg_parse_int(factor, 0, 400, &percent)))
        return wg_fail(context, "'%.40s' is not a colour; write 1 to %d or #rrggbb, as in 2*80",
                       word, WG_LOOK_COLOURS);
    step->light = (float)percent / 100;
    return true;
}

static bool read_condition(wg_context *context, char *rest, wg_step *step)
{
    for (const char *word; (word = wg_next_word(&rest));) {
        bool negated = *word == '!';
        int side = wg_find_word(join_names, word + negated);
        if (side < 0)
            return wg_fail(context, "'%.40s' is not north, east, south, west or across", word);
        *(negated ? &step->without : &step->with) |= (uint8_t)(1 << side);
    }
    return true;
}

static bool read_numbers(wg_context *context, char *rest, wg_step *step)
{
    const struct syntax *syntax = &syntaxes[step->kind];
    const char *word;
    while ((word = wg_next_word(&rest)) && step->count < syntax->most) {
        int value, low = syntax->sizes >> step->count & 1 ? 1 : -syntax->limit;
        if (!wg_parse_int(word, low, syntax->limit, &value))
            return wg_fail(context, "'%.40s' is not a whole number from %d to %d", word, low,
                           syntax->limit);
        step->value[step->count++] = (float)value / 100;
    }
    if (!word && step->count >= syntax->least && (step->count - syntax->least) % 2 == 0)
        return true;
    if (syntax->least == syntax->most)
        return wg_fail(context, "%s takes %d numbers", syntax->name, syntax->least);
    return wg_fail(context, "%s takes %d to %d numbers, with an x and a y for each point",
                   syntax->name, syntax->least, syntax->most);
}

static bool read_step(wg_context *context, const char *word, char *rest, wg_look *look)
{
    wg_step step = {0};
    while (step.kind < WG_STEP_KINDS && !wg_same_word(word, syntaxes[step.kind].name))
        step.kind++;
    if (step.kind == WG_STEP_KINDS)
        return wg_fail(context, "'%.40s' is neither a kind of look nor a step; see wgen-looks(5)",
                       word);
    if (!look)
        return wg_fail(context, "start a look first, as in 'thing barrel'");
    if ((step.kind >= WG_STEP_OR) != (look->kind == WG_LOOK_THING))
        return wg_fail(context, "%s is no step for a %s", word, kind_names[look->kind]);
    if (look->steps.count == WG_MOST_STEPS)
        return wg_fail_limit(context, "a look has at most %d steps", WG_MOST_STEPS);
    if (syntaxes[step.kind].coloured && !read_paint(context, wg_next_word(&rest), &step))
        return false;
    if (step.kind == WG_STEP_SCATTER)
        step.thing = wg_next_word(&rest);
    bool read = step.kind == WG_STEP_IF ? read_condition(context, rest, &step)
                                        : read_numbers(context, rest, &step);
    return read && WG_PUSH(context, look->steps, step);
}

bool wg_looks_add(wg_context *context, wg_looks *looks, const wg_source *source)
{
    wg_lines lines;
    if (!wg_lines_read(context, source, &lines))
        return false;
    size_t place = SIZE_MAX;
    for (size_t i = 0; i < lines.count; i++) {
        char *rest = lines.line[i];
        const char *word = wg_next_word(&rest);
        if (!word || *word == '#')
            continue;
        int kind = wg_find_word(kind_names, word);
        wg_look *current = place == SIZE_MAX ? NULL : &looks->items[place];
        if (!(kind >= 0 ? read_heading(context, kind, rest, looks, &place)
                        : read_step(context, word, rest, current))) {
            wg_prefix_error(context, "%s:%zu", source->name, i + 1);
            return false;
        }
    }
    return true;
}
