#include "cli/cli.h"
#include "cli/site.h"
#include "exchange/atlas.h"
#include "stage/replay.h"
#include "world/network.h"
#include "world/tilemap.h"

enum { MOST_PLACES = 10000, MOST_FILES = MOST_PLACES + 16, POSTER_WIDTH = 1600 };
/* What a browser can hold: of a world that it makes, and of one that a script gives it. */
enum { MEBIBYTE = 1 << 20, MOST_MADE_MIB = 1100, MOST_STORED_MIB = 300 };

typedef struct params {
    bool workbench;
    wg_picture_params map;
    wg_maybe_int level_width, style;
} params;

static const wg_option options[] = {
    {WG_OPTION("new", FLAG, params, workbench), NULL, "read no world, and open at the tab Make",
     .excludes = "width style"},
    {WG_OPTIONAL("width", INT, params, map.width), "PIXELS",
     "the width of a downloaded map, and of the one that shows first, by default 1600", 16,
     WG_MAX_PICTURE},
    {WG_OPTIONAL("level-width", INT, params, level_width), "PIXELS",
     "the width of a downloaded picture of a level; by default what suits it", 16, WG_MAX_PICTURE},
    {WG_OPTIONAL("style", CHOICE, params, style), NULL, "the look of the map at first",
     .choices = wg_style_names},
    {WG_OPTION("palette", FILE, params, map.palette), "FILE", "colours of the world's map",
     .folder = "palettes"},
    {0}};

typedef struct atlas {
    const params *chosen;
    wg_folder folder;
    wg_context keeper; /* its memory outlasts each world of the input */
    wg_sink site;      /* site.js */
    wg_world *world;
    wg_network network;
    bool *given; /* by node's row: its level was in the input */
} atlas;

static void put_member(wg_sink *site, const char *name, const char *text)
{
    wg_put_format(site, "\"%s\":", name);
    wg_put_json(site, text);
    wg_put_text(site, ",\n");
}

static void put_choices(wg_sink *site, const params *chosen)
{
    const wg_source *palette = &chosen->map.palette;
    if (chosen->map.width.given)
        wg_put_format(site, "\"width\":%d,\n", chosen->map.width.value);
    if (chosen->level_width.given)
        wg_put_format(site, "\"levelWidth\":%d,\n", chosen->level_width.value);
    if (chosen->style.given)
        put_member(site, "style", wg_style_names[chosen->style.value]);
    if (palette->bytes && palette->built_in)
        put_member(site, "palette", palette->name);
    else if (palette->bytes)
        put_member(site, "ownPalette", palette->bytes);
}

static void put_steps(wg_sink *site, const wg_replay *replay)
{
    wg_put_text(site, "\"steps\":[\n");
    for (const wg_replay_step *step = replay->steps; step < replay->steps + replay->count; step++) {
        wg_put_format(site, "[\"%s\"", step->stage->definition.name);
        for (const char **word = step->options.items; *word; word++) {
            wg_put_char(site, ',');
            wg_put_json(site, *word);
        }
        wg_put_text(site, "],\n");
    }
    wg_put_text(site, "],\n");
}

/* The steps that make the world are far smaller than the world, and can be changed. */
static bool put_world(wg_context *context, atlas *self)
{
    size_t bytes = wg_world_bytes(self->world), most_stored = (size_t)MOST_STORED_MIB * MEBIBYTE;
    wg_replay replay = {0};
    if (bytes / MEBIBYTE < MOST_MADE_MIB &&
        !wg_replay_find(context, self->world, WG_MAX(2 * bytes, most_stored), &replay))
        return false;
    if (replay.count) {
        put_steps(&self->site, &replay);
        return true;
    }
    if (bytes > most_stored)
        return wg_fail(context,
                       "the world takes %zu MiB, and a page holds %d, or %d if the world's history "
                       "remakes it; use a smaller --size",
                       bytes / MEBIBYTE, MOST_STORED_MIB, MOST_MADE_MIB);
    wg_put_text(&self->site, "\"stored\":true,\n");
    return wg_atlas_write_stream(context, &self->folder, "world.js", self->world);
}

static bool take_overworld(wg_context *context, atlas *self, wg_reading *reading)
{
    if (!wg_has_nodes(reading->world))
        return wg_fail(context, "the first world must be an overworld; run wgen-nodes, wgen-prune "
                                "and wgen-connect first");
    size_t places = wg_table_find(reading->world, "node")->rows;
    if (places > MOST_PLACES)
        return wg_fail(context, "an atlas holds at most %d places, not %zu", MOST_PLACES, places);
    self->world = reading->world;
    reading->world = NULL;
    self->given = WG_NEW(&self->keeper, bool, places);
    if (!self->given || !wg_network_open(&self->keeper, self->world, &self->network))
        return wg_pass_error(context, &self->keeper);
    return true;
}

static bool take_world(wg_cli *cli, wg_reading *reading, void *argument)
{
    atlas *self = argument;
    if (!self->world)
        return take_overworld(cli->context, self, reading);
    const char *node = wg_get(reading->world, "node");
    int64_t id = 0, seed = 0;
    if (!node || !wg_has_tiles(reading->world))
        return wg_fail(cli->context, "an atlas shows one overworld, and only its levels may follow "
                                     "it; pick one with wgen-cat");
    uint32_t row = wg_parse_integer(node, 0, UINT32_MAX, &id)
                       ? wg_id_row(&self->network.index, (uint32_t)id)
                       : WG_NONE;
    const uint32_t *seeds = wg_cells(self->network.nodes, "seed", WG_U32);
    if (row != WG_NONE && seeds &&
        !wg_parse_integer(reading->world->seed, seeds[row], seeds[row], &seed))
        row = WG_NONE;
    if (row == WG_NONE || self->given[row])
        return wg_fail(cli->context, "the level of node %.40s %s", node,
                       row == WG_NONE ? "belongs to another overworld" : "comes twice");
    self->given[row] = true;
    const char *name = wg_format_text(cli->context, "levels/%u.js", self->network.id[row]);
    return name && wg_atlas_write_stream(cli->context, &self->folder, name, reading->world);
}

static bool put_input(wg_cli *cli, atlas *self)
{
    wg_context *context = cli->context;
    wg_picture_params poster = self->chosen->map;
    poster.width = (wg_maybe_int){WG_OR(poster.width, POSTER_WIDTH), true};
    poster.style = (wg_style)WG_OR(self->chosen->style, WG_BEST_STYLE);
    if (!wg_each_world(cli, take_world, self) || !put_world(context, self))
        return false;
    wg_put_text(&self->site, "\"levels\":[");
    for (size_t row = 0; row < self->network.node_count; row++)
        if (self->given[row])
            wg_put_format(&self->site, "%u,", self->network.id[row]);
    wg_put_text(&self->site, "],\n");
    wg_sink members = wg_sink_to_memory(context);
    if (!wg_atlas_put_poster(&members, &self->folder, self->world, &poster))
        return false;
    wg_put(&self->site, members.bytes, members.size);
    return true;
}

static bool write_site(wg_cli *cli, atlas *self)
{
    wg_context *context = cli->context;
    const wg_folder *folder = &self->folder;
    for (const wg_source *file = wg_atlas_page; file->name; file++)
        if (!folder->put(context, folder->user, file->name, file->bytes, file->size))
            return false;
    wg_put_text(&self->site, "var atlasSite = {\n");
    put_choices(&self->site, self->chosen);
    wg_atlas_put_kits(&self->site);
    if (!self->chosen->workbench && !put_input(cli, self))
        return false;
    wg_put_text(&self->site, "};\n");
    return wg_failed(&self->keeper)
               ? wg_pass_error(context, &self->keeper)
               : folder->put(context, folder->user, "site.js", self->site.bytes, self->site.size);
}

static bool run(wg_cli *cli, void *argument)
{
    const params *chosen = argument;
    wg_context *context = cli->context;
    if (!cli->output)
        return wg_fail_usage(context, "give the page's folder with -o DIR");
    if (chosen->workbench && cli->operand_count > 0)
        return wg_fail_usage(context, "--new reads no world; leave out one or the other");
    wg_site *files =
        wg_site_open(context, cli->output, cli->command->name, "index.html", MOST_FILES);
    if (!files)
        return false;
    atlas self = {chosen, wg_site_folder(files), wg_context_child(context)};
    self.site = wg_sink_to_memory(&self.keeper);
    bool done = write_site(cli, &self);
    wg_world_free(self.world);
    wg_context_close(&self.keeper);
    return wg_site_close(context, files) && done;
}

int main(int argc, char **argv)
{
    static const wg_command command = {
        .name = "wgen-atlas",
        .summary = "write a page for walking a world and its levels, or for making one",
        .operands = "-o DIR [FILE]...",
        .example = "wgen-nodes -s 7 | wgen-prune | wgen-connect | wgen-atlas -o atlas",
        .options = options,
        .takes = WG_TAKES_OUTPUT | WG_TAKES_FILES,
        .params_size = sizeof(params),
        .run = run,
        .folder_help = "the page's folder; open index.html in it"};
    return wg_main(argc, argv, &command);
}
