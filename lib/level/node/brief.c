/* Whatever concerns a link is worked out from the link alone, so that the levels at its two ends
 * agree without knowing of each other. */
#include "level/node/brief.h"

#include "kit/shape.h"
#include "kit/town.h"
#include "world/journey.h"
#include "world/optional.h"
#include "world/origin.h"
#include "world/overworld.h"
#include "world/progress.h"

#include <string.h>

#define LEAST_RIVER 250.0F /* cubic metres a second */
#define FACING_THE_SEA 1.5 /* what a harbour on its sea's own side is worth, against a bearing */

static bool is_round(const wg_overworld *overworld)
{
    return overworld->world->space.kind == WG_SPHERE || overworld->world->space.kind == WG_CUBE;
}

static wg_vec3 globe_place(const wg_network *network, uint32_t row)
{
    return wg_vec3_from_fix(network->x[row], network->y[row]);
}

/* East and south. On a globe it is taken half way, where the way back is exactly its opposite. */
static wg_pair bearing(const wg_overworld *overworld, uint32_t from, uint32_t to)
{
    const wg_network *network = &overworld->network;
    wg_pair way = {wg_fix_to_double(network->x[to] - network->x[from]),
                   wg_fix_to_double(network->y[to] - network->y[from])};
    if (is_round(overworld)) {
        wg_vec3 here = globe_place(network, from), there = globe_place(network, to), east, north;
        wg_vec3 chord = wg_vec3_sub(there, here);
        wg_vec3_east_north(wg_vec3_unit(wg_vec3_add(here, there)), &east, &north);
        way = (wg_pair){wg_vec3_dot(chord, east), -wg_vec3_dot(chord, north)};
    }
    if (way.x == 0 && way.y == 0)
        way.x = network->id[from] < network->id[to] ? 1 : -1;
    return way;
}

/* `way` is in the map's cells, east and south of the node. */
static bool has_sea_at(const wg_overworld *overworld, wg_origin at, wg_pair way)
{
    if (!is_round(overworld)) {
        wg_space space = overworld->world->space;
        double x = WG_CLAMP(wg_fix_to_double(at.x) + way.x, 0, space.columns - 1);
        double y = WG_CLAMP(wg_fix_to_double(at.y) + way.y, 0, space.rows - 1);
        return overworld->height[(size_t)y * (size_t)space.columns + (size_t)x] <= 0;
    }
    wg_vec3 place = wg_vec3_from_fix(at.x, at.y), east, north;
    wg_vec3_east_north(place, &east, &north);
    wg_vec3 out = wg_vec3_sub(wg_vec3_scale(east, way.x), wg_vec3_scale(north, way.y));
    out = wg_vec3_scale(out, wg_cube_spacing(&overworld->cube));
    return overworld->height[wg_cube_cell_at(&overworld->cube, wg_vec3_add(place, out))] <= 0;
}

/* The side with most sea in the next few cells, the nearest counting most; or WG_NO_SIDE. */
static int wettest_side(const wg_overworld *overworld, wg_origin at)
{
    enum { RINGS = 3, SPOKES = 24 };
    const double ring_pitch = 0.9; /* cells */
    double wetness[4] = {0};
    for (int ring = 1; ring <= RINGS; ring++)
        for (int spoke = 0; spoke < SPOKES; spoke++) {
            wg_pair way;
            wg_sin_cos_degrees((spoke + 0.5) * 360 / SPOKES, &way.y, &way.x);
            if (has_sea_at(overworld, at,
                           (wg_pair){way.x * ring * ring_pitch, way.y * ring * ring_pitch}))
                wetness[wg_side_towards(way)] += fmax(fabs(way.x), fabs(way.y)) / (ring * ring);
        }
    int best = 0;
    for (int side = 1; side < 4; side++)
        best = wetness[side] > wetness[best] ? side : best;
    return wetness[best] > 0 ? best : WG_NO_SIDE;
}

/* East and south, from the middle of one of the map's cells to that of a neighbour. */
static wg_pair step_between(const wg_overworld *overworld, uint32_t from, uint32_t to)
{
    int columns = overworld->world->space.columns;
    if (!is_round(overworld))
        return (wg_pair){(int)(to % columns) - (int)(from % columns),
                         (int)(to / columns) - (int)(from / columns)};
    wg_vec3 here = wg_vec3_unit(wg_cube_direction(&overworld->cube, from)), east, north;
    wg_vec3 chord = wg_vec3_sub(wg_vec3_unit(wg_cube_direction(&overworld->cube, to)), here);
    wg_vec3_east_north(here, &east, &north);
    return (wg_pair){wg_vec3_dot(chord, east), -wg_vec3_dot(chord, north)};
}

/* Gives the node's cell of the map, and lists those round it. */
static uint32_t find_cell(const wg_overworld *overworld, wg_origin at, uint32_t *around, int *count)
{
    wg_space space = overworld->world->space;
    if (is_round(overworld)) {
        uint32_t cell = wg_cube_cell_at(&overworld->cube, wg_vec3_from_fix(at.x, at.y));
        *count = wg_cube_neighbours(&overworld->cube, cell, around);
        return cell;
    }
    int x = (int)WG_CLAMP(wg_fix_to_double(at.x), 0, space.columns - 1);
    int y = (int)WG_CLAMP(wg_fix_to_double(at.y), 0, space.rows - 1);
    for (int down = WG_MAX(y - 1, 0); down <= WG_MIN(y + 1, space.rows - 1); down++)
        for (int across = WG_MAX(x - 1, 0); across <= WG_MIN(x + 1, space.columns - 1); across++)
            if (across != x || down != y)
                around[(*count)++] = (uint32_t)(down * space.columns + across);
    return (uint32_t)(y * space.columns + x);
}

/* A place has a river if one flows in from the next cell. Its greatest is the one that shows. */
static void find_river(const wg_overworld *overworld, uint32_t row, wg_town_facts *town)
{
    const float *flow = wg_layer(overworld->world, "flow", WG_F32);
    const uint32_t *drain = wg_layer(overworld->world, "drain", WG_U32);
    if (!flow || !drain || (is_round(overworld) && !overworld->height))
        return;
    int count = 0;
    uint32_t around[8],
        cell = find_cell(overworld, wg_origin_of(&overworld->network, row), around, &count);
    float most = LEAST_RIVER;
    town->has_river.given = true;
    for (int i = 0; i < count; i++)
        if (drain[around[i]] == cell && flow[around[i]] > most) {
            most = flow[around[i]];
            town->has_river.value = true;
            town->upstream = step_between(overworld, cell, around[i]);
            town->downstream = step_between(overworld, cell, drain[cell]);
        }
}

static bool is_capital(const wg_overworld *overworld, uint32_t row)
{
    const wg_table *realms = wg_table_find(overworld->world, "realm");
    const uint32_t *capital = wg_cells(realms, "capital", WG_U32);
    for (size_t realm = 0; capital && realm < realms->rows; realm++)
        if (capital[realm] == overworld->network.id[row])
            return true;
    return false;
}

static wg_town_facts read_town(const wg_overworld *overworld, uint32_t row)
{
    const wg_table *nodes = overworld->network.nodes;
    uint32_t people = wg_optional_number(nodes, "people", row, 0);
    uint32_t walls = wg_optional_number(nodes, "walls", row, WG_NONE);
    wg_town_facts town = {{(int)WG_CLAMP(people, WG_LEAST_PEOPLE, WG_MOST_PEOPLE), people > 0},
                          {walls > 0, walls != WG_NONE}};
    town.is_capital = is_capital(overworld, row);
    find_river(overworld, row, &town);
    return town;
}

static bool read_names(wg_context *context, const wg_overworld *overworld, uint32_t row,
                       wg_town_facts *town)
{
    const wg_table *words = wg_table_find(overworld->world, "word");
    const uint32_t *culture = wg_cells(words, "culture", WG_U32);
    const wg_str *meaning = wg_cells(words, "meaning", WG_STR),
                 *word = wg_cells(words, "word", WG_STR);
    uint32_t own = wg_optional_number(overworld->network.nodes, "culture", row, 0);
    wg_str name = wg_find_text(overworld->world, "name");
    WG_ARRAY(const char *) names = {0};
    for (size_t i = 0; own && culture && meaning && word && i < words->rows; i++)
        if (culture[i] == own && meaning[i] == name && word[i] &&
            !WG_PUSH(context, names, wg_text(overworld->world, word[i])))
            return false;
    town->names = names.items, town->name_count = (uint32_t)names.count;
    return true;
}

static const char *kind_of(const wg_overworld *overworld, uint32_t end)
{
    return wg_text(overworld->world, overworld->network.kind[overworld->links.link[end]]);
}

/* Without heights to ask, the sea lies the way that the first ship sails. */
static int find_sea(const wg_overworld *overworld, uint32_t row)
{
    const wg_adjacency *links = &overworld->links;
    uint32_t lane = links->first[row];
    while (lane < links->first[row + 1] && strcmp(kind_of(overworld, lane), WG_KIND_SEA) != 0)
        lane++;
    bool sails = lane < links->first[row + 1];
    if (!sails && !wg_origin_of(&overworld->network, row).is_port)
        return WG_NO_SIDE;
    int side = overworld->height ? wettest_side(overworld, wg_origin_of(&overworld->network, row))
                                 : WG_NO_SIDE;
    if (side != WG_NO_SIDE)
        return side;
    return sails ? wg_side_towards(bearing(overworld, row, links->node[lane]))
                 : (int)(overworld->network.id[row] % 4);
}

/* A sea along one side of a level reaches the two sides next to it as well. So there are always
 * opposite sides by which a ship can leave the one port and enter the other. */
static int harbour_side(const wg_overworld *overworld, uint32_t from, uint32_t to)
{
    bool reversed = overworld->network.id[from] > overworld->network.id[to];
    uint32_t first = reversed ? to : from, second = reversed ? from : to;
    int first_sea = find_sea(overworld, first), second_sea = find_sea(overworld, second), best = 0;
    wg_pair way = bearing(overworld, first, second);
    double most = -INFINITY, length = fmax(fabs(way.x), fabs(way.y));
    for (int side = 0; side < 4; side++) {
        int opposite = (side + 2) % 4;
        double score = (way.x * wg_side_x[side] + way.y * wg_side_y[side]) / length +
                       FACING_THE_SEA * ((side == first_sea) + (opposite == second_sea));
        if (opposite != first_sea && side != second_sea && score > most)
            most = score, best = side;
    }
    return reversed ? (best + 2) % 4 : best;
}

static wg_way_out way_out(const wg_overworld *overworld, uint32_t row, uint32_t end)
{
    const wg_network *network = &overworld->network;
    uint32_t other = overworld->links.node[end];
    wg_way_out way = {.to = network->id[other],
                      .lock =
                          wg_optional_number(network->links, "lock", overworld->links.link[end], 0),
                      .kind = kind_of(overworld, end),
                      .towards = bearing(overworld, row, other)};
    way.is_to_lair = wg_is_lair_role(wg_optional_text(network->nodes, "role", other));
    way.by_sea = !strcmp(way.kind, WG_KIND_SEA);
    way.by_ferry = !strcmp(way.kind, WG_KIND_FERRY);
    way.side = way.by_sea ? harbour_side(overworld, row, other) : wg_side_towards(way.towards);
    return way;
}

static int find_entrance(const wg_overworld *overworld, uint32_t row)
{
    const wg_adjacency *links = &overworld->links;
    uint64_t soonest = wg_lateness(overworld->network.nodes, row);
    int entrance = WG_NO_ENTRANCE;
    for (uint32_t end = links->first[row]; end < links->first[row + 1]; end++) {
        uint64_t late = wg_lateness(overworld->network.nodes, links->node[end]);
        if (late < soonest)
            soonest = late, entrance = (int)(end - links->first[row]);
    }
    return entrance;
}

bool wg_brief_read(wg_context *context, const wg_overworld *overworld, uint32_t row,
                   wg_brief *brief)
{
    const wg_table *nodes = overworld->network.nodes;
    uint32_t first = overworld->links.first[row];
    *brief = (wg_brief){.node = overworld->network.id[row],
                        .key = wg_optional_number(nodes, "key", row, 0),
                        .difficulty = wg_optional_number(nodes, "difficulty", row, 1),
                        .name = wg_optional_text(nodes, "name", row),
                        .own_site = wg_optional_text(nodes, "site", row),
                        .boss = !strcmp(wg_optional_text(nodes, "role", row), WG_ROLE_BOSS),
                        .sea_side = find_sea(overworld, row),
                        .town = read_town(overworld, row),
                        .entrance = find_entrance(overworld, row),
                        .way_count = overworld->links.first[row + 1] - first};
    brief->ways = WG_NEW(context, wg_way_out, brief->way_count);
    for (uint32_t i = 0; brief->ways && i < brief->way_count; i++) {
        brief->ways[i] = way_out(overworld, row, first + i);
        brief->ways[i].is_onward =
            wg_lateness(nodes, overworld->links.node[first + i]) > wg_lateness(nodes, row);
    }
    return brief->ways && read_names(context, overworld, row, &brief->town);
}

bool wg_brief_spare_back_way(wg_context *context, const wg_overworld *overworld, uint32_t row,
                             wg_brief *brief)
{
    wg_scope scope = wg_scope_open(context);
    wg_map ways = {0};
    bool found = wg_find_back_ways(context, &overworld->network, &overworld->links, &ways);
    for (size_t i = 0; found && i < brief->way_count; i++)
        brief->ways[i].is_onward &=
            overworld->links.node[overworld->links.first[row] + i] != wg_map_get(&ways, row);
    wg_scope_close(context, scope);
    return found;
}
