/* A level against the node that it lies behind, in the overworld that came before it. */
#include "base/source.h"
#include "check/level.h"
#include "world/journey.h"
#include "world/origin.h"
#include "world/overworld.h"
#include "world/plan.h"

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
        const char *fault =
            border_side(&job->map, x, y) < 0 && !wg_has_plan(job->world) ? "is not on the border"
            : job->map.class_of[tile_at(&job->map, x, y)] != WG_FLOOR    ? "is not on floor"
            : wg_map_get(&taken, key) != WG_NONE                         ? "shares its tile"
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
static wg_pair course(const audit *job, wg_pair from, wg_pair to)
{
    wg_pair turn, start, end;
    if (!is_round(job))
        return (wg_pair){to.x - from.x, to.y - from.y};
    wg_sin_cos_degrees(to.x - from.x, &turn.y, &turn.x);
    wg_sin_cos_degrees(from.y, &start.y, &start.x);
    wg_sin_cos_degrees(to.y, &end.y, &end.x);
    return (wg_pair){turn.y * end.x, start.y * end.x * turn.x - start.x * end.y};
}

static bool faces(const audit *job, int side, wg_pair from, wg_pair to)
{
    wg_pair way = course(job, from, to);
    bool at_pole = is_round(job) && fabs(from.y) > 89.999;
    return at_pole || way.x * side_x[side] + way.y * side_y[side] >=
                          fmax(fabs(way.x), fabs(way.y)) * 0.999 - 1e-9;
}

/* A course over a globe turns as it goes: that at its start will do, or that half way. */
static bool faces_node(const audit *job, int side, uint32_t to_row)
{
    wg_pair from = position(job, job->row), to = position(job, to_row), half_way;
    if (faces(job, side, from, to) || !is_round(job))
        return faces(job, side, from, to);
    wg_vec3 sum =
        wg_vec3_add(wg_vec3_from_lon_lat(from.x, from.y), wg_vec3_from_lon_lat(to.x, to.y));
    wg_vec3_to_lon_lat(wg_vec3_unit(sum), &half_way.x, &half_way.y);
    return faces(job, side, half_way, to);
}

static bool exit_suits(const audit *job, size_t exit, uint32_t to_row, bool by_sea)
{
    int x = job->exits.x[exit], y = job->exits.y[exit], side = border_side(&job->map, x, y);
    if (side < 0)
        return !by_sea;
    if (!by_sea)
        return faces_node(job, side, to_row);
    const char *dock = wg_get(job->world, "tile.dock");
    const char *name = job->map.name_of[tile_at(&job->map, x, y)];
    return job->sea_side >= 0 && side != (job->sea_side + 2) % 4 &&
           !strcmp(name, dock ? dock : "dock");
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
    wg_origin at = wg_origin_of(&job->overworld->network, job->row);
    wg_vec3 place = wg_vec3_from_fix(at.x, at.y), east, north;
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

static bool sea_matches_node(const audit *job)
{
    if (job->sea_side < 0)
        return !wg_origin_of(&job->overworld->network, job->row).is_port ||
               wg_broken(job->context, "node %u is a port, but its level has no sea", job->node);
    return !job->overworld->height || !is_round(job) || planet_agrees(job);
}

static bool sea_reaches_border(const audit *job)
{
    const wg_tilemap *map = &job->map;
    int side = job->sea_side;
    for (int i = 0; i < (side % 2 ? map->width : map->height); i++) {
        uint8_t glyph = side % 2 ? tile_at(map, i, side == 1 ? map->height - 1 : 0)
                                 : tile_at(map, side == 0 ? map->width - 1 : 0, i);
        if (wg_is_wet(map->class_of[glyph]))
            return true;
    }
    return wg_broken(job->context, "there is no water on the %s border", side_names[side]);
}

static bool read_node(const wg_world *world, uint32_t *node)
{
    const char *text = wg_get(world, "node");
    int64_t id = 0;
    bool read = text && wg_parse_integer(text, 0, UINT32_MAX, &id);
    *node = (uint32_t)id;
    return read;
}

uint32_t wg_level_node_row(const wg_subject *subject)
{
    uint32_t node;
    return subject->overworld && read_node(subject->world, &node)
               ? wg_id_row(&subject->overworld->network.index, node)
               : WG_NONE;
}

static bool open_audit(wg_context *context, const wg_subject *subject, audit *job)
{
    const char *sea = wg_get(subject->world, "sea");
    *job = (audit){context,
                   subject->world,
                   subject->overworld,
                   .to = wg_level_cells(context, subject->world, "exit", "to", WG_U32),
                   .nodes = subject->overworld ? subject->overworld->network.nodes : NULL,
                   .row = wg_level_node_row(subject),
                   .sea_side = sea ? wg_find_word(side_names, sea) : -1};
    return job->to && wg_tilemap_open(context, job->world, &job->map) &&
           wg_level_spots_open(context, job->world, "exit", &job->exits) &&
           (read_node(job->world, &job->node) || wg_broken(context, "there is no setting node"));
}

bool wg_verify_exits(wg_context *context, const wg_subject *subject)
{
    audit job;
    if (!open_audit(context, subject, &job) || !exits_are_sound(&job) ||
        (job.sea_side >= 0 && !sea_reaches_border(&job)))
        return false;
    if (!job.nodes)
        return wg_held(subject, "%zu exits, with no overworld before it to compare",
                       job.exits.count);
    if (job.row == WG_NONE)
        return wg_broken(context, "the overworld has no node %u", job.node);
    return exits_match_links(&job) && marks_match_node(&job) && sea_matches_node(&job) &&
           wg_held(subject, "%zu exits, matching the overworld's links", job.exits.count);
}

bool wg_verify_neighbours(wg_context *context, const wg_subject *subject)
{
    wg_levels_seen *seen = subject->seen;
    audit job;
    size_t pairs = 0;
    if (!open_audit(context, subject, &job))
        return false;
    if (!job.nodes || !seen)
        return wg_held(subject, "with no overworld before it to compare");
    if (seen->count++ && seen->travel != (int)job.map.travel)
        return wg_broken(context, "its travel is %s, but that of the world's first level is %s",
                         wg_travel_names[job.map.travel], wg_travel_names[seen->travel]);
    seen->travel = (int)job.map.travel;
    for (size_t i = 0; i < job.exits.count; i++) {
        int side = border_side(&job.map, job.exits.x[i], job.exits.y[i]);
        uint32_t partner = wg_map_get(&seen->sides, (uint64_t)job.to[i] << 32 | job.node);
        if (side < 0)
            continue;
        if (partner != WG_NONE && (int)partner != (side + 2) % 4)
            return wg_broken(context,
                             "the exit to node %u is on the %s side, and the way back on the %s",
                             job.to[i], side_names[side], side_names[partner]);
        pairs += partner != WG_NONE;
        if (!wg_map_put(seen->keeper, &seen->sides, (uint64_t)job.node << 32 | job.to[i],
                        (uint32_t)side))
            return wg_fail_memory(context);
    }
    return wg_held(subject, "%zu exits opposite those of earlier levels", pairs);
}
