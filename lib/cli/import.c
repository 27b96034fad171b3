/* wgen-import: its first word picks an importer. */
#include "cli/tool.h"

int wg_import_main(int argc, char **argv)
{
    static const char *const optional[] = {"tiled", "kit", "dot", NULL};
    static const wg_command tool = {
        .name = "wgen-import",
        .summary = "make a world, or a kit, from another program's file",
        .example = "wgen-import points towns.csv | wgen-nodes - | wgen-prune | wgen-connect",
        .optional = optional};
    wg_named_command named[WG_MAX_FORMATS];
    const wg_command *commands[WG_MAX_FORMATS + 1] = {0};
    for (size_t i = 0; wg_imports[i]; i++) {
        wg_stage_command(wg_imports[i], &named[i]);
        commands[i] = &named[i].command;
    }
    return wg_main_of(argc, argv, &tool, commands);
}
