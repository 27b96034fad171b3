/* A* over the lattice at twice its fineness, where an odd coordinate is the crack between two rows
 * or columns. Cracks are closed only where a link crosses them, so every face is joined up. Those
 * that the way runs along are then stretched into rows and columns. */
#include "level/layout/lattice.h"

#include "base/sort.h"

#include <stdlib.h>

enum { STEP_COST = 2, BEND_COST = 3, CRACK_COST = 1 /* a step */, STRETCH_COST = 6, MARGIN = 2 };

typedef struct router {
    wg_part_lattice *lattice;
    uint32_t dart;
    wg_rect area; /* these and the two ends are in halves of a cell */
    wg_spot start, goal;
    uint32_t *cost; /* 0 until it is reached */
    uint8_t *heading;
    wg_heap heap;
} router;

static uint32_t index_of(const router *job, wg_spot at)
{
    return (uint32_t)((at.y - job->area.top) * job->area.width + at.x - job->area.left);
}

static bool is_same(wg_spot a, wg_spot b)
{
    return a.x == b.x && a.y == b.y;
}

static bool is_open(const router *job, wg_spot at)
{
    static const uint32_t closers[2][2] = {{WG_CELL_TAKEN, 1U << 0}, {1U << 1, 0}};
    wg_rect area = job->area;
    return at.x >= area.left && at.x < area.left + area.width && at.y >= area.top &&
           at.y < area.top + area.height &&
           !(*wg_lattice_cell(job->lattice, (wg_spot){at.x / 2, at.y / 2}) &
             closers[at.y % 2][at.x % 2]);
}

static bool spread(router *job, wg_spot from)
{
    uint32_t here = index_of(job, from);
    bool first = is_same(from, job->start);
    for (int side = 0; side < WG_SIDES; side++) {
        wg_spot to = wg_beside(from, side);
        if (first && !wg_stances_with(job->lattice, job->dart, side))
            continue;
        if (is_same(to, job->goal)
                ? !wg_stances_with(job->lattice, job->dart ^ 1, wg_opposite(side))
                : !is_open(job, to))
            continue;
        bool bends = !first && side != job->heading[here], in_crack = (side % 2 ? to.x : to.y) % 2;
        uint32_t there = index_of(job, to);
        uint32_t cost = job->cost[here] + STEP_COST + bends * BEND_COST +
                        in_crack * (CRACK_COST + bends * STRETCH_COST);
        if (job->cost[there])
            continue;
        job->cost[there] = cost, job->heading[there] = (uint8_t)side;
        uint32_t left = (uint32_t)(abs(to.x - job->goal.x) + abs(to.y - job->goal.y));
        if (!wg_heap_push(job->lattice->context, &job->heap, cost + STEP_COST * left, there))
            return false;
    }
    return true;
}

static bool find_way(router *job)
{
    wg_context *context = job->lattice->context;
    size_t cells = (size_t)job->area.width * (size_t)job->area.height;
    job->cost = WG_NEW(context, uint32_t, cells);
    job->heading = WG_NEW(context, uint8_t, cells);
    if (!job->cost || !job->heading || !spread(job, job->start))
        return false;
    while (job->heap.count && !job->cost[index_of(job, job->goal)]) {
        int at = (int)wg_heap_pop(&job->heap).item;
        if (!spread(job, (wg_spot){job->area.left + at % job->area.width,
                                   job->area.top + at / job->area.width}))
            return false;
    }
    return job->cost[index_of(job, job->goal)] ||
           wg_fail(context, "the layout found no way for a door; please report this plan and seed");
}

/* The way's bends, and then its end. */
static wg_spot *list_corners(const router *job, size_t *count)
{
    wg_spot *corners =
        WG_NEW(job->lattice->context, wg_spot, job->cost[index_of(job, job->goal)] / BEND_COST + 1);
    int later = WG_NO_SOCKET;
    *count = 0;
    for (wg_spot at = job->goal; corners && !is_same(at, job->start);
         at = wg_beside(at, wg_opposite(later))) {
        if (job->heading[index_of(job, at)] != later)
            corners[(*count)++] = at;
        later = job->heading[index_of(job, at)];
    }
    for (size_t i = 0; corners && i < *count / 2; i++) {
        wg_spot swapped = corners[i];
        corners[i] = corners[*count - 1 - i], corners[*count - 1 - i] = swapped;
    }
    return corners;
}

static void open_crack(wg_part_lattice *lattice, bool row, int crack, wg_spot *corners,
                       size_t count)
{
    wg_lattice_stretch(lattice, row, crack / 2);
    for (size_t i = 0; i < count; i++) {
        int *line = row ? &corners[i].y : &corners[i].x;
        *line += (*line >= crack) + (*line > crack);
    }
}

bool wg_lay_detour(wg_part_lattice *lattice, uint32_t dart)
{
    wg_spot start = lattice->seats[lattice->parts->tail[dart]].at;
    wg_spot goal = lattice->seats[wg_head(lattice->parts, dart)].at;
    router job = {lattice,
                  dart,
                  {2 * lattice->low.x - MARGIN, 2 * lattice->low.y - MARGIN,
                   2 * (lattice->high.x - lattice->low.x + MARGIN) + 1,
                   2 * (lattice->high.y - lattice->low.y + MARGIN) + 1},
                  {2 * start.x, 2 * start.y},
                  {2 * goal.x, 2 * goal.y}};
    size_t count;
    wg_spot *corners =
        wg_lattice_draw(lattice, MARGIN) && find_way(&job) ? list_corners(&job, &count) : NULL;
    if (!corners)
        return false;
    for (size_t i = 0; i < count; i++) {
        if (corners[i].x % 2)
            open_crack(lattice, false, corners[i].x, corners, count);
        if (corners[i].y % 2)
            open_crack(lattice, true, corners[i].y, corners, count);
    }
    for (size_t i = 0; i < count; i++)
        corners[i] = (wg_spot){corners[i].x / 2, corners[i].y / 2};
    bool laid = wg_lay_link(lattice, dart, corners, count);
    void *spent[] = {job.cost, job.heading, job.heap.items, corners};
    for (size_t i = 0; i < WG_COUNT(spent); i++)
        wg_release(lattice->context, spent[i]);
    return laid;
}
