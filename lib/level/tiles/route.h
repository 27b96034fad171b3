/* Finds and lays one passage. A passage is a run of steps; a step is a square of the passage's
 * width, known by its top left tile. */
#ifndef WG_LEVEL_TILES_ROUTE_H
#define WG_LEVEL_TILES_ROUTE_H

#include "base/sort.h"
#include "level/tiles/build.h"

/* Where a passage may begin or end. */
typedef struct wg_terminal {
    wg_spot step;
    int side;      /* the heading that leaves it, or WG_NO_SIDE */
    uint32_t port; /* WG_NONE for a landing */
    uint32_t set;
} wg_terminal;

typedef struct wg_router {
    wg_build *build;
    WG_ARRAY(wg_terminal) terminals;
    uint32_t *sets;
    uint32_t *owner; /* by step: a terminal, counted from 1, that is there or has a passage there */
    uint32_t *best;  /* by step, during a search: its cost and heading */
    WG_ARRAY(uint32_t) touched, path;
    wg_heap heap;
    uint32_t noise_seed;
    uint8_t *roughness; /* by step: one more than what it adds to the cost; 0 until it is asked */
} wg_router;

typedef struct wg_quest {
    const uint32_t *from; /* terminals */
    size_t from_count;
    uint32_t to;   /* a terminal; or WG_NONE for anything in another set */
    bool exactly;  /* no passage of that terminal's set will do in its place */
    size_t effort; /* the most steps to look at */
} wg_quest;

bool wg_step_is_free(const wg_build *build, wg_spot step);
/* Whether a passage may still end at the terminal. */
bool wg_terminal_is_free(const wg_router *router, uint32_t terminal);
/* Leaves the steps in router->path, and gives the terminals at its ends. */
bool wg_find_way(wg_router *router, const wg_quest *quest, uint32_t ends[2]);
void wg_lay_route(wg_router *router, uint32_t owner);
/* Whether the way just found runs beside another or far over water: no short cut is worth that. */
bool wg_route_is_needless(const wg_router *router);

#endif
