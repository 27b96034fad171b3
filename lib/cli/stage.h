/* The main of a tool that starts or changes worlds. It handles seeds, history, forms, passing
 * other worlds through, and making small worlds on every core, in order. */
#ifndef WG_CLI_STAGE_H
#define WG_CLI_STAGE_H

#include "cli/cli.h"

typedef struct wg_stage {
    wg_command command; /* `takes`, `run` and `user` are filled in */
    bool starts;        /* it starts a world, which has no space, unless given a file or "-" */

    /* Whether it works on a world that it has read, and what it would need to: "a tile map; run
     * wgen-tiles first". */
    bool (*suits)(const wg_world *world);
    const char *needs;

    /* Changes the world, inside a scope. Several may run at once. */
    bool (*run)(wg_context *context, wg_world *world, const void *params);

    /* If set, each world that was read and suits gives way to `count` new ones. `derive` gets a
     * world with the source's seed and history but no space, and a copy of the parameters, which
     * it changes to those that would make this world alone. It may give the world another seed. */
    bool (*count)(wg_context *context, const wg_world *source, const void *params, size_t *count);
    bool (*derive)(wg_context *context, const wg_world *source, size_t index, void *params,
                   wg_world *world);

    /* If set, runs once before any input is read, to check options together or to answer one such
     * as --list. Setting *done ends the tool there. Its scratch memory lasts to the end. */
    bool (*prepare)(wg_cli *cli, void *params, bool *done);

    bool idempotent; /* a second run changes nothing, so it adds no line of history either */
} wg_stage;

int wg_stage_main(int argc, char **argv, const wg_stage *stage);

#endif
