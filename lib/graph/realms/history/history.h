/* The state of the world in a year, and the passes that change it.
 *
 * A town is a province, with its seat. Between passes every realm is one piece, by land and by sea
 * links, and holds its capital. Nothing depends on how many years are still to come, and nothing on
 * a name: so a short history is the start of a long one, and a user's names change only the words.
 *
 * After a failure, which sets the context's error, passes do no harm; check once a year. */
#ifndef WG_GRAPH_REALMS_HISTORY_HISTORY_H
#define WG_GRAPH_REALMS_HISTORY_HISTORY_H

#include "base/sort.h"
#include "graph/realms/history/phrases.h"
#include "graph/realms/land/land.h"
#include "graph/realms/speech/language.h"
#include "world/names.h"

enum { WG_USUAL_YEARS = 600, WG_DECADE = 10, WG_REALM_RANKS = 4, WG_PLACES_PER_CULTURE = 19 };

typedef WG_ARRAY(uint32_t) wg_town_list;

typedef struct wg_culture {
    wg_coinage name;
    uint32_t parent, hearth; /* a culture or WG_NONE, and a town */
} wg_culture;

typedef struct wg_town_state {
    float people;
    float remote; /* the march from its capital; infinite if it is cut off */
    uint32_t culture;
    uint32_t realm, since;  /* 0 for none; the year that it joined */
    uint32_t lost_by, lost; /* the last realm that it was taken from, and the year */
    uint32_t seat_of;       /* the last realm whose capital it was */
    uint32_t sieges, walls, risings, troubled; /* the last, a year of plague, famine or rising */
    uint32_t lair;                             /* from 1 */
    uint32_t mark;                             /* see wg_new_mark() */
    bool ruined, boomed;
} wg_town_state;

typedef struct wg_ruler {
    const char *name; /* with its numeral */
    bool woman;
    float skill; /* about 1 */
    uint32_t crowned, dies;
} wg_ruler;

typedef struct wg_war {
    uint32_t foe; /* 0 in peace */
    uint32_t prize, began, ends;
    bool attacking;
} wg_war;

typedef struct wg_realm_state {
    const char *name;
    uint64_t luck;
    uint32_t culture, capital, founded, ended;
    wg_town_list towns; /* empty once it has ended */
    float strength;     /* of its land and people */
    float cohesion;     /* 0 to 1: it grows on frontiers with strangers, and fades in safety */
    int rank;           /* below WG_REALM_RANKS; it never falls */
    wg_ruler ruler;
    uint16_t namesakes[WG_GIVEN_NAMES];
    wg_war war;
    uint32_t truce;            /* the year until which it starts no war */
    uint32_t rival, rivalries; /* whom it last attacked, and how many times running */
    uint32_t colour;
} wg_realm_state;

/* The places of one of wgen-connect's lairs. They are towns like any other until it falls. */
typedef struct wg_doom {
    uint32_t boss; /* a node's row */
    wg_town_list nodes;
    uint32_t frail; /* the year from which a disaster is its end */
    bool fallen;
} wg_doom;

typedef struct wg_history {
    wg_context *context;
    wg_world *world;
    const wg_network *network;
    const wg_provinces *provinces;
    wg_landscapes *features;
    uint64_t seed;
    uint32_t year;
    uint32_t fixed_realms; /* how many there must be at each year's end, or 0 */
    float reach;           /* the march over which a realm's power falls by e */

    wg_speech speech;
    wg_phrases phrases;
    wg_names names;
    wg_coinage *called; /* by node: the name that history gave it, seen or not */
    const char **own;   /* by node: the user's name, or NULL */
    bool keeps_sites;
    wg_map pinned_sites;

    WG_ARRAY(wg_culture) cultures;
    wg_town_state *towns;
    wg_realm_state *realms; /* by id; it moves only in wg_found_realm() */
    size_t realm_count, realm_capacity;
    wg_town_list living; /* realms; some may have ended this year */
    uint32_t standing;
    WG_ARRAY(wg_doom) dooms;
    uint32_t greatest; /* the town with most people */

    uint32_t marks;
    wg_heap heap;
    float *march; /* by town; see wg_march_from() */
    wg_table *events, *transfers, *toponyms;
} wg_history;

/* Random numbers for one purpose, one thing and this year. */
static inline wg_random wg_year_luck(const wg_history *history, uint64_t purpose, uint64_t thing)
{
    return wg_random_from(
        wg_seed_item(history->seed + thing * WG_GOLDEN_STEP, purpose << 32 | history->year));
}

typedef enum wg_luck_use {
    WG_FOR_HEARTH = 1,
    WG_FOR_NAME,
    WG_FOR_RULER,
    WG_FOR_FOUNDING,
    WG_FOR_POLICY,
    WG_FOR_BATTLE,
    WG_FOR_UNREST,
    WG_FOR_SUCCESSION,
    WG_FOR_DISASTER,
    WG_FOR_TONGUE,
    WG_FOR_DOOM
} wg_luck_use;

static inline wg_random wg_town_luck(const wg_history *history, wg_luck_use purpose, uint32_t town)
{
    return wg_year_luck(history, purpose, history->network->id[history->provinces->at[town].node]);
}

/* A value that no town's `mark` has yet. */
static inline uint32_t wg_new_mark(wg_history *history)
{
    return ++history->marks;
}

/* cultures.c */
bool wg_spread_cultures(wg_history *history, uint32_t count);
/* 0 for one culture, up to 1 for two families. */
float wg_strangeness(const wg_history *history, uint32_t culture, uint32_t other);
/* A town long ruled by strangers may take their tongue, and a new name in it. */
void wg_change_tongues(wg_history *history);

/* naming.c */
bool wg_name_the_land(wg_history *history);
/* Gives a node another name from this year on. */
void wg_rename_node(wg_history *history, uint32_t node, wg_coinage name);
/* The part of the table of languages that suits the town. */
const char *wg_setting_of(const wg_history *history, uint32_t town);
const char *wg_node_called(const wg_history *history, uint32_t node);
const char *wg_town_called(const wg_history *history, uint32_t town);
const char *wg_name_realm(wg_history *history, uint32_t capital);
const char *wg_realm_title(const wg_history *history, const wg_realm_state *realm);
/* "Queen Ysa II", in scratch memory. */
const char *wg_ruler_styled(const wg_history *history, const wg_realm_state *realm);

/* trade.c */
/* Moves each town's people that share of the way to what its land and trade would feed. */
bool wg_grow_towns(wg_history *history, float share);

/* realm.c */
/* A realm of that town alone, or 0 on failure. */
uint32_t wg_found_realm(wg_history *history, uint32_t capital);
void wg_crown_ruler(wg_history *history, wg_realm_state *realm);
/* As part of the next event that is told. */
void wg_give_town(wg_history *history, uint32_t town, uint32_t realm);
/* Lists the towns of `within` that can be reached from one, nearest first, with their `march`. A
 * guarded border counts `caution` times its guard as well. */
void wg_march_from(wg_history *history, uint32_t town, uint32_t within, float caution,
                   wg_town_list *reached);
/* Works out its strength and its towns' remoteness again, and moves its capital if that is lost. */
void wg_measure_realm(wg_history *history, uint32_t realm);
/* Before a loss is told: a few towns that it has cut off go with the rest, to `heir`. */
void wg_yield_remnants(wg_history *history, uint32_t realm, uint32_t heir);
/* After a loss is told: tells of a new capital, and of the parts that go their own ways. */
void wg_mend_realm(wg_history *history, uint32_t realm, uint32_t old_capital);
/* Measures it, and raises its rank if it has grown into a higher one. */
void wg_rank_realm(wg_history *history, uint32_t realm);

/* war.c */
void wg_seek_gains(wg_history *history, uint32_t realm);
void wg_settle_war(wg_history *history, uint32_t realm);

/* rule.c */
void wg_found_realms(wg_history *history);
void wg_succeed(wg_history *history, uint32_t realm);
void wg_stir_unrest(wg_history *history, uint32_t realm);
void wg_temper_realm(wg_history *history, uint32_t realm);
void wg_keep_count(wg_history *history);

/* disasters.c */
typedef enum wg_disaster { WG_SACK, WG_PLAGUE, WG_FAMINE, WG_DECLINE } wg_disaster;
bool wg_find_dooms(wg_history *history);
void wg_bring_disasters(wg_history *history);
/* Whether a disaster there would be the end of a lair's towns. */
bool wg_is_frail(const wg_history *history, uint32_t town);
/* Brings that end about, if so. */
void wg_test_frailty(wg_history *history, uint32_t town, wg_disaster disaster);

/* tell.c */
/* The slots that follow from an event's parties and town. Each may be 0, 0 and WG_NONE. */
wg_slots wg_usual_slots(wg_history *history, uint32_t realm, uint32_t other, uint32_t town);
/* "A, B and 3 other towns", of all in the list but `but`; NULL for none. */
const char *wg_list_towns(wg_history *history, const wg_town_list *towns, uint32_t but);
/* In words up to twenty. */
const char *wg_spell_number(wg_history *history, uint32_t number);
/* Adds the event, in a sentence from that part of the phrases. */
void wg_tell(wg_history *history, wg_event_kind kind, const char *part, const wg_slots *slots);

/* history.c */
bool wg_run_history(wg_history *history, uint32_t years);

#endif
