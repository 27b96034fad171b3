/* The calls that give bytes or text. */
#include "api/call.h"
#include "base/system.h"
#include "check/check.h"
#include "world/stream.h"

#include <string.h>

/* The results have memory of their own, so the call's scratch can go at once. */
static wgen_status conclude_writing(wgen_context *context, wg_sink *sink, bool done)
{
    done = done && wg_sink_flush(sink);
    wg_context_close(&context->work);
    return wg_call_end(context, done);
}

static const wg_export *format_named(wg_context *work, const char *name)
{
    const wg_export *const *const lists[] = {wg_exports, wg_renders};
    wg_sink names = wg_sink_to_memory(work);
    for (size_t i = 0; i < WG_COUNT(lists); i++)
        for (const wg_export *const *format = lists[i]; *format; format++) {
            if (strcmp(wg_word_of(&(*format)->definition), name) == 0)
                return *format;
            wg_put_format(&names, ", %s", wg_word_of(&(*format)->definition));
        }
    if (wg_sink_text(&names))
        wg_set_error(work, WG_USAGE, "there is no format '%.60s'; this build has text, binary%s",
                     name, names.bytes);
    return NULL;
}

static bool write_format(wgen_context *context, wg_sink *sink, const wg_world *world,
                         const char *name, const char *const *options)
{
    wg_context *work = &context->work;
    const wg_export *format = format_named(work, name);
    const char *path = NULL;
    wg_request request;
    wg_output output;
    if (!format || !wg_request_open(work, &format->definition, &request))
        return false;
    for (; options && options[0]; options += 2)
        if (strcmp(options[0], "output") == 0 && options[1])
            path = wg_use_slashes(wg_copy_text(work, options[1]));
        else if (!wg_request_read(work, &request, WG_WORDS(options[0], options[1])))
            return false;
    if (format->suits && !format->suits(world))
        return wg_fail(work, "%s needs %s", name, format->needs);
    return wg_request_settle(work, &request, true) &&
           wg_output_at(work, format, path, wg_result_folder(context), &output) &&
           format->write(sink, world, request.params, &output);
}

/* But for "output", which every format takes. */
static bool refuse_options(wg_context *work, const char *format, const char *const *options)
{
    for (; options && options[0]; options += 2)
        if (strcmp(options[0], "output") != 0 || !options[1])
            return wg_fail_usage(work, "%s has no option '%.60s'; it has none", format, options[0]);
    return true;
}

wgen_status wgen_write(wgen_context *context, const wgen_world *world, const char *format,
                       const char *const *options, wgen_sink *hosts_sink, void *user)
{
    wg_context *work = wg_call_begin(context, format);
    wg_sink sink = wg_result_sink(context, hosts_sink, user);
    bool text = strcmp(format, "text") == 0, done = wg_need_world(work, world) && !wg_failed(work);
    if (done && !text && strcmp(format, "binary") != 0)
        done = write_format(context, &sink, wg_inner(world), format, options);
    else if (done)
        done = refuse_options(work, format, options) &&
               wg_write_world(&sink, wg_inner(world), text ? WG_TEXT : WG_BINARY, false);
    return conclude_writing(context, &sink, done);
}

wgen_status wgen_check(wgen_context *context, const wgen_world *world, const wgen_world *overworld,
                       const char *require)
{
    wg_context *work = wg_call_begin(context, "check");
    wg_sink report = wg_result_sink(context, NULL, NULL);
    wg_overworld index;
    wg_levels_seen seen = {&index, work};
    size_t broken = 0;
    bool done = wg_need_world(work, world) && wg_check_requirements(work, require) &&
                (!overworld || wg_overworld_open(work, wg_inner(overworld), &index)) &&
                wg_check_world(work, wg_inner(world), overworld ? &seen : NULL, require, &report,
                               &broken) &&
                wg_sink_flush(&report);
    if (done && broken > 0)
        done = wg_broken(work, "%zu promise%s broken", broken, broken == 1 ? " is" : "s are");
    return conclude_writing(context, &report, done);
}

wgen_status wgen_info(wgen_context *context, const wgen_world *world)
{
    wg_context *work = wg_call_begin(context, "info");
    wg_sink sink = wg_result_sink(context, NULL, NULL);
    bool done = wg_need_world(work, world) &&
                wg_describe_world(work, wg_inner(world), &(wg_facts){&sink, .json = true});
    wg_put_text(&sink, "}\n");
    return conclude_writing(context, &sink, done);
}

wgen_status wgen_history(wgen_context *context, const wgen_world *world)
{
    wg_context *work = wg_call_begin(context, "history");
    wg_sink sink = wg_result_sink(context, NULL, NULL);
    bool done = wg_need_world(work, world);
    if (done)
        wg_put_pipeline(&sink, wg_inner(world));
    return conclude_writing(context, &sink, done);
}

wgen_status wgen_hash(wgen_context *context, const wgen_world *world, uint64_t *hash)
{
    wg_context *work = wg_call_begin(context, "hash");
    return wg_call_end(context,
                       wg_need_world(work, world) && wg_world_hash(work, wg_inner(world), hash));
}

wgen_status wgen_describe(wgen_context *context)
{
    wg_call_begin(context, "describe");
    wg_sink sink = wg_result_sink(context, NULL, NULL);
    return conclude_writing(context, &sink, wg_describe_all(&sink));
}

wgen_status wgen_answer(wgen_context *context, const char *name, const char *const *options)
{
    wg_context *work = wg_call_begin(context, name);
    const wg_stage *stage = wg_stage_named(work, name);
    wg_request request;
    bool done = stage && wg_request_open(work, &stage->definition, &request) &&
                wg_request_read(work, &request, options) &&
                (wg_asks_answer(stage, &request) ||
                 wg_fail_usage(work, "this gives a world, not text; run it")) &&
                wg_request_settle(work, &request, false) &&
                wg_give_answer(work, stage, &request, wg_result_folder(context));
    wg_context_close(work);
    return wg_call_end(context, done);
}
