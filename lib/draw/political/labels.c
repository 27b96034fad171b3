/* Finds room for lettering on an arc. It is tried as a chain of squares, each as high as a capital,
 * which runs on a little past both its ends. */
#include "draw/political/drawing.h"

#include "draw/scene/guide.h"

#define GREATEST_TURN 0.42f /* radians, from a label's middle to its end */
#define ROAD_COST 0.25f     /* of lying wholly on roads, where lying wholly astray costs */
#define ASTRAY_COST 3.0f
#define INSHORE_COST 1.5f /* of a sea's name that lies wholly along a shore */
#define OPEN_WATER 3.0f   /* sizes of its type from the shore, beyond which that costs nothing */
#define SEA_BERTH 1.7f    /* times its own height, that a sea's name keeps clear of all else */

enum { MOST_SQUARES = 200 };

const wg_point wg_leans[WG_LEANS] = {
    {1, 0},           {0.985f, 0.174f},  {0.985f, -0.174f}, {0.927f, 0.375f},  {0.927f, -0.375f},
    {0.788f, 0.616f}, {0.788f, -0.616f}, {0.574f, 0.819f},  {0.574f, -0.819f}, {0.309f, 0.951f},
    {0.309f, -0.951f}};

bool wg_mark_land(wg_political_drawing *drawing)
{
    const wg_chart_drawing *chart = &drawing->chart;
    const float *level = chart->levels;
    if (!wg_occupancy_open(drawing->context, chart->width, chart->height,
                           drawing->map->occupancy.cell, &drawing->land))
        return false;
    for (int y = 0; y < chart->height && wg_progress(drawing->context, NULL, 0, 0);
         y++, level += chart->width)
        for (int x = 0, end = 0; x < chart->width; x = ++end) {
            while (end < chart->width && level[end] > 0)
                end++;
            if (end > x)
                wg_occupancy_take(&drawing->land,
                                  (wg_rectangle){(float)x, (float)y, (float)end, (float)y},
                                  WG_BY_ORNAMENT);
        }
    return !wg_failed(drawing->context);
}

wg_arc_search wg_arc_search_for(wg_political_drawing *drawing, const char *text,
                                wg_lettering lettering, uint32_t on, float astray)
{
    float half = wg_text_width(drawing->canvas, text, &lettering) / 2;
    float elbow = lettering.size * (0.15f + 1.2f * lettering.spacing);
    return (wg_arc_search){drawing, text, lettering, half, elbow, on, astray, .cost = INFINITY};
}

wg_arc wg_arc_through(wg_point from, wg_point middle, wg_point to)
{
    float across = to.x - from.x, down = to.y - from.y,
          length = sqrtf(across * across + down * down);
    if (length < 1)
        return (wg_arc){middle, {1, 0}};
    wg_point chord = wg_point_between(from, to, 0.5f), way = {across / length, down / length};
    if (way.x < 0)
        way = (wg_point){-way.x, -way.y};
    float sag = (chord.y - middle.y) * way.x - (chord.x - middle.x) * way.y;
    return (wg_arc){middle, way, 8 * sag / (length * length)};
}

static float square_radius(const wg_arc_search *search)
{
    return 0.46f * search->lettering.size * (search->on == WG_OWNER_WATER ? SEA_BERTH : 1);
}

static int count_squares(const wg_arc_search *search)
{
    return (int)WG_MIN((search->half + search->elbow) / square_radius(search) * 1.3f,
                       MOST_SQUARES) +
           2;
}

static wg_point square_at(const wg_arc_search *search, const wg_arc *arc, int index)
{
    float reach = search->half + search->elbow - 0.3f * search->lettering.size;
    return wg_arc_point(arc, reach * (2 * (float)index / (float)(count_squares(search) - 1) - 1),
                        0);
}

/* 0 where it belongs, up to 1. A realm's name would rather lie on the sea than on a neighbour. */
static float astray_at(const wg_arc_search *search, wg_point at)
{
    uint32_t owner = wg_patch_label(&search->drawing->owners, (int)at.x, (int)at.y);
    if (owner == search->on || (search->on == WG_OWNER_NOBODY && owner != WG_OWNER_WATER))
        return 0;
    return search->on >= WG_FIRST_OWNER && owner < WG_FIRST_OWNER ? 0.5f : 1;
}

/* 0 in open water, up to 1; infinite where a square there would touch land. The chart's distances
 * leave out islets, so the letters are kept off those too. */
static float inshore_at(const wg_arc_search *search, wg_point at)
{
    const wg_chart_drawing *chart = &search->drawing->chart;
    float size = search->lettering.size;
    float offshore = sqrtf((float)chart->offshore[wg_chart_pixel(chart, at.x, at.y)]);
    if (offshore < square_radius(search) ||
        !wg_occupancy_is_free(&search->drawing->land,
                              wg_rectangle_around(at, 0.6f * size, 0.4f * size), WG_BY_ANYTHING))
        return INFINITY;
    return wg_saturate(1 - offshore / (OPEN_WATER * size));
}

/* A round map is convex, so the squares at the ends and the middle speak for all. */
static bool is_on_map(const wg_arc_search *search, const wg_arc *arc)
{
    const wg_view *view = &search->drawing->scene->view;
    wg_vec3 direction;
    for (int along = -1; view->projection != WG_FLAT && along <= 1; along++)
        for (int aside = -1; aside <= 1; aside += 2)
            if (!wg_view_unproject(view,
                                   wg_arc_point(arc, (search->half + search->elbow) * (float)along,
                                                square_radius(search) * (float)aside),
                                   &direction))
                return false;
    return true;
}

void wg_offer_arc(wg_arc_search *search, wg_arc arc, float cost)
{
    const wg_occupancy *room = &search->drawing->map->occupancy;
    int squares = count_squares(search);
    float radius = square_radius(search), share = 1 / (float)squares, astray = 0;
    float most = GREATEST_TURN / (search->half + 1);
    if (cost >= search->cost)
        return;
    arc.bend = WG_CLAMP(arc.bend, -most, most);
    for (int index = 0; index < squares; index++) {
        wg_point at = square_at(search, &arc, index);
        wg_rectangle box = wg_rectangle_around(at, radius, radius);
        if (!wg_occupancy_is_free(room, box, WG_BY_SIGN))
            return;
        if (search->on == WG_OWNER_WATER) {
            cost += INSHORE_COST * share * inshore_at(search, at);
        } else {
            float off = share / 2 *
                        (astray_at(search, (wg_point){at.x, box.top}) +
                         astray_at(search, (wg_point){at.x, box.bottom}));
            astray += off;
            cost += ASTRAY_COST * off;
        }
        cost += wg_occupancy_is_free(room, box, WG_BY_ROAD) ? 0 : ROAD_COST * share;
        if (astray > search->astray || cost >= search->cost)
            return;
    }
    if (is_on_map(search, &arc)) {
        search->best = arc;
        search->cost = cost;
        search->found = true;
    }
}

bool wg_settle_arc(wg_arc_search *search, const char *table, size_t row)
{
    wg_political_drawing *drawing = search->drawing;
    float radius = 1.15f * square_radius(search);
    wg_rectangle whole = wg_rectangle_around(search->best.middle, 0, 0);
    if (!search->found)
        return false;
    for (int index = 0; index < count_squares(search); index++) {
        wg_rectangle box =
            wg_rectangle_around(square_at(search, &search->best, index), radius, radius);
        wg_occupancy_take(&drawing->map->occupancy, box, WG_BY_SIGN);
        whole = wg_rectangle_join(whole, box);
    }
    wg_guide_spot(drawing->scene, table, row, "name", whole);
    return WG_PUSH(drawing->context, drawing->labels,
                   (wg_arc_label){search->best, search->text, search->lettering});
}
