/* Text for Markdown, with the names in it as links. */
#include "exchange/markdown/book.h"

#include <math.h>
#include <string.h>

static const char *const topic_names[WG_TOPICS] = {"place", "realm", "people", "land"};

static bool add_mention(wg_book *book, wg_topic topic, uint32_t id, wg_str name, wg_str shown)
{
    uint32_t index = (uint32_t)book->mentions.count;
    return WG_PUSH(book->context, book->mentions,
                   (wg_mention){topic, id, wg_text(book->world, shown)}) &&
           wg_name_finder_add(book->context, &book->names, wg_text(book->world, name), index) &&
           wg_map_put(book->context, &book->by_id[topic], id, index) &&
           wg_keep_going(book->context, index);
}

/* Sentences have places only by their toponyms. */
static bool add_all(wg_book *book, wg_topic topic, const uint32_t *id, const wg_str *name,
                    size_t count)
{
    for (size_t row = 0; row < count; row++)
        if (!add_mention(book, topic, id[row], topic == WG_TOPIC_PLACE ? 0 : name[row], name[row]))
            return false;
    return true;
}

/* A place's last name in the sentences gives way to the one that it has now. */
bool wg_index_names(wg_book *book)
{
    const wg_toponym_rows *old = &book->toponyms;
    bool *seen = WG_NEW(book->context, bool, book->network.node_count);
    for (size_t row = old->count; seen && row-- > 0;) {
        uint32_t node = wg_id_row(&book->network.index, old->node[row]);
        if (node == WG_NONE)
            continue;
        if (!add_mention(book, WG_TOPIC_PLACE, old->node[row], old->name[row],
                         seen[node] ? old->name[row] : book->name[node]))
            return false;
        seen[node] = true;
    }
    return seen &&
           add_all(book, WG_TOPIC_PLACE, book->network.id, book->name, book->network.node_count) &&
           add_all(book, WG_TOPIC_REALM, book->fallen.id, book->fallen.name, book->fallen.count) &&
           add_all(book, WG_TOPIC_REALM, book->realms.id, book->realms.name, book->realms.count) &&
           add_all(book, WG_TOPIC_PEOPLE, book->cultures.id, book->cultures.name,
                   book->cultures.count) &&
           add_all(book, WG_TOPIC_LAND, book->features.id, book->features.name,
                   book->features.count);
}

/* A colon or a dot inside a word could make an address of it. */
static void put_letter(wg_sink *sink, const char *at)
{
    char letter = *at;
    if (strchr("\\`*_[]<>#|&~!$@", letter) || (strchr(":.", letter) && at[1] && at[1] != ' '))
        wg_put_char(sink, '\\');
    wg_put_char(sink, (char)((unsigned char)letter < ' ' ? ' ' : letter));
}

void wg_put_prose(wg_book *book, const char *text)
{
    for (; *text; text++)
        put_letter(book->sink, text);
}

static void put_link(wg_book *book, const wg_mention *mention)
{
    wg_put_char(book->sink, '[');
    wg_put_prose(book, *mention->shown ? mention->shown : "a nameless place");
    wg_put_format(book->sink, "](#%s-%u)", topic_names[mention->topic], mention->id);
}

void wg_put_sentence(wg_book *book, const char *text, uint32_t own)
{
    for (const char *at = text; *at;) {
        size_t size;
        uint32_t index = wg_name_at(&book->names, text, at, &size);
        const wg_mention *mention = index == WG_NONE ? NULL : &book->mentions.items[index];
        if (!mention)
            put_letter(book->sink, at);
        else if (mention->topic == WG_TOPIC_PLACE && mention->id == own)
            wg_put_prose(book, mention->shown);
        else
            put_link(book, mention);
        at += size;
    }
}

void wg_put_mention(wg_book *book, wg_topic topic, uint32_t id)
{
    uint32_t index = wg_map_get(&book->by_id[topic], id);
    if (index == WG_NONE)
        wg_put_format(book->sink, "%s %u", topic_names[topic], id);
    else
        put_link(book, &book->mentions.items[index]);
}

void wg_put_anchor(wg_book *book, wg_topic topic, uint32_t id)
{
    wg_put_format(book->sink, "<a id=\"%s-%u\"></a>", topic_names[topic], id);
}

void wg_put_count(wg_book *book, double count)
{
    char digits[WG_NUMBER_SIZE];
    size_t length = wg_format_integer(digits, (int64_t)WG_CLAMP(round(count), 0, 1e15));
    for (size_t at = 0; at < length; at++) {
        wg_put_text(book->sink, at && (length - at) % 3 == 0 ? "," : "");
        wg_put_char(book->sink, digits[at]);
    }
}

void wg_put_text_of(wg_book *book, wg_str text)
{
    wg_put_prose(book, wg_text(book->world, text));
}

void wg_put_size(wg_book *book, uint32_t places, uint32_t people)
{
    wg_put_count(book, people);
    wg_put_format(book->sink, " people in %u place%s", places, places == 1 ? "" : "s");
}

const char *wg_list_joint(size_t index, size_t count)
{
    return index == 0 ? "" : index + 1 == count ? " and " : ", ";
}
