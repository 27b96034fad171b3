/* A room graph in DOT. */
#include "import.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    fuzz_import(data, size, &wg_dot_import, WG_WORDS("file", "fuzz", "graph", "1"), NULL);
    return 0;
}
