/* Where a chart's symbols stand. Sites lie on a jittered grid, and are taken from the most rugged
 * down, so that peaks follow the crests; each claims the room that its symbol needs. The rest get
 * what their climate suggests. They are drawn from the top of the map down, to overlap rightly. */
#include "base/random.h"
#include "base/sort.h"
#include "draw/terrain/chart/chart.h"
#include "draw/terrain/chart/symbols.h"

#define SITE_SPACING 4.0f /* line widths */
#define PEAK_SHARE 0.13f  /* of the land, at most */
#define HILL_SHARE 0.22f
#define LEAST_PEAK 250.0f /* metres of ruggedness */
#define LEAST_HILL 60.0f

typedef struct site {
    wg_point at;
    float ruggedness;
    uint64_t seed;
} site;

typedef struct siting {
    const wg_chart_drawing *chart;
    const wg_occupancy *room;
    WG_ARRAY(site) sites;
    WG_ARRAY(wg_landmark) marks;
    wg_strip places;  /* of the sites */
    uint8_t *claimed; /* by pixel */
} siting;

static float metres_at(const wg_chart_drawing *chart, float x, float y)
{
    float level = WG_MAX(chart->levels[wg_chart_pixel(chart, x, y)], 0);
    return level * level;
}

/* Partly the height above the country around, so that a plateau is not all peaks. */
static float ruggedness_at(const wg_chart_drawing *chart, wg_point at)
{
    static const wg_point ways[] = {{1, 0},  {0.7f, 0.7f},   {0, 1},  {-0.7f, 0.7f},
                                    {-1, 0}, {-0.7f, -0.7f}, {0, -1}, {0.7f, -0.7f}};
    float reach = 20 * chart->unit, here = metres_at(chart, at.x, at.y), sum = 0;
    for (size_t way = 0; way < WG_COUNT(ways); way++)
        sum += metres_at(chart, at.x + reach * ways[way].x, at.y + reach * ways[way].y);
    return 0.45f * here + 0.6f * (here - sum / 8);
}

static bool add_sites(wg_context *context, siting *land)
{
    const wg_chart_drawing *chart = land->chart;
    float spacing = SITE_SPACING * chart->unit;
    const wg_view *view = &chart->scene->view;
    /* Sites belong to the whole picture, so that they stay put as a window moves. */
    int first_column = (int)floorf((float)view->left / spacing),
        first_row = (int)floorf((float)view->top / spacing);
    int columns = (int)((float)chart->width / spacing),
        rows = (int)((float)chart->height / spacing);
    int64_t across = (int64_t)((float)view->whole.width / spacing);
    for (int at = 0; at < columns * rows; at++) {
        int column = first_column + at % columns, row = first_row + at / columns;
        wg_random random = wg_random_from(
            wg_seed_item(chart->ground->mottle.seed, (uint64_t)(row * across + column)));
        site next = {
            {((float)column + (float)wg_random_unit(&random)) * spacing - (float)view->left}};
        next.at.y = ((float)row + (float)wg_random_unit(&random)) * spacing - (float)view->top;
        if (chart->levels[wg_chart_pixel(chart, next.at.x, next.at.y)] <= 0)
            continue;
        next.seed = wg_random_bits(&random);
        next.ruggedness = ruggedness_at(chart, next.at);
        if (!WG_PUSH(context, land->sites, next))
            return false;
    }
    return true;
}

static bool locate_sites(wg_context *context, siting *land)
{
    const wg_view *view = &land->chart->scene->view;
    if (!wg_strip_new(context, land->sites.count, &land->places))
        return false;
    for (size_t at = 0; at < land->sites.count; at++) {
        wg_point pixel = land->sites.items[at].at;
        wg_vec3 place = {(pixel.x - view->origin_x) / view->scale,
                         (pixel.y - view->origin_y) / view->scale, 0};
        if (view->projection != WG_FLAT && !wg_view_unproject(view, pixel, &place))
            place = view->axes[0];
        land->places.x[at] = (float)place.x;
        land->places.y[at] = (float)place.y;
        land->places.z[at] = (float)place.z;
    }
    WG_DISPATCH(context, wg_strip_sample)(land->chart->ground, &land->places);
    return true;
}

/* Whether a symbol would stand on dry land, and hide no coast or river. */
static bool fits(const wg_chart_drawing *chart, wg_point foot, float half_width, float height)
{
    for (int row = 0; row <= (int)height; row++) {
        int half = (int)(half_width * (1 - 0.8f * (float)row / height) + 1);
        for (int column = -half; column <= half; column++) {
            size_t pixel = wg_chart_pixel(chart, foot.x + (float)column, foot.y - (float)row);
            if (chart->levels[pixel] <= 0 || chart->rivers.pixels[pixel].alpha > 150)
                return false;
        }
    }
    return true;
}

static void claim(siting *land, wg_point centre, float half_width, float half_height)
{
    for (int row = -(int)half_height; row <= (int)half_height; row++) {
        float rise = (float)row / half_height;
        int half = (int)(half_width * sqrtf(WG_MAX(1 - rise * rise, 0)));
        for (int column = -half; column <= half; column++)
            land->claimed[wg_chart_pixel(land->chart, centre.x + (float)column,
                                         centre.y + (float)row)] = 1;
    }
}

/* What grows at a site, with its size in line widths; a size of 0 for nothing. */
static wg_landmark cover_at(const siting *land, uint32_t index)
{
    const wg_ground *ground = land->chart->ground;
    const site *here = &land->sites.items[index];
    int32_t texel = land->places.texel[index];
    float warmth = ground->warmth[texel], wetness = ground->wetness[texel];
    float scale = 1 / (46 * land->chart->unit), luck = (float)wg_unit_from_bits(here->seed);
    const wg_view *view = &land->chart->scene->view;
    float clump = wg_noise(ground->mottle.seed, (here->at.x + (float)view->left) * scale,
                           (here->at.y + (float)view->top) * scale, 0);
    if (warmth > 10 && WG_MIN(wetness, 2.0f) + 1.5f * clump > 1.85f && wetness > 1.1f)
        return (wg_landmark){warmth + 5 * luck < 21 ? WG_FIR : WG_TREE, .size = 2.3f};
    if (warmth > 14 && wetness < 0.66f && luck < 0.1f)
        return (wg_landmark){WG_DUNE, .size = 6};
    return (wg_landmark){WG_TUFT, .size = warmth > 4 && wetness > 0.8f && luck < 0.025f ? 2.3f : 0};
}

/* `rank` is the share of the land that is more rugged. */
static bool try_site(wg_context *context, siting *land, uint32_t index, float rank)
{
    static const struct {
        float tall, wide, deep; /* its height, and the room it claims, in half-widths */
    } shapes[] = {
        [WG_PEAK] = {1, 1.3f, 0.85f},  [WG_HILL] = {0.6f, 2.1f, 1.2f}, [WG_TREE] = {2.2f, 2, 1.6f},
        [WG_FIR] = {2.6f, 1.9f, 1.7f}, [WG_DUNE] = {0.4f, 2.6f, 1.4f}, [WG_TUFT] = {1, 4, 3}};
    const site *here = &land->sites.items[index];
    if (land->claimed[wg_chart_pixel(land->chart, here->at.x, here->at.y)])
        return true;
    wg_landmark mark = {WG_HILL, .size = 5.5f};
    if (rank < PEAK_SHARE && here->ruggedness > LEAST_PEAK) {
        float eminence = 1 - rank / PEAK_SHARE;
        mark = (wg_landmark){WG_PEAK, .size = 7 + 6.5f * eminence * eminence * eminence};
    } else if (rank > HILL_SHARE || here->ruggedness < LEAST_HILL) {
        mark = cover_at(land, index);
    }
    mark.size *= land->chart->unit;
    mark.seed = here->seed;
    mark.foot = (wg_point){here->at.x, here->at.y + 0.3f * mark.size};
    if (mark.size == 0 ||
        !fits(land->chart, mark.foot, 0.8f * mark.size, shapes[mark.form].tall * mark.size))
        return true;
    wg_rectangle body = {mark.foot.x - 0.6f * mark.size,
                         mark.foot.y - shapes[mark.form].tall * mark.size,
                         mark.foot.x + 0.6f * mark.size, mark.foot.y};
    if (land->room && !wg_occupancy_is_free(land->room, body, WG_BY_SIGN))
        return true;
    claim(land, here->at, shapes[mark.form].wide * mark.size, shapes[mark.form].deep * mark.size);
    return WG_PUSH(context, land->marks, mark);
}

wg_inks wg_chart_inks(const wg_chart_drawing *chart)
{
    const wg_palette *palette = &chart->scene->palette;
    return (wg_inks){wg_palette_or(palette, "chart.symbol", chart->ink),
                     wg_palette_colour(palette, "chart.rock"),
                     wg_palette_colour(palette, "chart.shadow"),
                     wg_palette_colour(palette, "chart.leaf"), chart->unit};
}

bool wg_chart_symbols(wg_context *context, const wg_chart_drawing *chart, const wg_occupancy *room,
                      wg_canvas *canvas)
{
    siting land = {chart, room,
                   .claimed =
                       WG_NEW(context, uint8_t, (size_t)chart->width * (size_t)chart->height)};
    if (!land.claimed || !add_sites(context, &land) || !locate_sites(context, &land))
        return false;
    size_t count = land.sites.count;
    uint64_t *keys = WG_NEW(context, uint64_t, count);
    uint32_t *order = WG_NEW(context, uint32_t, count);
    if (!keys || !order)
        return false;
    for (uint32_t at = 0; at < count; at++) {
        keys[at] = wg_float_key(-land.sites.items[at].ruggedness);
        order[at] = at;
    }
    if (!wg_sort(context, keys, order, count))
        return false;
    for (size_t at = 0; at < count; at++)
        if (!try_site(context, &land, order[at], (float)at / (float)count))
            return false;
    for (uint32_t at = 0; at < land.marks.count; at++) {
        keys[at] = wg_float_key(land.marks.items[at].foot.y);
        order[at] = at;
    }
    if (!wg_sort(context, keys, order, land.marks.count))
        return false;
    wg_inks inks = wg_chart_inks(chart);
    for (size_t at = 0; at < land.marks.count; at++)
        wg_draw_landmark(canvas, &land.marks.items[order[at]], &inks);
    return true;
}
