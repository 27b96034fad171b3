/* Finds room for lettering on an arc. It is tried as a chain of squares, each as high as a capital.
 */
#include "draw/political/drawing.h"

#include "draw/scene/guide.h"

#define GREATEST_TURN 0.42f /* radians, from a label's middle to its end */
#define ROAD_COST 0.25f     /* of lying wholly on roads, where lying wholly astray costs */
#define ASTRAY_COST 3.0f

enum { MOST_SQUARES = 200 };

wg_arc_search wg_arc_search_for(wg_political_drawing *drawing, const char *text,
                                wg_lettering lettering, uint32_t on, float astray)
{
    float half = wg_text_width(drawing->canvas, text, &lettering) / 2;
    return (wg_arc_search){drawing, text, lettering, half, on, astray, .cost = INFINITY};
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
    return 0.46f * search->lettering.size;
}

static int count_squares(const wg_arc_search *search)
{
    return (int)WG_MIN(search->half / square_radius(search) * 1.3f, MOST_SQUARES) + 2;
}

static wg_point square_at(const wg_arc_search *search, const wg_arc *arc, int index)
{
    float reach = search->half - 0.6f * square_radius(search);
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

static bool is_on_map(const wg_view *view, wg_point at)
{
    wg_vec3 direction;
    return view->projection == WG_FLAT || wg_view_unproject(view, at, &direction);
}

void wg_offer_arc(wg_arc_search *search, wg_arc arc, float cost)
{
    const wg_occupancy *room = &search->drawing->map->occupancy;
    int squares = count_squares(search);
    float radius = square_radius(search), share = 1 / (float)squares, astray = 0;
    float most = GREATEST_TURN / (search->half + 1);
    arc.bend = WG_CLAMP(arc.bend, -most, most);
    for (int index = 0; index < squares; index++) {
        wg_point at = square_at(search, &arc, index);
        wg_rectangle box = wg_rectangle_around(at, radius, radius);
        if (!wg_occupancy_is_free(room, box, WG_BY_SIGN))
            return;
        float off = share / 2 *
                    (astray_at(search, (wg_point){at.x, box.top}) +
                     astray_at(search, (wg_point){at.x, box.bottom}));
        astray += off;
        cost += ASTRAY_COST * off +
                (wg_occupancy_is_free(room, box, WG_BY_ROAD) ? 0 : ROAD_COST * share);
        if (astray > search->astray || cost >= search->cost)
            return;
    }
    const wg_view *view = &search->drawing->scene->view;
    if (is_on_map(view, wg_arc_point(&arc, -search->half, 0)) &&
        is_on_map(view, wg_arc_point(&arc, search->half, 0))) {
        search->best = arc;
        search->cost = cost;
    }
}

bool wg_settle_arc(wg_arc_search *search, const char *table, size_t row)
{
    wg_political_drawing *drawing = search->drawing;
    float radius = 1.15f * square_radius(search);
    wg_rectangle whole = wg_rectangle_around(search->best.middle, 0, 0);
    if (search->cost == INFINITY)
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
