/* Assembles a level from a kit. See wgen-tiles(1), and world/level.h for what it writes. */
#ifndef WG_LEVEL_TILES_H
#define WG_LEVEL_TILES_H

#include "base/maybe.h"
#include "base/sink.h"
#include "kit/kit.h"
#include "level/streets.h"
#include "world/plan.h"

enum { WG_NO_SIDE = -1, WG_NO_ENTRANCE = -1 };

typedef struct wg_way_out {
    uint32_t to, lock;
    const char *kind;
    bool by_sea, by_ferry;
    int side;        /* of the level, in quarters clockwise from east: opposite its partner's */
    wg_pair towards; /* east and south */
    bool is_onward;  /* the player comes to that node later than to this */
    bool is_to_lair;
    uint32_t room; /* in a level with a plan: the place of the room that holds it */
} wg_way_out;

/* What an overworld asks of the level behind one of its nodes. */
typedef struct wg_brief {
    uint32_t node, key, difficulty;
    const char *name, *palette, *site; /* each may be empty */
    const char *own_site;              /* the node's, which outranks `site`; may be empty */
    bool site_is_demanded;             /* the table of sites must have `site` */
    bool boss;
    int entrance; /* the way that the player comes in by, or WG_NO_ENTRANCE */
    int sea_side; /* in quarters clockwise from east, or WG_NO_SIDE if it is no port */
    wg_town_facts town;
    wg_way_out *ways;
    size_t way_count;
    uint32_t way_rooms[2]; /* in a level with a plan: the places of the rooms behind its goal */
} wg_brief;

/* What overrides a kit's wg_growth. */
typedef struct wg_growth_options {
    wg_maybe_size size;
    wg_maybe_int travel, box, spacing, structure_pieces, zones;
    wg_maybe_number density, gap_chance, loops, boss_chance;
    wg_maybe_range gap;
} wg_growth_options;

/* What is unset is left to the kit. Zeroed, it asks for the default level. */
typedef struct wg_tiles_params {
    wg_source kit, sites;
    wg_growth_options growth;
    wg_town_facts town; /* what is given outranks the brief's */
    wg_maybe_number sea;
    wg_maybe_int difficulty;
    bool boss;
    const char *palette, *site, *bind;
    const char *reroll;    /* X,Y,W,H, or the id or name of a room, building or piece */
    const wg_kit *opened;  /* from wg_tiles_open_kit(), to spare each level the reading; or NULL */
    const wg_brief *brief; /* NULL for a level that stands alone */

    const wg_plan *plan; /* NULL for a level that grows from its sockets */
    uint32_t floor;
    bool plan_is_guarded;
    const struct wg_layout *layout; /* from wg_tiles_lay_out(), which all floors share; or NULL */
} wg_tiles_params;

/* Reads and lints the kit: fails on a fault that stops all levels, and warns of any other. */
const wg_kit *wg_tiles_open_kit(wg_context *context, const wg_tiles_params *params);
/* Warns of options that will not do what they seem to. Call it once, after opening the kit. */
void wg_tiles_advise(wg_context *context, const wg_tiles_params *params, bool for_nodes);
/* Lays out the plan in `params` for a level with that world's seed, in scratch memory. */
const struct wg_layout *wg_tiles_lay_out(wg_context *context, const wg_world *seeded,
                                         const wg_tiles_params *params);
/* Fills a world that has no space yet. */
bool wg_tiles_run(wg_context *context, wg_world *world, const wg_tiles_params *params);
/* Makes `reroll` anew in a level, from its stage's seed. The kit is the level's own, if not given.
 */
bool wg_tiles_reroll(wg_context *context, wg_world *world, const wg_tiles_params *params);

/* Writes a line for each fault of the kit, at the size and travel in `params`, and counts them. */
bool wg_tiles_lint(wg_context *context, const wg_source *kit, const wg_tiles_params *params,
                   wg_sink *sink, size_t *faults);
/* Describes the kit in `params`, or else the built-in ones; then the adventure sites. */
bool wg_tiles_list(wg_context *context, const wg_tiles_params *params, wg_sink *sink);

#endif
