#include "planet/crop/ground/area.h"

wg_area wg_area_round(wg_vec3 middle, wg_vec3 aside, const wg_vec3 *points, size_t count)
{
    wg_area area = {wg_vec3_unit(middle), .lowest = wg_vec3_length(middle)};
    wg_vec3 ahead = wg_vec3_cross(area.up, aside);
    if (wg_vec3_length(ahead) > 1e-9 * wg_vec3_length(aside)) {
        area.ahead = wg_vec3_unit(ahead);
        area.right = wg_vec3_cross(area.ahead, area.up);
    } else {
        wg_vec3_east_north(area.up, &area.right, &area.ahead);
    }
    for (size_t i = 0; i < count; i++) {
        area.half_width = fmax(area.half_width, fabs(wg_vec3_dot(points[i], area.right)));
        area.half_length = fmax(area.half_length, fabs(wg_vec3_dot(points[i], area.ahead)));
        area.lowest = fmin(area.lowest, wg_vec3_dot(points[i], area.up));
    }
    if (area.lowest <= 0)
        area.half_width = area.half_length = wg_vec3_length(middle);
    return area;
}

/* The point's parts along a face's normal, columns and rows, as z, x and y. */
static wg_vec3 in_face(int face, wg_vec3 point)
{
    wg_vec3 normal = wg_cube_point(face, 0, 0);
    return (wg_vec3){wg_vec3_dot(point, wg_vec3_sub(wg_cube_point(face, 1, 0), normal)),
                     wg_vec3_dot(point, wg_vec3_sub(wg_cube_point(face, 0, 1), normal)),
                     wg_vec3_dot(point, normal)};
}

wg_face_place wg_face_place_of(wg_vec3 point)
{
    double x = fabs(point.x), y = fabs(point.y), z = fabs(point.z);
    int face = x >= y && x >= z ? (point.x > 0 ? 0 : 3)
               : y >= z         ? (point.y > 0 ? 1 : 4)
                                : (point.z > 0 ? 2 : 5);
    wg_vec3 at = in_face(face, point);
    return (wg_face_place){face, wg_atan(at.x / at.z) * (2 / WG_PI) + 0.5,
                           wg_atan(at.y / at.z) * (2 / WG_PI) + 0.5};
}

/* A Pade approximant of the tangent, good to 1e-13 over a face and much cheaper. */
static double face_tangent(double share)
{
    double x = (share - 0.5) * (WG_PI / 2), square = x * x;
    return x * (135135 + square * (-17325 + square * (378 - square))) /
           (135135 + square * (-62370 + square * (3150 - 28 * square)));
}

wg_vec3 wg_face_place_point(wg_face_place place)
{
    return wg_cube_point(place.face, face_tangent(place.across), face_tangent(place.down));
}

/* The cells along one axis that a cap reaches, whose middle is `along` it and `out` of the face. */
static void cap_range(double along, double out, double sine, int64_t size, int64_t *low,
                      int64_t *high)
{
    double from_axis = sqrt(along * along + out * out), first = 0, last = 1;
    if (sine < from_axis) {
        double middle = wg_atan2(along, out), half = wg_asin(sine / from_axis);
        first = (middle - half) * (2 / WG_PI) + 0.5;
        last = (middle + half) * (2 / WG_PI) + 0.5;
    }
    *low = (int64_t)fmax(floor(first * (double)size), 0);
    *high = (int64_t)fmin(floor(last * (double)size), (double)size - 1);
}

wg_face_cells wg_area_cells(const wg_area *area, double radius, double margin, int face,
                            int64_t size)
{
    const double widest_cap = 0.7, furthest_corner = 0.8165; /* sines */
    wg_face_cells cells = {0, size - 1, 0, size - 1};
    double sine =
        (sqrt(area->half_width * area->half_width + area->half_length * area->half_length) +
         margin) /
        radius;
    if (sine > widest_cap || area->lowest <= margin)
        return cells;
    wg_vec3 at = in_face(face, area->up);
    if (at.z < wg_cos(wg_asin(sine) + wg_asin(furthest_corner)))
        return (wg_face_cells){0, -1, 0, -1};
    cap_range(at.x, at.z, sine, size, &cells.left, &cells.right);
    cap_range(at.y, at.z, sine, size, &cells.top, &cells.bottom);
    return cells;
}

bool wg_strew(wg_context *context, const wg_area *area, double radius, double margin, int64_t size,
              uint64_t seed, double jitter, wg_strewn_list *points)
{
    points->count = 0;
    for (int face = 0; face < WG_FACES; face++) {
        wg_face_cells cells = wg_area_cells(area, radius, margin, face, size);
        for (int64_t row = cells.top; row <= cells.bottom; row++)
            for (int64_t column = cells.left; column <= cells.right; column++) {
                wg_strewn point = {.seed = wg_lattice_seed(seed, face, column, row)};
                double x = (double)(point.seed & 0xffff) * 0x1p-16 - 0.5;
                double y = (double)(point.seed >> 16 & 0xffff) * 0x1p-16 - 0.5;
                point.place =
                    (wg_face_place){face, ((double)column + 0.5 + jitter * x) / (double)size,
                                    ((double)row + 0.5 + jitter * y) / (double)size};
                point.at = wg_face_place_point(point.place);
                point.at = wg_vec3_scale(point.at, radius / wg_vec3_length(point.at));
                if (wg_area_near(area, point.at, margin) && !WG_PUSH(context, *points, point))
                    return false;
            }
    }
    return true;
}
