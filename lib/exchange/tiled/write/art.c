/* Lays a designer's own art (see exchange/tiled/tiled.h), turned as each piece was.
 *
 * A cell keeps its stack while its class is the one that was drawn. A cell that has changed, such
 * as a capped door, looks like a neighbour in its piece; and any other cell takes the stack most
 * used for its glyph or class, or failing that a generated tile. */
#include "base/maths.h"
#include "base/sets.h"
#include "exchange/path.h"
#include "exchange/tiled/write/neighbours.h"
#include "exchange/tiled/write/plan.h"
#include "world/level.h"

#include <string.h>

enum { LARGEST_TILE = 65536, MIRRORED = 4 /* in a pose, beside its quarter turns */ };

typedef struct art {
    wg_plan *plan;
    wg_context *context;
    const wg_world *world;
    size_t layer_count, stack_count; /* stack 0 is none */
    uint32_t *stack_gids;            /* layer_count for each */
    uint8_t *stack_glyph;
    uint32_t fill[WG_GLYPH_LIMIT];
    uint32_t *stack; /* by cell */
    uint8_t *pose;
} art;

bool wg_has_art(const wg_world *world)
{
    return wg_table_find(world, "art_stack");
}

static bool damaged(const art *state, const char *table)
{
    return wg_fail(state->context,
                   "table %s is missing or damaged; import the art again, or give --generated",
                   table);
}

/* A table whose columns start as the schema's do. */
static const wg_table *open_table(const art *state, const char *name, const char *schema)
{
    const wg_table *table = wg_table_find(state->world, name);
    wg_sink columns = wg_sink_to_memory(state->context);
    for (size_t i = 0; table && i < table->column_count; i++)
        wg_put_format(&columns, "%s:%s ", table->columns[i].name,
                      wg_type_names[table->columns[i].type]);
    const char *text = wg_sink_text(&columns);
    if (text && strncmp(text, schema, strlen(schema)) == 0)
        return table;
    damaged(state, name);
    return NULL;
}

static uint32_t whole(const wg_table *table, const char *column, size_t row)
{
    return ((const uint32_t *)wg_cells(table, column, WG_U32))[row];
}

static double real(const wg_table *table, const char *column, size_t row)
{
    return wg_cell_number(wg_column_find(table, column), row);
}

static const char *text(const wg_table *table, const char *column, size_t row)
{
    return wg_text(table->world, ((const wg_str *)wg_cells(table, column, WG_STR))[row]);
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

static const char *find_image(const art *state, const char *image)
{
    const wg_plan *plan = state->plan;
    const char *const folders[] = {plan->params->images ? plan->params->images : ".",
                                   plan->place->folder};
    for (size_t i = 0; i < WG_COUNT(folders); i++) {
        const char *path = wg_path_join(state->context, folders[i], image);
        if (!path || plan->place->exists(path))
            return path ? wg_plan_path(plan, path) : NULL;
    }
    wg_warn(state->context,
            "the map needs the image %s; put it there, or give its folder to --images", image);
    return image;
}

static bool read_sheets(art *state)
{
    wg_plan *plan = state->plan;
    const wg_table *grid = open_table(state, "art_grid", WG_ART_GRID_SCHEMA);
    const wg_table *table = open_table(state, "art_sheet", WG_ART_SHEET_SCHEMA);
    const wg_table *properties = open_table(state, "art_property", WG_ART_PROPERTY_SCHEMA);
    if (!grid || !table || !properties)
        return false;
    if (grid->rows != 1)
        return damaged(state, grid->name);
    plan->tile_width = (int)WG_CLAMP(whole(grid, "width", 0), 1, LARGEST_TILE);
    plan->tile_height = (int)WG_CLAMP(whole(grid, "height", 0), 1, LARGEST_TILE);
    for (size_t row = 0; row < table->rows; row++) {
        wg_map_sheet sheet = {text(table, "name", row),
                              text(table, "transparentcolor", row),
                              find_image(state, text(table, "image", row)),
                              whole(table, "firstgid", row),
                              whole(table, "tilecount", row),
                              whole(table, "columns", row),
                              whole(table, "imagewidth", row),
                              whole(table, "imageheight", row),
                              whole(table, "tilewidth", row),
                              whole(table, "tileheight", row),
                              whole(table, "margin", row),
                              whole(table, "spacing", row),
                              (int32_t)real(table, "offsetx", row),
                              (int32_t)real(table, "offsety", row)};
        if (sheet.first < wg_plan_next_gid(plan) ||
            (uint64_t)sheet.first + sheet.count > WG_GID_TILE / 2)
            return damaged(state, table->name);
        if (!sheet.image || !WG_PUSH(state->context, plan->sheets, sheet))
            return false;
    }
    for (size_t row = 0; row < properties->rows; row++) {
        wg_tile_property entry = {whole(properties, "gid", row),
                                  {text(properties, "name", row), text(properties, "type", row),
                                   text(properties, "value", row)}};
        if (!WG_PUSH(state->context, plan->properties, entry))
            return false;
    }
    return true;
}

static void choose_fills(art *state, const wg_table *table)
{
    const wg_tilemap *map = &state->plan->map;
    const uint32_t *uses = wg_cells(table, "uses", WG_U32);
    uint32_t of_class[WG_UNCLASSED + 1] = {0};
    for (uint32_t stack = 1; stack < state->stack_count; stack++) {
        uint8_t glyph = state->stack_glyph[stack];
        uint32_t *const bests[] = {&state->fill[glyph], &of_class[map->class_of[glyph]]};
        for (size_t i = 0; i < WG_COUNT(bests); i++)
            if (!*bests[i] || uses[stack - 1] > uses[*bests[i] - 1])
                *bests[i] = stack;
    }
    for (int glyph = 0; glyph < WG_GLYPH_LIMIT; glyph++)
        if (!state->fill[glyph])
            state->fill[glyph] = of_class[map->class_of[glyph]];
}

static bool read_stacks(art *state)
{
    const wg_table *table = open_table(state, "art_stack", WG_ART_STACK_SCHEMA);
    if (!table)
        return false;
    state->stack_count = table->rows + 1;
    state->stack_gids = WG_NEW(state->context, uint32_t, state->stack_count * state->layer_count);
    state->stack_glyph = WG_NEW(state->context, uint8_t, state->stack_count);
    if (!state->stack_gids || !state->stack_glyph)
        return false;
    for (size_t stack = 1; stack < state->stack_count; stack++) {
        const char *list = text(table, "gids", stack - 1);
        state->stack_glyph[stack] = (uint8_t)*text(table, "glyph", stack - 1) % WG_GLYPH_LIMIT;
        for (size_t layer = 0; layer < state->layer_count; layer++) {
            uint32_t *gid = &state->stack_gids[stack * state->layer_count + layer];
            if (!next_number(&list, gid) || (*gid & WG_GID_TILE) >= wg_plan_next_gid(state->plan))
                return damaged(state, table->name);
        }
    }
    choose_fills(state, table);
    return true;
}

static bool read_layers(art *state)
{
    wg_plan *plan = state->plan;
    const wg_table *table = open_table(state, "art_layer", WG_ART_LAYER_SCHEMA);
    if (!table)
        return false;
    if (table->rows > WG_MOST_ART_LAYERS)
        return damaged(state, table->name);
    state->layer_count = table->rows;
    for (size_t row = 0; row < table->rows; row++) {
        wg_plan_layer layer = {text(table, "name", row),
                               wg_fix_from_double(real(table, "opacity", row))};
        if (real(table, "objects", row) > 0 ? !WG_PUSH(state->context, plan->layers, layer)
                                            : !wg_plan_add_layer(plan, layer.name, layer.opacity))
            return false;
    }
    return true;
}

typedef struct placing {
    wg_fix x, y, turn;
    bool mirror;
} placing;

static int quarters_of(wg_fix turn)
{
    return (int)(turn / (90 * WG_FIX_ONE) % 4 + 4) % 4;
}

static void stamp_row(art *state, const wg_table *table, size_t row, placing at)
{
    const wg_tilemap *map = &state->plan->map;
    const char *list = text(table, "stacks", row);
    int down = (int)WG_MIN(whole(table, "row", row), (uint32_t)WG_MAX_GRID);
    uint32_t stack;
    for (int across = 0; next_number(&list, &stack); across++) {
        int64_t x, y;
        wg_piece_tile(at.x, at.y, at.turn, at.mirror, across, down, &x, &y);
        if (!stack || x < 0 || y < 0 || x >= map->width || y >= map->height)
            continue;
        state->stack[y * map->width + x] = stack;
        state->pose[y * map->width + x] = (uint8_t)(quarters_of(at.turn) | at.mirror * MIRRORED);
    }
}

/* Mirroring takes an object's bottom right corner to the new bottom left. */
static void place_object(art *state, const wg_table *table, size_t row, placing at)
{
    wg_plan *plan = state->plan;
    wg_tile_object object = {text(table, "name", row),   text(table, "class", row),
                             whole(table, "gid", row),   real(table, "left", row),
                             real(table, "bottom", row), real(table, "width", row),
                             real(table, "height", row), real(table, "rotation", row)};
    size_t layer = (size_t)whole(table, "layer", row);
    if (layer >= plan->layers.count || plan->layers.items[layer].gids) {
        damaged(state, table->name);
        return;
    }
    if (at.mirror) {
        double sine, cosine;
        wg_sin_cos_degrees(object.rotation, &sine, &cosine);
        object.left = -(object.left + object.width * cosine);
        object.bottom += object.width * sine;
        object.rotation = -object.rotation;
        object.gid ^= WG_GID_ACROSS;
    }
    wg_pair corner = {object.left / plan->tile_width, object.bottom / plan->tile_height};
    for (int quarter = quarters_of(at.turn); quarter > 0; quarter--) {
        corner = (wg_pair){-corner.y, corner.x};
        object.rotation += 90;
    }
    object.left = (corner.x + wg_fix_to_double(at.x)) * plan->tile_width;
    object.bottom = (corner.y + wg_fix_to_double(at.y)) * plan->tile_height;
    (void)WG_PUSH(state->context, plan->layers.items[layer].objects, object);
}

typedef void row_placer(art *state, const wg_table *table, size_t row, placing at);

/* A piece's rows follow each other. Those of no piece are placed once, as they are. */
static bool place_rows(art *state, const char *name, const char *schema, row_placer *place)
{
    const wg_table *table = open_table(state, name, schema);
    if (!table)
        return false;
    const wg_str *owner = wg_cells(table, "piece", WG_STR);
    wg_map first_row = {0};
    for (size_t row = table->rows; row-- > 0;)
        wg_map_put(state->context, &first_row, owner[row], (uint32_t)row);
    for (size_t row = 0; row < table->rows; row++)
        if (!owner[row])
            place(state, table, row, (placing){0});
    const wg_table *pieces = wg_table_find(state->world, "piece");
    const wg_str *names = wg_cells(pieces, "name", WG_STR);
    const wg_fix *x = wg_cells(pieces, "x", WG_FIX), *y = wg_cells(pieces, "y", WG_FIX);
    const wg_fix *turn = wg_cells(pieces, "turn", WG_FIX);
    const uint8_t *mirror = wg_cells(pieces, "mirror", WG_U8);
    if (pieces && !(names && x && y && turn && mirror))
        return damaged(state, "piece");
    for (size_t i = 0; pieces && i < pieces->rows && !wg_failed(state->context); i++)
        for (size_t row = wg_map_get(&first_row, names[i]);
             row < table->rows && owner[row] == names[i]; row++)
            place(state, table, row, (placing){x[i], y[i], turn[i], mirror[i] != 0});
    return !wg_failed(state->context);
}

static bool stack_suits(const art *state, size_t cell, uint8_t glyph)
{
    const uint8_t *class_of = state->plan->map.class_of;
    uint32_t stack = state->stack[cell];
    return stack && stack < state->stack_count &&
           class_of[state->stack_glyph[stack]] == class_of[glyph];
}

/* The cell whose art this one shows, or SIZE_MAX. */
static size_t model_cell(const art *state, size_t cell)
{
    const wg_tilemap *map = &state->plan->map;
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

static uint32_t posed(uint32_t gid, uint8_t pose)
{
    if (gid && pose & MIRRORED)
        gid ^= WG_GID_ACROSS;
    for (int quarter = pose % MIRRORED; gid && quarter > 0; quarter--)
        gid = wg_gid_turn(gid);
    return gid;
}

static bool lay_stacks(art *state)
{
    wg_plan *plan = state->plan;
    uint8_t *bare = WG_NEW(state->context, uint8_t, plan->cells);
    if (!bare)
        return false;
    for (size_t cell = 0; cell < plan->cells; cell++) {
        size_t model = model_cell(state, cell);
        uint32_t stack =
            model == SIZE_MAX ? state->fill[plan->map.tile[cell]] : state->stack[model];
        uint8_t pose = model == SIZE_MAX ? 0 : state->pose[model];
        bare[cell] = !stack;
        for (size_t layer = 0; layer < state->layer_count; layer++) {
            uint32_t *gids = plan->layers.items[layer].gids;
            if (gids)
                gids[cell] = posed(state->stack_gids[stack * state->layer_count + layer], pose);
        }
    }
    if (state->layer_count == 0)
        return wg_lay_generated(plan, NULL);
    return !memchr(bare, true, plan->cells) || wg_lay_generated(plan, bare);
}

bool wg_lay_art(wg_plan *plan)
{
    art state = {plan, plan->context, plan->world};
    state.stack = WG_NEW(plan->context, uint32_t, plan->cells);
    state.pose = WG_NEW(plan->context, uint8_t, plan->cells);
    if (!state.stack || !state.pose || !read_sheets(&state) || !read_layers(&state) ||
        !read_stacks(&state))
        return false;
    const uint32_t *imported = wg_layer(plan->world, "art", WG_U32);
    if (imported)
        memcpy(state.stack, imported, plan->cells * sizeof *imported);
    return (imported || place_rows(&state, "art", WG_ART_SCHEMA, stamp_row)) &&
           place_rows(&state, "art_object", WG_ART_OBJECT_SCHEMA, place_object) &&
           lay_stacks(&state);
}
