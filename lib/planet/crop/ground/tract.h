/* All that shapes the ground of one area: its features, and its net of streams. */
#ifndef WG_PLANET_CROP_GROUND_TRACT_H
#define WG_PLANET_CROP_GROUND_TRACT_H

#include "planet/crop/ground/block.h"

#define WG_RIVER_SPACING 512.0 /* between streams; closer ones are dry gullies */

typedef struct wg_heading {
    float x, y, z;
} wg_heading;

typedef struct wg_stream_end {
    wg_vec3 at;
    wg_heading heading; /* downstream */
    float height;       /* of the water */
    float floor;        /* half the width of the valley's floor */
    double rank;        /* it falls downstream for as long as the flow stays the same */
} wg_stream_end;

/* A stretch of a stream. Halving it again and again gives its bends. */
typedef struct wg_stream {
    wg_stream_end upper, lower;
    uint64_t seed;
    float length; /* of its chord */
    float flow;
    float slope, toe, reach; /* of its valley */
    float side;              /* 1 or -1: the way that it meanders; 0 once it has */
    uint8_t level;
    bool carved; /* its valley is made, and further bends are only the channel's */
    bool head;   /* its upper end is a spring */
    bool closed; /* no other may join it */
} wg_stream;

typedef WG_ARRAY(wg_stream) wg_streams;
typedef WG_ARRAY(wg_valley) wg_valleys;

/* Its memory is scratch. */
typedef struct wg_tract {
    const wg_landscape *landscape;
    wg_area area;
    wg_survey survey;
    wg_grain grain, net_grain;
    int grown;  /* how many of the net's levels it has so far */
    int levels; /* of the net; in each, streams are a third as far apart as in the last */
    WG_ARRAY(wg_feature) features;
    size_t landforms;         /* the first so many of those */
    WG_ARRAY(wg_vec3) places; /* that any stream of the net may pass */
    wg_streams streams;       /* in the end, only those that carry water */
    wg_valleys valleys[WG_MOST_NET_LEVELS];
    wg_valleys channels;
} wg_tract;

/* `wider` is NULL, or a tract round this one with some levels of its net grown, which are then not
 * grown again. The ground is the same either way. */
bool wg_tract_open(wg_context *context, const wg_landscape *landscape, const wg_area *area,
                   const wg_tract *wider, wg_tract *tract);
/* The same without the net, for wg_block_uplands() alone. */
bool wg_tract_open_uplands(wg_context *context, const wg_landscape *landscape, const wg_area *area,
                           wg_tract *tract);

/* Some of what a tract has, in the tract's order. */
typedef struct wg_selection {
    wg_feature_list features;
    wg_valley_list channels, valleys[WG_MOST_NET_LEVELS];
} wg_selection;

typedef struct wg_ball {
    wg_fixed_point middle;
    float radius;
} wg_ball;

/* In scratch memory. */
bool wg_select_all(wg_context *context, const wg_tract *tract, wg_selection *all);
/* What reaches into the ball. It reuses the memory of `near`, which once had all. */
void wg_select_near(const wg_tract *tract, const wg_selection *from, wg_ball round,
                    wg_selection *near);
/* Given a block's points and fields, fills in the rest. */
void wg_tract_ground(const wg_context *context, const wg_tract *tract, const wg_selection *near,
                     wg_ground_block *block);

/* How many cells of a level's lattice lie along one of the planet's. */
static inline int64_t wg_level_parts(int level)
{
    int64_t parts = 1;
    while (level-- > 0)
        parts *= WG_NET_RATIO;
    return parts;
}

static inline double wg_level_spacing(const wg_landscape *landscape, int level)
{
    return landscape->spacing / (double)wg_level_parts(level);
}

static inline bool wg_level_has_rivers(const wg_landscape *landscape, int level)
{
    const double river_cells = 18; /* between streams, for the cells to show them as rivers */
    return level == 0 || wg_level_spacing(landscape, level) >=
                             WG_MAX(river_cells * landscape->cell, WG_RIVER_SPACING);
}

/* For the steps of wg_tract_open(). */

/* Adds a point, with the country there. */
void wg_block_add(wg_tract *tract, wg_vec3 point, wg_face_place place, wg_ground_block *block);
/* Raises a block's uplands. Given `uplands`, moves them there, and cuts the valleys that are made
 * so far, which are the widest. */
bool wg_block_uplands(wg_context *context, const wg_tract *tract, const wg_grain *grain,
                      wg_ground_block *block, float *uplands);
/* Those that reach within the margin. */
bool wg_add_works(wg_context *context, wg_tract *tract, double margin);
bool wg_add_landforms(wg_context *context, wg_tract *tract, double margin);
/* Moves a point of a stream with that flow out of the places, by `most` at the most. */
wg_vec3 wg_shun_places(const wg_tract *tract, wg_vec3 point, float flow, double most);
/* How far beyond the area the net reads the uplands; or those of its levels that heed features. */
double wg_net_margin(const wg_tract *tract, bool heeding);
/* Grows the net until it has that many levels. */
bool wg_grow_net(wg_context *context, wg_tract *tract, int levels);
/* Begins a net with what it needs of a wider tract's. */
bool wg_inherit_net(wg_context *context, wg_tract *tract, const wg_tract *wider);

/* Whether the river of that cell ends in a delta, and which. */
bool wg_delta_of(wg_tract *tract, uint32_t cell, wg_feature *delta);
/* Where a branch that runs that way from a delta's head would end, and whether that is at sea. */
bool wg_delta_mouth(wg_tract *tract, const wg_feature *delta, wg_vec3 way, wg_vec3 *mouth);

/* Of the net. */
#define WG_USUAL_RUNOFF 0.01f /* cubic metres a second from a square kilometre */
bool wg_add_rivers(wg_context *context, wg_tract *tract, double margin);
/* Gives a stream its valley, and returns half the width of that valley's floor. */
float wg_shape_valley(const wg_landscape *landscape, const float *field, float relief,
                      float square_km, wg_stream *stream);
/* Where the river of one of the planet's cells passes. */
wg_vec3 wg_river_point(const wg_landscape *landscape, uint32_t cell);
wg_heading wg_heading_along(wg_vec3 way);
/* Half the width of a river with that flow. */
float wg_channel_half_width(float flow);
/* Halves the streams until none is longer than `longest`, and drops those that cannot come within
 * the margin. Each valley is made when its stream's pieces are short enough. */
bool wg_bend_streams(wg_context *context, wg_tract *tract, double longest, double margin);
/* Copies those of another tract's streams and valleys that may come within the margin. */
bool wg_copy_streams(wg_context *context, wg_tract *tract, const wg_tract *from, double margin);
/* Halves them as far as the cells can show, and makes the channels. */
bool wg_finish_streams(wg_context *context, wg_tract *tract);

#endif
