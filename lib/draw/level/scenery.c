/* What a level's picture needs to know of each tile beyond its glyph. */
#include "draw/level/block.h"

#include "base/parallel.h"
#include "space/grid.h"

enum { DEEPEST = 15, CHUNK_TILES = 1 << 16, LAND_VOTE = 16 };

uint8_t wg_scenery_count(const wg_scenery *scenery, bool used[WG_GLYPHS])
{
    size_t count[WG_GLYPHS] = {0}, cells = (size_t)scenery->width * (size_t)scenery->height;
    for (size_t cell = 0; cell < cells; cell++)
        count[scenery->tile[cell]]++;
    uint8_t usual = WG_BARE_GROUND;
    for (int glyph = 0; glyph < WG_GLYPHS; glyph++) {
        used[glyph] = count[glyph];
        if (scenery->materials->of_glyph[glyph].kind == WG_LOOK_GROUND &&
            count[glyph] > count[usual])
            usual = (uint8_t)glyph;
    }
    used[usual] = true;
    return usual;
}

typedef struct ground_job {
    const wg_scenery *scenery;
    uint8_t usual, *ground;
} ground_job;

/* The commonest ground in a square, where nearer tiles count for more; or 0. A thing afloat lies on
 * land only if it has no water beside it. Any other stands in water only if that is nearly all
 * round it, so that a dense wood keeps its floor up to a river's bank. */
static uint8_t vote(const wg_scenery *scenery, int x, int y, int reach, bool afloat)
{
    const wg_material *materials = scenery->materials->of_glyph;
    uint16_t votes[WG_GLYPHS] = {0};
    uint8_t best = 0;
    int wet = 0, around = (2 * reach + 1) * (2 * reach + 1) - 1;
    for (int dy = -reach; dy <= reach; dy++) {
        for (int dx = -reach; dx <= reach; dx++) {
            uint8_t glyph = scenery->tile[wg_scenery_cell(scenery, x + dx, y + dy)];
            if (materials[glyph].kind > WG_LOOK_GROUND)
                continue;
            wet += materials[glyph].kind != WG_LOOK_GROUND;
            bool suits = afloat != (materials[glyph].kind == WG_LOOK_GROUND);
            votes[glyph] += (uint16_t)((dx && dy ? 1 : 2) * (suits ? LAND_VOTE : 1));
            if (votes[glyph] > votes[best] ||
                (votes[glyph] == votes[best] && materials[glyph].rank < materials[best].rank))
                best = glyph;
        }
    }
    bool adrift = !afloat && materials[best].kind != WG_LOOK_GROUND && 4 * wet < 3 * around;
    return adrift && materials[scenery->tile[wg_scenery_cell(scenery, x, y)]].kind == WG_LOOK_THING
               ? 0
               : best;
}

static bool find_ground(wg_context *worker, void *argument, size_t begin, size_t end)
{
    (void)worker;
    const ground_job *job = argument;
    const wg_scenery *scenery = job->scenery;
    for (int y = (int)begin; y < (int)end; y++) {
        for (int x = 0; x < scenery->width; x++) {
            size_t cell = wg_scenery_cell(scenery, x, y);
            uint8_t glyph = scenery->tile[cell];
            const wg_material *material = &scenery->materials->of_glyph[glyph];
            if (material->kind > WG_LOOK_GROUND) {
                bool afloat = material->look->trait[WG_TRAIT_AFLOAT] > 0;
                glyph = scenery->wall_depth[cell] < 2 * 16 ? vote(scenery, x, y, 1, afloat) : 0;
                if (!glyph && material->kind == WG_LOOK_THING)
                    glyph = vote(scenery, x, y, 2, afloat);
            }
            job->ground[cell] = glyph ? glyph : job->usual;
        }
    }
    return true;
}

typedef struct depth_job {
    uint8_t *depth;
    size_t width;
    uint8_t root[DEEPEST * DEEPEST + 1];
} depth_job;

static bool keep_depths(wg_context *worker, void *argument, int y, const uint32_t *squared)
{
    (void)worker;
    const depth_job *job = argument;
    for (size_t x = 0; x < job->width; x++)
        job->depth[(size_t)y * job->width + x] = job->root[squared[x]];
    return true;
}

/* The distance from each tile to the nearest of some kinds, a bit for each. */
static uint8_t *find_depths(wg_context *context, const wg_scenery *scenery, const uint8_t *glyphs,
                            unsigned kinds)
{
    size_t cells = (size_t)scenery->width * (size_t)scenery->height;
    depth_job job = {WG_NEW(context, uint8_t, cells), (size_t)scenery->width};
    for (size_t i = 0; i < WG_COUNT(job.root); i++)
        job.root[i] = (uint8_t)(16 * sqrtf((float)i));
    uint8_t chosen[256] = {0};
    for (int glyph = 0; glyph < WG_GLYPHS; glyph++)
        chosen[glyph] = kinds >> scenery->materials->of_glyph[glyph].kind & 1;
    wg_mask mask = {scenery->width, scenery->height, job.depth};
    bool done = job.depth && wg_grid_translate(context, glyphs, chosen, cells, job.depth) &&
                wg_distance_rows(context, mask, DEEPEST, keep_depths, &job);
    return done ? job.depth : NULL;
}

bool wg_scenery_measure(wg_context *context, wg_scenery *scenery, uint8_t usual)
{
    size_t width = (size_t)scenery->width, height = (size_t)scenery->height;
    ground_job job = {scenery, usual, WG_NEW(context, uint8_t, width * height)};
    scenery->ground = job.ground;
    scenery->wall_depth = find_depths(context, scenery, scenery->tile, ~(1U << WG_LOOK_WALL));
    if (!job.ground || !scenery->wall_depth ||
        !wg_parallel(context, height, CHUNK_TILES / width, find_ground, &job))
        return false;
    scenery->water_depth = find_depths(context, scenery, job.ground, 1U << WG_LOOK_GROUND);
    return scenery->water_depth;
}
