/* A realm's birth, its holdings, and what must follow when it loses some. */
#include "graph/realms/history/history.h"

#define FIRST_COHESION 0.55f
#define WOMEN 22          /* percent of rulers */
#define TOWNSFOLK 4000.0f /* count as much as the usual province's land */

enum { REMNANT = 3 /* towns */, HOUSE_NAMES = 4, SHORTEST_REIGN = 6, LONGEST_REIGN = 44 };

static const char *with_numeral(wg_context *context, const char *name, unsigned number)
{
    static const char *const units[] = {"", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX"};
    enum { HIGHEST = 39 };
    const char *text = number == 1 ? wg_copy_text(context, name)
                       : number > HIGHEST
                           ? wg_format_text(context, "%s %u", name, number)
                           : wg_format_text(context, "%s %.*s%s", name, (int)(number / 10), "XXX",
                                            units[number % 10]);
    return text ? text : "";
}

/* A house keeps to a few of its people's names. */
void wg_crown_ruler(wg_history *history, wg_realm_state *realm)
{
    enum { EACH_SEX = WG_GIVEN_NAMES / 2 };
    wg_random random = wg_year_luck(history, WG_FOR_RULER, realm->luck);
    wg_ruler *ruler = &realm->ruler;
    ruler->woman = wg_random_chance(&random, WOMEN);
    uint32_t name =
        (uint32_t)(realm->luck % EACH_SEX + wg_random_below(&random, HOUSE_NAMES)) % EACH_SEX;
    name += ruler->woman ? EACH_SEX : 0;
    realm->namesakes[name]++;
    ruler->name =
        with_numeral(history->context, wg_given_name(&history->speech, realm->culture, name).text,
                     realm->namesakes[name]);
    float gift = (float)wg_random_unit(&random);
    ruler->skill = 0.6f + 0.45f * gift + 0.75f * gift * gift * gift * gift;
    ruler->crowned = history->year;
    ruler->dies =
        history->year + (uint32_t)wg_random_between(&random, SHORTEST_REIGN, LONGEST_REIGN);
}

uint32_t wg_found_realm(wg_history *history, uint32_t capital)
{
    wg_context *context = history->context;
    uint32_t id = (uint32_t)history->realm_count;
    wg_random random = wg_town_luck(history, WG_FOR_FOUNDING, capital);
    if (wg_failed(context) ||
        (id == history->realm_capacity &&
         !wg_array_grow(context, (void *)&history->realms, &history->realm_capacity, id + 1,
                        sizeof *history->realms)) ||
        !WG_PUSH(context, history->living, id))
        return 0;
    wg_realm_state *realm = &history->realms[history->realm_count++];
    *realm = (wg_realm_state){wg_name_realm(history, capital),
                              wg_mix(wg_random_bits(&random)),
                              history->towns[capital].culture,
                              capital,
                              history->year,
                              .cohesion = FIRST_COHESION};
    history->standing++;
    history->towns[capital].seat_of = id;
    wg_crown_ruler(history, realm);
    wg_give_town(history, capital, id);
    return wg_failed(context) ? 0 : id;
}

static void take_town(wg_history *history, uint32_t town)
{
    wg_town_state *state = &history->towns[town];
    wg_realm_state *realm = &history->realms[state->realm];
    size_t index = 0;
    while (realm->towns.items[index] != town)
        index++;
    realm->towns.items[index] = realm->towns.items[--realm->towns.count];
    state->lost_by = state->realm;
    state->lost = history->year;
    if (realm->towns.count > 0)
        return;
    realm->ended = history->year;
    history->standing--;
    history->realms[realm->war.foe].war.foe = 0;
    realm->war.foe = 0;
}

void wg_give_town(wg_history *history, uint32_t town, uint32_t realm)
{
    wg_context *context = history->context;
    wg_town_state *state = &history->towns[town];
    if (state->realm == realm || wg_failed(context) ||
        (realm && !WG_PUSH(context, history->realms[realm].towns, town)))
        return;
    if (state->realm)
        take_town(history, town);
    state->realm = realm;
    state->since = history->year;
    state->risings = 0;
    const wg_provinces *provinces = history->provinces;
    for (uint32_t node = provinces->at[town].node; node != WG_NONE;
         node = provinces->next_node[node])
        wg_table_append(context, history->transfers, 3, (uint32_t)history->events->rows + 1,
                        history->network->id[node], realm);
}

void wg_march_from(wg_history *history, uint32_t town, uint32_t within, float caution,
                   wg_town_list *reached)
{
    uint32_t mark = wg_new_mark(history);
    wg_heap *front = &history->heap;
    reached->count = 0;
    history->towns[town].mark = mark;
    history->march[town] = 0;
    wg_heap_push(history->context, front, wg_float_key(0), town);
    while (front->count) {
        wg_heap_entry next = wg_heap_pop(front);
        if (next.key != wg_float_key(history->march[next.item]) ||
            !WG_PUSH(history->context, *reached, next.item))
            continue;
        WG_EACH_APPROACH (way, history->provinces, next.item) {
            wg_town_state *beyond = &history->towns[way->to];
            float march = history->march[next.item] + way->length + caution * way->guard;
            if (!(way->by & WG_BY_ARMY) || beyond->realm != within ||
                (beyond->mark == mark && march >= history->march[way->to]))
                continue;
            beyond->mark = mark;
            history->march[way->to] = march;
            wg_heap_push(history->context, front, wg_float_key(march), way->to);
        }
    }
}

/* The largest, but for preference one of its own people's. With `cut_off`, only
 * among those that are; WG_NONE if there is none. */
static uint32_t best_seat(const wg_history *history, const wg_realm_state *realm, bool cut_off)
{
    uint32_t best = WG_NONE;
    float most = -1;
    for (size_t index = 0; index < realm->towns.count; index++) {
        const wg_town_state *town = &history->towns[realm->towns.items[index]];
        float claim = town->people * (town->culture == realm->culture && !cut_off ? 4.0f : 1.0f);
        if (claim > most && (!cut_off || town->remote == INFINITY)) {
            most = claim;
            best = realm->towns.items[index];
        }
    }
    return best;
}

void wg_measure_realm(wg_history *history, uint32_t id)
{
    wg_realm_state *realm = &history->realms[id];
    wg_town_list reached = {0};
    if (realm->towns.count == 0)
        return;
    if (history->towns[realm->capital].realm != id)
        realm->capital = best_seat(history, realm, false);
    history->towns[realm->capital].seat_of = id;
    wg_march_from(history, realm->capital, id, 0, &reached);
    realm->strength = 0;
    for (size_t index = 0; index < realm->towns.count; index++) {
        uint32_t town = realm->towns.items[index];
        wg_town_state *state = &history->towns[town];
        state->remote = state->mark == history->marks ? history->march[town] : INFINITY;
        realm->strength += sqrtf(history->provinces->at[town].food) + state->people / TOWNSFOLK;
    }
    wg_release(history->context, reached.items);
}

void wg_yield_remnants(wg_history *history, uint32_t id, uint32_t heir)
{
    const wg_town_list *towns = &history->realms[id].towns;
    size_t cut_off = 0;
    wg_measure_realm(history, id);
    for (size_t index = 0; index < towns->count; index++)
        cut_off += history->towns[towns->items[index]].remote == INFINITY;
    for (size_t index = towns->count; (cut_off <= REMNANT || history->fixed_realms) && index-- > 0;)
        if (history->towns[towns->items[index]].remote == INFINITY)
            wg_give_town(history, towns->items[index], heir);
}

static void shed_part(wg_history *history, uint32_t id, uint32_t seat)
{
    wg_town_list part = {0};
    wg_march_from(history, seat, id, 0, &part);
    uint32_t born = wg_found_realm(history, seat);
    for (size_t index = 0; born && index < part.count; index++)
        wg_give_town(history, part.items[index], born);
    if (born) {
        wg_rank_realm(history, born);
        wg_slots slots = wg_usual_slots(history, born, id, seat);
        slots.towns = wg_list_towns(history, &part, seat);
        wg_tell(history, WG_EVENT_SPLIT, "cut-off", &slots);
    }
    wg_release(history->context, part.items);
}

void wg_mend_realm(wg_history *history, uint32_t id, uint32_t old_capital)
{
    wg_measure_realm(history, id);
    if (history->realms[id].towns.count == 0)
        return;
    if (history->realms[id].capital != old_capital) {
        wg_slots slots = wg_usual_slots(history, id, 0, history->realms[id].capital);
        slots.old = wg_town_called(history, old_capital);
        wg_tell(history, WG_EVENT_CAPITAL, "flight", &slots);
    }
    for (uint32_t seat; !wg_failed(history->context) &&
                        (seat = best_seat(history, &history->realms[id], true)) != WG_NONE;)
        shed_part(history, id, seat);
    wg_measure_realm(history, id);
}

/* A realm that is born at its size has its rank without ceremony. Any other waits for a crown. */
void wg_rank_realm(wg_history *history, uint32_t id)
{
    static const size_t least_towns[WG_REALM_RANKS] = {0, 3, 8, 20};
    enum { LOWEST_CROWN = 2, YEARS_A_RANK = 45 };
    wg_realm_state *realm = &history->realms[id];
    int rank = realm->rank;
    wg_measure_realm(history, id);
    while (rank + 1 < WG_REALM_RANKS && realm->towns.count >= least_towns[rank + 1])
        rank++;
    uint32_t age = history->year - realm->founded;
    if (age > 0 && (age < (uint32_t)(rank * YEARS_A_RANK) || realm->war.foe))
        rank = WG_MIN(rank, LOWEST_CROWN - 1);
    if (rank <= realm->rank)
        return;
    const char *before = wg_ruler_styled(history, realm);
    realm->rank = rank;
    if (rank < LOWEST_CROWN || age == 0)
        return;
    wg_slots slots = wg_usual_slots(history, id, 0, realm->capital);
    slots.old = before;
    slots.count = wg_spell_number(history, (uint32_t)realm->towns.count);
    wg_tell(history, WG_EVENT_CROWNING, "crowning", &slots);
}
