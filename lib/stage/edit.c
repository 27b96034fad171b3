/* wgen-edit has other stages run again, so it is defined above them. */
#include "edit/edit.h"
#include "stage/inside.h"

#include <string.h>

typedef struct settings {
    wg_sources files;
    wg_texts lines, uses;
    wg_edit_params edit;
} settings;

static const wg_option options[] = {
    {WG_OPTION("file", FILES, settings, files), "FILE",
     "a file of edits, one to a line; may be repeated", .letter = 'f'},
    {WG_OPTION("expression", TEXTS, settings, lines), "LINE",
     "one edit, such as 'set node 5 name Home'; may be repeated, and follows any files",
     .letter = 'e', .basic = true},
    {WG_OPTION("uses", TEXTS, settings, uses), "FILE@HASH",
     "refuse if this kit or plan, which a line names, has changed; history gives these"},
    {0}};

/* Gives the request the options of the stage's last line of history, if it has one. */
static bool recall_options(wg_context *context, const wg_world *world, wg_request *request)
{
    const char *command = wg_format_text(context, "wgen-%s", request->definition->name);
    char *rest = NULL;
    for (size_t line = 0; command && line < world->history_count; line++) {
        char *words = wg_copy_text(context, world->history[line]);
        const char *first = words ? wg_next_word(&words) : NULL;
        rest = first && !strcmp(first, command) ? words : rest;
    }
    for (char *name; rest && (name = wg_next_word(&rest));) {
        const wg_option *option =
            wg_option_find(request->definition->options, name += strspn(name, "-"));
        char *value = option && option->kind == WG_OPTION_FLAG ? wg_copy_text(context, "yes")
                                                               : wg_next_word(&rest);
        if (value && wg_decode_word(value) &&
            !wg_request_read(context, request, (const char *const[]){name, value, NULL}))
            return false;
    }
    return !wg_failed(context);
}

static bool run_again(wg_context *context, const wg_stage *stage, const char *const *besides,
                      wg_world *world)
{
    const char *given_seed = world->stage_seed;
    wg_request request;
    wg_scope scope = wg_scope_open(context);
    bool done =
        wg_request_open(context, &stage->definition, &request) &&
        recall_options(context, world, &request) && wg_request_read(context, &request, besides) &&
        wg_request_settle(context, &request, true) && wg_own_what_it_writes(context, stage, world);
    world->stage_seed = request.seed;
    done = done && stage->run(context, world, request.params);
    world->stage_seed = given_seed;
    wg_scope_close(context, scope);
    return done;
}

static bool renew_ground(wg_context *context, wg_world *world)
{
    bool climate = wg_layer_find(world, "koppen"), rivers = wg_layer_find(world, "flow");
    return (!climate || run_again(context, &wg_climate_stage, NULL, world)) &&
           (!rivers || run_again(context, &wg_rivers_stage, NULL, world));
}

static bool renew_realms(wg_context *context, wg_world *world)
{
    return run_again(context, &wg_realms_stage, WG_WORDS("keep-names", "yes"), world);
}

static bool prepare(wg_context *context, void *given, bool has_input)
{
    settings *params = given;
    size_t lines = 0;
    (void)has_input;
    if (!params->files.count && !params->lines.count)
        return wg_fail_usage(context, "give edits with --expression or --file");
    params->edit.renew_ground = renew_ground;
    params->edit.renew_realms = renew_realms;
    for (size_t i = 0; i < params->files.count; i++)
        if (!wg_script_read(context, &params->files.items[i], NULL, &params->edit.script))
            return false;
    for (size_t i = 0; i < params->lines.count; i++) {
        const char *line = *params->lines.items[i] ? params->lines.items[i] : " ";
        if (!wg_script_read(context, &(wg_source){NULL, line, strlen(line)}, &lines,
                            &params->edit.script))
            return false;
    }
    return wg_edit_admit(context, &params->edit.script) &&
           wg_note_named_files(context, &params->edit.script, &params->uses);
}

static bool suits(const wg_world *world)
{
    return world->space.kind != WG_NO_SPACE;
}

static bool run(wg_context *context, wg_world *world, const void *params)
{
    return wg_edit_run(context, world, &((const settings *)params)->edit);
}

static const wg_product products[] = {{WG_PIN_PARTS " table:attached table:origin"}, {0}};

/* It may change any part, and takes each for its own as it comes to it. */
const wg_stage wg_edit_stage = {
    {"edit", "change a world by lines of text, and pin the changes so that later stages keep them",
     "wgen-nodes -s 7 | wgen-prune | wgen-connect | wgen-edit -e 'set node 5 name Home' > "
     "mine.wgen",
     options, sizeof(settings), prepare},
    .suits = suits,
    .needs = "a world; run wgen-nodes, wgen-plan, wgen-tiles or wgen-sphere first",
    .products = products,
    .edits = "table:node table:link",
    .run = run};
