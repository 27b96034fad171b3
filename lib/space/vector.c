#include "space/vector.h"

wg_vec3 wg_vec3_from_lon_lat(double longitude, double latitude)
{
    double lon_sine, lon_cosine, lat_sine, lat_cosine;
    wg_sin_cos_degrees(longitude, &lon_sine, &lon_cosine);
    wg_sin_cos_degrees(latitude, &lat_sine, &lat_cosine);
    return (wg_vec3){lat_cosine * lon_cosine, lat_cosine * lon_sine, lat_sine};
}

void wg_vec3_to_lon_lat(wg_vec3 direction, double *longitude, double *latitude)
{
    double from_axis = sqrt(direction.x * direction.x + direction.y * direction.y);
    *longitude = from_axis > 0 ? wg_atan2(direction.y, direction.x) / WG_DEGREE : 0;
    *latitude = wg_atan2(direction.z, from_axis) / WG_DEGREE;
}

double wg_vec3_angle(wg_vec3 a, wg_vec3 b)
{
    return wg_atan2(wg_vec3_length(wg_vec3_cross(a, b)), wg_vec3_dot(a, b));
}

void wg_vec3_east_north(wg_vec3 place, wg_vec3 *east, wg_vec3 *north)
{
    bool at_pole = place.x * place.x + place.y * place.y == 0;
    *east = at_pole ? (wg_vec3){0, 1, 0} : wg_vec3_unit((wg_vec3){-place.y, place.x, 0});
    *north = wg_vec3_unit(wg_vec3_cross(place, *east));
}

wg_vec3 wg_vec3_random(wg_random *random)
{
    double z = wg_random_real(random, -1, 1);
    double turn = wg_random_real(random, 0, 2 * WG_PI);
    double from_axis = sqrt(1 - z * z);
    return (wg_vec3){from_axis * wg_cos(turn), from_axis * wg_sin(turn), z};
}
