/* A world's gazetteer and chronicle, as CommonMark. All is in scratch memory. */
#ifndef WG_EXCHANGE_MARKDOWN_BOOK_H
#define WG_EXCHANGE_MARKDOWN_BOOK_H

#include "base/grouping.h"
#include "base/sink.h"
#include "base/source.h"
#include "world/mentions.h"
#include "world/network.h"
#include "world/realms.h"

typedef enum wg_topic {
    WG_TOPIC_PLACE,
    WG_TOPIC_REALM,
    WG_TOPIC_PEOPLE,
    WG_TOPIC_LAND,
    WG_TOPICS
} wg_topic;

/* A name as sentences have it, and what it leads to. */
typedef struct wg_mention {
    wg_topic topic;
    uint32_t id;
    const char *shown; /* another name, if the place has been renamed since they were written */
} wg_mention;

/* What the events add up to for one realm. */
typedef struct wg_fortune {
    uint32_t places, most_places, zenith; /* the last is the year in which it first had most */
    uint32_t wars, rival, rival_wars;     /* the id of the realm that it fought most often */
} wg_fortune;

enum { WG_CENTURY = 100, WG_GREAT_POWERS = 3 };

/* The realms as a century opens. */
typedef struct wg_balance {
    uint32_t century, realms;
    uint32_t id[WG_GREAT_POWERS], places[WG_GREAT_POWERS]; /* of the greatest; 0 where too few */
} wg_balance;

typedef struct wg_book {
    wg_context *context;
    wg_sink *sink;
    const wg_world *world;
    wg_network network;
    wg_adjacency links;
    wg_realm_rows realms;
    wg_fallen_rows fallen;
    wg_culture_rows cultures;
    wg_feature_rows features;
    wg_event_rows events;
    wg_transfer_rows transfers;
    wg_toponym_rows toponyms;
    wg_word_rows words;
    const wg_str *name;
    const uint32_t *realm, *culture; /* of each node */
    uint32_t *by_size;               /* nodes, the greatest first */

    WG_ARRAY(wg_mention) mentions;
    wg_name_finder names; /* it and by_id give a mention */
    wg_map by_id[WG_TOPICS];

    wg_fortune *fortunes;          /* by mention */
    WG_ARRAY(wg_balance) balances; /* for each century that has an event, in the events' order */
} wg_book;

/* prose.c */
bool wg_index_names(wg_book *book);
/* Text that stays text. */
void wg_put_prose(wg_book *book, const char *text);
/* The same, with a link on each name in it but that of the place `own`, an id or WG_NONE. */
void wg_put_sentence(wg_book *book, const char *text, uint32_t own);
void wg_put_mention(wg_book *book, wg_topic topic, uint32_t id);
void wg_put_anchor(wg_book *book, wg_topic topic, uint32_t id);
void wg_put_text_of(wg_book *book, wg_str text);
/* "1,200 people in 3 places" */
void wg_put_size(wg_book *book, uint32_t places, uint32_t people);
/* With commas between its thousands. */
void wg_put_count(wg_book *book, double count);
/* What goes before this item of a list. */
const char *wg_list_joint(size_t index, size_t count);

/* fortunes.c */
bool wg_follow_fortunes(wg_book *book);

/* chronicle.c */
void wg_put_chronicle(wg_book *book);
/* As an item of a list; `own` is as for wg_put_sentence(). */
void wg_put_event(wg_book *book, size_t row, uint32_t own);

/* realms.c, gazetteer.c and places.c */
bool wg_put_realms(wg_book *book);
bool wg_put_peoples(wg_book *book);
void wg_put_lands(wg_book *book);
bool wg_put_places(wg_book *book);

/* WG_NONE if there is no such realm. */
static inline uint32_t wg_realm_mention(const wg_book *book, uint32_t id)
{
    return wg_map_get(&book->by_id[WG_TOPIC_REALM], id);
}

static inline int wg_kind_of_event(const wg_book *book, size_t row)
{
    return wg_find_word(wg_event_kinds, wg_text(book->world, book->events.kind[row]));
}

static inline double wg_people_at(const wg_book *book, size_t node)
{
    const wg_column *people = wg_column_find(book->network.nodes, "people");
    return people ? wg_cell_number(people, node) : 0;
}

#endif
