/* A table of points. */
#include "import.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    fuzz_import(data, size, &wg_points_import, WG_WORDS("file", "fuzz"), NULL);
    return 0;
}
