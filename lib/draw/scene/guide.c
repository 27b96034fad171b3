#include "draw/scene/guide.h"

void wg_guide_open(const wg_context *context, wg_guide *guide)
{
    guide->memory = wg_context_child(context);
    guide->spots = wg_sink_to_memory(&guide->memory);
    guide->legend = wg_sink_to_memory(&guide->memory);
    guide->sample = wg_sink_to_memory(&guide->memory);
}

void wg_guide_close(wg_guide *guide)
{
    wg_context_close(&guide->memory);
}

void wg_guide_spot(const wg_scene *scene, const char *table, size_t row, const char *as,
                   wg_rectangle box)
{
    if (!scene->guide || !wg_view_meets(&scene->view, box))
        return;
    wg_sink *spots = &scene->guide->spots;
    wg_put_format(spots, "%s\n{\"table\":\"%s\",\"row\":%zu,\"as\":\"%s\",\"box\":[%d,%d,%d,%d]}",
                  spots->size ? "," : "", table, row, as, (int)floorf(box.left),
                  (int)floorf(box.top), (int)ceilf(box.right), (int)ceilf(box.bottom));
}

wg_canvas wg_guide_sample(const wg_scene *scene)
{
    scene->guide->sample.size = 0;
    return wg_canvas_svg(&scene->guide->sample, WG_SAMPLE_SIDE, WG_SAMPLE_SIDE);
}

void wg_guide_caption(const wg_scene *scene, wg_canvas *sample, const char *caption)
{
    wg_sink *legend = &scene->guide->legend;
    const char *drawing = wg_canvas_close(sample) ? wg_sink_text(&scene->guide->sample) : NULL;
    if (!drawing)
        return;
    wg_put_format(legend, "%s\n{\"caption\":", legend->size ? "," : "");
    wg_put_json(legend, caption);
    wg_put_text(legend, ",\"svg\":");
    wg_put_json(legend, drawing);
    wg_put_char(legend, '}');
}

void wg_guide_colour(const wg_scene *scene, wg_colour colour, const char *caption)
{
    if (!scene->guide)
        return;
    wg_canvas sample = wg_guide_sample(scene);
    wg_fill_rectangle(&sample, 0, 0, WG_SAMPLE_SIDE, WG_SAMPLE_SIDE, colour);
    wg_guide_caption(scene, &sample, caption);
}

bool wg_guide_write(wg_sink *sink, const wg_scene *scene)
{
    wg_guide *guide = scene->guide;
    const wg_view *view = &scene->view;
    const char *spots = wg_sink_text(&guide->spots), *legend = wg_sink_text(&guide->legend);
    if (!spots || !legend)
        return wg_pass_error(sink->context, &guide->memory);
    wg_put_format(sink, "{\"size\":[%d,%d],\"corner\":[%d,%d],\"whole\":[%d,%d],\n\"spots\":[",
                  view->width, view->height, view->left, view->top, view->whole.width,
                  view->whole.height);
    wg_put_text(sink, spots);
    wg_put_text(sink, "],\n\"legend\":[");
    wg_put_text(sink, legend);
    wg_put_text(sink, "]}\n");
    return wg_sink_flush(sink);
}
