#include "world/plan.h"

#include "base/source.h"

#include <string.h>

const char *const wg_door_kind_names[] = {"open", "oneway", "secret", "stairs", NULL};

bool wg_has_plan(const wg_world *world)
{
    return world->space.kind == WG_PLAN ||
           (world->space.kind == WG_GRID && wg_table_find(world, "room") &&
            wg_table_find(world, "door") && wg_layer(world, "room", WG_U32) &&
            wg_layer(world, "door", WG_U32));
}

/* Zeroes if there is no such column; an error if it has another type. */
static const uint32_t *optional_cells(wg_context *context, const wg_table *table, const char *name,
                                      wg_type type)
{
    return wg_column_find(table, name) ? wg_cells_need(context, table, name, type)
                                       : WG_NEW(context, uint32_t, table->rows);
}

static bool read_rooms(wg_context *context, const wg_table *table, wg_plan *plan)
{
    const wg_world *world = table->world;
    const uint32_t *id = wg_cells_need(context, table, "id", WG_U32);
    const wg_str *name = optional_cells(context, table, "name", WG_STR);
    const wg_str *role = optional_cells(context, table, "role", WG_STR);
    const wg_str *group = optional_cells(context, table, "group", WG_STR);
    const uint32_t *floor = optional_cells(context, table, "floor", WG_U32);
    const uint32_t *key = optional_cells(context, table, "key", WG_U32);
    const uint32_t *pace = optional_cells(context, table, "pace", WG_U32);
    bool has_floors = wg_column_find(table, "floor") != NULL;
    plan->rooms = WG_NEW(context, wg_plan_room, table->rows);
    plan->room_count = (uint32_t)table->rows;
    if (!id || !name || !role || !group || !floor || !key || !pace || !plan->rooms)
        return false;
    for (uint32_t row = 0; row < plan->room_count; row++) {
        wg_plan_room *room = &plan->rooms[row];
        *room = (wg_plan_room){.id = id[row],
                               .floor = has_floors ? floor[row] : 1,
                               .key = key[row],
                               .pace = pace[row],
                               .name = wg_text(world, name[row]),
                               .role = wg_text(world, role[row]),
                               .group = wg_text(world, group[row])};
        if (room->id == 0)
            return wg_fail(context, "a room has the id 0; ids count from 1");
        if (room->floor < 1 || room->floor > WG_MAX_FLOORS)
            return wg_fail(context, "room %s is on floor %u; floors count from 1 to %d",
                           wg_plan_room_label(context, room), room->floor, WG_MAX_FLOORS);
        if (room->pace > WG_MAX_PACE)
            return wg_fail(context, "room %s has the pace %u; give 0 to %d",
                           wg_plan_room_label(context, room), room->pace, WG_MAX_PACE);
    }
    return true;
}

static bool valid_door(wg_context *context, const wg_plan *plan, const wg_plan_door *door)
{
    const wg_plan_room *a = &plan->rooms[door->a], *b = &plan->rooms[door->b];
    if (door->id == 0)
        return wg_fail(context, "a door has the id 0; ids count from 1");
    if (a == b)
        return wg_fail(context, "a door joins room %s to itself; remove it",
                       wg_plan_room_label(context, a));
    if (a->floor == b->floor && door->kind == WG_DOOR_STAIRS)
        return wg_fail(context, "stairs join rooms %s and %s, both on floor %u; move one of them",
                       wg_plan_room_label(context, a), wg_plan_room_label(context, b), a->floor);
    if (a->floor != b->floor && door->kind != WG_DOOR_STAIRS)
        return wg_fail(context,
                       "rooms %s and %s are on different floors, so the door between them must be "
                       "of the kind stairs",
                       wg_plan_room_label(context, a), wg_plan_room_label(context, b));
    return true;
}

static bool read_doors(wg_context *context, const wg_table *table, const wg_id_index *rooms,
                       wg_plan *plan)
{
    const uint32_t *id = wg_cells_need(context, table, "id", WG_U32);
    const uint32_t *a = wg_cells_need(context, table, "a", WG_U32);
    const uint32_t *b = wg_cells_need(context, table, "b", WG_U32);
    const wg_str *kind = optional_cells(context, table, "kind", WG_STR);
    const uint32_t *lock = optional_cells(context, table, "lock", WG_U32);
    plan->doors = WG_NEW(context, wg_plan_door, table->rows);
    plan->door_count = (uint32_t)table->rows;
    if (!id || !a || !b || !kind || !lock || !plan->doors)
        return false;
    for (uint32_t row = 0; row < plan->door_count; row++) {
        const char *kind_name = wg_text(table->world, kind[row]);
        int known = *kind_name ? wg_find_word(wg_door_kind_names, kind_name) : WG_DOOR_OPEN;
        uint32_t from = wg_id_row(rooms, a[row]), to = wg_id_row(rooms, b[row]);
        if (known < 0)
            return wg_fail(context,
                           "door %u is of the kind '%.40s'; give open, oneway, secret or stairs",
                           id[row], kind_name);
        if (from == WG_NONE || to == WG_NONE)
            return wg_fail(context,
                           "door %u leads to room %u, which does not exist; remove the door or add "
                           "the room",
                           id[row], from == WG_NONE ? a[row] : b[row]);
        plan->doors[row] = (wg_plan_door){id[row], from, to, lock[row], (wg_door_kind)known};
        if (!valid_door(context, plan, &plan->doors[row]))
            return false;
    }
    return true;
}

bool wg_plan_open(wg_context *context, const wg_world *world, wg_plan *plan)
{
    const wg_table *rooms = wg_table_need(context, world, "room", "wgen-plan");
    const wg_table *doors = wg_table_find(world, "door");
    wg_id_index room_index, door_index;
    *plan = (wg_plan){.doors = WG_NEW(context, wg_plan_door, 0), .source = world};
    if (!rooms || !plan->doors)
        return false;
    if (rooms->rows > WG_MAX_ROOMS || (doors && doors->rows > WG_MAX_DOORS))
        return wg_fail_limit(context, "more than the limit of %d rooms or %d doors", WG_MAX_ROOMS,
                             WG_MAX_DOORS);
    return wg_id_index_build(context, rooms, &room_index) && read_rooms(context, rooms, plan) &&
           (!doors || (wg_id_index_build(context, doors, &door_index) &&
                       read_doors(context, doors, &room_index, plan))) &&
           wg_plan_index(context, plan);
}

static uint32_t only_room(const wg_plan *plan, const char *role)
{
    uint32_t found = WG_NONE, count = 0;
    for (uint32_t room = 0; room < plan->room_count; room++)
        if (wg_same_word(plan->rooms[room].role, role)) {
            found = room;
            count++;
        }
    return count == 1 ? found : WG_NONE;
}

bool wg_plan_index(wg_context *context, wg_plan *plan)
{
    uint32_t *a = WG_NEW(context, uint32_t, plan->door_count);
    uint32_t *b = WG_NEW(context, uint32_t, plan->door_count);
    if (!a || !b)
        return false;
    plan->start = only_room(plan, "start");
    plan->goal = only_room(plan, "goal");
    plan->floors = 1;
    for (uint32_t room = 0; room < plan->room_count; room++)
        plan->floors = WG_MAX(plan->floors, plan->rooms[room].floor);
    for (uint32_t door = 0; door < plan->door_count; door++) {
        a[door] = plan->doors[door].a;
        b[door] = plan->doors[door].b;
    }
    return wg_adjacency_build(context, plan->room_count, a, b, plan->door_count, &plan->adjacent);
}

bool wg_plan_copy(wg_context *context, const wg_world *from, wg_world *to)
{
    const wg_table *rooms = wg_table_need(context, from, "room", "wgen-plan"),
                   *doors = wg_table_find(from, "door");
    return rooms && wg_table_copy(context, to, rooms) &&
           (!doors || wg_table_copy(context, to, doors)) &&
           (!wg_get(from, "promise.guarded") || wg_set(context, to, "promise.guarded", "yes"));
}

static bool store_tables(wg_context *context, const wg_plan *plan, wg_world *world)
{
    wg_table *rooms = wg_table_new(context, world, "room", WG_ROOM_SCHEMA, 0);
    wg_table *doors = rooms ? wg_table_new(context, world, "door", WG_DOOR_SCHEMA, 0) : NULL;
    if (!doors)
        return false;
    for (uint32_t i = 0; i < plan->room_count; i++) {
        const wg_plan_room *room = &plan->rooms[i];
        if (!wg_table_append(context, rooms, 7, room->id, room->name, room->role, room->group,
                             room->floor, room->key, room->pace))
            return false;
    }
    for (uint32_t i = 0; i < plan->door_count; i++) {
        const wg_plan_door *door = &plan->doors[i];
        if (!wg_table_append(context, doors, 5, door->id, plan->rooms[door->a].id,
                             plan->rooms[door->b].id, wg_door_kind_names[door->kind], door->lock))
            return false;
    }
    return true;
}

/* Gives a table the columns that only `from`, which may be NULL, has. Rows are matched by id. */
static bool carry_columns(wg_context *context, const wg_table *from, wg_table *to)
{
    wg_id_index index;
    if (!from || !wg_id_index_build(context, from, &index))
        return !from;
    const uint32_t *id = wg_cells(to, "id", WG_U32);
    for (const wg_column *own = from->columns; own < from->columns + from->column_count; own++) {
        char *cells =
            wg_column_find(to, own->name) ? NULL : wg_column_new(context, to, own->name, own->type);
        size_t size = wg_type_size(own->type);
        for (size_t row = 0; cells && row < to->rows; row++) {
            uint32_t was = wg_id_row(&index, id[row]);
            if (was != WG_NONE && own->type == WG_STR)
                ((wg_str *)(void *)cells)[row] = wg_intern(
                    context, to->world, wg_text(from->world, ((const wg_str *)own->cells)[was]));
            else if (was != WG_NONE)
                memcpy(cells + row * size, (const char *)own->cells + was * size, size);
        }
    }
    return !wg_failed(context);
}

/* The source may be the world itself, so its tables are set aside first. */
bool wg_plan_store(wg_context *context, const wg_plan *plan, wg_world *world)
{
    if (!plan->source)
        return store_tables(context, plan, world);
    wg_world *aside = wg_world_new(context, world->seed);
    bool done =
        aside && wg_plan_copy(context, plan->source, aside) && store_tables(context, plan, world) &&
        carry_columns(context, wg_table_find(aside, "room"), wg_table_find(world, "room")) &&
        carry_columns(context, wg_table_find(aside, "door"), wg_table_find(world, "door"));
    wg_world_free(aside);
    return done;
}

const char *wg_plan_room_label(wg_context *context, const wg_plan_room *room)
{
    const char *label = *room->name ? wg_format_text(context, "'%.60s'", room->name)
                                    : wg_format_text(context, "%u", room->id);
    return label ? label : "?";
}
