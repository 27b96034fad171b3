/* Part of a finished level while it is being made anew, and the passes that do it.
 *
 * The level is read back into a wg_build, whose first pieces are the rows of table `piece` and
 * whose zones are places in that list. Only the layer `tile` and the legend are the world's own:
 * all else is written once an attempt has kept every promise. */
#ifndef WG_LEVEL_REROLL_REROLL_H
#define WG_LEVEL_REROLL_REROLL_H

#include "base/sets.h"
#include "level/tiles/build.h"

typedef enum wg_fate {
    WG_STAYS,
    WG_REFILLED, /* its tiles stay, and its marks are placed again */
    WG_RECAST,   /* another piece takes its ground and its doorways */
    WG_REMOVED
} wg_fate;

/* How much an attempt may change. Each is surer to succeed than the one before. */
typedef enum wg_licence {
    WG_ALL_ANEW,
    WG_ZONES_IN_PLACE, /* optional and boss zones are recast, not moved */
    WG_ALL_IN_PLACE,   /* the ground stays too */
    WG_MARKS_ALONE
} wg_licence;

typedef struct wg_former {
    uint32_t id;
    wg_fate fate;
    bool is_whole;    /* it lies wholly in what was asked for */
    bool is_anchored; /* it holds a tile or a key that must stay */
    bool is_painted;
} wg_former;

/* A run of a piece's tiles through which it is left. */
typedef struct wg_doorway {
    wg_socket socket;
    uint32_t piece, number; /* `number` is that of the socket which a recast piece has there */
} wg_doorway;
typedef WG_ARRAY(wg_doorway) wg_doorways;

typedef struct wg_former_joint {
    uint32_t piece[2], number[2];
    wg_pair at[2];
    bool binds; /* it holds a structure together */
} wg_former_joint;

/* What all attempts share. */
typedef struct wg_original {
    wg_rect area;   /* round all that was asked for */
    uint8_t *asked; /* by tile */
    bool is_rect;
    uint32_t target; /* the place, plus one, of a piece that was asked for by itself; or 0 */
    uint8_t *tile;
    uint32_t *zone;                       /* places in `placed`, plus one */
    const uint32_t *room, *door, *street; /* layers, or NULL */
    uint8_t *is_anchor;                   /* by tile: it must stay, and stay in reach */
    wg_placed *placed;
    wg_former *former;
    size_t piece_count;
    WG_ARRAY(uint32_t) structure_ids;
    wg_former_joint *joints;
    size_t joint_count;
    wg_mark *marks;
    size_t mark_count;
    wg_spot start;
    bool is_outdoors;
    size_t regions, stranded; /* of passable tiles; tiles of bridge that cross nothing */
    wg_piece unknown;         /* stands in for a piece that the kit does not have */
} wg_original;

typedef struct wg_reroll {
    wg_context *context;
    wg_build *build;
    const wg_original *was;
    wg_licence licence;
    wg_former *former;
    uint8_t *is_open; /* by tile: it may change */
    bool clears_ground;
    WG_ARRAY(wg_landing) loose_ends;
    wg_doorways reopened;
    struct wg_town *town; /* NULL until a building is made anew */
} wg_reroll;

static inline wg_class wg_former_class(const wg_reroll *job, size_t cell)
{
    return job->build->kit->tiles[job->was->tile[cell]].tile_class;
}

/* That of the piece that held the tile, or WG_STAYS. */
static inline wg_fate wg_fate_at(const wg_reroll *job, size_t cell)
{
    return job->was->zone[cell] ? job->former[job->was->zone[cell] - 1].fate : WG_STAYS;
}

static inline bool wg_is_open_ground(const wg_reroll *job, size_t cell)
{
    return job->is_open[cell] && !job->build->zone[cell];
}

/* Changes the counts of a piece and its group, which the kit's limits are held against. */
static inline void wg_tally_piece(const wg_reroll *job, const wg_piece *piece, int change)
{
    if (piece == &job->was->unknown)
        return;
    job->build->piece_count[piece - job->build->kit->pieces.items] += change;
    job->build->group_count[piece->group] += change;
}

/* aim.c: sets `area` and `asked` from the option's text. For a room of another floor it warns, and
 * leaves them empty. */
bool wg_aim_reroll(const wg_build *blank, const char *text, wg_original *was);
/* Asks for the target together with the ground round it, and a polygon with those that hang from it
 * or with its `whole` structure. */
bool wg_widen_aim(const wg_build *blank, const wg_original *was, bool whole, wg_original *wide);

/* read_back.c: gives the blank the level's kit, size and settings; then reads the rest. */
bool wg_adopt_level(wg_build *blank, wg_tiles_params *params);
bool wg_read_level_back(const wg_build *blank, wg_original *was);
/* Rows are added by the columns' order, so a table must begin as wgen-tiles wrote it. */
bool wg_begins_as(wg_context *context, const wg_table *table, const char *schema);

/* fates.c: says what becomes of each piece, and opens the tiles of those that change. */
bool wg_decide_fates(wg_reroll *job);

/* doorways.c: as the level had them. */
bool wg_find_doorways(const wg_reroll *job, uint32_t piece, wg_doorways *found);
bool wg_was_way(const wg_reroll *job, size_t cell);
/* The doorway of that piece which is nearest to a point, or NULL. */
const wg_doorway *wg_nearest_doorway(const wg_doorways *ways, uint32_t piece, wg_pair at);
/* Whether the piece's floor is one stretch that meets all its old doorways, and opens no other way.
 * With `fill`, floor that is cut off is first made that tile. */
bool wg_keeps_its_ways(wg_reroll *job, uint32_t piece, const wg_doorways *ways, uint8_t fill);
void wg_restore_piece(wg_reroll *job, uint32_t piece);

/* recast.c and houses.c. A piece for which nothing else will do is left as it was. */
bool wg_recast_piece(wg_reroll *job, uint32_t piece);
bool wg_rebuild_house(wg_reroll *job, uint32_t piece);
bool wg_record_houses(const wg_reroll *job);

/* clearing.c: takes away the open ground's cover and passages. */
bool wg_clear_ground(wg_reroll *job);
/* Whether some tile within reach passes the test. */
bool wg_is_near_tile(const wg_reroll *job, int x, int y, int reach,
                     bool (*is)(const wg_reroll *job, size_t cell));

/* mending.c: fits the new ground to the old, and makes all of it reachable. */
bool wg_mend_ground(wg_reroll *job);
bool wg_dress_anew(wg_reroll *job);

/* regrow.c: new structures and passages, where the old were taken away. */
bool wg_regrow(wg_reroll *job);

/* refill.c. */
bool wg_refill_marks(wg_reroll *job);
bool wg_mark_goes(const wg_reroll *job, const wg_mark *mark);

/* proof.c. Fails, as unlucky, if the attempt has broken a promise. */
bool wg_prove_reroll(const wg_reroll *job);
/* Whether something else has plainly taken the target's place. */
bool wg_renews_target(const wg_reroll *job);
bool wg_take_stock_of_ways(const wg_build *build, size_t *regions, size_t *stranded);

/* merge.c: writes the zones and the tables. */
bool wg_merge_reroll(const wg_reroll *job);

#endif
