/* The tool of a stage or an importer. Worlds wait in a queue until it is full or the input ends,
 * are made at once on every core, and are written in order. A large world is queued by itself, and
 * has all the threads. */
#include "cli/tool.h"

#include "base/format.h"
#include "base/parallel.h"
#include "cli/inside.h"

#include <string.h>

enum { SMALL_WORLD_BYTES = 1 << 20, WORLDS_PER_THREAD = 8, MAX_QUEUED = 512 };

typedef enum job_kind { CHANGE, DERIVE, PASS } job_kind;

typedef struct job {
    job_kind kind;
    wg_world *world; /* NULL until it is derived */
    const wg_derivation *derivation;
    size_t index;
    wg_stream_form form; /* of the input, if there is one */
    bool more, done;
} job;

typedef struct queue {
    wg_cli *cli;
    const wg_stage *stage;
    wg_request request;
    job jobs[MAX_QUEUED];
    size_t count;
    bool small; /* the last world written was */
    bool suited;
    uint64_t written, total; /* total is 0 if unknown */
} queue;

static bool do_job(wg_context *context, void *argument, size_t begin, size_t end)
{
    queue *work = argument;
    job *task = &work->jobs[begin];
    (void)end;
    if (work->count > 1 || work->total > 1)
        context->host.observer.progress = NULL;
    if (task->kind == DERIVE)
        task->world = wg_derive_world(context, task->derivation, task->index);
    task->done = task->kind == CHANGE
                     ? wg_change_world(context, work->stage, &work->request, task->world)
                     : task->world != NULL;
    return task->done;
}

static void discard(queue *work)
{
    for (; work->count > 0; work->count--)
        wg_world_free(work->jobs[work->count - 1].world);
}

/* Writes the worlds before any that fails, so that the output does not depend on the threads. */
static bool flush(queue *work)
{
    wg_context *context = work->cli->context, maker = wg_context_child(context);
    maker.jobs = context->jobs;
    bool made = wg_parallel(&maker, work->count, 1, do_job, work);
    for (size_t i = 0; i < work->count && work->jobs[i].done && !wg_failed(context); i++) {
        const job *task = &work->jobs[i];
        wg_stream_form form = work->request.has_input ? task->form : wg_new_world_form(task->world);
        wg_scope scope = wg_scope_open(context);
        wg_emit_world(work->cli, task->world, form, task->more);
        wg_scope_close(context, scope);
        work->small = wg_world_bytes(task->world) < SMALL_WORLD_BYTES;
        if (++work->written > 1 && work->total > 0)
            wg_progress(context, "world", work->written, work->total);
    }
    if (!made)
        wg_pass_error(context, &maker);
    wg_context_close(&maker);
    discard(work);
    return !wg_failed(context);
}

/* Takes the job's world. A new world's size is judged by the one before it. */
static bool submit(queue *work, job task)
{
    size_t jobs = (size_t)work->cli->context->jobs;
    bool large = task.world && wg_world_bytes(task.world) >= SMALL_WORLD_BYTES;
    if (large && !flush(work)) {
        wg_world_free(task.world);
        return false;
    }
    work->jobs[work->count++] = task;
    bool room = jobs > 1 && work->count < WG_MIN(jobs * WORLDS_PER_THREAD, (size_t)MAX_QUEUED);
    return (task.more && work->small && !large && room) || flush(work);
}

static bool derive_all(queue *work, const wg_reading *reading)
{
    wg_derivation derivation;
    reading->world->stage_seed = work->request.has_input ? work->request.seed : NULL;
    if (!wg_derivation_open(work->cli->context, work->stage, &work->request, reading->world,
                            &derivation))
        return false;
    work->total = work->written + work->count + derivation.count;
    for (size_t i = 0; i < derivation.count; i++)
        if (!submit(work, (job){DERIVE, NULL, &derivation, i, reading->form,
                                reading->more || i + 1 < derivation.count})) {
            discard(work);
            return false;
        }
    return flush(work);
}

/* To keep the world, it sets reading->world to NULL. */
static bool take_world(wg_cli *cli, wg_reading *reading, void *argument)
{
    queue *work = argument;
    const wg_stage *stage = work->stage;
    bool suits = !work->request.has_input || wg_stage_suits(stage, &work->request, reading->world);
    work->suited |= suits;
    if (!work->suited && !reading->more)
        return wg_fail(cli->context, "no world in the input suits; this needs %s",
                       wg_stage_needs(stage, &work->request));
    if (suits && wg_derives(stage, &work->request))
        return derive_all(work, reading);
    job task = {suits ? CHANGE : PASS, reading->world, NULL, 0, reading->form, reading->more};
    reading->world = NULL;
    return submit(work, task);
}

static bool filter_worlds(queue *work)
{
    wg_cli *cli = work->cli;
    if (cli->seeds)
        return wg_fail_usage(cli->context,
                             "--seeds starts new worlds, so it takes no file; use --seed");
    if (cli->onto ? wg_each_world_of(cli, cli->onto, take_world, work)
                  : wg_each_world(cli, take_world, work))
        return true;
    /* The worlds before a fault in the input are written, as they would be with one thread. */
    wg_context fault = *cli->context;
    wg_clear_error(cli->context);
    flush(work);
    return wg_pass_error(cli->context, &fault);
}

static bool start_from(queue *work, wg_world *world, bool more)
{
    wg_scope scope = wg_scope_open(work->cli->context);
    wg_reading empty = {world, .more = more};
    bool taken = world && take_world(work->cli, &empty, work);
    wg_world_free(empty.world);
    wg_scope_close(work->cli->context, scope);
    return taken;
}

static bool start_range(queue *work)
{
    int64_t first = 0, last = 0;
    if (!wg_seed_range(work->cli, &first, &last))
        return false;
    work->total = (uint64_t)(last - first) + 1;
    for (int64_t number = first; number <= last; number++) {
        char seed[WG_NUMBER_SIZE];
        wg_format_integer(seed, number);
        if (!start_from(work, wg_world_new(work->cli->context, seed), number < last))
            return false;
    }
    return true;
}

static bool start_one(queue *work)
{
    wg_context *context = work->cli->context;
    if (!work->request.seed && !wg_operand_of(&work->stage->definition) && wg_stdin_is_pipe())
        return wg_fail_usage(context, "stdin is a pipe: add - to read a world from it, or "
                                      "-s random to start a new one");
    return start_from(work, wg_start_world(context, &work->request), false);
}

/* An importer's operands are its files, not streams. */
static bool load_operands(wg_cli *cli, wg_request *request, const wg_option *operand)
{
    if (cli->operand_count == 0 && operand->kind == WG_OPTION_FILES)
        return wg_fail_usage(cli->context, "name %s, as in: %s", operand->help,
                             cli->command->example);
    for (int i = 0; i < WG_MAX(cli->operand_count, 1); i++) {
        const char *path = cli->operand_count ? cli->operands[i] : "-";
        if (cli->onto && strcmp(cli->onto, "-") == 0 && strcmp(path, "-") == 0)
            return wg_fail_usage(cli->context,
                                 "stdin cannot hold both the world and the file; name the file");
        if (!wg_refuse_terminal(cli, path) || !wg_request_set(cli->context, request, operand, path))
            return false;
    }
    return true;
}

static bool write_answer(wg_context *context, void *cli, const char *name, const void *text,
                         size_t size)
{
    wg_sink *sink = wg_open_output(cli, NULL, 0);
    (void)context;
    (void)name;
    if (sink)
        wg_put(sink, text, size);
    return sink && wg_finish_output(cli);
}

static bool run_tool(wg_cli *cli, void *params)
{
    const wg_stage *stage = cli->command->user;
    const wg_option *operand = wg_operand_of(&stage->definition);
    queue work = {cli, stage, {&stage->definition, params, cli->given}};
    bool has_input = operand ? cli->onto != NULL : !stage->starts || cli->operand_count > 0;
    if (has_input && !stage->needs)
        return wg_fail_usage(cli->context,
                             "it starts a new world, and reads no file such as '%.60s'",
                             cli->operands[0]);
    if ((cli->seed && !wg_request_seed(cli->context, &work.request, cli->seed)) ||
        (operand && !load_operands(cli, &work.request, operand)) ||
        !wg_request_settle(cli->context, &work.request, has_input))
        return false;
    if (wg_asks_answer(stage, &work.request))
        return wg_give_answer(cli->context, stage, &work.request, (wg_folder){write_answer, cli});
    bool done = has_input    ? filter_worlds(&work)
                : cli->seeds ? start_range(&work)
                             : start_one(&work);
    discard(&work);
    return done;
}

void wg_command_from(const wg_definition *definition, wg_named_command *named)
{
    wg_print(named->name, sizeof named->name, "wgen-%s", definition->name);
    named->command = (wg_command){.name = named->name,
                                  .summary = definition->summary,
                                  .example = definition->example,
                                  .options = definition->options,
                                  .takes = WG_TAKES_OUTPUT,
                                  .params_size = definition->params_size};
}

void wg_stage_command(const wg_stage *stage, wg_named_command *named)
{
    const wg_option *operand = wg_operand_of(&stage->definition);
    wg_command *command = &named->command;
    wg_command_from(&stage->definition, named);
    command->run = run_tool;
    command->user = stage;
    if (stage->run || stage->derive)
        command->takes |= WG_TAKES_FORM | WG_TAKES_SEED;
    if (operand ? stage->suits != NULL : stage->starts)
        command->takes |= operand ? WG_TAKES_ONTO : WG_TAKES_SEEDS;
    if (!operand && stage->starts)
        command->operands = stage->needs ? "[FILE|-]" : "";
    if (operand && operand->kind == WG_OPTION_FILES) {
        command->takes |= WG_TAKES_FILES;
        command->operands = "FILE...";
    }
}

int wg_tool_main(int argc, char **argv, const wg_stage *stage)
{
    wg_named_command named;
    wg_stage_command(stage, &named);
    return wg_main(argc, argv, &named.command);
}
