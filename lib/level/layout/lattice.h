/* The first, coarse drawing of a plan. Every part takes one cell of a lattice, and every link runs
 * along its rows and columns. Only directions and order are kept from it; squeeze.c finds the
 * distances. So a blank row or column may be put in anywhere, at any time, and there is always
 * room for the next part. Links leave each part in the order of the embedding, so the two ends of
 * a link always lie in one face, and there is always a way for it. */
#ifndef WG_LEVEL_LAYOUT_LATTICE_H
#define WG_LEVEL_LAYOUT_LATTICE_H

#include "level/layout/parts.h"

/* A cell's bits. The lowest four are the sides by which a link leaves it. */
enum {
    WG_CELL_TAKEN = 16,
    WG_CELL_PART = 32,
    WG_CELL_SHIFT = 6 /* above it, a part's number + 1 */
};

/* A stance gives each of a part's darts a side of its own. There are 24, and a set of them is a
 * bit for each. */
typedef uint32_t wg_stances;

typedef struct wg_seat {
    wg_spot at;
    wg_stances stances; /* that its piece, the embedding and the links laid so far allow */
    uint8_t waiting;    /* a bit for each of its darts that is not laid */
    bool placed;
} wg_seat;

typedef struct wg_course {
    uint32_t dart; /* the way that it was laid, or WG_NONE */
    uint32_t first_bend, bend_count;
} wg_course;

/* What all drawings of the same parts share. */
typedef struct wg_lattice_rules {
    wg_stances with[WG_SIDES][WG_SIDES]; /* those that put the nth dart on a side */
    uint8_t *slot;                       /* by dart: its n at its tail */
    uint32_t (*darts)[WG_SIDES];         /* by part and n */
    wg_seat *blank;                      /* by part */
} wg_lattice_rules;

typedef struct wg_part_lattice {
    wg_context *context;
    const wg_plan_parts *parts;
    const wg_lattice_rules *rules;
    wg_random random;
    double aspect; /* the width to aim for, over the height */
    wg_seat *seats;
    wg_course *courses; /* by link */
    uint8_t *side;      /* by dart, once it is laid */
    WG_ARRAY(wg_spot) bends;
    WG_ARRAY(uint32_t) stairs; /* the parts placed that have some; no two share a row or column */
    wg_spot low, high;         /* bound all that is placed, on every floor */

    /* The cells of the floor in hand, within a window. */
    uint32_t floor;
    wg_rect window;
    bool stale;
    WG_ARRAY(uint32_t) cells;
} wg_part_lattice;

static inline wg_spot wg_beside(wg_spot at, int side)
{
    return (wg_spot){at.x + wg_side_x[side], at.y + wg_side_y[side]};
}

static inline int wg_opposite(int side)
{
    return side ^ 2;
}

static inline size_t wg_lattice_index(const wg_part_lattice *lattice, wg_spot at)
{
    return (size_t)(at.y - lattice->window.top) * (size_t)lattice->window.width +
           (size_t)(at.x - lattice->window.left);
}

static inline uint32_t *wg_lattice_cell(const wg_part_lattice *lattice, wg_spot at)
{
    return &lattice->cells.items[wg_lattice_index(lattice, at)];
}

/* The stances left to the dart's tail if the dart takes that side. */
static inline wg_stances wg_stances_with(const wg_part_lattice *lattice, uint32_t dart, int side)
{
    return lattice->seats[lattice->parts->tail[dart]].stances &
           lattice->rules->with[lattice->rules->slot[dart]][side];
}

static inline void wg_take_side(wg_part_lattice *lattice, uint32_t dart, int side)
{
    wg_seat *seat = &lattice->seats[lattice->parts->tail[dart]];
    seat->stances = wg_stances_with(lattice, dart, side);
    seat->waiting &= (uint8_t) ~(1U << lattice->rules->slot[dart]);
}

/* lattice.c. */
bool wg_lattice_rules_open(const wg_plan_parts *parts, wg_lattice_rules *rules);
bool wg_part_lattice_open(wg_part_lattice *lattice, const wg_plan_parts *parts,
                          const wg_lattice_rules *rules);
/* Brings the cells up to date, with at least that many blank ones all round. */
bool wg_lattice_draw(wg_part_lattice *lattice, int margin);
/* Puts in a blank column after that x, or with `row` a row after that y. */
void wg_lattice_stretch(wg_part_lattice *lattice, bool row, int after);
bool wg_may_stand(const wg_part_lattice *lattice, uint32_t part, wg_spot at);
bool wg_place_part(wg_part_lattice *lattice, uint32_t part, wg_spot at);
/* Lays a link through cells that lie in line, from each to the next, and puts its head on the last.
 */
bool wg_lay_link(wg_part_lattice *lattice, uint32_t dart, const wg_spot *through, size_t count);

/* chain.c: searches the free cells for a good way to lay darts that lead on from each other. Of the
 * parts on the way, the first is placed, and the last may be. */
typedef struct wg_chain {
    const uint32_t *darts;
    uint32_t count;
    int most_corridor; /* cells */
    uint32_t lure;     /* a part to end near, or WG_NONE */
} wg_chain;
typedef struct wg_chain_memory wg_chain_memory;
wg_chain_memory *wg_chain_memory_new(wg_context *context);
/* Whether it found a way and laid it; the context tells of errors. */
bool wg_lay_chain(wg_part_lattice *lattice, wg_chain_memory *memory, const wg_chain *chain);

/* detour.c: joins two placed parts, stretching the lattice wherever it must. */
bool wg_lay_detour(wg_part_lattice *lattice, uint32_t dart);

/* arrange.c: draws every floor. */
bool wg_arrange(wg_part_lattice *lattice);

#endif
