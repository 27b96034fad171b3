/* Each territory is filled on its own, by throwing darts and keeping those that land far enough
 * from the rest. Near the most that can fit darts jam, so then the nodes start on a hexagonal
 * lattice, which is also the measure of that most, and are shaken like hard discs.
 *
 * Where nodes are few, they also keep to the territory's convex cell. No link between two nodes of
 * another environment can then come among them, so they can always be connected. */
#include "graph/nodes/scatter.h"

#include "base/maths.h"
#include "base/parallel.h"

#include <string.h>

enum {
    RIM = 4,   /* empty cells round the grid, which also keeps every node far from (0, 0) */
    BLOCK = 4, /* cells along a side of a block */
    HANDFUL = 32,
    DARTS_PER_NODE = 24,
    SPARE_DARTS = 600,
    SHAKE_WORK = 2000000, /* moves tried in all */
    LEAST_SHAKES = 4,     /* of each node */
    MOST_SHAKES = 200,
    LATTICES = 32, /* tried in a small territory */
    FEW_NODES = 200,
    SWEPT_NODES = 1 << 14, /* so many outgrow the cache */
    SWEEP_ROWS = 16,
    SWEEP_STEPS = 64
};

/* As shares of the side of a square with a node's share of the ground. Darts jam at 0.83. */
#define SMALL_WORLD_SPACING 0.7
#define LARGE_WORLD_SPACING 0.6
#define LEAST_CELL 0.3
#define SWEPT_SHARE 0.97 /* of the nodes; what a sweep aims at, so that it falls short */
#define MOST_COVER 0.42  /* of the ground, by discs half the spacing round; darts jam at 0.547 */
#define SHRINK 0.88
#define LEAST_SPACING 40.0 /* millionths; below it rounding would matter */
#define ROUNDING 2.0       /* millionths that rounding may take off a distance */

typedef enum block_state { OUTSIDE, INSIDE, ASTRIDE } block_state;

/* In cells. An empty cell holds (0, 0). */
typedef struct spot {
    float x, y;
} spot;

typedef struct field {
    const wg_territory *land;
    const bool *confined; /* by side of the cell: nodes stay on this side of it */
    double spacing;
    wg_pair origin;
    wg_pair room; /* cells, within the rim */
    double cell;  /* millionths */
    float least;  /* the squared spacing, in cells */
    size_t columns, rows, block_columns;
    spot *grid;
    uint8_t *blocks;
} field;

/* The distance to the border; negative outside. */
static double depth_at(const field *self, double x, double y)
{
    const wg_fence *outline = &self->land->outline, *cell = &self->land->cell;
    double least = INFINITY;
    bool inside = false;
    for (size_t i = 0; i < outline->count; i++) {
        wg_post from = outline->items[i], to = wg_post_after(outline, i);
        double dx = to.x - from.x, dy = to.y - from.y, px = x - from.x, py = y - from.y;
        double share = (px * dx + py * dy) / (dx * dx + dy * dy);
        share = share > 0 ? WG_MIN(share, 1) : 0;
        double square =
            (px - dx * share) * (px - dx * share) + (py - dy * share) * (py - dy * share);
        least = WG_MIN(least, square);
        inside ^= ((from.y > y) != (to.y > y)) && (dx * py - dy * px > 0) == (dy > 0);
    }
    double depth = inside ? sqrt(least) : -sqrt(least);
    for (size_t i = 0; i < cell->count; i++) {
        wg_post from = cell->items[i], to = wg_post_after(cell, i);
        double dx = to.x - from.x, dy = to.y - from.y, length = sqrt(dx * dx + dy * dy);
        if (self->confined[i] && length > ROUNDING) {
            double within = (dx * (y - from.y) - dy * (x - from.x)) / length - ROUNDING;
            depth = WG_MIN(depth, within + self->spacing / 2);
        }
    }
    return depth;
}

static double clearance_at(const field *self, double x, double y)
{
    return depth_at(self, self->origin.x + x * self->cell, self->origin.y + y * self->cell) -
           (self->spacing + ROUNDING) / 2;
}

/* `side` blocks each way, from the given one. */
static void class_blocks(const field *self, size_t column, size_t row, size_t side)
{
    size_t block_rows = self->rows / BLOCK + 1;
    if (column >= self->block_columns || row >= block_rows)
        return;
    double half = (double)(side * BLOCK) / 2;
    double depth =
        clearance_at(self, (double)(column * BLOCK) + half, (double)(row * BLOCK) + half);
    bool astride = fabs(depth) < 1.42 * half * self->cell;
    if (astride && side > 1) {
        for (size_t i = 0; i < 4; i++)
            class_blocks(self, column + i % 2 * side / 2, row + i / 2 * side / 2, side / 2);
        return;
    }
    for (size_t j = row; j < WG_MIN(row + side, block_rows); j++)
        memset(self->blocks + j * self->block_columns + column,
               astride     ? ASTRIDE
               : depth > 0 ? INSIDE
                           : OUTSIDE,
               WG_MIN(side, self->block_columns - column));
}

/* The grid has at most one node to a cell, and is made for about `nodes`. */
static bool open_field(wg_context *context, field *self, size_t nodes)
{
    const wg_fence *outline = &self->land->outline;
    wg_pair low = {INFINITY, INFINITY}, high = {0, 0};
    for (size_t i = 0; i < outline->count; i++) {
        low = (wg_pair){WG_MIN(low.x, outline->items[i].x), WG_MIN(low.y, outline->items[i].y)};
        high = (wg_pair){WG_MAX(high.x, outline->items[i].x), WG_MAX(high.y, outline->items[i].y)};
    }
    double apart = self->spacing + ROUNDING, margin = apart / 2;
    wg_pair room = {WG_MAX(high.x - low.x - apart, 0), WG_MAX(high.y - low.y - apart, 0)};
    double loose = LEAST_CELL * sqrt(fabs(wg_fence_area(outline)) / (double)nodes);
    loose = WG_MAX(loose, (room.x + room.y) / (double)(DARTS_PER_NODE * nodes + SPARE_DARTS));
    self->cell = WG_MAX(apart * 0.68, loose);
    self->least = (float)(apart * apart / (self->cell * self->cell) * 1.00001);
    self->origin = (wg_pair){low.x + margin - RIM * self->cell, low.y + margin - RIM * self->cell};
    self->room = (wg_pair){room.x / self->cell, room.y / self->cell};
    self->columns = (size_t)self->room.x + 1 + 2 * RIM;
    self->rows = (size_t)self->room.y + 1 + 2 * RIM;
    self->block_columns = self->columns / BLOCK + 1;
    self->blocks = WG_NEW(context, uint8_t, self->block_columns * (self->rows / BLOCK + 1));
    if (!self->blocks)
        return false;
    size_t side = 1;
    while (side * BLOCK <= WG_MAX(self->columns, self->rows))
        side *= 2;
    class_blocks(self, 0, 0, side);
    return true;
}

static inline bool is_inside(const field *self, spot at)
{
    if (at.x < RIM || at.y < RIM || at.x >= (float)(self->columns - RIM) ||
        at.y >= (float)(self->rows - RIM))
        return false;
    uint8_t state =
        self->blocks[(size_t)(int)at.y / BLOCK * self->block_columns + (size_t)(int)at.x / BLOCK];
    return state == INSIDE || (state == ASTRIDE && clearance_at(self, at.x, at.y) >= 0);
}

static inline spot *cell_at(const field *self, spot at)
{
    return self->grid + (size_t)(int)at.y * self->columns + (size_t)(int)at.x;
}

/* The spacing is at most one and a half cells, so four each way from this one cover it. */
static inline const spot *window_at(const field *self, spot at)
{
    return cell_at(self, (spot){at.x - 1.5f, at.y - 1.5f});
}

typedef float four_floats __attribute__((vector_size(16)));
typedef uint64_t two_spots __attribute__((vector_size(16)));

/* All bits of a spot's half are set if it is too near, and else none. */
static inline two_spots are_near(const spot *spots, four_floats at, float least)
{
    four_floats step;
    memcpy(&step, spots, sizeof step);
    step = (step - at) * (step - at);
    four_floats swapped = {step[1], step[0], step[3], step[2]};
    return (two_spots)(step + swapped < least);
}

static inline bool is_free(const field *self, spot at)
{
    const spot *row = window_at(self, at);
    four_floats twice = {at.x, at.y, at.x, at.y};
    two_spots near = {0};
#pragma GCC unroll 4
    for (int j = 0; j < 4; j++, row += self->columns)
        near |= are_near(row, twice, self->least) | are_near(row + 2, twice, self->least);
    return !(near[0] | near[1] | (cell_at(self, at)->x > 0));
}

/* Darts fall from top to bottom, each `band` rows after the last, and up to `spread` bands early.
 */
typedef struct volley {
    size_t darts;
    double band, spread;
} volley;

/* Darts are drawn a handful ahead, so that their cells are fetched together. Gives how many stay.
 */
static size_t throw_handful(const field *self, size_t first, size_t count, volley fall,
                            wg_random *random)
{
    spot darts[HANDFUL];
    size_t inside = 0, kept = 0;
    for (size_t i = first; i < first + count; i++) {
        uint64_t bits = wg_random_bits(random);
        double across = (uint32_t)bits * 0x1p-32,
               down = (double)(int64_t)i + (uint32_t)(bits >> 32) * 0x1p-32 * (fall.spread + 1) -
                      fall.spread;
        spot at = {(float)(RIM + self->room.x * across), (float)(RIM + fall.band * down)};
        if (!is_inside(self, at))
            continue;
        darts[inside++] = at;
        for (size_t row = 0; row < 4 && fall.spread == 0; row++)
            __builtin_prefetch(window_at(self, at) + row * self->columns + 2);
    }
    for (size_t i = 0; i < inside; i++) {
        /* Whether it stays cannot be predicted, so it must not be a branch. */
        bool stays = is_free(self, darts[i]);
        spot *cell = cell_at(self, darts[i]);
        uint64_t old, dart;
        memcpy(&old, cell, sizeof old);
        memcpy(&dart, &darts[i], sizeof dart);
        old |= dart & -(uint64_t)stays;
        memcpy(cell, &old, sizeof old);
        kept += stays;
    }
    return kept;
}

/* Gives how many stay, which is at most `missing`. */
static size_t throw_volley(wg_context *context, const field *self, volley fall, size_t missing,
                           wg_random *random)
{
    size_t kept = 0;
    for (size_t first = 0, turn = 0, ready = 0; first < fall.darts && kept < missing; turn++) {
        /* A sweep clears the rows ahead of it, which are clear already, to have them in the cache.
         */
        size_t front = (size_t)(fall.band * (double)(first + HANDFUL)) + 2 * RIM;
        for (; fall.spread > 0 && ready < WG_MIN(front, self->rows); ready++)
            memset(self->grid + ready * self->columns, 0, self->columns * sizeof(spot));
        size_t count = WG_MIN(WG_MIN(HANDFUL, fall.darts - first), missing - kept);
        kept += throw_handful(self, first, count, fall, random);
        first += count;
        if (!wg_keep_going(context, turn))
            break;
    }
    return kept;
}

/* One dense volley that places nearly all the nodes, so that the grid passes through the cache only
 * once. How many darts that takes follows from the chance that one stays, whose series in the share
 * of the ground that is covered is known for discs. */
static volley plan_sweep(const field *self, size_t nodes)
{
    double disc = WG_PI * self->least / 4;
    double area = fabs(wg_fence_area(&self->land->outline)) / (self->cell * self->cell);
    double step = WG_MIN(SWEPT_SHARE * (double)nodes * disc / area, MOST_COVER) / SWEEP_STEPS;
    double thrown = 0; /* the share that all the darts would cover */
    for (int i = 0; i < SWEEP_STEPS; i++) {
        double cover = (i + 0.5) * step;
        thrown += step / (1 + cover * (-4 + cover * (3.308 + cover * 1.407)));
    }
    double per_row = thrown / disc * self->room.x;
    return (volley){(size_t)(per_row * (self->room.y + SWEEP_ROWS)), 1 / per_row,
                    per_row * SWEEP_ROWS};
}

/* But for a sweep, each volley has as many darts as there are nodes missing, so that it cannot
 * overshoot. */
static bool throw_darts(wg_context *context, const field *self, size_t nodes, wg_random *random)
{
    size_t missing = nodes, thrown = 0;
    if (nodes >= SWEPT_NODES)
        missing -= throw_volley(context, self, plan_sweep(self, nodes), missing, random);
    while (missing && thrown < DARTS_PER_NODE * nodes + SPARE_DARTS && !wg_failed(context)) {
        thrown += missing;
        missing -= throw_volley(context, self, (volley){missing, self->room.y / (double)missing},
                                missing, random);
    }
    return !missing;
}

/* Counts the points of one of the lattices, and lists them if `spots` is not NULL. */
static size_t lay_lattice(const field *self, int lattice, spot *spots)
{
    bool turned = lattice % 2;
    double length = (double)(turned ? self->rows : self->columns);
    double depth = (double)(turned ? self->columns : self->rows);
    double slack = 1e-4 + 0x1p-21 * WG_MAX(length, depth); /* for the floats */
    double pitch = WG_MAX(sqrt(self->least), sqrt(2)) + slack, rise = pitch * sqrt(0.75);
    double along = RIM + slack + pitch * (lattice / 2 % 4) / 4;
    double across = RIM + slack + rise * (lattice / 8) / 4;
    size_t count = 0;
    for (int row = 0; across + row * rise < depth; row++)
        for (int step = -1; along + step * pitch < length; step++) {
            float u = (float)(along + (step + row % 2 / 2.0) * pitch),
                  v = (float)(across + row * rise);
            spot at = {turned ? v : u, turned ? u : v};
            if (!is_inside(self, at))
                continue;
            if (spots)
                spots[count] = at;
            count++;
        }
    return count;
}

/* The most that any lattice holds, though the search ends once there is `enough`. */
static size_t best_lattice(const field *self, size_t enough, int *best)
{
    size_t most = 0;
    int lattices = self->columns * self->rows > SHAKE_WORK / LATTICES ? 2 : LATTICES;
    *best = 0;
    for (int lattice = 0; lattice < lattices && most < enough; lattice++) {
        size_t count = lay_lattice(self, lattice, NULL);
        *best = count > most ? lattice : *best;
        most = WG_MAX(most, count);
    }
    return most;
}

static void shake(const field *self, spot *spots, size_t nodes, wg_random *random)
{
    size_t shakes = WG_CLAMP(SHAKE_WORK / nodes, LEAST_SHAKES, MOST_SHAKES);
    for (size_t round = 0; round < shakes; round++)
        for (size_t i = 0; i < nodes; i++) {
            double reach = 1.0 / (1 << round % 4);
            spot to = spots[i];
            to.x += (float)wg_random_real(random, -reach, reach);
            to.y += (float)wg_random_real(random, -reach, reach);
            *cell_at(self, spots[i]) = (spot){0, 0};
            if (is_inside(self, to) && is_free(self, to))
                spots[i] = to;
            *cell_at(self, spots[i]) = spots[i];
        }
}

/* Leaves *placed false if there is no room. */
static bool place_on_lattice(wg_context *context, const field *self, size_t nodes,
                             wg_random *random, bool *placed)
{
    int lattice;
    size_t room = best_lattice(self, nodes, &lattice), taken = 0;
    *placed = room >= nodes;
    spot *spots = WG_NEW(context, spot, room);
    if (!spots || !*placed)
        return spots;
    lay_lattice(self, lattice, spots);
    memset(self->grid, 0, self->columns * self->rows * sizeof(spot));
    for (size_t i = 0; i < room; i++)
        if (wg_random_below(random, (uint32_t)(room - i)) < nodes - taken)
            *cell_at(self, spots[i]) = spots[taken++] = spots[i];
    shake(self, spots, nodes, random);
    return true;
}

static void harvest(const field *self, wg_vec3 *points, size_t nodes)
{
    /* Every cell is written, and only a node's moves the place on. */
    for (size_t i = 0, count = 0; count < nodes; i++) {
        points[count].x = self->grid[i].x;
        points[count].y = self->grid[i].y;
        count += self->grid[i].x > 0;
    }
    for (size_t i = 0; i < nodes; i++)
        points[i] = wg_flat_point((wg_fix)(self->origin.x + points[i].x * self->cell + 0.5),
                                  (wg_fix)(self->origin.y + points[i].y * self->cell + 0.5));
}

/* The whole plane. */

typedef struct sowing {
    const wg_scatter *scatter;
    field *fields;
    size_t *first; /* each environment's place among the points */
    size_t *room;  /* how many it holds, or at least as many as were asked for */
    bool fully;    /* count as far as all the nodes, and not just its own */
} sowing;

static bool measure_room(wg_context *worker, void *argument, size_t env, size_t end)
{
    (void)end;
    const sowing *job = argument;
    const wg_env_plan *plan = job->scatter->plan;
    size_t wanted = job->fully && !plan->env[env].fixed ? plan->nodes : plan->env[env].nodes;
    field self = job->fields[env];
    int lattice;
    if (wanted && !open_field(worker, &self, wanted))
        return false;
    job->room[env] = wanted ? best_lattice(&self, wanted, &lattice) : 0;
    return true;
}

static bool shift_counts(wg_context *context, const sowing *job)
{
    wg_env_plan *plan = job->scatter->plan;
    double spacing = job->scatter->spacing / (double)WG_FIX_ONE;
    size_t most = 0, left = 0;
    for (size_t i = 0; i < plan->count; i++) {
        wg_env *env = &plan->env[i];
        if (env->fixed && job->room[i] < env->nodes)
            return wg_fail_unmet(
                context,
                "%s has room for at most %zu nodes at --spacing %g, not %zu; lower its "
                "count or --spacing, or raise --size",
                env->name, job->room[i], spacing, env->nodes);
        most += env->fixed ? env->nodes : job->room[i];
        left += env->nodes - WG_MIN(env->nodes, job->room[i]);
        env->nodes = WG_MIN(env->nodes, job->room[i]);
    }
    if (most < plan->nodes)
        return wg_fail_unmet(context,
                             "at most %zu nodes fit at --spacing %g, not %zu; lower --count or "
                             "--spacing, or raise --size",
                             most, spacing, plan->nodes);
    for (size_t i = 0; left; i = (i + 1) % plan->count)
        if (!plan->env[i].fixed && plan->env[i].nodes < job->room[i]) {
            plan->env[i].nodes++;
            left--;
        }
    return true;
}

static bool make_room(wg_context *context, sowing *job)
{
    const wg_env_plan *plan = job->scatter->plan;
    if (!wg_parallel(context, plan->count, 1, measure_room, job))
        return false;
    for (size_t i = 0; i < plan->count; i++)
        job->fully |= job->room[i] < plan->env[i].nodes;
    return !job->fully ||
           (wg_parallel(context, plan->count, 1, measure_room, job) && shift_counts(context, job));
}

static bool sow(wg_context *worker, void *argument, size_t env, size_t end)
{
    (void)end;
    const sowing *job = argument;
    const wg_env *wish = &job->scatter->plan->env[env];
    field *self = &job->fields[env];
    wg_random random = wg_random_from(wg_seed_item(job->scatter->seed, env));
    for (bool placed = !wish->nodes, given = job->scatter->spacing > 0; !placed;) {
        if (!given && self->spacing < LEAST_SPACING)
            break;
        wg_scope scope = wg_scope_open(worker);
        if (!open_field(worker, self, wish->nodes) ||
            !(self->grid = WG_NEW(worker, spot, self->columns * self->rows)))
            return false;
        placed = throw_darts(worker, self, wish->nodes, &random);
        if (wg_failed(worker) ||
            (!placed && given && !place_on_lattice(worker, self, wish->nodes, &random, &placed)))
            return false;
        if (placed) {
            harvest(self, job->scatter->points + job->first[env], wish->nodes);
            return true;
        }
        if (given)
            break;
        self->spacing *= SHRINK;
        wg_scope_close(worker, scope);
    }
    return !wish->nodes ||
           wg_fail_unmet(worker, "%s has no room for %zu nodes; raise --size or lower --count",
                         wish->name, wish->nodes);
}

static bool prepare_fields(wg_context *context, const sowing *job, const wg_territory *lands)
{
    const wg_env_plan *plan = job->scatter->plan;
    bool *sparse = WG_NEW(context, bool, plan->count);
    for (size_t i = 0; sparse && i < plan->count; i++) {
        double area = fabs(wg_fence_area(&lands[i].cell));
        double nodes = (double)WG_MAX(plan->env[i].nodes, 1), spacing = job->scatter->spacing;
        double share = nodes > FEW_NODES ? LARGE_WORLD_SPACING : SMALL_WORLD_SPACING;
        job->fields[i] =
            (field){&lands[i], .spacing = spacing > 0 ? spacing : share * sqrt(area / nodes)};
        /* The most that fit must not depend on how many were asked for. */
        sparse[i] = nodes < FEW_NODES || area < 4 * FEW_NODES * spacing * spacing;
    }
    for (size_t i = 0; sparse && i < plan->count; i++) {
        const wg_fence *cell = &lands[i].cell;
        bool *confined = WG_NEW(context, bool, cell->count);
        for (size_t j = 0; confined && j < cell->count; j++)
            confined[j] =
                cell->items[j].across != WG_NONE && (sparse[i] || sparse[cell->items[j].across]);
        job->fields[i].confined = confined;
    }
    return !wg_failed(context);
}

bool wg_scatter_on_plane(wg_context *context, wg_scatter *scatter, const wg_territory *lands)
{
    const wg_env_plan *plan = scatter->plan;
    sowing job = {scatter, WG_NEW(context, field, plan->count),
                  WG_NEW(context, size_t, plan->count), WG_NEW(context, size_t, plan->count)};
    if (wg_failed(context) || !prepare_fields(context, &job, lands) ||
        (scatter->spacing > 0 && !make_room(context, &job)))
        return false;
    for (size_t i = 1; i < plan->count; i++)
        job.first[i] = job.first[i - 1] + plan->env[i - 1].nodes;
    if (!wg_parallel(context, plan->count, 1, sow, &job))
        return false;
    scatter->spacing = INFINITY;
    for (size_t i = 0; i < plan->count; i++)
        if (plan->env[i].nodes)
            scatter->spacing = WG_MIN(scatter->spacing, job.fields[i].spacing);
    return true;
}
