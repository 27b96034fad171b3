#include "cli/stage.h"
#include "level/node.h"

#include <string.h>

/* What the levels of one overworld share. */
typedef struct survey {
    wg_level_table table;
    wg_overworld overworld;
    uint32_t only_row; /* WG_NONE for every node */
} survey;

typedef struct params {
    wg_tiles_params tiles;
    wg_source levels, lint;
    const char *node;
    bool list;
    survey *survey;
} params;

#define GROWTH(name, kind, field) WG_OPTION(name, kind, params, tiles.growth.field)

static const wg_option options[] = {
    {WG_OPTION("kit", FILE, params, tiles.kit), "KIT",
     "the pieces to build from; crypt, or a node's own, unless given", .folder = "kits"},
    {GROWTH("size", SIZE, size), "WxH", "tiles across and down; the kit sets this and the next ten",
     WG_MIN_LEVEL, WG_MAX_GRID},
    {GROWTH("travel", CHOICE, travel), NULL, "what is passable", .choices = wg_travel_names},
    {GROWTH("box", INT, box), "N", "side of the boxes that structures must fill", WG_MIN_BOX,
     WG_MAX_GRID},
    {GROWTH("structure-pieces", INT, structure_pieces), "N", "most pieces in a structure", 1,
     WG_KIT_MAX_COUNT},
    {GROWTH("density", NUMBER, density), "PERCENT", "chance that an open socket grows", 0, 100},
    {GROWTH("gap-chance", NUMBER, gap_chance), "PERCENT", "chance that a joint has a gap", 0, 100},
    {GROWTH("gap", RANGE, gap), "A..B", "length of a gap, in tiles", 1, WG_MAX_GAP},
    {GROWTH("spacing", INT, spacing), "N", "least tiles between structures", 0, WG_MAX_SPACING},
    {GROWTH("loops", NUMBER, loops), "PERCENT", "chance of each possible short cut", 0, 100},
    {GROWTH("zones", INT, zones), "N", "how many optional zones", 0, WG_KIT_MAX_COUNT},
    {WG_OPTION("sea", NUMBER, params, tiles.sea), "PERCENT", "share of the level under the sea", 0,
     WG_MAX_SEA},
    {WG_OPTION("boss", FLAG, params, tiles.boss), NULL, "require a boss zone"},
    {GROWTH("boss-chance", NUMBER, boss_chance), "PERCENT", "otherwise, the chance of one", 0, 100},
    {WG_OPTION("bind", TEXT, params, tiles.bind), "SLOT=WHAT,...", "what fills those slots",
     .list = true},
    {WG_OPTION("site", TEXT, params, tiles.site), "NAME",
     "the adventure site that fills the other slots"},
    {WG_OPTION("sites", FILE, params, tiles.sites), "FILE", "the table of adventure sites",
     .folder = "sites"},
    {WG_OPTION("difficulty", INT, params, tiles.difficulty), "N",
     "of every mark; the node's, or 1, unless given", 0, INT32_MAX},
    {WG_OPTION("palette", TEXT, params, tiles.palette), "NAME",
     "the level's palette, such as desert or tundra"},
    {WG_OPTION("node", TEXT, params, node), "ID|NAME|all",
     "make the level behind that node of the overworld in FILE"},
    {WG_OPTION("levels", FILE, params, levels), "FILE",
     "the table that picks each node's kit, palette and site", .folder = "levels"},
    {WG_OPTION("lint", FILE, params, lint), "KIT", "name the kit's faults, and make no level",
     .folder = "kits", .unrecorded = true},
    {WG_OPTION("list", FLAG, params, list), NULL, "describe the kits and sites",
     .unrecorded = true},
    {0}};

static void defaults(void *own)
{
    wg_tiles_defaults(&((params *)own)->tiles);
}

static bool lint(wg_cli *cli, const params *own)
{
    wg_sink *sink = wg_open_output(cli, NULL, 0);
    size_t faults = 0;
    if (!sink || !wg_tiles_lint(cli->context, &own->lint, &own->tiles, sink, &faults) ||
        !wg_finish_output(cli))
        return false;
    if (faults)
        return wg_fail(cli->context, "%s has %zu fault%s", own->lint.name, faults,
                       faults == 1 ? "" : "s");
    wg_say(cli, "%s has no faults", own->lint.name);
    return true;
}

/* A path in the table is taken from the table's own folder. */
static bool load_kit(wg_context *context, const wg_source *table, const char *name, wg_source *kit)
{
    const char *slash = name[0] == '/' ? NULL : strrchr(table->name, '/');
    const char *path =
        slash ? wg_format_text(context, "%.*s/%s", (int)(slash - table->name), table->name, name)
              : name;
    return path && wg_load_file(context, path, kit);
}

static bool prepare(wg_cli *cli, void *given, bool *done)
{
    params *own = given;
    *done = own->list || own->lint.bytes;
    if (own->lint.bytes)
        return lint(cli, own);
    if (own->list) {
        wg_sink *sink = wg_open_output(cli, NULL, 0);
        return sink && wg_tiles_list(cli->context, &own->tiles, sink);
    }
    if (!own->node && cli->operand_count)
        return wg_fail_usage(cli->context, "a file is read only for its nodes; add --node ID or "
                                           "--node all, or name a kit with --kit");
    if (!own->node && own->levels.bytes)
        return wg_fail_usage(cli->context, "--levels picks kits for nodes; add --node");
    if (!own->node || own->tiles.kit.bytes)
        own->tiles.opened = wg_tiles_open_kit(cli->context, &own->tiles);
    if (!wg_failed(cli->context))
        wg_tiles_advise(cli->context, &own->tiles, own->node != NULL);
    if (!own->node || wg_failed(cli->context))
        return own->tiles.opened != NULL;
    if (!cli->operand_count)
        return wg_fail_usage(cli->context,
                             "--node needs an overworld; give its file, or - for stdin");
    own->survey = WG_NEW(cli->context, survey, 1);
    return own->survey &&
           wg_level_table_read(cli->context, &own->levels, own->tiles.kit.bytes ? NULL : load_kit,
                               &own->survey->table);
}

static bool count(wg_context *context, const wg_world *source, const void *given, size_t *levels)
{
    const params *own = given;
    survey *shared = own->survey;
    if (!wg_overworld_open(context, source, &shared->overworld))
        return false;
    shared->only_row = WG_NONE;
    *levels = shared->overworld.network.node_count;
    if (!strcmp(own->node, "all"))
        return *levels || wg_fail(context, "the overworld has no nodes; run wgen-nodes first");
    *levels = 1;
    return wg_network_find(context, source, &shared->overworld.network, own->node,
                           &shared->only_row);
}

static bool derive(wg_context *context, const wg_world *source, size_t index, void *given,
                   wg_world *world)
{
    params *own = given;
    const survey *shared = own->survey;
    uint32_t row = shared->only_row == WG_NONE ? (uint32_t)index : shared->only_row;
    (void)source;
    own->node = wg_format_text(context, "%u", shared->overworld.network.id[row]);
    return own->node &&
           wg_node_level(context, &shared->overworld, row, &shared->table, &own->tiles, world);
}

static bool run(wg_context *context, wg_world *world, const void *own)
{
    return wg_tiles_run(context, world, &((const params *)own)->tiles);
}

int main(int argc, char **argv)
{
    static const wg_stage stage = {
        .command = {.name = "wgen-tiles",
                    .summary = "assemble a level from a kit of pieces",
                    .example = "wgen-tiles -s 7 --kit shore | wgen-coast | wgen-render > level.png",
                    .options = options,
                    .params_size = sizeof(params),
                    .defaults = defaults},
        .starts = true,
        .suits = wg_has_nodes,
        .needs = "an overworld; run wgen-nodes first",
        .run = run,
        .count = count,
        .derive = derive,
        .prepare = prepare};
    return wg_stage_main(argc, argv, &stage);
}
