/* Samples with no header in their file. One beside it, the options or the file's name say what
 * they are. */
#include "exchange/path.h"
#include "exchange/raster/raster.h"

#include <math.h>
#include <string.h>

#define SRTM_VOID (-32768.0)
enum { SMOOTHER = 8 }; /* times, for the other byte order to be the true one */

const char *const wg_raw_type_names[] = {"u8", "u16", "u16be", "i16", "i16be", "f32", NULL};

static const wg_sample_type raw_types[] = {{WG_UNSIGNED, 1},       {WG_UNSIGNED, 2},
                                           {WG_UNSIGNED, 2, true}, {WG_SIGNED, 2},
                                           {WG_SIGNED, 2, true},   {WG_FLOATING, 4}};

/* A wg_raw_type, or -1. */
static int type_by_name(const char *path)
{
    static const char *const extensions[] = {".raw", ".r16", ".r8", ".r32", ".hgt", NULL};
    static const wg_raw_type types[] = {WG_RAW_U16, WG_RAW_U16, WG_RAW_U8, WG_RAW_F32,
                                        WG_RAW_I16_BE};
    const char *dot = strrchr(path, '.');
    int place = dot ? wg_find_word(extensions, dot) : -1;
    return place < 0 ? -1 : (int)types[place];
}

/* An SRTM tile is named for its south-west corner, as N46E007, and has samples on all its edges. */
static void place_by_name(const char *path, wg_raster_header *header)
{
    const char *name = wg_base_name(path);
    int south, west;
    if (strlen(name) < strlen("N46E007") || !strchr("NnSs", name[0]) || !strchr("EeWw", name[3]) ||
        !wg_parse_int((char[]){name[1], name[2], 0}, 0, 90, &south) ||
        !wg_parse_int((char[]){name[4], name[5], name[6], 0}, 0, 180, &west) || header->width < 2)
        return;
    double step = 1.0 / (header->width - 1);
    header->unit = WG_IN_DEGREES;
    header->step = (wg_pair){step, step};
    header->corner = (wg_pair){(wg_lower(name[3]) == 'w' ? -west : west) - step / 2,
                               (wg_lower(name[0]) == 's' ? -south : south) + 1 + step / 2};
}

/* Whether the low bytes of 16-bit samples change as slowly as high bytes should. */
static bool looks_swapped(const wg_source *source)
{
    const uint8_t *bytes = (const uint8_t *)source->bytes;
    uint64_t changes[2] = {0};
    for (size_t i = 2; i < source->size; i++)
        changes[i % 2] += (uint64_t)WG_MAX(bytes[i] - bytes[i - 2], bytes[i - 2] - bytes[i]);
    return changes[0] > 0 && changes[1] > SMOOTHER * changes[0];
}

/* Files that people may take for heightmaps, and whose names need not give them away. */
static bool refuse_other_formats(wg_context *context, const wg_source *source)
{
    static const struct {
        const char *start, *complaint;
    } others[] = {{"\x1f\x8b\x08", "is gzipped; unzip it first"},
                  {"PK\x03\x04", "is a ZIP archive; unpack it first"},
                  {"\xff\xd8\xff", "is a JPEG; save the picture as a PNG"},
                  {"RIFF", "may be a WebP; save the picture as a PNG"},
                  {"\x76\x2f\x31\x01", "is an OpenEXR; save the picture as a TIFF of floats"},
                  {"\x89HDF", "is NetCDF or HDF; make it a GeoTIFF with gdal_translate"}};
    for (size_t i = 0; i < WG_COUNT(others); i++)
        if (strncmp(source->bytes, others[i].start, strlen(others[i].start)) == 0)
            return wg_fail(context, "%s %s", source->name, others[i].complaint);
    return true;
}

static bool work_out_header(wg_context *context, const wg_source *source,
                            const wg_band_params *params, wg_raster_header *header)
{
    int type = WG_OR(params->raw, type_by_name(source->name));
    if (!params->raw.given && !refuse_other_formats(context, source))
        return false;
    if (type < 0)
        return wg_fail(context,
                       "%s: not a PNG, a TIFF or an ESRI ASCII grid; if it is RAW, give --raw and "
                       "its type, or --header",
                       source->name);
    uint64_t count = source->size / (size_t)raw_types[type].bytes;
    uint64_t width = (uint64_t)WG_OR(params->width, sqrt((double)count));
    uint64_t height = params->width.given ? count / width : width;
    if (width * height * (uint64_t)raw_types[type].bytes != source->size)
        return wg_fail(context, "%s: %zu bytes are no %s of %s; give its true --width and --raw",
                       source->name, source->size, params->width.given ? "whole rows" : "square",
                       wg_raw_type_names[type]);
    if (!params->raw.given && type == WG_RAW_U16 && looks_swapped(source))
        return wg_fail(context, "%s seems to have its high bytes first; give --raw u16be, or u16",
                       source->name);
    if (!wg_check_band_size(context, source, width, height))
        return false;
    *header = wg_raster_header_of((int)width, (int)height, raw_types[type]);
    if (type == WG_RAW_I16_BE) {
        header->no_data = SRTM_VOID;
        place_by_name(source->name, header);
    }
    return true;
}

static bool read_header(wg_context *context, const wg_source *source, const wg_band_params *params,
                        wg_raster_header *header)
{
    if (!wg_read_raster_header(context, &params->header, header, NULL) ||
        !wg_check_band_size(context, source, (uint64_t)header->width, (uint64_t)header->height))
        return false;
    uint64_t size = header->skip + (uint64_t)header->width * header->height * header->type.bytes;
    return size == source->size ||
           wg_fail(context, "%s has %zu bytes, but %s describes %llu", source->name, source->size,
                   params->header.name, (unsigned long long)size);
}

bool wg_read_raw_band(wg_context *context, const wg_source *source, const wg_band_params *params,
                      wg_band *band)
{
    wg_raster_header *header = &band->header;
    if (!(params->header.bytes ? read_header : work_out_header)(context, source, params, header))
        return false;
    size_t count = (size_t)header->width * (size_t)header->height;
    band->samples = WG_NEW(context, float, count);
    size_t width = (size_t)header->width, size = (size_t)header->type.bytes;
    const uint8_t *bytes = (const uint8_t *)source->bytes + header->skip;
    for (size_t first = 0;
         band->samples && first < count && wg_progress(context, "reading", first, count);
         first += width)
        wg_decode_samples(header, bytes + first * size, size, width, band->samples + first);
    return !wg_failed(context);
}
