/* The clock for benchmarks that time a call within one process. */
#ifndef WG_BENCH_CLOCK_H
#define WG_BENCH_CLOCK_H

#include <time.h>

static inline double seconds_now(void)
{
    struct timespec now = {0};
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

#endif
