/* The formats of wgen-render. */
#include "draw/render.h"

#include "draw/ascii/ascii.h"
#include "draw/picture.h"
#include "draw/png/png.h"
#include "draw/raw/raw.h"
#include "draw/scene/guide.h"
#include "draw/scene/probe.h"

#include <string.h>

/* A terminal's picture is painted larger than it is shown, and averaged down. */
enum { USUAL_COLUMNS = 100, PIXELS_PER_COLUMN = 4, LEAST_PAINTED = 400 };

extern const wg_export wg_png_render, wg_ppm_render, wg_rgba_render, wg_svg_render, wg_ascii_render,
    wg_ansi_render, wg_probe_render;

static bool has_space(const wg_world *world)
{
    return world->space.kind != WG_NO_SPACE;
}

static bool settle_view(wg_context *context, void *params, bool has_input)
{
    wg_render_params *chosen = params;
    wg_picture_params *picture = &chosen->picture;
    (void)has_input;
    picture->style = (wg_style)WG_OR(chosen->style, WG_BEST_STYLE);
    if (picture->at.given && fabs(picture->at.value.y) > 90)
        return wg_fail_usage(context, "--at takes LON,LAT, and a latitude lies within -90..90");
    return !picture->span.given || picture->projection != WG_EQUAL_AREA ||
           wg_fail_usage(context, "--span shows part of a globe; leave out --projection");
}

static void warn_if_flat(const wg_context *context, const wg_picture_params *picture,
                         const wg_world *world)
{
    bool flat = world->space.kind != WG_CUBE && world->space.kind != WG_SPHERE;
    if (flat &&
        (picture->projection != WG_EQUIRECTANGULAR || picture->span.given || picture->at.given))
        wg_warn(context, "this world is flat, so --projection, --at and --span do nothing");
}

static bool open_scene(wg_context *context, const wg_world *world, const wg_picture_params *picture,
                       wg_scene *scene)
{
    warn_if_flat(context, picture, world);
    return wg_scene_open(context, world, picture, scene);
}

/* A width that is given counts characters, and lets the picture be of any height. */
static wg_screen screen_of(const wg_render_params *params)
{
    wg_screen screen = params->screen;
    if (params->picture.width.given || screen.columns == 0)
        return (wg_screen){WG_OR(params->picture.width, USUAL_COLUMNS), 0, screen.few_colours};
    return screen;
}

static wg_picture_params picture_for(const wg_export *format, const wg_render_params *params)
{
    wg_picture_params picture = params->picture;
    if (format == &wg_ansi_render) {
        int width = screen_of(params).columns * PIXELS_PER_COLUMN;
        picture.width = (wg_maybe_int){WG_CLAMP(width, LEAST_PAINTED, WG_MAX_PICTURE), true};
        picture.no_labels = true;
    }
    return picture;
}

static bool write_pixels(wg_sink *sink, const wg_export *format, const wg_render_params *params,
                         const wg_image *image)
{
    if (format == &wg_ansi_render)
        return wg_write_ansi(sink, image, screen_of(params));
    if (format == &wg_rgba_render)
        return wg_write_rgba(sink, image);
    return format == &wg_ppm_render ? wg_write_ppm(sink, image) : wg_write_image(sink, image);
}

static bool put_guide(wg_context *context, const wg_scene *scene, const wg_output *output)
{
    const char *dot = strrchr(output->name, '.');
    int stem = (int)(dot ? (size_t)(dot - output->name) : strlen(output->name));
    const char *name = wg_format_text(context, "%.*s.json", stem, output->name);
    wg_sink text = wg_sink_to_memory(context);
    return name && wg_guide_write(&text, scene) &&
           output->beside.put(context, output->beside.user, name, text.bytes, text.size);
}

static bool write_picture(wg_sink *sink, const wg_world *world, const void *chosen,
                          const wg_output *output)
{
    const wg_render_params *params = chosen;
    const wg_export *format = output->format;
    wg_context *context = sink->context;
    wg_picture_params picture = picture_for(format, params);
    const wg_space *space = &world->space;
    /* A terminal shrinks a tall grid to its own height anyway. */
    if (format == &wg_ansi_render && screen_of(params).rows > 0 && space->kind == WG_GRID &&
        space->rows > space->columns)
        picture.width.value = WG_MAX(picture.width.value * space->columns / space->rows, 1);
    const char *dot = output->name ? strrchr(output->name, '.') : NULL;
    if (params->guide && (!output->name || (dot && wg_same_word(dot, ".json"))))
        return wg_fail_usage(context,
                             "--guide is named after the picture, so give --output NAME.%s",
                             format->extensions[0]);
    wg_scene scene;
    wg_image image;
    wg_guide guide;
    if (!open_scene(context, world, &picture, &scene))
        return false;
    wg_guide_open(context, &guide);
    scene.guide = params->guide ? &guide : NULL;
    bool written = format == &wg_svg_render ? wg_scene_write_svg(sink, &scene)
                                            : wg_scene_paint(context, &scene, &image) &&
                                                  write_pixels(sink, format, params, &image);
    written = written && (!params->guide || put_guide(context, &scene, output));
    wg_guide_close(&guide);
    return written;
}

static bool write_probe(wg_sink *sink, const wg_world *world, const void *params,
                        const wg_output *output)
{
    const wg_render_params *chosen = params;
    wg_scene scene;
    (void)output;
    return open_scene(sink->context, world, &chosen->picture, &scene) &&
           wg_write_probe(sink, &scene, chosen->pixel, chosen->position);
}

static bool write_ascii(wg_sink *sink, const wg_world *world, const void *params,
                        const wg_output *output)
{
    const wg_picture_params *picture = &((const wg_render_params *)params)->picture;
    warn_if_flat(sink->context, picture, world);
    bool written = wg_write_ascii(sink, world, picture);
    wg_put_text(sink, output->more ? "\n" : "");
    return written;
}

bool wg_sheet_params(wg_context *context, const wg_export *format, const wg_render_params *params,
                     wg_picture_params *picture)
{
    *picture = picture_for(format, params);
    if (params->guide || picture->window.given)
        return wg_fail_usage(context, "a sheet takes neither --guide nor --window");
    return (format != &wg_ascii_render && format != &wg_probe_render) ||
           wg_fail_usage(context, "a sheet cannot be %s; leave out --sheet, or give -o FILE.png",
                         strchr(format->definition.name, ' ') + 1);
}

bool wg_write_sheet(wg_sink *sink, const wg_export *format, const wg_render_params *params,
                    const wg_contact_sheet *sheet)
{
    wg_context *context = sink->context;
    wg_size size = wg_contact_size(sheet);
    wg_image image;
    bool svg = format == &wg_svg_render;
    if (!svg && !wg_image_new(context, size.width, size.height, &image))
        return false;
    wg_canvas canvas =
        svg ? wg_canvas_svg(sink, size.width, size.height) : wg_canvas_on(context, &image);
    bool drawn = wg_contact_draw(context, sheet, &canvas);
    return wg_canvas_close(&canvas) && drawn && (svg || write_pixels(sink, format, params, &image));
}

static const wg_option pixel_options[] = {
    WG_WIDTH_OPTION("PIXELS", "the height follows; by default what suits the world"),
    WG_VIEW_OPTIONS,
    WG_WINDOW_OPTIONS,
    WG_PAINT_OPTIONS,
    WG_GUIDE_OPTION,
    {0}};
static const wg_option probe_options[] = {WG_WIDTH_OPTION("PIXELS", "of the picture that is meant"),
                                          WG_VIEW_OPTIONS,
                                          WG_WINDOW_OPTIONS,
                                          WG_PAINT_OPTIONS,
                                          WG_PROBE_OPTIONS,
                                          {0}};
static const wg_option ansi_options[] = {
    WG_WIDTH_OPTION("CHARACTERS", "by default 100"), WG_VIEW_OPTIONS, WG_PAINT_OPTIONS, {0}};
static const wg_option ascii_options[] = {
    WG_WIDTH_OPTION("CHARACTERS", "by default 100, or one for each tile of a level"),
    WG_VIEW_OPTIONS,
    {0}};

#define FORMAT(word, extension, summary, options)                                                  \
    .definition = {"render " word,                                                                 \
                   summary,                                                                        \
                   "wgen-tiles -s 7 | wgen-render -o level." extension,                            \
                   options,                                                                        \
                   sizeof(wg_render_params),                                                       \
                   settle_view},                                                                   \
    .extensions = WG_WORDS(extension), .suits = has_space, .needs = "a world with a space"

const wg_export wg_png_render = {FORMAT("png", "png", "a picture", pixel_options), .binary = true,
                                 .write = write_picture};
const wg_export wg_ppm_render = {FORMAT("ppm", "ppm", "a picture for Netpbm", pixel_options),
                                 .binary = true, .write = write_picture};
const wg_export wg_rgba_render = {
    FORMAT("rgba", "rgba", "pixels for a texture or a canvas, after a header of 16 bytes",
           pixel_options),
    .binary = true, .write = write_picture};
const wg_export wg_svg_render = {
    FORMAT("svg", "svg", "a picture whose lettering and signs can be edited", pixel_options),
    .write = write_picture};
const wg_export wg_ascii_render = {FORMAT("ascii", "txt", "a picture in plain text", ascii_options),
                                   .several = true, .write = write_ascii};
const wg_export wg_ansi_render = {
    FORMAT("ansi", "ans", "a picture in a terminal's colours", ansi_options), .several = true,
    .write = write_picture};
const wg_export wg_probe_render = {
    FORMAT("probe", "probe", "what lies at one pixel of the picture, as JSON", probe_options),
    .several = true, .write = write_probe};
