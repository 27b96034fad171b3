/* A* over a passage's steps. Built passages go straight and turn square; worn ones follow noise,
 * and may go slantwise. Both shun walls, share earlier passages, and cross water squarely. */
#include "level/tiles/route.h"

#include "base/sets.h"
#include "space/noise.h"

#include <stdlib.h>

enum {
    STEP_COST = 10,
    SLANT_COST = 14,
    SHARED_COST = 7,
    CORNER_COST = 36,
    BEND_COST = 5, /* of 45 degrees */
    CROWDED_COST = 12,
    ALONGSIDE_COST = 22,
    WATER_COST = 90,
    WATER_CORNER_COST = 200,
    THICKET_COST = 3,
    BORDER_BAND = 4, /* tiles */
    BORDER_COST = 5,
    ROUGHNESS = 30,
    HEADINGS = 8, /* clockwise from east; this one is "none" */
    HEADING_BITS = 5,
    SOURCE = 16
};

void wg_pave(wg_build *build, wg_rect rect, uint8_t glyph)
{
    const wg_passage *passage = &build->kit->passage;
    wg_rect around = wg_grown(build, rect, 1);
    WG_EACH_TILE (around, x, y) {
        size_t cell = wg_cell(build, x, y);
        uint8_t *flags = &build->flags[cell];
        bool inside = x >= rect.left && y >= rect.top && x < rect.left + rect.width &&
                      y < rect.top + rect.height;
        *flags |= WG_BESIDE;
        if (*flags & (WG_IN_PIECE | WG_WAY | WG_GATED))
            continue;
        if (inside) {
            bool bridges = glyph == passage->floor && wg_is_wet(wg_class_at(build, cell));
            build->tile[cell] = bridges ? passage->bridge : glyph;
            *flags |= WG_WAY;
        } else if (passage->wall && build->tile[cell] == build->kit->background) {
            build->tile[cell] = passage->wall;
        }
    }
}

/* All the flags under a step. Off the level, on its border or in a gate counts as in a piece. */
static unsigned flags_under(const wg_build *build, int x, int y)
{
    int width = build->kit->passage.width;
    if (x < 1 || y < 1 || x + width >= build->width || y + width >= build->height)
        return WG_IN_PIECE;
    const uint8_t *flags = build->flags + wg_cell(build, x, y);
    unsigned all = 0;
    for (int row = 0; row < width; row++, flags += build->width)
        for (int column = 0; column < width; column++)
            all |= flags[column];
    return all & WG_GATED ? WG_IN_PIECE : all;
}

bool wg_step_is_free(const wg_build *build, wg_spot step)
{
    return !(flags_under(build, step.x, step.y) & WG_IN_PIECE);
}

bool wg_terminal_is_free(const wg_router *router, uint32_t terminal)
{
    const wg_build *build = router->build;
    uint32_t port = router->terminals.items[terminal].port;
    if (port == WG_NONE)
        return true;
    const wg_placed *placed = &build->placed.items[build->ports.items[port].piece];
    return !build->ports.items[port].joined &&
           (placed->entrance == WG_NONE ||
            wg_group_of(build, placed->piece)->kind != WG_GROUP_BOSS);
}

static bool is_on_passage(const wg_router *router, size_t cell)
{
    return router->owner[cell] && router->build->flags[cell] & WG_WAY;
}

static unsigned turn_cost(const wg_build *build, unsigned from, unsigned to, bool afloat)
{
    unsigned eighths = from == HEADINGS ? 0 : (to - from) % HEADINGS;
    eighths = WG_MIN(eighths, HEADINGS - eighths);
    if (!eighths)
        return 0;
    if (afloat)
        return WATER_CORNER_COST;
    if (build->kit->passage.style == WG_BUILT)
        return CORNER_COST;
    return BEND_COST * eighths * eighths;
}

/* Whether an earlier passage lies a wall or two to the side of a straight step. */
static bool is_alongside(const wg_build *build, int x, int y, unsigned heading)
{
    int width = build->kit->passage.width, down = wg_heading_x[heading] != 0;
    const int offsets[] = {-4, -2, width + 1, width + 3};
    for (size_t i = 0; i < WG_COUNT(offsets); i++) {
        int side_x = down ? x : x + offsets[i], side_y = down ? y + offsets[i] : y;
        if (side_x >= 0 && side_y >= 0 && side_x < build->width && side_y < build->height &&
            build->flags[wg_cell(build, side_x, side_y)] & WG_WAY)
            return true;
    }
    return false;
}

/* 0 if the step cannot be taken. */
static unsigned step_cost(const wg_router *router, wg_spot from, unsigned before, unsigned heading)
{
    const wg_build *build = router->build;
    int x = from.x + wg_heading_x[heading], y = from.y + wg_heading_y[heading];
    unsigned flags = flags_under(build, x, y);
    if (flags & WG_IN_PIECE)
        return 0;
    size_t cell = wg_cell(build, x, y);
    wg_class ground = wg_class_at(build, cell);
    bool afloat = flags & WG_WET || wg_is_wet(ground);
    if (heading % 2 &&
        (afloat || (flags_under(build, x, from.y) | flags_under(build, from.x, y)) & WG_IN_PIECE))
        return 0;
    unsigned cost = turn_cost(build, before, heading, afloat);
    if (is_on_passage(router, cell))
        return cost + (heading % 2 ? STEP_COST : SHARED_COST);
    cost += heading % 2 ? SLANT_COST : STEP_COST;
    cost += (flags & WG_BESIDE ? CROWDED_COST : 0) + (afloat ? WATER_COST : 0);
    int inset = WG_MIN(WG_MIN(x, build->width - build->kit->passage.width - x),
                       WG_MIN(y, build->height - build->kit->passage.width - y));
    int band = WG_MAX(BORDER_BAND, build->kit->margin + 1);
    cost += inset < band ? (unsigned)(band - inset) * BORDER_COST : 0;
    if (build->kit->passage.style == WG_BUILT)
        return cost + (is_alongside(build, x, y, heading) ? ALONGSIDE_COST : 0);
    if (!router->roughness[cell]) {
        float rough = wg_noise(router->noise_seed, (float)x / 11, (float)y / 11, 0);
        router->roughness[cell] = (uint8_t)(1 + wg_saturate(0.3F + rough) * ROUGHNESS);
    }
    cost += ground == WG_BLOCKED && build->passable[build->kit->background] ? THICKET_COST : 0;
    return cost +
           (router->roughness[cell] - 1U) * (heading % 2 ? SLANT_COST : STEP_COST) / STEP_COST;
}

static uint32_t estimate(const wg_router *router, const wg_quest *quest, wg_spot from)
{
    if (quest->to == WG_NONE)
        return 0;
    wg_spot to = router->terminals.items[quest->to].step;
    uint32_t across = (uint32_t)abs(to.x - from.x), down = (uint32_t)abs(to.y - from.y);
    if (router->build->kit->passage.style == WG_BUILT)
        return (across + down) * (STEP_COST + 3) + (across && down ? CORNER_COST : 0);
    return WG_MAX(across, down) * (STEP_COST + 6) + WG_MIN(across, down) * 6;
}

static bool reach(wg_router *router, const wg_quest *quest, wg_spot step, uint32_t cost,
                  unsigned heading)
{
    wg_context *context = router->build->context;
    uint32_t cell = (uint32_t)wg_cell(router->build, step.x, step.y), known = router->best[cell];
    if (known && known >> HEADING_BITS <= cost)
        return true;
    router->best[cell] = cost << HEADING_BITS | heading;
    return (known || WG_PUSH(context, router->touched, cell)) &&
           wg_heap_push(
               context, &router->heap,
               (uint64_t)(cost + estimate(router, quest, step)) << 32 | (UINT32_MAX - cost), cell);
}

/* The terminal that a passage ending on this step would reach, or WG_NONE. */
static uint32_t arrival(wg_router *router, const wg_quest *quest, uint32_t cell)
{
    const wg_terminal *terminals = router->terminals.items;
    if (quest->to != WG_NONE &&
        wg_cell(router->build, terminals[quest->to].step.x, terminals[quest->to].step.y) == cell)
        return quest->to;
    if (quest->exactly || !router->owner[cell])
        return WG_NONE;
    uint32_t owner = router->owner[cell] - 1,
             set = wg_sets_find(router->sets, terminals[owner].set);
    bool laid = !wg_terminal_is_free(router, owner) || terminals[owner].port == WG_NONE;
    if (laid && terminals[owner].port != WG_NONE &&
        !router->build->ports.items[terminals[owner].port].joined)
        return WG_NONE;
    if (quest->to != WG_NONE)
        return laid && set == wg_sets_find(router->sets, terminals[quest->to].set) ? owner
                                                                                   : WG_NONE;
    return set != wg_sets_find(router->sets, terminals[quest->from[0]].set) ? owner : WG_NONE;
}

static bool trace(wg_router *router, const wg_quest *quest, uint32_t cell, uint32_t *source)
{
    const wg_build *build = router->build;
    router->path.count = 0;
    for (;;) {
        unsigned heading = router->best[cell] & ((1U << HEADING_BITS) - 1);
        if (!WG_PUSH(build->context, router->path, cell))
            return false;
        if (heading & SOURCE)
            break;
        cell -= (uint32_t)(wg_heading_x[heading] + wg_heading_y[heading] * build->width);
    }
    for (size_t i = 0; i < quest->from_count; i++) {
        wg_spot step = router->terminals.items[quest->from[i]].step;
        if (wg_cell(build, step.x, step.y) == cell)
            *source = quest->from[i];
    }
    return true;
}

static bool search(wg_router *router, const wg_quest *quest, uint32_t ends[2])
{
    const wg_build *build = router->build;
    unsigned stride = build->kit->passage.style == WG_BUILT ? 2 : 1;
    while (router->heap.count && router->touched.count < quest->effort) {
        wg_heap_entry next = wg_heap_pop(&router->heap);
        uint32_t cell = next.item, cost = router->best[cell] >> HEADING_BITS;
        unsigned before = router->best[cell] & (SOURCE - 1);
        if (cost != UINT32_MAX - (uint32_t)next.key)
            continue;
        ends[1] = arrival(router, quest, cell);
        if (ends[1] != WG_NONE)
            return trace(router, quest, cell, &ends[0]);
        wg_spot from = {(int)(cell % (uint32_t)build->width), (int)(cell / (uint32_t)build->width)};
        for (unsigned heading = 0; heading < HEADINGS; heading += stride) {
            wg_spot to = {from.x + wg_heading_x[heading], from.y + wg_heading_y[heading]};
            uint32_t known = router->best[wg_cell(build, to.x, to.y)];
            if (known && known >> HEADING_BITS <= cost + STEP_COST)
                continue;
            unsigned more = step_cost(router, from, before, heading);
            if (more && !reach(router, quest, to, cost + more, heading))
                return false;
        }
    }
    return false;
}

bool wg_find_way(wg_router *router, const wg_quest *quest, uint32_t ends[2])
{
    bool found = wg_progress(router->build->context, NULL, 0, 0);
    for (size_t i = 0; found && i < quest->from_count; i++) {
        const wg_terminal *from = &router->terminals.items[quest->from[i]];
        unsigned heading = from->side == WG_NO_SIDE ? HEADINGS : 2 * (unsigned)from->side;
        found = reach(router, quest, from->step, 1, SOURCE | heading);
    }
    found = found && search(router, quest, ends);
    for (size_t i = 0; i < router->touched.count; i++)
        router->best[router->touched.items[i]] = 0;
    router->touched.count = router->heap.count = 0;
    return found;
}

bool wg_route_is_needless(const wg_router *router)
{
    enum { MOST_ALONGSIDE = 5, MOST_AFLOAT = 8 }; /* steps */
    const wg_build *build = router->build;
    const uint32_t *path = router->path.items, width = (uint32_t)build->width;
    int alongside = 0, afloat = 0;
    for (size_t i = 1; i < router->path.count; i++) {
        int x = (int)(path[i] % width), y = (int)(path[i] / width);
        if (is_on_passage(router, path[i]))
            continue;
        alongside += is_alongside(build, x, y, path[i - 1] / width == path[i] / width ? 0 : 2);
        afloat += (flags_under(build, x, y) & WG_WET) != 0;
    }
    return alongside > MOST_ALONGSIDE || afloat > MOST_AFLOAT;
}

/* A worn tunnel swells and narrows. */
static void erode(wg_router *router, wg_rect step)
{
    wg_build *build = router->build;
    float swell = wg_noise(router->noise_seed, (float)step.left / 5, (float)step.top / 5, 9);
    float half = (float)step.width / 2, radius = half + 0.15F + swell * 2.2F;
    wg_rect around = wg_grown(build, step, 2);
    WG_EACH_TILE (around, x, y) {
        float across = (float)(x - step.left) + 0.5F - half;
        float down = (float)(y - step.top) + 0.5F - half;
        if (radius > 0 && across * across + down * down < radius * radius && x > 0 && y > 0 &&
            x < build->width - 1 && y < build->height - 1 &&
            wg_class_at(build, wg_cell(build, x, y)) == WG_BLOCKED)
            wg_pave(build, (wg_rect){x, y, 1, 1}, build->kit->passage.floor);
    }
}

void wg_lay_route(wg_router *router, uint32_t owner)
{
    wg_build *build = router->build;
    const wg_passage *passage = &build->kit->passage;
    bool tunnels = passage->style == WG_WORN &&
                   build->kit->tiles[build->kit->background].tile_class == WG_BLOCKED;
    wg_rect last = {0};
    for (size_t i = 0; i < router->path.count; i++) {
        uint32_t cell = router->path.items[i];
        wg_rect step = {(int)(cell % (uint32_t)build->width), (int)(cell / (uint32_t)build->width),
                        passage->width, passage->width};
        if (i && step.left != last.left && step.top != last.top && passage->width == 1)
            wg_pave(build, (wg_rect){step.left, last.top, 1, 1}, passage->floor);
        if (!is_on_passage(router, cell) || wg_terminal_is_free(router, router->owner[cell] - 1))
            router->owner[cell] = owner + 1;
        wg_pave(build, step, passage->floor);
        if (tunnels)
            erode(router, step);
        last = step;
    }
}
