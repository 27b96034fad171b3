/* The entries for realms, peoples and the land. */
#include "exchange/markdown/book.h"

#include "base/sort.h"

#include <string.h>

enum { GLOSSED_WORDS = 14, GIVEN_NAMES = 6 };

static void put_text_of(wg_book *book, wg_str text)
{
    wg_put_prose(book, wg_text(book->world, text));
}

static void put_size(wg_book *book, uint32_t places, uint32_t people)
{
    wg_put_count(book, people);
    wg_put_format(book->sink, " people in %u place%s", places, places == 1 ? "" : "s");
}

static void put_realm(wg_book *book, size_t row, const wg_grouping *towns)
{
    const wg_realm_rows *realms = &book->realms;
    wg_sink *sink = book->sink;
    wg_put_text(sink, "\n### ");
    wg_put_anchor(book, WG_TOPIC_REALM, realms->id[row]);
    put_text_of(book, realms->name[row]);
    wg_put_text(sink, "\n\n");
    put_text_of(book, realms->title[row]);
    wg_put_text(sink, " of the ");
    wg_put_mention(book, WG_TOPIC_PEOPLE, realms->culture[row]);
    wg_put_format(sink, ", founded in %u, and ruled from ", realms->founded[row]);
    wg_put_mention(book, WG_TOPIC_PLACE, realms->capital[row]);
    wg_put_text(sink, " by ");
    put_text_of(book, realms->ruler[row]);
    wg_put_text(sink, ". It has ");
    put_size(book, realms->places[row], realms->people[row]);
    size_t first = towns->first[row], count = towns->first[row + 1] - first;
    for (size_t index = 0; count > 1 && index < count; index++) {
        wg_put_text(sink, index ? wg_list_joint(index, count) : ": ");
        wg_put_mention(book, WG_TOPIC_PLACE, book->network.id[towns->row[first + index]]);
    }
    wg_put_text(sink, ".\n");
}

static void put_fallen(wg_book *book)
{
    const wg_fallen_rows *fallen = &book->fallen;
    wg_put_text(book->sink, fallen->count ? "\n### Realms that are gone\n\n" : "");
    for (size_t row = 0; row < fallen->count && wg_keep_going(book->context, row); row++) {
        wg_put_text(book->sink, "- ");
        wg_put_anchor(book, WG_TOPIC_REALM, fallen->id[row]);
        put_text_of(book, fallen->name[row]);
        wg_put_format(book->sink, ", %u to %u: a realm of the ", fallen->founded[row],
                      fallen->ended[row]);
        wg_put_mention(book, WG_TOPIC_PEOPLE, fallen->culture[row]);
        wg_put_text(book->sink, ", last ruled from ");
        wg_put_mention(book, WG_TOPIC_PLACE, fallen->capital[row]);
        wg_put_text(book->sink, ".\n");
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
    wg_grouping towns;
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
        !wg_group_rows(context, realm, book->by_size, nodes, count, &towns))
        return false;
    wg_put_text(book->sink, "\n## Realms\n");
    for (size_t at = 0; at < count && wg_progress(context, NULL, 0, 0); at++)
        put_realm(book, order[at], &towns);
    put_fallen(book);
    return !wg_failed(context);
}

static void put_words(wg_book *book, const uint32_t *rows, size_t count, bool given_names)
{
    const wg_word_rows *words = &book->words;
    size_t shown = 0;
    for (size_t index = 0; index < count && shown < (given_names ? GIVEN_NAMES : GLOSSED_WORDS);
         index++) {
        /* Men's names come first and women's last, so take from either end in turn. */
        uint32_t row = rows[given_names && shown % 2 ? count - 1 - shown / 2 : index];
        if ((strcmp(wg_text(book->world, words->meaning[row]), WG_GIVEN_NAME) == 0) != given_names)
            continue;
        wg_put_text(book->sink, shown++ ? ", " : given_names ? "\nGiven names: " : "\nWords: ");
        put_text_of(book, words->word[row]);
        if (given_names)
            continue;
        wg_put_text(book->sink, " (");
        put_text_of(book, words->meaning[row]);
        wg_put_char(book->sink, ')');
    }
    wg_put_text(book->sink, shown ? ".\n" : "");
}

bool wg_put_peoples(wg_book *book)
{
    const wg_culture_rows *cultures = &book->cultures;
    wg_sink *sink = book->sink;
    wg_grouping words;
    if (!wg_group_rows(book->context, book->words.culture, NULL, book->words.count,
                       cultures->count + 1, &words))
        return false;
    wg_put_text(sink, "\n## Peoples\n");
    for (size_t row = 0; row < cultures->count && wg_keep_going(book->context, row); row++) {
        uint32_t id = cultures->id[row];
        wg_put_text(sink, "\n### ");
        wg_put_anchor(book, WG_TOPIC_PEOPLE, id);
        put_text_of(book, cultures->name[row]);
        wg_put_text(sink,
                    cultures->parent[row] ? "\n\nThey parted from the " : "\n\nThey spread from ");
        if (cultures->parent[row]) {
            wg_put_mention(book, WG_TOPIC_PEOPLE, cultures->parent[row]);
            wg_put_text(sink, " at ");
        }
        wg_put_mention(book, WG_TOPIC_PLACE, cultures->hearth[row]);
        wg_put_text(sink, ", and number ");
        put_size(book, cultures->places[row], cultures->people[row]);
        wg_put_text(sink, ".\n");
        for (int given = 0; given < 2 && id <= cultures->count; given++)
            put_words(book, words.row + words.first[id], words.first[id + 1] - words.first[id],
                      given);
    }
    return !wg_failed(book->context);
}

void wg_put_lands(wg_book *book)
{
    const wg_feature_rows *features = &book->features;
    wg_sink *sink = book->sink;
    bool measured = book->world->space.kind != WG_PLANE;
    wg_put_text(sink, "\n## Lands and waters\n\n");
    for (size_t row = 0; row < features->count; row++) {
        wg_put_text(sink, "- ");
        wg_put_anchor(book, WG_TOPIC_LAND, features->id[row]);
        put_text_of(book, features->name[row]);
        wg_put_text(sink, " (");
        put_text_of(book, features->kind[row]);
        if (measured) {
            wg_put_text(sink, ", ");
            wg_put_count(book, wg_fix_to_double(features->size[row]));
            wg_put_text(sink, " km");
        }
        wg_put_text(sink, "): “");
        put_text_of(book, features->meaning[row]);
        wg_put_text(sink, "” to the ");
        wg_put_mention(book, WG_TOPIC_PEOPLE, features->culture[row]);
        wg_put_text(sink, ".\n");
    }
}
