/* Lays a designer's own art (see exchange/tiled/art.h), turned as each piece was.
 *
 * A cell keeps its stack while its class is the one that was drawn. A cell that has changed, such
 * as a capped door, looks like a neighbour in its piece; and any other cell takes the stack most
 * used for its glyph or class, or failing that a generated tile. */
#include "exchange/tiled/rows.h"
#include "exchange/tiled/write/art_tables.h"
#include "exchange/tiled/write/neighbours.h"
#include "exchange/tiled/write/turning.h"
#include "world/level.h"

#include <string.h>

typedef struct art_laying {
    wg_map_draft *draft;
    wg_context *context;
    size_t layer_count, stack_count; /* stack 0 is none */
    uint32_t *stack_gids;            /* layer_count for each */
    uint8_t *stack_glyph;
    const uint8_t *generated; /* by row of art_stack; may be NULL */
    uint32_t fill[WG_GLYPH_CODES];
    uint32_t *stack; /* by cell */
    uint8_t *turning;
    const wg_map_object *objects; /* by row of art_object */
    wg_map row_of_object;         /* by piece and id */
    uint32_t last_id;
} art_laying;

bool wg_has_art(const wg_world *world)
{
    return wg_table_find(world, "art_stack");
}

/* Cuts the next number off a list parted by commas. */
static bool next_number(const char **list, uint32_t *number)
{
    const char *start = *list;
    uint64_t value = 0;
    for (; **list >= '0' && **list <= '9' && value <= UINT32_MAX; ++*list)
        value = value * 10 + (uint64_t)(**list - '0');
    bool found = *list > start && value <= UINT32_MAX;
    *number = (uint32_t)value;
    *list += found && **list == ',';
    return found;
}

static void choose_fills(art_laying *state, const wg_table *table)
{
    const wg_tilemap *map = &state->draft->level;
    const uint32_t *uses = wg_cells(table, "uses", WG_U32);
    uint32_t of_class[WG_UNCLASSED + 1] = {0};
    for (uint32_t stack = 1; stack < state->stack_count; stack++) {
        uint8_t glyph = state->stack_glyph[stack];
        uint32_t *const bests[] = {&state->fill[glyph], &of_class[map->class_of[glyph]]};
        for (size_t i = 0; i < WG_COUNT(bests); i++)
            if (!*bests[i] || uses[stack - 1] > uses[*bests[i] - 1])
                *bests[i] = stack;
    }
    for (int glyph = 0; glyph < WG_GLYPH_CODES; glyph++)
        if (!state->fill[glyph])
            state->fill[glyph] = of_class[map->class_of[glyph]];
}

static bool read_stacks(art_laying *state)
{
    const wg_table *table = wg_art_table(state->draft, "art_stack", WG_ART_STACK_SCHEMA);
    if (!table)
        return false;
    state->layer_count = state->draft->map.layers.count;
    state->stack_count = table->rows + 1;
    state->stack_gids = wg_pool_alloc(state->context, &state->context->scratch, state->stack_count,
                                      state->layer_count * sizeof(uint32_t));
    state->stack_glyph = WG_NEW(state->context, uint8_t, state->stack_count);
    state->generated = wg_cells(table, "generated", WG_U8);
    if (!state->stack_gids || !state->stack_glyph)
        return false;
    for (size_t stack = 1; stack < state->stack_count; stack++) {
        const char *list = wg_optional_text(table, "gids", stack - 1);
        state->stack_glyph[stack] =
            (uint8_t)*wg_optional_text(table, "glyph", stack - 1) % WG_GLYPH_CODES;
        for (size_t layer = 0; layer < state->layer_count; layer++) {
            uint32_t *gid = &state->stack_gids[stack * state->layer_count + layer];
            if (!next_number(&list, gid) || (*gid && !wg_map_tileset_of(&state->draft->map, *gid)))
                return wg_art_damaged(state->draft, table->name);
        }
    }
    choose_fills(state, table);
    return true;
}

typedef struct piece_placing {
    wg_fix x, y, turn;
    bool mirror;
} piece_placing;

static int turning_of(piece_placing at)
{
    return (int)(at.turn / (90 * WG_FIX_ONE) % 4 + 4) % 4 | at.mirror * WG_MIRRORED;
}

static void stamp_row(art_laying *state, const wg_table *table, size_t row, piece_placing at)
{
    const wg_tilemap *map = &state->draft->level;
    const char *list = wg_optional_text(table, "stacks", row);
    int down = (int)WG_MIN(wg_art_whole(table, "row", row), (uint32_t)WG_MAX_GRID);
    uint32_t stack;
    for (int across = 0; next_number(&list, &stack); across++) {
        int64_t x, y;
        wg_piece_tile(at.x, at.y, at.turn, at.mirror, across, down, &x, &y);
        if (!stack || x < 0 || y < 0 || x >= map->width || y >= map->height)
            continue;
        state->stack[y * map->width + x] = stack;
        state->turning[y * map->width + x] = (uint8_t)turning_of(at);
    }
}

/* Each copy of a piece has ids of its own, and a property that names an object names that copy's.
 */
static void renumber(art_laying *state, wg_str piece, size_t row, wg_map_object *object)
{
    object->id = ++state->last_id;
    for (size_t i = 0, copied = false; i < object->details.properties.count; i++) {
        const wg_property *property = &object->details.properties.items[i];
        int id;
        if (strcmp(property->type, "object") != 0 ||
            !wg_parse_int(property->value, 1, INT32_MAX, &id))
            continue;
        if (!copied++ && !wg_unshare_details(state->context, &object->details))
            return;
        uint32_t other = wg_map_get(&state->row_of_object, (uint64_t)piece << 32 | (uint32_t)id);
        object->details.properties.items[i].value = wg_format_text(
            state->context, "%u", other == WG_NONE ? 0 : object->id + other - (uint32_t)row);
    }
}

static void place_object(art_laying *state, const wg_table *table, size_t row, piece_placing at)
{
    wg_tiled_map *map = &state->draft->map;
    wg_map_object object = state->objects[row];
    wg_str piece = ((const wg_str *)wg_cells(table, "piece", WG_STR))[row];
    if (piece)
        renumber(state, piece, row, &object);
    if (wg_failed(state->context) || !wg_turn_object(state->context, map, turning_of(at), &object))
        return;
    object.anchor.x += wg_fix_to_double(at.x) * map->tile_width;
    object.anchor.y += wg_fix_to_double(at.y) * map->tile_height;
    state->last_id = WG_MAX(state->last_id, object.id);
    wg_map_layer *layer = &map->layers.items[wg_art_whole(table, "layer", row)];
    (void)WG_PUSH(state->context, layer->objects, object);
}

typedef void row_placer(art_laying *state, const wg_table *table, size_t row, piece_placing at);

/* A piece's rows follow each other. Those of no piece are placed once, as they are. */
static bool place_rows(art_laying *state, const char *name, const char *schema, row_placer *place)
{
    const wg_table *table = wg_art_table(state->draft, name, schema);
    if (!table)
        return false;
    const wg_str *owner = wg_cells(table, "piece", WG_STR);
    const uint32_t *ids = wg_cells(table, "id", WG_U32);
    wg_map first_row = {0};
    for (size_t row = table->rows; row-- > 0;) {
        wg_map_put(state->context, &first_row, owner[row], (uint32_t)row);
        if (ids && owner[row])
            wg_map_put(state->context, &state->row_of_object, (uint64_t)owner[row] << 32 | ids[row],
                       (uint32_t)row);
    }
    for (size_t row = 0; row < table->rows; row++)
        if (!owner[row])
            place(state, table, row, (piece_placing){0});
    const wg_table *pieces = wg_table_find(state->draft->world, "piece");
    const wg_str *names = wg_cells(pieces, "name", WG_STR);
    const wg_fix *x = wg_cells(pieces, "x", WG_FIX), *y = wg_cells(pieces, "y", WG_FIX);
    const wg_fix *turn = wg_cells(pieces, "turn", WG_FIX);
    const uint8_t *mirror = wg_cells(pieces, "mirror", WG_U8);
    if (pieces && !(names && x && y && turn && mirror))
        return wg_art_damaged(state->draft, "piece");
    for (size_t i = 0; pieces && i < pieces->rows && !wg_failed(state->context); i++)
        for (size_t row = wg_map_get(&first_row, names[i]);
             names[i] && row < table->rows && owner[row] == names[i]; row++)
            place(state, table, row, (piece_placing){x[i], y[i], turn[i], mirror[i] != 0});
    return !wg_failed(state->context);
}

static bool stack_suits(const art_laying *state, size_t cell, uint8_t glyph)
{
    const uint8_t *class_of = state->draft->level.class_of;
    uint32_t stack = state->stack[cell];
    return stack && stack < state->stack_count &&
           class_of[state->stack_glyph[stack]] == class_of[glyph];
}

/* The cell whose art this one shows, or SIZE_MAX. */
static size_t model_cell(const art_laying *state, size_t cell)
{
    const wg_tilemap *map = &state->draft->level;
    if (stack_suits(state, cell, map->tile[cell]))
        return cell;
    if (!state->stack[cell] || !map->zone || !map->zone[cell])
        return SIZE_MAX;
    enum { REACH = 4 }; /* half of the widest door */
    for (int step = 0; step < REACH * 4; step++) {
        int x = (int)cell % map->width + wg_neighbour_x[step % 4 * 2] * (step / 4 + 1);
        int y = (int)cell / map->width + wg_neighbour_y[step % 4 * 2] * (step / 4 + 1);
        if (x < 0 || y < 0 || x >= map->width || y >= map->height)
            continue;
        size_t other = (size_t)y * map->width + x;
        if (map->zone[other] == map->zone[cell] && stack_suits(state, other, map->tile[cell]))
            return other;
    }
    return SIZE_MAX;
}

/* Gives each cell the stack and the turning that it shows, and marks those that take generated
 * tiles. */
static bool choose_stacks(art_laying *state, uint8_t *bare)
{
    size_t cells = state->draft->cells;
    uint32_t *stacks = WG_NEW(state->context, uint32_t, cells);
    uint8_t *turnings = WG_NEW(state->context, uint8_t, cells);
    for (size_t cell = 0; stacks && turnings && cell < cells; cell++) {
        size_t model = model_cell(state, cell);
        uint32_t stack =
            model == SIZE_MAX ? state->fill[state->draft->level.tile[cell]] : state->stack[model];
        stacks[cell] = stack;
        turnings[cell] = model == SIZE_MAX ? 0 : state->turning[model];
        bare[cell] =
            !stack || !state->layer_count || (state->generated && state->generated[stack - 1]);
    }
    state->stack = stacks;
    state->turning = turnings;
    return !wg_failed(state->context);
}

/* Tiles that flips cannot turn become objects, in a layer just above their own. */
static bool lay_layer(art_laying *state, size_t place)
{
    wg_tiled_map *map = &state->draft->map;
    const wg_map_layer *layer = &map->layers.items[place];
    wg_map_layer turned = {wg_format_text(state->context, "%s (turned)", layer->name),
                           WG_OBJECT_LAYER, layer->opacity, .details = layer->details};
    wg_shift shift = wg_layer_shift(map, layer), back = {-shift.x, -shift.y};
    for (size_t cell = 0; cell < state->draft->cells && wg_keep_going(state->context, cell);
         cell++) {
        uint32_t gid = state->stack_gids[state->stack[cell] * state->layer_count + place];
        wg_map_object object;
        if (!wg_turns_into_object(map, gid, layer->offset, state->turning[cell], &object)) {
            layer->gids[wg_wrapped_cell(map, cell, back)] =
                wg_turned_gid(gid, state->turning[cell]);
            continue;
        }
        int x = (int)cell % map->width, y = (int)cell / map->width;
        object.anchor.x += (double)x * map->tile_width;
        object.anchor.y += (double)y * map->tile_height;
        if (!WG_PUSH(state->context, turned.objects, object))
            return false;
    }
    if (!turned.objects.count || wg_failed(state->context))
        return !wg_failed(state->context);
    return wg_unshare_details(state->context, &turned.details) &&
           wg_set_property(state->context, &turned.details, WG_LAYER_CLASS, "string", "none") &&
           wg_add_field(state->context, &turned.details.fields, "draworder", WG_DETAIL_TEXT,
                        "index") &&
           wg_map_add_layer(state->context, map, turned) && wg_lower_layer(state->draft, place + 1);
}

bool wg_lay_art(wg_map_draft *draft)
{
    art_laying state = {draft, draft->context, .objects = wg_read_art_tables(draft)};
    state.stack = WG_NEW(draft->context, uint32_t, draft->cells);
    state.turning = WG_NEW(draft->context, uint8_t, draft->cells);
    uint8_t *bare = WG_NEW(draft->context, uint8_t, draft->cells);
    if (!state.objects || !state.stack || !state.turning || !bare || !read_stacks(&state))
        return false;
    const uint32_t *imported = wg_layer(draft->world, "art", WG_U32);
    if (imported)
        memcpy(state.stack, imported, draft->cells * sizeof *imported);
    if ((!imported && !place_rows(&state, "art", WG_ART_SCHEMA, stamp_row)) ||
        !place_rows(&state, "art_object", WG_ART_OBJECT_SCHEMA, place_object) ||
        !choose_stacks(&state, bare))
        return false;
    for (size_t place = state.layer_count;
         place-- > 0;) /* so that a new layer moves none to come */
        if (draft->map.layers.items[place].gids && !lay_layer(&state, place))
            return false;
    return !memchr(bare, true, draft->cells) || wg_lay_generated(draft, bare);
}
