#include "graph/prune.h"

#include "graph/crossings.h"
#include "graph/placement.h"
#include "graph/thinning.h"
#include "world/journey.h"
#include "world/overworld.h"

void wg_prune_defaults(wg_prune_params *params)
{
    *params = (wg_prune_params){0};
}

static bool thin(wg_context *context, const wg_board *board, const wg_web *web,
                 const wg_prune_params *params, bool *dropped)
{
    wg_world *world = board->world;
    wg_limits limits = {params->min_angle, params->max_degree};
    if (limits.min_angle > 0) {
        wg_set_number(context, world, "min-angle", limits.min_angle);
        wg_set_number(context, world, "promise.min-angle", limits.min_angle);
    }
    if (limits.max_degree) {
        wg_set_number(context, world, "max-degree", limits.max_degree);
        wg_set_number(context, world, "promise.max-degree", limits.max_degree);
    }
    if (params->detour)
        wg_set_number(context, world, "promise.detour", params->detour);
    if (wg_failed(context) || ((limits.min_angle > 0 || limits.max_degree) &&
                               !wg_thin_to_limits(context, board, web, limits, dropped)))
        return false;
    return (!params->detour || wg_thin_detours(context, board, web, params->detour, dropped)) &&
           wg_waive_limits(context, board, web, dropped);
}

/* `rows` has the row of each of the web's links. */
static bool remove_links(wg_context *context, const wg_board *board, const uint32_t *rows,
                         const bool *dropped, size_t count)
{
    size_t total = board->network.link_count, kept = 0;
    uint32_t *keep = WG_NEW(context, uint32_t, total);
    if (!keep)
        return false;
    for (size_t row = 0, link = 0; row < total; row++) {
        bool in_web = link < count && rows[link] == row;
        keep[kept] = (uint32_t)row;
        kept += !in_web || !dropped[link];
        link += in_web;
    }
    if (kept == total)
        return true;
    wg_drop(board->world, WG_CONNECT_PRODUCTS " " WG_JOURNEY_PRODUCTS);
    return wg_table_select(context, board->network.links, keep, kept);
}

bool wg_prune_run(wg_context *context, wg_world *world, const wg_prune_params *params)
{
    wg_board board;
    wg_web web;
    uint32_t *rows;
    wg_review_placement(context, world);
    if (!wg_board_open(context, world, &board) ||
        !wg_web_of_links(context, &board.network, &board.sites, &web, &rows) ||
        !wg_set(context, world, "promise.uncrossed", "yes"))
        return false;
    bool *dropped = WG_NEW(context, bool, web.links.count);
    return dropped && wg_settle_crossings(context, &board, &web, dropped) &&
           thin(context, &board, &web, params, dropped) &&
           wg_mark_settled(context, &board, &web, dropped) &&
           remove_links(context, &board, rows, dropped, web.links.count);
}
