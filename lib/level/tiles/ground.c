/* The ground that a level is built on: its background, a sea along one side, and rivers. */
#include "level/tiles/build.h"
#include "space/noise.h"

#include <stdlib.h>
#include <string.h>

enum {
    COAST_WAVELENGTH = 52, /* tiles */
    GREATEST_BAY = 26,
    LEAST_SEA = 4,
    DOCK_SEA = 34, /* percent: the most that a dock or a causeway should have to cross */
    PORT_SEA = 26, /* percent, for a kit with no sea of its own */
    COVE_DEPTH = 9,
    COVE_HALF_WIDTH = 9,
    RIVER_PITCH = 192
};

/* Coordinates that run along a side of the level, and inland from it. */
typedef struct frame {
    int side, length, depth;
} frame;

static frame frame_of(const wg_build *build, int side)
{
    return side % 2 ? (frame){side, build->width, build->height}
                    : (frame){side, build->height, build->width};
}

static size_t frame_cell(const wg_build *build, frame axes, int along, int inland)
{
    int across = axes.side < 2 ? axes.depth - 1 - inland : inland;
    return axes.side % 2 ? wg_cell(build, along, across) : wg_cell(build, across, along);
}

static void flood(wg_build *build, size_t cell, const wg_water *water, float depth, float shelf)
{
    const float bank = 1.6F; /* tiles */
    if (depth > 0) {
        if (!(build->flags[cell] & WG_WET) || depth > shelf)
            build->tile[cell] = depth > shelf ? water->deep : water->shallow;
        build->flags[cell] |= WG_WET;
    } else if (water->bank && depth > -bank && !(build->flags[cell] & WG_WET)) {
        build->tile[cell] = water->bank;
    }
}

static bool lay_sea(wg_build *build)
{
    frame axes = frame_of(build, build->sea_side);
    float *x = WG_NEW(build->context, float, 4 * (size_t)axes.depth);
    if (!x)
        return false;
    float *y = x + axes.depth, *z = y + axes.depth, *noise = z + axes.depth;
    wg_random random = wg_random_from(wg_seed_name(build->seed, "sea"));
    wg_fractal bays = {(uint32_t)wg_random_bits(&random), 3, 1.0F / COAST_WAVELENGTH, 0.45F};
    float mean = (float)(build->sea_share / 100 * axes.depth);
    float swing = fminf(fminf(mean, (float)axes.depth - mean) * 0.45F, GREATEST_BAY);
    float tilt = (float)wg_random_real(&random, -2, 2) * swing / (float)axes.length;
    int reach = WG_MIN((int)(mean + 3 * swing) + LEAST_SEA, axes.depth);
    for (int inland = 0; inland < reach; inland++)
        y[inland] = (float)inland * 0.7F;
    for (int along = 0; along < axes.length; along++) {
        for (int inland = 0; inland < reach; inland++)
            x[inland] = (float)along;
        wg_fractal_many(build->context, &bays, x, y, z, (size_t)reach, noise);
        float line = mean + tilt * (float)(along - axes.length / 2);
        for (int inland = 0; inland < reach; inland++) {
            float shore = fmaxf(line + noise[inland] * swing, LEAST_SEA);
            flood(build, frame_cell(build, axes, along, inland), &build->kit->sea,
                  shore - (float)inland, (float)build->kit->sea.width);
        }
    }
    wg_release(build->context, x);
    return true;
}

static bool is_built_on(const wg_build *build, size_t cell)
{
    return build->flags[cell] & (WG_IN_PIECE | WG_KEPT | WG_WAY | WG_BESIDE);
}

void wg_lay_cove(wg_build *build, const wg_way_out *way, const wg_landing *exit)
{
    frame axes = frame_of(build, way->side);
    int place = way->side % 2 ? exit->at.x : exit->at.y;
    int middle = !way->by_sea ? place : build->sea_side < 2 ? axes.length - 1 : 0;
    int half = abs(place - middle) + COVE_HALF_WIDTH, depth = WG_MIN(COVE_DEPTH, axes.depth / 4);
    uint32_t seed = (uint32_t)wg_seed_name(build->seed, "coves");
    for (int along = WG_MAX(middle - 2 * half, 0); along < WG_MIN(middle + 2 * half, axes.length);
         along++)
        for (int inland = 0; inland < 2 * depth; inland++) {
            size_t cell = frame_cell(build, axes, along, inland);
            float across = (float)(along - middle) / (float)half, in = (float)inland / (float)depth;
            float ragged = 1 + 0.5F * wg_noise(seed, (float)along / 12, (float)inland / 12, 0);
            if (!is_built_on(build, cell))
                flood(build, cell, &build->kit->sea,
                      (ragged - sqrtf(across * across + in * in)) * (float)depth,
                      (float)build->kit->sea.width);
        }
}

void wg_raise_causeway(wg_build *build, wg_rect step)
{
    enum { REACH = 6 /* tiles */ };
    const float usual = 1.6F, swing = 3, shelf = 1.5F; /* tiles beyond the road */
    const wg_kit *kit = build->kit;
    uint32_t seed = (uint32_t)wg_seed_name(build->seed, "causeways");
    wg_rect round = wg_grown(build, step, REACH);
    WG_EACH_TILE (round, x, y) {
        size_t cell = wg_cell(build, x, y);
        if (!(build->flags[cell] & WG_WET) || build->flags[cell] & (WG_IN_PIECE | WG_KEPT | WG_WAY))
            continue;
        int across = WG_MAX(WG_MAX(step.left - x, x - step.left - step.width + 1), 0);
        int down = WG_MAX(WG_MAX(step.top - y, y - step.top - step.height + 1), 0);
        float out = sqrtf((float)(across * across + down * down)) -
                    fmaxf(usual + swing * wg_noise(seed, (float)x / 7, (float)y / 7, 0.5F), 1);
        if (out <= 0) {
            build->tile[cell] = kit->sea.bank ? kit->sea.bank : kit->background;
            build->flags[cell] &= (uint8_t)~WG_WET;
        } else if (out <= shelf) {
            build->tile[cell] = kit->sea.shallow;
        }
    }
}

static void lay_river(wg_build *build, frame axes, float middle, wg_random *random)
{
    const wg_water *river = &build->kit->river;
    wg_fractal bends = {(uint32_t)wg_random_bits(random), 3, 1.0F / 56, 0.5F};
    float swing = fminf((float)axes.length / 4, 20);
    float drift = (float)wg_random_real(random, -1, 1) * swing / (float)axes.depth;
    float before = middle + wg_fractal_at(&bends, -1, 0, 0) * swing;
    for (int inland = 0; inland < axes.depth; inland++) {
        float run = (float)inland;
        float centre = middle + drift * run + wg_fractal_at(&bends, run, 0, 0) * swing;
        float stretch = sqrtf(1 + (centre - before) * (centre - before));
        float pool = wg_smoothstep(-0.15F, 0.55F, wg_noise(bends.seed, run / 15, 7.4F, 0.3F));
        float half = (float)river->width * wg_lerp(0.36F, 0.95F, pool);
        int reach = (int)((half * 1.4F + 2) * stretch) + 1;
        for (int along = WG_MAX((int)centre - reach, 0);
             along <= WG_MIN((int)centre + reach, axes.length - 1); along++) {
            float ragged = 1 + 0.4F * wg_noise(bends.seed, run / 5, (float)along / 5, 3.5F);
            flood(build, frame_cell(build, axes, along, inland), river,
                  half * ragged - fabsf((float)along - centre) / stretch, 1.3F);
        }
        before = centre;
    }
}

static void lay_rivers(wg_build *build)
{
    enum { LEAST_SIDE = 48 }; /* a river would leave a smaller level no room */
    wg_random random = wg_random_from(wg_seed_name(build->seed, "river"));
    int side = wg_random_between(&random, 0, 3);
    frame axes = frame_of(build, build->sea_side == WG_NO_SIDE ? side : build->sea_side);
    int rivers = axes.length < LEAST_SIDE ? 0 : WG_MAX(axes.length / RIVER_PITCH, 1);
    for (int i = 0; i < rivers; i++) {
        double place = wg_random_real(&random, 0.25, 0.75);
        if (wg_random_chance(&random, build->kit->river.share))
            lay_river(build, axes, (float)((i + place) * axes.length / rivers), &random);
    }
}

/* A port's sea is where its planet has it. No link has a say, so that none can move the coast. */
void wg_choose_sea(wg_build *build)
{
    const wg_brief *brief = build->params->brief;
    double usual = build->kit->sea.share;
    build->sea_share = WG_OR(build->params->sea, brief ? fmin(usual, DOCK_SEA) : usual);
    build->sea_side = brief ? brief->sea_side : WG_NO_SIDE;
    if (build->sea_side != WG_NO_SIDE && build->sea_share <= 0)
        build->sea_share = PORT_SEA;
    if (build->sea_side == WG_NO_SIDE && build->sea_share > 0)
        build->sea_side = (int)(wg_seed_name(build->seed, "sea side") % 4);
}

bool wg_lay_ground(wg_build *build)
{
    memset(build->tile, build->kit->background, wg_cell(build, 0, build->height));
    if (build->sea_side != WG_NO_SIDE && !lay_sea(build))
        return false;
    lay_rivers(build);
    return true;
}
