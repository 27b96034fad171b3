/* The entry for each place, in order of name, with its story. */
#include "exchange/markdown/book.h"

#include "base/sort.h"
#include "world/optional.h"
#include "world/overworld.h"

typedef struct stories {
    wg_grouping events, transfers, toponyms; /* by node */
    wg_id_index event_index;
    uint8_t *class; /* by node */
} stories;

static bool group_by_node(const wg_book *book, const uint32_t *id, size_t rows,
                          wg_grouping *grouping)
{
    uint32_t *node = WG_NEW(book->context, uint32_t, rows);
    for (size_t row = 0; node && row < rows; row++)
        node[row] = wg_id_row(&book->network.index, id[row]);
    return node &&
           wg_group_rows(book->context, node, NULL, rows, book->network.node_count, grouping);
}

static void put_standing(wg_book *book, uint32_t node, wg_town_class class)
{
    static const char *const words[] = {"city of ", "town of ", "village of "};
    wg_sink *sink = book->sink;
    const uint8_t *port = wg_cells(book->network.nodes, "port", WG_U8);
    double people = wg_people_at(book, node);
    uint32_t walls = wg_optional_number(book->network.nodes, "walls", node, 0),
             sieges = wg_optional_number(book->network.nodes, "sieges", node, 0);
    if (!book->culture[node]) {
        wg_put_text(sink, "A place far out at sea.");
        return;
    }
    wg_put_format(sink, "A %s%s", port && port[node] && people > 0 ? "harbour " : "",
                  people > 0 ? words[class] : "ruin, once of the");
    if (people > 0)
        wg_put_count(book, people);
    wg_put_char(sink, ' ');
    wg_put_mention(book, WG_TOPIC_PEOPLE, book->culture[node]);
    wg_put_text(sink, book->realm[node] ? ", in " : people > 0 ? ", under no ruler" : "");
    if (book->realm[node])
        wg_put_mention(book, WG_TOPIC_REALM, book->realm[node]);
    wg_put_char(sink, '.');
    if (sieges > 2)
        wg_put_format(sink, " It has been besieged %u times", sieges);
    else if (sieges)
        wg_put_format(sink, " It has been besieged %s", sieges == 1 ? "once" : "twice");
    if (sieges && walls)
        wg_put_format(sink, ", and was walled in %u", walls);
    wg_put_text(sink, sieges ? "." : "");
}

static void put_names(wg_book *book, const stories *all, uint32_t node)
{
    const wg_toponym_rows *names = &book->toponyms;
    for (uint32_t at = all->toponyms.first[node], end = all->toponyms.first[node + 1]; at < end;
         at++) {
        uint32_t row = all->toponyms.row[at];
        bool meant = names->meaning[row] != 0;
        if (at + 1 < end) {
            wg_put_format(book->sink, " Until %u it was ", names->year[all->toponyms.row[at + 1]]);
            wg_put_prose(book, wg_text(book->world, names->name[row]));
            wg_put_text(book->sink, meant ? ", “" : ".");
        } else if ((meant = meant && names->name[row] == book->name[node])) {
            wg_put_text(book->sink, " Its name means “");
        }
        if (meant) {
            wg_put_sentence(book, wg_text(book->world, names->meaning[row]),
                            book->network.id[node]);
            wg_put_text(book->sink, "”.");
        }
    }
}

static void put_ways(wg_book *book, uint32_t node, bool by_sea)
{
    const wg_adjacency *links = &book->links;
    wg_str sea = wg_find_text(book->world, WG_KIND_SEA);
    size_t count = 0, shown = 0;
    for (uint32_t at = links->first[node]; at < links->first[node + 1]; at++)
        count += (book->network.kind[links->link[at]] == sea) == by_sea;
    for (uint32_t at = links->first[node]; at < links->first[node + 1]; at++) {
        if ((book->network.kind[links->link[at]] == sea) != by_sea)
            continue;
        wg_put_text(book->sink, shown       ? wg_list_joint(shown, count)
                                : by_sea    ? " Ships sail to "
                                : count > 1 ? " Roads lead to "
                                            : " A road leads to ");
        wg_put_mention(book, WG_TOPIC_PLACE, book->network.id[links->node[at]]);
        wg_put_text(book->sink, ++shown == count ? "." : "");
    }
}

static void put_transfer(wg_book *book, uint32_t row, uint32_t event)
{
    uint32_t realm = book->transfers.realm[row];
    wg_put_format(book->sink, "- **%u** %s", book->events.year[event],
                  realm ? "It passes to " : "It is left without a ruler");
    if (realm)
        wg_put_mention(book, WG_TOPIC_REALM, realm);
    wg_put_text(book->sink, ", along with ");
    wg_put_mention(book, WG_TOPIC_PLACE, book->events.node[event]);
    wg_put_text(book->sink, ".\n");
}

/* Its own events, and among them the times that it changed hands in another place's. */
static void put_story(wg_book *book, const stories *all, uint32_t node)
{
    uint32_t own = all->events.first[node], moved = all->transfers.first[node];
    uint32_t own_end = all->events.first[node + 1], moved_end = all->transfers.first[node + 1];
    wg_put_text(book->sink, own < own_end || moved < moved_end ? "\n" : "");
    while (own < own_end || moved < moved_end) {
        uint32_t event = own < own_end ? all->events.row[own] : WG_NONE;
        uint32_t cause =
            moved < moved_end
                ? wg_id_row(&all->event_index, book->transfers.event[all->transfers.row[moved]])
                : WG_NONE;
        if (moved < moved_end && (cause <= event || cause == WG_NONE)) {
            if (cause < event)
                put_transfer(book, all->transfers.row[moved], cause);
            moved++;
            continue;
        }
        wg_put_event(book, event, book->network.id[node]);
        own++;
    }
}

/* By their first 24 bytes, in either case: a stable sort on each eight, from the last. */
static uint32_t *sort_by_name(const wg_book *book)
{
    enum { BYTES = 8, PASSES = 3 };
    size_t count = book->network.node_count;
    uint32_t *order = WG_NEW(book->context, uint32_t, count);
    uint64_t *keys = WG_NEW(book->context, uint64_t, count);
    for (uint32_t node = 0; order && node < count; node++)
        order[node] = node;
    for (int pass = PASSES; !wg_failed(book->context) && pass > 0; pass--) {
        for (size_t index = 0; index < count; index++) {
            const char *name = wg_text(book->world, book->name[order[index]]);
            for (int at = 0; at < pass * BYTES; at++, name += *name != '\0')
                keys[index] = keys[index] << BYTES | (unsigned char)wg_lower(*name);
        }
        wg_sort(book->context, keys, order, count);
    }
    return wg_failed(book->context) ? NULL : order;
}

bool wg_put_places(wg_book *book)
{
    stories all = {.class = WG_NEW(book->context, uint8_t, book->network.node_count)};
    const uint32_t *order = sort_by_name(book);
    if (!order || !group_by_node(book, book->events.node, book->events.count, &all.events) ||
        !group_by_node(book, book->transfers.node, book->transfers.count, &all.transfers) ||
        !group_by_node(book, book->toponyms.node, book->toponyms.count, &all.toponyms) ||
        !wg_id_index_build(book->context, wg_table_find(book->world, "event"), &all.event_index))
        return false;
    for (size_t place = 0; place < book->network.node_count; place++)
        all.class[book->by_size[place]] =
            (uint8_t)wg_town_class_of(place, book->network.node_count);
    wg_put_text(book->sink, "\n## Places\n");
    for (size_t index = 0;
         index < book->network.node_count && wg_progress(book->context, NULL, 0, 0); index++) {
        uint32_t node = order[index];
        wg_put_text(book->sink, "\n### ");
        wg_put_anchor(book, WG_TOPIC_PLACE, book->network.id[node]);
        wg_put_prose(book, wg_text(book->world, book->name[node]));
        wg_put_text(book->sink, "\n\n");
        put_standing(book, node, all.class[node]);
        put_names(book, &all, node);
        put_ways(book, node, false);
        put_ways(book, node, true);
        wg_put_char(book->sink, '\n');
        put_story(book, &all, node);
    }
    return !wg_failed(book->context);
}
