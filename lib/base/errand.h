/* Work that another thread gets on with, a step at a time, while the caller does something else.
 * The caller takes any steps that are left, so the result is the same with no thread to spare. */
#ifndef WG_BASE_ERRAND_H
#define WG_BASE_ERRAND_H

#include "base/context.h"

#include <stdatomic.h>

/* Takes a millisecond at most. Its scratch memory lasts no longer than it does. */
typedef bool wg_errand_step(wg_context *worker, void *argument, bool *finished);

typedef struct wg_errand {
    wg_errand_step *step;
    void *argument;
    bool finished;

    wg_context runner;
    void *started;
    atomic_bool recalled;
} wg_errand;

/* Lends the errand one of the context's threads, if it has two. */
void wg_errand_start(wg_context *context, wg_errand *errand);
/* Takes the thread back, as must be done before the argument is touched or freed, even after a
 * failure. False if a step failed. */
bool wg_errand_recall(wg_context *context, wg_errand *errand);
/* Recalls it, and takes the rest of its steps. */
bool wg_errand_finish(wg_context *context, wg_errand *errand);

#endif
