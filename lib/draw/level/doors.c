/* A door's lock and key belong to the level's plan. A gate's belong to the overworld, and have the
 * signs that they have there, so that lock 1 of the one is not taken for lock 1 of the other. */
#include "draw/level/doors.h"

#include "base/sets.h"
#include "draw/level/overlay.h"
#include "draw/network/badge.h"
#include "draw/plan/signs.h"
#include "draw/scene/guide.h"
#include "world/plan.h"

#include <string.h>

#define GATE ((wg_plan_sign){"lock", "Locked gate"})
#define GATE_KEY ((wg_plan_sign){"key", "Key to a gate"})
#define SIGN_SHARE 0.95f /* a sign's radius, of a symbol's tile */
#define BAR_SHARE 0.42f  /* a bar's thickness, of a tile */

uint32_t wg_key_number(const wg_world *world, wg_str slot, wg_str what)
{
    const char *name = wg_text(world, slot), *text = wg_text(world, what);
    int number;
    bool key = strcmp(name, WG_KEY_SLOT) == 0 || strcmp(name, "key") == 0;
    return key && wg_parse_int(text + strcspn(text, "0123456789"), 1, INT32_MAX, &number)
               ? (uint32_t)number
               : 0;
}

bool wg_has_doors(const wg_world *world)
{
    const wg_table *gates = wg_table_find(world, "gate");
    return world->space.kind == WG_PLAN ||
           (wg_has_tiles(world) &&
            (wg_has_plan(world) || (gates && gates->rows > 0) ||
             wg_find_text(world, "key") != WG_NONE || wg_find_text(world, WG_KEY_SLOT) != WG_NONE));
}

typedef struct doorman {
    const wg_scene *scene;
    wg_canvas *canvas;
    wg_plan_signs signs;
    float radius;
} doorman;

/* The tiles of a door, and the sum of the steps from them into room b and out of room a. */
typedef struct doorway {
    wg_rectangle tiles;
    wg_point heading;
    bool seen, from_a;
} doorway;

static wg_rectangle on_picture(const doorman *job, wg_rectangle tiles)
{
    wg_point low, high;
    wg_view_point(&job->scene->view, tiles.left, tiles.top, &low);
    wg_view_point(&job->scene->view, tiles.right, tiles.bottom, &high);
    return (wg_rectangle){low.x, low.y, high.x, high.y};
}

static wg_point middle_of(wg_rectangle box)
{
    return (wg_point){(box.left + box.right) / 2, (box.top + box.bottom) / 2};
}

static void draw_bar(const doorman *job, wg_rectangle box, bool upright, wg_colour colour)
{
    wg_point middle = middle_of(box);
    wg_point from = {upright ? middle.x : box.left, upright ? box.top : middle.y};
    wg_point to = {upright ? middle.x : box.right, upright ? box.bottom : middle.y};
    float width = BAR_SHARE * (float)job->scene->view.scale;
    wg_stroke_line(job->canvas, from, to, (wg_pen){job->signs.ink, width + WG_MAX(width / 3, 1)});
    wg_stroke_line(job->canvas, from, to, (wg_pen){colour, width});
}

static doorway *find_doorways(wg_context *context, const wg_world *world, const wg_plan *plan)
{
    const uint32_t *door = wg_layer(world, "door", WG_U32), *room = wg_layer(world, "room", WG_U32);
    doorway *doorways = WG_NEW(context, doorway, (size_t)plan->door_count + 1);
    wg_map row_of = {0};
    for (uint32_t row = 0; row < plan->door_count; row++)
        if (!wg_map_put(context, &row_of, plan->doors[row].id, row))
            return NULL;
    int width = world->space.columns, height = world->space.rows;
    for (int cell = 0; doorways && door && room && cell < width * height; cell++) {
        uint32_t row = door[cell] ? wg_map_get(&row_of, door[cell]) : WG_NONE;
        if (row == WG_NONE)
            continue;
        int x = cell % width, y = cell / width;
        doorway *way = &doorways[row];
        wg_rectangle tile = {(float)x, (float)y, (float)x + 1, (float)y + 1};
        way->tiles = way->seen ? wg_rectangle_join(way->tiles, tile) : tile;
        way->seen = true;
        for (int side = 0; side < 4; side++) {
            int dx = (side == 0) - (side == 1), dy = (side == 2) - (side == 3);
            if (x + dx < 0 || x + dx >= width || y + dy < 0 || y + dy >= height)
                continue;
            int beside = cell + dy * width + dx;
            uint32_t id = door[beside] ? 0 : room[beside];
            int sign = (id == plan->rooms[plan->doors[row].b].id) -
                       (id == plan->rooms[plan->doors[row].a].id);
            way->from_a |= sign < 0;
            way->heading.x += (float)(sign * dx);
            way->heading.y += (float)(sign * dy);
        }
    }
    return doorways;
}

static void label_stairs(const doorman *job, wg_point at, uint32_t floor)
{
    const wg_palette *palette = &job->scene->palette;
    char text[WG_NUMBER_SIZE + sizeof "floor "];
    wg_print(text, sizeof text, "floor %u", floor);
    wg_lettering lettering = {WG_MAX(job->radius, 10), wg_palette_colour(palette, "level.label"),
                              wg_palette_colour(palette, "level.halo"), .align = WG_CENTRE,
                              .bold = true};
    if (!job->scene->params.no_labels)
        wg_draw_text(job->canvas, (wg_point){at.x, at.y + job->radius + lettering.size}, text,
                     &lettering);
}

/* A floor's start lies beside its stairs, so their sign steps back until it only touches the flag.
 */
static wg_point clear_of_start(const doorman *job, wg_point at)
{
    const wg_world *world = job->scene->world;
    const wg_table *marks = wg_table_find(world, "mark");
    const int32_t *x = wg_cells(marks, "x", WG_I32), *y = wg_cells(marks, "y", WG_I32);
    const wg_str *slot = wg_cells(marks, "slot", WG_STR), start = wg_find_text(world, "start");
    for (size_t row = 0; x && y && slot && row < marks->rows; row++) {
        if (slot[row] != start)
            continue;
        wg_point flag;
        wg_view_point(&job->scene->view, x[row] + 0.5, y[row] + 0.5, &flag);
        float across = at.x - flag.x, down = at.y - flag.y;
        float gap = sqrtf(across * across + down * down);
        if (gap > 0 && gap < 2 * job->radius)
            return wg_point_between(flag, at, 2 * job->radius / gap);
    }
    return at;
}

static void draw_door(doorman *job, const wg_plan *plan, uint32_t row, const doorway *way)
{
    const wg_plan_door *door = &plan->doors[row];
    wg_rectangle box = on_picture(job, way->tiles);
    wg_point at = middle_of(box), lock_at = at;
    bool upright = fabsf(way->heading.x) > fabsf(way->heading.y);
    float radius = job->radius, ahead = (upright ? way->heading.x : way->heading.y) < 0 ? -1 : 1;
    wg_point heading = {upright ? ahead : 0, upright ? 0 : ahead};
    if (door->kind != WG_DOOR_STAIRS && (door->lock || door->kind != WG_DOOR_OPEN))
        draw_bar(job, box, upright,
                 door->lock ? wg_lock_colour(job->signs.lock_colours, door->lock)
                            : wg_palette_colour(&job->scene->palette, door->kind == WG_DOOR_SECRET
                                                                          ? "plan.secret"
                                                                          : "plan.oneway"));
    if (door->kind == WG_DOOR_ONEWAY) {
        box = wg_plan_arrow_draw(&job->signs, job->canvas, at, heading, radius);
    } else if (door->kind == WG_DOOR_SECRET) {
        box = wg_plan_sign_draw(&job->signs, job->canvas, WG_SECRET_DOOR, at, 0.85f * radius, 0);
    } else if (door->kind == WG_DOOR_STAIRS) {
        uint32_t here = plan->rooms[way->from_a ? door->a : door->b].floor;
        uint32_t there = plan->rooms[way->from_a ? door->b : door->a].floor;
        at = clear_of_start(job, at);
        box = wg_plan_sign_draw(&job->signs, job->canvas,
                                there > here ? WG_STAIRS_DOWN : WG_STAIRS_UP, at, radius, 0);
        label_stairs(job, at, there);
        heading = (wg_point){1, 0};
    }
    if (door->kind != WG_DOOR_OPEN)
        lock_at = (wg_point){at.x - 1.8f * radius * heading.x, at.y - 1.8f * radius * heading.y};
    if (door->lock)
        box = wg_rectangle_join(box, wg_plan_sign_draw(&job->signs, job->canvas, WG_LOCKED_DOOR,
                                                       lock_at, radius, door->lock));
    wg_guide_spot(job->scene, "door", row, "sign", box);
}

static bool draw_plans_doors(wg_context *context, doorman *job)
{
    wg_plan plan;
    const doorway *doorways = wg_plan_open(context, job->scene->world, &plan)
                                  ? find_doorways(context, job->scene->world, &plan)
                                  : NULL;
    for (uint32_t row = 0; doorways && row < plan.door_count; row++)
        if (doorways[row].seen)
            draw_door(job, &plan, row, &doorways[row]);
    return doorways != NULL;
}

static void draw_gates(doorman *job)
{
    const wg_table *gates = wg_table_find(job->scene->world, "gate");
    const int32_t *x = wg_cells(gates, "x", WG_I32), *y = wg_cells(gates, "y", WG_I32);
    const uint32_t *width = wg_cells(gates, "width", WG_U32),
                   *height = wg_cells(gates, "height", WG_U32);
    const uint32_t *lock = wg_cells(gates, "lock", WG_U32);
    for (size_t row = 0; x && y && width && height && lock && row < gates->rows; row++) {
        float left = (float)x[row], top = (float)y[row];
        wg_rectangle box = on_picture(
            job, (wg_rectangle){left, top, left + (float)width[row], top + (float)height[row]});
        draw_bar(job, box, height[row] > width[row],
                 wg_lock_colour(job->signs.lock_colours, lock[row]));
        wg_guide_spot(job->scene, "gate", row, "sign",
                      wg_plan_sign_draw(&job->signs, job->canvas, GATE, middle_of(box),
                                        1.15f * job->radius, lock[row]));
    }
}

static void draw_keys(doorman *job)
{
    const wg_world *world = job->scene->world;
    const wg_table *marks = wg_table_find(world, "mark");
    const wg_column *x = wg_column_find(marks, "x"), *y = wg_column_find(marks, "y");
    const wg_str *slot = wg_cells(marks, "slot", WG_STR), *what = wg_cells(marks, "what", WG_STR);
    for (size_t row = 0; x && y && slot && what && row < marks->rows; row++) {
        uint32_t number = wg_key_number(world, slot[row], what[row]);
        if (!number)
            continue;
        wg_point at;
        wg_view_point(&job->scene->view, wg_cell_number(x, row) + 0.5, wg_cell_number(y, row) + 0.2,
                      &at);
        wg_plan_sign sign =
            strcmp(wg_text(world, slot[row]), WG_KEY_SLOT) == 0 ? WG_DOOR_KEY : GATE_KEY;
        wg_guide_spot(job->scene, "mark", row, "sign",
                      wg_plan_sign_draw(&job->signs, job->canvas, sign, at, job->radius, number));
    }
}

bool wg_draw_doors(wg_context *context, const wg_scene *scene, wg_canvas *canvas)
{
    if (!wg_has_doors(scene->world))
        return true;
    doorman job = {scene, canvas,
                   .radius = SIGN_SHARE * (float)wg_symbol_pixels(&scene->view, false)};
    wg_group_open(canvas, "doors");
    if (!wg_plan_signs_open(context, scene, &job.signs) ||
        (wg_has_plan(scene->world) && !draw_plans_doors(context, &job)))
        return false;
    draw_gates(&job);
    draw_keys(&job);
    wg_group_close(canvas);
    wg_plan_signs_explain(&job.signs);
    return !wg_failed(context);
}
