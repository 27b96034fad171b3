/* Replays the events from an empty map. Each must be possible in the state that it finds. */
#include "check/realms.h"

#include "base/source.h"

#include <string.h>

typedef struct polity {
    uint32_t places, capital, founded, ended; /* the capital is a node's row */
} polity;

typedef struct replay {
    wg_network network;
    wg_event_rows events;
    wg_transfer_rows transfers;
    uint32_t *holder; /* by node */
    polity *realms;   /* by id */
    uint32_t born;
    size_t next; /* transfer */
} replay;

static bool gives_places(int kind)
{
    return kind <= WG_EVENT_SPLIT || kind == WG_EVENT_GROWTH || kind == WG_EVENT_CONQUEST ||
           kind == WG_EVENT_UNION || kind == WG_EVENT_RUIN;
}

/* The end of a realm may be told just after the ruin that took its last place. */
static bool verify_parties(wg_context *context, replay *state, size_t row, int kind)
{
    const wg_event_rows *events = &state->events;
    uint32_t parties[2] = {events->realm[row], events->other[row]};
    bool is_birth = kind <= WG_EVENT_SPLIT;
    if (is_birth && parties[0] != ++state->born)
        return wg_broken(context, "event %u founds realm %u out of turn", events->id[row],
                         parties[0]);
    if (is_birth)
        state->realms[parties[0]].founded = events->year[row];
    for (int party = is_birth; party < 2; party++) {
        const polity *realm = parties[party] <= state->born ? &state->realms[parties[party]] : NULL;
        if (parties[party] && (!realm || (!realm->places && !(kind == WG_EVENT_FALL && party &&
                                                              realm->ended == events->year[row]))))
            return wg_broken(context, "realm %u does not stand at event %u", parties[party],
                             events->id[row]);
    }
    return true;
}

static bool apply_transfers(wg_context *context, replay *state, size_t row, int kind)
{
    const wg_event_rows *events = &state->events;
    const wg_transfer_rows *transfers = &state->transfers;
    size_t first = state->next;
    for (; state->next < transfers->count && transfers->event[state->next] == events->id[row];
         state->next++) {
        uint32_t node = wg_id_row(&state->network.index, transfers->node[state->next]);
        uint32_t to = transfers->realm[state->next],
                 from = node == WG_NONE ? 0 : state->holder[node];
        if (node == WG_NONE || to != events->realm[row] || to == from ||
            !(gives_places(kind) || kind == WG_EVENT_FALL) ||
            (kind != WG_EVENT_RUIN && from != events->other[row]))
            return wg_broken(context, "event %u cannot give node %u from realm %u to %u",
                             events->id[row], transfers->node[state->next], from, to);
        state->holder[node] = to;
        state->realms[to].places++;
        if (--state->realms[from].places == 0)
            state->realms[from].ended = events->year[row];
    }
    bool ends = kind == WG_EVENT_FALL || kind == WG_EVENT_UNION;
    if (ends ? state->realms[events->other[row]].places > 0
             : first == state->next && gives_places(kind) && kind != WG_EVENT_RUIN)
        return wg_broken(context, "event %u leaves places where they were", events->id[row]);
    return true;
}

static bool apply_event(wg_context *context, replay *state, size_t row, uint32_t years)
{
    const wg_event_rows *events = &state->events;
    int kind =
        wg_find_word(wg_event_kinds, wg_text(state->network.nodes->world, events->kind[row]));
    uint32_t node = wg_id_row(&state->network.index, events->node[row]);
    if (kind < 0 || node == WG_NONE)
        return wg_broken(context, "event %u has no known kind or node", events->id[row]);
    if (events->year[row] > years || (row && events->year[row] < events->year[row - 1]))
        return wg_broken(context, "event %u, in the year %u, is out of order", events->id[row],
                         events->year[row]);
    if (kind == WG_EVENT_WAR && state->holder[node] != events->other[row])
        return wg_broken(context, "event %u is a war for a place that the foe lacks",
                         events->id[row]);
    if (!verify_parties(context, state, row, kind) || !apply_transfers(context, state, row, kind))
        return false;
    if (kind > WG_EVENT_CAPITAL)
        return true;
    state->realms[events->realm[row]].capital = node;
    return state->holder[node] == events->realm[row] ||
           wg_broken(context, "event %u seats realm %u in a place that it lacks", events->id[row],
                     events->realm[row]);
}

static bool verify_outcome(wg_context *context, const replay *state)
{
    const wg_network *network = &state->network;
    const uint32_t *realm = wg_cells_need(context, network->nodes, "realm", WG_U32);
    wg_realm_rows standing;
    wg_fallen_rows fallen;
    if (!realm || !WG_READ_ROWS(context, network->nodes->world, "realm", REALM, &standing) ||
        !WG_READ_ROWS(context, network->nodes->world, "fallen", FALLEN, &fallen))
        return false;
    for (size_t node = 0; node < network->node_count; node++)
        if (realm[node] != state->holder[node])
            return wg_broken(context, "the events leave node %u in realm %u, not %u",
                             network->id[node], state->holder[node], realm[node]);
    if (standing.count + fallen.count != state->born || state->next < state->transfers.count)
        return wg_broken(
            context,
            "the events found %u realms, and explain %zu transfers; the tables have %zu and %zu",
            state->born, state->next, standing.count + fallen.count, state->transfers.count);
    for (size_t row = 0; row < standing.count; row++) {
        const polity *own = &state->realms[standing.id[row] <= state->born ? standing.id[row] : 0];
        if (own->founded != standing.founded[row] || own->places != standing.places[row] ||
            network->id[own->capital] != standing.capital[row])
            return wg_broken(context, "the events give realm %u another founding, capital or size",
                             standing.id[row]);
    }
    for (size_t row = 0; row < fallen.count; row++) {
        const polity *own = &state->realms[fallen.id[row] <= state->born ? fallen.id[row] : 0];
        if (own->places || own->ended != fallen.ended[row])
            return wg_broken(context, "the events do not end realm %u in %u", fallen.id[row],
                             fallen.ended[row]);
    }
    return true;
}

bool wg_verify_history(wg_context *context, const wg_subject *subject)
{
    replay state = {0};
    double years = UINT32_MAX;
    if ((strcmp(subject->value, "yes") != 0 &&
         !wg_promised_number(context, subject, 0, UINT32_MAX, &years)) ||
        !wg_network_open(context, subject->world, &state.network) ||
        !WG_READ_ROWS(context, subject->world, "event", EVENT, &state.events) ||
        !WG_READ_ROWS(context, subject->world, "transfer", TRANSFER, &state.transfers))
        return false;
    if (state.network.node_count == 0)
        return wg_broken(context, "there are no places");
    state.holder = WG_NEW(context, uint32_t, state.network.node_count);
    state.realms = WG_NEW(context, polity, state.events.count + 1);
    if (!state.holder || !state.realms)
        return false;
    state.realms[0].places = (uint32_t)state.network.node_count;
    for (size_t row = 0; row < state.events.count; row++)
        if (!wg_keep_going(context, row) || !apply_event(context, &state, row, (uint32_t)years))
            return false;
    return verify_outcome(context, &state) &&
           wg_held(subject, "%zu events replay", state.events.count);
}
