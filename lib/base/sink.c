#include "base/sink.h"

#include "base/format.h"
#include "base/memory.h"

#include <string.h>

enum { DRAIN_BYTES = 1 << 16, FIRST_BYTES = 256 };

wg_sink wg_sink_to(wg_context *context, wg_drain *drain, void *user)
{
    size_t capacity = drain ? DRAIN_BYTES : FIRST_BYTES;
    char *bytes = wg_pool_alloc(context, &context->scratch, capacity, 1);
    return (wg_sink){context, drain, user, bytes, 0, bytes ? capacity : 0};
}

wg_sink wg_sink_to_memory(wg_context *context)
{
    return wg_sink_to(context, NULL, NULL);
}

bool wg_sink_flush(wg_sink *sink)
{
    if (sink->drain) {
        if (sink->size > 0 && !wg_failed(sink->context))
            sink->drain(sink->context, sink->user, sink->bytes, sink->size);
        sink->size = 0;
    }
    return !wg_failed(sink->context);
}

char *wg_sink_text(wg_sink *sink)
{
    wg_put_char(sink, '\0');
    if (wg_failed(sink->context))
        return NULL;
    sink->size--;
    return sink->bytes;
}

static bool make_room(wg_sink *sink, size_t size)
{
    return size <= sink->capacity - sink->size ||
           (wg_sink_flush(sink) &&
            (size <= sink->capacity - sink->size ||
             wg_array_grow(sink->context, &sink->bytes, &sink->capacity, sink->size + size, 1)));
}

void wg_put(wg_sink *sink, const void *bytes, size_t size)
{
    if (sink->drain && size >= DRAIN_BYTES) {
        if (wg_sink_flush(sink))
            sink->drain(sink->context, sink->user, bytes, size);
    } else if (size > 0 && make_room(sink, size)) {
        memcpy(sink->bytes + sink->size, bytes, size);
        sink->size += size;
    }
}

void wg_put_text(wg_sink *sink, const char *text)
{
    wg_put(sink, text, strlen(text));
}

void wg_put_format_list(wg_sink *sink, const char *format, va_list arguments)
{
    va_list again;
    va_copy(again, arguments);
    size_t room = sink->capacity - sink->size;
    size_t length = wg_print_list(room ? sink->bytes + sink->size : NULL, room, format, again);
    va_end(again);
    if (!make_room(sink, length + 1))
        return;
    if (length >= room)
        wg_print_list(sink->bytes + sink->size, length + 1, format, arguments);
    sink->size += length;
}

void wg_put_format(wg_sink *sink, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    wg_put_format_list(sink, format, arguments);
    va_end(arguments);
}

void wg_put_integer(wg_sink *sink, int64_t value)
{
    if (make_room(sink, WG_NUMBER_SIZE))
        sink->size += wg_format_integer(sink->bytes + sink->size, value);
}

void wg_put_fix(wg_sink *sink, wg_fix value)
{
    if (make_room(sink, WG_NUMBER_SIZE))
        sink->size += wg_format_fix(sink->bytes + sink->size, value);
}

void wg_put_float(wg_sink *sink, float value)
{
    if (make_room(sink, WG_NUMBER_SIZE))
        sink->size += wg_format_float(sink->bytes + sink->size, value);
}

void wg_put_little(wg_sink *sink, uint64_t value, size_t size)
{
    for (size_t i = 0; i < size; i++)
        wg_put_char(sink, (char)(value >> 8 * i));
}
