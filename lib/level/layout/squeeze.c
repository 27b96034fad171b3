/* Gives the imprints their positions, one axis at a time.
 *
 * Along an axis, imprints that are joined by legs across it, or by stairs, move as one train. It
 * starts with the lattice's lines so far apart that nothing touches. Whatever is side by side must
 * then keep its order, and within those bounds the legs are made as short in all as they can be.
 * That is the dual of a flow of least cost, with the positions as its potentials, and is solved
 * exactly by shortest paths: each train that a leg pulls on pushes what is ahead of it. */
#include "level/layout/imprints.h"

#include "base/sort.h"

typedef struct train {
    int at;
    int pull; /* legs that draw it forward, less those that hold it back and the flow it sent */
    uint32_t first; /* of its arcs, counted from 1 */
    uint32_t search, by;
    int distance;
    bool reached;
} train;

/* Arc 2n keeps `to` at least `apart` ahead of the train that lists it; 2n + 1 is its reverse. */
typedef struct arc {
    uint32_t to, next;
    int apart, flow;
} arc;

/* An imprint, or a leg across the axis. */
typedef struct body {
    uint32_t train, floor;
    int start, end;   /* along the axis, from its train */
    int first, after; /* across it */
} body;

typedef struct squeezer {
    wg_context *context;
    const wg_plan_parts *parts;
    wg_imprints *prints;
    uint32_t *train_of[2]; /* by axis and imprint */
    int *offset[2];        /* from its train */
    train *trains;
    WG_ARRAY(arc) arcs;
    wg_heap heap;
    uint32_t *reached, search;
    body *bodies;
    uint64_t *keys;
    uint32_t *order;
    WG_ARRAY(uint32_t) skyline; /* across the axis: the last body there, counted from 1 */
} squeezer;

/* Ties b to lie `apart` beyond a. The imprints' trains are the roots of trees until all are tied.
 */
static void tie(squeezer *job, int axis, uint32_t a, uint32_t b, int apart)
{
    uint32_t *above = job->train_of[axis];
    int *offset = job->offset[axis];
    for (; above[a] != a; a = above[a])
        apart += offset[a];
    for (; above[b] != b; b = above[b])
        apart -= offset[b];
    above[WG_MAX(a, b)] = WG_MIN(a, b);
    offset[WG_MAX(a, b)] = a < b ? apart : -apart;
}

static void form_trains(squeezer *job, int axis)
{
    const wg_imprints *prints = job->prints;
    wg_imprint *items = prints->items;
    uint32_t *train_of = job->train_of[axis];
    int *offset = job->offset[axis], reach = 0;
    for (uint32_t i = 0; i < prints->count; i++)
        train_of[i] = i;
    for (const wg_leg *leg = prints->legs; leg < prints->legs + prints->leg_count; leg++)
        if (leg->axis != axis)
            tie(job, axis, leg->from, leg->to,
                items[leg->from].lane[leg->axis] - items[leg->to].lane[wg_opposite(leg->axis)]);
    for (uint32_t i = 0; i < job->parts->count; i++) {
        uint32_t other = job->parts->part[i].partner;
        if (other < i)
            tie(job, axis, i, other,
                axis ? items[i].stairs.y - items[other].stairs.y
                     : items[i].stairs.x - items[other].stairs.x);
    }
    for (uint32_t i = 0; i < prints->count; i++) {
        offset[i] += offset[train_of[i]];
        train_of[i] = train_of[train_of[i]];
        reach = WG_MAX(reach, WG_MAX(-offset[i], offset[i] + items[i].size[axis]));
    }
    for (uint32_t i = 0; i < prints->count; i++)
        items[i].at[axis] = reach + items[i].line[axis] * (2 * reach + 2) + offset[i];
}

static bool keep_apart(squeezer *job, uint32_t behind, uint32_t ahead, int apart)
{
    uint32_t count = (uint32_t)job->arcs.count;
    if (!WG_RESERVE(job->context, job->arcs, count + 2))
        return false;
    job->arcs.items[count] = (arc){ahead, job->trains[behind].first, apart};
    job->arcs.items[count + 1] = (arc){behind, job->trains[ahead].first, -apart};
    job->trains[behind].first = count + 1, job->trains[ahead].first = count + 2;
    job->arcs.count += 2;
    return true;
}

static size_t list_bodies(squeezer *job, int axis)
{
    const wg_imprints *prints = job->prints;
    const uint32_t *train_of = job->train_of[axis];
    const int *offset = job->offset[axis], across = 1 - axis;
    size_t count = 0;
    for (uint32_t i = 0; i < prints->count; i++) {
        const wg_imprint *print = &prints->items[i];
        job->bodies[count++] = (body){train_of[i],       print->floor,
                                      offset[i],         offset[i] + print->size[axis],
                                      print->at[across], print->at[across] + print->size[across]};
    }
    for (const wg_leg *leg = prints->legs; leg < prints->legs + prints->leg_count; leg++) {
        const wg_imprint *from = &prints->items[leg->from];
        int wall = offset[leg->from] + from->lane[across] - 1,
            after = prints->items[leg->to].at[across];
        if (leg->axis == across && wg_leg_gap(prints, leg))
            job->bodies[count++] = (body){train_of[leg->from],
                                          from->floor,
                                          wall,
                                          wall + prints->corridor_width + 2,
                                          after - wg_leg_gap(prints, leg),
                                          after};
    }
    return count;
}

/* A leg along the axis needs no bound of its own: it lies within the breadth of both its ends. */
static bool bound_neighbours(squeezer *job, int axis)
{
    size_t count = list_bodies(job, axis), breadth = 0;
    for (uint32_t i = 0; i < count; i++) {
        const body *own = &job->bodies[i];
        job->keys[i] =
            (uint64_t)own->floor << 32 | (uint32_t)(job->trains[own->train].at + own->start);
        job->order[i] = i;
        breadth = WG_MAX(breadth, (size_t)own->after);
    }
    if (!wg_sort(job->context, job->keys, job->order, count) ||
        !WG_RESERVE(job->context, job->skyline, breadth))
        return false;
    uint32_t *skyline = memset(job->skyline.items, 0, breadth * sizeof *skyline);
    for (size_t i = 0; i < count; i++) {
        const body *own = &job->bodies[job->order[i]];
        uint32_t seen = 0, number = job->order[i] + 1;
        for (uint32_t *last = skyline + own->first, *end = skyline + own->after; last < end;
             *last++ = number) {
            if (*last == seen || !(seen = *last))
                continue;
            const body *behind = &job->bodies[seen - 1];
            if (behind->floor == own->floor && behind->train != own->train &&
                !keep_apart(job, behind->train, own->train, behind->end - own->start))
                return false;
        }
    }
    return true;
}

static bool reach(squeezer *job, uint32_t index, int distance, uint32_t by)
{
    train *own = &job->trains[index];
    if (own->search == job->search && own->distance <= distance)
        return true;
    own->search = job->search, own->distance = distance, own->by = by;
    return wg_heap_push(job->context, &job->heap, (uint64_t)distance << 1 | (own->pull >= 0),
                        index);
}

/* Moves the train forward, with all that it meets, until it presses on one that is held back. */
static bool push(squeezer *job, uint32_t first)
{
    train *trains = job->trains;
    uint32_t at = first, count = 0;
    job->search++, job->heap.count = 0;
    trains[first].search = job->search, trains[first].distance = 0;
    while (trains[at].pull >= 0) {
        trains[job->reached[count++] = at].reached = true;
        for (uint32_t i = trains[at].first; i; i = job->arcs.items[i - 1].next) {
            const arc *out = &job->arcs.items[i - 1];
            int slack = trains[out->to].at - trains[at].at - out->apart;
            if ((i % 2 || out->flow) && !reach(job, out->to, trains[at].distance + slack, i - 1))
                return false;
        }
        while (trains[at].reached)
            at = wg_heap_pop(&job->heap).item;
    }
    for (uint32_t i = 0; i < count; i++) {
        train *moved = &trains[job->reached[i]];
        moved->at += trains[at].distance - moved->distance;
        moved->reached = false;
    }
    trains[at].pull++, trains[first].pull--;
    for (; at != first; at = job->arcs.items[trains[at].by ^ 1].to)
        job->arcs.items[trains[at].by | 1].flow += trains[at].by % 2 ? -1 : 1;
    return true;
}

/* Gives the sum of the gaps along the axis. */
static bool squeeze_along(squeezer *job, int axis, int64_t *gaps)
{
    wg_imprints *prints = job->prints;
    const uint32_t *train_of = job->train_of[axis];
    const int *offset = job->offset[axis];
    const wg_leg *end = prints->legs + prints->leg_count;
    job->arcs.count = 0;
    for (uint32_t i = 0; i < prints->count; i++)
        job->trains[i] = (train){prints->items[i].at[axis]};
    for (const wg_leg *leg = prints->legs; leg < end; leg++) {
        int apart = offset[leg->from] + prints->items[leg->from].size[axis] + leg->least_gap -
                    offset[leg->to];
        if (leg->axis != axis)
            continue;
        job->trains[train_of[leg->from]].pull++, job->trains[train_of[leg->to]].pull--;
        if (!keep_apart(job, train_of[leg->from], train_of[leg->to], apart))
            return false;
    }
    if (!bound_neighbours(job, axis))
        return false;
    /* From the front, so that each finds little ahead of it that has yet to move. */
    for (size_t i = list_bodies(job, axis); i--;)
        for (uint32_t index = job->bodies[job->order[i]].train; job->trains[index].pull > 0;)
            if (!wg_keep_going(job->context, job->search) || !push(job, index))
                return false;
    int low = INT32_MAX;
    for (uint32_t i = 0; i < prints->count; i++)
        low = WG_MIN(low, job->trains[train_of[i]].at + offset[i]);
    prints->size[axis] = 0, *gaps = 0;
    for (uint32_t i = 0; i < prints->count; i++) {
        wg_imprint *print = &prints->items[i];
        print->at[axis] = job->trains[train_of[i]].at + offset[i] - low;
        prints->size[axis] = WG_MAX(prints->size[axis], print->at[axis] + print->size[axis]);
    }
    for (const wg_leg *leg = prints->legs; leg < end; leg++)
        *gaps += leg->axis == axis ? wg_leg_gap(prints, leg) : 0;
    return true;
}

static bool squeeze(const wg_plan_parts *parts, wg_imprints *prints, int axis)
{
    enum { MOST_PASSES = 8 };
    wg_context *context = parts->context;
    size_t count = prints->count, bodies = count + prints->leg_count;
    squeezer job = {context, parts, prints};
    job.train_of[0] = WG_NEW(context, uint32_t, 2 * count);
    job.offset[0] = WG_NEW(context, int, 2 * count);
    job.trains = WG_NEW(context, train, count);
    job.reached = WG_NEW(context, uint32_t, count);
    job.bodies = WG_NEW(context, body, bodies);
    job.keys = WG_NEW(context, uint64_t, bodies);
    job.order = WG_NEW(context, uint32_t, bodies);
    if (wg_failed(context))
        return false;
    job.train_of[1] = job.train_of[0] + count, job.offset[1] = job.offset[0] + count;
    form_trains(&job, 0);
    form_trains(&job, 1);
    int64_t gaps[2] = {-1, -1};
    for (int pass = 0; pass < MOST_PASSES; pass++, axis = 1 - axis) {
        int64_t before = gaps[axis];
        if (!squeeze_along(&job, axis, &gaps[axis]))
            return false;
        if (gaps[axis] == before)
            break;
    }
    return true;
}

bool wg_squeeze(const wg_plan_parts *parts, wg_imprints *prints, int axis)
{
    wg_scope scope = wg_scope_open(parts->context);
    bool done = squeeze(parts, prints, axis);
    wg_scope_close(parts->context, scope);
    return done;
}
