/* A level while it is being built, and the passes that build it. */
#ifndef WG_LEVEL_TILES_BUILD_H
#define WG_LEVEL_TILES_BUILD_H

#include "kit/shape.h"
#include "level/tiles.h"
#include "space/flood.h"

/* What is known of a tile, as bits. */
enum {
    WG_IN_PIECE = 1,
    WG_KEPT = 2,    /* the start, an exit, a doorway or a gap: no piece or rule may take it */
    WG_AHEAD = 4,   /* kept free while a structure grows, so that it cannot wall itself in */
    WG_WET = 8,     /* the sea or a river */
    WG_BESIDE = 16, /* next to a piece or a passage */
    WG_WAY = 32,
    WG_MARKED = 64,
    WG_GATED = 128,    /* a gate, its walls or the yard behind it: no passage may touch it */
    WG_CALM = WG_AHEAD /* once all has grown: too near the start or an exit for a foe */
};

enum {
    WG_GATE_DEPTH = 3,                 /* tiles in from the border */
    WG_GATE_WING = 3,                  /* tiles of wall on each side of a gate on land */
    WG_APRON_DEPTH = WG_GATE_DEPTH + 1 /* how far in an exit's passage may first turn */
};

/* A step to each of the eight neighbours, clockwise from east. */
static const int wg_heading_x[8] = {1, 1, 0, -1, -1, -1, 0, 1};
static const int wg_heading_y[8] = {0, 1, 1, 1, 0, -1, -1, -1};

/* A socket of a placed piece, in the level's coordinates. */
typedef struct wg_port {
    wg_socket socket;
    uint32_t piece, number;
    bool joined;
    int first_open, last_open; /* lanes */
    bool has_door;
} wg_port;

typedef struct wg_placed {
    const wg_piece *piece;
    wg_pose pose;
    wg_rect bounds;
    uint64_t identity; /* what its marks and its own rules are drawn from */
    uint32_t area, structure;
    uint32_t first_port, port_count;
    uint32_t first_corner, corner_count;
    uint32_t entrance;   /* the port that was joined first, or WG_NONE */
    uint32_t last_joint; /* WG_NONE, or the head of a list through wg_joint.earlier */
} wg_placed;

typedef struct wg_structure {
    uint32_t root, pieces;
    uint32_t front; /* the port that is saved for a passage, or WG_NONE */
} wg_structure;

typedef struct wg_joint {
    uint32_t port[2], earlier[2];
    double gap;
    const char *kind;
} wg_joint;

/* The start or an exit: a place outside all pieces that passages must reach. */
typedef struct wg_landing {
    wg_spot at;
    wg_spot step; /* the top left tile of the passage that leaves it */
    int side;     /* that passage's heading, or WG_NO_SIDE */
} wg_landing;

typedef struct wg_mark {
    wg_spot at;
    const char *slot, *what;
    uint32_t team;
    int count;
    int progress; /* from 0 at the start to 100 at the furthest mark */
} wg_mark;

/* A key's `what` names its lock. */
static inline bool wg_is_key_mark(const wg_mark *mark)
{
    return !strcmp(mark->slot, "key") || !strcmp(mark->slot, WG_KEY_SLOT);
}

typedef enum wg_box_state { WG_BOX_EMPTY, WG_BOX_FILLED, WG_BOX_OPEN } wg_box_state;

/* A list of the polygons that reach into one square of the level. */
typedef struct wg_tenant {
    uint32_t piece, next;
} wg_tenant;

/* Where earlier tries of an attempt went wrong. Only what grows near one is drawn otherwise. */
enum { WG_MOST_TROUBLES = 32 };
typedef struct wg_troubles {
    wg_spot at[WG_MOST_TROUBLES];
    int count;
} wg_troubles;

typedef struct wg_build {
    wg_context *context;
    wg_world *world;
    wg_kit *kit; /* a shallow copy, which each attempt may change */
    const wg_tiles_params *params;
    void *measured; /* what the method's `measure` found */
    wg_growth growth;
    const char *palette;
    uint64_t seed;
    uint64_t growth_seed; /* of the structures */
    wg_random random;     /* wg_draw_from() starts it anew for each thing */
    wg_troubles troubles, new_troubles;
    int width, height, sea_side;
    double sea_share;
    wg_range harbour; /* of a town: the tiles along the sea's side that its quay faces */
    bool passable[WG_KIT_GLYPHS];

    uint8_t *tile, *flags;
    uint32_t *zone;
    uint32_t *claim; /* by tile: the structure that is within `spacing`, or WG_NONE for several */

    WG_ARRAY(wg_placed) placed; /* a piece's zone is its place here, plus one */
    WG_ARRAY(wg_port) ports;
    WG_ARRAY(wg_structure) structures;
    WG_ARRAY(wg_joint) joints;
    WG_ARRAY(wg_landing) landings; /* the start, then the exits in the brief's order */
    WG_ARRAY(wg_mark) marks;
    WG_ARRAY(wg_pair) corners, insets;
    WG_ARRAY(wg_tenant) tenants;
    uint32_t *first_tenant; /* by square, counted from 1; NULL until there is a polygon */
    int *piece_count, *group_count;
    uint64_t *types_of; /* by piece of the kit: a bit for each type of socket that it has */
    wg_table *gates;    /* NULL until there is one */
    uint8_t *boxes;
    int box_columns, box_rows;

    wg_stamp stamp;
    wg_range spans[3 * WG_KIT_MAX_SIDE + 2]; /* of its rows; a polygon's diagonal is the longest */
    wg_workshop workshop;
    wg_flood flood;
    WG_ARRAY(uint8_t) window;
    int64_t effort; /* tiles of the shapes that have been tried */
    bool packing;   /* required pieces go close together, to leave what room they can */
    bool fussy;     /* an empty box or a missing passage is reason enough to begin again */
    bool keeps_limits, lacks_goal; /* of a floor of a plan */
    bool is_last;                  /* no attempt follows this one */
    int shortfall;                 /* percent: of the required pieces, when they had no room */
    bool unlucky;                  /* the error is one that another attempt may avoid */
} wg_build;

/* A way to make a level: by socket growth, from a plan, or along streets. run.c picks one. */
typedef struct wg_method {
    /* If set, runs once before the level has a size or any tiles. It may change growth, the kit
     * and `measured`, whose scratch memory lasts through all attempts. */
    bool (*measure)(wg_build *blank);
    /* One attempt, on zeroed tiles. After wg_fail_unlucky() another is made. */
    bool (*lay)(wg_build *build);
} wg_method;

static inline size_t wg_cell(const wg_build *build, int x, int y)
{
    return (size_t)y * (size_t)build->width + (size_t)x;
}

static inline bool wg_on_level(const wg_build *build, int x, int y)
{
    return x >= 0 && y >= 0 && x < build->width && y < build->height;
}

/* The rectangle, grown on every side, and cut to the level. */
static inline wg_rect wg_grown(const wg_build *build, wg_rect rect, int by)
{
    int left = WG_MAX(rect.left - by, 0), top = WG_MAX(rect.top - by, 0);
    return (wg_rect){left, top, WG_MIN(rect.left + rect.width + by, build->width) - left,
                     WG_MIN(rect.top + rect.height + by, build->height) - top};
}

static inline wg_rect wg_whole_level(const wg_build *build)
{
    return (wg_rect){0, 0, build->width, build->height};
}

static inline bool wg_rect_has(wg_rect rect, int x, int y)
{
    return x >= rect.left && y >= rect.top && x < rect.left + rect.width &&
           y < rect.top + rect.height;
}

#define WG_EACH_TILE(rect, x, y)                                                                   \
    for (int(y) = (rect).top; (y) < (rect).top + (rect).height; (y)++)                             \
        for (int(x) = (rect).left; (x) < (rect).left + (rect).width; (x)++)

static inline wg_class wg_class_at(const wg_build *build, size_t cell)
{
    return build->kit->tiles[build->tile[cell]].tile_class;
}

/* Whether a tile of the rectangle, which is on the level, has one of the flags. */
static inline bool wg_has_any(const wg_build *build, wg_rect rect, unsigned flags)
{
    WG_EACH_TILE (rect, x, y)
        if (build->flags[wg_cell(build, x, y)] & flags)
            return true;
    return false;
}

static inline const wg_group *wg_group_of(const wg_build *build, const wg_piece *piece)
{
    return &build->kit->groups.items[piece->group];
}

static inline uint32_t wg_difficulty_of(const wg_build *build)
{
    const wg_tiles_params *params = build->params;
    if (params->difficulty.given)
        return (uint32_t)params->difficulty.value;
    return params->brief ? params->brief->difficulty : 1;
}

static inline bool wg_boss_is_required(const wg_build *build)
{
    return build->params->boss || (build->params->brief && build->params->brief->boss);
}

/* Or else the player comes in by an exit. */
static inline bool wg_has_own_start(const wg_build *build)
{
    return !build->params->brief || build->params->brief->entrance == WG_NO_ENTRANCE;
}

static inline void wg_draw_from(wg_build *build, uint64_t seed, uint64_t item)
{
    build->random = wg_random_from(wg_seed_item(seed, item));
}

#define wg_fail_unlucky(build, ...)                                                                \
    ((build)->unlucky = !wg_failed((build)->context), wg_fail_unmet((build)->context, __VA_ARGS__))

/* run.c. */
wg_growth wg_choose_growth(const wg_kit *kit, const wg_tiles_params *params);
/* All that an attempt needs but `tile` and `zone`. */
bool wg_allocate_build(wg_build *build);
/* The joining may add tiles to the legend, and the passes after it must know them. */
bool wg_learn_tiles(wg_build *build);

/* trouble.c. The first gives a bit for each trouble that is near. */
uint32_t wg_troubles_near(const wg_build *build, wg_spot at);
/* The seed of what grows there. */
uint64_t wg_growth_seed_at(const wg_build *build, wg_spot at);
void wg_note_trouble(wg_build *build, wg_spot at);
/* Adds those that a failed try has noted. False if it has none, or too many for mending. */
bool wg_take_on_troubles(wg_troubles *all, const wg_troubles *noted);

/* ground.c: the background, the sea and rivers. The sea is chosen before the legend is recorded. */
void wg_choose_sea(wg_build *build);
bool wg_lay_ground(wg_build *build);
/* Water for a dock to stand in: a lake's shore for a ferry, or a bay that opens on the sea. */
void wg_lay_cove(wg_build *build, const wg_way_out *way, const wg_landing *exit);
/* Land in the sea, round one step of a road. */
void wg_raise_causeway(wg_build *build, wg_rect step);

/* start.c. */
void wg_lay_start(wg_build *build);

/* exits.c. Lays each exit, with its pier or gate, and the start if it is at the entrance; then
 * joins each to the nearest passage or spare socket. */
bool wg_fit_exits(wg_build *build);
bool wg_lay_exits(wg_build *build);
/* exit_sites.c. */
bool wg_site_exits(wg_build *build);
/* Paves the rectangle, and keeps pieces and rules off it. */
void wg_keep(wg_build *build, wg_rect rect, uint8_t glyph);
/* The exit's lanes at those depths from the border, and `arm` more tiles on each side. */
wg_rect wg_exit_strip(const wg_build *build, const wg_landing *exit, wg_range depths, int arm);

/* gates.c: one for each locked exit, and their table. */
bool wg_build_gates(wg_build *build);
bool wg_record_gate(wg_build *build, wg_rect gate, const wg_way_out *way);

/* edge.c: closes the border, but for the exits. */
bool wg_close_edge(wg_build *build);
/* The wood, cliff or water alone. */
void wg_lay_edge(wg_build *build);
/* The tiles that pieces should leave free for it. */
int wg_edge_margin(const wg_build *build);

/* fit.c. A test leaves its tiles in build->stamp, which is what is then put down. */
typedef struct wg_trial {
    const wg_piece *piece;
    const wg_shape *shape;
    wg_pose pose;
    uint32_t structure; /* counted from 1 */
} wg_trial;
bool wg_fits(wg_build *build, const wg_trial *trial);
/* Whether a cave might have its middle there. It spares making one that would hardly fit. */
bool wg_may_centre(const wg_build *build, const wg_piece *piece, wg_spot at, uint32_t structure);
bool wg_put_down(wg_build *build, const wg_trial *trial);
void wg_claim(wg_build *build, wg_rect rect, uint32_t structure);

/* ports.c. `width` and `middle` are those of what meets the port. */
void wg_open_port(wg_build *build, uint32_t port, wg_pair middle, int width, bool door);
bool wg_add_joint(wg_build *build, uint32_t a, uint32_t b, double gap, const char *kind);
bool wg_join_ports(wg_build *build, uint32_t a, uint32_t b, double gap, const char *kind);
bool wg_join_meetings(wg_build *build);
void wg_cap_ports(wg_build *build);
/* The tiles in front of a drawn socket. */
wg_rect wg_doorstep(const wg_socket *socket, int width, int depth);

/* choose.c: the group is drawn first, then a member. NULL if none is left. If `at` is given,
 * drawings that already stand near it are passed over. */
typedef enum wg_purpose {
    WG_TO_START,
    WG_TO_ATTACH,
    WG_TO_END,
    WG_FOR_ZONE,
    WG_FOR_BOSS
} wg_purpose;
bool wg_may_use(const wg_build *build, const wg_piece *piece, wg_purpose purpose);
const wg_piece *wg_draw_piece(wg_build *build, wg_purpose purpose, uint64_t types,
                              const wg_spot *at);
const wg_piece *wg_draw_member(wg_build *build, int group, uint64_t types, const wg_spot *at);
/* A draw by weight, in which each runner's luck comes from the seed and its own identity. */
typedef struct wg_race {
    uint64_t seed;
    double best; /* the least time so far; INFINITY at the start */
} wg_race;
bool wg_takes_lead(wg_race *draw, uint64_t identity, double weight);
wg_pose wg_draw_pose(wg_build *build, const wg_piece *piece);

/* grow.c. Each says whether the piece went down; the context tells of errors. */
bool wg_found(wg_build *build, const wg_piece *piece, const wg_shape *shape, wg_pose pose,
              wg_spot centre, const wg_rect *reaching);
bool wg_attach(wg_build *build, uint32_t port, const wg_piece *piece, int gap, bool small);
bool wg_grow(wg_build *build, uint32_t structure);

/* founding.c: where a piece may found a structure. A recipe takes its least size if `small`. */
int64_t wg_footprint(const wg_piece *piece);
wg_spot wg_draw_spot(wg_build *build, wg_rect rect);
bool wg_try_at(wg_build *build, const wg_piece *piece, bool small, wg_spot centre,
               const wg_rect *reaching);
bool wg_try_sites(wg_build *build, const wg_piece *piece);
/* Tries the piece on every tile of `area` from *next on, row by row, in each of its first turns,
 * and leaves *next where it stopped. Of a vast area it tries an even sample. */
bool wg_search_sites(wg_build *build, const wg_piece *piece, wg_rect area, const wg_rect *reaching,
                     wg_spot *next);
/* Across plus down, from the start to the corner that is furthest from it. */
int wg_reach_from_start(const wg_build *build);

/* required.c. */
bool wg_place_required(wg_build *build);

/* structures.c: required pieces, the boss zone, optional zones, then every box. */
bool wg_place_structures(wg_build *build);

/* rules.c. */
bool wg_cover_ground(wg_build *build);
bool wg_dress(wg_build *build);
/* Whether the tile can be opened with no pocket made, or shut with its neighbours still joined. */
bool wg_keeps_ways(const wg_build *build, int x, int y, wg_travel travel, bool opens);

/* passages.c and route.c. The passages join the structures, and those landings. */
bool wg_lay_passages(wg_build *build, const wg_landing *landings, size_t count);
bool wg_join_exits(wg_build *build);
void wg_pave(wg_build *build, wg_rect rect, uint8_t glyph);

/* pockets.c. With `breach`, a drawn wall gives way rather than the attempt failing. */
bool wg_settle_pockets(wg_build *build, bool breach);
/* Paves the bridges that cross no water. */
bool wg_ground_bridges(wg_build *build);

/* marks.c, pacing.c and binding.c. */
bool wg_place_marks(wg_build *build);
/* Fills the slots of the pieces from that one on. */
bool wg_furnish_pieces(wg_build *build, uint32_t first);
/* Fills those slots in place of the piece's own, as far as its floor allows. */
bool wg_fill_slots(wg_build *build, uint32_t piece, const wg_slot *slots, size_t count);
bool wg_promise_distances(wg_build *build);
int wg_calm_radius(const wg_build *build);
void wg_calm_landings(wg_build *build, int radius);
/* Adds the key, gives each mark its progress, and promises how far off the foes are. */
bool wg_pace_marks(wg_build *build);
bool wg_add_mark(wg_build *build, wg_spot at, const char *slot, const char *what, uint32_t team);
bool wg_has_floor_round(const wg_build *build, wg_spot at, int radius);
bool wg_kit_has_slot(const wg_kit *kit, const char *name);
bool wg_bind_marks(wg_build *build);

/* advice.c: warns of a palette that neither wgen nor the kit knows. Either may be NULL. */
void wg_advise_on_palette(wg_context *context, const wg_kit *kit, const char *palette);

/* record.c. */
/* What the kit calls a tile, or a roof's form or material, under the level's palette. */
const char *wg_renamed(const wg_build *build, const char *name);
bool wg_record_legend(wg_build *build);
bool wg_record_level(wg_build *build);
/* Each adds rows to a table. `ids` are those of the pieces, or NULL for their places from 1. */
bool wg_list_tile(const wg_build *build, uint8_t glyph);
bool wg_append_piece(const wg_build *build, wg_table *table, uint32_t piece, uint32_t id);
bool wg_append_outline(const wg_build *build, wg_table *table, uint32_t piece, uint32_t id);
bool wg_append_joints(const wg_build *build, wg_table *table, const uint32_t *ids);
bool wg_append_marks(const wg_build *build, wg_table *table);

#endif
