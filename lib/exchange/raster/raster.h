/* One band of samples from a PNG, a TIFF, an ESRI ASCII grid or a RAW file. */
#ifndef WG_EXCHANGE_RASTER_RASTER_H
#define WG_EXCHANGE_RASTER_RASTER_H

#include "base/maybe.h"
#include "base/memory.h"
#include "exchange/raster/header.h"

enum { WG_MAX_BAND_SIDE = 65536, WG_MAX_BAND_SAMPLES = 1 << 28, WG_WHITE = UINT16_MAX };

/* The keyword of the text in which a PNG carries its header. */
#define WG_PNG_HEADER_KEYWORD "wgen"

typedef struct wg_band {
    wg_raster_header header;
    float *samples; /* as stored, row by row, in scratch memory; NAN in a void */
} wg_band;

/* How a picture's colours become one sample. The last two have no names: WG_GREY refuses any but
 * grey, and WG_PAINTED_MAP is luma, but that blue is black and any other strong colour white. */
typedef enum wg_encoding { WG_LUMA, WG_TERRARIUM, WG_MAPBOX, WG_GREY, WG_PAINTED_MAP } wg_encoding;
extern const char *const wg_encoding_names[]; /* ends with NULL */

static inline bool wg_packs_heights(wg_encoding encoding)
{
    return encoding == WG_TERRARIUM || encoding == WG_MAPBOX;
}

/* What to make of a pixel that is not opaque. */
typedef enum wg_backdrop { WG_NO_BACKDROP, WG_ON_BLACK, WG_ON_WHITE } wg_backdrop;

/* The kinds of RAW file that have names. */
typedef enum wg_raw_type {
    WG_RAW_U8,
    WG_RAW_U16,
    WG_RAW_U16_BE,
    WG_RAW_I16,
    WG_RAW_I16_BE,
    WG_RAW_F32
} wg_raw_type;
extern const char *const wg_raw_type_names[]; /* ends with NULL */

typedef struct wg_band_params {
    wg_maybe_int encoding; /* a wg_encoding */
    wg_source header;      /* a RAW file's .hdr; or no file */
    wg_source system;      /* the .prj of such a file, or of an ESRI ASCII grid; or no file */
    wg_maybe_int raw;      /* the wg_raw_type of a RAW file with no header */
    wg_maybe_int width;    /* of the same */
} wg_band_params;

typedef enum wg_band_format {
    WG_BAND_RAW,
    WG_BAND_PNG,
    WG_BAND_TIFF,
    WG_BAND_ASCII
} wg_band_format;

/* By the file's first bytes. */
wg_band_format wg_band_format_of(const wg_source *source);
bool wg_read_band(wg_context *context, const wg_source *source, const wg_band_params *params,
                  wg_band *band);
/* Samples have 16 bits, and are taken as stored, with no gamma. */
bool wg_read_png_band(wg_context *context, const wg_source *source, wg_encoding encoding,
                      wg_backdrop backdrop, wg_band *band);

/* For the readers in this folder. */

bool wg_read_tiff_band(wg_context *context, const wg_source *source, wg_encoding encoding,
                       wg_band *band);
bool wg_read_ascii_band(wg_context *context, const wg_source *source, wg_band *band);
bool wg_read_raw_band(wg_context *context, const wg_source *source, const wg_band_params *params,
                      wg_band *band);

/* Refuses a size of nothing, or past the limits. */
bool wg_check_band_size(wg_context *context, const wg_source *source, uint64_t width,
                        uint64_t height);
/* The sample as a band holds it: NAN if it is the header's no-data, or too large for a height. */
float wg_band_sample(const wg_raster_header *header, double sample);
void wg_decode_samples(const wg_raster_header *header, const uint8_t *bytes, size_t stride,
                       size_t count, float *samples);
/* A number with a decimal point or comma, or "nan". */
bool wg_parse_sample(char *text, double *value);
/* Sets *sample from channels of 16 bits; fails for a colour that has no encoding. */
bool wg_decode_colour(wg_context *context, const wg_source *source, wg_encoding encoding,
                      const uint32_t rgb[3], float *sample);
/* Always false. */
bool wg_refuse_turned(wg_context *context, const wg_source *source);
const char *wg_skip_order_mark(const char *text);

#endif
