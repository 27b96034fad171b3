/* Fuzzed bytes, read as a run of choices. When they run out, every choice is the first. */
#ifndef WG_FUZZ_CHOICES_H
#define WG_FUZZ_CHOICES_H

#include "base/context.h"

typedef struct choices {
    const uint8_t *bytes;
    size_t left;
} choices;

static inline size_t choose(choices *from, size_t count)
{
    size_t value = 0;
    for (size_t span = 1; span < count && from->left > 0; span *= 256, from->left--)
        value = value * 256 + *from->bytes++;
    return count ? value % count : 0;
}

static inline double absurd_number(choices *from)
{
    static const double numbers[] = {
        0,   1,     -1,     2,       0.000001,  0.5,        90,         -90,        180,  -180, 255,
        360, 65535, 999999, -999999, 999999999, -999999999, 2147483647, 4294967295, 3e38, -3e38};
    size_t place = choose(from, 2 * WG_COUNT(numbers));
    return place < WG_COUNT(numbers) ? numbers[place] : (double)choose(from, 256);
}

/* libFuzzer's tracing of comparisons cannot guide choices, and would take most of the time, so the
 * Makefile links it to this. */
void ignore_comparison(void);
__attribute__((no_sanitize("coverage"))) void ignore_comparison(void)
{
}

#endif
