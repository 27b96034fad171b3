/* Finds the check for each promise, and reports its verdict. */
#include "check/check.h"

#include "base/source.h"
#include "families.h"

#include <string.h>

#define DECLARE(name) extern const wg_family wg_##name##_family;
#define LIST(name) &wg_##name##_family,
WG_FAMILIES(DECLARE)
const wg_family *const wg_families[] = {WG_FAMILIES(LIST) NULL};

static const char promise_prefix[] = "promise.";

const wg_check *wg_check_find(const char *name)
{
    for (const wg_family *const *family = wg_families; *family; family++)
        for (const wg_check *check = (*family)->checks; check && check->name; check++)
            if (strcmp(check->name, name) == 0)
                return check;
    return NULL;
}

static void put_verdict(wg_sink *report, bool held, const char *name, const char *words)
{
    wg_put_format(report, "  %-6s %s: ", held ? "ok" : "BROKEN", name);
    wg_put_one_line(report, words);
    wg_put_char(report, '\n');
}

static bool verify(wg_context *context, wg_subject subject, const char *name, wg_sink *report,
                   size_t *broken)
{
    const wg_check *check = wg_check_find(name);
    char detail[WG_MESSAGE_SIZE] = "";
    wg_context checker = wg_context_child(context);
    checker.jobs = context->jobs;
    subject.detail = detail;
    bool held = check ? check->verify(&checker, &subject) && !wg_failed(&checker)
                      : wg_fail(&checker, "this wgen knows no such promise; see wgen-check --list");
    wg_context_close(&checker);
    if (wg_must_stop(&checker))
        return wg_pass_error(context, &checker);
    if (!wg_progress(context, NULL, 0, 0))
        return false;
    put_verdict(report, held, name, !held ? checker.message : *detail ? detail : check->summary);
    *broken += !held;
    return true;
}

/* Cuts the next NAME or NAME=VALUE off a list. Only a comma before a letter parts two, so that a
 * value may be a pair of numbers. */
static char *next_requirement(char **rest, const char **value)
{
    char *name = *rest + strspn(*rest, ", "), *end = name;
    while (*end && !(*end == ',' && !strchr("-.0123456789", end[1] ? end[1] : ',')))
        end++;
    *rest = *end ? end + 1 : end;
    *end = '\0';
    char *equals = strchr(name, '=');
    if (equals)
        *equals = '\0';
    *value = equals ? equals + 1 : "yes";
    return end > name ? name : NULL;
}

bool wg_check_requirements(wg_context *context, const char *require)
{
    char *rest = wg_copy_text(context, require ? require : "");
    const char *value;
    for (const char *name; rest && (name = next_requirement(&rest, &value));)
        if (!wg_check_find(name))
            return wg_fail_usage(context, "there is no promise '%.60s'; see wgen-check --list",
                                 name);
    return rest != NULL;
}

bool wg_check_world(wg_context *context, const wg_world *world, wg_levels_seen *seen,
                    const char *require, wg_sink *report, size_t *broken)
{
    wg_subject subject = {.world = world, .overworld = seen ? seen->overworld : NULL, .seen = seen};
    put_verdict(report, true, "form", "the standard tables and layers are sound");
    for (size_t i = 0; i < world->setting_count; i++) {
        const wg_setting *setting = &world->settings[i];
        subject.value = setting->value;
        if (strncmp(setting->name, promise_prefix, strlen(promise_prefix)) == 0 &&
            !verify(context, subject, setting->name + strlen(promise_prefix), report, broken))
            return false;
    }
    char *rest = wg_copy_text(context, require ? require : "");
    for (const char *name; rest && (name = next_requirement(&rest, &subject.value));) {
        const char *setting = wg_format_text(context, "%s%s", promise_prefix, name);
        const char *promised = setting ? wg_get(world, setting) : NULL;
        bool checked =
            promised && (strcmp(subject.value, "yes") == 0 || strcmp(subject.value, promised) == 0);
        if (!checked && !verify(context, subject, name, report, broken))
            return false;
    }
    return !wg_failed(context);
}
