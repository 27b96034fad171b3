/* What a kit with `layout streets` says of its town, and of each piece that stands in it. */
#ifndef WG_KIT_TOWN_H
#define WG_KIT_TOWN_H

#include "kit/kit.h"
#include "world/town.h"

enum { WG_LEAST_PEOPLE = 20, WG_MOST_PEOPLE = 20000 };
enum { WG_LEAST_HOUSE = 4, WG_WIDEST_HOUSE = 32 }; /* tiles a side, walls included */
enum { WG_MOST_HOUSE_ROOMS = 16, WG_NAME_DEPTH = 4 /* lists within lists */ };

typedef enum wg_street_form { WG_GROWN, WG_PLANTED, WG_STRUNG, WG_STREET_FORMS } wg_street_form;
extern const char *const wg_street_form_names[]; /* ends with NULL */

/* Where a piece likes to stand. */
typedef enum wg_need {
    WG_NEAR_ANYTHING,
    WG_NEAR_MARKET,
    WG_NEAR_MAIN,
    WG_NEAR_GATE,
    WG_NEAR_HARBOUR,
    WG_NEAR_RIVER,
    WG_NEAR_DOWNSTREAM,
    WG_NEAR_EDGE,
    WG_NEAR_CORE,
    WG_NEAR_SUBURB,
    WG_NEAR_COUNTRY,
    WG_NEAR_GROUP
} wg_need;

/* The pieces that the town has a place for already. */
typedef enum wg_town_part {
    WG_AS_MARKET,
    WG_AS_WALL,
    WG_AS_TOWER,
    WG_AS_SHIP,
    WG_ON_A_PLOT
} wg_town_part;

/* A room, or a yard. Any tile may be 0. */
typedef struct wg_room_kind {
    const char *name;
    double share; /* of the building's floor */
    bool open;    /* to the sky */
    uint8_t floor, far, aisle, centre, fence;
    wg_tile_list once, along, rows;
} wg_room_kind;

typedef struct wg_roof_kind {
    int form;              /* a wg_roof_form */
    const char *materials; /* parted by commas */
    wg_range storeys;
    wg_pair at; /* in a drawing; it covers all the walls if it has no size */
    wg_size size;
    bool has_chimney;
} wg_roof_kind;

typedef struct wg_climates {
    const char *only, *never; /* palettes, parted by commas; or NULL */
} wg_climates;

typedef struct wg_lot {
    int part;         /* a wg_town_part */
    const char *near; /* as typed */
    wg_need need;
    int near_group;
    int per;      /* people for each; 0 if it is drawn by its weight, wherever there is a plot */
    int from, to; /* people */
    int square;   /* tiles of paving all round it */
    bool apart, is_main;
    bool is_usual;     /* the town's blocks are measured for it */
    bool in_capital;   /* a capital has one, however few its people */
    const char *names; /* a list of words */
    wg_climates climates;
    wg_range front, deep; /* front.high is 0 for a drawing */
    uint8_t wall, floor, deck, wheel, grille;
    int door; /* the column of a drawing's bottom row that it is entered by, or -1 */
    wg_tile_list outside;
    WG_ARRAY(wg_room_kind) rooms;
    WG_ARRAY(wg_roof_kind) roofs;
    wg_room_kind yard; /* it has no name if there is none */
} wg_lot;

typedef struct wg_crop {
    uint8_t tile, hedge, rows;
    double weight;
    wg_climates climates;
} wg_crop;

typedef struct wg_words {
    const char *name;
    WG_ARRAY(const char *) words;
    size_t line;
} wg_words;

typedef struct wg_town_kit {
    wg_range people;
    double forms[WG_STREET_FORMS]; /* weights */
    double walls;                  /* percent of the towns that a piece `as wall` suits */
    double harbour;                /* percent of the towns that stand alone */
    double built;                  /* percent of the inner town, at least */
    uint8_t paving[WG_RANKS], door;
    WG_ARRAY(wg_crop) crops;
    WG_ARRAY(wg_words) lists;
} wg_town_kit;

static inline bool wg_suits_climate(wg_climates climates, const char *palette)
{
    return (!climates.only || wg_list_has(climates.only, palette)) &&
           !(climates.never && wg_list_has(climates.never, palette));
}

/* Whether it is made to measure, and not drawn. */
static inline bool wg_is_made_to_fit(const wg_piece *piece)
{
    return piece->lot && (piece->lot->front.high || piece->lot->part < WG_AS_SHIP);
}

/* The list whose name is the first `length` letters, or NULL. */
const wg_words *wg_find_words(const wg_town_kit *town, const char *name, size_t length);

#endif
