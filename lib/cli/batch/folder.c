/* A batch's folder is marked by the state file `pipeline`: the release, and a copy of pipeline.sh.
 * Without that mark, everything in the folder is the user's. */
#include "base/random.h"
#include "cli/batch/batch.h"
#include "cli/file.h"
#include "cli/system.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define RELEASE_LINE "wgen " WG_VERSION "\n"
#define RECORD "record"

static const char *path_in(wg_context *context, const char *folder, const char *name)
{
    return wg_format_text(context, "%s/%s", folder, name);
}

const char *wg_result_path(wg_context *context, const wg_batch *batch, int64_t seed)
{
    return wg_format_text(context, "%s/%lld.%s", batch->folder, (long long)seed,
                          batch->params.extension);
}

const char *wg_record_path(wg_context *context, const wg_batch *batch, int64_t seed)
{
    return wg_format_text(context, "%s/%lld." RECORD, batch->state, (long long)seed);
}

bool wg_load_if_there(wg_context *context, const char *path, wg_source *source)
{
    return path && wg_change_time(path) >= 0 && wg_load_file(context, path, source);
}

bool wg_refuse_to_replace(wg_context *context, const char *path)
{
    return wg_fail(
        context,
        "%s is in the way, and is not as this batch wrote it; move it, or use another folder",
        path);
}

/* Whether the name is SEED.EXTENSION, as a batch would write it. */
static bool seed_of(const char *name, const char *extension, int64_t *seed)
{
    char digits[WG_NUMBER_SIZE];
    size_t length = strspn(name, "0123456789");
    snprintf(digits, sizeof digits, "%.*s", (int)length, name);
    return name[length] == '.' && strcmp(name + length + 1, extension) == 0 &&
           (*name != '0' || length == 1) && wg_parse_integer(digits, 0, INT64_MAX, seed);
}

static bool note_seed(wg_context *context, const char *name, void *list)
{
    int64_t seed = 0;
    return !seed_of(name, RECORD, &seed) || WG_PUSH(context, *(wg_seed_list *)list, (uint64_t)seed);
}

bool wg_batch_recorded(wg_context *context, const wg_batch *batch, wg_seed_list *seeds)
{
    return wg_each_name(context, batch->state, note_seed, seeds);
}

typedef struct claim {
    const wg_batch *batch;
    wg_source mark; /* no file, if the folder is not a batch's */
} claim;

static const char *marked_pipeline(const wg_source *mark)
{
    const char *end = strchr(mark->bytes, '\n');
    return end ? end + 1 : "";
}

static bool is_users_file(wg_context *context, const claim *job, const char *name)
{
    static const char *const lists[] = {"manifest.jsonl", "failed.txt", NULL};
    const wg_batch *batch = job->batch;
    wg_source file;
    int64_t seed = 0;
    if (wg_find_word(lists, name) >= 0)
        return !job->mark.bytes;
    if (wg_same_word(name, "pipeline.sh"))
        return !job->mark.bytes ||
               !wg_load_if_there(context, path_in(context, batch->folder, name), &file) ||
               strcmp(file.bytes, marked_pipeline(&job->mark)) != 0;
    if (!seed_of(name, batch->params.extension, &seed) || seed < batch->first || seed > batch->last)
        return false;
    const char *record = wg_record_path(context, batch, seed);
    return !record || wg_entry_at(record) == WG_NO_ENTRY;
}

static bool check_name(wg_context *context, const char *name, void *job)
{
    wg_scope scope = wg_scope_open(context);
    const char *path = path_in(context, ((claim *)job)->batch->folder, name);
    if (path && is_users_file(context, job, name))
        wg_refuse_to_replace(context, path);
    wg_scope_close(context, scope);
    return !wg_failed(context);
}

static bool check_unmarked_state(wg_context *context, const char *name, void *job)
{
    return strcmp(name, "lock") == 0 || wg_refuse_to_replace(context, ((claim *)job)->batch->state);
}

static bool load_mark(wg_context *context, claim *job)
{
    wg_load_if_there(context, path_in(context, job->batch->state, "pipeline"), &job->mark);
    return !wg_failed(context);
}

static bool nothing_in_the_way(wg_context *context, claim *job)
{
    return load_mark(context, job) &&
           (job->mark.bytes ||
            wg_each_name(context, job->batch->state, check_unmarked_state, job)) &&
           wg_each_name(context, job->batch->folder, check_name, job);
}

static bool lock_folder(wg_context *context, const wg_batch *batch)
{
    const char *path = path_in(context, batch->state, "lock");
    if (!path || !wg_make_parents(context, path))
        return false;
    if (wg_lock(path))
        return true;
    if (errno != EAGAIN)
        return wg_cannot_write(context, path);
    return wg_fail(context, "another batch is running in %s; wait for it, or use another folder",
                   batch->folder);
}

static const char *pipeline_text(wg_context *context, const wg_batch *batch)
{
    return wg_format_text(context, "# writes {seed}.%s\n%s\n", batch->params.extension,
                          batch->pipeline);
}

/* Only a digest of the value is kept, since it may be a secret. */
static const char *variable_line(wg_context *context, const char *name)
{
    const char *value = getenv(name);
    return wg_format_text(context, "$%s %016llx\n", name,
                          value ? (unsigned long long)wg_digest_of(value, strlen(value)) : 0);
}

static bool put_text(wg_context *context, const char *folder, const char *name, const char *text)
{
    const char *path = path_in(context, folder, name);
    return path && text && wg_file_put(context, path, text, strlen(text));
}

static bool mark_folder(wg_context *context, const wg_batch *batch, const wg_text_list *variables)
{
    const char *text = pipeline_text(context, batch);
    const char *script = path_in(context, batch->folder, "pipeline.sh");
    wg_sink values = wg_sink_to_memory(context);
    for (size_t i = 0; i < variables->count; i++) {
        const char *line = variable_line(context, variables->items[i]);
        wg_put_text(&values, line ? line : "");
    }
    if (!text || !script)
        return false;
    unlink(script); /* so that a kill cannot leave one that differs from the mark */
    return put_text(context, batch->state, "pipeline",
                    wg_format_text(context, RELEASE_LINE "%s", text)) &&
           put_text(context, batch->state, "variables", wg_sink_text(&values)) &&
           put_text(context, batch->folder, "pipeline.sh", text);
}

bool wg_batch_claimed(wg_context *context, const wg_batch *batch)
{
    claim job = {batch};
    const char *text = pipeline_text(context, batch);
    if (!text || !load_mark(context, &job))
        return false;
    if (!job.mark.bytes)
        return wg_fail(context, "no batch was begun in %s; leave out --part", batch->folder);
    if (strncmp(job.mark.bytes, RELEASE_LINE, strlen(RELEASE_LINE)) != 0)
        return wg_fail(context, "%s was begun by another release of wgen; use another folder",
                       batch->folder);
    return strcmp(marked_pipeline(&job.mark), text) == 0 ||
           wg_fail(context,
                   "the pipeline has changed since %s was begun; give the one in %s/pipeline.sh, "
                   "or use another folder",
                   batch->folder, batch->folder);
}

static bool same_values(wg_context *context, const wg_batch *batch, const wg_text_list *variables)
{
    const char *path = path_in(context, batch->state, "variables");
    wg_source before;
    if (!path || !wg_load_file(context, path, &before))
        return false;
    for (size_t i = 0; i < variables->count; i++) {
        const char *line = variable_line(context, variables->items[i]);
        if (!line || !strstr(before.bytes, line))
            return wg_fail(context,
                           "$%s has changed since %s was begun; restore it, or use another folder",
                           variables->items[i], batch->folder);
    }
    return true;
}

static bool remove_leftover(wg_context *context, const char *name, void *job)
{
    if (strcmp(wg_extension(name), "tmp") != 0)
        return true;
    const char *path = path_in(context, ((claim *)job)->batch->state, name);
    return path && (unlink(path) == 0 || errno == ENOENT || wg_cannot_write(context, path));
}

/* A folder with finished seeds belongs to the pipeline that made them. The look for the user's
 * files comes before the lock, so that a refusal leaves no trace. */
bool wg_batch_claim(wg_context *context, const wg_batch *batch)
{
    claim job = {batch};
    wg_seed_list seeds = {0};
    wg_text_list variables = {0};
    if (!nothing_in_the_way(context, &job) || !lock_folder(context, batch) ||
        !wg_batch_recorded(context, batch, &seeds) ||
        !wg_pipeline_variables(context, batch->pipeline, &variables) ||
        !wg_each_name(context, batch->state, remove_leftover, &job))
        return false;
    if (seeds.count == 0)
        return mark_folder(context, batch, &variables);
    return wg_batch_claimed(context, batch) && same_values(context, batch, &variables);
}
