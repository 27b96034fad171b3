/* How a stage or a format is defined: one value, beside its code, named in lib/stage/list.h.
 * Its tool, help, completion, history, library call and bindings all follow from that value. */
#ifndef WG_WORLD_DEFINITION_H
#define WG_WORLD_DEFINITION_H

#include "base/option.h"
#include "world/world.h"

/* Parts that a stage writes, named as for wg_drop(). They go stale, and are dropped, when a stage
 * that is earlier in the list changes or drops any part in `from`. */
typedef struct wg_product {
    const char *parts;     /* NULL ends the list */
    const char *from;      /* NULL if they never go stale */
    const char *only_with; /* a setting without which they are the user's, and stay; or NULL */
} wg_product;

/* An importer is a stage too: its name starts with "import ", and it has a WG_OPERAND. */
typedef struct wg_stage {
    wg_definition definition;
    bool starts;     /* without input, it starts from a world that has no space */
    bool idempotent; /* a second run changes nothing, so it adds no line of history either */

    /* Whether it works on a world that it is given, and what it would need to: "a tile map; run
     * wgen-tiles first". NULL if it takes none. */
    bool (*suits)(const wg_world *world);
    const char *needs;

    const char *reads; /* parts, beside those that its products are from */
    const wg_product *products;
    /* Other stages' parts that it changes. It may write in place only these and its products: all
     * other cells are shared with the caller's world. */
    const char *edits;

    /* Changes the world, inside a scope. Several may run at once. */
    bool (*run)(wg_context *context, wg_world *world, const void *params);

    /* If set, a world that is given stays as it is, and `count` new ones come of it; so too the
     * empty world, if there is no `run`. `count` has its own copy of the parameters, in which it
     * may keep what those worlds share. `derive` gets a copy of that copy, which it changes to
     * the options that would make this world alone, and a world with the source's seed and history
     * but no space. It may give the world another seed. Several may run at once. */
    bool (*count)(wg_context *context, const wg_world *source, void *params, size_t *count);
    bool (*derive)(wg_context *context, const wg_world *source, size_t index, void *params,
                   wg_world *world);

    /* If set, and the options ask for it, nothing is derived: `run` changes a world that suits. */
    struct {
        bool (*is_asked)(const void *params);
        bool (*suits)(const wg_world *world);
        const char *needs;
    } rework;

    /* Writes text in place of a world, when an option that `answers` is given. What it has written
     * stands even if it then fails. */
    bool (*answer)(wg_sink *sink, const void *params);

    const char *const *extensions; /* of files that an importer reads; ends with NULL */
} wg_stage;

#define WG_OPERAND(kind, type, field) WG_OPTION("file", kind, type, field), .operand = true

/* Where a world is being written, and as what. */
typedef struct wg_output {
    const char *folder; /* "." for a stream */
    const char *name;   /* the file's path from there; NULL for a stream */
    wg_folder beside;   /* takes further files, by their paths from there */
    bool more;          /* another world follows */
    const struct wg_export *format;
} wg_output;

/* A format of wgen-export or wgen-render: its name starts with "export " or "render ". */
typedef struct wg_export {
    wg_definition definition;
    const char *const *extensions; /* that pick it; ends with NULL; may be NULL */
    bool binary;                   /* refused on a terminal */
    bool several;                  /* one file can hold several worlds */
    /* If the output's name holds this, as in "{face}", the format fills it in and writes every
     * file through `beside`, and none to the sink. */
    const char *mark;
    bool (*suits)(const wg_world *world);
    const char *needs; /* "a planet" */
    bool (*write)(wg_sink *sink, const wg_world *world, const void *params,
                  const wg_output *output);
    /* If set, sees chunks that will be written together, and sets what they must have in common. */
    bool (*share)(wg_context *context, wg_world *const *chunks, size_t count, void *params);
} wg_export;

#endif
