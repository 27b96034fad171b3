/* Paths and folders. */
#ifndef WG_CLI_PATHS_H
#define WG_CLI_PATHS_H

#include "cli/system.h"

/* Whether a path of this length, as snprintf() gives it, is whole. If not, sets errno. */
bool wg_path_fits(int length);
/* Fails with errno's reason. */
bool wg_cannot_write(wg_context *context, const char *path);
/* Makes the folders that lead to a file. */
bool wg_make_parents(wg_context *context, const char *path);
/* The path, from the root; in scratch memory. Links stay as they are. */
const char *wg_full_path(wg_context *context, const char *path);

/* Scratch memory from a visit outlasts it. */
typedef bool wg_name_visit(wg_context *context, const char *name, void *argument);
/* Each name in a folder but . and .., in no order. A folder that is not there is empty. */
bool wg_each_name(wg_context *context, const char *folder, wg_name_visit *visit, void *argument);

#endif
