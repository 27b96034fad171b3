#include "exchange/markdown/book.h"

#include "world/definition.h"

static bool open_book(wg_book *book)
{
    wg_context *context = book->context;
    const wg_world *world = book->world;
    const wg_network *network = &book->network;
    return wg_network_open(context, world, &book->network) &&
           (book->name = wg_cells_need(context, network->nodes, "name", WG_STR)) &&
           (book->realm = wg_cells_need(context, network->nodes, "realm", WG_U32)) &&
           (book->culture = wg_cells_need(context, network->nodes, "culture", WG_U32)) &&
           wg_adjacency_build(context, network->node_count, network->a, network->b,
                              network->link_count, &book->links) &&
           WG_READ_ROWS(context, world, "realm", REALM, &book->realms) &&
           WG_READ_ROWS(context, world, "fallen", FALLEN, &book->fallen) &&
           WG_READ_ROWS(context, world, "culture", CULTURE, &book->cultures) &&
           WG_READ_ROWS(context, world, "word", WORD, &book->words) &&
           WG_READ_ROWS(context, world, "feature", FEATURE, &book->features) &&
           WG_READ_ROWS(context, world, "event", EVENT, &book->events) &&
           WG_READ_ROWS(context, world, "transfer", TRANSFER, &book->transfers) &&
           WG_READ_ROWS(context, world, "toponym", TOPONYM, &book->toponyms) &&
           (book->by_size = wg_nodes_by_people(context, network->nodes)) && wg_index_names(book) &&
           wg_follow_fortunes(book);
}

static void put_opening(wg_book *book)
{
    const char *year = wg_get(book->world, "promise.history");
    wg_put_text(book->sink, "# The world of seed ");
    wg_put_prose(book, book->world->seed);
    if (year) {
        wg_put_text(book->sink, ", in the year ");
        wg_put_prose(book, year);
    }
    wg_put_format(book->sink, "\n\n- [Realms](#realms): %zu\n", book->realms.count);
    if (book->fallen.count)
        wg_put_format(book->sink, "- [Realms that are gone](#realms-that-are-gone): %zu\n",
                      book->fallen.count);
    wg_put_format(
        book->sink,
        "- [Peoples](#peoples): %zu\n"
        "- [Lands and waters](#lands-and-waters): %zu\n- [Chronicle](#chronicle): %zu events\n"
        "- [Places](#places): %zu\n",
        book->cultures.count, book->features.count, book->events.count, book->network.node_count);
}

static bool write_world(wg_sink *sink, const wg_world *world, const void *params,
                        const wg_output *output)
{
    (void)params;
    (void)output;
    wg_book book = {sink->context, sink, world};
    if (!open_book(&book))
        return false;
    put_opening(&book);
    if (!wg_put_realms(&book) || !wg_put_peoples(&book))
        return false;
    wg_put_lands(&book);
    wg_put_chronicle(&book);
    return wg_put_places(&book);
}

const wg_export wg_markdown_export = {{"export markdown", "a gazetteer and chronicle, with links",
                                       "wgen-nodes -s 7 | wgen-prune | wgen-connect | wgen-realms "
                                       "| wgen-export markdown -o world.md"},
                                      .extensions = WG_WORDS("md", "markdown"),
                                      .suits = wg_has_realms,
                                      .needs = "a world with realms; run wgen-realms first",
                                      .write = write_world};
