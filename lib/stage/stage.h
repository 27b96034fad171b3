/* The stages and formats, and the one way to run them. The tools and the library both come here. */
#ifndef WG_STAGE_STAGE_H
#define WG_STAGE_STAGE_H

#include "world/definition.h"

#define STAGE(name) extern const wg_stage wg_##name##_stage;
#define IMPORT(name) extern const wg_stage wg_##name##_import;
#define EXPORT(name) extern const wg_export wg_##name##_export;
#define RENDER(name) extern const wg_export wg_##name##_render;
#include "stage/list.h"

/* Each ends with NULL. They are apart so that a tool links only what it uses. */
extern const wg_stage *const wg_stages[];
extern const wg_stage *const wg_imports[];
extern const wg_export *const wg_exports[];
extern const wg_export *const wg_renders[];

/* A definition's own word: "json" of "export json". */
const char *wg_word_of(const wg_definition *definition);
/* Writes every definition, as JSON. */
bool wg_describe_all(wg_sink *sink);

/* What is asked of a stage or a format. Its memory is scratch. */
typedef struct wg_request {
    const wg_definition *definition;
    void *params;
    uint64_t given;   /* a bit for each option of the table */
    const char *seed; /* NULL unless given */
    bool has_input;
} wg_request;

bool wg_request_open(wg_context *context, const wg_definition *definition, wg_request *request);
bool wg_request_set(wg_context *context, wg_request *request, const wg_option *option,
                    const char *text);
/* Takes any text, or "random" to draw one. */
bool wg_request_seed(wg_context *context, wg_request *request, const char *text);
/* Checks the options together, and prepares. Call it once, after the last of them. */
bool wg_request_settle(wg_context *context, wg_request *request, bool has_input);
/* Whether it asks for the stage's answer, not for worlds. */
bool wg_asks_answer(const wg_stage *stage, const wg_request *request);
/* Puts the answer in the folder, under an empty name, and then fails if the stage did. */
bool wg_give_answer(wg_context *context, const wg_stage *stage, const wg_request *request,
                    wg_folder to);
/* The option that is a file operand; NULL unless it is an importer. */
const wg_option *wg_operand_of(const wg_definition *definition);

/* The world that a stage starts from: of the seed given, else 0 for an import, else one drawn. */
wg_world *wg_start_world(wg_context *context, const wg_request *request);

static inline bool wg_reworks(const wg_stage *stage, const wg_request *request)
{
    return stage->rework.is_asked && stage->rework.is_asked(request->params);
}

static inline bool wg_stage_suits(const wg_stage *stage, const wg_request *request,
                                  const wg_world *world)
{
    return wg_reworks(stage, request) ? stage->rework.suits(world)
                                      : stage->suits && stage->suits(world);
}

/* What it would need of a world that does not suit; NULL if it takes none. */
static inline const char *wg_stage_needs(const wg_stage *stage, const wg_request *request)
{
    return wg_reworks(stage, request) ? stage->rework.needs : stage->needs;
}

/* Whether new worlds come of the one at hand; if not, that one is changed. */
static inline bool wg_derives(const wg_stage *stage, const wg_request *request)
{
    return stage->derive && (request->has_input || !stage->run) && !wg_reworks(stage, request);
}

/* Runs the stage on a world that is the caller's to change, drops what that makes stale, and adds
 * to its history. After a failure the world is fit only to be freed. */
bool wg_change_world(wg_context *context, const wg_stage *stage, const wg_request *request,
                     wg_world *world);

typedef struct wg_derivation {
    const wg_stage *stage;
    const wg_request *request;
    const wg_world *source;
    void *params;
    size_t count;
} wg_derivation;

/* Counts the worlds that come of the source. If the request has input and a seed, that must be the
 * source's `stage_seed`. The derivation is in scratch memory. */
bool wg_derivation_open(wg_context *context, const wg_stage *stage, const wg_request *request,
                        const wg_world *source, wg_derivation *derivation);
/* One of them, with its history. Any thread may ask. */
wg_world *wg_derive_world(wg_context *context, const wg_derivation *derivation, size_t index);

/* All of the above at once, for a caller whose options are a list: name, value, ..., NULL. */
bool wg_request_read(wg_context *context, wg_request *request, const char *const *options);

typedef struct wg_worlds {
    wg_world **items; /* in scratch memory; the worlds are the caller's to free */
    size_t count, capacity;
} wg_worlds;

void wg_worlds_free(wg_worlds *worlds);
/* Leaves `input`, which may be NULL, as it is. Refuses to make more than `most` worlds. */
bool wg_run_request(wg_context *context, const wg_stage *stage, wg_request *request,
                    const wg_world *input, size_t most, wg_worlds *made);
/* The same from a list of options, for one world. */
wg_world *wg_run_stage(wg_context *context, const wg_stage *stage, const char *const *options,
                       const wg_world *input);

/* The output for a file's path, or for a stream if that is NULL, in scratch memory. `put` takes
 * further files by their whole paths. */
bool wg_output_at(wg_context *context, const wg_export *format, const char *path, wg_folder put,
                  wg_output *output);
/* Whether the format will write all its files through `beside`. */
bool wg_fills_mark(const wg_export *format, const char *path);

#endif
