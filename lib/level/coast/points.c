/* Chooses the islands' points among the water that lies far enough from land. Each is the best of
 * a few even draws, by its room from the other points and the border, so that islands seldom run
 * together or off the map. */
#include "level/coast/steps.h"

#include "base/random.h"

enum { SEA_ROOM = 9 /* tiles between a point and a border whose water must stay */ };
enum { DRAWS = 6, STRETCH = 256 /* tiles that share a count */ };
#define AMPLE_ROOM 4.5 /* pads between two points, beyond which more room is no better */

typedef struct offing {
    const wg_coast *coast;
    size_t stretches; /* in a row */
    uint32_t *before; /* by stretch: how many candidates come before it */
    int inset;        /* tiles from the border within which there is none */
} offing;

/* Leaves the candidates in the mask. */
static bool mark_candidates(wg_context *worker, void *argument, int y, const uint32_t *squared)
{
    const offing *job = argument;
    const wg_tilemap *map = &job->coast->map;
    size_t width = (size_t)map->width, start = (size_t)y * width;
    size_t inset =
        y < job->inset || y >= map->height - job->inset ? width : WG_MIN((size_t)job->inset, width);
    uint8_t *mask = job->coast->mask + start;
    WG_DISPATCH(worker, wg_mask_beyond)
    (squared, wg_square_within(job->coast->params->offshore), width, mask);
    if (map->zone)
        WG_DISPATCH(worker, wg_mask_zones)(map->zone + start, UINT8_MAX, 0, width, mask);
    memset(mask, 0, inset);
    memset(mask + width - inset, 0, inset);
    for (size_t stretch = 0; stretch < job->stretches; stretch++) {
        uint32_t count = 0;
        size_t x = stretch * STRETCH, end = WG_MIN(x + STRETCH, width);
        for (uint64_t eight; x + sizeof eight <= end; x += sizeof eight) {
            memcpy(&eight, mask + x, sizeof eight);
            count += (uint32_t)(eight * (UINT64_MAX / UINT8_MAX) >> 56); /* the sum of its bytes */
        }
        for (; x < end; x++)
            count += mask[x];
        job->before[(size_t)y * job->stretches + stretch + 1] = count;
    }
    return true;
}

/* The candidate that has `rank` others before it. */
static uint32_t find_candidate(const offing *job, uint32_t rank)
{
    size_t low = 0, high = job->stretches * (size_t)job->coast->map.height;
    while (high - low > 1) {
        size_t middle = (low + high) / 2;
        *(job->before[middle] <= rank ? &low : &high) = middle;
    }
    size_t cell =
        low / job->stretches * (size_t)job->coast->map.width + low % job->stretches * STRETCH;
    for (uint32_t seen = job->before[low]; (seen += job->coast->mask[cell] != 0) <= rank;)
        cell++;
    return (uint32_t)cell;
}

/* The square of the room that a tile has among the first `count` islands; 0 if it is taken. */
static int room_at(const wg_coast *coast, const int32_t *xs, const int32_t *ys, size_t count,
                   uint32_t cell)
{
    int x = (int)cell % coast->map.width, y = (int)cell / coast->map.width;
    int border =
        1 + WG_MIN(WG_MIN(x, coast->map.width - 1 - x), WG_MIN(y, coast->map.height - 1 - y));
    int room =
        WG_MIN(4 * border * border, 1 + (int)wg_square_within(AMPLE_ROOM * coast->params->pad));
    for (size_t i = 0; i < count; i++)
        room = WG_MIN(room, (xs[i] - x) * (xs[i] - x) + (ys[i] - y) * (ys[i] - y));
    return room;
}

/* A port's sea is a narrow strip, which more islands than this would turn into a river. */
static size_t most_islands(const wg_coast *coast, uint32_t candidates)
{
    size_t most = WG_MIN((size_t)coast->params->islands, candidates);
    size_t roomy = 1 + candidates / (1 + wg_square_within(AMPLE_ROOM * coast->params->pad));
    return wg_get(coast->world, "sea") ? WG_MIN(most, roomy) : most;
}

enum { CANDIDATE = 1, TAKEN };

/* Any candidate is as likely as another. Tiles are drawn until one is a candidate, so a change to
 * the shore moves only the islands that were there; where candidates are rare, one is counted out.
 */
static uint32_t draw_candidate(const offing *job, uint64_t seed, uint32_t total)
{
    enum { THROWS = 200 };
    const wg_coast *coast = job->coast;
    wg_random random = wg_random_from(seed);
    for (int i = 0; i < THROWS; i++) {
        uint32_t cell = wg_random_below(&random, (uint32_t)wg_cell_count(coast->world));
        if (coast->mask[cell] == CANDIDATE)
            return cell;
    }
    uint32_t rank = wg_random_below(&random, total), cell = find_candidate(job, rank);
    while (coast->mask[cell] == TAKEN)
        cell = find_candidate(job, ++rank % total);
    return cell;
}

static bool draw_points(wg_context *context, wg_coast *coast, const offing *job, uint32_t total)
{
    size_t count = most_islands(coast, total);
    wg_table *table = wg_table_new(context, coast->world, "island", WG_ISLAND_SCHEMA, count);
    if (!table || !WG_RESERVE(context, coast->points, count + 1))
        return false;
    int32_t *xs = wg_cells(table, "x", WG_I32), *ys = wg_cells(table, "y", WG_I32);
    uint64_t seed = wg_seed_name(coast->seed, "points");
    for (size_t i = 0; i < count; i++) {
        uint32_t best = 0;
        for (int draw = 0, most_room = 0; draw < DRAWS; draw++) {
            uint32_t cell =
                draw_candidate(job, wg_seed_item(seed, i * DRAWS + (size_t)draw), total);
            int room = room_at(coast, xs, ys, i, cell);
            if (room > most_room) {
                most_room = room;
                best = cell;
            }
        }
        coast->mask[best] = TAKEN;
        coast->points.items[coast->points.count++] = best;
        xs[i] = (int32_t)best % coast->map.width;
        ys[i] = (int32_t)best / coast->map.width;
    }
    return true;
}

bool wg_coast_choose_points(wg_context *context, wg_coast *coast)
{
    offing job = {coast, ((size_t)coast->map.width + STRETCH - 1) / STRETCH};
    job.inset = wg_coast_has_open_sea(coast) ? SEA_ROOM : 0;
    size_t stretches = job.stretches * (size_t)coast->map.height;
    job.before = WG_NEW(context, uint32_t, stretches + 1);
    int limit = (int)coast->params->offshore + 1;
    if (!job.before || !wg_coast_select(context, coast, false) ||
        !wg_distance_rows(context, wg_coast_mask(coast), limit, mark_candidates, &job))
        return false;
    for (size_t stretch = 0; stretch < stretches; stretch++)
        job.before[stretch + 1] += job.before[stretch];
    return draw_points(context, coast, &job, job.before[stretches]);
}
