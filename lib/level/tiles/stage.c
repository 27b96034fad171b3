#include "kit/town.h"
#include "level/node.h"
#include "world/definition.h"

#include <string.h>

typedef struct params {
    wg_tiles_params tiles;
    wg_source levels, lint;
    const char *node;
    wg_maybe_int floor;
    bool list;
    wg_level_table table;
    wg_overworld *overworld;
    uint32_t only_row; /* WG_NONE for every node */
    uint32_t *floors;  /* of the plan, one for each level */
} params;

enum { ALL_FLOORS = -1 };

#define GROWTH(name, kind, field) WG_OPTIONAL(name, kind, params, tiles.growth.field)
#define TOWN(name, kind, field) WG_OPTIONAL(name, kind, params, tiles.town.field)

static const wg_option options[] = {
    {WG_OPTION("kit", FILE, params, tiles.kit), "KIT",
     "the pieces to build from; by default a node's own, or crypt", .folder = "kits",
     .basic = true},
    {GROWTH("size", SIZE, size), "WxH",
     "tiles across and down; this and the next ten are by default the kit's", WG_MIN_LEVEL,
     WG_MAX_GRID, .basic = true},
    {GROWTH("travel", CHOICE, travel), NULL, "what is passable", .choices = wg_travel_names},
    {GROWTH("box", INT, box), "TILES", "side of the boxes that must each get a piece", WG_MIN_BOX,
     WG_MAX_GRID},
    {GROWTH("structure-pieces", INT, structure_pieces), "N", "most pieces in a structure", 1,
     WG_KIT_MAX_COUNT},
    {GROWTH("density", NUMBER, density), "PERCENT", "chance that an open socket grows", 0, 100},
    {GROWTH("gap-chance", NUMBER, gap_chance), "PERCENT", "chance that a joint has a gap", 0, 100},
    {GROWTH("gap", RANGE, gap), "A..B", "length of a gap, in tiles", 1, WG_MAX_GAP},
    {GROWTH("spacing", INT, spacing), "TILES", "the least distance between structures", 0,
     WG_MAX_SPACING},
    {GROWTH("loops", NUMBER, loops), "PERCENT", "chance of each possible short cut", 0, 100},
    {GROWTH("zones", INT, zones), "N", "how many optional zones", 0, WG_KIT_MAX_COUNT},
    {WG_OPTIONAL("sea", NUMBER, params, tiles.sea), "PERCENT", "share of the level under the sea",
     0, WG_MAX_SEA},
    {TOWN("people", INT, people), "N", "how many live in a town, whose size by default follows",
     WG_LEAST_PEOPLE, WG_MOST_PEOPLE, .basic = true},
    {TOWN("streets", CHOICE, form), NULL, "how a town's streets run; by default the seed picks",
     .choices = wg_street_form_names},
    {TOWN("walls", CHOICE, walled), NULL,
     "whether a town has a wall; by default most large ones do", .choices = WG_WORDS("no", "yes")},
    {TOWN("river", CHOICE, has_river), NULL,
     "whether a town has a river; by default as its planet has, or as the seed picks",
     .choices = WG_WORDS("no", "yes")},
    {WG_OPTION("boss", FLAG, params, tiles.boss), NULL, "require a boss zone"},
    {GROWTH("boss-chance", NUMBER, boss_chance), "PERCENT",
     "chance of a boss zone that is not required", 0, 100},
    {WG_OPTION("bind", TEXT, params, tiles.bind), "SLOT=WHAT,...", "what fills those slots",
     .list = true},
    {WG_OPTION("site", TEXT, params, tiles.site), "NAME",
     "the adventure site that fills the other slots"},
    {WG_OPTION("sites", FILE, params, tiles.sites), "FILE", "the table of adventure sites",
     .folder = "sites"},
    {WG_OPTIONAL("difficulty", INT, params, tiles.difficulty), "N",
     "how hard the level is; by default as its node says, or 1", 0, INT32_MAX, .basic = true},
    {WG_OPTION("palette", TEXT, params, tiles.palette), "NAME",
     "the level's palette, such as desert or tundra"},
    {WG_OPTIONAL("floor", INT, params, floor), "N|all",
     "which floor of the plan in FILE to make; by default the first", 1, WG_MAX_FLOORS,
     .choices = WG_WORDS("all"), .excludes = "node"},
    {WG_OPTION("node", TEXT, params, node), "ID|NAME|all",
     "make the level behind that node of the overworld in FILE"},
    {WG_OPTION("levels", FILE, params, levels), "FILE",
     "the table that picks each node's kit, palette and site", .folder = "levels", .needs = "node"},
    {WG_OPTION("reroll", TEXT, params, tiles.reroll), "X,Y,W,H|ID",
     "make that rectangle, room or building of the level in FILE anew",
     .excludes = "size travel box spacing zones sea people streets walls river boss boss-chance "
                 "palette floor node"},
    {WG_OPTION("lint", FILE, params, lint), "KIT", "name the kit's faults, and make no level",
     .folder = "kits", .unrecorded = true, .answers = true},
    {WG_OPTION("list", FLAG, params, list), NULL, "describe the kits and sites", .unrecorded = true,
     .answers = true},
    {0}};

static bool answer(wg_sink *sink, const void *given)
{
    const params *own = given;
    wg_context *context = sink->context;
    size_t faults = 0;
    if (!own->lint.bytes)
        return wg_tiles_list(context, &own->tiles, sink);
    if (!wg_tiles_lint(context, &own->lint, &own->tiles, sink, &faults))
        return false;
    if (faults)
        return wg_fail(context, "%s has %zu fault%s", own->lint.name, faults,
                       faults == 1 ? "" : "s");
    wg_note(context, "%s has no faults", own->lint.name);
    return true;
}

static bool prepare(wg_context *context, void *given, bool has_input)
{
    params *own = given;
    if (own->list || own->lint.bytes)
        return true;
    if (own->tiles.reroll && !has_input)
        return wg_fail_usage(context, "--reroll needs a level; give its file, or - for stdin");
    if (own->tiles.reroll)
        return !own->tiles.kit.bytes ||
               (own->tiles.opened = wg_tiles_open_kit(context, &own->tiles));
    if (own->floor.given && !has_input)
        return wg_fail_usage(context, "--floor needs a plan; give its file, or - for stdin");
    if (own->node && !has_input)
        return wg_fail_usage(context, "--node needs an overworld; give its file, or - for stdin");
    if ((!own->node || own->tiles.kit.bytes) &&
        !(own->tiles.opened = wg_tiles_open_kit(context, &own->tiles)))
        return false;
    if (own->node || !has_input)
        wg_tiles_advise(context, &own->tiles, own->node != NULL);
    return !own->node ||
           wg_level_table_read(context, &own->levels, !own->tiles.kit.bytes, &own->table);
}

/* A floor with no room is passed over. */
static bool count_floors(wg_context *context, const wg_world *source, params *own, size_t *levels)
{
    wg_plan *plan = WG_NEW(context, wg_plan, 1);
    if (own->node)
        return wg_fail_usage(context, "a plan has no nodes; leave out --node");
    if (!plan || !wg_plan_open(context, source, plan) ||
        !(own->floors = WG_NEW(context, uint32_t, plan->floors + 1)))
        return false;
    for (uint32_t room = 0; room < plan->room_count; room++)
        own->floors[plan->rooms[room].floor] = 1;
    int wanted = WG_OR(own->floor, 0);
    *levels = 0;
    for (uint32_t floor = 1; floor <= plan->floors; floor++)
        if (own->floors[floor] &&
            (wanted == ALL_FLOORS || (wanted ? (uint32_t)wanted == floor : !*levels)))
            own->floors[(*levels)++] = floor;
    if (!*levels && wanted > 0)
        return wg_fail_usage(context, "the plan has no room on floor %d; its highest is floor %u",
                             wanted, plan->floors);
    own->tiles.plan = plan;
    own->tiles.plan_is_guarded = wg_get(source, "promise.guarded") != NULL;
    wg_tiles_advise(context, &own->tiles, false);
    own->tiles.layout = wg_tiles_lay_out(context, source, &own->tiles);
    return own->tiles.layout != NULL;
}

static bool count(wg_context *context, const wg_world *source, void *given, size_t *levels)
{
    params *own = given;
    if (source->space.kind == WG_PLAN)
        return count_floors(context, source, own, levels);
    if (!own->node)
        return wg_fail_usage(context, "an overworld is read only for its nodes; add --node ID or "
                                      "--node all, or name a kit with --kit");
    own->overworld = WG_NEW(context, wg_overworld, 1);
    if (!own->overworld || !wg_overworld_open(context, source, own->overworld))
        return false;
    own->only_row = WG_NONE;
    *levels = own->overworld->network.node_count;
    if (!strcmp(own->node, "all"))
        return *levels || wg_fail(context, "the overworld has no nodes; run wgen-nodes first");
    *levels = 1;
    return wg_network_find(context, source, &own->overworld->network, own->node, &own->only_row);
}

static bool derive(wg_context *context, const wg_world *source, size_t index, void *given,
                   wg_world *world)
{
    params *own = given;
    if (own->tiles.plan) {
        own->tiles.floor = own->floors[index];
        own->floor = (wg_maybe_int){(int)own->tiles.floor, own->tiles.plan->floors > 1};
        return wg_tiles_run(context, world, &own->tiles);
    }
    uint32_t row = own->only_row == WG_NONE ? (uint32_t)index : own->only_row;
    (void)source;
    own->node = wg_format_text(context, "%u", own->overworld->network.id[row]);
    return own->node &&
           wg_node_level(context, own->overworld, row, &own->table, &own->tiles, world);
}

static bool rerolls(const void *own)
{
    return ((const params *)own)->tiles.reroll != NULL;
}

static bool run(wg_context *context, wg_world *world, const void *own)
{
    return (rerolls(own) ? wg_tiles_reroll : wg_tiles_run)(context, world,
                                                           &((const params *)own)->tiles);
}

static bool suits(const wg_world *world)
{
    return world->space.kind == WG_PLAN || wg_has_nodes(world);
}

static const wg_product products[] = {
    {"layer:tile layer:zone table:legend table:piece table:outline table:joint table:group "
     "table:quota table:box table:mark table:stock table:exit table:gate "
     "layer:building layer:street table:building table:street table:roof table:gateway "
     "table:boundary layer:room layer:door table:room table:door"},
    {0}};

const wg_stage wg_tiles_stage = {
    {"tiles", "assemble a level from a kit of pieces",
     "wgen-tiles -s 7 --kit shore | wgen-coast | wgen-render > level.png", options, sizeof(params),
     prepare},
    .starts = true,
    .suits = suits,
    .needs = "a plan or an overworld; run wgen-plan or wgen-nodes first",
    .reads = "table:node table:link layer:height layer:flow layer:drain",
    .products = products,
    .run = run,
    .count = count,
    .derive = derive,
    .rework = {rerolls, wg_has_tiles, "a level; run wgen-tiles first"},
    .answer = answer};
