/* An ESRI ASCII grid, the header of RAW, and a coordinate system. */
#include "import.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    fuzz_import(data, size, &wg_heightmap_import, WG_WORDS("file", "fuzz", "size", "3"), NULL);
    fuzz_import(data, size, &wg_heightmap_import,
                WG_WORDS("file", "samples", "header", "fuzz", "crs", "fuzz", "size", "3"), NULL);
    return 0;
}
