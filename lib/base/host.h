/* All that the library takes from the program around it: memory, threads, files and an ear.
 * Zeroed, it is libc's memory, one thread, no files and silence. */
#ifndef WG_BASE_HOST_H
#define WG_BASE_HOST_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct wg_context;
struct wg_source;

/* As realloc, but a size of 0 frees. */
typedef struct wg_allocator {
    void *(*resize)(void *user, void *memory, size_t size);
    void *user;
} wg_allocator;

/* `start` has the task run on another thread, and gives what `finish` waits for, or NULL to
 * decline. The task may be run late, even by `finish`, or left out: the caller does its share. */
typedef struct wg_tasks {
    void *(*start)(void *user, void (*task)(void *argument), void *argument);
    void (*finish)(void *user, void *started);
    void *user;
} wg_tasks;

typedef struct wg_files {
    /* Fills in the bytes, in scratch memory and followed by a zero, and may rename the source. */
    bool (*read)(struct wg_context *context, void *user, struct wg_source *source);
    /* The absolute path of a file or folder, in scratch memory; NULL, with no error, if absent. */
    const char *(*locate)(struct wg_context *context, void *user, const char *path);
    void *user;
} wg_files;

typedef struct wg_observer {
    void (*tell)(void *user, bool warning, const char *message); /* from any thread */
    /* From the caller's thread alone. False cancels. */
    bool (*progress)(void *user, const char *activity, uint64_t done, uint64_t total);
    void *user;
} wg_observer;

typedef struct wg_host {
    wg_allocator allocator;
    wg_tasks tasks;
    wg_files files;
    wg_observer observer;
    _Atomic bool *cancelled; /* tells the other threads; NULL if the host never cancels */
    struct wg_shelf *shelf;  /* or NULL */
} wg_host;

#endif
