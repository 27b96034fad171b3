/* Says what fills each slot, and how many. It runs last, on random numbers of its own, so that no
 * binding can change the layout. */
#include "level/tiles/build.h"
#include "level/tiles/site_table.h"
#include "world/level.h"

/* At the far end the hardest rows gain this share of their weight, and the easiest lose it. At the
 * start it is the other way about. */
#define LEANING 0.9
#define COUNT_LUCK 0.35 /* the share of a count's range that chance decides, and not progress */

enum { BY_ANY_SITE, BY_SITE, BY_OPTION }; /* each outranks the one before */
enum { STOCK = 8 };                       /* of each slot, for islands */

typedef struct binding {
    wg_site_row row;
    int rank;
} binding;

typedef struct binder {
    wg_build *build;
    wg_site_table table;
    WG_ARRAY(binding) bindings;
    /* The rows that may fill the slot that was last asked for. */
    const char *slot;
    WG_ARRAY(const binding *) choices;
    wg_range onsets; /* the least and greatest difficulty at which one of them begins */
} binder;

static bool has_site(const binder *job, const char *site)
{
    for (size_t row = 0; row < job->table.count; row++)
        if (wg_same_word(job->table.rows[row].site, site))
            return true;
    return false;
}

/* One of the sites that the kit suggests; empty if there is none. A table of the user's own is
 * meant to be used, so any of its sites will do when it has none of those. */
static const char *draw_site(const binder *job)
{
    const char *liked = job->build->kit->sites, *drawn = "";
    uint64_t seed = wg_seed_name(job->build->seed, "site"), best = 0;
    for (const wg_site_row *row = job->table.rows; row < job->table.rows + job->table.count;
         row++) {
        bool suits = liked && wg_list_has(liked, row->site);
        uint64_t score = wg_seed_name(seed, row->site) >> 1 | (uint64_t)suits << 63;
        if ((suits || job->build->params->sites.bytes) && !wg_serves_any_site(row) && score > best)
            best = score, drawn = row->site;
    }
    return drawn;
}

/* The user's, the node's own, the one that the table of levels gives, or else a drawn one. */
static const char *choose_site(const binder *job)
{
    const wg_brief *brief = job->build->params->brief;
    const char *site = job->build->params->site;
    if (!site && brief && has_site(job, brief->own_site))
        return brief->own_site;
    if (!site && brief && brief->site[0] && (brief->site_is_demanded || has_site(job, brief->site)))
        site = brief->site;
    if (!site || has_site(job, site))
        return site ? site : draw_site(job);
    wg_set_error(job->build->context, WG_BAD_INPUT,
                 "table %s has no site '%.60s'; --list names them", job->table.name, site);
    return NULL;
}

static bool bind_site(binder *job, const char *site)
{
    for (const wg_site_row *row = job->table.rows; row < job->table.rows + job->table.count;
         row++) {
        bool own = wg_same_word(row->site, site);
        if ((own || wg_serves_any_site(row)) && row->weight > 0 &&
            !WG_PUSH(job->build->context, job->bindings,
                     (binding){*row, own ? BY_SITE : BY_ANY_SITE}))
            return false;
    }
    return true;
}

static bool bind_option(binder *job, const char *text)
{
    const wg_build *build = job->build;
    for (char *item = wg_copy_text(build->context, text), *end; item; item = end) {
        if ((end = strchr(item, ',')))
            *end++ = 0;
        char *equals = strchr(item, '=');
        if (!equals || equals == item || !equals[1])
            return wg_fail_usage(build->context, "--bind takes SLOT=WHAT,..., not '%.60s'", item);
        *equals = 0;
        binding bound = {wg_plain_site_row("", wg_trim(item), wg_trim(equals + 1)), BY_OPTION};
        if (!build->params->brief && strcmp(bound.row.slot, "start") != 0 &&
            !wg_kit_has_slot(build->kit, bound.row.slot))
            return wg_fail(build->context,
                           "kit %s has no slot '%.60s' to bind; --list names its slots",
                           build->kit->name, bound.row.slot);
        if (!WG_PUSH(build->context, job->bindings, bound))
            return false;
    }
    return !wg_failed(build->context);
}

/* Lower is better: rows for the level's difficulty by rank, and then the others by how near. */
static int64_t misfit(const binding *bound, int64_t difficulty)
{
    wg_range range = bound->row.difficulty;
    int64_t outside = WG_MAX(WG_MAX(range.low - difficulty, difficulty - range.high), 0);
    return outside * (BY_OPTION + 1) + BY_OPTION - bound->rank;
}

static void find_choices(binder *job, const char *slot)
{
    int64_t least = INT64_MAX, difficulty = wg_difficulty_of(job->build);
    job->slot = slot;
    job->choices.count = 0;
    for (size_t i = 0; i < job->bindings.count; i++) {
        const binding *bound = &job->bindings.items[i];
        if (misfit(bound, difficulty) > least || !wg_same_word(bound->row.slot, slot))
            continue;
        int onset = bound->row.difficulty.low;
        if (misfit(bound, difficulty) < least) {
            least = misfit(bound, difficulty);
            job->choices.count = 0;
            job->onsets = (wg_range){onset, onset};
        }
        job->choices.items[job->choices.count++] = bound;
        job->onsets = (wg_range){WG_MIN(job->onsets.low, onset), WG_MAX(job->onsets.high, onset)};
    }
}

static double weight_at(const binder *job, const wg_site_row *row, double progress)
{
    if (job->onsets.low == job->onsets.high)
        return row->weight;
    double hardness =
        (double)(row->difficulty.low - job->onsets.low) / (job->onsets.high - job->onsets.low);
    return row->weight * (1 + LEANING * (2 * hardness - 1) * (2 * progress - 1));
}

/* A mark that says what it is yields only to --bind. One that nothing fills holds its slot's name.
 */
static void fill(binder *job, wg_mark *mark, uint64_t seed)
{
    wg_random random = wg_random_from(seed);
    double progress = mark->progress / 100.0, total = 0;
    const wg_site_row *drawn = NULL;
    if (!job->slot || strcmp(job->slot, mark->slot) != 0)
        find_choices(job, mark->slot);
    for (size_t i = 0; i < job->choices.count; i++) {
        const binding *bound = job->choices.items[i];
        double weight = weight_at(job, &bound->row, progress);
        total += weight;
        if (wg_random_unit(&random) * total < weight && (!mark->what || bound->rank == BY_OPTION))
            drawn = &bound->row;
    }
    if (!drawn) {
        mark->what = mark->what ? mark->what : mark->slot;
        return;
    }
    double share = COUNT_LUCK * wg_random_unit(&random) + (1 - COUNT_LUCK) * progress;
    int more = drawn->count.high - drawn->count.low;
    mark->what = drawn->what;
    mark->count = drawn->count.low + WG_MIN((int)(share * (more + 1)), more);
}

/* Islands rise later, in wgen-coast, which has no table of sites. They are the far end. */
static bool record_stock(binder *job, uint64_t seed)
{
    const wg_build *build = job->build;
    wg_table *stock = wg_table_new(build->context, build->world, "stock", WG_STOCK_SCHEMA, 0);
    int rows = wg_kit_has_slot(build->kit, WG_SLOT_MONSTER) ? 2 * STOCK : STOCK;
    for (int i = 0; stock && i < rows; i++) {
        wg_mark mark = {
            .slot = i < STOCK ? WG_SLOT_TREASURE : WG_SLOT_MONSTER, .count = 1, .progress = 100};
        fill(job, &mark, wg_seed_item(seed, (uint64_t)i));
        wg_table_append(build->context, stock, 3, mark.slot, mark.what, mark.count);
    }
    return !wg_failed(build->context);
}

/* Whether the site has anything for the level's slots: a town is no bandit camp. */
static bool site_shows(const binder *job)
{
    for (size_t i = 0; i < job->bindings.count; i++) {
        const binding *bound = &job->bindings.items[i];
        for (size_t mark = 0; bound->rank == BY_SITE && mark < job->build->marks.count; mark++)
            if (wg_same_word(bound->row.slot, job->build->marks.items[mark].slot))
                return true;
    }
    return false;
}

bool wg_bind_marks(wg_build *build)
{
    const wg_tiles_params *params = build->params;
    binder job = {build};
    const char *site =
        wg_site_table_read(build->context, &params->sites, &job.table) ? choose_site(&job) : NULL;
    if (!site || !bind_site(&job, site) || (params->bind && !bind_option(&job, params->bind)) ||
        !WG_RESERVE(build->context, job.choices, job.bindings.count + 1))
        return false;
    uint64_t seed = wg_seed_name(build->seed, "binding");
    for (wg_mark *mark = build->marks.items; mark < build->marks.items + build->marks.count; mark++)
        if (!wg_is_key_mark(mark))
            fill(&job, mark, wg_seed_item(seed, wg_cell(build, mark->at.x, mark->at.y)));
    if (build->sea_side != WG_NO_SIDE && !record_stock(&job, wg_seed_name(seed, "stock")))
        return false;
    return !(params->site || site_shows(&job)) ||
           wg_set(build->context, build->world, "site", site);
}
