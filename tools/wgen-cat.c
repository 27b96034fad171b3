#include "cli/cli.h"

#include <string.h>

typedef struct params {
    wg_maybe_range worlds;
    const char *seed, *node;
    wg_maybe_int space;
} params;

static const char *const spaces[] = {"plane", "grid", "sphere", "cube", "plan", NULL};

static const wg_option options[] = {
    {WG_OPTIONAL("world", RANGE, params, worlds), "A..B", "keep these worlds, counting from 1", 1,
     INT32_MAX},
    {WG_OPTION("seed", TEXT, params, seed), "SEED", "keep the worlds with this seed",
     .letter = 's'},
    {WG_OPTION("node", TEXT, params, node), "ID", "keep the levels behind this node"},
    {WG_OPTIONAL("space", CHOICE, params, space), NULL, "keep the worlds in this space",
     .choices = spaces},
    {0}};

/* A world waits until it is known whether another will follow it. */
typedef struct selection {
    int64_t seen;
    wg_reading waiting;
} selection;

static bool matches(const char *wanted, const char *value)
{
    return !wanted || (value && strcmp(wg_plain_seed(wanted), value) == 0);
}

static bool select_world(wg_cli *cli, wg_reading *reading, void *argument)
{
    const params *chosen = cli->params;
    const wg_world *world = reading->world;
    selection *kept = argument;
    kept->seen++;
    if ((chosen->worlds.given &&
         (kept->seen < chosen->worlds.value.low || kept->seen > chosen->worlds.value.high)) ||
        !matches(chosen->seed, world->seed) || !matches(chosen->node, wg_get(world, "node")) ||
        (chosen->space.given &&
         !matches(spaces[chosen->space.value], wg_space_names[world->space.kind])))
        return true;
    if (kept->waiting.world && !wg_emit_world(cli, kept->waiting.world, kept->waiting.form, true))
        return false;
    wg_world_free(kept->waiting.world);
    kept->waiting = *reading;
    reading->world = NULL;
    return true;
}

static bool run(wg_cli *cli, void *chosen)
{
    selection kept = {0};
    (void)chosen;
    bool done =
        wg_each_world(cli, select_world, &kept) &&
        (kept.waiting.world
             ? wg_emit_world(cli, kept.waiting.world, kept.waiting.form, false)
             : wg_fail(cli->context, "none of the %lld worlds matches; wgen-info lists them",
                       (long long)kept.seen));
    wg_world_free(kept.waiting.world);
    return done;
}

int main(int argc, char **argv)
{
    static const wg_command command = {
        .name = "wgen-cat",
        .summary = "join streams, pick worlds, and convert between text and binary",
        .operands = "[FILE]...",
        .example = "wgen-nodes --seeds 1..9 -b | wgen-cat --world 3 --text",
        .options = options,
        .takes = WG_TAKES_OUTPUT | WG_TAKES_FORM | WG_TAKES_FILES,
        .params_size = sizeof(params),
        .run = run};
    return wg_main(argc, argv, &command);
}
