/* The signs that a plan's picture shares with that of its level. */
#ifndef WG_DRAW_PLAN_SIGNS_H
#define WG_DRAW_PLAN_SIGNS_H

#include "draw/canvas/emblem.h"
#include "draw/scene/scene.h"

typedef struct wg_plan_sign {
    const char *emblem, *caption;
} wg_plan_sign;

#define WG_LOCKED_DOOR ((wg_plan_sign){"door-lock", "Locked door"})
#define WG_DOOR_KEY ((wg_plan_sign){"door-key", "Door key"})
#define WG_SECRET_DOOR ((wg_plan_sign){"secret", "Secret door"})
#define WG_ONE_WAY ((wg_plan_sign){"oneway", "One way"}) /* an arrow, not an emblem */
#define WG_STAIRS_UP ((wg_plan_sign){"up", "Stairs up"})
#define WG_STAIRS_DOWN ((wg_plan_sign){"down", "Stairs down"})

/* In scratch memory. */
typedef struct wg_plan_signs {
    const wg_scene *scene;
    wg_emblems emblems;
    wg_colour ink;
    wg_ramp lock_colours;
    WG_ARRAY(wg_plan_sign) used; /* for the legend */
} wg_plan_signs;

bool wg_plan_signs_open(wg_context *context, const wg_scene *scene, wg_plan_signs *signs);
/* `number` is a lock's, or 0. Gives the box that it takes. */
wg_rectangle wg_plan_sign_draw(wg_plan_signs *signs, wg_canvas *canvas, wg_plan_sign sign,
                               wg_point at, float radius, uint32_t number);
/* The sign of a one-way door. `heading` is a unit vector. */
wg_rectangle wg_plan_arrow_draw(wg_plan_signs *signs, wg_canvas *canvas, wg_point at,
                                wg_point heading, float radius);
/* As it stands in a legend. */
void wg_plan_sample_draw(wg_plan_signs *signs, wg_canvas *canvas, wg_plan_sign sign, wg_point at,
                         float radius);
/* Adds those that were drawn to the scene's guide, if it has one. */
void wg_plan_signs_explain(wg_plan_signs *signs);

#endif
