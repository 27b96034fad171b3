/* Each cell goes to the seat from which it is soonest reached, by fast marching (Sethian 1996). A
 * front waits at a river or a crest, so that is where two are likely to meet.
 *
 * A cell is queued once, by the first of its side neighbours to be crossed, whose province it
 * takes: so every province is joined through its cells' sides. Its turn comes at a guess of its
 * time, and the true one is worked out then. Landmasses share no cell, so each is a task. */
#include "graph/realms/land/land.h"

#include "base/grouping.h"
#include "base/parallel.h"
#include "space/noise.h"

#include <float.h>
#include <string.h>

#define BARRIER_DELAY 0.7f /* radii of a province, at a full barrier */
#define WANDER 1.7f        /* how much noise sways the tolls */
#define LEAST_SWAY 0.3f
#define GREATEST_SWAY 4.0f
#define GUESS 0.85f /* of a cell's pace: between a front that comes square on and one aslant */

enum { BUCKETS_PER_STEP = 8, SWAYS_PER_RADIUS = 10 };

/* In `time`, a cell that is not reached yet holds minus its pace, the time that it takes to cross.
 * One that is queued holds 0, as water does. */
typedef struct marching {
    const wg_land *land;
    const wg_provinces *provinces;
    float *time;
    uint8_t *remote;
    wg_grouping seats; /* by landmass */
} marching;

typedef struct waiting {
    uint32_t cell, owner;
    float pace;
    uint32_t next; /* in its bucket or among the spare, from 1 */
} waiting;

/* A ring of buckets, each for a brief span of time. */
typedef struct front {
    WG_ARRAY(waiting) entries;
    uint32_t *buckets, ring, spare; /* `ring` is their number, a power of two */
    uint64_t now;                   /* the bucket in hand, before wrapping */
    size_t pending;
} front;

static float pace_of(const wg_land *land, uint32_t cell, float noise)
{
    float sway = WG_CLAMP(1 + WANDER * noise, LEAST_SWAY, GREATEST_SWAY);
    return (float)WG_MAX(land->toll[cell], 1) * (1.0f / WG_EASY_TOLL) * sway +
           (float)land->barrier[cell] * (BARRIER_DELAY / WG_FULL) * land->radius;
}

/* Without noise, borders in even country would be straight lines and arcs. Where provinces are many
 * cells wide, one value of it serves a few cells. */
static bool set_paces(wg_context *worker, void *argument, size_t begin, size_t end)
{
    const marching *job = argument;
    const wg_land *land = job->land;
    const wg_terrain *terrain = &land->terrain;
    uint32_t columns = terrain->columns, stride = (uint32_t)(land->radius / SWAYS_PER_RADIUS) + 1;
    float *x = WG_NEW(worker, float, 4 * (size_t)columns);
    if (!x)
        return false;
    float *y = x + columns, *z = y + columns, *noise = z + columns;
    wg_fractal sway = {(uint32_t)land->seed, 3,
                       1 / (0.9f * land->radius * (float)wg_terrain_step(terrain)), 0.8f};
    for (size_t row = begin; row < end; row++) {
        size_t count = 0, first = row * columns;
        if (terrain->cube)
            wg_cube_directions(worker, terrain->cube, first, columns, x, y, z);
        WG_EACH_LAND_RUN (run, land, row, row + 1)
            for (size_t at = run->first - first; at < run[1].first - first; at += stride, count++) {
                x[count] = terrain->cube ? x[at] : (float)at;
                y[count] = terrain->cube ? y[at] : (float)row;
                z[count] = z[at];
            }
        wg_fractal_many(worker, &sway, x, y, z, count, noise);
        const float *next = noise;
        WG_EACH_LAND_RUN (run, land, row, row + 1)
            for (uint32_t cell = run->first; cell < run[1].first; next++)
                for (uint32_t last = WG_MIN(cell + stride, run[1].first); cell < last; cell++)
                    job->time[cell] = wg_land_is_dry(land, cell) ? -pace_of(land, cell, *next) : 0;
    }
    return true;
}

/* There must be room for another entry. */
static inline void enqueue(front *queue, float *time, uint32_t cell, uint32_t owner, float from)
{
    float pace = -time[cell];
    uint64_t due = (uint64_t)(int64_t)((from + GUESS * pace) * BUCKETS_PER_STEP);
    uint32_t *bucket = &queue->buckets[WG_MAX(due, queue->now) & (queue->ring - 1)];
    uint32_t entry = queue->spare;
    if (entry)
        queue->spare = queue->entries.items[entry - 1].next;
    else
        entry = (uint32_t)++queue->entries.count;
    queue->entries.items[entry - 1] = (waiting){cell, owner, pace, *bucket};
    *bucket = entry;
    queue->pending++;
    time[cell] = 0;
}

static waiting dequeue(front *queue)
{
    while (!queue->buckets[queue->now & (queue->ring - 1)])
        queue->now++;
    uint32_t *bucket = &queue->buckets[queue->now & (queue->ring - 1)], entry = *bucket;
    waiting first = queue->entries.items[entry - 1];
    *bucket = first.next;
    queue->entries.items[entry - 1].next = queue->spare;
    queue->spare = entry;
    queue->pending--;
    return first;
}

/* Of two cells' times, leaving out those that have none. On bits, this needs no branch: the times
 * rise with them, and less 1, those of 0 and of a negative number are above all the rest. */
static float sooner(float one, float other)
{
    const uint32_t never = 0x7e000000; /* a time that is great, but finite when doubled */
    uint32_t bits[2];
    memcpy(bits, (float[]){one, other}, sizeof bits);
    uint32_t least = WG_MIN(WG_MIN(bits[0] - 1, bits[1] - 1), never) + 1;
    memcpy(&one, &least, sizeof one);
    return one;
}

/* When the front has crossed a cell, from the times of its side neighbours. */
static float crossing_time(const float *time, const uint32_t *around, float pace)
{
    float across = sooner(time[around[0]], time[around[1]]);
    float down = sooner(time[around[2]], time[around[3]]);
    float gap = WG_MIN(fabsf(across - down), pace);
    return WG_MIN(across, down) + (gap + sqrtf(2 * pace * pace - gap * gap)) / 2;
}

static inline bool spread_from(wg_context *worker, front *queue, float *time,
                               const uint32_t *around, uint32_t owner, float from)
{
    if (!WG_RESERVE(worker, queue->entries, queue->entries.count + WG_SIDE_WAYS))
        return false;
    for (int side = 0; side < WG_SIDE_WAYS; side++)
        if (time[around[side]] < 0)
            enqueue(queue, time, around[side], owner, from);
    return true;
}

static bool open_front(wg_context *worker, const marching *job, const uint32_t *seats, size_t count,
                       front *queue)
{
    const wg_land *land = job->land;
    float slowest = GREATEST_SWAY * WG_FULL / WG_EASY_TOLL + BARRIER_DELAY * land->radius + 1;
    *queue = (front){.ring = 1};
    while ((float)queue->ring < slowest * BUCKETS_PER_STEP)
        queue->ring *= 2;
    if (!(queue->buckets = WG_NEW(worker, uint32_t, queue->ring)))
        return false;
    for (size_t index = 0; index < count; index++)
        job->time[job->provinces->at[seats[index]].cell] = FLT_MIN;
    for (size_t index = 0; index < count; index++) {
        uint32_t around[WG_WAYS];
        wg_terrain_neighbours(&land->terrain, job->provinces->at[seats[index]].cell, around);
        if (!spread_from(worker, queue, job->time, around, seats[index] + 1, 0))
            return false;
    }
    return true;
}

static bool cross_landmass(wg_context *worker, void *argument, size_t mass, size_t end)
{
    const marching *job = argument;
    const wg_terrain terrain = job->land->terrain;
    const uint32_t *first = job->seats.first;
    float *time = job->time, farthest = WG_FARTHEST_CLAIM * job->land->radius;
    front queue;
    if (first[mass] == first[end])
        return true;
    if (!open_front(worker, job, job->seats.row + first[mass], first[end] - first[mass], &queue))
        return false;
    for (size_t step = 0; queue.pending; step++) {
        waiting next = dequeue(&queue);
        uint32_t around[WG_WAYS];
        wg_terrain_neighbours(&terrain, next.cell, around);
        float crossed = time[next.cell] = crossing_time(time, around, next.pace);
        job->provinces->of_cell[next.cell] = next.owner;
        /* What is reached through a remote cell is remote too, so no waste cuts a province. */
        if (crossed > farthest)
            job->remote[next.cell] = true;
        for (int side = 0; job->remote[next.cell] && side < WG_SIDE_WAYS; side++)
            if (time[around[side]] < 0)
                job->remote[around[side]] = true;
        if (!spread_from(worker, &queue, time, around, next.owner, crossed) ||
            !wg_keep_going(worker, step))
            return false;
    }
    return true;
}

bool wg_provinces_march(wg_context *context, const wg_land *land, const wg_provinces *provinces,
                        float *time, uint8_t *remote)
{
    marching job = {land, provinces, time, remote};
    uint32_t *mass = WG_NEW(context, uint32_t, provinces->count);
    for (uint32_t province = 0; mass && province < provinces->count; province++)
        mass[province] = wg_region_at(&land->masses, provinces->at[province].cell);
    return mass &&
           wg_group_rows(context, mass, NULL, provinces->count, land->masses.count, &job.seats) &&
           wg_parallel(context, land->terrain.rows, WG_LAND_ROWS_PER_TASK, set_paces, &job) &&
           wg_parallel(context, land->masses.count, 1, cross_landmass, &job);
}
