/* Whether a picture is a planet or a flat map, and how large. */
#include "base/maths.h"
#include "exchange/heightmap/steps.h"
#include "exchange/raster/georeference.h"
#include "space/cube.h"
#include "world/planet.h"

enum { USUAL_FACE = 512 };
#define NEARLY 0.01               /* the share by which two lengths may differ and count as equal */
#define LEAST_GLOBE_DEGREES 120.0 /* of latitude: surveys of the globe leave out the poles */
#define LEAST_SPAN_KM 1e-6
#define GREATEST_SPAN_KM 1e7

static double metres_in_degree(const wg_raster_header *header)
{
    return (header->radius_km > 0 ? header->radius_km : WG_EARTH_RADIUS_KM) * WG_METRES_IN_KM *
           WG_DEGREE;
}

static double middle_latitude(const wg_raster_header *header)
{
    return header->unit == WG_IN_DEGREES ? header->corner.y - header->step.y * header->height / 2
                                         : header->latitude;
}

wg_pair wg_pixel_metres(const wg_raster_header *header)
{
    if (header->unit != WG_IN_DEGREES)
        return header->step;
    double latitude = WG_CLAMP(middle_latitude(header), -90, 90);
    return (wg_pair){header->step.x * metres_in_degree(header) * wg_cos(latitude * WG_DEGREE),
                     header->step.y * metres_in_degree(header)};
}

static bool is_twice_as_wide(const wg_raster_header *header)
{
    return fabs(header->width - 2.0 * header->height) <= fmax(NEARLY * header->width, 1);
}

static bool covers_globe(const wg_raster_header *header)
{
    double across = header->step.x * header->width;
    if (header->unit == WG_IN_METRES)
        return is_twice_as_wide(header) &&
               fabs(across / metres_in_degree(header) / 360 - 1) < NEARLY;
    return header->unit == WG_IN_DEGREES && across >= 360 - header->step.x / 2 &&
           header->step.x <= 360 && header->step.y * header->height >= LEAST_GLOBE_DEGREES;
}

static bool place_on_cube(wg_context *context, wg_size size, wg_raster_header *header,
                          wg_world *world)
{
    if (size.width != size.height || size.width > WG_MAX_CUBE)
        return wg_fail_usage(context,
                             "a planet's --size is one number, at most %d; for a grid, add --flat",
                             WG_MAX_CUBE);
    int own = header->face >= 1 && header->face <= WG_MAX_CUBE ? header->face : USUAL_FACE;
    world->space = wg_cube_space(size.width ? size.width : own);
    if (header->unit != WG_IN_DEGREES || !covers_globe(header)) {
        header->unit = WG_IN_DEGREES;
        header->corner = (wg_pair){-180, 90};
        header->step = (wg_pair){360.0 / header->width, 180.0 / header->height};
    }
    return header->radius_km == 0 || header->radius_km == WG_EARTH_RADIUS_KM ||
           wg_set_number(context, world, "radius-km", header->radius_km);
}

/* A grid's cells are square, so an oblong pixel's shorter side is theirs. */
static wg_size square_cells(const wg_raster_header *header, wg_pair pixel)
{
    if (header->unit == WG_UNPLACED || fabs(pixel.x / pixel.y - 1) < NEARLY)
        return (wg_size){header->width, header->height};
    wg_pair ground = {pixel.x * header->width, pixel.y * header->height};
    double cell = fmax(fmin(pixel.x, pixel.y), fmax(ground.x, ground.y) / WG_MAX_GRID);
    return (wg_size){(int)fmax(round(ground.x / cell), 1), (int)fmax(round(ground.y / cell), 1)};
}

static bool place_on_grid(wg_context *context, const wg_source *source, wg_size size,
                          const wg_raster_header *header, wg_world *world)
{
    wg_pair pixel = wg_pixel_metres(header);
    double span = pixel.x * header->width / WG_METRES_IN_KM, latitude = middle_latitude(header);
    double down = pixel.y * header->height / WG_METRES_IN_KM;
    bool placed = header->unit != WG_UNPLACED;
    if (placed && !(fmin(span, down) >= LEAST_SPAN_KM && fmax(span, down) <= GREATEST_SPAN_KM))
        return wg_fail(context, "%s: its size of a cell is not one of any map", source->name);
    if (!size.width)
        size = square_cells(header, pixel);
    if (size.width > WG_MAX_GRID || size.height > WG_MAX_GRID)
        return wg_fail_limit(context,
                             "%s: %dx%d is past a grid's limit of %d a side; give a --size",
                             source->name, size.width, size.height, WG_MAX_GRID);
    world->space = wg_grid_space(size.width, size.height);
    return (!placed || wg_set_number(context, world, "span-km", span)) &&
           (!(fabs(latitude) <= 90) || wg_set_number(context, world, "latitude", latitude)) &&
           wg_keep_georeference(context, header, world);
}

bool wg_place_picture(wg_context *context, const wg_source *source, wg_picture_space wanted,
                      wg_raster_header *header, wg_world *world)
{
    bool placed = header->unit != WG_UNPLACED;
    wg_size size = WG_OR(wanted.size, (wg_size){0});
    if (!isfinite(header->corner.x + header->corner.y + header->step.x + header->step.y) ||
        (placed && !(header->step.x > 0 && header->step.y > 0)) ||
        (header->unit == WG_IN_DEGREES && !(fabs(middle_latitude(header)) <= 90)) ||
        (header->radius_km != 0 &&
         !(header->radius_km >= WG_LEAST_RADIUS_KM && header->radius_km <= WG_GREATEST_RADIUS_KM)))
        return wg_fail(context, "%s: its place, or its size of a cell, is not one of any map",
                       source->name);
    if (header->layout == WG_AS_CUBEMAP && header->width != WG_FACES * header->height)
        header->layout = WG_AS_MAP;
    if (wanted.globe || (!wanted.flat && (header->layout != WG_AS_MAP || covers_globe(header))))
        return place_on_cube(context, size, header, world);
    if (covers_globe(header)) { /* laid flat, it has no one scale or latitude */
        header->unit = WG_UNPLACED;
        header->latitude = NAN;
    }
    if (wanted.flat || placed)
        return place_on_grid(context, source, size, header, world);
    if (is_twice_as_wide(header))
        return place_on_cube(context, size, header, world);
    return wg_fail(context,
                   "%s is %dx%d, and a globe's picture is twice as wide as high; give --flat for a "
                   "flat map, or --globe to stretch it over a planet",
                   source->name, header->width, header->height);
}
