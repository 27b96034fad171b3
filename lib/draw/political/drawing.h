/* What the parts of a political map share. All is in scratch memory. */
#ifndef WG_DRAW_POLITICAL_DRAWING_H
#define WG_DRAW_POLITICAL_DRAWING_H

#include "draw/network/layout.h"
#include "draw/overworld/country.h"
#include "draw/terrain/chart/chart.h"
#include "world/realms.h"

/* A pixel's owner is one of these, or else a row of the realms plus WG_FIRST_OWNER. */
enum { WG_OWNER_WATER, WG_OWNER_NOBODY, WG_FIRST_OWNER };

typedef struct wg_arc_label {
    wg_arc arc;
    const char *text;
    wg_lettering lettering;
} wg_arc_label;

typedef struct wg_political_drawing {
    wg_context *context;
    const wg_scene *scene;
    wg_canvas *canvas; /* the one in hand, of the ground or of the whole */
    wg_chart_drawing chart;
    wg_realm_rows realms;
    wg_id_index realm_index;
    wg_colour *tints;    /* by row */
    wg_patchwork owners; /* a cell to a pixel */
    wg_map_layout *map;  /* NULL if the picture is bare */
    uint32_t *by_size;   /* nodes, the greatest first */
    float type;          /* the size of a village's name, in pixels */
    float true_type;     /* and what it would be if type could shrink with the picture */
    bool pictorial;      /* signs are drawings, not plain marks */
    bool thinned;        /* see towns.c */
    WG_ARRAY(wg_arc_label) labels;
    wg_occupancy land; /* down to the least islet, for the names of seas to keep off */
    wg_rectangle legend;

    /* On a plane: */
    wg_scene usual;
    wg_map_layout usual_map;
    wg_country country;
} wg_political_drawing;

static inline wg_colour wg_political_colour(const wg_political_drawing *drawing, const char *name)
{
    return wg_palette_colour(&drawing->scene->palette, name);
}

/* From a realm's id. */
static inline uint32_t wg_owner_of(const wg_political_drawing *drawing, uint32_t id)
{
    uint32_t row = id ? wg_id_row(&drawing->realm_index, id) : WG_NONE;
    return row == WG_NONE ? WG_OWNER_NOBODY : row + WG_FIRST_OWNER;
}

/* owners.c */
/* Cells of owners, and where the picture's pixels fall on them. */
typedef struct wg_owner_grid {
    wg_patchwork cells; /* `cell` is unused */
    wg_lens lens;       /* from cells to pixels, unless it is a planet's */
} wg_owner_grid;

bool wg_read_owner_layer(wg_political_drawing *drawing, wg_owner_grid *grid);
bool wg_find_owners(wg_political_drawing *drawing, const wg_owner_grid *grid);
bool wg_tint_realms(const wg_political_drawing *drawing, wg_image *image);
bool wg_draw_borders(const wg_political_drawing *drawing);

/* plane.c */
/* Opens the chart, paints its land and sea, and finds the owners. */
bool wg_paint_plane(wg_political_drawing *drawing, wg_owner_grid *grid);

/* ornaments.c */
bool wg_adorn_plane(const wg_political_drawing *drawing);

/* towns.c */
typedef struct wg_town_rank {
    wg_sign sign;
    const char *caption, *drawing, *mark; /* the last two are emblems */
    float radius, type;                   /* times the usual */
} wg_town_rank;

enum { WG_TOWN_RANKS = 6 };
extern const wg_town_rank wg_town_ranks[WG_TOWN_RANKS];

/* Gives each place its sign, by its size, and takes that room. */
bool wg_size_towns(wg_political_drawing *drawing);
/* Names the places that have one of the signs, given as bits. */
void wg_name_towns(wg_political_drawing *drawing, unsigned signs);
void wg_draw_towns(const wg_political_drawing *drawing);

/* key.c */
void wg_place_key(wg_political_drawing *drawing);
void wg_draw_key(const wg_political_drawing *drawing);

/* labels.c */
/* Where a label may lie. Of the arcs that are offered, it keeps the best. */
typedef struct wg_arc_search {
    wg_political_drawing *drawing;
    const char *text;
    wg_lettering lettering;
    float half;   /* of its length */
    float elbow;  /* the room that it keeps at either end, so as not to run into another */
    uint32_t on;  /* the owner that it belongs on; WG_OWNER_NOBODY for any land */
    float astray; /* the share of it that may lie elsewhere */
    wg_arc best;
    float cost; /* the best one's; until one is found, the most that will do */
    bool found;
} wg_arc_search;

/* The ways in which a label may lean, as unit vectors, from level to nearly upright. */
enum { WG_LEANS = 11 };
extern const wg_point wg_leans[WG_LEANS];

/* Before the first search. */
bool wg_mark_land(wg_political_drawing *drawing);
wg_arc_search wg_arc_search_for(wg_political_drawing *drawing, const char *text,
                                wg_lettering lettering, uint32_t on, float astray);
/* An arc through three points, turned so as to read from the left. */
wg_arc wg_arc_through(wg_point from, wg_point middle, wg_point to);
void wg_offer_arc(wg_arc_search *search, wg_arc arc, float cost);
/* Takes the best one's room. False if none fitted. */
bool wg_settle_arc(wg_arc_search *search, const char *table, size_t row);

/* realm_names.c and feature_names.c. The latter names the kinds that are given as bits. */
bool wg_name_realms(wg_political_drawing *drawing);
bool wg_name_features(wg_political_drawing *drawing, unsigned kinds);

#endif
