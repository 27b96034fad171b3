#include "check/check.h"
#include "cli/cli.h"

#include <stdio.h>

typedef struct params {
    const char *require;
    bool pass, list;
} params;

static const wg_option options[] = {
    {WG_OPTION("require", TEXT, params, require), "LIST",
     "check these too: NAME or NAME=VALUE, separated by commas", .list = true},
    {WG_OPTION("pass", FLAG, params, pass), NULL,
     "forward the stream while it holds, and report on stderr"},
    {WG_OPTION("list", FLAG, params, list), NULL, "list the promises that can be checked"},
    {0}};

typedef struct tally {
    wg_world *overworld;
    wg_overworld index; /* of it, once a level has asked */
    wg_context keeper;  /* of the index's memory */
    wg_levels_seen seen, chunks;
    size_t worlds, broken_worlds;
    bool unread; /* nobody reads the report any more, but the exit status still counts */
} tally;

static bool show_report(wg_cli *cli, const wg_world *world, const wg_sink *report, tally *count)
{
    if (((const params *)cli->params)->pass) {
        fwrite(report->bytes, 1, report->size, stderr);
        return true;
    }
    wg_sink *sink = count->unread ? NULL : wg_open_output(cli, world, 0);
    if (sink) {
        wg_put(sink, report->bytes, report->size);
        wg_sink_flush(sink);
    }
    if (cli->context->status == WG_CLOSED) {
        count->unread = true;
        wg_clear_error(cli->context);
    }
    return !wg_failed(cli->context);
}

/* NULL for a world that is no chunk and no node's level, or has no overworld before it. */
static wg_levels_seen *levels_before(wg_context *context, const wg_world *world, tally *count)
{
    if (wg_get(world, "lattice") && !wg_get(world, "node"))
        return &count->chunks;
    if (!count->overworld || !wg_get(world, "node"))
        return NULL;
    if (count->index.world || wg_overworld_open(&count->keeper, count->overworld, &count->index))
        return &count->seen;
    wg_set_error(context, WG_BAD_INPUT, "%s", count->keeper.message);
    return NULL;
}

static bool check(wg_cli *cli, wg_reading *reading, void *argument)
{
    const params *chosen = cli->params;
    tally *count = argument;
    wg_world *world = reading->world;
    wg_sink report = wg_sink_to_memory(cli->context);
    size_t broken = 0;
    wg_put_format(&report, "world %zu, seed ", ++count->worlds);
    wg_put_one_line(&report, world->seed);
    wg_put_char(&report, '\n');
    wg_levels_seen *seen = levels_before(cli->context, world, count);
    if (wg_failed(cli->context) ||
        !wg_check_world(cli->context, world, seen, chosen->require, &report, &broken))
        return false;
    if (cli->quiet && !broken)
        report.size = 0;
    if (!show_report(cli, world, &report, count))
        return false;
    count->broken_worlds += broken > 0;
    if (chosen->pass && broken)
        return wg_broken(cli->context, "world %zu breaks a promise, and goes no further",
                         count->worlds);
    if (chosen->pass && !wg_emit_world(cli, world, reading->form, reading->more))
        return false;
    if (wg_table_find(world, "link") && !wg_get(world, "node")) {
        reading->world = count->overworld;
        count->overworld = world;
        count->index.world = NULL;
        count->seen = (wg_levels_seen){&count->index, &count->keeper};
        wg_pool_clear(&count->keeper.scratch);
    }
    return true;
}

static bool list_checks(wg_cli *cli)
{
    wg_sink *sink = wg_open_output(cli, NULL, 0);
    for (const wg_family *const *family = wg_families; sink && *family; family++)
        for (const wg_check *known = (*family)->checks; known && known->name; known++)
            wg_put_format(sink, "%-16s %s\n", known->name, known->summary);
    return sink != NULL;
}

static bool run(wg_cli *cli, void *argument)
{
    const params *chosen = argument;
    if (chosen->list)
        return list_checks(cli);
    tally count = {.keeper = wg_context_child(cli->context)};
    wg_context edges = wg_context_child(cli->context);
    count.chunks.keeper = &edges;
    bool done = wg_check_requirements(cli->context, chosen->require) &&
                wg_each_world(cli, check, &count) &&
                (chosen->pass || count.unread || wg_finish_output(cli));
    wg_context_close(&count.keeper);
    wg_context_close(&edges);
    wg_world_free(count.overworld);
    if (done && count.broken_worlds > 0)
        return wg_broken(cli->context, "a promise is broken in %zu of %zu worlds",
                         count.broken_worlds, count.worlds);
    return done;
}

int main(int argc, char **argv)
{
    static const wg_command command = {
        .name = "wgen-check",
        .summary = "verify every promise that a world makes",
        .operands = "[FILE]...",
        .example = "wgen-nodes --seeds 1..100 | wgen-prune | wgen-connect | wgen-check -q",
        .options = options,
        .takes = WG_TAKES_OUTPUT | WG_TAKES_FORM | WG_TAKES_FILES,
        .params_size = sizeof(params),
        .run = run};
    return wg_main(argc, argv, &command);
}
