/* The ground of a planet, at any place, as seen with cells of some size.
 *
 * The planet's cells give the country: the height of its valley floors, its relief and its kind.
 * Noise raises uplands on that. A net of streams is grown over them, a level at a time, from the
 * planet's rivers down to gullies, and each stream carves its valley out of what is left.
 *
 * All of it is drawn from the identity of cells of lattices on the cube, and each level reads only
 * what lies within a fixed margin. So an area that is worked out alone has the very ground that it
 * has as part of any other. Lengths are in metres, and points are on the planet's own sphere. */
#ifndef WG_PLANET_CROP_GROUND_GROUND_H
#define WG_PLANET_CROP_GROUND_GROUND_H

#include "base/sets.h"
#include "space/cube_sample.h"
#include "world/world.h"

enum { WG_MOST_NET_LEVELS = 16, WG_NET_RATIO = 3 };

/* A place, or a straight stretch of road. */
typedef struct wg_works {
    wg_vec3 from, to;
    bool road, port;
} wg_works;

/* What every area of one planet shares. It is only read. */
typedef struct wg_landscape {
    const wg_world *planet;
    wg_cube cube;
    double radius;
    double spacing; /* between the planet's cells */
    double cell;    /* between the samples that are wanted */
    uint64_t seed;
    float detail;    /* 1 for the usual */
    float resolved;  /* from 0, where samples are too far apart to show any valley, to 1 */
    bool shore_only; /* landforms that do not move the shore are left out */
    const float *height;
    /* Any of these may be NULL, but the first three only together. */
    const uint32_t *drain;
    const float *flow, *lake, *rain, *temperature;
    const uint8_t *sunken, *plate, *continent, *biome;
    WG_ARRAY(wg_works) works;
} wg_landscape;

/* Its tables are in scratch memory. */
bool wg_landscape_open(wg_context *context, const wg_world *planet, double cell, float detail,
                       wg_landscape *landscape);

static inline bool wg_landscape_is_land(const wg_landscape *landscape, uint32_t cell)
{
    return landscape->height[cell] > 0 || (landscape->sunken && landscape->sunken[cell]);
}

/* The point of the planet's surface that lies in that direction. */
static inline wg_vec3 wg_on_surface(const wg_landscape *landscape, wg_vec3 direction)
{
    return wg_vec3_scale(direction, landscape->radius / wg_vec3_length(direction));
}

static inline double wg_metres_apart(wg_vec3 a, wg_vec3 b)
{
    return wg_vec3_length(wg_vec3_sub(a, b));
}

static inline double wg_metres_from_line(wg_vec3 point, wg_vec3 from, wg_vec3 to)
{
    wg_vec3 way = wg_vec3_sub(to, from);
    double share = wg_vec3_dot(wg_vec3_sub(point, from), way) / (wg_vec3_dot(way, way) + 1e-9);
    return wg_metres_apart(point, wg_vec3_between(from, to, WG_CLAMP(share, 0, 1)));
}

/* One of several numbers from 0 to 1 that a thing draws from its seed. */
static inline float wg_luck(uint64_t seed, int which)
{
    return (float)(int32_t)(wg_mix(seed + (uint64_t)which * WG_GOLDEN_STEP) >> 40) * 0x1p-24f;
}

#endif
