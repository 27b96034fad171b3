/* The option table: one table per command drives parsing, ranges, help, completion and history.
 *
 * Each option is a field of the command's parameter struct. A default outside the option's range
 * (or a NULL text or file) means "not given": the help shows no default, so its text says what
 * happens then. */
#ifndef WG_CLI_OPTIONS_H
#define WG_CLI_OPTIONS_H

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
    WG_OPTION_TEXT,   /* const char * */
    WG_OPTION_FILE    /* wg_source: a built-in name from `folder`, else a path, read whole */
} wg_option_kind;

typedef struct wg_option {
    const char *name; /* without dashes; NULL ends the table */
    wg_option_kind kind;
    char letter;
    bool unrecorded; /* it does not shape the world, so stays out of history */
    bool list;       /* text parted by commas, to which giving it again adds */
    size_t offset;
    const char *value;          /* its word in the help, such as "N"; NULL for a flag or a choice */
    const char *help;           /* lower case, no full stop */
    double low, high;           /* the range of each number */
    const char *const *choices; /* ends with NULL */
    const char *folder;         /* of share/, for a file */

} wg_option;

/* {WG_OPTION("count", INT, wg_nodes_params, count), "N", "how many nodes", 1, 1000} */
#define WG_OPTION(option_name, option_kind, type, field)                                           \
    .name = (option_name), .kind = WG_OPTION_##option_kind, .offset = offsetof(type, field)

/* Stores the option's value, parsed from `text`, in `params`. */
bool wg_option_parse(wg_context *context, const wg_option *option, const char *text, void *params);
/* The option's value as it would be typed, in scratch memory; NULL if it is not given. */
const char *wg_option_text(wg_context *context, const wg_option *option, const void *params);

#endif
