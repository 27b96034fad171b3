/* The name of a range or a river follows its spine, and that of a sea lies in its open water. */
#include "draw/political/drawing.h"

#include "base/source.h"

#define SHRINKAGE 0.86f
#define FAIR_COST 0.7f /* a sea's name shrinks rather than lean steeply, or stray far */

typedef WG_ARRAY(wg_point) spine_line;

static const struct look {
    float size, spacing; /* at most; times a village's name */
    float length;        /* of the spine, at least, to that of the name */
    bool capitals, wet, afloat;
} looks[] = {[WG_LANDSCAPE_OCEAN] = {2.2f, 0.42f, 0.35f, true, true, true},
             [WG_LANDSCAPE_SEA] = {1.45f, 0.16f, 0.2f, false, true, true},
             [WG_LANDSCAPE_GULF] = {1.05f, 0.06f, 0.15f, false, true, true},
             [WG_LANDSCAPE_RANGE] = {1.35f, 0.14f, 0.5f},
             [WG_LANDSCAPE_DESERT] = {1.5f, 0.22f, 0.5f},
             [WG_LANDSCAPE_RIVER] = {1.02f, 0.08f, 1.3f, false, true},
             [WG_LANDSCAPE_LAKE] = {1, 0.03f, 0.16f, false, true},
             [WG_LANDSCAPE_FOREST] = {1.35f, 0.16f, 0.6f},
             [WG_LANDSCAPE_MARSH] = {1.35f, 0.16f, 0.6f},
             [WG_LANDSCAPE_HILLS] = {1.3f, 0.16f, 0.6f},
             [WG_LANDSCAPE_PLAIN] = {1.35f, 0.22f, 0.8f},
             [WG_LANDSCAPE_WASTE] = {1.6f, 0.3f, 0.5f}};

static float gap_between(wg_point a, wg_point b)
{
    return sqrtf((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y));
}

static float length_of(const spine_line *line)
{
    float length = 0;
    for (size_t index = 1; index < line->count; index++)
        length += gap_between(line->items[index - 1], line->items[index]);
    return length;
}

/* Held at the ends. */
static wg_point point_along(const spine_line *line, float along)
{
    for (size_t index = 1; index < line->count; index++) {
        float gap = gap_between(line->items[index - 1], line->items[index]);
        if (along < gap)
            return wg_point_between(line->items[index - 1], line->items[index],
                                    wg_saturate(along / gap));
        along -= gap;
    }
    return line->items[line->count - 1];
}

/* The longest stretch of the rows that is in sight, and does not leave the map at its side. */
static bool project_spine(const wg_political_drawing *drawing, const wg_spine_rows *spines,
                          size_t first, size_t end, spine_line *line)
{
    const wg_view *view = &drawing->map->scene->view;
    size_t start = 0, best = 0, most = 0;
    line->count = 0;
    for (size_t row = first; row < end; row++) {
        wg_point at;
        bool seen = wg_view_point(view, wg_fix_to_double(spines->x[row]),
                                  wg_fix_to_double(spines->y[row]), &at);
        if (!seen || (line->count && view->projection != WG_FLAT && view->projection != WG_GLOBE &&
                      fabsf(at.x - line->items[line->count - 1].x) > (float)view->whole.width / 2))
            start = line->count;
        if (seen && !WG_PUSH(drawing->context, *line, at))
            return false;
        best = line->count - start > most ? start : best;
        most = WG_MAX(most, line->count - start);
    }
    for (size_t index = 0; index < most; index++)
        line->items[index] = line->items[best + index];
    line->count = most;
    return true;
}

/* A river's name lies just beside it, and any other on its spine or as near as may be. */
static void offer_along(wg_arc_search *search, const spine_line *line, bool beside)
{
    enum { STATIONS = 6, SIDESTEPS = 6 };
    float length = length_of(line), size = search->lettering.size;
    float play = WG_MAX(length / 2 - 0.8f * search->half, 0.15f * length);
    for (int station = -STATIONS; station <= STATIONS; station++) {
        float along = length / 2 + play * (float)station / STATIONS, reach = 1.15f * search->half;
        wg_arc arc = wg_arc_through(point_along(line, along - reach), point_along(line, along),
                                    point_along(line, along + reach));
        arc.bend *= 0.7f;
        for (int step = -SIDESTEPS; step <= SIDESTEPS; step++) {
            wg_arc moved = arc;
            float off = fabsf((float)step);
            moved.middle = wg_arc_point(&arc, 0, 0.7f * size * (float)step);
            if (!beside || off == 1)
                wg_offer_arc(search, moved,
                             0.1f * off + 0.03f * fabsf((float)station) +
                                 0.5f * arc.way.y * arc.way.y);
        }
    }
}

static void offer_afloat(wg_arc_search *search, const spine_line *line)
{
    enum { STEPS = 5 };
    float length = length_of(line), step = WG_MAX(WG_MIN(length, 4 * search->half) / (2 * STEPS),
                                                  0.4f * search->lettering.size);
    wg_point middle = point_along(line, length / 2);
    for (int down = -STEPS; down <= STEPS; down++)
        for (int across = -STEPS; across <= STEPS; across++)
            for (size_t lean = 0; lean < WG_LEANS; lean++)
                wg_offer_arc(
                    search,
                    (wg_arc){{middle.x + step * (float)across, middle.y + step * (float)down},
                             wg_leans[lean],
                             0.16f / search->half},
                    0.01f * (float)(across * across + down * down) + fabsf(wg_leans[lean].y));
}

static void name_feature(wg_political_drawing *drawing, size_t row, const char *name,
                         wg_landscape_kind kind, const spine_line *line)
{
    const struct look *look = &looks[kind];
    wg_lettering style = {
        WG_MAX(look->size * (drawing->type + drawing->true_type) / 2, drawing->type),
        wg_political_colour(drawing, look->wet ? "political.water" : "political.land"),
        look->afloat ? WG_CLEAR : wg_political_colour(drawing, "political.halo"),
        .spacing = look->spacing,
        .italic = true,
        .capitals = look->capitals};
    float least = WG_MAX(drawing->type, 0.55f * style.size), length = length_of(line);
    for (bool last = false; !last;) {
        last = style.size <= least;
        wg_arc_search search =
            wg_arc_search_for(drawing, name, style, look->afloat ? WG_OWNER_WATER : WG_OWNER_NOBODY,
                              look->afloat                ? 0
                              : kind == WG_LANDSCAPE_LAKE ? 1
                                                          : 0.12f);
        search.cost = look->afloat && !last ? FAIR_COST : INFINITY;
        style.size = WG_MAX(style.size * SHRINKAGE, least);
        style.spacing *= 0.7f;
        if (length < 2 * search.half * look->length)
            continue;
        if (look->afloat || kind == WG_LANDSCAPE_LAKE)
            offer_afloat(&search, line);
        else
            offer_along(&search, line, kind == WG_LANDSCAPE_RIVER);
        if (wg_settle_arc(&search, "feature", row))
            return;
    }
}

bool wg_name_features(wg_political_drawing *drawing, unsigned kinds)
{
    wg_context *context = drawing->context;
    const wg_world *world = drawing->scene->world;
    wg_feature_rows features;
    wg_spine_rows spines;
    wg_id_index index;
    spine_line line = {0};
    if (!wg_table_find(world, "spine"))
        return true;
    if (!WG_READ_ROWS(context, world, "feature", FEATURE, &features) ||
        !WG_READ_ROWS(context, world, "spine", SPINE, &spines) ||
        !wg_id_index_build(context, wg_table_find(world, "feature"), &index))
        return false;
    for (size_t first = 0, end = 0; first < spines.count && wg_progress(context, NULL, 0, 0);
         first = end) {
        while (end < spines.count && spines.feature[end] == spines.feature[first])
            end++;
        uint32_t row = wg_id_row(&index, spines.feature[first]);
        int kind = row == WG_NONE
                       ? -1
                       : wg_find_word(wg_landscape_kinds, wg_text(world, features.kind[row]));
        if (kind >= 0 && kinds >> kind & 1 && project_spine(drawing, &spines, first, end, &line) &&
            line.count > 1)
            name_feature(drawing, row, wg_text(world, features.name[row]), (wg_landscape_kind)kind,
                         &line);
    }
    return !wg_failed(context);
}
