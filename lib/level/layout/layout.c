/* Every drawing is sound, so the search is only for the most compact of a few. */
#include "level/layout/layout.h"

#define USUAL_ASPECT 1.4   /* width over height */
#define FAIR_CORRIDOR 0.19 /* of the floor; above it, other pieces and embeddings are tried */
#define MOST_CORRIDOR 0.25 /* above it, the search goes on for longer */
enum { PERSISTENCE = 4 /* times the rounds */ };
enum { DRAWINGS = 8, MOST_ROUNDS = 24, ROOMS_IN_ALL_ROUNDS = 800 };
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

static double corridor_share(const wg_layout *layout)
{
    double corridor = corridor_tiles(&layout->prints), all = corridor;
    for (uint32_t i = 0; i < layout->parts.count; i++)
        all += layout->parts.part[i].form.floor_tiles;
    return corridor / fmax(all, 1);
}

/* A tile of corridor counts as this many tiles of the map, which is first grown to its aspect. */
static double bulk(const wg_imprints *prints, double aspect, const wg_size *room)
{
    const double per_corridor_tile = 12, per_bend = 60, per_tile_too_many = 1e4;
    double corridor = corridor_tiles(prints), across = prints->size[0], down = prints->size[1];
    double framed = fmax(across, down * aspect) * fmax(down, across / aspect);
    double excess = room ? fmax(across - room->width, 0) + fmax(down - room->height, 0) : 0;
    return (across * down + framed) / 2 + corridor * per_corridor_tile + prints->count * per_bend +
           excess * per_tile_too_many;
}

static bool draw_best(wg_layout *layout, uint64_t seed, const wg_size *room, double *effort)
{
    wg_lattice_rules rules;
    double aspect = room ? (double)room->width / room->height : USUAL_ASPECT, least = INFINITY;
    if (!wg_lattice_rules_open(&layout->parts, &rules))
        return false;
    for (int i = 0; i < DRAWINGS && (*effort > 0); i++) {
        wg_scope scope = wg_scope_open(layout->parts.context);
        wg_part_lattice lattice;
        wg_imprints prints;
        if (!wg_part_lattice_open(&lattice, &layout->parts, &rules))
            return false;
        lattice.random = wg_random_from(wg_seed_item(seed, (uint64_t)i)), lattice.aspect = aspect;
        if (!wg_arrange(&lattice) || !wg_imprints_open(&lattice, &layout->kit, &prints) ||
            !wg_squeeze(&layout->parts, &prints, i % 2))
            return false;
        *effort -= (double)layout->parts.link_count * (double)lattice.cells.count;
        double own = bulk(&prints, aspect, room);
        if (own < least)
            least = own, layout->prints = prints;
        else
            wg_scope_close(layout->parts.context, scope);
    }
    return true;
}

static bool lay_out(wg_context *context, const wg_plan *plan, wg_casting casting, uint64_t seed,
                    const wg_size *room, double *effort, wg_layout *layout)
{
    wg_plan_parts *parts = &layout->parts;
    wg_random random = wg_random_from(seed);
    casting.kit = &layout->kit;
    return wg_plan_parts_open(context, plan, casting.has_landing, &random, parts) &&
           wg_find_faces(parts) && wg_hang_outwards(parts) && wg_cast_parts(parts, &casting) &&
           wg_find_faces(parts) && wg_find_entrances(parts) &&
           draw_best(layout, seed, room, effort);
}

bool wg_layout_admits(wg_context *context, const wg_plan *plan)
{
    return (plan->room_count <= WG_MOST_LAID_ROOMS && plan->door_count <= WG_MOST_LAID_DOORS) ||
           wg_fail_limit(context,
                         "a level may have at most %d rooms and %d doors; make the plan smaller",
                         WG_MOST_LAID_ROOMS, WG_MOST_LAID_DOORS);
}

bool wg_layout_find(wg_context *context, const wg_plan *plan, const wg_kit *kit, wg_casting casting,
                    const wg_size *room, wg_layout *layout)
{
    int rounds = WG_CLAMP(ROOMS_IN_ALL_ROUNDS / (int)plan->room_count, 1, MOST_ROUNDS);
    uint64_t seed = wg_seed_name(casting.seed, "drawing");
    double least = INFINITY,
           effort = EFFORT; /* the least share of corridor in a layout that fits */
    for (int round = 0, last = false; !last; round++) {
        wg_scope scope = wg_scope_open(context);
        wg_layout best = *layout;
        layout->kit = *kit;
        casting.small = least == INFINITY && round >= MOST_ROUNDS / 4;
        if (!lay_out(context, plan, casting, wg_seed_item(seed, (uint64_t)round), room, &effort,
                     layout))
            return false;
        const int *size = layout->prints.size;
        bool fits = !room || (size[0] <= room->width && size[1] <= room->height);
        bool better = fits && corridor_share(layout) < least;
        least = better ? corridor_share(layout) : least;
        last = least <= FAIR_CORRIDOR || effort <= 0 ||
               round + 1 >= (least == INFINITY       ? MOST_ROUNDS
                             : least > MOST_CORRIDOR ? PERSISTENCE * rounds
                                                     : rounds);
        /* If none fits, the last stays, for the message to give its size. */
        if (!better && (least < INFINITY || !last)) {
            *layout = best;
            wg_scope_close(context, scope);
        }
    }
    return true;
}
