/* What a raster's file says of its samples: how many, of what kind, what they mean and where. */
#ifndef WG_EXCHANGE_RASTER_HEADER_H
#define WG_EXCHANGE_RASTER_HEADER_H

#include "base/sink.h"
#include "base/source.h"

#define WG_METRES_IN_KM 1000.0
#define WG_METRES_IN_FOOT 0.3048

typedef enum wg_sample_kind { WG_UNSIGNED, WG_SIGNED, WG_FLOATING } wg_sample_kind;

typedef struct wg_sample_type {
    wg_sample_kind kind;
    int bytes;
    bool big_endian;
} wg_sample_type;

typedef enum wg_ground_unit { WG_UNPLACED, WG_IN_DEGREES, WG_IN_METRES } wg_ground_unit;

/* How a planet lies in the samples: projected, as its own cells, or as a GPU's six faces in a row.
 */
typedef enum wg_planet_layout { WG_AS_MAP, WG_AS_CELLS, WG_AS_CUBEMAP } wg_planet_layout;
extern const char *const wg_planet_layout_names[]; /* ends with NULL */

typedef struct wg_raster_header {
    int width, height;
    wg_sample_type type;
    size_t skip; /* bytes before the first sample */
    double gain,
        offset;     /* a sample means offset + gain * sample; gain is 0 if the file is silent */
    double no_data; /* the sample that marks a void, or NAN */

    wg_ground_unit unit;
    wg_pair corner;   /* the outer one of the first sample */
    wg_pair step;     /* east to the next sample, and south to the next row */
    double latitude;  /* of the middle of a raster in metres, or NAN */
    double radius_km; /* of the planet, or 0 */
    int face;         /* cells along a face of the planet that it was made from, or 0 */
    wg_planet_layout layout;

    const char *system; /* see georeference.h; NULL if the file gives none */
    double edges[4];    /* west, north, east and south, in that system */
} wg_raster_header;

wg_raster_header wg_raster_header_of(int width, int height, wg_sample_type type);

/* What the sample means, with a sea level that rounding has moved off 0 put back. */
static inline float wg_sample_value(const wg_raster_header *header, double sample)
{
    double value = header->offset + header->gain * sample, noise = header->offset * 0x1p-32;
    return value * value < noise * noise ? 0 : (float)value;
}

/* ENVI's number for the type, or 0. */
int wg_envi_type(wg_sample_type type);
/* The header as ENVI has it, which GDAL reads from FILE.hdr; in scratch memory. */
char *wg_raster_header_text(wg_context *context, const wg_raster_header *header);
/* Reads that, or the header of ESRI's .bil, .flt or .asc. `rest`, unless NULL, is set to what
 * follows it. */
bool wg_read_raster_header(wg_context *context, const wg_source *source, wg_raster_header *header,
                           const char **rest);

/* As much of a map projection as gives a raster's scale and latitude. */
typedef struct wg_map_projection {
    double metres_a_unit;
    double latitude, northing; /* a parallel, or NAN, and where it lies, in metres */
    bool mercator;
} wg_map_projection;

/* Fills in all but the unit, if share/projections has the code. */
bool wg_find_projection(wg_context *context, int epsg, wg_map_projection *projection);
/* Takes a corner and a step in the projection's units to metres on the ground. */
void wg_unproject(const wg_map_projection *projection, wg_raster_header *header);
/* The same for a coordinate system in well-known text, as a .prj file has it; false for other
 * text. */
bool wg_unproject_by_text(const char *text, wg_raster_header *header);

#endif
