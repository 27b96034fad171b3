#include "cli/cli.h"
#include "draw/ansi/ansi.h"
#include "draw/ascii/ascii.h"
#include "draw/contact/contact.h"
#include "draw/png/png.h"
#include "draw/raw/raw.h"

#include <stdlib.h>
#include <sys/ioctl.h>
#include <unistd.h>

typedef enum format { ANY_FORMAT = -1, PNG, PPM, SVG, ASCII, ANSI } format;
static const char *const format_names[] = {"png", "ppm", "svg", "ascii", "ansi", NULL};
static const char *const extensions[] = {"png", "ppm", "svg", "txt", "ans", NULL};

enum { USUAL_COLUMNS = 100, PIXELS_PER_COLUMN = 4 };

typedef struct render_params {
    wg_picture_params picture;
    format format;
    bool sheet;
    int columns;
    wg_screen terminal;
} render_params;

#define OPTION(name, kind, field) WG_OPTION(name, kind, render_params, field)

static const wg_option options[] = {
    {OPTION("format", CHOICE, format), NULL,
     "by default that of -o's extension, ansi on a terminal, and otherwise png",
     .choices = format_names},
    {OPTION("width", INT, picture.width), "N",
     "in pixels, or characters for ascii and ansi; by default what suits the world", 1,
     WG_MAX_PICTURE},
    {OPTION("layer", TEXT, picture.layer), "NAME", "show this layer, with a key"},
    {OPTION("style", CHOICE, picture.style), NULL,
     "the look of a planet or a crop; by default natural if it has a climate, else relief",
     .choices = wg_style_names},
    {OPTION("projection", CHOICE, picture.projection), NULL, "how a planet is laid flat",
     .choices = wg_projection_names},
    {OPTION("at", PAIR, picture.at), "LON,LAT",
     "the centre of a planet's picture; by default 0,0, or a globe's side with most land", -360,
     360},
    {OPTION("span", NUMBER, picture.span), "KM", "a close-up of the globe, this wide", 0.1,
     1000000},
    {OPTION("graticule", FLAG, picture.graticule), NULL, "draw meridians and parallels"},
    {OPTION("joints", FLAG, picture.joints), NULL, "show a level's joints and boxes"},
    {OPTION("no-labels", FLAG, picture.no_labels), NULL, "leave out names, legend and key"},
    {OPTION("bare", FLAG, picture.bare), NULL, "draw the ground alone, with no places or marks"},
    {OPTION("palette", FILE, picture.palette), "FILE", "colours to lay over the usual ones",
     .folder = "palettes"},
    {OPTION("looks", FILE, picture.looks), "FILE", "textures and sprites to lay over a level's own",
     .folder = "looks"},
    {OPTION("sheet", FLAG, sheet), NULL, "put all the worlds in one labelled picture"},
    {OPTION("columns", INT, columns), "N", "worlds in each row of a sheet", 1, 256},
    {0}};

static void set_defaults(void *params)
{
    *(render_params *)params = (render_params){wg_picture_defaults(), ANY_FORMAT, .columns = 4};
}

static bool variable_is(const char *name, const char *value)
{
    const char *text = getenv(name);
    return text && wg_same_word(text, value);
}

static bool choose_format(wg_cli *cli, render_params *params)
{
    const char *extension = wg_output_extension(cli), *no_colour = getenv("NO_COLOR");
    static const char *const foreign[] = {"jpg", "jpeg", "gif", "bmp", "webp",
                                          "tif", "tiff", "pdf", NULL};
    if (params->format == ANY_FORMAT && wg_find_word(foreign, extension) >= 0)
        return wg_fail_usage(cli->context, "cannot write .%s; use .png, .ppm, .svg or .txt",
                             extension);
    if (params->format == ANY_FORMAT)
        params->format = wg_find_word(extensions, extension);
    if (params->format == ANY_FORMAT && !wg_output_is_terminal(cli))
        params->format = PNG;
    if (params->format == ANY_FORMAT)
        params->format = (no_colour && *no_colour) || variable_is("TERM", "dumb") ? ASCII : ANSI;
    if (params->sheet && params->format == ASCII)
        return wg_fail_usage(cli->context,
                             "a sheet cannot be ascii; leave out --sheet, or give -o FILE.png");
    return true;
}

/* Moves --width from the picture to the terminal. Only a real terminal is asked about itself. */
static void measure_terminal(const wg_cli *cli, render_params *params)
{
    struct winsize window = {0};
    wg_screen terminal = {USUAL_COLUMNS, 0, true};
    if (wg_output_is_terminal(cli)) {
        terminal.true_colour =
            variable_is("COLORTERM", "truecolor") || variable_is("COLORTERM", "24bit");
        if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &window) == 0 && window.ws_col > 0)
            terminal = (wg_screen){window.ws_col, params->sheet ? 0 : WG_MAX(window.ws_row - 2, 0),
                                   terminal.true_colour};
    }
    if (params->picture.width)
        terminal = (wg_screen){params->picture.width, 0, terminal.true_colour};
    params->terminal = terminal;
    params->picture.width = WG_CLAMP(terminal.columns * PIXELS_PER_COLUMN, 400, WG_MAX_PICTURE);
    params->picture.no_labels = true;
}

static wg_sink *open_output(wg_cli *cli, const render_params *params, const wg_world *world)
{
    if (params->format >= ASCII)
        return wg_open_output(cli, world, 0);
    return wg_open_output(cli, world,
                          WG_OUTPUT_SINGLE | (params->format == SVG ? 0 : WG_OUTPUT_BINARY));
}

static bool write_image(wg_sink *sink, const render_params *params, const wg_image *image)
{
    if (params->format == ANSI)
        return wg_write_ansi(sink, image, params->terminal);
    return params->format == PPM ? wg_write_ppm(sink, image) : wg_write_image(sink, image);
}

static void warn_if_flat(const wg_cli *cli, const wg_picture_params *picture, const wg_world *world)
{
    bool flat = world->space.kind == WG_PLANE || world->space.kind == WG_GRID;
    if (flat && (picture->projection != WG_EQUIRECTANGULAR || picture->span > 0 ||
                 picture->at.x != WG_ANYWHERE.x))
        wg_warn(cli->context, "this world is flat, so --projection, --at and --span do nothing");
}

static bool render_world(wg_cli *cli, wg_reading *reading, void *argument)
{
    const render_params *params = argument;
    if (reading->more && !cli->output && params->format < ASCII)
        return wg_fail(cli->context, "there are several worlds, and a picture holds one; use "
                                     "--sheet, or -o with {seed} or {node} in its name");
    warn_if_flat(cli, &params->picture, reading->world);
    wg_sink *sink = open_output(cli, params, reading->world);
    if (sink && params->format == ASCII) {
        bool written =
            wg_write_ascii(sink, reading->world, &params->picture, params->picture.width);
        wg_put_text(sink, reading->more ? "\n" : "");
        return written;
    }
    wg_scene scene;
    wg_image image;
    wg_picture_params picture = params->picture;
    const wg_space *space = &reading->world->space;
    /* A terminal shrinks a tall grid to its own height anyway. */
    if (params->terminal.rows > 0 && space->kind == WG_GRID && space->rows > space->columns)
        picture.width = WG_MAX(picture.width * space->columns / space->rows, 1);
    if (!sink || !wg_scene_open(cli->context, reading->world, &picture, &scene))
        return false;
    if (params->format == SVG)
        return wg_scene_write_svg(sink, &scene);
    return wg_scene_paint(cli->context, &scene, &image) && write_image(sink, params, &image);
}

static bool add_world(wg_cli *cli, wg_reading *reading, void *sheet)
{
    return wg_contact_add(cli->context, sheet, reading->world);
}

static bool write_sheet(wg_cli *cli, const render_params *params, const wg_contact_sheet *sheet)
{
    wg_size size = wg_contact_size(sheet);
    wg_sink *sink = open_output(cli, params, NULL);
    wg_image image;
    bool svg = params->format == SVG;
    if (!sink || (!svg && !wg_image_new(cli->context, size.width, size.height, &image)))
        return false;
    wg_canvas canvas =
        svg ? wg_canvas_svg(sink, size.width, size.height) : wg_canvas_on(cli->context, &image);
    bool drawn = wg_contact_draw(cli->context, sheet, &canvas);
    return wg_canvas_close(&canvas) && drawn && (svg || write_image(sink, params, &image));
}

static bool run(wg_cli *cli, void *argument)
{
    render_params *params = argument;
    if (params->picture.span > 0 && params->picture.projection == WG_EQUAL_AREA)
        return wg_fail_usage(cli->context, "--span shows part of a globe; leave out --projection");
    if (!choose_format(cli, params))
        return false;
    if (params->format == ANSI)
        measure_terminal(cli, params);
    if (!params->sheet)
        return wg_each_world(cli, render_world, params);
    wg_contact_sheet sheet = wg_contact_open(cli->context, &params->picture, params->columns);
    bool written = wg_each_world(cli, add_world, &sheet) && write_sheet(cli, params, &sheet);
    wg_contact_close(&sheet);
    return written;
}

int main(int argc, char **argv)
{
    static const wg_command command = {
        "wgen-render",
        "draw any world as a picture",
        .example = "wgen-sphere -s 7 | wgen-render --projection globe -o planet.png",
        .options = options,
        .takes = WG_TAKES_OUTPUT | WG_TAKES_FILES,
        .params_size = sizeof(render_params),
        .defaults = set_defaults,
        .run = run};
    return wg_main(argc, argv, &command);
}
