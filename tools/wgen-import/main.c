#include "cli/cli.h"
#include "wgen-import/commands.h"

#define DECLARE(name) extern const wg_command wg_##name##_command;
#define LIST(name) &wg_##name##_command,
WG_COMMANDS(DECLARE)

int main(int argc, char **argv)
{
    static const wg_command *const commands[] = {WG_COMMANDS(LIST) NULL};
    static const wg_command tool = {
        .name = "wgen-import",
        .summary = "make a world, or a kit, from another program's file",
        .example = "wgen-import points towns.csv | wgen-nodes - | wgen-prune | wgen-connect"};
    return wg_main_of(argc, argv, &tool, commands);
}
