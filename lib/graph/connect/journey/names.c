/* A name for every node that lacks one, in its environment's style. Names suit their nodes' roles,
 * so a later run coins them afresh, unless any came from the user. A boss's place is named for the
 * site of its lair, so sites come and go with the names. */
#include "graph/connect/journey/passes.h"

#include "base/random.h"
#include "graph/syllables.h"

#include <inttypes.h>
#include <string.h>

#define COINED "coined-names"
#define OWN_TABLE "names-table" /* set if they came from a table of the user's */

enum { BATCH = 256 }; /* names looked up at once */

typedef struct namer {
    wg_syllables *table;
    const uint32_t *style; /* by environment */
    const uint8_t *port;
    wg_str *names, *sites;
    bool *taken;
    uint32_t nodes[BATCH];
    size_t count;
    char *text;
} namer;

/* Environments with no style of their own get different spare ones, while those last. */
static uint32_t *choose_styles(wg_context *context, const wg_journey *journey,
                               const wg_syllables *table)
{
    uint32_t spares = wg_spare_style_count(table), lent = 0;
    uint32_t *style = WG_NEW(context, uint32_t, journey->env_count);
    bool *in_use = WG_NEW(context, bool, spares);
    if (!style || !in_use)
        return NULL;
    for (uint32_t env = 0; env < journey->env_count; env++) {
        const char *name = wg_text(journey->world, journey->network.env[journey->env_node[env]]);
        style[env] = wg_style_matching(table, name);
        if (style[env] != WG_NONE)
            continue;
        uint32_t index = wg_spare_style_index(table, name);
        while (lent < spares && in_use[index])
            index = (index + 1) % spares;
        in_use[index] = true;
        lent++;
        style[env] = wg_spare_style(table, index);
    }
    return style;
}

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

static wg_name_kind kind_of(const wg_journey *journey, const uint8_t *port, size_t node)
{
    if (journey->role[node] >= WG_LAIR)
        return journey->role[node] == WG_BOSS ? WG_NAME_BOSS : WG_NAME_LAIR;
    return port && port[node] ? WG_NAME_PORT : WG_NAME_PLACE;
}

static wg_word_list *patterns_for(const wg_journey *journey, const namer *work, uint32_t node)
{
    wg_name_kind kind = kind_of(journey, work->port, node);
    uint32_t site = kind == WG_NAME_BOSS
                        ? wg_site_called(work->table, wg_text(journey->world, work->sites[node]))
                        : WG_NONE;
    return wg_name_patterns(work->table, site != WG_NONE ? site : work->style[journey->env[node]],
                            kind);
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

/* A lair's nodes that have no site take their boss's. */
static bool choose_sites(wg_context *context, const wg_journey *journey, wg_syllables *table,
                         wg_str *sites)
{
    wg_str *of_lair = WG_NEW(context, wg_str, journey->lair_count + 1);
    for (uint32_t node = 0; of_lair && node < journey->network.node_count; node++)
        if (journey->role[node] == WG_BOSS)
            of_lair[journey->lair[node]] =
                sites[node] ? sites[node] : pick_site(context, journey, table, node);
    for (uint32_t node = 0; of_lair && node < journey->network.node_count; node++)
        sites[node] = sites[node] ? sites[node] : of_lair[journey->lair[node]];
    return !wg_failed(context);
}

/* `taken` is by wg_str. A name that is refused was in the world already, so each node adds at
 * most one string. Nodes whose names are refused stay in the batch. */
static bool name_batch(wg_context *context, const wg_journey *journey, namer *work)
{
    const char *texts[BATCH];
    wg_str strings[BATCH];
    wg_word_list *lists[BATCH];
    char *text = work->text;
    for (size_t index = 0; index < work->count; index++) {
        uint32_t node = work->nodes[index];
        lists[index] = patterns_for(journey, work, node);
        texts[index] = text;
        text += wg_coin_name(work->table, lists[index], text) + 1;
    }
    if (!wg_intern_all(context, journey->world, texts, work->count, strings))
        return false;
    size_t refused = 0;
    for (size_t index = 0; index < work->count; index++) {
        bool is_free = !work->taken[strings[index]];
        wg_name_was_free(lists[index], is_free);
        work->taken[strings[index]] = true;
        if (is_free)
            work->names[work->nodes[index]] = strings[index];
        else
            work->nodes[refused++] = work->nodes[index];
    }
    work->count = refused;
    return true;
}

static bool coin_missing(wg_context *context, const wg_journey *journey, namer work)
{
    work.port = wg_cells(journey->network.nodes, "port", WG_U8);
    work.text = WG_NEW(context, char, BATCH *(WG_LONGEST_NAME + 1));
    work.style = choose_styles(context, journey, work.table);
    if (!work.style || !work.text)
        return false;
    for (uint32_t node = 0; node < journey->network.node_count || work.count;) {
        for (; node < journey->network.node_count && work.count < BATCH; node++)
            if (!work.names[node])
                work.nodes[work.count++] = node;
        if (!name_batch(context, journey, &work))
            return false;
    }
    return true;
}

static const char *fingerprint(wg_context *context, const wg_journey *journey, const wg_str *names)
{
    enum { RADIX = 129 };
    const wg_str *sites = wg_cells(journey->network.nodes, "site", WG_STR);
    uint64_t sum = 0;
    for (size_t node = 0; node < journey->network.node_count; node++) {
        uint64_t value = journey->network.id[node];
        for (const char *at = wg_text(journey->world, names[node]); *at; at++)
            value = value * RADIX + (unsigned char)*at;
        for (const char *at = wg_text(journey->world, sites[node]); *at; at++)
            value = value * RADIX + (unsigned char)*at;
        sum += wg_mix(value);
    }
    return wg_format_text(context, "%016" PRIx64, sum);
}

/* Whether an earlier run coined every name, and nobody has touched one since. */
static bool are_our_own(wg_context *context, const wg_journey *journey, const wg_str *names)
{
    const char *recorded = wg_get(journey->world, COINED);
    const char *found = recorded ? fingerprint(context, journey, names) : NULL;
    return found && strcmp(found, recorded) == 0;
}

static bool is_users_table(const wg_source *names)
{
    return names->bytes && !names->built_in;
}

bool wg_name_nodes(wg_context *context, wg_journey *journey)
{
    wg_world *world = journey->world;
    const wg_journey_params *params = journey->params;
    size_t count = journey->network.node_count, given = 0;
    wg_str *names = names_as_text(context, journey->network.nodes), repeated = 0;
    wg_str *sites = wg_cells(journey->network.nodes, "site", WG_STR);
    wg_syllables *table =
        wg_syllables_read(context, &params->names, wg_seed_name(journey->seed, "names"));
    if (!names || !table)
        return false;
    bool ours = are_our_own(context, journey, names) && !journey->start_by_name;
    bool table_is_gone = wg_get(world, OWN_TABLE) && !params->names.bytes && !params->rename;
    if (params->rename || (ours && !table_is_gone)) {
        memset(names, 0, count * sizeof *names);
        memset(sites, 0, count * sizeof *sites);
    }
    if (!table_is_gone && !choose_sites(context, journey, table, sites))
        return false;
    bool *taken = WG_NEW(context, bool, world->text_count + count);
    if (!taken)
        return false;
    for (size_t node = 0; node < count; node++) {
        if (taken[names[node]] && !repeated)
            repeated = names[node];
        taken[names[node]] = true;
        given += names[node] != 0;
    }
    if (repeated)
        wg_warn(context, "several nodes are called %.80s, and stay so; --rename makes names unique",
                wg_text(world, repeated));
    wg_drop(world, "set:" COINED " set:" OWN_TABLE);
    if (!coin_missing(context, journey,
                      (namer){table, .names = names, .sites = sites, .taken = taken}) ||
        !wg_set(context, world, "promise.names", repeated ? "given" : "unique") ||
        ((table_is_gone || is_users_table(&params->names)) &&
         !wg_set(context, world, OWN_TABLE, "given")))
        return false;
    const char *coined = given && !ours ? NULL : fingerprint(context, journey, names);
    return coined ? wg_set(context, world, COINED, coined) : !wg_failed(context);
}
