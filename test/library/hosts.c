/* Whatever a host does, each call gives the same bytes: with its own tasks, with other contexts at
 * work on the same input, with another rounding mode, and in the locale that it was started in. */
#include "calls.h"

#include <fenv.h>
#include <locale.h>
#include <pthread.h>

enum { THREADS = 3 };

typedef struct task {
    pthread_t thread;
    void (*work)(void *argument);
    void *argument;
} task;

static _Atomic long tasks_started, tasks_finished;

static void *run_task(void *started)
{
    const task *mine = started;
    mine->work(mine->argument);
    return NULL;
}

static void *start_task(void *user, void (*work)(void *argument), void *argument)
{
    task *started = malloc(sizeof *started);
    (void)user;
    EXPECT(started);
    *started = (task){.work = work, .argument = argument};
    EXPECT(pthread_create(&started->thread, NULL, run_task, started) == 0);
    tasks_started++;
    return started;
}

static void finish_task(void *user, void *started)
{
    (void)user;
    EXPECT(pthread_join(((task *)started)->thread, NULL) == 0);
    free(started);
    tasks_finished++;
}

typedef struct guest {
    wgen_host host;
    int rounding;
    const call *asked;
    uint64_t wanted;
} guest;

static void call_as_guest(void *argument)
{
    const guest *mine = argument;
    uint64_t digest = 0;
    EXPECT(fesetround(mine->rounding) == 0);
    wgen_context *context = wgen_open(&mine->host);
    EXPECT(context && make_call(context, mine->asked, &digest) == WGEN_OK);
    EXPECT(digest == mine->wanted && fegetround() == mine->rounding);
    wgen_close(context);
}

static void call_from_several(const call *asked, uint64_t wanted)
{
    guest guests[] = {{{.threads = 1, .read_file = read_kept}, FE_DOWNWARD, asked, wanted},
                      {{.threads = THREADS, .read_file = read_kept}, FE_UPWARD, asked, wanted},
                      {{NULL, NULL, THREADS, start_task, finish_task, NULL, read_kept},
                       FE_TOWARDZERO,
                       asked,
                       wanted}};
    void *started[sizeof guests / sizeof *guests];
    for (size_t i = 0; i < sizeof guests / sizeof *guests; i++)
        started[i] = start_task(NULL, call_as_guest, &guests[i]);
    for (size_t i = 0; i < sizeof guests / sizeof *guests; i++)
        finish_task(NULL, started[i]);
    EXPECT(setlocale(LC_ALL, ""));
    call_as_guest(&(guest){{.read_file = read_kept}, FE_TONEAREST, asked, wanted});
    EXPECT(setlocale(LC_ALL, "C"));
}

/* Small worlds need no second thread, so this one is larger. */
static void expect_hosts_tasks_to_run(void)
{
    static const char *const options[] = {"seed", "7", "size", "64", NULL};
    call planet = {RUN, "sphere", options};
    guest own = {{NULL, NULL, THREADS, start_task, finish_task}, FE_UPWARD, &planet};
    wgen_context *context = wgen_open(NULL);
    EXPECT(context && make_call(context, &planet, &own.wanted) == WGEN_OK);
    wgen_close(context);
    call_as_guest(&own);
    EXPECT(tasks_started > 0 && fesetround(FE_TONEAREST) == 0);
}

int main(void)
{
    expect_hosts_tasks_to_run();
    each_call(call_from_several);
    EXPECT(tasks_finished == tasks_started);
    return 0;
}
