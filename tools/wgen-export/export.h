/* What a format tells wgen-export's main, as its command's `user`. */
#ifndef WG_EXPORT_H
#define WG_EXPORT_H

#include "cli/cli.h"

typedef struct wg_format {
    bool (*suits)(const wg_world *world);
    const char *needs; /* "a planet" */
    bool (*write)(wg_cli *cli, const wg_world *world);
} wg_format;

#define WG_EXTENSIONS(...) ((const char *const[]){__VA_ARGS__, NULL})

/* Every format's `run`: writes each world that suits it, and fails if none does. */
bool wg_run_export(wg_cli *cli, void *params);

/* Where a world's other files go: beside its output, or in the working folder for a stream. The
 * path is in scratch memory. */
const char *wg_export_folder(wg_cli *cli, const wg_world *world);

#endif
