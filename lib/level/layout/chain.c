/* A depth-first search, best step first, that keeps the cheapest whole way that it finds within its
 * effort. Each step takes a free cell, for the chain's next part or for a stretch of corridor. */
#include "level/layout/lattice.h"

#include "space/flood.h"

#include <stdlib.h>

enum {
    CORRIDOR_COST = 100,
    CRAMP_COST = 150,
    SPRAWL_COST = 12,
    WHIM = 12,
    LURE_COST = 40,
    VEER_COST = 10,
    INSIDE_OUT_COST = 400,
    EFFORT_PER_DART = 8
};
enum { SIGHT = 2 /* cells round a place that count as its crowd */, STEP_BITS = 13 };

typedef enum step_kind { CORRIDOR, PART, ARRIVAL } step_kind;

typedef struct step {
    int cost, outlook; /* so far; and with the least that must follow */
    uint8_t side, kind;
} step;

typedef struct frame {
    wg_spot at;
    step by;
    uint32_t done; /* darts */
    int corridor, turns;
    wg_seat tail, head; /* as they were before the step that led here */
    step steps[2 * WG_SIDES];
    int count, tried;
} frame;

struct wg_chain_memory {
    WG_ARRAY(frame) frames;
    WG_ARRAY(step) best;
    WG_ARRAY(wg_spot) through;
    WG_ARRAY(uint32_t) distance; /* by cell: the search's number, above the steps to the goal */
    uint32_t search;
    wg_flood flood;
};

typedef struct seeker {
    wg_part_lattice *lattice;
    wg_chain_memory *memory;
    const wg_chain *chain;
    uint32_t goal; /* the last part, if it is placed; else WG_NONE */
    bool is_loop;  /* it ends where it began */
    int best_cost;
} seeker;

wg_chain_memory *wg_chain_memory_new(wg_context *context)
{
    return WG_NEW(context, wg_chain_memory, 1);
}

static bool is_free(const wg_part_lattice *lattice, wg_spot at)
{
    wg_rect window = lattice->window;
    return at.x >= window.left + SIGHT && at.x < window.left + window.width - SIGHT &&
           at.y >= window.top + SIGHT && at.y < window.top + window.height - SIGHT &&
           !*wg_lattice_cell(lattice, at);
}

static bool measures(void *argument, wg_flooded from, wg_flooded to)
{
    const seeker *job = argument;
    wg_chain_memory *memory = job->memory;
    size_t cell = wg_flood_cell(&memory->flood, to);
    (void)from;
    if (to.steps >= job->chain->count + (uint32_t)job->chain->most_corridor ||
        job->lattice->cells.items[cell] ||
        memory->distance.items[cell] >> STEP_BITS == memory->search)
        return false;
    memory->distance.items[cell] = memory->search << STEP_BITS | to.steps;
    return true;
}

/* Gives each free cell within reach the number of others between it and the goal. */
static bool measure_to_goal(seeker *job)
{
    const wg_part_lattice *lattice = job->lattice;
    wg_chain_memory *memory = job->memory;
    size_t known = memory->distance.count, cells = lattice->cells.count;
    if (!WG_RESERVE(lattice->context, memory->distance, cells))
        return false;
    if (cells > known) {
        memset(memory->distance.items + known, 0, (cells - known) * sizeof(uint32_t));
        memory->distance.count = cells;
    }
    memory->search++;
    memory->flood.width = lattice->window.width, memory->flood.height = lattice->window.height;
    for (int side = 0; side < WG_SIDES; side++) {
        wg_spot at = wg_beside(lattice->seats[job->goal].at, side);
        if (!wg_stances_with(lattice, job->chain->darts[job->chain->count - 1] ^ 1, side) ||
            !is_free(lattice, at))
            continue;
        memory->distance.items[wg_lattice_index(lattice, at)] = memory->search << STEP_BITS;
        if (!wg_flood_source(lattice->context, &memory->flood, at.x - lattice->window.left,
                             at.y - lattice->window.top))
            return false;
    }
    return wg_flood_spread(lattice->context, &memory->flood, measures, job);
}

/* The fewest cells of corridor that are still to come, or less than 0 if the goal is out of reach.
 * On a lattice, all ways between two cells are even or all are odd. */
static int corridor_ahead(const seeker *job, const frame *here)
{
    if (job->goal == WG_NONE || here->by.kind == ARRIVAL)
        return 0;
    uint32_t known = job->memory->distance.items[wg_lattice_index(job->lattice, here->at)];
    if (known >> STEP_BITS != job->memory->search)
        return -1;
    int short_by =
        (int)(known & ((1U << STEP_BITS) - 1)) - (int)(job->chain->count - 1 - here->done);
    return short_by > 0 ? short_by : short_by & 1;
}

/* Whether the part on that cell has too few free sides for the darts that it still has to lay. */
static bool is_cramped(const wg_part_lattice *lattice, const uint32_t *cell)
{
    const ptrdiff_t steps[] = {1, lattice->window.width, -1, -lattice->window.width};
    uint32_t part = (*cell >> WG_CELL_SHIFT) - 1;
    wg_stances left = lattice->seats[part].stances;
    for (unsigned waiting = lattice->seats[part].waiting; waiting; waiting &= waiting - 1) {
        int n = __builtin_ctz(waiting);
        uint32_t head = wg_head(lattice->parts, lattice->rules->darts[part][n]) + 1;
        wg_stances open = 0;
        for (int side = 0; side < WG_SIDES; side++) {
            uint32_t near = cell[steps[side]];
            open |= lattice->rules->with[n][side] &
                    -(wg_stances)(!near | (near >> WG_CELL_SHIFT == head));
        }
        left &= open;
    }
    return !left;
}

static int cramped_around(const wg_part_lattice *lattice, wg_spot at)
{
    const uint32_t *cell = wg_lattice_cell(lattice, at);
    const ptrdiff_t steps[] = {0, 1, lattice->window.width, -1, -lattice->window.width};
    int count = 0;
    for (size_t i = 0; i < WG_COUNT(steps); i++)
        if (cell[steps[i]] & WG_CELL_PART &&
            lattice->seats[(cell[steps[i]] >> WG_CELL_SHIFT) - 1].waiting)
            count += is_cramped(lattice, cell + steps[i]);
    return count;
}

/* Fills in `to`. Its cell of corridor is marked as the tail's, so that it does not cramp the head.
 */
static void take_step(const seeker *job, const frame *from, step by, frame *to)
{
    wg_part_lattice *lattice = job->lattice;
    uint32_t dart = job->chain->darts[from->done];
    uint32_t tail = lattice->parts->tail[dart], head = wg_head(lattice->parts, dart);
    int turn = from->done || from->corridor ? (by.side - from->by.side + 5) % WG_SIDES - 1 : 0;
    to->at = wg_beside(from->at, by.side), to->by = by;
    to->done = from->done + (by.kind != CORRIDOR);
    to->corridor = from->corridor + (by.kind == CORRIDOR);
    to->turns = from->turns + turn;
    to->tail = lattice->seats[tail], to->head = lattice->seats[head];
    if (from->by.kind == PART)
        wg_take_side(lattice, dart, by.side);
    if (by.kind == CORRIDOR) {
        *wg_lattice_cell(lattice, to->at) = WG_CELL_TAKEN | (tail + 1) << WG_CELL_SHIFT;
        return;
    }
    wg_take_side(lattice, dart ^ 1, wg_opposite(by.side));
    if (by.kind == PART)
        *wg_lattice_cell(lattice, to->at) =
            WG_CELL_TAKEN | WG_CELL_PART | (head + 1) << WG_CELL_SHIFT;
}

static void step_back(const seeker *job, const frame *from, const frame *to)
{
    wg_part_lattice *lattice = job->lattice;
    uint32_t dart = job->chain->darts[from->done];
    lattice->seats[lattice->parts->tail[dart]] = to->tail;
    lattice->seats[wg_head(lattice->parts, dart)] = to->head;
    if (to->by.kind != ARRIVAL)
        *wg_lattice_cell(lattice, to->at) = 0;
}

/* The nearer cells count twice. */
static int crowd_around(const wg_part_lattice *lattice, wg_spot at)
{
    int crowd = 0;
    for (int y = -SIGHT; y <= SIGHT; y++) {
        const uint32_t *row = wg_lattice_cell(lattice, (wg_spot){at.x, at.y + y});
        for (int x = -SIGHT; x <= SIGHT; x++)
            crowd += row[x] ? 1 + (abs(x) < SIGHT && abs(y) < SIGHT) : 0;
    }
    return crowd;
}

/* Growing the drawing costs more in the direction in which it is already too long. */
static int sprawl(const wg_part_lattice *lattice, wg_spot at)
{
    int across = WG_MAX(WG_MAX(lattice->low.x - at.x, at.x - lattice->high.x), 0);
    int down = WG_MAX(WG_MAX(lattice->low.y - at.y, at.y - lattice->high.y), 0);
    bool wide = lattice->high.x - lattice->low.x + 1 + across >
                (lattice->high.y - lattice->low.y + 1 + down) * lattice->aspect;
    return SPRAWL_COST * (WG_MIN(across, 1) * (wide ? 3 : 1) + WG_MIN(down, 1) * (wide ? 1 : 3));
}

/* A dead end is best tucked into a nook, and a part with much beyond it wants open ground. */
static int cost_of_ending(const seeker *job, uint32_t part, wg_spot at)
{
    enum { MOST_CROWD = 34, TWIG = 3, BOUGH = 12 /* parts */ };
    const wg_part_lattice *lattice = job->lattice;
    if (job->chain->lure != WG_NONE) {
        wg_spot lure = lattice->seats[job->chain->lure].at;
        return LURE_COST * (abs(lure.x - at.x) + abs(lure.y - at.y));
    }
    int crowd = crowd_around(lattice, at), beyond = (int)lattice->parts->part[part].beyond;
    return beyond < TWIG ? MOST_CROWD - crowd : crowd * WG_MIN(beyond, BOUGH) / TWIG;
}

/* A loop is walked with its inside on the left, so in all it turns left four times. */
static int cost_of_turning(const seeker *job, const frame *here)
{
    int due = -(int)(WG_SIDES * here->done / (job->chain->count + 1));
    if (here->by.kind == ARRIVAL)
        return here->turns > 0 ? INSIDE_OUT_COST : 0;
    return VEER_COST * WG_MAX(abs(here->turns - due) - 1, 0);
}

/* Adds the step to the frame's list, in order, if it may lead to a better way. */
static void weigh(seeker *job, frame *from, step by, int cramped_before)
{
    wg_part_lattice *lattice = job->lattice;
    frame to;
    take_step(job, from, by, &to);
    int ahead = corridor_ahead(job, &to);
    bool hopeful = ahead >= 0 && to.corridor + ahead <= job->chain->most_corridor;
    if (hopeful)
        by.cost = from->by.cost + CRAMP_COST * (cramped_around(lattice, to.at) - cramped_before);
    step_back(job, from, &to);
    if (!hopeful)
        return;
    by.cost += by.kind == CORRIDOR ? CORRIDOR_COST : 0;
    by.cost += by.kind == PART ? sprawl(lattice, to.at) : 0;
    by.cost += job->is_loop ? cost_of_turning(job, &to) : 0;
    if (by.kind == PART && to.done == job->chain->count)
        by.cost +=
            cost_of_ending(job, wg_head(lattice->parts, job->chain->darts[from->done]), to.at);
    by.outlook = by.cost + ahead * CORRIDOR_COST + (int)wg_random_below(&lattice->random, WHIM);
    int place = from->count++;
    for (; place > 0 && from->steps[place - 1].outlook > by.outlook; place--)
        from->steps[place] = from->steps[place - 1];
    from->steps[place] = by;
}

static void list_steps(seeker *job, frame *from)
{
    const wg_part_lattice *lattice = job->lattice;
    uint32_t dart = job->chain->darts[from->done], head = wg_head(lattice->parts, dart);
    bool last = job->goal != WG_NONE && from->done + 1 == job->chain->count;
    from->count = from->tried = 0;
    for (uint8_t side = 0; side < (uint8_t)WG_SIDES; side++) {
        wg_spot to = wg_beside(from->at, side), goal = lattice->seats[head].at;
        bool enters = wg_stances_with(lattice, dart ^ 1, wg_opposite(side));
        if (from->by.kind == PART && !wg_stances_with(lattice, dart, side))
            continue;
        if (last && enters && to.x == goal.x && to.y == goal.y)
            weigh(job, from, (step){.side = side, .kind = ARRIVAL}, cramped_around(lattice, to));
        if (!is_free(lattice, to))
            continue;
        int cramped = cramped_around(lattice, to);
        if (!last && enters && wg_may_stand(lattice, head, to))
            weigh(job, from, (step){.side = side, .kind = PART}, cramped);
        if (from->corridor < job->chain->most_corridor)
            weigh(job, from, (step){.side = side, .kind = CORRIDOR}, cramped);
    }
}

static void keep_best(seeker *job, size_t depth)
{
    wg_chain_memory *memory = job->memory;
    job->best_cost = memory->frames.items[depth].by.outlook;
    for (memory->best.count = 0; memory->best.count < depth; memory->best.count++)
        memory->best.items[memory->best.count] = memory->frames.items[memory->best.count + 1].by;
}

/* A single dart to a new part is searched for in full, so that a way is found if there is one. */
static void search(seeker *job)
{
    const wg_chain *chain = job->chain;
    frame *first = job->memory->frames.items, *here = first;
    int64_t effort = job->goal == WG_NONE ? INT64_MAX : EFFORT_PER_DART * (chain->count + 2);
    *here = (frame){.at = job->lattice->seats[job->lattice->parts->tail[chain->darts[0]]].at,
                    .by.kind = PART};
    list_steps(job, here);
    for (;;) {
        if (effort > 0 && here->tried < here->count &&
            here->steps[here->tried].outlook < job->best_cost) {
            take_step(job, here, here->steps[here->tried++], here + 1);
            here++, effort--;
            here->count = here->tried = 0;
            if (here->done < chain->count)
                list_steps(job, here);
            else
                keep_best(job, (size_t)(here - first));
        } else if (here > first) {
            step_back(job, here - 1, here);
            here--;
        } else {
            return;
        }
    }
}

static bool lay_best(const seeker *job)
{
    wg_chain_memory *memory = job->memory;
    const uint32_t *dart = job->chain->darts;
    wg_spot at = memory->frames.items[0].at, *through = memory->through.items;
    for (size_t i = 0, count = 0; i < memory->best.count; i++) {
        through[count++] = at = wg_beside(at, memory->best.items[i].side);
        if (memory->best.items[i].kind == CORRIDOR)
            continue;
        if (!wg_lay_link(job->lattice, *dart++, through, count))
            return false;
        count = 0;
    }
    return true;
}

bool wg_lay_chain(wg_part_lattice *lattice, wg_chain_memory *memory, const wg_chain *chain)
{
    wg_context *context = lattice->context;
    uint32_t last = wg_head(lattice->parts, chain->darts[chain->count - 1]);
    seeker job = {lattice,
                  memory,
                  chain,
                  lattice->seats[last].placed ? last : WG_NONE,
                  last == lattice->parts->tail[chain->darts[0]],
                  INT32_MAX};
    size_t longest = chain->count + (size_t)chain->most_corridor + 1;
    int reach = job.goal == WG_NONE ? (int)longest : (int)chain->count / 3 + 2;
    memory->best.count = 0;
    if (!WG_RESERVE(context, memory->frames, longest) ||
        !WG_RESERVE(context, memory->best, longest) ||
        !WG_RESERVE(context, memory->through, longest) ||
        !wg_lattice_draw(lattice, reach + SIGHT) || (job.goal != WG_NONE && !measure_to_goal(&job)))
        return false;
    search(&job);
    return memory->best.count && lay_best(&job);
}
