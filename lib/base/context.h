/* The context of a call: its error, its scratch memory and what it may use of the machine.
 *
 * A function that can fail takes a context first, and returns false or NULL with the message
 * set. The first message stands, so a run of calls may be checked once, with wg_failed().
 * A context belongs to one thread; wg_parallel() gives each worker its own. */
#ifndef WG_BASE_CONTEXT_H
#define WG_BASE_CONTEXT_H

#include "base/host.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#if defined(__MINGW32__) && !defined(__clang__)
#define WG_PRINTF(text, first) __attribute__((format(gnu_printf, text, first)))
#else
#define WG_PRINTF(text, first) __attribute__((format(printf, text, first)))
#endif
#define WG_COUNT(array) (sizeof(array) / sizeof((array)[0]))
#define WG_MIN(a, b) ((a) < (b) ? (a) : (b))
#define WG_MAX(a, b) ((a) > (b) ? (a) : (b))
#define WG_CLAMP(value, low, high) WG_MIN(WG_MAX(value, low), high)
#define WG_NONE UINT32_MAX /* no row, node or cell */

enum { WG_MESSAGE_SIZE = 512, WG_MAX_JOBS = 1024 };

/* Up to WG_BROKEN, these are the statuses of wgen.h. */
typedef enum wg_status {
    WG_OK,
    WG_USAGE,     /* an option is unknown, out of range or at odds with another */
    WG_BAD_INPUT, /* a file or a world is damaged, or is not what the stage works on */
    WG_UNMET,     /* the input is sound, but what was asked cannot be made of it */
    WG_LIMIT,     /* the work is past a stated limit */
    WG_NO_MEMORY, /* an allocation failed */
    WG_CANCELLED, /* the host asked to stop */
    WG_IO,        /* a file could not be read or written */
    WG_BROKEN,    /* a guarantee does not hold */
    WG_CLOSED     /* the reader of our output has gone */
} wg_status;

typedef enum wg_isa { WG_ISA_BASE, WG_ISA_AVX2, WG_ISA_AVX512 } wg_isa;

/* Allocations that are freed together. Zeroed, it is empty. */
typedef struct wg_pool {
    struct wg_block *newest;
    uint64_t serial;
    wg_allocator allocator; /* that of the context which first used it */
} wg_pool;

typedef struct wg_context {
    wg_status status;
    char message[WG_MESSAGE_SIZE];
    wg_pool scratch;
    int jobs;
    wg_isa isa;
    wg_host host;
} wg_context;

/* A context with one thread, the widest vectors, libc's memory and no files. */
wg_context wg_context_open(void);
/* A context with the parent's vectors and host, and one thread. */
wg_context wg_context_child(const wg_context *parent);
/* Frees the scratch memory. */
void wg_context_close(wg_context *context);

void wg_set_error(wg_context *context, wg_status status, const char *format, ...) WG_PRINTF(3, 4);
/* Puts "PREFIX: " before the message, as for a file and line. */
void wg_prefix_error(wg_context *context, const char *format, ...) WG_PRINTF(2, 3);
/* Fails as a child context has failed, and gives false. */
bool wg_pass_error(wg_context *context, const wg_context *child);
/* Forgets the error in order to try another way, unless wg_must_stop(). */
void wg_clear_error(wg_context *context);

/* `return wg_fail(context, "the cause; what to do");` is for bad input. Messages name an option
 * as --name and a stage as wgen-name, which lib/api rewords for callers with no command line. */
#define wg_fail(context, ...) (wg_set_error(context, WG_BAD_INPUT, __VA_ARGS__), false)
#define wg_fail_usage(context, ...) (wg_set_error(context, WG_USAGE, __VA_ARGS__), false)
#define wg_fail_unmet(context, ...) (wg_set_error(context, WG_UNMET, __VA_ARGS__), false)
#define wg_fail_limit(context, ...) (wg_set_error(context, WG_LIMIT, __VA_ARGS__), false)
#define wg_fail_io(context, ...) (wg_set_error(context, WG_IO, __VA_ARGS__), false)
#define wg_fail_memory(context) (wg_set_error(context, WG_NO_MEMORY, "out of memory"), false)

static inline bool wg_failed(const wg_context *context)
{
    return context->status != WG_OK;
}

/* Whether the error is one after which trying something else is no use. */
static inline bool wg_must_stop(const wg_context *context)
{
    return context->status == WG_NO_MEMORY || context->status == WG_CANCELLED;
}

void wg_warn(const wg_context *context, const char *format, ...) WG_PRINTF(2, 3);
/* What the user needs to know of a result, such as the scale to give an engine. */
void wg_note(const wg_context *context, const char *format, ...) WG_PRINTF(2, 3);

/* Fails if the host has cancelled. `activity` may be NULL; `total` is 0 if unknown. wg_parallel()
 * and large allocations call it; any other loop that can run for 20 ms must. */
bool wg_progress(wg_context *context, const char *activity, uint64_t done, uint64_t total);

/* The same for a tight loop, whose steps take less than a microsecond or so. */
static inline bool wg_keep_going(wg_context *context, size_t step)
{
    enum { STEPS_BETWEEN_POLLS = 1 << 13 };
    return (step + 1) % STEPS_BETWEEN_POLLS != 0 || wg_progress(context, NULL, 0, 0);
}

#endif
