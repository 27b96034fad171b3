/* What a chart has besides its map. The compass and the seas' names go where the water is widest,
 * and the title where it hides no place. Roads pass under the border, and places stand on it. */
#include "base/source.h"
#include "draw/network/overlay.h"
#include "draw/network/signs.h"
#include "draw/terrain/chart/chart.h"

enum { POINTS = 16, SEARCH_STEP = 6 };
enum { MOST_NAMES = 2000, INSHORE = 9 /* pixels from land, squared */ };
#define NAME_REACH 85.0f /* line widths */
#define COMPASS 46.0f

/* A part of the picture, in shares of its width and height. */
typedef struct region {
    float left, top, right, bottom;
} region;

static void keep_names_off(const wg_fittings *job, wg_rectangle box)
{
    if (job->room)
        wg_occupancy_take(job->room, box, WG_BY_SIGN);
}

static bool is_on_map(const wg_chart_drawing *chart, wg_point at)
{
    wg_vec3 direction;
    return at.x >= 0 && at.y >= 0 && at.x < (float)chart->width && at.y < (float)chart->height &&
           (chart->scene->view.projection == WG_FLAT ||
            wg_view_unproject(&chart->scene->view, at, &direction));
}

/* The least distance to land or to the compass, along a level line through a point. */
static float sea_room(const wg_fittings *job, wg_point at, float half_width)
{
    const wg_chart_drawing *chart = job->chart;
    float room = INFINITY;
    for (int step = -4; step <= 4; step++) {
        float x = at.x + half_width * (float)step / 4, y = at.y;
        float right = x - job->compass.x, down = y - job->compass.y;
        room = fminf(room, sqrtf((float)chart->offshore[wg_chart_pixel(chart, x, y)]));
        room = fminf(room, sqrtf(right * right + down * down) - 1.2f * COMPASS * chart->unit);
    }
    return room;
}

/* Moves *best to the region's most open water, and gives the room there. */
static float find_open_water(const wg_fittings *job, region within, float half_width,
                             wg_point *best)
{
    const wg_chart_drawing *chart = job->chart;
    float most = 0, margin = half_width + 3 * WG_CHART_BORDER * chart->unit;
    int step = (int)ceilf(SEARCH_STEP * chart->unit);
    for (int y = (int)(within.top * (float)chart->height);
         (float)y < within.bottom * (float)chart->height; y += step) {
        for (int x = (int)(within.left * (float)chart->width);
             (float)x < within.right * (float)chart->width; x += step) {
            wg_point at = {(float)x, (float)y};
            float room = sea_room(job, at, half_width);
            if (room > most && is_on_map(chart, (wg_point){at.x - margin, at.y}) &&
                is_on_map(chart, (wg_point){at.x + margin, at.y})) {
                most = room;
                *best = at;
            }
        }
    }
    return most;
}

static wg_point bearing(wg_point centre, float points, float distance)
{
    double sine, cosine;
    wg_sin_cos_degrees(360.0 * points / POINTS, &sine, &cosine);
    return (wg_point){centre.x + distance * (float)sine, centre.y - distance * (float)cosine};
}

/* They run from the compass to the map's edge, and break off near land. */
static void draw_rhumb_lines(const wg_fittings *job)
{
    const wg_chart_drawing *chart = job->chart;
    for (int point = 0; point < POINTS; point++) {
        wg_pen pen = {wg_colour_fade(point % 2 ? job->accent : chart->ink, 0.26f),
                      0.7f * chart->unit};
        wg_point way = bearing((wg_point){0, 0}, (float)point, 1), from = job->compass, last = from;
        bool wet = false;
        for (int step = (int)(COMPASS * chart->unit * 0.7f); step < chart->width + chart->height;
             step += 2) {
            wg_point at = {job->compass.x + way.x * (float)step,
                           job->compass.y + way.y * (float)step};
            bool open = is_on_map(chart, at) &&
                        chart->offshore[wg_chart_pixel(chart, at.x, at.y)] > INSHORE;
            if (open && !wet)
                from = at;
            if (wet && !open)
                wg_stroke_line(job->canvas, from, last, pen);
            wet = open;
            last = at;
        }
    }
}

static void draw_compass(const wg_fittings *job)
{
    const wg_chart_drawing *chart = job->chart;
    wg_point centre = job->compass;
    float radius = COMPASS * chart->unit;
    wg_pen pen = {chart->ink, 0.8f * chart->unit, .closed = true};
    wg_fill_disc(job->canvas, centre, 0.74f * radius, wg_colour_fade(chart->paper, 0.75f));
    wg_stroke_circle(job->canvas, centre, 0.74f * radius, pen);
    wg_stroke_circle(job->canvas, centre, 0.66f * radius, pen);
    for (int tick = 0; tick < 4 * POINTS; tick++)
        wg_stroke_line(job->canvas, bearing(centre, (float)tick / 4, 0.66f * radius),
                       bearing(centre, (float)tick / 4, 0.74f * radius),
                       (wg_pen){chart->ink, 0.5f * chart->unit});
    for (int order = 1; order <= 4; order *= 2) {
        float length = radius * (order == 4 ? 1 : order == 2 ? 0.72f : 0.54f);
        for (int point = order % 4; point < POINTS; point += WG_MIN(2 * order, 4)) {
            wg_point kite[] = {centre, bearing(centre, (float)point - 2, 0.19f * length),
                               bearing(centre, (float)point, length),
                               bearing(centre, (float)point + 2, 0.19f * length), centre};
            wg_fill_polygon(job->canvas, kite, 4, chart->paper);
            wg_fill_polygon(job->canvas, kite + 2, 3, order == 2 ? job->accent : chart->ink);
            wg_stroke(job->canvas, kite, 4, pen);
        }
    }
    wg_draw_text(job->canvas, bearing(centre, 0, 1.07f * radius), "N",
                 &(wg_lettering){0.36f * radius, chart->ink, .align = WG_CENTRE, .bold = true});
}

/* On a map that is centred off the equator, north is not one way, so there is no compass. */
static void place_compass(wg_fittings *job)
{
    const wg_chart_drawing *chart = job->chart;
    wg_projection projection = chart->scene->view.projection;
    float radius = COMPASS * chart->unit;
    if (projection != WG_FLAT && projection != WG_GLOBE && chart->scene->centre.y != 0)
        return;
    wg_point at = {(float)chart->width - 1.7f * radius, (float)chart->height - 1.7f * radius};
    bool afloat = projection == WG_FLAT || projection == WG_EQUIRECTANGULAR;
    wg_point open = at;
    afloat = afloat &&
             find_open_water(job, (region){0.1f, 0.3f, 0.92f, 0.8f}, radius, &open) > 0.8f * radius;
    wg_rectangle box = wg_rectangle_around(at, radius, 1.4f * radius);
    if (!afloat && job->room && wg_occupancy_find_margin(job->room, &box))
        at = (wg_point){(box.left + box.right) / 2, (box.top + box.bottom) / 2};
    job->compass = afloat ? open : at;
    job->has_compass = true;
    job->afloat = afloat;
    keep_names_off(job, wg_rectangle_around(job->compass, radius, 1.4f * radius));
}

static void name_seas(wg_fittings *job)
{
    static const struct {
        const char *name;
        region within;
    } seas[] = {{"Northern Ocean", {0.3f, 0.1f, 0.8f, 0.24f}},
                {"Southern Ocean", {0.25f, 0.78f, 0.75f, 0.9f}},
                {"Western Sea", {0.05f, 0.32f, 0.28f, 0.7f}},
                {"Middle Sea", {0.42f, 0.34f, 0.58f, 0.66f}},
                {"Eastern Sea", {0.72f, 0.32f, 0.95f, 0.7f}}};
    const wg_chart_drawing *chart = job->chart;
    wg_lettering lettering = {
        19 * chart->unit, wg_palette_colour(&chart->scene->palette, "chart.sea-name"),
        .spacing = 0.32f, .align = WG_CENTRE,
        .italic = true,   .capitals = true};
    for (size_t sea = 0; sea < WG_COUNT(seas); sea++) {
        wg_point at = {0, 0};
        float half = wg_text_width(job->canvas, seas[sea].name, &lettering) / 2;
        if (find_open_water(job, seas[sea].within, half, &at) <= 1.2f * lettering.size)
            continue;
        wg_draw_text(job->canvas, (wg_point){at.x, at.y + lettering.size / 3}, seas[sea].name,
                     &lettering);
        keep_names_off(job, wg_rectangle_around(at, half, lettering.size / 2));
    }
}

/* A band of light and dark, which on a rectangular map changes every five degrees. */
static void draw_border(const wg_fittings *job)
{
    const wg_chart_drawing *chart = job->chart;
    float width = (float)chart->width, height = (float)chart->height;
    float inner = roundf(WG_CHART_BORDER * chart->unit), outer = roundf(0.6f * inner),
          step = width / 72;
    wg_stroke_rectangle(job->canvas, 0, 0, width, height, (wg_pen){chart->paper, 2 * inner});
    wg_stroke_rectangle(job->canvas, outer / 2, outer / 2, width - outer, height - outer,
                        (wg_pen){chart->ink, 1.8f * chart->unit});
    for (int side = 0; side < 2; side++) {
        float inset = side ? inner : outer;
        wg_stroke_rectangle(job->canvas, inset, inset, width - 2 * inset, height - 2 * inset,
                            (wg_pen){chart->ink, chart->unit});
        for (int at = 1; (float)at * step < WG_MAX(width, height); at += 2) {
            float from = WG_MAX((float)at * step, inner);
            float across = WG_MIN(step, width - inner - from),
                  down = WG_MIN(step, height - inner - from);
            if (across > 0)
                wg_fill_rectangle(job->canvas, from, side ? height - inner : outer, across,
                                  inner - outer, chart->ink);
            if (down > 0)
                wg_fill_rectangle(job->canvas, side ? width - inner : outer, from, inner - outer,
                                  down, chart->ink);
        }
    }
}

/* The left of whichever top corner hides less land. */
static float title_place(const wg_chart_drawing *chart, float margin, float width, float height)
{
    float right = (float)chart->width - margin - width;
    int balance = 0;
    for (int y = 0; y < (int)height; y += 2) {
        for (int x = 0; x < (int)width; x += 2) {
            balance +=
                chart->levels[wg_chart_pixel(chart, margin + (float)x, margin + (float)y)] > 0;
            balance -=
                chart->levels[wg_chart_pixel(chart, right + (float)x, margin + (float)y)] > 0;
        }
    }
    return balance > 0 ? right : margin;
}

/* Makes the water in a box count as narrow, so that no name or compass goes there. */
static void reserve(const wg_chart_drawing *chart, wg_point centre, int half_width, int half_height)
{
    for (int y = -half_height; y <= half_height; y++) {
        for (int x = -half_width; x <= half_width; x++) {
            uint32_t *offshore =
                &chart->offshore[wg_chart_pixel(chart, centre.x + (float)x, centre.y + (float)y)];
            *offshore = WG_MIN(*offshore, INSHORE + 1);
        }
    }
}

static wg_lettering title_lettering(const wg_chart_drawing *chart)
{
    return (wg_lettering){17 * chart->unit, chart->ink, .spacing = 0.1f, .align = WG_CENTRE,
                          .capitals = true};
}

static const char *title_of(const wg_scene *scene)
{
    return scene->world->space.kind == WG_CUBE && !scene->params.span.given ? "The Known World"
                                                                            : "A Survey";
}

/* Empty if places leave it no room. */
static wg_rectangle reserve_title(const wg_fittings *job)
{
    const wg_chart_drawing *chart = job->chart;
    wg_lettering large = title_lettering(chart);
    float unit = chart->unit, corner = roundf(1.9f * WG_CHART_BORDER * unit),
          height = roundf(56 * unit);
    float width =
        roundf(WG_MAX(wg_text_width(job->canvas, job->title, &large), 150 * unit) + 30 * unit);
    float left = title_place(chart, corner, width, height);
    wg_rectangle box = {left, corner, left + width, corner + height};
    if (job->title_low) {
        float right = (float)chart->width - 3.2f * COMPASS * unit,
              bottom = (float)chart->height - corner;
        box = (wg_rectangle){right - width, bottom - height, right, bottom};
    }
    if (job->room && !wg_occupancy_find_margin(job->room, &box))
        return (wg_rectangle){0};
    reserve(chart, (wg_point){box.left + width / 2, box.top + height / 2},
            (int)(width / 2 + corner), (int)(height / 2 + corner));
    keep_names_off(job, box);
    return box;
}

static void draw_title(const wg_fittings *job, wg_rectangle box)
{
    const wg_chart_drawing *chart = job->chart;
    float unit = chart->unit;
    wg_lettering large = title_lettering(chart);
    wg_lettering small = {12.5f * unit, job->accent, .align = WG_CENTRE, .italic = true};
    float left = box.left, corner = box.top, width = box.right - left, height = box.bottom - corner;
    float inset = 3.5f * unit;
    wg_fill_rectangle(job->canvas, left, corner, width, height, chart->paper);
    wg_stroke_rectangle(job->canvas, left, corner, width, height,
                        (wg_pen){chart->ink, 1.6f * unit});
    wg_stroke_rectangle(job->canvas, left + inset, corner + inset, width - 2 * inset,
                        height - 2 * inset, (wg_pen){chart->ink, 0.6f * unit});
    wg_draw_text(job->canvas, (wg_point){left + width / 2, corner + 26 * unit}, job->title, &large);
    wg_draw_text(job->canvas, (wg_point){left + width / 2, corner + 43 * unit},
                 wg_shorten_text(job->canvas, job->note, &small, width - 4 * inset), &small);
}

/* A place's name may be written on the water round it. */
static void reserve_places(const wg_chart_drawing *chart, const wg_map_layout *map)
{
    int half_width = (int)(NAME_REACH * chart->unit), half_height = half_width / 4;
    for (size_t node = 0; node < WG_MIN(map->network.node_count, MOST_NAMES); node++) {
        const wg_map_place *place = &map->places[node];
        if (place->radius > 0 && is_on_map(chart, place->at))
            reserve(chart, place->at, half_width, half_height);
    }
}

static void keep_names_off_border(const wg_fittings *job, float border)
{
    float width = (float)job->chart->width, height = (float)job->chart->height;
    const wg_rectangle sides[] = {{0, 0, width, border},
                                  {0, height - border, width, height},
                                  {0, 0, border, height},
                                  {width - border, 0, width, height}};
    for (size_t side = 0; side < WG_COUNT(sides); side++)
        keep_names_off(job, sides[side]);
}

void wg_fittings_place(wg_fittings *fittings)
{
    const wg_chart_drawing *chart = fittings->chart;
    fittings->accent = wg_palette_colour(&chart->scene->palette, "chart.accent");
    fittings->compass = (wg_point){-1e6f, -1e6f};
    keep_names_off_border(fittings, WG_CHART_BORDER * chart->unit);
    if (!fittings->title)
        return;
    fittings->title_box = reserve_title(fittings);
    place_compass(fittings);
}

void wg_fittings_draw_compass(const wg_fittings *fittings)
{
    if (fittings->afloat)
        draw_rhumb_lines(fittings);
    if (fittings->has_compass)
        draw_compass(fittings);
}

void wg_fittings_draw_frame(const wg_fittings *fittings)
{
    wg_group_open(fittings->canvas, "frame");
    draw_border(fittings);
    if (fittings->title_box.right > fittings->title_box.left)
        draw_title(fittings, fittings->title_box);
    wg_group_close(fittings->canvas);
}

bool wg_chart_decorate(wg_context *context, const wg_chart_drawing *chart, wg_canvas *canvas)
{
    const wg_scene *scene = chart->scene;
    const char *span = wg_get(scene->world, "span-km"), *seed = scene->world->seed;
    bool lettered = !scene->params.no_labels && chart->width >= WG_SMALLEST_LETTERED;
    wg_map_layout *map;
    if (scene->view.window)
        return wg_network_draw(context, scene, canvas);
    const char *note = span ? wg_format_text(context, "%s km across, seed %s", span, seed)
                            : wg_format_text(context, "charted from seed %s", seed);
    if (!note || !wg_overlay_open(context, scene, &map))
        return false;
    wg_fittings job = {chart, canvas, map ? &map->occupancy : NULL,
                       lettered ? title_of(scene) : NULL, note};
    if (lettered && map)
        reserve_places(chart, map);
    wg_fittings_place(&job);
    wg_group_open(canvas, "chart");
    wg_fittings_draw_compass(&job);
    if (lettered && scene->view.projection != WG_FLAT && !scene->params.span.given &&
        fabs(scene->centre.y) <= 30)
        name_seas(&job);
    wg_group_close(canvas);
    if (map && !wg_map_draw_links(context, map, canvas))
        return false;
    wg_fittings_draw_frame(&job);
    return !map || wg_overlay_finish(context, map, canvas, WG_CHART_BORDER * chart->unit);
}
