/* A public context, and the beginning and end of each call on it. */
#include "api/call.h"
#include "base/parallel.h"
#include "base/system.h"

#include <string.h>

_Static_assert(WGEN_USAGE == (int)WG_USAGE && WGEN_BAD_INPUT == (int)WG_BAD_INPUT &&
                   WGEN_UNMET == (int)WG_UNMET && WGEN_LIMIT == (int)WG_LIMIT &&
                   WGEN_NO_MEMORY == (int)WG_NO_MEMORY && WGEN_CANCELLED == (int)WG_CANCELLED &&
                   WGEN_IO == (int)WG_IO && WGEN_BROKEN == (int)WG_BROKEN,
               "a status passes as it is");

const char *wgen_version(void)
{
    return WG_VERSION;
}

/* For a caller with no command line, --count becomes 'count', and wgen-nodes becomes nodes unless
 * it names a manual page or starts a quoted command. Neither makes the text longer. It is kept to
 * one line. */
static void reword(char *message)
{
    static const char tool[] = "wgen-", letters[] = "abcdefghijklmnopqrstuvwxyz0123456789-";
    for (char *at = message; *at; at++) {
        if (*at == '\n' || *at == '\r')
            *at = ' ';
        if (*at == '\'' && strncmp(at + 1, tool, strlen(tool)) == 0 && strchr(at + 1, '\''))
            at = strchr(at + 1, '\'');
        if (at > message && at[-1] != ' ' && at[-1] != '(')
            continue;
        size_t length = strspn(at, letters);
        bool is_file = at[length] == '/' || at[length] == '_' ||
                       (at[length] == '.' && strspn(at + length + 1, letters) > 0);
        if (is_file)
            continue;
        if (length > 2 && strncmp(at, "--", 2) == 0) {
            memmove(at + 1, at + 2, length - 2);
            at[0] = at[length - 1] = '\'';
        } else if (strncmp(at, tool, strlen(tool)) == 0 && at[length] != '(') {
            memmove(at, at + strlen(tool), strlen(at) - strlen(tool) + 1);
        }
    }
}

static void keep_remark(void *user, bool warning, const char *message)
{
    wgen_context *context = user;
    size_t place = context->remark_count++;
    if (place >= WG_MOST_REMARKS)
        return;
    wg_remark *remark = &context->remarks[place];
    remark->warning = warning;
    memcpy(remark->text, message, strlen(message) + 1);
    reword(remark->text);
}

static bool report_progress(void *user, const char *activity, uint64_t done, uint64_t total)
{
    wgen_context *context = user;
    if (activity) {
        context->activity = activity;
        context->done = done;
        context->total = total;
    }
    return !context->host.progress(context->host.user, context->activity, context->done,
                                   context->total);
}

wgen_context *wgen_open(const wgen_host *given)
{
    wgen_host host = given ? *given : (wgen_host){0};
    wg_context keeper = wg_context_open();
    keeper.host.allocator = (wg_allocator){host.resize, host.user};
    wgen_context *context = WG_NEW(&keeper, wgen_context, 1);
    if (!context)
        return NULL;
    context->host = host;
    context->keeper = keeper;
    context->work = context->writer = wg_context_child(&keeper);
    wg_context *work = &context->work;
    work->jobs = host.threads > 0 ? WG_MIN(host.threads, WG_MAX_JOBS) : wg_processor_count();
    if (host.start_task && host.finish_task) {
        work->host.tasks = (wg_tasks){host.start_task, host.finish_task, host.user};
    } else if (work->jobs > 1 && !wg_threads_open(work, work->jobs)) {
        wgen_close(context);
        return NULL;
    }
    work->host.files = wg_hosts_files(context);
    work->host.observer =
        (wg_observer){keep_remark, host.progress ? report_progress : NULL, context};
    work->host.shelf = &context->shelf;
    work->host.cancelled = &context->cancelled;
    return context;
}

void wgen_close(wgen_context *context)
{
    if (!context)
        return;
    wg_threads_close(&context->work);
    wg_context_close(&context->work);
    wg_context_close(&context->writer);
    wg_shelf_clear(&context->shelf);
    wg_pool memory = context->keeper.scratch;
    wg_pool_clear(&memory);
}

void wgen_cancel(wgen_context *context)
{
    context->cancelled = true;
}

/* What the last call left may be this one's argument, so it is freed only at the end. */
wg_context *wg_call_begin(wgen_context *context, const char *activity)
{
    context->hosts_arithmetic = wg_standard_arithmetic();
    context->earlier[0] = context->work.scratch;
    context->earlier[1] = context->writer.scratch;
    context->work.scratch = context->writer.scratch = (wg_pool){0};
    context->work.status = context->keeper.status = context->writer.status = WG_OK;
    context->work.message[0] = '\0';
    memset(&context->results, 0, sizeof context->results);
    context->remark_count = 0;
    context->cancelled = false;
    context->activity = activity;
    context->done = context->total = 0;
    return &context->work;
}

wgen_status wg_call_end(wgen_context *context, bool done)
{
    wg_context *work = &context->work;
    if (!done)
        wg_set_error(work, WG_BAD_INPUT, "stopped without a reason, which is a bug in wgen");
    reword(work->message);
    wg_pool_clear(&context->earlier[0]);
    wg_pool_clear(&context->earlier[1]);
    wg_restore_arithmetic(&context->hosts_arithmetic);
    return (wgen_status)work->status;
}

const char *wgen_message(const wgen_context *context)
{
    return context->work.message;
}

static const char *remark_at(const wgen_context *context, bool warning, size_t index)
{
    size_t count = context->remark_count;
    for (size_t i = 0; i < WG_MIN(count, (size_t)WG_MOST_REMARKS); i++)
        if (context->remarks[i].warning == warning && index-- == 0)
            return context->remarks[i].text;
    return NULL;
}

const char *wgen_warning(const wgen_context *context, size_t index)
{
    return remark_at(context, true, index);
}

const char *wgen_note(const wgen_context *context, size_t index)
{
    return remark_at(context, false, index);
}
