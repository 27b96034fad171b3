/* Where nodes stand on the ground. */
#ifndef WG_GRAPH_GROUND_FOOTING_H
#define WG_GRAPH_GROUND_FOOTING_H

#include "graph/ground/geography.h"

/* An imported node may lie in the water: it belongs to the nearest land if that is close, or if the
 * water is not the ocean. */
typedef struct wg_footing {
    wg_vec3 place;
    uint32_t cell;
    uint32_t land; /* the cell where its roads begin; WG_NONE far out at sea */
} wg_footing;

/* Of every node, in scratch memory. */
wg_footing *wg_find_footings(wg_context *context, wg_geography *ground, const wg_network *network);

/* A node's group is the row of one of its members. This gives a group to each landmass. */
uint32_t *wg_group_by_landmass(wg_context *context, const wg_geography *ground,
                               const wg_footing *footing, size_t count);
/* The groups that roads should join. Where lakes or ice divide a landmass, and each side has a
 * port, they are left to the ships. */
uint32_t *wg_group_by_road(wg_context *context, wg_geography *ground, const wg_network *network);

/* Makes a port of the node nearest the ocean in each group that has none, and counts them. */
bool wg_add_ports(wg_context *context, wg_geography *ground, const wg_footing *footing,
                  const uint32_t *group, size_t count, uint8_t *port, size_t *added);

#endif
