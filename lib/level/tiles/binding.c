/* Says what fills each slot. It runs last, on random numbers of its own, so that no binding can
 * change the layout. */
#include "base/csv.h"
#include "level/tiles/build.h"

#include <string.h>

/* Each outranks the one before. */
enum { BY_ANY_SITE, BY_SITE, BY_OPTION };

typedef struct binding {
    const char *slot, *what;
    int rank;
} binding;

typedef struct binder {
    wg_build *build;
    wg_csv csv;
    int site_column;
    WG_ARRAY(binding) bindings;
} binder;

wg_source wg_sites_source(const wg_tiles_params *params)
{
    return params->sites.bytes ? params->sites : wg_shared("sites", "fantasy");
}

static const char *site_of(const binder *job, size_t row)
{
    return wg_csv_cell(&job->csv, row, job->site_column);
}

/* One of the sites that the kit suggests; empty if there is none. A table of the user's own is
 * meant to be used, so any of its sites will do when it has none of those. */
static const char *draw_site(const binder *job)
{
    const char *liked = job->build->kit->sites, *drawn = "";
    uint64_t seed = wg_seed_name(job->build->seed, "site"), best = 0;
    for (size_t row = 0; row < job->csv.rows; row++) {
        const char *site = site_of(job, row);
        uint64_t score = wg_seed_name(seed, site) >> 1;
        bool suits = liked && wg_list_has(liked, site);
        score |= (uint64_t)suits << 63;
        if ((suits || job->build->params->sites.bytes) && strcmp(site, "*") != 0 && score > best)
            best = score, drawn = site;
    }
    return drawn;
}

static bool bind_site(binder *job, const char *site, bool demanded)
{
    int slot = wg_csv_column(&job->csv, "slot"), what = wg_csv_column(&job->csv, "what");
    bool found = false;
    for (size_t row = 0; row < job->csv.rows; row++) {
        bool own = wg_same_word(site_of(job, row), site);
        binding bound = {wg_csv_cell(&job->csv, row, slot), wg_csv_cell(&job->csv, row, what),
                         own ? BY_SITE : BY_ANY_SITE};
        if (!bound.slot[0] || !bound.what[0])
            return wg_fail_at(job->build->context, &job->csv.source, job->csv.line[row],
                              "the row needs a site, a slot and what fills it");
        if ((own || !strcmp(site_of(job, row), "*")) &&
            !WG_PUSH(job->build->context, job->bindings, bound))
            return false;
        found |= own;
    }
    return found || !demanded ||
           wg_fail(job->build->context, "table %s has no site '%.60s'; --list names them",
                   job->csv.source.name, site);
}

static bool has_slot(const wg_kit *kit, const char *name)
{
    for (size_t i = 0; i < kit->pieces.count; i++)
        for (size_t slot = 0; slot < kit->pieces.items[i].slots.count; slot++)
            if (!strcmp(kit->pieces.items[i].slots.items[slot].name, name))
                return true;
    return !strcmp(name, "start");
}

static bool bind_option(binder *job, const char *text)
{
    wg_context *context = job->build->context;
    for (char *item = wg_copy_text(context, text), *end; item; item = end) {
        if ((end = strchr(item, ',')))
            *end++ = 0;
        char *equals = strchr(item, '=');
        if (!equals || equals == item || !equals[1])
            return wg_fail_usage(context, "--bind takes SLOT=WHAT,..., not '%.60s'", item);
        *equals = 0;
        binding bound = {wg_trim(item), wg_trim(equals + 1), BY_OPTION};
        if (!job->build->params->brief && !has_slot(job->build->kit, bound.slot))
            return wg_fail(context, "kit %s has no slot '%.60s' to bind; --list names its slots",
                           job->build->kit->name, bound.slot);
        if (!WG_PUSH(context, job->bindings, bound))
            return false;
    }
    return !wg_failed(context);
}

/* One of the highest bindings of the mark's slot; without any, the slot's own name. */
static const char *fill(const binder *job, const wg_mark *mark, wg_random *random)
{
    const char *what = mark->what ? mark->what : mark->slot;
    uint32_t equals = 0;
    int rank = mark->what ? BY_OPTION : BY_ANY_SITE;
    for (size_t i = 0; i < job->bindings.count; i++) {
        const binding *bound = &job->bindings.items[i];
        if (bound->rank < rank || !wg_same_word(bound->slot, mark->slot))
            continue;
        equals = bound->rank > rank ? 1 : equals + 1;
        rank = bound->rank;
        if (!wg_random_below(random, equals))
            what = bound->what;
    }
    return what;
}

/* Whether the site has anything for the level's slots: a town is no bandit camp. */
static bool site_shows(const binder *job)
{
    for (size_t i = 0; i < job->bindings.count; i++) {
        const binding *bound = &job->bindings.items[i];
        for (size_t mark = 0; bound->rank == BY_SITE && mark < job->build->marks.count; mark++)
            if (wg_same_word(bound->slot, job->build->marks.items[mark].slot))
                return true;
    }
    return false;
}

bool wg_bind_marks(wg_build *build)
{
    const wg_tiles_params *params = build->params;
    wg_source source = wg_sites_source(params);
    binder job = {build};
    if (!wg_csv_read(build->context, &source, "site slot what", &job.csv))
        return false;
    job.site_column = wg_csv_column(&job.csv, "site");
    const char *site = params->site;
    if (!site && params->brief && params->brief->site[0])
        site = params->brief->site;
    bool demanded = site;
    if (!site)
        site = draw_site(&job);
    if (!bind_site(&job, site, demanded) || (params->bind && !bind_option(&job, params->bind)))
        return false;
    wg_random random = wg_random_from(wg_seed_name(build->seed, "binding"));
    for (size_t i = 0; i < build->marks.count; i++)
        if (strcmp(build->marks.items[i].slot, "key") != 0) /* it must name its lock */
            build->marks.items[i].what = fill(&job, &build->marks.items[i], &random);
    return !(params->site || site_shows(&job)) ||
           wg_set(build->context, build->world, "site", site);
}
