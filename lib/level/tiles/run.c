/* The order of the passes, and the attempts that a hard request is given. */
#include "level/layout/planned.h"

enum { ATTEMPTS = 12, LEAST_ATTEMPTS = 2, ATTEMPT_BUDGET = 1 << 22 /* tiles */ };
enum { HOPELESS_SHORTFALL = 5 /* percent: more than another draw would make up */ };
enum { FUSSY_ATTEMPTS = 5, FUSSY_TILES = 1 << 14 };
enum { MOST_MENDS = 8 /* tries of a fussy attempt with only its troubles drawn anew */ };

wg_growth wg_choose_growth(const wg_kit *kit, const wg_tiles_params *params)
{
    const wg_growth_options *given = &params->growth;
    const wg_growth *own = &kit->growth;
    return (wg_growth){.size = WG_OR(given->size, own->size),
                       .travel = WG_OR(given->travel, own->travel),
                       .box = WG_OR(given->box, own->box),
                       .spacing = WG_OR(given->spacing, own->spacing),
                       .structure_pieces = WG_OR(given->structure_pieces, own->structure_pieces),
                       .zones = WG_OR(given->zones, own->zones),
                       .density = WG_OR(given->density, own->density),
                       .gap_chance = WG_OR(given->gap_chance, own->gap_chance),
                       .loops = WG_OR(given->loops, own->loops),
                       .boss_chance =
                           WG_OR(given->boss_chance, params->brief ? 0 : own->boss_chance),
                       .gap = WG_OR(given->gap, own->gap)};
}

static bool lint(wg_context *context, wg_kit *kit, const wg_tiles_params *params)
{
    wg_growth growth = wg_choose_growth(kit, params);
    return wg_kit_lint(context, kit, growth.size, (wg_travel)growth.travel);
}

/* The tests lint each built-in kit under every travel, and at a size smaller than its own. */
static bool is_known_sound(const wg_source *kit, const wg_tiles_params *params)
{
    return kit->bytes == wg_shared("kits", kit->name).bytes && !params->growth.size.given;
}

bool wg_tiles_lint(wg_context *context, const wg_source *source, const wg_tiles_params *params,
                   wg_sink *sink, size_t *faults)
{
    wg_kit *kit = wg_kit_read(context, source);
    wg_world *hold = kit && lint(context, kit, params) ? wg_world_new(context, "0") : NULL;
    bool sound = hold && wg_kit_add_tables(context, kit, hold);
    wg_world_free(hold);
    if (!sound)
        return false;
    for (size_t i = 0; i < kit->findings.count; i++)
        wg_put_format(sink, "%s:%zu: %s\n", source->name, kit->findings.items[i].line,
                      kit->findings.items[i].message);
    *faults = kit->findings.count;
    return !wg_failed(context);
}

const wg_kit *wg_tiles_open_kit(wg_context *context, const wg_tiles_params *params)
{
    wg_source source = params->kit.bytes ? params->kit : wg_shared("kits", "crypt");
    if (is_known_sound(&source, params))
        return wg_kit_borrow(context, &source);
    wg_kit *kit = wg_kit_read(context, &source);
    if (!kit || !lint(context, kit, params))
        return NULL;
    for (size_t i = 0; i < kit->findings.count; i++) {
        const wg_finding *finding = &kit->findings.items[i];
        if (finding->fatal) {
            (void)wg_fail_at(context, &source, finding->line, "%s", finding->message);
            return NULL;
        }
    }
    if (kit->findings.count)
        wg_warn(context, "%s:%zu: %s%s", source.name, kit->findings.items[0].line,
                kit->findings.items[0].message,
                kit->findings.count > 1 ? " (--lint names more)" : "");
    return kit;
}

bool wg_allocate_build(wg_build *build)
{
    wg_context *context = build->context;
    const wg_kit *kit = build->kit;
    size_t cells = wg_cell_count(build->world);
    int box = build->growth.box;
    build->box_columns = (build->width + box - 1) / box;
    build->box_rows = (build->height + box - 1) / box;
    build->flags = WG_NEW(context, uint8_t, cells);
    build->claim = WG_NEW(context, uint32_t, cells);
    build->boxes = WG_NEW(context, uint8_t, (size_t)build->box_columns * (size_t)build->box_rows);
    build->piece_count = WG_NEW(context, int, kit->pieces.count);
    build->group_count = WG_NEW(context, int, kit->groups.count);
    build->types_of = WG_NEW(context, uint64_t, kit->pieces.count);
    build->landings.count = 1 + (build->params->brief ? build->params->brief->way_count : 0);
    build->landings.items = WG_NEW(context, wg_landing, build->landings.count);
    build->landings.capacity = build->landings.count;
    if (wg_failed(context))
        return false;
    for (size_t i = 0; i < kit->pieces.count; i++) {
        const wg_piece *piece = &kit->pieces.items[i];
        if (piece->recipe.kind != WG_NO_RECIPE && piece->recipe.socket_type < WG_KIT_MAX_TYPES)
            build->types_of[i] = UINT64_C(1) << piece->recipe.socket_type;
        for (size_t socket = 0; socket < piece->shape.socket_count; socket++)
            build->types_of[i] |= UINT64_C(1) << piece->shape.sockets[socket].type;
    }
    return true;
}

bool wg_learn_tiles(wg_build *build)
{
    wg_tilemap map;
    if (!wg_tilemap_open(build->context, build->world, &map))
        return false;
    for (int glyph = '!'; glyph <= '~'; glyph++)
        if (map.name_of[glyph]) {
            build->kit->tiles[glyph].tile_class = map.class_of[glyph];
            build->passable[glyph] = wg_is_passable(map.class_of[glyph], map.travel);
        }
    return true;
}

/* All that follows the ground: caps sockets, joins pockets, dresses, places marks and records. */
static bool finish_level(wg_build *build)
{
    wg_cap_ports(build);
    return wg_settle_pockets(build, build->is_last) && wg_learn_tiles(build) && wg_dress(build) &&
           wg_ground_bridges(build) && wg_place_marks(build) && wg_pace_marks(build) &&
           wg_bind_marks(build) && wg_record_level(build);
}

/* The exits are fitted last, unless the level has proved too cramped for that. A node's level keeps
 * a margin in which one will fit anywhere, so that no link has a say in what grows. */
static bool grow_from_sockets(wg_build *build)
{
    enum { SIDES_TO_MARGIN = 11 };
    int room = WG_MIN(build->width, build->height) / SIDES_TO_MARGIN;
    if (build->params->brief)
        build->kit->margin =
            WG_MAX(build->kit->margin, WG_MIN(WG_APRON_DEPTH + build->kit->passage.width, room));
    wg_choose_sea(build);
    if (!wg_record_legend(build) || !wg_learn_tiles(build) || !wg_lay_ground(build) ||
        (build->packing && !wg_lay_exits(build)))
        return false;
    bool has_own_start = wg_has_own_start(build);
    if (has_own_start)
        wg_lay_start(build);
    return wg_place_structures(build) && wg_cover_ground(build) &&
           wg_lay_passages(build, build->landings.items, has_own_start) &&
           (build->packing ? wg_join_exits(build) : wg_fit_exits(build)) && wg_close_edge(build) &&
           finish_level(build);
}

static const wg_method socket_growth = {.lay = grow_from_sockets};

/* The one place that says how a level's ground is made. */
static const wg_method *choose_method(const wg_build *blank)
{
    if (blank->params->plan)
        return &wg_planned_method;
    return blank->kit->town ? &wg_street_method : &socket_growth;
}

static bool attempt(wg_build *build, const wg_method *method)
{
    wg_kit kit = *build->kit;
    kit.margin = WG_MAX(kit.margin, wg_edge_margin(build));
    build->kit = &kit;
    build->tile = wg_layer_new(build->context, build->world, "tile", WG_GLYPH);
    build->zone = wg_layer_new(build->context, build->world, "zone", WG_U32);
    bool built = wg_allocate_build(build) && method->lay(build);
    build->kit = NULL;
    return built;
}

static const char *choose_palette(const wg_kit *kit, const wg_tiles_params *params)
{
    if (params->palette)
        return params->palette;
    if (params->brief && params->brief->palette[0])
        return params->brief->palette;
    return kit->palette ? kit->palette : "";
}

static bool open_level(wg_build *blank)
{
    wg_context *context = blank->context;
    wg_world *world = blank->world;
    blank->width = blank->growth.size.width, blank->height = blank->growth.size.height;
    world->space = wg_grid_space(blank->width, blank->height);
    return wg_set(context, world, "kit", blank->kit->name) &&
           (!blank->palette[0] || wg_set(context, world, "palette", blank->palette)) &&
           wg_set(context, world, "travel", wg_travel_names[blank->growth.travel]) &&
           wg_set_number(context, world, "box", blank->growth.box);
}

static bool try_until_built(const wg_build *blank, const wg_method *method)
{
    wg_context *context = blank->context;
    const wg_world *world = blank->world;
    size_t attempts = WG_CLAMP(ATTEMPT_BUDGET / wg_cell_count(world), LEAST_ATTEMPTS, ATTEMPTS);
    wg_troubles troubles = {0};
    for (size_t number = 1, mends = 0;;) {
        wg_scope scope = wg_scope_open(context);
        wg_build build = *blank;
        build.seed = wg_seed_item(blank->seed, number);
        build.growth_seed = wg_seed_name(build.seed, "growth");
        build.troubles = troubles;
        build.is_last = number == attempts;
        build.packing = number > attempts / 2;
        build.fussy = number <= FUSSY_ATTEMPTS && wg_cell_count(world) <= FUSSY_TILES;
        build.random = wg_random_from(build.seed);
        bool built = attempt(&build, method);
        wg_scope_close(context, scope);
        bool hopeless = build.shortfall > HOPELESS_SHORTFALL;
        if (built || !build.unlucky || build.is_last || (hopeless && build.packing))
            return built;
        wg_clear_error(context);
        if (build.fussy && mends++ < MOST_MENDS &&
            wg_take_on_troubles(&troubles, &build.new_troubles))
            continue;
        troubles.count = 0;
        number = hopeless ? attempts / 2 + 1 : number + 1; /* then only packing can help */
    }
}

static bool open_blank(wg_context *context, const wg_world *seeded, const wg_tiles_params *params,
                       wg_kit *kit, wg_build *blank)
{
    const wg_kit *opened = params->opened ? params->opened : wg_tiles_open_kit(context, params);
    if (!opened)
        return false;
    if (params->plan && opened->town)
        return wg_fail_usage(context,
                             "kit %s lays out streets, and cannot follow a plan; give "
                             "another --kit",
                             opened->name);
    *kit = *opened;
    *blank = (wg_build){.context = context,
                        .kit = kit,
                        .params = params,
                        .growth = wg_choose_growth(kit, params),
                        .palette = choose_palette(kit, params)};
    /* Kits differ in their start and river too, whatever they and their pieces are called. */
    blank->seed =
        wg_seed_item(wg_world_seed(seeded, "tiles"),
                     (uint64_t)kit->growth.size.width << 32 | (uint64_t)kit->growth.size.height);
    if (params->brief)
        blank->seed = wg_seed_item(blank->seed, params->brief->node);
    return true;
}

const wg_layout *wg_tiles_lay_out(wg_context *context, const wg_world *seeded,
                                  const wg_tiles_params *params)
{
    wg_kit kit;
    wg_build blank;
    return open_blank(context, seeded, params, &kit, &blank) ? wg_lay_out_plan(&blank) : NULL;
}

bool wg_tiles_run(wg_context *context, wg_world *world, const wg_tiles_params *params)
{
    wg_kit kit;
    wg_build blank;
    if (!open_blank(context, world, params, &kit, &blank))
        return false;
    blank.world = world;
    if (params->brief && !params->palette)
        wg_advise_on_palette(context, &kit, params->brief->palette);
    const wg_method *method = choose_method(&blank);
    return (!method->measure || method->measure(&blank)) && open_level(&blank) &&
           try_until_built(&blank, method);
}
