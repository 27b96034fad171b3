/* The entries for peoples and the land. */
#include "exchange/markdown/book.h"

#include <string.h>

enum { GLOSSED_WORDS = 14, GIVEN_NAMES = 6 };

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
        wg_put_text_of(book, words->word[row]);
        if (given_names)
            continue;
        wg_put_text(book->sink, " (");
        wg_put_text_of(book, words->meaning[row]);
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
        wg_put_text_of(book, cultures->name[row]);
        wg_put_text(sink,
                    cultures->parent[row] ? "\n\nThey parted from the " : "\n\nThey spread from ");
        if (cultures->parent[row]) {
            wg_put_mention(book, WG_TOPIC_PEOPLE, cultures->parent[row]);
            wg_put_text(sink, " at ");
        }
        wg_put_mention(book, WG_TOPIC_PLACE, cultures->hearth[row]);
        wg_put_text(sink, ", and number ");
        wg_put_size(book, cultures->places[row], cultures->people[row]);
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
        wg_put_text_of(book, features->name[row]);
        wg_put_text(sink, " (");
        wg_put_text_of(book, features->kind[row]);
        if (measured) {
            wg_put_text(sink, ", ");
            wg_put_count(book, wg_fix_to_double(features->size[row]));
            wg_put_text(sink, " km");
        }
        wg_put_text(sink, "): “");
        wg_put_text_of(book, features->meaning[row]);
        wg_put_text(sink, "” to the ");
        wg_put_mention(book, WG_TOPIC_PEOPLE, features->culture[row]);
        wg_put_text(sink, ".\n");
    }
}
