/* Any bytes as a PNG give an error or a valid world. */
#include "exchange/heightmap/heightmap.h"
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    wg_context context = {.jobs = 1};
    wg_source source = fuzz_source(&context, data, size);
    wg_mask_params params = wg_mask_defaults();
    params.space = (wg_picture_space){.size = {3, 3}, .flat = size % 2};
    wg_world *world = wg_world_new(&context, "0");
    if (world && wg_import_mask(&context, &source, &params, world) &&
        !wg_world_validate(&context, world))
        abort();
    wg_world_free(world);
    wg_context_close(&context);
    return 0;
}
