/* ESRI's ASCII grid: a header, and then the samples, north first, parted by blanks or lines. */
#include "exchange/raster/raster.h"

#include <string.h>

#define BLANKS " \t\r\n\x1a" /* the last ends a file from DOS */
enum { LONGEST_SAMPLE = 64 };

static size_t line_at(const wg_source *source, const char *place)
{
    size_t line = 1;
    for (const char *at = source->bytes; at < place; at++)
        line += *at == '\n' || (*at == '\r' && at[1] != '\n');
    return line;
}

static bool refuse_count(wg_context *context, const wg_source *source,
                         const wg_raster_header *header, const char *fewer_or_more)
{
    return wg_fail(context, "%s: there are %s heights than the header's %d columns by %d rows",
                   source->name, fewer_or_more, header->width, header->height);
}

bool wg_read_ascii_band(wg_context *context, const wg_source *source, wg_band *band)
{
    wg_raster_header *header = &band->header;
    const char *at;
    if (!wg_read_raster_header(context, source, header, &at) ||
        !wg_check_band_size(context, source, (uint64_t)header->width, (uint64_t)header->height))
        return false;
    size_t count = (size_t)header->width * (size_t)header->height;
    if (count > source->size / 2)
        return refuse_count(context, source, header, "fewer");
    band->samples = WG_NEW(context, float, count);
    for (size_t i = 0; band->samples && i < count; i++) {
        char word[LONGEST_SAMPLE] = "";
        size_t length = strcspn(at, BLANKS);
        double sample;
        if (length == 0)
            return refuse_count(context, source, header, "fewer");
        memcpy(word, at, WG_MIN(length, sizeof word - 1));
        if (length >= sizeof word || !wg_parse_sample(word, &sample))
            return wg_fail_at(context, source, line_at(source, at), "'%.40s' is not a height",
                              word);
        band->samples[i] = wg_band_sample(header, sample);
        at += length + strspn(at + length, BLANKS);
        if (!wg_keep_going(context, i))
            return false;
    }
    return band->samples && (!*at || refuse_count(context, source, header, "more"));
}
