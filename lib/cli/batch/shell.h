/* Scripts, run by the system's shell. */
#ifndef WG_CLI_BATCH_SHELL_H
#define WG_CLI_BATCH_SHELL_H

#include "base/context.h"

typedef struct wg_shell {
    int64_t process;
    bool ended;
    int status, signal; /* how it ended; both are 0 for success */
} wg_shell;

/* Starts `sh -c SCRIPT sh ARGUMENT` with no input, and its output and errors in those files. */
bool wg_shell_start(wg_context *context, const char *script, const char *argument,
                    const char *output, const char *errors, wg_shell *shell);
/* Sets `ended` if it has. With `wait`, it has. */
bool wg_shell_check(wg_context *context, wg_shell *shell, bool wait);

#endif
