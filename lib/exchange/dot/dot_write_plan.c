/* A plan for Graphviz, with the attributes from which wgen-import makes the same plan again. */
#include "base/random.h"
#include "base/source.h"
#include "exchange/dot/dot.h"
#include "world/plan.h"

/* Graphviz's own scheme of pale colours, in which locks and keys take turns. */
#define LOCK_COLOUR "\"/set312/%u\""
enum { LOCK_COLOURS = 12 };

/* Exactly, for an attribute that is read back and never drawn. */
static void put_value(wg_sink *sink, const char *text)
{
    wg_put_char(sink, '"');
    for (; *text; text++) {
        if (*text == '"' || *text == '\\')
            wg_put_char(sink, '\\');
        wg_put_char(sink, *text);
    }
    wg_put_char(sink, '"');
}

static void put_attribute(wg_sink *sink, const char *name, const char *text)
{
    if (*text) {
        wg_put_format(sink, " %s=", name);
        put_value(sink, text);
    }
}

/* Rooms go by their names, if each has one of its own. Graphviz keeps those with a % to itself. */
static bool names_suffice(wg_context *context, const wg_plan *plan)
{
    wg_map seen = {0};
    for (uint32_t room = 0; room < plan->room_count; room++) {
        const char *name = plan->rooms[room].name;
        if (!*name || *name == '%' || !wg_map_put(context, &seen, wg_seed_name(0, name), 0) ||
            seen.count == room)
            return false;
    }
    return true;
}

static void put_node(wg_sink *sink, const wg_plan_room *room, bool by_name)
{
    if (by_name)
        put_value(sink, room->name);
    else
        wg_put_integer(sink, room->id);
}

static void put_room(wg_sink *sink, const wg_plan *plan, uint32_t place, bool by_name)
{
    const wg_plan_room *room = &plan->rooms[place];
    const char *label =
        wg_format_text(sink->context, "%s%s%s", room->name, *room->name ? "\n" : "", room->role);
    wg_put_text(sink, "  ");
    put_node(sink, room, by_name);
    wg_put_format(sink, " [ number=%u", room->id);
    put_attribute(sink, "name", by_name ? "" : room->name);
    put_attribute(sink, "role", room->role);
    put_attribute(sink, "group", room->group);
    wg_put_format(sink, " floor=%u pace=%u", room->floor, room->pace);
    if (room->key)
        wg_put_format(sink, " key=%u xlabel=\"key %u\" fillcolor=" LOCK_COLOUR, room->key,
                      room->key, room->key % LOCK_COLOURS + 1);
    if (place == plan->start || place == plan->goal)
        wg_put_text(sink, " penwidth=3");
    wg_put_text(sink, " label=");
    wg_put_dot_label(sink, label ? label : "");
    wg_put_text(sink, " ];\n");
}

static void put_door(wg_sink *sink, const wg_plan *plan, const wg_plan_door *door, bool by_name)
{
    static const char *const looks[] = {[WG_DOOR_ONEWAY] = "dir=forward",
                                        [WG_DOOR_SECRET] = "style=dashed",
                                        [WG_DOOR_STAIRS] = "style=dotted penwidth=3"};
    wg_put_text(sink, "  ");
    put_node(sink, &plan->rooms[door->a], by_name);
    wg_put_text(sink, " -- ");
    put_node(sink, &plan->rooms[door->b], by_name);
    wg_put_format(sink, " [ number=%u", door->id);
    if (door->kind != WG_DOOR_OPEN)
        wg_put_format(sink, " kind=%s %s", wg_door_kind_names[door->kind], looks[door->kind]);
    if (door->lock)
        wg_put_format(sink, " lock=%u label=\" lock %u\" penwidth=5 color=" LOCK_COLOUR, door->lock,
                      door->lock, door->lock % LOCK_COLOURS + 1);
    wg_put_text(sink, " ];\n");
}

bool wg_write_dot_plan(wg_sink *sink, const wg_world *world)
{
    const char *name = wg_get(world, "name");
    wg_plan plan;
    if (!wg_plan_open(sink->context, world, &plan))
        return false;
    bool by_name = names_suffice(sink->context, &plan);
    wg_put_text(sink, "graph ");
    if (name) {
        put_value(sink, name);
        wg_put_char(sink, ' ');
    }
    wg_put_text(sink, "{\n  graph [");
    put_attribute(sink, "seed", world->seed);
    wg_put_text(sink, " ];\n  node [ shape=box style=\"rounded,filled\" fillcolor=white ];\n");
    for (uint32_t room = 0; room < plan.room_count; room++)
        put_room(sink, &plan, room, by_name);
    for (uint32_t door = 0; door < plan.door_count; door++)
        put_door(sink, &plan, &plan.doors[door], by_name);
    wg_put_text(sink, "}\n");
    return !wg_failed(sink->context);
}
