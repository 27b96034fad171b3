#include "level/layout/parts.h"

#include "base/sort.h"
#include "space/planar.h"

static uint32_t add_part(wg_plan_parts *parts, uint32_t room)
{
    parts->part[parts->count] = (wg_part){.room = room,
                                          .floor = parts->plan->rooms[room].floor,
                                          .stairs = WG_NONE,
                                          .partner = WG_NONE,
                                          .dart = WG_NONE};
    return parts->count++;
}

/* Gives the dart from a to b. The caller puts both darts into their rings. */
static uint32_t add_link(wg_plan_parts *parts, uint32_t a, uint32_t b, uint32_t door)
{
    uint32_t dart = 2 * parts->link_count;
    parts->door[parts->link_count++] = door;
    parts->tail[dart] = a, parts->tail[dart + 1] = b;
    parts->part[a].dart = dart, parts->part[b].dart = dart + 1;
    parts->part[a].degree++, parts->part[b].degree++;
    return dart;
}

/* A part holds one staircase or landing, so a room's second gets a part of its own. */
static uint32_t stairwell_of(wg_plan_parts *parts, uint32_t room)
{
    if (parts->part[room].stairs == WG_NONE && !parts->part[room].has_landing)
        return room;
    uint32_t well = add_part(parts, room);
    add_link(parts, room, well, WG_NONE);
    return well;
}

static void add_door(wg_plan_parts *parts, uint32_t index)
{
    const wg_plan_door *door = &parts->plan->doors[index];
    if (door->kind != WG_DOOR_STAIRS) {
        add_link(parts, door->a, door->b, index);
        return;
    }
    uint32_t a = stairwell_of(parts, door->a), b = stairwell_of(parts, door->b);
    parts->part[a].stairs = parts->part[b].stairs = index;
    parts->part[a].partner = b, parts->part[b].partner = a;
}

static bool refuse(const wg_plan_parts *parts, wg_link_list graph)
{
    wg_context *context = parts->context;
    uint32_t rooms[WG_MOST_AT_FAULT];
    size_t count;
    if (!wg_planar_fault(context, graph, rooms, &count))
        return false;
    const char *names = "";
    for (size_t i = 0; names && i < count; i++)
        names = wg_format_text(context, "%s%s%.50s", names,
                               !i              ? ""
                               : i + 1 < count ? ", "
                                               : " and ",
                               wg_plan_room_label(context, &parts->plan->rooms[rooms[i]]));
    return names &&
           wg_fail_unmet(context,
                         "the plan cannot lie flat: the ways between rooms %s must cross; move "
                         "one of them to another floor, or take a door away",
                         names);
}

static bool embed(wg_plan_parts *parts)
{
    uint32_t *a = WG_NEW(parts->context, uint32_t, parts->link_count);
    uint32_t *b = WG_NEW(parts->context, uint32_t, parts->link_count);
    if (!a || !b)
        return false;
    for (uint32_t i = 0; i < parts->link_count; i++)
        a[i] = parts->tail[2 * i], b[i] = parts->tail[2 * i + 1];
    wg_link_list graph = {parts->count, parts->link_count, a, b};
    bool flat;
    return wg_planar_embed(parts->context, graph, parts->next, &flat) &&
           (flat || refuse(parts, graph));
}

bool wg_plan_parts_open(wg_context *context, const wg_plan *plan, const bool *has_landing,
                        wg_random *random, wg_plan_parts *parts)
{
    /* Each end of a door adds at most a stairwell, and a part split off for that. */
    size_t most = plan->room_count + 4 * (size_t)plan->door_count, links = most + plan->door_count;
    *parts = (wg_plan_parts){.context = context, .plan = plan};
    parts->part = WG_NEW(context, wg_part, most);
    parts->order = WG_NEW(context, uint32_t, most);
    parts->faces = WG_NEW(context, wg_face, links);
    parts->door = WG_NEW(context, uint32_t, links);
    parts->block = WG_NEW(context, uint32_t, links);
    parts->tail = WG_NEW(context, uint32_t, 2 * links);
    parts->next = WG_NEW(context, uint32_t, 2 * links);
    parts->face = WG_NEW(context, uint32_t, 2 * links);
    parts->onward = WG_NEW(context, uint32_t, 2 * links);
    parts->is_whole = WG_NEW(context, bool, plan->floors + 1);
    uint32_t *doors = WG_NEW(context, uint32_t, plan->door_count);
    if (wg_failed(context))
        return false;
    for (uint32_t room = 0; room < plan->room_count; room++)
        parts->part[add_part(parts, room)].has_landing = has_landing[room];
    /* The order of the links picks among the ways that the plan can lie. */
    for (uint32_t i = 0; i < plan->door_count; i++)
        doors[i] = i;
    wg_random_shuffle(random, doors, plan->door_count);
    for (uint32_t i = 0; i < plan->door_count; i++)
        add_door(parts, doors[i]);
    return embed(parts);
}

/* What it costs to put a part between a dart and its own: little, unless it lengthens a loop. */
static uint32_t cost_of_moving(const wg_plan_parts *parts, uint32_t dart, uint32_t first_new)
{
    enum { IN_LOOP = 100, MOVED_BEFORE = 150, MOST_BEYOND = 20 };
    const wg_part *head = &parts->part[wg_head(parts, dart)];
    if (wg_head(parts, dart) >= first_new)
        return MOVED_BEFORE * (head->beyond + 1);
    if (parts->block[dart / 2] != WG_NONE)
        return IN_LOOP;
    return head->parent == dart ? WG_MIN(head->beyond, MOST_BEYOND) : MOST_BEYOND;
}

/* The dart before the cheapest run of that many. */
static uint32_t before_cheapest_run(const wg_plan_parts *parts, uint32_t part, uint32_t length,
                                    uint32_t first_new)
{
    uint32_t before = parts->part[part].dart, best = before, least = UINT32_MAX;
    do {
        uint32_t cost = 0;
        for (uint32_t i = 0, dart = before; i < length; i++)
            cost += cost_of_moving(parts, dart = parts->next[dart], first_new);
        if (cost < least)
            least = cost, best = before;
        before = parts->next[before];
    } while (before != parts->part[part].dart);
    return best;
}

/* The darts that move are neighbours in the ring, so the plan still lies flat. */
void wg_split_part(wg_plan_parts *parts, uint32_t index)
{
    wg_part *part = &parts->part[index];
    uint32_t sides = (uint32_t)wg_form_side_count(&part->form), first_new = parts->count;
    while (part->degree > sides) {
        uint32_t length = WG_MIN(part->degree - sides + 1, WG_SIDES - 1);
        uint32_t before = before_cheapest_run(parts, index, length, first_new);
        uint32_t annex = add_part(parts, part->room), first = parts->next[before], last = before;
        wg_part *added = &parts->part[annex];
        for (uint32_t i = 0; i < length; i++) {
            last = parts->next[last];
            parts->tail[last] = annex;
            added->in_loop |= parts->block[last / 2] != WG_NONE;
            if (wg_head(parts, last) >= first_new)
                added->beyond += parts->part[wg_head(parts, last)].beyond + 1;
        }
        part->degree -= length, added->degree = length;
        uint32_t out = add_link(parts, index, annex, WG_NONE);
        parts->block[out / 2] = added->in_loop ? annex : WG_NONE;
        parts->next[out] = last == before ? out : parts->next[last];
        parts->next[before] = out;
        parts->next[last] = out ^ 1, parts->next[out ^ 1] = first;
    }
}

/* Locked and secret doors are taken only when no other way is left, as a player must. */
static uint32_t toll(const wg_plan_parts *parts, uint32_t door, uint32_t from)
{
    if (door == WG_NONE)
        return 1;
    const wg_plan_door *own = &parts->plan->doors[door];
    if (own->kind == WG_DOOR_ONEWAY && own->a != parts->part[from].room)
        return WG_NONE;
    return own->kind == WG_DOOR_SECRET ? 64 * parts->count : 1 + (own->lock != 0) * parts->count;
}

static bool offer(wg_plan_parts *parts, wg_heap *heap, uint32_t from, uint32_t door, uint32_t to,
                  uint32_t by)
{
    uint32_t cost = toll(parts, door, from);
    uint64_t depth = parts->part[from].depth + cost;
    if (cost == WG_NONE || depth >= parts->part[to].depth)
        return true;
    parts->part[to].depth = depth, parts->part[to].entrance = by;
    return wg_heap_push(parts->context, heap, depth, to);
}

bool wg_find_entrances(wg_plan_parts *parts)
{
    wg_heap heap = {0};
    for (uint32_t i = 0; i < parts->count; i++)
        parts->part[i].depth = i == parts->plan->start ? 0 : UINT64_MAX,
        parts->part[i].entrance = WG_NONE;
    bool going = wg_heap_push(parts->context, &heap, 0, parts->plan->start);
    while (going && heap.count) {
        uint32_t at = wg_heap_pop(&heap).item;
        const wg_part *part = &parts->part[at];
        going = part->partner == WG_NONE ||
                offer(parts, &heap, at, part->stairs, part->partner, WG_NONE);
        for (uint32_t i = 0, dart = part->dart; going && i < part->degree;
             i++, dart = parts->next[dart])
            going = offer(parts, &heap, at, parts->door[dart / 2], wg_head(parts, dart), dart ^ 1);
    }
    return going;
}
