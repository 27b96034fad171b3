/* The events in order, by centuries. */
#include "exchange/markdown/book.h"

void wg_put_event(wg_book *book, size_t row, uint32_t own)
{
    wg_put_format(book->sink, "- **%u** ", book->events.year[row]);
    wg_put_sentence(book, wg_text(book->world, book->events.text[row]), own);
    wg_put_char(book->sink, '\n');
}

static void open_century(wg_book *book, const wg_balance *balance)
{
    wg_sink *sink = book->sink;
    size_t named = WG_MIN(balance->realms, WG_GREAT_POWERS);
    wg_put_format(sink, "\n### From the year %u\n\n", WG_MAX(balance->century * WG_CENTURY, 1));
    if (balance->realms > named)
        wg_put_format(sink, "The greatest of %u realms are ", balance->realms);
    else if (named)
        wg_put_text(sink, named > 1 ? "The realms are " : "The only realm is ");
    for (size_t index = 0; index < named; index++) {
        uint32_t places = balance->places[index];
        wg_put_text(sink, wg_list_joint(index, named));
        wg_put_mention(book, WG_TOPIC_REALM, balance->id[index]);
        wg_put_format(sink, " (%u%s)", places, index ? "" : places > 1 ? " places" : " place");
    }
    wg_put_text(sink, named ? ".\n\n" : "");
}

void wg_put_chronicle(wg_book *book)
{
    const wg_event_rows *events = &book->events;
    size_t centuries = 0;
    wg_put_text(book->sink, "\n## Chronicle\n");
    for (size_t row = 0; row < events->count && wg_progress(book->context, NULL, 0, 0); row++) {
        if (centuries < book->balances.count &&
            events->year[row] / WG_CENTURY == book->balances.items[centuries].century)
            open_century(book, &book->balances.items[centuries++]);
        wg_put_event(book, row, WG_NONE);
    }
}
