/* A sound world, made absurd, goes into a stage: it must fail with a message, or give a world that
 * a reader accepts. The input's first bytes pick the world and the stage, and the rest the edits.
 */
#include "absurd.h"
#include "check/check.h"
#include "sound.h"

enum { MOST_EDIT_BYTES = 64 };

static void run_stage(wg_context *context, const wg_stage *stage, const wg_world *world)
{
    wg_world *made = wg_run_stage(context, stage, small_options(stage, world), world);
    wg_sink sink = wg_sink_to_memory(context);
    insist(context, !made == wg_failed(context));
    if (made && wg_write_world(&sink, made, WG_BINARY, false))
        wg_world_free(read_back(context, &sink));
    wg_world_free(made);
}

static bool discard_file(wg_context *context, void *user, const char *name, const void *bytes,
                         size_t size)
{
    return context && !user && name && (bytes || size == 0);
}

static void write_format(wg_context *context, const wg_export *format, const wg_world *world)
{
    wg_sink sink = wg_sink_to_memory(context);
    wg_output output = {".", NULL, {discard_file}, .format = format};
    wg_request request;
    if ((format->suits && !format->suits(world)) ||
        !wg_request_open(context, &format->definition, &request))
        return;
    for (size_t i = 0; i < WG_COUNT(small_outputs); i++)
        if (wg_option_find(format->definition.options, small_outputs[i][0]))
            wg_request_read(context, &request, WG_WORDS(small_outputs[i][0], small_outputs[i][1]));
    if (!wg_failed(context) && wg_request_settle(context, &request, true))
        insist(context, format->write(&sink, world, request.params, &output) || wg_failed(context));
}

static void inspect(wg_context *context, const wg_world *world)
{
    wg_sink sink = wg_sink_to_memory(context);
    size_t broken = 0;
    bool done = wg_check_world(context, world, NULL, NULL, &sink, &broken) &&
                wg_describe_world(context, world, &(wg_facts){&sink, .json = true});
    insist(context, done != wg_failed(context));
}

/* Counts through the stages and then the formats; past the last, the world is checked. */
static void use_world(wg_context *context, size_t use, const wg_world *world)
{
    const wg_export *const *const lists[] = {wg_exports, wg_renders};
    for (const wg_stage *const *stage = wg_stages; *stage; stage++)
        if (use-- == 0) {
            run_stage(context, *stage, world);
            return;
        }
    for (size_t i = 0; i < WG_COUNT(lists); i++)
        for (const wg_export *const *format = lists[i]; *format; format++)
            if (use-- == 0) {
                write_format(context, *format, world);
                return;
            }
    inspect(context, world);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    enum { USES = 48 };
    wg_context context = wg_context_open();
    choices from = {data, WG_MIN(size, (size_t)MOST_EDIT_BYTES)};
    wg_world *world = sound_world(&context, choose(&from, WG_COUNT(recipes)));
    size_t use = choose(&from, USES);
    make_absurd(&context, &from, world);
    if (wg_world_validate(&context, world))
        use_world(&context, use, world);
    wg_world_free(world);
    wg_context_close(&context);
    return 0;
}
