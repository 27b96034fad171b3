/* The calls that give worlds. */
#include "api/call.h"
#include "world/stream.h"

#include <string.h>

const wg_stage *wg_stage_named(wg_context *context, const char *name)
{
    const wg_stage *const *const lists[] = {wg_stages, wg_imports};
    for (size_t i = 0; i < WG_COUNT(lists); i++)
        for (const wg_stage *const *stage = lists[i]; *stage; stage++)
            if (strcmp((*stage)->definition.name, name) == 0)
                return *stage;
    wg_sink names = wg_sink_to_memory(context);
    for (size_t i = 0; i < WG_COUNT(lists); i++)
        for (const wg_stage *const *stage = lists[i]; *stage; stage++)
            wg_put_format(&names, "%s%s", names.size ? ", " : "", (*stage)->definition.name);
    if (wg_sink_text(&names))
        wg_set_error(context, WG_USAGE, "there is no stage '%.60s'; this build has %s", name,
                     names.bytes);
    return NULL;
}

/* `file`, if not NULL, is an importer's operand. */
static bool run_named(wg_context *work, const char *name, const char *const *options,
                      const char *file, const wgen_world *input, size_t most, wg_worlds *made)
{
    const wg_stage *stage = name ? wg_stage_named(work, name) : NULL;
    wg_request request;
    return stage && wg_request_open(work, &stage->definition, &request) &&
           wg_request_read(work, &request, options) &&
           (!file || wg_request_read(work, &request, WG_WORDS("file", file))) &&
           wg_run_request(work, stage, &request, wg_inner(input), most, made);
}

/* Nothing in the call's scratch memory is wanted any more. */
static wgen_status give_one(wgen_context *context, bool done, wg_worlds *made, wgen_world **output)
{
    *output = done ? (wgen_world *)made->items[0] : NULL;
    wg_context_close(&context->work);
    return wg_call_end(context, done);
}

static wgen_status give_all(wgen_context *context, bool done, const wg_worlds *made,
                            wgen_world *const **outputs, size_t *count)
{
    *outputs = done ? (wgen_world *const *)made->items : NULL;
    *count = done ? made->count : 0;
    return wg_call_end(context, done);
}

wgen_status wgen_run(wgen_context *context, const char *stage, const char *const *options,
                     const wgen_world *input, wgen_world **output)
{
    wg_worlds made;
    bool done = run_named(wg_call_begin(context, stage), stage, options, NULL, input, 1, &made);
    return give_one(context, done, &made, output);
}

wgen_status wgen_run_all(wgen_context *context, const char *stage, const char *const *options,
                         const wgen_world *input, wgen_world *const **outputs, size_t *count)
{
    wg_worlds made;
    wg_context *work = wg_call_begin(context, stage);
    bool done = run_named(work, stage, options, NULL, input, SIZE_MAX, &made);
    return give_all(context, done, &made, outputs, count);
}

wgen_status wgen_import(wgen_context *context, const char *format, const char *const *options,
                        const char *name, const void *bytes, size_t size, wgen_world **output)
{
    wg_worlds made;
    wg_context *work = wg_call_begin(context, "import");
    bool done =
        wg_lend_file(context, name, bytes, size) &&
        run_named(work, wg_format_text(work, "import %s", format), options, name, NULL, 1, &made);
    context->lent = (wg_held_file){0};
    return give_one(context, done, &made, output);
}

static bool read_worlds(wg_context *work, const void *bytes, size_t size, bool several,
                        wg_worlds *made)
{
    wg_source source = {"the stream", size ? bytes : "", size};
    wg_reader *reader = wg_reader_open(work, source.name, wg_fill_from_source, &source);
    *made = (wg_worlds){0};
    for (wg_reading reading = {.more = true}; reader && reading.more && !wg_failed(work);) {
        if (!WG_RESERVE(work, *made, made->count + 1))
            break;
        wg_scope scope = wg_scope_open(work);
        reading.world = NULL;
        if (wg_read_world(work, reader, &reading) && reading.more && !several)
            wg_set_error(work, WG_USAGE, "the stream holds several worlds; read them all");
        made->items[made->count++] = reading.world;
        wg_scope_close(work, scope);
    }
    wg_reader_close(reader);
    if (wg_failed(work))
        wg_worlds_free(made);
    return !wg_failed(work);
}

wgen_status wgen_read(wgen_context *context, const void *bytes, size_t size, wgen_world **output)
{
    wg_worlds made;
    bool done = read_worlds(wg_call_begin(context, "read"), bytes, size, false, &made);
    return give_one(context, done, &made, output);
}

wgen_status wgen_read_all(wgen_context *context, const void *bytes, size_t size,
                          wgen_world *const **outputs, size_t *count)
{
    wg_worlds made;
    bool done = read_worlds(wg_call_begin(context, "read"), bytes, size, true, &made);
    return give_all(context, done, &made, outputs, count);
}

void wgen_release(wgen_world *world)
{
    wg_world_free((wg_world *)world);
}
