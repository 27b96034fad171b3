#include "cli/system.h"
#include "cli/tool.h"
#include "draw/render.h"

#include <stdlib.h>

enum { PROMPT_ROWS = 2 };

#define RENDER(name) #name,
static const char *const format_names[] = {
#include "stage/list.h"
    NULL};

typedef struct params {
    wg_render_params render;
    wg_maybe_int named_format;
    bool sheet;
    int columns;
    const wg_export *format;
} params;

static const wg_option options[] = {
    {WG_OPTIONAL("format", CHOICE, params, named_format), NULL,
     "the picture's format; by default that of -o's extension, ansi on a terminal, or png",
     .choices = format_names},
    WG_WIDTH_OPTION(
        "N",
        "the width in pixels, or characters for ascii and ansi; by default what suits the world"),
    WG_VIEW_OPTIONS,
    WG_WINDOW_OPTIONS,
    WG_PAINT_OPTIONS,
    WG_GUIDE_OPTION,
    WG_PROBE_OPTIONS,
    {WG_OPTION("sheet", FLAG, params, sheet), NULL, "put all the worlds in one labelled picture"},
    {WG_OPTION("columns", INT, params, columns), "N", "worlds in each row of a sheet", 1, 256,
     .usual = "4"},
    {0}};

static bool variable_is(const char *name, const char *value)
{
    const char *text = getenv(name);
    return text && wg_same_word(text, value);
}

static const wg_export *choose_format(wg_cli *cli, const params *chosen)
{
    static const char *const foreign[] = {"jpg", "jpeg", "gif", "bmp", "webp",
                                          "tif", "tiff", "pdf", NULL};
    const char *extension = wg_output_extension(cli), *no_colour = getenv("NO_COLOR");
    if (chosen->named_format.given)
        return wg_renders[chosen->named_format.value];
    for (const wg_export *const *format = wg_renders; *format; format++)
        if (wg_find_word((*format)->extensions, extension) >= 0)
            return *format;
    if (wg_find_word(foreign, extension) >= 0) {
        wg_set_error(cli->context, WG_USAGE, "cannot write .%s; use .png, .ppm, .svg or .txt",
                     extension);
        return NULL;
    }
    if (!wg_output_is_terminal(cli))
        return &wg_png_render;
    return (no_colour && *no_colour) || variable_is("TERM", "dumb") ? &wg_ascii_render
                                                                    : &wg_ansi_render;
}

/* A sheet may scroll. */
static wg_screen measure_terminal(bool sheet)
{
    wg_screen screen = {.few_colours = !variable_is("COLORTERM", "truecolor") &&
                                       !variable_is("COLORTERM", "24bit")};
    if (wg_terminal_size(&screen.columns, &screen.rows))
        screen.rows = sheet ? 0 : WG_MAX(screen.rows - PROMPT_ROWS, 0);
    return screen;
}

static bool render_world(wg_cli *cli, wg_reading *reading, void *argument)
{
    const params *chosen = argument;
    if (reading->more && !cli->output && !chosen->format->several)
        return wg_fail(cli->context, "there are several worlds, and a picture holds one; use "
                                     "--sheet, or -o with {seed} or {node} in its name");
    return wg_emit_format(cli, chosen->format, &chosen->render, reading);
}

static bool add_world(wg_cli *cli, wg_reading *reading, void *sheet)
{
    return wg_contact_add(cli->context, sheet, reading->world);
}

static bool render_sheet(wg_cli *cli, const params *chosen)
{
    wg_picture_params picture;
    if (!wg_sheet_params(cli->context, chosen->format, &chosen->render, &picture))
        return false;
    wg_contact_sheet sheet = wg_contact_open(cli->context, &picture, chosen->columns);
    wg_sink *sink = wg_each_world(cli, add_world, &sheet)
                        ? wg_open_output(cli, NULL, chosen->format->binary ? WG_OUTPUT_BINARY : 0)
                        : NULL;
    bool written = sink && wg_write_sheet(sink, chosen->format, &chosen->render, &sheet);
    wg_contact_close(&sheet);
    return written;
}

/* The tool's options are those of all the formats. */
static bool suits_format(wg_context *context, const params *chosen)
{
    const wg_render_params *render = &chosen->render;
    const struct {
        const char *name;
        bool given;
    } choosy[] = {{"window", render->picture.window.given},
                  {"guide", render->guide},
                  {"pixel", render->pixel.given},
                  {"position", render->position.given}};
    const wg_definition *format = &chosen->format->definition;
    for (size_t at = 0; at < WG_COUNT(choosy); at++)
        if (choosy[at].given && !wg_option_find(format->options, choosy[at].name))
            return wg_fail_usage(context, "the format %s takes no --%s", wg_word_of(format),
                                 choosy[at].name);
    return true;
}

static bool run(wg_cli *cli, void *argument)
{
    params *chosen = argument;
    chosen->format = choose_format(cli, chosen);
    if (!chosen->format || !suits_format(cli->context, chosen) ||
        !chosen->format->definition.prepare(cli->context, &chosen->render, true))
        return false;
    if (wg_output_is_terminal(cli))
        chosen->render.screen = measure_terminal(chosen->sheet);
    return chosen->sheet ? render_sheet(cli, chosen) : wg_each_world(cli, render_world, chosen);
}

int main(int argc, char **argv)
{
    static const wg_command command = {
        "wgen-render",
        "draw any world as a picture",
        .example = "wgen-sphere -s 7 | wgen-render --projection globe -o planet.png",
        .options = options,
        .takes = WG_TAKES_OUTPUT | WG_TAKES_FILES,
        .params_size = sizeof(params),
        .run = run};
    return wg_main(argc, argv, &command);
}
