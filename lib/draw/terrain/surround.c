/* What lies outside a planet's outline, and the light and air that make a globe look round. */
#include "draw/terrain/surround.h"
#include "base/parallel.h"
#include "base/random.h"
#include "draw/scene/scale.h"

#define AIR_DEPTH 0.075f /* radii */
enum { ROWS_PER_TASK = 32, PIXELS_PER_STAR = 1500 };

typedef struct surround {
    const wg_view *view;
    wg_image *image;
    wg_colour backdrop, air, night, star, outline;
    float line; /* the outline's width */
} surround;

static wg_colour backdrop_at(const surround *job, int x, int y)
{
    wg_colour colour = job->backdrop;
    uint64_t bits = wg_seed_item((uint32_t)(y + job->view->top), (uint32_t)(x + job->view->left));
    if (job->view->projection == WG_GLOBE && bits % PIXELS_PER_STAR == 0) {
        float brightness = (float)wg_unit_from_bits(bits);
        wg_blend(&colour, job->star, wg_channel(25 + 230 * brightness * brightness * brightness));
    }
    return colour;
}

/* The sun is over the viewer's left shoulder. East and north are in radii. */
static void light_globe(const surround *job, wg_colour *pixel, float east, float north,
                        float radius)
{
    float ahead = sqrtf(WG_MAX(1 - radius * radius, 0));
    float sun = -0.42f * east + 0.36f * north + 0.83f * ahead, rim = 1 - ahead;
    wg_blend(pixel, job->air, wg_channel(255 * (0.04f + 0.8f * rim * rim * rim)));
    wg_blend(pixel, job->night, wg_channel(255 * wg_smoothstep(0.68f, -0.72f, sun)));
}

static void finish_globe_pixel(const surround *job, int x, int y)
{
    const wg_view *view = job->view;
    float east = (float)((x + 0.5 - view->origin_x) / view->scale);
    float north = (float)((view->origin_y - y - 0.5) / view->scale);
    float radius = sqrtf(east * east + north * north), outside = (radius - 1) * (float)view->scale;
    wg_colour *pixel = wg_pixel(job->image, x, y);
    if (outside < 1)
        light_globe(job, pixel, east, north, radius);
    if (outside > -1) {
        wg_colour space = backdrop_at(job, x, y);
        float thin = wg_saturate(1 - (radius - 1) / AIR_DEPTH), dense = thin * thin * thin * thin;
        float sunward = wg_smoothstep(-1.1f, 0.5f, (0.65f * north - 0.76f * east) / radius);
        wg_blend(&space, job->air,
                 wg_channel(255 * sunward * (0.2f * thin * thin + 0.6f * dense * dense)));
        wg_blend(pixel, space, wg_channel(255 * (outside + 0.5f)));
    }
    if (fabsf(outside) < job->line + 1)
        wg_blend(pixel, job->outline, wg_channel(255 * (job->line / 2 + 0.5f - fabsf(outside))));
}

static void finish_oval_row(const surround *job, int y)
{
    const wg_view *view = job->view;
    wg_point pole;
    wg_view_direction(view, view->axes[2], &pole);
    double half = view->origin_y - pole.y, off = fabs(y + 0.5 - view->origin_y);
    double inner = WG_MIN(off, half - 0.01);
    double reach = wg_view_row_at(view, view->origin_y + inner).reach;
    double slope = reach - wg_view_row_at(view, view->origin_y + inner - 1).reach;
    double across = 1 / sqrt(1 + slope * slope);
    for (int x = 0; x < view->width; x++) {
        float outside =
            (float)WG_MAX((fabs(x + 0.5 - view->origin_x) - reach) * across, off - half);
        if (outside < -job->line - 1)
            continue;
        wg_colour *pixel = wg_pixel(job->image, x, y);
        wg_blend(pixel, job->backdrop, wg_channel(255 * (outside + 0.5f)));
        wg_blend(pixel, job->outline, wg_channel(255 * (job->line / 2 + 0.5f - fabsf(outside))));
    }
}

static bool finish_rows(wg_context *worker, void *argument, size_t begin, size_t end)
{
    (void)worker;
    const surround *job = argument;
    const wg_view *view = job->view;
    for (int y = (int)begin; y < (int)end; y++) {
        if (y >= view->height - view->footer)
            wg_image_fill(&(wg_image){view->width, 1, wg_pixel(job->image, 0, y)}, job->backdrop);
        else if (view->projection == WG_EQUAL_AREA)
            finish_oval_row(job, y);
        else if (view->projection == WG_GLOBE)
            for (int x = 0; x < view->width; x++)
                finish_globe_pixel(job, x, y);
    }
    return true;
}

bool wg_paint_surround(wg_context *context, const wg_scene *scene, wg_image *image)
{
    const wg_palette *palette = &scene->palette;
    surround job = {&scene->view,
                    image,
                    wg_palette_colour(palette, "backdrop"),
                    wg_palette_colour(palette, "air"),
                    wg_palette_colour(palette, "night"),
                    wg_palette_colour(palette, "star"),
                    wg_palette_colour(palette, "outline"),
                    1.5f * wg_line_unit(&scene->view)};
    return wg_parallel(context, (size_t)image->height, ROWS_PER_TASK, finish_rows, &job);
}
