/* Replays the events, to find each realm's height and chief foe, and each century's great powers.
 */
#include "exchange/markdown/book.h"

typedef struct replay {
    wg_book *book;
    uint32_t *holder; /* by node: a realm's mention from 1, or 0 */
    wg_map wars;      /* by a pair of realms */
    size_t transfer;  /* the next row */
} replay;

static bool strike_balance(wg_book *book, uint32_t century)
{
    wg_balance balance = {century};
    for (size_t mention = 0; mention < book->mentions.count; mention++) {
        uint32_t places = book->fortunes[mention].places, id = book->mentions.items[mention].id;
        size_t rank = WG_GREAT_POWERS;
        balance.realms += places > 0;
        while (rank > 0 && places > balance.places[rank - 1])
            rank--;
        if (rank == WG_GREAT_POWERS)
            continue;
        for (size_t lower = WG_GREAT_POWERS - 1; lower > rank; lower--) {
            balance.id[lower] = balance.id[lower - 1];
            balance.places[lower] = balance.places[lower - 1];
        }
        balance.id[rank] = id;
        balance.places[rank] = places;
    }
    return WG_PUSH(book->context, book->balances, balance) &&
           wg_progress(book->context, NULL, 0, 0);
}

static void move_places(replay *work, size_t event)
{
    wg_book *book = work->book;
    const wg_transfer_rows *moves = &book->transfers;
    for (; work->transfer < moves->count && moves->event[work->transfer] <= book->events.id[event];
         work->transfer++) {
        uint32_t node = wg_id_row(&book->network.index, moves->node[work->transfer]);
        if (node == WG_NONE)
            continue;
        uint32_t *holder = &work->holder[node];
        if (*holder)
            book->fortunes[*holder - 1].places--;
        *holder = wg_realm_mention(book, moves->realm[work->transfer]) + 1;
        wg_fortune *gainer = *holder ? &book->fortunes[*holder - 1] : NULL;
        if (gainer && ++gainer->places > gainer->most_places) {
            gainer->most_places = gainer->places;
            gainer->zenith = book->events.year[event];
        }
    }
}

static bool count_war(replay *work, size_t event)
{
    wg_book *book = work->book;
    const uint32_t ids[2] = {book->events.realm[event], book->events.other[event]};
    const uint32_t sides[2] = {wg_realm_mention(book, ids[0]), wg_realm_mention(book, ids[1])};
    if (sides[0] == WG_NONE || sides[1] == WG_NONE)
        return true;
    uint64_t pair = (uint64_t)WG_MIN(ids[0], ids[1]) << 32 | WG_MAX(ids[0], ids[1]);
    uint32_t before = wg_map_get(&work->wars, pair);
    uint32_t fought = before == WG_NONE ? 1 : before + 1;
    for (int side = 0; side < 2; side++) {
        wg_fortune *fortune = &book->fortunes[sides[side]];
        fortune->wars++;
        if (fought >= fortune->rival_wars) {
            fortune->rival = ids[!side];
            fortune->rival_wars = fought;
        }
    }
    return wg_map_put(book->context, &work->wars, pair, fought);
}

bool wg_follow_fortunes(wg_book *book)
{
    wg_context *context = book->context;
    replay work = {book, WG_NEW(context, uint32_t, book->network.node_count)};
    book->fortunes = WG_NEW(context, wg_fortune, book->mentions.count);
    if (!work.holder || !book->fortunes)
        return false;
    for (size_t event = 0; event < book->events.count; event++) {
        uint32_t century = book->events.year[event] / WG_CENTURY;
        size_t struck = book->balances.count;
        bool opens = struck == 0 || century > book->balances.items[struck - 1].century;
        if ((opens && !strike_balance(book, century)) || !wg_keep_going(context, event) ||
            (wg_kind_of_event(book, event) == WG_EVENT_WAR && !count_war(&work, event)))
            return false;
        move_places(&work, event);
    }
    return true;
}
