/* A run keeps what an earlier one was asked for. The settings outlive the journey itself, which
 * wgen-prune drops when links are edited. */
#include "graph/connect/journey/passes.h"

#include "world/journey.h"
#include "world/pin.h"

#include <string.h>

static const wg_journey_params usual = {.difficulty = {1, 20}, .lairs = 1, .lair_size = {2, 5}};

/* A world that has only the promise says the same by that. */
static const char *recalled(const wg_world *world, const char *setting, const char *promise)
{
    const char *text = wg_get(world, setting);
    return text || !promise ? text : wg_get(world, promise);
}

static bool recall_number(wg_context *context, const wg_world *world, const char *setting,
                          const char *promise, int most, int fallback, wg_maybe_int asked,
                          int *value)
{
    const char *text = recalled(world, setting, promise);
    *value = WG_OR(asked, fallback);
    return asked.given || !text || wg_parse_int(text, 0, most, value) ||
           wg_fail(context, "the setting %s is '%.40s'; make it a number from 0 to %d", setting,
                   text, most);
}

static bool recall_range(wg_context *context, const wg_world *world, const char *setting,
                         const char *promise, wg_range limits, wg_range fallback,
                         wg_maybe_range asked, wg_range *value)
{
    const char *text = recalled(world, setting, promise);
    *value = WG_OR(asked, fallback);
    return asked.given || !text || wg_parse_range(text, limits.low, limits.high, value) ||
           wg_fail(context, "the setting %s is '%.40s'; make it A..B, within %d..%d", setting, text,
                   limits.low, limits.high);
}

/* A pin outranks the column, and that the setting, since a user may have moved the start there. */
static uint32_t recall_start(const wg_world *world, bool *pinned)
{
    int64_t number;
    for (size_t row = 0; row < wg_pin_count(world); row++) {
        wg_pin pin = wg_pin_at(world, row);
        if (!strcmp(pin.table, "node") && !strcmp(pin.column, "role") &&
            !strcmp(pin.value, WG_ROLE_START) &&
            wg_parse_integer(pin.key, 0, UINT32_MAX, &number)) {
            *pinned = true;
            return (uint32_t)number;
        }
    }
    const wg_table *nodes = wg_table_find(world, "node");
    const uint32_t *id = wg_cells(nodes, "id", WG_U32);
    const wg_str *role = wg_cells(nodes, "role", WG_STR),
                 start = wg_find_text(world, WG_ROLE_START);
    for (size_t node = 0; id && role && node < nodes->rows; node++)
        if (role[node] == start)
            return id[node];
    const char *text = wg_get(world, "journey.start");
    return text && wg_parse_integer(text, 0, UINT32_MAX, &number) ? (uint32_t)number : WG_NONE;
}

static bool is_unchanged(const wg_world *world, const char *setting, wg_range now, wg_range earlier)
{
    const char *text = wg_get(world, setting);
    return (!text || wg_parse_range(text, 0, INT32_MAX, &earlier)) && now.low == earlier.low &&
           now.high == earlier.high;
}

bool wg_journey_recall(wg_context *context, const wg_world *world, wg_journey_params *params)
{
    const char *seed = world->stage_seed ? world->stage_seed : wg_get(world, "journey.seed");
    params->seed = seed ? wg_copy_text(context, seed) : NULL;
    params->reseed = world->stage_seed;
    params->earlier_start = recall_start(world, &params->start_is_pinned);
    bool read =
        !wg_failed(context) &&
        recall_number(context, world, "journey.locks", "promise.locks", WG_MAX_NODES, usual.locks,
                      params->asked.locks, &params->locks) &&
        recall_number(context, world, "journey.lairs", "promise.lairs", WG_MAX_LAIRS, usual.lairs,
                      params->asked.lairs, &params->lairs) &&
        recall_range(context, world, "journey.difficulty", "promise.journey",
                     (wg_range){0, WG_MAX_DIFFICULTY}, usual.difficulty, params->asked.difficulty,
                     &params->difficulty) &&
        recall_range(context, world, "journey.lair-size", NULL, (wg_range){1, WG_MAX_LAIR_SIZE},
                     usual.lair_size, params->asked.lair_size, &params->lair_size);
    params->keeps_lairs =
        !params->reseed &&
        is_unchanged(world, "journey.lairs", (wg_range){params->lairs, params->lairs},
                     (wg_range){usual.lairs, usual.lairs}) &&
        is_unchanged(world, "journey.lair-size", params->lair_size, usual.lair_size);
    return read;
}

static bool remember_range(wg_context *context, wg_world *world, const char *setting,
                           wg_range value, wg_range fallback)
{
    if (value.low == fallback.low && value.high == fallback.high)
        return true;
    const char *text = wg_format_text(context, "%d..%d", value.low, value.high);
    return text && wg_set(context, world, setting, text);
}

bool wg_journey_remember(wg_context *context, const wg_journey *journey)
{
    const wg_journey_params *params = journey->params;
    wg_world *world = journey->world;
    wg_drop(world, WG_JOURNEY_SETTINGS);
    return (!params->seed || wg_set(context, world, "journey.seed", params->seed)) &&
           wg_set_number(context, world, "journey.start", journey->network.id[journey->start]) &&
           (params->locks == usual.locks ||
            wg_set_number(context, world, "journey.locks", params->locks)) &&
           (params->lairs == usual.lairs ||
            wg_set_number(context, world, "journey.lairs", params->lairs)) &&
           remember_range(context, world, "journey.difficulty", params->difficulty,
                          usual.difficulty) &&
           remember_range(context, world, "journey.lair-size", params->lair_size, usual.lair_size);
}
