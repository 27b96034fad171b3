/* What the tools need of the operating system, beyond open, read, write and close. One file in
 * cli/system/ defines it all. Paths are UTF-8. A function without a context gives false or -1, with
 * errno set. */
#ifndef WG_CLI_SYSTEM_H
#define WG_CLI_SYSTEM_H

#include "base/memory.h"

enum { WG_PATH_SIZE = 4096 };

typedef enum wg_entry_kind { WG_NO_ENTRY, WG_PLAIN_FILE, WG_OTHER_ENTRY } wg_entry_kind;

/* A link is not followed. */
wg_entry_kind wg_entry_at(const char *path);
/* Whether it stands for a stream, as /dev/stdin does, whatever that leads to. */
bool wg_names_device(const char *path);
/* Fails unless it is a symbolic link. `target` starts zeroed. */
bool wg_read_link(const char *path, char target[WG_PATH_SIZE]);
/* When a plain file last changed in any way, in nanoseconds; -1 if there is none. */
int64_t wg_change_time(const char *path);
bool wg_make_folder(const char *path);

typedef WG_ARRAY(char *) wg_path_list;
/* Adds an operand to the list. Where the shell leaves * and ? to programs, adds the files that it
 * matches instead, in the order of their bytes. */
bool wg_expand_operand(wg_context *context, char *operand, wg_path_list *paths);

/* To write; errno is EEXIST if there is one. It may be removed while it is open. */
int wg_open_new(const char *path);
void wg_set_permissions(int descriptor, unsigned mode);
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

/* Has the handler called for a signal that asks the process to end, and makes a closed pipe or a
 * size limit an error of the write. */
void wg_catch_signals(void (*handler)(int signal_number));

/* Makes stdin and stdout pass bytes as they are, and readies the heap for a short life. */
void wg_ready_process(void);
/* A larger pipe lets this tool and the next copy at the same time. */
void wg_widen_pipe(int descriptor);
/* Whether that is why the last write to it failed. */
bool wg_reader_has_gone(int descriptor);
bool wg_is_terminal(int descriptor);
/* Of the one that is stdout, in characters. */
bool wg_terminal_size(int *columns, int *rows);

void wg_sleep(int milliseconds);
/* On a clock that never goes back. */
double wg_seconds(void);

#endif
