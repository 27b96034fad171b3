/* A file that is either written whole or left as it was. */
#ifndef WG_CLI_FILE_H
#define WG_CLI_FILE_H

#include "cli/paths.h"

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

/* After a failed read or write: whether it was only interrupted, or would have blocked. */
bool wg_wait_to_retry(void);

#endif
