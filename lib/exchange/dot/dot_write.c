/* The graph for Graphviz, with every node pinned, so that `neato -n2` draws it as it lies. */
#include "base/maths.h"
#include "base/source.h"
#include "exchange/cells.h"
#include "exchange/dot/dot.h"
#include "world/network.h"

#include <string.h>

#define POINTS_BETWEEN_NODES 110.0

/* Columns that mean nothing to Graphviz. Any other might be read as an attribute, such as the
 * name of an image to load, so it is written with an underscore before it. */
static const char *const harmless_columns[] = {"x",     "y",    "env",  "role",       "depth",
                                               "lair",  "seed", "port", "difficulty", "kind",
                                               "biome", "lock", "key",  NULL};

typedef struct dot_graph {
    const wg_world *world;
    wg_network network;
    const wg_str *name;
    double scale, left, bottom, up;
} dot_graph;

/* Graphviz reads backslashes and character entities in what it draws. */
void wg_put_dot_label(wg_sink *sink, const char *text)
{
    wg_put_char(sink, '"');
    for (; *text; text++) {
        if (*text == '"' || *text == '\\')
            wg_put_char(sink, '\\');
        if (*text == '\n')
            wg_put_text(sink, "\\n");
        else if (*text == '&')
            wg_put_text(sink, "&amp;");
        else
            wg_put_char(sink, (unsigned char)*text < ' ' ? ' ' : *text);
    }
    wg_put_char(sink, '"');
}

static void put_columns(wg_sink *sink, const wg_table *table, size_t row, bool of_link)
{
    for (size_t i = 0; i < table->column_count; i++) {
        const wg_column *column = &table->columns[i];
        const char *name = column->name;
        if (of_link ? !strcmp(name, "a") || !strcmp(name, "b")
                    : !strcmp(name, "id") || (!strcmp(name, "name") && column->type == WG_STR))
            continue;
        bool harmless =
            wg_find_word(harmless_columns, name) >= 0 && !(of_link && !strcmp(name, "key"));
        char buffer[WG_NUMBER_SIZE];
        wg_put_text(sink, harmless ? " " : " \"_");
        wg_put_text(sink, name);
        wg_put_text(sink, harmless ? "=" : "\"=");
        wg_put_dot_label(sink, wg_cell_text(table->world, column, row, buffer));
    }
    wg_put_text(sink, " ];\n");
}

static void put_points(wg_sink *sink, double points)
{
    wg_put_fix(sink, wg_fix_from_double(round(points * 100) / 100));
}

static void put_node(wg_sink *sink, const void *argument, size_t row)
{
    const dot_graph *graph = argument;
    const wg_network *network = &graph->network;
    wg_put_text(sink, "  ");
    wg_put_integer(sink, network->id[row]);
    wg_put_text(sink, " [ pos=\"");
    put_points(sink, (wg_fix_to_double(network->x[row]) - graph->left) * graph->scale);
    wg_put_char(sink, ',');
    put_points(sink,
               (graph->up * wg_fix_to_double(network->y[row]) - graph->bottom) * graph->scale);
    wg_put_char(sink, '"');
    if (graph->name && graph->name[row]) {
        wg_put_text(sink, " label=");
        wg_put_dot_label(sink, wg_text(graph->world, graph->name[row]));
    }
    put_columns(sink, network->nodes, row, false);
}

static void put_link(wg_sink *sink, const void *argument, size_t row)
{
    const dot_graph *graph = argument;
    const wg_network *network = &graph->network;
    wg_put_text(sink, "  ");
    wg_put_integer(sink, network->id[network->a[row]]);
    wg_put_text(sink, " -- ");
    wg_put_integer(sink, network->id[network->b[row]]);
    wg_put_text(sink, " [");
    if (network->env[network->a[row]] != network->env[network->b[row]])
        wg_put_text(sink, " style=dashed");
    put_columns(sink, network->links, row, true);
}

/* Graphviz has y up, as latitude is. The space's bottom left corner becomes the origin. */
static void place_origin(dot_graph *graph, double scale)
{
    const wg_space *space = &graph->world->space;
    double width = 360, height = 180;
    graph->left = -180;
    graph->bottom = -90;
    graph->up = 1;
    if (space->kind == WG_PLANE || space->kind == WG_GRID) {
        bool plane = space->kind == WG_PLANE;
        width = plane ? wg_fix_to_double(space->width) : space->columns;
        height = plane ? wg_fix_to_double(space->height) : space->rows;
        graph->left = plane ? wg_fix_to_double(space->x) : 0;
        graph->bottom = -(plane ? wg_fix_to_double(space->y) : 0) - height;
        graph->up = -1;
    }
    double count = (double)WG_MAX(graph->network.node_count, 1);
    double spacing = fmax(sqrt(width * height / count), fmax(width, height) / count);
    graph->scale = scale > 0 ? scale : spacing > 0 ? POINTS_BETWEEN_NODES / spacing : 1;
}

bool wg_write_dot(wg_sink *sink, const wg_world *world, const wg_dot_params *params)
{
    dot_graph graph = {.world = world};
    if (!wg_network_open(sink->context, world, &graph.network))
        return false;
    graph.name = wg_cells(graph.network.nodes, "name", WG_STR);
    place_origin(&graph, WG_OR(params->scale, 0));
    wg_put_text(sink, "graph wgen {\n  graph [ seed=");
    wg_put_dot_label(sink, world->seed);
    wg_put_text(sink, " outputorder=edgesfirst ];\n"
                      "  node [ shape=box style=\"rounded,filled\" fillcolor=white fontsize=10"
                      " width=0.3 height=0.25 margin=\"0.06,0.02\" ];\n");
    wg_put_rows(sink, graph.network.node_count, put_node, &graph);
    wg_put_rows(sink, graph.network.link_count, put_link, &graph);
    wg_put_text(sink, "}\n");
    return !wg_failed(sink->context);
}
