/* One seed of a batch. Its output takes its place only once it has been read back whole, and its
 * record follows with the output's digest, so a kill at any point leaves nothing to mistrust. */
#include "base/random.h"
#include "cli/batch/batch.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#ifndef __GLIBC__
extern char **environ;
#endif

bool wg_start_shell(wg_context *context, const char *script, const char *argument,
                    const char *output, const char *errors, pid_t *child)
{
    /* Debian's sh has no pipefail, without which only a pipeline's last command counts. */
    const char *shell = access("/bin/bash", X_OK) == 0 ? "/bin/bash" : "/bin/sh";
    const char *words[] = {"sh", "-c", script, "sh", argument, NULL};
    const int writing = O_WRONLY | O_CREAT | O_TRUNC | O_APPEND;
    posix_spawn_file_actions_t files;
    posix_spawnattr_t attributes;
    sigset_t ignored_here;
    if (wg_failed(context))
        return false;
    sigemptyset(&ignored_here);
    sigaddset(&ignored_here, SIGPIPE);
    sigaddset(&ignored_here, SIGXFSZ);
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigdefault(&attributes, &ignored_here);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGDEF);
    posix_spawn_file_actions_init(&files);
    bool arranged =
        !posix_spawn_file_actions_addopen(&files, STDIN_FILENO, "/dev/null", O_RDONLY, 0) &&
        !posix_spawn_file_actions_addopen(&files, STDOUT_FILENO, output, writing, 0666) &&
        !posix_spawn_file_actions_addopen(&files, STDERR_FILENO, errors, writing, 0666);
    int problem =
        arranged ? posix_spawn(child, shell, &files, &attributes, (char **)words, environ) : ENOMEM;
    posix_spawn_file_actions_destroy(&files);
    posix_spawnattr_destroy(&attributes);
    return !problem ||
           wg_fail(context, "cannot start a shell that writes %s: %s", output, strerror(problem));
}

static const char *seed_path(wg_context *context, const char *folder, int64_t seed,
                             const char *extension)
{
    return wg_format_text(context, "%s/%lld.%s", folder, (long long)seed, extension);
}

/* How each of a seed's lines in the manifest ends. */
static const char *line_ending(wg_context *context, const wg_batch *batch, int64_t seed,
                               const wg_source *output)
{
    return wg_format_text(context, ",\"file\":\"%lld.%s\",\"bytes\":%zu,\"digest\":\"%016llx\"}\n",
                          (long long)seed, batch->params.extension, output->size,
                          (unsigned long long)wg_digest_of(output->bytes, output->size));
}

static bool load_if_there(wg_context *context, const char *path, wg_source *source)
{
    return path && access(path, F_OK) == 0 && wg_load_file(context, path, source);
}

const char *wg_batch_finished(wg_context *context, const wg_batch *batch, int64_t seed)
{
    wg_source record, output;
    if (!load_if_there(context, seed_path(context, batch->state, seed, "json"), &record) ||
        !load_if_there(context, seed_path(context, batch->folder, seed, batch->params.extension),
                       &output))
        return NULL;
    const char *ending = line_ending(context, batch, seed, &output);
    bool whole = ending && record.size > strlen(ending) &&
                 strcmp(record.bytes + record.size - strlen(ending), ending) == 0;
    return whole ? record.bytes : NULL;
}

const char *wg_batch_reason(wg_context *context, const wg_batch *batch, int64_t seed)
{
    wg_source log;
    if (!load_if_there(context, seed_path(context, batch->state, seed, "log"), &log) ||
        log.size == 0)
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
                         int status)
{
    wg_source output;
    wg_sink record = wg_sink_to_memory(context);
    if (!WIFEXITED(status) || WEXITSTATUS(status) != 0)
        wg_set_error(context, WG_FAILED, "the pipeline ended with %s %d",
                     WIFEXITED(status) ? "status" : "signal",
                     WIFEXITED(status) ? WEXITSTATUS(status) : WTERMSIG(status));
    const char *ending = !wg_failed(context) && wg_load_file(context, path, &output)
                             ? line_ending(context, batch, seed, &output)
                             : NULL;
    if (!ending)
        return NULL;
    if (output.size == 0)
        wg_set_error(context, WG_FAILED, "the pipeline wrote nothing to stdout");
    else if (strcmp(batch->params.extension, "wgen") != 0)
        wg_put_format(&record, "{\"seed\":\"%lld\"%s", (long long)seed, ending);
    else if (!describe_stream(&record, batch, output, ending) &&
             strncmp(output.bytes, "wgen", 4) != 0)
        wg_prefix_error(context, "give --extension for output that is not a stream");
    return wg_sink_text(&record);
}

static const char *script_for(wg_context *context, const char *pipeline, int64_t seed)
{
    static const char mark[] = "{seed}";
    wg_sink script = wg_sink_to_memory(context);
    wg_put_format(&script,
                  "export WGEN_SEED=%lld; (set -o pipefail) 2>/dev/null && set -o pipefail\n",
                  (long long)seed);
    for (const char *at; (at = strstr(pipeline, mark)); pipeline = at + strlen(mark)) {
        wg_put(&script, pipeline, (size_t)(at - pipeline));
        wg_put_integer(&script, seed);
    }
    wg_put_text(&script, pipeline);
    return wg_sink_text(&script);
}

/* Moves the context's error to the end of the seed's log. */
static bool log_failure(wg_context *context, const char *path)
{
    FILE *log = context->exhausted ? NULL : fopen(path, "a");
    if (!log)
        return false;
    fprintf(log, "%s\n", context->message);
    if (fclose(log) == 0)
        wg_clear_error(context);
    return !wg_failed(context);
}

bool wg_batch_make(wg_context *context, const wg_batch *batch, int64_t seed)
{
    const char *name = wg_format_text(context, "%lld.json", (long long)seed);
    const char *partial =
        wg_format_text(context, "%s/%lld.%ld.tmp", batch->state, (long long)seed, (long)getpid());
    const char *log = seed_path(context, batch->state, seed, "log");
    const char *target = seed_path(context, batch->folder, seed, batch->params.extension);
    pid_t child = 0;
    int status = 0;
    if (!wg_start_shell(context, script_for(context, batch->pipeline, seed), NULL, partial, log,
                        &child))
        return false;
    if (waitpid(child, &status, 0) != child)
        return wg_fail(context, "lost track of the pipeline: %s", strerror(errno));
    const char *record = judge(context, batch, seed, partial, status);
    if (!record) {
        unlink(partial);
        return log_failure(context, log);
    }
    if (rename(partial, target) != 0)
        return wg_fail(context, "cannot write %s: %s", target, strerror(errno));
    unlink(log);
    wg_folder state = wg_folder_at(batch->state);
    return state.put(context, state.user, name, record, strlen(record));
}
