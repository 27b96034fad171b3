/* A player walks a long way, and the library makes each chunk as it comes: memory does not grow. */
#include "test.h"
#include "wgen.h"

#include <stddef.h>

typedef struct usage {
    size_t held, peak;
} usage;

typedef union header {
    size_t size;
    max_align_t aligned;
} header;

static void *resize(void *user, void *memory, size_t size)
{
    usage *used = user;
    header *block = memory ? (header *)memory - 1 : NULL;
    used->held -= block ? block->size : 0;
    if (size == 0) {
        free(block);
        return NULL;
    }
    block = realloc(block, sizeof *block + size);
    EXPECT(block);
    block->size = size;
    used->held += size;
    used->peak = used->held > used->peak ? used->held : used->peak;
    return block + 1;
}

int main(void)
{
    enum { STEPS = 40, MOST_BYTES = 12 << 20 };
    usage used = {0};
    wgen_context *context = wgen_open(&(wgen_host){&used, resize, 1});
    wgen_world *planet, *chunk;
    EXPECT(context);
    EXPECT(wgen_run(context, "sphere",
                    (const char *[]){"seed", "7", "size", "32", "land", "70", NULL}, NULL,
                    &planet) == WGEN_OK);
    size_t at_rest = 0;
    for (int step = 0; step < STEPS; step++) {
        char place[32];
        snprintf(place, sizeof place, "%d,0", step * 25);
        used.peak = 0;
        EXPECT(wgen_run(
                   context, "crop",
                   (const char *[]){"at", "0,0", "span", "4", "size", "129", "chunk", place, NULL},
                   planet, &chunk) == WGEN_OK);
        wgen_release(chunk);
        at_rest = step ? at_rest : used.held;
        EXPECT(used.held == at_rest && used.peak < at_rest + MOST_BYTES);
    }
    wgen_release(planet);
    wgen_close(context);
    EXPECT(used.held == 0);
    return 0;
}
