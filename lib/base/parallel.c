#include "base/parallel.h"

#include "base/memory.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <unistd.h>

enum { STACK_BYTES = 4 << 20 };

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
    pthread_t thread;
} worker;

static void *take_chunks(void *argument)
{
    worker *self = argument;
    shared_work *work = self->work;
    self->failed_chunk = SIZE_MAX;
    for (size_t chunk; (chunk = atomic_fetch_add(&work->next_chunk, 1)) < work->chunks;) {
        size_t begin = chunk * work->grain;
        size_t end = begin + WG_MIN(work->grain, work->count - begin);
        bool done = work->task(&self->context, work->argument, begin, end);
        wg_context_close(&self->context);
        if (!done || wg_failed(&self->context)) {
            self->failed_chunk = chunk;
            atomic_store(&work->next_chunk, work->chunks);
            break;
        }
    }
    return NULL;
}

/* Starts workers from 1 up, and gives how many there then are, with the caller. */
static size_t start_threads(worker *workers, size_t wanted)
{
    pthread_attr_t attributes;
    if (wanted < 2 || pthread_attr_init(&attributes) != 0)
        return 1;
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    size_t count = 1;
    while (count < wanted &&
           pthread_create(&workers[count].thread, &attributes, take_chunks, &workers[count]) == 0)
        count++;
    pthread_attr_destroy(&attributes);
    return count;
}

bool wg_parallel(wg_context *context, size_t count, size_t grain, wg_task *task, void *argument)
{
    grain = WG_MAX(grain, 1);
    shared_work work = {task, argument, count, grain, count / grain + (count % grain != 0), 0};
    size_t wanted = WG_MAX(WG_MIN((size_t)context->jobs, work.chunks), 1);
    worker *workers = WG_NEW(context, worker, wanted);
    if (!workers)
        return false;
    for (size_t i = 0; i < wanted; i++)
        workers[i] = (worker){.work = &work, .context = wg_context_child(context)};
    if (work.chunks == 1)
        workers[0].context.jobs = context->jobs;

    size_t running = start_threads(workers, wanted);
    take_chunks(&workers[0]);
    const worker *first = &workers[0];
    for (size_t i = 1; i < running; i++) {
        pthread_join(workers[i].thread, NULL);
        if (workers[i].failed_chunk < first->failed_chunk)
            first = &workers[i];
    }
    bool done = first->failed_chunk == SIZE_MAX;
    context->exhausted |= first->context.exhausted;
    if (!done)
        wg_set_error(context, first->context.status, "%s", first->context.message);
    wg_release(context, workers);
    return done;
}

int wg_processor_count(void)
{
#ifdef __linux__
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
        return CPU_COUNT(&allowed);
#endif
    long online = sysconf(_SC_NPROCESSORS_ONLN);
    return (int)WG_MAX(online, 1);
}
