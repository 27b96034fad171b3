#include "base/errand.h"

#include "base/arithmetic.h"
#include "base/memory.h"

static bool take_step(wg_context *context, wg_errand *errand)
{
    wg_scope scope = wg_scope_open(context);
    bool done = errand->step(context, errand->argument, &errand->finished);
    wg_scope_close(context, scope);
    return done;
}

static void run_errand(void *argument)
{
    wg_errand *errand = argument;
    wg_arithmetic theirs = wg_standard_arithmetic();
    while (!errand->finished && !errand->recalled && take_step(&errand->runner, errand))
        continue;
    wg_restore_arithmetic(&theirs);
}

void wg_errand_start(wg_context *context, wg_errand *errand)
{
    const wg_tasks *tasks = &context->host.tasks;
    if (context->jobs < 2 || !tasks->start)
        return;
    errand->runner = wg_context_child(context);
    errand->runner.host.observer.progress = NULL;
    errand->recalled = false;
    errand->started = tasks->start(tasks->user, run_errand, errand);
    context->jobs -= errand->started != NULL;
}

bool wg_errand_recall(wg_context *context, wg_errand *errand)
{
    if (!errand->started)
        return true;
    errand->recalled = true;
    context->host.tasks.finish(context->host.tasks.user, errand->started);
    errand->started = NULL;
    context->jobs++;
    return !wg_failed(&errand->runner) || wg_pass_error(context, &errand->runner);
}

bool wg_errand_finish(wg_context *context, wg_errand *errand)
{
    bool going = wg_errand_recall(context, errand);
    while (going && !errand->finished)
        going = wg_progress(context, NULL, 0, 0) && take_step(context, errand);
    return going;
}
