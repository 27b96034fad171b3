/* Any bytes, as a user's file, give an error or a valid world. */
#ifndef WG_FUZZ_IMPORT_H
#define WG_FUZZ_IMPORT_H

#include "fuzz.h"
#include "stage/stage.h"

/* A small file may rightly describe a vast picture, which is no finding and takes long. */
static inline void *fuzz_resize(void *user, void *memory, size_t size)
{
    enum { LARGEST_BLOCK = 1 << 22 };
    (void)user;
    if (size == 0)
        free(memory);
    return size == 0 || size > LARGEST_BLOCK ? NULL : realloc(memory, size);
}

/* The file called "fuzz" is the input, and any other is a few bytes of samples. */
static inline bool fuzz_read(wg_context *context, void *user, wg_source *source)
{
    static const char samples[] = "twenty-four bytes of RAW";
    (void)context;
    *source = strcmp(source->name, "fuzz") == 0
                  ? *(const wg_source *)user
                  : (wg_source){source->name, samples, sizeof samples - 1};
    return true;
}

/* `then` is a stage for the world that comes of it, or NULL. The options are as for
 * wg_run_stage(). */
static inline void fuzz_import(const uint8_t *data, size_t size, const wg_stage *importer,
                               const char *const *options, const wg_stage *then)
{
    enum { MOST_CELLS = 1 << 16 };
    wg_source input;
    wg_context context = {.jobs = 1,
                          .host = {.allocator = {fuzz_resize}, .files = {fuzz_read, NULL, &input}}};
    input = fuzz_source(&context, data, size);
    wg_world *world = wg_run_stage(&context, importer, options, NULL);
    if (world ? !wg_world_validate(&context, world) : !wg_failed(&context))
        abort();
    if (world && then && wg_cell_count(world) <= MOST_CELLS) {
        wg_world *next = wg_run_stage(&context, then, WG_WORDS(NULL), world);
        if (next && !wg_world_validate(&context, next))
            abort();
        wg_world_free(next);
    }
    wg_world_free(world);
    wg_context_close(&context);
}

#endif
