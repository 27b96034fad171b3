/* A user's pipeline, run for a range of seeds into a folder. See wgen-batch(1) for the folder.
 *
 * A finished seed has a record in the state folder: a line for each file that it read, of digest
 * and path, and then its lines of the manifest. */
#ifndef WG_CLI_BATCH_BATCH_H
#define WG_CLI_BATCH_BATCH_H

#include "cli/cli.h"

typedef enum wg_engine { WG_LOCAL, WG_GNU_PARALLEL, WG_SLURM } wg_engine;

typedef struct wg_batch_params {
    wg_engine engine;
    wg_maybe_int chunk; /* seeds in each job of an engine */
    wg_maybe_int part;  /* run only this chunk, as an engine's job does */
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

/* folder.c: whose the folder is, and what it holds. */

/* Locks the folder, and makes it this pipeline's unless it is another's or the user's files are in
 * the way. */
bool wg_batch_claim(wg_context *context, const wg_batch *batch);
/* Fails unless the folder was claimed for this pipeline, by this release. */
bool wg_batch_claimed(wg_context *context, const wg_batch *batch);
typedef WG_ARRAY(uint64_t) wg_seed_list;
/* The seeds that have a record, in no order. */
bool wg_batch_recorded(wg_context *context, const wg_batch *batch, wg_seed_list *seeds);
const char *wg_result_path(wg_context *context, const wg_batch *batch, int64_t seed);
const char *wg_record_path(wg_context *context, const wg_batch *batch, int64_t seed);
/* False if there is no such file, which is no error. `path` may be NULL after a failure. */
bool wg_load_if_there(wg_context *context, const char *path, wg_source *source);
/* Fails, saying that the file is the user's. */
bool wg_refuse_to_replace(wg_context *context, const char *path);

/* inputs.c: the files and variables that are as much a part of a pipeline as its text. */

typedef WG_ARRAY(const char *) wg_text_list;
/* The names of the variables that the pipeline takes from the environment, set or not. */
bool wg_pipeline_variables(wg_context *context, const char *pipeline, wg_text_list *names);
/* Writes a record's lines for the files in the log of wg_log_input(), and those that the command
 * names. A file that changed from `started` on is the command's own work, and is left out. */
bool wg_put_inputs(wg_sink *record, const char *command, const char *log, int64_t started);
/* Fails if a file has changed since a result that is still there was made from it. */
bool wg_batch_inputs_unchanged(wg_context *context, const wg_batch *batch);

/* seed.c: one seed's work. A seed that fails is no error, but leaves its log. */

/* The seed's lines of the manifest, if its result is whole and unchanged; otherwise NULL. */
const char *wg_batch_finished(wg_context *context, const wg_batch *batch, int64_t seed);
bool wg_batch_make(wg_context *context, const wg_batch *batch, int64_t seed);
/* Why a seed has not finished, in one line. */
const char *wg_batch_reason(wg_context *context, const wg_batch *batch, int64_t seed);

/* engine.c: hands the chunks to GNU parallel or Slurm, and waits. */
bool wg_batch_delegate(wg_cli *cli, const wg_batch *batch);

#endif
