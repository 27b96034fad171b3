/* What the files of lib/cli share. */
#ifndef WG_CLI_INSIDE_H
#define WG_CLI_INSIDE_H

#include "cli/cli.h"

/* A common option, which is a field of wg_cli, and the bit of `takes` that offers it (0: all). */
typedef struct wg_common_option {
    unsigned takes;
    wg_option option;
} wg_common_option;
extern const wg_common_option wg_common_options[];

static inline bool wg_offers(const wg_command *command, const wg_common_option *common)
{
    return !common->takes || command->takes & common->takes;
}

bool wg_parse_arguments(wg_cli *cli, int argc, char **argv);

/* `commands` is NULL unless the command only picks among others. */
void wg_put_help(wg_sink *sink, const wg_command *command, const wg_command *const *commands);
void wg_put_completion(wg_sink *sink, const wg_command *tool, const wg_command *const *commands);
/* A command's own word: "json" of "wgen-export json". */
const char *wg_command_word(const wg_command *command);

/* New planets are binary, and the rest text. */
static inline wg_stream_form wg_new_world_form(const wg_world *world)
{
    return world->space.kind == WG_CUBE ? WG_BINARY : WG_TEXT;
}

bool wg_seed_range(wg_cli *cli, int64_t *first, int64_t *last);

/* The files of a command line: those on disk, and stdin as "-". */
extern const wg_files wg_command_files;
/* Fails if the path is stdin, and that is a terminal. */
bool wg_refuse_terminal(const wg_cli *cli, const char *path);
bool wg_stdin_is_pipe(void);

bool wg_outputs_open(wg_cli *cli);
/* Puts the last file in place if the command has succeeded, and otherwise removes it. */
void wg_outputs_close(wg_cli *cli);

/* Warnings, progress and errors on stderr. */
bool wg_report_open(wg_cli *cli);
/* Prints the context's error, if any, and gives the exit status. */
int wg_report_close(wg_cli *cli);

#endif
