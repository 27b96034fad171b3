/* A command's line of history, and the importers that start a world with one. */
#include "cli/inside.h"

#include <string.h>

const char *wg_history_line(wg_context *context, const wg_cli *cli, const void *params,
                            const wg_source *input, const char *extra)
{
    const wg_command *command = cli->command;
    const void *defaults = wg_default_params(context, command);
    wg_sink line = wg_sink_to_memory(context);
    wg_put_text(&line, command->name);
    for (const wg_option *option = command->options; defaults && option && option->name; option++) {
        const char *value = option->unrecorded ? NULL : wg_option_text(context, option, params);
        const char *usual = value ? wg_option_text(context, option, defaults) : NULL;
        if (!value || (usual && strcmp(value, usual) == 0))
            continue;
        wg_put_format(&line, " --%s", option->name);
        if (option->kind != WG_OPTION_FLAG) {
            wg_put_char(&line, ' ');
            wg_put_argument(&line, value);
        }
    }
    if (extra && *extra)
        wg_put_format(&line, " %s", extra);
    const char *label = input ? wg_source_label(context, input) : NULL;
    if (label) {
        wg_put_text(&line, *label == '-' ? " ./" : " ");
        wg_put_argument(&line, label);
    }
    return wg_sink_text(&line);
}

bool wg_record(wg_context *context, const wg_cli *cli, const void *params, const wg_source *input,
               const char *extra, wg_world *world)
{
    const char *line = wg_history_line(context, cli, params, input, extra);
    return line && wg_history_add(context, world, line);
}

bool wg_run_import(wg_cli *cli, wg_import *import)
{
    wg_context *context = cli->context;
    wg_source source;
    if (!wg_load_operand(cli, &source))
        return false;
    wg_world *world = wg_world_new(context, cli->seed ? cli->seed : "0");
    bool done = world && import(context, &source, cli->params, world) &&
                wg_world_validate(context, world) &&
                wg_record(context, cli, cli->params, &source, NULL, world) &&
                wg_emit_world(cli, world, wg_new_world_form(world), false);
    wg_world_free(world);
    return done;
}
