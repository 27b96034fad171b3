/* The order of a reroll's passes, and its attempts, which grow more careful until one holds. */
#include "level/reroll/reroll.h"
#include "world/town.h"

#define REWRITTEN                                                                                  \
    "layer:tile layer:zone layer:building table:legend table:piece table:outline table:joint "     \
    "table:group table:box table:mark table:building table:roof"

enum { FUSSY_ATTEMPTS = 6, ATTEMPTS_A_LICENCE = 12, LEAST_ATTEMPTS = 2 };
enum { ATTEMPT_BUDGET = 1 << 22 /* tiles, for each licence */ };

static bool open_attempt(wg_reroll *job)
{
    wg_build *build = job->build;
    const wg_original *was = job->was;
    size_t cells = wg_cell_count(build->world);
    build->zone = WG_NEW(job->context, uint32_t, cells);
    job->is_open = WG_NEW(job->context, uint8_t, cells);
    job->former = WG_NEW(job->context, wg_former, was->piece_count);
    if (!wg_allocate_build(build) || !WG_RESERVE(job->context, build->placed, was->piece_count + 1))
        return false;
    memcpy(build->tile, was->tile, cells);
    memcpy(job->former, was->former, was->piece_count * sizeof *was->former);
    memcpy(build->placed.items, was->placed, was->piece_count * sizeof *was->placed);
    build->placed.count = was->piece_count;
    while (build->structures.count < was->structure_ids.count)
        if (!WG_PUSH(job->context, build->structures, (wg_structure){.front = WG_NONE}))
            return false;
    return true;
}

static bool recast_pieces(wg_reroll *job)
{
    bool in_town = job->build->kit->town && wg_is_town(job->build->world);
    for (uint32_t i = 0; i < job->was->piece_count; i++)
        if (job->former[i].fate == WG_RECAST &&
            !(wg_progress(job->context, NULL, 0, 0) &&
              (in_town ? wg_rebuild_house : wg_recast_piece)(job, i)))
            return false;
    return true;
}

static bool renew_ground(wg_reroll *job)
{
    return wg_clear_ground(job) &&
           (job->was->street ? wg_cover_ground(job->build) : wg_regrow(job)) && wg_mend_ground(job);
}

static bool attempt(wg_reroll *job)
{
    return open_attempt(job) && wg_decide_fates(job) && recast_pieces(job) &&
           (!job->clears_ground || renew_ground(job)) && wg_dress_anew(job) &&
           wg_refill_marks(job) && wg_prove_reroll(job);
}

static bool changes_tiles(const wg_reroll *job)
{
    return memcmp(job->build->tile, job->was->tile, wg_cell_count(job->build->world)) != 0;
}

typedef enum outcome { MERGED, UNLUCKY, FAILED } outcome;

static size_t attempts_a_licence(const wg_build *blank)
{
    return WG_CLAMP(ATTEMPT_BUDGET / wg_cell_count(blank->world), LEAST_ATTEMPTS,
                    ATTEMPTS_A_LICENCE);
}

/* Attempts are numbered through all the licences. An unlucky one leaves its error. */
static outcome try_once(const wg_build *blank, const wg_original *was, size_t number,
                        bool must_renew)
{
    wg_context *context = blank->context;
    size_t each = attempts_a_licence(blank);
    wg_scope scope = wg_scope_open(context);
    wg_build build = *blank;
    wg_reroll job = {context, &build, was, (wg_licence)(number / each)};
    job.clears_ground = job.licence < WG_ALL_IN_PLACE;
    build.seed = wg_seed_item(blank->seed, number);
    build.growth_seed = wg_seed_name(build.seed, "growth");
    build.fussy = number % each < FUSSY_ATTEMPTS * each / ATTEMPTS_A_LICENCE;
    bool done = attempt(&job) && (!must_renew || wg_renews_target(&job) ||
                                  wg_fail_unlucky(&build, "the piece is as it was"));
    if (done && !changes_tiles(&job))
        wg_warn(context, "no tile changed: a piece stays if the rectangle cuts it, or if no "
                         "other fits its place");
    done = done && wg_merge_reroll(&job);
    wg_scope_close(context, scope);
    return done ? MERGED : build.unlucky ? UNLUCKY : FAILED;
}

/* From the first attempt of one licence to the last of another. */
static outcome try_licences(const wg_build *blank, const wg_original *was, wg_licence first,
                            wg_licence last, bool must_renew)
{
    size_t each = attempts_a_licence(blank);
    outcome result = UNLUCKY;
    for (size_t number = each * first; result == UNLUCKY && number < each * (last + 1); number++) {
        wg_clear_error(blank->context);
        result = try_once(blank, was, number, must_renew);
    }
    return result;
}

/* If no other piece fits on the target's own ground, one may with the ground round it. */
static outcome try_to_renew(const wg_build *blank, const wg_original *was)
{
    wg_original wide;
    outcome result = try_once(blank, was, attempts_a_licence(blank) * WG_ALL_IN_PLACE, true);
    int widenings = wg_is_polygon(was->placed[was->target - 1].piece) ? 2 : 1;
    for (int i = 0; i < widenings && result == UNLUCKY; i++) {
        wg_clear_error(blank->context);
        memcpy(blank->tile, was->tile, wg_cell_count(blank->world));
        if (!wg_widen_aim(blank, was, i > 0, &wide) || !wg_read_level_back(blank, &wide))
            return FAILED;
        result = try_licences(blank, &wide, WG_ALL_ANEW, WG_ZONES_IN_PLACE, true);
    }
    return result;
}

static bool try_until_sound(const wg_build *blank, const wg_original *was)
{
    outcome result = was->target ? try_to_renew(blank, was) : UNLUCKY;
    if (result == UNLUCKY)
        result =
            try_licences(blank, was, was->is_rect && !was->room ? WG_ALL_ANEW : WG_ALL_IN_PLACE,
                         WG_MARKS_ALONE, false);
    return result == MERGED;
}

static bool find_kit(wg_context *context, const wg_world *world, wg_tiles_params *params)
{
    const char *name = wg_get(world, "kit");
    if (!name || !wg_table_find(world, "piece"))
        return wg_fail(context, "only a level that wgen-tiles made can be rolled again");
    if (!params->kit.bytes && !(params->kit = wg_shared("kits", name)).bytes)
        return wg_fail_usage(context, "the level's kit, %.60s, is not built in; give it with --kit",
                             name);
    if (!params->opened && !(params->opened = wg_tiles_open_kit(context, params)))
        return false;
    return (!strcmp(params->opened->name, name) &&
            (params->opened->town != NULL) == wg_is_town(world)) ||
           wg_fail_usage(context,
                         "the level was not made from this kit %s, but from %s%.60s; give that "
                         "with --kit",
                         params->opened->name,
                         strcmp(params->opened->name, name) ? "" : "another called ", name);
}

bool wg_tiles_reroll(wg_context *context, wg_world *world, const wg_tiles_params *given)
{
    wg_tiles_params params = *given;
    wg_original was = {0};
    if (!find_kit(context, world, &params) || !wg_own_parts(context, world, REWRITTEN))
        return false;
    wg_kit kit = *params.opened;
    wg_build blank = {.context = context,
                      .world = world,
                      .kit = &kit,
                      .params = &params,
                      .growth = wg_choose_growth(&kit, &params),
                      .seed = wg_world_seed(world, "reroll")};
    return wg_adopt_level(&blank, &params) && wg_aim_reroll(&blank, params.reroll, &was) &&
           (!was.area.width || (wg_read_level_back(&blank, &was) && try_until_sound(&blank, &was)));
}
