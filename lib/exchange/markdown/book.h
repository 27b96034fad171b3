/* A world's gazetteer and chronicle, as CommonMark. All is in scratch memory. */
#ifndef WG_EXCHANGE_MARKDOWN_BOOK_H
#define WG_EXCHANGE_MARKDOWN_BOOK_H

#include "base/grouping.h"
#include "base/sink.h"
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
    wg_map by_name, by_id[WG_TOPICS]; /* both give a mention */
    size_t longest;                   /* name, in bytes */
} wg_book;

/* prose.c */
bool wg_index_names(wg_book *book);
/* Text that stays text. */
void wg_put_prose(wg_book *book, const char *text);
/* The same, with a link on each name in it but that of the place `own`, an id or WG_NONE. */
void wg_put_sentence(wg_book *book, const char *text, uint32_t own);
void wg_put_mention(wg_book *book, wg_topic topic, uint32_t id);
void wg_put_anchor(wg_book *book, wg_topic topic, uint32_t id);
/* With commas between its thousands. */
void wg_put_count(wg_book *book, double count);
/* What goes before this item of a list. */
const char *wg_list_joint(size_t index, size_t count);

/* gazetteer.c and places.c */
bool wg_put_realms(wg_book *book);
bool wg_put_peoples(wg_book *book);
void wg_put_lands(wg_book *book);
bool wg_put_places(wg_book *book);

static inline double wg_people_at(const wg_book *book, size_t node)
{
    const wg_column *people = wg_column_find(book->network.nodes, "people");
    return people ? wg_cell_number(people, node) : 0;
}

#endif
