/* wgen-export: chooses a format, and gives it the worlds that suit it. */
#include "cli/tool.h"
#include "exchange/path.h"
#include "export.h"
#include "wgen-export/commands.h"

#include <string.h>

#define DECLARE(name) extern const wg_command wg_##name##_command;
#define LIST(name) &wg_##name##_command,
WG_COMMANDS(DECLARE)
static const wg_command *const commands[] = {WG_COMMANDS(LIST) NULL};

typedef struct tally {
    size_t written, passed_over;
    bool suited[WG_COUNT(commands)]; /* by a world that was passed over */
} tally;

static const char *word_of(const wg_command *command)
{
    return strchr(command->name, ' ') + 1;
}

static bool export_world(wg_cli *cli, wg_reading *reading, void *argument)
{
    const wg_format *format = cli->command->user;
    tally *worlds = argument;
    if (format->suits(reading->world)) {
        worlds->written++;
        return format->write(cli, reading->world);
    }
    worlds->passed_over++;
    for (size_t i = 0; commands[i]; i++)
        worlds->suited[i] |= ((const wg_format *)commands[i]->user)->suits(reading->world);
    return true;
}

bool wg_run_export(wg_cli *cli, void *params)
{
    (void)params;
    tally worlds = {0};
    if (!wg_each_world(cli, export_world, &worlds))
        return false;
    if (worlds.written && !worlds.passed_over)
        return true;
    wg_sink others = wg_sink_to_memory(cli->context);
    for (size_t i = 0, listed = 0; commands[i]; i++)
        if (worlds.suited[i])
            wg_put_format(&others, "%s%s", listed++ ? ", " : "", word_of(commands[i]));
    const char *list = wg_sink_text(&others);
    const wg_format *format = cli->command->user;
    if (list && worlds.written) {
        wg_warn(cli->context, "passed over %zu of %zu worlds, since %s needs %s; try %s for %s",
                worlds.passed_over, worlds.passed_over + worlds.written, word_of(cli->command),
                format->needs, list, worlds.passed_over == 1 ? "it" : "them");
        return true;
    }
    return list && wg_fail(cli->context, "%s needs %s; the formats that suit this world are %s",
                           word_of(cli->command), format->needs, list);
}

const char *wg_export_folder(wg_cli *cli, const wg_world *world)
{
    const char *path = wg_output_path(cli, world);
    if (!path || strncmp(path, "/dev/std", strlen("/dev/std")) == 0 ||
        strncmp(path, "/dev/fd/", strlen("/dev/fd/")) == 0 || strcmp(path, "/dev/null") == 0)
        return wg_failed(cli->context) ? NULL : ".";
    return wg_path_folder(cli->context, path);
}

int main(int argc, char **argv)
{
    return wg_export_main(argc, argv, commands);
}
