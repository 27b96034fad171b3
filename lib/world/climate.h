/* What wgen-climate, wgen-rivers and wgen-crop write. */
#ifndef WG_WORLD_CLIMATE_H
#define WG_WORLD_CLIMATE_H

#include "world/world.h"

/* wgen-climate. Every layer covers land and sea.
 *
 *   temperature  f32  the year's mean, in degrees Celsius
 *   swing        u8   the warmest month less the coldest, in degrees
 *   rain         f32  millimetres a year
 *   koppen       u8   an id of table koppen; 0 is the sea
 *   biome        u8   an id of table biome, whose names come from share/biomes
 *   sunken       u8   1 on land at or below 0; absent if there is none. See wg_land_heights()
 *
 * and for each SEASON, `jan` (the northern winter) and `jul`:
 *
 *   wind_east_SEASON, wind_north_SEASON        u8  the way that the air moves
 *   current_east_SEASON, current_north_SEASON  u8  the way that the water moves; still on land
 *   ice_SEASON                                 u8  percent of the sea under ice; 0 on land
 *
 * A velocity is (value - WG_STILL) steps.
 *
 *   promise.sea yes  on an imported map, every body of sea touches a flat map's edge, is a planet's
 *                    largest, covers WG_INLAND_SEA_SHARE of the map or, on a planet, goes down to
 *                    WG_OCEAN_FLOOR; and none touches sunken land */
#define WG_INLAND_SEA_SHARE 0.2
#define WG_OCEAN_FLOOR (-1000.0f)                    /* metres */
#define WG_KOPPEN_SCHEMA "id:u8 name:str colour:str" /* colours are #rrggbb */
#define WG_BIOME_SCHEMA "id:u8 name:str colour:str"

enum { WG_JANUARY, WG_JULY, WG_SEASONS };
enum { WG_STILL = 128 };
#define WG_WIND_STEP 0.2f     /* metres a second */
#define WG_CURRENT_STEP 0.01f /* metres a second */

/* A rough `temperature` for a planet that has none. `poleward` is the latitude's sine, squared. */
static inline float wg_guess_temperature(float poleward, float height)
{
    const float equator = 27, chill_a_metre = 0.006f;
    return equator - poleward * (26 + 17 * poleward * poleward) - chill_a_metre * WG_MAX(height, 0);
}

/* wgen-rivers. It also cuts valleys into `height`, which on a lake is the water's surface.
 *
 *   drain  u32  the next cell downstream, one of the eight around; its own index in the sea, at
 *               the end of a closed lake, and where a river leaves a crop
 *   flow   f32  cubic metres a second leaving the cell; 0 in the sea
 *   lake   f32  metres of water: the bed is at height - lake; 0 on dry land and in the sea
 *   cut    f32  metres that it took off `height`, or if negative added; it outlasts the rest */

/* wgen-crop makes a grid with north up and the planet's layers, rivers included. Its settings:
 * `crop-lon` and `crop-lat` of the middle, and `span-km`, the width of the whole grid.
 *
 *   cover  u8   an id of table cover
 *   river  f32  metres of flowing water; `height` is its surface
 *   bed    f32  the height of the solid ground: `height` less `lake` and `river`
 *
 * A chunk or a patch also has `chunk-x`, `chunk-y` and `lattice`, and a patch `face` and `level`.
 *
 *   promise.edges yes  it has the same edge, in every layer but `drain`, as any other of that
 *                      `lattice` which it meets */
#define WG_FILM 0.01f /* metres of `lake` in a crop's hollow that is too small to be one */

#endif
