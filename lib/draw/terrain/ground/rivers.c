/* Rivers as smooth lines. The cells with enough flow form trees. Each cell's point is eased
 * towards the one below it and the largest one above, which removes the grid's stairs and keeps
 * tributaries joined. Then each stem is drawn as a spline, from its source to where it joins a
 * larger one or meets open water. */
#include "draw/terrain/ground/rivers.h"
#include "base/sort.h"
#include "draw/scene/scale.h"
#include "draw/terrain/ground/ground.h"
#include "space/cube.h"
#include "world/climate.h"
#include "world/planet.h"

#define RUNOFF 0.01          /* cubic metres a second from a square kilometre of moist land */
#define BASIN_SIDE 6.5       /* line widths: the smallest basin whose river is drawn */
#define RIVER_SPACING 26.0   /* line widths, at the closest */
#define CHANNEL 0.003        /* kilometres wide, times the root of the flow */
#define WIDEST_CHANNEL 16.0  /* cells */
#define LONGEST_STEP 4.0     /* cells; a drain that leaps further is not drawn */
#define LEAST_ESTUARY 2.5f   /* pixels wide, or half that on a flat map */
#define ESTUARY_LENGTH 14.0f /* widths of its river */
#define ESTUARY_FLARE 0.6f   /* the same, gained on the way to the sea */
enum { EASING_PASSES = 3, MOST_SPLINE_STEPS = 8, FLOW_SAMPLES = 4096 };

typedef struct reach {
    wg_vec3 place;               /* a unit vector, or a position in cells */
    uint32_t cell, below, above; /* the last two are reaches, or WG_NONE */
    float flow;
    bool open; /* it is sea or lake */
} reach;

/* A short stretch of an estuary, in one colour. */
typedef struct stretch {
    wg_point from, to;
    wg_pen pen;
} stretch;

typedef struct waterways {
    const wg_scene *scene;
    wg_canvas *canvas;
    const wg_ground *ground;
    wg_cube cube;
    const float *height, *flow, *lake, *temperature;
    const uint8_t *swing;
    const uint32_t *drain;
    float least;
    float channel, widest; /* pixels: for a unit of flow, and at most */
    wg_colour colour;
    WG_ARRAY(reach) reaches;
    WG_ARRAY(wg_point) points; /* of the line being drawn */
    WG_ARRAY(float) widths;
    wg_vec3 last;
    WG_ARRAY(stretch) estuaries;
} waterways;

/* The flow that only `share` of the land exceeds, judged from a sample. */
static bool find_rare_flow(wg_context *context, const wg_world *world, double share, float *rare)
{
    const float *height = wg_layer(world, "height", WG_F32),
                *flow = wg_layer(world, "flow", WG_F32);
    float flows[FLOW_SAMPLES];
    uint64_t keys[FLOW_SAMPLES];
    uint32_t order[FLOW_SAMPLES], count = 0;
    wg_random random = wg_random_from(0);
    for (int sample = 0; height && flow && sample < 4 * FLOW_SAMPLES && count < FLOW_SAMPLES;
         sample++) {
        uint32_t cell = wg_random_below(&random, (uint32_t)wg_cell_count(world));
        flows[count] = flow[cell];
        keys[count] = wg_float_key(-flow[cell]);
        order[count] = count;
        count += height[cell] > 0;
    }
    if (!wg_sort(context, keys, order, count))
        return false;
    *rare = count > 0 ? flows[order[(size_t)(share * count)]] : 0;
    return true;
}

/* Dry country shows few rivers, and wet country no more than leaves room to see it. */
bool wg_least_river(wg_context *context, const wg_scene *scene, float *flow)
{
    double kilometres, unit = wg_line_unit(&scene->view), cell = wg_cell_pixels(scene);
    if (!wg_pixel_kilometres(context, scene, &kilometres) ||
        !find_rare_flow(context, scene->world, WG_MIN(cell / (RIVER_SPACING * unit), 0.1), flow))
        return false;
    double side = kilometres * BASIN_SIDE * unit;
    *flow = (float)WG_MAX(WG_MAX(RUNOFF * side * side, *flow), 1e-6);
    return true;
}

static bool is_round(const waterways *water)
{
    return water->scene->view.projection != WG_FLAT;
}

/* No river shows under snow, which outlasts a short thaw where the year is very cold. */
static bool is_frozen(const waterways *water, uint32_t cell)
{
    if (!water->temperature || !water->swing)
        return false;
    float mean = water->temperature[cell];
    return mean + (float)water->swing[cell] / 2 - WG_ICE_CHILL * wg_iciness(mean) < 2;
}

static bool is_open(const waterways *water, uint32_t cell)
{
    return water->height[cell] <= 0 || (water->lake && water->lake[cell] > WG_FILM);
}

static bool add_reach(wg_context *context, waterways *water, uint32_t cell, float flow)
{
    uint32_t columns = (uint32_t)water->scene->world->space.columns, row = cell / columns;
    wg_vec3 place = is_round(water) ? wg_cube_direction(&water->cube, cell)
                                    : (wg_vec3){cell % columns + 0.5, row + 0.5, 0};
    return WG_PUSH(context, water->reaches,
                   (reach){place, cell, WG_NONE, WG_NONE, flow, is_open(water, cell)});
}

/* The reach of a cell among the first `count`, which are in order of cell. */
static uint32_t find_reach(const waterways *water, size_t count, uint32_t cell)
{
    size_t low = 0, high = count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (water->reaches.items[middle].cell < cell)
            low = middle + 1;
        else
            high = middle;
    }
    return low < count && water->reaches.items[low].cell == cell ? (uint32_t)low : WG_NONE;
}

/* Ties a reach to the next. A river that meets the sea, or dwindles, gets an end of its own. */
static bool link_reach(wg_context *context, waterways *water, size_t rivers, uint32_t at)
{
    reach here = water->reaches.items[at];
    uint32_t cell = water->drain[here.cell], next = find_reach(water, rivers, cell);
    if (cell == here.cell || cell >= wg_cell_count(water->scene->world))
        return true;
    if (next == WG_NONE) {
        next = (uint32_t)water->reaches.count;
        if (!add_reach(context, water, cell, here.flow))
            return false;
    }
    reach *reaches = water->reaches.items, *below = &reaches[next];
    double cell_size = is_round(water) ? wg_cube_spacing(&water->cube) : 1;
    if (wg_vec3_length(wg_vec3_sub(below->place, here.place)) > LONGEST_STEP * cell_size)
        return true;
    if (water->height[cell] <= 0) {
        double land = sqrt(water->height[here.cell]), sea = sqrt(-water->height[cell]);
        below->place =
            wg_vec3_between(here.place, below->place, WG_MIN(land / (land + sea) + 0.2, 1));
    }
    reaches[at].below = next;
    if (below->above == WG_NONE || reaches[below->above].flow < here.flow)
        below->above = at;
    return true;
}

static bool find_reaches(wg_context *context, waterways *water)
{
    size_t cells = wg_cell_count(water->scene->world);
    for (uint32_t cell = 0; cell < cells; cell++)
        if (water->flow[cell] >= water->least && water->height[cell] > 0 &&
            !is_frozen(water, cell) && !add_reach(context, water, cell, water->flow[cell]))
            return false;
    size_t rivers = water->reaches.count;
    for (uint32_t at = 0; at < rivers; at++)
        if (!link_reach(context, water, rivers, at))
            return false;
    return true;
}

static bool ease_reaches(wg_context *context, waterways *water)
{
    reach *reaches = water->reaches.items;
    wg_vec3 *eased = WG_NEW(context, wg_vec3, water->reaches.count);
    for (int pass = 0; eased && pass < EASING_PASSES; pass++) {
        for (size_t at = 0; at < water->reaches.count; at++) {
            const reach *here = &reaches[at];
            eased[at] = here->place;
            if (here->above != WG_NONE && here->below != WG_NONE && !here->open)
                eased[at] = wg_vec3_between(
                    here->place,
                    wg_vec3_between(reaches[here->above].place, reaches[here->below].place, 0.5),
                    0.4);
        }
        for (size_t at = 0; at < water->reaches.count; at++)
            reaches[at].place = eased[at];
    }
    return eased != NULL;
}

/* A river fades in at its source, and then widens by the fourth root of its flow. Close to,
 * it has its true width. */
static float river_width(const waterways *water, float flow)
{
    float root = sqrtf(sqrtf(WG_MIN(flow / water->least, 3000)));
    float line =
        wg_line_unit(&water->scene->view) * WG_MIN(0.9f * root - 0.66f, 0.38f * root + 0.6f);
    return WG_MAX(line, WG_MIN(water->channel * sqrtf(flow), water->widest));
}

static void lift_pen(waterways *water)
{
    wg_stroke_tapered(water->canvas, water->points.items, water->widths.items, water->points.count,
                      water->colour);
    water->points.count = water->widths.count = 0;
}

static void add_point(waterways *water, wg_vec3 place, float width)
{
    const wg_view *view = &water->scene->view;
    wg_context *context = water->canvas->context;
    wg_point pixel;
    bool seen = is_round(water) ? wg_view_direction(view, wg_vec3_unit(place), &pixel)
                                : wg_view_point(view, place.x, place.y, &pixel);
    if (!seen || (is_round(water) && wg_view_wraps(view, water->last, place)))
        lift_pen(water);
    if (view->projection == WG_GLOBE)
        width *= wg_smoothstep(-0.1f, 0.6f, (float)wg_vec3_dot(place, view->axes[0]));
    if (seen && WG_PUSH(context, water->widths, width))
        (void)WG_PUSH(context, water->points, pixel);
    water->last = place;
}

/* The bend at a reach: a parabola between the midpoints of the steps into it and out of it. */
static void add_bend(waterways *water, const reach *above, const reach *here, const reach *below)
{
    int steps = (int)WG_CLAMP(wg_cell_pixels(water->scene) / 2, 1, MOST_SPLINE_STEPS);
    wg_vec3 from = wg_vec3_between(above->place, here->place, 0.5),
            to = wg_vec3_between(here->place, below->place, 0.5);
    float first = river_width(water, above->flow), last = river_width(water, here->flow);
    for (int step = 1; step <= steps; step++) {
        double share = (double)step / steps;
        add_point(water,
                  wg_vec3_between(wg_vec3_between(from, here->place, share),
                                  wg_vec3_between(here->place, to, share), share),
                  wg_lerp(first, last, (float)share));
    }
}

/* Takes the end off the line being drawn, to widen and turn the colour of the sea at `cell`. */
static void open_estuary(waterways *water, uint32_t cell)
{
    wg_context *context = water->canvas->context;
    size_t count = water->points.count;
    float width = count ? water->widths.items[count - 1] : 0, upstream = 0;
    if (width < (is_round(water) ? LEAST_ESTUARY : LEAST_ESTUARY / 2))
        return;
    wg_colour sea = wg_shallows_colour(water->ground, cell);
    for (; count > 1 && upstream < ESTUARY_LENGTH * width; count--) {
        wg_point from = water->points.items[count - 2], to = water->points.items[count - 1];
        float near = 1 - upstream / (ESTUARY_LENGTH * width);
        wg_pen pen = {wg_colour_mix(water->colour, sea, wg_smoothstep(0, 0.9f, near)),
                      water->widths.items[count - 1] * (1 + ESTUARY_FLARE * near * near * near)};
        (void)WG_PUSH(context, water->estuaries, (stretch){from, to, pen});
        upstream += sqrtf((to.x - from.x) * (to.x - from.x) + (to.y - from.y) * (to.y - from.y));
    }
    water->points.count = water->widths.count = count;
}

/* Each step goes to a reach whose largest source is the last, so no loop can be entered. */
static void draw_stem(waterways *water, uint32_t at)
{
    const reach *reaches = water->reaches.items, *above = &reaches[at];
    add_point(water, above->place, river_width(water, water->least));
    while (reaches[at].below != WG_NONE) {
        const reach *here = &reaches[at], *below = &reaches[here->below];
        if (here->open && below->open && above->open)
            lift_pen(water);
        else
            add_bend(water, above, here, below);
        if (below->above != at || below->below == WG_NONE) {
            add_point(water, below->place, river_width(water, here->flow));
            if (water->ground && water->height[below->cell] <= 0)
                open_estuary(water, below->cell);
            break;
        }
        above = here;
        at = here->below;
    }
    lift_pen(water);
}

bool wg_draw_rivers(wg_context *context, const wg_scene *scene, const wg_ground *ground,
                    wg_canvas *canvas)
{
    const wg_world *world = scene->world;
    waterways water = {scene,
                       canvas,
                       ground,
                       .flow = wg_layer(world, "flow", WG_F32),
                       .lake = wg_layer(world, "lake", WG_F32),
                       .temperature = wg_layer(world, "temperature", WG_F32),
                       .swing = wg_layer(world, "swing", WG_U8),
                       .drain = wg_layer(world, "drain", WG_U32),
                       .colour = wg_palette_colour(&scene->palette, "river")};
    if (!water.flow || !water.drain)
        return true;
    double kilometres;
    water.height = wg_land_heights(context, world);
    if (!water.height || !wg_pixel_kilometres(context, scene, &kilometres))
        return false;
    water.channel = kilometres > 0 ? (float)(CHANNEL / kilometres) : 0;
    water.widest = (float)WG_MIN(WIDEST_CHANNEL * wg_cell_pixels(scene), scene->view.width / 60.0);
    if ((is_round(&water) && !wg_cube_open(context, world->space.columns, &water.cube)) ||
        !wg_least_river(context, scene, &water.least) || !find_reaches(context, &water) ||
        !ease_reaches(context, &water))
        return false;
    wg_group_open(canvas, "rivers");
    for (uint32_t at = 0; at < water.reaches.count; at++)
        if (water.reaches.items[at].above == WG_NONE)
            draw_stem(&water, at);
    /* Last, so that they cover the ends of their tributaries. */
    for (size_t at = water.estuaries.count; at-- > 0;) {
        stretch part = water.estuaries.items[at];
        wg_stroke_line(canvas, part.from, part.to, part.pen);
    }
    wg_group_close(canvas);
    return !wg_failed(context);
}
