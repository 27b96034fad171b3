/* A user's pipeline, run for a range of seeds into a folder. See wgen-batch(1) for the folder. */
#ifndef WG_CLI_BATCH_BATCH_H
#define WG_CLI_BATCH_BATCH_H

#include "cli/cli.h"

#include <sys/types.h>

typedef enum wg_engine { WG_LOCAL, WG_GNU_PARALLEL, WG_SLURM } wg_engine;

typedef struct wg_batch_params {
    wg_engine engine;
    int chunk; /* seeds in each job of an engine; 0 to choose */
    int part;  /* run only this chunk, as an engine's job does; -1 for the whole batch */
    const char *extension;
} wg_batch_params;

typedef struct wg_batch {
    wg_batch_params params;
    const char *program; /* how this tool was called */
    const char *pipeline, *folder, *state;
    int64_t first, last;
    /* Writes a world's summary as a JSON object, and leaves it open. */
    bool (*describe)(wg_sink *sink, const wg_world *world);
} wg_batch;

/* Needs `params`, `program` and `describe`, and takes the rest from the command line. */
bool wg_batch_run(wg_cli *cli, wg_batch *batch);

/* Notes the pipeline and its files in the folder, or compares them. In batch_inputs.c. */
bool wg_batch_sign(wg_context *context, const wg_batch *batch);
bool wg_batch_unchanged(wg_context *context, const wg_batch *batch);

/* One seed's work, in batch_seed.c. A seed that fails is no error, but leaves its log. */

/* The seed's lines of the manifest, if its output is whole and unchanged; otherwise NULL. */
const char *wg_batch_finished(wg_context *context, const wg_batch *batch, int64_t seed);
bool wg_batch_make(wg_context *context, const wg_batch *batch, int64_t seed);
/* Why a seed has not finished, in one line. */
const char *wg_batch_reason(wg_context *context, const wg_batch *batch, int64_t seed);
/* Starts `sh -c SCRIPT sh ARGUMENT` with no input, and its output and errors in those files. */
bool wg_start_shell(wg_context *context, const char *script, const char *argument,
                    const char *output, const char *errors, pid_t *child);

/* Hands the chunks to GNU parallel or Slurm, and waits. In batch_engine.c. */
bool wg_batch_delegate(wg_cli *cli, const wg_batch *batch);

typedef WG_ARRAY(uint64_t) wg_seed_list;
/* The seeds that have a record, whole or not, in no order. */
bool wg_batch_recorded(wg_context *context, const wg_batch *batch, wg_seed_list *seeds);

#endif
