/* Holds an edited world to its promises, by the checks of wgen-check. */
#include "check/check.h"
#include "edit/fit/fit.h"
#include "space/terrain.h"

#include <string.h>

#define PREFIX "promise."

static const char *const ground_promises[] = {"land",      "continents", "balance", "ocean",
                                              "sea-route", "seams",      "climate", "drainage",
                                              "sea",       NULL};

/* Leaves the verdict in `checker`, which the caller closes. */
static bool verify(wg_context *context, const wg_world *world, const char *name,
                   wg_context *checker)
{
    const char *setting = wg_format_text(context, PREFIX "%s", name);
    const wg_check *check = wg_check_find(name);
    char detail[WG_MESSAGE_SIZE];
    wg_subject subject = {world, setting ? wg_get(world, setting) : NULL, .detail = detail};
    *checker = wg_context_child(context);
    checker->jobs = context->jobs;
    bool held =
        !subject.value || !check || (check->verify(checker, &subject) && !wg_failed(checker));
    wg_context_close(checker);
    if (wg_must_stop(checker))
        wg_pass_error(context, checker);
    return held && !wg_failed(context);
}

bool wg_promise_holds(wg_context *context, const wg_world *world, const char *name)
{
    return verify(context, world, name, &(wg_context){0});
}

bool wg_need_promises(wg_context *context, const wg_world *world, const wg_world *before,
                      bool of_ground)
{
    for (size_t i = 0; i < world->setting_count && !wg_failed(context); i++) {
        const char *name = world->settings[i].name;
        wg_context checker;
        if (strncmp(name, PREFIX, strlen(PREFIX)) != 0)
            continue;
        name += strlen(PREFIX);
        if ((!of_ground && wg_find_word(ground_promises, name) >= 0) ||
            verify(context, world, name, &checker))
            continue;
        bool of_taste = wg_same_text(name, "continents") || wg_same_text(name, "balance");
        if (!before || wg_promise_holds(context, before, name))
            return wg_fail_unmet(context, "it would break the promise %s: %.240s%s%s", name,
                                 checker.message,
                                 of_taste ? "; to allow that, add the line remove promise " : "",
                                 of_taste ? name : "");
        if (!wg_failed(context))
            wg_warn(context, "the promise %s was broken before these edits, and still is", name);
    }
    return !wg_failed(context);
}

bool wg_fit_land(wg_context *context, wg_world *world)
{
    wg_terrain terrain;
    if (!wg_is_planet(world) || wg_promise_holds(context, world, "land"))
        return !wg_failed(context);
    const float *height = wg_land_heights(context, world);
    if (!height || !wg_terrain_open(context, world, &terrain))
        return false;
    double land = 0, all = 0;
    for (uint32_t cell = 0; cell < terrain.cells; cell++) {
        float area = wg_terrain_area(&terrain, cell);
        land += height[cell] > 0 ? area : 0;
        all += area;
    }
    return wg_set_number(context, world, "promise.land", floor(land / all * 10000 + 0.5) / 100);
}
