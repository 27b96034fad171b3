/* usage: level KIT [plan|coast]. Prints the mean seconds of a default level through the library,
 * warm and on one thread: with the plan that it follows, or with its coast. */
#include "clock.h"
#include "wgen.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { WARM_UP = 10, SEEDS = 200, SEED_SIZE = 16 };

static wgen_world *run(wgen_context *context, const char *stage, const char *const *options,
                       wgen_world *input)
{
    wgen_world *output = NULL;
    if (wgen_run(context, stage, options, input, &output) != WGEN_OK) {
        fprintf(stderr, "%s\n", wgen_message(context));
        exit(1);
    }
    wgen_release(input);
    return output;
}

int main(int argc, char **argv)
{
    const char *also = argc > 2 ? argv[2] : "";
    wgen_context *context = wgen_open(&(wgen_host){.threads = 1});
    double start = 0;
    if (argc < 2 || !context)
        return 2;
    for (int i = 0; i < WARM_UP + SEEDS; i++) {
        char seed[SEED_SIZE];
        snprintf(seed, sizeof seed, "%d", i);
        const char *const options[] = {"kit", argv[1], "seed", seed, NULL};
        start = i == WARM_UP ? seconds_now() : start;
        wgen_world *level = strcmp(also, "plan")
                                ? run(context, "tiles", options, NULL)
                                : run(context, "tiles", (const char *const[]){"kit", argv[1], NULL},
                                      run(context, "plan", options + 2, NULL));
        wgen_release(strcmp(also, "coast") ? level : run(context, "coast", NULL, level));
    }
    printf("%f\n", (seconds_now() - start) / SEEDS);
    wgen_close(context);
    return 0;
}
