/* Towns as central places (Christaller 1933; Beckmann 1958). Each sells its surplus along a link
 * to a better market, if it has one beside it. Markets do the same among themselves, and so on up:
 * so each tier has a few times fewer towns, each a few times larger, which is Zipf's law. A town
 * draws trade by its harbour, its river, its roads, its court, and the people that it has. */
#include "graph/realms/history/history.h"

#define VILLAGE 170.0f /* people, on the usual province's food alone */
#define PASSED_ON 0.8f /* the share of its trade that reaches the next market */
#define FOREIGN 0.6f   /* how a market in another realm draws, beside one at home */
#define BOOM 1.15f     /* times the people of the greatest town, to be known as greater */

enum { TIERS = 5 };

typedef struct market {
    float draw, trade, offer;
    uint32_t head;  /* the town whose market it has joined so far */
    uint32_t buyer; /* in this tier, or WG_NONE */
} market;

static market open_market(const wg_history *history, uint32_t town)
{
    const wg_province *province = &history->provinces->at[town];
    const wg_town_state *state = &history->towns[town];
    const wg_realm_state *realm = &history->realms[state->realm];
    float links = 0, harvest = sqrtf(sqrtf(province->food));
    WG_EACH_APPROACH (way, history->provinces, town)
        links += way->by & WG_BY_LINK && !history->towns[way->to].ruined ? 1 : 0;
    float site = (1 + 0.35f * province->port + 0.35f * province->on_river) * (1 + 0.3f * links);
    float court = state->realm && realm->capital == town ? sqrtf(1 + (float)realm->towns.count) : 1;
    float fame = sqrtf(sqrtf(1 + state->people / VILLAGE));
    return (market){harvest * site * court * fame, harvest * sqrtf(site / 2), .head = town};
}

static void choose_buyers(const wg_history *history, market *markets)
{
    const wg_town_state *towns = history->towns;
    for (uint32_t town = 0; town < history->provinces->count; town++) {
        markets[town].buyer = WG_NONE;
        markets[town].offer = 0;
    }
    for (uint32_t town = 0; town < history->provinces->count; town++)
        WG_EACH_APPROACH (way, history->provinces, town) {
            uint32_t head = markets[town].head, buyer = markets[way->to].head;
            if (!(way->by & WG_BY_LINK) || towns[town].ruined || towns[way->to].ruined ||
                markets[buyer].draw <= markets[head].draw)
                continue;
            float offer =
                markets[buyer].draw * (towns[buyer].realm == towns[head].realm ? 1 : FOREIGN);
            if (offer > markets[head].offer) {
                markets[head].offer = offer;
                markets[head].buyer = buyer;
            }
        }
}

/* `order` is of rising draw, so goods pass up it and heads down. */
static void pass_goods(market *markets, const uint32_t *order, uint32_t count)
{
    for (uint32_t index = 0; index < count; index++) {
        const market *own = &markets[order[index]];
        if (own->buyer != WG_NONE)
            markets[own->buyer].trade += PASSED_ON * own->trade;
    }
    for (uint32_t index = count; index-- > 0;) {
        market *own = &markets[order[index]];
        own->head = markets[own->buyer != WG_NONE ? own->buyer : own->head].head;
    }
}

static void note_greatest(wg_history *history)
{
    wg_town_state *towns = history->towns;
    uint32_t greatest = 0, old = history->greatest;
    for (uint32_t town = 1; town < history->provinces->count; town++)
        greatest = towns[town].people > towns[greatest].people ? town : greatest;
    if (history->year > 0 && towns[greatest].people <= BOOM * towns[old].people)
        return;
    history->greatest = greatest;
    if (history->year == 0)
        return;
    wg_slots slots = wg_usual_slots(history, towns[greatest].realm, 0, greatest);
    slots.old = wg_town_called(history, old);
    slots.again = WG_SO(towns[greatest].boomed);
    slots.seat = WG_SO(slots.realm && !slots.capital);
    towns[greatest].boomed = towns[old].boomed = true;
    wg_tell(history, WG_EVENT_BOOM, "boom", &slots);
}

bool wg_grow_towns(wg_history *history, float share)
{
    wg_context *context = history->context;
    uint32_t count = history->provinces->count, *order = WG_NEW(context, uint32_t, count);
    market *markets = WG_NEW(context, market, count);
    uint64_t *keys = WG_NEW(context, uint64_t, count);
    if (!order || !markets || !keys)
        return false;
    for (uint32_t town = 0; town < count; town++) {
        markets[town] = open_market(history, town);
        keys[town] = wg_float_key(markets[town].draw);
        order[town] = town;
    }
    if (!wg_sort(context, keys, order, count))
        return false;
    for (int tier = 0; tier < TIERS && wg_progress(context, NULL, 0, 0); tier++) {
        choose_buyers(history, markets);
        pass_goods(markets, order, count);
    }
    for (uint32_t town = 0; town < count; town++) {
        wg_town_state *state = &history->towns[town];
        if (!state->ruined)
            state->people += share * (VILLAGE * markets[town].trade - state->people);
    }
    wg_release(context, order);
    wg_release(context, markets);
    wg_release(context, keys);
    note_greatest(history);
    return !wg_failed(context);
}
