#include "base/parallel.h"
#include "cli/cli.h"
#include "cli/site.h"
#include "draw/picture.h"
#include "exchange/atlas.h"
#include "level/coast.h"
#include "level/node.h"

#include <stdatomic.h>

typedef struct params {
    wg_picture_params map, level;
    wg_maybe_int style;
} params;

static const wg_option options[] = {
    {WG_OPTIONAL("width", INT, params, map.width), "PIXELS", "of the world's map", 16,
     WG_MAX_PICTURE, .usual = "4096"},
    {WG_OPTIONAL("level-width", INT, params, level.width), "PIXELS", "of each level's picture", 16,
     WG_MAX_PICTURE, .usual = "1200"},
    {WG_OPTIONAL("style", CHOICE, params, style), NULL, "of a planet", .choices = wg_style_names},
    {WG_OPTION("palette", FILE, params, map.palette), "FILE", "colours of the world's map",
     .folder = "palettes"},
    {0}};

typedef struct atlas {
    wg_folder folder;
    wg_picture_params map, level_picture;
    wg_context keeper; /* its memory outlasts each world of the input */
    wg_world *world;
    wg_overworld overworld;
    wg_level_table table;
    bool *given; /* by node's row: its level was in the input */
    atomic_size_t written;
} atlas;

static bool write_level(wg_context *context, atlas *site, const wg_world *level, uint32_t row)
{
    const wg_network *network = &site->overworld.network;
    wg_progress(context, "level", ++site->written, network->node_count);
    return wg_atlas_write_level(context, &site->folder, level, network->id[row],
                                &site->level_picture);
}

static bool take_overworld(wg_context *context, atlas *site, wg_reading *reading)
{
    if (!wg_has_nodes(reading->world))
        return wg_fail(context, "the first world must be an overworld; run wgen-nodes, wgen-prune "
                                "and wgen-connect first");
    size_t places = wg_table_find(reading->world, "node")->rows;
    if (places > WG_MAX_ATLAS_PLACES)
        return wg_fail(context, "an atlas holds at most %d places, not %zu", WG_MAX_ATLAS_PLACES,
                       places);
    site->world = reading->world;
    reading->world = NULL;
    site->given = WG_NEW(&site->keeper, bool, places);
    if (!site->given || !wg_overworld_open(&site->keeper, site->world, &site->overworld))
        return wg_fail(context, "%s", site->keeper.message);
    return wg_atlas_write_world(context, &site->folder, site->world, &site->map);
}

static bool take_world(wg_cli *cli, wg_reading *reading, void *argument)
{
    atlas *site = argument;
    if (!site->world)
        return take_overworld(cli->context, site, reading);
    const char *node = wg_get(reading->world, "node");
    int64_t id = 0;
    if (!node || !wg_has_tiles(reading->world))
        return wg_fail(cli->context, "an atlas shows one overworld, and only its levels may follow "
                                     "it; pick one with wgen-cat");
    uint32_t row = wg_parse_integer(node, 0, UINT32_MAX, &id)
                       ? wg_id_row(&site->overworld.network.index, (uint32_t)id)
                       : WG_NONE;
    const uint32_t *seeds = wg_cells(site->overworld.network.nodes, "seed", WG_U32);
    int64_t seed = 0;
    if (row != WG_NONE && seeds &&
        !wg_parse_integer(reading->world->seed, seeds[row], seeds[row], &seed))
        row = WG_NONE;
    if (row == WG_NONE || site->given[row])
        return wg_fail(cli->context, "the level of node %.40s %s", node,
                       row == WG_NONE ? "belongs to another overworld" : "comes twice");
    site->given[row] = true;
    return write_level(cli->context, site, reading->world, row);
}

/* As `wgen-tiles --node ID - | wgen-coast` would. */
static bool make_level(wg_context *context, void *argument, size_t row, size_t end)
{
    atlas *site = argument;
    (void)end;
    if (site->given[row])
        return true;
    wg_tiles_params tiles;
    wg_tiles_defaults(&tiles);
    wg_coast_params coast = wg_coast_defaults();
    const char *line =
        wg_format_text(context, "wgen-tiles --node %u -", site->overworld.network.id[row]);
    wg_world *level = line ? wg_world_derive(context, site->world) : NULL;
    bool made =
        level &&
        wg_node_level(context, &site->overworld, (uint32_t)row, &site->table, &tiles, level) &&
        wg_history_pin_seed(context, level, site->world->seed) &&
        wg_history_add(context, level, line) && wg_coast_run(context, level, &coast) &&
        wg_history_add(context, level, "wgen-coast") &&
        write_level(context, site, level, (uint32_t)row);
    wg_world_free(level);
    return made;
}

static bool run(wg_cli *cli, void *argument)
{
    const params *chosen = argument;
    wg_context *context = cli->context;
    if (!cli->output)
        return wg_fail_usage(context, "give the site's folder with -o DIR");
    wg_site *files =
        wg_site_open(context, cli->output, cli->command->name, WG_ATLAS_PAGE, WG_MAX_ATLAS_FILES);
    if (!files)
        return false;
    atlas site = {wg_site_folder(files), chosen->map, chosen->level, wg_context_child(context)};
    const wg_source table = {0};
    site.map.width.given = site.level_picture.width.given = true; /* the defaults count too */
    site.map.style = (wg_style)WG_OR(chosen->style, WG_BEST_STYLE);
    site.level_picture.width_option = "--level-width";
    bool done = wg_each_world(cli, take_world, &site) &&
                wg_level_table_read(context, &table, NULL, &site.table) &&
                wg_parallel(context, site.overworld.network.node_count, 1, make_level, &site);
    wg_world_free(site.world);
    wg_context_close(&site.keeper);
    return wg_site_close(context, files) && done;
}

int main(int argc, char **argv)
{
    static const wg_command command = {
        .name = "wgen-atlas",
        .summary = "write a static site for walking a world and its levels",
        .operands = "-o DIR [FILE]...",
        .example = "wgen-nodes -s 7 | wgen-prune | wgen-connect | wgen-atlas -o atlas",
        .options = options,
        .takes = WG_TAKES_OUTPUT | WG_TAKES_FILES,
        .params_size = sizeof(params),
        .run = run,
        .folder_help = "the site's folder; open index.html in it"};
    return wg_main(argc, argv, &command);
}
