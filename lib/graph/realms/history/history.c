#include "graph/realms/history/history.h"

#define GROWTH 0.22f /* the share of the way that a town grows in a decade */

enum { SETTLING_ROUNDS = 3 };

static void pass_year(wg_history *history, uint32_t id)
{
    static void (*const passes[])(wg_history *, uint32_t) = {wg_settle_war, wg_succeed,
                                                             wg_stir_unrest, wg_seek_gains};
    if ((history->year + id) % WG_DECADE == 0 && !history->realms[id].ended)
        wg_temper_realm(history, id);
    for (size_t pass = 0; pass < WG_COUNT(passes); pass++)
        if (!history->realms[id].ended && !wg_failed(history->context))
            passes[pass](history, id);
}

static void forget_ended(wg_history *history)
{
    wg_town_list *living = &history->living;
    size_t kept = 0;
    for (size_t index = 0; index < living->count; index++)
        if (!history->realms[living->items[index]].ended)
            living->items[kept++] = living->items[index];
    living->count = kept;
}

bool wg_run_history(wg_history *history, uint32_t years)
{
    wg_context *context = history->context;
    for (int round = 0; round < SETTLING_ROUNDS; round++)
        if (!wg_grow_towns(history, 1))
            return false;
    while (history->year < years && wg_progress(context, "history", history->year, years)) {
        history->year++;
        for (size_t index = 0, count = history->living.count;
             index < count && wg_keep_going(context, index); index++)
            pass_year(history, history->living.items[index]);
        wg_found_realms(history);
        wg_bring_disasters(history);
        if (history->year % WG_DECADE == 0 && !wg_failed(context) && wg_grow_towns(history, GROWTH))
            wg_change_tongues(history);
        wg_keep_count(history);
        forget_ended(history);
        if (wg_failed(context))
            return false;
    }
    return !wg_failed(context);
}
