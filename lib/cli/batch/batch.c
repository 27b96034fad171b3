/* A batch's folder: whose it is, which seeds are still to do, and its manifest. */
#include "cli/batch/batch.h"

#include "base/parallel.h"
#include "base/sort.h"
#include "cli/file.h"
#include "cli/inside.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdatomic.h>
#include <stdio.h>
#include <unistd.h>

enum { MAX_SEEDS = 100000000, LISTED_FAILURES = 10 };

static bool read_command_line(wg_cli *cli, wg_batch *batch)
{
    wg_context *context = cli->context;
    if (!cli->seeds || !cli->output || cli->operand_count == 0)
        return wg_fail_usage(context, "give --seeds, -o and a pipeline in quotes, as in: %s",
                             cli->command->example);
    batch->pipeline = cli->operands[0];
    batch->folder = cli->output;
    batch->state = wg_format_text(context, "%s/.state", batch->folder);
    if (!strstr(batch->pipeline, "{seed}") && !strstr(batch->pipeline, "WGEN_SEED") &&
        strstr(batch->pipeline, "wgen-"))
        return wg_fail_usage(context,
                             "the pipeline never uses its seed; give its first tool -s {seed}");
    if (!wg_is_name(batch->params.extension))
        return wg_fail_usage(context, "--extension takes small letters and digits, such as png");
    if (batch->params.part >= 0 && batch->params.chunk == 0)
        return wg_fail_usage(context, "--part needs --chunk");
    return batch->state && wg_seed_range(cli, &batch->first, &batch->last) &&
           (batch->last - batch->first < MAX_SEEDS ||
            wg_fail_usage(context, "a batch takes at most %d seeds", MAX_SEEDS));
}

/* The lock lasts as long as this process, however that ends. */
static bool lock_folder(wg_context *context, const wg_batch *batch)
{
    const char *path = wg_format_text(context, "%s/lock", batch->state);
    if (!path || !wg_make_parents(context, path))
        return false;
    int descriptor = open(path, O_WRONLY | O_CREAT | O_CLOEXEC, 0666);
    if (descriptor < 0)
        return wg_fail(context, "cannot write %s: %s", path, strerror(errno));
    struct flock whole = {.l_type = F_WRLCK, .l_whence = SEEK_SET};
    return fcntl(descriptor, F_SETLK, &whole) == 0 || (errno != EAGAIN && errno != EACCES) ||
           wg_fail(context, "another batch is running in %s; wait for it, or use another folder",
                   batch->folder);
}

/* Calls for each name in the state folder that has the extension. */
typedef bool name_visit(wg_context *context, DIR *folder, const char *name, void *argument);

static bool each_state_file(wg_context *context, const wg_batch *batch, const char *extension,
                            name_visit *visit, void *argument)
{
    DIR *folder = opendir(batch->state);
    if (!folder)
        return wg_fail(context, "cannot read %s: %s", batch->state, strerror(errno));
    for (const struct dirent *entry; !wg_failed(context) && (entry = readdir(folder));)
        if (strcmp(wg_extension(entry->d_name), extension) == 0)
            visit(context, folder, entry->d_name, argument);
    closedir(folder);
    return !wg_failed(context);
}

static bool note_seed(wg_context *context, DIR *folder, const char *name, void *list)
{
    char digits[WG_NUMBER_SIZE];
    int64_t seed = 0;
    (void)folder;
    snprintf(digits, sizeof digits, "%.*s", (int)strcspn(name, "."), name);
    return !wg_parse_integer(digits, 0, INT64_MAX, &seed) ||
           WG_PUSH(context, *(wg_seed_list *)list, (uint64_t)seed);
}

bool wg_batch_recorded(wg_context *context, const wg_batch *batch, wg_seed_list *seeds)
{
    return each_state_file(context, batch, "json", note_seed, seeds);
}

static bool remove_leftover(wg_context *context, DIR *folder, const char *name, void *unused)
{
    (void)context;
    (void)unused;
    return unlinkat(dirfd(folder), name, 0) == 0;
}

/* A folder with finished seeds belongs to the pipeline that made them. */
static bool claim_folder(wg_context *context, const wg_batch *batch)
{
    wg_seed_list seeds = {0};
    return lock_folder(context, batch) && wg_batch_recorded(context, batch, &seeds) &&
           (seeds.count ? wg_batch_unchanged : wg_batch_sign)(context, batch) &&
           each_state_file(context, batch, "tmp", remove_leftover, NULL);
}

typedef struct local_run {
    const wg_batch *batch;
    atomic_uint_fast64_t done;
} local_run;

static bool make_if_needed(wg_context *context, void *argument, size_t begin, size_t end)
{
    local_run *run = argument;
    const wg_batch *batch = run->batch;
    int64_t seed = batch->first + (int64_t)begin;
    (void)end;
    if (!wg_batch_finished(context, batch, seed) && !wg_batch_make(context, batch, seed))
        return false;
    wg_progress(context, "seed", ++run->done, (uint64_t)(batch->last - batch->first) + 1);
    return true;
}

static bool run_here(wg_context *context, const wg_batch *batch)
{
    local_run run = {batch, 0};
    return wg_parallel(context, (size_t)(batch->last - batch->first) + 1, 1, make_if_needed, &run);
}

/* Every finished seed of the folder, in order, with the failures of this range beside it. */
static bool write_lists(wg_cli *cli, const wg_batch *batch, wg_sink *manifest, wg_sink *failures,
                        size_t *failed)
{
    wg_context *context = cli->context;
    wg_seed_list seeds = {0};
    if (!wg_batch_recorded(context, batch, &seeds))
        return false;
    for (int64_t seed = batch->first; seed <= batch->last; seed++)
        if (!WG_PUSH(context, seeds, (uint64_t)seed))
            return false;
    if (!wg_sort(context, seeds.items, NULL, seeds.count))
        return false;
    for (size_t i = 0; i < seeds.count && !wg_failed(context); i++) {
        int64_t seed = (int64_t)seeds.items[i];
        if (i > 0 && seeds.items[i] == seeds.items[i - 1])
            continue;
        wg_scope scope = wg_scope_open(context);
        const char *record = wg_batch_finished(context, batch, seed);
        const char *reason = record ? NULL : wg_batch_reason(context, batch, seed);
        if (record)
            wg_put_text(manifest, record);
        if (reason) {
            wg_put_format(failures, "%lld\t%s\n", (long long)seed, reason);
            if (++*failed <= LISTED_FAILURES)
                wg_say(cli, "seed %lld failed: %s", (long long)seed, reason);
        }
        wg_scope_close(context, scope);
    }
    return wg_sink_flush(manifest) && wg_sink_flush(failures);
}

static bool write_manifest(wg_cli *cli, const wg_batch *batch)
{
    wg_context *context = cli->context;
    const char *manifest_path = wg_format_text(context, "%s/manifest.jsonl", batch->folder);
    const char *failed_path = wg_format_text(context, "%s/failed.txt", batch->folder);
    wg_file manifest_file = {.descriptor = -1}, failed_file = {.descriptor = -1};
    wg_sink manifest = wg_sink_to(context, wg_file_write, &manifest_file);
    wg_sink failures = wg_sink_to(context, wg_file_write, &failed_file);
    size_t failed = 0;
    if (!wg_failed(context) && wg_file_open(context, manifest_path, &manifest_file) &&
        wg_file_open(context, failed_path, &failed_file))
        write_lists(cli, batch, &manifest, &failures, &failed);
    wg_file_close(context, &manifest_file);
    return wg_file_close(context, &failed_file) &&
           (failed == 0 ||
            wg_fail(context,
                    "%zu of %lld seeds failed; %s lists them, and running this again "
                    "tries only those",
                    failed, (long long)(batch->last - batch->first) + 1, failed_path));
}

bool wg_batch_run(wg_cli *cli, wg_batch *batch)
{
    if (!read_command_line(cli, batch))
        return false;
    if (batch->params.part >= 0) {
        int64_t skipped = (int64_t)batch->params.part * batch->params.chunk;
        if (skipped > batch->last - batch->first)
            return true;
        batch->first += skipped;
        batch->last = batch->first + WG_MIN(batch->last - batch->first, batch->params.chunk - 1);
        return wg_batch_unchanged(cli->context, batch) && run_here(cli->context, batch);
    }
    return claim_folder(cli->context, batch) &&
           (batch->params.engine == WG_LOCAL ? run_here(cli->context, batch)
                                             : wg_batch_delegate(cli, batch)) &&
           write_manifest(cli, batch);
}
