/* Any bytes as a biome table give an error, or a table that names every place. */
#include "planet/climate/biomes.h"
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const float places[][WG_BIOME_MEASURES] = {
        {-270, 0, -1e6f}, {15, 800, 300}, {200, 1e5f, 1e6f}};
    wg_context context = {.jobs = 1};
    wg_source source = fuzz_source(&context, data, size);
    const wg_biomes *biomes = wg_biomes_read(&context, &source);
    for (int koppen = 0; biomes && koppen < WG_KOPPEN_CLASSES; koppen++)
        for (size_t i = 0; i < WG_COUNT(places); i++)
            if (wg_biome_of(biomes, (uint8_t)koppen, places[i]) >= biomes->count)
                abort();
    wg_context_close(&context);
    return 0;
}
