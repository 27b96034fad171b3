/* A town while it is being built, and the passes that build it.
 *
 * Positions of type wg_pair are in tiles, with a tile's middle at a half. Nothing here knows of the
 * level's exits, which are fitted to the finished town. */
#ifndef WG_LEVEL_STREETS_TOWN_H
#define WG_LEVEL_STREETS_TOWN_H

#include "base/sets.h"
#include "kit/town.h"
#include "level/tiles/build.h"

enum { WG_PEOPLE_TO_BUILDING = 5, WG_MAX_ROADS = 8, WG_BEARINGS = 128 };

/* What a tile has been given to. */
typedef enum wg_use {
    WG_USE_FREE,
    WG_USE_WALL, /* of a building, which a neighbour may share */
    WG_USE_STREET,
    WG_USE_RIVER,
    WG_USE_SEA,
    WG_USE_RAMPART,
    WG_USE_BUILT,
    WG_USE_FORECOURT, /* between a building and its street */
    WG_USE_YARD,
    WG_USE_FENCE,
    WG_USE_FIELD,
    WG_USE_BORDER
} wg_use;

typedef WG_ARRAY(wg_pair) wg_trail; /* points about a tile apart */

typedef struct wg_street {
    wg_street_rank rank;
    int width;
    uint32_t first, count; /* of the town's points, along its middle */
    wg_spot ends[2];
    const char *name;
    bool is_cut;    /* back from its far end */
    uint32_t doors; /* that have been numbered */
} wg_street;

/* Coordinates that face a street: u runs along it, and v back from it. */
typedef struct wg_plot {
    wg_spot origin; /* the tile at 0, 0 */
    int facing;     /* the side that the street is on */
    int width, depth;
} wg_plot;

typedef struct wg_house {
    const wg_piece *piece;
    wg_plot plot; /* its walls, or its drawing */
    uint64_t seed;
    uint32_t id; /* 0 for what has no roof or no door, and so is no building */
    wg_spot door;
    uint32_t street;
    int yard; /* tiles deep */
    bool loose;
} wg_house;

typedef struct wg_roof {
    uint32_t building;
    wg_rect rect;
    int form;             /* a wg_roof_form */
    const char *material; /* within a list, so it may end at a comma */
    int storeys;
    bool runs_down, has_chimney;
} wg_roof;

/* A main road, from the market through the town's outline and on into the country. */
typedef struct wg_road {
    wg_trail course;
    size_t at_gate; /* the point of it that is on the outline */
    wg_spot gate;
    int side; /* that it leaves by */
    double bearing;
    wg_rect gateway;
    uint32_t outside; /* the street that it is beyond the outline */
} wg_road;

typedef struct wg_town {
    wg_build *build;
    wg_context *context;
    const wg_town_kit *kit;
    wg_town_facts facts;
    int people, width, height;
    wg_street_form form;
    bool walled;
    const wg_piece *wall; /* of a walled town */
    float core;           /* the outness within which houses share their walls */
    double area;          /* tiles within the outline that its people need */
    double plot_depth;
    int replots; /* attempts that have left this site too open; if any, these two are theirs */
    bool is_packed_site;
    uint64_t site_seed;

    uint8_t *use;
    uint8_t *within; /* the outline */
    uint32_t *street, *building;
    wg_rect span; /* where anything may be built */

    wg_pair centre;
    double radius; /* of a round town of that area */
    double axis;   /* degrees: the way that a strung town runs */
    double scale, lobes[4][2], stretch;
    float reach[WG_BEARINGS]; /* of the outline, by bearing */
    WG_ARRAY(wg_pair) outline;
    int *shore;     /* by tile along the sea's side: how many are sea; NULL if it has none */
    wg_range quay;  /* likewise */
    wg_trail river; /* from upstream */
    double river_half;
    wg_road roads[WG_MAX_ROADS];
    int road_count;
    wg_rect market;
    WG_ARRAY(uint32_t) inner; /* the tiles of the inner town's land, if it must be dense */
    int spare;                /* of them, that are built on and need not be */
    bool is_too_open;

    wg_trail points;
    WG_ARRAY(wg_street) streets; /* an id is a place here, plus one; so too for a house's zone */
    WG_ARRAY(wg_house) houses;
    WG_ARRAY(wg_roof) roofs;
    uint32_t buildings, wanted;
    bool is_crowded;                      /* the deep plots are all taken */
    WG_ARRAY(const wg_piece *) dwellings; /* the pieces that go by weight, and suit this town */
    wg_spot *seats;                       /* by group: the door of its first building, or 0, 0 */
    wg_map names;
} wg_town;

static inline wg_pair wg_pair_on(wg_pair from, wg_pair way, double length)
{
    return (wg_pair){from.x + way.x * length, from.y + way.y * length};
}

static inline wg_pair wg_pair_from(wg_pair from, wg_pair to)
{
    return (wg_pair){to.x - from.x, to.y - from.y};
}

static inline double wg_pair_apart(wg_pair a, wg_pair b)
{
    return sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y));
}

static inline wg_pair wg_pair_towards(wg_pair from, wg_pair to)
{
    double length = WG_MAX(wg_pair_apart(from, to), 1e-9);
    return (wg_pair){(to.x - from.x) / length, (to.y - from.y) / length};
}

/* A quarter turn clockwise. */
static inline wg_pair wg_pair_right(wg_pair way)
{
    return (wg_pair){-way.y, way.x};
}

static inline wg_pair wg_pair_of_angle(double degrees)
{
    wg_pair way;
    wg_sin_cos_degrees(degrees, &way.y, &way.x);
    return way;
}

static inline wg_pair wg_pair_of_side(int side)
{
    return (wg_pair){wg_side_x[side & 3], wg_side_y[side & 3]};
}

static inline wg_pair wg_middle_of(wg_spot tile)
{
    return (wg_pair){tile.x + 0.5, tile.y + 0.5};
}

/* Quicker than floor(), for all that is on or near a level. */
static inline wg_spot wg_tile_of(wg_pair at)
{
    enum { LIFT = 1 << 17 };
    return (wg_spot){(int)(at.x + LIFT) - LIFT, (int)(at.y + LIFT) - LIFT};
}

static inline wg_spot wg_spot_on(wg_spot from, int side, int steps)
{
    return (wg_spot){from.x + wg_side_x[side & 3] * steps, from.y + wg_side_y[side & 3] * steps};
}

static inline bool wg_rect_holds(wg_rect rect, wg_spot at)
{
    return wg_rect_has(rect, at.x, at.y);
}

static inline wg_rect wg_rect_between(wg_spot a, wg_spot b)
{
    int left = WG_MIN(a.x, b.x), top = WG_MIN(a.y, b.y);
    return (wg_rect){left, top, WG_MAX(a.x, b.x) - left + 1, WG_MAX(a.y, b.y) - top + 1};
}

static inline wg_rect wg_rect_joined(wg_rect a, wg_rect b)
{
    return wg_rect_between((wg_spot){WG_MIN(a.left, b.left), WG_MIN(a.top, b.top)},
                           (wg_spot){WG_MAX(a.left + a.width, b.left + b.width) - 1,
                                     WG_MAX(a.top + a.height, b.top + b.height) - 1});
}

static inline wg_rect wg_rect_round(wg_rect rect, int by)
{
    return (wg_rect){rect.left - by, rect.top - by, rect.width + 2 * by, rect.height + 2 * by};
}

static inline wg_spot wg_plot_tile(const wg_plot *plot, int u, int v)
{
    return wg_spot_on(wg_spot_on(plot->origin, plot->facing + 1, u), plot->facing + 2, v);
}

static inline wg_rect wg_plot_rect(const wg_plot *plot)
{
    return wg_rect_between(plot->origin, wg_plot_tile(plot, plot->width - 1, plot->depth - 1));
}

static inline size_t wg_town_cell(const wg_town *town, wg_spot at)
{
    return (size_t)at.y * (size_t)town->width + (size_t)at.x;
}

/* From a tile's place in a layer to that of its neighbour on that side. */
static inline ptrdiff_t wg_town_step(const wg_town *town, int side)
{
    return wg_side_x[side & 3] + (ptrdiff_t)wg_side_y[side & 3] * town->width;
}

static inline wg_use wg_use_at(const wg_town *town, wg_spot at)
{
    return (unsigned)at.x < (unsigned)town->width && (unsigned)at.y < (unsigned)town->height
               ? (wg_use)town->use[wg_town_cell(town, at)]
               : WG_USE_BORDER;
}

/* How many tiles in a line are free, from that one on, up to `most`. The border is never free. */
static inline int wg_count_free(const wg_town *town, wg_spot from, int side, int most)
{
    if (wg_use_at(town, from) != WG_USE_FREE)
        return 0;
    const uint8_t *use = town->use + wg_town_cell(town, from);
    ptrdiff_t step = wg_town_step(town, side);
    int count = 0;
    while (count < most && use[count * step] == WG_USE_FREE)
        count++;
    return count;
}

static inline bool wg_is_water_use(wg_use use)
{
    return use == WG_USE_RIVER || use == WG_USE_SEA;
}

static inline bool wg_is_within(const wg_town *town, wg_spot at)
{
    return wg_use_at(town, at) != WG_USE_BORDER && town->within[wg_town_cell(town, at)];
}

/* Gives a tile of the level its use, which no rule or road may then take from it. */
static inline void wg_allot(wg_town *town, wg_spot at, wg_use use, uint8_t glyph)
{
    size_t cell = wg_town_cell(town, at);
    town->use[cell] = (uint8_t)use;
    town->build->tile[cell] = glyph;
    town->build->flags[cell] |= use == WG_USE_STREET ? WG_WAY | WG_KEPT : WG_IN_PIECE;
}

static inline void wg_set_free(wg_town *town, wg_spot dry)
{
    wg_allot(town, dry, WG_USE_FREE, town->build->kit->background);
    town->build->flags[wg_town_cell(town, dry)] = 0;
}

/* The random numbers of a named part of the town, at a place. */
static inline wg_random wg_town_random(const wg_town *town, const char *part, uint64_t item)
{
    return wg_random_from(wg_seed_item(wg_seed_name(town->build->seed, part), item));
}

/* site.c: the centre, the sea, the river, and how far the town reaches each way. */
bool wg_choose_site(wg_town *town);
/* How far the outline is from the centre, that way. */
double wg_outline_reach(const wg_town *town, wg_pair way);
/* 0 at the centre and 1 on the outline. */
float wg_outness(const wg_town *town, wg_spot at);
/* The tile that lies so far along the sea's side, and so far in from it. */
wg_spot wg_shore_tile(const wg_town *town, int along, int inland);
/* A bit for each use that the rectangle's tiles have. */
unsigned wg_uses_in(const wg_town *town, wg_rect rect);
bool wg_has_water_near(const wg_town *town, wg_spot at, int reach);

/* paving.c. A street's id is 0 after a failure. */
uint32_t wg_add_street(wg_town *town, wg_street_rank rank, int width, const wg_pair *points,
                       size_t count);
/* Paves free tiles along the points, and bridges the river. */
void wg_pave_course(wg_town *town, uint32_t street, const wg_pair *points, size_t count, int width);
void wg_pave_tile(wg_town *town, uint32_t street, wg_spot at);
uint32_t wg_lay_street(wg_town *town, wg_street_rank rank, int width, const wg_pair *points,
                       size_t count);
/* Lays a street on each stretch of the course that is dry, and within the outline. */
bool wg_lay_stretches(wg_town *town, wg_street_rank rank, int width, const wg_trail *course);
/* Adds a curve from the course's last point, which it leaves along `out`, to `to`. */
bool wg_add_curve(wg_context *context, wg_trail *course, wg_pair out, wg_pair to, wg_pair in);
/* Whether a straight bridge can cross the river through that tile, nearly along `way`. If so,
 * gives the dry places at its two ends. */
bool wg_find_bridge(const wg_town *town, wg_spot wet, wg_pair way, wg_pair ends[2]);

/* roads.c: the main roads are planned before the wall, which makes way for them. */
bool wg_plan_roads(wg_town *town);
bool wg_lay_main_roads(wg_town *town);
bool wg_lay_rings(wg_town *town);

/* rampart.c. */
bool wg_draw_outline(wg_town *town);
bool wg_raise_rampart(wg_town *town);
bool wg_open_towers(wg_town *town);

/* harbour.c: the quay, piers and ships, and the streets along the river. */
bool wg_lay_waterfront(wg_town *town);

/* side_streets.c. */
bool wg_grow_side_streets(wg_town *town);

/* tracks.c. Lays a street from a free tile to the nearest that is joined to the market, and gives
 * its id, or 0 if there is no way. */
uint32_t wg_lay_track(wg_town *town, wg_spot from, wg_street_rank rank);
/* The same, to a main road if it can, and over the sea if it must. */
uint32_t wg_lay_approach(wg_town *town, wg_spot from);
/* The same, to one part of the streets; `network` gives each tile's. */
uint32_t wg_lay_joining_lane(wg_town *town, wg_spot from, const uint32_t *network, uint32_t part);
/* The same, outside the town, to a street whose id is marked. */
uint32_t wg_lay_bypass(wg_town *town, wg_spot from, const bool *leads_out);

/* trimming.c. Cuts back the streets that end at the water; then joins each to the market, or takes
 * it up. */
bool wg_join_streets(wg_town *town);
/* Whether that end has water beside it, and no other street, door or border to lead to. */
bool wg_ends_at_water(const wg_town *town, uint32_t street, wg_spot end);
/* Takes up the dead ends, and the long stretches of lane, that nobody has built on. */
bool wg_trim_streets(wg_town *town);

/* plots.c. */
typedef struct wg_plot_wish {
    wg_range front, deep; /* the least, and what is wanted */
    int widest;           /* that it may be stretched to, to close a gap */
    int setback;
    int door;       /* the column that it must have, or 0 for any */
    bool shares;    /* walls */
    bool has_yard;  /* which may make up its depth */
    bool is_strict; /* it would rather not stand than have a squat plot */
} wg_plot_wish;
wg_plot_wish wg_wish_for(const wg_piece *piece, bool loose, wg_random *random);
/* Finds room for a building whose front starts near a tile and runs to the right (1) or left (-1),
 * and the column of its door. */
bool wg_fit_plot(const wg_town *town, wg_spot from, int facing, int run, const wg_plot_wish *wish,
                 wg_plot *plot, int *door);
/* Whether a free tile has a street on that side. */
bool wg_is_frontage(const wg_town *town, wg_spot at, int facing);
bool wg_is_loose(const wg_town *town, wg_spot at);
/* Lines the streets with the pieces that go by weight, from the market outwards. */
bool wg_fill_plots(wg_town *town);

/* trades.c: the pieces that go by number. Those with a square stand before there are lanes. */
bool wg_place_landmarks(wg_town *town);
bool wg_place_trades(wg_town *town);
bool wg_place_outliers(wg_town *town);

/* kinds.c. */
bool wg_shares_walls(const wg_piece *piece, bool loose);
bool wg_list_kinds(wg_town *town);
/* Whether the piece may stand in such a town. */
bool wg_kind_suits(const wg_build *build, const wg_piece *piece, int people);
bool wg_kind_is_left(const wg_town *town, const wg_piece *piece);
bool wg_goes_by_weight(const wg_kit *kit, const wg_piece *piece);
/* NULL if the kit has none. */
const wg_piece *wg_draw_part(const wg_town *town, wg_town_part part, uint64_t seed);
const wg_piece *wg_draw_house(const wg_town *town, wg_spot at, int facing, bool loose,
                              uint64_t seed);

/* houses.c. `door` is a column of the front. */
bool wg_raise_house(wg_town *town, const wg_piece *piece, wg_plot plot, int door, bool loose);
/* Notes a piece that has been laid. Its zone is the tiles of its plot that have one of `uses`, a
 * bit for each, and no zone yet. */
bool wg_add_house(wg_town *town, wg_house house, unsigned uses);
/* The size of a drawing as it faces its street, and the column of its door. */
wg_plot wg_drawing_plot(const wg_piece *piece, int *door);
/* Where a tile of the drawing that stands on the plot lies. */
wg_spot wg_drawn_tile(const wg_plot *plot, int column, int row);
bool wg_may_face(const wg_piece *piece, int facing);
bool wg_may_enlarge(const wg_house *house);
/* Moves a wall of the town's house of that number a tile outwards, if there is room: that which is
 * so many quarter turns from its front. It must have no yard. */
void wg_enlarge_house(wg_town *town, size_t number, int turns);

/* infill.c. */
bool wg_check_room(wg_town *town);
bool wg_needs_more_houses(const wg_town *town);
bool wg_fill_in(wg_town *town);
/* Whether the inner town is dense enough for the plot to have a court of so many tiles. */
bool wg_spare_court(wg_town *town, const wg_plot *plot, int tiles);
bool wg_check_density(wg_town *town);

/* rooms.c: gives every building its rooms, furniture and roofs. */
bool wg_finish_houses(wg_town *town);
bool wg_finish_house(wg_town *town, const wg_house *house);

/* furniture.c. A floor is part of a plot, in the plot's own u and v. */
typedef struct wg_floor {
    wg_town *town;
    const wg_plot *plot;
    wg_rect rect;
    wg_random *random;
} wg_floor;
/* Nothing blocks a tile that is WG_KEPT, or parts the floor. */
void wg_furnish_floor(const wg_floor *floor, const wg_room_kind *kind);

/* roofs.c. `rooms` are those under a roof, with their walls, if any is open; or else none. */
bool wg_roof_house(wg_town *town, const wg_house *house, const wg_rect *rooms, size_t count);

/* yards.c: the ground before and behind the houses. */
void wg_lay_yards(wg_town *town);
/* Takes at once as much yard as will make the plot deep, if there is room for it all. */
void wg_reserve_yard(wg_town *town, wg_house *house);
void wg_give_up_yard(wg_town *town, wg_house *house);

/* fields.c. */
bool wg_lay_fields(wg_town *town);

/* exit_roads.c: the start, and the roads from the exits. */
bool wg_lay_exit_roads(wg_town *town);

/* pockets.c: opens a way into ground that is cut off, or plants it. */
bool wg_settle_town(wg_town *town);

/* names.c. A name from that list that the town does not have yet; empty if it has no such list. */
const char *wg_coin(wg_town *town, const char *list, wg_spot at);

/* record.c. */
bool wg_record_town(wg_town *town);
bool wg_append_roofs(const wg_town *town, wg_table *table);

#endif
