/* What the WebAssembly module exports beside wgen.h: a context whose host is JavaScript. */
#include "wgen.h"

#include <stdlib.h>

#define IMPORTED(name) __attribute__((import_module("host"), import_name(name)))

/* 0 to go on, 1 to cancel, or PAUSE. Only a call that the engine can suspend may call `pause`. */
enum { PAUSE = 2 };
IMPORTED("pause") int wg_js_pause(void);
IMPORTED("progress") int wg_js_progress(const char *activity, double done, double total);
/* The file's bytes, from wgen_js_allocate, or NULL. */
IMPORTED("read") void *wg_js_read(const char *name, size_t *size);

WGEN_API void *wgen_js_allocate(size_t size);
WGEN_API void wgen_js_free(void *memory);
WGEN_API wgen_context *wgen_js_open(void);

static int progress(void *user, const char *activity, uint64_t done, uint64_t total)
{
    (void)user;
    int answer = wg_js_progress(activity, (double)done, (double)total);
    return answer == PAUSE ? wg_js_pause() : answer;
}

static int read_file(void *user, const char *name, wgen_sink *sink, void *sink_user)
{
    (void)user;
    size_t size = 0;
    void *bytes = wg_js_read(name, &size);
    if (!bytes)
        return 1;
    sink(sink_user, bytes, size);
    free(bytes);
    return 0;
}

void *wgen_js_allocate(size_t size)
{
    return malloc(size ? size : 1);
}

void wgen_js_free(void *memory)
{
    free(memory);
}

wgen_context *wgen_js_open(void)
{
    return wgen_open(&(wgen_host){.threads = 1, .progress = progress, .read_file = read_file});
}
