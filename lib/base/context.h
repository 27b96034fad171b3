/* The context of a call: its error, its scratch memory and what it may use of the machine.
 *
 * A function that can fail takes a context first, and returns false or NULL with the message
 * set. The first message stands, so a run of calls may be checked once, with wg_failed().
 * A context belongs to one thread; wg_parallel() gives each worker its own. */
#ifndef WG_BASE_CONTEXT_H
#define WG_BASE_CONTEXT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define WG_PRINTF(text, first) __attribute__((format(printf, text, first)))
#define WG_COUNT(array) (sizeof(array) / sizeof((array)[0]))
#define WG_MIN(a, b) ((a) < (b) ? (a) : (b))
#define WG_MAX(a, b) ((a) > (b) ? (a) : (b))
#define WG_CLAMP(value, low, high) WG_MIN(WG_MAX(value, low), high)
#define WG_NONE UINT32_MAX /* no row, node or cell */

enum { WG_MESSAGE_SIZE = 512, WG_MAX_JOBS = 1024 };

typedef enum wg_status {
    WG_OK,
    WG_FAILED, /* bad input, an unmet request or a failed write */
    WG_USAGE,  /* options that contradict each other */
    WG_BROKEN, /* a guarantee does not hold */
    WG_CLOSED  /* the reader of our output has gone */
} wg_status;

typedef enum wg_isa { WG_ISA_BASE, WG_ISA_AVX2, WG_ISA_AVX512 } wg_isa;

/* Allocations that are freed together. Zeroed, it is empty. */
typedef struct wg_pool {
    struct wg_block *newest;
    uint64_t serial;
} wg_pool;

/* Where warnings and progress go. Both may be called from any thread, and may be NULL. */
typedef struct wg_observer {
    void (*warn)(void *user, const char *message);
    void (*progress)(void *user, const char *activity, uint64_t done, uint64_t total);
    void *user;
} wg_observer;

typedef struct wg_context {
    wg_status status;
    char message[WG_MESSAGE_SIZE];
    bool exhausted; /* the error is that memory ran out, so trying something else is no use */
    wg_pool scratch;
    int jobs;
    wg_isa isa;
    wg_observer observer;
} wg_context;

/* A context with every processor and the widest vectors that WGEN_SIMD allows. */
wg_context wg_context_open(void);
/* A context for one thread, with the parent's vectors and observer. */
wg_context wg_context_child(const wg_context *parent);
/* Frees the scratch memory. */
void wg_context_close(wg_context *context);

void wg_set_error(wg_context *context, wg_status status, const char *format, ...) WG_PRINTF(3, 4);
/* Puts "PREFIX: " before the message, as for a file and line. */
void wg_prefix_error(wg_context *context, const char *format, ...) WG_PRINTF(2, 3);
void wg_clear_error(wg_context *context);

/* `return wg_fail(context, "the cause; what to do");` */
#define wg_fail(context, ...) (wg_set_error(context, WG_FAILED, __VA_ARGS__), false)
#define wg_fail_usage(context, ...) (wg_set_error(context, WG_USAGE, __VA_ARGS__), false)

static inline bool wg_failed(const wg_context *context)
{
    return context->status != WG_OK;
}

void wg_warn(const wg_context *context, const char *format, ...) WG_PRINTF(2, 3);
void wg_progress(const wg_context *context, const char *activity, uint64_t done, uint64_t total);

#endif
