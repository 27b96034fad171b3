/* A berth is the rectangle that is laid out for a part before it has a piece, with a lane on each
 * side. Its size comes from the part's seed, and from the kit only by the range of the
 * sizes that suit the part. So a kit can gain a piece, and the layout stay as it was. */
#ifndef WG_LEVEL_LAYOUT_BERTH_H
#define WG_LEVEL_LAYOUT_BERTH_H

#include "level/layout/imprints.h"

/* What some pieces ask of a berth with so many doors. Zeroed, it has heard from none. */
typedef struct wg_berth_sizes {
    int least;      /* in a square of this side one of them fits, wherever the doors are */
    int second;     /* and in one of this side another does; 0 if there is none */
    int greatest;   /* in one of this side each fits, if the doors are where it has them */
    int least_cave; /* as `least`, for lanes that are off the middle; 0 if none could take them */
    int choice;     /* how many different rooms are sure to fit in some berth */
} wg_berth_sizes;

/* Of one piece. The form of a recipe needs only its piece. */
wg_berth_sizes wg_berth_sizes_of(const wg_form *form, int doors, int corridor_width);
void wg_berth_sizes_add(wg_berth_sizes *all, wg_berth_sizes more);
/* Gives the part a berth as its form. The sizes must have some choice. */
bool wg_berth_open(wg_context *context, wg_berth_sizes sizes, const wg_passage *passage,
                   wg_part *part);

/* A berth that has been laid out. */
typedef struct wg_berth {
    wg_imprint print;
    unsigned used; /* a bit for each side that has a door */
    int front;     /* the side that a player first comes in by, or WG_NO_SOCKET */
    int corridor_width;
    int least; /* the side of the smallest that it might have had */
    bool has_stairs;
    uint64_t seed;
} wg_berth;

wg_berth wg_berth_of(const wg_plan_parts *parts, const wg_imprints *prints, uint32_t part);

/* Each gives the tiles of slack that the piece leaves, or less than 0 if it does not fit. The first
 * gives a form its imprint, and the second says at what size a recipe should be made. */
int wg_berth_fit(const wg_berth *berth, const wg_form *form, wg_imprint *print);
int wg_berth_measure(const wg_berth *berth, const wg_recipe *recipe, wg_measure *measure);
/* As wg_berth_fit(), and moves the form's stairs to where the berth has them, if they can be. */
bool wg_berth_take(wg_context *context, const wg_kit *kit, wg_travel travel, const wg_berth *berth,
                   wg_form *form, wg_imprint *print);

#endif
