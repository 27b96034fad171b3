/* One seed of a batch. Its output is read back whole, its record is written with the output's
 * digest, and only then does the output take its place. So a kill at any point leaves nothing to
 * mistrust, and a result that its record does not describe is the user's work. */
#include "base/random.h"
#include "cli/batch/batch.h"
#include "cli/batch/shell.h"
#include "cli/file.h"
#include "cli/input_log.h"
#include "cli/system.h"

#include <string.h>
#include <unistd.h>

static const char *log_path(wg_context *context, const wg_batch *batch, int64_t seed)
{
    return wg_format_text(context, "%s/%lld.log", batch->state, (long long)seed);
}

/* A killed batch's pipelines may still be writing theirs. */
static const char *temporary_path(wg_context *context, const wg_batch *batch, int64_t seed,
                                  const char *use)
{
    return wg_format_text(context, "%s/%lld.%ld.%s.tmp", batch->state, (long long)seed,
                          (long)getpid(), use);
}

/* How each of a seed's lines in the manifest ends. */
static const char *line_ending(wg_context *context, const wg_batch *batch, int64_t seed,
                               const wg_source *output)
{
    return wg_format_text(context, ",\"file\":\"%lld.%s\",\"bytes\":%zu,\"digest\":\"%016llx\"}\n",
                          (long long)seed, batch->params.extension, output->size,
                          (unsigned long long)wg_digest_of(output->bytes, output->size));
}

const char *wg_batch_finished(wg_context *context, const wg_batch *batch, int64_t seed)
{
    wg_source record, output;
    if (!wg_load_if_there(context, wg_record_path(context, batch, seed), &record) ||
        !wg_load_if_there(context, wg_result_path(context, batch, seed), &output))
        return NULL;
    const char *ending = line_ending(context, batch, seed, &output);
    bool whole = ending && record.size > strlen(ending) &&
                 strcmp(record.bytes + record.size - strlen(ending), ending) == 0;
    if (!whole || *record.bytes == '{')
        return whole ? record.bytes : NULL;
    const char *after_inputs = strstr(record.bytes, "\n{");
    return after_inputs ? after_inputs + 1 : NULL;
}

const char *wg_batch_reason(wg_context *context, const wg_batch *batch, int64_t seed)
{
    wg_source log;
    if (!wg_load_if_there(context, log_path(context, batch, seed), &log) || log.size == 0)
        return "it did not run to its end";
    const char *cause = strstr(log.bytes, "BROKEN ");
    for (const char *line = log.bytes, *end; !cause; line = end + 1) {
        const char *warning = strstr(line, ": warning: ");
        end = line + strcspn(line, "\n");
        if (!warning || warning > end || !*end)
            cause = line;
    }
    return wg_format_text(context, "%.*s", (int)strcspn(cause, "\n"), cause);
}

static bool describe_stream(wg_sink *record, const wg_batch *batch, wg_source output,
                            const char *ending)
{
    wg_context *context = record->context;
    wg_reader *reader =
        wg_reader_open(context, "the pipeline's output", wg_fill_from_source, &output);
    for (wg_reading reading = {.more = reader != NULL};
         reading.more && wg_read_world(context, reader, &reading); wg_world_free(reading.world)) {
        wg_sink history = wg_sink_to_memory(context);
        wg_put_pipeline(&history, reading.world);
        const char *pipeline = wg_sink_text(&history);
        if (!pipeline || !batch->describe(record, reading.world)) {
            reading.more = false;
            continue;
        }

        wg_put_text(record, ",\"history\":");
        wg_put_json(record, pipeline);
        wg_put_text(record, ending);
    }
    wg_reader_close(reader);
    return !wg_failed(context);
}

/* The seed's lines of the manifest; NULL if its output is not what was asked for. */
static const char *judge(wg_context *context, const wg_batch *batch, int64_t seed, const char *path,
                         const wg_shell *shell)
{
    wg_source output;
    wg_sink record = wg_sink_to_memory(context);
    if (shell->status || shell->signal)
        wg_set_error(context, WG_BAD_INPUT, "the pipeline ended with %s %d",
                     shell->signal ? "signal" : "status", shell->signal + shell->status);
    const char *ending = !wg_failed(context) && wg_load_file(context, path, &output)
                             ? line_ending(context, batch, seed, &output)
                             : NULL;
    if (!ending)
        return NULL;
    if (output.size == 0)
        wg_set_error(context, WG_BAD_INPUT, "the pipeline wrote nothing to stdout");
    else if (strcmp(batch->params.extension, "wgen") != 0)
        wg_put_format(&record, "{\"seed\":\"%lld\"%s", (long long)seed, ending);
    else if (!describe_stream(&record, batch, output, ending) &&
             strncmp(output.bytes, "wgen", 4) != 0)
        wg_prefix_error(context, "give --extension for output that is not a stream");
    return wg_sink_text(&record);
}

static const char *command_for(wg_context *context, const char *pipeline, int64_t seed)
{
    static const char mark[] = "{seed}";
    wg_sink command = wg_sink_to_memory(context);
    for (const char *at; (at = strstr(pipeline, mark)); pipeline = at + strlen(mark)) {
        wg_put(&command, pipeline, (size_t)(at - pipeline));
        wg_put_integer(&command, seed);
    }
    wg_put_text(&command, pipeline);
    return wg_sink_text(&command);
}

/* The files of one seed's run. */
typedef struct attempt {
    int64_t seed;
    const char *command, *output, *inputs, *log, *result;
} attempt;

static bool run_command(wg_context *context, const attempt *job, wg_shell *shell)
{
    const char *inputs = wg_full_path(context, job->inputs);
    wg_sink script = wg_sink_to_memory(context);
    wg_put_format(&script, "export WGEN_SEED=%lld " WG_INPUT_LOG "=", (long long)job->seed);
    wg_put_shell(&script, inputs ? inputs : "");
    wg_put_format(&script, "; (set -o pipefail) 2>/dev/null && set -o pipefail\n%s", job->command);
    return wg_shell_start(context, wg_sink_text(&script), NULL, job->output, job->log, shell) &&
           wg_shell_check(context, shell, true);
}

/* Moves the context's error to the end of the seed's log. */
static bool log_failure(wg_context *context, const attempt *job)
{
    char line[WG_MESSAGE_SIZE + 1];
    if (wg_must_stop(context))
        return false;
    size_t length = strlen(context->message);
    memcpy(line, context->message, length + 1);
    line[length] = '\n';
    wg_clear_error(context);
    return wg_file_append(context, job->log, line, length + 1);
}

/* An empty file is what a crash of the machine may leave, and nobody's work. */
static bool may_write_result(wg_context *context, const attempt *job)
{
    wg_source there;
    return wg_entry_at(job->result) == WG_NO_ENTRY ||
           (wg_load_if_there(context, job->result, &there) && there.size == 0) ||
           wg_refuse_to_replace(context, job->result);
}

static bool make_result(wg_context *context, const wg_batch *batch, const attempt *job)
{
    wg_shell shell;
    unlink(job->log);
    if (!may_write_result(context, job))
        return log_failure(context, job);
    if (!wg_file_append(context, job->inputs, "", 0))
        return false;
    int64_t started = wg_change_time(job->inputs); /* by the files' own clock */
    if (!run_command(context, job, &shell))
        return false;
    const char *lines = judge(context, batch, job->seed, job->output, &shell);
    wg_sink record = wg_sink_to_memory(context);
    if (!lines || !wg_put_inputs(&record, job->command, job->inputs, started) ||
        !may_write_result(context, job))
        return log_failure(context, job);
    wg_put_text(&record, lines);
    const char *path = wg_record_path(context, batch, job->seed);
    if (!path || !wg_file_put(context, path, record.bytes, record.size))
        return false;
    unlink(job->log);
    return wg_replace(job->output, job->result) || wg_cannot_write(context, job->result);
}

bool wg_batch_make(wg_context *context, const wg_batch *batch, int64_t seed)
{
    attempt job = {seed};
    job.command = command_for(context, batch->pipeline, seed);
    job.output = temporary_path(context, batch, seed, "output");
    job.inputs = temporary_path(context, batch, seed, "inputs");
    job.log = log_path(context, batch, seed);
    job.result = wg_result_path(context, batch, seed);
    if (wg_failed(context))
        return false;
    bool made = make_result(context, batch, &job);
    unlink(job.output);
    unlink(job.inputs);
    return made;
}
