/* Writes a finished level's tables, settings and promises. */
#include "level/tiles/build.h"
#include "world/coast.h"
#include "world/level.h"

#include <string.h>

const char *wg_renamed(const wg_build *build, const char *name)
{
    const wg_kit *kit = build->kit;
    for (size_t i = 0; i < kit->renamings.count; i++) {
        const wg_renaming *renaming = &kit->renamings.items[i];
        if (!strcmp(renaming->from, name) && wg_list_has(renaming->palettes, build->palette))
            return renaming->to;
    }
    return name;
}

static const char *tile_name(const wg_build *build, uint8_t glyph)
{
    return wg_renamed(build, build->kit->tiles[glyph].name);
}

/* Tells the joining, and later wgen-coast, what the kit makes its ways and waters of. */
static bool record_roles(wg_build *build, const bool *listed)
{
    const wg_kit *kit = build->kit;
    const struct {
        const char *setting;
        uint8_t glyph;
        wg_class tile_class;
    } roles[] = {{"tile.passage", kit->passage.floor, WG_FLOOR},
                 {"tile.bridge", kit->passage.bridge, WG_FLOOR},
                 {"tile.dock", kit->passage.dock, WG_FLOOR},
                 {"tile.ground", kit->background, WG_FLOOR},
                 {"tile.beach", kit->sea.bank, WG_FLOOR},
                 {"tile.shallow", kit->sea.shallow, WG_SHALLOW},
                 {"tile.deep", kit->sea.deep, WG_DEEP}};
    for (size_t i = 0; i < WG_COUNT(roles); i++)
        if (listed[roles[i].glyph] && kit->tiles[roles[i].glyph].tile_class == roles[i].tile_class)
            wg_set(build->context, build->world, roles[i].setting,
                   tile_name(build, roles[i].glyph));
    return wg_set(build->context, build->world, WG_PASSAGE_STYLE,
                  kit->passage.style == WG_BUILT ? "built" : "worn") &&
           wg_set_number(build->context, build->world, WG_PASSAGE_WIDTH, kit->passage.width);
}

bool wg_list_tile(const wg_build *build, uint8_t glyph)
{
    return wg_table_append(build->context, wg_table_find(build->world, "legend"), 3,
                           (char[]){(char)glyph, 0}, tile_name(build, glyph),
                           wg_class_names[build->kit->tiles[glyph].tile_class]);
}

/* A tile that the kit only implies is listed if the level has water, and so may come to use it. */
bool wg_record_legend(wg_build *build)
{
    const wg_kit *kit = build->kit;
    wg_table *legend = wg_table_new(build->context, build->world, "legend", WG_LEGEND_SCHEMA, 0);
    bool wet = build->sea_side != WG_NO_SIDE || kit->river.share > 0, listed[WG_KIT_GLYPHS] = {0};
    const wg_brief *brief = build->params->brief;
    bool gated = build->params->plan != NULL;
    for (size_t i = 0; brief && i < brief->way_count; i++) {
        gated |= brief->ways[i].lock != 0;
        wet |= brief->ways[i].by_ferry;
    }
    for (int glyph = '!'; glyph <= '~'; glyph++)
        wet |= kit->tiles[glyph].name && !kit->tiles[glyph].implied &&
               wg_is_wet(kit->tiles[glyph].tile_class);
    for (int glyph = '!'; legend && glyph <= '~'; glyph++) {
        const wg_kit_tile *tile = &kit->tiles[glyph];
        listed[glyph] = tile->name && (!tile->implied || (glyph == kit->gate ? gated : wet));
        if (listed[glyph])
            wg_list_tile(build, (uint8_t)glyph);
    }
    return !wg_failed(build->context) && record_roles(build, listed);
}

static wg_table *new_table(const wg_build *build, const char *name, const char *schema)
{
    return wg_failed(build->context) ? NULL
                                     : wg_table_new(build->context, build->world, name, schema, 0);
}

bool wg_append_piece(const wg_build *build, wg_table *table, uint32_t piece, uint32_t id)
{
    const wg_placed *placed = &build->placed.items[piece];
    wg_rect bounds = placed->bounds;
    return wg_table_append(
        build->context, table, 13, id, placed->piece->name, wg_group_of(build, placed->piece)->name,
        placed->structure, wg_fix_from_double(placed->pose.at.x),
        wg_fix_from_double(placed->pose.at.y), wg_fix_from_double(placed->pose.turn),
        placed->pose.mirror, bounds.left, bounds.top, bounds.width, bounds.height, placed->area);
}

bool wg_append_outline(const wg_build *build, wg_table *table, uint32_t piece, uint32_t id)
{
    const wg_placed *placed = &build->placed.items[piece];
    for (uint32_t i = placed->first_corner; i < placed->first_corner + placed->corner_count; i++)
        wg_table_append(build->context, table, 3, id, wg_fix_from_double(build->corners.items[i].x),
                        wg_fix_from_double(build->corners.items[i].y));
    return !wg_failed(build->context);
}

static void record_pieces(const wg_build *build)
{
    wg_table *table = new_table(build, "piece", WG_PIECE_SCHEMA);
    for (uint32_t i = 0; table && i < build->placed.count; i++)
        wg_append_piece(build, table, i, i + 1);
    table = build->corners.count ? new_table(build, "outline", WG_OUTLINE_SCHEMA) : NULL;
    for (uint32_t i = 0; table && i < build->placed.count; i++)
        wg_append_outline(build, table, i, i + 1);
}

bool wg_append_joints(const wg_build *build, wg_table *table, const uint32_t *ids)
{
    for (size_t i = 0; table && i < build->joints.count; i++) {
        const wg_joint *joint = &build->joints.items[i];
        const wg_port *a = &build->ports.items[joint->port[0]];
        const wg_port *b = &build->ports.items[joint->port[1]];
        wg_table_append(build->context, table, 10, ids ? ids[a->piece] : a->piece + 1,
                        ids ? ids[b->piece] : b->piece + 1, a->number, b->number,
                        wg_fix_from_double(joint->gap), joint->kind,
                        wg_fix_from_double(a->socket.at.x), wg_fix_from_double(a->socket.at.y),
                        wg_fix_from_double(b->socket.at.x), wg_fix_from_double(b->socket.at.y));
    }
    return !wg_failed(build->context);
}

static void record_limits(const wg_build *build)
{
    const wg_kit *kit = build->kit;
    wg_table *table = new_table(build, "group", WG_GROUP_SCHEMA);
    for (size_t i = 0; table && i < kit->groups.count; i++) {
        const wg_group *group = &kit->groups.items[i];
        wg_table_append(build->context, table, 4, group->name, group->max,
                        wg_group_kind_names[group->kind], group->min);
    }
    table = new_table(build, "quota", WG_QUOTA_SCHEMA);
    for (size_t i = 0; table && i < kit->pieces.count; i++) {
        const wg_piece *piece = &kit->pieces.items[i];
        if (piece->min || piece->max)
            wg_table_append(build->context, table, 3, piece->name, piece->min, piece->max);
    }
}

static void record_boxes(const wg_build *build)
{
    static const char *const states[] = {
        [WG_BOX_EMPTY] = "empty", [WG_BOX_FILLED] = "filled", [WG_BOX_OPEN] = "open"};
    wg_table *table = new_table(build, "box", WG_BOX_SCHEMA);
    const uint8_t *state = build->boxes;
    for (int y = 0; table && y < build->height; y += build->growth.box)
        for (int x = 0; x < build->width; x += build->growth.box)
            wg_table_append(build->context, table, 3, x, y, states[*state++]);
}

bool wg_append_marks(const wg_build *build, wg_table *table)
{
    uint32_t difficulty = wg_difficulty_of(build);
    bool is_paced =
        table && table->column_count >= 8 && wg_column_find(table, "count") == &table->columns[6] &&
        table->columns[6].type == WG_U32 &&
        wg_column_find(table, "progress") == &table->columns[7] && table->columns[7].type == WG_U8;
    for (size_t i = 0; table && i < build->marks.count; i++) {
        const wg_mark *mark = &build->marks.items[i];
        wg_table_append(build->context, table, is_paced ? 8 : 6, mark->at.x, mark->at.y, mark->slot,
                        mark->what, mark->team, difficulty, mark->count, mark->progress);
    }
    return !wg_failed(build->context);
}

static void record_node(const wg_build *build, const wg_brief *brief)
{
    wg_context *context = build->context;
    wg_table *table = new_table(build, "exit", WG_EXIT_SCHEMA " " WG_EXIT_WIDTH " " WG_EXIT_ONWARD);
    for (size_t i = 0; table && i < brief->way_count; i++) {
        const wg_way_out *way = &brief->ways[i];
        wg_spot at = build->landings.items[i + 1].at;
        wg_table_append(context, table, 7, at.x, at.y, way->to, way->kind, way->lock,
                        build->params->plan ? 1 : build->kit->passage.width, way->is_onward);
    }
    char id[WG_NUMBER_SIZE];
    wg_format_integer(id, brief->node);
    wg_set(context, build->world, "node", id);
    if (brief->name[0])
        wg_set(context, build->world, "place", brief->name);
    if (brief->sea_side != WG_NO_SIDE && !build->params->plan)
        wg_set(context, build->world, "sea", wg_side_names[brief->sea_side]);
    wg_set(context, build->world, "promise.exits", "yes");
    wg_set(context, build->world, "promise.neighbours", "yes");
}

bool wg_record_level(wg_build *build)
{
    static const char *const promises[] = {"promise.overlap", "promise.bounds", "promise.joints",
                                           "promise.marks"};
    const wg_brief *brief = build->params->brief;
    record_pieces(build);
    wg_append_joints(build, new_table(build, "joint", WG_JOINT_SCHEMA), NULL);
    record_limits(build);
    if (!build->params->plan)
        record_boxes(build);
    wg_append_marks(build, new_table(build, "mark", WG_MARK_SCHEMA " " WG_MARK_PACING));
    for (size_t i = 0; i < WG_COUNT(promises); i++)
        wg_set(build->context, build->world, promises[i], "yes");
    if (!build->params->plan || build->keeps_limits) {
        wg_set(build->context, build->world, "promise.counts", "yes");
        wg_set(build->context, build->world, "promise.groups", "yes");
    }
    if (!build->params->plan) {
        wg_set(build->context, build->world, "promise.boxes", "yes");
        wg_set_number(build->context, build->world, "promise.structure-spacing",
                      build->growth.spacing);
    }
    if (wg_boss_is_required(build) && !build->lacks_goal)
        wg_set(build->context, build->world, "promise.boss", "yes");
    if (brief)
        record_node(build, brief);
    return !wg_failed(build->context) &&
           wg_kit_add_tables(build->context, build->kit, build->world);
}
