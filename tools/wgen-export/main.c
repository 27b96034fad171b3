/* wgen-export: chooses a format, and gives it the worlds that suit it. */
#include "export.h"
#include "wgen-export/commands.h"

#include <string.h>

#define DECLARE(name) extern const wg_command wg_##name##_command;
#define LIST(name) &wg_##name##_command,
WG_COMMANDS(DECLARE)
static const wg_command *const commands[] = {WG_COMMANDS(LIST) NULL};

static const wg_command tool = {
    .name = "wgen-export",
    .summary = "write worlds in other programs' formats",
    .operands = "FORMAT [OPTION]... [FILE]",
    .example = "wgen-tiles -s 7 | wgen-export tiled -o level.tmj",
};

typedef struct tally {
    size_t written;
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
    if (worlds.written)
        return true;
    wg_sink others = wg_sink_to_memory(cli->context);
    for (size_t i = 0, listed = 0; commands[i]; i++)
        if (worlds.suited[i])
            wg_put_format(&others, "%s%s", listed++ ? ", " : "", word_of(commands[i]));
    const char *list = wg_sink_text(&others);
    const wg_format *format = cli->command->user;
    return list && wg_fail(cli->context, "%s needs %s; the formats that suit this world are %s",
                           word_of(cli->command), format->needs, list);
}

static const char *output_argument(int argc, char **argv)
{
    static const char joined[] = "--output=";
    const char *output = NULL;
    for (int i = 1; i < argc && strcmp(argv[i], "--") != 0; i++) {
        if (!strcmp(argv[i], "-o") || !strcmp(argv[i], "--output"))
            output = argv[i + 1];
        else if (!strncmp(argv[i], "-o", 2) || !strncmp(argv[i], joined, strlen(joined)))
            output = argv[i];
    }
    return output;
}

/* The format that the extension of -o stands for, unless a format is named. */
static const wg_command *implied_command(int argc, char **argv)
{
    const char *output = output_argument(argc, argv);
    const char *dot = output ? strrchr(output, '.') : NULL;
    if (!dot)
        return NULL;
    const wg_command *implied = NULL;
    for (const wg_command *const *command = commands; *command; command++) {
        const wg_format *format = (*command)->user;
        if (strcmp(argv[1], word_of(*command)) == 0)
            return NULL;
        if (format->extensions && wg_find_word(format->extensions, dot + 1) >= 0)
            implied = *command;
    }
    return implied;
}

int main(int argc, char **argv)
{
    const wg_command *implied = implied_command(argc, argv);
    return implied ? wg_main(argc, argv, implied) : wg_main_of(argc, argv, &tool, commands);
}
