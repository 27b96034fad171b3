/* What wgen-realms writes. wgen-realms(1) says what each column means. */
#ifndef WG_WORLD_REALMS_H
#define WG_WORLD_REALMS_H

#include "world/world.h"

/* Realms are numbered from 1 as they are founded, so those that stand have gaps between their ids.
 * The others are in the table `fallen`. */
#define WG_REALM_SCHEMA                                                                            \
    "id:u32 name:str culture:u32 capital:u32 colour:str title:str ruler:str founded:u32 "          \
    "places:u32 people:u32 area:fix"
#define WG_FALLEN_SCHEMA "id:u32 name:str culture:u32 capital:u32 founded:u32 ended:u32"
#define WG_CULTURE_SCHEMA                                                                          \
    "id:u32 name:str parent:u32 hearth:u32 colour:str family:str places:u32 people:u32"
#define WG_WORD_SCHEMA "culture:u32 meaning:str word:str"
#define WG_GIVEN_NAME "name" /* the meaning of each of a culture's names for people */

#define WG_FEATURE_SCHEMA "id:u32 kind:str name:str meaning:str culture:u32 x:fix y:fix size:fix"
/* The line along a feature, placed as nodes are; a river's runs downstream. A feature's rows are
 * together and in order. */
#define WG_SPINE_SCHEMA "feature:u32 x:fix y:fix"

/* Events are numbered from 1. Each place that an event gives to a realm, or to none, has a row of
 * `transfer`, in the events' order; before the first, no realm holds any. */
#define WG_EVENT_SCHEMA "id:u32 year:u32 kind:str realm:u32 other:u32 node:u32 text:str"
#define WG_TRANSFER_SCHEMA "event:u32 node:u32 realm:u32"
/* Each name that a place has had in the events' sentences, in order of year. */
#define WG_TOPONYM_SCHEMA "node:u32 year:u32 name:str meaning:str culture:u32"

/* On a plane, in place of the layers. A ring's rows are together, and its last corner is joined to
 * its first. Outer rings run clockwise on the page, and holes the other way. */
#define WG_FRONTIER_SCHEMA "layer:str id:u32 ring:u32 x:fix y:fix"

/* The first three bring `realm` into being, with `node` as its capital. */
typedef enum wg_event_kind {
    WG_EVENT_FOUNDING,
    WG_EVENT_REVOLT,
    WG_EVENT_SPLIT,
    WG_EVENT_CAPITAL,
    WG_EVENT_GROWTH,
    WG_EVENT_WAR,
    WG_EVENT_CONQUEST,
    WG_EVENT_DEFENCE,
    WG_EVENT_FALL,
    WG_EVENT_UNION,
    WG_EVENT_UNREST,
    WG_EVENT_CROWNING,
    WG_EVENT_PLAGUE,
    WG_EVENT_FAMINE,
    WG_EVENT_RENAMING,
    WG_EVENT_BOOM,
    WG_EVENT_RUIN
} wg_event_kind;
extern const char *const wg_event_kinds[]; /* ends with NULL */

typedef enum wg_landscape_kind {
    WG_LANDSCAPE_OCEAN,
    WG_LANDSCAPE_SEA,
    WG_LANDSCAPE_GULF,
    WG_LANDSCAPE_RANGE,
    WG_LANDSCAPE_DESERT,
    WG_LANDSCAPE_RIVER,
    WG_LANDSCAPE_LAKE,
    WG_LANDSCAPE_FOREST,
    WG_LANDSCAPE_MARSH,
    WG_LANDSCAPE_HILLS,
    WG_LANDSCAPE_PLAIN,
    WG_LANDSCAPE_WASTE
} wg_landscape_kind;
extern const char *const wg_landscape_kinds[]; /* ends with NULL */

/* Promises:
 *   realms N    N realms; each capital and place lies in its realm; a realm's parts are joined by
 *               land, through the cells' sides, or by sea links between its own places
 *   cultures N  N cultures, each with a place, and every place lies in its own
 *   history Y   the events are in order within Y years, and replay to the realms as they stand */
#define WG_REALMS_PRODUCTS                                                                         \
    "layer:realm layer:culture table:realm table:culture table:frontier " WG_REALMS_ANNALS         \
    " set:promise.realms set:promise.cultures set:promise.history"
/* Those that speak of the whole world, and so stay out of a crop. */
#define WG_REALMS_ANNALS                                                                           \
    "table:fallen table:word table:feature table:spine table:event table:transfer table:toponym"
/* The setting that lists the nodes' columns which are ours. Without it, wgen-realms has never run,
 * and parts with these names are the user's. */
#define WG_REALMS_COLUMNS "realms.columns"

static inline bool wg_has_realms(const wg_world *world)
{
    return wg_cells(wg_table_find(world, "realm"), "capital", WG_U32) &&
           wg_cells(wg_table_find(world, "node"), "realm", WG_U32);
}

/* The nodes' rows in scratch memory, those with most people first. */
uint32_t *wg_nodes_by_people(wg_context *context, const wg_table *nodes);

typedef enum wg_town_class { WG_CLASS_CITY, WG_CLASS_TOWN, WG_CLASS_VILLAGE } wg_town_class;

/* By its place in that order, so that it suits people counted at any scale. */
static inline wg_town_class wg_town_class_of(size_t place, size_t count)
{
    enum { CITIES = 7, TOWNS = 30 }; /* percent */
    return 100 * (uint64_t)place < CITIES * (uint64_t)count  ? WG_CLASS_CITY
           : 100 * (uint64_t)place < TOWNS * (uint64_t)count ? WG_CLASS_TOWN
                                                             : WG_CLASS_VILLAGE;
}

/* Gives the cells of a table's columns in the order of `schema`, or fails naming the one that is
 * missing. `cells` is the address of a struct that holds just a pointer for each. */
bool wg_realms_table(wg_context *context, const wg_world *world, const char *name,
                     const char *schema, void *cells, size_t *rows);

typedef struct wg_realm_rows {
    const uint32_t *id;
    const wg_str *name;
    const uint32_t *culture, *capital;
    const wg_str *colour, *title, *ruler;
    const uint32_t *founded, *places, *people;
    const wg_fix *area;
    size_t count;
} wg_realm_rows;

typedef struct wg_fallen_rows {
    const uint32_t *id;
    const wg_str *name;
    const uint32_t *culture, *capital, *founded, *ended;
    size_t count;
} wg_fallen_rows;

typedef struct wg_culture_rows {
    const uint32_t *id;
    const wg_str *name;
    const uint32_t *parent, *hearth;
    const wg_str *colour, *family;
    const uint32_t *places, *people;
    size_t count;
} wg_culture_rows;

typedef struct wg_word_rows {
    const uint32_t *culture;
    const wg_str *meaning, *word;
    size_t count;
} wg_word_rows;

typedef struct wg_feature_rows {
    const uint32_t *id;
    const wg_str *kind, *name, *meaning;
    const uint32_t *culture;
    const wg_fix *x, *y, *size;
    size_t count;
} wg_feature_rows;

typedef struct wg_spine_rows {
    const uint32_t *feature;
    const wg_fix *x, *y;
    size_t count;
} wg_spine_rows;

typedef struct wg_event_rows {
    const uint32_t *id, *year;
    const wg_str *kind;
    const uint32_t *realm, *other, *node;
    const wg_str *text;
    size_t count;
} wg_event_rows;

typedef struct wg_transfer_rows {
    const uint32_t *event, *node, *realm;
    size_t count;
} wg_transfer_rows;

typedef struct wg_toponym_rows {
    const uint32_t *node, *year;
    const wg_str *name, *meaning;
    const uint32_t *culture;
    size_t count;
} wg_toponym_rows;

typedef struct wg_outline_rows {
    const wg_str *layer;
    const uint32_t *id, *ring;
    const wg_fix *x, *y;
    size_t count;
} wg_outline_rows;

/* WG_READ_ROWS(context, world, "event", EVENT, &events) */
#define WG_READ_ROWS(context, world, name, NAME, rows)                                             \
    wg_realms_table(context, world, name, WG_##NAME##_SCHEMA, rows, &(rows)->count)

/* The row after the last of the ring that starts at `first`. */
static inline size_t wg_ring_end(const wg_outline_rows *outlines, size_t first)
{
    size_t end = first;
    while (end < outlines->count && outlines->ring[end] == outlines->ring[first])
        end++;
    return end;
}

#endif
