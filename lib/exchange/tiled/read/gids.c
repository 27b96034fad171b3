/* A tile layer's cells, in each encoding that Tiled saves. Memory is taken only once the data is
 * long enough to fill it. */
#include "base/memory.h"
#include "exchange/tiled/read/document.h"

#include <limits.h>
#include <string.h>
#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

enum {
    GID_SIZE = 4,
    BEST_DEFLATE_RATIO = 1032,
    BEST_ZSTD_RATIO = 32768,
    ZLIB_OR_GZIP = MAX_WBITS + 32 /* asks inflate to tell them apart */
};

static const char blanks[] = " \t\r\n";

static uint32_t *miscounted(wg_context *context, const char *how, size_t count)
{
    wg_set_error(context, WG_BAD_INPUT,
                 "its data has %s than the %zu tiles that its size calls for; the file is damaged",
                 how, count);
    return NULL;
}

static uint32_t *damaged(wg_context *context, const char *encoding)
{
    wg_set_error(context, WG_BAD_INPUT, "its %s data is damaged; save the map again from Tiled",
                 encoding);
    return NULL;
}

static uint32_t *from_array(wg_context *context, const json_t *array, size_t count)
{
    if (json_array_size(array) != count)
        return miscounted(context, json_array_size(array) < count ? "fewer" : "more", count);
    uint32_t *gids = WG_NEW(context, uint32_t, count);
    for (size_t i = 0; gids && i < count; i++) {
        const json_t *item = json_array_get(array, i);
        double gid = json_number_value(item);
        if (!json_is_number(item) || gid < 0 || gid > UINT32_MAX)
            return damaged(context, "tile");
        gids[i] = (uint32_t)gid;
    }
    return gids;
}

static uint32_t *from_csv(wg_context *context, const char *text, size_t count)
{
    if (strlen(text) < count)
        return miscounted(context, "fewer", count);
    uint32_t *gids = WG_NEW(context, uint32_t, count);
    if (!gids)
        return NULL;
    size_t found = 0;
    for (text += strspn(text, blanks); *text; text += strspn(text, blanks)) {
        const char *start = text;
        uint64_t gid = 0;
        while (*text >= '0' && *text <= '9' && gid <= UINT32_MAX)
            gid = gid * 10 + (uint64_t)(*text++ - '0');
        if (text == start || gid > UINT32_MAX)
            return damaged(context, "CSV");
        if (found == count)
            return miscounted(context, "more", count);
        gids[found++] = (uint32_t)gid;
        text += *text == ',';
    }
    return found == count ? gids : miscounted(context, "fewer", count);
}

static uint8_t *from_base64(wg_context *context, const char *text, size_t *size)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    uint8_t place[UCHAR_MAX + 1] = {0};
    for (uint8_t i = 0; digits[i]; i++)
        place[(uint8_t)digits[i]] = i + 1;
    uint8_t *bytes = WG_NEW(context, uint8_t, strlen(text) / 4 * 3 + 3);
    uint32_t bits = 0;
    *size = 0;
    for (int held = 0; bytes && *text; text++) {
        uint8_t digit = place[(uint8_t)*text];
        if (!digit && *text != '=' && !strchr(blanks, *text))
            return (uint8_t *)damaged(context, "base64");
        if (!digit)
            continue;
        bits = bits << 6 | (digit - 1U);
        held += 6;
        if (held >= 8) {
            held -= 8;
            bytes[(*size)++] = (uint8_t)(bits >> held);
        }
    }
    return bytes;
}

static uint32_t *inflated(wg_context *context, const uint8_t *bytes, size_t size, size_t count)
{
    if (size > UINT_MAX || count * GID_SIZE / BEST_DEFLATE_RATIO > size)
        return miscounted(context, size > UINT_MAX ? "more" : "fewer", count);
    uint32_t *gids = WG_NEW(context, uint32_t, count + 1); /* the spare one shows a surplus */
    if (!gids)
        return NULL;
    z_stream stream = {.next_in = bytes,
                       .avail_in = (uInt)size,
                       .next_out = (Bytef *)gids,
                       .avail_out = (uInt)((count + 1) * GID_SIZE)};
    int status = inflateInit2(&stream, ZLIB_OR_GZIP);
    if (status == Z_OK) {
        status = inflate(&stream, Z_FINISH);
        inflateEnd(&stream);
    }
    if (status == Z_MEM_ERROR) {
        wg_set_error(context, WG_NO_MEMORY, "out of memory");
        return NULL;
    }
    if (stream.avail_out < GID_SIZE)
        return miscounted(context, "more", count);
    if (status != Z_STREAM_END)
        return damaged(context, "compressed");
    return stream.avail_out == GID_SIZE ? gids : miscounted(context, "fewer", count);
}

static uint32_t *from_zstd(wg_context *context, const uint8_t *bytes, size_t size, size_t count)
{
    if (count * GID_SIZE / BEST_ZSTD_RATIO > size)
        return miscounted(context, "fewer", count);
    uint32_t *gids = WG_NEW(context, uint32_t, count);
    if (!gids)
        return NULL;
    size_t filled = ZSTD_decompress(gids, count * GID_SIZE, bytes, size);
    switch (ZSTD_getErrorCode(filled)) {
    case ZSTD_error_no_error:
        return filled == count * GID_SIZE ? gids : miscounted(context, "fewer", count);
    case ZSTD_error_dstSize_tooSmall:
        return miscounted(context, "more", count);
    case ZSTD_error_memory_allocation:
        wg_set_error(context, WG_NO_MEMORY, "out of memory");
        return NULL;
    default:
        return damaged(context, "compressed");
    }
}

static uint32_t *from_bytes(wg_context *context, const char *text, const char *compression,
                            size_t count)
{
    static const char *const known[] = {"", "zlib", "gzip", "zstd", NULL};
    if (wg_find_word(known, compression) < 0) {
        wg_set_error(context, WG_BAD_INPUT,
                     "%.20s compression is not supported; in Tiled's map properties, set the tile "
                     "layer format to CSV or zlib",
                     compression);
        return NULL;
    }
    size_t size;
    uint8_t *bytes = from_base64(context, text, &size);
    if (!bytes)
        return NULL;
    if (!*compression && size != count * GID_SIZE)
        return miscounted(context, size < count * GID_SIZE ? "fewer" : "more", count);
    uint32_t *gids = !*compression                       ? (void *)bytes
                     : wg_same_word(compression, "zstd") ? from_zstd(context, bytes, size, count)
                                                         : inflated(context, bytes, size, count);
    for (size_t i = 0; gids && i < count; i++) {
        const uint8_t *byte = (const uint8_t *)&gids[i];
        gids[i] = byte[0] | byte[1] << 8 | byte[2] << 16 | (uint32_t)byte[3] << 24;
    }
    if (*compression)
        wg_release(context, bytes);
    return gids;
}

uint32_t *wg_decode_gids(wg_context *context, const json_t *layer, const json_t *data, size_t count)
{
    if (!json_is_string(data))
        return from_array(context, data, count);
    if (strcmp(wg_member_text(layer, "encoding"), "base64") != 0)
        return from_csv(context, json_string_value(data), count);
    return from_bytes(context, json_string_value(data), wg_member_text(layer, "compression"),
                      count);
}
