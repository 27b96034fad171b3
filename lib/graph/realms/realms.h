/* Peoples, borders and a history for a network of places. */
#ifndef WG_GRAPH_REALMS_REALMS_H
#define WG_GRAPH_REALMS_REALMS_H

#include "base/maybe.h"
#include "graph/realms/history/history.h"

enum { WG_MOST_YEARS = 10000, WG_MOST_CULTURES = 10000, WG_MOST_PEOPLED = 250000 /* nodes */ };
#define WG_MOST_PLACE_YEARS 150e6

typedef struct wg_realms_params {
    int years;
    wg_maybe_int realms, cultures;
    wg_source languages;
    bool keep_names;
} wg_realms_params;

bool wg_realms_run(wg_context *context, wg_world *world, const wg_realms_params *params);

/* record.c: writes the world as history has left it. */
bool wg_record_realms(wg_history *history, const wg_land *land);
/* colours.c: gives each realm that stands its colour, and gives the list of colours. */
const char **wg_colour_realms(wg_history *history, size_t *count);
/* columns.c: the nodes' columns, and the sum of each town's people. */
bool wg_record_nodes(wg_history *history, uint32_t *people);

#endif
