/* Growth and war, after Turchin, Currie, Turner and Gavrilets (2013). A realm's power is its land
 * and people times its cohesion, and fades with the march from its capital. Rivers, heights and
 * walls help the defender, so that is where borders come to rest. */
#include "graph/realms/history/history.h"

#define AMBITION 5.0 /* percent in a year that a ruler of usual skill looks abroad */
#define GOOD_ODDS 1.15f
#define GUARD_DEFENCE 2.5f
#define ROUT 4.0f        /* the margin at which a realm that loses its capital falls */
#define COUNTER 0.5f     /* and that below which the attacker loses ground */
#define SACK_CHANCE 22   /* percent, where the people are strangers */
#define SURVIVORS 0.55f  /* of a sack */
#define WALLED_TOWN 500  /* people; a smaller town needs a second siege to build walls */
#define VILLAGERS 300.0f /* people who make a town worth as much as its land */

enum { LONGEST_WAR = 7, TRUCE = 22, GRUDGE = 90 /* years */, MOST_SETTLED = 10, MOST_TAKEN = 14 };

typedef struct campaign {
    uint32_t from, prize; /* towns */
    const wg_approach *way;
    float odds, appeal;
} campaign;

/* What it can bring to bear at that march from its capital. */
static float power_at(const wg_history *history, const wg_realm_state *realm, float remote)
{
    float fading = 1 + remote / history->reach;
    return realm->strength * realm->cohesion * realm->ruler.skill / (fading * fading * fading);
}

static float odds_of(const wg_history *history, uint32_t from, const wg_approach *way)
{
    const wg_town_state *home = &history->towns[from], *prize = &history->towns[way->to];
    wg_land_cover cover = history->provinces->at[way->to].cover;
    float attack = power_at(history, &history->realms[home->realm], home->remote + way->length);
    if (!prize->realm)
        return attack / (0.04f * (1 + GUARD_DEFENCE * way->guard));
    float ground = 1 + GUARD_DEFENCE * way->guard * way->guard + (prize->walls ? 0.3f : 0) +
                   (cover == WG_COVER_MOUNTAINS || cover == WG_COVER_MARSH ? 0.5f : 0);
    return attack / (ground * power_at(history, &history->realms[prize->realm], prize->remote));
}

static bool was_ours(const wg_history *history, uint32_t realm, uint32_t town)
{
    return history->towns[town].lost_by == realm &&
           history->year - history->towns[town].lost < GRUDGE;
}

/* A town that the realm half surrounds already is worth more, which keeps realms compact. */
static float worth_of(const wg_history *history, uint32_t id, uint32_t town)
{
    const wg_town_state *prize = &history->towns[town];
    float worth = sqrtf(history->provinces->at[town].food + prize->people / VILLAGERS), sides = 0;
    WG_EACH_APPROACH (way, history->provinces, town)
        sides += history->towns[way->to].realm == id ? 1.1f - way->guard : 0;
    return worth * sides * (was_ours(history, id, town) ? 1.5f : 1) *
           (prize->culture == history->realms[id].culture ? 1.6f : 1) *
           (prize->realm ? 1.0f : 5.0f);
}

/* The best of those against `foe`, or for WG_NONE against anyone who is not at war. */
static campaign best_campaign(const wg_history *history, uint32_t id, uint32_t foe)
{
    const wg_realm_state *realm = &history->realms[id];
    campaign best = {0};
    for (size_t index = 0; index < realm->towns.count; index++)
        WG_EACH_APPROACH (way, history->provinces, realm->towns.items[index]) {
            const wg_town_state *prize = &history->towns[way->to];
            const wg_realm_state *owner = &history->realms[prize->realm];
            bool spared = prize->realm && (owner->war.foe || history->year < realm->truce ||
                                           history->year < owner->founded + WG_DECADE);
            if (!(way->by & WG_BY_ARMY) || prize->realm == id || prize->ruined ||
                (foe == WG_NONE ? spared : prize->realm != foe))
                continue;
            campaign next = {realm->towns.items[index], way->to, way};
            next.odds = odds_of(history, next.from, way);
            next.appeal = worth_of(history, id, way->to) * WG_MIN(next.odds, 2 * GOOD_ODDS);
            if ((foe != WG_NONE || next.odds >= GOOD_ODDS) && next.appeal > best.appeal)
                best = next;
        }
    return best;
}

/* NULL for fewer than two. */
static const char *years_since(wg_history *history, uint32_t year)
{
    return history->year - year > 1 ? wg_spell_number(history, history->year - year) : NULL;
}

static wg_slots campaign_slots(wg_history *history, uint32_t id, uint32_t foe, campaign plan)
{
    const wg_realm_state *realm = &history->realms[id], *owner = &history->realms[foe];
    wg_slots slots = wg_usual_slots(history, id, foe, plan.prize);
    slots.oversea = WG_SO(!(plan.way->by & WG_BY_LAND));
    slots.guarded = WG_SO(plan.way->guard > 0.5f && !slots.oversea);
    slots.kin = WG_SO(history->towns[plan.prize].culture == realm->culture);
    slots.seat = WG_SO(foe && owner->capital == plan.prize);
    return slots;
}

static void take_in_free_towns(wg_history *history, uint32_t id, campaign first, wg_random *random)
{
    size_t most = (size_t)wg_random_between(random, 1, MOST_SETTLED);
    wg_town_list taken = {0};
    for (campaign plan = first; taken.count < most && plan.way && plan.odds >= GOOD_ODDS &&
                                WG_PUSH(history->context, taken, plan.prize);
         plan = best_campaign(history, id, 0)) {
        wg_give_town(history, plan.prize, id);
        history->towns[plan.prize].remote = history->towns[plan.from].remote + plan.way->length;
    }
    wg_slots slots = campaign_slots(history, id, 0, first);
    slots.towns = wg_list_towns(history, &taken, first.prize);
    wg_tell(history, WG_EVENT_GROWTH, "growth", &slots);
    wg_release(history->context, taken.items);
    wg_measure_realm(history, id);
}

static const char *cause_of(const wg_history *history, uint32_t id, campaign plan)
{
    const wg_town_state *prize = &history->towns[plan.prize];
    const wg_realm_state *realm = &history->realms[id], *owner = &history->realms[prize->realm];
    if (was_ours(history, id, plan.prize))
        return owner->founded == prize->lost ? "war-rebels" : "war-revenge";
    if (prize->culture == realm->culture && owner->culture != realm->culture)
        return "war-kin";
    if (history->year <= owner->ruler.crowned + 2 && owner->ruler.skill < realm->ruler.skill)
        return "war-heir";
    if (prize->people > 5 * VILLAGERS)
        return "war-trade";
    return "war-land";
}

static void declare_war(wg_history *history, uint32_t id, campaign plan, wg_random *random)
{
    uint32_t foe = history->towns[plan.prize].realm;
    wg_realm_state *realm = &history->realms[id];
    uint32_t ends = history->year + (uint32_t)wg_random_between(random, 1, LONGEST_WAR);
    realm->war = (wg_war){foe, plan.prize, history->year, ends, true};
    history->realms[foe].war = (wg_war){id};
    realm->rivalries = realm->rival == foe ? realm->rivalries + 1 : 1;
    realm->rival = foe;
    wg_slots slots = campaign_slots(history, id, foe, plan);
    slots.again = WG_SO(realm->rivalries > 1);
    slots.years = years_since(history, history->towns[plan.prize].lost);
    wg_tell(history, WG_EVENT_WAR, cause_of(history, id, plan), &slots);
}

void wg_seek_gains(wg_history *history, uint32_t id)
{
    const wg_realm_state *realm = &history->realms[id];
    wg_random random = wg_year_luck(history, WG_FOR_POLICY, realm->luck);
    float drive = realm->ruler.skill * realm->ruler.skill;
    if (realm->war.foe || !wg_random_chance(&random, AMBITION * drive))
        return;
    campaign plan = best_campaign(history, id, WG_NONE);
    if (plan.way && history->towns[plan.prize].realm)
        declare_war(history, id, plan, &random);
    else if (plan.way)
        take_in_free_towns(history, id, plan, &random);
}

static void besiege(wg_history *history, uint32_t town)
{
    wg_town_state *state = &history->towns[town];
    state->sieges++;
    if (!state->walls && (state->sieges > 2 || state->people > WALLED_TOWN))
        state->walls = history->year;
}

/* The army goes on from the prize for as long as its margin lasts. */
static void overrun(wg_history *history, uint32_t id, uint32_t foe, uint32_t prize, float margin,
                    wg_town_list *taken)
{
    uint32_t capital = history->realms[foe].capital;
    float stamina = 0.32f * history->reach * sqrtf(WG_MIN(margin, 9.0f));
    size_t count = 0;
    bool beheaded = false;
    wg_march_from(history, prize, foe, GUARD_DEFENCE, taken);
    while (count < taken->count && count < MOST_TAKEN &&
           history->march[taken->items[count]] <= stamina)
        beheaded |= taken->items[count++] == capital;
    if (!beheaded || (margin < ROUT && taken->count > count + 1) || taken->count > 2 * MOST_TAKEN)
        taken->count = count;
    for (size_t index = 0; index < taken->count; index++)
        wg_give_town(history, taken->items[index], id);
}

static void conquer(wg_history *history, uint32_t id, uint32_t foe, campaign plan, float margin,
                    const char *part, uint32_t began)
{
    wg_realm_state *loser = &history->realms[foe];
    wg_town_state *prize = &history->towns[plan.prize];
    wg_town_list *held = &history->realms[id].towns, taken = {0};
    wg_random random = wg_town_luck(history, WG_FOR_BATTLE, plan.prize);
    uint32_t capital = loser->capital;
    size_t before = held->count;
    wg_slots slots = campaign_slots(history, id, foe, plan);
    bool sacked =
        wg_is_frail(history, plan.prize) || (!slots.kin && wg_random_chance(&random, SACK_CHANCE));
    slots.sacked = WG_SO(sacked);
    slots.again = WG_SO(was_ours(history, id, plan.prize));
    slots.years = years_since(history, began);
    prize->people *= sacked ? SURVIVORS : 1;
    besiege(history, plan.prize);
    overrun(history, id, foe, plan.prize, margin, &taken);
    wg_yield_remnants(history, foe, id);
    wg_release(history->context, taken.items);
    slots.towns = wg_list_towns(
        history, &(wg_town_list){held->items + before, held->count - before}, plan.prize);
    slots.count = wg_spell_number(history, history->year - loser->founded);
    slots.late = WG_SO(history->year - loser->founded > 2 * GRUDGE);
    wg_tell(history, loser->ended ? WG_EVENT_FALL : WG_EVENT_CONQUEST, loser->ended ? "fall" : part,
            &slots);
    wg_mend_realm(history, foe, capital);
    wg_measure_realm(history, id);
    if (sacked)
        wg_test_frailty(history, plan.prize, WG_SACK);
}

/* The way to the war's own prize, or if that has been lost meanwhile the best that there is. */
static campaign campaign_for(const wg_history *history, uint32_t id, wg_war war)
{
    campaign best = {0};
    if (history->towns[war.prize].realm == war.foe)
        WG_EACH_APPROACH (back, history->provinces, war.prize)
            WG_EACH_APPROACH (way, history->provinces, back->to) {
                if (way->to != war.prize || !(way->by & WG_BY_ARMY) ||
                    history->towns[back->to].realm != id)
                    continue;
                float odds = odds_of(history, back->to, way);
                if (odds > best.odds)
                    best = (campaign){back->to, war.prize, way, odds};
            }
    return best.way ? best : best_campaign(history, id, war.foe);
}

void wg_settle_war(wg_history *history, uint32_t id)
{
    wg_realm_state *realm = &history->realms[id];
    wg_war war = realm->war;
    if (!war.foe || !war.attacking || history->year < war.ends)
        return;
    wg_realm_state *foe = &history->realms[war.foe];
    wg_random random = wg_year_luck(history, WG_FOR_BATTLE, realm->luck);
    realm->war.foe = foe->war.foe = 0;
    realm->truce = history->year + (uint32_t)(TRUCE / (realm->ruler.skill * realm->ruler.skill));
    foe->truce = history->year + TRUCE;
    campaign plan = campaign_for(history, id, war);
    float fortune = (float)wg_random_real(&random, 0.55, 1.45),
          margin = plan.odds * fortune * fortune;
    if (plan.way && margin > 1) {
        conquer(history, id, war.foe, plan, margin, "conquest", war.began);
        return;
    }
    realm->truce += TRUCE;
    campaign counter = margin < COUNTER ? best_campaign(history, war.foe, id) : (campaign){0};
    if (counter.way && counter.odds > margin) {
        conquer(history, war.foe, id, counter, 1, "counter", war.began);
        return;
    }
    wg_slots slots = wg_usual_slots(history, war.foe, id, plan.way ? plan.prize : war.prize);
    if (plan.way) {
        slots.oversea = WG_SO(!(plan.way->by & WG_BY_LAND));
        besiege(history, plan.prize);
    }
    slots.years = years_since(history, war.began);
    wg_tell(history, WG_EVENT_DEFENCE, plan.way ? "defence" : "peace", &slots);
}
