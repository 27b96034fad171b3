#include "graph/ground/places.h"

#include "base/csv.h"
#include "base/sort.h"
#include "graph/ground/footing.h"
#include "graph/syllables.h"
#include "world/pin.h"

#include <string.h>

/* The landmasses' names that were made up here. Any other is the user's. */
#define COINED "coined-env"

enum { NAMING_TRIES = 200 }; /* for a landmass's name that asks for its own style */

typedef struct census {
    wg_geography *ground;
    wg_network network;
    wg_footing *footing;
    uint32_t *group; /* of each node: the first node of its landmass */
} census;

/* Whether the environments that the nodes came with are the landmasses already. */
static bool envs_are_landmasses(const census *places, bool *used)
{
    const wg_str *env = places->network.env;
    for (uint32_t node = 0; node < places->network.node_count; node++) {
        if (!env[node] || env[node] != env[places->group[node]] ||
            (places->group[node] == node && used[env[node]]))
            return false;
        used[env[node]] = true;
    }
    return true;
}

static wg_str record_coinage(wg_context *context, wg_world *world, const char *name)
{
    wg_table *table = wg_table_find(world, COINED);
    if (!table || table->columns[0].type != WG_STR)
        table = wg_table_new(context, world, COINED, "env:str", 0);
    return wg_own_parts(context, world, "table:" COINED) && wg_table_append(context, table, 1, name)
               ? wg_intern(context, world, name)
               : 0;
}

/* Landmasses take the spare styles in turn. The name itself picks the style of the places' names
 * later, so names are coined until one picks the style that it came from. */
static wg_str name_landmass(wg_context *context, wg_world *world, wg_syllables *table,
                            uint64_t turn, wg_map *taken)
{
    uint32_t index = (uint32_t)(turn % wg_spare_style_count(table));
    uint32_t style = wg_spare_style(table, index);
    if (!wg_ready_style(context, table, style))
        return 0;
    for (int tries = 0;; tries++) {
        char name[WG_LONGEST_NAME + 1];
        wg_word_list *patterns = wg_name_patterns(table, style, WG_NAME_LAND);
        size_t length =
            patterns ? wg_coin_name(table, patterns, name)
                     : wg_coin_long_name(table, style, 0, (uint32_t)turn, (uint32_t)tries, name);
        if (tries < NAMING_TRIES && (wg_spare_style_index(table, name) != index ||
                                     wg_style_matching(table, name) != WG_NONE))
            continue;
        uint64_t digest = wg_digest_of(name, length);
        bool is_free = wg_map_get(taken, digest) == WG_NONE;
        wg_name_was_free(patterns, is_free);
        if (is_free)
            return wg_map_put(context, taken, digest, 1) ? record_coinage(context, world, name) : 0;
    }
}

static bool keep_given_envs(wg_context *context, const census *places)
{
    const wg_network *network = &places->network;
    bool given = false;
    for (size_t node = 0; node < network->node_count; node++)
        given |= network->env[node] != 0;
    if (!given || wg_column_find(network->nodes, "region"))
        return true;
    wg_str *region = wg_column_new(context, network->nodes, "region", WG_STR);
    if (!region)
        return false;
    memcpy(region, network->env, network->node_count * sizeof *region);
    wg_warn(context, "each landmass is an environment; the values of env that the "
                     "nodes came with are now in the column region");
    return true;
}

/* By landmass: the name that is pinned on it, or if `typed` any that is not ours; else 0. */
static wg_str *find_users_names(wg_context *context, const wg_table *nodes, const uint32_t *group,
                                bool typed, wg_map *taken)
{
    const wg_world *world = nodes->world;
    const wg_table *coined = wg_table_find(world, COINED);
    const wg_str *ours = wg_cells(coined, "env", WG_STR), *env = wg_cells(nodes, "env", WG_STR);
    const uint32_t *id = wg_cells(nodes, "id", WG_U32);
    wg_str *name_of = WG_NEW(context, wg_str, nodes->rows);
    bool *is_ours = WG_NEW(context, bool, world->text_count);
    wg_map pinned;
    if (!name_of || !is_ours || !wg_pinned_cells(context, world, "env", &pinned))
        return NULL;
    for (size_t row = 0; ours && row < coined->rows; row++)
        is_ours[ours[row]] = true;
    for (size_t node = 0; env && node < nodes->rows; node++) {
        const char *name = wg_text(world, env[node]);
        uint64_t digest = wg_digest_of(name, strlen(name));
        if ((wg_map_get(&pinned, id[node]) != WG_NONE || (typed && !is_ours[env[node]])) &&
            !name_of[group[node]] && wg_map_get(taken, digest) == WG_NONE &&
            wg_map_put(context, taken, digest, 1))
            name_of[group[node]] = env[node];
    }
    return wg_failed(context) ? NULL : name_of;
}

/* `group` is the first node of each one's landmass. With a table of names, they are being renamed.
 */
static bool name_landmasses(wg_context *context, wg_table *nodes, const uint32_t *group,
                            const wg_source *names)
{
    wg_world *world = nodes->world;
    uint64_t seed = wg_world_seed(world, "landmasses"), turn = seed >> 1;
    wg_map taken = {0};
    const wg_str *kept = find_users_names(context, nodes, group, names != NULL, &taken);
    wg_syllables *table = kept ? wg_syllables_read(context, names, seed) : NULL;
    wg_str *env = table ? wg_column_new(context, nodes, "env", WG_STR) : NULL;
    wg_drop(world, "table:" COINED);
    for (uint32_t node = 0; env && !wg_failed(context) && node < nodes->rows; node++)
        env[node] = group[node] != node ? env[group[node]]
                    : kept[node]        ? kept[node]
                                        : name_landmass(context, world, table, turn++, &taken);
    return !wg_failed(context);
}

bool wg_rename_landmasses(wg_context *context, wg_world *world, const wg_source *names)
{
    wg_table *nodes = wg_table_find(world, "node");
    const wg_str *env = wg_cells(nodes, "env", WG_STR);
    if (!env || !wg_table_find(world, COINED))
        return true;
    uint32_t *first = WG_NEW(context, uint32_t, world->text_count); /* rows, from 1 */
    uint32_t *group = WG_NEW(context, uint32_t, nodes->rows);
    if (!first || !group)
        return false;
    for (uint32_t node = 0; node < nodes->rows; node++) {
        first[env[node]] = first[env[node]] ? first[env[node]] : node + 1;
        group[node] = first[env[node]] - 1;
    }
    return name_landmasses(context, nodes, group, names);
}

static bool write_envs(wg_context *context, const census *places)
{
    bool *used = WG_NEW(context, bool, places->ground->world->text_count);
    return used && (envs_are_landmasses(places, used) ||
                    (keep_given_envs(context, places) &&
                     name_landmasses(context, places->network.nodes, places->group, NULL)));
}

static const char *guess_biome(const wg_csv *guesses, double latitude, double height)
{
    int latitudes = wg_csv_column(guesses, "latitude");
    int heights = wg_csv_column(guesses, "height");
    size_t row = 0;
    for (; row + 1 < guesses->rows; row++) {
        double least_latitude, least_height;
        if (wg_parse_number(wg_csv_cell(guesses, row, latitudes), &least_latitude) &&
            wg_parse_number(wg_csv_cell(guesses, row, heights), &least_height) &&
            fabs(latitude) >= least_latitude && height >= least_height)
            break;
    }
    return wg_csv_cell(guesses, row, wg_csv_column(guesses, "name"));
}

static bool write_biomes(wg_context *context, const census *places)
{
    wg_world *world = places->ground->world;
    const uint8_t *layer = wg_layer(world, "biome", WG_U8);
    const wg_table *table = wg_table_find(world, "biome");
    const uint8_t *ids = wg_cells(table, "id", WG_U8);
    const wg_str *names = wg_cells(table, "name", WG_STR);
    wg_str name_of[UINT8_MAX + 1] = {0};
    for (size_t row = 0; ids && names && row < table->rows; row++)
        name_of[ids[row]] = names[row];

    wg_source source = wg_shared("places", "biomes");
    wg_csv guesses;
    wg_str *biome = wg_column_new(context, places->network.nodes, "biome", WG_STR);
    if (!biome || !wg_csv_read(context, &source, "name latitude height", &guesses))
        return false;
    for (size_t node = 0; node < places->network.node_count; node++) {
        const wg_footing *footing = &places->footing[node];
        uint32_t cell = footing->land == WG_NONE ? footing->cell : footing->land;
        double latitude = places->ground->terrain.cube ? wg_fix_to_double(places->network.y[node])
                                                       : places->ground->latitude;
        /* A place far out at sea stands on an island too small for the cells. */
        if (layer && footing->land != WG_NONE && name_of[layer[cell]])
            biome[node] = name_of[layer[cell]];
        else
            biome[node] =
                wg_intern(context, world,
                          guess_biome(&guesses, latitude, WG_MAX(places->ground->height[cell], 0)));
    }
    return !wg_failed(context);
}

/* It warns of what an import has got wrong, but not of what an edit has meant. */
static bool write_ports(wg_context *context, census *places, bool edited)
{
    wg_geography *ground = places->ground;
    size_t count = places->network.node_count, inland, afloat = 0, first_afloat = 0;
    uint8_t *port = wg_column_new(context, places->network.nodes, "port", WG_U8);
    if (!port)
        return false;
    for (size_t node = 0; node < count; node++) {
        const wg_footing *footing = &places->footing[node];
        port[node] = ground->element[footing->cell] == WG_OCEAN ||
                     wg_geography_harbour(ground, footing->cell) != WG_NONE;
        if (ground->element[footing->cell] != WG_LAND && afloat++ == 0)
            first_afloat = node;
    }
    if (!wg_add_ports(context, ground, places->footing, places->group, count, port, &inland))
        return false;
    if (afloat)
        wg_warn(context,
                "%zu of the nodes lie in the water, first node %u; each belongs to the land "
                "beside it, or else is an environment of its own",
                afloat, places->network.id[first_afloat]);
    if (inland && !edited)
        wg_warn(context,
                "%zu of the landmasses have no node on the ocean's shore; the node "
                "nearest to it is the port",
                inland);
    return wg_set(context, ground->world, "promise.places", afloat || inland ? "given" : "land");
}

bool wg_places_adopt(wg_context *context, wg_geography *ground)
{
    census places = {ground};
    if (!wg_network_open(context, ground->world, &places.network) ||
        !(places.footing = wg_find_footings(context, ground, &places.network)))
        return false;
    places.group = wg_group_by_landmass(context, ground, places.footing, places.network.node_count);
    return places.group && write_envs(context, &places) && write_biomes(context, &places) &&
           write_ports(context, &places, false);
}

/* By landmass: the first name that its nodes offer and no other has taken, pins first. */
static wg_str *inherit_names(wg_context *context, const census *places, const bool *newcomer,
                             wg_map *taken)
{
    const wg_network *network = &places->network;
    const wg_world *world = places->ground->world;
    wg_str *name_of = WG_NEW(context, wg_str, network->node_count);
    wg_map pinned;
    if (!name_of || !wg_pinned_cells(context, world, "env", &pinned))
        return NULL;
    enum { PINS, RESIDENTS, NEWCOMERS };
    for (int turn = PINS; turn <= NEWCOMERS; turn++)
        for (uint32_t node = 0; node < network->node_count; node++) {
            const char *name = wg_text(world, network->env[node]);
            int own_turn = wg_map_get(&pinned, network->id[node]) != WG_NONE ? PINS
                           : newcomer[node]                                  ? NEWCOMERS
                                                                             : RESIDENTS;
            if (own_turn != turn || !*name || name_of[places->group[node]])
                continue;
            uint64_t digest = wg_digest_of(name, strlen(name));
            if (wg_map_get(taken, digest) == WG_NONE && wg_map_put(context, taken, digest, 1))
                name_of[places->group[node]] = network->env[node];
        }
    return wg_failed(context) ? NULL : name_of;
}

static bool refuse_afloat(wg_context *context, const census *places, uint32_t node)
{
    const wg_terrain *terrain = &places->ground->terrain;
    uint32_t land =
        wg_geography_nearest(context, places->ground, WG_LAND, places->footing[node].cell);
    if (land == WG_NONE)
        return false;
    wg_fix x, y;
    wg_terrain_position(terrain, wg_terrain_centre(terrain, land), &x, &y);
    return wg_fail_unmet(context, "node %u would be in the water; the nearest land is at %.2f %.2f",
                         places->network.id[node], wg_fix_to_double(x), wg_fix_to_double(y));
}

bool wg_places_refit(wg_context *context, wg_geography *ground, const bool *newcomer,
                     const float *earlier_heights)
{
    wg_world *world = ground->world;
    census places = {ground};
    const wg_network *network = &places.network;
    wg_map taken = {0};
    if (!wg_network_open(context, world, &places.network) ||
        !(places.footing = wg_find_footings(context, ground, network)) ||
        !(places.group =
              wg_group_by_landmass(context, ground, places.footing, network->node_count)))
        return false;
    for (uint32_t node = 0; node < network->node_count; node++)
        if ((newcomer[node] || earlier_heights[places.footing[node].cell] > 0) &&
            ground->element[places.footing[node].cell] != WG_LAND)
            return refuse_afloat(context, &places, node);
    uint64_t seed = wg_world_seed(world, "landmasses");
    wg_str *name_of = inherit_names(context, &places, newcomer, &taken);
    wg_str *env = wg_cells_need(context, network->nodes, "env", WG_STR);
    wg_syllables *table = wg_failed(context) ? NULL : wg_syllables_read(context, NULL, seed);
    for (uint32_t node = 0; table && node < network->node_count && !wg_failed(context); node++) {
        wg_str *name = &name_of[places.group[node]];
        *name = *name ? *name : name_landmass(context, world, table, network->id[node], &taken);
        env[node] = *name;
    }
    return table && write_biomes(context, &places) && write_ports(context, &places, true);
}

/* The largest landmass comes first, and within one the cells are in order. */
static bool write_sites(wg_context *context, const wg_geography *ground, uint32_t *sites,
                        size_t count)
{
    uint64_t *keys = WG_NEW(context, uint64_t, count);
    wg_table *nodes = wg_table_new(context, ground->world, "node", WG_NODE_SCHEMA, count);
    if (!keys || !nodes)
        return false;
    for (size_t node = 0; node < count; node++) {
        uint32_t region = wg_region_at(&ground->landmasses, sites[node]);
        uint64_t rank = wg_float_key((float)-ground->landmasses.region[region].area);
        keys[node] = rank << 32 | sites[node];
    }
    if (!wg_sort(context, keys, sites, count))
        return false;
    uint32_t *id = wg_cells(nodes, "id", WG_U32);
    wg_fix *x = wg_cells(nodes, "x", WG_FIX), *y = wg_cells(nodes, "y", WG_FIX);
    for (uint32_t node = 0; node < count; node++) {
        id[node] = node;
        wg_terrain_position(&ground->terrain, wg_geography_site(ground, sites[node]), &x[node],
                            &y[node]);
    }
    return true;
}

bool wg_places_scatter(wg_context *context, wg_geography *ground, size_t count, double spacing)
{
    wg_scope scope = wg_scope_open(context);
    uint32_t *sites = wg_geography_pick_sites(context, ground, count, spacing);
    if (!sites || !write_sites(context, ground, sites, count))
        return false;
    wg_scope_close(context, scope);
    return wg_places_adopt(context, ground);
}
