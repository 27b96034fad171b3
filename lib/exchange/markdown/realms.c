/* The entry for each realm, standing or gone, with its story. */
#include "exchange/markdown/book.h"

#include "base/sort.h"

enum { FEUD = 3 }; /* wars with one realm that are worth a mention */

static bool is_turning_point(int kind)
{
    return kind == WG_EVENT_FOUNDING || kind == WG_EVENT_REVOLT || kind == WG_EVENT_SPLIT ||
           kind == WG_EVENT_CAPITAL || kind == WG_EVENT_CONQUEST || kind == WG_EVENT_FALL ||
           kind == WG_EVENT_UNION || kind == WG_EVENT_CROWNING;
}

/* By mention. Each event has two entries, one for each party. */
static bool group_turning_points(const wg_book *book, wg_grouping *story)
{
    size_t entries = 2 * book->events.count;
    uint32_t *party = WG_NEW(book->context, uint32_t, entries);
    for (size_t row = 0; party && row < book->events.count; row++) {
        bool told = is_turning_point(wg_kind_of_event(book, row));
        party[2 * row] = told ? wg_realm_mention(book, book->events.realm[row]) : WG_NONE;
        party[2 * row + 1] = told ? wg_realm_mention(book, book->events.other[row]) : WG_NONE;
        if (!wg_keep_going(book->context, row))
            return false;
    }
    return party && wg_group_rows(book->context, party, NULL, entries, book->mentions.count, story);
}

static void put_heading(wg_book *book, uint32_t id, wg_str name)
{
    wg_put_text(book->sink, "\n### ");
    wg_put_anchor(book, WG_TOPIC_REALM, id);
    wg_put_text_of(book, name);
    wg_put_text(book->sink, "\n\n");
}

static void put_story(wg_book *book, uint32_t id, const wg_grouping *story)
{
    wg_sink *sink = book->sink;
    uint32_t own = wg_realm_mention(book, id);
    const wg_fortune *fortune = &book->fortunes[own];
    if (fortune->most_places > WG_MAX(fortune->places, 1))
        wg_put_format(sink, " At its height, in %u, it held %u places.", fortune->zenith,
                      fortune->most_places);
    if (fortune->rival_wars >= FEUD) {
        wg_put_format(sink, " Of its %u wars, ", fortune->wars);
        if (fortune->rival_wars < fortune->wars)
            wg_put_format(sink, "%u were with ", fortune->rival_wars);
        else
            wg_put_text(sink, "all were with ");
        wg_put_mention(book, WG_TOPIC_REALM, fortune->rival);
        wg_put_char(sink, '.');
    }
    wg_put_text(sink, story->first[own] < story->first[own + 1] ? "\n\n" : "\n");
    for (uint32_t at = story->first[own]; at < story->first[own + 1]; at++)
        wg_put_event(book, story->row[at] / 2, WG_NONE);
}

static void put_realm(wg_book *book, size_t row, const wg_grouping *towns)
{
    const wg_realm_rows *realms = &book->realms;
    wg_sink *sink = book->sink;
    put_heading(book, realms->id[row], realms->name[row]);
    wg_put_text_of(book, realms->title[row]);
    wg_put_text(sink, " of the ");
    wg_put_mention(book, WG_TOPIC_PEOPLE, realms->culture[row]);
    wg_put_format(sink, ", founded in %u, and ruled from ", realms->founded[row]);
    wg_put_mention(book, WG_TOPIC_PLACE, realms->capital[row]);
    wg_put_text(sink, " by ");
    wg_put_text_of(book, realms->ruler[row]);
    wg_put_text(sink, ". It has ");
    wg_put_size(book, realms->places[row], realms->people[row]);
    size_t first = towns->first[row], count = towns->first[row + 1] - first;
    for (size_t index = 0; count > 1 && index < count; index++) {
        wg_put_text(sink, index ? wg_list_joint(index, count) : ": ");
        wg_put_mention(book, WG_TOPIC_PLACE, book->network.id[towns->row[first + index]]);
    }
    wg_put_char(sink, '.');
}

static void put_fallen(wg_book *book, const wg_grouping *story)
{
    const wg_fallen_rows *fallen = &book->fallen;
    wg_put_text(book->sink, fallen->count ? "\n## Realms that are gone\n" : "");
    for (size_t row = 0; row < fallen->count && wg_progress(book->context, NULL, 0, 0); row++) {
        put_heading(book, fallen->id[row], fallen->name[row]);
        wg_put_text(book->sink, "A realm of the ");
        wg_put_mention(book, WG_TOPIC_PEOPLE, fallen->culture[row]);
        wg_put_format(book->sink, " from %u to %u, last ruled from ", fallen->founded[row],
                      fallen->ended[row]);
        wg_put_mention(book, WG_TOPIC_PLACE, fallen->capital[row]);
        wg_put_char(book->sink, '.');
        put_story(book, fallen->id[row], story);
    }
}

/* The most peopled come first. */
bool wg_put_realms(wg_book *book)
{
    wg_context *context = book->context;
    size_t count = book->realms.count, nodes = book->network.node_count;
    uint32_t *order = WG_NEW(context, uint32_t, count), *realm = WG_NEW(context, uint32_t, nodes);
    uint64_t *keys = WG_NEW(context, uint64_t, count);
    wg_id_index index;
    wg_grouping towns, story;
    if (wg_failed(context) ||
        !wg_id_index_build(context, wg_table_find(book->world, "realm"), &index))
        return false;
    for (size_t node = 0; node < nodes; node++)
        realm[node] = wg_id_row(&index, book->realm[node]);
    for (uint32_t row = 0; row < count; row++) {
        order[row] = row;
        keys[row] = UINT32_MAX - book->realms.people[row];
    }
    if (!wg_sort(context, keys, order, count) ||
        !wg_group_rows(context, realm, book->by_size, nodes, count, &towns) ||
        !group_turning_points(book, &story))
        return false;
    wg_put_text(book->sink, "\n## Realms\n");
    for (size_t at = 0; at < count && wg_progress(context, NULL, 0, 0); at++) {
        put_realm(book, order[at], &towns);
        put_story(book, book->realms.id[order[at]], &story);
    }
    put_fallen(book, &story);
    return !wg_failed(context);
}
