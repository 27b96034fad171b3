/* Plague, famine, and the ends of the towns that become lairs.
 *
 * wgen-connect has chosen the lairs, so history owes each an end. From some year on its chief town
 * is frail, and the first sack, plague or famine to reach it empties the whole lair. If none has
 * come in time, it dwindles in the way that suits its site. All have fallen by WG_USUAL_YEARS. */
#include "graph/realms/history/history.h"

#include "base/format.h"
#include "world/journey.h"

#include <string.h>

#define PLAGUE_CHANCE 0.14 /* percent in a decade, for each thousand people of a town */
#define CONTAGION 72       /* percent, along a link */
#define FAMINE_CHANCE 0.05 /* percent in a decade, for a town of poor land */
#define POOR_LAND 0.8f

enum { FIRST_FRAIL = 90, LAST_FRAIL = 380, DECLINE = 190, IMMUNITY = 70 /* years */ };
enum { MOST_STRICKEN = 40, SMALLEST_PLAGUE = 4 };
_Static_assert(LAST_FRAIL + DECLINE + WG_DECADE <= WG_USUAL_YEARS, "every lair falls in time");

/* Undoes the sites that an earlier history gave, where nobody has changed them since. */
static bool restore_sites(wg_history *history)
{
    const wg_table *table = wg_table_find(history->world, "given-site");
    const uint32_t *id = wg_cells(table, "node", WG_U32);
    const wg_str *was = wg_cells(table, "was", WG_STR), *now = wg_cells(table, "now", WG_STR);
    wg_str *sites = wg_cells(history->network->nodes, "site", WG_STR);
    for (size_t row = 0; id && was && now && sites && row < table->rows; row++) {
        uint32_t node = wg_id_row(&history->network->index, id[row]);
        if (node != WG_NONE && sites[node] == now[row] &&
            wg_map_get(&history->pinned_sites, id[row]) == WG_NONE)
            sites[node] = was[row];
    }
    return wg_table_new(history->context, history->world, "given-site", "node:u32 was:str now:str",
                        0) != NULL;
}

bool wg_find_dooms(wg_history *history)
{
    if (!restore_sites(history))
        return false;
    wg_context *context = history->context;
    const wg_network *network = history->network;
    const uint32_t *lair = wg_cells(network->nodes, "lair", WG_U32);
    const wg_str *role = wg_cells(network->nodes, "role", WG_STR);
    wg_map number = {0};
    for (uint32_t node = 0; lair && role && node < network->node_count; node++) {
        uint32_t town = history->provinces->of_node[node], index = wg_map_get(&number, lair[node]);
        if (!lair[node] || town == WG_NONE)
            continue;
        if (index == WG_NONE) {
            index = (uint32_t)history->dooms.count;
            if (!wg_map_put(context, &number, lair[node], index) ||
                !WG_PUSH(context, history->dooms, (wg_doom){node}))
                return false;
        }
        wg_doom *doom = &history->dooms.items[index];
        if (strcmp(wg_text(history->world, role[node]), WG_ROLE_BOSS) == 0)
            doom->boss = node;
        wg_random random = wg_year_luck(history, WG_FOR_DOOM, network->id[doom->boss]);
        doom->frail = (uint32_t)wg_random_between(&random, FIRST_FRAIL, LAST_FRAIL);
        if (history->provinces->at[town].node == node)
            history->towns[town].lair = index + 1;
        if (!WG_PUSH(context, doom->nodes, node))
            return false;
    }
    return true;
}

bool wg_is_frail(const wg_history *history, uint32_t town)
{
    const wg_doom *doom =
        history->towns[town].lair ? &history->dooms.items[history->towns[town].lair - 1] : NULL;
    return doom && !doom->fallen && history->year >= doom->frail &&
           history->provinces->of_node[doom->boss] == town;
}

/* A phrase of the part KIND.WHICH, or else KIND.any, in scratch memory. */
static const char *phrase_of(wg_history *history, const char *kind, const char *which,
                             const wg_slots *slots, bool is_sentence)
{
    char part[2 * WG_NAME_SIZE];
    wg_print(part, sizeof part, "%s.%.60s", kind, which);
    if (!wg_can_phrase(&history->phrases, part, slots))
        wg_print(part, sizeof part, "%s.any", kind);
    const char *text =
        wg_copy_text(history->context, wg_phrase_for(&history->phrases, part, slots, is_sentence));
    return text ? text : "";
}

/* Gives the lair the site that its end calls for, unless it is a pirates' or the user's. */
static const char *settle_site(wg_history *history, const wg_doom *doom, const char *cause)
{
    const uint32_t *id = history->network->id;
    wg_str *sites = wg_cells(history->network->nodes, "site", WG_STR);
    if (!sites)
        return "";
    bool stays = history->keeps_sites ||
                 wg_map_get(&history->pinned_sites, id[doom->boss]) != WG_NONE ||
                 history->provinces->at[history->provinces->of_node[doom->boss]].port;
    const char *site = phrase_of(history, "site", cause, &(wg_slots){0}, false);
    wg_str old = sites[doom->boss],
           own = *site && !stays ? wg_intern(history->context, history->world, site) : old;
    for (size_t index = 0; index < doom->nodes.count; index++) {
        uint32_t node = doom->nodes.items[index];
        if (own != old && sites[node] == old &&
            wg_map_get(&history->pinned_sites, id[node]) == WG_NONE &&
            wg_table_append(history->context, wg_table_find(history->world, "given-site"), 3,
                            id[node], wg_text(history->world, old), wg_text(history->world, own)))
            sites[node] = own;
    }
    return wg_text(history->world, own);
}

/* Each name holds the town's old one, and so is as unique as that was. */
static void name_ruins(wg_history *history, const wg_doom *doom, const char *cause)
{
    for (size_t index = 0; index < doom->nodes.count; index++) {
        uint32_t node = doom->nodes.items[index];
        wg_coinage name = history->called[node];
        wg_slots slots = {.name = name.name};
        name.name =
            phrase_of(history, node == doom->boss ? "seat" : "outpost", cause, &slots, false);
        if (!wg_reserve_name(&history->speech, name.name, node + 1))
            name.name = slots.name;
        name.meaning = "";
        wg_rename_node(history, node, name);
    }
}

typedef struct loser {
    uint32_t realm, capital;
} loser;

static void tell_of_losers(wg_history *history, const loser *losers, size_t count)
{
    for (size_t index = 0; index < count && !wg_failed(history->context); index++) {
        size_t earlier = 0;
        while (losers[earlier].realm != losers[index].realm)
            earlier++;
        if (earlier < index)
            continue;
        if (history->realms[losers[index].realm].ended) {
            wg_slots slots = wg_usual_slots(history, 0, losers[index].realm, losers[index].capital);
            wg_tell(history, WG_EVENT_FALL, "extinction", &slots);
        }
        wg_mend_realm(history, losers[index].realm, losers[index].capital);
    }
}

static void fall_to_ruin(wg_history *history, uint32_t lair, wg_disaster disaster)
{
    static const char *const causes[] = {"sack", "plague", "famine", NULL};
    wg_context *context = history->context;
    wg_doom *doom = &history->dooms.items[lair - 1];
    uint32_t chief = history->provinces->of_node[doom->boss],
             seat_of = history->towns[chief].seat_of;
    wg_slots slots = wg_usual_slots(history, 0, history->towns[chief].realm, chief);
    WG_ARRAY(loser) losers = {0};
    wg_town_list emptied = {0};
    slots.node_id = history->network->id[doom->boss];
    slots.place = wg_node_called(history, doom->boss);
    slots.seat = seat_of ? history->realms[seat_of].name : NULL;
    for (size_t index = 0; index < doom->nodes.count; index++) {
        uint32_t town = history->provinces->of_node[doom->nodes.items[index]];
        wg_town_state *state = &history->towns[town];
        if (state->lair != lair || state->ruined || !WG_PUSH(context, emptied, town) ||
            (state->realm &&
             !WG_PUSH(context, losers,
                      (loser){state->realm, history->realms[state->realm].capital})))
            continue;
        wg_give_town(history, town, 0);
        state->ruined = true;
        state->people = 0;
    }
    slots.towns = wg_list_towns(history, &emptied, chief);
    const char *cause = seat_of && disaster == WG_SACK ? "capital" : causes[disaster];
    const char *site = settle_site(history, doom, cause ? cause : "");
    doom->fallen = true;
    slots.old = phrase_of(history, "end", cause ? cause : site, &slots, true);
    name_ruins(history, doom, cause ? cause : site);
    slots.meaning = phrase_of(history, "haunt", site, &slots, true);
    slots.name = wg_node_called(history, doom->boss);
    const char *naming = phrase_of(history, "ruin-name", "", &slots, false);
    slots.name = history->own[doom->boss] ? "" : naming;
    wg_tell(history, WG_EVENT_RUIN, "ruin", &slots);
    tell_of_losers(history, losers.items, losers.count);
    wg_release(context, losers.items);
    wg_release(context, emptied.items);
}

void wg_test_frailty(wg_history *history, uint32_t town, wg_disaster disaster)
{
    if (wg_is_frail(history, town) && !wg_failed(history->context))
        fall_to_ruin(history, history->towns[town].lair, disaster);
}

static bool can_suffer(const wg_history *history, uint32_t town)
{
    const wg_town_state *state = &history->towns[town];
    return !state->ruined && (!state->troubled || history->year > state->troubled + IMMUNITY);
}

/* Plague goes along the links, and famine over poor land. */
static void find_stricken(wg_history *history, uint32_t first, wg_disaster disaster,
                          wg_random *random, wg_town_list *stricken)
{
    uint32_t mark = history->towns[first].mark = wg_new_mark(history);
    if (!WG_PUSH(history->context, *stricken, first))
        return;
    for (size_t done = 0; done < stricken->count && stricken->count < MOST_STRICKEN; done++)
        WG_EACH_APPROACH (way, history->provinces, stricken->items[done]) {
            bool open =
                disaster == WG_PLAGUE
                    ? way->by & WG_BY_LINK
                    : way->by & WG_BY_LAND && history->provinces->at[way->to].food < POOR_LAND;
            if (open && history->towns[way->to].mark != mark && can_suffer(history, way->to) &&
                wg_random_chance(random, CONTAGION) &&
                WG_PUSH(history->context, *stricken, way->to))
                history->towns[way->to].mark = mark;
        }
}

static void strike(wg_history *history, uint32_t first, wg_disaster disaster, wg_random *random)
{
    wg_town_list stricken = {0};
    uint32_t one_in = (uint32_t)wg_random_between(random, 3, 6);
    find_stricken(history, first, disaster, random, &stricken);
    if (disaster == WG_PLAGUE && stricken.count < SMALLEST_PLAGUE)
        stricken.count = 0;
    for (size_t index = 0; index < stricken.count; index++) {
        wg_town_state *state = &history->towns[stricken.items[index]];
        state->people -= state->people / (float)one_in;
        state->troubled = history->year;
        history->realms[state->realm].cohesion *= 0.985f;
    }
    if (stricken.count) {
        wg_slots slots = wg_usual_slots(history, history->towns[first].realm, 0, first);
        slots.towns = wg_list_towns(history, &stricken, first);
        slots.count = wg_spell_number(history, one_in);
        wg_tell(history, disaster == WG_PLAGUE ? WG_EVENT_PLAGUE : WG_EVENT_FAMINE,
                disaster == WG_PLAGUE ? "plague" : "famine", &slots);
    }
    for (size_t index = 0; index < stricken.count; index++)
        wg_test_frailty(history, stricken.items[index], disaster);
    wg_release(history->context, stricken.items);
}

/* Each town is tried once in a decade, in a year of its own. */
void wg_bring_disasters(wg_history *history)
{
    for (uint32_t town = history->year % WG_DECADE; town < history->provinces->count;
         town += WG_DECADE) {
        wg_random random = wg_town_luck(history, WG_FOR_DISASTER, town);
        if (!can_suffer(history, town) || wg_failed(history->context))
            continue;
        if (wg_random_chance(&random, PLAGUE_CHANCE * history->towns[town].people / 1000))
            strike(history, town, WG_PLAGUE, &random);
        else if (history->provinces->at[town].food < POOR_LAND &&
                 wg_random_chance(&random, FAMINE_CHANCE))
            strike(history, town, WG_FAMINE, &random);
    }
    for (uint32_t lair = 1; lair <= history->dooms.count && !wg_failed(history->context); lair++)
        if (!history->dooms.items[lair - 1].fallen &&
            history->year >= history->dooms.items[lair - 1].frail + DECLINE)
            fall_to_ruin(history, lair, WG_DECLINE);
}
