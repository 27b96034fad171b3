/* With every door shut, the passable tiles are flooded afresh. If the regions are the floor's
 * rooms, each door touches just its own two, and each key lies in its own, then a player on the
 * tiles has exactly the moves of a player on the plan, which is then played. */
#include "check/plan.h"

#include "space/grid.h"
#include "space/play.h"
#include "world/tilemap.h"

#include <string.h>

enum { TOUCHES_A = 1, TOUCHES_B = 2 };

typedef struct built_floor {
    wg_context *context;
    const wg_world *world;
    wg_plan plan;
    wg_tilemap map;
    uint32_t floor, width, cells;
    const uint32_t *room_id, *door_id; /* the layers */
    wg_id_index rooms, doors;
    uint8_t *mask;
    uint32_t *region;      /* by tile: of the passable tiles that are no door's, or 0 */
    uint32_t *region_room; /* by region: a place in the plan */
} built_floor;

#define AT(level, cell) (cell) % (level)->width, (cell) / (level)->width

static const char *label(const built_floor *level, uint32_t room)
{
    return wg_plan_room_label(level->context, &level->plan.rooms[room]);
}

static bool is_passable(const built_floor *level, uint32_t cell)
{
    return wg_is_passable(level->map.class_of[level->map.tile[cell]], level->map.travel);
}

static bool open_floor(wg_context *context, const wg_world *world, built_floor *level)
{
    double floor = 1;
    *level = (built_floor){context, world};
    level->room_id = wg_layer_need(context, world, "room", WG_U32, "wgen-plan | wgen-tiles");
    level->door_id = wg_layer_need(context, world, "door", WG_U32, "wgen-plan | wgen-tiles");
    if (!level->room_id || !level->door_id || !wg_plan_open(context, world, &level->plan) ||
        !wg_tilemap_open(context, world, &level->map) ||
        !wg_get_number(context, world, "floor", 1, level->plan.floors, &floor) ||
        !wg_id_index_build(context, wg_table_find(world, "room"), &level->rooms) ||
        (level->plan.door_count &&
         !wg_id_index_build(context, wg_table_find(world, "door"), &level->doors)))
        return false;
    level->floor = (uint32_t)floor;
    level->width = (uint32_t)level->map.width;
    level->cells = (uint32_t)wg_cell_count(world);
    level->mask = WG_NEW(context, uint8_t, level->cells);
    level->region = WG_NEW(context, uint32_t, level->cells);
    return level->mask && level->region;
}

static bool verify_rooms(built_floor *level)
{
    wg_context *context = level->context;
    const wg_plan *plan = &level->plan;
    uint32_t regions, met = 0;
    for (uint32_t cell = 0; cell < level->cells; cell++)
        level->mask[cell] = is_passable(level, cell) && !level->door_id[cell];
    if (!wg_grid_components(context, (wg_mask){level->map.width, level->map.height, level->mask},
                            level->region, &regions))
        return false;
    uint32_t *region_of = WG_NEW(context, uint32_t, plan->room_count);
    level->region_room = WG_NEW(context, uint32_t, (size_t)regions + 1);
    if (!region_of || !level->region_room)
        return false;
    for (uint32_t cell = 0; cell < level->cells; cell++) {
        uint32_t region = level->region[cell];
        if (!region)
            continue;
        uint32_t room = wg_id_row(&level->rooms, level->room_id[cell]);
        if (room == WG_NONE || plan->rooms[room].floor != level->floor)
            return wg_broken(context, "the passable tile at %u,%u is in no room of floor %u",
                             AT(level, cell), level->floor);
        if (region > met)
            level->region_room[met = region] = room;
        if (level->region_room[region] != room)
            return wg_broken(context, "a way with no door leads from room %s to room %s, at %u,%u",
                             label(level, level->region_room[region]), label(level, room),
                             AT(level, cell));
        if (region_of[room] && region_of[room] != region)
            return wg_broken(context, "the part of room %s at %u,%u is cut off from the rest",
                             label(level, room), AT(level, cell));
        region_of[room] = region;
    }
    for (uint32_t room = 0; room < plan->room_count; room++)
        if (plan->rooms[room].floor == level->floor && !region_of[room])
            return wg_broken(context, "room %s has no passable tile", label(level, room));
    return true;
}

static bool verify_door_tile(const built_floor *level, uint32_t cell, const wg_plan_door *door,
                             uint8_t *touches)
{
    uint32_t width = level->width, x = cell % width;
    const uint32_t beside[] = {x > 0 ? cell - 1 : cell, x + 1 < width ? cell + 1 : cell,
                               cell >= width ? cell - width : cell,
                               cell + width < level->cells ? cell + width : cell};
    if (!is_passable(level, cell))
        return wg_broken(level->context, "door %u is not passable at %u,%u", door->id,
                         AT(level, cell));
    for (size_t side = 0; side < WG_COUNT(beside); side++) {
        uint32_t other = level->door_id[beside[side]], region = level->region[beside[side]];
        uint32_t room = level->region_room[region];
        if (other && other != door->id)
            return wg_broken(level->context, "door %u touches door %u at %u,%u", door->id, other,
                             AT(level, cell));
        if (region && room != door->a && room != door->b)
            return wg_broken(level->context, "door %u also opens on room %s, at %u,%u", door->id,
                             label(level, room), AT(level, cell));
        *touches |= !region ? 0 : room == door->a ? TOUCHES_A : TOUCHES_B;
    }
    return true;
}

static bool verify_doors(built_floor *level, uint32_t *count)
{
    wg_context *context = level->context;
    const wg_plan *plan = &level->plan;
    uint32_t *part = WG_NEW(context, uint32_t, level->cells);
    uint32_t *part_of = WG_NEW(context, uint32_t, plan->door_count);
    uint8_t *touches = WG_NEW(context, uint8_t, plan->door_count);
    for (uint32_t cell = 0; cell < level->cells; cell++)
        level->mask[cell] = level->door_id[cell] != 0;
    if (!part || !part_of || !touches ||
        !wg_grid_components(context, (wg_mask){level->map.width, level->map.height, level->mask},
                            part, count))
        return false;
    for (uint32_t cell = 0; cell < level->cells; cell++) {
        if (!part[cell])
            continue;
        uint32_t id = level->door_id[cell], door = wg_id_row(&level->doors, id);
        if (door == WG_NONE || (plan->rooms[plan->doors[door].a].floor != level->floor &&
                                plan->rooms[plan->doors[door].b].floor != level->floor))
            return wg_broken(context, "the plan has no door %u on floor %u, but it is at %u,%u", id,
                             level->floor, AT(level, cell));
        if (part_of[door] && part_of[door] != part[cell])
            return wg_broken(context, "door %u is in a second place, at %u,%u", id,
                             AT(level, cell));
        part_of[door] = part[cell];
        if (!verify_door_tile(level, cell, &plan->doors[door], &touches[door]))
            return false;
    }
    for (uint32_t end = 0; end < 2 * plan->door_count; end++) {
        const wg_plan_door *door = &plan->doors[end / 2];
        uint32_t room = end % 2 ? door->b : door->a;
        if (plan->rooms[room].floor == level->floor &&
            !(touches[end / 2] & (end % 2 ? TOUCHES_B : TOUCHES_A)))
            return wg_broken(context, "door %u does not open on room %s", door->id,
                             label(level, room));
    }
    return true;
}

static bool verify_marks(const built_floor *level)
{
    wg_context *context = level->context;
    const wg_plan *plan = &level->plan;
    const wg_table *marks = wg_table_find(level->world, "mark");
    const wg_str *slot = wg_cells(marks, "slot", WG_STR), *what = wg_cells(marks, "what", WG_STR);
    uint8_t *has_key = WG_NEW(context, uint8_t, plan->room_count);
    bool starts_here = plan->start != WG_NONE && plan->rooms[plan->start].floor == level->floor;
    if (!has_key)
        return false;
    for (size_t row = 0; slot && what && row < marks->rows; row++) {
        uint32_t cell = (uint32_t)wg_cell_number(wg_column_find(marks, "y"), row) * level->width +
                        (uint32_t)wg_cell_number(wg_column_find(marks, "x"), row);
        uint32_t room = level->region[cell] ? level->region_room[level->region[cell]] : WG_NONE;
        const char *kind = wg_text(level->world, slot[row]),
                   *lock = wg_text(level->world, what[row]);
        int64_t number;
        if (starts_here && strcmp(kind, "start") == 0 && room != plan->start)
            return wg_broken(context, "the start at %u,%u is not in room %s", AT(level, cell),
                             label(level, plan->start));
        if (strcmp(kind, WG_KEY_SLOT) != 0)
            continue;
        if (room == WG_NONE || !wg_parse_integer(lock, 1, UINT32_MAX, &number) ||
            number != plan->rooms[room].key || has_key[room])
            return wg_broken(context, "the plan has no key %.20s where it lies, at %u,%u", lock,
                             AT(level, cell));
        has_key[room] = true;
    }
    for (uint32_t room = 0; room < plan->room_count; room++)
        if (plan->rooms[room].floor == level->floor && plan->rooms[room].key && !has_key[room])
            return wg_broken(context, "the key of lock %u is missing from room %s",
                             plan->rooms[room].key, label(level, room));
    return true;
}

bool wg_verify_doors(wg_context *context, const wg_subject *subject)
{
    built_floor level;
    uint32_t doors;
    return open_floor(context, subject->world, &level) && verify_rooms(&level) &&
           verify_doors(&level, &doors) && verify_marks(&level) &&
           wg_plan_need_winnable(context, &level.plan) &&
           wg_held(subject, "floor %u plays as its plan does, through %u doors", level.floor,
                   doors);
}
