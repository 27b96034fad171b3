/* The files that go into a call, and the results that come out of it, in memory. */
#include "api/call.h"
#include "base/system.h"

#include <string.h>

static bool append(wg_context *memory, wg_held_file *file, const void *bytes, size_t size)
{
    if (!WG_RESERVE(memory, file->bytes, file->bytes.count + size + 1))
        return false;
    if (size > 0)
        memcpy(file->bytes.items + file->bytes.count, bytes, size);
    file->bytes.count += size;
    file->bytes.items[file->bytes.count] = '\0';
    return true;
}

static const char *without_dot(const char *name)
{
    return strncmp(name, "./", 2) == 0 ? name + 2 : name;
}

static wg_held_file *find_held(const wgen_context *context, const char *name)
{
    for (size_t i = 0; i < context->files.count; i++)
        if (strcmp(context->files.items[i].name, without_dot(name)) == 0)
            return &context->files.items[i];
    return NULL;
}

static const wg_held_file *find_in_memory(const wgen_context *context, const char *name)
{
    const wg_held_file *lent = &context->lent;
    return lent->name && strcmp(lent->name, without_dot(name)) == 0 ? lent
                                                                    : find_held(context, name);
}

bool wg_lend_file(wgen_context *context, const char *name, const void *bytes, size_t size)
{
    context->lent = (wg_held_file){wg_copy_text(&context->work, without_dot(name))};
    return context->lent.name && append(&context->work, &context->lent, bytes, size);
}

static void forget_held(wg_context *keeper, const wg_held_file *file)
{
    wg_release(keeper, file->name);
    wg_release(keeper, file->bytes.items);
}

static bool hold_file(wgen_context *context, const char *name, const void *bytes, size_t size)
{
    wg_context *keeper = &context->keeper;
    wg_held_file fresh = {0};
    if (bytes && !((fresh.name = wg_copy_text(keeper, without_dot(name))) &&
                   append(keeper, &fresh, bytes, size) &&
                   WG_RESERVE(keeper, context->files, context->files.count + 1))) {
        forget_held(keeper, &fresh);
        return wg_pass_error(&context->work, keeper);
    }
    wg_held_file *old = find_held(context, name);
    if (old) {
        forget_held(keeper, old);
        *old = context->files.items[--context->files.count];
    }
    if (bytes)
        context->files.items[context->files.count++] = fresh;
    return true;
}

wgen_status wgen_add_file(wgen_context *context, const char *name, const void *bytes, size_t size)
{
    wg_call_begin(context, "add a file");
    return wg_call_end(context, hold_file(context, name, bytes, size));
}

static int take_file_bytes(void *sink, const void *bytes, size_t size)
{
    wg_put(sink, bytes, size);
    return wg_failed(((wg_sink *)sink)->context);
}

static bool read_hosts_file(wg_context *work, void *user, wg_source *source)
{
    const wgen_context *context = user;
    const wg_held_file *held = find_in_memory(context, source->name);
    if (held) {
        source->bytes = held->bytes.items;
        source->size = held->bytes.count;
        return true;
    }
    if (!context->host.read_file)
        return wg_read_from_disk(work, NULL, source);
    wg_sink bytes = wg_sink_to_memory(work);
    if (context->host.read_file(context->host.user, source->name, take_file_bytes, &bytes) != 0)
        return wg_fail_io(work, "cannot open %s: there is no such file", source->name);
    source->bytes = wg_sink_text(&bytes);
    source->size = bytes.size;
    return source->bytes != NULL;
}

static int ignore_bytes(void *user, const void *bytes, size_t size)
{
    (void)user;
    (void)bytes;
    (void)size;
    return 0;
}

/* Files in memory lie in the working folder, which is the root if there is no disk. */
static const char *locate_hosts_file(wg_context *work, void *user, const char *path)
{
    const wgen_context *context = user;
    const wgen_host *host = &context->host;
    bool held = find_in_memory(context, path) != NULL;
    if (host->read_file)
        return held || strcmp(path, ".") == 0 ||
                       !host->read_file(host->user, path, ignore_bytes, NULL)
                   ? wg_rooted_path(work, path)
                   : NULL;
    if (!held)
        return wg_locate_on_disk(work, NULL, path);
    const char *working = wg_is_rooted(path) ? "/" : wg_locate_on_disk(work, NULL, ".");
    return working && working[1] ? wg_format_text(work, "%s/%s", working, without_dot(path))
                                 : wg_rooted_path(work, without_dot(path));
}

wg_files wg_hosts_files(wgen_context *context)
{
    return (wg_files){read_hosts_file, locate_hosts_file, context};
}

static bool add_result(wg_context *work, void *user, const char *name, const void *bytes,
                       size_t size)
{
    wgen_context *context = user;
    wg_context *writer = &context->writer;
    wg_held_file file = {wg_copy_text(writer, name)};
    return (file.name && append(writer, &file, bytes, size) &&
            WG_PUSH(writer, context->results, file)) ||
           wg_pass_error(work, writer);
}

wg_folder wg_result_folder(wgen_context *context)
{
    return (wg_folder){add_result, context};
}

typedef struct result_drain {
    wgen_context *context;
    wgen_sink *sink;
    void *user;
} result_drain;

static bool drain_result(wg_context *work, void *user, const void *bytes, size_t size)
{
    const result_drain *to = user;
    wg_context *writer = &to->context->writer;
    if (!wg_progress(work, NULL, 0, 0))
        return false;
    if (to->sink)
        return to->sink(to->user, bytes, size) == 0 ||
               wg_fail_io(work, "the sink refused the bytes");
    return append(writer, to->context->results.items, bytes, size) || wg_pass_error(work, writer);
}

wg_sink wg_result_sink(wgen_context *context, wgen_sink *sink, void *user)
{
    wg_context *work = &context->work;
    result_drain *to = WG_NEW(work, result_drain, 1);
    if (to && add_result(work, context, "", NULL, 0))
        *to = (result_drain){context, sink, user};
    return wg_sink_to(work, drain_result, to);
}

const char *wgen_result(const wgen_context *context, size_t index, const char **name, size_t *size)
{
    const wg_held_file *file =
        index < context->results.count ? &context->results.items[index] : NULL;
    if (name)
        *name = file ? file->name : NULL;
    if (size)
        *size = file ? file->bytes.count : 0;
    return file ? file->bytes.items : NULL;
}
