/* The key to the signs that the map has. */
#include "draw/political/drawing.h"

#include "draw/scene/guide.h"

static wg_lettering key_lettering(const wg_political_drawing *drawing)
{
    return (wg_lettering){12.5f * drawing->chart.unit, drawing->chart.ink};
}

static float entry_width(const wg_political_drawing *drawing, const wg_town_rank *rank)
{
    wg_lettering style = key_lettering(drawing);
    return drawing->map->has_sign[rank->sign]
               ? wg_text_width(drawing->canvas, rank->caption, &style) + 3.1f * style.size
               : 0;
}

void wg_place_key(wg_political_drawing *drawing)
{
    float size = key_lettering(drawing).size, width = 0;
    float margin = 1.9f * WG_CHART_BORDER * drawing->chart.unit;
    for (size_t index = 0; index < WG_TOWN_RANKS; index++)
        width += entry_width(drawing, &wg_town_ranks[index]);
    float bottom = (float)drawing->chart.height - margin;
    wg_rectangle box = {margin, bottom - 2.3f * size, margin + width + 0.6f * size, bottom};
    if (width == 0 || !wg_occupancy_find_margin(&drawing->map->occupancy, &box))
        return;
    drawing->legend = box;
    wg_occupancy_take(&drawing->map->occupancy, box, WG_BY_SIGN);
}

static void draw_sign(const wg_political_drawing *drawing, wg_canvas *canvas,
                      const wg_town_rank *rank, wg_point at, float radius)
{
    wg_emblem_draw(canvas, drawing->map->emblem[rank->sign], at, radius * rank->radius,
                   wg_political_colour(drawing, "chart.accent"));
}

static void add_to_guide(const wg_political_drawing *drawing)
{
    for (const wg_town_rank *rank = wg_town_ranks; rank < wg_town_ranks + WG_TOWN_RANKS; rank++) {
        if (!drawing->map->has_sign[rank->sign])
            continue;
        wg_canvas sample = wg_guide_sample(drawing->scene);
        draw_sign(drawing, &sample, rank, WG_SAMPLE_CENTRE, 0.28f * WG_SAMPLE_SIDE);
        wg_guide_caption(drawing->scene, &sample, rank->caption);
    }
}

void wg_draw_key(const wg_political_drawing *drawing)
{
    wg_canvas *canvas = drawing->canvas;
    wg_lettering style = key_lettering(drawing);
    wg_rectangle box = drawing->legend;
    wg_point at = {box.left + 1.5f * style.size, (box.top + box.bottom) / 2};
    if (drawing->scene->guide)
        add_to_guide(drawing);
    if (box.right <= box.left)
        return;
    wg_group_open(canvas, "legend");
    wg_fill_rectangle(canvas, box.left, box.top, box.right - box.left, box.bottom - box.top,
                      drawing->chart.paper);
    wg_stroke_rectangle(canvas, box.left, box.top, box.right - box.left, box.bottom - box.top,
                        (wg_pen){drawing->chart.ink, drawing->chart.unit});
    for (const wg_town_rank *rank = wg_town_ranks; rank < wg_town_ranks + WG_TOWN_RANKS; rank++) {
        if (!drawing->map->has_sign[rank->sign])
            continue;
        draw_sign(drawing, canvas, rank, at, (drawing->pictorial ? 0.5f : 0.4f) * style.size);
        wg_draw_text(canvas, (wg_point){at.x + 1.15f * style.size, at.y + 0.35f * style.size},
                     rank->caption, &style);
        at.x += entry_width(drawing, rank);
    }
    wg_group_close(canvas);
}
