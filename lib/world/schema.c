/* What the standard tables and layers must be, so that no stage has to ask. */
#include "world/network.h"
#include "world/parts.h"
#include "world/plan.h"
#include "world/tilemap.h"

#include <math.h>

#define HEIGHT_LIMIT_METRES 1e6F

static const struct {
    const char *table, *column;
    wg_type type;
    bool required;
} standard_columns[] = {
    {"node", "id", WG_U32, true},    {"node", "x", WG_FIX, true}, {"node", "y", WG_FIX, true},
    {"node", "env", WG_STR, false},  {"link", "a", WG_U32, true}, {"link", "b", WG_U32, true},
    {"link", "kind", WG_STR, false},
};

static const struct {
    const char *name;
    wg_type type;
} standard_layers[] = {{"tile", WG_GLYPH}, {"zone", WG_U32}, {"height", WG_F32}, {"drain", WG_U32}};

static bool valid_types(wg_context *context, const wg_world *world)
{
    for (size_t i = 0; i < WG_COUNT(standard_columns); i++) {
        const wg_table *table = wg_table_find(world, standard_columns[i].table);
        const char *name = standard_columns[i].column;
        if (table && (standard_columns[i].required || wg_column_find(table, name)) &&
            !wg_cells_need(context, table, name, standard_columns[i].type))
            return false;
    }
    for (size_t i = 0; i < WG_COUNT(standard_layers); i++) {
        const wg_column *layer = wg_layer_find(world, standard_layers[i].name);
        if (layer && layer->type != standard_layers[i].type)
            return wg_fail(context, "layer '%s' must have the type %s", layer->name,
                           wg_type_names[standard_layers[i].type]);
    }
    return true;
}

static bool valid_network(wg_context *context, const wg_world *world)
{
    const wg_table *nodes = wg_table_find(world, "node"), *links = wg_table_find(world, "link");
    if (!nodes)
        return !links || links->rows == 0 ||
               wg_fail(context, "there are links but no table 'node'");
    if (nodes->rows > WG_MAX_NODES)
        return wg_fail_limit(context, "more than the limit of %d nodes", WG_MAX_NODES);
    wg_network network;
    if (!wg_network_open(context, world, &network))
        return false;
    for (size_t link = 0; link < network.link_count; link++)
        if (network.a[link] == network.b[link])
            return wg_fail(context, "a link joins node %u to itself; remove it",
                           network.id[network.a[link]]);
    bool round = world->space.kind == WG_SPHERE || world->space.kind == WG_CUBE;
    for (size_t node = 0; round && node < network.node_count; node++)
        if (fabs(wg_fix_to_double(network.x[node])) > 360 ||
            fabs(wg_fix_to_double(network.y[node])) > 90)
            return wg_fail(context,
                           "node %u is off the globe: x is a longitude and y a latitude, from -90 "
                           "to 90",
                           network.id[node]);
    return true;
}

static bool valid_tiles(wg_context *context, const wg_world *world)
{
    wg_tilemap map;
    if (!wg_has_tiles(world))
        return true;
    if (!wg_tilemap_open(context, world, &map))
        return false;
    size_t count = wg_cell_count(world), width = (size_t)map.width;
    for (size_t cell = 0; cell < count; cell++)
        if (map.class_of[map.tile[cell]] == WG_UNCLASSED)
            return wg_fail(context, "the glyph '%c' at %zu,%zu is not in the legend; add it",
                           map.tile[cell], cell % width, cell / width);
    return true;
}

static bool on_grid(wg_context *context, const wg_world *world, const char *name)
{
    const wg_table *table = wg_table_find(world, name);
    const wg_column *x = wg_column_find(table, "x"), *y = wg_column_find(table, "y");
    if (!table || world->space.kind != WG_GRID)
        return true;
    if (!x || !y || x->type == WG_STR || y->type == WG_STR)
        return wg_fail(context, "table '%s' needs columns x and y of whole tiles", name);
    for (size_t row = 0; row < table->rows; row++) {
        double across = wg_cell_number(x, row), down = wg_cell_number(y, row);
        if (across < 0 || across >= world->space.columns || down < 0 || down >= world->space.rows)
            return wg_fail(context, "the %s at %.10g,%.10g is off the grid", name, across, down);
    }
    return true;
}

static bool valid_relief(wg_context *context, const wg_world *world)
{
    const float *height = wg_layer(world, "height", WG_F32);
    const uint32_t *drain = wg_layer(world, "drain", WG_U32);
    size_t count = wg_cell_count(world);
    if (height && !WG_DISPATCH(context, wg_floats_within)(height, count, HEIGHT_LIMIT_METRES))
        return wg_fail(context, "a height is more than 1000 km from sea level; heights are metres");
    uint32_t last = drain ? WG_DISPATCH(context, wg_largest)(drain, count) : 0;
    return !drain || last < count ||
           wg_fail(context, "water drains to cell %u, which does not exist", last);
}

static bool valid_plan(wg_context *context, const wg_world *world)
{
    wg_plan plan;
    return world->space.kind != WG_PLAN || wg_plan_open(context, world, &plan);
}

bool wg_world_validate(wg_context *context, const wg_world *world)
{
    wg_scope scope = wg_scope_open(context);
    bool valid = valid_types(context, world) && valid_network(context, world) &&
                 valid_tiles(context, world) && on_grid(context, world, "mark") &&
                 on_grid(context, world, "exit") && valid_relief(context, world) &&
                 valid_plan(context, world);
    wg_scope_close(context, scope);
    return valid;
}
