/* Options. One table drives parsing, ranges, defaults, help, completion, history and the
 * bindings. Each option is a field of a parameter struct, which starts zeroed. */
#ifndef WG_BASE_OPTION_H
#define WG_BASE_OPTION_H

#include "base/maybe.h"
#include "base/sink.h"
#include "base/source.h"

typedef enum wg_option_kind {
    WG_OPTION_FLAG,   /* bool */
    WG_OPTION_INT,    /* int; choices, if any, are words for -1, -2 and so on */
    WG_OPTION_NUMBER, /* double, read to six places */
    WG_OPTION_RANGE,  /* wg_range */
    WG_OPTION_SIZE,   /* wg_size */
    WG_OPTION_PAIR,   /* wg_pair */
    WG_OPTION_CHOICE, /* int or enum: the place in `choices` */
    WG_OPTION_TEXT,   /* const char *; NULL if unset */
    WG_OPTION_FILE,   /* wg_source: a built-in name from `folder`, else a path; no bytes if unset */
    WG_OPTION_FILES,  /* wg_sources: one more each time that it is given */
    WG_OPTION_TEXTS   /* wg_texts: likewise */
} wg_option_kind;

typedef struct wg_texts {
    const char **items;
    size_t count, capacity;
} wg_texts;

typedef struct wg_option {
    const char *name; /* without dashes; NULL ends the table */
    wg_option_kind kind;
    char letter;
    bool unrecorded; /* it does not shape the world, so stays out of history */
    bool list;       /* text parted by commas, to which giving it again adds */
    bool basic;      /* one of the few that a form shows first */
    bool operand;    /* on a command line it is the operand, not a named option */
    bool answers;    /* it asks for the stage's `answer` in place of a world */
    bool new_only;   /* it shapes a new world, so is refused with one that was read */
    bool maybe;      /* the field is a WG_MAYBE, whose `given` lies at given_offset */
    size_t given_offset, offset;
    const char *value;          /* its unit or word in the help, such as "KM"; NULL for a choice */
    const char *help;           /* lower case, no full stop; says what happens if it is unset */
    double low, high;           /* the range of each number */
    const char *const *choices; /* ends with NULL */
    const char *folder;         /* of share/, for a file */
    const char *usual;          /* the default, as it would be typed; NULL for none */
    const char *needs;          /* an option that must be given with it */
    const char *excludes;       /* options, parted by blanks, that must not */
} wg_option;

/* {WG_OPTION("count", INT, wg_nodes_params, count), "N", "how many", 1, 1000, .usual = "45"} */
#define WG_OPTION(option_name, option_kind, type, field)                                           \
    .name = (option_name), .kind = WG_OPTION_##option_kind, .offset = offsetof(type, field)

/* The same for a WG_MAYBE field: a number or a choice that has no default, or whose stage must know
 * whether it was given. History names it whenever it is given. */
/* NOLINTBEGIN(bugprone-macro-parentheses): a member's name cannot have them */
#define WG_OPTIONAL(option_name, option_kind, type, field)                                         \
    .maybe = true, .given_offset = offsetof(type, field.given),                                    \
    WG_OPTION(option_name, option_kind, type, field.value)
/* NOLINTEND(bugprone-macro-parentheses) */

/* What stages, formats and commands have in common. */
typedef struct wg_definition {
    const char *name;         /* its command without "wgen-": "rivers", or "export json" */
    const char *summary;      /* lower case, no full stop */
    const char *example;      /* a pipeline */
    const wg_option *options; /* at most 64; may be NULL */
    size_t params_size;
    /* If set, runs once before any world is seen: for rules that the options' table cannot state,
     * and for work that all worlds share. Its scratch memory lasts until the last is made. */
    bool (*prepare)(wg_context *context, void *params, bool has_input);
} wg_definition;

#define WG_EACH_OPTION(option, table)                                                              \
    for (const wg_option *(option) = (table); (option) && (option)->name; (option)++)

/* Parameters with every default, in scratch memory. */
void *wg_usual_params(wg_context *context, const wg_option *options, size_t size);
/* NULL if there is none of that name. */
const wg_option *wg_option_find(const wg_option *options, const char *name);
/* Stores the value, which is borrowed, in `params`. A flag takes yes or no. */
bool wg_option_parse(wg_context *context, const wg_option *option, const char *text, void *params);
/* The option's value as it would be typed, in scratch memory; NULL if it was not given. */
const char *wg_option_text(wg_context *context, const wg_option *option, const void *params);
/* The same for each time that an option of any kind was given, counted from 0. */
const char *wg_option_text_at(wg_context *context, const wg_option *option, const void *params,
                              size_t index);
/* Refuses options that break the table's rules. `given` has a bit for each option. */
bool wg_options_agree(wg_context *context, const wg_option *options, uint64_t given,
                      bool has_input);
/* Calls `visit` for each of the option's words and built-in names. */
void wg_each_choice(const wg_option *option, void (*visit)(void *user, const char *word),
                    void *user);
void wg_put_choices(wg_sink *sink, const wg_option *option, const char *between);

#endif
