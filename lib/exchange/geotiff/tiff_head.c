#include "exchange/geotiff/tiff_head.h"

#include "exchange/cells.h"

enum { HEADER_SIZE = 8, TAG_SIZE = 12 };

static size_t value_size(const wg_tiff_tag *entry)
{
    return entry->type == WG_TIFF_TEXT    ? 1
           : entry->type == WG_TIFF_SHORT ? 2
           : entry->type == WG_TIFF_LONG  ? 4
                                          : 8;
}

/* Values of up to four bytes stand in the tag itself. */
static size_t spilled_size(const wg_tiff_tag *entry)
{
    size_t size = entry->count * value_size(entry);
    return size > 4 ? size : 0;
}

static size_t directory_end(size_t count)
{
    return HEADER_SIZE + 2 + count * TAG_SIZE + 4;
}

static size_t count_present(const wg_tiff_tag *tags, size_t count)
{
    size_t present = 0;
    for (size_t i = 0; i < count; i++)
        present += tags[i].count > 0;
    return present;
}

size_t wg_tiff_head_size(const wg_tiff_tag *tags, size_t count)
{
    size_t size = directory_end(count_present(tags, count));
    for (size_t i = 0; i < count; i++)
        size += spilled_size(&tags[i]);
    return size;
}

void wg_put_tiff_head(wg_sink *sink, const wg_tiff_tag *tags, size_t count)
{
    wg_put(sink, "II*", 4);
    wg_put_little(sink, HEADER_SIZE, 4);
    size_t present = count_present(tags, count), offset = directory_end(present);
    wg_put_little(sink, present, 2);
    for (const wg_tiff_tag *entry = tags; entry < tags + count; entry++) {
        if (!entry->count)
            continue;
        wg_put_little(sink, (uint64_t)entry->number, 2);
        wg_put_little(sink, (uint64_t)entry->type, 2);
        wg_put_little(sink, entry->count, 4);
        if (spilled_size(entry)) {
            wg_put_little(sink, offset, 4);
        } else {
            wg_put_little_array(sink, entry->values, entry->count, value_size(entry));
            wg_put_little(sink, 0, 4 - entry->count * value_size(entry));
        }
        offset += spilled_size(entry);
    }
    wg_put_little(sink, 0, 4);
    for (const wg_tiff_tag *entry = tags; entry < tags + count; entry++)
        if (spilled_size(entry))
            wg_put_little_array(sink, entry->values, entry->count, value_size(entry));
}
