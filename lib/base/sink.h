/* Buffered output. After a failure, which sets the context's error, writes do nothing: write
 * everything, then check wg_sink_flush() or wg_failed(). */
#ifndef WG_BASE_SINK_H
#define WG_BASE_SINK_H

#include "base/number.h"

#include <stdarg.h>

typedef bool wg_drain(wg_context *context, void *user, const void *bytes, size_t size);

typedef struct wg_sink {
    wg_context *context;
    wg_drain *drain;
    void *user;
    char *bytes; /* scratch memory; without a drain, everything written */
    size_t size, capacity;
} wg_sink;

wg_sink wg_sink_to(wg_context *context, wg_drain *drain, void *user);
wg_sink wg_sink_to_memory(wg_context *context);
bool wg_sink_flush(wg_sink *sink);
/* What a memory sink holds, terminated; NULL after a failure. */
char *wg_sink_text(wg_sink *sink);

void wg_put(wg_sink *sink, const void *bytes, size_t size);
void wg_put_text(wg_sink *sink, const char *text);
void wg_put_format(wg_sink *sink, const char *format, ...) WG_PRINTF(2, 3);
void wg_put_format_list(wg_sink *sink, const char *format, va_list arguments) WG_PRINTF(2, 0);
void wg_put_integer(wg_sink *sink, int64_t value);
void wg_put_fix(wg_sink *sink, wg_fix value);
void wg_put_float(wg_sink *sink, float value);
/* The low `size` bytes of the value, least first. */
void wg_put_little(wg_sink *sink, uint64_t value, size_t size);

static inline void wg_put_char(wg_sink *sink, char character)
{
    if (sink->size < sink->capacity)
        sink->bytes[sink->size++] = character;
    else
        wg_put(sink, &character, 1);
}

/* Users' text, so that it stays text. */
void wg_put_json(wg_sink *sink, const char *text);     /* with its quotes; safe in a script tag */
void wg_put_markup(wg_sink *sink, const char *text);   /* XML or HTML content or attribute */
void wg_put_shell(wg_sink *sink, const char *text);    /* one word of a command */
void wg_put_word(wg_sink *sink, const char *text);     /* the stream's percent-encoding */
void wg_put_one_line(wg_sink *sink, const char *text); /* with ? for control characters */
/* Undoes wg_put_word in place. False for a stray % or an encoded zero. */
bool wg_decode_word(char *word);

/* Where a format of several files puts them. `name` is relative, and may have folders. */
typedef struct wg_folder {
    bool (*put)(wg_context *context, void *user, const char *name, const void *bytes, size_t size);
    void *user;
} wg_folder;

#endif
