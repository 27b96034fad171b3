/* Any bytes as a biome table give an error, or a table that names every place. */
#include "planet/climate/biomes.h"
#include "fuzz.h"

#include <float.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    wg_context context = {.jobs = 1};
    wg_source source = fuzz_source(&context, data, size);
    const wg_biomes *biomes = wg_biomes_read(&context, &source);
    for (int koppen = 0; biomes && koppen < WG_KOPPEN_CLASSES; koppen++) {
        bool covered = false;
        for (size_t i = 0; i < biomes->rule_count[koppen]; i++) {
            const wg_biome_rule *rule = &biomes->rule[koppen][i];
            bool fits_anything = true;
            for (int measure = 0; measure < WG_BIOME_MEASURES; measure++)
                fits_anything &= rule->low[measure] == -FLT_MAX && rule->high[measure] == FLT_MAX;
            covered |= fits_anything;
            if (rule->biome >= biomes->count)
                abort();
        }
        if (!covered)
            abort();
    }
    wg_context_close(&context);
    return 0;
}
