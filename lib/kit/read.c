/* The lines that describe a kit as a whole. */
#include "base/shelf.h"
#include "kit/syntax.h"

#include <string.h>

#define NO_BREAK_SPACE "\xc2\xa0"

enum { MAX_SPAN = 1024, MAX_RENAMINGS = 1024, MAX_VARIETY = 256 };

const char *const wg_group_kind_names[] = {"plain", "optional", "boss", NULL};
static const char *const footings[] = {"land", "water", "any", NULL};
static const char *const passage_styles[] = {"built", "worn", "none", NULL};
static const wg_field no_fields[] = {{0}};

static const wg_field settings[] = {
    {WG_FIELD("kit", WORD, wg_kit, name)},
    {WG_FIELD("palette", WORD, wg_kit, palette)},
    {WG_FIELD("sites", WORD, wg_kit, sites)},
    {WG_FIELD("size", SIZE, wg_kit, growth.size), WG_MIN_LEVEL, WG_MAX_GRID},
    {WG_FIELD("travel", CHOICE, wg_kit, growth.travel), 0, 0, wg_travel_names},
    {WG_FIELD("box", INT, wg_kit, growth.box), WG_MIN_BOX, WG_MAX_GRID},
    {WG_FIELD("spacing", INT, wg_kit, growth.spacing), 0, WG_MAX_SPACING},
    {WG_FIELD("structure-pieces", INT, wg_kit, growth.structure_pieces), 1, WG_KIT_MAX_COUNT},
    {WG_FIELD("zones", INT, wg_kit, growth.zones), 0, WG_KIT_MAX_COUNT},
    {WG_FIELD("density", NUMBER, wg_kit, growth.density), 0, 100},
    {WG_FIELD("gap-chance", NUMBER, wg_kit, growth.gap_chance), 0, 100},
    {WG_FIELD("gap", RANGE, wg_kit, growth.gap), 1, WG_MAX_GAP},
    {WG_FIELD("loops", NUMBER, wg_kit, growth.loops), 0, 100},
    {WG_FIELD("boss-chance", NUMBER, wg_kit, growth.boss_chance), 0, 100},
    {WG_FIELD("variety", INT, wg_kit, variety), 0, MAX_VARIETY},
    {WG_FIELD("margin", INT, wg_kit, margin), 1, WG_MAX_SPACING},
    {WG_FIELD("background", TILE, wg_kit, background)},
    {WG_FIELD("filler", TILE, wg_kit, filler)},
    {0}};

static bool read_about(wg_kit_reader *reader)
{
    reader->kit->about = wg_trim(reader->rest);
    return true;
}

static bool read_gaps(wg_kit_reader *reader)
{
    static const char *const kinds[] = {"background", "passage", NULL};
    static const wg_field field = {"gaps", WG_FIELD_CHOICE, 0, 0, 0, kinds};
    int kind = 0;
    if (!wg_read_field(reader, &field, &kind))
        return false;
    reader->kit->gap_is_passage = kind;
    return wg_read_fields(reader, no_fields, NULL);
}

static bool read_tile(wg_kit_reader *reader)
{
    static const wg_field glyph_field = {"tile", WG_FIELD_GLYPH};
    static const wg_field name_field = {WG_FIELD("a tile's name", WORD, wg_kit_tile, name)};
    static const wg_field class_field = {
        WG_FIELD("a tile's class", CHOICE, wg_kit_tile, tile_class), 0, 0, wg_class_names};
    uint8_t glyph = 0;
    wg_kit_tile tile = {.line = reader->line};
    if (!wg_read_field(reader, &glyph_field, &glyph) ||
        !wg_read_field(reader, &name_field, &tile) || !wg_read_field(reader, &class_field, &tile))
        return false;
    if (reader->kit->tiles[glyph].name)
        return wg_kit_fail(reader, "glyph %c is already the tile %s; choose another", glyph,
                           reader->kit->tiles[glyph].name);
    reader->kit->tiles[glyph] = tile;
    reader->initial[glyph] = tile.name[0];
    return wg_read_fields(reader, no_fields, NULL);
}

static bool read_start(wg_kit_reader *reader)
{
    static const wg_field fields[] = {{WG_FIELD("floor", TILE, wg_kit, start_floor)}, {0}};
    return wg_read_tile(reader, &reader->kit->start) && wg_read_fields(reader, fields, reader->kit);
}

static bool read_gate(wg_kit_reader *reader)
{
    static const wg_field fields[] = {{WG_FIELD("wall", TILE, wg_kit, gate_wall)}, {0}};
    return wg_read_tile(reader, &reader->kit->gate) && wg_read_fields(reader, fields, reader->kit);
}

static bool read_border(wg_kit_reader *reader)
{
    static const char *const kinds[] = {"open", "closed", NULL};
    static const wg_field field = {"border", WG_FIELD_CHOICE, 0, 0, 0, kinds};
    int kind = 0;
    if (!wg_read_field(reader, &field, &kind))
        return false;
    reader->kit->is_closed = kind;
    return wg_read_fields(reader, no_fields, NULL);
}

static bool read_passage(wg_kit_reader *reader)
{
    static const wg_field style = {WG_FIELD("passage", CHOICE, wg_passage, style), 0, 0,
                                   passage_styles};
    static const wg_field fields[] = {
        {WG_FIELD("width", INT, wg_passage, width), 1, WG_MAX_PASSAGE},
        {WG_FIELD("floor", TILE, wg_passage, floor)},
        {WG_FIELD("wall", TILE, wg_passage, wall)},
        {WG_FIELD("bridge", TILE, wg_passage, bridge)},
        {WG_FIELD("ford", TILE, wg_passage, ford)},
        {WG_FIELD("dock", TILE, wg_passage, dock)},
        {0}};
    wg_passage *passage = &reader->kit->passage;
    return wg_read_field(reader, &style, passage) && wg_read_fields(reader, fields, passage);
}

static bool read_water(wg_kit_reader *reader, const char *what, double most, wg_water *water)
{
    static const wg_field fields[] = {{WG_FIELD("deep", TILE, wg_water, deep)},
                                      {WG_FIELD("shallow", TILE, wg_water, shallow)},
                                      {WG_FIELD("bank", TILE, wg_water, bank)},
                                      {WG_FIELD("width", INT, wg_water, width), 1, 16},
                                      {0}};
    const wg_field share = {WG_FIELD(what, NUMBER, wg_water, share), 0, most};
    return wg_read_field(reader, &share, water) && wg_read_fields(reader, fields, water);
}

static bool read_sea(wg_kit_reader *reader)
{
    return read_water(reader, "the sea's share", WG_MAX_SEA, &reader->kit->sea);
}

static bool read_river(wg_kit_reader *reader)
{
    return read_water(reader, "the river's chance", 100, &reader->kit->river);
}

static bool read_socket_type(wg_kit_reader *reader)
{
    static const wg_field fields[] = {{WG_FIELD("glyph", GLYPH, wg_socket_type, glyph)},
                                      {WG_FIELD("fits", WORD, wg_socket_type, fits)},
                                      {WG_FIELD("open", TILE, wg_socket_type, open)},
                                      {WG_FIELD("door", TILE, wg_socket_type, door)},
                                      {WG_FIELD("cap", TILE, wg_socket_type, cap)},
                                      {WG_FIELD("inner", FLAG, wg_socket_type, inner)},
                                      {0}};
    const char *name = wg_read_word(reader, "the socket type's name");
    int type = name ? wg_kit_type(reader, name) : -1;
    if (type < 0)
        return false;
    reader->kit->types[type].line = reader->line;
    return wg_read_fields(reader, fields, &reader->kit->types[type]);
}

static bool read_group(wg_kit_reader *reader)
{
    static const wg_field fields[] = {
        {WG_FIELD("weight", NUMBER, wg_group, weight), 0, WG_KIT_MAX_WEIGHT},
        {WG_FIELD("min", INT, wg_group, min), 0, WG_KIT_MAX_COUNT},
        {WG_FIELD("max", INT, wg_group, max), 0, WG_KIT_MAX_COUNT},
        {WG_FIELD("optional", KEYWORD, wg_group, kind), WG_GROUP_OPTIONAL},
        {WG_FIELD("boss", KEYWORD, wg_group, kind), WG_GROUP_BOSS},
        {WG_FIELD("root", FLAG, wg_group, root)},
        {WG_FIELD("child", FLAG, wg_group, child)},
        {WG_FIELD("through", FLAG, wg_group, through)},
        {WG_FIELD("central", FLAG, wg_group, central)},
        {WG_FIELD("on", CHOICE, wg_group, footing), 0, 0, footings},
        {WG_FIELD("only", WORD, wg_group, only)},
        {WG_FIELD("for", WORD, wg_group, roles)},
        {0}};
    static const int default_max[] = {[WG_GROUP_OPTIONAL] = 2, [WG_GROUP_BOSS] = 1};
    const char *name = wg_read_word(reader, "the group's name");
    int index = name ? wg_kit_group(reader, name) : -1;
    if (index < 0)
        return false;
    wg_group *group = &reader->kit->groups.items[index];
    *group = (wg_group){.name = name, .weight = 1, .max = -1, .line = reader->line};
    if (!wg_read_fields(reader, fields, group))
        return false;
    if (group->max < 0)
        group->max = default_max[group->kind];
    return true;
}

static bool is_empty(const wg_glyph_set *set)
{
    return !memchr(set->has, true, sizeof set->has);
}

static bool read_rule(wg_kit_reader *reader, wg_rule rule)
{
    static const wg_field fields[] = {{WG_FIELD("on", TILES, wg_rule, on)},
                                      {WG_FIELD("beside", TILES, wg_rule, beside)},
                                      {WG_FIELD("share", NUMBER, wg_rule, share), 0, 100},
                                      {WG_FIELD("scale", NUMBER, wg_rule, scale), 1, MAX_SPAN},
                                      {WG_FIELD("reach", NUMBER, wg_rule, reach), 0, 32},
                                      {WG_FIELD("field", INT, wg_rule, field), 1, WG_KIT_MAX_RULES},
                                      {WG_FIELD("centred", FLAG, wg_rule, centred)},
                                      {WG_FIELD("late", FLAG, wg_rule, late)},
                                      {WG_FIELD("only", WORD, wg_rule, only)},
                                      {0}};
    wg_rules *rules = reader->piece ? &reader->piece->rules : &reader->kit->rules;
    if (!wg_read_tile(reader, &rule.glyph) || !wg_read_fields(reader, fields, &rule))
        return false;
    if (rule.kind == WG_RULE_EDGE && is_empty(&rule.on))
        memset(rule.on.has, true, sizeof rule.on.has);
    if (is_empty(&rule.on))
        return wg_kit_fail(reader, "say which tiles it replaces, with 'on'");
    if (is_empty(&rule.beside) == (rule.kind == WG_RULE_FRINGE))
        return wg_kit_fail(reader, "a fringe needs 'beside', and no other rule takes it");
    if (rules->count == WG_KIT_MAX_RULES)
        return wg_kit_fail(reader, "there may be at most %d rules", WG_KIT_MAX_RULES);
    return WG_PUSH(reader->context, *rules, rule);
}

static bool read_patch(wg_kit_reader *reader)
{
    return read_rule(reader, (wg_rule){.kind = WG_RULE_PATCH, .share = 25, .scale = 12});
}

static bool read_fringe(wg_kit_reader *reader)
{
    return read_rule(reader, (wg_rule){.kind = WG_RULE_FRINGE, .share = 100, .reach = 1});
}

static bool read_scatter(wg_kit_reader *reader)
{
    return read_rule(reader, (wg_rule){.kind = WG_RULE_SCATTER, .share = 2});
}

static bool read_edge(wg_kit_reader *reader)
{
    if (reader->piece)
        return wg_kit_fail(reader, "an edge belongs to the level; put it above the first piece");
    return read_rule(reader,
                     (wg_rule){.kind = WG_RULE_EDGE, .share = 100, .scale = 20, .reach = 4});
}

static bool read_rename(wg_kit_reader *reader)
{
    const char *palettes = wg_read_word(reader, "the list of palettes");
    for (char *word; palettes && (word = wg_next_word(&reader->rest));) {
        char *equals = strchr(word, '=');
        if (!equals || equals == word || !equals[1])
            return wg_kit_fail(reader, "write a renaming as OLD=NEW, not '%s'", word);
        if (reader->kit->renamings.count == MAX_RENAMINGS)
            return wg_kit_fail(reader, "a kit may have at most %d renamings", MAX_RENAMINGS);
        *equals = 0;
        wg_renaming renaming = {palettes, word, equals + 1};
        if (!WG_PUSH(reader->context, reader->kit->renamings, renaming))
            return false;
    }
    return palettes != NULL;
}

static bool read_table_line(wg_kit_reader *reader, bool is_row)
{
    const char *table = wg_read_word(reader, "the table's name");
    return table && WG_PUSH(reader->context, reader->kit->table_lines,
                            (wg_table_line){table, wg_trim(reader->rest), is_row, reader->line});
}

static bool read_table(wg_kit_reader *reader)
{
    return read_table_line(reader, false);
}

static bool read_row(wg_kit_reader *reader)
{
    return read_table_line(reader, true);
}

static const struct directive {
    const char *name;
    bool (*read)(wg_kit_reader *reader);
    bool of_piece;
} directives[] = {{"tile", read_tile},
                  {"piece", wg_read_piece},
                  {"draw", wg_read_drawing, true},
                  {"slot", wg_read_slot, true},
                  {"socket", wg_read_socket, true},
                  {"polygon", wg_read_polygon, true},
                  {"part", wg_read_part, true},
                  {"recipe", wg_read_recipe, true},
                  {"patch", read_patch},
                  {"fringe", read_fringe},
                  {"scatter", read_scatter},
                  {"edge", read_edge},
                  {"border", read_border},
                  {"gate", read_gate},
                  {"group", read_group},
                  {"socket-type", read_socket_type},
                  {"about", read_about},
                  {"layout", wg_read_layout},
                  {"gaps", read_gaps},
                  {"start", read_start},
                  {"passage", read_passage},
                  {"sea", read_sea},
                  {"river", read_river},
                  {"rename", read_rename},
                  {"table", read_table},
                  {"row", read_row}};

static bool read_line(wg_kit_reader *reader)
{
    const char *word = wg_next_word(&reader->rest);
    if (!word || word[0] == '#')
        return true;
    if (strstr(word, NO_BREAK_SPACE))
        return wg_kit_fail(reader, "this line has a no-break space; type an ordinary blank");
    for (size_t i = 0; i < WG_COUNT(directives); i++) {
        if (!wg_same_word(directives[i].name, word))
            continue;
        if (directives[i].of_piece && !reader->piece)
            return wg_kit_fail(reader, "'%s' belongs to a piece; put 'piece NAME' above it", word);
        return directives[i].read(reader);
    }
    bool of_town;
    if (!wg_read_town_line(reader, word, &of_town) || of_town)
        return !wg_failed(reader->context);
    const wg_field *setting = wg_field_find(settings, word);
    if (!setting && reader->piece && strspn(word, "!\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~"))
        return wg_kit_fail(reader,
                           "no line of a kit starts with '%.40s'; if this is a drawing, "
                           "put 'draw' above it and 'end' below",
                           word);
    if (!setting)
        return wg_kit_fail(reader, "no line of a kit starts with '%.40s'; see wgen-kit(5)", word);
    return wg_read_field(reader, setting, reader->kit) && wg_read_fields(reader, no_fields, NULL);
}

static void set_defaults(wg_kit *kit)
{
    kit->about = "";
    kit->growth = (wg_growth){.size = {96, 64},
                              .travel = WG_WALK,
                              .box = 24,
                              .spacing = 4,
                              .structure_pieces = 8,
                              .zones = 3,
                              .density = 80,
                              .gap_chance = 25,
                              .gap = {2, 4},
                              .loops = 40,
                              .boss_chance = 50};
    kit->margin = 2;
    kit->gap_is_passage = true;
    kit->is_closed = true;
    kit->passage.width = 2;
    kit->sea.width = 3;
    kit->river.width = 3;
}

wg_kit *wg_kit_read(wg_context *context, const wg_source *source)
{
    wg_kit_reader reader = {.context = context, .kit = WG_NEW(context, wg_kit, 1)};
    if (!reader.kit || !wg_lines_read(context, source, &reader.lines))
        return NULL;
    reader.kit->source = *source;
    set_defaults(reader.kit);
    while (reader.line < reader.lines.count) {
        reader.rest = reader.lines.line[reader.line++];
        if (!read_line(&reader))
            return NULL;
    }
    return wg_finish_kit(&reader) ? reader.kit : NULL;
}

static const void *read_for_shelf(wg_context *context, const wg_source *source)
{
    return wg_kit_read(context, source);
}

const wg_kit *wg_kit_borrow(wg_context *context, const wg_source *source)
{
    return wg_read_once(context, "kits", source, read_for_shelf);
}
