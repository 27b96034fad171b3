/* Worlds wait in a batch until it is full or the input ends, are made at once on every core, and
 * are written in order. A large world is a batch by itself, and has all the threads. */
#include "cli/stage.h"

#include "base/parallel.h"
#include "base/system.h"
#include "cli/inside.h"

#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { SMALL_WORLD_BYTES = 1 << 20, WORLDS_PER_THREAD = 8, MAX_BATCH = 512 };

typedef enum job_kind { START, FILTER, DERIVE, PASS } job_kind;

typedef struct job {
    job_kind kind;
    wg_world *world;
    const wg_world *source; /* to derive from */
    size_t index;
    wg_stream_form form;
    bool more, done;
} job;

typedef struct batch {
    wg_cli *cli;
    const wg_stage *stage;
    const char *filter_words; /* what history adds for a world that was read */
    job jobs[MAX_BATCH];
    size_t count;
    bool small; /* the last world written was */
    bool suited;
    uint64_t written, total; /* total is 0 if unknown */
} batch;

static bool derive(wg_context *context, const batch *work, job *task)
{
    const wg_world *source = task->source;
    size_t size = work->cli->command->params_size;
    void *params = WG_NEW(context, char, size);
    wg_world *world = task->world;
    if (!params)
        return false;
    memcpy(params, work->cli->params, size);
    return work->stage->derive(context, source, task->index, params, world) &&
           (strcmp(world->seed, source->seed) == 0 ||
            wg_history_pin_seed(context, world, source->seed)) &&
           wg_record(context, work->cli, params, NULL, work->filter_words, world);
}

static bool change(wg_context *context, const batch *work, job *task)
{
    wg_world *world = task->world;
    if (!work->stage->run(context, world, work->cli->params))
        return false;
    if (task->kind == START)
        task->form = wg_new_world_form(world);
    const char *line = wg_history_line(context, work->cli, work->cli->params, NULL,
                                       task->kind == START ? NULL : work->filter_words);
    if (line && work->stage->idempotent && world->history_count > 0 &&
        strcmp(world->history[world->history_count - 1], line) == 0)
        return true;
    return line && wg_history_add(context, world, line);
}

static bool do_job(wg_context *context, void *argument, size_t begin, size_t end)
{
    batch *work = argument;
    job *task = &work->jobs[begin];
    (void)end;
    if (work->count > 1 || work->total > 1)
        context->host.observer.progress = NULL;
    if (task->kind != START)
        task->world->stage_seed = work->cli->seed;
    task->done =
        task->kind == PASS || (task->kind == DERIVE ? derive : change)(context, work, task);
    task->done &= !wg_failed(context);
    if (!task->done && context->status != WG_USAGE)
        wg_prefix_error(context, "seed %.60s", task->world->seed);
    return task->done;
}

static void discard(batch *work)
{
    for (; work->count > 0; work->count--)
        wg_world_free(work->jobs[work->count - 1].world);
}

/* Writes the worlds before any that fails, so that the output does not depend on the threads. */
static bool flush(batch *work)
{
    wg_context *context = work->cli->context, maker = wg_context_child(context);
    maker.jobs = context->jobs;
    bool made = wg_parallel(&maker, work->count, 1, do_job, work);
    for (size_t i = 0; i < work->count && work->jobs[i].done && !wg_failed(context); i++) {
        const job *task = &work->jobs[i];
        wg_scope scope = wg_scope_open(context);
        wg_emit_world(work->cli, task->world, task->form, task->more);
        wg_scope_close(context, scope);
        work->small = wg_world_bytes(task->world) < SMALL_WORLD_BYTES;
        if (++work->written > 1 && work->total > 0)
            wg_progress(context, "world", work->written, work->total);
    }
    if (!made)
        wg_set_error(context, maker.status ? maker.status : WG_BAD_INPUT, "%s", maker.message);
    wg_context_close(&maker);
    discard(work);
    return !wg_failed(context);
}

/* Takes the job's world. A new world's size is judged by the one before it. */
static bool submit(batch *work, job task)
{
    if (!task.world)
        return false;
    size_t jobs = (size_t)work->cli->context->jobs;
    bool large = wg_world_bytes(task.world) >= SMALL_WORLD_BYTES;
    if (large && !flush(work)) {
        wg_world_free(task.world);
        return false;
    }
    work->jobs[work->count++] = task;
    bool room = jobs > 1 && work->count < WG_MIN(jobs * WORLDS_PER_THREAD, (size_t)MAX_BATCH);
    return (task.more && work->small && !large && room) || flush(work);
}

static bool derive_all(batch *work, wg_reading *reading)
{
    wg_context *context = work->cli->context;
    wg_world *source = reading->world;
    size_t count = 0;
    source->stage_seed = work->cli->seed;
    if (!work->stage->count(context, source, work->cli->params, &count))
        return false;
    work->total = work->written + work->count + count;
    for (size_t i = 0; i < count; i++) {
        job task = {DERIVE,        wg_world_derive(context, source), source, i,
                    reading->form, reading->more || i + 1 < count};
        if (!submit(work, task)) {
            discard(work);
            return false;
        }
    }
    return flush(work);
}

static bool take_world(wg_cli *cli, wg_reading *reading, void *argument)
{
    batch *work = argument;
    bool suits = work->stage->suits && work->stage->suits(reading->world);
    work->suited |= suits;
    if (!work->suited && !reading->more)
        return wg_fail(cli->context, "no world in the input suits; this needs %s",
                       work->stage->needs ? work->stage->needs : "no input");
    if (suits && work->stage->derive)
        return derive_all(work, reading);
    job task = {suits ? FILTER : PASS, reading->world, NULL, 0, reading->form, reading->more};
    reading->world = NULL;
    return submit(work, task);
}

static bool filter_worlds(batch *work)
{
    wg_cli *cli = work->cli;
    if (cli->seeds)
        return wg_fail_usage(cli->context,
                             "--seeds starts new worlds, so it takes no file; use --seed");
    wg_sink words = wg_sink_to_memory(cli->context);
    if (cli->seed) {
        wg_put_text(&words, "--seed ");
        wg_put_argument(&words, cli->seed);
    }
    if (work->stage->starts)
        wg_put_text(&words, cli->seed ? " -" : "-");
    work->filter_words = wg_sink_text(&words);
    if (!work->filter_words || wg_each_world(cli, take_world, work))
        return work->filter_words != NULL;
    /* The worlds before a fault in the input are written, as they would be with one thread. */
    wg_context fault = *cli->context;
    wg_clear_error(cli->context);
    flush(work);
    wg_set_error(cli->context, fault.status, "%s", fault.message);
    return false;
}

static bool start_range(batch *work)
{
    wg_cli *cli = work->cli;
    int64_t first = 0, last = 0;
    if (!wg_seed_range(cli, &first, &last))
        return false;
    work->total = (uint64_t)(last - first) + 1;
    for (int64_t number = first; number <= last; number++) {
        char seed[WG_NUMBER_SIZE];
        wg_format_integer(seed, number);
        if (!submit(work, (job){START, wg_world_new(cli->context, seed), .more = number < last}))
            return false;
    }
    return true;
}

static bool start_one(batch *work)
{
    wg_cli *cli = work->cli;
    struct stat input;
    if (!cli->seed && fstat(STDIN_FILENO, &input) == 0 && S_ISFIFO(input.st_mode))
        return wg_fail_usage(cli->context, "stdin is a pipe: add - to read a world from it, or "
                                           "-s random to start a new one");
    const char *seed = cli->seed
                           ? cli->seed
                           : wg_format_text(cli->context, "%llu",
                                            (unsigned long long)(wg_chance_bits() % 1000000000000));
    return seed && submit(work, (job){START, wg_world_new(cli->context, seed)});
}

static bool run_stage(wg_cli *cli, void *params)
{
    const wg_stage *stage = cli->command->user;
    bool done = false;
    if (stage->prepare && !stage->prepare(cli, params, &done))
        return false;
    if (done)
        return true;
    batch work = {.cli = cli, .stage = stage};
    done = !stage->starts || cli->operand_count > 0 ? filter_worlds(&work)
           : cli->seeds                             ? start_range(&work)
                                                    : start_one(&work);
    discard(&work);
    return done;
}

int wg_stage_main(int argc, char **argv, const wg_stage *stage)
{
    wg_command command = stage->command;
    command.takes =
        WG_TAKES_OUTPUT | WG_TAKES_FORM | WG_TAKES_SEED | (stage->starts ? WG_TAKES_SEEDS : 0);
    command.run = run_stage;
    command.user = stage;
    return wg_main(argc, argv, &command);
}
