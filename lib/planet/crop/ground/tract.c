#include "planet/crop/ground/tract.h"

#include <float.h>
#include <string.h>

#define RIVER_BANK 0.08f /* the slope of ground raised to carry one of the planet's rivers */
#define FAN_SLOPE 0.3f
#define FAN_REACH 260.0f
#define FINEST_NET 200.0    /* between gullies; below that, slopes are smooth */
#define FINEST_VALLEYS 2.2f /* cells between streams, for their valleys to begin to show */
#define FULL_VALLEYS 4.5f
#define FINEST_NOISE 1.8f /* cells between hills, likewise */
#define FULL_NOISE 3.6f

enum { FINEST_OCTAVE = 4, WIDEST_OCTAVE = 28 }; /* as powers of two, in steps */

wg_chord wg_chord_between(wg_vec3 from, wg_vec3 to, double radius)
{
    wg_vec3 way = wg_vec3_sub(to, from);
    double length = wg_vec3_length(way);
    way = wg_vec3_scale(way, length > 0 ? radius / WG_SPOT_STEPS / length : 0);
    return (wg_chord){wg_spot_at(from, radius), (float)way.x, (float)way.y, (float)way.z,
                      (float)length};
}

/* With a cell of 0, the few octaves that every zoom shares. */
static wg_grain choose_grain(const wg_landscape *landscape, float cell)
{
    wg_grain grain = {(uint32_t)wg_seed_name(landscape->seed, "grain"),
                      FINEST_OCTAVE + WG_NET_OCTAVES,
                      .step = (float)(landscape->radius / WG_SPOT_STEPS), .cell = cell,
                      .detail = landscape->detail};
    while (grain.widest < WIDEST_OCTAVE && wg_octave_metres(&grain, 0) < 0.9 * landscape->spacing)
        grain.widest++;
    int most = cell > 0 ? WG_MIN(grain.widest - FINEST_OCTAVE, WG_MOST_OCTAVES) : WG_NET_OCTAVES;
    for (; grain.octaves < most && landscape->detail > 0; grain.octaves++) {
        float cells = cell > 0 ? wg_octave_metres(&grain, grain.octaves) / cell : FULL_NOISE;
        grain.weight[grain.octaves] = wg_smoothstep(FINEST_NOISE, FULL_NOISE, cells);
        if (grain.weight[grain.octaves] == 0)
            break;
    }
    return grain;
}

static float level_strength(const wg_landscape *landscape, int level)
{
    double spacing = wg_level_spacing(landscape, level);
    if (level == 0)
        return landscape->resolved > 0;
    return spacing < FINEST_NET || landscape->detail == 0
               ? 0
               : wg_smoothstep(FINEST_VALLEYS, FULL_VALLEYS, (float)(spacing / landscape->cell));
}

void wg_block_add(wg_tract *tract, wg_vec3 point, wg_face_place place, wg_ground_block *block)
{
    wg_fixed_point spot = wg_spot_at(point, tract->landscape->radius);
    wg_countryside country = wg_country_at(&tract->survey, place);
    size_t index = block->count++;
    wg_block_put(block, index, spot);
    for (int field = 0; field < WG_COUNTRY_FIELDS; field++)
        block->field[field][index] = country.field[field];
}

static inline bool reaches(const wg_ball *round, float step, const wg_chord *line, float reach)
{
    const float slack = 1.01f;
    float x = (float)(round->middle.x - line->from.x), y = (float)(round->middle.y - line->from.y),
          z = (float)(round->middle.z - line->from.z);
    float along = x * line->x + y * line->y + z * line->z;
    float nearest = (fabsf(along) - fabsf(along - line->length) + line->length) / 2;
    float square = (x * x + y * y + z * z) * step * step;
    reach += round->radius;
    return square - nearest * (2 * along - nearest) <= slack * reach * reach + 1e-5f * square;
}

static size_t count_valleys(const wg_tract *tract)
{
    size_t size = tract->channels.count + 1;
    for (int level = 0; level < tract->levels; level++)
        size += tract->valleys[level].count;
    return size;
}

static const wg_valley **list_valleys(const wg_valleys *all, const wg_valley **room,
                                      wg_valley_list *list)
{
    *list = (wg_valley_list){room, all->count};
    for (size_t i = 0; i < all->count; i++)
        room[i] = &all->items[i];
    return room + all->count;
}

bool wg_select_all(wg_context *context, const wg_tract *tract, wg_selection *all)
{
    const wg_feature **features = WG_NEW(context, const wg_feature *, tract->features.count);
    const wg_valley **room = WG_NEW(context, const wg_valley *, count_valleys(tract));
    if (!features || !room)
        return false;
    *all = (wg_selection){{features, tract->features.count}};
    for (size_t i = 0; i < tract->features.count; i++)
        features[i] = &tract->features.items[i];
    room = list_valleys(&tract->channels, room, &all->channels);
    for (int level = 0; level < tract->levels; level++)
        room = list_valleys(&tract->valleys[level], room, &all->valleys[level]);
    return true;
}

static const wg_valley **pick_valleys(wg_valley_list from, const wg_ball *round, float step,
                                      const wg_valley **room, wg_valley_list *list)
{
    size_t count = 0;
    for (size_t i = 0; i < from.count; i++) {
        room[count] = from.items[i];
        count += reaches(round, step, &from.items[i]->line, from.items[i]->reach);
    }
    *list = (wg_valley_list){room, count};
    return room + count;
}

void wg_select_near(const wg_tract *tract, const wg_selection *from, wg_ball round,
                    wg_selection *near)
{
    float step = tract->grain.step;
    near->features.count = 0;
    for (size_t i = 0; i < from->features.count; i++)
        if (reaches(&round, step, &from->features.items[i]->line, from->features.items[i]->reach))
            near->features.items[near->features.count++] = from->features.items[i];
    const wg_valley **room =
        pick_valleys(from->channels, &round, step, near->channels.items, &near->channels);
    for (int level = 0; level < tract->levels; level++)
        room = pick_valleys(from->valleys[level], &round, step, room, &near->valleys[level]);
}

static void carve_level(const wg_context *context, const wg_tract *tract, const wg_grain *grain,
                        int level, wg_valley_list valleys, wg_ground_block *block)
{
    WG_DISPATCH(context, wg_carve_valleys)
    (grain, valleys, (float)wg_level_spacing(tract->landscape, level),
     grain->cell > 0 ? level_strength(tract->landscape, level) : 1, level > 0, block);
}

bool wg_block_uplands(wg_context *context, const wg_tract *tract, const wg_grain *grain,
                      wg_ground_block *block, float *uplands)
{
    wg_scope scope = wg_scope_open(context);
    wg_selection all;
    if (!wg_select_all(context, tract, &all))
        return false;
    WG_DISPATCH(context, wg_raise_uplands)(grain, all.features, block);
    if (uplands)
        memcpy(uplands, block->ground, sizeof block->ground);
    for (int level = 0; uplands && level < tract->levels; level++)
        carve_level(context, tract, grain, level, all.valleys[level], block);
    wg_scope_close(context, scope);
    return true;
}

void wg_tract_ground(const wg_context *context, const wg_tract *tract, const wg_selection *near,
                     wg_ground_block *block)
{
    const wg_grain *grain = &tract->grain;
    WG_DISPATCH(context, wg_raise_uplands)(grain, near->features, block);
    /* The planet's rivers were not grown on these uplands, and may cross a dip in them. */
    WG_DISPATCH(context, wg_embank_valleys)(grain, near->valleys[0], RIVER_BANK, FLT_MAX, block);
    for (int level = 0; level < tract->levels; level++)
        carve_level(context, tract, grain, level, near->valleys[level], block);
    WG_DISPATCH(context, wg_finish_ground)(grain, near->features, block);
    /* A stream that comes out above a wider valley's floor does so on a fan. */
    for (int level = 1; level < tract->levels; level++) {
        wg_valley_list rivers = near->valleys[level];
        rivers.count = wg_level_has_rivers(tract->landscape, level) ? rivers.count : 0;
        WG_DISPATCH(context, wg_embank_valleys)(grain, rivers, FAN_SLOPE, FAN_REACH, block);
    }
    WG_DISPATCH(context, wg_lay_channels)(grain, near->channels, block);
    WG_DISPATCH(context, wg_fill_waters)(grain, block);
}

bool wg_tract_open_uplands(wg_context *context, const wg_landscape *landscape, const wg_area *area,
                           wg_tract *tract)
{
    *tract = (wg_tract){landscape,
                        *area,
                        {context, landscape},
                        choose_grain(landscape, (float)landscape->cell),
                        choose_grain(landscape, 0)};
    while (tract->levels < WG_MOST_NET_LEVELS && level_strength(landscape, tract->levels) > 0)
        tract->levels++;
    double margin = wg_net_margin(tract, true);
    if (!wg_add_landforms(context, tract, margin))
        return false;
    tract->landforms = tract->features.count;
    return wg_add_works(context, tract, margin);
}

bool wg_tract_open(wg_context *context, const wg_landscape *landscape, const wg_area *area,
                   const wg_tract *wider, wg_tract *tract)
{
    return wg_tract_open_uplands(context, landscape, area, tract) &&
           (!wider || wg_inherit_net(context, tract, wider)) &&
           wg_grow_net(context, tract, tract->levels) && wg_finish_streams(context, tract) &&
           !wg_failed(context);
}
