#include "graph/realms/realms.h"

/* A realm's reach, in marches between neighbours, by the root of the number of towns. */
#define REACH_SHARE 0.4f
#define LEAST_REACH 2.0f
#define GREATEST_REACH 6.0f

enum { MOST_USUAL_CULTURES = 500 };

static uint32_t usual_cultures(uint32_t towns)
{
    uint32_t few = (uint32_t)(0.7f * sqrtf((float)towns));
    return WG_CLAMP(WG_MAX(few, towns / WG_PLACES_PER_CULTURE), 1, MOST_USUAL_CULTURES);
}

static bool check_counts(const wg_history *history, const wg_realms_params *params)
{
    uint32_t towns = history->provinces->count, lasting = 0;
    for (uint32_t town = 0; town < towns; town++)
        lasting += !history->towns[town].lair;
    if (history->fixed_realms > lasting)
        return wg_fail_unmet(
            history->context,
            "%u realms need as many capitals, and only %u places can be one; lower "
            "--realms, or raise wgen-nodes' --count",
            history->fixed_realms, lasting);
    if (params->cultures.given && (uint32_t)params->cultures.value > towns)
        return wg_fail_unmet(
            history->context,
            "%d cultures need as many hearths, and only %u places can be one; lower "
            "--cultures, or raise wgen-nodes' --count",
            params->cultures.value, towns);
    return true;
}

/* Names from a table of the user's are theirs too. */
static bool keep_users_names(wg_history *history, bool keep_all)
{
    wg_context *context = history->context;
    wg_world *world = history->world;
    history->keeps_sites = wg_get(world, "names-table") != NULL;
    if (!wg_names_open(context, world, &history->names) ||
        !wg_pinned_cells(context, world, "site", &history->pinned_sites))
        return false;
    for (uint32_t node = 0; node < history->network->node_count; node++) {
        const char *name = wg_text(world, history->names.name[node]);
        if (!*name ||
            !(keep_all || history->keeps_sites || wg_name_is_users(&history->names, node) ||
              history->provinces->of_node[node] == WG_NONE))
            continue;
        history->own[node] = wg_copy_text(context, name);
        wg_hold_name(&history->speech, name, node + 1);
    }
    return !wg_failed(context);
}

static bool open_history(wg_history *history, const wg_realms_params *params)
{
    wg_context *context = history->context;
    uint32_t towns = history->provinces->count;
    history->fixed_realms = (uint32_t)WG_OR(params->realms, 0);
    history->reach = WG_CLAMP(REACH_SHARE * sqrtf((float)towns), LEAST_REACH, GREATEST_REACH);
    if (history->fixed_realms)
        history->reach =
            WG_MAX(history->reach, 2 * sqrtf((float)towns / (float)history->fixed_realms));
    history->called = WG_NEW(context, wg_coinage, history->network->node_count);
    history->own = WG_NEW(context, const char *, history->network->node_count);
    history->towns = WG_NEW(context, wg_town_state, towns);
    history->march = WG_NEW(context, float, towns);
    history->realms = WG_NEW(context, wg_realm_state, 1);
    history->realm_count = history->realm_capacity = 1;
    history->events = wg_table_new(context, history->world, "event", WG_EVENT_SCHEMA, 0);
    history->transfers = wg_table_new(context, history->world, "transfer", WG_TRANSFER_SCHEMA, 0);
    history->toponyms = wg_table_new(context, history->world, "toponym", WG_TOPONYM_SCHEMA, 0);
    return !wg_failed(context) && wg_phrases_open(context, history->seed, &history->phrases) &&
           keep_users_names(history, params->keep_names) && wg_find_dooms(history) &&
           check_counts(history, params);
}

bool wg_realms_run(wg_context *context, wg_world *world, const wg_realms_params *params)
{
    wg_network network;
    wg_land land;
    wg_provinces provinces;
    wg_landscapes features = {0};
    wg_history history = {context,    world,     &network,
                          &provinces, &features, wg_world_seed(world, "realms")};
    if (!wg_network_open(context, world, &network))
        return false;
    if (network.node_count == 0)
        return wg_fail_unmet(context, "there are no places for anyone to live in");
    if (network.node_count > WG_MOST_PEOPLED)
        return wg_fail_limit(context, "a history has at most %d places, and this world has %zu",
                             WG_MOST_PEOPLED, network.node_count);
    if ((double)network.node_count * params->years > WG_MOST_PLACE_YEARS)
        return wg_fail_limit(context, "a history of %zu places has at most %d years; lower --years",
                             network.node_count,
                             (int)(WG_MOST_PLACE_YEARS / (double)network.node_count));
    if (!wg_get(world, WG_REALMS_COLUMNS) && wg_has_any_part(world, WG_REALMS_PRODUCTS))
        return wg_fail(
            context,
            "this world has its own table or layer with a name that history needs: realm, culture, "
            "frontier, fallen, word, feature, spine, event, transfer or toponym; rename it");
    wg_drop(world, WG_REALMS_PRODUCTS);
    return wg_speech_open(context, &params->languages, wg_seed_name(history.seed, "speech"),
                          &history.speech) &&
           wg_land_open(context, world, &network, &land) &&
           wg_provinces_find(context, &land, &provinces) &&
           wg_landscapes_find(context, &land, &provinces, &features) &&
           open_history(&history, params) &&
           wg_spread_cultures(
               &history, (uint32_t)WG_OR(params->cultures, (int)usual_cultures(provinces.count))) &&
           wg_name_the_land(&history) && wg_run_history(&history, (uint32_t)params->years) &&
           wg_record_realms(&history, &land);
}
