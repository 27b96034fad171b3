/* Runs a stage: on a world that it changes, or on one from which it derives others. */
#include "base/parallel.h"
#include "edit/edit.h"
#include "stage/inside.h"
#include "world/stream.h"
#include "world/tilemap.h"

#include <string.h>

/* Checks an imported world as a reader would, and names the seed of a generator that failed. */
static bool conclude(wg_context *context, const wg_stage *stage, const wg_world *world, bool made)
{
    bool imported = wg_operand_of(&stage->definition) != NULL;
    if (made && !wg_failed(context))
        return !imported || wg_world_validate(context, world);
    wg_set_error(context, WG_BAD_INPUT, "stopped without a reason, which is a bug in wgen");
    if (!imported && context->status != WG_USAGE && context->status != WG_CANCELLED)
        wg_prefix_error(context, "seed %.60s", world->seed);
    return false;
}

bool wg_own_what_it_writes(wg_context *context, const wg_stage *stage, wg_world *world)
{
    for (const wg_product *product = stage->products; product && product->parts; product++)
        if (!wg_own_parts(context, world, product->parts))
            return false;
    return wg_own_parts(context, world, stage->edits);
}

/* Rivers only cut into the heights that they are given. */
static bool makes_heights(const wg_stage *stage)
{
    bool heights = stage->edits && strstr(stage->edits, "layer:height"), cuts = false;
    for (const wg_product *product = stage->products; product && product->parts; product++) {
        heights |= strstr(product->parts, "layer:height") != NULL;
        cuts |= strstr(product->parts, "layer:cut") != NULL;
    }
    return heights && !cuts;
}

bool wg_change_world(wg_context *context, const wg_stage *stage, const wg_request *request,
                     wg_world *world)
{
    wg_scope scope = wg_scope_open(context);
    wg_watch watch;
    bool keeps_pins = stage != &wg_edit_stage && wg_has_any_part(world, WG_PIN_PARTS);
    world->stage_seed = request->has_input ? request->seed : NULL;
    wg_world *before = keeps_pins && wg_has_tiles(world) ? wg_world_copy(context, world) : NULL;
    bool done = !wg_failed(context) && wg_own_what_it_writes(context, stage, world) &&
                wg_watch_products(context, stage, world, &watch) &&
                (!keeps_pins || wg_pins_refresh(context, world)) &&
                conclude(context, stage, world, stage->run(context, world, request->params)) &&
                wg_drop_stale(context, &watch, world) &&
                (!keeps_pins || wg_pins_keep(context, world, before, makes_heights(stage))) &&
                wg_record_request(context, stage, request, request->params, world);
    world->stage_seed = NULL;
    wg_world_free(before);
    wg_scope_close(context, scope);
    return done;
}

static void *copy_params(wg_context *context, const wg_stage *stage, const void *params)
{
    void *copy = WG_NEW(context, char, stage->definition.params_size);
    return copy ? memcpy(copy, params, stage->definition.params_size) : NULL;
}

bool wg_derivation_open(wg_context *context, const wg_stage *stage, const wg_request *request,
                        const wg_world *source, wg_derivation *derivation)
{
    *derivation =
        (wg_derivation){stage, request, source, copy_params(context, stage, request->params)};
    return derivation->params &&
           stage->count(context, source, derivation->params, &derivation->count);
}

static bool derive_into(wg_context *context, const wg_derivation *derivation, size_t index,
                        wg_world *world)
{
    const wg_stage *stage = derivation->stage;
    const wg_world *source = derivation->source;
    void *params = copy_params(context, stage, derivation->params);
    world->stage_seed = source->stage_seed;
    bool done =
        params &&
        conclude(context, stage, world, stage->derive(context, source, index, params, world)) &&
        (strcmp(world->seed, source->seed) == 0 ||
         wg_history_pin_seed(context, world, source->seed)) &&
        wg_record_request(context, stage, derivation->request, params, world);
    world->stage_seed = NULL;
    return done;
}

/* A level gets the edits that its overworld holds for it. If its plan changes, it is made again. */
static bool edit_level(wg_context *context, const wg_derivation *derivation, size_t index,
                       wg_world **level)
{
    wg_level_edits edits;
    if (!wg_level_edits_open(context, derivation->source, *level, &edits))
        return false;
    if (edits.of_plan.script.count) {
        wg_world *first = *level;
        *level = wg_world_derive(context, derivation->source);
        bool planned = *level && wg_edit_level_plan(context, &edits, first, *level);
        wg_world_free(first);
        if (!planned)
            return false;
        if (!derive_into(context, derivation, index, *level))
            return wg_blame_line(context,
                                 &edits.of_plan.script.items[edits.of_plan.script.count - 1]);
    }
    return !edits.of_tiles.script.count || wg_edit_run(context, *level, &edits.of_tiles);
}

wg_world *wg_derive_world(wg_context *context, const wg_derivation *derivation, size_t index)
{
    wg_scope scope = wg_scope_open(context);
    wg_world *world = wg_world_derive(context, derivation->source);
    if (world && !(derive_into(context, derivation, index, world) &&
                   edit_level(context, derivation, index, &world))) {
        wg_world_free(world);
        world = NULL;
    }
    wg_scope_close(context, scope);
    return world;
}

void wg_worlds_free(wg_worlds *worlds)
{
    while (worlds->count > 0)
        wg_world_free(worlds->items[--worlds->count]);
}

typedef struct deriving {
    wg_derivation derivation;
    wg_world **worlds;
} deriving;

static bool derive_one(wg_context *worker, void *argument, size_t index, size_t end)
{
    deriving *job = argument;
    (void)end;
    job->worlds[index] = wg_derive_world(worker, &job->derivation, index);
    return job->worlds[index] != NULL;
}

static bool derive_every(wg_context *context, const wg_stage *stage, const wg_request *request,
                         const wg_world *source, size_t most, wg_worlds *made)
{
    deriving job;
    if (!wg_derivation_open(context, stage, request, source, &job.derivation))
        return false;
    size_t count = job.derivation.count;
    if (count > most)
        return wg_fail_usage(context, "this gives %zu worlds; pick one, or ask for them all",
                             count);
    if (!(job.worlds = WG_NEW(context, wg_world *, count)))
        return false;
    *made = (wg_worlds){job.worlds, count, count};
    return wg_parallel(context, count, 1, derive_one, &job);
}

static bool check_input(wg_context *context, const wg_stage *stage, const wg_request *request,
                        const wg_world *input)
{
    const char *name = stage->definition.name;
    if (!input)
        return stage->starts ||
               wg_fail_usage(context, "%s starts no world; it needs %s", name, stage->needs);
    if (!stage->suits)
        return wg_fail_usage(context, "%s starts a world, and takes none", name);
    return wg_stage_suits(stage, request, input) ||
           wg_fail(context, "the world does not suit; %s needs %s", name,
                   wg_stage_needs(stage, request));
}

bool wg_run_request(wg_context *context, const wg_stage *stage, wg_request *request,
                    const wg_world *input, size_t most, wg_worlds *made)
{
    *made = (wg_worlds){0};
    if (wg_asks_answer(stage, request))
        return wg_fail_usage(context, "this gives text, not a world; ask for it as an answer");
    if (!check_input(context, stage, request, input) ||
        !wg_request_settle(context, request, input != NULL))
        return false;
    bool derives = wg_derives(stage, request), done = false;
    if (derives && input && !request->seed) {
        done = derive_every(context, stage, request, input, most, made);
    } else {
        wg_world *own = input ? wg_world_copy(context, input) : wg_start_world(context, request);
        if (own && derives) {
            own->stage_seed = input ? request->seed : NULL;
            done = derive_every(context, stage, request, own, most, made);
        } else if (own) {
            done = wg_change_world(context, stage, request, own) && WG_PUSH(context, *made, own);
        }
        if (derives || !done)
            wg_world_free(own);
    }
    done = done && !wg_failed(context);
    if (!done)
        wg_worlds_free(made);
    return done;
}

wg_world *wg_run_stage(wg_context *context, const wg_stage *stage, const char *const *options,
                       const wg_world *input)
{
    wg_scope scope = wg_scope_open(context);
    wg_request request;
    wg_worlds made;
    bool done = wg_request_open(context, &stage->definition, &request) &&
                wg_request_read(context, &request, options) &&
                wg_run_request(context, stage, &request, input, 1, &made);
    wg_world *world = done ? made.items[0] : NULL;
    wg_scope_close(context, scope);
    return world;
}
