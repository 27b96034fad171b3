/* Any bytes as a CSV of points give an error or a valid world. */
#include "exchange/points/points.h"
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    wg_context context = {.jobs = 1};
    wg_source source = fuzz_source(&context, data, size);
    wg_world *world = wg_world_new(&context, "0");
    if (world && wg_import_points(&context, &source, world) && !wg_world_validate(&context, world))
        abort();
    wg_world_free(world);
    wg_context_close(&context);
    return 0;
}
