/* What the tools need of the operating system, beyond open, read, write and close.
 * A function without a context gives false or -1, with errno set. */
#ifndef WG_CLI_SYSTEM_H
#define WG_CLI_SYSTEM_H

#include "base/context.h"

typedef enum wg_entry_kind { WG_NO_ENTRY, WG_PLAIN_FILE, WG_OTHER_ENTRY } wg_entry_kind;

/* A link is not followed. */
wg_entry_kind wg_entry_at(const char *path);
/* When a plain file last changed in any way, in nanoseconds; -1 if there is none. */
int64_t wg_change_time(const char *path);
/* The path, from the root; in scratch memory. Links stay as they are. */
const char *wg_full_path(wg_context *context, const char *path);
bool wg_make_folder(const char *path);

/* Scratch memory from a visit outlasts it. */
typedef bool wg_name_visit(wg_context *context, const char *name, void *argument);
/* Each name in a folder but . and .., in no order. A folder that is not there is empty. */
bool wg_each_name(wg_context *context, const char *folder, wg_name_visit *visit, void *argument);

/* A new file in the folder that vanishes with this process unless it is given a name. Not every
 * file system has them. */
int wg_open_unnamed(const char *folder);
bool wg_give_name(int descriptor, const char *path);
/* Waits until the file's bytes are on the disk. */
bool wg_sync(int descriptor);
bool wg_sync_path(const char *path);
/* Renames in one step, over any file that is there. */
bool wg_replace(const char *from, const char *to);

/* Makes the file, and locks it for as long as this process lasts, however that ends. errno is
 * EAGAIN if another process has it. The holder may remove the file. */
bool wg_lock(const char *path);

/* Has `clean` called before a signal ends the process, and makes a closed pipe or a size limit an
 * error of the write. `clean` runs in a signal handler. */
void wg_catch_endings(void (*clean)(void));
/* In between, a request to end waits. */
void wg_hold_endings(void);
void wg_release_endings(void);

/* Of the one that is stdout, in characters. */
bool wg_terminal_size(int *columns, int *rows);
void wg_sleep(int milliseconds);

#endif
