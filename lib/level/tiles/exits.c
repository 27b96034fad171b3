/* Lays the exits to neighbouring nodes. They are fitted to a level that is already laid out, so a
 * link that moves or is added changes only its own exit and the road to it. */
#include "level/tiles/build.h"

enum {
    WHARF_ARM = 2, /* tiles; less than an exit lies from a corner */
    WHARF_LENGTH = 4,
    PIER_DEPTH = 8 /* how far in a pier beside the sea's side turns to the land */
};

void wg_keep(wg_build *build, wg_rect rect, uint8_t glyph)
{
    wg_pave(build, rect, glyph);
    WG_EACH_TILE (rect, x, y)
        build->flags[wg_cell(build, x, y)] |= WG_KEPT;
    wg_claim(build, wg_grown(build, rect, WG_MIN(build->growth.spacing, 3)), WG_NONE);
}

wg_rect wg_exit_strip(const wg_build *build, const wg_landing *exit, wg_range depths, int arm)
{
    int length = depths.high - depths.low + 1, across = build->kit->passage.width + 2 * arm;
    int first = exit->side < 2 ? depths.low : -depths.high;
    return exit->side % 2 ? (wg_rect){exit->at.x - arm, exit->at.y + first, across, length}
                          : (wg_rect){exit->at.x + first, exit->at.y - arm, length, across};
}

static bool is_free(const wg_build *build, wg_rect rect)
{
    return rect.left > 0 && rect.top > 0 && rect.left + rect.width < build->width &&
           rect.top + rect.height < build->height &&
           !wg_has_any(build, rect, WG_IN_PIECE | WG_GATED);
}

/* The row of tiles that the square would take on with one more step. */
static wg_rect leading_edge(wg_rect square, int heading)
{
    int ahead = heading < 2 ? square.width : -1;
    return heading % 2 ? (wg_rect){square.left, square.top + ahead, square.width, 1}
                       : (wg_rect){square.left + ahead, square.top, 1, square.height};
}

/* Straight in from the border. A pier or a causeway goes on until it meets the land or a passage.
 * Gives how many steps it takes, and lists their squares. */
static size_t trace_exit(const wg_build *build, const wg_landing *exit, const wg_way_out *way,
                         wg_rect *squares)
{
    wg_rect square = wg_exit_strip(build, exit, (wg_range){0, build->kit->passage.width - 1}, 0);
    bool turns = way->by_sea && way->side != build->sea_side;
    bool crosses = way->by_sea || way->by_ferry || way->side == build->sea_side;
    for (int depth = 0;; depth++) {
        squares[depth] = square;
        int heading = turns && depth >= PIER_DEPTH ? (build->sea_side + 2) % 4 : exit->side;
        wg_rect edge = leading_edge(square, heading);
        if (depth >= WG_APRON_DEPTH && !(crosses && wg_has_any(build, square, WG_WET) &&
                                         is_free(build, edge) && !wg_has_any(build, edge, WG_WAY)))
            return (size_t)depth + 1;
        square.left += wg_side_x[heading], square.top += wg_side_y[heading];
    }
}

static void lay_exit(wg_build *build, wg_landing *exit, const wg_way_out *way, wg_rect *squares)
{
    const wg_passage *passage = &build->kit->passage;
    bool by_water = way->by_sea || way->by_ferry;
    size_t count = trace_exit(build, exit, way, squares);
    for (size_t i = 0; !by_water && way->side == build->sea_side && i < count; i++)
        wg_raise_causeway(build, squares[i]);
    for (size_t i = 0; i < count; i++) {
        bool afloat = by_water && (i < WG_APRON_DEPTH || wg_has_any(build, squares[i], WG_WET));
        wg_keep(build, squares[i], afloat ? passage->dock : passage->floor);
    }
    exit->step = (wg_spot){squares[count - 1].left, squares[count - 1].top};
}

/* A pier has a wharf near its end, or it would look like a bridge that leaves the level. */
static void lay_wharf(wg_build *build, const wg_landing *exit, const wg_way_out *way)
{
    uint8_t dock = build->kit->passage.dock;
    int first = way->lock ? WG_APRON_DEPTH : 1;
    wg_rect wharf =
        wg_exit_strip(build, exit, (wg_range){first, first + WHARF_LENGTH - 1}, WHARF_ARM);
    if (wg_has_any(build, wharf, WG_WET) && !wg_has_any(build, wharf, WG_IN_PIECE))
        wg_keep(build, wharf, dock);
    /* Among crowded exits, a neighbour may have paved it first. */
    build->tile[wg_cell(build, exit->at.x, exit->at.y)] = dock;
}

/* Just inside the exit, and past its gate if it has one. */
static void start_at_entrance(wg_build *build, const wg_landing *entrance)
{
    wg_rect apron = wg_exit_strip(build, entrance, (wg_range){WG_APRON_DEPTH, WG_APRON_DEPTH}, 0);
    build->landings.items[0] = (wg_landing){{apron.left, apron.top}, entrance->step, WG_NO_SIDE};
}

bool wg_lay_exits(wg_build *build)
{
    const wg_brief *brief = build->params->brief;
    if (!brief)
        return true;
    wg_landing *exits = build->landings.items + 1;
    wg_rect *squares = WG_NEW(build->context, wg_rect, (size_t)(build->width + build->height));
    if (!squares || !wg_site_exits(build))
        return false;
    for (size_t i = 0; i < brief->way_count; i++)
        if ((brief->ways[i].by_sea || brief->ways[i].by_ferry) &&
            brief->ways[i].side != build->sea_side)
            wg_lay_cove(build, &brief->ways[i], &exits[i]);
    for (size_t i = 0; i < brief->way_count; i++)
        lay_exit(build, &exits[i], &brief->ways[i], squares);
    for (size_t i = 0; i < brief->way_count; i++)
        if (brief->ways[i].by_sea || brief->ways[i].by_ferry)
            lay_wharf(build, &exits[i], &brief->ways[i]);
    if (brief->entrance != WG_NO_ENTRANCE)
        start_at_entrance(build, &exits[brief->entrance]);
    return wg_build_gates(build);
}

bool wg_fit_exits(wg_build *build)
{
    return wg_lay_exits(build) && wg_join_exits(build);
}
