/* The layout of a network on its picture. Everything takes its room before anything is drawn, so
 * that the ground's ornaments can keep clear of it. All is in scratch memory. */
#ifndef WG_DRAW_NETWORK_LAYOUT_H
#define WG_DRAW_NETWORK_LAYOUT_H

#include "draw/canvas/emblem.h"
#include "draw/canvas/occupancy.h"
#include "draw/scene/scene.h"
#include "world/network.h"
#include "world/routes.h"

typedef enum wg_sign {
    WG_SIGN_PLACE,
    WG_SIGN_PORT,
    WG_SIGN_START,
    WG_SIGN_LAIR,
    WG_SIGN_BOSS,
    WG_SIGN_GATE,
    WG_SIGN_LOCK,
    WG_SIGN_KEY,
    WG_SIGN_CAMP, /* these are places too, with one link, two, four and more */
    WG_SIGN_HAMLET,
    WG_SIGN_TOWN,
    WG_SIGN_CITY,
    WG_SIGNS
} wg_sign;

typedef enum wg_link_style {
    WG_AS_SEA_LANE,
    WG_AS_ROAD,
    WG_AS_TRAIL,
    WG_AS_GATE,
    WG_LINK_STYLES
} wg_link_style;

typedef struct wg_map_place {
    wg_point at;
    float radius; /* 0 if it is out of sight */
    wg_sign sign;
} wg_map_place;

/* A gate, lock or key, with the lock's number. */
typedef struct wg_map_badge {
    wg_map_place place;
    uint32_t number;
    uint32_t row; /* of its link, or for a key of its node */
} wg_map_badge;

typedef struct wg_map_label {
    wg_point at;
    const char *text;
    wg_lettering lettering;
    wg_rectangle box;
    uint32_t node; /* WG_NONE for an environment's title */
} wg_map_label;

typedef struct wg_map_env {
    const char *name;
    size_t nodes;        /* in sight */
    double x, y;         /* their mean position */
    wg_colour colour;    /* of its ground, for the legend; clear over another picture */
    const char *terrain; /* its name in the palette; NULL over another picture */
} wg_map_env;

typedef struct wg_map_layout {
    const wg_scene *scene;
    wg_network network;
    wg_emblems emblems;
    const wg_emblem *emblem[WG_SIGNS];
    wg_colour ink, paper, link_colour[WG_LINK_STYLES], link_edge[WG_LINK_STYLES],
        sign_colour[WG_SIGNS];
    wg_ramp lock_colours;

    float zoom;    /* 1 on a picture of the usual width */
    float spacing; /* the usual length of a link, in pixels */
    float unit;    /* the radius of a place that has room */
    wg_occupancy occupancy;

    wg_map_place *places;
    uint32_t *env_of_text; /* by wg_str: the environment's place in `envs`, plus 1 */
    WG_ARRAY(wg_map_env) envs;
    uint8_t *style; /* of each link */
    wg_route_index routes;
    WG_ARRAY(wg_pair) course; /* see wg_map_course() */
    WG_ARRAY(wg_map_badge) badges;
    WG_ARRAY(wg_map_label) labels;
    bool has_sign[WG_SIGNS], has_style[WG_LINK_STYLES];
} wg_map_layout;

/* Signs and ornaments shrink less than a small picture does, and stay legible. */
static inline float wg_map_sign_zoom(const wg_map_layout *map)
{
    return WG_MAX(map->zoom, sqrtf(map->zoom));
}

/* Lays out places, roads and badges. */
bool wg_map_open(wg_context *context, const wg_scene *scene, wg_map_layout *map);
/* The environment's place in map->envs, which gains it if need be; WG_NONE on failure. */
uint32_t wg_map_env_index(wg_context *context, wg_map_layout *map, wg_str name);

static inline wg_pair wg_map_position(const wg_network *network, size_t node)
{
    return (wg_pair){wg_fix_to_double(network->x[node]), wg_fix_to_double(network->y[node])};
}

/* In pixels; 0 if an end is out of sight. */
float wg_map_link_length(const wg_map_layout *map, size_t link);
/* Puts a link's positions, in the world's own units, in map->course. */
bool wg_map_course(wg_context *context, wg_map_layout *map, size_t link);

/* Pixels: a picture of this size has a zoom of 1. */
#define WG_USUAL_MAP_WIDTH 1400.0f
#endif
