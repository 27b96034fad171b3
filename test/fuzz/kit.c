/* Reads and lints a kit, builds a small level from it, and holds that level to its promises. */
#include "fuzz.h"

#include "check/check.h"
#include "level/tiles.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    wg_context context = wg_context_open();
    wg_tiles_params params = {fuzz_source(&context, data, size), .growth.size = {{40, 32}, true}};
    wg_world *world = wg_world_new(&context, "1");
    wg_sink report = wg_sink_to_memory(&context);
    size_t broken = 0;
    if (world && wg_tiles_run(&context, world, &params) &&
        (!wg_world_validate(&context, world) ||
         !wg_check_world(&context, world, NULL, NULL, &report, &broken) || broken))
        abort();
    wg_world_free(world);
    wg_context_close(&context);
    return 0;
}
