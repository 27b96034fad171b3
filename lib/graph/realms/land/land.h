/* The land as its people see it: cells that feed them or hinder them, a province round each place,
 * and the rivers, ranges and seas that they name. All is in scratch memory. */
#ifndef WG_GRAPH_REALMS_LAND_LAND_H
#define WG_GRAPH_REALMS_LAND_LAND_H

#include "graph/ground/geography.h"
#include "world/realms.h"

typedef enum wg_land_cover {
    WG_COVER_SEA,
    WG_COVER_LAKE,
    WG_COVER_FIELD, /* from here on it is dry */
    WG_COVER_FOREST,
    WG_COVER_MARSH,
    WG_COVER_HILLS,
    WG_COVER_DESERT,
    WG_COVER_MOUNTAINS,
    WG_COVER_FROST,
    WG_COVERS
} wg_land_cover;
extern const char *const wg_cover_names[]; /* ends with NULL */

enum { WG_EASY_TOLL = 12, WG_FULL = 255, WG_LAND_ROWS_PER_TASK = 32 };
#define WG_FARTHEST_CLAIM 4.6f /* radii of a province, over easy ground */

typedef struct wg_land {
    const wg_world *world;
    const wg_network *network;
    uint64_t seed;
    wg_terrain terrain;
    wg_geography *ground;   /* NULL on a plane, which has a grid laid over it: */
    double left, top, side; /* its corner, and a cell's side, in the plane's units */
    float radius;           /* of a usual province, in cells */
    float least_river;      /* cubic metres a second */
    wg_cube_regions masses; /* those of class 1 hold every dry cell, and the lakes */
    uint8_t *cover;
    uint8_t *food;    /* up to WG_FULL */
    uint8_t *toll;    /* to cross the cell */
    uint8_t *barrier; /* up to WG_FULL, on a line that borders follow: a river or a crest */
    /* Fresh memory is slow, so these cells hold basins, then zeros, then provinces. But for a
     * plane's they are the layer `realm`, and end with that. */
    uint32_t *label;
} wg_land;

/* The runs of the landmasses in rows `begin` to `end` - 1. Most of a planet is sea. */
#define WG_EACH_LAND_RUN(each, land, begin, end)                                                   \
    for (const wg_cube_run *(each) = (land)->masses.run + (land)->masses.row_run[begin];           \
         (each) < (land)->masses.run + (land)->masses.row_run[end]; (each)++)                      \
        if ((land)->masses.region[(each)->region].class)

/* How two provinces are joined, as bits. */
enum { WG_BY_LAND = 1, WG_BY_SEA = 2, WG_BY_LINK = 4, WG_BY_ARMY = WG_BY_LAND | WG_BY_SEA };

typedef struct wg_approach {
    uint32_t to;
    float length; /* about 1 between neighbours in open country */
    float guard;  /* 0 to 1: how much of the border is river or crest */
    uint8_t by;
} wg_approach;

typedef struct wg_province {
    uint32_t node, cell; /* its seat: a row of the nodes, and the dry cell there */
    float area;          /* square kilometres, or the plane's square units */
    float food;          /* 1 on average */
    wg_land_cover cover; /* at the seat */
    bool port, shore, island, on_river, at_mouth, by_lake;
    uint32_t river, wild; /* features at the seat, or WG_NONE */
} wg_province;

typedef struct wg_provinces {
    wg_province *at;
    uint32_t count;
    uint32_t *of_cell; /* from 1; 0 on water and in the wastes */
    uint32_t *of_node; /* WG_NONE far out at sea */
    /* Places in one cell share a province. This leads from its seat through the rest to WG_NONE. */
    uint32_t *next_node;
    uint32_t *first; /* province p's approaches are first[p] to first[p + 1] - 1 */
    wg_approach *approaches;
} wg_provinces;

#define WG_EACH_APPROACH(way, provinces, from)                                                     \
    for (const wg_approach *(way) = (provinces)->approaches + (provinces)->first[from];            \
         (way) < (provinces)->approaches + (provinces)->first[(from) + 1]; (way)++)

typedef struct wg_named_feature {
    wg_landscape_kind kind;
    double size;             /* its length or breadth, in kilometres or the plane's units */
    uint32_t province;       /* whose people name it */
    WG_ARRAY(wg_vec3) spine; /* points of the terrain */
    const char *name, *stem, *meaning;
    uint32_t culture;
} wg_named_feature;

typedef WG_ARRAY(wg_named_feature) wg_landscapes;

bool wg_land_open(wg_context *context, wg_world *world, const wg_network *network, wg_land *land);
/* The part of that for a plane: sets the terrain, and fills the cells from the environments. */
bool wg_land_lay_plane(wg_context *context, wg_land *land);
bool wg_land_new_cells(wg_context *context, wg_land *land);

/* From a node's row to a point of the terrain, and from such a point to a table's x and y. */
wg_vec3 wg_land_point(const wg_land *land, uint32_t node);
void wg_land_position(const wg_land *land, wg_vec3 point, wg_fix *x, wg_fix *y);

static inline bool wg_land_is_dry(const wg_land *land, uint32_t cell)
{
    return land->cover[cell] >= WG_COVER_FIELD;
}

static inline bool wg_land_is_river(const wg_land *land, uint32_t cell)
{
    return land->least_river > 0 && land->ground->flow[cell] >= land->least_river;
}

/* A cell's side in kilometres, or in the plane's units. */
static inline double wg_land_spacing(const wg_land *land)
{
    return land->ground ? land->terrain.spacing : land->side;
}

bool wg_provinces_find(wg_context *context, const wg_land *land, wg_provinces *provinces);
/* Its parts. The first takes provinces that are only seats, and zeroed cells. It gives each cell
 * that can be reached its province and its `time` from there, and marks those that are `remote`. */
bool wg_provinces_march(wg_context *context, const wg_land *land, const wg_provinces *provinces,
                        float *time, uint8_t *remote);
/* Sums up the provinces, and finds their approaches. */
bool wg_provinces_measure(wg_context *context, const wg_land *land, const float *time,
                          wg_provinces *provinces);
/* The one whose seat is nearest to a point of the terrain. */
uint32_t wg_province_near(const wg_land *land, const wg_provinces *provinces, wg_vec3 point);

/* Also tells each province what lies at its seat. */
bool wg_landscapes_find(wg_context *context, const wg_land *land, wg_provinces *provinces,
                        wg_landscapes *features);
bool wg_landscapes_add_rivers(wg_context *context, const wg_land *land, wg_provinces *provinces,
                              wg_landscapes *features);

/* Adds to the table `frontier` the rings round the cells of each value, by province from 1. */
bool wg_land_outline(wg_context *context, const wg_land *land, const wg_provinces *provinces,
                     const uint32_t *value, const char *layer, wg_table *outlines);

#endif
