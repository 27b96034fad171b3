#include "draw/plan/diagram.h"

#include "base/sets.h"
#include "draw/plan/spread.h"

#define DOOR_LENGTH 128.0f
#define LEAST_APART 92.0f /* rooms, unless that would magnify the floor by more than */
#define MOST_MAGNIFIED 2.5f
#define MARGIN 84.0f
#define LEAST_WIDTH 760.0f
#define LANDING_SHARE 0.8f /* of its distance, since its sign is small */

enum { TURNS = 36 }; /* that are tried, within half a turn */

/* A floor's rooms, and then its landings. */
typedef struct storey {
    WG_ARRAY(wg_point *) places;
    WG_ARRAY(uint32_t) a, b;
    wg_map linked;
    uint32_t *parent; /* of each node, towards the root of its part */
} storey;

static bool add_link(wg_context *context, storey *floor, uint32_t a, uint32_t b)
{
    uint64_t pair = (uint64_t)WG_MIN(a, b) << 32 | WG_MAX(a, b);
    if (a == b || wg_map_get(&floor->linked, pair) != WG_NONE)
        return true;
    wg_sets_join(floor->parent, a, b);
    return wg_map_put(context, &floor->linked, pair, 0) && WG_PUSH(context, floor->a, a) &&
           WG_PUSH(context, floor->b, b);
}

static bool gather(wg_context *context, wg_diagram *diagram, uint32_t number, uint32_t *node_of,
                   storey *floor)
{
    const wg_plan *plan = &diagram->plan;
    size_t count = 0;
    for (uint32_t room = 0; room < plan->room_count; room++) {
        if (plan->rooms[room].floor != number)
            continue;
        node_of[room] = (uint32_t)floor->places.count;
        if (!WG_PUSH(context, floor->places, &diagram->rooms[room]))
            return false;
        count++;
        for (uint32_t at = plan->adjacent.first[room]; at < plan->adjacent.first[room + 1]; at++)
            count += wg_changes_floor(plan, &plan->doors[plan->adjacent.link[at]]);
    }
    if (count > WG_MOST_SPREAD)
        return wg_fail_limit(
            context,
            "floor %u has %zu rooms and stairs, and a picture holds %d; try wgen-export dot",
            number, count, WG_MOST_SPREAD);
    floor->parent = wg_sets_new(context, count + 1);
    for (uint32_t end = 0; !wg_failed(context) && end < 2 * plan->door_count; end++) {
        const wg_plan_door *door = &plan->doors[end / 2];
        uint32_t room = end % 2 ? door->b : door->a;
        if (plan->rooms[room].floor != number)
            continue;
        if (!wg_changes_floor(plan, door))
            add_link(context, floor, node_of[door->a], node_of[door->b]);
        else if (WG_PUSH(context, floor->places, &diagram->landings[end]))
            add_link(context, floor, node_of[room], (uint32_t)floor->places.count - 1);
    }
    /* Unseen links keep the parts of a floor together. */
    for (uint32_t node = 1; !wg_failed(context) && node < count; node++)
        if (wg_sets_find(floor->parent, node) != wg_sets_find(floor->parent, node - 1))
            add_link(context, floor, node - 1, node);
    return !wg_failed(context);
}

static wg_rectangle turned(const wg_point *from, size_t count, double degrees, float scale,
                           wg_point *to)
{
    double sine, cosine;
    wg_sin_cos_degrees(degrees, &sine, &cosine);
    wg_rectangle box = {INFINITY, INFINITY, -INFINITY, -INFINITY};
    for (size_t node = 0; node < count; node++) {
        to[node] = (wg_point){scale * (float)(from[node].x * cosine - from[node].y * sine),
                              scale * (float)(from[node].x * sine + from[node].y * cosine)};
        box = wg_rectangle_join(box, wg_rectangle_around(to[node], 0, 0));
    }
    return box;
}

static float choose_scale(const wg_point *places, size_t count)
{
    float least = 1;
    for (size_t one = 0; one < count; one++)
        for (size_t other = 0; other < one; other++) {
            float x = places[one].x - places[other].x, y = places[one].y - places[other].y;
            least = WG_MIN(least, x * x + y * y);
        }
    return WG_CLAMP(LEAST_APART / (sqrtf(least) + 1e-6f), DOOR_LENGTH,
                    MOST_MAGNIFIED * DOOR_LENGTH);
}

/* Turns the floor to lie as flat as it can, with its first room on the left, and centres it on 0.
 */
static bool lay_floor(wg_context *context, wg_diagram *diagram, uint32_t number,
                      const storey *floor)
{
    size_t count = floor->places.count;
    wg_point *spread = WG_NEW(context, wg_point, count), *placed = WG_NEW(context, wg_point, count);
    wg_link_list graph = {count, floor->a.count, floor->a.items, floor->b.items};
    if (!spread || !placed || !wg_spread_graph(context, graph, spread))
        return false;
    double best = 0;
    float least = INFINITY;
    for (int turn = 0; turn < TURNS; turn++) {
        wg_rectangle box = turned(spread, count, 180.0 * turn / TURNS, 1, placed);
        best = box.bottom - box.top < least ? 180.0 * turn / TURNS : best;
        least = WG_MIN(least, box.bottom - box.top);
    }
    wg_rectangle box = turned(spread, count, best, choose_scale(spread, count), placed);
    size_t first = 0;
    for (size_t node = 0; diagram->plan.start != WG_NONE && node < count; node++)
        first = floor->places.items[node] == &diagram->rooms[diagram->plan.start] ? node : first;
    float middle = (box.left + box.right) / 2, side = placed[first].x > middle ? -1 : 1;
    float top = diagram->height, half = (box.right - box.left) / 2 + MARGIN;
    for (size_t node = 0; node < count; node++)
        *floor->places.items[node] =
            (wg_point){side * (placed[node].x - middle), placed[node].y - box.top + top + MARGIN};
    diagram->panels[number] = (wg_rectangle){0, top, 0, top + box.bottom - box.top + 2 * MARGIN};
    diagram->height = diagram->panels[number].bottom + WG_DIAGRAM_GAP;
    diagram->width = WG_MAX(diagram->width, 2 * (half + WG_DIAGRAM_GAP));
    return true;
}

bool wg_diagram_open(wg_context *context, const wg_world *world, wg_diagram *diagram)
{
    *diagram = (wg_diagram){.width = LEAST_WIDTH, .height = WG_DIAGRAM_GAP};
    const wg_plan *plan = &diagram->plan;
    if (!wg_plan_open(context, world, &diagram->plan))
        return false;
    diagram->rooms = WG_NEW(context, wg_point, (size_t)plan->room_count + 1);
    diagram->landings = WG_NEW(context, wg_point, 2 * (size_t)plan->door_count + 1);
    diagram->panels = WG_NEW(context, wg_rectangle, (size_t)plan->floors + 1);
    uint32_t *node_of = WG_NEW(context, uint32_t, (size_t)plan->room_count + 1);
    for (uint32_t number = 0; !wg_failed(context) && number <= plan->floors; number++) {
        wg_scope scope = wg_scope_open(context);
        storey floor = {0};
        if (gather(context, diagram, number, node_of, &floor) && floor.places.count > 0)
            lay_floor(context, diagram, number, &floor);
        wg_scope_close(context, scope);
    }
    if (wg_failed(context))
        return false;
    for (uint32_t room = 0; room < plan->room_count; room++)
        diagram->rooms[room].x += diagram->width / 2;
    for (uint32_t end = 0; end < 2 * plan->door_count; end++) {
        const wg_plan_door *door = &plan->doors[end / 2];
        diagram->landings[end].x += diagram->width / 2;
        diagram->landings[end] = wg_point_between(diagram->rooms[end % 2 ? door->b : door->a],
                                                  diagram->landings[end], LANDING_SHARE);
    }
    for (uint32_t number = 0; number <= plan->floors; number++) {
        diagram->panels[number].left = WG_DIAGRAM_GAP;
        diagram->panels[number].right = diagram->width - WG_DIAGRAM_GAP;
    }
    return true;
}
