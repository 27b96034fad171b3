#include "graph/checksums.h"

#include "base/format.h"
#include "base/parallel.h"
#include "base/random.h"
#include "graph/graph.h"
#include "world/overworld.h"

#include <inttypes.h>
#include <string.h>

enum { ROW_GRAIN = 1 << 16 };

/* Rows are summed, so that their order does not matter. */
typedef uint64_t row_sum(const wg_table *table, size_t begin, size_t end);

typedef struct summing {
    const wg_table *table;
    row_sum *sum;
    uint64_t *parts;
} summing;

static bool sum_part(wg_context *worker, void *argument, size_t begin, size_t end)
{
    (void)worker;
    const summing *job = argument;
    job->parts[begin / ROW_GRAIN] = job->sum(job->table, begin, end);
    return true;
}

static uint64_t sum_table(wg_context *context, const wg_table *table, row_sum *sum)
{
    size_t rows = table ? table->rows : 0, parts = rows / ROW_GRAIN + 1;
    summing job = {table, sum, WG_NEW(context, uint64_t, parts)};
    uint64_t total = 0;
    if (job.parts && wg_parallel(context, rows, ROW_GRAIN, sum_part, &job))
        while (parts > 0)
            total += job.parts[--parts];
    wg_release(context, job.parts);
    return total;
}

/* On the ground environments follow the land, and may be named afresh. */
static uint64_t sum_placements(const wg_table *table, size_t begin, size_t end)
{
    const uint32_t *id = wg_cells(table, "id", WG_U32);
    const wg_fix *x = wg_cells(table, "x", WG_FIX), *y = wg_cells(table, "y", WG_FIX);
    const wg_str *env = wg_has_ground(table->world) ? NULL : wg_cells(table, "env", WG_STR);
    uint64_t sum = 0, name = 0;
    for (size_t row = begin; id && x && y && row < end; row++) {
        if (env && (row == begin || env[row] != env[row - 1]))
            name = wg_seed_name(0, wg_text(table->world, env[row]));
        sum += wg_mix(wg_mix(wg_mix(name + id[row]) + (uint64_t)x[row]) + (uint64_t)y[row]);
    }
    return sum;
}

static void digest_nodes(wg_context *context, const wg_world *world, char text[WG_NUMBER_SIZE])
{
    wg_print(text, WG_NUMBER_SIZE, "%016" PRIx64,
             sum_table(context, wg_table_find(world, "node"), sum_placements));
}

bool wg_record_placement(wg_context *context, wg_world *world)
{
    char text[WG_NUMBER_SIZE];
    digest_nodes(context, world, text);
    wg_drop(world, "set:placed");
    return !wg_failed(context) && wg_set(context, world, "checksum.nodes", text);
}

void wg_review_placement(wg_context *context, wg_world *world)
{
    const char *recorded = wg_get(world, "checksum.nodes");
    recorded = recorded ? recorded : wg_get(world, "placed"); /* as release 1 stored it */
    char text[WG_NUMBER_SIZE];
    if (!recorded || !wg_has_nodes(world))
        return;
    digest_nodes(context, world, text);
    if (wg_failed(context) || strcmp(recorded, text) == 0)
        return;
    wg_drop(world, WG_PLACEMENT_PROMISES " set:promise.places");
    wg_warn(context, "the nodes have been edited by hand, so wgen-nodes' promises about them are "
                     "dropped; wgen-edit would keep them");
}

static uint64_t sum_positions(const wg_table *table, size_t begin, size_t end)
{
    const uint32_t *id = wg_cells(table, "id", WG_U32);
    const wg_fix *x = wg_cells(table, "x", WG_FIX), *y = wg_cells(table, "y", WG_FIX);
    uint64_t sum = 0;
    for (size_t row = begin; id && x && y && row < end; row++)
        sum += wg_mix(((id[row] + 1ULL) * WG_GOLDEN_STEP ^ (uint64_t)x[row]) * WG_GOLDEN_STEP +
                      (uint64_t)y[row]);
    return sum;
}

static uint64_t sum_land_links(const wg_table *table, size_t begin, size_t end)
{
    const uint32_t *a = wg_cells(table, "a", WG_U32), *b = wg_cells(table, "b", WG_U32);
    const wg_str *kind = wg_cells(table, "kind", WG_STR);
    wg_str sea = kind ? wg_find_text(table->world, WG_KIND_SEA) : WG_NONE;
    uint64_t sum = 0;
    for (size_t row = begin; a && b && row < end; row++)
        if (sea == WG_NONE || kind[row] != sea)
            sum += wg_mix(wg_pair_key(a[row], b[row]));
    return sum;
}

static void digest_network(wg_context *context, const wg_world *world, char text[WG_NUMBER_SIZE])
{
    uint64_t sum = world->space.kind == WG_SPHERE || world->space.kind == WG_CUBE;
    sum += sum_table(context, wg_table_find(world, "node"), sum_positions);
    sum += sum_table(context, wg_table_find(world, "link"), sum_land_links);
    wg_print(text, WG_NUMBER_SIZE, "%016" PRIx64, sum);
}

bool wg_mark_settled(wg_context *context, wg_world *world)
{
    char text[WG_NUMBER_SIZE];
    digest_network(context, world, text);
    wg_drop(world, "set:settled");
    return !wg_failed(context) && wg_set(context, world, "checksum.links", text);
}

bool wg_is_settled(wg_context *context, const wg_world *world)
{
    const char *recorded = wg_get(world, "checksum.links");
    char text[WG_NUMBER_SIZE];
    if (recorded)
        digest_network(context, world, text);
    return recorded && !wg_failed(context) && strcmp(recorded, text) == 0;
}
