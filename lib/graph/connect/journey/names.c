/* A name for every node that lacks one, in its environment's style. A name stays until the node
 * gains or loses a boss, or new names or lairs are asked for; the user's stay even then. A boss's
 * place is named for the site of its lair.
 *
 * Every node draws from the decks in its turn, whether or not it needs the name: first as a plain
 * place, then the lairs. So no node's name depends on which others have one, or on their roles. */
#include "graph/connect/journey/passes.h"

#include "base/random.h"
#include "graph/connect/journey/coining.h"
#include "world/names.h"

#include <string.h>

#define OWN_TABLE "names-table" /* set if they came from a table of the user's */

enum { DRAWN = 1, HELD = 2 /* by a node that keeps its name */ };

enum { ROUNDS = 3 }; /* in each of which a node adds at most one string to the world */

typedef struct namer {
    const wg_journey *journey;
    wg_coining *coining;
    wg_syllables *table;
    wg_names names;
    wg_str *sites;
    wg_map pinned_sites;
    uint8_t *taken; /* by wg_str */
} namer;

/* An imported column of names that all look like numbers has a numeric type. */
static wg_str *names_as_text(wg_context *context, wg_table *nodes)
{
    const wg_column *column = wg_column_find(nodes, "name");
    if (column->type == WG_STR)
        return column->cells;
    wg_str *texts = WG_NEW(context, wg_str, nodes->rows);
    for (size_t row = 0; texts && row < nodes->rows; row++) {
        char text[WG_NUMBER_SIZE];
        if (column->type == WG_FIX)
            wg_format_fix(text, ((const wg_fix *)column->cells)[row]);
        else if (column->type == WG_F32)
            wg_format_float(text, ((const float *)column->cells)[row]);
        else
            wg_format_integer(text, (int64_t)wg_cell_number(column, row));
        texts[row] = wg_intern(context, nodes->world, text);
    }
    wg_str *cells = wg_failed(context) ? NULL : wg_column_new(context, nodes, "name", WG_STR);
    return cells ? memcpy(cells, texts, nodes->rows * sizeof *cells) : NULL;
}

static wg_name_source lair_source(const namer *work, uint32_t node)
{
    const wg_journey *journey = work->journey;
    wg_name_kind kind = journey->role[node] == WG_BOSS ? WG_NAME_BOSS : WG_NAME_LAIR;
    uint32_t style = kind == WG_NAME_BOSS
                         ? wg_site_called(work->table, wg_text(journey->world, work->sites[node]))
                         : WG_NONE;
    style = style != WG_NONE ? style : wg_plain_source(work->coining, node).style;
    return (wg_name_source){style, wg_name_patterns(work->table, style, kind)};
}

/* Whether a plain place's name would do for the node. */
static inline bool is_plain(const namer *work, uint32_t node)
{
    if (work->journey->role[node] < WG_LAIR)
        return true;
    wg_name_source own = lair_source(work, node), plain = wg_plain_source(work->coining, node);
    return own.style == plain.style && own.patterns == plain.patterns;
}

static wg_str pick_site(wg_context *context, const wg_journey *journey, wg_syllables *table,
                        uint32_t boss)
{
    const wg_network *network = &journey->network;
    const wg_str *biome = wg_cells(network->nodes, "biome", WG_STR);
    const uint8_t *port = wg_cells(network->nodes, "port", WG_U8);
    wg_str country = biome && biome[boss] ? biome[boss] : network->env[boss];
    uint64_t luck = wg_seed_item(wg_seed_name(journey->seed, "sites"), network->id[boss]);
    uint32_t site =
        wg_pick_site(table, port && port[boss] ? "port" : wg_text(journey->world, country), luck);
    return site == WG_NONE ? 0 : wg_intern(context, journey->world, wg_site_name(table, site));
}

static bool has_pinned_site(const wg_journey *journey, const namer *work, uint32_t node)
{
    return wg_map_get(&work->pinned_sites, journey->network.id[node]) != WG_NONE;
}

/* A lair's nodes take their boss's site, if they have none or it is new. */
static bool choose_sites(wg_context *context, const wg_journey *journey, const namer *work)
{
    wg_str *sites = work->sites, *of_lair = WG_NEW(context, wg_str, journey->lair_count + 1);
    bool *is_new = WG_NEW(context, bool, journey->lair_count + 1);
    if (!of_lair || !is_new)
        return false;
    for (uint32_t node = 0; node < journey->network.node_count; node++)
        if (journey->role[node] == WG_BOSS) {
            wg_str picked = pick_site(context, journey, work->table, node);
            of_lair[journey->lair[node]] = sites[node] ? sites[node] : picked;
            is_new[journey->lair[node]] = !sites[node] || has_pinned_site(journey, work, node);
        }
    for (uint32_t node = 0; node < journey->network.node_count; node++) {
        uint32_t lair = journey->lair[node];
        if (lair && !has_pinned_site(journey, work, node) &&
            (!sites[node] || (is_new[lair] && wg_named_as_of(work->names.coined[node]))))
            sites[node] = of_lair[lair];
    }
    return !wg_failed(context);
}

static inline wg_name_verdict award(const namer *work, uint32_t node, wg_str name, uint32_t check,
                                    bool suits)
{
    uint8_t taken = work->taken[name];
    work->taken[name] |= DRAWN;
    if (!taken && suits && !work->names.name[node])
        wg_name_coin_checked(&work->names, node, name, check);
    return taken & DRAWN ? WG_NAME_WAS_DRAWN : taken ? WG_NAME_IS_HELD : WG_NAME_WILL_DO;
}

static wg_name_verdict offer_to_place(void *work, uint32_t node, wg_str name, uint32_t check)
{
    return award(work, node, name, check, is_plain(work, node));
}

static bool draw_as_lair(void *user, uint32_t node, wg_name_source *source)
{
    const namer *work = user;
    if (is_plain(work, node) || wg_draws_last(work->coining, node))
        return false;
    *source = lair_source(work, node);
    return true;
}

/* A lair whose draw is held waits for the last round, so as not to disturb the others' draws. */
static wg_name_verdict offer_to_lair(void *work, uint32_t node, wg_str name, uint32_t check)
{
    wg_name_verdict verdict = award(work, node, name, check, true);
    return verdict == WG_NAME_IS_HELD ? WG_NAME_WILL_DO : verdict;
}

/* The last round is for nodes that a user added, and those whose draw was held. */
static bool draw_if_nameless(void *user, uint32_t node, wg_name_source *source)
{
    const namer *work = user;
    if (work->names.name[node])
        return false;
    *source = work->journey->role[node] < WG_LAIR ? wg_plain_source(work->coining, node)
                                                  : lair_source(work, node);
    return true;
}

static wg_name_verdict offer_to_nameless(void *work, uint32_t node, wg_str name, uint32_t check)
{
    return award(work, node, name, check, true);
}

static bool coin_missing(wg_context *context, namer *work)
{
    return wg_coin_plain_names(context, work->coining, offer_to_place, work) &&
           wg_coin_round(context, work->coining,
                         (wg_name_round){"lairs", draw_as_lair, offer_to_lair, work}) &&
           wg_coin_round(context, work->coining,
                         (wg_name_round){"rest", draw_if_nameless, offer_to_nameless, work});
}

static wg_named_as named_as(const wg_journey *journey, uint32_t node)
{
    uint8_t role = journey->role[node];
    return role == WG_BOSS ? WG_AS_BOSS : role == WG_LAIR ? WG_AS_LAIR : WG_AS_PLACE;
}

/* Clears the names and sites that are ours and no longer suit, or with --rename all but pins. */
static void clear_unsuited(const wg_journey *journey, const namer *work)
{
    const wg_journey_params *params = journey->params;
    const wg_names *names = &work->names;
    for (uint32_t node = 0; node < journey->network.node_count; node++) {
        if (!names->name[node] && !work->sites[node])
            continue;
        wg_named_as was = wg_named_as_of(names->coined[node]);
        wg_named_as now = named_as(journey, node);
        bool stale = params->reseed || params->names.bytes || was != now;
        /* Only a boss's name tells who lives there, so a lair may shift under the others. */
        bool still_suits =
            params->keeps_lairs && !params->names.bytes && was != WG_AS_BOSS && now != WG_AS_BOSS;
        bool asked_for = journey->start_by_name && node == journey->start;
        if (params->rename ? !wg_name_is_pinned(names, node)
                           : stale && !still_suits && !asked_for && !wg_name_is_users(names, node))
            names->name[node] = 0;
        if ((params->rename || (stale && was != WG_AS_PLACE)) &&
            !has_pinned_site(journey, work, node))
            work->sites[node] = 0;
    }
}

/* Gives the number of nodes that lack a name, and one that several share, or 0. */
static size_t hold_kept_names(const wg_journey *journey, const namer *work, wg_str *repeated)
{
    size_t lacking = 0;
    for (uint32_t node = 0; node < journey->network.node_count; node++) {
        wg_str name = work->names.name[node];
        if (work->taken[name] && !*repeated)
            *repeated = name;
        work->taken[name] = HELD;
        lacking += !name;
        work->names.coined[node] &= ~WG_NAMED_AS_BITS;
        work->names.coined[node] |= named_as(journey, node);
    }
    return lacking;
}

wg_coining *wg_journey_coining(wg_context *context, wg_world *world,
                               const wg_journey_params *params)
{
    uint64_t seed = wg_seed_name(wg_world_seed(world, "journey"), "names");
    return wg_coining_open(context, world, &params->names, seed);
}

bool wg_name_nodes(wg_context *context, wg_journey *journey)
{
    wg_world *world = journey->world;
    const wg_journey_params *params = journey->params;
    namer work = {journey,
                  params->coining ? params->coining
                                  : wg_coining_open(context, world, &params->names,
                                                    wg_seed_name(journey->seed, "names")),
                  .sites = wg_cells(journey->network.nodes, "site", WG_STR)};
    if (!work.coining || !(work.table = wg_coining_table(context, work.coining)) ||
        !names_as_text(context, journey->network.nodes) ||
        !wg_names_open(context, world, &work.names) ||
        !wg_pinned_cells(context, world, "site", &work.pinned_sites))
        return false;
    bool table_is_gone = wg_get(world, OWN_TABLE) && !params->names.bytes && !params->rename;
    if (!table_is_gone)
        clear_unsuited(journey, &work);
    if (!table_is_gone && !choose_sites(context, journey, &work))
        return false;
    work.taken = WG_NEW(context, uint8_t, world->text_count + ROUNDS * journey->network.node_count);
    wg_str repeated = 0;
    if (!work.taken ||
        (hold_kept_names(journey, &work, &repeated) && !coin_missing(context, &work)))
        return false;
    repeated = params->names_must_differ ? 0 : repeated;
    if (repeated)
        wg_warn(context, "several nodes are called %.80s, and stay so; --rename makes names unique",
                wg_text(world, repeated));
    bool own_table = table_is_gone || (params->names.bytes && !params->names.built_in);
    wg_drop(world, "set:coined-names set:" OWN_TABLE);
    return wg_set(context, world, "promise.names", repeated ? "given" : "unique") &&
           (!own_table || wg_set(context, world, OWN_TABLE, "given"));
}
