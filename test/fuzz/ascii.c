/* Any bytes as a typed map give an error or a valid level, and so does wgen-coast after that. */
#include "exchange/ascii/ascii.h"
#include "fuzz.h"
#include "level/coast.h"

enum { MOST_TILES = 1 << 16 };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    wg_context context = {.jobs = 1};
    wg_source source = fuzz_source(&context, data, size);
    wg_world *world = wg_world_new(&context, "0");
    wg_ascii_params reading = wg_ascii_defaults();
    reading.zone = "z|";
    reading.travel = (int)(size % 3);
    wg_coast_params coast = wg_coast_defaults();
    coast.offshore = coast.pad = coast.shallows = 2;
    if (world && wg_import_ascii(&context, &source, &reading, world)) {
        if (!wg_world_validate(&context, world))
            abort();
        if (wg_cell_count(world) <= MOST_TILES && wg_coast_run(&context, world, &coast) &&
            !wg_world_validate(&context, world))
            abort();
    }
    wg_world_free(world);
    wg_context_close(&context);
    return 0;
}
