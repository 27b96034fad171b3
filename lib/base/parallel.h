/* Work shared among threads. */
#ifndef WG_BASE_PARALLEL_H
#define WG_BASE_PARALLEL_H

#include "base/context.h"

/* Does items begin to end - 1. Scratch memory from `worker` is freed when it returns. */
typedef bool wg_task(wg_context *worker, void *argument, size_t begin, size_t end);

/* Runs `task` over 0 to count - 1, in chunks of `grain` items. The chunks are the same for any
 * number of threads, so begin / grain can index partial results for a sum in fixed order. They
 * start in rising order, and the first that fails gives the error. The caller does the share of
 * any thread that cannot start. */
bool wg_parallel(wg_context *context, size_t count, size_t grain, wg_task *task, void *argument);

/* Gives the context `jobs` threads of its own, or one for each processor if that is 0. They start
 * when first needed, and sleep between tasks. */
bool wg_threads_open(wg_context *context, int jobs);
/* Stops them, if there are any. */
void wg_threads_close(wg_context *context);

#endif
