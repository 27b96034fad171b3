/* Places by their size: their signs, their names and the key to them. The layout's signs are put to
 * new uses here, with the emblems of share/emblems/political.csv. */
#include "draw/political/drawing.h"

#include "draw/network/names.h"
#include "draw/scene/guide.h"

#define PICTORIAL                                                                                  \
    9.0f /* the least radius of a drawing, in pixels; a smaller sign is a plain mark */
#define LEAST_TYPE 10.5f    /* pixels */
#define LEAST_SPACING 14.0f /* where places are closer, villages have no names */

enum { GAPS = 3 }; /* between a sign and its name, that are tried at each of two sizes */

static const struct rank {
    wg_sign sign;
    const char *caption, *drawing, *mark;
    float radius, type; /* times the usual */
} ranks[] = {{WG_SIGN_START, "Capital", "capital", "capital-mark", 1.25f, 1.2f},
             {WG_SIGN_CITY, "City", "city", "city-mark", 1.1f, 1.14f},
             {WG_SIGN_TOWN, "Town", "town", "town-mark", 0.9f, 1.05f},
             {WG_SIGN_HAMLET, "Village", "village", "village-mark", 0.7f, 1},
             {WG_SIGN_BOSS, "Lair", "lair", "lair-mark", 1.05f, 1.05f},
             {WG_SIGN_LAIR, "Ruin", "ruin", "ruin-mark", 0.8f, 1}};

static const struct rank *rank_of(wg_sign sign)
{
    const struct rank *rank = ranks;
    while (rank->sign != sign)
        rank++;
    return rank;
}

static float usual_radius(const wg_political_drawing *drawing)
{
    const wg_map_layout *map = drawing->map;
    float radius = WG_MIN(0.1f * map->spacing, 15 * wg_map_sign_zoom(map));
    return radius > 0.72f * PICTORIAL ? WG_MAX(radius, 1.15f * PICTORIAL) : radius;
}

static wg_colour tint_of(const wg_political_drawing *drawing, size_t node)
{
    const uint32_t *realm = wg_cells(drawing->map->network.nodes, "realm", WG_U32);
    uint32_t owner = wg_owner_of(drawing, realm[node]);
    return owner < WG_FIRST_OWNER ? drawing->chart.paper : drawing->tints[owner - WG_FIRST_OWNER];
}

/* A lair's places are ruins only once history has emptied them. */
static void choose_signs(wg_political_drawing *drawing, const wg_column *people)
{
    wg_map_layout *map = drawing->map;
    const uint32_t *realm = wg_cells(map->network.nodes, "realm", WG_U32);
    static const wg_sign by_class[] = {WG_SIGN_CITY, WG_SIGN_TOWN, WG_SIGN_HAMLET};
    for (size_t index = 0; index < map->network.node_count; index++) {
        uint32_t node = drawing->by_size[index];
        wg_sign *sign = &map->places[node].sign;
        if ((*sign != WG_SIGN_LAIR && *sign != WG_SIGN_BOSS) || realm[node] ||
            (people && wg_cell_number(people, node) > 0))
            *sign = by_class[wg_town_class_of(index, map->network.node_count)];
    }
    for (size_t row = 0; row < drawing->realms.count; row++) {
        uint32_t node = wg_id_row(&map->network.index, drawing->realms.capital[row]);
        if (node != WG_NONE)
            map->places[node].sign = WG_SIGN_START;
    }
}

bool wg_size_towns(wg_political_drawing *drawing)
{
    wg_map_layout *map = drawing->map;
    const wg_column *people = wg_column_find(map->network.nodes, "people");
    float radius = usual_radius(drawing);
    map->emblems.count = 0;
    if (!wg_emblems_add(drawing->context, &drawing->scene->palette, "political", &map->emblems) ||
        !(drawing->by_size = wg_nodes_by_people(drawing->context, map->network.nodes)))
        return false;
    choose_signs(drawing, people);
    for (size_t index = 0; index < WG_COUNT(ranks); index++)
        map->emblem[ranks[index].sign] = wg_emblem_find(
            &map->emblems, radius >= PICTORIAL ? ranks[index].drawing : ranks[index].mark);
    drawing->type = WG_CLAMP(0.125f * map->spacing, 9 * map->zoom, 16 * map->zoom);
    drawing->type = WG_MAX(drawing->type, LEAST_TYPE * WG_MAX(drawing->scene->view.sign_scale, 1));
    map->unit = WG_MIN(map->unit, (radius >= PICTORIAL ? 5.0f : 4.0f) * drawing->chart.unit);
    /* Among close places a name must be free to cross a road. */
    for (size_t cell = 0; cell < (size_t)map->occupancy.columns * (size_t)map->occupancy.rows;
         cell++)
        map->occupancy.taken[cell] &= radius >= PICTORIAL ? WG_BY_ROAD : 0;
    for (size_t node = 0; node < map->network.node_count && wg_keep_going(drawing->context, node);
         node++) {
        wg_map_place *place = &map->places[node];
        if (place->radius == 0)
            continue;
        place->radius = radius * rank_of(place->sign)->radius;
        wg_occupancy_take(&map->occupancy,
                          wg_emblem_box(map->emblem[place->sign], place->at, place->radius),
                          WG_BY_SIGN);
    }
    return !wg_failed(drawing->context);
}

void wg_name_towns(wg_political_drawing *drawing, unsigned signs)
{
    wg_map_layout *map = drawing->map;
    const wg_str *names = wg_cells(map->network.nodes, "name", WG_STR);
    /* Bounds the work by the picture's size, however many places there are. */
    size_t tries = (size_t)((float)drawing->chart.width * (float)drawing->chart.height /
                            (8 * drawing->type * drawing->type));
    for (size_t index = 0; names && tries && index < map->network.node_count &&
                           wg_keep_going(drawing->context, index);
         index++) {
        uint32_t node = drawing->by_size[index];
        const wg_map_place *place = &map->places[node];
        bool ruin = place->sign == WG_SIGN_LAIR || place->sign == WG_SIGN_BOSS;
        if (!(signs >> place->sign & 1) || place->radius == 0 || !names[node] ||
            !wg_view_meets(&drawing->scene->view, wg_rectangle_around(place->at, 0, 0)) ||
            (map->spacing < LEAST_SPACING && place->sign != WG_SIGN_START &&
             place->sign != WG_SIGN_CITY))
            continue;
        wg_lettering style = {drawing->type * rank_of(place->sign)->type,
                              ruin ? wg_political_colour(drawing, "political.ruin")
                                   : drawing->chart.ink,
                              wg_political_colour(drawing, "political.halo"),
                              .align = WG_CENTRE,
                              .bold = place->sign == WG_SIGN_START || place->sign == WG_SIGN_CITY,
                              .italic = ruin};
        const char *name = wg_text(drawing->scene->world, names[node]);
        for (int step = 0; step < 2 * GAPS; step++) {
            if (step == GAPS)
                style.size = WG_MAX(0.82f * style.size, LEAST_TYPE);
            if (wg_map_set_name(drawing->context, map, drawing->canvas, node,
                                0.45f * (float)(step % GAPS) * place->radius, name, &style))
                break;
        }
        tries--;
    }
}

static wg_lettering key_lettering(const wg_political_drawing *drawing)
{
    return (wg_lettering){12.5f * drawing->chart.unit, drawing->chart.ink};
}

void wg_place_key(wg_political_drawing *drawing)
{
    wg_lettering style = key_lettering(drawing);
    float width = 0.6f * style.size, margin = 1.9f * WG_CHART_BORDER * drawing->chart.unit;
    for (size_t index = 0; index < WG_COUNT(ranks); index++)
        width += wg_text_width(drawing->canvas, ranks[index].caption, &style) + 3.1f * style.size;
    float bottom = (float)drawing->chart.height - margin;
    wg_rectangle box = {margin, bottom - 2.3f * style.size, margin + width, bottom};
    if (!wg_occupancy_find_margin(&drawing->map->occupancy, &box))
        return;
    drawing->legend = box;
    wg_occupancy_take(&drawing->map->occupancy, box, WG_BY_SIGN);
}

static void draw_key(const wg_political_drawing *drawing)
{
    wg_canvas *canvas = drawing->canvas;
    wg_lettering style = key_lettering(drawing);
    wg_rectangle box = drawing->legend;
    wg_point at = {box.left + 1.5f * style.size, (box.top + box.bottom) / 2};
    float radius = (usual_radius(drawing) >= PICTORIAL ? 0.5f : 0.4f) * style.size;
    wg_group_open(canvas, "legend");
    wg_fill_rectangle(canvas, box.left, box.top, box.right - box.left, box.bottom - box.top,
                      drawing->chart.paper);
    wg_stroke_rectangle(canvas, box.left, box.top, box.right - box.left, box.bottom - box.top,
                        (wg_pen){drawing->chart.ink, drawing->chart.unit});
    for (size_t index = 0; index < WG_COUNT(ranks); index++) {
        wg_emblem_draw(canvas, drawing->map->emblem[ranks[index].sign], at,
                       radius * ranks[index].radius, wg_political_colour(drawing, "chart.accent"));
        wg_draw_text(canvas, (wg_point){at.x + 1.15f * style.size, at.y + 0.35f * style.size},
                     ranks[index].caption, &style);
        at.x += wg_text_width(canvas, ranks[index].caption, &style) + 3.1f * style.size;
    }
    wg_group_close(canvas);
}

static void add_to_guide(const wg_political_drawing *drawing)
{
    const wg_map_layout *map = drawing->map;
    for (size_t node = 0; node < map->network.node_count; node++) {
        const wg_map_place *place = &map->places[node];
        if (place->radius > 0)
            wg_guide_spot(drawing->scene, "node", node, "sign",
                          wg_emblem_box(map->emblem[place->sign], place->at, place->radius));
    }
    for (size_t index = 0; index < map->labels.count; index++)
        wg_guide_spot(drawing->scene, "node", map->labels.items[index].node, "name",
                      map->labels.items[index].box);
    for (size_t index = 0; index < WG_COUNT(ranks); index++) {
        wg_canvas sample = wg_guide_sample(drawing->scene);
        wg_emblem_draw(&sample, map->emblem[ranks[index].sign], WG_SAMPLE_CENTRE,
                       0.28f * WG_SAMPLE_SIDE * ranks[index].radius,
                       wg_political_colour(drawing, "chart.accent"));
        wg_guide_caption(drawing->scene, &sample, ranks[index].caption);
    }
}

void wg_draw_towns(const wg_political_drawing *drawing)
{
    const wg_map_layout *map = drawing->map;
    if (drawing->scene->guide)
        add_to_guide(drawing);
    wg_group_open(drawing->canvas, "places");
    for (size_t index = map->network.node_count;
         index-- > 0 && wg_keep_going(drawing->context, index);) {
        const wg_map_place *place = &map->places[drawing->by_size[index]];
        if (place->radius > 0 &&
            wg_view_meets(&drawing->scene->view,
                          wg_rectangle_around(place->at, 2 * place->radius, 2 * place->radius)))
            wg_emblem_draw(drawing->canvas, map->emblem[place->sign], place->at, place->radius,
                           tint_of(drawing, drawing->by_size[index]));
    }
    wg_group_close(drawing->canvas);
    wg_group_open(drawing->canvas, "names");
    for (size_t index = 0; index < map->labels.count; index++) {
        const wg_map_label *label = &map->labels.items[index];
        wg_draw_text(drawing->canvas, label->at, label->text, &label->lettering);
    }
    wg_group_close(drawing->canvas);
    if (drawing->legend.right > drawing->legend.left)
        draw_key(drawing);
}
