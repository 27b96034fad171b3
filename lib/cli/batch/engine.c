/* Other programs' schedulers. Each runs a script that calls this tool for one chunk of seeds. */
#include "cli/batch/batch.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum {
    MOST_CHUNKS = 1000, /* the size of array that Slurm allows by default */
    USUAL_CHUNK = 16,
    POLL_NANOSECONDS = 50000000,
    POLLS_PER_COUNT = 20,
    COMMAND_NOT_FOUND = 127
};

static bool write_job_script(wg_context *context, const wg_batch *batch, int64_t chunk)
{
    char here[PATH_MAX];
    if (!getcwd(here, sizeof here))
        return wg_fail(context, "cannot name the working folder: %s", strerror(errno));
    wg_sink script = wg_sink_to_memory(context);
    wg_put_text(&script, "#!/bin/sh\ncd ");
    wg_put_shell(&script, here);
    wg_put_text(&script, " && exec ");
    wg_put_shell(&script, batch->program);
    wg_put_format(&script,
                  " --part \"${1:-$SLURM_ARRAY_TASK_ID}\" --chunk %lld --seeds %lld..%lld "
                  "--extension %s -j 1 -o ",
                  (long long)chunk, (long long)batch->first, (long long)batch->last,
                  batch->params.extension);
    wg_put_shell(&script, batch->folder);
    wg_put_text(&script, " -- ");
    wg_put_shell(&script, batch->pipeline);
    wg_put_char(&script, '\n');
    wg_folder state = wg_folder_at(batch->state);
    return !wg_failed(context) &&
           state.put(context, state.user, "job.sh", script.bytes, script.size);
}

static const char *engine_command(const wg_cli *cli, const wg_batch *batch, int64_t chunks)
{
    wg_sink command = wg_sink_to_memory(cli->context);
    wg_put_text(&command, "CDPATH= cd -- \"$1\" && ");
    if (batch->params.engine == WG_SLURM) {
        wg_put_format(&command,
                      "sbatch --wait --job-name=wgen-batch --output=slurm-%%a.out --array=0-%lld",
                      (long long)chunks - 1);
        if (cli->jobs > 0)
            wg_put_format(&command, "%%%d", cli->jobs);
        wg_put_text(&command, " job.sh");
    } else {
        wg_put_format(&command, "awk 'BEGIN { while (n < %lld) print n++ }' | parallel",
                      (long long)chunks);
        if (cli->jobs > 0)
            wg_put_format(&command, " --jobs %d", cli->jobs);
        wg_put_text(&command, " sh job.sh");
    }
    return wg_sink_text(&command);
}

static void show_progress(wg_context *context, const wg_batch *batch)
{
    wg_scope scope = wg_scope_open(context);
    wg_seed_list seeds = {0};
    uint64_t done = 0;
    wg_batch_recorded(context, batch, &seeds);
    for (size_t i = 0; i < seeds.count; i++)
        done += (int64_t)seeds.items[i] >= batch->first && (int64_t)seeds.items[i] <= batch->last;
    wg_progress(context, "seed", done, (uint64_t)(batch->last - batch->first) + 1);
    wg_scope_close(context, scope);
}

bool wg_batch_delegate(wg_cli *cli, const wg_batch *batch)
{
    wg_context *context = cli->context;
    int64_t seeds = batch->last - batch->first + 1;
    int64_t chunk = batch->params.chunk ? batch->params.chunk
                                        : WG_MAX(USUAL_CHUNK, (seeds - 1) / MOST_CHUNKS + 1);
    const char *name = batch->params.engine == WG_SLURM ? "sbatch" : "parallel";
    const char *log = wg_format_text(context, "%s/engine.out", batch->state);
    pid_t child = 0;
    int status = 0;
    if (!write_job_script(context, batch, chunk) ||
        !wg_start_shell(context, engine_command(cli, batch, (seeds - 1) / chunk + 1), batch->state,
                        log, log, &child))
        return false;
    for (unsigned polls = 0; waitpid(child, &status, WNOHANG) == 0; polls++) {
        nanosleep(&(struct timespec){.tv_nsec = POLL_NANOSECONDS}, NULL);
        if (context->observer.progress && polls % POLLS_PER_COUNT == 0)
            show_progress(context, batch);
    }
    if (WIFEXITED(status) && WEXITSTATUS(status) == COMMAND_NOT_FOUND)
        return wg_fail(context, "cannot run %s; install it, or leave out --engine", name);
    if (status != 0)
        wg_warn(context, "%s reported a failure; see %s", name, log);
    return !wg_failed(context);
}
