/* wgen-export cubemap */
#include "exchange/cubemap/cubemap.h"
#include "exchange/path.h"
#include "export.h"
#include "space/cube.h"
#include "world/planet.h"

#include <string.h>

typedef struct cubemap_run {
    wg_cubemap_params params;
    size_t planets; /* written as separate faces so far */
} cubemap_run;

static const wg_option options[] = {
    {WG_OPTION("width", INT, wg_cubemap_params, size), "PIXELS",
     "the side of a face; without it, the planet's size", 1, WG_MAX_FACE},
    {WG_OPTION("layer", TEXT, wg_cubemap_params, layer), "NAME",
     "write this layer as 16-bit grey, in place of colours"},
    {WG_OPTION("style", CHOICE, wg_cubemap_params, picture.style), NULL,
     "how to colour the ground; without it, the best that the layers allow",
     .choices = wg_style_names},
    {WG_OPTION("palette", FILE, wg_cubemap_params, picture.palette), "FILE",
     "colours to lay over the style's own", .folder = "palettes"},
    {0},
};

static void set_defaults(void *params)
{
    *(wg_cubemap_params *)params = wg_cubemap_defaults();
}

static bool write_face(wg_cli *cli, const wg_world *world, const char *path, int face,
                       wg_pair *range)
{
    static const char mark[] = "{face}";
    wg_context *context = cli->context;
    const char *at = strstr(path, mark);
    const char *name = wg_format_text(context, "%.*s%s%s", (int)(at - path), path,
                                      wg_face_names[face], at + strlen(mark));
    const char *folder_path = name ? wg_path_folder(context, name) : NULL;
    wg_folder folder = wg_folder_at(folder_path);
    wg_sink png = wg_sink_to_memory(context);
    return folder_path && wg_write_cubemap(&png, world, cli->params, face, 1, range) &&
           folder.put(context, folder.user, wg_base_name(name), png.bytes, png.size);
}

static bool write_faces(wg_cli *cli, const wg_world *world, wg_pair *range)
{
    cubemap_run *run = cli->params;
    if (run->planets++ && !strstr(cli->output, "{seed}"))
        return wg_fail(
            cli->context,
            "a second planet would go to the same files; put {seed} in the name after -o");
    const char *path = wg_output_path(cli, world);
    for (int face = 0; path && face < WG_FACES && !wg_failed(cli->context); face++) {
        wg_scope scope = wg_scope_open(cli->context);
        write_face(cli, world, path, face, range);
        wg_scope_close(cli->context, scope);
    }
    return !wg_failed(cli->context);
}

static bool write_world(wg_cli *cli, const wg_world *world)
{
    const wg_cubemap_params *params = cli->params;
    wg_pair range = {0};
    if (cli->output && strstr(cli->output, "{face}")) {
        write_faces(cli, world, &range);
    } else {
        wg_sink *sink = wg_open_output(cli, world, WG_OUTPUT_BINARY | WG_OUTPUT_SINGLE);
        if (sink)
            wg_write_cubemap(sink, world, params, 0, WG_FACES, &range);
    }
    if (params->layer && !wg_failed(cli->context))
        wg_say(cli, "black and white are %.0f,%.0f", range.x, range.y);
    return !wg_failed(cli->context);
}

const wg_command wg_cubemap_command = {
    .name = "wgen-export cubemap",
    .summary = "a planet's six faces, as a GPU samples them",
    .example = "wgen-sphere -s 7 | wgen-export cubemap -o planet-{face}.png",
    .options = options,
    .takes = WG_TAKES_OUTPUT,
    .params_size = sizeof(cubemap_run),
    .defaults = set_defaults,
    .run = wg_run_export,
    .user = &(const wg_format){wg_is_planet, "a planet", write_world},
};
