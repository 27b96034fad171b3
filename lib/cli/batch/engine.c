/* Other programs' schedulers. Each runs a script that calls this tool for one chunk of seeds. */
#include "cli/batch/batch.h"
#include "cli/batch/shell.h"
#include "cli/file.h"
#include "cli/system.h"

#include <stdlib.h>

enum {
    MOST_CHUNKS = 1000, /* the size of array that Slurm allows by default */
    USUAL_CHUNK = 16,
    POLL_MILLISECONDS = 50,
    POLLS_PER_COUNT = 20,
    COMMAND_NOT_FOUND = 127
};

static bool write_job_script(wg_context *context, const wg_batch *batch, int64_t chunk)
{
    const char *here = wg_full_path(context, ""), *search = getenv("PATH");
    if (!here)
        return false;
    wg_sink script = wg_sink_to_memory(context);
    wg_put_text(&script, "#!/bin/sh\n");
    /* A login on another machine would not find tools that only this shell's PATH has. */
    if (search) {
        wg_put_text(&script, "export PATH=");
        wg_put_shell(&script, search);
        wg_put_text(&script, ":\"$PATH\"\n");
    }
    wg_put_text(&script, "cd ");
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

/* Slurm passes on the whole environment, and GNU parallel only what it is told to. */
static void put_variable_options(wg_sink *command, const wg_batch *batch)
{
    wg_text_list names = {0};
    wg_pipeline_variables(command->context, batch->pipeline, &names);
    for (size_t i = 0; i < names.count; i++)
        if (getenv(names.items[i]))
            wg_put_format(command, " --env %s", names.items[i]);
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
        put_variable_options(&command, batch);
        /* Another machine starts in its own home. As an argument, the path gets quoted. */
        wg_put_text(&command, " sh ::: \"$PWD/job.sh\" :::: -");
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
    int64_t chunk = WG_OR(batch->params.chunk, WG_MAX(USUAL_CHUNK, (seeds - 1) / MOST_CHUNKS + 1));
    const char *name = batch->params.engine == WG_SLURM ? "sbatch" : "parallel";
    const char *log = wg_format_text(context, "%s/engine.out", batch->state);
    wg_shell shell;
    if (!write_job_script(context, batch, chunk) ||
        !wg_shell_start(context, engine_command(cli, batch, (seeds - 1) / chunk + 1), batch->state,
                        log, log, &shell))
        return false;
    for (unsigned polls = 0; wg_shell_check(context, &shell, false) && !shell.ended; polls++) {
        wg_sleep(POLL_MILLISECONDS);
        if (context->host.observer.progress && polls % POLLS_PER_COUNT == 0)
            show_progress(context, batch);
    }
    if (shell.status == COMMAND_NOT_FOUND)
        return wg_fail(context, "cannot run %s; install it, or leave out --engine", name);
    if (shell.status || shell.signal)
        wg_warn(context, "%s reported a failure; see %s", name, log);
    return !wg_failed(context);
}
