/* A context's own threads, as a task runner. Only the context's thread starts and finishes tasks,
 * so nothing here needs a lock. The busy threads are a stack: a batch of tasks is finished whole
 * before the next starts, and before any errand that is older. */
#include "base/memory.h"
#include "base/parallel.h"
#include "base/system.h"

typedef struct crew {
    wg_context keeper; /* of the memory */
    size_t count, busy;
    wg_thread *threads[WG_MAX_JOBS];
} crew;

static void *start_task(void *user, void (*task)(void *argument), void *argument)
{
    crew *own = user;
    if (own->busy == own->count) {
        wg_thread *fresh =
            own->count < WG_MAX_JOBS ? wg_thread_start(&own->keeper, &own->keeper.scratch) : NULL;
        if (!fresh)
            return NULL;
        own->threads[own->count++] = fresh;
    }
    wg_thread_give(own->threads[own->busy], task, argument);
    return own->threads[own->busy++];
}

static void finish_task(void *user, void *thread)
{
    wg_thread_wait(thread);
    ((crew *)user)->busy--;
}

bool wg_threads_open(wg_context *context, int jobs)
{
    wg_context keeper = wg_context_child(context);
    crew *own = WG_NEW(&keeper, crew, 1);
    if (!own)
        return wg_pass_error(context, &keeper);
    own->keeper = keeper;
    context->host.tasks = (wg_tasks){start_task, finish_task, own};
    context->jobs = jobs > 0 ? jobs : wg_processor_count();
    return true;
}

void wg_threads_close(wg_context *context)
{
    if (context->host.tasks.start != start_task)
        return;
    crew *own = context->host.tasks.user;
    for (size_t i = 0; i < own->count; i++)
        wg_thread_stop(own->threads[i]);
    wg_pool memory = own->keeper.scratch;
    wg_pool_clear(&memory);
    context->host.tasks = (wg_tasks){0};
}
