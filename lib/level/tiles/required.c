/* Places the pieces that a kit requires, the largest first, while there is most room.
 *
 * A piece that a few draws cannot place is tried at every spare socket and on every tile. All the
 * pieces share one search, which goes on from where the last stopped and starts again only when
 * it has run out. So many pieces cost about one pass over the level, not one each. */
#include "base/sort.h"
#include "level/tiles/build.h"

enum { POSES_AT_PORT = 8, MOST_MISSES = 60 };

typedef struct search {
    wg_build *build;
    wg_spot tile;
    uint32_t port;
    bool *spent;            /* by piece of the kit: it has no room anywhere */
    int64_t wanted, placed; /* pieces */
} search;

static bool try_ports(search *job, const wg_piece *piece)
{
    wg_build *build = job->build;
    for (; !wg_group_of(build, piece)->root && job->port < build->ports.count; job->port++) {
        const wg_port *port = &build->ports.items[job->port];
        const wg_structure *host =
            &build->structures.items[build->placed.items[port->piece].structure - 1];
        if (port->joined || host->front == job->port ||
            host->pieces >= (uint32_t)build->growth.structure_pieces)
            continue;
        for (int i = 0; i < POSES_AT_PORT; i++)
            if (wg_attach(build, job->port, piece, 0, true))
                return true;
    }
    return false;
}

static bool search_on(search *job, const wg_piece *piece)
{
    return try_ports(job, piece) ||
           wg_search_sites(job->build, piece, wg_whole_level(job->build), NULL, &job->tile);
}

static bool search_again(search *job, const wg_piece *piece)
{
    job->port = 0;
    if (try_ports(job, piece))
        return true;
    job->tile = (wg_spot){0};
    return search_on(job, piece);
}

static bool place(search *job, const wg_piece *piece)
{
    wg_build *build = job->build;
    bool *spent = &job->spent[piece - build->kit->pieces.items];
    bool resumed = job->port || job->tile.x || job->tile.y;
    *spent = *spent || !((!build->packing && wg_try_sites(build, piece)) || search_on(job, piece) ||
                         (resumed && search_again(job, piece)));
    job->placed += !*spent;
    return !*spent;
}

static bool refuse(const search *job, size_t line, const char *kind, const char *name, int placed,
                   int wanted)
{
    enum { LUCK = 2 }; /* pieces that another draw may always make up */
    wg_build *build = job->build;
    build->shortfall =
        (int)(100 * WG_MAX(job->wanted - job->placed - LUCK, 0) / WG_MAX(job->wanted, 1));
    return wg_fail_unlucky(build,
                           "%s:%zu: required %s %s has room for only %d of its min %d in %dx%d at "
                           "spacing %d; raise --size or lower --spacing",
                           build->kit->source.name, line, kind, name, placed, wanted, build->width,
                           build->height, build->growth.spacing);
}

static bool place_piece(search *job, const wg_piece *piece)
{
    for (int placed = 0; placed < piece->min; placed++) {
        wg_draw_from(job->build, job->build->growth_seed ^ piece->identity, (uint64_t)placed);
        if (!place(job, piece))
            return refuse(job, piece->line, "piece", piece->name, placed, piece->min);
    }
    return true;
}

static bool place_group(search *job, int index)
{
    wg_build *build = job->build;
    const wg_group *group = &build->kit->groups.items[index];
    job->wanted += WG_MAX(group->min - build->group_count[index], 0);
    for (int misses = 0; build->group_count[index] < group->min;) {
        uint64_t seed = wg_seed_name(build->growth_seed, group->name);
        wg_draw_from(build, wg_seed_item(seed, (uint64_t)build->group_count[index]),
                     (uint64_t)misses);
        const wg_piece *piece = wg_draw_member(build, index, 0, NULL);
        if (!piece || misses == MOST_MISSES)
            return refuse(job, group->line, "group", group->name, build->group_count[index],
                          group->min);
        misses = place(job, piece) ? 0 : misses + 1;
    }
    return true;
}

bool wg_place_required(wg_build *build)
{
    const wg_kit *kit = build->kit;
    uint64_t *keys = WG_NEW(build->context, uint64_t, kit->pieces.count);
    uint32_t *order = WG_NEW(build->context, uint32_t, kit->pieces.count);
    search job = {build, .spent = WG_NEW(build->context, bool, kit->pieces.count)};
    if (!keys || !order || !job.spent)
        return false;
    size_t count = 0;
    for (uint32_t i = 0; i < kit->pieces.count; i++)
        if (kit->pieces.items[i].min) {
            keys[count] = (uint64_t)(INT32_MAX - wg_footprint(&kit->pieces.items[i]));
            order[count++] = i;
            job.wanted += kit->pieces.items[i].min;
        }
    if (!wg_sort(build->context, keys, order, count))
        return false;
    for (size_t i = 0; i < count; i++)
        if (!place_piece(&job, &kit->pieces.items[order[i]]))
            return false;
    for (size_t i = 0; i < kit->groups.count; i++)
        if (!place_group(&job, (int)i))
            return false;
    return true;
}
