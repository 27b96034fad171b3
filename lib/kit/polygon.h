/* Simple polygons, convex or not, wound either way. */
#ifndef WG_KIT_POLYGON_H
#define WG_KIT_POLYGON_H

#include "base/maths.h"
#include "kit/kit.h"

/* The same angle, from 0 to below 360, on a millionth of a degree. */
double wg_wrap_degrees(double degrees);

/* Positive if the corners run clockwise. */
double wg_polygon_area(const wg_polygon *polygon);
bool wg_polygon_is_simple(const wg_polygon *polygon);
/* Puts the socket in the middle of the edge after a corner, facing out. */
void wg_polygon_edge_socket(const wg_polygon *polygon, size_t corner, wg_socket *socket);
/* The corners moved inward by a hair, so that polygons which only touch do not overlap. */
void wg_polygon_inset(const wg_polygon *polygon, wg_pair *corners);
bool wg_polygons_overlap(const wg_polygon *a, const wg_polygon *b);
/* Where the outline crosses the line at height y, from left to right. Gives how many times. */
size_t wg_polygon_crossings(const wg_polygon *polygon, double y, double x[WG_KIT_MAX_CORNERS]);

#endif
