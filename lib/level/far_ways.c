/* The level is taken in blocks. Those with open ground spread at one pace, and where two that are
 * still apart meet, a straight way is kept between the blocks that they came from. */
#include "level/far_ways.h"

#include "base/sets.h"
#include "space/flood.h"
#include "space/grid.h"

#include <stdlib.h>

enum { BLOCK = 16 /* tiles a side */ };

typedef struct blocks {
    wg_flood flood;
    uint8_t *is_kept;
    uint32_t *part, *sets;
    wg_flooded *origin;
} blocks;

static void keep_line(blocks *job, wg_flooded from, wg_flooded to)
{
    int across = to.x - from.x, down = to.y - from.y, steps = WG_MAX(abs(across), abs(down));
    for (int i = 1; i < steps; i++)
        job->is_kept[(from.y + down * i / steps) * job->flood.width + from.x + across * i / steps] =
            true;
}

static bool spreads(void *argument, wg_flooded from, wg_flooded to)
{
    blocks *job = argument;
    size_t here = wg_flood_cell(&job->flood, from), there = wg_flood_cell(&job->flood, to);
    if (!job->part[there]) {
        job->part[there] = job->part[here], job->origin[there] = job->origin[here];
        return true;
    }
    if (wg_sets_join(job->sets, job->part[here], job->part[there]))
        keep_line(job, job->origin[here], job->origin[there]);
    return false;
}

static bool is_near_kept(const blocks *job, int x, int y)
{
    for (int row = WG_MAX(y - 1, 0); row <= WG_MIN(y + 1, job->flood.height - 1); row++)
        for (int column = WG_MAX(x - 1, 0); column <= WG_MIN(x + 1, job->flood.width - 1); column++)
            if (job->is_kept[row * job->flood.width + column])
                return true;
    return false;
}

/* With `clear`, makes the block's terrain unfit; otherwise says whether any of it is open. */
static bool visit_block(const wg_carver *carver, int x, int y, bool clear)
{
    size_t width = (size_t)WG_MIN(BLOCK, carver->map.width - x * BLOCK);
    for (int row = y * BLOCK; row < WG_MIN((y + 1) * BLOCK, carver->map.height); row++) {
        uint8_t *first =
            carver->terrain + (size_t)row * (size_t)carver->map.width + (size_t)x * BLOCK;
        if (clear)
            memset(first, 0, width);
        else if (memchr(first, WG_TERRAIN_OPEN, width))
            return true;
    }
    return false;
}

bool wg_keep_to_far_ways(wg_context *context, wg_carver *carver)
{
    int columns = (carver->map.width + BLOCK - 1) / BLOCK,
        rows = (carver->map.height + BLOCK - 1) / BLOCK;
    size_t count = (size_t)columns * (size_t)rows;
    blocks job = {{columns, rows},
                  WG_NEW(context, uint8_t, count),
                  WG_NEW(context, uint32_t, count),
                  wg_sets_new(context, count + 1),
                  WG_NEW(context, wg_flooded, count)};
    uint32_t parts;
    for (int i = 0; i < columns * rows && !wg_failed(context); i++) {
        job.origin[i] = (wg_flooded){(uint16_t)(i % columns), (uint16_t)(i / columns)};
        if ((job.is_kept[i] = visit_block(carver, i % columns, i / columns, false)))
            wg_flood_source(context, &job.flood, i % columns, i / columns);
    }
    if (wg_failed(context) ||
        !wg_grid_components(context, (wg_mask){columns, rows, job.is_kept}, job.part, &parts) ||
        !wg_flood_spread(context, &job.flood, spreads, &job))
        return false;
    for (int i = 0; i < columns * rows; i++)
        if (!is_near_kept(&job, i % columns, i / columns))
            visit_block(carver, i % columns, i / columns, true);
    return true;
}
