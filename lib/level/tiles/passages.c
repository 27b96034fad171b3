/* Joins the structures and the start by passages between their spare sockets, and later the exits
 * to whatever is nearest.
 *
 * Each terminal is paired with its few nearest, and Kruskal's algorithm takes the pairs, in a few
 * rounds, so that nearly every search is short and aimed. What is still apart then searches
 * outward for anything at all. Last, the terminals that are left are paired for short cuts. */
#include "base/sets.h"
#include "level/tiles/route.h"

#include <stdlib.h>
#include <string.h>

enum {
    LEAST_SQUARE = 16,
    GREATEST_SQUARE = 48,
    PARTNERS = 3,
    TURNING_BACK = 7, /* tiles that it counts to leave a socket the wrong way */
    LOOP_REACH = 28,  /* tiles */
    LOOP_HOPS = 4,    /* a short cut joins pieces that are more joints apart than this */
    ROUNDS = 3,
    TREE_EFFORT = 24, /* steps looked at for each tile between a pair, in the first round */
    LOOP_EFFORT = 12,
    WIDE_EFFORT = 1 << 16
};

typedef struct pair {
    uint32_t a, b, length;
} pair;

typedef struct network {
    wg_router router;
    size_t set_count;
    int square; /* tiles: terminals are paired within the nine squares round them */
    int columns, rows;
    uint32_t *first, *next; /* terminals by square, counted from 1 */
    WG_ARRAY(pair) pairs;
    uint32_t *order;
    bool for_loops;
} network;

static bool add_terminal(network *job, wg_terminal terminal)
{
    wg_router *router = &job->router;
    if (!wg_step_is_free(router->build, terminal.step))
        return true;
    router->owner[wg_cell(router->build, terminal.step.x, terminal.step.y)] =
        (uint32_t)router->terminals.count + 1;
    return WG_PUSH(router->build->context, router->terminals, terminal);
}

/* A polygon's socket has no doorway to line up with. A passage leads to one only if the piece has
 * something to visit. */
static bool find_step(const wg_build *build, const wg_port *port, wg_terminal *terminal)
{
    const wg_placed *placed = &build->placed.items[port->piece];
    int width = build->kit->passage.width;
    if (!placed->corner_count) {
        wg_rect step = wg_doorstep(&port->socket, width, width);
        terminal->step = (wg_spot){step.left, step.top};
        terminal->side = (int)port->socket.facing / 90;
        return true;
    }
    wg_pair ahead;
    wg_sin_cos_degrees(port->socket.facing, &ahead.y, &ahead.x);
    terminal->side = WG_NO_SIDE;
    for (int out = 1; placed->piece->slots.count && out <= width + 2; out++) {
        terminal->step = (wg_spot){(int)rint(port->socket.at.x + ahead.x * out - width / 2.0),
                                   (int)rint(port->socket.at.y + ahead.y * out - width / 2.0)};
        if (wg_step_is_free(build, terminal->step))
            return true;
    }
    return false;
}

/* Each is in its structure's set, or with `together` all are in the first. */
static bool gather_ports(network *job, bool together)
{
    const wg_build *build = job->router.build;
    for (uint32_t i = 0; i < build->ports.count; i++) {
        const wg_port *port = &build->ports.items[i];
        wg_terminal terminal = {
            .port = i, .set = together ? 0 : build->placed.items[port->piece].structure - 1};
        if (!port->joined && !build->kit->types[port->socket.type].inner &&
            find_step(build, port, &terminal) && !add_terminal(job, terminal))
            return false;
    }
    return true;
}

static bool add_landing(network *job, const wg_landing *landing, size_t set)
{
    return add_terminal(job, (wg_terminal){landing->step, landing->side, WG_NONE, (uint32_t)set});
}

static uint32_t turning_back(const wg_terminal *from, const wg_terminal *to)
{
    if (from->side == WG_NO_SIDE)
        return 0;
    int ahead = (to->step.x - from->step.x) * wg_side_x[from->side] +
                (to->step.y - from->step.y) * wg_side_y[from->side];
    return ahead < 0 ? TURNING_BACK : 0;
}

static uint32_t likely_length(const wg_terminal *a, const wg_terminal *b)
{
    return (uint32_t)(abs(a->step.x - b->step.x) + abs(a->step.y - b->step.y)) +
           turning_back(a, b) + turning_back(b, a);
}

static uint32_t piece_of(const wg_router *router, uint32_t terminal)
{
    uint32_t port = router->terminals.items[terminal].port;
    return port == WG_NONE ? WG_NONE : router->build->ports.items[port].piece;
}

static bool is_within(const wg_build *build, uint32_t from, uint32_t back, uint32_t to, int hops,
                      int *budget)
{
    if (from == to)
        return true;
    for (uint32_t i = build->placed.items[from].last_joint;
         hops && i != WG_NONE && --*budget > 0;) {
        const wg_joint *joint = &build->joints.items[i];
        int end = build->ports.items[joint->port[1]].piece == from;
        uint32_t other = build->ports.items[joint->port[!end]].piece;
        if (other != back && is_within(build, other, from, to, hops - 1, budget))
            return true;
        i = joint->earlier[end];
    }
    return false;
}

static bool is_short_cut(const wg_router *router, uint32_t a, uint32_t b)
{
    int budget = 4096; /* joints to look at */
    return !is_within(router->build, piece_of(router, a), WG_NONE, piece_of(router, b), LOOP_HOPS,
                      &budget);
}

static void consider(const network *job, uint32_t a, uint32_t b, pair best[PARTNERS])
{
    const wg_terminal *terminals = job->router.terminals.items;
    pair found = {a, b, likely_length(&terminals[a], &terminals[b])};
    if (found.length >= best[PARTNERS - 1].length ||
        (job->for_loops ? found.length > LOOP_REACH || !is_short_cut(&job->router, a, b)
                        : terminals[a].set == terminals[b].set))
        return;
    for (int i = 0; i < PARTNERS; i++)
        if (found.length < best[i].length) {
            pair worse = best[i];
            best[i] = found;
            found = worse;
        }
}

static bool pair_terminal(network *job, uint32_t terminal)
{
    wg_spot step = job->router.terminals.items[terminal].step;
    pair best[PARTNERS];
    for (int i = 0; i < PARTNERS; i++)
        best[i].length = WG_NONE;
    wg_rect squares = {step.x / job->square, step.y / job->square, 3, 3};
    WG_EACH_TILE (squares, x, y)
        for (uint32_t i = job->first[y * job->columns + x]; i; i = job->next[i - 1])
            consider(job, terminal, i - 1, best);
    for (int i = 0; i < PARTNERS; i++)
        if (best[i].length != WG_NONE && !WG_PUSH(job->router.build->context, job->pairs, best[i]))
            return false;
    return true;
}

/* A passage starts at a free terminal, and ends at another or on the passage before a used one. */
static bool takes_part(const network *job, uint32_t terminal, bool as_start)
{
    uint32_t port = job->router.terminals.items[terminal].port;
    if (port == WG_NONE)
        return !job->for_loops;
    return wg_terminal_is_free(&job->router, terminal) ||
           (!as_start && job->router.build->ports.items[port].joined);
}

static bool pair_terminals(network *job, bool for_loops)
{
    const wg_build *build = job->router.build;
    wg_context *context = build->context;
    uint32_t count = (uint32_t)job->router.terminals.count;
    job->for_loops = for_loops;
    job->pairs.count = 0;
    job->square = WG_CLAMP(build->growth.box * 3 / 2, LEAST_SQUARE, GREATEST_SQUARE);
    job->columns = build->width / job->square + 3, job->rows = build->height / job->square + 3;
    job->first = WG_NEW(context, uint32_t, (size_t)job->columns * (size_t)job->rows);
    job->next = WG_NEW(context, uint32_t, count);
    if (!job->first || !job->next)
        return false;
    for (uint32_t i = 0; i < count; i++) {
        wg_terminal *terminal = &job->router.terminals.items[i];
        wg_spot step = terminal->step;
        terminal->set = wg_sets_find(job->router.sets, terminal->set);
        uint32_t *head =
            &job->first[(step.y / job->square + 1) * job->columns + step.x / job->square + 1];
        if (!takes_part(job, i, false))
            continue;
        job->next[i] = *head;
        *head = i + 1;
    }
    for (uint32_t i = 0; i < count; i++)
        if (takes_part(job, i, true) && !pair_terminal(job, i))
            return false;
    uint64_t *keys = WG_NEW(context, uint64_t, job->pairs.count);
    job->order = WG_NEW(context, uint32_t, job->pairs.count);
    for (uint32_t i = 0; keys && job->order && i < job->pairs.count; i++)
        keys[i] = job->pairs.items[i].length, job->order[i] = i;
    return keys && job->order && wg_sort(context, keys, job->order, job->pairs.count);
}

static bool lay(wg_router *router, const uint32_t ends[2], const char *kind)
{
    wg_build *build = router->build;
    const wg_terminal *a = &router->terminals.items[ends[0]],
                      *b = &router->terminals.items[ends[1]];
    int width = build->kit->passage.width;
    for (int i = 0; i < 2; i++) {
        const wg_terminal *end = i ? b : a;
        if (end->port != WG_NONE)
            wg_open_port(build, end->port,
                         (wg_pair){end->step.x + width / 2.0, end->step.y + width / 2.0}, width,
                         true);
    }
    wg_lay_route(router, a->port != WG_NONE ? ends[0] : ends[1]);
    wg_sets_join(router->sets, a->set, b->set);
    return a->port == WG_NONE || b->port == WG_NONE ||
           wg_add_joint(build, a->port, b->port, (double)router->path.count + width - 1, kind);
}

static bool are_apart(wg_router *router, uint32_t a, uint32_t b)
{
    return wg_sets_find(router->sets, router->terminals.items[a].set) !=
           wg_sets_find(router->sets, router->terminals.items[b].set);
}

static bool try_pair(wg_router *router, pair ends, size_t effort_a_tile, bool is_loop)
{
    size_t effort = 40 + (size_t)ends.length * effort_a_tile;
    wg_quest quest = {&ends.a, 1, ends.b, is_loop, effort};
    uint32_t found[2];
    if (wg_find_way(router, &quest, found) && router->path.count <= 2 * (size_t)ends.length + 8 &&
        !(is_loop && wg_route_is_needless(router)))
        lay(router, found, is_loop ? "loop" : "passage");
    return !wg_failed(router->build->context);
}

/* The set of the start, if the level has one yet, or else of some structure. */
static uint32_t home_set(network *job)
{
    wg_router *router = &job->router;
    size_t count = router->terminals.count;
    return count ? wg_sets_find(router->sets, router->terminals.items[count - 1].set) : 0;
}

/* A terminal that is not joined to the start, or WG_NONE. A structure with no way in, such as a
 * rock, needs no passage. */
static uint32_t find_stray(network *job)
{
    wg_router *router = &job->router;
    uint32_t home = home_set(job);
    for (uint32_t i = 0; i < router->terminals.count; i++)
        if (wg_sets_find(router->sets, router->terminals.items[i].set) != home)
            return i;
    return WG_NONE;
}

/* If most of the level is joined to the stray, the trouble is with the start. */
static bool fail_at_stray(network *job, uint32_t stray)
{
    wg_router *router = &job->router;
    const wg_terminal *terminals = router->terminals.items;
    size_t count = router->terminals.count, alike = 0;
    for (size_t i = 0; i < count; i++)
        alike += wg_sets_find(router->sets, terminals[i].set) ==
                 wg_sets_find(router->sets, terminals[stray].set);
    wg_note_trouble(router->build, terminals[2 * alike > count ? count - 1 : stray].step);
    return wg_fail_unlucky(router->build, "no passage reaches a structure");
}

static bool join_pairs(network *job)
{
    wg_router *router = &job->router;
    for (size_t round = 1; round <= ROUNDS && find_stray(job) != WG_NONE; round++) {
        if (!pair_terminals(job, false))
            return false;
        for (size_t i = 0; i < job->pairs.count; i++) {
            pair ends = job->pairs.items[job->order[i]];
            if (are_apart(router, ends.a, ends.b) && takes_part(job, ends.a, true) &&
                takes_part(job, ends.b, false) &&
                !try_pair(router, ends, round * TREE_EFFORT, false))
                return false;
        }
    }
    return true;
}

/* Sorts the free terminals by set, the sets with fewest first. Gives how many there are. */
static size_t sort_by_set(network *job, uint64_t *keys, uint32_t *terminals, uint32_t *sizes)
{
    wg_router *router = &job->router;
    size_t count = 0;
    memset(sizes, 0, job->set_count * sizeof *sizes);
    for (uint32_t i = 0; i < router->terminals.count; i++)
        if (wg_terminal_is_free(router, i)) {
            keys[count] = wg_sets_find(router->sets, router->terminals.items[i].set);
            sizes[keys[count]]++;
            terminals[count++] = i;
        }
    for (size_t i = 0; i < count; i++)
        keys[i] |= (uint64_t)sizes[keys[i]] << 32;
    return wg_sort(router->build->context, keys, terminals, count) ? count : 0;
}

/* Each round lets every set but the largest reach out once, so it at least halves their number.
 * The largest does if no other has a free terminal. */
static bool join_the_rest(network *job)
{
    wg_router *router = &job->router;
    wg_context *context = router->build->context;
    uint64_t *keys = WG_NEW(context, uint64_t, router->terminals.count);
    uint32_t *terminals = WG_NEW(context, uint32_t, router->terminals.count);
    uint32_t *sizes = WG_NEW(context, uint32_t, job->set_count);
    for (bool joined = keys && terminals && sizes; joined && !wg_failed(context);) {
        size_t count = sort_by_set(job, keys, terminals, sizes);
        joined = false;
        for (size_t first = 0, size; first < count; first += size) {
            size = keys[first] >> 32;
            if (size == count ? find_stray(job) == WG_NONE
                              : !are_apart(router, terminals[first], terminals[count - 1]))
                continue;
            size_t left = 0;
            for (size_t i = 0; i < size; i++)
                if (wg_terminal_is_free(router, terminals[first + i]))
                    terminals[first + left++] = terminals[first + i];
            wg_quest quest = {terminals + first, left, WG_NONE, false, WIDE_EFFORT + 64 * size};
            uint32_t ends[2];
            joined |= left && wg_find_way(router, &quest, ends) && lay(router, ends, "passage");
        }
    }
    return !wg_failed(context);
}

static bool add_loops(network *job)
{
    wg_router *router = &job->router;
    const wg_build *build = router->build;
    uint64_t seed = wg_seed_name(build->seed, "loops");
    for (size_t i = 0; i < job->pairs.count; i++) {
        pair ends = job->pairs.items[job->order[i]];
        uint32_t a = piece_of(router, ends.a), b = piece_of(router, ends.b);
        uint64_t both = build->placed.items[a].identity + build->placed.items[b].identity;
        if (wg_unit_from_bits(wg_seed_item(seed, both)) * 100 < build->growth.loops &&
            takes_part(job, ends.a, true) && takes_part(job, ends.b, false) &&
            is_short_cut(router, ends.a, ends.b) && !try_pair(router, ends, LOOP_EFFORT, true))
            return false;
    }
    return true;
}

/* A structure that no passage has reached opens its saved socket, for the joining to find. */
static void open_fronts(wg_build *build, uint32_t *sets, uint32_t home)
{
    for (uint32_t i = 0; i < build->structures.count; i++) {
        const wg_structure *structure = &build->structures.items[i];
        if (structure->front != WG_NONE && (!sets || wg_sets_find(sets, i) != home)) {
            const wg_socket *socket = &build->ports.items[structure->front].socket;
            wg_open_port(build, structure->front, socket->at, socket->width, true);
        }
    }
}

static bool open_network(wg_build *build, size_t set_count, network *job)
{
    wg_context *context = build->context;
    size_t cells = wg_cell(build, 0, build->height);
    *job = (network){
        {.build = build, .noise_seed = (uint32_t)wg_seed_name(build->seed, "passages")}, set_count};
    job->router.owner = memset(build->claim, 0, cells * sizeof *build->claim);
    job->router.best = WG_NEW(context, uint32_t, cells);
    job->router.sets = wg_sets_new(context, set_count);
    job->router.roughness =
        WG_NEW(context, uint8_t, build->kit->passage.style == WG_WORN ? cells : 0);
    return job->router.roughness && job->router.best && job->router.sets;
}

static void close_network(network *job)
{
    wg_release(job->router.build->context, job->router.best);
    wg_release(job->router.build->context, job->router.roughness);
}

bool wg_lay_passages(wg_build *build, const wg_landing *landings, size_t count)
{
    if (build->kit->passage.style == WG_NO_PASSAGES) {
        open_fronts(build, NULL, 0);
        return true;
    }
    network job;
    if (!open_network(build, build->structures.count + count + 1, &job) ||
        !gather_ports(&job, false))
        return false;
    for (size_t i = 0; i < count; i++)
        if (!add_landing(&job, &landings[i], build->structures.count + i))
            return false;
    if (!join_pairs(&job) || !join_the_rest(&job) || !pair_terminals(&job, true) ||
        !add_loops(&job))
        return false;
    if (build->fussy && find_stray(&job) != WG_NONE)
        return fail_at_stray(&job, find_stray(&job));
    open_fronts(build, job.router.sets, home_set(&job));
    close_network(&job);
    return true;
}

/* Gives the first terminal every step that lies wholly on a passage, but for the exits' own. */
static bool gather_passages(network *job)
{
    wg_router *router = &job->router;
    const wg_build *build = router->build;
    int width = build->kit->passage.width;
    for (int y = 1; y + width < build->height; y++)
        for (int x = 1; x + width < build->width; x++) {
            if (!(build->flags[wg_cell(build, x, y)] & WG_WAY))
                continue;
            wg_rect step = {x, y, width, width};
            bool paved = true;
            WG_EACH_TILE (step, column, row)
                paved &= (build->flags[wg_cell(build, column, row)] & (WG_WAY | WG_KEPT)) == WG_WAY;
            router->owner[wg_cell(build, x, y)] = paved;
        }
    return WG_PUSH(build->context, router->terminals,
                   (wg_terminal){.side = WG_NO_SIDE, .port = WG_NONE});
}

/* An exit that finds no way is left for the joining to carve one. */
bool wg_join_exits(wg_build *build)
{
    network job;
    if (build->landings.count < 2 || build->kit->passage.style == WG_NO_PASSAGES)
        return true;
    if (!open_network(build, 2, &job) || !gather_passages(&job) || !gather_ports(&job, true))
        return false;
    for (size_t i = 1; i < build->landings.count; i++) {
        const wg_landing *exit = &build->landings.items[i];
        uint32_t from = (uint32_t)job.router.terminals.count, ends[2];
        job.router.sets[1] = 1;
        if (job.router.owner[wg_cell(build, exit->step.x, exit->step.y)] == 1)
            continue;
        if (!add_landing(&job, exit, 1))
            return false;
        if (from == job.router.terminals.count)
            continue;
        wg_quest quest = {&from, 1, WG_NONE, false, WIDE_EFFORT};
        if (wg_find_way(&job.router, &quest, ends) && lay(&job.router, ends, "passage"))
            job.router.terminals.items[from].set = 0;
    }
    close_network(&job);
    return !wg_failed(build->context);
}
