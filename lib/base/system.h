/* What differs between operating systems, below the command line. One file in base/system/
 * defines it all: posix.c, windows.c, or plain.c, which needs only standard C and has no threads.
 */
#ifndef WG_BASE_SYSTEM_H
#define WG_BASE_SYSTEM_H

#include "base/context.h"

#include <stdio.h>

/* Blocks of this size and more are mapped straight from the system, in huge pages, whose first
 * touch is mostly many times faster. SIZE_MAX where there are none. */
extern const size_t wg_least_mapped_bytes;
/* As realloc, but a new block is zeroed, and 0 bytes frees one. What follows a `head` of at
 * most 64 bytes starts a line of the cache. */
void *wg_map_block(void *old, size_t old_bytes, size_t bytes, size_t head);
/* How many processors this process may use. */
int wg_processor_count(void);
/* Bits that differ from call to call and between processes. */
uint64_t wg_chance_bits(void);

/* A thread that sleeps until it is given a task. */
typedef struct wg_thread wg_thread;
/* NULL, with no error, if none can be had. `pool` holds its memory. */
wg_thread *wg_thread_start(const wg_context *context, wg_pool *pool);
void wg_thread_give(wg_thread *thread, void (*task)(void *argument), void *argument);
/* Returns once the task has ended, or takes it back if it has not begun. */
void wg_thread_wait(wg_thread *thread);
void wg_thread_stop(wg_thread *thread);
/* Lets another thread run. */
void wg_give_way(void);

/* Gives the path, which may be NULL, with the system's own separators made slashes. */
char *wg_use_slashes(char *path);
bool wg_is_rooted(const char *path);

/* For the default file reader. Paths are UTF-8. As fopen(path, "rb"). */
FILE *wg_open_to_read(const char *path);
/* As `locate` of wg_files. */
const char *wg_locate_on_disk(wg_context *context, void *user, const char *path);

#endif
