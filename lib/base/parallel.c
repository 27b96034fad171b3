#include "base/parallel.h"

#include "base/arithmetic.h"

#include "base/memory.h"

#include <stdatomic.h>

typedef struct shared_work {
    wg_task *task;
    void *argument;
    size_t count, grain, chunks;
    atomic_size_t next_chunk;
} shared_work;

typedef struct worker {
    shared_work *work;
    wg_context context;
    size_t failed_chunk;
    void *started;
} worker;

static void take_chunks(worker *self)
{
    shared_work *work = self->work;
    for (size_t chunk; (chunk = atomic_fetch_add(&work->next_chunk, 1)) < work->chunks;) {
        size_t begin = chunk * work->grain;
        size_t end = begin + WG_MIN(work->grain, work->count - begin);
        bool done = wg_progress(&self->context, NULL, 0, 0) &&
                    work->task(&self->context, work->argument, begin, end);
        wg_context_close(&self->context);
        if (!done || wg_failed(&self->context)) {
            self->failed_chunk = chunk;
            atomic_store(&work->next_chunk, work->chunks);
            break;
        }
    }
}

/* A host's thread may round another way, or flush small numbers to zero. */
static void help(void *argument)
{
    wg_arithmetic theirs = wg_standard_arithmetic();
    take_chunks(argument);
    wg_restore_arithmetic(&theirs);
}

bool wg_parallel(wg_context *context, size_t count, size_t grain, wg_task *task, void *argument)
{
    const wg_tasks *tasks = &context->host.tasks;
    grain = WG_MAX(grain, 1);
    shared_work work = {task, argument, count, grain, count / grain + (count % grain != 0), 0};
    size_t wanted = tasks->start ? WG_MAX(WG_MIN((size_t)context->jobs, work.chunks), 1) : 1;
    worker *workers = WG_NEW(context, worker, wanted);
    if (!workers)
        return false;
    for (size_t i = 0; i < wanted; i++)
        workers[i] = (worker){&work, wg_context_child(context), SIZE_MAX};
    if (work.chunks == 1)
        workers[0].context.jobs = context->jobs;

    for (size_t i = 1; i < wanted; i++) {
        workers[i].context.host.observer.progress = NULL;
        workers[i].started = tasks->start(tasks->user, help, &workers[i]);
    }
    take_chunks(&workers[0]);
    const worker *first = &workers[0];
    for (size_t i = 1; i < wanted; i++) {
        if (workers[i].started)
            tasks->finish(tasks->user, workers[i].started);
        if (workers[i].failed_chunk < first->failed_chunk)
            first = &workers[i];
    }
    bool done = first->failed_chunk == SIZE_MAX || wg_pass_error(context, &first->context);
    wg_release(context, workers);
    return done;
}
