/* Makes all passable tiles one region. Ground that is cut off gets a gap in its fence, hedge or
 * wood; what one gap cannot reach is planted, or if it is large has a way carved to it. */
#include "level/join.h"
#include "level/streets/town.h"
#include "space/grid.h"
#include "world/coast.h"

enum { CRUMB = 4, WORTH_A_WAY = 160 }; /* tiles */
enum { RUN = 16 };                     /* tiles: loops of a fixed length are made into vectors */

typedef struct pocket {
    uint32_t tiles;
    bool has_room; /* of a building */
} pocket;

typedef struct settling {
    wg_town *town;
    uint8_t *mask;
    uint32_t *label, count;
    uint32_t *sets, home;
    pocket *pockets;
    WG_ARRAY(uint32_t) apart; /* the tiles that were not joined to the start */
} settling;

static bool label_passable(settling *job, bool shut)
{
    const wg_town *town = job->town;
    const wg_build *build = town->build;
    uint8_t open[256] = {0};
    for (int glyph = 0; glyph < WG_KIT_GLYPHS; glyph++)
        open[glyph] =
            shut ? build->kit->tiles[glyph].name && build->kit->tiles[glyph].tile_class == WG_FLOOR
                 : build->passable[glyph];
    if (!wg_grid_translate(town->context, build->tile, open, wg_cell_count(build->world),
                           job->mask))
        return false;
    for (int i = 0; shut && i < town->road_count; i++)
        WG_EACH_TILE (town->roads[i].gateway, x, y)
            job->mask[wg_cell(build, x, y)] = false;
    return wg_grid_components(town->context, (wg_mask){town->width, town->height, job->mask},
                              job->label, &job->count);
}

static inline bool any_apart(const uint32_t *labels, uint32_t home)
{
    uint32_t any = 0;
    for (size_t i = 0; i < RUN; i++)
        any |= (uint32_t)(labels[i] != 0) & (labels[i] != home);
    return any;
}

static bool list_apart(settling *job)
{
    const wg_build *build = job->town->build;
    job->home = job->label[wg_town_cell(job->town, build->landings.items[0].at)];
    job->sets = wg_sets_new(build->context, (size_t)job->count + 1);
    job->pockets = WG_NEW(build->context, pocket, (size_t)job->count + 1);
    if (!job->sets || !job->pockets)
        return false;
    const uint32_t *labels = job->label, home = job->home;
    for (uint32_t cell = 0, cells = (uint32_t)wg_cell_count(build->world); cell < cells; cell++) {
        while (cell % RUN == 0 && cell + RUN < cells && !any_apart(labels + cell, home))
            cell += RUN;
        uint32_t label = labels[cell];
        if ((label == 0) | (label == home)) /* one branch, which is easily foreseen */
            continue;
        job->pockets[label].tiles++;
        job->pockets[label].has_room |= build->zone[cell] || job->town->street[cell];
        if (!WG_PUSH(build->context, job->apart, cell))
            return false;
    }
    return true;
}

static bool is_joined(const settling *job, uint32_t cell)
{
    return wg_sets_find(job->sets, job->label[cell]) == wg_sets_find(job->sets, job->home);
}

static bool gives_way(const wg_town *town, wg_spot at)
{
    wg_use use = wg_use_at(town, at);
    if (use != WG_USE_FREE && use != WG_USE_FENCE && use != WG_USE_FIELD && use != WG_USE_YARD)
        return false;
    size_t cell = wg_town_cell(town, at);
    return wg_class_at(town->build, cell) == WG_BLOCKED &&
           !(town->build->flags[cell] & (WG_GATED | WG_WET));
}

static void open_gap(settling *job, uint32_t cell)
{
    wg_town *town = job->town;
    wg_spot at = {(int)(cell % (uint32_t)town->width), (int)(cell / (uint32_t)town->width)};
    for (int side = 0; side < 4; side++) {
        wg_spot gap = wg_spot_on(at, side, 1), beyond = wg_spot_on(at, side, 2);
        if (!gives_way(town, gap))
            continue;
        uint32_t other = job->label[wg_town_cell(town, beyond)];
        if (!other || (job->pockets[other].tiles <= CRUMB && other != job->home) ||
            !wg_sets_join(job->sets, job->label[cell], other))
            continue;
        size_t opened = wg_town_cell(town, gap);
        town->build->tile[opened] = town->build->kit->background;
        job->label[opened] = job->label[cell];
        (void)WG_PUSH(town->context, job->apart, (uint32_t)opened);
    }
}

/* A scrap among water is drowned, since no tree should stand in a river. */
static uint8_t filler_at(const wg_town *town, uint32_t cell)
{
    const wg_build *build = town->build;
    wg_spot at = {(int)(cell % (uint32_t)town->width), (int)(cell / (uint32_t)town->width)};
    int wet = 0;
    for (int side = 0; side < 4; side++) {
        wg_spot near = wg_spot_on(at, side, 1);
        wet += wg_on_level(build, near.x, near.y) &&
               wg_is_wet(wg_class_at(build, wg_town_cell(town, near)));
    }
    return wet > 2 && !(build->flags[cell] & WG_KEPT) && !build->passable[build->kit->river.shallow]
               ? build->kit->river.shallow
               : build->kit->filler;
}

static bool carve_ways(settling *job)
{
    wg_build *build = job->town->build;
    for (size_t cell = 0, cells = wg_cell_count(build->world); cell < cells; cell++)
        job->mask[cell] = build->zone[cell] || build->flags[cell] & WG_GATED;
    if (wg_join_run(build->context, build->world, job->mask))
        return wg_learn_tiles(build);
    build->unlucky = !wg_must_stop(build->context);
    return false;
}

static bool join_pockets(settling *job)
{
    wg_town *town = job->town;
    bool carves = false;
    for (size_t i = 0, count = job->apart.count; i < count; i++) {
        uint32_t cell = job->apart.items[i];
        if (job->pockets[job->label[cell]].tiles > CRUMB && !is_joined(job, cell))
            open_gap(job, cell);
    }
    for (uint32_t label = job->count; label > 0; label--) {
        pocket *root = &job->pockets[wg_sets_find(job->sets, label)];
        if (root != &job->pockets[label])
            *root = (pocket){root->tiles + job->pockets[label].tiles,
                             root->has_room || job->pockets[label].has_room};
    }
    for (size_t i = 0; i < job->apart.count; i++) {
        uint32_t cell = job->apart.items[i];
        const pocket *whole = &job->pockets[wg_sets_find(job->sets, job->label[cell])];
        if (is_joined(job, cell))
            continue;
        if (whole->has_room || whole->tiles > WORTH_A_WAY)
            carves = true;
        else
            town->build->tile[cell] = filler_at(town, cell);
    }
    return !wg_failed(town->context) && (!carves || carve_ways(job));
}

/* A pier, a causeway or a carve may by bad luck lead round the wall's end. */
static bool check_wall(settling *job)
{
    wg_town *town = job->town;
    if (!label_passable(job, true))
        return false;
    for (int pair = 0; pair < town->road_count * town->road_count; pair++) {
        const wg_road *in = &town->roads[pair / town->road_count],
                      *out = &town->roads[pair % town->road_count];
        uint32_t inside = job->label[wg_town_cell(town, wg_spot_on(in->gate, in->side + 2, 1))];
        uint32_t outside = job->label[wg_town_cell(town, wg_spot_on(out->gate, out->side, 1))];
        if (!inside || !outside || inside == outside)
            return wg_fail_unlucky(
                town->build,
                "the town's wall cannot be closed on %dx%d; raise --size, or give --walls no",
                town->width, town->height);
    }
    return true;
}

static bool has_tiles(const wg_town *town, uint32_t street)
{
    for (size_t cell = 0, cells = wg_cell_count(town->build->world); cell < cells; cell++)
        if (town->street[cell] == street)
            return true;
    return false;
}

static void mark_streets(const uint32_t *restrict street, size_t cells, uint8_t *restrict mask)
{
    size_t cell = 0;
    for (; cell + RUN <= cells; cell += RUN)
        for (size_t i = 0; i < RUN; i++)
            mask[cell + i] = street[cell + i] != 0;
    for (; cell < cells; cell++)
        mask[cell] = street[cell] != 0;
}

/* Cutting back one street may by bad luck have stranded another, or left it at the water. */
static bool check_streets(settling *job)
{
    wg_town *town = job->town;
    uint32_t count;
    for (uint32_t i = 0; i < 2 * town->streets.count; i++)
        if (wg_ends_at_water(town, i / 2 + 1, town->streets.items[i / 2].ends[i % 2]) &&
            has_tiles(town, i / 2 + 1))
            return wg_fail_unlucky(town->build, "a street ends in the water on %dx%d; raise --size",
                                   town->width, town->height);
    mark_streets(town->street, wg_cell_count(town->build->world), job->mask);
    return wg_grid_components(town->context, (wg_mask){town->width, town->height, job->mask}, NULL,
                              &count) &&
           (count == 1 ||
            wg_fail_unlucky(town->build,
                            "the town's streets cannot be joined on %dx%d; raise --size",
                            town->width, town->height));
}

bool wg_settle_town(wg_town *town)
{
    wg_build *build = town->build;
    settling job = {town, WG_NEW(town->context, uint8_t, wg_cell_count(build->world)),
                    build->claim};
    return job.mask && check_streets(&job) && label_passable(&job, false) && list_apart(&job) &&
           join_pockets(&job) && (!town->walled || check_wall(&job)) &&
           wg_set(town->context, build->world, WG_PROMISE_REACHABLE, "yes");
}
