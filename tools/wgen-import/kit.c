/* wgen-import kit */
#include "exchange/path.h"
#include "tiled.h"

static const wg_option options[] = {
    WG_TILED_OPTIONS,
    {WG_OPTION("name", TEXT, wg_tiled_import_params, name), "NAME",
     "the kit's name; without it, rooms"},
    {0},
};

/* A kit names its images from the working folder, so that it may move with its project. */
static const char *folder_of(wg_context *context, const char *working, const char *path)
{
    const char *whole = wg_path_join(context, working, path);
    const char *way = whole ? wg_path_between(context, working, whole) : NULL;
    return way ? wg_path_folder(context, way) : NULL;
}

static bool run(wg_cli *cli, void *params)
{
    wg_context *context = cli->context;
    size_t count = (size_t)cli->operand_count;
    if (count == 0)
        return wg_fail_usage(context, "name the rooms' maps, as in: %s", cli->command->example);
    wg_source *sources = WG_NEW(context, wg_source, count);
    const char **folders = WG_NEW(context, const char *, count);
    const char *working = wg_real_path(context, ".");
    if (!sources || !folders || !working)
        return false;
    for (size_t i = 0; i < count; i++) {
        folders[i] = folder_of(context, working, cli->operands[i]);
        if (!folders[i] || !wg_load_file(context, cli->operands[i], &sources[i]))
            return false;
    }
    wg_sink *sink = wg_open_output(cli, NULL, 0);
    return sink && wg_import_kit(sink, sources, count, folders, params);
}

const wg_command wg_kit_command = {
    .name = "wgen-import kit",
    .summary = "a kit from rooms drawn in Tiled",
    .operands = "FILE...",
    .example = "wgen-import kit --blocked Walls rooms/*.tmx -o rooms.kit",
    .options = options,
    .takes = WG_TAKES_OUTPUT | WG_TAKES_FILES,
    .params_size = sizeof(wg_tiled_import_params),
    .defaults = wg_tiled_option_defaults,
    .run = run,
};
