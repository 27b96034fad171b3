/* A file that is either written whole or left as it was. */
#ifndef WG_CLI_FILE_H
#define WG_CLI_FILE_H

#include "cli/system.h"

typedef struct wg_file {
    int descriptor;               /* -1 when closed */
    char path[WG_PATH_SIZE];      /* as the user gave it */
    char target[WG_PATH_SIZE];    /* with links followed; empty if it is written directly */
    char temporary[WG_PATH_SIZE]; /* its name until it is whole, if it has one */
} wg_file;

/* Makes a signal remove unfinished files, and a closed pipe or a size limit an error. */
void wg_files_guard(void);
/* Has the signal handler call this too; NULL for nothing. */
void wg_files_guard_also(void (*clean)(void));

/* "-" is stdout. */
bool wg_file_open(wg_context *context, const char *path, wg_file *file);
/* A wg_drain. */
bool wg_file_write(wg_context *context, void *file, const void *bytes, size_t size);
/* Puts the file in place, unless the context has failed. Does nothing if it is closed. */
bool wg_file_close(wg_context *context, wg_file *file);
/* All three at once. */
bool wg_file_put(wg_context *context, const char *path, const void *bytes, size_t size);
/* In one write, so that several processes may share the file. */
bool wg_file_append(wg_context *context, const char *path, const void *bytes, size_t size);
/* The wg_digest of a file of any size. */
bool wg_file_digest(wg_context *context, const char *path, uint64_t *value);

/* The variable by which wgen-batch learns what its pipeline's tools read. */
#define WG_INPUT_LOG "WGEN_INPUT_LOG"
/* Call it for each file that is opened to be read. If that is a plain file, it adds a line of its
 * wg_change_time() and its full path to `log`, or with NULL to the one that the variable names. */
bool wg_log_input(wg_context *context, const char *log, const char *path);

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

/* After a failed read or write: whether it was only interrupted, or would have blocked. */
bool wg_wait_to_retry(void);

#endif
