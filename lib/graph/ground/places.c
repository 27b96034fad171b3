#include "graph/ground/places.h"

#include "base/csv.h"
#include "base/sort.h"
#include "graph/ground/geography.h"
#include "graph/syllables.h"
#include "world/planet.h"

#define MOST_WATER 0.3    /* share of an arc that stands for a road */
#define WIDEST_WATER 0.05 /* radians; a road would have too far to go round more */

enum {
    MOST_SAMPLES = 48, /* along such an arc */
    NAMING_TRIES = 200 /* for a landmass's name that asks for its own style */
};

bool wg_has_ground(const wg_world *world)
{
    return wg_is_planet(world);
}

bool wg_arc_suits_road(const float *height, int size, wg_pair from, wg_pair to)
{
    const wg_cube cube = {.size = size};
    wg_vec3 start = wg_vec3_from_lon_lat(from.x, from.y);
    wg_vec3 along = wg_vec3_sub(wg_vec3_from_lon_lat(to.x, to.y), start);
    int samples = (int)WG_MIN(wg_vec3_length(along) / wg_cube_spacing(&cube), MOST_SAMPLES);
    int wet = 0;
    for (int index = 0; index < samples; index++) {
        wg_vec3 place = wg_vec3_add(start, wg_vec3_scale(along, (index + 0.5) / samples));
        wet += !(height[wg_cube_cell_at(&cube, place)] > 0);
    }
    return wet <= 1 || wet <= WG_MIN(MOST_WATER, WIDEST_WATER / wg_vec3_length(along)) * samples;
}

typedef struct census {
    wg_geography ground;
    wg_network network;
    wg_node_footing *footing;
    uint32_t *group; /* of each node: the first node of its landmass */
} census;

static bool group_by_landmass(wg_context *context, census *places)
{
    const wg_geography *ground = &places->ground;
    uint32_t *first = WG_NEW(context, uint32_t, ground->regions.count);
    places->group = WG_NEW(context, uint32_t, places->network.node_count);
    if (!first || !places->group)
        return false;
    for (uint32_t node = 0; node < places->network.node_count; node++) {
        places->group[node] = node;
        if (places->footing[node].land == WG_NONE)
            continue;
        uint32_t region =
            wg_cube_region_at(&ground->cube, &ground->regions, places->footing[node].land);
        if (!first[region])
            first[region] = node + 1;
        places->group[node] = first[region] - 1;
    }
    return true;
}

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

/* Landmasses take the spare styles in turn. The name itself picks the style of the places' names
 * later, so names are coined until one picks the style that it came from. */
static wg_str name_landmass(wg_context *context, wg_world *world, wg_syllables *table,
                            uint64_t turn, wg_map *taken)
{
    uint32_t index = (uint32_t)(turn % wg_spare_style_count(table));
    for (int tries = 0;; tries++) {
        char name[WG_LONGEST_NAME + 1];
        wg_word_list *patterns =
            wg_name_patterns(table, wg_spare_style(table, index), WG_NAME_LAND);
        size_t length = wg_coin_name(table, patterns, name);
        if (tries < NAMING_TRIES && (wg_spare_style_index(table, name) != index ||
                                     wg_style_matching(table, name) != WG_NONE))
            continue;
        uint64_t digest = wg_digest_of(name, length);
        bool is_free = wg_map_get(taken, digest) == WG_NONE;
        wg_name_was_free(patterns, is_free);
        if (is_free)
            return wg_map_put(context, taken, digest, 1) ? wg_intern(context, world, name) : 0;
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
    wg_warn(context, "on a planet each landmass is an environment; the values of env that the "
                     "nodes came with are now in the column region");
    return true;
}

static bool write_envs(wg_context *context, const census *places)
{
    wg_world *world = places->ground.world;
    bool *used = WG_NEW(context, bool, world->text_count);
    if (!used || envs_are_landmasses(places, used))
        return used != NULL;
    uint64_t seed = wg_world_seed(world, "landmasses"), turn = seed >> 1;
    wg_syllables *table = wg_syllables_read(context, NULL, seed);
    if (!table || !keep_given_envs(context, places))
        return false;
    wg_str *env = wg_column_new(context, places->network.nodes, "env", WG_STR);
    wg_map taken = {0};
    for (uint32_t node = 0; !wg_failed(context) && node < places->network.node_count; node++)
        env[node] = places->group[node] == node
                        ? name_landmass(context, world, table, turn++, &taken)
                        : env[places->group[node]];
    return !wg_failed(context);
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
    wg_world *world = places->ground.world;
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
        const wg_node_footing *footing = &places->footing[node];
        uint32_t cell = footing->land == WG_NONE ? footing->cell : footing->land;
        /* A place far out at sea stands on an island too small for the cells. */
        if (layer && footing->land != WG_NONE && name_of[layer[cell]])
            biome[node] = name_of[layer[cell]];
        else
            biome[node] = wg_intern(context, world,
                                    guess_biome(&guesses, wg_fix_to_double(places->network.y[node]),
                                                WG_MAX(places->ground.height[cell], 0)));
    }
    return !wg_failed(context);
}

static bool write_ports(wg_context *context, census *places)
{
    wg_geography *ground = &places->ground;
    size_t count = places->network.node_count, inland, afloat = 0, first_afloat = 0;
    uint8_t *port = wg_column_new(context, places->network.nodes, "port", WG_U8);
    if (!port)
        return false;
    for (size_t node = 0; node < count; node++) {
        const wg_node_footing *footing = &places->footing[node];
        port[node] = ground->element[footing->cell] == WG_OCEAN ||
                     wg_geography_harbour(ground, footing->cell) != WG_NONE;
        if (ground->element[footing->cell] != WG_LAND && afloat++ == 0)
            first_afloat = node;
    }
    if (!wg_geography_add_ports(context, ground, places->footing, places->group, count, port,
                                &inland))
        return false;
    if (afloat)
        wg_warn(context,
                "%zu of the nodes lie in the water, first node %u; each belongs to the land "
                "beside it, or else is an environment of its own",
                afloat, places->network.id[first_afloat]);
    if (inland)
        wg_warn(context,
                "%zu of the landmasses have no node on the ocean's shore; the node "
                "nearest to it is the port",
                inland);
    return wg_set(context, ground->world, "promise.places", afloat || inland ? "given" : "land");
}

static bool describe_places(wg_context *context, census *places)
{
    if (!wg_network_open(context, places->ground.world, &places->network))
        return false;
    places->footing = wg_geography_footings(context, &places->ground, &places->network);
    return places->footing && group_by_landmass(context, places) && write_envs(context, places) &&
           write_biomes(context, places) && write_ports(context, places);
}

bool wg_places_adopt(wg_context *context, wg_world *world)
{
    wg_scope scope = wg_scope_open(context);
    census places;
    bool done =
        wg_geography_open(context, world, &places.ground) && describe_places(context, &places);
    wg_scope_close(context, scope);
    return done;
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
        uint32_t region = wg_cube_region_at(&ground->cube, &ground->regions, sites[node]);
        uint64_t rank = wg_float_key((float)-ground->regions.region[region].area);
        keys[node] = rank << 32 | sites[node];
    }
    if (!wg_sort(context, keys, sites, count))
        return false;
    uint32_t *id = wg_cells(nodes, "id", WG_U32);
    wg_fix *x = wg_cells(nodes, "x", WG_FIX), *y = wg_cells(nodes, "y", WG_FIX);
    for (uint32_t node = 0; node < count; node++) {
        double longitude, latitude;
        wg_vec3_to_lon_lat(wg_geography_site(ground, sites[node]), &longitude, &latitude);
        id[node] = node;
        x[node] = wg_fix_from_double(longitude);
        y[node] = wg_fix_from_double(latitude);
    }
    return true;
}

bool wg_places_scatter(wg_context *context, wg_world *world, size_t count, double spacing)
{
    wg_scope scope = wg_scope_open(context);
    census places;
    if (!wg_geography_open(context, world, &places.ground))
        return false;
    uint32_t *sites = wg_geography_pick_sites(context, &places.ground, count, spacing);
    bool done = sites && write_sites(context, &places.ground, sites, count) &&
                describe_places(context, &places);
    wg_scope_close(context, scope);
    return done;
}
