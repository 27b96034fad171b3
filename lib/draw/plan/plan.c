#include "draw/plan/plan.h"

#include "draw/canvas/occupancy.h"
#include "draw/network/badge.h"
#include "draw/plan/diagram.h"
#include "draw/plan/signs.h"
#include "draw/scene/guide.h"

#include <string.h>

/* Pixels of a picture of the usual size. */
#define ROOM_RADIUS 25.0f
#define SIGN_RADIUS 14.0f
#define WAY_WIDTH 5.0f
#define TWINS_APART 30.0f /* doors between the same two rooms */
#define NAME_SIZE 15.0f
#define LONGEST_NAME 130.0f
#define LEGEND_ROW 34.0f
#define LEGEND_ITEM 138.0f
#define LEAST_LETTER 6.0f

enum { WIDEST_UNASKED = 4096, MOST_SIGNS = 13 };

static int legend_columns(const wg_diagram *diagram)
{
    return (int)((diagram->width - 2 * WG_DIAGRAM_GAP) / LEGEND_ITEM);
}

static bool frame(wg_context *context, wg_scene *scene)
{
    wg_diagram *diagram = WG_NEW(context, wg_diagram, 1);
    if (!diagram || !wg_diagram_open(context, scene->world, diagram))
        return false;
    int rows = (MOST_SIGNS + legend_columns(diagram) - 1) / legend_columns(diagram);
    bool explained = !scene->params.no_labels && !scene->params.window.given;
    double height = diagram->height + (explained ? LEGEND_ROW * (float)rows : 0);
    double suited = WG_MIN(1, WG_MIN(WIDEST_UNASKED / diagram->width, 4 * WIDEST_UNASKED / height));
    int width = WG_OR(scene->params.width, (int)ceil(diagram->width * suited));
    double scale = width / (double)diagram->width;
    scene->view =
        (wg_view){width, (int)WG_CLAMP(height * scale + 0.5, 1, INT32_MAX / 2), WG_FLAT, scale};
    scene->prepared = diagram;
    return true;
}

typedef struct artist {
    const wg_scene *scene;
    const wg_diagram *diagram;
    wg_canvas *canvas;
    wg_plan_signs signs;
    wg_occupancy taken;
    wg_lens lens;
} artist;

static wg_colour colour_of(const artist *job, const char *name)
{
    return wg_palette_colour(&job->scene->palette, name);
}

static wg_lettering lettering_of(const artist *job, float size)
{
    return (wg_lettering){size * job->lens.scale, job->signs.ink, colour_of(job, "plan.panel"),
                          .align = WG_CENTRE};
}

static bool is_lettered(const artist *job)
{
    return !job->scene->params.no_labels && NAME_SIZE * job->lens.scale >= LEAST_LETTER;
}

static void draw_panels(const artist *job)
{
    float scale = job->lens.scale;
    for (uint32_t floor = 0; floor <= job->diagram->plan.floors; floor++) {
        wg_rectangle box = job->diagram->panels[floor];
        wg_point at = wg_through(job->lens, (wg_point){box.left, box.top});
        float width = scale * (box.right - box.left), height = scale * (box.bottom - box.top);
        if (height <= 0)
            continue;
        wg_fill_rectangle(job->canvas, at.x, at.y, width, height, colour_of(job, "plan.panel"));
        wg_stroke_rectangle(job->canvas, at.x, at.y, width, height,
                            (wg_pen){colour_of(job, "plan.rule"), 1.5f * scale});
        char title[WG_NUMBER_SIZE + sizeof "Floor "];
        wg_print(title, sizeof title, "Floor %u", floor);
        wg_lettering style = {NAME_SIZE * scale, colour_of(job, "plan.way"), .spacing = 0.16f,
                              .bold = true, .capitals = true};
        if (job->diagram->plan.floors > 1 && is_lettered(job))
            wg_draw_text(job->canvas, (wg_point){at.x + style.size, at.y + 1.7f * style.size},
                         title, &style);
    }
}

static void note(artist *job, const char *table, uint32_t row, const char *as, wg_rectangle box)
{
    wg_occupancy_take(&job->taken, box, WG_BY_SIGN);
    wg_guide_spot(job->scene, table, row, as, box);
}

/* How many earlier doors join the same two rooms. */
static uint32_t count_twins(const wg_plan *plan, uint32_t row)
{
    const wg_plan_door *door = &plan->doors[row];
    uint32_t twins = 0;
    for (uint32_t at = plan->adjacent.first[door->a]; at < plan->adjacent.first[door->a + 1]; at++)
        twins += plan->adjacent.node[at] == door->b && plan->adjacent.link[at] < row;
    return twins;
}

static void draw_way(artist *job, uint32_t row, wg_point from, wg_point to, bool stairs)
{
    const wg_plan_door *door = &job->diagram->plan.doors[row];
    float scale = job->lens.scale, radius = SIGN_RADIUS * scale;
    float length =
        sqrtf((to.x - from.x) * (to.x - from.x) + (to.y - from.y) * (to.y - from.y)) + 1e-6f;
    wg_point heading = {(to.x - from.x) / length, (to.y - from.y) / length};
    uint32_t twins = stairs ? 0 : count_twins(&job->diagram->plan, row), pairs = (twins + 1) / 2;
    float aside = TWINS_APART * scale * (float)pairs *
                  ((twins % 2 == 1) == (door->a < door->b) ? 1.0f : -1.0f);
    wg_point middle = wg_point_between(from, to, stairs ? 0.55f : 0.5f);
    middle = (wg_point){middle.x - aside * heading.y, middle.y + aside * heading.x};
    const wg_point line[] = {from, middle, to};
    wg_pen pen = {colour_of(job, "plan.way"), WAY_WIDTH * scale};
    if (door->kind == WG_DOOR_SECRET)
        pen = (wg_pen){colour_of(job, "plan.secret"), 0.8f * pen.width, 0.3f * pen.width,
                       1.6f * pen.width};
    if (door->lock) {
        wg_stroke(job->canvas, line, WG_COUNT(line),
                  (wg_pen){job->signs.ink, pen.width + 2 * scale, pen.dash, pen.gap});
        pen.colour = wg_lock_colour(job->signs.lock_colours, door->lock);
    }
    wg_stroke(job->canvas, line, WG_COUNT(line), pen);
    wg_occupancy_take_line(&job->taken, from, middle, pen.width / 2, WG_BY_ROAD);
    wg_occupancy_take_line(&job->taken, middle, to, pen.width / 2, WG_BY_ROAD);
    bool both = door->lock && (door->kind == WG_DOOR_ONEWAY || door->kind == WG_DOOR_SECRET);
    wg_point shift = {both ? radius * heading.x : 0, both ? radius * heading.y : 0};
    wg_point at = {middle.x + shift.x, middle.y + shift.y};
    if (door->kind == WG_DOOR_ONEWAY)
        note(job, "door", row, "sign",
             wg_plan_arrow_draw(&job->signs, job->canvas, at, heading, radius));
    if (door->kind == WG_DOOR_SECRET)
        note(job, "door", row, "sign",
             wg_plan_sign_draw(&job->signs, job->canvas, WG_SECRET_DOOR, at, 0.9f * radius, 0));
    at = (wg_point){middle.x - shift.x, middle.y - shift.y};
    if (door->lock)
        note(job, "door", row, "badge",
             wg_plan_sign_draw(&job->signs, job->canvas, WG_LOCKED_DOOR, at, radius, door->lock));
}

static void draw_door(artist *job, uint32_t row)
{
    const wg_diagram *diagram = job->diagram;
    const wg_plan_door *door = &diagram->plan.doors[row];
    const uint32_t rooms[] = {door->a, door->b};
    if (!wg_changes_floor(&diagram->plan, door)) {
        draw_way(job, row, wg_through(job->lens, diagram->rooms[door->a]),
                 wg_through(job->lens, diagram->rooms[door->b]), false);
        return;
    }
    for (size_t end = 0; end < 2; end++) {
        wg_point landing = wg_through(job->lens, diagram->landings[2 * (size_t)row + end]);
        bool down = diagram->plan.rooms[rooms[!end]].floor > diagram->plan.rooms[rooms[end]].floor;
        draw_way(job, row, wg_through(job->lens, diagram->rooms[rooms[end]]), landing, true);
        note(job, "door", row, "sign",
             wg_plan_sign_draw(&job->signs, job->canvas, down ? WG_STAIRS_DOWN : WG_STAIRS_UP,
                               landing, 1.2f * SIGN_RADIUS * job->lens.scale, 0));
    }
}

/* The emblems of the start and the goal stand out beyond a room's disc. */
static float radius_of(const artist *job, uint32_t row)
{
    const wg_plan *plan = &job->diagram->plan;
    return ROOM_RADIUS * (row == plan->start || row == plan->goal ? 1.25f : 1);
}

static void draw_room(artist *job, uint32_t row)
{
    const wg_plan *plan = &job->diagram->plan;
    const wg_plan_room *room = &plan->rooms[row];
    wg_point at = wg_through(job->lens, job->diagram->rooms[row]);
    float radius = ROOM_RADIUS * job->lens.scale;
    char name[2 * WG_NAME_SIZE];
    wg_print(name, sizeof name, "role-%.100s", room->role);
    const wg_emblem *emblem = wg_emblem_find(&job->signs.emblems, name);
    if (row == plan->start || row == plan->goal) {
        wg_plan_sign sign =
            row == plan->start ? (wg_plan_sign){"start", "Start"} : (wg_plan_sign){"boss", "Goal"};
        wg_plan_sign_draw(&job->signs, job->canvas, sign, at, 0.8f * radius, 0);
    } else {
        wg_fill_disc(job->canvas, at, radius, job->signs.ink);
        wg_fill_disc(
            job->canvas, at, 0.93f * radius,
            wg_ramp_at(wg_palette_ramp(&job->scene->palette, "plan.room"), (float)room->pace));
        if (emblem)
            wg_plan_sign_draw(&job->signs, job->canvas, (wg_plan_sign){emblem->name, room->role},
                              at, 0.62f * radius, 0);
    }
    radius = radius_of(job, row) * job->lens.scale;
    note(job, "room", row, "sign", wg_rectangle_around(at, radius, radius));
}

/* The centre of a box beside a disc: where it covers nothing, or else no sign, or else below. */
static wg_point find_room(const artist *job, wg_point at, float radius, wg_point half, size_t first)
{
    static const wg_point sides[] = {{0, 1},        {0, -1},        {1, 0},       {-1, 0},
                                     {0.8f, -0.8f}, {-0.8f, -0.8f}, {0.8f, 0.8f}, {-0.8f, 0.8f},
                                     {0.4f, 1},     {-0.4f, 1},     {0.4f, -1},   {-0.4f, -1}};
    wg_point centre = at;
    for (size_t index = 0; index <= 2 * WG_COUNT(sides); index++) {
        wg_point side = sides[(index + first) % WG_COUNT(sides)];
        float reach = radius + 2 * job->taken.cell;
        bool aslant = fabsf(side.x * side.y) > 0.5f;
        centre = (wg_point){at.x + side.x * (reach + (aslant ? 1.25f : 1) * half.x),
                            at.y + side.y * (reach + (aslant ? 1.25f : 1) * half.y)};
        if (wg_occupancy_is_free(&job->taken, wg_rectangle_around(centre, half.x, half.y),
                                 index < WG_COUNT(sides) ? WG_BY_ANYTHING : WG_BY_SIGN))
            break;
    }
    return centre;
}

static void hang_key(artist *job, uint32_t row)
{
    enum { UPPER_RIGHT = 4 };
    float radius = SIGN_RADIUS * job->lens.scale;
    wg_point at = find_room(job, wg_through(job->lens, job->diagram->rooms[row]),
                            radius_of(job, row) * job->lens.scale,
                            (wg_point){0.8f * radius, 0.4f * radius}, UPPER_RIGHT);
    at = (wg_point){at.x - 0.5f * radius, at.y - 0.1f * radius};
    note(job, "room", row, "badge",
         wg_plan_sign_draw(&job->signs, job->canvas, WG_DOOR_KEY, at, radius,
                           job->diagram->plan.rooms[row].key));
}

static wg_rectangle write_beside(const artist *job, wg_point at, float radius, const char *text,
                                 wg_lettering style)
{
    text = wg_shorten_text(job->canvas, text, &style, LONGEST_NAME * job->lens.scale);
    wg_point half = {wg_text_width(job->canvas, text, &style) / 2,
                     (WG_ASCENT + WG_DESCENT) / 2 * style.size};
    wg_point centre = find_room(job, wg_through(job->lens, at), radius * job->lens.scale, half, 0);
    wg_draw_text(job->canvas,
                 (wg_point){centre.x, centre.y + (WG_ASCENT - WG_DESCENT) / 2 * style.size}, text,
                 &style);
    return wg_rectangle_around(centre, half.x, half.y);
}

static const char *name_of(const artist *job, const wg_plan_room *room)
{
    const char *name =
        *room->name ? room->name : wg_format_text(job->canvas->context, "%u", room->id);
    return name ? name : "";
}

static void write_names(artist *job)
{
    const wg_plan *plan = &job->diagram->plan;
    wg_lettering style = lettering_of(job, NAME_SIZE);
    for (uint32_t row = 0; row < plan->room_count; row++)
        note(job, "room", row, "name",
             write_beside(job, job->diagram->rooms[row], radius_of(job, row),
                          name_of(job, &plan->rooms[row]), style));
    style = lettering_of(job, 0.87f * NAME_SIZE);
    style.italic = true;
    for (uint32_t end = 0; end < 2 * plan->door_count; end++) {
        const wg_plan_door *door = &plan->doors[end / 2];
        const wg_plan_room *there = &plan->rooms[end % 2 ? door->a : door->b];
        const char *text = wg_changes_floor(plan, door)
                               ? wg_format_text(job->canvas->context, "to %s", name_of(job, there))
                               : NULL;
        if (text)
            note(job, "door", end / 2, "name",
                 write_beside(job, job->diagram->landings[end], 1.2f * SIGN_RADIUS, text, style));
    }
}

static void draw_legend(artist *job)
{
    size_t count = job->signs.used.count,
           columns = WG_MIN((size_t)legend_columns(job->diagram), count);
    wg_lettering style = lettering_of(job, 0.93f * NAME_SIZE);
    style.align = WG_LEFT;
    style.halo = WG_CLEAR;
    wg_group_open(job->canvas, "legend");
    for (size_t index = 0; index < count; index++) {
        size_t row = index / columns;
        wg_point at = wg_through(
            job->lens, (wg_point){(job->diagram->width - LEGEND_ITEM * (float)columns) / 2 +
                                      LEGEND_ITEM * (float)(index % columns) + SIGN_RADIUS,
                                  job->diagram->height + LEGEND_ROW * ((float)row + 0.25f)});
        wg_plan_sign sign = job->signs.used.items[index];
        char caption[WG_NAME_SIZE];
        wg_print(caption, sizeof caption, "%.60s", sign.caption);
        caption[0] =
            (char)(caption[0] >= 'a' && caption[0] <= 'z' ? caption[0] - 'a' + 'A' : caption[0]);
        wg_plan_sample_draw(&job->signs, job->canvas, sign, at,
                            0.8f * SIGN_RADIUS * job->lens.scale);
        wg_draw_text(job->canvas,
                     (wg_point){at.x + 1.4f * style.size, at.y + WG_CAP_HEIGHT / 2 * style.size},
                     caption, &style);
    }
    wg_group_close(job->canvas);
}

static bool draw(wg_context *context, const wg_scene *scene, wg_canvas *canvas)
{
    const wg_view *view = &scene->view;
    artist job = {scene, scene->prepared, canvas,
                  .lens = wg_lens_between(&(wg_view){.scale = 1}, view)};
    const wg_plan *plan = &job.diagram->plan;
    if (!wg_plan_signs_open(context, scene, &job.signs) ||
        !wg_occupancy_open(context, view->width, view->height, WG_MAX(2 * job.lens.scale, 1),
                           &job.taken))
        return false;
    wg_fill_rectangle(canvas, 0, 0, (float)canvas->width, (float)canvas->height,
                      colour_of(&job, "plan.paper"));
    draw_panels(&job);
    wg_group_open(canvas, "doors");
    for (uint32_t row = 0; row < plan->door_count; row++)
        draw_door(&job, row);
    wg_group_close(canvas);
    wg_group_open(canvas, "rooms");
    for (uint32_t row = 0; row < plan->room_count; row++)
        draw_room(&job, row);
    for (uint32_t row = 0; row < plan->room_count; row++)
        if (plan->rooms[row].key)
            hang_key(&job, row);
    if (is_lettered(&job))
        write_names(&job);
    wg_group_close(canvas);
    if (is_lettered(&job) && !view->window)
        draw_legend(&job);
    wg_plan_signs_explain(&job.signs);
    return !wg_failed(context);
}

const wg_painter wg_plan_painter = {"plan", frame, draw};
