#include "graph/board.h"

#include "base/sort.h"
#include "graph/places.h"
#include "world/journey.h"
#include "world/overworld.h"

bool wg_board_open(wg_context *context, wg_world *world, wg_board *board)
{
    *board = (wg_board){.world = world};
    return wg_network_open(context, world, &board->network) &&
           wg_sites_of_nodes(context, &board->network, &board->sites) &&
           wg_sites_are_distinct(context, &board->sites, board->network.id) &&
           wg_discs_of(context, world, &board->discs);
}

static bool number_environments(wg_context *context, wg_board *board)
{
    size_t texts = board->world->text_count, count = board->sites.count;
    board->env = WG_NEW(context, uint32_t, count);
    board->env_name = WG_NEW(context, wg_str, texts);
    board->env_number = WG_NEW(context, uint32_t, texts);
    if (!board->env || !board->env_name || !board->env_number)
        return false;
    memset(board->env_number, 0xff, texts * sizeof *board->env_number);
    for (size_t row = 0; row < count; row++) {
        wg_str name = board->network.env[row];
        if (board->env_number[name] == WG_NONE) {
            board->env_number[name] = (uint32_t)board->env_count;
            board->env_name[board->env_count++] = name;
        }
        board->env[board->sites.site[row]] = board->env_number[name];
    }
    return true;
}

static bool raise_barriers(wg_context *context, wg_board *board)
{
    const wg_table *table = wg_table_find(board->world, "territory");
    if (!table || !table->rows || board->sites.round)
        return true;
    if (!wg_web_of_territories(context, table, &board->corners, &board->barriers))
        return false;
    const wg_str *env = wg_cells(table, "env", WG_STR);
    const wg_str *across = wg_cells_need(context, table, "across", WG_STR);
    board->inside = WG_NEW(context, uint32_t, table->rows);
    board->beyond = WG_NEW(context, uint32_t, table->rows);
    for (size_t row = 0; !wg_failed(context) && row < table->rows; row++) {
        board->inside[row] = board->env_number[env[row]];
        board->beyond[row] = across[row] ? board->env_number[across[row]] : WG_NONE;
    }
    return !wg_failed(context);
}

bool wg_board_survey(wg_context *context, wg_board *board)
{
    if (wg_has_ground(board->world))
        board->ground = wg_layer(board->world, "height", WG_F32);
    return number_environments(context, board) &&
           wg_forest_build(context, &board->sites, board->env, board->env_count, &board->forest,
                           &board->root) &&
           raise_barriers(context, board);
}

static wg_pair position(const wg_board *board, uint32_t site)
{
    uint32_t row = board->sites.row[site];
    return (wg_pair){wg_fix_to_double(board->network.x[row]),
                     wg_fix_to_double(board->network.y[row])};
}

bool wg_board_keeps_ground(const wg_board *board, uint32_t a, uint32_t b)
{
    if (board->ground) {
        bool swap = wg_board_id(board, b) < wg_board_id(board, a);
        return wg_arc_suits_road(board->ground, board->world->space.columns,
                                 position(board, swap ? b : a), position(board, swap ? a : b));
    }
    if (!board->barriers.links.count)
        return true;
    wg_vec3 from = board->sites.point[a], to = board->sites.point[b];
    uint32_t here = board->env[a], there = board->env[b];
    wg_walk walk;
    wg_walk_start(&walk, &board->barriers, from, to);
    for (uint32_t side; (side = wg_walk_next(&walk)) != WG_NONE;) {
        uint32_t inside = board->inside[side], beyond = board->beyond[side];
        if (here != there &&
            ((inside == here && beyond == there) || (inside == there && beyond == here)))
            continue;
        wg_vec3 c = board->corners.point[board->barriers.links.items[side].a];
        wg_vec3 d = board->corners.point[board->barriers.links.items[side].b];
        if (wg_cross(from, to, c, d) || wg_lies_on(from, to, c) || wg_lies_on(from, to, d))
            return false;
    }
    return true;
}

/* Ranking: a sort on rounded lengths, then exact sorts within each run of equals. */

enum { ROUGH_BITS = 16 }; /* of a double, left out to save a pass */
typedef enum rank_key { BY_IDS, BY_LOW_BITS, BY_HIGH_BITS, BY_ROUGH_LENGTH } rank_key;

static uint64_t key_of(const wg_board *board, const wg_strand *link, rank_key key)
{
    if (key == BY_IDS)
        return wg_pair_key(wg_board_id(board, link->a), wg_board_id(board, link->b));
    wg_wide square = wg_exact_square(board->sites.point[link->a], board->sites.point[link->b]);
    uint64_t low = (uint64_t)square, high = (uint64_t)(square >> 64);
    if (key != BY_ROUGH_LENGTH)
        return key == BY_LOW_BITS ? low : high;
    return wg_double_key(high ? (double)square : (double)low) >> ROUGH_BITS;
}

static bool sort_by(wg_context *context, const wg_board *board, const wg_web *web, rank_key key,
                    uint64_t *keys, uint32_t *order, size_t count)
{
    for (size_t i = 0; i < count; i++)
        keys[i] = key_of(board, &web->links.items[order[i]], key);
    return wg_sort(context, keys, order, count);
}

bool wg_board_rank(wg_context *context, const wg_board *board, const wg_web *web, uint32_t *order,
                   size_t count)
{
    uint64_t *keys = WG_NEW(context, uint64_t, count);
    if (!keys || !sort_by(context, board, web, BY_ROUGH_LENGTH, keys, order, count))
        return false;
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && keys[end] == keys[first])
            end++;
        for (rank_key key = BY_IDS; key < BY_ROUGH_LENGTH && end - first > 1; key++)
            if (!sort_by(context, board, web, key, keys + first, order + first, end - first))
                return false;
    }
    wg_release(context, keys);
    return true;
}

/* Editing. */

bool wg_board_append(wg_context *context, const wg_board *board, const wg_link *links, size_t count,
                     const char *kind)
{
    wg_table *table = wg_table_find(board->world, "link");
    if (!table && !(table = wg_table_new(context, board->world, "link", WG_LINK_SCHEMA, 0)))
        return false;
    if (!wg_cells(table, "kind", WG_STR) && !wg_column_new(context, table, "kind", WG_STR))
        return false;
    size_t first = table->rows;
    wg_str text = wg_intern(context, board->world, kind);
    if (wg_failed(context) || !wg_table_resize(context, table, first + count))
        return false;
    uint32_t *a = wg_cells(table, "a", WG_U32), *b = wg_cells(table, "b", WG_U32);
    wg_str *kinds = wg_cells(table, "kind", WG_STR);
    for (size_t i = 0; i < count; i++) {
        uint32_t one = wg_board_id(board, links[i].a), other = wg_board_id(board, links[i].b);
        a[first + i] = WG_MIN(one, other);
        b[first + i] = WG_MAX(one, other);
        kinds[first + i] = text;
    }
    return true;
}

bool wg_remove_rows(wg_context *context, wg_table *table, const char *column,
                    const char *const *texts)
{
    const wg_str *cells = wg_cells(table, column, WG_STR);
    if (!cells)
        return true;
    bool *unwanted = WG_NEW(context, bool, table->world->text_count);
    uint32_t *rows = WG_NEW(context, uint32_t, table->rows);
    if (!unwanted || !rows)
        return false;
    for (; *texts; texts++) {
        wg_str text = wg_find_text(table->world, *texts);
        if (text != WG_NONE)
            unwanted[text] = true;
    }
    size_t count = 0;
    for (size_t row = 0; row < table->rows; row++) {
        rows[count] = (uint32_t)row;
        count += !unwanted[cells[row]];
    }
    bool done = count == table->rows || wg_table_select(context, table, rows, count);
    wg_release(context, rows);
    return done;
}

bool wg_undo_connect(wg_context *context, wg_world *world)
{
    static const char *const kinds[] = {WG_KIND_REPAIR, WG_KIND_GATE, WG_KIND_SEA, NULL};
    wg_drop(world, "table:waiver " WG_CONNECT_PRODUCTS " " WG_JOURNEY_PRODUCTS);
    /* Without that setting, links of these kinds are the user's own. */
    return !wg_get(world, "gates") ||
           wg_remove_rows(context, wg_table_find(world, "link"), "kind", kinds);
}

bool wg_board_waive(wg_context *context, const wg_board *board, const char *promise, uint32_t site)
{
    wg_table *table = wg_table_find(board->world, "waiver");
    if (!table && !(table = wg_table_new(context, board->world, "waiver", WG_WAIVER_SCHEMA, 0)))
        return false;
    if (!wg_table_resize(context, table, table->rows + 1))
        return false;
    wg_str *promises = wg_cells_need(context, table, "promise", WG_STR);
    uint32_t *nodes = wg_cells_need(context, table, "node", WG_U32);
    if (!promises || !nodes)
        return false;
    promises[table->rows - 1] = wg_intern(context, board->world, promise);
    nodes[table->rows - 1] = wg_board_id(board, site);
    return !wg_failed(context);
}
