/* wgen: planets, overworlds and levels for games. wgen(3) is the manual.
 *
 * A context belongs to one thread at a time, and contexts share nothing. A world is a value: no
 * call changes it, any thread may use it, and it outlives the context that made it. */
#ifndef WGEN_H
#define WGEN_H

#include <stddef.h>
#include <stdint.h>

#ifndef WGEN_API
#if defined(__GNUC__) && !defined(_WIN32)
#define WGEN_API __attribute__((visibility("default")))
#else
#define WGEN_API
#endif
#endif

#ifdef __cplusplus
extern "C" {
#endif

typedef struct wgen_context wgen_context;
typedef struct wgen_world wgen_world;

typedef enum wgen_status {
    WGEN_OK,
    WGEN_USAGE,     /* a name is unknown, or an option is out of range or at odds with another */
    WGEN_BAD_INPUT, /* a file or a world is damaged, or is not what the stage works on */
    WGEN_UNMET,     /* what was asked cannot be made; another seed or size may do */
    WGEN_LIMIT,     /* the work is past a stated limit */
    WGEN_NO_MEMORY,
    WGEN_CANCELLED,
    WGEN_IO,    /* a file could not be read, or the sink refused */
    WGEN_BROKEN /* from wgen_check: a guarantee does not hold */
} wgen_status;

/* Takes the next bytes, and returns 0; anything else stops the call. */
typedef int wgen_sink(void *user, const void *bytes, size_t size);

/* Every member may be zero. */
typedef struct wgen_host {
    void *user; /* the first argument of each function below */

    /* As realloc, but a size of 0 frees. Any thread calls it, until the last world is released. */
    void *(*resize)(void *user, void *memory, size_t size);

    /* The most threads at work, the caller's among them; 0 is one for each processor. */
    int threads;
    /* Has the task run on another thread, and gives what finish_task waits for, or NULL to decline.
     * Without these two, the context keeps threads of its own. */
    void *(*start_task)(void *user, void (*task)(void *argument), void *argument);
    void (*finish_task)(void *user, void *started);

    /* Called often, on the caller's thread. `total` is 0 if unknown. Anything but 0 cancels. */
    int (*progress)(void *user, const char *activity, uint64_t done, uint64_t total);

    /* Gives a file's bytes to the sink and returns 0, or returns 1 if there is no such file.
     * Without it, files come from the disk. */
    int (*read_file)(void *user, const char *name, wgen_sink *sink, void *sink_user);
} wgen_host;

WGEN_API const char *wgen_version(void);

/* `host` is copied, and may be NULL. Gives NULL if memory runs out. */
WGEN_API wgen_context *wgen_open(const wgen_host *host);
WGEN_API void wgen_close(wgen_context *context);
/* Stops the call that is under way. Alone among these functions, any thread may call it. */
WGEN_API void wgen_cancel(wgen_context *context);
/* Keeps a copy of a file, such as a kit, for options to name. NULL bytes forget it. */
WGEN_API wgen_status wgen_add_file(wgen_context *context, const char *name, const void *bytes,
                                   size_t size);

/* What a call leaves in the context. It lasts until the next call that gives a status. */

/* One line on why the call failed; empty if it did not. */
WGEN_API const char *wgen_message(const wgen_context *context);
/* Its warnings, and its notes, such as the scale to give an engine; NULL after the last. */
WGEN_API const char *wgen_warning(const wgen_context *context, size_t index);
WGEN_API const char *wgen_note(const wgen_context *context, size_t index);
/* Its text or bytes, followed by a zero: index 0 is the result, and the rest are the files that
 * belong beside it, such as a tileset's image. NULL after the last. `name` and `size` may be NULL.
 */
WGEN_API const char *wgen_result(const wgen_context *context, size_t index, const char **name,
                                 size_t *size);

/* Making worlds. Options are name, value, name, value, ..., NULL, as the tool's long options
 * without dashes; a switch takes "yes". Each world that comes out is the caller's to release. */

/* `stage` is a tool's name without "wgen-": "tiles". `input` is NULL to start a world. */
WGEN_API wgen_status wgen_run(wgen_context *context, const char *stage, const char *const *options,
                              const wgen_world *input, wgen_world **output);
/* The same where several may come out, as for "node", "all". The list stays in the context. */
WGEN_API wgen_status wgen_run_all(wgen_context *context, const char *stage,
                                  const char *const *options, const wgen_world *input,
                                  wgen_world *const **outputs, size_t *count);
/* As wgen-import, from memory; `name` is the file's. wgen_run takes "import points" too, with the
 * option "file". */
WGEN_API wgen_status wgen_import(wgen_context *context, const char *format,
                                 const char *const *options, const char *name, const void *bytes,
                                 size_t size, wgen_world **output);
/* From a stream of one world, in either form. */
WGEN_API wgen_status wgen_read(wgen_context *context, const void *bytes, size_t size,
                               wgen_world **output);
WGEN_API wgen_status wgen_read_all(wgen_context *context, const void *bytes, size_t size,
                                   wgen_world *const **outputs, size_t *count);
/* NULL is allowed. */
WGEN_API void wgen_release(wgen_world *world);

/* Bytes and text. Without a sink they go to wgen_result. */

/* `format` is "text", "binary", or one of wgen-export's or wgen-render's. The option "output" is
 * the file's name, for a format that names other files after it. */
WGEN_API wgen_status wgen_write(wgen_context *context, const wgen_world *world, const char *format,
                                const char *const *options, wgen_sink *sink, void *user);
/* Verifies the world's promises, and gives a line for each. `overworld`, that of a node's level,
 * and `require`, as wgen-check's option, may be NULL. */
WGEN_API wgen_status wgen_check(wgen_context *context, const wgen_world *world,
                                const wgen_world *overworld, const char *require);
/* As wgen-info --json. */
WGEN_API wgen_status wgen_info(wgen_context *context, const wgen_world *world);
/* The shell pipeline that remakes the world. */
WGEN_API wgen_status wgen_history(wgen_context *context, const wgen_world *world);
/* As wgen-info --hash. */
WGEN_API wgen_status wgen_hash(wgen_context *context, const wgen_world *world, uint64_t *hash);
/* Every stage and format with its options, as JSON. */
WGEN_API wgen_status wgen_describe(wgen_context *context);
/* For options that give text, not a world: "tiles" with "lint", or "import kit". */
WGEN_API wgen_status wgen_answer(wgen_context *context, const char *stage,
                                 const char *const *options);

/* Reading a world. What these give lasts as long as it does, and is NULL for what it lacks. */

typedef enum wgen_type {
    WGEN_U8,
    WGEN_U16,
    WGEN_U32,
    WGEN_I32,
    WGEN_F32,
    WGEN_FIX,  /* int64_t, in millionths */
    WGEN_STR,  /* uint32_t, a place in wgen_texts */
    WGEN_GLYPH /* char, a glyph of the table legend */
} wgen_type;

/* 1 if that stage or format works on the world, else 0: "coast", or "export tiled". */
WGEN_API int wgen_suits(const wgen_world *world, const char *name);
WGEN_API const char *wgen_seed(const wgen_world *world);
/* About how much memory it holds, for a collector to reckon with. */
WGEN_API size_t wgen_size(const wgen_world *world);
/* The space's word in wgen(5), such as "grid", and the size of its layers; either may be NULL. */
WGEN_API const char *wgen_space(const wgen_world *world, int *columns, int *rows);
/* The left, top, width and height of a plane or a grid; otherwise zeros. */
WGEN_API void wgen_extent(const wgen_world *world, double extent[4]);
WGEN_API const char *wgen_setting(const wgen_world *world, const char *name);
/* All the cells, row by row. `type` and `count` may be NULL. */
WGEN_API const void *wgen_layer(const wgen_world *world, const char *name, wgen_type *type,
                                size_t *count);
WGEN_API const void *wgen_column(const wgen_world *world, const char *table, const char *name,
                                 wgen_type *type, size_t *count);
WGEN_API const char *const *wgen_texts(const wgen_world *world, size_t *count);

WGEN_API const char *wgen_setting_name(const wgen_world *world, size_t index);
WGEN_API const char *wgen_layer_name(const wgen_world *world, size_t index);
WGEN_API const char *wgen_table_name(const wgen_world *world, size_t index);
WGEN_API const char *wgen_column_name(const wgen_world *world, const char *table, size_t index);

#ifdef __cplusplus
}
#endif

#endif
