/* Where water goes on a terrain, how much of it, and what it cuts on the way. */
#ifndef WG_PLANET_RIVERS_DRAINAGE_H
#define WG_PLANET_RIVERS_DRAINAGE_H

#include "space/terrain.h"

#include <string.h>

/* What a cell's drain is. A course, or an end, was laid before routing, and routing keeps it. */
enum { WG_FREE, WG_COURSE, WG_END };

typedef struct wg_drainage {
    wg_terrain terrain;
    const uint8_t *land; /* by cell; some may lie below 0, but none of that beside the sea */
    uint64_t seed;
    uint32_t *drain;
    uint8_t *laid;
    uint32_t *order;     /* the land, each cell before the one that it drains to */
    uint32_t land_cells; /* how many cells that is */
    float *flow;         /* cubic metres a second */
    void
        *spare; /* four bytes a cell, for one step at a time; fresh pages cost more than clearing */
} wg_drainage;

static inline void *wg_cleared_spare(const wg_drainage *drainage)
{
    return memset(drainage->spare, 0, drainage->terrain.cells * sizeof(float));
}

/* 1 where the height is above 0, in scratch memory. */
uint8_t *wg_mark_land(wg_context *context, const float *height, uint32_t cells);

/* Every cell starts as its own drain. `drain` and `flow` are the caller's. */
bool wg_drainage_open(wg_context *context, wg_terrain terrain, const uint8_t *land, uint64_t seed,
                      uint32_t *drain, float *flow, wg_drainage *drainage);

/* One reach of a river that is known beforehand, from a coarser map. */
typedef struct wg_reach {
    wg_vec3 upper, lower;
    uint64_t seed; /* the same at every size, and so are its bends */
    float flow;    /* what it brings in over a grid's edge */
    bool last;     /* it may end in the sea */
} wg_reach;

/* Lays a reach as a course. Lay the lower reaches of a river first. */
void wg_lay_reach(wg_drainage *drainage, const wg_reach *reach);
/* Lets courses go diagonally past the corners that laying them has left. */
void wg_ease_courses(wg_drainage *drainage);
/* Lays the great rivers of a planet, as found on a cube of a fixed size. */
bool wg_lay_great_rivers(wg_context *context, wg_drainage *drainage);
/* Cuts a flat map's widest valleys, `depth` times as deep as usual. */
bool wg_cut_trunk_valleys(wg_context *context, const wg_drainage *drainage, float depth);

/* Drains all the other land to the sea, a laid end or a grid's edge; if there is none of those,
 * to its lowest point. The way out of a hollow may lead uphill, until it is cut or filled. */
bool wg_route(wg_context *context, wg_drainage *drainage);
/* Turns round the drains from `cell` down to `last`, and has `cell` drain to `to`. */
void wg_reverse_drains(uint32_t *drain, uint32_t cell, uint32_t last, uint32_t to);
/* Works out `order` afresh. */
bool wg_order_drainage(wg_context *context, wg_drainage *drainage);

#define WG_PUDDLE 0.5f /* metres of water where a river dies in a desert */

/* Cubic metres a second from a square kilometre, for each millimetre a year. */
#define WG_FLOW_FOR_RAIN (1000 / 31557600.0f)

/* What open water gives up in a year, in millimetres, by Turc's formula. */
static inline float wg_evaporation(float degrees)
{
    float warmth = WG_CLAMP(degrees, -8.0f, 60.0f);
    return 300 + 25 * warmth + 0.05f * warmth * warmth * warmth;
}

/* Sums the rain that runs off. Where `flow` is already more, that stands. Without `rain`
 * and `temperature`, all land sheds alike. */
void wg_gather_flow(wg_drainage *drainage, const float *rain, const float *temperature);

typedef struct wg_erosion {
    float reach;         /* kilometres that a stream of 1 cubic metre a second cuts back */
    float longest_reach; /* of any stream */
    float width;         /* kilometres over which a valley's side loses two thirds of the cut */
    float breach;        /* metres that it cuts through a dam */
    float course_breach; /* the same for a laid course */
    const float *spared; /* cells where this is above 0 keep their height; may be NULL */
} wg_erosion;

/* Cuts valleys into the terrain. Nothing is cut down to sea level, or below it. */
bool wg_erode(wg_context *context, const wg_drainage *drainage, const wg_erosion *erosion);
/* `bed` is the ground once dams are cut; `level` is the same but in hollows, which it fills to the
 * brim, so that it never rises downstream. Only their land is meant. `level` must be 0 in the sea,
 * and at a river's end on land it keeps any greater value that it has. */
void wg_find_levels(const wg_drainage *drainage, const wg_erosion *erosion, float *bed,
                    float *level);

#endif
