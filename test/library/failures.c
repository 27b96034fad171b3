/* Every call is stopped at each allocation in turn, and at each report of progress. It must say so
 * or give the right result, leave its input as it was, and leak nothing. The process forks at each
 * such point and the child takes the failure, so the work before it is done only once. */
#include "calls.h"

#include <sys/wait.h>
#include <unistd.h>

/* A picture repeats itself for each row or tile, so ever fewer of its later points are tried. */
enum { WHOLE_RUN_OF_FORMAT = 100 };

typedef struct faults {
    wgen_status due; /* WGEN_OK in the parent */
    bool thinned;
    long points, live_blocks;
} faults;

static bool fails_here(faults *run, wgen_status due)
{
    if (run->due != WGEN_OK)
        return false;
    run->points++;
    if (run->thinned &&
        run->points % (1 + run->points / WHOLE_RUN_OF_FORMAT * run->points / WHOLE_RUN_OF_FORMAT) !=
            0)
        return false;
    pid_t child = fork();
    int status = 0;
    EXPECT(child >= 0);
    if (child == 0) {
        run->due = due;
        return true;
    }
    EXPECT(waitpid(child, &status, 0) == child && status == 0);
    return false;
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
    EXPECT(activity && (total == 0 || done <= total));
    return fails_here(user, WGEN_CANCELLED);
}

static void stop_everywhere(const call *asked, uint64_t wanted)
{
    uint64_t before = asked->input ? world_digest(asked->input) : 0, digest = 0;
    faults run = {WGEN_OK, asked->kind == WRITE};
    wgen_context *context =
        wgen_open(&(wgen_host){&run, resize, 1, .progress = progress, .read_file = read_kept});
    wgen_status status = context ? make_call(context, asked, &digest) : WGEN_NO_MEMORY;
    bool coped = status == WGEN_OK && digest == wanted && run.due != WGEN_CANCELLED;
    bool right = coped || (status != WGEN_OK && status == run.due);
    if (!right)
        fprintf(stderr, "point %ld: status %d, not %d: %s\n", run.points, (int)status, (int)run.due,
                context ? wgen_message(context) : "");
    EXPECT(right);
    wgen_close(context);
    EXPECT(run.live_blocks == 0);
    EXPECT(!asked->input || world_digest(asked->input) == before);
    if (run.due != WGEN_OK)
        _exit(0);
    EXPECT(run.points > 1);
}

int main(void)
{
    each_call(stop_everywhere);
    return 0;
}
