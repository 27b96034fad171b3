/* Reads a finished level back: its settings, pieces, joints and marks, and what must not move. */
#include "base/source.h"
#include "level/reroll/reroll.h"
#include "world/level.h"
#include "world/pin.h"

bool wg_begins_as(wg_context *context, const wg_table *table, const char *schema)
{
    char *rest = wg_copy_text(context, schema), *word;
    for (size_t i = 0; rest && (word = wg_next_word(&rest)); i++) {
        char *type = strchr(word, ':');
        *type++ = 0;
        if (i == table->column_count || strcmp(table->columns[i].name, word) != 0 ||
            strcmp(wg_type_names[table->columns[i].type], type) != 0)
            return wg_fail(context, "table %s must begin with the columns %s", table->name, schema);
    }
    return !wg_failed(context);
}

static const wg_table *table_as_written(const wg_build *blank, const char *name, const char *schema)
{
    const wg_table *table = wg_table_need(blank->context, blank->world, name, "wgen-tiles");
    return table && wg_begins_as(blank->context, table, schema) ? table : NULL;
}

static bool legend_agrees(const wg_build *blank, const wg_tilemap *map)
{
    const wg_kit *kit = blank->kit;
    for (int glyph = '!'; glyph <= '~'; glyph++) {
        const wg_kit_tile *tile = &kit->tiles[glyph];
        if (tile->name && !tile->implied && map->name_of[glyph] &&
            map->class_of[glyph] != tile->tile_class)
            return wg_fail(blank->context,
                           "tile %c is %s in the level, but %s in kit %s; give --kit the kit that "
                           "the level was made from",
                           glyph, map->name_of[glyph], tile->name, kit->name);
    }
    return true;
}

bool wg_adopt_level(wg_build *blank, wg_tiles_params *params)
{
    wg_context *context = blank->context;
    const wg_world *world = blank->world;
    const char *palette = wg_get(world, "palette");
    const uint32_t *difficulty = wg_cells(wg_table_find(world, "mark"), "difficulty", WG_U32);
    double box = blank->growth.box, spacing = blank->growth.spacing;
    wg_tilemap map;
    if (!wg_tilemap_open(context, world, &map) || !legend_agrees(blank, &map) ||
        !wg_get_number(context, world, "box", 1, WG_MAX_GRID, &box) ||
        !wg_get_number(context, world, "promise.structure-spacing", 0, WG_MAX_SPACING, &spacing))
        return false;
    blank->width = map.width, blank->height = map.height;
    blank->growth.box = (int)box, blank->growth.spacing = (int)spacing;
    blank->growth.travel = (int)map.travel;
    blank->palette = palette ? palette : "";
    blank->sea_side = WG_NO_SIDE;
    blank->tile = map.tile;
    blank->kit->margin = WG_MAX(blank->kit->margin, wg_edge_margin(blank));
    for (int glyph = '!'; glyph <= '~'; glyph++)
        blank->passable[glyph] = blank->kit->tiles[glyph].name &&
                                 wg_is_passable(blank->kit->tiles[glyph].tile_class, map.travel);
    params->site = params->site ? params->site : wg_get(world, "site");
    if (!params->difficulty.given && difficulty && wg_table_find(world, "mark")->rows)
        params->difficulty = (wg_maybe_int){(int)WG_MIN(difficulty[0], INT32_MAX), true};
    return wg_learn_tiles(blank);
}

static const wg_piece *piece_named(const wg_kit *kit, const char *name, wg_original *was)
{
    for (size_t i = 0; i < kit->pieces.count; i++)
        if (!strcmp(kit->pieces.items[i].name, name))
            return &kit->pieces.items[i];
    return &was->unknown;
}

/* The zones say where a piece lies, whatever its row does. */
static bool read_zones(const wg_build *blank, const wg_id_index *index, wg_original *was)
{
    const uint32_t *zone =
        wg_layer_need(blank->context, blank->world, "zone", WG_U32, "wgen-tiles");
    if (!zone)
        return false;
    WG_EACH_TILE (wg_whole_level(blank), x, y) {
        size_t cell = wg_cell(blank, x, y);
        if (!zone[cell])
            continue;
        uint32_t row = wg_id_row(index, zone[cell]);
        if (row == WG_NONE)
            return wg_fail(blank->context, "zone %u, at %d,%d, is no piece", zone[cell], x, y);
        wg_placed *placed = &was->placed[row];
        wg_rect now = placed->area++ ? placed->bounds : (wg_rect){x, y, 1, 1};
        int left = WG_MIN(now.left, x), right = WG_MAX(now.left + now.width, x + 1);
        placed->bounds = (wg_rect){left, now.top, right - left, y - now.top + 1};
        was->zone[cell] = row + 1;
        was->former[row].is_whole &=
            was->asked[cell] && x > 0 && y > 0 && x + 1 < blank->width && y + 1 < blank->height;
    }
    return true;
}

static bool read_pieces(const wg_build *blank, wg_id_index *index, wg_original *was)
{
    wg_context *context = blank->context;
    const wg_table *table = table_as_written(blank, "piece", WG_PIECE_SCHEMA);
    if (!table || !wg_id_index_build(context, table, index))
        return false;
    const uint32_t *id = wg_cells(table, "id", WG_U32),
                   *structure = wg_cells(table, "structure", WG_U32);
    const wg_str *name = wg_cells(table, "name", WG_STR);
    const wg_fix *turn = wg_cells(table, "turn", WG_FIX);
    const uint8_t *mirror = wg_cells(table, "mirror", WG_U8);
    const wg_piece **by_name = WG_NEW(context, const wg_piece *, blank->world->text_count);
    wg_map numbers = {0};
    was->piece_count = table->rows;
    was->placed = WG_NEW(context, wg_placed, table->rows);
    was->former = WG_NEW(context, wg_former, table->rows);
    was->unknown = (wg_piece){.name = "", .recipe.kind = WG_NO_RECIPE};
    for (size_t row = 0; row < table->rows && !wg_failed(context); row++) {
        if (!by_name[name[row]])
            by_name[name[row]] = piece_named(blank->kit, wg_text(blank->world, name[row]), was);
        if (wg_map_get(&numbers, structure[row]) == WG_NONE &&
            WG_PUSH(context, was->structure_ids, structure[row]))
            wg_map_put(context, &numbers, structure[row], (uint32_t)was->structure_ids.count);
        was->placed[row] =
            (wg_placed){by_name[name[row]],
                        wg_pose_turned(wg_wrap_degrees(wg_fix_to_double(turn[row])), mirror[row]),
                        .structure = wg_map_get(&numbers, structure[row]), .entrance = WG_NONE,
                        .last_joint = WG_NONE};
        was->former[row] = (wg_former){id[row], .is_whole = true};
    }
    return !wg_failed(context) && read_zones(blank, index, was);
}

static bool read_joints(const wg_build *blank, const wg_id_index *index, wg_original *was)
{
    static const char *const names[2][4] = {{"a", "socket_a", "ax", "ay"},
                                            {"b", "socket_b", "bx", "by"}};
    const wg_table *table = table_as_written(blank, "joint", WG_JOINT_SCHEMA);
    if (!table || !(was->joints = WG_NEW(blank->context, wg_former_joint, table->rows)))
        return false;
    const wg_str *kind = wg_cells(table, "kind", WG_STR);
    was->joint_count = table->rows;
    for (int end = 0; end < 2; end++) {
        const uint32_t *id = wg_cells(table, names[end][0], WG_U32),
                       *number = wg_cells(table, names[end][1], WG_U32);
        const wg_fix *x = wg_cells(table, names[end][2], WG_FIX),
                     *y = wg_cells(table, names[end][3], WG_FIX);
        for (size_t row = 0; row < table->rows; row++) {
            wg_former_joint *joint = &was->joints[row];
            if ((joint->piece[end] = wg_id_row(index, id[row])) == WG_NONE)
                return wg_fail(blank->context, "a joint names piece %u, which is missing", id[row]);
            joint->number[end] = number[row];
            joint->at[end] = (wg_pair){wg_fix_to_double(x[row]), wg_fix_to_double(y[row])};
            joint->binds = !wg_list_has("passage,loop", wg_text(blank->world, kind[row]));
        }
    }
    return true;
}

static void anchor(const wg_build *blank, wg_original *was, int x, int y)
{
    if (wg_on_level(blank, x, y))
        was->is_anchor[wg_cell(blank, x, y)] = true;
}

static bool read_marks(const wg_build *blank, wg_original *was)
{
    const wg_world *world = blank->world;
    const wg_table *table = table_as_written(blank, "mark", WG_MARK_SCHEMA);
    if (!table || !(was->marks = WG_NEW(blank->context, wg_mark, table->rows)))
        return false;
    const int32_t *x = wg_cells(table, "x", WG_I32), *y = wg_cells(table, "y", WG_I32);
    const wg_str *slot = wg_cells(table, "slot", WG_STR), *what = wg_cells(table, "what", WG_STR);
    const uint8_t *progress = wg_cells(table, "progress", WG_U8);
    for (; was->mark_count < table->rows; was->mark_count++) {
        size_t row = was->mark_count;
        wg_mark *mark = &was->marks[row];
        *mark = (wg_mark){{x[row], y[row]},
                          wg_copy_text(blank->context, wg_text(world, slot[row])),
                          wg_copy_text(blank->context, wg_text(world, what[row])),
                          .progress = progress ? progress[row] : 0};
        if (!mark->slot || !mark->what)
            return false;
        if (!wg_on_level(blank, x[row], y[row]))
            return wg_fail(blank->context, "the mark at %d,%d is off the grid", x[row], y[row]);
        uint32_t zone = was->zone[wg_cell(blank, x[row], y[row])];
        if (!strcmp(mark->slot, "start"))
            was->start = mark->at;
        if (!zone || !strcmp(mark->slot, "start"))
            anchor(blank, was, x[row], y[row]);
        else if (wg_is_key_mark(mark))
            was->former[zone - 1].is_anchored = true;
    }
    return true;
}

/* A pinned mark keeps its tile, and a pinned piece stays whole. */
static bool heed_pins(const wg_build *blank, const wg_id_index *index, wg_original *was)
{
    for (size_t row = 0; row < wg_pin_count(blank->world); row++) {
        wg_pin pin = wg_pin_at(blank->world, row);
        char *rest = wg_copy_text(blank->context, pin.key);
        int64_t number[2] = {-1, -1};
        if (!rest)
            return false;
        for (int i = 0; i < 2; i++) {
            const char *word = wg_next_word(&rest);
            if (word)
                wg_parse_integer(word, 0, INT32_MAX, &number[i]);
        }
        if (!strcmp(pin.table, "mark"))
            anchor(blank, was, (int)number[0], (int)number[1]);
        uint32_t piece =
            strcmp(pin.table, "piece") ? WG_NONE : wg_id_row(index, (uint32_t)number[0]);
        if (piece != WG_NONE)
            was->former[piece].is_whole = false;
    }
    return true;
}

static void find_anchors(const wg_build *blank, wg_original *was)
{
    const uint8_t *painted = wg_layer(blank->world, WG_PAINTED_LAYER, WG_U8);
    const wg_table *exits = wg_table_find(blank->world, "exit");
    const int32_t *x = wg_cells(exits, "x", WG_I32), *y = wg_cells(exits, "y", WG_I32);
    for (size_t row = 0; x && y && row < exits->rows; row++)
        anchor(blank, was, x[row], y[row]);
    WG_EACH_TILE (wg_grown(blank, was->area, 1), column, row) {
        size_t cell = wg_cell(blank, column, row);
        bool is_painted = painted && painted[cell];
        was->is_anchor[cell] |= is_painted || (was->door && was->door[cell]);
        if (was->zone[cell]) {
            was->former[was->zone[cell] - 1].is_anchored |= was->is_anchor[cell];
            was->former[was->zone[cell] - 1].is_painted |= is_painted;
        }
    }
}

bool wg_read_level_back(const wg_build *blank, wg_original *was)
{
    wg_context *context = blank->context;
    const wg_world *world = blank->world;
    size_t cells = wg_cell_count(world);
    wg_id_index index;
    was->tile = WG_NEW(context, uint8_t, cells);
    was->zone = WG_NEW(context, uint32_t, cells);
    was->is_anchor = WG_NEW(context, uint8_t, cells);
    if (wg_failed(context))
        return false;
    memcpy(was->tile, blank->tile, cells);
    if (wg_has_plan(world)) {
        was->room = wg_layer_need(context, world, "room", WG_U32, "wgen-tiles");
        was->door = wg_layer_need(context, world, "door", WG_U32, "wgen-tiles");
    }
    was->street = wg_layer(world, "street", WG_U32);
    was->is_outdoors = !was->room && blank->passable[blank->kit->background];
    if (wg_failed(context) || !read_pieces(blank, &index, was) ||
        !read_joints(blank, &index, was) || !read_marks(blank, was) ||
        !heed_pins(blank, &index, was) ||
        (wg_table_find(world, "outline") && !table_as_written(blank, "outline", WG_OUTLINE_SCHEMA)))
        return false;
    find_anchors(blank, was);
    wg_build level = *blank;
    level.zone = was->zone;
    return wg_take_stock_of_ways(&level, &was->regions, &was->stranded);
}
