/* The whole main of each tool that follows from definitions. */
#ifndef WG_CLI_TOOL_H
#define WG_CLI_TOOL_H

#include "cli/cli.h"
#include "stage/stage.h"

int wg_tool_main(int argc, char **argv, const wg_stage *stage);
int wg_import_main(int argc, char **argv);
int wg_export_main(int argc, char **argv);

/* Writes one world in a format, to where -o says. */
bool wg_emit_format(wg_cli *cli, const wg_export *format, const void *params,
                    const wg_reading *reading);

/* A definition's command, whose name is kept in the same struct. */
typedef struct wg_named_command {
    wg_command command;
    char name[WG_NAME_SIZE];
} wg_named_command;

enum { WG_MAX_FORMATS = 32 };

void wg_command_from(const wg_definition *definition, wg_named_command *named);
void wg_stage_command(const wg_stage *stage, wg_named_command *named);

#endif
