/* The picture of a flat overworld: an island in a framed sea, with the network on it. Every shape
 * goes to SVG as it does to pixels; only the grain of the paper is for pixels alone.
 *
 * Through a window, the ground is that of the picture of the usual size, magnified, so that it is
 * the same at every width. Only the network is laid out for the window itself. */
#include "draw/overworld/overworld.h"

#include "base/parallel.h"
#include "draw/network/legend.h"
#include "draw/network/names.h"
#include "draw/network/signs.h"
#include "draw/overworld/country.h"

/* Pixels, at a zoom of 1. */
#define FRAME_WIDTH 16.0f
#define LEGEND_BAND 70.0f /* more sea at the bottom */
#define COMPASS_RADIUS 44.0f
#define PIXELS_PER_NODE 100.0 /* along a side, for the width that suits a large world */
#define MOTTLE_WAVELENGTH 210.0f
#define MOTTLE_STRENGTH 0.085f

enum { WIDEST_UNASKED = 4096, ROWS_PER_TASK = 32 };

/* The extent of the nodes and of the territories, or without those of the plane. */
static void measure_world(const wg_world *world, double low[2], double high[2])
{
    const wg_table *tables[2] = {wg_table_find(world, "territory"), wg_table_find(world, "node")};
    const wg_space *space = &world->space;
    for (int axis = 0; axis < 2; axis++) {
        wg_fix least = axis ? space->y : space->x;
        wg_fix most = least + (axis ? space->height : space->width);
        for (int index = 0; index < 2; index++) {
            const wg_fix *cells = wg_cells(tables[index], axis ? "y" : "x", WG_FIX);
            for (size_t row = 0; cells && row < tables[index]->rows; row++) {
                bool first = index == 0 && row == 0;
                least = first ? cells[row] : WG_MIN(least, cells[row]);
                most = first ? cells[row] : WG_MAX(most, cells[row]);
            }
        }
        low[axis] = wg_fix_to_double(least);
        high[axis] = wg_fix_to_double(most);
    }
}

static bool frame(wg_context *context, wg_scene *scene)
{
    (void)context;
    const double flattest = 0.25; /* the shorter side, as a share of the longer */
    const wg_table *nodes = wg_table_find(scene->world, "node");
    double low[2], high[2];
    measure_world(scene->world, low, high);
    double longer = WG_MAX(WG_MAX(high[0] - low[0], high[1] - low[1]), 1e-6);
    double margin = WG_SEA_MARGIN * (wg_table_find(scene->world, "territory") ? 1 : 1.4);
    double unit = longer / (WG_USUAL_MAP_WIDTH - 2 * margin); /* to a pixel at a zoom of 1 */
    double band = scene->params.no_labels || scene->params.window.given ? 0 : LEGEND_BAND * unit;
    double wide = WG_MAX(high[0] - low[0], flattest * longer) + 2 * margin * unit;
    double tall = WG_MAX(high[1] - low[1], flattest * longer) + 2 * margin * unit + band;
    double suited = PIXELS_PER_NODE * sqrt(nodes ? (double)nodes->rows : 0);
    suited = WG_CLAMP(suited, WG_USUAL_MAP_WIDTH, WIDEST_UNASKED) / WG_USUAL_MAP_WIDTH;
    int width = WG_OR(scene->params.width, (int)(wide / unit * suited + 0.5));
    double scale = width / wide;
    scene->view = (wg_view){.width = width,
                            .height = (int)WG_MAX(tall * scale + 0.5, 1),
                            .projection = WG_FLAT,
                            .scale = scale,
                            .origin_x = (wide - low[0] - high[0]) / 2 * scale,
                            .origin_y = (tall - band - low[1] - high[1]) / 2 * scale};
    return true;
}

static wg_colour colour_of(const wg_map_layout *map, const char *name)
{
    return wg_palette_colour(&map->scene->palette, name);
}

static bool trace(wg_context *context, const wg_country *country, const wg_patchwork *patches,
                  wg_outlines *outlines)
{
    if (!wg_outlines_trace(context, patches, outlines))
        return false;
    for (size_t index = 0; index < outlines->points.count; index++)
        outlines->points.items[index] = wg_through(country->lens, outlines->points.items[index]);
    return true;
}

/* The outlines of all that lies within `reach` pixels of land. */
static bool trace_waters(wg_context *context, const wg_country *country, float reach,
                         wg_outlines *outlines)
{
    wg_patchwork near = country->patches;
    size_t cells = (size_t)near.columns * (size_t)near.rows;
    near.label = WG_NEW(context, uint32_t, cells);
    uint32_t limit = (uint32_t)(reach * reach / (near.cell * near.cell));
    for (size_t cell = 0; near.label && cell < cells; cell++)
        near.label[cell] = country->offshore[cell] <= limit;
    bool traced = near.label && trace(context, country, &near, outlines);
    wg_release(context, near.label);
    return traced;
}

static bool draw_sea(wg_context *context, const wg_map_layout *map, const wg_country *country,
                     wg_canvas *canvas)
{
    wg_ramp shoals = wg_palette_ramp(&map->scene->palette, "overworld.shoal");
    wg_fill_rectangle(canvas, 0, 0, (float)canvas->width, (float)canvas->height,
                      colour_of(map, "overworld.sea"));
    for (size_t index = shoals.count; index-- > 0;) {
        wg_outlines outlines;
        float reach = WG_CLAMP(shoals.stops[index].at, 0, WG_SEA_MARGIN) * country->zoom;
        if (!trace_waters(context, country, reach, &outlines))
            return false;
        wg_outlines_fill(canvas, &outlines, (wg_colour[]){WG_CLEAR, shoals.stops[index].colour});
        wg_outlines_stroke(
            canvas, &outlines,
            (wg_pen){colour_of(map, "overworld.ripple"), country->zoom * country->lens.scale});
    }
    return true;
}

static bool draw_land(wg_context *context, const wg_map_layout *map, const wg_country *country,
                      wg_canvas *canvas)
{
    wg_patchwork lairs = country->patches;
    lairs.label = country->blighted;
    wg_outlines coast, territories, blight;
    wg_colour *colours = WG_NEW(context, wg_colour, map->envs.count + 1);
    if (!colours || !trace_waters(context, country, 0, &coast) ||
        !trace(context, country, &country->patches, &territories) ||
        !trace(context, country, &lairs, &blight))
        return false;
    for (size_t index = 0; index < map->envs.count; index++)
        colours[index + 1] = map->envs.items[index].colour;
    float zoom =
        country->lens.scale * WG_MIN(map->zoom, WG_MAX(map->spacing / 60, 0.5f * map->zoom));
    wg_colour beach = colour_of(map, "overworld.beach"), gloom = colour_of(map, "overworld.blight");
    wg_colour border = colour_of(map, "overworld.border");
    wg_outlines_stroke(canvas, &coast, (wg_pen){colour_of(map, "overworld.coast"), 9.5f * zoom});
    wg_outlines_fill(canvas, &coast, (wg_colour[]){WG_CLEAR, beach});
    wg_outlines_fill(canvas, &territories, colours);
    wg_outlines_fill(canvas, &blight, (wg_colour[]){WG_CLEAR, gloom});
    wg_outlines_stroke(canvas, &blight, (wg_pen){wg_colour_fade(gloom, 0.45f), 10 * zoom});
    for (int band = 1; band <= 2; band++)
        wg_outlines_stroke_borders(canvas, &territories,
                                   (wg_pen){wg_colour_fade(border, 0.13f), 9 * zoom * (float)band});
    wg_outlines_stroke_borders(canvas, &territories,
                               (wg_pen){border, 2 * zoom, 7 * zoom, 6.5f * zoom});
    wg_outlines_stroke(canvas, &coast, (wg_pen){beach, 6 * zoom});
    return true;
}

typedef struct paper {
    const wg_country *country;
    const wg_view *view;
    wg_image *image;
} paper;

static bool weather_rows(wg_context *worker, void *argument, size_t begin, size_t end)
{
    const paper *job = argument;
    const wg_view *view = job->view;
    size_t width = (size_t)view->width;
    float wavelength = MOTTLE_WAVELENGTH * job->country->zoom * job->country->lens.scale;
    const wg_fractal mottle = {(uint32_t)job->country->seed + 40, 6, 1 / wavelength, 0.68f};
    float *xs = WG_NEW(worker, float, 4 * width);
    if (!xs)
        return false;
    float *ys = xs + width, *zs = ys + width, *noise = zs + width;
    for (int y = (int)begin; y < (int)end; y++) {
        for (size_t x = 0; x < width; x++) {
            xs[x] = (float)((int)x + view->left);
            ys[x] = (float)(y + view->top);
        }
        wg_fractal_many(worker, &mottle, xs, ys, zs, width, noise);
        wg_colour *pixels = wg_pixel(job->image, 0, y);
        float down = 2 * ys[0] / (float)view->whole.height - 1;
        for (size_t x = 0; x < width; x++) {
            float across = 2 * xs[x] / (float)view->whole.width - 1,
                  out = across * across + down * down;
            pixels[x] =
                wg_colour_shade(pixels[x], 1.02f + MOTTLE_STRENGTH * noise[x] - 0.045f * out * out);
        }
    }
    return true;
}

/* A band of paper with a chequered rule, as on a chart. */
static void draw_frame(const wg_map_layout *map, float zoom, wg_canvas *canvas)
{
    const wg_view *view = &map->scene->view;
    const float size[2] = {(float)view->whole.width, (float)view->whole.height};
    float left = (float)-view->left, top = (float)-view->top;
    float inner = FRAME_WIDTH * zoom, outer = 0.6f * inner, rule = inner - outer;
    wg_group_open(canvas, "frame");
    for (int side = 0; side < 2; side++) {
        wg_fill_rectangle(canvas, left, top + (float)side * (size[1] - inner), size[0], inner,
                          map->paper);
        wg_fill_rectangle(canvas, left + (float)side * (size[0] - inner), top, inner, size[1],
                          map->paper);
    }
    for (int side = 0; side < 4; side++) {
        int axis = side / 2, bars = 2 * (int)(size[axis] / (110 * zoom)) + 1;
        float bar = (size[axis] - 2 * inner) / (float)bars;
        float edge = side % 2 ? size[!axis] - inner : outer;
        for (int index = 0; index < bars; index += 2) {
            float along = inner + bar * (float)index;
            wg_fill_rectangle(canvas, left + (axis ? edge : along), top + (axis ? along : edge),
                              axis ? rule : bar, axis ? bar : rule, map->ink);
        }
    }
    const float insets[] = {inner, outer};
    for (size_t index = 0; index < WG_COUNT(insets); index++)
        wg_stroke_rectangle(canvas, left + insets[index], top + insets[index],
                            size[0] - 2 * insets[index], size[1] - 2 * insets[index],
                            (wg_pen){map->ink, 1.3f * zoom});
    wg_group_close(canvas);
}

static void keep_off_frame(wg_map_layout *map, float zoom)
{
    const wg_view *view = &map->scene->view;
    float left = (float)-view->left, top = (float)-view->top, inner = (FRAME_WIDTH + 3) * zoom;
    float right = left + (float)view->whole.width, bottom = top + (float)view->whole.height;
    const wg_rectangle sides[] = {{left, top, right, top + inner},
                                  {left, top, left + inner, bottom},
                                  {left, bottom - inner, right, bottom},
                                  {right - inner, top, right, bottom}};
    for (size_t index = 0; index < WG_COUNT(sides); index++)
        wg_occupancy_take(&map->occupancy, sides[index], WG_BY_SIGN);
}

/* In the corner with the most open sea, if any has enough. */
static void draw_compass(wg_map_layout *map, const wg_country *country, wg_canvas *canvas)
{
    const wg_patchwork *grid = &country->patches;
    float radius = COMPASS_RADIUS * country->zoom, inset = radius + 26 * country->zoom, most = 0;
    wg_point best = {0};
    for (int corner = 0; corner < 4; corner++) {
        wg_point at = {corner % 2 ? (float)map->scene->view.width - inset : inset,
                       corner / 2 ? inset : (float)map->scene->view.height - inset};
        if (!wg_occupancy_is_free(&map->occupancy, wg_rectangle_around(at, radius, radius),
                                  WG_BY_ANYTHING))
            continue;
        size_t cell =
            (size_t)(at.y / grid->cell) * (size_t)grid->columns + (size_t)(at.x / grid->cell);
        float open = grid->cell * sqrtf((float)country->offshore[cell]);
        if (open > most) {
            most = open;
            best = at;
        }
    }
    if (most < radius)
        return;
    wg_occupancy_take(&map->occupancy, wg_rectangle_around(best, radius, radius), WG_BY_SIGN);
    wg_emblem_draw(canvas, wg_emblem_find(&map->emblems, "compass"),
                   wg_through(country->lens, best), radius * country->lens.scale, map->paper);
}

bool wg_overworld_frame_usual(wg_context *context, const wg_scene *scene, wg_scene *usual)
{
    *usual = *scene;
    usual->params.width.given = false;
    usual->guide = NULL;
    bool framed = frame(context, usual);
    usual->view.whole = (wg_size){usual->view.width, usual->view.height};
    return framed;
}

/* Lays the network out for the window, round the magnified titles of the ground. */
static bool lay_out_window(wg_context *context, const wg_scene *scene, const wg_map_layout *ground,
                           const wg_country *country, wg_canvas *canvas, wg_map_layout *map)
{
    wg_lens lens = country->lens;
    if (!wg_map_open(context, scene, map))
        return false;
    for (size_t index = 0; index < map->envs.count; index++)
        map->envs.items[index].terrain = ground->envs.items[index].terrain;
    keep_off_frame(map, country->zoom * lens.scale);
    for (size_t index = 0; index < ground->labels.count; index++) {
        wg_map_label title = ground->labels.items[index];
        if (title.node != WG_NONE)
            continue;
        wg_point low = wg_through(lens, (wg_point){title.box.left, title.box.top});
        wg_point high = wg_through(lens, (wg_point){title.box.right, title.box.bottom});
        wg_occupancy_take(&map->occupancy, (wg_rectangle){low.x, low.y, high.x, high.y},
                          WG_BY_SIGN);
        title.at = wg_through(lens, title.at);
        title.lettering.size *= lens.scale;
        if (!WG_PUSH(context, map->labels, title))
            return false;
    }
    return scene->params.no_labels || wg_map_set_names(context, map, canvas, NULL);
}

static bool draw(wg_context *context, const wg_scene *scene, wg_canvas *canvas)
{
    wg_scene usual = *scene;
    wg_map_layout ground, windowed, *map = scene->view.window ? &windowed : &ground;
    wg_country country;
    if ((scene->view.window && !wg_overworld_frame_usual(context, scene, &usual)) ||
        !wg_map_open(context, &usual, &ground) || !wg_country_lay_out(context, &ground, &country) ||
        !wg_country_choose_terrains(context, &ground))
        return false;
    country.lens = wg_lens_between(&usual.view, &scene->view);
    bool lettered = !scene->params.no_labels;
    keep_off_frame(&ground, country.zoom);
    wg_legend legend =
        lettered && !scene->view.window ? wg_legend_place(map, canvas, 0) : (wg_legend){0};
    if ((lettered && !wg_map_set_names(context, &ground, canvas, &country.patches)) ||
        (scene->view.window && !lay_out_window(context, scene, &ground, &country, canvas, map)))
        return false;
    wg_group_open(canvas, "ground");
    if (!draw_sea(context, &ground, &country, canvas) ||
        !draw_land(context, &ground, &country, canvas))
        return false;
    draw_compass(&ground, &country, canvas);
    wg_group_close(canvas);
    paper job = {&country, &scene->view, canvas->image};
    if ((canvas->image &&
         !wg_parallel(context, (size_t)canvas->height, ROWS_PER_TASK, weather_rows, &job)) ||
        !wg_country_adorn(context, &ground, &country, canvas) ||
        (!scene->params.bare && !wg_map_draw_links(context, map, canvas)))
        return false;
    if (!scene->params.bare)
        wg_map_draw_places(map, canvas);
    draw_frame(map, country.zoom * country.lens.scale, canvas);
    wg_legend_draw(map, canvas, &legend);
    return !wg_failed(context);
}

const wg_painter wg_overworld_painter = {.palette = "overworld", .frame = frame, .draw = draw};
