#include "exchange/raster/header.h"

#include <math.h>

const char *const wg_planet_layout_names[] = {"map", "cube", "cubemap", NULL};

wg_raster_header wg_raster_header_of(int width, int height, wg_sample_type type)
{
    return (wg_raster_header){width, height, type, .no_data = NAN, .latitude = NAN};
}

/* With all the places that a double holds, since a gain is multiplied by 65535. */
static void put_decimal(wg_sink *sink, const char *before, double value)
{
    const double last_place = 1e-18;
    wg_put_text(sink, before);
    if (value < 0)
        wg_put_char(sink, '-');
    double rest = fabs(value), precision = fmax(rest * 1e-15, last_place);
    rest += precision / 2;
    wg_put_integer(sink, (int64_t)rest);
    rest -= floor(rest);
    for (bool first = true; rest > precision; first = false) {
        rest *= 10;
        precision *= 10;
        wg_put_text(sink, first ? "." : "");
        wg_put_char(sink, (char)('0' + (int)rest));
        rest -= floor(rest);
    }
}

static void put_place(wg_sink *sink, const wg_raster_header *header)
{
    bool degrees = header->unit == WG_IN_DEGREES;
    wg_put_format(sink, "map info = {%s, 1, 1", degrees ? "Geographic Lat/Lon" : "Arbitrary");
    put_decimal(sink, ", ", header->corner.x);
    put_decimal(sink, ", ", header->corner.y);
    put_decimal(sink, ", ", header->step.x);
    put_decimal(sink, ", ", header->step.y);
    wg_put_text(sink, degrees ? ", WGS-84}\n" : ", units=Meters}\n");
}

char *wg_raster_header_text(wg_context *context, const wg_raster_header *header)
{
    wg_sink text = wg_sink_to_memory(context), *sink = &text;
    wg_put_format(sink,
                  "ENVI\nsamples = %d\nlines = %d\nbands = 1\ninterleave = bsq\n"
                  "data type = %d\nbyte order = %d\n",
                  header->width, header->height, wg_envi_type(header->type),
                  header->type.big_endian);
    put_decimal(sink, "data gain values = {", header->gain);
    put_decimal(sink, "}\ndata offset values = {", header->offset);
    wg_put_text(sink, "}\n");
    if (header->unit != WG_UNPLACED)
        put_place(sink, header);
    if (!isnan(header->latitude)) {
        put_decimal(sink, "wgen latitude = ", header->latitude);
        wg_put_char(sink, '\n');
    }
    if (header->face) {
        put_decimal(sink, "wgen radius = ", header->radius_km);
        wg_put_format(sink, "\nwgen face = %d\nwgen layout = %s\n", header->face,
                      wg_planet_layout_names[header->layout]);
    }
    return wg_sink_text(sink);
}
