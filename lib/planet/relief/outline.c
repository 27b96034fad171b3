#include "planet/relief/outline.h"

#include "base/parallel.h"
#include "planet/relief/sketch.h"
#include "space/cube_sample.h"

#include <string.h>

enum { CELLS_A_TASK = 1 << 15 };

static double area_of(const wg_outline *outline, int rank)
{
    return rank < outline->listed ? outline->regions.region[outline->largest[rank]].area : 0;
}

bool wg_outline_find(wg_context *context, const wg_cube *cube, const uint8_t *land,
                     wg_outline *outline)
{
    *outline = (wg_outline){0};
    if (!wg_cube_find_regions(context, cube, land, &outline->regions))
        return false;
    for (uint32_t index = 0; index < outline->regions.count; index++) {
        const wg_cube_region *region = &outline->regions.region[index];
        if (!region->class)
            continue;
        outline->land += region->area;
        if (region->area <= area_of(outline, WG_MOST_CONTINENTS))
            continue;
        int rank = WG_MIN(outline->listed, WG_MOST_CONTINENTS);
        outline->listed = rank + 1;
        for (; rank > 0 && area_of(outline, rank - 1) < region->area; rank--)
            outline->largest[rank] = outline->largest[rank - 1];
        outline->largest[rank] = index;
    }
    return true;
}

static bool touch_ocean(const wg_cube *cube, const wg_outline *outline, uint32_t ocean, int count)
{
    const wg_cube_run *run = outline->regions.run;
    bool touches[WG_MOST_CONTINENTS] = {0};
    for (uint32_t index = 1; index < outline->regions.run_count; index++) {
        uint32_t left = run[index - 1].region, right = run[index].region;
        if (run[index].first % (uint32_t)cube->size == 0 || (left != ocean && right != ocean))
            continue;
        for (int rank = 0; rank < count; rank++)
            touches[rank] |= outline->largest[rank] == left || outline->largest[rank] == right;
    }
    return !memchr(touches, false, (size_t)count);
}

/* The cell `step` along longitude 0 from the north pole to the south, or one `aside` of it. */
static uint32_t meridian_cell(const wg_cube *cube, int step, int aside)
{
    int size = cube->size, middle = size / 2;
    return wg_cube_cell(cube, 0, middle + aside, size + middle - step);
}

/* With the polar caps and one meridian shut off, water that still joins the meridian's two sides
 * must go round the world. */
static bool find_route(wg_context *context, const wg_cube *cube, const wg_outline *outline,
                       uint32_t ocean, double latitude, bool *found)
{
    enum { SHUT, OPEN, MERIDIAN };
    int size = cube->size, steps = 2 * size + 2;
    uint8_t *way = WG_NEW(context, uint8_t, cube->cells);
    if (!way)
        return false;
    for (const wg_cube_run *run = outline->regions.run; run->region != WG_NONE; run++)
        if (run->region == ocean)
            memset(way + run->first, OPEN, run[1].first - run->first);
    double sine = wg_sin(latitude * WG_DEGREE) - 1e-6, cap = 1 / (sine * sine) - 1;
    for (int j = 0; j < size; j++)
        for (int i = size / 2;
             i < size &&
             cube->tangent[i] * cube->tangent[i] + cube->tangent[j] * cube->tangent[j] < cap;
             i++)
            for (int row = 2 * size + j; row < WG_FACES * size; row += 3 * size)
                way[row * size + i] = way[row * size + size - 1 - i] = SHUT;
    for (int step = 0; step < steps; step++)
        if (way[meridian_cell(cube, step, 0)] == OPEN)
            way[meridian_cell(cube, step, 0)] = MERIDIAN;
    wg_cube_regions regions;
    if (!wg_cube_find_regions(context, cube, way, &regions))
        return false;
    for (int step = 0; step < steps && !*found; step++) {
        uint32_t west = meridian_cell(cube, step, -1), east = meridian_cell(cube, step, 1);
        *found = way[meridian_cell(cube, step, 0)] == MERIDIAN && way[west] == OPEN &&
                 wg_region_at(&regions, west) == wg_region_at(&regions, east);
    }
    return true;
}

bool wg_outline_test(wg_context *context, const wg_cube *cube, const wg_outline *outline,
                     const wg_outline_promises *promises, double margin, wg_outline_promises *kept)
{
    enum { LEAST_SIZE_FOR_ROUTE = 8 };
    *kept = (wg_outline_promises){0};
    int count = promises->continents;
    uint32_t ocean = wg_cube_largest_region(&outline->regions, 0);
    if (count > 0) {
        double least = outline->land / count / 4, smallest = area_of(outline, count - 1);
        if (smallest <= least * (1 + margin) || area_of(outline, count) >= least * (1 - margin))
            return true;
        kept->continents = count;
        if (area_of(outline, 0) <= smallest * (1 + (promises->balance - 1) * (1 - margin)))
            kept->balance = promises->balance;
    }
    kept->ocean = promises->ocean && ocean != WG_NONE && touch_ocean(cube, outline, ocean, count);
    if (promises->route_latitude <= 0 || ocean == WG_NONE || cube->size < LEAST_SIZE_FOR_ROUTE)
        return true;
    bool found = false;
    wg_scope scope = wg_scope_open(context);
    if (!find_route(context, cube, outline, ocean, promises->route_latitude * (1 - margin / 4),
                    &found))
        return false;
    wg_scope_close(context, scope);
    kept->route_latitude = found ? promises->route_latitude : 0;
    return true;
}

const char *wg_outline_shortfall(const wg_outline_promises *promises,
                                 const wg_outline_promises *kept)
{
    if (kept->continents != promises->continents)
        return "that many separate continents";
    if (kept->balance != promises->balance)
        return "continents so alike in size";
    if (kept->ocean != promises->ocean)
        return "one ocean touching every continent";
    return kept->route_latitude != promises->route_latitude ? "a sea route round the world" : NULL;
}

bool wg_outline_label(wg_context *context, const wg_outline *outline, int continents,
                      uint8_t *label)
{
    uint8_t *number = WG_NEW(context, uint8_t, outline->regions.count);
    if (!number)
        return false;
    for (int rank = 0; rank < WG_MIN(continents, outline->listed); rank++)
        number[outline->largest[rank]] = (uint8_t)(rank + 1);
    for (const wg_cube_run *run = outline->regions.run; run->region != WG_NONE; run++)
        memset(label + run->first, number[run->region], run[1].first - run->first);
    return true;
}

typedef struct measuring {
    const wg_cube *cube;
    const uint8_t *land;
    const float *level;
    float *distance;
} measuring;

static bool sign_distances(wg_context *worker, void *argument, size_t begin, size_t end)
{
    const measuring *job = argument;
    WG_DISPATCH(worker, wg_sign_distances)
    (job->land + begin, wg_cell_km(job->cube) / 2, end - begin, job->distance + begin);
    return true;
}

bool wg_coast_distance(wg_context *context, const wg_cube *cube, const uint8_t *land,
                       float *distance)
{
    uint8_t *shore = wg_cube_borders(context, cube, land);
    if (!shore || !wg_cube_distance(context, cube, shore, WG_KM_PER_RADIAN, distance, NULL))
        return false;
    wg_release(context, shore);
    measuring job = {cube, land, .distance = distance};
    return wg_parallel(context, cube->cells, CELLS_A_TASK, sign_distances, &job);
}

/* How far from a cell's centre the level reaches 0, as a share of a cell; 1 if it does not. */
static float nearest_crossing(const wg_cube *cube, const float *level, uint32_t cell)
{
    uint32_t side[4];
    float share = 1;
    wg_cube_sides(cube, cell, side);
    for (int way = 0; way < 4; way++)
        if ((level[side[way]] > 0) != (level[cell] > 0))
            share = WG_MIN(share, level[cell] / (level[cell] - level[side[way]]));
    return share;
}

static bool place_coast(wg_context *worker, void *argument, size_t begin, size_t end)
{
    (void)worker;
    const float least_share = 0.02f, inner_share = 0.7f, near_cells = 1.5f;
    const measuring *job = argument;
    float width = wg_cell_km(job->cube), *distance = job->distance;
    for (size_t cell = begin; cell < end; cell++) {
        if (fabsf(distance[cell]) > near_cells * width)
            continue;
        float sign = job->land[cell] ? 1 : -1;
        float share = nearest_crossing(job->cube, job->level, (uint32_t)cell);
        distance[cell] = sign * (share < 1 ? width * WG_MAX(share, least_share)
                                           : WG_MAX(sign * distance[cell], width * inner_share));
    }
    return true;
}

bool wg_smooth_coast_distance(wg_context *context, const wg_cube *cube, const float *level,
                              float *distance)
{
    uint8_t *land = wg_cube_land(context, cube, level);
    measuring job = {cube, land, level, distance};
    bool done = land && wg_coast_distance(context, cube, land, distance) &&
                wg_cube_blur(context, cube, distance, 1) &&
                wg_parallel(context, cube->cells, CELLS_A_TASK, place_coast, &job);
    wg_release(context, land);
    return done;
}

bool wg_level_for_share(wg_context *context, const wg_cube *cube, const float *field, double share,
                        float reach, float *level)
{
    wg_level_tally *tally = WG_NEW(context, wg_level_tally, 1);
    if (!tally)
        return false;
    tally->cube = cube;
    tally->field = field;
    tally->reach = reach;
    if (!wg_parallel(context, WG_FACES, 1, WG_DISPATCH(context, wg_tally_face), tally))
        return false;
    double above = 0;
    int bin = WG_LEVEL_BINS;
    for (; bin >= 0; bin--) {
        double area = 0;
        for (int face = 0; face < WG_FACES; face++)
            area += tally->area[face][bin];
        if (bin < WG_LEVEL_BINS && above + area / 2 > share)
            break;
        above += area;
    }
    *level = (float)(bin + 1) / (WG_LEVEL_BINS / (2 * reach)) - reach;
    wg_release(context, tally);
    return true;
}

bool wg_outline_lower(wg_context *context, const wg_cube *cube, float *height, float level,
                      const uint8_t *spared, wg_outline *outline)
{
    wg_lowering job = {height, level, spared, WG_NEW(context, uint8_t, cube->cells)};
    bool done = job.land &&
                wg_parallel(context, cube->cells, CELLS_A_TASK,
                            WG_DISPATCH(context, wg_lower_cells), &job) &&
                wg_outline_find(context, cube, job.land, outline);
    wg_release(context, job.land);
    return done;
}
