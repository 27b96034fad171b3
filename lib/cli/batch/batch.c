/* A batch from its command line to its manifest. */
#include "cli/batch/batch.h"

#include "base/parallel.h"
#include "base/sort.h"
#include "cli/file.h"
#include "cli/inside.h"
#include "cli/system.h"

#include <stdatomic.h>
#include <string.h>

enum { MAX_SEEDS = 100000000, LISTED_FAILURES = 10 };
enum { CLOCK_TICK_MILLISECONDS = 20 }; /* of the times of files, at most */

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
    if (batch->params.part.given && !batch->params.chunk.given)
        return wg_fail_usage(context, "--part needs --chunk");
    return batch->state && wg_seed_range(cli, &batch->first, &batch->last) &&
           (batch->last - batch->first < MAX_SEEDS ||
            wg_fail_usage(context, "a batch takes at most %d seeds", MAX_SEEDS));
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
                wg_note(context, "seed %lld failed: %s", (long long)seed, reason);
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
    if (batch->params.part.given) {
        int64_t skipped = (int64_t)batch->params.part.value * batch->params.chunk.value;
        if (skipped > batch->last - batch->first)
            return true;
        batch->first += skipped;
        batch->last =
            batch->first + WG_MIN(batch->last - batch->first, batch->params.chunk.value - 1);
        return wg_batch_claimed(cli->context, batch) && run_here(cli->context, batch);
    }
    if (!wg_batch_claim(cli->context, batch) || !wg_batch_inputs_unchanged(cli->context, batch))
        return false;
    /* An input saved just now must not pass for a file that the pipeline wrote. */
    wg_sleep(CLOCK_TICK_MILLISECONDS);
    return (batch->params.engine == WG_LOCAL ? run_here(cli->context, batch)
                                             : wg_batch_delegate(cli, batch)) &&
           wg_batch_inputs_unchanged(cli->context, batch) && write_manifest(cli, batch);
}
