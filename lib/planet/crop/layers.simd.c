/* Quantities are blended from the four cells round a place. A class comes from one of them, which
 * noise helps to pick so that borders are ragged, and which is land if the place is. */
#include "planet/climate/physics.h"
#include "planet/crop/cropping.h"
#include "planet/crop/ground/lanes.h"
#include "world/climate.h"

#include <float.h>

#define BORDER_SWAY 1.1f /* of the planet's cells, for each unit of noise */
#define SWAY_GAIN 0.62f

enum { SWAY_OCTAVES = 10 };

typedef struct samples {
    const wg_context *context;
    const wg_landscape *landscape;
    const uint8_t *land;
    size_t count;
    bool all_land;
    wg_stencils around;
    bool one_stencil; /* every point has the same four cells */
    uint32_t chosen[WG_BLOCK];
    bool one_chosen;
    float climb[WG_BLOCK]; /* metres above the planet's own ground */
} samples;

static bool all_same(const uint32_t *values, size_t count)
{
    uint32_t differences = 0;
    for (size_t i = 0; i < count; i++)
        differences |= values[i] ^ values[0];
    return !differences;
}

/* The heaviest of the four cells that is land, or sea, as wanted; WG_NONE if none is. */
static uint32_t heaviest_alike(const wg_landscape *landscape, const wg_stencils *at, size_t place,
                               bool land)
{
    uint32_t best = WG_NONE;
    float heaviest = -1;
    for (int corner = 0; corner < 4; corner++)
        if (wg_landscape_is_land(landscape, at->cell[corner][place]) == land &&
            at->weight[corner][place] > heaviest) {
            heaviest = at->weight[corner][place];
            best = at->cell[corner][place];
        }
    return best;
}

/* A delta or a fjord may lie a cell or two from the nearest of its own element. */
static uint32_t nearest_alike(const wg_landscape *landscape, uint32_t cell, bool land)
{
    uint32_t near[8], far[8];
    int count = wg_cube_neighbours(&landscape->cube, cell, near);
    for (int way = 0; way < count; way++)
        if (wg_landscape_is_land(landscape, near[way]) == land)
            return near[way];
    for (int way = 0; way < count; way++)
        for (int on = wg_cube_neighbours(&landscape->cube, near[way], far); on-- > 0;)
            if (wg_landscape_is_land(landscape, far[on]) == land)
                return far[on];
    return cell;
}

static void choose_cells(const wg_stencils *swayed, samples *at)
{
    const wg_landscape *landscape = at->landscape;
    memcpy(at->chosen, swayed->nearest, sizeof at->chosen);
    at->one_chosen = all_same(at->chosen, at->count);
    if (at->one_chosen && at->all_land && wg_landscape_is_land(landscape, at->chosen[0]))
        return;
    for (size_t i = 0; i < at->count; i++) {
        if (wg_landscape_is_land(landscape, at->chosen[i]) == at->land[i])
            continue;
        uint32_t cell = heaviest_alike(landscape, swayed, i, at->land[i]);
        cell = cell != WG_NONE ? cell : heaviest_alike(landscape, &at->around, i, at->land[i]);
        at->chosen[i] =
            cell != WG_NONE ? cell : nearest_alike(landscape, at->around.nearest[i], at->land[i]);
        at->one_chosen = false;
    }
}

/* The same sum, whether or not the points share their cells. */
#define BLEND(at, values, value_of)                                                                \
    do {                                                                                           \
        const wg_stencils *four = &(at)->around;                                                   \
        if ((at)->one_stencil) {                                                                   \
            float a = value_of(four->cell[0][0]), b = value_of(four->cell[1][0]);                  \
            float c = value_of(four->cell[2][0]), d = value_of(four->cell[3][0]);                  \
            for (size_t i = 0; i < (at)->count; i++)                                               \
                (values)[i] = four->weight[0][i] * a + four->weight[1][i] * b +                    \
                              four->weight[2][i] * c + four->weight[3][i] * d;                     \
        } else {                                                                                   \
            for (size_t i = 0; i < (at)->count; i++)                                               \
                (values)[i] = four->weight[0][i] * value_of(four->cell[0][i]) +                    \
                              four->weight[1][i] * value_of(four->cell[1][i]) +                    \
                              four->weight[2][i] * value_of(four->cell[2][i]) +                    \
                              four->weight[3][i] * value_of(four->cell[3][i]);                     \
        }                                                                                          \
    } while (0)

static void take_samples(const wg_grain *grain, const wg_ground_block *block, samples *at)
{
    /* Each octave moves a point its own way. */
    static const float ways[3][3] = {
        {0.82f, -0.41f, -0.41f}, {-0.41f, 0.82f, -0.41f}, {0.58f, 0.58f, 0.58f}};
    const wg_landscape *landscape = at->landscape;
    const int32_t *spot[] = {block->x, block->y, block->z};
    float place[3][WG_BLOCK], moved[3][WG_BLOCK];
    wg_stencils swayed;
    for (int axis = 0; axis < 3; axis++)
        WG_EACH_VECTOR (i, block) {
            wg_floats here =
                          wg_to_floats(wg_load_ints(spot[axis] + i)) * (float)(1 / WG_SPOT_STEPS),
                      there = here;
            float sway = BORDER_SWAY * (float)wg_cube_spacing(&landscape->cube);
            for (int octave = 0; octave < WG_MIN(grain->octaves, SWAY_OCTAVES); octave++) {
                there += sway * ways[octave % 3][axis] * wg_load(block->noise[octave] + i);
                sway *= SWAY_GAIN;
            }
            wg_store(place[axis] + i, here);
            wg_store(moved[axis] + i, there);
        }
    wg_cube_stencils(at->context, &landscape->cube, place[0], place[1], place[2], at->count,
                     &at->around);
    wg_cube_stencils(at->context, &landscape->cube, moved[0], moved[1], moved[2], at->count,
                     &swayed);
    at->all_land = !memchr(at->land, 0, at->count);
    at->one_stencil = true;
    for (int corner = 0; corner < 4; corner++)
        at->one_stencil &= all_same(at->around.cell[corner], at->count);
    choose_cells(&swayed, at);
#define GROUND(cell) WG_MAX(landscape->height[cell], 0.0f)
    BLEND(at, at->climb, GROUND);
    for (size_t i = 0; i < at->count; i++)
        at->climb[i] = WG_MAX(block->ground[i], 0.0f) - at->climb[i];
}

static void blend_floats(const samples *at, const float *from, float lapse, float *restrict values)
{
#define FLOAT(cell) from[cell]
    BLEND(at, values, FLOAT);
    for (size_t i = 0; i < at->count; i++) {
        float value = values[i] - lapse * at->climb[i];
        value = value > -FLT_MAX ? value : -FLT_MAX;
        values[i] = value < FLT_MAX ? value : FLT_MAX;
    }
}

static void blend_bytes(const samples *at, const uint8_t *from, uint8_t *restrict bytes)
{
    float values[WG_BLOCK];
    const uint32_t(*corner)[WG_BATCH] = at->around.cell;
    uint8_t first = from[corner[0][0]];
    if (at->one_stencil && from[corner[1][0]] == first && from[corner[2][0]] == first &&
        from[corner[3][0]] == first) {
        memset(bytes, first, WG_BLOCK);
        return;
    }
#define BYTE(cell) (float)from[cell]
    BLEND(at, values, BYTE);
    for (size_t i = 0; i < at->count; i++)
        bytes[i] = (uint8_t)(int32_t)(values[i] + 0.5f);
}

/* Only cells of the sea count. */
static void blend_sea(const samples *at, const uint8_t *from, uint8_t on_land,
                      uint8_t *restrict bytes)
{
    float values[WG_BLOCK], weights[WG_BLOCK];
    memset(bytes, on_land, WG_BLOCK);
    if (at->all_land)
        return;
#define IS_SEA(cell) (float)!wg_landscape_is_land(at->landscape, cell)
#define SEA_BYTE(cell) (IS_SEA(cell) * (float)from[cell])
    BLEND(at, weights, IS_SEA);
    BLEND(at, values, SEA_BYTE);
    for (size_t i = 0; i < at->count; i++)
        if (!at->land[i] && weights[i] > 0)
            bytes[i] = (uint8_t)(int32_t)(values[i] / weights[i] + 0.5f);
}

static void pick_classes(const samples *at, const wg_column *layer, uint8_t *restrict bytes)
{
    const uint8_t *from = layer->cells;
    size_t size = wg_type_size(layer->type);
    if (size == 1 && at->one_chosen)
        memset(bytes, from[at->chosen[0]], WG_BLOCK);
    else if (size == 1)
        for (size_t i = 0; i < at->count; i++)
            bytes[i] = from[at->chosen[i]];
    else
        for (size_t i = 0; i < at->count; i++)
            memcpy(bytes + i * size, from + at->chosen[i] * size, size);
}

/* Leaves out the tile's margin. */
static void write_part(const wg_crop_tile *tile, wg_tile_part part, const void *values,
                       const wg_column *layer)
{
    size_t size = wg_type_size(layer->type), wide = (size_t)tile->grid->frame.columns * size;
    int left = WG_MAX(part.left, 1),
        count = WG_MIN(part.left + part.columns, tile->columns - 1) - left;
    int top = WG_MAX(part.top, 1), rows = WG_MIN(part.top + part.rows, tile->rows - 1) - top;
    if (count <= 0 || rows <= 0)
        return;
    char *to = (char *)layer->cells + wg_tile_grid_cell(tile, left, top) * size;
    const char *from =
        (const char *)values + (size_t)((top - part.top) * part.columns + left - part.left) * size;
    if (count == part.columns)
        wg_copy_block(to, (size_t)tile->grid->frame.columns, from,
                      (wg_tile_part){left, top, count, rows}, size);
    else
        for (size_t y = 0; y < (size_t)rows; y++)
            memcpy(to + y * wide, from + y * (size_t)part.columns * size, (size_t)count * size);
}

static void guess_weather(const wg_landscape *landscape, const wg_ground_block *block,
                          wg_block_weather *weather)
{
    memset(weather->biome, 0, sizeof weather->biome);
    for (size_t i = 0; !landscape->rain && i < block->count; i++)
        weather->rain[i] = WG_USUAL_RAIN;
    for (size_t i = 0; !landscape->temperature && i < block->count; i++) {
        float sine = (float)block->z[i] * (float)(1 / WG_SPOT_STEPS);
        weather->warmth[i] = wg_guess_temperature(sine * sine, block->ground[i]);
    }
}

void WG_KERNEL(wg_carry_layers)(const wg_context *context, const wg_crop_tile *tile,
                                wg_tile_part part, const wg_ground_block *block,
                                const uint8_t *land, wg_block_weather *weather)
{
    const wg_landscape *landscape = tile->tract.landscape;
    samples at;
    at.context = context;
    at.landscape = landscape;
    at.land = land;
    at.count = block->count;
    take_samples(&tile->tract.grain, block, &at);
    guess_weather(landscape, block, weather);
    for (size_t index = 0; index < tile->grid->carried_count; index++) {
        const wg_carried_layer *layer = &tile->grid->carried[index];
        const wg_column *from = layer->from;
        union {
            float floats[WG_BLOCK];
            uint8_t bytes[WG_BLOCK * sizeof(wg_fix)];
        } values;
        if (layer->how == WG_AS_CLASS)
            pick_classes(&at, from, values.bytes);
        else if (from->type == WG_F32)
            blend_floats(&at, from->cells,
                         layer->how == WG_AS_TEMPERATURE ? wg_earth_physics.lapse / 1000 : 0,
                         values.floats);
        else if (layer->how == WG_AS_SEA_QUANTITY)
            blend_sea(&at, from->cells, layer->on_land, values.bytes);
        else
            blend_bytes(&at, from->cells, values.bytes);
        write_part(tile, part, &values, layer->to);
        if (from->cells == landscape->temperature)
            memcpy(weather->warmth, values.floats, sizeof weather->warmth);
        if (from->cells == landscape->rain)
            memcpy(weather->rain, values.floats, sizeof weather->rain);
        if (from->cells == landscape->biome)
            memcpy(weather->biome, values.bytes, sizeof weather->biome);
    }
}
