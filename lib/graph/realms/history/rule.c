/* Realms from within: founding, succession, union, revolt and collapse.
 *
 * Where the number of realms is fixed, one is born only to make up for another that has ended. */
#include "graph/realms/history/history.h"

#define FOUNDING_CHANCE 0.55 /* percent in a year, for a free town of the usual size */
#define USUAL_PEOPLE 400.0f
#define FIRST_TOWNS 1500.0f /* people; such a town founds a realm within a few years */
#define RISING_CHANCE 0.5   /* percent in a year, at an unrest of 1 */
#define UNION_CHANCE 5      /* percent of successions */
#define PARTITION_CHANCE 6
#define DECADENT 0.21f  /* the cohesion below which a great realm may not outlive its ruler */
#define TEMPERING 0.09f /* the share of the way that cohesion moves in a decade */

enum { GREAT_REALM = 12, DIVISIBLE = 6 /* towns */, QUIET_YEARS = 60, MOST_HEIRS = 4 };

static void found_free_realm(wg_history *history, uint32_t town)
{
    uint32_t born = wg_found_realm(history, town);
    if (!born)
        return;
    wg_measure_realm(history, born);
    wg_slots slots = wg_usual_slots(history, born, 0, town);
    slots.late = WG_SO(born > 1);
    wg_tell(history, WG_EVENT_FOUNDING, born == 1 ? "first" : "founding", &slots);
}

/* The world's greatest town is the first. */
void wg_found_realms(wg_history *history)
{
    if (history->realm_count == 1)
        found_free_realm(history, history->greatest);
    for (uint32_t town = 0; !history->fixed_realms && town < history->provinces->count; town++) {
        const wg_town_state *state = &history->towns[town];
        if (state->realm || state->ruined)
            continue;
        wg_random random = wg_town_luck(history, WG_FOR_FOUNDING, town);
        if (wg_random_chance(&random,
                             FOUNDING_CHANCE * WG_MIN(state->people, FIRST_TOWNS) / USUAL_PEOPLE))
            found_free_realm(history, town);
    }
}

void wg_temper_realm(wg_history *history, uint32_t id)
{
    wg_realm_state *realm = &history->realms[id];
    float frontier = 0;
    for (size_t index = 0; index < realm->towns.count; index++) {
        float threat = 0;
        WG_EACH_APPROACH (way, history->provinces, realm->towns.items[index]) {
            uint32_t other = history->towns[way->to].realm;
            if (other && other != id)
                threat =
                    WG_MAX(threat, 0.35f + 0.65f * wg_strangeness(history, realm->culture,
                                                                  history->realms[other].culture));
        }
        frontier +=
            threat / (1 + history->towns[realm->towns.items[index]].remote / history->reach);
    }
    float target = 0.08f + 0.8f * frontier / (float)realm->towns.count;
    realm->cohesion += TEMPERING * (target - realm->cohesion);
    wg_rank_realm(history, id);
}

/* Great towns far from the capital, ruled by strangers, are the most restless. */
static float unrest_of(const wg_history *history, uint32_t town)
{
    const wg_town_state *state = &history->towns[town];
    const wg_realm_state *realm = &history->realms[state->realm];
    float far = state->remote / history->reach;
    return far * far * (1 + 1.5f * wg_strangeness(history, realm->culture, state->culture)) *
           sqrtf(sqrtf(state->people / USUAL_PEOPLE));
}

/* WG_NONE if it has only its capital. */
static uint32_t most_restless(const wg_history *history, const wg_realm_state *realm)
{
    uint32_t best = WG_NONE;
    for (size_t index = 0; index < realm->towns.count; index++) {
        uint32_t town = realm->towns.items[index];
        if (town != realm->capital &&
            (best == WG_NONE || unrest_of(history, town) > unrest_of(history, best)))
            best = town;
    }
    return best;
}

/* The towns that look to this one rather than to their capital. Each is reached through others that
 * do, since they stop at the first that does not. */
static void find_following(wg_history *history, uint32_t town, wg_town_list *following)
{
    wg_town_list reached = {0};
    uint32_t id = history->towns[town].realm;
    wg_march_from(history, town, id, 2, &reached);
    uint32_t mark = wg_new_mark(history);
    for (size_t index = 0; index < reached.count; index++) {
        uint32_t next = reached.items[index];
        bool joined = next == town;
        WG_EACH_APPROACH (way, history->provinces, next)
            joined |= way->by & WG_BY_ARMY && history->towns[way->to].mark == mark;
        if (next == town || (joined && history->march[next] < 1.2f * history->towns[next].remote &&
                             next != history->realms[id].capital))
            history->towns[next].mark = WG_PUSH(history->context, *following, next) ? mark : 0;
    }
    wg_release(history->context, reached.items);
}

static void break_away(wg_history *history, uint32_t town, wg_event_kind kind, const char *part,
                       const char *old)
{
    wg_town_list following = {0};
    uint32_t id = history->towns[town].realm, capital = history->realms[id].capital;
    bool far = history->towns[town].remote > history->reach;
    bool again = history->towns[town].risings > 0;
    find_following(history, town, &following);
    uint32_t born = wg_found_realm(history, town);
    for (size_t index = 0; born && index < following.count; index++)
        wg_give_town(history, following.items[index], born);
    wg_release(history->context, following.items);
    if (!born)
        return;
    wg_yield_remnants(history, id, born);
    wg_rank_realm(history, born);
    wg_slots slots = wg_usual_slots(history, born, id, town);
    slots.towns = wg_list_towns(history, &history->realms[born].towns, town);
    slots.old = old;
    slots.far = WG_SO(far);
    slots.again = WG_SO(again);
    history->realms[id].truce = WG_MAX(history->realms[id].truce, history->year + 3 * WG_DECADE);
    wg_tell(history, kind, part, &slots);
    wg_mend_realm(history, id, capital);
}

void wg_stir_unrest(wg_history *history, uint32_t id)
{
    const wg_realm_state *realm = &history->realms[id];
    wg_random random = wg_year_luck(history, WG_FOR_UNREST, realm->luck);
    const double most = 8; /* percent; so most years need no search */
    double draw = 100 * wg_random_unit(&random);
    uint32_t town = draw < most ? most_restless(history, realm) : WG_NONE;
    if (town == WG_NONE)
        return;
    wg_town_state *state = &history->towns[town];
    float grip = 2.5f * realm->cohesion * realm->ruler.skill * (realm->war.foe ? 0.6f : 1);
    if (draw > RISING_CHANCE * unrest_of(history, town) / grip ||
        history->year < state->since + WG_DECADE ||
        (state->risings && history->year < state->troubled + QUIET_YEARS))
        return;
    if (!history->fixed_realms && wg_random_real(&random, 0, 1.6) > grip) {
        break_away(history, town, WG_EVENT_REVOLT, "revolt", NULL);
        return;
    }
    wg_slots slots = wg_usual_slots(history, id, 0, town);
    slots.again = WG_SO(state->risings++ > 0);
    slots.stranger = WG_SO(state->culture != realm->culture);
    state->troubled = history->year;
    state->people *= 0.85f;
    wg_tell(history, WG_EVENT_UNREST, "unrest", &slots);
    wg_test_frailty(history, town, WG_SACK);
}

/* The strongest neighbour, for preference of its own kin; with `kin_only` no other. Or 0. */
static uint32_t find_protector(const wg_history *history, uint32_t id, bool kin_only)
{
    const wg_realm_state *realm = &history->realms[id];
    uint32_t best = 0;
    float most = 0;
    for (size_t index = 0; index < realm->towns.count; index++)
        WG_EACH_APPROACH (way, history->provinces, realm->towns.items[index]) {
            uint32_t other = history->towns[way->to].realm;
            const wg_realm_state *next = &history->realms[other];
            if (!other || other == id || !(way->by & WG_BY_ARMY))
                continue;
            float strange = wg_strangeness(history, realm->culture, next->culture);
            float claim = next->strength * (1.2f - strange) * (1.1f - way->guard);
            if (claim > most && !(kin_only && (strange >= 1 || next->war.foe ||
                                               next->strength < 0.7f * realm->strength))) {
                most = claim;
                best = other;
            }
        }
    return best;
}

/* With no heir, its towns are left free. */
static void merge_into(wg_history *history, uint32_t id, uint32_t heir, const char *part)
{
    const wg_realm_state *realm = &history->realms[id];
    wg_slots slots = wg_usual_slots(history, heir, id, realm->capital);
    slots.count =
        realm->towns.count > 1 ? wg_spell_number(history, (uint32_t)realm->towns.count) : NULL;
    while (realm->towns.count && !wg_failed(history->context))
        wg_give_town(history, realm->towns.items[realm->towns.count - 1], heir);
    wg_tell(history, heir ? WG_EVENT_UNION : WG_EVENT_FALL, part, &slots);
    if (heir)
        wg_measure_realm(history, heir);
}

static void collapse(wg_history *history, uint32_t id, const char *dead)
{
    size_t heirs = WG_MIN(history->realms[id].towns.count / DIVISIBLE + 1, MOST_HEIRS);
    for (size_t heir = 0; heir < heirs && history->realms[id].towns.count > 2; heir++)
        break_away(history, most_restless(history, &history->realms[id]), WG_EVENT_SPLIT,
                   heir ? "successor" : "collapse", dead);
    history->realms[id].cohesion = 1.5f * DECADENT;
}

void wg_succeed(wg_history *history, uint32_t id)
{
    wg_realm_state *realm = &history->realms[id];
    if (history->year < realm->ruler.dies || realm->war.foe)
        return;
    wg_random random = wg_year_luck(history, WG_FOR_SUCCESSION, realm->luck);
    uint32_t heir = wg_random_chance(&random, UNION_CHANCE) && realm->towns.count <= GREAT_REALM
                        ? find_protector(history, id, true)
                        : 0;
    if (heir) {
        merge_into(history, id, heir, "union");
        return;
    }
    const char *dead = wg_ruler_styled(history, realm);
    wg_crown_ruler(history, realm);
    if (history->fixed_realms || realm->ruler.skill > 1)
        return;
    if (realm->towns.count >= GREAT_REALM && realm->cohesion < DECADENT * realm->ruler.skill * 1.2f)
        collapse(history, id, dead);
    else if (realm->towns.count >= DIVISIBLE && wg_random_chance(&random, PARTITION_CHANCE))
        break_away(history, most_restless(history, realm), WG_EVENT_SPLIT, "partition", dead);
}

/* A free town founds a realm, or failing that the most restless of all breaks away. */
static void add_realm(wg_history *history)
{
    uint32_t best = WG_NONE;
    float most = -1;
    for (uint32_t town = 0; town < history->provinces->count; town++) {
        const wg_town_state *state = &history->towns[town];
        if (state->ruined || (state->realm && history->realms[state->realm].capital == town))
            continue;
        float claim = state->realm ? unrest_of(history, town) *
                                         (state->since + WG_DECADE < history->year ? 1 : 0.01f)
                                   : state->people / USUAL_PEOPLE;
        if (claim > most) {
            most = claim;
            best = town;
        }
    }
    if (history->towns[best].realm)
        break_away(history, best, WG_EVENT_REVOLT, "revolt", NULL);
    else
        found_free_realm(history, best);
}

/* The weakest submits to a neighbour, or if it has none dissolves. */
static void remove_realm(wg_history *history)
{
    uint32_t weakest = 0;
    for (size_t index = 0; index < history->living.count; index++) {
        const wg_realm_state *realm = &history->realms[history->living.items[index]];
        if (!realm->ended && (!weakest || realm->strength < history->realms[weakest].strength))
            weakest = history->living.items[index];
    }
    uint32_t heir = find_protector(history, weakest, false);
    merge_into(history, weakest, heir, heir ? "submission" : "dissolution");
}

void wg_keep_count(wg_history *history)
{
    wg_context *context = history->context;
    while (history->standing < history->fixed_realms && wg_progress(context, NULL, 0, 0) &&
           !wg_failed(context))
        add_realm(history);
    while (history->fixed_realms && history->standing > history->fixed_realms &&
           !wg_failed(context))
        remove_realm(history);
}
