#include "world/input.h"

#include "base/checksum.h"
#include "base/source.h"

#include <string.h>

enum {
    BUFFER_BYTES = 1 << 16,
    PIECE_BYTES = 1 << 18, /* summed while still in the cache */
    PAGE_BYTES = 1 << 12,
    MAX_LINE_BYTES = 16 << 20
};

bool wg_fill_from_source(wg_context *context, void *user, void *bytes, size_t size, size_t *got)
{
    wg_source *source = user;
    (void)context;
    *got = WG_MIN(size, source->size);
    memcpy(bytes, source->bytes, *got);
    source->bytes += *got;
    source->size -= *got;
    return true;
}

/* Adds to the unread bytes; *got is 0 at the end. */
static bool refill(wg_context *context, wg_reader *reader, size_t *got)
{
    if (reader->start > 0)
        memmove(reader->buffer, reader->buffer + reader->start, reader->end - reader->start);
    reader->end -= reader->start;
    reader->start = 0;
    if (reader->end == reader->capacity) {
        if (reader->capacity >= MAX_LINE_BYTES)
            return wg_fail(context, "a line is longer than %d MiB", MAX_LINE_BYTES >> 20);
        char *grown = wg_pool_resize(context, &reader->pool, reader->buffer, reader->capacity, 2);
        if (!grown)
            return false;
        reader->buffer = grown;
        reader->capacity *= 2;
    }
    if (!reader->fill(context, reader->user, reader->buffer + reader->end,
                      reader->capacity - reader->end, got))
        return false;
    reader->end += *got;
    return true;
}

bool wg_input_peek(wg_context *context, wg_reader *reader, size_t size, const char **bytes,
                   size_t *got)
{
    for (size_t added = 1; added > 0 && reader->end - reader->start < size;)
        if (!refill(context, reader, &added))
            return false;
    *bytes = reader->buffer + reader->start;
    *got = WG_MIN(size, reader->end - reader->start);
    return true;
}

static bool start_unzipping_if_gzip(wg_context *context, wg_reader *reader)
{
    const char *magic;
    size_t got;
    if (!wg_input_peek(context, reader, 2, &magic, &got))
        return false;
    return got < 2 || memcmp(magic, "\x1f\x8b", 2) != 0 || wg_start_unzipping(context, reader);
}

wg_reader *wg_reader_open(wg_context *context, const char *name, wg_fill *fill, void *user)
{
    wg_pool pool = {0};
    wg_reader *reader = wg_pool_alloc(context, &pool, 1, sizeof *reader);
    if (!reader)
        return NULL;
    *reader = (wg_reader){
        .pool = pool, .name = name, .fill = fill, .user = user, .capacity = BUFFER_BYTES};
    reader->buffer = wg_pool_alloc(context, &reader->pool, BUFFER_BYTES, 1);
    if (reader->buffer && start_unzipping_if_gzip(context, reader))
        return reader;
    wg_prefix_error(context, "%s", name);
    wg_reader_close(reader);
    return NULL;
}

void wg_reader_close(wg_reader *reader)
{
    if (!reader)
        return;
    wg_pool pool = reader->pool;
    wg_pool_clear(&pool);
}

bool wg_input_cut_off(wg_context *context)
{
    return wg_fail(context, "the stream is cut off; it must close with a line 'end' and a newline");
}

static void sum(const wg_context *context, wg_reader *reader, const void *bytes, size_t size)
{
    if (reader->summing)
        reader->checksum = wg_crc32(context, reader->checksum, bytes, size);
}

char *wg_input_line(wg_context *context, wg_reader *reader)
{
    char *newline;
    reader->line++;
    for (size_t searched = 0, added = 0;
         !(newline = memchr(reader->buffer + reader->start + searched, '\n',
                            reader->end - reader->start - searched));) {
        searched = reader->end - reader->start;
        if (!refill(context, reader, &added))
            return NULL;
        if (added == 0) {
            wg_input_cut_off(context);
            return NULL;
        }
    }
    char *line = reader->buffer + reader->start;
    size_t length = (size_t)(newline - line);
    sum(context, reader, line, length + 1);
    reader->start += length + 1;
    length -= length > 0 && line[length - 1] == '\r';
    line[length] = '\0';
    if (strlen(line) == length)
        return line;
    wg_set_error(context, WG_BAD_INPUT, "a line holds a zero byte, so the stream is damaged");
    return NULL;
}

void wg_touch_pages(char *bytes, size_t size)
{
    for (size_t at = 0; at < size; at += PAGE_BYTES)
        bytes[at] = 0;
}

/* Fresh pages are touched first, since a pipe's writer would have to wait while the system cleared
 * them. */
static bool fill_piece(wg_context *context, wg_reader *reader, char *to, size_t size, size_t *got)
{
    wg_touch_pages(to, size);
    return reader->fill(context, reader->user, to, size, got);
}

bool wg_input_bytes(wg_context *context, wg_reader *reader, void *bytes, size_t size)
{
    for (char *to = bytes; size > 0;) {
        size_t got = WG_MIN(size, reader->end - reader->start);
        if (got > 0) {
            memcpy(to, reader->buffer + reader->start, got);
            reader->start += got;
        } else if (size < BUFFER_BYTES) {
            if (!refill(context, reader, &got))
                return false;
            if (got > 0)
                continue;
        } else if (!fill_piece(context, reader, to, WG_MIN(size, (size_t)PIECE_BYTES), &got)) {
            return false;
        }
        if (got == 0)
            return wg_input_cut_off(context);
        sum(context, reader, to, got);
        to += got;
        size -= got;
    }
    return true;
}
