/* A level against the node that it lies behind, in the overworld that came before it. */
#include "base/source.h"
#include "check/level.h"
#include "world/journey.h"
#include "world/overworld.h"

#include <stdio.h>
#include <string.h>

static const char *const side_names[] = {"east", "south", "west", "north", NULL};
static const int side_x[] = {1, 0, -1, 0}, side_y[] = {0, 1, 0, -1};

typedef struct audit {
    wg_context *context;
    const wg_world *world;
    const wg_overworld *overworld;
    wg_tilemap map;
    wg_level_spots exits;
    const uint32_t *to;
    const wg_table *nodes;
    uint32_t node, row;
    int sea_side; /* -1 for none */
} audit;

static int border_side(const wg_tilemap *map, int x, int y)
{
    return x == map->width - 1 ? 0 : y == map->height - 1 ? 1 : x == 0 ? 2 : y == 0 ? 3 : -1;
}

static uint8_t tile_at(const wg_tilemap *map, int x, int y)
{
    return map->tile[(size_t)y * (size_t)map->width + (size_t)x];
}

static bool exits_are_sound(const audit *job)
{
    wg_map taken = {0};
    for (size_t i = 0; i < job->exits.count; i++) {
        int x = job->exits.x[i], y = job->exits.y[i];
        uint64_t key = (uint64_t)y * WG_MAX_GRID + (uint64_t)x;
        const char *fault = border_side(&job->map, x, y) < 0 ? "is not on the border"
                            : job->map.class_of[tile_at(&job->map, x, y)] != WG_FLOOR
                                ? "is not on floor"
                            : wg_map_get(&taken, key) != WG_NONE ? "shares its tile"
                                                                 : NULL;
        if (fault)
            return wg_broken(job->context, "the exit at %d,%d %s", x, y, fault);
        if (!wg_map_put(job->context, &taken, key, 0))
            return false;
    }
    return true;
}

static wg_pair position(const audit *job, uint32_t row)
{
    const wg_network *network = &job->overworld->network;
    return (wg_pair){wg_fix_to_double(network->x[row]), wg_fix_to_double(network->y[row])};
}

static bool is_round(const audit *job)
{
    wg_space_kind kind = job->overworld->world->space.kind;
    return kind == WG_SPHERE || kind == WG_CUBE;
}

/* East and south; on a globe, by the navigator's formula for the initial course. */
static wg_pair course(const audit *job, uint32_t to_row)
{
    wg_pair from = position(job, job->row), to = position(job, to_row), turn, start, end;
    if (!is_round(job))
        return (wg_pair){to.x - from.x, to.y - from.y};
    wg_sin_cos_degrees(to.x - from.x, &turn.y, &turn.x);
    wg_sin_cos_degrees(from.y, &start.y, &start.x);
    wg_sin_cos_degrees(to.y, &end.y, &end.x);
    return (wg_pair){turn.y * end.x, start.y * end.x * turn.x - start.x * end.y};
}

static bool exit_suits(const audit *job, size_t exit, uint32_t to_row, bool by_sea)
{
    int x = job->exits.x[exit], y = job->exits.y[exit], side = border_side(&job->map, x, y);
    if (by_sea) {
        const char *dock = wg_get(job->world, "tile.dock");
        const char *name = job->map.name_of[tile_at(&job->map, x, y)];
        return side == job->sea_side && !strcmp(name, dock ? dock : "dock");
    }
    wg_pair way = course(job, to_row);
    bool at_pole = is_round(job) && fabs(position(job, job->row).y) == 90;
    return at_pole || way.x * side_x[side] + way.y * side_y[side] >=
                          fmax(fabs(way.x), fabs(way.y)) * 0.999 - 1e-9;
}

static bool exits_match_links(const audit *job)
{
    const wg_network *network = &job->overworld->network;
    const wg_adjacency *links = &job->overworld->links;
    wg_str sea = wg_find_text(job->overworld->world, WG_KIND_SEA);
    bool *used = WG_NEW(job->context, bool, job->exits.count);
    for (uint32_t i = links->first[job->row]; used && i < links->first[job->row + 1]; i++) {
        uint32_t row = links->node[i], other = network->id[row];
        bool by_sea = network->kind[links->link[i]] == sea;
        size_t exit = 0;
        while (exit < job->exits.count &&
               (used[exit] || job->to[exit] != other || !exit_suits(job, exit, row, by_sea)))
            exit++;
        if (exit == job->exits.count)
            return wg_broken(job->context, "node %u has no exit to node %u %s", job->node, other,
                             by_sea ? "on a dock in its sea" : "on the side that faces it");
        used[exit] = true;
    }
    for (size_t exit = 0; used && exit < job->exits.count; exit++)
        if (!used[exit])
            return wg_broken(job->context, "node %u has an exit to node %u, but no such link",
                             job->node, job->to[exit]);
    return used != NULL;
}

static double node_number(const audit *job, const char *name, double absent)
{
    const wg_column *column = wg_column_find(job->nodes, name);
    return column && column->type != WG_STR ? wg_cell_number(column, job->row) : absent;
}

static bool marks_match_node(const audit *job)
{
    const wg_str *slot = wg_level_cells(job->context, job->world, "mark", "slot", WG_STR);
    const wg_str *what = wg_level_cells(job->context, job->world, "mark", "what", WG_STR);
    if (!slot || !what)
        return false;
    double key = 0;
    for (size_t i = 0, rows = wg_table_find(job->world, "mark")->rows; i < rows; i++)
        if (!strcmp(wg_text(job->world, slot[i]), "key"))
            wg_parse_number(wg_text(job->world, what[i]), &key);
    if (key != node_number(job, "key", 0))
        return wg_broken(job->context, "node %u has key %.0f, but its level has key %.0f",
                         job->node, node_number(job, "key", 0), key);
    const wg_str *role = wg_cells(job->nodes, "role", WG_STR);
    if (role && !strcmp(wg_text(job->overworld->world, role[job->row]), WG_ROLE_BOSS) &&
        !wg_get(job->world, "promise.boss"))
        return wg_broken(job->context, "node %u is a boss's, but its level promises no boss zone",
                         job->node);
    return true;
}

/* Whether the planet has sea within a few cells in the quarter that the level says; or in none. */
static bool planet_agrees(const audit *job)
{
    enum { REACH = 12, STEPS_IN_CELL = 4 };
    const wg_cube *cube = &job->overworld->cube;
    wg_pair at = position(job, job->row);
    wg_vec3 place = wg_vec3_from_lon_lat(at.x, at.y), east, north;
    wg_vec3_east_north(place, &east, &north);
    double step = wg_cube_spacing(cube) / STEPS_IN_CELL;
    bool any = false;
    for (int y = -REACH; y <= REACH; y++)
        for (int x = -REACH; x <= REACH; x++) {
            wg_vec3 out =
                wg_vec3_sub(wg_vec3_scale(east, x * step), wg_vec3_scale(north, y * step));
            if (job->overworld->height[wg_cube_cell_at(cube, wg_vec3_add(place, out))] > 0)
                continue;
            int ahead = x * side_x[job->sea_side] + y * side_y[job->sea_side];
            if (ahead > 0 && 2 * (ahead + 1) * (ahead + 1) >= x * x + y * y)
                return true;
            any |= x * x + y * y <= STEPS_IN_CELL * STEPS_IN_CELL;
        }
    return !any ||
           wg_broken(job->context, "node %u has its sea to the %s, where the planet has land",
                     job->node, side_names[job->sea_side]);
}

static bool sea_matches_planet(const audit *job)
{
    if (job->sea_side < 0)
        return node_number(job, "port", 0) == 0 ||
               wg_broken(job->context, "node %u is a port, but its level has no sea", job->node);
    const wg_tilemap *map = &job->map;
    int side = job->sea_side, wet = 0;
    for (int i = 0; i < (side % 2 ? map->width : map->height); i++) {
        uint8_t glyph = side % 2 ? tile_at(map, i, side == 1 ? map->height - 1 : 0)
                                 : tile_at(map, side == 0 ? map->width - 1 : 0, i);
        wet += map->class_of[glyph] == WG_SHALLOW || map->class_of[glyph] == WG_DEEP;
    }
    if (!wet)
        return wg_broken(job->context, "there is no water on the %s border", side_names[side]);
    return !job->overworld->height || planet_agrees(job);
}

bool wg_verify_exits(wg_context *context, const wg_subject *subject)
{
    const char *node = wg_get(subject->world, "node"), *sea = wg_get(subject->world, "sea");
    audit job = {context, subject->world, subject->overworld};
    int64_t id;
    job.to = wg_level_cells(context, job.world, "exit", "to", WG_U32);
    if (!job.to || !wg_tilemap_open(context, job.world, &job.map) ||
        !wg_level_spots_open(context, job.world, "exit", &job.exits) || !exits_are_sound(&job))
        return false;
    if (!node || !wg_parse_integer(node, 0, UINT32_MAX, &id))
        return wg_broken(context, "there is no setting node");
    job.nodes = job.overworld ? job.overworld->network.nodes : NULL;
    snprintf(subject->detail, WG_MESSAGE_SIZE, "%zu exits, %s", job.exits.count,
             job.nodes ? "matching the overworld's links"
                       : "with no overworld before it to compare");
    if (!job.nodes)
        return true;
    job.node = (uint32_t)id;
    job.row = wg_id_row(&job.overworld->network.index, job.node);
    job.sea_side = sea ? wg_find_word(side_names, sea) : -1;
    if (job.row == WG_NONE)
        return wg_broken(context, "the overworld has no node %u", job.node);
    return exits_match_links(&job) && marks_match_node(&job) && sea_matches_planet(&job);
}
