/* What every tool shares: its command line, its input, its output and its exit. */
#ifndef WG_CLI_CLI_H
#define WG_CLI_CLI_H

#include "base/option.h"
#include "world/stream.h"

/* The common options that a command takes, beyond --jobs, --quiet, --help and --version. */
enum {
    WG_TAKES_OUTPUT = 1, /* -o */
    WG_TAKES_FORM = 2,   /* -t and -b */
    WG_TAKES_SEED = 4,   /* -s */
    WG_TAKES_SEEDS = 8,  /* --seeds */
    WG_TAKES_FILES = 16, /* any number of operands, not just one */
    WG_TAKES_ONTO = 32   /* --onto */
};

typedef struct wg_cli wg_cli;

typedef struct wg_command {
    const char *name;         /* "wgen-render", or "wgen-export json" */
    const char *summary;      /* lower case, no full stop */
    const char *operands;     /* for the usage line; NULL is "[FILE]" */
    const char *example;      /* a pipeline */
    const wg_option *options; /* may be NULL */
    unsigned takes;
    size_t params_size;
    bool (*run)(wg_cli *cli, void *params);
    const void *user; /* for `run`, as cli->command->user */
    /* Extensions of -o that pick this command when its word is left out. Ends with NULL. */
    const char *const *extensions;
    const char *folder_help;     /* if -o names a folder, its line in the help */
    const char *const *optional; /* words of commands that a build may lack; ends with NULL */
} wg_command;

struct wg_cli {
    wg_context *context;
    const wg_command *command;
    void *params;
    char **operands;
    int operand_count;
    const char *output; /* -o, or NULL */
    const char *seed;   /* -s, or NULL */
    const char *seeds;  /* --seeds, or NULL */
    const char *onto;   /* --onto, or NULL */
    bool text, binary, quiet, help, version;
    bool more_files; /* other operands follow the one being read */
    int jobs;
    uint64_t given; /* a bit for each option of the command's table */
    struct wg_outputs *outputs;
    struct wg_report *report;
};

/* A tool's whole main: parses, runs, reports any error, and gives the exit status. */
int wg_main(int argc, char **argv, const wg_command *command);
/* The same for a tool whose first word picks a command. `commands` ends with NULL. */
int wg_main_of(int argc, char **argv, const wg_command *tool, const wg_command *const *commands);

/* Input. */

/* Calls `visit` for each world of the operands, or of stdin, inside a scope, and then frees the
 * world. To keep it, set reading->world to NULL. */
typedef bool wg_visit(wg_cli *cli, wg_reading *reading, void *argument);
bool wg_each_world(wg_cli *cli, wg_visit *visit, void *argument);
/* The same for one named stream; "-" is stdin. */
bool wg_each_world_of(wg_cli *cli, const char *path, wg_visit *visit, void *argument);

/* Output. Files are written beside their targets, and take their places only when complete:
 * a file per world when the next one opens, and otherwise when the command has succeeded. */

enum {
    WG_OUTPUT_BINARY = 1, /* refused on a terminal */
    WG_OUTPUT_SINGLE = 2  /* the format holds one world, so a second for this file is an error */
};

/* The sink for a world's output: stdout, or -o with {seed} and the like filled in. `world` may be
 * NULL. The sink is valid until the next call, and needs no closing. */
wg_sink *wg_open_output(wg_cli *cli, const wg_world *world, unsigned flags);
/* Puts the open file in place now, so that it stands even if the command then fails. */
bool wg_finish_output(wg_cli *cli);
bool wg_output_is_terminal(const wg_cli *cli);
/* The extension of -o, without its dot; empty if there is none. */
const char *wg_output_extension(const wg_cli *cli);
const char *wg_extension(const char *path);
/* Puts whole files into the folder at `path`, making it as needed. `path` is borrowed. */
wg_folder wg_folder_at(const char *path);
/* Writes a world in the form that -t, -b or the extension asks for, or else in `form`. */
bool wg_emit_world(wg_cli *cli, const wg_world *world, wg_stream_form form, bool more);

#endif
