/* The columns that history adds to the nodes. A column of one of these names that is not ours
 * is the user's: their `people` stand, and the rest are renamed.
 */
#include "graph/realms/realms.h"

#include "base/format.h"
#include "base/words.h"

#define SUBURB 0.2f /* of a town's people, in each other place of its cell */

enum { PEOPLE, CULTURE, REALM, WALLS, SIEGES, COLUMNS, FEWEST_PEOPLE = 20 };
static const char *const column_names[COLUMNS] = {"people", "culture", "realm", "walls", "sieges"};

static bool set_aside(wg_context *context, wg_table *nodes, wg_column *column)
{
    char name[WG_NAME_SIZE];
    wg_print(name, sizeof name, "given-%s", column->name);
    if (wg_column_find(nodes, name))
        return wg_fail(context, "the nodes have their own columns %s and %s; rename one",
                       column->name, name);
    wg_warn(context, "the nodes' own column %s is now %s", column->name, name);
    wg_print(column->name, sizeof column->name, "%s", name);
    return true;
}

static bool open_columns(wg_history *history, uint32_t *cells[COLUMNS])
{
    wg_context *context = history->context;
    wg_table *nodes = history->network->nodes;
    const char *owned = wg_get(history->world, WG_REALMS_COLUMNS);
    for (int index = 0; index < COLUMNS; index++) {
        wg_column *column = wg_column_find(nodes, column_names[index]);
        bool is_users = column && !(owned && wg_has_word(owned, column_names[index]));
        if (is_users && index == PEOPLE && column->type != WG_STR)
            continue;
        if ((is_users && !set_aside(context, nodes, column)) ||
            !(cells[index] = wg_column_new(context, nodes, column_names[index], WG_U32)))
            return false;
    }
    return wg_set(context, history->world, WG_REALMS_COLUMNS,
                  cells[PEOPLE] ? "people,culture,realm,walls,sieges"
                                : "culture,realm,walls,sieges");
}

static uint32_t people_at(const wg_history *history, uint32_t node, uint32_t town)
{
    const wg_town_state *state = &history->towns[town];
    float share = history->provinces->at[town].node == node ? 1 : SUBURB;
    return state->ruined ? 0 : (uint32_t)WG_MAX(share * state->people, FEWEST_PEOPLE);
}

bool wg_record_nodes(wg_history *history, uint32_t *people)
{
    wg_context *context = history->context;
    uint32_t *cells[COLUMNS] = {0};
    if (!open_columns(history, cells))
        return false;
    const wg_column *census = wg_column_find(history->network->nodes, "people");
    for (uint32_t node = 0; node < history->network->node_count && wg_keep_going(context, node);
         node++) {
        uint32_t town = history->provinces->of_node[node];
        if (town == WG_NONE)
            continue;
        const wg_town_state *state = &history->towns[town];
        if (cells[PEOPLE])
            cells[PEOPLE][node] = people_at(history, node, town);
        people[town] =
            (uint32_t)WG_CLAMP(people[town] + wg_cell_number(census, node), 0, UINT32_MAX);
        cells[CULTURE][node] = state->culture + 1;
        cells[REALM][node] = state->realm;
        cells[WALLS][node] = state->walls;
        cells[SIEGES][node] = state->sieges;
        if (!history->own[node])
            wg_name_coin(&history->names, node,
                         wg_intern(context, history->world, history->called[node].name));
    }
    return !wg_failed(context);
}
