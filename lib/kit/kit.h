/* A kit: the tiles, pieces and rules that wgen-tiles builds a level from. See wgen-kit(5).
 *
 * Lengths are in tiles, with y down. Angles are in degrees clockwise from east. A tile is known by
 * its glyph, and glyph 0 is no tile. A kit lives in scratch memory. */
#ifndef WG_KIT_KIT_H
#define WG_KIT_KIT_H

#include "base/random.h"
#include "base/source.h"
#include "world/tilemap.h"

enum {
    WG_KIT_GLYPHS = 128,
    WG_KIT_MAX_TYPES = 64,
    WG_KIT_MAX_GROUPS = 256,
    WG_KIT_MAX_PIECES = 4096,
    WG_KIT_MAX_RULES = 256,
    WG_KIT_MAX_SIDE = 256,   /* of a piece */
    WG_KIT_MAX_CORNERS = 64, /* of a polygon */
    WG_KIT_MAX_SOCKETS = 64, /* of a piece; slots and parts likewise */
    WG_RECIPE_SOCKETS = 4,
    WG_KIT_MAX_TURNS = 72,
    WG_KIT_MAX_WEIGHT = 1000000,
    WG_KIT_MAX_COUNT = 100000
};

enum {
    WG_MIN_LEVEL = 16, /* tiles a side */
    WG_MIN_BOX = 4,
    WG_MAX_SPACING = 64,
    WG_MAX_GAP = 64,
    WG_MAX_PASSAGE = 6,
    WG_MAX_SEA = 80 /* percent */
};

typedef struct wg_glyph_set {
    bool has[WG_KIT_GLYPHS];
} wg_glyph_set;

enum { WG_MAX_TILE_LIST = 16 };

/* In order, and with repeats. */
typedef struct wg_tile_list {
    uint8_t count, glyph[WG_MAX_TILE_LIST];
} wg_tile_list;

typedef struct wg_kit_tile {
    const char *name; /* NULL if the glyph is not a tile's */
    wg_class tile_class;
    size_t line;
    bool implied; /* the kit does not declare it, but a level may need it */
} wg_kit_tile;

typedef struct wg_socket_type {
    const char *name;
    const char *fits;  /* names parted by commas; NULL for any */
    uint8_t glyph;     /* marks it in drawings */
    uint8_t open, cap; /* its tile when joined, and when not */
    uint8_t door;      /* takes the place of `open` on one side of a joint */
    bool inner;        /* passages do not start from it */
    uint64_t partners; /* a bit for each type that it fits */
    size_t line;
} wg_socket_type;

typedef struct wg_socket {
    wg_pair at; /* its middle, on the piece's edge */
    double facing;
    int width, type;
    size_t line;
} wg_socket;

typedef struct wg_polygon {
    wg_pair *corners;
    size_t count;
    uint8_t fill;
} wg_polygon;

/* A drawing has cells, and a polygon an outline. A recipe makes a new shape each time. */
typedef struct wg_shape {
    int width, height;
    uint8_t *cells;
    wg_polygon outline;
    wg_socket *sockets;
    size_t socket_count;
} wg_shape;

typedef enum wg_recipe_kind {
    WG_RECIPE_CAVERN,
    WG_RECIPE_HALL,
    WG_RECIPE_RUIN,
    WG_RECIPE_BOULDER,
    WG_NO_RECIPE
} wg_recipe_kind;

typedef struct wg_recipe {
    wg_recipe_kind kind;
    wg_range size, sockets;
    int socket_type, socket_width;
    uint8_t floor, wall, pillar;
} wg_recipe;

typedef enum wg_slot_rule {
    WG_SLOT_ANYWHERE,
    WG_SLOT_FAR,
    WG_SLOT_BEHIND,
    WG_SLOT_BETWEEN,
    WG_SLOT_NEAR,
    WG_SLOT_CENTRE,
    WG_SLOT_AT
} wg_slot_rule;

typedef struct wg_slot {
    const char *name;
    wg_slot_rule rule;
    wg_pair at;
    wg_range count;
    double chance;
    int room;  /* of clear floor on every side */
    bool wall; /* against a blocked tile */
    size_t line;
} wg_slot;

typedef enum wg_rule_kind {
    WG_RULE_PATCH,
    WG_RULE_FRINGE,
    WG_RULE_SCATTER,
    WG_RULE_EDGE
} wg_rule_kind;

/* Turns some tiles into another. */
typedef struct wg_rule {
    wg_rule_kind kind;
    uint8_t glyph;
    wg_glyph_set on, beside;
    double share; /* percent */
    double scale, reach;
    int field;        /* patches of one field are contours of the same noise */
    bool centred;     /* a patch makes one blob, in the middle */
    bool late;        /* it runs after the passages are laid, inside pieces too */
    const char *only; /* palettes, parted by commas; NULL for all */
} wg_rule;
typedef WG_ARRAY(wg_rule) wg_rules;

typedef enum wg_group_kind { WG_GROUP_PLAIN, WG_GROUP_OPTIONAL, WG_GROUP_BOSS } wg_group_kind;
typedef enum wg_standing { WG_ON_LAND, WG_ON_WATER, WG_ON_ANY } wg_standing;
extern const char *const wg_group_kind_names[];

typedef struct wg_group {
    const char *name, *only;
    const char *roles; /* of a plan's rooms that it is for, parted by commas; or NULL */
    uint64_t identity; /* for random draws */
    wg_group_kind kind;
    wg_standing footing;
    double weight;
    int min, max; /* a max of 0 is no limit */
    bool root;    /* it only starts structures */
    bool child;   /* it never does */
    bool through; /* it leads on to something, as a corridor does */
    bool central; /* it keeps to the middle of the level */
    size_t line;
} wg_group;

typedef struct wg_piece {
    const char *name;
    const char *roles; /* in place of its group's; or NULL */
    uint64_t identity; /* for random draws: no other piece's, and not from its name or its place */
    int group;
    double weight;
    int min, max; /* a max of 0 is no limit */
    double *turns;
    size_t turn_count; /* 0 for every turn that its form allows */
    bool mirror;
    wg_shape shape;
    wg_recipe recipe;
    uint8_t rim; /* of a polygon */
    WG_ARRAY(wg_polygon) parts;
    WG_ARRAY(wg_slot) slots;
    wg_rules rules;
    size_t line, first_row_line;
    int rows_drawn;
    bool shaped;        /* its drawing has blanks in it */
    struct wg_lot *lot; /* NULL unless the kit is a town's */
} wg_piece;

/* What a kit sets, and the options of the same names override. */
typedef struct wg_growth {
    wg_size size;
    int travel; /* a wg_travel */
    int box, spacing, structure_pieces, zones;
    double density, gap_chance, loops, boss_chance;
    wg_range gap;
} wg_growth;

typedef enum wg_passage_style { WG_BUILT, WG_WORN, WG_NO_PASSAGES } wg_passage_style;

typedef struct wg_passage {
    wg_passage_style style;
    int width;
    uint8_t floor, wall, bridge, ford, dock; /* `wall` and `ford` may be 0 */
} wg_passage;

/* The sea, or a river. */
typedef struct wg_water {
    double share; /* percent: of the level under sea; of levels that have a river */
    int width;    /* of the sea's shallows; of the river */
    uint8_t deep, shallow, bank;
} wg_water;

typedef struct wg_renaming {
    const char *palettes, *from, *to;
} wg_renaming;

/* A `table` or `row` line, which every level carries for other tools. */
typedef struct wg_table_line {
    const char *table, *rest;
    bool is_row;
    size_t line;
} wg_table_line;

typedef struct wg_finding {
    size_t line;
    const char *message;
    bool fatal; /* no level can be made */
} wg_finding;

typedef struct wg_kit {
    wg_source source;
    const char *name, *about, *palette, *sites;
    wg_growth growth;
    int variety; /* a drawn piece that is among this many last placed is drawn again */
    int margin;  /* between pieces and the border */
    bool gap_is_passage;
    bool is_closed; /* nobody can walk off its border, but by an exit */
    uint8_t gate, gate_wall;
    uint8_t first_floor, background, filler, start, start_floor;
    wg_passage passage;
    wg_water sea, river;
    wg_kit_tile tiles[WG_KIT_GLYPHS];
    wg_socket_type types[WG_KIT_MAX_TYPES + 1]; /* the last is that of a plan's plain rooms */
    size_t type_count;
    WG_ARRAY(wg_group) groups;
    WG_ARRAY(wg_piece) pieces;
    WG_ARRAY(wg_renaming) renamings;
    WG_ARRAY(wg_table_line) table_lines;
    WG_ARRAY(wg_finding) findings;
    wg_rules rules;
    struct wg_town_kit *town; /* NULL unless it says `layout streets` */
} wg_kit;

/* Fails, naming the line, on what cannot be parsed. */
wg_kit *wg_kit_read(wg_context *context, const wg_source *source);
/* The same for a kit that will not be linted, so that a built-in one is read only once. */
const wg_kit *wg_kit_borrow(wg_context *context, const wg_source *source);
/* Adds to kit->findings what is wrong with the kit for a level of that size and travel. */
bool wg_kit_lint(wg_context *context, wg_kit *kit, wg_size size, wg_travel travel);

/* Adds the kit's own tables to the world. */
bool wg_kit_add_tables(wg_context *context, const wg_kit *kit, wg_world *world);

/* Whether `name` is among the names in `list`, which are parted by commas or bars. */
bool wg_list_has(const char *list, const char *name);

static inline bool wg_is_polygon(const wg_piece *piece)
{
    return piece->shape.outline.count > 0 || piece->recipe.kind == WG_RECIPE_BOULDER;
}

/* The line of the kit that gave a row of the piece. */
static inline size_t wg_row_line(const wg_piece *piece, int row)
{
    if (!piece->shape.cells)
        return piece->line;
    return piece->first_row_line + (row < piece->rows_drawn ? row : piece->shape.height - 1 - row);
}

static inline bool wg_types_fit(const wg_kit *kit, int a, int b)
{
    return kit->types[a].partners >> b & 1;
}

#endif
