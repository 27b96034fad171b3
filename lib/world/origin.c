#include "world/origin.h"

#include "world/pin.h"

#include <string.h>

static void read_cells(const wg_table *table, size_t row, wg_origin *origin)
{
    const wg_fix *x = wg_cells(table, "x", WG_FIX), *y = wg_cells(table, "y", WG_FIX);
    const wg_str *biome = wg_cells(table, "biome", WG_STR);
    const wg_column *port = wg_column_find(table, "port");
    if (x && y)
        origin->x = x[row], origin->y = y[row];
    if (biome)
        origin->biome = wg_text(table->world, biome[row]);
    if (port && port->type != WG_STR)
        origin->is_port = wg_cell_number(port, row) >= 1;
}

wg_origin wg_present_origin(const wg_network *network, uint32_t row)
{
    wg_origin origin = {network->x[row], network->y[row], ""};
    read_cells(network->nodes, row, &origin);
    return origin;
}

static bool is_set_by_user(const wg_world *world, uint32_t id, const char *column)
{
    char key[WG_NUMBER_SIZE];
    wg_format_integer(key, id);
    for (size_t row = 0; row < wg_pin_count(world); row++) {
        wg_pin pin = wg_pin_at(world, row);
        if (!strcmp(pin.key, key) && !strcmp(pin.column, column) && !strcmp(pin.table, "node"))
            return true;
    }
    return false;
}

wg_origin wg_origin_of(const wg_network *network, uint32_t row)
{
    const wg_world *world = network->nodes->world;
    const wg_table *table = wg_table_find(world, "origin");
    const uint32_t *node = wg_cells(table, "node", WG_U32), id = network->id[row];
    wg_origin present = wg_present_origin(network, row), first = present;
    for (size_t i = 0; node && i < table->rows; i++)
        if (node[i] == id) {
            read_cells(table, i, &first);
            first.biome = is_set_by_user(world, id, "biome") ? present.biome : first.biome;
            first.is_port = is_set_by_user(world, id, "port") ? present.is_port : first.is_port;
        }
    return first;
}
