/* A world as one line of JSON. It is also node-link data: networkx reads "links" or "edges"
 * according to its version, so the link table appears under both names. */
#include "exchange/cells.h"
#include "exchange/json/json.h"
#include "world/stream.h"

#include <string.h>

#define FULL_TURN (360 * WG_FIX_ONE)

typedef struct json_rows {
    const wg_world *world;
    const wg_table *table;
    const wg_column *layer;
    const wg_column *source, *target; /* of links */
    bool y_up;
} json_rows;

/* On a grid, whole numbers and nodes name tiles; other numbers are points, as on a plane. */
static void put_flipped_y(wg_sink *sink, const wg_table *table, const wg_column *column, size_t row)
{
    const wg_space *space = &table->world->space;
    bool is_tile = column->type <= WG_I32 || strcmp(table->name, "node") == 0;
    wg_fix mirror = space->kind == WG_GRID ? (space->rows - is_tile) * WG_FIX_ONE
                                           : 2 * space->y + space->height;
    wg_put_fix(sink,
               mirror - (column->type == WG_FIX ? ((const wg_fix *)column->cells)[row]
                                                : wg_fix_from_double(wg_cell_number(column, row))));
}

static bool is_vertical(const wg_table *table, const wg_column *column)
{
    const char *name = column->name;
    if (strcmp(table->name, "joint") == 0)
        return !strcmp(name, "ay") || !strcmp(name, "by");
    return !strcmp(name, "y") || (!strcmp(name, "top") && !strcmp(table->name, "piece"));
}

static void put_field(wg_sink *sink, const json_rows *rows, const wg_column *column, size_t row)
{
    bool flips = rows->y_up && !wg_is_text(column->type);
    if (flips && is_vertical(rows->table, column))
        put_flipped_y(sink, rows->table, column, row);
    else if (flips && !strcmp(column->name, "turn") && !strcmp(rows->table->name, "piece"))
        wg_put_fix(sink, (FULL_TURN - wg_fix_from_double(wg_cell_number(column, row))) % FULL_TURN);
    else
        wg_put_json_cell(sink, rows->world, column, row);
}

static void put_row(wg_sink *sink, const void *argument, size_t row)
{
    const json_rows *rows = argument;
    wg_put_text(sink, row ? ",{" : "{");
    if (rows->source) {
        wg_put_text(sink, "\"source\":");
        wg_put_json_cell(sink, rows->world, rows->source, row);
        wg_put_text(sink, ",\"target\":");
        wg_put_json_cell(sink, rows->world, rows->target, row);
    }
    for (size_t i = 0; i < rows->table->column_count; i++) {
        const wg_column *column = &rows->table->columns[i];
        bool taken =
            rows->source && (!strcmp(column->name, "source") || !strcmp(column->name, "target"));
        wg_put_text(sink, i || rows->source ? ",\"" : "\"");
        if (taken)
            wg_put_char(sink, '_');
        wg_put_text(sink, column->name);
        wg_put_text(sink, "\":");
        put_field(sink, rows, column, row);
    }
    wg_put_char(sink, '}');
}

static void put_table(wg_sink *sink, const json_rows *rows)
{
    wg_put_char(sink, '[');
    if (rows->table)
        wg_put_rows(sink, rows->table->rows, put_row, rows);
    wg_put_char(sink, ']');
}

static size_t flipped_cell(const wg_space *space, size_t cell)
{
    size_t columns = (size_t)space->columns;
    return ((size_t)space->rows - 1 - cell / columns) * columns + cell % columns;
}

static void put_layer_cell(wg_sink *sink, const void *argument, size_t cell)
{
    const json_rows *rows = argument;
    const wg_space *space = &rows->world->space;
    const wg_column *layer = rows->layer;
    if (cell)
        wg_put_char(sink, ',');
    if (rows->y_up)
        cell = flipped_cell(space, cell);
    if (rows->y_up && layer->type == WG_U32 && strcmp(layer->name, "drain") == 0)
        wg_put_integer(sink, (int64_t)flipped_cell(space, ((const uint32_t *)layer->cells)[cell]));
    else
        wg_put_json_cell(sink, rows->world, layer, cell);
}

static void put_space(wg_sink *sink, const wg_space *space, bool y_up)
{
    wg_put_format(sink, ",\"space\":{\"kind\":\"%s\"", wg_space_names[space->kind]);
    if (space->kind == WG_PLANE) {
        static const char *const names[] = {"x", "y", "width", "height"};
        const wg_fix values[] = {space->x, space->y, space->width, space->height};
        for (size_t i = 0; i < WG_COUNT(names); i++) {
            wg_put_key(sink, names[i]);
            wg_put_fix(sink, values[i]);
        }
    }
    if (space->kind == WG_CUBE)
        wg_put_format(sink, ",\"size\":%d", space->columns);
    if (space->kind == WG_GRID || space->kind == WG_CUBE)
        wg_put_format(sink, ",\"width\":%d,\"height\":%d", space->columns, space->rows);
    wg_put_format(sink, ",\"y_up\":%s}", y_up ? "true" : "false");
}

static void put_header(wg_sink *sink, const wg_world *world)
{
    wg_put_format(sink, "{\"wgen\":%d,\"seed\":", WG_FORMAT_VERSION);
    wg_put_json(sink, world->seed);
    wg_put_text(sink, ",\"history\":[");
    for (size_t i = 0; i < world->history_count; i++) {
        wg_put_text(sink, i ? "," : "");
        wg_put_json(sink, world->history[i]);
    }
    wg_put_text(sink, "],\"settings\":{");
    for (size_t i = 0; i < world->setting_count; i++) {
        wg_put_format(sink, "%s\"%s\":", i ? "," : "", world->settings[i].name);
        wg_put_json(sink, world->settings[i].value);
    }
    wg_put_char(sink, '}');
}

static void put_graph(wg_sink *sink, json_rows rows, const wg_table *nodes, const wg_table *links)
{
    wg_put_text(sink, ",\"directed\":false,\"multigraph\":false,\"graph\":{},\"nodes\":");
    rows.table = nodes;
    put_table(sink, &rows);
    rows.table = links;
    rows.target = wg_column_find(links, "b");
    rows.source = rows.target ? wg_column_find(links, "a") : NULL;
    wg_put_key(sink, "links");
    put_table(sink, &rows);
    wg_put_key(sink, "edges");
    put_table(sink, &rows);
}

bool wg_write_json(wg_sink *sink, const wg_world *world, const wg_json_params *params)
{
    bool flat = world->space.kind == WG_PLANE || world->space.kind == WG_GRID;
    json_rows rows = {.world = world, .y_up = params->y_up && flat};
    const wg_table *nodes = wg_table_find(world, "node");
    const wg_table *links = nodes ? wg_table_find(world, "link") : NULL;
    put_header(sink, world);
    put_space(sink, &world->space, rows.y_up || !flat);
    if (nodes)
        put_graph(sink, rows, nodes, links);
    wg_put_text(sink, ",\"tables\":{");
    for (size_t i = 0, written = 0; i < world->table_count; i++) {
        rows.table = world->tables[i];
        if (rows.table == nodes || rows.table == links)
            continue;
        wg_put_format(sink, "%s\"%s\":", written++ ? "," : "", rows.table->name);
        put_table(sink, &rows);
    }
    wg_put_text(sink, "},\"layers\":{");
    for (size_t i = 0; i < world->layer_count; i++) {
        rows.layer = &world->layers[i];
        wg_put_format(sink, "%s\"%s\":[", i ? "," : "", rows.layer->name);
        wg_put_rows(sink, wg_cell_count(world), put_layer_cell, &rows);
        wg_put_char(sink, ']');
    }
    wg_put_text(sink, "}}\n");
    return !wg_failed(sink->context);
}
