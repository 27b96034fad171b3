/* What depends on the player's way through a level: the calm where they come in, the key's place,
 * and how far in each mark is. */
#include "level/tiles/build.h"
#include "space/translate.h"
#include "world/level.h"

#include <stdlib.h>

enum { CALM_RADIUS = 10 /* tiles */, SIDES_TO_CALM = 6 /* a small level has less */ };

enum { CALM_AMONG_WALLS = 6 /* tiles, where a plan keeps the foes to rooms of their own */ };

int wg_calm_radius(const wg_build *build)
{
    if (build->params->plan)
        return CALM_AMONG_WALLS;
    return WG_MIN(CALM_RADIUS, WG_MIN(build->width, build->height) / SIDES_TO_CALM);
}

static int squared_distance(wg_spot a, wg_spot b)
{
    return (a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y);
}

void wg_calm_landings(wg_build *build, int radius)
{
    for (size_t i = 0; i < build->landings.count; i++) {
        wg_spot at = build->landings.items[i].at;
        wg_rect round = wg_grown(build, (wg_rect){at.x, at.y, 1, 1}, radius);
        WG_EACH_TILE (round, x, y)
            if (squared_distance(at, (wg_spot){x, y}) < radius * radius)
                build->flags[wg_cell(build, x, y)] |= WG_CALM;
    }
}

/* Sets `steps`, for each passable tile, to 1 more than the steps from the start.
 *
 * The walk is on a copy that has a shut frame. A place holds a tile's number there in its upper
 * half, and that in the level in its lower, both from one tile above and to the left. */
static bool count_steps(wg_build *build, uint32_t *steps)
{
    enum { HALF = 32 };
    size_t width = (size_t)build->width, pitch = width + 1;
    const uint64_t across = (UINT64_C(1) << HALF) + 1, down = (uint64_t)pitch << HALF | width;
    WG_ARRAY(uint64_t) fronts[2] = {{0}};
    wg_spot start = build->landings.items[0].at;
    uint64_t first = down + across + (uint64_t)start.y * down + (uint64_t)start.x * across;
    uint8_t *open = WG_NEW(build->context, uint8_t, pitch * ((size_t)build->height + 2) + 1),
            passable[256] = {0};
    if (!open || !WG_PUSH(build->context, fronts[1], first))
        return false;
    memcpy(passable, build->passable, sizeof build->passable);
    for (size_t y = 0; y < (size_t)build->height; y++)
        WG_DISPATCH(build->context, wg_translate_bytes)
    (build->tile + y * width, passable, width, open + (y + 1) * pitch + 1);
    memset(steps, 0, wg_cell(build, 0, build->height) * sizeof *steps);
    open[first >> HALF] = false;
    for (uint32_t step = 1; fronts[step % 2].count; step++) {
        const uint64_t *from = fronts[step % 2].items;
        size_t count = fronts[step % 2].count, found = 0;
        if (!WG_RESERVE(build->context, fronts[(step + 1) % 2], 4 * count))
            return false;
        uint64_t *next = fronts[(step + 1) % 2].items;
        for (size_t i = 0; i < count; i++) {
            const uint64_t beside[] = {from[i] + across, from[i] + down, from[i] - across,
                                       from[i] - down};
            steps[(uint32_t)(from[i] - down - across)] = step;
#pragma GCC unroll 4
            for (int side = 0; side < 4; side++) {
                next[found] = beside[side];
                found += open[beside[side] >> HALF];
                open[beside[side] >> HALF] = false;
            }
        }
        fronts[(step + 1) % 2].count = found;
    }
    wg_release(build->context, open);
    return true;
}

/* The key lies as far from the start as it can: with the boss, or else in some piece. */
static bool place_key(wg_build *build, uint32_t key, const uint32_t *steps)
{
    wg_rect level = {1, 1, build->width - 2, build->height - 2};
    wg_spot best = {0};
    uint64_t most = 0;
    WG_EACH_TILE (level, x, y) {
        size_t cell = wg_cell(build, x, y);
        if (wg_class_at(build, cell) != WG_FLOOR || build->flags[cell] & (WG_MARKED | WG_GATED))
            continue;
        uint64_t score = steps[cell];
        if (build->zone[cell] && wg_has_floor_round(build, (wg_spot){x, y}, 1)) {
            const wg_piece *piece = build->placed.items[build->zone[cell] - 1].piece;
            score += (uint64_t)(1 + wg_group_of(build, piece)->kind) << 32;
        }
        if (score > most)
            most = score, best = (wg_spot){x, y};
    }
    const char *what = wg_format_text(build->context, "%u", key);
    return what && wg_add_mark(build, best, "key", what, 0);
}

static void measure_progress(wg_build *build, const uint32_t *steps)
{
    wg_mark *marks = build->marks.items;
    uint32_t furthest = 2;
    for (size_t i = 0; i < build->marks.count; i++)
        furthest = WG_MAX(furthest, steps[wg_cell(build, marks[i].at.x, marks[i].at.y)]);
    for (size_t i = 0; i < build->marks.count; i++) {
        uint64_t taken = WG_MAX(steps[wg_cell(build, marks[i].at.x, marks[i].at.y)], 1) - 1;
        marks[i].progress = (int)(100 * taken / (furthest - 1));
    }
}

/* A boss is never left out, so in a cramped level the promises say how near it had to come. They
 * count no detour, which a later carve might cut short. */
bool wg_promise_distances(wg_build *build)
{
    wg_spot start = build->landings.items[0].at;
    int calm = wg_calm_radius(build), far = wg_reach_from_start(build) / 2;
    bool has_boss = false;
    for (size_t i = 0; i < build->marks.count; i++) {
        const wg_mark *mark = &build->marks.items[i];
        if (strcmp(mark->slot, WG_SLOT_BOSS) != 0)
            continue;
        has_boss = true;
        far = WG_MIN(far, abs(mark->at.x - start.x) + abs(mark->at.y - start.y));
        for (size_t landing = 0; landing < build->landings.count; landing++)
            calm = WG_MIN(calm,
                          (int)sqrt(squared_distance(mark->at, build->landings.items[landing].at)));
    }
    return wg_set_number(build->context, build->world, WG_PROMISE_ENTRANCE, calm) &&
           (!has_boss ||
            wg_set_number(build->context, build->world, WG_PROMISE_BOSS_DISTANCE, far));
}

bool wg_pace_marks(wg_build *build)
{
    const wg_brief *brief = build->params->brief;
    uint32_t *steps = build->claim; /* no pass needs the claims now */
    if (!count_steps(build, steps) || (brief && brief->key && !place_key(build, brief->key, steps)))
        return false;
    measure_progress(build, steps);
    return wg_promise_distances(build);
}
