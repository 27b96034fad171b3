/* A typed map, and wgen-coast after it. */
#include "import.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const char *const travels[] = {"walk", "wade", "swim"};
    fuzz_import(data, size, &wg_ascii_import,
                WG_WORDS("file", "fuzz", "zone", "z|", "travel", travels[size % 3]),
                &wg_coast_stage);
    return 0;
}
