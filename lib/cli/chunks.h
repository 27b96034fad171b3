/* Chunks that are exported together share one range of values, so they wait for the last. */
#ifndef WG_CLI_CHUNKS_H
#define WG_CLI_CHUNKS_H

#include "cli/tool.h"

typedef struct wg_held_chunks {
    wg_context keeper; /* a child of the command's; its memory outlasts the scope of each world */
    WG_ARRAY(wg_world *) worlds;
} wg_held_chunks;

/* Takes the world out of `reading`, if it is a chunk or a patch and the format can `share`. */
bool wg_hold_chunk(wg_cli *cli, const wg_export *format, wg_reading *reading, wg_held_chunks *held);
/* Writes those that are held, unless the command has failed, and frees them. */
bool wg_release_chunks(wg_cli *cli, const wg_export *format, wg_held_chunks *held);

#endif
