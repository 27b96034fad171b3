/* What wgen-sphere and wgen-plates write, on a cube.
 *
 *   layer height f32     metres; see wg_land_heights() for which cells are land
 *   layer continent u8   1 and up, largest first, on the continents; 0 on islands and water
 *   layer plate u8       the row of table `plate`
 *   layer mask u8        from wgen-import mask, and used up by wgen-sphere: how much of the cell
 *                        is land, from 0 to 255; it is land from WG_MASK_LAND up
 *   table craton         places well inland, the same at any size, from which plates are grown
 *   table plate          each plate's crust, the pole that it turns about, and its top speed
 *   set radius-km        WG_EARTH_RADIUS_KM if absent
 *
 *   promise.land P        land covers P percent, within `set land-tolerance` points, or 0.1
 *   promise.continents N  N landmasses hold a quarter of an even share of the land, or more
 *   promise.balance R     the largest of those is at most R times the smallest
 *   promise.ocean yes     one body of water touches them all
 *   promise.sea-route L   that ocean runs round the axis within L degrees of the equator
 *   promise.seams yes     no layer shows the cube's edges
 *
 * Land and water are both connected through the cells' sides.
 *
 * A flat map is a grid with `height` and north up: an imported picture, or a crop.
 *
 *   set span-km          the width of the whole grid, whose cells are square
 *   set latitude         of its middle, in degrees; a crop has crop-lat instead */
#ifndef WG_WORLD_PLANET_H
#define WG_WORLD_PLANET_H

#include "world/world.h"

#define WG_EARTH_RADIUS_KM 6371.0
#define WG_LEAST_RADIUS_KM 1.0
#define WG_GREATEST_RADIUS_KM 1000000.0
#define WG_HIGHEST 1e6f        /* metres; a world with more is not valid */
#define WG_USUAL_SPAN_KM 500.0 /* of a flat map that does not say */
#define WG_USUAL_LATITUDE 42.0
enum { WG_MASK_LAND = 128 };

#define WG_CRATON_SCHEMA "lon:fix lat:fix inland:u32"
#define WG_PLATE_SCHEMA "id:u32 crust:str lon:fix lat:fix speed:fix"

static inline bool wg_is_planet(const wg_world *world)
{
    return world->space.kind == WG_CUBE && wg_layer(world, "height", WG_F32);
}

static inline bool wg_planet_radius(wg_context *context, const wg_world *world, double *kilometres)
{
    *kilometres = WG_EARTH_RADIUS_KM;
    return wg_get_number(context, world, "radius-km", WG_LEAST_RADIUS_KM, WG_GREATEST_RADIUS_KM,
                         kilometres);
}

static inline bool wg_is_flat_map(const wg_world *world)
{
    return world->space.kind == WG_GRID && wg_layer(world, "height", WG_F32);
}

/* A crop's climate and rivers are its planet's, and come in from beyond its edges. */
static inline bool wg_is_whole_map(const wg_world *world)
{
    return wg_is_planet(world) || (wg_is_flat_map(world) && !wg_get(world, "crop-lat"));
}

typedef struct wg_flat_map {
    int columns, rows;
    double cell_km, latitude;
} wg_flat_map;

bool wg_flat_map_open(wg_context *context, const wg_world *world, wg_flat_map *map);

/* The one definition of the sea: the cells where this is at most 0. It is the layer `height`,
 * unless the world has land at or below 0, which it marks with the layer `sunken`. Then it is a
 * copy in scratch memory, with that land raised to WG_SUNKEN_HEIGHT. */
const float *wg_land_heights(wg_context *context, const wg_world *world);
/* The same for other heights of that world. */
const float *wg_raise_sunken(wg_context *context, const wg_world *world, const float *height);
#define WG_SUNKEN_HEIGHT 1.0f /* metres */

/* Writes the heights as they were before wgen-rivers cut them. `uncut` may be the layer itself. */
void wg_uncut_heights(const wg_world *world, float *uncut);

#endif
