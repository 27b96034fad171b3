#include "planet/relief/cratons.h"

#define DROWNED_KM 400.0f /* a craton further out to sea belongs to some other outline */

enum { TRIES = 2000, RIVALS = 2 };

/* Each is the further inland of two random places on land. */
void wg_find_cratons(const wg_sketch *sketch, const float *inland, wg_cratons *cratons)
{
    uint64_t seed = wg_seed_name(sketch->seed, "cratons");
    cratons->count = 0;
    for (uint64_t index = 0; index < WG_MOST_CRATONS; index++) {
        wg_random random = wg_random_from(wg_seed_item(seed, index));
        uint32_t best = WG_NONE;
        for (int attempt = 0, found = 0; attempt < TRIES && found < RIVALS; attempt++) {
            uint32_t cell = wg_random_below(&random, sketch->cube.cells);
            found += inland[cell] > 0;
            if (inland[cell] > (best == WG_NONE ? 0 : inland[best]))
                best = cell;
        }
        if (best == WG_NONE)
            continue;
        cratons->at[cratons->count] = wg_sketch_at(sketch, best);
        cratons->inland[cratons->count++] = inland[best];
    }
}

bool wg_write_cratons(wg_context *context, wg_world *world, const wg_cratons *cratons)
{
    wg_table *table = wg_table_new(context, world, "craton", WG_CRATON_SCHEMA, 0);
    for (int index = 0; table && index < cratons->count; index++) {
        double longitude, latitude;
        wg_vec3_to_lon_lat(cratons->at[index], &longitude, &latitude);
        if (!wg_table_append(context, table, 3, wg_fix_from_double(round(10 * longitude) / 10),
                             wg_fix_from_double(round(10 * latitude) / 10),
                             (uint32_t)ceil(cratons->inland[index])))
            return false;
    }
    return table != NULL;
}

void wg_read_cratons(const wg_world *world, const wg_sketch *sketch, const float *inland,
                     wg_cratons *cratons)
{
    const wg_table *table = wg_table_find(world, "craton");
    const wg_fix *longitude = wg_cells(table, "lon", WG_FIX);
    const wg_fix *latitude = wg_cells(table, "lat", WG_FIX);
    const uint32_t *depth = wg_cells(table, "inland", WG_U32);
    size_t rows = longitude && latitude && depth ? table->rows : 0;
    cratons->count = 0;
    for (size_t row = 0; row < rows && cratons->count < WG_MOST_CRATONS; row++) {
        wg_vec3 at = wg_vec3_from_fix(longitude[row], latitude[row]);
        if (inland[wg_cube_cell_at(&sketch->cube, at)] < -DROWNED_KM)
            continue;
        cratons->at[cratons->count] = at;
        cratons->inland[cratons->count++] = depth[row];
    }
    if (cratons->count == 0)
        wg_find_cratons(sketch, inland, cratons);
}
