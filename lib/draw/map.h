/* The layout of a network on its picture. Everything takes its room before anything is drawn, so
 * that the ground's ornaments can keep clear of it. All is in scratch memory. */
#ifndef WG_DRAW_MAP_H
#define WG_DRAW_MAP_H

#include "draw/picture.h"
#include "draw/room.h"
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

typedef enum wg_way { WG_WAY_LANE, WG_WAY_ROAD, WG_WAY_TRAIL, WG_WAY_GATE, WG_WAY_KINDS } wg_way;

typedef struct wg_map_place {
    wg_point at;
    float radius; /* 0 if it is out of sight */
    wg_sign sign;
} wg_map_place;

/* A gate, lock or key, with the lock's number. */
typedef struct wg_map_badge {
    wg_map_place place;
    uint32_t number;
} wg_map_badge;

typedef struct wg_map_label {
    wg_point at;
    const char *text;
    wg_lettering lettering;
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
    wg_colour ink, paper, way_colour[WG_WAY_KINDS], way_edge[WG_WAY_KINDS], sign_colour[WG_SIGNS];
    wg_ramp lock_colours;

    float zoom;    /* 1 on a picture of the usual width */
    float spacing; /* the usual length of a link, in pixels */
    float unit;    /* the radius of a place that has room */
    wg_room room;

    wg_map_place *places;
    uint32_t *env_of_text; /* by wg_str: the environment's place in `envs`, plus 1 */
    WG_ARRAY(wg_map_env) envs;
    uint8_t *way; /* of each link */
    wg_route_index routes;
    WG_ARRAY(wg_pair) course; /* see wg_map_course() */
    WG_ARRAY(wg_map_badge) badges;
    WG_ARRAY(wg_map_label) labels;
    bool has_sign[WG_SIGNS], has_way[WG_WAY_KINDS];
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

/* Finds room for the places' names, and for the environments' on their `patches`, which is NULL
 * over another picture. */
struct wg_patchwork;
bool wg_map_set_names(wg_context *context, wg_map_layout *map, wg_canvas *canvas,
                      const struct wg_patchwork *patches);

/* Draws the roads, places, badges and names. */
bool wg_map_draw(wg_context *context, wg_map_layout *map, wg_canvas *canvas);
void wg_map_draw_sign(const wg_map_layout *map, wg_canvas *canvas, wg_map_place place,
                      uint32_t number);
/* The pens of a way as wide as suits a place of that radius: its edge, then its middle. */
void wg_map_pens(const wg_map_layout *map, wg_way way, float radius, wg_pen pens[2]);

/* Pixels: a picture of this size has a zoom of 1. */
#define WG_USUAL_MAP_WIDTH 1400.0f
/* Where the legend goes: a row of signs, and under it a row of environments if `envs` is set. */
wg_rectangle wg_legend_box(const wg_map_layout *map, wg_canvas *canvas, bool envs);
void wg_legend_draw(const wg_map_layout *map, wg_canvas *canvas, bool envs);

#endif
