/* How wgen-batch learns which files its pipeline's tools read. */
#ifndef WG_CLI_INPUT_LOG_H
#define WG_CLI_INPUT_LOG_H

#include "base/context.h"

/* The environment variable that names the log. */
#define WG_INPUT_LOG "WGEN_INPUT_LOG"
/* Call it for each file that is opened to be read. If that is a plain file, it adds a line of its
 * wg_change_time() and its full path to `log`, or with NULL to the one that the variable names. */
bool wg_log_input(wg_context *context, const char *log, const char *path);

#endif
