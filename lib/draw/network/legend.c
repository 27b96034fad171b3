/* The legend lists only what the picture has. It is laid out twice: to measure, then to draw. */
#include "draw/network/legend.h"

#include "draw/network/signs.h"
#include "draw/scene/guide.h"

/* Pixels, at a zoom of 1. */
#define LETTER_SIZE 15.0f
#define SIGN_RADIUS 11.0f
#define SAMPLE_WIDTH 32.0f
#define GAP 22.0f
#define ROW_HEIGHT 34.0f
#define INSET 14.0f
#define LEAST_LETTER 7.0f /* a legend that would be smaller is left out */

#define OVERLAY_SHARE 0.82f /* of its size, over another picture */
#define WIDEST 0.92f        /* of the picture */
#define SHRINKING 0.85f     /* at each try for a free spot */

enum { MOST_ENVS = 12 };

typedef struct scribe {
    const wg_map_layout *map;
    wg_canvas *canvas;
    float zoom;
    bool drawing;
    wg_point at; /* the middle of the next sample's left side */
} scribe;

static wg_point sample_centre(const scribe *pen)
{
    return (wg_point){pen->at.x + pen->zoom * SAMPLE_WIDTH / 2, pen->at.y};
}

static void caption(scribe *pen, const char *text)
{
    wg_lettering style = {.size = LETTER_SIZE * pen->zoom, .colour = pen->map->ink};
    pen->at.x += (SAMPLE_WIDTH + GAP / 4) * pen->zoom;
    if (pen->drawing)
        wg_draw_text(pen->canvas, (wg_point){pen->at.x, pen->at.y + WG_CAP_HEIGHT / 2 * style.size},
                     text, &style);
    pen->at.x += wg_text_width(pen->canvas, text, &style) + GAP * pen->zoom;
}

static const struct {
    wg_sign sign;
    const char *caption;
} signs[] = {{WG_SIGN_START, "Start"}, {WG_SIGN_PLACE, "Place"}, {WG_SIGN_PORT, "Port"},
             {WG_SIGN_LAIR, "Lair"},   {WG_SIGN_BOSS, "Boss"},   {WG_SIGN_LOCK, "Lock"},
             {WG_SIGN_KEY, "Key"}};
static const char *const styles[WG_LINK_STYLES] = {"Sea lane", "Road", "Lair trail", "Gate"};

static void draw_sign(const scribe *pen, wg_sign sign)
{
    wg_map_place place = {sample_centre(pen), SIGN_RADIUS * pen->zoom, sign};
    if (sign == WG_SIGN_KEY)
        place.at = (wg_point){place.at.x - place.radius / 2, place.at.y - place.radius / 3};
    if (sign == WG_SIGN_PLACE)
        place.radius = WG_MIN(place.radius, WG_MAX(pen->map->unit, 4 * pen->zoom));
    wg_map_draw_sign(pen->map, pen->canvas, place, 0);
}

static void draw_link(const scribe *pen, wg_link_style style)
{
    wg_pen pens[2];
    wg_map_pens(pen->map, style, 13 * pen->zoom, pens);
    wg_point end = {pen->at.x + SAMPLE_WIDTH * pen->zoom, pen->at.y};
    for (int coat = 0; coat < 2; coat++)
        wg_stroke_line(pen->canvas, pen->at, end, pens[coat]);
    if (style == WG_AS_GATE && pen->map->has_sign[WG_SIGN_GATE])
        draw_sign(pen, WG_SIGN_GATE);
}

static void list_signs(scribe *pen)
{
    for (size_t index = 0; index < WG_COUNT(signs); index++) {
        if (!pen->map->has_sign[signs[index].sign])
            continue;
        if (pen->drawing)
            draw_sign(pen, signs[index].sign);
        caption(pen, signs[index].caption);
    }
    for (int style = 0; style < WG_LINK_STYLES; style++) {
        if (!pen->map->has_style[style])
            continue;
        if (pen->drawing)
            draw_link(pen, (wg_link_style)style);
        caption(pen, styles[style]);
    }
}

static void add_to_guide(const wg_map_layout *map)
{
    wg_canvas sample;
    const scribe pen = {
        map, &sample, WG_SAMPLE_SIDE / (SAMPLE_WIDTH + 2), true, {1, WG_SAMPLE_CENTRE.y}};
    for (size_t index = 0; index < WG_COUNT(signs); index++) {
        if (!map->has_sign[signs[index].sign])
            continue;
        sample = wg_guide_sample(map->scene);
        draw_sign(&pen, signs[index].sign);
        wg_guide_caption(map->scene, &sample, signs[index].caption);
    }
    for (int style = 0; style < WG_LINK_STYLES; style++) {
        if (!map->has_style[style])
            continue;
        sample = wg_guide_sample(map->scene);
        draw_link(&pen, (wg_link_style)style);
        wg_guide_caption(map->scene, &sample, styles[style]);
    }
}

static void list_environments(scribe *pen)
{
    const wg_map_layout *map = pen->map;
    for (size_t index = 0; index < map->envs.count; index++) {
        const wg_map_env *env = &map->envs.items[index];
        float width = 0.8f * SAMPLE_WIDTH * pen->zoom, height = width / 1.6f;
        float left = pen->at.x + width / 4, top = pen->at.y - height / 2;
        if (pen->drawing) {
            wg_fill_rectangle(pen->canvas, left, top, width, height, env->colour);
            wg_stroke_rectangle(pen->canvas, left, top, width, height,
                                (wg_pen){.colour = map->ink, .width = pen->zoom});
        }
        caption(pen, *env->name ? env->name : "no environment");
    }
}

static float row_width(scribe pen, void (*list)(scribe *))
{
    pen.at.x = 0;
    pen.drawing = false;
    list(&pen);
    return pen.at.x - GAP * pen.zoom;
}

static bool lists_environments(const wg_map_layout *map, wg_canvas *canvas)
{
    return map->envs.count >= 2 && map->envs.count <= MOST_ENVS &&
           row_width((scribe){map, canvas, map->zoom}, list_environments) <
               1.2f * (float)canvas->width;
}

wg_legend wg_legend_place(wg_map_layout *map, wg_canvas *canvas, float border)
{
    bool flat = map->scene->world->space.kind == WG_PLANE;
    if (map->scene->view.window)
        return (wg_legend){0};
    bool envs = flat && lists_environments(map, canvas);
    scribe pen = {map, canvas, map->zoom};
    float width = row_width(pen, list_signs) + 2 * GAP * pen.zoom;
    if (envs)
        width = WG_MAX(width, row_width(pen, list_environments) + 2 * GAP * pen.zoom);
    float fit =
        WG_MIN(flat ? 1 : OVERLAY_SHARE, WIDEST * ((float)canvas->width - 2 * border) / width);
    while (LETTER_SIZE * map->zoom * fit >= LEAST_LETTER && map->network.node_count > 0) {
        float zoom = map->zoom * fit, height = (ROW_HEIGHT * (envs ? 2 : 1) + INSET / 2) * zoom;
        wg_point centre = {flat ? (float)canvas->width / 2
                                : INSET * zoom + width * fit / 2 + border,
                           (float)canvas->height - INSET * zoom - height / 2 - border};
        wg_rectangle box = wg_rectangle_around(centre, width * fit / 2, height / 2);
        if (flat || wg_occupancy_find_margin(&map->occupancy, &box)) {
            wg_occupancy_take(&map->occupancy, box, WG_BY_SIGN);
            return (wg_legend){box, zoom, envs};
        }
        fit *= SHRINKING;
    }
    return (wg_legend){0};
}

void wg_legend_draw(const wg_map_layout *map, wg_canvas *canvas, const wg_legend *legend)
{
    scribe pen = {map, canvas, legend->zoom, true};
    wg_rectangle box = legend->box;
    float width = box.right - box.left, height = box.bottom - box.top, rule = 3.5f * pen.zoom;
    if (map->scene->guide)
        add_to_guide(map);
    if (width <= 0)
        return;
    wg_group_open(canvas, "legend");
    wg_fill_rectangle(canvas, box.left, box.top, width, height, map->paper);
    wg_stroke_rectangle(canvas, box.left, box.top, width, height,
                        (wg_pen){.colour = map->ink, .width = 1.8f * pen.zoom});
    wg_stroke_rectangle(canvas, box.left + rule, box.top + rule, width - 2 * rule,
                        height - 2 * rule, (wg_pen){.colour = map->ink, .width = 0.6f * pen.zoom});
    void (*const rows[2])(scribe *) = {list_signs, list_environments};
    for (int row = 0; row <= legend->envs; row++) {
        float down = (INSET / 4 + ROW_HEIGHT * (0.55f + 0.9f * (float)row)) * pen.zoom;
        pen.at = (wg_point){box.left + (width - row_width(pen, rows[row])) / 2, box.top + down};
        rows[row](&pen);
    }
    wg_group_close(canvas);
}
