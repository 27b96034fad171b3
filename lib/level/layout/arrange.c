/* The order in which a plan is drawn on the lattice, floor by floor: the ways between the stairs
 * from below, while there is no loop to part them; then loops, a face at a time, the one nearest to
 * closing first; then the branches, the largest first. */
#include "level/layout/lattice.h"

#include "base/sort.h"

#define BRANCH_KEY (UINT64_C(1) << 40) /* in the queue, above every face */

/* The most cells of corridor that a search may use. */
enum { BRANCH_CORRIDOR = 1, LOOP_CORRIDOR = 5, PATCH_CORRIDOR = 3 /* enough for any way in */ };

typedef struct arranger {
    wg_part_lattice *lattice;
    const wg_plan_parts *parts;
    wg_chain_memory *memory;
    wg_heap queue;     /* of faces, and of the first darts of branches */
    uint32_t *missing; /* by face: its links that are not laid */
    uint32_t *darts;   /* the chain in hand */
} arranger;

static bool is_laid(const arranger *job, uint32_t dart)
{
    return job->lattice->courses[dart / 2].dart != WG_NONE;
}

static bool is_placed(const arranger *job, uint32_t part)
{
    return job->lattice->seats[part].placed;
}

/* Queues what the part leads on to. A face that it only touches waits for those that are begun. */
static bool queue_darts(arranger *job, uint32_t index)
{
    const wg_plan_parts *parts = job->parts;
    for (uint32_t n = 0; n < parts->part[index].degree; n++) {
        uint32_t dart = job->lattice->rules->darts[index][n], item = parts->face[dart];
        uint64_t key = BRANCH_KEY + parts->count - parts->part[wg_head(parts, dart)].beyond;
        if (is_laid(job, dart) || (item != WG_NONE && parts->faces[item].outer))
            continue;
        if (item != WG_NONE)
            key = job->missing[item] +
                  (job->missing[item] == parts->faces[item].length ? parts->count : 0);
        if (!wg_heap_push(parts->context, &job->queue, key, item == WG_NONE ? dart : item))
            return false;
    }
    return true;
}

static void stretch_beside(wg_part_lattice *lattice, uint32_t part, int side)
{
    wg_spot at = lattice->seats[part].at;
    wg_lattice_stretch(lattice, side % 2, (side % 2 ? at.y : at.x) - (side >= 2));
}

/* Of the sides that the dart may take, the one where a new row or column lengthens fewest links. */
static int loosest_side(const wg_part_lattice *lattice, uint32_t dart)
{
    wg_spot at = lattice->seats[lattice->parts->tail[dart]].at;
    int best = 0, least = INT32_MAX;
    for (int side = 0; side < WG_SIDES; side++) {
        int crossing = !wg_stances_with(lattice, dart ^ 1, wg_opposite(side)) * PATCH_CORRIDOR;
        if (!wg_stances_with(lattice, dart, side))
            continue;
        for (wg_spot along = side % 2 ? (wg_spot){lattice->low.x, at.y}
                                      : (wg_spot){at.x, lattice->low.y};
             along.x <= lattice->high.x && along.y <= lattice->high.y;
             along = wg_beside(along, 1 - side % 2))
            crossing += (int)(*wg_lattice_cell(lattice, along) >> side & 1);
        if (crossing < least)
            least = crossing, best = side;
    }
    return best;
}

/* Places the dart's head. This cannot fail: two new lines ahead of the tail and one on each flank
 * cross in a patch of free cells, where a part can be entered from any side. */
static bool attach(arranger *job, uint32_t dart, uint32_t lure)
{
    wg_part_lattice *lattice = job->lattice;
    wg_chain chain = {&dart, 1, BRANCH_CORRIDOR, lure};
    if (wg_lay_chain(lattice, job->memory, &chain) || wg_failed(lattice->context))
        return !wg_failed(lattice->context);
    uint32_t tail = job->parts->tail[dart];
    int side = loosest_side(lattice, dart);
    stretch_beside(lattice, tail, side);
    if (wg_lay_chain(lattice, job->memory, &chain) || wg_failed(lattice->context))
        return !wg_failed(lattice->context);
    for (int turn = -1; turn <= 1; turn++)
        stretch_beside(lattice, tail, (side + turn + WG_SIDES) % WG_SIDES);
    chain.most_corridor = PATCH_CORRIDOR;
    return wg_lay_chain(lattice, job->memory, &chain) ||
           wg_fail(lattice->context,
                   "the layout found no place for a room; please report this plan and seed");
}

/* A search keeps stairs apart only from those that were placed before it. */
static bool has_two_stairs(const wg_plan_parts *parts, const wg_chain *chain)
{
    uint32_t stairs = 0;
    for (uint32_t i = 0; i + 1 < chain->count; i++)
        stairs += parts->part[wg_head(parts, chain->darts[i])].stairs != WG_NONE;
    return stairs > 1;
}

/* Lays darts from one placed part to another. While the search finds no way for all that are left,
 * the next is forced in. */
static bool join(arranger *job, uint32_t count)
{
    wg_part_lattice *lattice = job->lattice;
    uint32_t goal = wg_head(job->parts, job->darts[count - 1]);
    for (uint32_t i = 0; i < count; i++) {
        wg_chain rest = {job->darts + i, count - i, LOOP_CORRIDOR, WG_NONE};
        if (!has_two_stairs(job->parts, &rest) && wg_lay_chain(lattice, job->memory, &rest))
            break;
        if (wg_failed(lattice->context) ||
            !(rest.count > 1 ? attach(job, job->darts[i], goal)
                             : wg_lay_detour(lattice, job->darts[i])))
            return false;
    }
    for (uint32_t i = 0; i < count; i++)
        for (uint32_t dart = job->darts[i], end = 0; end < 2; end++)
            if (job->parts->face[dart ^ end] != WG_NONE)
                job->missing[job->parts->face[dart ^ end]]--;
    return true;
}

/* Lays the face's next run of darts, if any is left. */
static bool close_face(arranger *job, uint32_t face)
{
    const wg_plan_parts *parts = job->parts;
    uint32_t dart = parts->faces[face].dart, count = 0;
    if (!job->missing[face])
        return true;
    while (is_laid(job, dart) || !is_placed(job, parts->tail[dart]))
        dart = parts->onward[dart];
    do {
        job->darts[count++] = dart;
        dart = parts->onward[dart];
    } while (!is_placed(job, parts->tail[dart]));
    if (!join(job, count))
        return false;
    for (uint32_t i = 0; i < count; i++)
        if (!queue_darts(job, parts->tail[job->darts[i]]))
            return false;
    return queue_darts(job, parts->tail[dart]);
}

static bool join_stairs(arranger *job, uint32_t pinned)
{
    const wg_plan_parts *parts = job->parts;
    uint32_t count = 0, at = pinned;
    do {
        job->darts[count++] = parts->part[at].parent;
        at = parts->tail[parts->part[at].parent];
    } while (!is_placed(job, at));
    for (uint32_t i = 0; i < count / 2; i++) {
        uint32_t swapped = job->darts[i];
        job->darts[i] = job->darts[count - 1 - i], job->darts[count - 1 - i] = swapped;
    }
    return join(job, count);
}

/* A branch may be queued once for each face that its tail is on. */
static bool grow_branch(arranger *job, uint32_t dart)
{
    return is_laid(job, dart) ||
           (attach(job, dart, WG_NONE) && queue_darts(job, wg_head(job->parts, dart)));
}

static bool work_through_queue(arranger *job)
{
    while (job->queue.count) {
        wg_heap_entry next = wg_heap_pop(&job->queue);
        if (!wg_progress(job->parts->context, NULL, 0, 0) ||
            !(next.key < BRANCH_KEY ? close_face(job, next.item) : grow_branch(job, next.item)))
            return false;
    }
    return true;
}

static bool arrange_floor(arranger *job, const uint32_t *order, uint32_t count)
{
    const wg_plan_parts *parts = job->parts;
    wg_part_lattice *lattice = job->lattice;
    lattice->floor = parts->part[order[0]].floor, lattice->stale = true;
    for (uint32_t i = 0; i < count; i++)
        if (wg_is_pinned(parts, order[i]) &&
            !wg_place_part(lattice, order[i], lattice->seats[parts->part[order[i]].partner].at))
            return false;
    for (uint32_t i = 0; i < count; i++)
        if (wg_is_pinned(parts, order[i]) && parts->part[order[i]].parent != WG_NONE &&
            !join_stairs(job, order[i]))
            return false;
    for (uint32_t i = 0; i < count; i++)
        if (is_placed(job, order[i]) && !queue_darts(job, order[i]))
            return false;
    /* What no stairs have fixed starts off the corner of all that is drawn. */
    for (uint32_t i = 0; i < count && work_through_queue(job); i++) {
        bool first = order + i == parts->order;
        wg_spot corner =
            first ? lattice->high : (wg_spot){lattice->high.x + 2, lattice->high.y + 1};
        if (!is_placed(job, order[i]) &&
            !(wg_place_part(lattice, order[i], corner) && queue_darts(job, order[i])))
            return false;
    }
    return !wg_failed(parts->context);
}

bool wg_arrange(wg_part_lattice *lattice)
{
    const wg_plan_parts *parts = lattice->parts;
    wg_context *context = lattice->context;
    arranger job = {lattice, parts, wg_chain_memory_new(context)};
    job.missing = WG_NEW(context, uint32_t, parts->face_count);
    job.darts = WG_NEW(context, uint32_t, parts->count);
    if (!job.memory || !job.missing || !job.darts)
        return false;
    for (uint32_t face = 0; face < parts->face_count; face++)
        job.missing[face] = parts->faces[face].length;
    for (uint32_t first = 0, end = 0; first < parts->count; first = end) {
        while (end < parts->count &&
               parts->part[parts->order[end]].floor == parts->part[parts->order[first]].floor)
            end++;
        if (!arrange_floor(&job, parts->order + first, end - first))
            return false;
    }
    return true;
}
