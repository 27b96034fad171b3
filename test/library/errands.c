/* In a large world, connect has one task run on beside all its others. However the host runs that,
 * the bytes are the same; and a failure on either thread is reported, and leaks nothing. */
#include "calls.h"

typedef enum manner { AT_ONCE, AT_FINISH, NEVER, DECLINED, MANNERS } manner;

typedef struct task {
    void (*work)(void *argument);
    void *argument;
} task;

static void *start_task(void *user, void (*work)(void *argument), void *argument)
{
    manner own = *(const manner *)user;
    task *started = own == DECLINED ? NULL : malloc(sizeof *started);
    if (started)
        *started = (task){work, argument};
    if (own == AT_ONCE)
        work(argument);
    return started;
}

static void finish_task(void *user, void *started)
{
    const task *late = started;
    if (*(const manner *)user == AT_FINISH)
        late->work(late->argument);
    free(started);
}

typedef struct faults {
    wgen_status due;
    _Atomic long countdown, live_blocks;
} faults;

static bool fails_here(faults *run, wgen_status due)
{
    return run->due == due && run->countdown-- == 0;
}

static void *resize(void *user, void *memory, size_t size)
{
    faults *run = user;
    if (size == 0) {
        run->live_blocks -= memory != NULL;
        free(memory);
        return NULL;
    }
    if (fails_here(run, WGEN_NO_MEMORY))
        return NULL;
    run->live_blocks += memory == NULL;
    return realloc(memory, size);
}

static int progress(void *user, const char *activity, uint64_t done, uint64_t total)
{
    (void)activity, (void)done, (void)total;
    return fails_here(user, WGEN_CANCELLED);
}

static wgen_status call_with(const wgen_host *host, const call *asked, uint64_t *digest)
{
    wgen_context *context = wgen_open(host);
    wgen_status status = context ? make_call(context, asked, digest) : WGEN_NO_MEMORY;
    wgen_close(context);
    return status;
}

static void stop_in_turn(const call *asked, uint64_t wanted, wgen_status due)
{
    long stopped = 0;
    for (long point = 0;; point++) {
        faults run = {due, point};
        uint64_t digest = 0;
        wgen_status status =
            call_with(&(wgen_host){&run, resize, 2, .progress = progress}, asked, &digest);
        EXPECT(status == WGEN_OK ? digest == wanted : status == due);
        EXPECT(run.live_blocks == 0);
        stopped += status == due;
        if (run.countdown >= 0)
            break;
    }
    EXPECT(stopped > 10);
}

int main(void)
{
    static const char *const options[] = {"seed", "7", "count", "10000", NULL};
    wgen_context *context = wgen_open(&(wgen_host){.threads = 1});
    wgen_world *nodes = NULL, *pruned = NULL;
    uint64_t wanted = 0, digest = 0;
    EXPECT(context && wgen_run(context, "nodes", options, NULL, &nodes) == WGEN_OK);
    EXPECT(wgen_run(context, "prune", NULL, nodes, &pruned) == WGEN_OK);
    call connect = {RUN, "connect", NULL, pruned};
    EXPECT(make_call(context, &connect, &wanted) == WGEN_OK);
    for (manner own = AT_ONCE; own < MANNERS; own++) {
        wgen_host host = {&own, NULL, 3, start_task, finish_task};
        EXPECT(call_with(&host, &connect, &digest) == WGEN_OK && digest == wanted);
    }
    stop_in_turn(&connect, wanted, WGEN_NO_MEMORY);
    stop_in_turn(&connect, wanted, WGEN_CANCELLED);
    wgen_release(nodes);
    wgen_release(pruned);
    wgen_close(context);
    return 0;
}
