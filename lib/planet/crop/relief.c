/* The planet's heights are interpolated by cubics that never overshoot, so that a steep sea floor
 * raises no false shore. Noise then adds every octave between the planet's cells and the crop's,
 * as strong as the ground around is rough. At the shore it is only as strong as the slope, which
 * makes the coast ragged at every scale without moving it far. All of it depends on the place
 * alone, so a closer crop shows the same ground with more detail. */
#include "planet/crop/window.h"

#include "planet/relief/spline.h"
#include "space/noise.h"
#include "space/terrain.h"

enum { PATCH = 4 };
#define FINEST_WAVE 0.004   /* kilometres; single precision can place nothing finer */
#define FINEST_CELLS 2.2    /* a finer octave would only speckle the grid */
#define SEABED_SHARE 0.5f   /* of the roughness that mud leaves showing */
#define FIRST_FREQUENCY 0.5 /* for each of the planet's cells */
#define GAIN 0.5f
#define SHORE_GAIN 0.62f  /* rougher, for a coast of dimension 1.2 or so */
#define WIDEST_BAYS 0.45f /* the most that an octave may add, lest the coast stray */
#define STRENGTH 2.6f     /* for each metre between neighbouring cells */
#define SHORE_STRENGTH 0.45f
#define LEAST_RELIEF 6.0f /* metres */
#define SILT_HEIGHT 16.0f /* metres */
#define SILT_EDGE 0.2f    /* of land_share(), where it ends on average */
#define SILT_BAYS 0.6f
#define NO_LAKE (-INFINITY)
#define HIGHLAND 0.03f /* the share of its height that even level ground has as relief */

/* The sixteen cells round a place, which lies `across` and `down` from the sixth. */
typedef struct patch {
    int face, i, j;
    float across, down;
    float ground[PATCH][PATCH];
    float rough[2][2]; /* the mean step from each middle cell to its neighbours */
    bool land[PATCH][PATCH];
    float lake[2][2], lake_level[2][2];
    float sunken[2][2]; /* 1 or 0; the sea is never among the same four cells */
    bool coastal;       /* it has both land and sea */
} patch;

typedef struct planet_layers {
    const float *height, *land, *lake;
    const uint8_t *sunken;
} planet_layers;

static void load_patch(const wg_cube *cube, const planet_layers *layers, patch *at)
{
    for (int y = 0; y < PATCH; y++)
        for (int x = 0; x < PATCH; x++) {
            int i = WG_MIN(at->i + x - 1, 2 * cube->size - 1),
                j = WG_MIN(at->j + y - 1, 2 * cube->size - 1);
            i = WG_MAX(i, -cube->size);
            j = WG_MAX(j, -cube->size);
            uint32_t cell = wg_cube_cell(cube, at->face, i, j);
            if (cell == WG_NONE)
                cell = wg_cube_cell(cube, at->face, WG_CLAMP(i, 0, cube->size - 1), j);
            float height = layers->height[cell];
            bool land = layers->land[cell] > 0;
            at->land[y][x] = land;
            bool sunken = land && layers->sunken && layers->sunken[cell];
            float depth = layers->lake && land ? WG_CLAMP(layers->lake[cell], 0.0f, WG_HIGHEST) : 0;
            at->ground[y][x] =
                depth > 0 && !sunken ? WG_MAX(height - depth, height / 4) : height - depth;
            at->coastal |= land != at->land[0][0];
            if (x % 3 && y % 3) {
                at->lake[y - 1][x - 1] = depth > 0;
                at->lake_level[y - 1][x - 1] = height;
                at->sunken[y - 1][x - 1] = sunken;
            }
        }
    for (int y = 1; y <= 2; y++)
        for (int x = 1; x <= 2; x++) {
            float here = at->ground[y][x], sum = 0;
            const float around[] = {at->ground[y][x - 1], at->ground[y][x + 1],
                                    at->ground[y - 1][x], at->ground[y + 1][x]};
            /* A deep sea does not make the land beside it rough. */
            for (int way = 0; way < 4; way++)
                sum += fabsf((here > 0 ? WG_MAX(around[way], 0.0f) : around[way]) - here);
            at->rough[y - 1][x - 1] = sum / 4;
        }
}

/* Reloads the patch only if the place has left it. Doubles keep a close crop smooth. */
static void move_patch(const wg_cube *cube, const planet_layers *layers, wg_vec3 direction,
                       patch *at)
{
    int face = 0;
    double out = 0;
    for (int other = 0; other < WG_FACES; other++) {
        double along = wg_vec3_dot(direction, wg_cube_point(other, 0, 0));
        face = along > out ? other : face;
        out = WG_MAX(along, out);
    }
    double u = (wg_vec3_dot(direction, wg_cube_point(face, 1, 0)) - out) / out;
    double v = (wg_vec3_dot(direction, wg_cube_point(face, 0, 1)) - out) / out;
    double x = (wg_atan(u) * (2 / WG_PI) + 0.5) * cube->size - 0.5;
    double y = (wg_atan(v) * (2 / WG_PI) + 0.5) * cube->size - 0.5;
    int i = (int)floor(x), j = (int)floor(y);
    if (face != at->face || i != at->i || j != at->j) {
        *at = (patch){face, i, j};
        load_patch(cube, layers, at);
    }
    at->across = (float)(x - i);
    at->down = (float)(y - j);
}

/* The harmonic mean of two slopes, or level where they disagree. */
static float tame_slope(float before, float after)
{
    return before * after > 0 ? 2 * before * after / (before + after) : 0;
}

typedef struct sloped {
    float value, slope;
} sloped;

static sloped cubic(const float value[PATCH], float share)
{
    float rise = value[2] - value[1];
    float start = tame_slope(value[1] - value[0], rise),
          end = tame_slope(rise, value[3] - value[2]);
    float square = 3 * rise - 2 * start - end, cube = start + end - 2 * rise;
    return (sloped){value[1] + share * (start + share * (square + share * cube)),
                    start + share * (2 * square + 3 * share * cube)};
}

static float blend(const patch *at, float value[2][2])
{
    return wg_lerp(wg_lerp(value[0][0], value[0][1], at->across),
                   wg_lerp(value[1][0], value[1][1], at->across), at->down);
}

/* The ground, and in *slope about how much it rises over one of the planet's cells. */
static float ground_at(const patch *at, float *slope)
{
    float rows[PATCH], slopes[PATCH];
    for (int y = 0; y < PATCH; y++) {
        sloped row = cubic(at->ground[y], at->across);
        rows[y] = row.value;
        slopes[y] = row.slope;
    }
    sloped ground = cubic(rows, at->down);
    float across = wg_lerp(slopes[1], slopes[2], at->down);
    *slope = sqrtf(across * across + ground.slope * ground.slope);
    /* Before noise and silt, the shore is where a bilinear sample of the planet puts it. */
    float flat = wg_lerp(wg_lerp(at->ground[1][1], at->ground[1][2], at->across),
                         wg_lerp(at->ground[2][1], at->ground[2][2], at->across), at->down);
    float gap = fabsf(flat - ground.value) + 1e-6f;
    return wg_lerp(ground.value, flat, wg_smoothstep(4 * gap, 0, fabsf(flat)));
}

/* From -1 where all around is sea, to 1 where all is land. */
static float land_share(const patch *at)
{
    float across[PATCH], down[PATCH], sum = 0;
    wg_spline_weights(at->across, across);
    wg_spline_weights(at->down, down);
    for (int y = 0; y < PATCH; y++)
        for (int x = 0; x < PATCH; x++)
            sum += across[x] * down[y] * (at->land[y][x] ? 1.0f : -1.0f);
    return sum;
}

/* Where low land meets a deep sea the shore would run through the middles of the planet's cells,
 * in straight lines and right angles. A ragged plain of silt, under half a cell wide, hides that.
 */
static float silt_up(patch *at, float ground, float noise)
{
    float land = at->coastal ? land_share(at) : at->land[0][0] ? 1 : -1;
    float inland = land - SILT_EDGE + SILT_BAYS * (1 - land * land) * noise;
    if (inland <= 0)
        return WG_MAX(ground,
                      SILT_HEIGHT * inland + WG_MIN(ground, 0.0f) * wg_smoothstep(0, -1, inland));
    /* It climbs fast from the water, and then gives way to any ground that is higher. */
    float silt = SILT_HEIGHT * sqrtf(inland) * (1 - blend(at, at->lake));
    float sunken = blend(at, at->sunken);
    silt *= 1 - sunken;
    if (ground > 0)
        return sqrtf(ground * ground + silt * silt);
    return sunken > 0 ? ground + silt : WG_MAX(ground, silt);
}

typedef struct textures {
    float hills[WG_BATCH], shore[WG_BATCH];
} textures;

static void weave_textures(const wg_context *worker, const wg_window *window,
                           const wg_window_batch *batch, textures *noise)
{
    double frequency = FIRST_FREQUENCY / wg_cube_spacing(&window->cube);
    double finest = fmax(FINEST_CELLS * window->step, FINEST_WAVE / window->radius);
    float strength = 1, shore_strength = 1, x[WG_BATCH], y[WG_BATCH], z[WG_BATCH], value[WG_BATCH];
    *noise = (textures){0};
    for (uint32_t octave = 0; frequency * finest < 1; octave++) {
        for (size_t i = 0; i < batch->count; i++) {
            x[i] = (float)(batch->direction[i].x * frequency);
            y[i] = (float)(batch->direction[i].y * frequency);
            z[i] = (float)(batch->direction[i].z * frequency);
        }
        /* Taking the axes in turn keeps the octaves' lattices apart. */
        wg_noise_many(worker, (uint32_t)window->seed + octave, octave % 2 ? y : x,
                      octave % 2 ? z : y, octave % 2 ? x : z, batch->count, value);
        for (size_t i = 0; i < batch->count; i++) {
            noise->hills[i] += strength * value[i];
            noise->shore[i] += WG_MIN(shore_strength, WIDEST_BAYS) * value[i];
        }
        frequency *= 2.03;
        strength *= GAIN;
        shore_strength *= SHORE_GAIN;
    }
}

/* The level of the lake that a place may lie in, or NO_LAKE. */
static float lake_level(patch *at, float noise)
{
    float level = NO_LAKE, nearest = 0;
    for (int y = 0; y < 2; y++)
        for (int x = 0; x < 2; x++) {
            float weight =
                at->lake[y][x] * (x ? at->across : 1 - at->across) * (y ? at->down : 1 - at->down);
            level = weight > nearest ? at->lake_level[y][x] : level;
            nearest = WG_MAX(weight, nearest);
        }
    return blend(at, at->lake) + WG_CLAMP(0.4f * noise, -0.35f, 0.35f) > 0.4f ? level : NO_LAKE;
}

static void raise_ground(const wg_context *worker, const wg_window *window, void *argument,
                         const wg_window_batch *batch)
{
    textures noise;
    patch at = {.face = -1};
    weave_textures(worker, window, batch, &noise);
    for (size_t i = 0; i < batch->count; i++) {
        move_patch(&window->cube, argument, batch->direction[i], &at);
        float slope, ground = ground_at(&at, &slope),
                     rough = blend(&at, at.rough) + LEAST_RELIEF + HIGHLAND * WG_MAX(ground, 0.0f);
        ground += window->detail * SHORE_STRENGTH * slope * noise.shore[i] *
                  wg_smoothstep(0.25f * slope + 0.01f, 0, fabsf(ground));
        ground = wg_lerp(ground, silt_up(&at, ground, noise.shore[i]), WG_MIN(window->detail, 1));
        float bump =
            window->detail * STRENGTH * rough * noise.hills[i] * (ground > 0 ? 1 : SEABED_SHARE);
        /* Eased, so that no bump reaches across sea level. */
        float room = fabsf(ground);
        ground += bump * room / sqrtf(room * room + 1.3f * bump * bump + 1e-12f);
        bool land = ground > 0 || blend(&at, at.sunken) > 0;
        window->land[batch->first + i] = land;
        float level = land ? lake_level(&at, noise.shore[i]) : NO_LAKE;
        window->height[batch->first + i] = WG_CLAMP(WG_MAX(level, ground), -WG_HIGHEST, WG_HIGHEST);
        if (window->lake && land)
            window->lake[batch->first + i] = WG_MAX(level - ground, 0.0f);
    }
}

bool wg_window_relief(wg_context *context, const wg_window *window)
{
    const wg_world *planet = window->planet;
    planet_layers layers = {wg_layer(planet, "height", WG_F32), window->planet_land,
                            window->lake ? wg_layer(planet, "lake", WG_F32) : NULL,
                            wg_layer(planet, "sunken", WG_U8)};
    return wg_window_each(context, window, raise_ground, &layers);
}
