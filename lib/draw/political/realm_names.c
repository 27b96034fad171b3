/* A realm's name is as large as its land allows, and leans and bends to lie along it. One with too
 * little land has its name beside it, unless the map is thinned. */
#include "draw/political/drawing.h"

#include "base/sort.h"

#define LARGEST_NAME 2.9f /* times a village's */
#define LEAST_SIDE 1.5f   /* of a realm that a thinned map names, in sizes of type */
#define SHRINKAGE 0.88f

enum {
    STRIDE = 3 /* pixels between samples */,
    SPOTS = 260,
    MOST_NAMED = 500,
    RINGS = 5,
    BEARINGS = 12
};

typedef WG_ARRAY(wg_point) point_list;

static point_list *sample_realms(const wg_political_drawing *drawing)
{
    point_list *samples = WG_NEW(drawing->context, point_list, drawing->realms.count);
    for (int y = 0;
         samples && y < drawing->owners.rows && wg_progress(drawing->context, NULL, 0, 0);
         y += STRIDE)
        for (int x = 0; x < drawing->owners.columns; x += STRIDE) {
            uint32_t owner = wg_patch_label(&drawing->owners, x, y);
            if (owner >= WG_FIRST_OWNER &&
                !WG_PUSH(drawing->context, samples[owner - WG_FIRST_OWNER],
                         (wg_point){(float)x, (float)y}))
                return NULL;
        }
    return samples;
}

static wg_point middle_of(const point_list *samples)
{
    double x = 0, y = 0;
    for (size_t index = 0; index < samples->count; index++) {
        x += samples->items[index].x;
        y += samples->items[index].y;
    }
    return (wg_point){(float)(x / (double)samples->count), (float)(y / (double)samples->count)};
}

static void offer_within(wg_arc_search *search, const point_list *samples, float side)
{
    wg_point middle = middle_of(samples);
    for (size_t spot = 0; spot < WG_MIN(samples->count, SPOTS); spot++) {
        wg_point at =
            samples->items[samples->count <= SPOTS ? spot : wg_mix(spot + 1) % samples->count];
        float across = (at.x - middle.x) / side, down = (at.y - middle.y) / side;
        float off_centre = WG_MIN(sqrtf(across * across + down * down), 1.5f);
        for (size_t lean = 0; lean < WG_LEANS; lean++)
            for (int bend = -1; bend <= 1; bend++)
                wg_offer_arc(search,
                             (wg_arc){at, wg_leans[lean], (float)bend * 0.3f / search->half},
                             off_centre + 0.5f * wg_leans[lean].y * wg_leans[lean].y +
                                 (bend || !lean ? 0 : 0.05f) + (bend ? 0.02f : 0));
    }
}

static void offer_beside(wg_arc_search *search, wg_point capital)
{
    float size = search->lettering.size;
    for (int ring = 0; ring < RINGS; ring++)
        for (int bearing = 0; bearing < BEARINGS; bearing++) {
            double sine, cosine;
            wg_sin_cos_degrees(360.0 * bearing / BEARINGS, &sine, &cosine);
            float out = size * (0.9f + 0.45f * (float)ring);
            wg_point at = {capital.x + (float)sine * (search->half + out),
                           capital.y - (float)cosine * out};
            wg_offer_arc(search, (wg_arc){at, {1, 0}},
                         0.2f * (float)ring + 0.2f * (float)fabs(sine));
        }
}

static void name_realm(wg_political_drawing *drawing, size_t row, const point_list *samples)
{
    const char *name = wg_text(drawing->scene->world, drawing->realms.name[row]);
    float side = STRIDE * sqrtf((float)samples->count), least = 1.02f * drawing->type;
    wg_lettering style = {WG_MIN(0.15f * side, LARGEST_NAME * drawing->type),
                          wg_colour_mix(drawing->tints[row], drawing->chart.ink, 0.68f),
                          wg_political_colour(drawing, "political.realm-halo"), .bold = true,
                          .capitals = true};
    uint32_t owner = (uint32_t)row + WG_FIRST_OWNER;
    if (drawing->thinned && side < LEAST_SIDE * least)
        return;
    style.size = WG_MAX(style.size, least);
    while (style.size >= least) {
        style.spacing = wg_lerp(0.08f, 0.34f, wg_saturate(style.size / least - 1));
        wg_arc_search search = wg_arc_search_for(drawing, name, style, owner,
                                                 style.size * SHRINKAGE < least ? 0.3f : 0.07f);
        offer_within(&search, samples, side);
        if (wg_settle_arc(&search, "realm", row))
            return;
        style.size *= SHRINKAGE;
    }
    uint32_t capital = wg_id_row(&drawing->map->network.index, drawing->realms.capital[row]);
    style.size = least;
    style.spacing = 0.08f;
    wg_arc_search search =
        wg_arc_search_for(drawing, name, style, owner, drawing->thinned ? 0.42f : 0.75f);
    if (drawing->thinned)
        offer_within(&search, samples, side);
    else if (capital != WG_NONE && drawing->map->places[capital].radius > 0)
        offer_beside(&search, drawing->map->places[capital].at);
    wg_settle_arc(&search, "realm", row);
}

bool wg_name_realms(wg_political_drawing *drawing)
{
    const point_list *samples = sample_realms(drawing);
    wg_heap largest = {0};
    for (uint32_t row = 0; samples && row < drawing->realms.count; row++)
        if (samples[row].count &&
            !wg_heap_push(drawing->context, &largest, UINT64_MAX - samples[row].count, row))
            return false;
    for (int named = 0; samples && largest.count && named < MOST_NAMED &&
                        wg_progress(drawing->context, NULL, 0, 0);
         named++) {
        uint32_t row = wg_heap_pop(&largest).item;
        name_realm(drawing, row, &samples[row]);
    }
    return !wg_failed(drawing->context);
}
