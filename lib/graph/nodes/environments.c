#include "graph/nodes/environments.h"

#include "base/csv.h"
#include "base/maths.h"
#include "base/random.h"
#include "base/words.h"
#include "world/world.h"

#include <string.h>

enum { LONGEST_NAME = 200 };

/* Ground is shared by count, but an environment gets at least this share of the mean. */
#define LEAST_WEIGHT 0.02

static bool name_by_default(wg_context *context, wg_env_plan *plan)
{
    wg_source source = wg_shared("environments", "default");
    wg_csv csv;
    plan->named_by_default = true;
    if (!wg_csv_read(context, &source, "name", &csv))
        return false;
    for (size_t i = 0; i < plan->count; i++) {
        const char *name = wg_csv_cell(&csv, i % csv.rows, 0);
        plan->env[i].name =
            i < csv.rows ? name : wg_format_text(context, "%s-%zu", name, i / csv.rows + 1);
    }
    return !wg_failed(context);
}

void wg_shuffle_default_names(wg_env_plan *plan, uint64_t seed)
{
    wg_random random = wg_random_from(seed);
    for (size_t left = plan->count; plan->named_by_default && left > 1; left--) {
        wg_env *chosen = &plan->env[wg_random_below(&random, (uint32_t)left)];
        const char *name = chosen->name;
        chosen->name = plan->env[left - 1].name;
        plan->env[left - 1].name = name;
    }
}

static bool read_entry(wg_context *context, char *entry, wg_env_plan *plan)
{
    wg_env *env = &plan->env[plan->count];
    char *colon = strrchr(entry, ':');
    int nodes = 0;
    if (colon) {
        *colon = '\0';
        if (!wg_parse_int(wg_trim(colon + 1), 1, WG_MAX_NODES, &nodes))
            return wg_fail_usage(context, "--envs: '%s' is no count; give 1 to %d, as in forest:20",
                                 colon + 1, WG_MAX_NODES);
    }
    *env = (wg_env){wg_trim(entry), (size_t)nodes, colon != NULL};
    size_t length = strlen(env->name);
    if (length == 0 || length > LONGEST_NAME || !wg_is_utf8(env->name, length))
        return wg_fail_usage(context,
                             "--envs: a name must be 1 to %d bytes of UTF-8, as in "
                             "forest:20,desert",
                             LONGEST_NAME);
    for (size_t i = 0; i < plan->count; i++)
        if (strcmp(plan->env[i].name, env->name) == 0)
            return wg_fail_usage(context, "--envs names '%s' twice; give each once", env->name);
    plan->count++;
    return true;
}

static bool too_many(wg_context *context)
{
    return wg_fail_usage(context,
                         "--envs takes 1 to %d environments: CxR, as in 3x2, or names, as "
                         "in forest:20,desert",
                         WG_MAX_ENVS);
}

static bool read_environments(wg_context *context, const char *text, wg_env_plan *plan)
{
    if (text[0] != 'x' && text[strspn(text, "0123456789xX-")] == '\0') {
        wg_size size;
        if (!wg_parse_size(text, 1, WG_MAX_ENVS, &size))
            return too_many(context);
        plan->rows = strpbrk(text, "xX") ? (size_t)size.height : 0;
        plan->count = (size_t)size.width * WG_MAX(plan->rows, 1);
        return plan->count <= WG_MAX_ENVS ? name_by_default(context, plan) : too_many(context);
    }
    for (char *rest = wg_copy_text(context, text); rest;) {
        char *entry = wg_next_item(&rest, ',');
        if (plan->count == WG_MAX_ENVS)
            return too_many(context);
        if (!read_entry(context, entry, plan))
            return false;
    }
    return !wg_failed(context);
}

static bool share_nodes(wg_context *context, size_t count, bool count_given, wg_env_plan *plan)
{
    size_t fixed = 0, open = 0;
    for (size_t i = 0; i < plan->count; i++) {
        fixed += plan->env[i].nodes;
        open += !plan->env[i].fixed;
    }
    if (fixed && (open ? fixed + open > count : fixed != count)) {
        if (count_given || open)
            return wg_fail_usage(context,
                                 "--envs asks for %s%zu nodes, but --count is %zu; change one",
                                 open ? "at least " : "", fixed + open, count);
        count = fixed;
    }
    if (count > WG_MAX_NODES)
        return wg_fail_usage(context, "--envs asks for %zu nodes, past the limit of %d", count,
                             WG_MAX_NODES);
    plan->nodes = count;
    double least = LEAST_WEIGHT * (double)count / (double)plan->count;
    for (size_t i = 0, seen = 0; i < plan->count; i++) {
        wg_env *env = &plan->env[i];
        env->weight = (double)env->nodes;
        if (!env->fixed && open) {
            env->nodes = (count - fixed) / open + (seen++ < (count - fixed) % open);
            env->weight = (double)(count - fixed) / (double)open;
        }
        /* A patch of n nodes is as wide as the root of n, and has a margin round it. */
        double side = sqrt(WG_MAX(env->weight, least)) + 1;
        env->weight = fixed ? side * side : 1;
    }
    return true;
}

bool wg_plan_environments(wg_context *context, const char *text, size_t count, bool count_given,
                          wg_env_plan *plan)
{
    *plan = (wg_env_plan){WG_NEW(context, wg_env, WG_MAX_ENVS)};
    if (!plan->env || !read_environments(context, text, plan))
        return false;
    if (!plan->rows)
        for (plan->rows = 1; plan->rows * (plan->rows + 1) < plan->count;)
            plan->rows++;
    return share_nodes(context, count, count_given, plan);
}
