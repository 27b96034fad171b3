/* Square territories are rows of rectangles. Organic ones start as the cells of a power diagram
 * on a convex island, whose weights are adjusted until the areas are right. Then each side
 * wanders by noise, towards the centre of one cell or the other. It stays within the two triangles
 * that it makes with those centres, so no two borders can touch and each territory is one piece. */
#include "graph/nodes/territories.h"

#include "base/maths.h"
#include "base/random.h"
#include "space/noise.h"

#include <string.h>

enum {
    ISLAND_SIDES = 11,
    CENTRING_ROUNDS = 8, /* of Lloyd's method; more would make every cell a hexagon */
    DRAFT_CELLS = 64,    /* few cells get several drafts, and the best is kept */
    MOST_DRAFTS = 8,
    MOST_ROUNDS = 400,
    ROUND_WORK = 40000000, /* pairs of cells, over all rounds */
    LEAST_STEPS = 4,       /* along a side */
    MOST_STEPS = 96
};

#define SEA_MARGIN 0.07     /* of the shorter side of the rectangle */
#define WEIGHT_STEP 0.3     /* a cell's area changes by about 1.7 times its weight */
#define AREA_TOLERANCE 0.03 /* as a share of the area wanted */
#define WANDER 0.42         /* the strength of the noise, as a share of a side's length */
#define MOST_WANDER 0.55    /* as a share of the way to a cell's centre */
#define LONG_BORDER 0.5     /* as a share of a cell's width */
#define GOLDEN_ANGLE 137.5  /* degrees */
#define STEPS_ACROSS 28.0   /* along a border as long as a mean cell is wide */

double wg_fence_area(const wg_fence *fence)
{
    double twice = 0;
    for (size_t i = 0; i < fence->count; i++) {
        wg_post from = fence->items[i], to = wg_post_after(fence, i);
        twice += (from.x - to.x) * (from.y + to.y);
    }
    return twice / 2;
}

static double side_length(const wg_fence *fence, size_t i)
{
    wg_post from = fence->items[i], to = wg_post_after(fence, i);
    return sqrt((to.x - from.x) * (to.x - from.x) + (to.y - from.y) * (to.y - from.y));
}

/* The mean of the outline, by length: always well inside a convex polygon. */
static wg_pair centre_of(const wg_fence *fence)
{
    wg_pair sum = {0, 0};
    double total = 0;
    for (size_t i = 0; i < fence->count; i++) {
        wg_post from = fence->items[i], to = wg_post_after(fence, i);
        double length = side_length(fence, i);
        sum = (wg_pair){sum.x + (from.x + to.x) * length, sum.y + (from.y + to.y) * length};
        total += 2 * length;
    }
    return (wg_pair){sum.x / total, sum.y / total};
}

/* Rounds it, and has it replace the last post if it is at the same place. */
static bool add_post(wg_context *context, wg_fence *fence, double x, double y, size_t across)
{
    wg_post post = {round(x), round(y), (uint32_t)across};
    const wg_post *last = fence->count ? &fence->items[fence->count - 1] : NULL;
    fence->count -= last && last->x == post.x && last->y == post.y;
    return WG_PUSH(context, *fence, post);
}

/* Square. */

typedef struct rectangle {
    double left, right, top, bottom;
} rectangle;

static double weight_between(const wg_env_plan *plan, size_t first, size_t end)
{
    double sum = 0;
    for (size_t i = first; i < end; i++)
        sum += plan->env[i].weight;
    return sum;
}

static void cut_rectangles(const wg_env_plan *plan, wg_pair size, rectangle *boxes)
{
    double whole = weight_between(plan, 0, plan->count);
    for (size_t row = 0; row < plan->rows; row++) {
        size_t first = wg_env_row_start(plan, row), end = wg_env_row_start(plan, row + 1);
        double top = round(size.y * weight_between(plan, 0, first) / whole);
        double bottom = round(size.y * weight_between(plan, 0, end) / whole);
        double weight = weight_between(plan, first, end);
        for (size_t i = first; i < end; i++)
            boxes[i] = (rectangle){round(size.x * weight_between(plan, first, i) / weight),
                                   round(size.x * weight_between(plan, first, i + 1) / weight), top,
                                   bottom};
    }
}

static bool trace_rectangle(wg_context *context, const rectangle *boxes, size_t count, size_t env,
                            wg_fence *outline)
{
    rectangle box = boxes[env];
    add_post(context, outline, box.left, box.top, WG_NONE);
    for (size_t i = 0; i < env; i++)
        if (boxes[i].bottom == box.top && boxes[i].right > box.left && boxes[i].left < box.right)
            add_post(context, outline, WG_MAX(box.left, boxes[i].left), box.top, i);
    bool last = env + 1 == count || boxes[env + 1].top != box.top;
    add_post(context, outline, box.right, box.top, last ? WG_NONE : env + 1);
    add_post(context, outline, box.right, box.bottom, WG_NONE);
    for (size_t i = count - 1; i > env; i--)
        if (boxes[i].top == box.bottom && boxes[i].right > box.left && boxes[i].left < box.right)
            add_post(context, outline, WG_MIN(box.right, boxes[i].right), box.bottom, i);
    add_post(context, outline, box.left, box.bottom, box.left > 0 ? env - 1 : WG_NONE);
    return !wg_failed(context);
}

static bool lay_out_square(wg_context *context, const wg_env_plan *plan, wg_pair size,
                           wg_territory *lands)
{
    rectangle *boxes = WG_NEW(context, rectangle, plan->count);
    if (!boxes)
        return false;
    cut_rectangles(plan, size, boxes);
    for (size_t i = 0; i < plan->count; i++) {
        if (!trace_rectangle(context, boxes, plan->count, i, &lands[i].outline))
            return false;
        lands[i].cell = lands[i].outline;
    }
    return true;
}

/* Organic: the cells. */

typedef struct capital {
    wg_pair at;
    double weight, area; /* the area that it should have */
} capital;

typedef struct diagram {
    wg_fence island, spare;
    capital *capitals;
    size_t count;
    double margin;
} diagram;

/* Keeps what is no more than `limit` along `normal` from `origin`. */
static bool clip(wg_context *context, wg_fence *fence, wg_fence *spare, wg_pair origin,
                 wg_pair normal, double limit, size_t across)
{
    spare->count = 0;
    if (!WG_RESERVE(context, *spare, 2 * fence->count + 1))
        return false;
    for (size_t i = 0; i < fence->count; i++) {
        wg_post from = fence->items[i], to = wg_post_after(fence, i);
        double before = (from.x - origin.x) * normal.x + (from.y - origin.y) * normal.y - limit;
        double after = (to.x - origin.x) * normal.x + (to.y - origin.y) * normal.y - limit;
        if (before <= 0)
            spare->items[spare->count++] = from;
        if ((before <= 0) != (after <= 0)) {
            double share = before / (before - after);
            spare->items[spare->count++] =
                (wg_post){from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share,
                          before <= 0 ? (uint32_t)across : from.across};
        }
    }
    wg_fence clipped = *spare;
    *spare = *fence;
    *fence = clipped;
    return true;
}

static bool shape_island(wg_context *context, diagram *map, wg_pair size, wg_random *random)
{
    wg_pair centre = {size.x / 2, size.y / 2};
    wg_pair half = {centre.x - map->margin, centre.y - map->margin};
    for (int corner = 0; corner < 4; corner++)
        add_post(context, &map->island, centre.x + (corner == 1 || corner == 2 ? half.x : -half.x),
                 centre.y + (corner >= 2 ? half.y : -half.y), WG_NONE);
    double start = wg_random_real(random, 0, 360);
    for (int side = 0; side < ISLAND_SIDES && !wg_failed(context); side++) {
        double sine, cosine, turn = wg_random_real(random, -0.3, 0.3);
        wg_sin_cos_degrees(start + (side + turn) * 360 / ISLAND_SIDES, &sine, &cosine);
        double reach = wg_random_real(random, 0.92, 1.06) + 0.24 * fabs(sine * cosine);
        clip(context, &map->island, &map->spare, centre, (wg_pair){cosine / half.x, sine / half.y},
             reach, WG_NONE);
    }
    return !wg_failed(context);
}

static double radius_of(const wg_fence *cell, wg_pair at)
{
    double most = 0;
    for (size_t i = 0; i < cell->count; i++) {
        double x = cell->items[i].x - at.x, y = cell->items[i].y - at.y;
        most = WG_MAX(most, x * x + y * y);
    }
    return most;
}

/* Starts from the cell's last neighbours, after which most others are too far away to cut it. */
static bool cut_cell(wg_context *context, diagram *map, size_t index, const wg_fence *last,
                     wg_fence *cell)
{
    const capital *self = &map->capitals[index];
    if (!WG_RESERVE(context, *cell, map->island.count))
        return false;
    cell->count = map->island.count;
    memcpy(cell->items, map->island.items, cell->count * sizeof(wg_post));
    bool used[WG_MAX_ENVS] = {false};
    double square_radius = INFINITY;
    for (size_t i = 0; i < last->count + map->count; i++) {
        size_t other = i < last->count ? last->items[i].across : i - last->count;
        if (other == index || other == WG_NONE || used[other])
            continue;
        used[other] = true;
        const capital *rival = &map->capitals[other];
        wg_pair step = {rival->at.x - self->at.x, rival->at.y - self->at.y};
        double square = step.x * step.x + step.y * step.y;
        double limit = (square + self->weight - rival->weight) / 2;
        if (limit > 0 && limit * limit > square * square_radius)
            continue;
        if (!clip(context, cell, &map->spare, self->at, step, limit, other))
            return false;
        square_radius = radius_of(cell, self->at);
    }
    return true;
}

/* Gives the worst share by which a cell's area was wrong: 1 or more if one had none. */
static double adjust(diagram *map, const wg_fence *cells, bool centring)
{
    double worst = 0;
    for (size_t i = 0; i < map->count; i++) {
        capital *self = &map->capitals[i];
        double area = wg_fence_area(&cells[i]);
        worst = WG_MAX(worst, fabs(area - self->area) / WG_MAX(area, self->area));
        self->weight += WEIGHT_STEP * (self->area - area);
        if (centring && area > 0)
            self->at = centre_of(&cells[i]);
    }
    return worst;
}

static bool balance_cells(wg_context *context, diagram *map, wg_territory *lands)
{
    wg_fence *cells = WG_NEW(context, wg_fence, map->count + 1);
    size_t rounds = WG_MIN(MOST_ROUNDS, ROUND_WORK / (map->count * map->count));
    double best = INFINITY;
    for (size_t round = 0; cells && round < rounds && best > AREA_TOLERANCE; round++) {
        for (size_t i = 0; i < map->count; i++) {
            wg_fence last = cells[i];
            cells[i] = cells[map->count];
            cells[map->count] = last;
            if (!cut_cell(context, map, i, &last, &cells[i]))
                return false;
        }
        double worst = adjust(map, cells, round < CENTRING_ROUNDS);
        if (round > 0 && (worst >= best || round < CENTRING_ROUNDS))
            continue;
        best = round ? worst : 1; /* with no weights yet, every cell has some ground */
        for (size_t i = 0; i < map->count; i++) {
            lands[i].cell.count = 0;
            for (size_t j = 0; j < cells[i].count; j++)
                if (!WG_PUSH(context, lands[i].cell, cells[i].items[j]))
                    return false;
        }
    }
    return cells;
}

/* Each cell worked out its own corners. Later cells take the earlier ones' very numbers. */
static void weld_cells(wg_territory *lands, size_t count)
{
    for (size_t env = 0; env < count; env++) {
        const wg_fence *cell = &lands[env].cell;
        for (size_t i = 0; i < cell->count; i++) {
            wg_post *from = &cell->items[i], *to = &cell->items[(i + 1) % cell->count];
            const wg_fence *other = from->across < env ? &lands[from->across].cell : NULL;
            for (size_t j = 0; other && j < other->count; j++)
                if (other->items[j].across == env) {
                    wg_post start = wg_post_after(other, j);
                    *from = (wg_post){start.x, start.y, from->across};
                    *to = (wg_post){other->items[j].x, other->items[j].y, to->across};
                }
        }
    }
}

/* Organic: the borders. */

typedef struct border {
    wg_post from, to;
    wg_pair apex[2]; /* on its right, and on its left */
    uint64_t seed;
} border;

static double noise_along(const border *side, double share)
{
    wg_fractal fractal = {(uint32_t)side->seed, 5, 0.9f, 0.55f};
    return wg_fractal_at(&fractal, (float)share, 0.37f, 0.61f);
}

static wg_pair wander(const border *side, double length, size_t index, size_t steps)
{
    double share = (double)index / (double)steps, noise = noise_along(side, share);
    wg_pair step = {side->to.x - side->from.x, side->to.y - side->from.y};
    wg_pair at = {side->from.x + step.x * share, side->from.y + step.y * share};
    /* A step from one triangle straight into the other could cut a corner of a third. */
    if (noise * noise_along(side, (double)(index + 1) / (double)steps) < 0)
        return at;
    double offset = WANDER * length * noise * sqrt(4 * share * (1 - share));
    wg_pair apex = side->apex[offset < 0];
    double height = fabs((apex.x - at.x) * step.y - (apex.y - at.y) * step.x) / length;
    double way =
        fabs(offset) / sqrt(height * height + offset * offset / (MOST_WANDER * MOST_WANDER));
    return (wg_pair){at.x + (apex.x - at.x) * way, at.y + (apex.y - at.y) * way};
}

static bool trace_side(wg_context *context, const diagram *map, wg_territory *lands, size_t env,
                       size_t index, uint64_t seed)
{
    const wg_fence *cell = &lands[env].cell;
    wg_post from = cell->items[index], to = wg_post_after(cell, index);
    wg_pair step = {to.x - from.x, to.y - from.y}, own = centre_of(cell);
    double length = side_length(cell, index);
    double width = sqrt(wg_fence_area(&map->island) / (double)map->count);
    size_t steps = (size_t)WG_MIN(STEPS_ACROSS * length / width, MOST_STEPS);
    if (!add_post(context, &lands[env].outline, from.x, from.y, from.across))
        return false;
    if (steps < LEAST_STEPS)
        return true;

    /* Both neighbours trace a border as the earlier one sees it. */
    bool backwards = from.across < env;
    border side = {from, to, {own}, wg_seed_item(seed, (uint64_t)env * WG_MAX_ENVS + from.across)};
    if (from.across == WG_NONE) {
        double out = WG_MIN(map->margin / MOST_WANDER / length, 1) * 0.85;
        side.apex[1] =
            (wg_pair){from.x + step.x / 2 + step.y * out, from.y + step.y / 2 - step.x * out};
        side.seed = wg_seed_item(side.seed, index);
    } else if (backwards) {
        side = (border){to,
                        from,
                        {centre_of(&lands[from.across].cell), own},
                        wg_seed_item(seed, (uint64_t)from.across * WG_MAX_ENVS + env)};
    } else {
        side.apex[1] = centre_of(&lands[from.across].cell);
    }
    for (size_t i = 1; i < steps; i++) {
        wg_pair at = wander(&side, length, backwards ? steps - i : i, steps);
        if (!add_post(context, &lands[env].outline, at.x, at.y, from.across))
            return false;
    }
    return true;
}

/* A sunflower, shaken: even enough that few rounds are needed, and all on the island. */
static void found_capitals(diagram *map, const wg_env_plan *plan, wg_pair size, wg_random *random)
{
    double area = wg_fence_area(&map->island) / weight_between(plan, 0, plan->count);
    double start = wg_random_real(random, 0, 360);
    for (size_t i = 0; i < map->count; i++) {
        double sine, cosine, turn = wg_random_real(random, -60, 60) / sqrt((double)i + 1);
        double reach = 0.9 * sqrt(((double)i + wg_random_unit(random)) / (double)map->count);
        wg_sin_cos_degrees(start + GOLDEN_ANGLE * (double)i + turn, &sine, &cosine);
        map->capitals[i] = (capital){{size.x / 2 + (size.x / 2 - map->margin) * reach * cosine,
                                      size.y / 2 + (size.y / 2 - map->margin) * reach * sine},
                                     .area = area * plan->env[i].weight};
    }
}

/* Higher for plump cells, and for borders long enough to take their gates. */
static double merit_of(const wg_territory *lands, size_t count)
{
    double plumpest = 1, shortest = LONG_BORDER;
    for (size_t env = 0; env < count; env++) {
        const wg_fence *cell = &lands[env].cell;
        double area = wg_fence_area(cell), around = 0;
        if (area <= 0)
            return 0;
        for (size_t i = 0; i < cell->count; i++) {
            double length = side_length(cell, i);
            around += length;
            if (cell->items[i].across != WG_NONE)
                shortest = WG_MIN(shortest, length / sqrt(area));
        }
        plumpest = WG_MIN(plumpest, 4 * WG_PI * area / (around * around));
    }
    return plumpest * plumpest * (shortest + LONG_BORDER / 4);
}

static bool lay_out_organic(wg_context *context, const wg_env_plan *plan, wg_pair size,
                            uint64_t seed, wg_territory *lands)
{
    wg_random random = wg_random_from(seed);
    diagram map = {.capitals = WG_NEW(context, capital, plan->count),
                   .count = plan->count,
                   .margin = SEA_MARGIN * WG_MIN(size.x, size.y)};
    if (!map.capitals || !shape_island(context, &map, size, &random))
        return false;
    size_t drafts = WG_CLAMP(DRAFT_CELLS / map.count, 1, MOST_DRAFTS);
    double best = 0;
    for (size_t i = 0; i < drafts || (best == 0 && i < MOST_DRAFTS); i++) {
        wg_territory *draft = WG_NEW(context, wg_territory, map.count);
        found_capitals(&map, plan, size, &random);
        if (!draft || !balance_cells(context, &map, draft))
            return false;
        double merit = merit_of(draft, map.count);
        if (merit > best)
            memcpy(lands, draft, map.count * sizeof *lands);
        best = WG_MAX(best, merit);
    }
    if (best == 0)
        return wg_fail_unmet(context,
                             "an organic layout leaves some environment no ground; make --size "
                             "squarer, or use --layout square");
    weld_cells(lands, map.count);
    for (size_t env = 0; env < map.count; env++)
        for (size_t i = 0; i < lands[env].cell.count; i++)
            if (!trace_side(context, &map, lands, env, i, seed))
                return false;
    return true;
}

wg_territory *wg_lay_out(wg_context *context, const wg_env_plan *plan, wg_env_layout layout,
                         wg_pair size, uint64_t seed)
{
    wg_territory *lands = WG_NEW(context, wg_territory, plan->count);
    bool done =
        lands && (layout == WG_LAYOUT_SQUARE ? lay_out_square(context, plan, size, lands)
                                             : lay_out_organic(context, plan, size, seed, lands));
    return done ? lands : NULL;
}
