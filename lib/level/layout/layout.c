/* Every drawing is sound, so the search is only for the most compact of a few. */
#include "level/layout/layout.h"

#define USUAL_ASPECT 1.4 /* width over height */
/* Shares of the floor. What is fair rises with each round, so that a good layout ends the search.
 */
#define FAIR_STEP 0.013
#define FAIR_CORRIDOR 0.16
#define MOST_CORRIDOR 0.22 /* above it, the search goes on for longer */
enum { PERSISTENCE = 4 /* times the rounds */, USUAL_ROOMS = 20 };
enum { LEAST_ROUNDS = 4, MOST_ROUNDS = 96, ROOMS_IN_ALL_ROUNDS = 3200 };
/* A drawing costs its links times its lattice's cells. No more are begun once this is spent. */
#define EFFORT 4e7

static double corridor_tiles(const wg_imprints *prints)
{
    double tiles = 0;
    for (uint32_t i = 0; i < prints->leg_count; i++) {
        wg_rect floor = wg_leg_floor(prints, &prints->legs[i]);
        tiles += floor.width * floor.height;
    }
    return tiles;
}

static double corridor_share(const wg_plan_parts *parts, const wg_imprints *prints)
{
    double corridor = corridor_tiles(prints), all = corridor;
    for (uint32_t i = 0; i < parts->count; i++)
        all += parts->part[i].form.floor_tiles;
    return corridor / fmax(all, 1);
}

/* A tile of corridor counts as this many tiles of the map, which is first grown to its aspect. */
static double bulk(const wg_imprints *prints, double aspect, const wg_size *room)
{
    const double per_corridor_tile = 20, per_bend = 60, per_tile_too_many = 1e4, per_miss = 1e12;
    double corridor = corridor_tiles(prints), across = prints->size[0], down = prints->size[1];
    double framed = fmax(across, down * aspect) * fmax(down, across / aspect);
    double excess = room ? fmax(across - room->width, 0) + fmax(down - room->height, 0) : 0;
    return (across * down + framed) / 2 + corridor * per_corridor_tile + prints->count * per_bend +
           (excess > 0) * per_miss + excess * per_tile_too_many;
}

typedef struct layout_search {
    wg_context *context;
    const wg_plan *plan;
    const wg_casting *casting;
    wg_caster *caster;
    const wg_size *room;
    wg_layout *best;
    double bulk;   /* of the best */
    double effort; /* that is left */
} layout_search;

/* Draws the parts twice, and squeezes one drawing first across and the other first down. */
static bool draw_parts(layout_search *job, const wg_plan_parts *parts, uint64_t seed)
{
    const wg_size *room = job->room;
    double aspect = room ? (double)room->width / room->height : USUAL_ASPECT;
    wg_lattice_rules rules;
    if (!wg_lattice_rules_open(parts, &rules))
        return false;
    for (int axis = 0; axis < 2 && job->effort > 0; axis++) {
        wg_scope scope = wg_scope_open(job->context);
        wg_part_lattice lattice;
        wg_imprints prints;
        if (!wg_part_lattice_open(&lattice, parts, &rules))
            return false;
        lattice.random = wg_random_from(wg_seed_item(seed, (uint64_t)axis));
        lattice.aspect = aspect;
        if (!wg_arrange(&lattice) || !wg_imprints_open(&lattice, &job->best->kit, &prints) ||
            !wg_squeeze(parts, &prints, axis))
            return false;
        job->effort -= (double)parts->link_count * (double)lattice.cells.count;
        double own = bulk(&prints, aspect, room);
        if (own < job->bulk)
            job->bulk = own, job->best->parts = *parts, job->best->prints = prints;
        else
            wg_scope_close(job->context, scope);
    }
    return true;
}

/* Each round has its own embedding. */
static bool try_round(layout_search *job, uint64_t seed, wg_cast_manner manner)
{
    wg_plan_parts parts;
    wg_random random = wg_random_from(seed);
    return wg_plan_parts_open(job->context, job->plan, job->casting->has_landing, &random,
                              &parts) &&
           wg_find_faces(&parts) && wg_hang_outwards(&parts) &&
           wg_cast_parts(job->caster, &parts, manner) && wg_find_faces(&parts) &&
           wg_find_entrances(&parts) && draw_parts(job, &parts, seed);
}

bool wg_layout_admits(wg_context *context, const wg_plan *plan)
{
    return (plan->room_count <= WG_MOST_LAID_ROOMS && plan->door_count <= WG_MOST_LAID_DOORS) ||
           wg_fail_limit(context,
                         "a level may have at most %d rooms and %d doors; make the plan smaller",
                         WG_MOST_LAID_ROOMS, WG_MOST_LAID_DOORS);
}

static bool search(layout_search *job, wg_cast_manner manner)
{
    int rooms = (int)job->plan->room_count;
    int rounds = WG_CLAMP(ROOMS_IN_ALL_ROUNDS / rooms, LEAST_ROUNDS, MOST_ROUNDS);
    double step =
        fmin(FAIR_STEP * WG_MAX(rooms, USUAL_ROOMS) / USUAL_ROOMS, FAIR_CORRIDOR / LEAST_ROUNDS);
    uint64_t seed = wg_seed_name(job->casting->seed, "drawing");
    job->bulk = INFINITY, job->effort = EFFORT;
    for (int round = 1; try_round(job, wg_seed_item(seed, (uint64_t)round), manner); round++) {
        const int *size = job->best->prints.size;
        double share = corridor_share(&job->best->parts, &job->best->prints);
        bool fits = !job->room || (size[0] <= job->room->width && size[1] <= job->room->height);
        if (!fits && round >= MOST_ROUNDS / 8)
            manner = round < MOST_ROUNDS / 4 ? WG_AS_DRAWN : WG_SMALL;
        if ((fits && round > 1 && share <= fmin(round * step, FAIR_CORRIDOR)) || job->effort <= 0 ||
            round >= (!fits                   ? MOST_ROUNDS
                      : share > MOST_CORRIDOR ? PERSISTENCE * rounds
                                              : rounds))
            return true;
    }
    return false;
}

bool wg_layout_find(wg_context *context, const wg_plan *plan, const wg_kit *kit, wg_casting casting,
                    const wg_size *room, wg_layout *layout)
{
    layout->kit = *kit;
    casting.kit = &layout->kit;
    layout_search job = {context, plan, &casting, wg_caster_new(context, &casting), room, layout};
    if (job.caster && search(&job, WG_INTO_BERTHS) &&
        wg_give_leeway(&layout->parts, &layout->prints) &&
        wg_fill_berths(job.caster, &layout->parts, &layout->prints))
        return true;
    return !wg_failed(context) && search(&job, WG_AS_DRAWN);
}
