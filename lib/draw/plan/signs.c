#include "draw/plan/signs.h"

#include "draw/network/badge.h"
#include "draw/scene/guide.h"

#include <string.h>

#define LEAST_NUMBERED 5.0f /* pixels of radius */

bool wg_plan_signs_open(wg_context *context, const wg_scene *scene, wg_plan_signs *signs)
{
    const wg_palette *palette = &scene->palette;
    *signs = (wg_plan_signs){scene, .ink = wg_palette_colour(palette, "network.ink"),
                             .lock_colours = wg_palette_ramp(palette, "network.lock")};
    return wg_emblems_add(context, palette, "plan", &signs->emblems) &&
           wg_emblems_add(context, palette, "overworld", &signs->emblems);
}

/* Notes that the sign is used, and gives its colour. */
static wg_colour use(wg_plan_signs *signs, wg_canvas *canvas, wg_plan_sign sign)
{
    size_t at = 0;
    while (at < signs->used.count && strcmp(signs->used.items[at].emblem, sign.emblem) != 0)
        at++;
    if (at == signs->used.count)
        (void)WG_PUSH(canvas->context, signs->used, sign);
    char name[2 * WG_NAME_SIZE];
    wg_print(name, sizeof name, "plan.%.100s", sign.emblem);
    return wg_palette_or(&signs->scene->palette, name, wg_lock_colour(signs->lock_colours, 1));
}

wg_rectangle wg_plan_sign_draw(wg_plan_signs *signs, wg_canvas *canvas, wg_plan_sign sign,
                               wg_point at, float radius, uint32_t number)
{
    const wg_emblem *emblem = wg_emblem_find(&signs->emblems, sign.emblem);
    wg_colour own = use(signs, canvas, sign);
    wg_emblem_draw(canvas, emblem, at, radius,
                   number ? wg_lock_colour(signs->lock_colours, number) : own);
    if (number && radius >= LEAST_NUMBERED && !signs->scene->params.no_labels)
        wg_draw_lock_number(canvas, at, radius, number, signs->ink);
    return wg_emblem_box(emblem, at, radius);
}

wg_rectangle wg_plan_arrow_draw(wg_plan_signs *signs, wg_canvas *canvas, wg_point at,
                                wg_point heading, float radius)
{
    static const wg_point outline[] = {{1.1f, 0},    {0.05f, 0.9f},   {0.05f, 0.36f}, {-1, 0.36f},
                                       {-1, -0.36f}, {0.05f, -0.36f}, {0.05f, -0.9f}};
    wg_point points[WG_COUNT(outline)];
    for (size_t index = 0; index < WG_COUNT(outline); index++) {
        wg_point own = outline[index];
        points[index] = (wg_point){at.x + radius * (own.x * heading.x - own.y * heading.y),
                                   at.y + radius * (own.x * heading.y + own.y * heading.x)};
    }
    wg_fill_polygon(canvas, points, WG_COUNT(points), use(signs, canvas, WG_ONE_WAY));
    wg_stroke(canvas, points, WG_COUNT(points), (wg_pen){signs->ink, radius / 9, .closed = true});
    return wg_rectangle_around(at, radius, radius);
}

void wg_plan_sample_draw(wg_plan_signs *signs, wg_canvas *canvas, wg_plan_sign sign, wg_point at,
                         float radius)
{
    const wg_emblem *emblem = wg_emblem_find(&signs->emblems, sign.emblem);
    if (!emblem) {
        wg_plan_arrow_draw(signs, canvas, at, (wg_point){1, 0}, radius);
        return;
    }
    wg_rectangle box = emblem->extent;
    radius *= 2.2f / WG_MAX(WG_MAX(box.right - box.left, box.bottom - box.top), 2.2f);
    at.x -= radius * (box.left + box.right) / 2;
    at.y -= radius * (box.top + box.bottom) / 2;
    wg_plan_sign_draw(signs, canvas, sign, at, radius, 0);
}

void wg_plan_signs_explain(wg_plan_signs *signs)
{
    for (size_t index = 0; signs->scene->guide && index < signs->used.count; index++) {
        wg_canvas sample = wg_guide_sample(signs->scene);
        wg_plan_sample_draw(signs, &sample, signs->used.items[index], WG_SAMPLE_CENTRE,
                            0.4f * WG_SAMPLE_SIDE);
        wg_guide_caption(signs->scene, &sample, signs->used.items[index].caption);
    }
}
