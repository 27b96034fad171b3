/* Sets of a tile's eight neighbours, a bit each, clockwise from the north. */
#ifndef WG_EXCHANGE_TILED_WRITE_NEIGHBOURS_H
#define WG_EXCHANGE_TILED_WRITE_NEIGHBOURS_H

#include <stdint.h>

enum { WG_NEIGHBOURS = 8, WG_NEIGHBOUR_SETS = 256, WG_FOUR_SIDES = 0x55 };

static const int wg_neighbour_x[WG_NEIGHBOURS] = {0, 1, 1, 1, 0, -1, -1, -1};
static const int wg_neighbour_y[WG_NEIGHBOURS] = {-1, -1, 0, 1, 1, 1, 0, -1};

/* Clockwise, by eighths of a turn. */
static inline uint8_t wg_turn_set(unsigned set, int eighths)
{
    return (uint8_t)(set << eighths | set >> (WG_NEIGHBOURS - eighths));
}

/* With the corners at both ends of each of its sides. There are 47 such sets. */
static inline uint8_t wg_close_set(unsigned set)
{
    unsigned sides = set & WG_FOUR_SIDES;
    return (uint8_t)(set | wg_turn_set(sides, 1) | wg_turn_set(sides, WG_NEIGHBOURS - 1));
}

#endif
