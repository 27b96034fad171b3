/* A TIFF, with or without the tags of GeoTIFF. */
#include "import.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    fuzz_import(data, size, &wg_heightmap_import, WG_WORDS("file", "fuzz", "size", "3"), NULL);
    return 0;
}
