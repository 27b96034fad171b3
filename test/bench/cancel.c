/* usage: cancel STEP...
 *
 * How long a cancel can wait: runs the steps in turn on one world and one thread, and prints for
 * each its CPU milliseconds and the longest between two calls of the host's `progress`. A step is
 * a stage, a format or "check", and then options: "sphere seed 7 size 1024" "png width 4096". */
#include "wgen.h"

#include <stdbool.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

enum { MOST_WORDS = 32 };

typedef struct gaps {
    clock_t last, longest;
} gaps;

static int note_gap(void *user, const char *activity, uint64_t done, uint64_t total)
{
    (void)activity;
    (void)done;
    (void)total;
    gaps *seen = user;
    clock_t now = clock();
    if (now - seen->last > seen->longest)
        seen->longest = now - seen->last;
    seen->last = now;
    return 0;
}

static int discard(void *user, const void *bytes, size_t size)
{
    (void)user;
    (void)bytes;
    (void)size;
    return 0;
}

static wgen_status take_step(wgen_context *context, const char *const *words,
                             const wgen_world *world, wgen_world **made)
{
    if (strcmp(words[0], "check") == 0)
        return wgen_check(context, world, NULL, NULL);
    wgen_status status = wgen_run(context, words[0], words + 1, world, made);
    bool no_stage = status == WGEN_USAGE && strstr(wgen_message(context), "there is no stage");
    return no_stage ? wgen_write(context, world, words[0], words + 1, discard, NULL) : status;
}

static double milliseconds(clock_t ticks)
{
    return 1000.0 * (double)ticks / CLOCKS_PER_SEC;
}

int main(int count, char **steps)
{
    gaps seen;
    wgen_context *context =
        wgen_open(&(wgen_host){.user = &seen, .threads = 1, .progress = note_gap});
    wgen_world *world = NULL;
    wgen_status status = context ? WGEN_OK : WGEN_NO_MEMORY;
    for (int i = 1; i < count && status == WGEN_OK; i++) {
        printf("%-44s", steps[i]);
        const char *words[MOST_WORDS + 1] = {steps[i]};
        char *blank = steps[i];
        for (int word = 1; word < MOST_WORDS && (blank = strchr(blank, ' ')); word++) {
            *blank++ = '\0';
            words[word] = blank;
        }
        wgen_world *made = NULL;
        clock_t start = clock();
        seen = (gaps){start, 0};
        status = take_step(context, words, world, &made);
        note_gap(&seen, NULL, 0, 0);
        printf("%6.0f ms, longest wait %4.0f ms %s\n", milliseconds(seen.last - start),
               milliseconds(seen.longest), wgen_message(context));
        if (made) {
            wgen_release(world);
            world = made;
        }
    }
    wgen_release(world);
    wgen_close(context);
    return status != WGEN_OK;
}
