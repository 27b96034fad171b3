/* Any bytes as edits give an error, or a world that keeps its promises and that later stages take.
 */
#include "check/check.h"
#include "fuzz.h"
#include "stage/stage.h"

#include <string.h>

#define OPTIONS(...) ((const char *const[]){__VA_ARGS__, NULL})

enum { OVERWORLD, PLANET, PLAN, LEVEL, REALMS, KINDS };

static wg_world *then(wg_context *context, wg_world *input, const wg_stage *stage)
{
    wg_world *made = input ? wg_run_stage(context, stage, NULL, input) : NULL;
    wg_world_free(input);
    return made;
}

static wg_world *worlds[KINDS];

static void free_worlds(void)
{
    for (int kind = 0; kind < KINDS; kind++)
        wg_world_free(worlds[kind]);
}

static void make_worlds(wg_context *context)
{
    wg_world *planet =
        wg_run_stage(context, &wg_sphere_stage, OPTIONS("seed", "7", "size", "8"), NULL);
    worlds[PLANET] = wg_run_stage(context, &wg_nodes_stage, OPTIONS("count", "6"), planet);
    wg_world_free(planet);
    worlds[OVERWORLD] =
        wg_run_stage(context, &wg_nodes_stage, OPTIONS("seed", "7", "count", "16"), NULL);
    for (int kind = OVERWORLD; kind <= PLANET; kind++) {
        wg_world *pruned = then(context, worlds[kind], &wg_prune_stage);
        worlds[kind] = wg_run_stage(context, &wg_connect_stage, OPTIONS("locks", "1"), pruned);
        wg_world_free(pruned);
    }
    worlds[REALMS] =
        wg_run_stage(context, &wg_realms_stage, OPTIONS("years", "100"), worlds[OVERWORLD]);
    worlds[PLAN] = wg_run_stage(context, &wg_plan_stage, OPTIONS("seed", "7", "rooms", "8"), NULL);
    worlds[LEVEL] = then(context,
                         wg_run_stage(context, &wg_tiles_stage,
                                      OPTIONS("seed", "7", "kit", "shore", "size", "32"), NULL),
                         &wg_coast_stage);
    if (wg_failed(context) || atexit(free_worlds))
        abort();
}

static void try_edits(const char *text, const wg_world *world, int kind)
{
    wg_context context = wg_context_open();
    wg_world *edited = wg_run_stage(&context, &wg_edit_stage, OPTIONS("expression", text), world);
    wg_sink report = wg_sink_to_memory(&context);
    size_t broken = 0;
    if (edited && wg_check_world(&context, edited, NULL, NULL, &report, &broken) && broken)
        abort();
    if (edited && kind == OVERWORLD && wg_table_find(edited, "pin")) {
        wg_world_free(
            wg_run_stage(&context, &wg_tiles_stage, OPTIONS("node", "1", "size", "32"), edited));
        wg_clear_error(&context);
    }
    const wg_stage *next = kind == LEVEL    ? &wg_coast_stage
                           : kind == REALMS ? &wg_realms_stage
                                            : &wg_connect_stage;
    wg_world_free(kind == PLAN ? edited : then(&context, edited, next));
    wg_context_close(&context);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    wg_context context = wg_context_open();
    if (!worlds[0])
        make_worlds(&context);
    const char *text = fuzz_source(&context, data, size).bytes;
    for (int kind = 0; kind < KINDS; kind++)
        if (kind != REALMS || strstr(text, "realm") || strstr(text, "event")) /* history is slow */
            try_edits(text, worlds[kind], kind);
    wg_context_close(&context);
    return 0;
}
