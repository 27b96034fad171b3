/* Where water goes on a terrain, how much of it, and what it cuts on the way. */
#ifndef WG_PLANET_RIVERS_DRAINAGE_H
#define WG_PLANET_RIVERS_DRAINAGE_H

#include "planet/rivers/lists.h"
#include "space/terrain.h"

enum { WG_DRAINAGE_CELLS_A_TASK = 1 << 14, WG_UNKNOWN_SOURCES = UINT8_MAX };

typedef struct wg_drainage {
    wg_terrain terrain;
    uint8_t *land; /* by cell; some may lie below 0, but none of that beside the sea */
    uint64_t seed;
    uint32_t *drain;
    uint8_t *laid; /* 1 on a course that was laid before routing, which keeps it */
    /* For working out the order: a bit for each way from which a cell is drained into, or
     * WG_UNKNOWN_SOURCES on a rim. */
    uint8_t *sources;
    uint32_t land_cells;
    wg_joined_lists order; /* the land, in lists of whole rivers; each cell follows its drain */
    float *flow;           /* cubic metres a second */
    void *spare;           /* four bytes a cell, for one step at a time */
} wg_drainage;

/* Land is where `raised` is above 0, and every cell starts as its own drain. `drain` and `flow` are
 * the caller's, and zeroed. */
bool wg_drainage_open(wg_context *context, wg_terrain terrain, const float *raised, uint64_t seed,
                      uint32_t *drain, float *flow, wg_drainage *drainage);
/* Works out `order` afresh. */
bool wg_order_drainage(wg_context *context, wg_drainage *drainage);

/* One list of the order. No water passes between two, so they can be worked on side by side. */
typedef struct wg_catchment {
    const wg_drainage *drainage;
    const uint32_t *cells;
    size_t count, number;
} wg_catchment;

typedef bool wg_catchment_task(wg_context *worker, void *argument, wg_catchment catchment);
bool wg_each_catchment(wg_context *context, const wg_drainage *drainage, wg_catchment_task *task,
                       void *argument);

/* One reach of a planet's river that is known beforehand, from a coarser map. */
typedef struct wg_reach {
    wg_vec3 upper, lower;
    uint64_t seed; /* the same at every size, and so are its bends */
    bool last;     /* it may end in the sea */
} wg_reach;

/* Adds the reach's cells to the list, from the lower end up, and then WG_NONE. */
bool wg_trace_reach(wg_context *context, const wg_drainage *drainage, const wg_reach *reach,
                    wg_number_list *cells);
/* Lays such reaches as courses. The lower reaches of a river must come first. */
void wg_lay_reaches(wg_drainage *drainage, const uint32_t *cells, size_t count);
/* Lays the great rivers of a planet, as found on a cube of a fixed size. */
bool wg_lay_great_rivers(wg_context *context, wg_drainage *drainage);
/* Cuts a flat map's widest valleys, `depth` times as deep as usual. */
bool wg_cut_trunk_valleys(wg_context *context, const wg_drainage *drainage, float depth);

/* Drains all the other land to the sea or a grid's edge; if there is neither,
 * to its lowest point. The way out of a hollow may lead uphill, until it is cut or filled. */
bool wg_route(wg_context *context, wg_drainage *drainage);
/* Turns round the drains from `cell` down to `last`, and has `cell` drain to `to`. */
void wg_reverse_drains(uint32_t *drain, uint32_t cell, uint32_t last, uint32_t to);

#define WG_PUDDLE 0.5f /* metres of water where a river dies in a desert */

/* Cubic metres a second from a square kilometre, for each millimetre a year. */
#define WG_FLOW_FOR_RAIN (1000 / 31557600.0f)

/* What open water gives up in a year, in millimetres, by Turc's formula. */
static inline float wg_evaporation(float degrees)
{
    float warmth = WG_CLAMP(degrees, -8.0f, 60.0f);
    return 300 + 25 * warmth + 0.05f * warmth * warmth * warmth;
}

/* Sums the rain that runs off. Without `rain` and `temperature`, all land sheds alike. */
bool wg_gather_flow(wg_context *context, const wg_drainage *drainage, const float *rain,
                    const float *temperature);

typedef struct wg_erosion {
    float reach;         /* kilometres that a stream of 1 cubic metre a second cuts back */
    float longest_reach; /* of any stream */
    float width;         /* kilometres over which a valley's side loses two thirds of the cut */
    float breach;        /* metres that it cuts through a dam */
    float course_breach; /* the same for a laid course */
} wg_erosion;

/* Cuts valleys into the terrain. Nothing is cut down to sea level, or below it. */
bool wg_erode(wg_context *context, const wg_drainage *drainage, const wg_erosion *erosion);
/* `bed` is the ground once dams are cut; `level` is the same but in hollows, which it fills to the
 * brim, so that it never rises downstream. Only their land is meant. `level` must be 0 in the sea,
 * and at a river's end on land it keeps any greater value that it has. */
void wg_find_water_levels(wg_catchment catchment, const wg_erosion *erosion, float *bed,
                          float *level);

#endif
