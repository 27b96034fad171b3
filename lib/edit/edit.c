/* All the lines are carried out, and then the world is fitted round them once, so that it may be
 * unsound in between, as it is with a room that has no door yet. If it cannot be fitted, the line
 * at fault is the one with which the script first fails in that way. */
#include "edit/edit.h"

#include "edit/fit/fit.h"
#include "edit/verbs/verbs.h"
#include "graph/checksums.h"
#include "world/overworld.h"
#include "world/planet.h"

#include <string.h>

#define NETWORK WG_NETWORK_SHAPE " column:node.env column:link.kind"

static bool obey_lines(wg_editor *editor, size_t count)
{
    for (size_t i = 0; i < count && wg_progress(editor->context, "editing", i, count); i++) {
        wg_scope scope = wg_scope_open(editor->context);
        editor->line = &editor->params->script.items[i];
        editor->next = 0;
        bool done = wg_edit_obey(editor) && !wg_failed(editor->context);
        wg_scope_close(editor->context, scope);
        if (!done)
            return wg_blame_line(editor->context, editor->line);
    }
    return !wg_failed(editor->context);
}

/* A crop's weather and water come from beyond its edges, so they cannot be made again. */
static bool fit_ground(const wg_editor *editor)
{
    static const char *const of_crop = "layer:drain set:promise.drainage set:promise.climate";
    wg_renewal *renew = editor->params->renew_ground;
    if (wg_is_whole_map(editor->world))
        return (!renew || renew(editor->context, editor->world)) &&
               wg_fit_land(editor->context, editor->world);
    if (wg_has_any_part(editor->world, of_crop))
        wg_warn(editor->context, "a crop's biomes stay, and its rivers stop at the edited ground; "
                                 "for new ones edit the planet");
    wg_drop(editor->world, of_crop);
    return true;
}

static bool fit_world(const wg_editor *editor, const wg_world *before)
{
    wg_context *context = editor->context;
    wg_world *world = editor->world;
    bool reshaped =
        editor->ground || wg_parts_digest(world, NETWORK) != wg_parts_digest(before, NETWORK);
    /* Origins come first, so that a new climate gives them their biomes too. */
    if (!wg_world_validate(context, world) || !wg_anchor_pins(context, world) ||
        !wg_fit_sentences(context, world, before) ||
        (reshaped && !wg_fit_origins(context, world, before)) ||
        (editor->ground && !fit_ground(editor)))
        return false;
    if (wg_has_nodes(world) &&
        ((reshaped && !wg_fit_network(editor, before)) ||
         ((reshaped || editor->roles || editor->sites) && !wg_fit_journey(editor, before)) ||
         ((reshaped || editor->roles || editor->people) && !wg_fit_realms(editor, before))))
        return false;
    return (!editor->tiles || wg_fit_tiles(context, world)) &&
           wg_restore_pins(context, world, NULL) && wg_world_validate(context, world) &&
           (!editor->link_kinds || wg_fit_clearance(context, world)) &&
           wg_need_promises(context, world, before, editor->ground);
}

/* Whether the first `count` lines fail as the context has. */
static bool fails_alike(wg_context *context, const wg_world *before, const wg_edit_params *params,
                        size_t count)
{
    wg_context trial = wg_context_child(context);
    trial.jobs = context->jobs;
    trial.host.observer.tell = NULL;
    wg_editor editor = {&trial, wg_world_copy(&trial, before), params};
    bool alike = editor.world && obey_lines(&editor, count) && !fit_world(&editor, before) &&
                 strcmp(trial.message, context->message) == 0;
    wg_world_free(editor.world);
    wg_context_close(&trial);
    return alike;
}

static bool blame_first_failing(wg_context *context, const wg_world *before,
                                const wg_edit_params *params)
{
    if (wg_must_stop(context) || fails_alike(context, before, params, 0))
        return false;
    size_t sound = 0, failing = params->script.count;
    while (failing - sound > 1) {
        size_t middle = sound + (failing - sound) / 2;
        *(fails_alike(context, before, params, middle) ? &failing : &sound) = middle;
    }
    return failing && wg_blame_line(context, &params->script.items[failing - 1]);
}

bool wg_edit_run(wg_context *context, wg_world *world, const wg_edit_params *params)
{
    wg_editor editor = {context, world, params};
    wg_review_placement(context, world);
    wg_world *before = wg_pins_refresh(context, world) ? wg_world_copy(context, world) : NULL;
    bool done = before && obey_lines(&editor, params->script.count) &&
                (fit_world(&editor, before) || blame_first_failing(context, before, params));
    wg_world_free(before);
    return done;
}
