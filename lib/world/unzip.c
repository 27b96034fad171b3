/* The bytes inside a gzip file, of one member or several. */
#include "world/input.h"

#ifdef WG_WITH_ZLIB
#include <zlib.h>

enum { GZIP_WINDOW = 16 + MAX_WBITS };

typedef struct wg_unzipper {
    z_stream zip;
    wg_context *context; /* of the call in hand, for zlib's allocations */
    wg_pool *pool;
    wg_fill *fill;
    void *user;
    uint8_t *packed;
    size_t capacity;
    bool in_member;
} wg_unzipper;

static void *allocate(void *user, uInt count, uInt size)
{
    wg_unzipper *unzipper = user;
    return wg_pool_alloc(unzipper->context, unzipper->pool, count, size);
}

static void leave_to_pool(void *user, void *block)
{
    (void)user;
    (void)block;
}

static bool unzip(wg_context *context, void *user, void *bytes, size_t size, size_t *got)
{
    wg_unzipper *unzipper = user;
    z_stream *zip = &unzipper->zip;
    unzipper->context = context;
    zip->next_out = bytes;
    zip->avail_out = (uInt)size;
    while (zip->avail_out == size) {
        if (zip->avail_in == 0) {
            size_t packed = 0;
            if (!unzipper->fill(context, unzipper->user, unzipper->packed, unzipper->capacity,
                                &packed))
                return false;
            if (packed == 0 && !unzipper->in_member)
                break;
            zip->next_in = unzipper->packed;
            zip->avail_in = (uInt)packed;
        }
        int result = inflate(zip, Z_NO_FLUSH);
        unzipper->in_member = result != Z_STREAM_END;
        if (result == Z_STREAM_END)
            result = inflateReset(zip);
        if (result == Z_BUF_ERROR)
            return wg_input_cut_off(context);
        if (result != Z_OK)
            return wg_fail(context, "cannot unzip the stream: %s",
                           zip->msg ? zip->msg : zError(result));
    }
    *got = size - zip->avail_out;
    return true;
}

bool wg_start_unzipping(wg_context *context, wg_reader *reader)
{
    wg_unzipper *unzipper = wg_pool_alloc(context, &reader->pool, 1, sizeof *unzipper);
    char *buffer = wg_pool_alloc(context, &reader->pool, reader->capacity, 1);
    if (!unzipper || !buffer)
        return false;
    z_stream zip = {.next_in = (uint8_t *)reader->buffer,
                    .avail_in = (uInt)reader->end,
                    .zalloc = allocate,
                    .zfree = leave_to_pool,
                    .opaque = unzipper};
    *unzipper = (wg_unzipper){zip,
                              context,
                              &reader->pool,
                              reader->fill,
                              reader->user,
                              (uint8_t *)reader->buffer,
                              reader->capacity};
    reader->fill = unzip;
    reader->user = unzipper;
    reader->buffer = buffer;
    reader->end = 0;
    int result = inflateInit2(&unzipper->zip, GZIP_WINDOW);
    return result == Z_OK || wg_fail(context, "cannot unzip the stream: %s", zError(result));
}
#else
bool wg_start_unzipping(wg_context *context, wg_reader *reader)
{
    (void)reader;
    return wg_fail(context,
                   "the stream is gzipped, and this wgen was built without zlib; unzip it first");
}
#endif
