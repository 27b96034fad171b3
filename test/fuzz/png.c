/* A PNG, as a mask and as heights. */
#include "import.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const char *space = size % 2 ? "flat" : "globe";
    fuzz_import(data, size, &wg_mask_import, WG_WORDS("file", "fuzz", "size", "3", space, "true"),
                NULL);
    fuzz_import(data, size, &wg_heightmap_import,
                WG_WORDS("file", "fuzz", "size", "3", "encoding", size % 3 ? "luma" : "terrarium"),
                NULL);
    return 0;
}
