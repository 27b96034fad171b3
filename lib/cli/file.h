/* A file that is either written whole or left as it was. */
#ifndef WG_CLI_FILE_H
#define WG_CLI_FILE_H

#include "base/context.h"

#include <limits.h>

typedef struct wg_file {
    int descriptor;           /* -1 when closed */
    char path[PATH_MAX];      /* as the user gave it */
    char target[PATH_MAX];    /* with links followed */
    char temporary[PATH_MAX]; /* empty for a pipe or device, which is written directly */
} wg_file;

/* Makes a signal remove unfinished files, and a closed pipe or a size limit an error. */
void wg_files_guard(void);

/* "-" is stdout. */
bool wg_file_open(wg_context *context, const char *path, wg_file *file);
/* A wg_drain. */
bool wg_file_write(wg_context *context, void *file, const void *bytes, size_t size);
/* Puts the file in place, unless the context has failed. Does nothing if it is closed. */
bool wg_file_close(wg_context *context, wg_file *file);

/* Makes the folders that lead to a file. */
bool wg_make_parents(wg_context *context, const char *path);
/* After a failed read or write: whether it was only interrupted, or would have blocked. */
bool wg_wait_to_retry(int descriptor);

#endif
