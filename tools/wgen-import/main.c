#include "cli/tool.h"
#include "wgen-import/commands.h"

#define DECLARE(name) extern const wg_command wg_##name##_command;
#define LIST(name) &wg_##name##_command,
WG_COMMANDS(DECLARE)

int main(int argc, char **argv)
{
    static const wg_command *const commands[] = {WG_COMMANDS(LIST) NULL};
    return wg_import_main(argc, argv, commands);
}
