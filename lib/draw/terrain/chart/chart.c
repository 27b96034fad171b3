/* The chart's water-lining and paper. The lines that echo a coast are level lines of the distance
 * to land, which is blurred a little because it is measured between whole pixels. */
#include "draw/terrain/chart/chart.h"

#include "base/parallel.h"
#include "draw/scene/scale.h"
#include "draw/terrain/ground/rivers.h"
#include "space/grid.h"

enum { ROWS_PER_TASK = 32, RIPPLES = 4 };
#define LEAST_ISLAND 40.0f /* square line widths */
#define WASH_REACH 26.0f   /* line widths from the coast */

typedef struct inking {
    const wg_chart_drawing *chart;
    wg_image *image;
    wg_colour ripple, wash;
} inking;

static float smooth_distance(const wg_chart_drawing *chart, int x, int y)
{
    float sum = 0;
    for (int down = -1; down <= 1; down++)
        for (int right = -1; right <= 1; right++)
            sum += sqrtf(
                (float)
                    chart->offshore[wg_chart_pixel(chart, (float)(x + right), (float)(y + down))]);
    return sum / 9;
}

static void line_pixel(const inking *job, wg_colour *pixel, float distance)
{
    static const float ripples[RIPPLES] = {3.6f, 7.4f, 12.2f, 18.5f}; /* line widths out */
    float unit = job->chart->unit, near = wg_saturate(1 - distance / (WASH_REACH * unit));
    wg_blend(pixel, job->wash, wg_channel(255 * near * near * wg_saturate(distance - 1)));
    for (int ripple = 0; ripple < RIPPLES; ripple++) {
        float cover = wg_saturate(0.5f + 0.35f * unit - fabsf(distance - ripples[ripple] * unit));
        if (cover > 0)
            wg_blend(pixel, job->ripple,
                     wg_channel(255 * cover * (1 - (float)ripple / (RIPPLES + 0.5f))));
    }
}

static bool line_rows(wg_context *worker, void *argument, size_t begin, size_t end)
{
    (void)worker;
    const inking *job = argument;
    const wg_chart_drawing *chart = job->chart;
    float reach = WASH_REACH * chart->unit;
    for (int y = (int)begin; y < (int)end; y++) {
        const uint32_t *offshore = chart->offshore + (size_t)y * (size_t)chart->width;
        const float *levels = chart->levels + (size_t)y * (size_t)chart->width;
        for (int x = 0; x < chart->width; x++)
            if ((float)offshore[x] < reach * reach && levels[x] <= 0)
                line_pixel(job, wg_pixel(job->image, x, y), smooth_distance(chart, x, y));
    }
    return true;
}

/* Rings round every rock would clutter the sea. */
static bool sink_islets(wg_context *context, const wg_chart_drawing *chart, uint8_t *land)
{
    uint32_t *island = chart->offshore, count;
    if (!wg_grid_components(context, (wg_mask){chart->width, chart->height, land}, island, &count))
        return false;
    uint32_t *area = WG_NEW(context, uint32_t, (size_t)count + 1);
    size_t pixels = (size_t)chart->width * (size_t)chart->height;
    for (size_t at = 0; area && at < pixels; at++)
        if (land[at])
            area[island[at]]++;
    for (size_t at = 0; area && at < pixels; at++)
        land[at] = (float)area[island[at]] > LEAST_ISLAND * chart->unit * chart->unit;
    return area != NULL;
}

static bool measure_offshore(wg_context *context, wg_chart_drawing *chart)
{
    const wg_view *view = &chart->scene->view;
    uint8_t *land = WG_NEW(context, uint8_t, (size_t)chart->width * (size_t)chart->height);
    for (int y = 0; land && y < chart->height; y++) {
        double reach = view->projection == WG_FLAT ? INFINITY : wg_view_row_at(view, y + 0.5).reach;
        size_t first = (size_t)y * (size_t)chart->width;
        for (int x = 0; x < chart->width; x++) {
            if (fabs(x + 0.5 - view->origin_x) > reach)
                chart->levels[first + x] = -1;
            land[first + x] = chart->levels[first + x] > 0;
        }
    }
    bool measured = land && sink_islets(context, chart, land) &&
                    wg_distance_field(context, (wg_mask){chart->width, chart->height, land},
                                      WG_NO_LIMIT, chart->offshore);
    wg_release(context, land);
    return measured;
}

/* The rivers have an image of their own, so that the symbols can keep off them. */
static bool trace_rivers(wg_context *context, wg_chart_drawing *chart)
{
    if (!wg_image_new(context, chart->width, chart->height, &chart->rivers))
        return false;
    wg_image_fill(&chart->rivers,
                  wg_colour_fade(wg_palette_colour(&chart->scene->palette, "river"), 0));
    wg_canvas canvas = wg_canvas_on(context, &chart->rivers);
    bool drawn = wg_draw_rivers(context, chart->scene, NULL, &canvas);
    return wg_canvas_close(&canvas) && drawn;
}

bool wg_chart_drawing_open(wg_context *context, const wg_scene *scene, const wg_ground *ground,
                           wg_chart_drawing *chart)
{
    const wg_view *view = &scene->view;
    if (view->width > WG_MAX_GRID || view->height > WG_MAX_GRID)
        return wg_fail_limit(context, "a chart is at most %d pixels a side; give a smaller %s",
                             WG_MAX_GRID, view->window ? "--window" : "--width");
    size_t pixels = (size_t)view->width * (size_t)view->height;
    *chart = (wg_chart_drawing){scene,
                                ground,
                                ground ? ground->mottle.seed
                                       : (uint32_t)wg_world_seed(scene->world, "picture"),
                                view->width,
                                view->height,
                                wg_line_unit(view),
                                .ink = wg_palette_colour(&scene->palette, "chart.ink"),
                                .paper = wg_palette_colour(&scene->palette, "backdrop")};
    chart->levels = WG_NEW(context, float, pixels);
    chart->offshore = WG_NEW(context, uint32_t, pixels);
    return chart->levels && chart->offshore;
}

bool wg_chart_line_coasts(wg_context *context, wg_chart_drawing *chart, wg_image *image)
{
    const wg_palette *palette = &chart->scene->palette;
    inking job = {chart, image, wg_palette_colour(palette, "chart.ripple"),
                  wg_palette_colour(palette, "chart.wash")};
    return measure_offshore(context, chart) &&
           wg_parallel(context, (size_t)chart->height, ROWS_PER_TASK, line_rows, &job);
}

bool wg_chart_paint(wg_context *context, const wg_scene *scene, const wg_ground *ground,
                    wg_canvas *canvas, wg_chart_drawing *chart)
{
    if (!wg_chart_drawing_open(context, scene, ground, chart) ||
        !wg_ground_paint(context, scene, ground, canvas->image, chart->levels) ||
        !wg_chart_line_coasts(context, chart, canvas->image) || !trace_rivers(context, chart))
        return false;
    wg_draw_image(canvas, &chart->rivers, 0, 0);
    return true;
}

typedef struct ageing {
    const wg_view *view;
    wg_image *image;
    wg_fractal blotches;
    wg_colour stain;
} ageing;

static bool age_rows(wg_context *worker, void *argument, size_t begin, size_t end)
{
    const ageing *job = argument;
    size_t width = (size_t)job->image->width;
    float *work = WG_NEW(worker, float, 4 * width);
    if (!work)
        return false;
    float *blotch = work + 3 * width;
    const wg_view *view = job->view;
    float margin = 0.11f * (float)WG_MIN(view->whole.width, view->whole.height);
    for (size_t row = begin; row < end; row++) {
        wg_fractal_row(worker, &job->blotches, (int)row, (int)width, work, blotch);
        int y = (int)row + view->top;
        float high = wg_saturate((float)WG_MIN(y, view->whole.height - y) / margin);
        wg_colour *pixels = wg_pixel(job->image, 0, (int)row);
        for (size_t at = 0; at < width; at++) {
            int x = (int)at + view->left;
            float edge = 1 - high * wg_saturate((float)WG_MIN(x, view->whole.width - x) / margin);
            wg_blend(&pixels[at], job->stain,
                     wg_channel(255 * (0.12f + 0.2f * blotch[at] +
                                       edge * edge * (0.5f + 0.4f * blotch[at]))));
        }
    }
    return true;
}

bool wg_chart_age(wg_context *context, const wg_chart_drawing *chart, wg_image *image)
{
    ageing job = {&chart->scene->view,
                  image,
                  {chart->seed, 7, 1 / (260 * chart->unit), 0.74f},
                  wg_palette_colour(&chart->scene->palette, "chart.stain")};
    return wg_parallel(context, (size_t)image->height, ROWS_PER_TASK, age_rows, &job);
}
