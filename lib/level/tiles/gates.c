/* Bars each locked exit with a gate, at the inner end of a walled yard. The walls reach the border,
 * so that nothing that is laid later can open a way round. */
#include "level/tiles/build.h"
#include "world/level.h"

static void fix_tiles(wg_build *build, wg_rect rect, uint8_t glyph, unsigned spared)
{
    rect = wg_grown(build, rect, 0);
    WG_EACH_TILE (rect, x, y) {
        size_t cell = wg_cell(build, x, y);
        if (build->flags[cell] & spared)
            continue;
        build->tile[cell] = glyph;
        build->flags[cell] |= WG_GATED | WG_KEPT;
    }
    wg_claim(build, wg_grown(build, rect, 1), WG_NONE);
}

/* Gives the gate's own tiles. */
static wg_rect build_gate(wg_build *build, const wg_landing *exit, const wg_way_out *way)
{
    const wg_kit *kit = build->kit;
    wg_range yard = {0, WG_GATE_DEPTH}, front = {WG_GATE_DEPTH, WG_GATE_DEPTH};
    wg_rect gate = wg_exit_strip(build, exit, front, 0);
    bool afloat = way->by_sea || way->by_ferry;
    fix_tiles(build, wg_exit_strip(build, exit, yard, 1), kit->gate_wall, 0);
    fix_tiles(build, wg_exit_strip(build, exit, yard, 0),
              afloat ? kit->passage.dock : kit->passage.floor, 0);
    fix_tiles(build, gate, kit->gate, 0);
    if (!afloat)
        fix_tiles(build, wg_exit_strip(build, exit, front, WG_GATE_WING), kit->gate_wall,
                  WG_KEPT | WG_WET);
    return gate;
}

bool wg_record_gate(wg_build *build, wg_rect gate, const wg_way_out *way)
{
    if (!build->gates)
        build->gates = wg_table_new(build->context, build->world, "gate", WG_GATE_SCHEMA, 0);
    return build->gates &&
           wg_table_append(build->context, build->gates, 6, gate.left, gate.top, gate.width,
                           gate.height, way->to, way->lock) &&
           wg_set(build->context, build->world, WG_PROMISE_GATES, "yes");
}

bool wg_build_gates(wg_build *build)
{
    const wg_brief *brief = build->params->brief;
    for (size_t i = 0; brief && i < brief->way_count; i++) {
        const wg_way_out *way = &brief->ways[i];
        if (way->lock &&
            !wg_record_gate(build, build_gate(build, &build->landings.items[i + 1], way), way))
            return false;
    }
    return true;
}
