/* A list of options for the library, drawn from a definition's own table. */
#ifndef WG_FUZZ_OPTIONS_H
#define WG_FUZZ_OPTIONS_H

#include "base/option.h"
#include "choices.h"

#include <stdio.h>
#include <string.h>

enum { MOST_OPTIONS = 10, MOST_DRAWN = 4, VALUE_SIZE = 48 };

typedef struct option_list {
    const char *words[2 * MOST_OPTIONS + 1];
    char values[MOST_OPTIONS][VALUE_SIZE];
    size_t count;
} option_list;

/* Gives the room for its value, which starts as `value`. */
static inline char *add_option(option_list *list, const char *name, const char *value)
{
    char *room = list->values[list->count];
    snprintf(room, VALUE_SIZE, "%s", value);
    list->words[2 * list->count] = name;
    list->words[2 * list->count++ + 1] = room;
    return room;
}

static inline double draw_number(choices *from, const wg_option *option)
{
    size_t way = choose(from, 16);
    double small = (double)choose(from, 256) / (way < 8 ? 1 : 8);
    if (way == 15)
        return absurd_number(from);
    if (way == 14)
        return option->high;
    small = option->kind == WG_OPTION_NUMBER ? small : (int)small;
    return WG_CLAMP(way % 4 == 3 ? -small : small, option->low, option->high);
}

/* What the options that take any text have a use for. */
static const char *const texts[] = {"1",
                                    "2",
                                    "all",
                                    "Home",
                                    "0,0",
                                    "0..1,-1",
                                    "4,4,12,12",
                                    "0/1/0/0..1",
                                    "2x1",
                                    "forest:3,desert",
                                    "height",
                                    "node",
                                    "monster=rat",
                                    "desert",
                                    "move node 2 31 33",
                                    "add node 40 40",
                                    "add link 1 4",
                                    "remove node 3",
                                    "set node 2 name Far",
                                    "set node 2 plan 4",
                                    "set node 2 role boss",
                                    "paint 8 8 4 4 blocked",
                                    "reroll 4 4 12 12",
                                    "remove room 3",
                                    "raise ground 0 0 4000 900",
                                    "flood ground node 1 900",
                                    "unpin node"};

typedef struct picking {
    size_t seen, wanted;
    char *value;
} picking;

static inline void pick_choice(void *user, const char *word)
{
    picking *pick = user;
    if (pick->seen++ == pick->wanted)
        snprintf(pick->value, VALUE_SIZE, "%s", word);
}

static inline void draw_value(choices *from, const wg_option *option, char *value)
{
    static const char *const between[] = {
        [WG_OPTION_RANGE] = "..", [WG_OPTION_SIZE] = "x", [WG_OPTION_PAIR] = ","};
    size_t way = choose(from, 8);
    picking words = {.wanted = SIZE_MAX};
    wg_each_choice(option, pick_choice, &words);
    if (way == 7) {
        for (size_t i = 0; i + 1 < VALUE_SIZE && (i == 0 || value[i - 1]); i++)
            value[i] = (char)choose(from, 256), value[i + 1] = '\0';
    } else if (words.seen > 0 && (option->kind != WG_OPTION_INT || way == 6)) {
        wg_each_choice(option, pick_choice, &(picking){0, choose(from, words.seen), value});
    } else if (option->kind == WG_OPTION_FLAG) {
        snprintf(value, VALUE_SIZE, way == 6 ? "no" : "yes");
    } else if (option->kind >= WG_OPTION_TEXT) {
        snprintf(value, VALUE_SIZE, "%s", texts[choose(from, WG_COUNT(texts))]);
    } else {
        int length = snprintf(value, VALUE_SIZE, "%.10g", draw_number(from, option));
        if (between[option->kind])
            snprintf(value + length, VALUE_SIZE - length, "%s%.10g", between[option->kind],
                     draw_number(from, option));
    }
}

/* Those that are drawn outrank those that the list has. */
static inline void draw_options(choices *from, const wg_option *options, option_list *list)
{
    size_t known = 0;
    WG_EACH_OPTION (option, options)
        known++;
    for (size_t left = known ? choose(from, MOST_DRAWN + 1) : 0; left > 0; left--) {
        const wg_option *option = &options[choose(from, known)];
        draw_value(from, option, add_option(list, option->name, ""));
    }
}

#endif
