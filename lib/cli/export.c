/* wgen-export: its first word picks a format, which gets the worlds that suit it. */
#include "cli/chunks.h"

typedef struct export_tally {
    size_t written, passed_over;
    bool suited[WG_MAX_FORMATS]; /* by a world that was passed over */
    wg_held_chunks chunks;
} export_tally;

static bool export_world(wg_cli *cli, wg_reading *reading, void *argument)
{
    const wg_export *format = cli->command->user;
    export_tally *worlds = argument;
    if (format->suits(reading->world)) {
        worlds->written++;
        return wg_hold_chunk(cli, format, reading, &worlds->chunks) &&
               (!reading->world || wg_emit_format(cli, format, cli->params, reading));
    }
    worlds->passed_over++;
    for (size_t i = 0; wg_exports[i]; i++)
        worlds->suited[i] |= wg_exports[i]->suits(reading->world);
    return true;
}

static bool run_export(wg_cli *cli, void *params)
{
    const wg_export *format = cli->command->user;
    const char *word = wg_word_of(&format->definition);
    wg_request request = {&format->definition, params, cli->given};
    export_tally worlds = {.chunks.keeper = wg_context_child(cli->context)};
    bool read = wg_request_settle(cli->context, &request, true) &&
                wg_each_world(cli, export_world, &worlds);
    if (!wg_release_chunks(cli, format, &worlds.chunks) || !read)
        return false;
    if (!worlds.passed_over)
        return true;
    wg_sink others = wg_sink_to_memory(cli->context);
    for (size_t i = 0; wg_exports[i]; i++)
        if (worlds.suited[i])
            wg_put_format(&others, "%s%s", others.size ? ", " : "",
                          wg_word_of(&wg_exports[i]->definition));
    const char *list = wg_sink_text(&others);
    if (!list || !worlds.written)
        return wg_fail(cli->context, "%s needs %s; the formats that suit this world are %s", word,
                       format->needs, list ? list : "");
    wg_warn(cli->context, "passed over %zu of %zu worlds, since %s needs %s; try %s for %s",
            worlds.passed_over, worlds.passed_over + worlds.written, word, format->needs, list,
            worlds.passed_over == 1 ? "it" : "them");
    return true;
}

int wg_export_main(int argc, char **argv)
{
    static const wg_command tool = {.name = "wgen-export",
                                    .summary = "write worlds in other programs' formats",
                                    .example = "wgen-tiles -s 7 | wgen-export tiled -o level.tmj"};
    wg_named_command named[WG_MAX_FORMATS];
    const wg_command *commands[WG_MAX_FORMATS + 1] = {0};
    for (size_t i = 0; wg_exports[i]; i++) {
        wg_command_from(&wg_exports[i]->definition, &named[i]);
        named[i].command.run = run_export;
        named[i].command.user = wg_exports[i];
        named[i].command.extensions = wg_exports[i]->extensions;
        commands[i] = &named[i].command;
    }
    return wg_main_of(argc, argv, &tool, commands);
}
